//! What stays the same about a fight's fighters and arena until the content is reloaded.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::Fight;
use crate::Button::{Attack, Block, Counter, Parry};
use crate::combat::CharacterId;
use crate::sim::cast::{Cast, Member};
use crate::sim::rule_outline::rules_outline;
use crate::tree::Outline;
use crate::world::Definitions;
use crate::{Arena, Name, World};

#[derive(Clone, Debug, Default)]
pub(super) struct Scene {
    /// By slot.
    pub roles: Vec<Role>,
    pub trees: Vec<(Name, Outline)>,
    pub arena: Arena,
}

/// It is part of replay format 2: add fields with defaults, and change none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Role {
    pub name: Name,
    pub character: Name,
    team: Option<Name>,
    is_prop: bool,
    radius: f32,
    height: f32,
    pub health: f64,
    posture: Option<f64>,
    combo_limit: Option<f64>,
    parry_arc: Option<f32>,
    hurtboxes: Vec<Hurtbox>,
    /// Those that do something for it, as `Attack`.
    buttons: Vec<Name>,
    /// What its player can start besides its attack.
    moves: Vec<Name>,
    /// An index into the scene's trees.
    pub tree: Option<usize>,
    /// The same, for all its rules as one tree.
    #[serde(default)]
    pub rules: Option<usize>,
    /// Each with its `max`.
    #[serde(default)]
    meters: Vec<(Name, f64)>,
    #[serde(default)]
    sight: Option<f32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Hurtbox {
    name: Name,
    arc: f32,
    radius: f32,
    height: f32,
}

impl Scene {
    pub fn of(fight: &Fight) -> Scene {
        Scene::new(fight.cast(), fight.world())
    }

    pub fn new(cast: &Cast, world: &World) -> Scene {
        let definitions = &*world.content().0;
        // A tree goes by its program, and the rules of a character by the character.
        let mut trees: IndexMap<Result<usize, CharacterId>, (Name, Outline)> = IndexMap::new();
        let roles = cast.members.iter().map(|member| {
            let mut index_of = |key, outline: &dyn Fn() -> (Name, Outline)| {
                let entry = trees.entry(key);
                let index = entry.index();
                entry.or_insert_with(outline);
                index
            };
            let programs = &definitions.programs;
            let tree = member.program.map(|it| index_of(Ok(it), &|| (programs[it].name, programs[it].outline.clone())));
            let shown = cast.shown_rules(member.character);
            let rules = (!shown.is_empty()).then(|| {
                index_of(Err(member.character), &|| ("rules".into(), rules_outline(shown, &definitions.rules)))
            });
            role(member, definitions, [tree, rules])
        });
        Scene { roles: roles.collect(), trees: trees.into_values().collect(), arena: world.arena().clone() }
    }
}

fn role(member: &Member, definitions: &Definitions, [tree, rules]: [Option<usize>; 2]) -> Role {
    let character = &definitions.tables[member.character];
    let hurtboxes = character.hurtboxes.iter().map(|it| Hurtbox {
        name: it.name,
        arc: it.arc.degrees,
        radius: it.body.radius,
        height: it.body.height,
    });
    let buttons = [(Attack, "Attack"), (Block, "Block"), (Parry, "Parry"), (Counter, "Counter")];
    let moves = definitions.other_moves(member.character);
    Role {
        name: member.name,
        character: character.name,
        team: member.team,
        is_prop: character.prop,
        radius: character.body.radius,
        height: character.body.height,
        health: character.stats.max_health.as_f64(),
        posture: character.posture.map(|def| def.max.as_f64()),
        combo_limit: character.combo.limit,
        parry_arc: character.parry.map(|def| def.arc.degrees),
        hurtboxes: hurtboxes.collect(),
        buttons: buttons
            .into_iter()
            .filter(|&(button, _)| if button == Attack { character.attack.is_some() } else { character.has(button) })
            .map(|(_, name)| name.into())
            .collect(),
        moves: moves.iter().map(|&id| definitions.tables[id].name).collect(),
        tree,
        rules,
        sight: Some(character.sight).filter(|it| it.is_finite()),
        meters: character.vars.iter().filter_map(|var| Some((var.name, var.meter?.max))).collect(),
    }
}
