//! `riposte lsp`: the language server.

mod commands;
mod diagnostics;
mod reading;
mod requests;
mod server;
mod symbols;
mod text;
mod workspace;

use lsp_server::Connection;
use serde_json::json;

use crate::exit::{Failure, Outcome};

#[derive(clap::Args)]
pub struct Lsp {
    /// Some editors add this. It is the only way that the server speaks
    #[arg(long)]
    stdio: bool,
}

impl Lsp {
    pub fn run(&self) -> Outcome {
        let capabilities = json!({
            "textDocumentSync": {"openClose": true, "change": 2, "save": true},
            "completionProvider": {"triggerCharacters": [".", "$", "{", "["]},
            "hoverProvider": true,
            "inlayHintProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "renameProvider": {"prepareProvider": true},
            "documentSymbolProvider": true,
            "codeActionProvider": true,
            "codeLensProvider": {},
            "executeCommandProvider": {"commands": [commands::TEST, commands::WATCH, commands::FIGHT]},
            "workspace": {"workspaceFolders": {"supported": true, "changeNotifications": true}},
        });
        let (connection, threads) = Connection::stdio();
        let refused = |error: &dyn std::fmt::Display| {
            Failure::Message(format!("the editor did not begin as the protocol says: {error}"))
        };
        let start = connection.initialize(capabilities).map_err(|it| refused(&it))?;
        let was_asked_to_end =
            server::Server::new(&connection, serde_json::from_value(start).map_err(|it| refused(&it))?)?.serve();
        drop(connection);
        threads.join()?;
        if was_asked_to_end { Ok(()) } else { Err(Failure::Reported) }
    }
}
