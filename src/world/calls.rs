//! What a game may do to a fighter, between steps or between `decide` and `resolve`.

use super::arena::check_place;
use super::error::{check_range, check_size};
use super::{Definitions, Error, World};
use crate::Time;
use crate::brain::MAX_TIME_SCALE;
use crate::combat::{Arming, CastAnswer, CharacterId, Fighter, FighterId, heading};

pub(super) fn check_time_scale(scale: f64) -> Result<(), Error> {
    check_range("a time scale", scale, 0.0, MAX_TIME_SCALE)
}

/// Returns the var's index.
pub(super) fn check_var(
    definitions: &Definitions,
    character: CharacterId,
    name: &str,
    value: f64,
) -> Result<usize, Error> {
    check_range("a var", value, -1e15, 1e15)?;
    let found = definitions.tables[character].find_var(name);
    found.ok_or_else(|| Error::NoSuchVar { character: definitions.tables[character].name, var: name.into() })
}

impl World {
    /// Sets one of the fighter's vars: this is how a tree learns of the game's own conditions. True is 1, false 0.
    /// A meter is a var too, and stays within its range.
    pub fn set_var(&mut self, who: FighterId, name: &str, value: f64) -> Result<(), Error> {
        let Fighter { character, clock, .. } = *self.present_mut(who)?;
        let index = check_var(&self.content.0, character, name, value)?;
        self.state.combat.vars[who.slot()].0[index].set(&self.content.0.tables[character].vars[index], value, clock);
        Ok(())
    }

    /// Sets how fast the fighter's clock runs, from 0 to 16.
    pub fn set_time_scale(&mut self, who: FighterId, scale: f64) -> Result<(), Error> {
        check_time_scale(scale)?;
        self.present_mut(who)?.rate = Time::FRAME.scaled(scale);
        Ok(())
    }

    /// Sets a living fighter's health, up to its `max_health`. At 0 it dies in the next step. The dead stay dead.
    pub fn set_health(&mut self, who: FighterId, health: f32) -> Result<(), Error> {
        check_range("health", health, 0.0, f32::MAX.into())?;
        let fighter = self.present_mut(who)?;
        if fighter.is_alive() {
            fighter.set_health(health.into());
        }
        Ok(())
    }

    /// Chooses the fighter's target. `None` goes back to its default, starting with the nearest living enemy.
    pub fn set_target(&mut self, who: FighterId, target: Option<FighterId>) -> Result<(), Error> {
        target.map(|target| self.present(target)).transpose()?;
        self.present_mut(who)?.target = target.filter(|&target| target != who);
        Ok(())
    }

    /// Puts the fighter's feet at `position`, facing `facing` degrees, with no path in between.
    pub fn teleport(&mut self, who: FighterId, position: [f32; 3], facing: f32) -> Result<(), Error> {
        check_place(self.arena(), position)?;
        check_size("a facing", &[facing])?;
        let fighter = self.present_mut(who)?;
        (fighter.position, fighter.previous) = (position.into(), position.into());
        (fighter.facing, fighter.previous_facing) = (heading(facing), heading(facing));
        fighter.unsettled = true;
        self.roster_changed();
        Ok(())
    }

    /// Disarms the fighter's counter, as beginning a move would. Call it when the fighter uses an ability of the game's.
    pub fn disarm_counter(&mut self, who: FighterId) -> Result<(), Error> {
        self.present_mut(who)?.arming.cancel();
        Ok(())
    }

    /// Answers the forward cast of an armed counter in place of the world. It stands until the counter is next armed.
    pub fn answer_cast(&mut self, who: FighterId, cast: CastAnswer) -> Result<(), Error> {
        let Arming::Armed { answer, .. } = &mut self.present_mut(who)?.arming else { return Err(Error::NotArmed) };
        *answer = Some(cast);
        Ok(())
    }

    /// Strikes `victim` from the point `from` with a move that nobody is performing: a trap, or a lingering blade.
    ///
    /// It is judged with the contacts of the next `resolve`. It can be blocked or parried, but arms no counter, and
    /// `by` is only credited with it.
    pub fn strike(
        &mut self,
        victim: FighterId,
        the_move: &str,
        from: [f32; 3],
        by: Option<FighterId>,
    ) -> Result<(), Error> {
        let side = self.present(victim)?.side;
        let id = self.content.0.tables.find_move(the_move).ok_or_else(|| Error::NoSuchMove(the_move.into()))?;
        check_size("a position", &from)?;
        if by.map(|by| self.present(by)).transpose()?.is_some_and(|by| !by.side.opposes(side)) {
            return Err(Error::NotEnemies);
        }
        self.state.combat.order_strike(victim, id, by, from.into());
        Ok(())
    }

    /// Ends a declared action that the fighter's tree began. Its leaf answers on the next tick.
    pub fn finish_action(&mut self, who: FighterId, name: &str, succeeded: bool) -> Result<(), Error> {
        self.present_mut(who)?;
        if self.state.actions.finish(who, name, succeeded) { Ok(()) } else { Err(Error::NoSuchAction(name.into())) }
    }

    /// From now on each declared action succeeds after its `takes`, as in `riposte run`, for when no game finishes it.
    pub fn simulate_actions(&mut self) {
        self.state.actions.simulated = true;
        self.sleep.reset(0);
    }

    fn present_mut(&mut self, who: FighterId) -> Result<&mut Fighter, Error> {
        self.present(who)?;
        self.sleep.wake(who);
        Ok(&mut self.state.combat.fighters[who.slot()])
    }
}
