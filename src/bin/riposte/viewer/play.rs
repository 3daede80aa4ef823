//! `riposte play`: serves a live fight to the browser.

use std::net::{Ipv4Addr, TcpListener};

use super::server;
use super::session::{Choice, Session};
use crate::exit::{BOLD, DIM, Failure, Outcome, printing, remark};

#[derive(clap::Args)]
pub struct Play {
    #[command(flatten)]
    fight: Choice,
    /// The port to listen on, at 127.0.0.1; any free one if left out
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
}

impl Play {
    pub fn run(&self) -> Outcome {
        let session = Session::new(self.fight.clone())?;
        let port = self.port.unwrap_or(0);
        let failure = |error| Failure::Message(format!("cannot listen on port {port}: {error}"));
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(failure)?;
        let address = format!("http://{}/", listener.local_addr().map_err(failure)?);
        printing(|out| Ok(writeln!(out, "The fight is at {BOLD}{address}{BOLD:#} {DIM}(Ctrl-C stops){DIM:#}")?))?;
        if !self.no_open && open::that_detached(&address).is_err() {
            remark("No browser could be opened; open the address yourself.");
        }
        server::serve(listener, session).map_err(failure)
    }
}
