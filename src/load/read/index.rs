//! What the loader notes for an editor as it reads: what each word names, and what could stand at the cursor.

use std::collections::HashSet;

use crate::load::yaml::value::{Span, Value};

/// The word that stands in for the one that is being typed.
pub const CURSOR: &str = "qqcursorqq";

/// Whose a name is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Scope {
    /// A character's, an encounter's or a template's. It is empty for a name that the whole content shares.
    Of(String),
    /// It goes by its name alone, whoever has it.
    Everyone,
    /// Not known here, as in a tree that is checked apart from any character.
    Unknown,
}

impl Scope {
    /// The scope of names that all the content shares.
    pub const GLOBAL: Scope = Scope::Of(String::new());
}

/// A use of a name, or its definition.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Mention {
    /// It holds the name, and perhaps more.
    pub span: Span,
    pub sort: &'static str,
    pub scope: Scope,
    pub name: String,
    pub is_definition: bool,
}

/// A word that could stand at the cursor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    /// The word.
    pub word: String,
    /// Such as "key", "node" or "move".
    pub sort: &'static str,
    /// What it means.
    pub doc: String,
    /// Whether a colon and a value follow it.
    pub takes_value: bool,
}

impl Offer {
    pub(crate) fn new(word: impl ToString, sort: &'static str, doc: impl ToString) -> Offer {
        Offer { word: word.to_string(), sort, doc: doc.to_string(), takes_value: sort == "key" }
    }
}

#[derive(Default)]
pub struct Index {
    pub mentions: HashSet<Mention>,
    /// Keys, nodes and senses, each with its doc and any default.
    pub docs: HashSet<(Span, String, &'static str, Option<&'static str>)>,
    pub offers: Vec<Offer>,
    /// The sorts of name that could stand at the cursor, where their owner was not known.
    pub open_sorts: Vec<&'static str>,
    /// The encounter that is being read, or tested.
    pub encounter: String,
}

pub fn has_cursor(value: &Value) -> bool {
    value.name().contains(CURSOR)
}
