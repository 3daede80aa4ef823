//! Puppets: fighters that the game's own controller drives, and whose state it reports.
//!
//! A puppet's attack is an ordinary move, whose time is set to what the game says. So others foresee, block, parry and
//! counter it by the usual code.

use crate::Time;
use crate::combat::command::Report;
use crate::combat::event::Log;
use crate::combat::fighter::action::{Action, Exit};
use crate::combat::fighter::state::Puppet;
use crate::combat::moves::Move;
use crate::combat::moves::span::TimeSpan;
use crate::combat::trigger::Incident;
use crate::combat::{ActiveMove, Actor, Fighter, MoveId, Origin, Tables, heading};

/// Frames past its end for which an attack that has touched nobody is still expected, since the clip may be late.
const GRACE: u8 = 12;
/// How long before a later hit is expected a contact may be taken for it. An earlier one is a repeat of the hit before.
const EARLY: Time = Time::frames(6);

impl Fighter {
    /// Takes a report that was made `offset` into the current frame or, if it had to wait, before it. A contact is for
    /// the caller to take.
    pub fn take_report(
        &mut self,
        report: Report,
        offset: Time,
        tables: &Tables,
        (log, incidents): (&mut Log, &mut Vec<Incident>),
    ) {
        let Some(mut puppet) = self.puppet else { return };
        match report {
            Report::Pose { position, facing, grounded } => {
                let previous = self.previous;
                self.arrive(position.into(), grounded && self.upward_speed <= 0.0, (log, incidents));
                (self.previous, self.facing, self.unsettled, puppet.is_grounded) =
                    (previous, heading(facing), true, grounded);
            }
            Report::Attack { name, lands_in } => {
                tables.find_move(&name).into_iter().for_each(|id| self.announce(id, tables, log));
                (puppet.guard, puppet.is_parrying, puppet.overdue) = (None, false, 0);
                self.expect_hit(offset + lands_in.into(), tables);
            }
            Report::LandsIn(lands_in) => {
                puppet.overdue = 0;
                self.expect_hit(offset + lands_in.into(), tables);
            }
            Report::AttackEnded if self.announced().is_some() => self.enter(Action::Idle, Exit::Completed, tables, log),
            Report::Guard(name) => {
                let guard = name.and_then(|name| tables[self.character].find_hurtbox(name));
                if std::mem::replace(&mut puppet.guard, guard).is_none() && guard.is_some() && !puppet.is_parrying {
                    self.take_control(Action::Idle, tables, log);
                }
            }
            Report::Parrying(is_parrying) => {
                match (std::mem::replace(&mut puppet.is_parrying, is_parrying), is_parrying) {
                    (false, true) => {
                        let opened = self.clock_at(offset.max(Time::ZERO));
                        self.take_control(Action::Parry { opened }, tables, log)
                    }
                    (true, false) if self.parry_opened().is_some() => {
                        self.enter(Action::Idle, Exit::Completed, tables, log)
                    }
                    _ => {}
                }
            }
            Report::Invulnerable(is_invulnerable) => puppet.is_invulnerable = is_invulnerable,
            Report::AttackEnded | Report::Contact(_) => {}
        }
        self.puppet = Some(puppet);
    }

    /// Whether the report has to wait a frame, as it would cut short what its attack does in this one.
    pub fn must_put_off(&self, report: Report, has_touched: bool, tables: &Tables) -> bool {
        let Some((active, (the_move, frame))) = self.announced().zip(self.current(tables)) else { return false };
        match report {
            Report::LandsIn(_) => has_touched,
            Report::Attack { .. } | Report::AttackEnded | Report::Guard(Some(_)) | Report::Parrying(true) => {
                has_touched || the_move.hits_during(frame).any(|(index, _)| index >= active.occurred)
            }
            _ => false,
        }
    }

    /// Whether its attack is being held on its last active frame.
    pub fn is_overdue(&self, tables: &Tables) -> bool {
        let is_held = |(the_move, frame): (&Move, TimeSpan)| frame.from <= the_move.active_frames().to;
        self.puppet.is_some_and(|it| it.overdue > 0) && self.announced().and(self.current(tables)).is_some_and(is_held)
    }

    /// A puppet's move, unless it was forced on it.
    #[inline]
    pub fn announced(&self) -> Option<ActiveMove> {
        self.puppet.and(self.active_move()).filter(|it| it.origin == Origin::Chosen)
    }

