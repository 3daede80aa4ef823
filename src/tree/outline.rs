//! Where a tree's nodes were written.

use crate::Name;

/// One node as its author wrote it. A loaded tree has one for each [`NodeId`](super::NodeId).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NodeSource {
    /// The node without its children, with template arguments filled in: `seq`, or `met_combo_limit: 3`.
    pub text: String,
    /// Its `label`.
    pub label: Option<String>,
    /// Its parent's id; `None` for the root.
    pub parent: Option<super::NodeId>,
    /// Where it stands.
    pub line: Line,
    /// The calls of named trees that expanded to this node, outermost first.
    pub calls: Vec<(Name, Line)>,
    /// Whether it belongs to the body of a built-in tree.
    pub built_in: bool,
}

/// A line of a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Line {
    /// The file's path.
    pub file: Name,
    /// From 1.
    pub number: u32,
}

impl std::fmt::Display for Line {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}:{}", self.file, self.number)
    }
}

impl NodeSource {
    /// What to call it: its label, else the tree that was called here, else its text.
    pub fn title(&self) -> &str {
        self.label.as_deref().or(self.calls.first().map(|(name, _)| name.as_str())).unwrap_or(&self.text)
    }

    /// Where to look for it: the outermost call that expanded to it, else its own line.
    pub fn site(&self) -> Line {
        self.calls.first().map_or(self.line, |&(_, line)| line)
    }
}
