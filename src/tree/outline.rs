//! Where a tree's nodes were written.

use super::NodeId;
use crate::Name;

/// One node as its author wrote it. A loaded tree has one for each [`NodeId`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NodeSource {
    /// The node without its children, with template arguments filled in: `seq`, or `met_combo_limit: 3`.
    pub text: String,
    /// Its `label`.
    pub label: Option<String>,
    /// Its parent's id; `None` for the root.
    pub parent: Option<NodeId>,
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
    /// The node's own name, such as `seq` or `play`.
    pub(crate) fn kind(&self) -> &str {
        self.text.split_once(": ").map_or(&self.text, |(kind, _)| kind)
    }

    /// What to call it: its label, else the tree that was called here, else its text.
    pub fn title(&self) -> &str {
        self.label.as_deref().or(self.calls.first().map(|(name, _)| name.as_str())).unwrap_or(&self.text)
    }

    /// Where to look for it: the outermost call that expanded to it, else its own line.
    pub fn site(&self) -> Line {
        self.calls.first().map_or(self.line, |&(_, line)| line)
    }
}

/// A whole tree as it was written, by node. It needs no compiled tree, so a recording can hold one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Outline(pub Vec<NodeSource>);

impl std::ops::Deref for Outline {
    type Target = [NodeSource];
    fn deref(&self) -> &[NodeSource] {
        &self.0
    }
}

impl Outline {
    /// Several trees as the children of a new root with that text.
    pub fn joined<'a>(text: &str, trees: impl Iterator<Item = &'a Outline>) -> Outline {
        let mut nodes = vec![NodeSource { text: text.into(), ..NodeSource::default() }];
        for tree in trees {
            let offset = nodes.len() as NodeId;
            nodes.extend(
                tree.iter()
                    .map(|it| NodeSource { parent: Some(it.parent.map_or(0, |parent| parent + offset)), ..it.clone() }),
            );
        }
        nodes[0].line = nodes.get(1).map(NodeSource::site).unwrap_or_default();
        Outline(nodes)
    }

    pub fn node(&self, node: NodeId) -> &NodeSource {
        &self.0[node as usize]
    }

    /// The node, and then its ancestors up to the root.
    pub fn lineage(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| self.node(node).parent)
    }

    /// Each node's children.
    pub fn children(&self) -> Vec<Vec<NodeId>> {
        let mut children = vec![Vec::new(); self.len()];
        for (node, source) in (0..).zip(self.iter()) {
            source.parent.into_iter().for_each(|parent| children[parent as usize].push(node));
        }
        children
    }

    /// Whether the node picks one of its children.
    pub fn is_choice(&self, node: NodeId) -> bool {
        matches!(self.node(node).kind(), "or" | "select" | "random" | "best")
    }

    /// Whether a node below the root has a label, or is a call of a named tree.
    pub fn is_named(&self, node: NodeId) -> bool {
        node != 0 && (self.node(node).label.is_some() || !self.node(node).calls.is_empty())
    }

    /// The names of the node's ancestors and its own, outermost first.
    pub fn names_down_to(&self, node: NodeId) -> Vec<&str> {
        let named = self.lineage(node).filter(|&node| self.is_named(node));
        let mut names: Vec<_> = named.map(|node| self.node(node).title()).collect();
        names.reverse();
        names
    }

    /// Where the user wrote the node, or called the built-in tree that holds it.
    pub fn own_line(&self, node: NodeId) -> Line {
        self.lineage(node).map(|node| self.node(node)).find(|source| !source.built_in).unwrap_or(self.node(0)).site()
    }
}
