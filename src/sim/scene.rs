//! What stays the same about a fight's fighters until the content is reloaded.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::Fight;
use crate::Button::{Attack, Block, Counter, Parry};
use crate::brain::Program;
use crate::tree::Outline;
use crate::{FighterView, Name};

#[derive(Clone, Debug, Default)]
pub(super) struct Scene {
    /// By slot.
    pub roles: Vec<Role>,
    pub trees: Vec<(Name, Outline)>,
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
        let mut programs: IndexMap<*const Program, &Program> = IndexMap::new();
        let roles = fight.world().fighters().map(|fighter| {
            role(fighter, fight, fighter.program().map(|program| programs.insert_full(program, program).0))
        });
        Scene {
            roles: roles.collect(),
            trees: programs.into_values().map(|it| (it.name, it.outline.clone())).collect(),
        }
    }
}

fn role(fighter: FighterView, fight: &Fight, tree: Option<usize>) -> Role {
    let character = fighter.definition();
    let hurtboxes = character.hurtboxes.iter().map(|it| Hurtbox {
        name: it.name,
        arc: it.arc.degrees,
        radius: it.body.radius,
        height: it.body.height,
    });
    let buttons = [(Attack, "Attack"), (Block, "Block"), (Parry, "Parry"), (Counter, "Counter")];
    let moves = fight.world().content().0.other_moves(fighter.state.character);
    Role {
        name: fight.name(fighter.id()),
        character: character.name,
        team: fighter.team(),
        is_prop: character.prop,
        radius: character.body.radius,
        height: character.body.height,
        health: character.health.as_f64(),
        posture: character.posture.map(|def| def.max.as_f64()),
        combo_limit: character.combo.limit,
        parry_arc: character.parry.map(|def| def.arc.degrees),
        hurtboxes: hurtboxes.collect(),
        buttons: buttons
            .into_iter()
            .filter(|&(button, _)| if button == Attack { character.attack.is_some() } else { character.has(button) })
            .map(|(_, name)| name.into())
            .collect(),
        moves: moves.iter().map(|&id| fighter.tables()[id].name).collect(),
        tree,
    }
}
