//! Takes the editor's messages in order, and checks the files in between.

use std::collections::HashSet;
use std::sync::mpsc;
use std::time::Duration;

use lsp_server::{Connection, ErrorCode, Message, Notification, Request};
use lsp_types::{
    Diagnostic, DidChangeTextDocumentParams, DidChangeWatchedFilesParams, DidChangeWorkspaceFoldersParams,
    DidCloseTextDocumentParams, DidOpenTextDocumentParams, ExecuteCommandParams, InitializeParams,
};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::commands::{self, FIGHT, LiveFight, TEST, WATCH};
use super::diagnostics::{self, Diagnostics};
use super::requests::{Answering, Refusal, parse, respond};
use super::text::{Lines, path_of, uri_of};
use super::workspace::Workspace;
use crate::exit::Outcome;
use crate::files::is_yaml;

/// A test that has run: the number of the edit at which it began, its name, and its result with the file that is in.
type Tested = (u64, String, Outcome<(String, Diagnostic)>);

pub struct Server<'a> {
    connection: &'a Connection,
    workspace: Workspace,
    scratch: TempDir,
    shows_documents: bool,
    /// The files that are still to be checked, the next one last. `None` when all that is known has been published.
    unchecked: Option<Vec<String>>,
    /// The file of the latest edit, until its own mistakes have been published.
    edited: Option<String>,
    edits: u64,
    published: Diagnostics,
    /// The results of the tests that have run since the last edit, each with its test's name and its file.
    results: Vec<(String, String, Diagnostic)>,
    tested: (mpsc::Sender<Tested>, mpsc::Receiver<Tested>),
    tests_running: usize,
    fight: Option<LiveFight>,
    requests_sent: i32,
}

