//! A scene as the page reads it: each node with the line of YAML that it stands on.

use std::collections::HashMap;

use serde::Serialize;

use crate::Name;
use crate::load::Sources;
use crate::sim::scene::{Role, Scene};
use crate::tree::{Line, NodeId, NodeSource};

/// The most characters of a line of YAML that are shown.
const LINE: usize = 160;

#[derive(Debug, PartialEq, Serialize)]
pub(super) struct Cast {
    /// By slot.
    roles: Vec<Role>,
    trees: Vec<Outline>,
}

#[derive(Debug, PartialEq, Serialize)]
struct Outline {
    name: Name,
    nodes: Vec<Node>,
}

#[derive(Debug, PartialEq, Serialize)]
struct Node {
    text: String,
    label: Option<String>,
    calls: Vec<Name>,
    parent: Option<NodeId>,
    line: Line,
    /// The text of that line.
    source: String,
    /// The user wrote it, or the call that it stands for.
    is_own: bool,
    /// It stands in a built-in tree.
    built_in: bool,
}

impl Cast {
    /// `sources` are what the fight's content was loaded from.
    pub fn new(scene: &Scene, sources: &Sources) -> Cast {
        let own: HashMap<&str, Vec<&str>> =
            sources.texts.iter().map(|(name, text)| (name.as_str(), text.lines().collect())).collect();
        let std: Vec<_> = sources.std.lines().collect();
        let node = |(id, source): (usize, &NodeSource)| {
            // The root's first call is the `tree:` key, and the tree itself is the better place to look.
            let calls =
                &source.calls[usize::from(id == 0 && own.contains_key(&*source.line.file)).min(source.calls.len())..];
            let line = calls.first().map_or(source.line, |&(_, line)| line);
            let lines = own.get(&*line.file).filter(|_| !source.built_in).unwrap_or(&std);
            let text = lines.get((line.number as usize).wrapping_sub(1)).copied().unwrap_or_default();
            Node {
                text: source.text.clone(),
                label: source.label.clone(),
                calls: source.calls.iter().map(|&(name, _)| name).collect(),
                parent: source.parent,
                line,
                source: text.trim_start().chars().take(LINE).collect(),
                is_own: !source.built_in,
                built_in: !own.contains_key(&*source.line.file),
            }
        };
        let trees = scene
            .trees
            .iter()
            .map(|(name, it)| Outline { name: *name, nodes: it.iter().enumerate().map(node).collect() });
        Cast { roles: scene.roles.clone(), trees: trees.collect() }
    }
}
