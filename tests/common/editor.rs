//! A small editor, which speaks to the real `riposte lsp` over its pipes.

use std::collections::BTreeMap;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

pub struct Editor {
    pub server: Child,
    from_server: Receiver<Message>,
    folder: PathBuf,
    /// The latest for each file, by its name.
    pub diagnostics: BTreeMap<String, Value>,
    /// What the server has asked of the editor.
    pub asked: Vec<Request>,
    next_id: i32,
}

impl Editor {
    pub fn new(folder: &Path) -> Editor {
        let mut command = Command::new(env!("CARGO_BIN_EXE_riposte"));
        let mut server = command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut pipe, (sender, from_server)) = (BufReader::new(server.stdout.take().unwrap()), channel());
        std::thread::spawn(
            move || while Message::read(&mut pipe).unwrap().is_some_and(|it| sender.send(it).is_ok()) {},
        );
        let mut editor = Editor {
            server,
            from_server,
            folder: folder.into(),
            diagnostics: BTreeMap::new(),
            asked: Vec::new(),
            next_id: 0,
        };
        let start = json!({"rootUri": editor.uri(""), "capabilities": {"window": {"showDocument": {"support": true}}}});
        editor.request("initialize", start).unwrap();
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn uri(&self, file: &str) -> String {
        format!("file://{}", self.folder.join(file).display()).replace(' ', "%20").replace('é', "%C3%A9")
    }

    fn send(&mut self, message: impl Into<Message>) {
        message.into().write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params));
    }

    /// Takes one message, and returns it if it is an answer.
    pub fn receive(&mut self) -> Option<Result<Value, String>> {
        let message = self.from_server.recv_timeout(Duration::from_secs(10));
        match message.unwrap_or_else(|it| panic!("{it}, after {:?}", self.diagnostics)) {
            Message::Response(it) => {
                let it = json!(it);
                return Some(
                    it["error"]["message"].as_str().map_or_else(|| Ok(it["result"].clone()), |it| Err(it.into())),
                );
            }
            Message::Request(it) => self.asked.push(it),
            Message::Notification(Notification { params, .. }) => {
                let name = params["uri"].as_str().unwrap_or("a message").rsplit('/').next().unwrap();
                self.diagnostics.insert(name.into(), params["diagnostics"].clone());
            }
        }
        None
    }

    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, String> {
        self.next_id += 1;
        self.send(Request::new(self.next_id.into(), method.into(), params));
        std::iter::repeat_with(|| self.receive()).flatten().next().unwrap()
    }

    pub fn open(&mut self, file: &str, text: &str) {
        self.notify(
            "textDocument/didOpen",
            json!({"textDocument": {"uri": self.uri(file), "languageId": "yaml", "version": 0, "text": text}}),
        );
    }

    pub fn change(&mut self, file: &str, change: Value) {
        self.notify(
            "textDocument/didChange",
            json!({"textDocument": {"uri": self.uri(file), "version": 1}, "contentChanges": [change]}),
        );
    }

    /// A request about one place. It has the parameters of every method.
    pub fn ask(&mut self, method: &str, file: &str, position: &Value, new_name: &str) -> Result<Value, String> {
        let range = if method == "inlayHint" {
            json!({"start": {"line": 0, "character": 0}, "end": {"line": 99999, "character": 0}})
        } else {
            json!({"start": position, "end": position})
        };
        let context = json!({"includeDeclaration": true, "diagnostics": []});
        let params = json!({"textDocument": {"uri": self.uri(file)}, "position": position, "range": range, "context": context, "newName": new_name});
        self.request(&format!("textDocument/{method}"), params)
    }

    /// Waits until the file's diagnostics are published, and are as `wanted`.
    pub fn wait_for(&mut self, file: &str, wanted: impl Fn(&[Value]) -> bool) -> Vec<Value> {
        while !self.diagnostics.get(file).is_some_and(|it| wanted(it.as_array().unwrap())) {
            self.receive();
        }
        self.diagnostics.remove(file).unwrap().as_array().unwrap().clone()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        drop(self.server.stdin.take());
        _ = self.server.wait();
    }
}

/// The position at the end of that text.
pub fn end_of(text: &str) -> Value {
    json!({"line": text.matches('\n').count(), "character": text.rsplit('\n').next().unwrap().encode_utf16().count()})
}
