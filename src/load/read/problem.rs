//! A mistake that has been found, with its places still as spans.

use crate::load::Severity;
use crate::load::yaml::value::Span;

pub struct Problem {
    pub(super) severity: Severity,
    pub span: Span,
    pub message: String,
    pub(super) help: Option<String>,
    pub(super) notes: Vec<(Span, String)>,
}

impl Problem {
    pub fn error(span: Span, message: impl Into<String>) -> Problem {
        Problem { severity: Severity::Error, span, message: message.into(), help: None, notes: Vec::new() }
    }

    pub fn warning(span: Span, message: impl Into<String>) -> Problem {
        Problem { severity: Severity::Warning, ..Problem::error(span, message) }
    }

    pub fn help(self, help: impl Into<String>) -> Problem {
        self.maybe_help(Some(help.into()))
    }

    pub fn maybe_help(self, help: Option<String>) -> Problem {
        Problem { help: help.or(self.help), ..self }
    }

    pub fn note(mut self, span: Span, message: impl Into<String>) -> Problem {
        self.notes.push((span, message.into()));
        self
    }
}
