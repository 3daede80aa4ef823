//! Answers the editor's questions.

use std::path::Path;

use lsp_server::{ErrorCode, Request, Response};
use lsp_types::{
    CodeActionOrCommand, CodeActionParams, CodeLens, InlayHintParams, Location, Position, ReferenceParams,
    RenameParams, TextDocumentIdentifier, TextDocumentPositionParams, TextEdit, Uri, WorkspaceEdit,
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::diagnostics::{Diagnostics, quick_fix};
use super::symbols::{Occurrences, check_rename, link_at, occurrences};
use super::text::{Lines, path_of, uri_of};
use super::workspace::Workspace;
use super::{commands, reading};

pub type Refusal = (ErrorCode, String);

#[derive(serde::Deserialize)]
#[serde(rename_all = "camelCase")]
struct InFile {
    text_document: TextDocumentIdentifier,
}

pub fn parse<T: DeserializeOwned>(params: &Value) -> Result<T, Refusal> {
    T::deserialize(params).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))
}

pub fn respond(request: &Request, answer: Result<Value, Refusal>) -> Response {
    match answer {
        Ok(value) => Response::new_ok(request.id.clone(), value),
        Err((code, message)) => Response::new_err(request.id.clone(), code as i32, message),
    }
}

pub struct Answering<'a> {
    pub workspace: &'a mut Workspace,
    pub published: &'a Diagnostics,
    /// Where a copy of the built-in trees may be written.
    pub scratch: &'a Path,
}

impl Answering<'_> {
    /// It is null for a file that is not content.
    pub fn answer(&mut self, Request { method, params, .. }: &Request) -> Result<Value, Refusal> {
        let Some(method) = method.strip_prefix("textDocument/") else {
            return Err((ErrorCode::MethodNotFound, format!("`{method}` is not supported")));
        };
        let uri = parse::<InFile>(params)?.text_document.uri;
        let Some(path) = path_of(&uri) else { return Ok(Value::Null) };
        let position = || parse::<TextDocumentPositionParams>(params).map(|it| it.position);
        if method == "completion" {
            return Ok(json!(reading::completions(self.workspace, &path, position()?)));
        }
        let Some((analysis, file)) = self.workspace.about(&path) else { return Ok(Value::Null) };
        let lines = Lines::of(&analysis.texts[file].1);
        let link = |position: Position| link_at(&analysis, file, lines.offset(position));
        Ok(match method {
            "hover" => json!(reading::hover(&analysis, file, position()?)),
            "inlayHint" => json!(reading::hints(&analysis, file, parse::<InlayHintParams>(params)?.range)),
            "documentSymbol" => json!(reading::outline(&analysis, file)),
            "codeLens" => {
                let lens = |(range, command)| CodeLens { range, command: Some(command), data: None };
                json!(commands::offered(&analysis, file).into_iter().map(lens).collect::<Vec<_>>())
            }
            "codeAction" => {
                let range = parse::<CodeActionParams>(params)?.range;
                let is_here =
                    |it: &lsp_types::Range| it.start.line <= range.end.line && range.start.line <= it.end.line;
                let here = self.published.get(&path).into_iter().flatten().filter(|it| is_here(&it.range));
                let fixes = here.filter_map(|it| quick_fix(&uri, it)).map(CodeActionOrCommand::from);
                let commands =
                    commands::offered(&analysis, file).into_iter().filter(|it| is_here(&it.0)).map(|it| it.1.into());
                json!(fixes.chain(commands).collect::<Vec<_>>())
            }
            "prepareRename" => json!(link(position()?).map(|it| lines.range(&it.at.bytes))),
            "definition" | "references" | "rename" => {
                let Some(link) = link(position()?) else { return Ok(Value::Null) };
                let start = (Some(path), link.at.bytes.start);
                if method == "definition" {
                    let mut found = occurrences([&*analysis].into_iter(), start, link);
                    found.retain(|_, it| it.is_definition);
                    return Ok(json!(self.locations(&found)));
                } else if method == "rename" {
                    self.workspace.search();
                }
                self.workspace.refresh();
                let mut found = occurrences(self.workspace.latest().map(|it| &**it.1), start, link);
                if method == "references" {
                    let wants_definitions = parse::<ReferenceParams>(params)?.context.include_declaration;
                    found.retain(|_, it| wants_definitions || !it.is_definition);
                    return Ok(json!(self.locations(&found)));
                }
                let name = parse::<RenameParams>(params)?.new_name;
                if name != link.name {
                    check_rename(self.workspace, link, &found, &name).map_err(|it| (ErrorCode::RequestFailed, it))?;
                }
                let mut edit = WorkspaceEdit::default();
                for Location { uri, range } in self.locations(&found) {
                    edit.changes
                        .get_or_insert_default()
                        .entry(uri)
                        .or_default()
                        .push(TextEdit::new(range, name.clone()));
                }
                json!(edit)
            }
            _ => return Err((ErrorCode::MethodNotFound, format!("`{method}` is not supported"))),
        })
    }

    fn locations(&self, found: &Occurrences) -> Vec<Location> {
        let all: Vec<_> = found.iter().collect();
        let of_file = |all: &[(&(Option<String>, usize), &super::symbols::Occurrence)]| {
            let ((path, _), first) = all[0];
            let (uri, lines) = (
                path.as_ref().map_or_else(|| self.built_in(&first.text), |it| self.workspace.uri(it))?,
                Lines::of(&first.text),
            );
            Some(all.iter().map(|it| Location::new(uri.clone(), lines.range(&it.1.bytes))).collect::<Vec<_>>())
        };
        all.chunk_by(|a, b| a.0.0 == b.0.0).filter_map(of_file).flatten().collect()
    }

    /// A copy of the built-in trees that the editor can open.
    fn built_in(&self, text: &str) -> Option<Uri> {
        let path = self.scratch.join("std.yaml");
        std::fs::write(&path, text).ok().and(uri_of(path.to_str()?))
    }
}
