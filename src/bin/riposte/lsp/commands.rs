//! What the editor can do with a test or an encounter: run it, watch it, or fight it.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use lsp_types::{Diagnostic, DiagnosticSeverity, Position, Range};
use riposte::internal::{Analysis, Buffers, load_buffers};
use riposte::sim::Playback;
use serde_json::json;

use super::diagnostics::SOURCE;
use super::text::Lines;
use crate::exit::{Failure, Outcome};
use crate::viewer;

pub const TEST: &str = "riposte.test";
pub const WATCH: &str = "riposte.watch";
pub const FIGHT: &str = "riposte.fight";

/// The commands of each test and encounter of the file, with the range of its name. Each takes that file's path and the name.
pub fn offered(analysis: &Analysis, file: usize) -> Vec<(Range, lsp_types::Command)> {
    let (path, text) = &analysis.texts[file];
    let (lines, all) =
        (Lines::of(text), [("test", "Run test", TEST), ("encounter", "Watch", WATCH), ("encounter", "Fight", FIGHT)]);
    let pairs =
        analysis.definitions.iter().filter(|it| it.at.file == file).flat_map(|it| all.map(|command| (it, command)));
    let offer = |(it, (_, title, command)): (&riposte::internal::Definition, (_, &str, &str))| {
        (
            lines.range(&it.at.bytes),
            lsp_types::Command::new(title.into(), command.into(), Some(vec![json!(path), json!(it.name)])),
        )
    };
    pairs.filter(|(it, command)| it.sort == command.0).map(offer).collect()
}

/// Returns the result, with the file that it belongs in: at the line that failed, or at the test's own.
pub fn test(root: &str, name: &str, buffers: &Buffers) -> Outcome<(String, Diagnostic)> {
    let project = load_buffers(root, buffers)?;
    let test = project
        .tests
        .iter()
        .find(|it| it.name == name)
        .ok_or(Failure::WrongCall(format!("no test is called `{name}`")))?;
    let (line, severity, message) = match test.run(&project.content) {
        Ok(()) => (test.line, DiagnosticSeverity::INFORMATION, "passed".into()),
        Err(failure) => {
            let text = failure.to_string();
            (
                failure.line,
                DiagnosticSeverity::ERROR,
                text.strip_prefix(&format!("{}: ", failure.line)).unwrap_or(&text).into(),
            )
        }
    };
    let number = line.number.saturating_sub(1);
    let text = buffers.get(&*line.file).map_or("", |it| Lines::of(it).line(number).1);
    let [start, end] =
        [text.len() - text.trim_start().len(), text.encode_utf16().count()].map(|it| Position::new(number, it as u32));
    let source = Some(format!("{SOURCE} test"));
    Ok((
        line.file.to_string(),
        Diagnostic {
            range: Range::new(start, end),
            severity: Some(severity),
            source,
            message,
            ..Diagnostic::default()
        },
    ))
}

/// Writes the fight's page at `page`.
pub fn watch(root: &str, encounter: &str, buffers: &Buffers, page: &Path) -> Outcome {
    let project = load_buffers(root, buffers)?;
    let playback = Playback::new(&project, project.encounter(Some(encounter))?, 0)?;
    Ok(std::fs::write(page, viewer::page(playback, 0..=u64::MAX, None)?)?)
}

/// A running `riposte play`, which ends when this is dropped.
pub struct LiveFight(Child);

impl LiveFight {
    /// Also returns its address. It plays the files as they are saved, and follows each save.
    pub fn begin(root: &str, encounter: &str) -> Outcome<(LiveFight, String)> {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["play", "--no-open", "--", root, encounter]).env("NO_COLOR", "1");
        let mut fight =
            LiveFight(command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::inherit()).spawn()?);
        let mut lines =
            fight.0.stdout.take().into_iter().flat_map(|it| BufReader::new(it).lines().map_while(Result::ok));
        let address =
            lines.next().and_then(|line| line.split(' ').find(|it| it.starts_with("http://")).map(String::from));
        Ok((
            fight,
            address
                .ok_or(Failure::Message("the fight could not begin; save the files, and mend their errors".into()))?,
        ))
    }
}

impl Drop for LiveFight {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}
