//! Spawns and despawns fighters.

use super::arena::check_place;
use super::calls::{check_time_scale, check_var};
use super::controller::Controller;
use super::error::{check_range, check_size};
use super::{Call, Error, FighterDef, World};
use crate::Time;
use crate::combat::{Fighter, FighterId, Puppet, Side, Vars, heading};
use crate::world::Control;

impl World {
    /// Adds a fighter. Its clock starts at 0, and it stands where it is put until a movement says otherwise.
    pub fn spawn(&mut self, def: &FighterDef) -> Result<FighterId, Error> {
        self.not_while_judged()?;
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
        let fighter = self.state.combat.admit(vars, |who| Fighter {
            rate: Time::FRAME.scaled(def.time_scale),
            puppet: (def.control == Control::Puppet).then_some(Puppet { is_grounded: true, ..Puppet::default() }),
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
        self.note(|| Call::Spawn(def.clone().into()));
        Ok(who)
    }

    /// Removes a fighter, living or dead. Its tree is halted, and its move, guard and token end.
    pub fn despawn(&mut self, who: FighterId) -> Result<(), Error> {
        self.not_while_judged()?;
        self.present(who)?;
        self.note(|| Call::Despawn(who));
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
