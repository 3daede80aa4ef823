//! `riposte play`

use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;

use super::server;
use super::session::Session;
use crate::exit::{BOLD, DIM, Failure, Outcome, printing, remark};

#[derive(clap::Args, Clone)]
pub struct Play {
    /// The YAML file. Saving it, or a file that it includes, changes the running fight
    pub(super) file: PathBuf,
    /// The encounter; the file's first if left out
    pub(super) encounter: Option<String>,
    /// The fighter that you play; `player`, or the only scripted one, if left out
    #[arg(long = "as", value_name = "FIGHTER")]
    pub(super) player: Option<String>,
    /// The seed for everything left to chance
    #[arg(long, default_value_t = 0, value_name = "N")]
    pub(super) seed: u64,
    /// The port to listen on, at 127.0.0.1; any free one if left out
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
}

impl Play {
    pub fn run(&self) -> Outcome {
        let session = Session::new(self.clone())?;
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
