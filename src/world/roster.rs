//! Spawns and despawns fighters.

use super::arena::check_place;
use super::calls::{check_time_scale, check_var};
use super::controller::Controller;
use super::error::{check_range, check_size};
use super::{Error, World};
use crate::combat::{Fighter, FighterId, Side, Vars, heading};
use crate::world::Control;
use crate::{Name, Time};

/// A fighter to spawn: `FighterDef { at: [0.0, 0.0, 2.0], ..FighterDef::new("goblin") }`.
#[derive(Clone, Debug, PartialEq)]
pub struct FighterDef {
    /// The name of its character.
    pub character: Name,
    /// Its feet.
    pub at: [f32; 3],
    /// Degrees: 0 is +Z and 90 is +X.
    pub facing: f32,
    /// Replaces its character's team. With neither, it is everyone's enemy.
    pub team: Option<Name>,
    /// What drives it.
    pub control: Control,
    /// How fast its clock runs, from 0 to 16.
    pub time_scale: f64,
    /// Its health, if not full.
    pub health: Option<f32>,
    /// Its posture damage.
    pub posture: f32,
    /// Its combo count.
    pub combo: f32,
    /// The vars that do not start as its character's do. True is 1 and false is 0.
    pub vars: Vec<(Name, f64)>,
}

impl FighterDef {
    /// At the origin, facing +Z, and otherwise as its character says.
    pub fn new(character: &str) -> FighterDef {
        FighterDef {
            character: character.into(),
            at: [0.0; 3],
            facing: 0.0,
            team: None,
            control: Control::OwnTree,
            time_scale: 1.0,
            health: None,
            posture: 0.0,
            combo: 0.0,
            vars: Vec::new(),
        }
    }
}

impl World {
    /// Adds a fighter. Its clock starts at 0.
    pub fn spawn(&mut self, def: &FighterDef) -> Result<FighterId, Error> {
        let definitions = &*self.content.0;
        let tables = &definitions.tables;
        let id =
            tables.find_character(&def.character).ok_or_else(|| Error::NoSuchCharacter(def.character.to_string()))?;
        let character = &tables[id];
        check_place(self.arena(), def.at)?;
        check_size("a facing", &[def.facing])?;
        check_time_scale(def.time_scale)?;
        check_range("health", def.health.unwrap_or(0.0), 0.0, character.stats.max_health.as_f32().into())?;
        check_range("posture", def.posture, 0.0, character.max_posture().as_f32().into())?;
        check_range("a combo count", def.combo, 0.0, 1e9)?;
        let (controller, mut vars) = (Controller::new(def.control, id, definitions)?, Vars::new(&character.vars));
        for (name, value) in &def.vars {
            let index = check_var(definitions, id, name, *value)?;
            vars.0[index].value = character.vars[index].fit(*value);
        }
        let fighter = self.state.combat.admit(tables, vars, |who| Fighter {
            rate: Time::FRAME.scaled(def.time_scale),
            airborne: def.at[1] > 0.0,
            health: def
                .health
                .map_or(character.stats.max_health, |health| character.stats.max_health.min(health.into())),
            posture: character.max_posture().min(def.posture.into()),
            combo: def.combo.into(),
            ..Fighter::new(
                Side { id: who, team: def.team.or(character.team) },
                id,
                character,
                def.at.into(),
                heading(def.facing),
            )
        });
        let who = fighter.id();
        match self.state.controllers.get_mut(who.slot()) {
            Some(slot) => *slot = controller,
            None => self.state.controllers.push(controller),
        }
        self.roster_changed();
        Ok(who)
    }

    /// Removes a fighter, living or dead. Its tree is halted, and its move, guard and token end.
    pub fn despawn(&mut self, who: FighterId) -> Result<(), Error> {
        self.present(who)?;
        self.halt_tree(who.slot());
        self.state.combat.dismiss(who, &self.content.0.tables);
        self.scratch.remove(who.slot());
        self.state.controllers[who.slot()] = Controller::nobody();
        Ok(())
    }

    pub(super) fn present(&self, who: FighterId) -> Result<&Fighter, Error> {
        self.state.combat.get(who).ok_or(Error::NoSuchFighter)
    }
}