impl<'a> Server<'a> {
    pub fn new(connection: &'a Connection, start: InitializeParams) -> Outcome<Server<'a>> {
        #[allow(deprecated)]
        let folders = start.workspace_folders.into_iter().flatten().map(|it| it.uri).chain(start.root_uri);
        let mut server = Server {
            connection,
            workspace: Workspace::default(),
            scratch: tempfile::Builder::new().prefix("riposte-").tempdir()?,
            shows_documents: start.capabilities.window.and_then(|it| it.show_document).is_some_and(|it| it.support),
            unchecked: None,
            edited: None,
            edits: 0,
            published: Diagnostics::new(),
            results: Vec::new(),
            tested: mpsc::channel(),
            tests_running: 0,
            fight: None,
            requests_sent: 0,
        };
        server.workspace.folders = folders.filter_map(|it| path_of(&it)).collect::<HashSet<_>>().into_iter().collect();
        server.workspace.search();
        server.unchecked = Some(server.workspace.stale());
        if start.capabilities.workspace.and_then(|it| it.did_change_watched_files?.dynamic_registration) == Some(true) {
            let options = json!({"watchers": [{"globPattern": "**/*.{yaml,yml}"}]});
            let registration =
                json!({"id": "yaml", "method": "workspace/didChangeWatchedFiles", "registerOptions": options});
            server.ask("client/registerCapability", json!({"registrations": [registration]}));
        }
        Ok(server)
    }

    /// Returns whether the editor asked it to shut down before it left.
    pub fn serve(mut self) -> bool {
        let mut is_shut_down = false;
        loop {
            let (receiver, has_work) = (&self.connection.receiver, self.unchecked.is_some() || self.edited.is_some());
            let patience = if has_work {
                0
            } else if self.tests_running > 0 {
                10
            } else {
                3_600_000
            };
            match receiver.recv_timeout(Duration::from_millis(patience)) {
                Ok(Message::Request(request)) => {
                    let answer = match &*request.method {
                        _ if is_shut_down => Err((ErrorCode::InvalidRequest, "the server has been shut down".into())),
                        "shutdown" => Ok(Value::Null),
                        "workspace/executeCommand" => parse(&request.params).and_then(|it| self.execute(it)),
                        _ => Answering {
                            workspace: &mut self.workspace,
                            published: &self.published,
                            scratch: self.scratch.path(),
                        }
                        .answer(&request),
                    };
                    is_shut_down |= request.method == "shutdown";
                    self.send(respond(&request, answer));
                }
                Ok(Message::Notification(it)) if it.method == "exit" => return is_shut_down,
                // A notification has no answer, so one that cannot be read is dropped.
                Ok(Message::Notification(it)) => _ = self.notice(&it),
                Ok(Message::Response(_)) => {}
                Err(error) if error.is_timeout() => self.work(),
                Err(_) => return is_shut_down,
            }
        }
    }

    fn send(&self, message: impl Into<Message>) {
        _ = self.connection.sender.send(message.into());
    }

    fn ask(&mut self, method: &str, params: Value) {
        self.requests_sent += 1;
        self.send(Request::new(self.requests_sent.into(), method.into(), params));
    }

    fn notice(&mut self, Notification { method, params }: &Notification) -> Result<(), Refusal> {
        let workspace = &mut self.workspace;
        let changed = match &**method {
            "textDocument/didOpen" => {
                let file = parse::<DidOpenTextDocumentParams>(params)?.text_document;
                let Some(path) = path_of(&file.uri).filter(|it| is_yaml(it)) else { return Ok(()) };
                workspace.buffers.insert(path.clone(), file.text.into());
                workspace.uris.insert(path.clone(), file.uri);
                workspace.look_at(&path);
                workspace.search();
                vec![path]
            }
            "textDocument/didChange" => {
                let DidChangeTextDocumentParams { text_document, content_changes } = parse(params)?;
                let path = path_of(&text_document.uri).unwrap_or_default();
                let Some(buffer) = workspace.buffers.get_mut(&path) else { return Ok(()) };
                let mut text = buffer.to_string();
                for change in content_changes {
                    let lines = Lines::of(&text);
                    let [start, end] =
                        change.range.map_or([0, text.len()], |it| [it.start, it.end].map(|it| lines.offset(it)));
                    text.replace_range(start.min(end)..end.max(start), &change.text);
                }
                *buffer = text.into();
                self.results.clear();
                self.edits += 1;
                vec![path]
            }
            "textDocument/didClose" => {
                let path = path_of(&parse::<DidCloseTextDocumentParams>(params)?.text_document.uri).unwrap_or_default();
                workspace.buffers.remove(&path);
                workspace.uris.remove(&path);
                vec![path]
            }
            "textDocument/didSave" => Vec::new(),
            "workspace/didChangeWatchedFiles" => {
                parse::<DidChangeWatchedFilesParams>(params)?.changes.iter().filter_map(|it| path_of(&it.uri)).collect()
            }
            "workspace/didChangeWorkspaceFolders" => {
                let event = parse::<DidChangeWorkspaceFoldersParams>(params)?.event;
                workspace
                    .folders
                    .retain(|folder| event.removed.iter().all(|it| path_of(&it.uri).as_ref() != Some(folder)));
                workspace.folders.extend(event.added.iter().filter_map(|it| path_of(&it.uri)));
                workspace.search();
                Vec::new()
            }
            _ => return Ok(()),
        };
        changed.iter().for_each(|path| workspace.look_at(path));
        self.edited = changed.into_iter().next().filter(|it| workspace.buffers.contains_key(it));
        // What is stale is found when there is time.
        self.unchecked = Some(Vec::new());
        Ok(())
    }

    /// Does one short piece of what is waiting, so that no message waits long.
    fn work(&mut self) {
        while let Ok((edits, name, outcome)) = self.tested.1.try_recv() {
            self.tests_running -= 1;
            self.results.retain(|it| it.0 != name);
            match outcome {
                Ok((file, result)) => self.results.extend((edits == self.edits).then_some((name, file, result))),
                Err(failure) => self.send(Notification::new(
                    "window/showMessage".into(),
                    json!({"type": 1, "message": failure.to_string()}),
                )),
            }
            self.unchecked.get_or_insert_default();
        }
        if let Some(path) = self.edited.take() {
            let (mut own, analysis) = (Diagnostics::new(), self.workspace.about(&path));
            analysis
                .iter()
                .for_each(|(it, _)| diagnostics::collect(it, &self.workspace, &mut HashSet::new(), &mut own));
            // A file's own mistakes come at once. That it has none is said only when those that include it have been read.
            return own.remove_entry(&path).into_iter().for_each(|(path, own)| self.publish(path, own));
        }
        let Some(unchecked) = &mut self.unchecked else { return };
        if unchecked.is_empty() {
            *unchecked = self.workspace.stale();
        }
        if let Some(root) = unchecked.pop() {
            self.workspace.analysis(&root);
            return;
        }
        self.unchecked = None;
        let mut all = diagnostics::of_workspace(&self.workspace);
        self.results.iter().for_each(|(_, file, it)| all.entry(file.clone()).or_default().push(it.clone()));
        let open = self.workspace.latest().map(|it| it.0).filter(|it| self.workspace.buffers.contains_key(*it));
        self.published.keys().chain(open).for_each(|path| _ = all.entry(path.clone()).or_default());
        all.into_iter().for_each(|(path, diagnostics)| self.publish(path, diagnostics));
    }

    fn publish(&mut self, path: String, diagnostics: Vec<Diagnostic>) {
        let is_open = self.workspace.buffers.contains_key(&path);
        // An open file is told each time, so that the editor knows that its latest text has been read.
        if is_open || self.published.get(&path) != Some(&diagnostics) {
            let params = json!({"uri": self.workspace.uri(&path), "diagnostics": diagnostics});
            self.send(Notification::new("textDocument/publishDiagnostics".into(), params));
        }
        _ = if diagnostics.is_empty() {
            self.published.remove(&path)
        } else {
            self.published.insert(path, diagnostics)
        };
    }

    fn execute(
        &mut self,
        ExecuteCommandParams { command, arguments, .. }: ExecuteCommandParams,
    ) -> Result<Value, Refusal> {
        let (path, name): (String, String) = parse(&arguments.into())?;
        let root =
            self.workspace.root_for(&path).ok_or((ErrorCode::InvalidParams, format!("`{path}` is not content")))?;
        let buffers = self.workspace.buffers.clone();
        let address = match &*command {
            TEST => {
                let (sender, edits) = (self.tested.0.clone(), self.edits);
                self.tests_running += 1;
                std::thread::spawn(move || {
                    sender.send((edits, name.clone(), commands::test(&root, &name, &buffers))).is_ok()
                });
                return Ok(Value::Null);
            }
            WATCH => {
                let page = self.scratch.path().join("fight.html");
                commands::watch(&root, &name, &buffers, &page)
                    .map(|()| uri_of(&page.to_string_lossy()).map(|it| it.to_string()).unwrap_or_default())
            }
            FIGHT => LiveFight::begin(&root, &name).map(|(fight, address)| {
                self.fight = Some(fight);
                address
            }),
            _ => return Err((ErrorCode::InvalidParams, format!("no command is called `{command}`"))),
        };
        let address = address.map_err(|failure| (ErrorCode::RequestFailed, failure.to_string()))?;
        if self.shows_documents {
            self.ask("window/showDocument", json!({"uri": address, "external": true}));
        } else if open::that_detached(&address).is_err() {
            return Err((ErrorCode::RequestFailed, format!("no browser could be opened; open {address} yourself")));
        }
        Ok(address.into())
    }
}
