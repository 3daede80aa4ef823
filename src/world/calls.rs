//! What a game may do to a fighter, between steps or between `decide` and `resolve`.

use super::arena::check_place;
use super::error::{check_range, check_size};
use super::{Call, Definitions, Error, World};
use crate::Time;
use crate::brain::MAX_TIME_SCALE;
use crate::combat::{
    Arming, CastAnswer, CharacterId, EventKind, Fighter, FighterId, Path, ProjectileId, Route, heading,
};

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
        let name = self.content.0.tables[character].vars[index].name;
        self.note(|| Call::SetVar(who, name, value));
        Ok(())
    }

    /// Sets how fast the fighter's clock runs, from 0 to 16.
    pub fn set_time_scale(&mut self, who: FighterId, scale: f64) -> Result<(), Error> {
        check_time_scale(scale)?;
        self.present_mut(who)?.rate = Time::FRAME.scaled(scale);
        self.note(|| Call::SetTimeScale(who, scale));
        Ok(())
    }

    /// Sets a living fighter's health, up to its `max_health`. At 0 it dies in the next step. The dead stay dead.
    pub fn set_health(&mut self, who: FighterId, health: f32) -> Result<(), Error> {
        check_range("health", health, 0.0, f32::MAX.into())?;
        let fighter = self.present_mut(who)?;
        if fighter.is_alive() {
            fighter.set_health(health.into());
        }
        self.note(|| Call::SetHealth(who, health));
        Ok(())
    }

    /// Takes health for a cause of the game's own, such as fire or a fall. The next step reports `damaged`.
    ///
    /// It is no contact: it runs no rule, and touches no move, stun, counter, combo count or last attacker.
    pub fn hurt(&mut self, who: FighterId, amount: f32, by: Option<FighterId>) -> Result<(), Error> {
        check_range("an amount of damage", amount, 0.0, f32::MAX.into())?;
        by.map(|by| self.present(by)).transpose()?;
        let fighter = self.present_mut(who)?;
        let taken = fighter.health.min(amount.into());
        if fighter.is_alive() && taken.is_positive() {
            fighter.health -= taken;
            self.state.combat.log.push(who, EventKind::Damaged { by, amount: taken.as_f32() });
        }
        self.note(|| Call::Hurt(who, amount, by));
        Ok(())
    }

    /// Chooses the fighter's target. `None` goes back to its default, starting with the nearest living enemy.
    pub fn set_target(&mut self, who: FighterId, target: Option<FighterId>) -> Result<(), Error> {
        target.map(|target| self.present(target)).transpose()?;
        self.present_mut(who)?.target = target.filter(|&target| target != who);
        self.note(|| Call::SetTarget(who, target));
        Ok(())
    }

    /// Says whether the fighter finds a target by itself, as it does at first. Turning that off drops its target, and it
    /// then has none until [`World::set_target`] gives it one. That is for a game with its own sight and hearing.
    pub fn set_auto_target(&mut self, who: FighterId, is_on: bool) -> Result<(), Error> {
        let fighter = self.present_mut(who)?;
        if std::mem::replace(&mut fighter.finds_targets, is_on) && !is_on {
            (fighter.target, fighter.default_target) = (None, None);
        }
        self.note(|| Call::SetAutoTarget(who, is_on));
        Ok(())
    }

    /// Gives the way to the fighter's [goal](super::FighterView::goal), until the next call. With `None` it walks straight.
    ///
    /// Its footwork heads for the corner, and `approach` and `move_to` measure by the length.
    pub fn set_path(&mut self, who: FighterId, path: Option<Path>) -> Result<(), Error> {
        if let Some(Path { goal, corner, length }) = path {
            check_size("a position", [goal, corner].as_flattened())?;
            check_range("a path's length", length, 0.0, 1e6)?;
        }
        let from = self.present_mut(who)?.position;
        self.state.controllers[who.slot()].ai.route = path.and_then(|path| Route::new(path, from));
        self.note(|| Call::SetPath(who, path));
        Ok(())
    }

    /// Says, between `decide` and `resolve`, that a wall of the game's has stopped the fighter. If a push was moving it,
    /// that reports `hit_wall` and runs its rules.
    pub fn stop_at_wall(&mut self, who: FighterId) -> Result<(), Error> {
        self.check_resolve(None)?;
        self.present(who)?;
        let (combat, scratch) = (&mut self.state.combat, &mut self.scratch);
        let fighter = &combat.fighters[who.slot()];
        if let Some(push) = scratch.intents[who.slot()].pushed.take().filter(|_| fighter.is_alive()) {
            fighter.hit_wall(push, (&mut combat.log, &mut scratch.incidents));
            self.note(|| Call::StopAtWall(who));
        }
        Ok(())
    }

    /// Takes away a projectile in flight, as when it has met a wall of the game's.
    pub fn end_projectile(&mut self, id: ProjectileId) -> Result<(), Error> {
        let combat = &mut self.state.combat;
        let index = combat.projectiles.iter().position(|it| it.id() == id).ok_or(Error::NoSuchProjectile)?;
        let shot = combat.projectiles.remove(index);
        combat.passed.retain(|entry| shot.passed(entry.victim) != *entry);
        combat
            .fighters
            .get_mut(id.owner.slot())
            .into_iter()
            .for_each(|it| it.note_spent_projectile(id.owner, shot.serial));
        self.note(|| Call::EndProjectile(id));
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
        self.note(|| Call::Teleport(who, position, facing));
        Ok(())
    }

    /// Disarms the fighter's counter, as beginning a move would. Call it when the fighter uses an ability of the game's.
    pub fn disarm_counter(&mut self, who: FighterId) -> Result<(), Error> {
        self.present_mut(who)?.arming.cancel();
        self.note(|| Call::DisarmCounter(who));
        Ok(())
    }

    /// Answers the forward cast of an armed counter in place of the world. It stands until the counter is next armed.
    pub fn answer_cast(&mut self, who: FighterId, cast: CastAnswer) -> Result<(), Error> {
        let Arming::Armed { answer, .. } = &mut self.present_mut(who)?.arming else { return Err(Error::NotArmed) };
        *answer = Some(cast);
        self.note(|| Call::AnswerCast(who, cast));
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
        let name = self.content.0.tables[id].name;
        self.note(|| Call::Strike(victim, name, from, by));
        Ok(())
    }

    /// Ends a declared action that the fighter's tree began. Its leaf answers on the next tick.
    pub fn finish_action(&mut self, who: FighterId, name: &str, succeeded: bool) -> Result<(), Error> {
        self.present_mut(who)?;
        if !self.state.actions.finish(who, name, succeeded) {
            return Err(Error::NoSuchAction(name.into()));
        }
        self.note(|| Call::FinishAction(who, name.into(), succeeded));
        Ok(())
    }

    /// From now on each declared action succeeds after its `takes`, as in `riposte run`, for when no game finishes it.
    pub fn simulate_actions(&mut self) {
        self.state.actions.simulated = true;
        self.sleep.reset(0);
        self.note(|| Call::SimulateActions);
    }

    fn present_mut(&mut self, who: FighterId) -> Result<&mut Fighter, Error> {
        self.present(who)?;
        self.sleep.wake(who);
        Ok(&mut self.state.combat.fighters[who.slot()])
    }
}
