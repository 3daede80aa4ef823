//! A scene as the page reads it: each node with the line of YAML that it stands on.

use std::collections::HashMap;

use serde::Serialize;

use crate::sim::blame::Tick;
use crate::sim::frame::Pose;
use crate::sim::scene::{Role, Scene};
use crate::tree::{
    Line, NodeId, NodeSource, {self},
};
use crate::world::Sources;
use crate::{Arena, Name};

/// The most characters of a line of YAML that are shown.
const LINE: usize = 160;

#[derive(Debug, PartialEq, Serialize)]
pub(super) struct PageScene {
    /// By slot.
    roles: Vec<Role>,
    trees: Vec<Outline>,
    arena: Arena,
}

#[derive(Debug, PartialEq, Serialize)]
struct Outline {
    name: Name,
    nodes: Vec<Node>,
    #[serde(skip)]
    written: tree::Outline,
    #[serde(skip)]
    children: Vec<Vec<NodeId>>,
}

#[derive(Debug, PartialEq, Serialize)]
struct Node {
    text: String,
    label: Option<String>,
    calls: Vec<Name>,
    parent: Option<NodeId>,
    /// Where the user wrote it, or called the built-in tree that holds it.
    line: Line,
    /// The text of that line.
    source: String,
    /// The user wrote it, or the call that it stands for.
    is_own: bool,
    /// It stands in a built-in tree.
    built_in: bool,
}

impl PageScene {
    /// `sources` are what the fight's content was loaded from.
    pub fn new(scene: &Scene, sources: &Sources) -> PageScene {
        let own: HashMap<&str, Vec<&str>> =
            sources.texts.iter().map(|(name, text)| (name.as_str(), text.lines().collect())).collect();
        let node = |outline: &tree::Outline, id: NodeId| {
            let source: &NodeSource = outline.node(id);
            let nearest = outline.lineage(id).find(|&it| !outline.node(it).built_in).unwrap_or(0);
            let written = outline.node(nearest);
            // The root's first call is the `tree:` key, and the tree itself is the better place to look.
            let skipped = usize::from(nearest == 0 && own.contains_key(&*written.line.file));
            let line = written.calls.get(skipped).map_or(written.line, |&(_, line)| line);
            let text = own.get(&*line.file).and_then(|it| it.get((line.number as usize).wrapping_sub(1)));
            Node {
                text: source.text.clone(),
                label: source.label.clone(),
                calls: source.calls.iter().map(|&(name, _)| name).collect(),
                parent: source.parent,
                line,
                source: text.unwrap_or(&"").trim_start().chars().take(LINE).collect(),
                is_own: !source.built_in,
                built_in: !own.contains_key(&*source.line.file),
            }
        };
        let trees = scene.trees.iter().map(|(name, it)| Outline {
            name: *name,
            nodes: (0..it.len() as NodeId).map(|id| node(it, id)).collect(),
            written: it.clone(),
            children: it.children(),
        });
        PageScene { roles: scene.roles.clone(), trees: trees.collect(), arena: scene.arena.clone() }
    }

    /// For each node that has children and answered, the node that its answer is down to.
    /// There is a list for its tree, and one for its rules.
    pub fn causes(&self, slot: usize, pose: &Pose) -> [Vec<(NodeId, usize)>; 2] {
        let of_rules = Pose { answers: pose.rule_answers.clone(), ..Pose::default() };
        [self.causes_in(self.roles[slot].tree, pose), self.causes_in(self.roles[slot].rules, &of_rules)]
    }

    fn causes_in(&self, tree: Option<usize>, pose: &Pose) -> Vec<(NodeId, usize)> {
        let Some(tree) = tree.map(|index| &self.trees[index]) else { return Vec::new() };
        let tick = Tick { outline: &tree.written, children: &tree.children, pose };
        let parents = pose.answers.iter().filter(|&&(node, _)| !tree.children[node as usize].is_empty());
        parents.map(|&(node, _)| (node, tick.cause(node) as usize)).collect()
    }
}
