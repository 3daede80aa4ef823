//! One fighter's turn to decide. Buttons and trees both act through it, so they obey the same rules.

use super::perception::Perception;
use super::space::avoidance::Obstacle;
use super::space::broad_phase::BroadPhase;
use super::space::crowd::Crowd;
use super::{EventKind, FighterId};
use crate::Time;
use crate::combat::contact::pending::HitListEntry;
use crate::combat::event::Log;
use crate::combat::fighter::action::{Action, Exit};
use crate::combat::fighter::character::Character;
use crate::combat::fighter::state::RecentContacts;
use crate::combat::intent::Intent;
use crate::combat::moves::active::ActiveMove;
use crate::combat::perception::Threat;
use crate::combat::scratch::Scratch;
use crate::combat::space::walking::Walking;
use crate::combat::{CombatState, Fighter, MoveId, Request, Tables};

/// One fighter's view while it decides. It changes that fighter directly, and reads the others from the perception
/// snapshot, so the order in which fighters decide cannot matter.
pub(crate) struct Actor<'a> {
    pub me: &'a mut Fighter,
    pub character: &'a Character,
    pub tables: &'a Tables,
    pub log: &'a mut Log,
    /// The world frame.
    pub frame: u64,
    /// The start of this frame. Physical questions, such as the counter's cast, are settled here.
    pub(super) present: &'a Perception,
    /// What the fighter has noticed: the perception snapshot of `lag` frames ago.
    pub(super) seen: &'a Perception,
    lag: u32,
    pub(super) broad_phase: &'a BroadPhase,
    pub(super) nearby: &'a mut Vec<u32>,
    pub(super) intent: &'a mut Intent,
    pub(super) repels: &'a mut Vec<(FighterId, FighterId)>,
    hit_list: &'a [HitListEntry],
    pub(super) crowd: &'a mut Crowd,
    pub(super) obstacles: &'a mut Vec<Obstacle>,
    pub(super) nearest: Option<Option<FighterId>>,
    /// Whose token it is using, once a gate has let it in. That is then its target for the rest of the turn.
    pub token_target: Option<FighterId>,
    /// The footwork of its last turn.
    pub(super) walked: Option<Walking>,
    /// A body turns once a frame, however many leaves ask.
    pub(super) has_turned: bool,
    /// The hurtboxes isolated on its last turn, as bits.
    pub(super) isolated_before: u32,
    pub(super) was_guarding: bool,
}

impl CombatState {
    /// Acts for the fighter in `slot`.
    #[inline]
    pub fn actor<'a>(&'a mut self, slot: usize, tables: &'a Tables, scratch: &'a mut Scratch) -> Actor<'a> {
        let me = &mut self.fighters[slot];
        let character = &tables[me.character];
        let lag = character.reaction.min(self.history.len() as u32);
        Actor {
            character,
            tables,
            log: &mut self.log,
            frame: self.frame,
            present: &scratch.perception,
            seen: lag.checked_sub(1).map_or(&scratch.perception, |age| &self.history[age as usize]),
            lag,
            broad_phase: &scratch.broad_phase,
            nearby: &mut scratch.nearby,
            intent: &mut scratch.intents[slot],
            repels: &mut scratch.repels,
            hit_list: &self.hit_list,
            crowd: &mut scratch.crowd,
            obstacles: &mut scratch.obstacles,
            nearest: None,
            token_target: None,
            walked: me.walking,
            has_turned: false,
            isolated_before: me.stance.ever_isolated,
            was_guarding: me.stance.guarding,
            me,
        }
    }
}

impl<'a> Actor<'a> {
    /// A stance lasts from one turn to the next, so a guard that nobody renews drops.
    pub fn begin_turn(&mut self) {
        (self.me.stance, self.me.walking) = (Default::default(), None);
    }

    pub fn end_turn(&mut self) {
        if self.was_guarding && !self.me.stance.guarding {
            self.report(EventKind::GuardLowered);
        }
        self.me.recent = RecentContacts::default();
    }

    pub fn report(&mut self, kind: EventKind) {
        self.log.push(self.me.id(), kind);
    }

    /// The noticed attacks that have yet to strike it, each with the time left on its own clock.
    pub fn threats(&self) -> impl Iterator<Item = (&'a Threat, Time)> {
        let me = &*self.me;
        let is_felt = move |threat: &Threat| {
            let Threat { by, serial, hit, .. } = *threat;
            me.last_strike.is_some_and(|last| (last.by, last.serial) == (Some(by), serial) && last.hit >= hit.index)
                || HitListEntry { by, serial, victim: me.id(), group: self.tables[hit].group }.is_in(self.hit_list)
        };
        let left = move |threat: &Threat| i64::from(threat.frames.saturating_sub(self.lag).max(1));
        let threats = self.seen.threats_to(me.id()).filter(move |threat| self.lag == 0 || !is_felt(threat));
        threats.map(move |threat| (threat, Time(me.rate.0.saturating_mul(left(threat)))))
    }

    #[inline]
    pub fn permits(&self, request: Request) -> bool {
        self.me.permits(request, self.tables).is_ok()
    }

    /// Ends the current action, if it is a move.
    pub(super) fn end_move(&mut self, exit: Exit) {
        if self.me.active_move().is_some() {
            self.me.enter(Action::Idle, exit, self.tables, self.log);
        }
    }

    /// Begins a move whatever the body is doing, and returns its serial.
    pub fn begin_move(&mut self, id: MoveId, delay: Time) -> u32 {
        let tracked = if self.tables[id].tracking > 0.0 { self.target_id() } else { None };
        let (serial, began) = (self.me.moves_begun.wrapping_add(1), self.me.clock);
        let begun = ActiveMove { id, serial, began, delay, tracked, occurred: 0, is_counter: false, orphan: false };
        self.me.enter(Action::Move(begun), Exit::Interrupted, self.tables, self.log);
        self.intent.follow_up = None;
        serial
    }

    /// Goes on to the string's next move, if this is the time for it. Returns the new serial.
    pub fn chain(&mut self) -> Option<u32> {
        let next = match self.me.active_move() {
            None => self.intent.follow_up.filter(|_| self.permits(Request::Move)),
            Some(active) => self.tables[active.id].next.filter(|_| self.permits(Request::Chain)),
        }?;
        self.end_move(Exit::Completed);
        Some(self.begin_move(next, Time::ZERO))
    }
}
