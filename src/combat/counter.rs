//! The counter ability: armed by a block or a parry, and started by a button or a leaf.

use glam::Vec2;

use super::space::geometry::{Aabb2, degrees, flat};
use super::{EventKind, FighterId};
use crate::Time;
use crate::combat::fighter::arming::{Arming, CastAnswer, Refusal};
use crate::combat::fighter::character::Character;
use crate::combat::{Actor, Fighter, MoveId, Request};

impl Fighter {
    /// Whom its counter is armed against, until the window has passed.
    pub fn armed_against(&self, character: &Character) -> Option<FighterId> {
        match (self.arming, character.counter) {
            (Arming::Armed { against, at, .. }, Some(def)) if self.clock <= at + def.window => Some(against),
            _ => None,
        }
    }
}

impl Actor<'_> {
    /// Whom the counter would answer, and the attacker's part of the substate. It changes nothing.
    pub fn check_counter(&mut self, instead: Option<MoveId>) -> Result<(FighterId, u32), Refusal> {
        let def = self.character.counter.ok_or(Refusal::NotArmed)?;
        let (against, substate, answer) = match self.me.arming {
            Arming::Disarmed(reason) => return Err(reason),
            Arming::Armed { .. } if self.me.armed_against(self.character).is_none() => return Err(Refusal::Expired),
            Arming::Armed { against, substate, answer, .. } => (against, substate, answer),
        };
        if !self.permits(Request::Counter) {
            return Err(Refusal::Busy);
        }
        match answer.unwrap_or_else(|| self.cast(against, def.distance)) {
            CastAnswer::Attacker if self.present.observed(against).is_some() => {
                let is_met = self.meets_needs(instead.unwrap_or(def.the_move)).is_ok();
                is_met.then_some((against, substate)).ok_or(Refusal::RequirementUnmet)
            }
            CastAnswer::Obstacle => Err(Refusal::Obstructed),
            CastAnswer::Attacker | CastAnswer::Nothing => Err(Refusal::OutOfReach),
        }
    }

    /// Starts the counter with its own move or with `instead`, and returns the move's serial. Reports no refusal.
    pub fn counter(&mut self, instead: Option<MoveId>) -> Result<u32, Refusal> {
        let (target, substate) = self.check_counter(instead)?;
        let id = instead.or(self.character.counter.map(|def| def.the_move)).ok_or(Refusal::NotArmed)?;
        let the_move = &self.tables[id];
        self.report(EventKind::Countered { target, name: the_move.name, substate: substate + the_move.substate });
        let serial = self.begin_move(id, Time::ZERO);
        if let Some(active) = self.me.active_move_mut() {
            (active.is_counter, active.tracked) = (true, active.tracked.and(Some(target)));
        }
        self.me.arming = Arming::Disarmed(Refusal::NotArmed);
        (self.me.blockstun_end, self.me.blocks, self.me.parries) = (Time::ZERO, 0, 0);
        Ok(serial)
    }

    /// [`Actor::counter`], reporting a refusal.
    pub fn counter_or_report(&mut self, instead: Option<MoveId>) -> Option<u32> {
        self.counter(instead).map_err(|reason| self.report(EventKind::CounterRefused { reason })).ok()
    }

    /// Where the attacker is, in words, if the reason is `out_of_reach`.
    pub fn explain_reach(&self, reason: Refusal) -> String {
        let against = if let Arming::Armed { against, .. } = self.me.arming { Some(against) } else { self.attacker() };
        let other = against.and_then(|it| self.present.observed(it)).filter(|_| reason == Refusal::OutOfReach);
        let Some((other, def)) = other.zip(self.character.counter) else { return String::new() };
        let offset = flat(other.position - self.me.position);
        let gap = offset.length() - self.character.body.radius - self.tables[other.character].body.radius;
        let aside = degrees(Vec2::new(self.me.facing.perp_dot(offset), self.me.facing.dot(offset))).abs();
        let aside = if aside < 10.0 { String::new() } else { format!(" and {aside:.0} degrees aside") };
        format!("the attacker's body is {:.2} m away{aside}, and `counter.distance` is {}", gap.max(0.0), def.distance)
    }

    /// Casts the body forward. An attacker behind a pillar is an obstacle. Of two met at once, the attacker counts as first.
    fn cast(&mut self, attacker: FighterId, distance: f32) -> CastAnswer {
        let (me, body) = (&*self.me, self.character.body);
        let path = Aabb2::along(flat(me.position), flat(me.position) + me.facing * distance, body.radius);
        let met = self.broad_phase.enemies(me.side, path, self.nearby).filter_map(|slot| {
            let other = &self.present.observed_fighters[slot];
            let metres =
                body.cast(me.position, me.facing, distance, (self.tables[other.character].body, other.position))?;
            let is_hidden = self.arena.obstructs([me.position, other.position].map(flat), 0.0);
            Some((metres, other.id != attacker || is_hidden))
        });
        match met.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))) {
            Some((_, false)) => CastAnswer::Attacker,
            Some((_, true)) => CastAnswer::Obstacle,
            None => CastAnswer::Nothing,
        }
    }
}
