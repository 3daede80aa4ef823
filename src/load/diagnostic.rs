//! Mistakes in content, for the designer who will read them.

use std::fmt;
use std::ops::Range;

use serde::Serialize;

/// Whether content with this in it can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// It cannot.
    Error,
    /// It can, but it will not do what it seems to.
    Warning,
}

/// A stretch of one line of a file.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Place {
    /// The file's path.
    pub file: String,
    /// From 1.
    pub line: u32,
    /// In characters, from 1.
    pub column: u32,
    /// The column after its last character.
    pub end_column: u32,
    /// The line's text or, of a very long line, the part around the place.
    #[serde(skip)]
    pub excerpt: String,
    /// The bytes of `excerpt` that are meant.
    #[serde(skip)]
    pub highlight: Range<usize>,
}

/// Another place that has to do with a mistake, such as the template call that led to it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Note {
    /// What it has to do with it.
    pub message: String,
    /// Where.
    #[serde(flatten)]
    pub place: Place,
}

/// One mistake.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Diagnostic {
    /// An error or a warning.
    pub severity: Severity,
    /// The cause.
    pub message: String,
    /// Where.
    #[serde(flatten)]
    pub place: Place,
    /// The fix.
    pub help: Option<String>,
    /// Related places.
    pub notes: Vec<Note>,
}

/// Content did not load.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
pub struct LoadError {
    /// Every independent mistake, in file order. At least one is an error.
    pub diagnostics: Vec<Diagnostic>,
    /// The files that were read or looked for, which are those worth watching.
    pub files: Vec<String>,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let severity = if self.severity == Severity::Error { "error" } else { "warning" };
        write!(f, "{}: {severity}: {}", self.place, self.message)?;
        self.notes.iter().try_for_each(|note| write!(f, "\n  {}: {}", note.place, note.message))?;
        self.help.iter().try_for_each(|help| write!(f, "\n  help: {help}"))
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.diagnostics.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n"))
    }
}

/// The same as `Display`, since this is what `?` in `main` and `unwrap` print.
impl fmt::Debug for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
