//! The one way in which a command writes a file. Each is claimed before the work, and replaced whole after it.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::exit::{Failure, Outcome};

/// The file that takes the place of earlier findings.
pub const NO_FINDING: &str = "# `riposte probe` has no finding.";
const SEAL: &str = "# `riposte probe` replaces this file unless it has been edited. ";
/// How much of an existing file is read, to tell its kind.
const INSPECTED: u64 = 1 << 20;

/// What a file holds. An output replaces only a file of its own kind.
#[derive(Clone, Copy)]
pub enum Kind {
    Page,
    Report,
    Replay,
    Findings,
    Schema,
    Reference,
}

impl Kind {
    fn noun(self) -> &'static str {
        match self {
            Kind::Page => "the page of a fight",
            Kind::Report => "a report of `sim` or `tune`",
            Kind::Replay => "a replay",
            Kind::Findings => "a file of findings as `probe` wrote it",
            Kind::Schema => "Riposte's schema",
            Kind::Reference => "Riposte's reference",
        }
    }

    fn recognises(self, text: &str) -> bool {
        match self {
            Kind::Page => text.starts_with("<!DOCTYPE html>") && text.contains("<title>Riposte</title><style>"),
            Kind::Report => text.starts_with("<!DOCTYPE html>") && text.contains(" · Riposte</title><style>"),
            Kind::Replay => text.starts_with("RIPOSTEr"),
            // One that a designer has edited, or given a section such as `tests`, is theirs.
            Kind::Findings => {
                let is_ours = |line: &str| {
                    line.is_empty() || ["#", " ", "include:", "encounters:"].iter().any(|it| line.starts_with(it))
                };
                ["# An endless ", "# Repeating \"", NO_FINDING].iter().any(|it| text.starts_with(it))
                    && text.lines().all(is_ours)
                    && text.find(SEAL).is_none_or(|at| text[at..].trim_end() == seal(&text[..at]).trim_end())
            }
            Kind::Schema => text.starts_with('{') && text.contains(r#""title": "Riposte content""#),
            Kind::Reference => text.lines().take(3).eq(riposte::internal::reference().lines().take(3)),
        }
    }
}

/// The last line of a file of findings, by which one that has been edited is told.
pub fn seal(findings: &str) -> String {
    let lines = findings.lines().collect::<Vec<_>>().join("\n");
    format!("{SEAL}{:08x}\n", xxhash_rust::xxh3::xxh3_64(lines.as_bytes()) as u32)
}

/// The files that one call reads and writes.
pub struct Outputs {
    inputs: Vec<PathBuf>,
    claimed: Vec<PathBuf>,
}

/// A file that may be written.
pub struct Output {
    pub path: PathBuf,
    /// With links followed. `None` for a pipe or a device, which is written to, since replacing it would destroy it.
    real: Option<PathBuf>,
}

impl Outputs {
    pub fn sparing(inputs: Vec<PathBuf>) -> Outputs {
        Outputs { inputs, claimed: Vec::new() }
    }

    /// Checks that a file of content, which the call is meant to edit, can be replaced.
    pub fn claim_to_edit(path: &Path) -> Outcome<Output> {
        let real = resolve(path).map_err(|error| cannot_write(path, error))?;
        if real.metadata().is_ok_and(|it| it.permissions().readonly()) {
            return Err(Failure::WrongCall(format!("`{}` is read-only", path.display())));
        }
        AtomicWriteFile::open(&real).and_then(AtomicWriteFile::discard).map_err(|error| cannot_write(path, error))?;
        Ok(Output { path: path.into(), real: Some(real) })
    }

    /// Checks that writing to `path`, if there is one, would lose nothing.
    pub fn claim(&mut self, path: &Option<PathBuf>, kind: Kind) -> Outcome<Option<Output>> {
        let Some(path) = path else { return Ok(None) };
        let refuse =
            |cause: &str| Err(Failure::WrongCall(format!("`{}` {cause}; name another file to write", path.display())));
        let existing = path.metadata().ok();
        match &existing {
            Some(it) if it.is_dir() => return refuse("is a folder"),
            Some(it) if !it.is_file() => return Ok(Some(Output { path: path.clone(), real: None })),
            _ => {}
        }
        let real = resolve(path).map_err(|error| cannot_write(path, error))?;
        let is_it = |other: &PathBuf| *other == real || same_file::is_same_file(other, &real).unwrap_or(false);
        if self.inputs.iter().any(|input| input.is_file() && is_it(input)) {
            return refuse("is read by this call");
        } else if self.claimed.iter().any(is_it) {
            return refuse("is named for two outputs");
        } else if existing.as_ref().is_some_and(|it| it.permissions().readonly()) {
            return refuse("is read-only");
        } else if existing.is_some_and(|it| it.len() > 0) {
            let mut start = Vec::new();
            let read = File::open(&real).and_then(|file| file.take(INSPECTED).read_to_end(&mut start));
            read.map_err(|error| cannot_write(path, error))?;
            if !kind.recognises(&String::from_utf8_lossy(&start)) {
                return refuse(&format!("exists, and is not {}", kind.noun()));
            }
        }
        // This finds a folder that cannot be written in.
        AtomicWriteFile::open(&real).and_then(AtomicWriteFile::discard).map_err(|error| cannot_write(path, error))?;
        self.claimed.push(real.clone());
        Ok(Some(Output { path: path.clone(), real: Some(real) }))
    }
}

impl Output {
    /// Writes the whole file or, if anything goes wrong, leaves what was there.
    pub fn write(&self, bytes: &[u8]) -> Outcome {
        let written = match &self.real {
            Some(real) => {
                AtomicWriteFile::open(real).and_then(|mut file| file.write_all(bytes).and_then(|()| file.commit()))
            }
            None => std::fs::write(&self.path, bytes),
        };
        written.map_err(|error| cannot_write(&self.path, error))
    }
}

/// Where a path leads, though there may be no file there yet.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(link.with_file_name(link.read_link().ok()?));
    let end = std::iter::successors(Some(std::path::absolute(path)?), follow).take(MOST_LINKS).last();
    let parts = end.as_deref().filter(|it| !it.is_symlink()).and_then(|it| it.parent().zip(it.file_name()));
    let (folder, name) = parts.ok_or(io::ErrorKind::InvalidFilename)?;
    Ok(folder.canonicalize()?.join(name))
}

fn cannot_write(path: &Path, error: io::Error) -> Failure {
    Failure::Message(format!("cannot write `{}`: {error}", path.display()))
}
