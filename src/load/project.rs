//! A loaded file: its content, encounters and tests.

use std::sync::Arc;

use super::Diagnostic;
use super::read::suggest::suggest;
use crate::Name;
use crate::scenario::{Encounter, Test};
use crate::tree::NodeSource;
use crate::world::Content;
use crate::world::Sources;

/// A file and all that it includes, loaded.
#[derive(Clone, Debug)]
pub struct Project {
    /// What a [`World`](crate::World) runs.
    pub content: Content,
    /// The file's own first, in the order in which they are written.
    pub encounters: Vec<Encounter>,
    /// In the same order.
    pub tests: Vec<Test>,
    /// What loads but cannot do what it seems to.
    pub warnings: Vec<Diagnostic>,
    /// The errors of tests that check less than they seem to. Those tests fail, and all else runs.
    pub test_errors: Vec<Diagnostic>,
    pub(crate) sources: Arc<Sources>,
    /// The file's own trees first. A template stands with its parameters' defaults.
    pub(crate) outlines: Vec<(Name, Vec<NodeSource>)>,
}

/// Something was asked for by a name that the content does not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NotFound(String);

impl NotFound {
    /// Picks the one called `name` or, with no name, the first. The error suggests the nearest; `sort` says what they are.
    pub fn pick<'a, T>(
        sort: &str,
        name: Option<&str>,
        all: &'a [T],
        name_of: impl Fn(&T) -> Name,
    ) -> Result<&'a T, NotFound> {
        all.iter().find(|it| name.is_none_or(|name| name_of(it) == name)).ok_or_else(|| {
            let Some(name) = name else { return NotFound(format!("there is no {sort} in the file")) };
            let help = suggest(name, all.iter().map(|it| name_of(it).as_str()));
            NotFound(format!("no {sort} is called `{name}`{}", help.map_or(String::new(), |help| format!("; {help}"))))
        })
    }
}

impl Project {
    /// The encounter of that name or, with `None`, the first.
    pub fn encounter(&self, name: Option<&str>) -> Result<&Encounter, NotFound> {
        NotFound::pick("encounter", name, &self.encounters, |encounter| encounter.name)
    }

    /// The nodes of the tree of that name or, with `None`, of the first.
    pub fn outline(&self, name: Option<&str>) -> Result<(Name, &[NodeSource]), NotFound> {
        NotFound::pick("tree", name, &self.outlines, |(name, _)| *name).map(|(name, outline)| (*name, &**outline))
    }

    /// The files that it was read from, the root first.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.sources.texts.iter().map(|(name, _)| name.as_str())
    }
}