    /// The game decides when its player can act, so what it reports ends any stun.
    fn take_control(&mut self, action: Action, tables: &Tables, log: &mut Log) {
        (self.hitstun_end, self.blockstun_end, self.launched) = (Time::ZERO, Time::ZERO, false);
        let exit = if self.outcome.is_some() { Exit::Completed } else { Exit::Interrupted };
        self.enter(action, exit, tables, log);
    }

    fn announce(&mut self, id: MoveId, tables: &Tables, log: &mut Log) {
        let begun = ActiveMove::new(id, self.moves_begun.wrapping_add(1), self.clock);
        self.take_control(Action::Move(begun), tables, log);
    }

    /// Sets the time of its move, so that the hit that is due begins so long after the start of this frame.
    fn expect_hit(&mut self, world_time: Time, tables: &Tables) {
        let Some((active, (the_move, frame))) = self.announced().zip(self.current(tables)) else { return };
        let is_untouched = self.outcome.is_none();
        let mut hits = the_move.hits.iter().skip(if is_untouched { 0 } else { active.occurred.into() });
        let hit = hits.find(|it| it.during.to > frame.from).or(the_move.hits.last().filter(|_| is_untouched));
        let left = (world_time - Time::frames(self.hitstop.into())).max(Time::ZERO).scaled(self.rate.as_frames());
        hit.into_iter().for_each(|hit| self.seek(hit.during.from - left));
    }

    /// Puts its move at that time.
    pub(super) fn seek(&mut self, time: Time) {
        let began = self.clock - time;
        self.active_move_mut().into_iter().for_each(|active| active.began = began);
    }

    /// The index of the melee hit of its announced move that a contact belongs to.
    pub(super) fn hit_meant(&self, tables: &Tables, has_struck: impl Fn(u8) -> bool) -> Option<u8> {
        let (the_move, frame) = self.announced().and(self.current(tables))?;
        let hits = (0..).zip(&the_move.hits).filter(|(_, hit)| hit.kind == crate::combat::HitKind::Melee);
        let now = frame.from;
        let last = hits.clone().filter(|(_, hit)| hit.during.from <= now).last();
        match (last, hits.clone().find(|(_, hit)| hit.during.from > now)) {
            (Some((last, begun)), Some((next, coming))) => {
                let (since, until) = (now - begun.during.to, coming.during.from - now);
                let is_late = since < Time::frames(GRACE.into()) && !has_struck(last) && until >= self.rate;
                Some(if !is_late && until <= since.max(self.rate).min(EARLY) { next } else { last })
            }
            (last, next) => last.or(next).map(|it| it.0),
        }
    }

    /// Keeps what has been reported going: an attack that is late, and a parry. Call it as a frame opens.
    pub(super) fn prolong_reports(&mut self, tables: &Tables, log: &mut Log) {
        let Some(puppet) = self.puppet else { return };
        let is_late =
            |the_move: &Move, now: Time| the_move.is_attack && !the_move.shoots() && now >= the_move.active_frames().to;
        if let Some((the_move, frame)) = self.announced().and(self.current(tables))
            && self.is_awake()
            && self.outcome.is_none()
            && puppet.overdue < GRACE
            && is_late(the_move, frame.from)
        {
            self.seek(the_move.active_frames().to - self.rate.min(the_move.active));
            self.puppet = Some(Puppet { overdue: puppet.overdue + 1, ..puppet });
        }
        match self.action {
            Action::Parry { opened } if puppet.is_parrying => {
                self.action = Action::Parry { opened: opened.max(self.clock) }
            }
            Action::Idle if puppet.is_parrying && self.is_free(tables) && tables[self.character].parry.is_some() => {
                self.enter(Action::Parry { opened: self.clock }, Exit::Completed, tables, log)
            }
            _ => {}
        }
    }
}

impl Actor<'_> {
    /// It holds the guard that was reported, whenever its body can, and in hit-stop too.
    pub fn take_puppets_turn(&mut self) {
        self.begin_turn();
        if let Some(hurtbox) = self.me.puppet.and_then(|it| it.guard).filter(|_| self.me.active_move().is_none()) {
            self.block(hurtbox, false);
        }
        self.end_turn();
    }
}
