//! What a replay of format 2 holds besides its frames. The names here are the format: add fields with defaults, and
//! change none.

use serde::{Deserialize, Serialize};

use crate::sim::scene::{Role, Scene};
use crate::tree::{Line, MAX_DEPTH, NodeId, NodeSource, Outline};
use crate::world::Sources;
use crate::world::store::{Envelope, Order};
use crate::world::{Error, check_arena};
use crate::{Arena, Name, Names, Time};

pub(super) const ENVELOPE: Envelope = Envelope { kind: "replay", magic: b"RIPOSTEr", version: 2 };

/// Refuses to write what a reader would refuse.
pub(super) fn check_size(what: &'static str, size: u64, most: u64) -> Result<(), Error> {
    if size <= most { Ok(()) } else { Err(Error::OutOfRange { what, min: 0.0, max: most as f64, value: size as f64 }) }
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Header {
    pub files: Files,
    pub encounter: Name,
    pub seed: u64,
    pub inputs: Vec<Inputs>,
    pub roles: Vec<Role>,
    pub trees: Vec<Tree>,
    pub words: Words,
    #[serde(default)]
    pub arena: Arena,
    /// The first frame of a recording that a game made. That has no encounter and no inputs.
    #[serde(default)]
    pub of_game_from: Option<u64>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Files {
    built_in_trees: String,
    /// The root comes first.
    texts: Vec<File>,
    includes: Vec<Include>,
    overrides: Vec<Override>,
}

#[derive(Debug, Serialize, Deserialize)]
struct File {
    name: String,
    text: String,
}

#[derive(Debug, Serialize, Deserialize)]
struct Include {
    from: String,
    written: String,
    found: String,
}

#[derive(Debug, Serialize, Deserialize)]
struct Override {
    assignment: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Inputs {
    pub fighter: Name,
    /// The character that was put in its place.
    pub recast: Option<Name>,
    /// The tree that drove it in place of its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub style: Option<Name>,
    /// In format 1, that character had no `start` and no `time_scale`.
    #[serde(skip)]
    pub starts_fresh: bool,
    pub script: Vec<ScriptLine>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct ScriptLine {
    pub at: Time,
    pub order: Order,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Tree {
    name: Name,
    /// In source order.
    nodes: Vec<Node>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Node {
    text: String,
    label: Option<String>,
    parent: Option<NodeId>,
    /// A file and a line.
    line: (Name, u32),
    /// Each a tree, a file and a line.
    calls: Vec<(Name, Name, u32)>,
    is_built_in: bool,
}

/// The names, and lists of names, that frames give by index.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Words {
    pub names: Vec<Name>,
    pub lists: Vec<Names>,
}

impl From<&Sources> for Files {
    fn from(sources: &Sources) -> Files {
        let Sources { std, texts, links, overrides } = sources.clone();
        Files {
            built_in_trees: std,
            texts: texts.into_iter().map(|(name, text)| File { name, text }).collect(),
            includes: links.into_iter().map(|(from, written, found)| Include { from, written, found }).collect(),
            overrides: overrides.into_iter().map(|assignment| Override { assignment }).collect(),
        }
    }
}

impl From<Files> for Sources {
    fn from(files: Files) -> Sources {
        Sources {
            std: files.built_in_trees,
            texts: files.texts.into_iter().map(|it| (it.name, it.text)).collect(),
            links: files.includes.into_iter().map(|it| (it.from, it.written, it.found)).collect(),
            overrides: files.overrides.into_iter().map(|it| it.assignment).collect(),
        }
    }
}

impl Tree {
    pub fn new((name, outline): &(Name, Outline)) -> Tree {
        let node = |NodeSource { text, label, parent, line, calls, built_in }: NodeSource| Node {
            text,
            label,
            parent,
            line: (line.file, line.number),
            calls: calls.into_iter().map(|(tree, line)| (tree, line.file, line.number)).collect(),
            is_built_in: built_in,
        };
        Tree { name: *name, nodes: outline.iter().cloned().map(node).collect() }
    }

    /// `None` unless its nodes form a tree, with each after its parent.
    fn into_outline(self) -> Option<(Name, Outline)> {
        let mut outline = Outline::default();
        for Node { text, label, parent, line: (file, number), calls, is_built_in } in self.nodes {
            let is_placed =
                |parent| (parent as usize) < outline.len() && outline.lineage(parent).count() < MAX_DEPTH + 2;
            parent.map_or(outline.is_empty(), is_placed).then_some(())?;
            let calls = calls.into_iter().map(|(tree, file, number)| (tree, Line { file, number })).collect();
            outline.0.push(NodeSource {
                text,
                label,
                parent,
                line: Line { file, number },
                calls,
                built_in: is_built_in,
            });
        }
        Some((self.name, outline))
    }
}

/// `None` if they do not fit together.
pub(super) fn scene(roles: Vec<Role>, trees: Vec<Tree>, arena: Arena) -> Option<Scene> {
    let fits = !roles.is_empty()
        && check_arena(&arena).is_ok()
        && roles.iter().all(|role| role.tree.iter().chain(&role.rules).all(|&tree| tree < trees.len()));
    let trees = trees.into_iter().map(Tree::into_outline).collect::<Option<_>>().filter(|_| fits)?;
    Some(Scene { roles, trees, arena })
}
