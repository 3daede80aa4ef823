//! What stays the same about a film's fighters until the content is reloaded.

use std::collections::HashMap;

use indexmap::IndexMap;
use serde::Serialize;

use crate::Button::{self, Attack, Block, Counter, Parry};
use crate::brain::Program;
use crate::sim::Fight;
use crate::tree::{Line, NodeId, NodeSource};
use crate::{Name, Project};

/// The most characters of a line of YAML that are shown.
const LINE: usize = 160;

#[derive(Debug, PartialEq, Serialize)]
pub(super) struct Cast {
    /// By slot.
    roles: Vec<Role>,
    trees: Vec<Outline>,
}

#[derive(Debug, PartialEq, Serialize)]
struct Role {
    name: Name,
    character: Name,
    team: Option<Name>,
    is_prop: bool,
    radius: f32,
    height: f32,
    health: f32,
    posture: Option<f32>,
    combo_limit: Option<f32>,
    parry_arc: Option<f32>,
    hurtboxes: Vec<Hurtbox>,
    buttons: Vec<Button>,
    moves: Vec<Name>,
    tree: Option<usize>,
}

#[derive(Debug, PartialEq, Serialize)]
struct Hurtbox {
    name: Name,
    arc: f32,
    radius: f32,
    height: f32,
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
    /// `project` is what the fight's content was loaded from.
    pub fn new(fight: &Fight, project: &Project) -> Cast {
        let mut programs: IndexMap<*const Program, &Program> = IndexMap::new();
        let roles = fight.world().fighters().map(|fighter| {
            let character = fighter.definition();
            let hurtboxes = character.hurtboxes.iter().map(|it| Hurtbox {
                name: it.name,
                arc: it.arc.degrees,
                radius: it.body.radius,
                height: it.body.height,
            });
            Role {
                name: fight.name(fighter.id()),
                character: character.name,
                team: fighter.team(),
                is_prop: character.prop,
                radius: character.body.radius,
                height: character.body.height,
                health: character.health,
                posture: character.posture.map(|rule| rule.max),
                combo_limit: character.combo.limit,
                parry_arc: character.parry.map(|rule| rule.arc.degrees),
                hurtboxes: hurtboxes.collect(),
                buttons: [Attack, Block, Parry, Counter].into_iter().filter(|&button| character.has(button)).collect(),
                moves: project
                    .content
                    .0
                    .other_moves(fighter.state.character)
                    .iter()
                    .map(|&id| fighter.rules()[id].name)
                    .collect(),
                tree: fighter.program().map(|program| programs.insert_full(program, program).0),
            }
        });
        let roles = roles.collect();

        let sources = &project.sources;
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
        let outline =
            |it: &Program| Outline { name: it.name, nodes: it.outline.iter().enumerate().map(node).collect() };
        Cast { roles, trees: programs.into_values().map(outline).collect() }
    }
}
