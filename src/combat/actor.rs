//! One fighter's turn to decide. Buttons and trees both act through it, so they obey the same rules.

use super::perception::Perception;
use super::space::avoidance::Obstacle;
use super::space::broad_phase::BroadPhase;
use super::space::crowd::Crowd;
use super::{EventKind, FighterId};
use crate::combat::contact::pending::HitListEntry;
use crate::combat::event::Log;
use crate::combat::fighter::action::{Action, Exit};
use crate::combat::fighter::character::{Character, MAX_REACTION};
use crate::combat::fighter::state::RecentContacts;
use crate::combat::fighter::vars::{VarState, Vars};
use crate::combat::forced::ForcedMove;
use crate::combat::intent::Intent;
use crate::combat::moves::active::{ActiveMove, Origin};
use crate::combat::perception::Threat;
use crate::combat::scratch::Scratch;
use crate::combat::space::walking::Walking;
use crate::combat::{Arena, CharacterId, CombatState, Denied, Fighter, Judged, MoveId, Request, Tables, Trigger};
use crate::{Name, Time};

/// Evaluates the `requires` of moves, which are expressions and so belong to the layer above.
pub(crate) trait Requirements {
    fn holds(&self, the_move: MoveId, actor: &mut Actor) -> bool;
}

/// What a running rule is about.
#[derive(Clone, Debug)]
pub(crate) struct RuleContext {
    pub trigger: Trigger,
    /// The fighter at the other end of the contact or the event. It is the rule's target.
    pub other: Option<FighterId>,
    pub contact: Option<Judged>,
    /// The fighter as it was then, if it may have changed since.
    pub body: Option<Fighter>,
    /// In a `dealt` rule, which reads and sets them as they are now.
    pub victim_vars: Option<LentVars>,
}

/// Another fighter's vars, taken out of the world for as long as a rule runs.
#[derive(Clone, Debug)]
pub(crate) struct LentVars {
    pub vars: Vars,
    pub character: CharacterId,
    pub clock: Time,
}

/// One fighter's view while it decides. It changes that fighter directly, and reads the others from the perception
/// snapshot, so the order in which fighters decide cannot matter.
pub(crate) struct Actor<'a> {
    pub me: &'a mut Fighter,
    pub vars: &'a mut [VarState],
    pub character: &'a Character,
    pub(super) requirements: &'a dyn Requirements,
    pub(super) rule: Option<&'a mut RuleContext>,
    pub(super) forced: &'a mut Vec<ForcedMove>,
    pub tables: &'a Tables,
    pub(super) arena: &'a Arena,
    pub log: &'a mut Log,
    /// The world frame.
    pub frame: u64,
    /// The start of this frame. Physical questions, such as the counter's cast, are settled here.
    pub(super) present: &'a Perception,
    /// What the fighter has noticed: the perception snapshot of `lag` frames ago.
    pub(super) seen: &'a Perception,
    pub(super) lag: u32,
    pub(super) longest_reaction: &'a mut u32,
    pub(super) broad_phase: &'a BroadPhase,
    pub(super) nearby: &'a mut Vec<u32>,
    pub(super) intent: &'a mut Intent,
    pub(super) repels: &'a mut Vec<(FighterId, FighterId)>,
    pub(super) hit_list: &'a [HitListEntry],
    pub(super) crowd: &'a mut Crowd,
    pub(super) obstacles: &'a mut Vec<Obstacle>,
    /// The nearest enemy in sight, once that has been asked.
    pub(super) nearest: Option<Option<FighterId>>,
    /// Its target for the rest of the turn: the one whose token it is using, or the other fighter of a rule.
    pub fixed_target: Option<FighterId>,
    /// This turn has changed a value, or has looked at the clock or out of sight. So the next may go differently.
    pub is_restless: bool,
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
    #[inline(always)]
    pub fn actor<'a>(
        &'a mut self,
        slot: usize,
        (tables, requirements): (&'a Tables, &'a dyn Requirements),
        scratch: &'a mut Scratch,
    ) -> Actor<'a> {
        let me = &mut self.fighters[slot];
        let character = &tables[me.character];
        let (seen, lag) = scratch.perception.noticed(&self.history, me.stats.reaction);
        Actor {
            character,
            vars: &mut self.vars[slot].0,
            requirements,
            rule: None,
            forced: &mut scratch.forced,
            tables,
            arena: &self.arena,
            log: &mut self.log,
            frame: self.frame,
            present: &scratch.perception,
            seen,
            lag,
            longest_reaction: &mut self.longest_reaction,
            broad_phase: &scratch.broad_phase,
            nearby: &mut scratch.nearby,
            intent: &mut scratch.intents[slot],
            repels: &mut scratch.repels,
            hit_list: &self.hit_list,
            crowd: &mut scratch.crowd,
            obstacles: &mut scratch.obstacles,
            is_restless: false,
            nearest: None,
            fixed_target: None,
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

    /// From its next turn on. It sees no further back than the world has kept, which catches up within that time.
    pub fn set_reaction(&mut self, frames: u32) {
        self.me.stats.reaction = frames.min(MAX_REACTION);
        *self.longest_reaction = self.me.stats.reaction.max(*self.longest_reaction);
    }

    /// Has it see the others as they are, whatever its reaction.
    pub fn see_the_present(&mut self) {
        (self.seen, self.lag) = (self.present, 0);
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

    /// Whether it can do that now, or why not. Buttons, leaves, the counter, `--why` and `probe` all ask here.
    #[inline]
    pub fn allows(&mut self, request: Request) -> Result<(), Denied> {
        self.me.permits(request, self.tables)?;
        match request {
            Request::Move(id) => self.meets_needs(id),
            Request::Chain => {
                self.me.current(self.tables).and_then(|(it, _)| it.next).map_or(Ok(()), |id| self.meets_needs(id))
            }
            Request::Walk | Request::Defend | Request::Counter => Ok(()),
        }
    }

    #[inline]
    pub fn permits(&mut self, request: Request) -> bool {
        self.allows(request).is_ok()
    }

    /// Whether the move's `requires` holds and its `cost` can be paid.
    pub fn meets_needs(&mut self, id: MoveId) -> Result<(), Denied> {
        let (the_move, requirements) = (&self.tables[id], self.requirements);
        if the_move.has_requirement && !requirements.holds(id, self) {
            return Err(Denied::Requires(id));
        }
        let lacking = the_move.cost.iter().find(|&&(meter, cost)| self.var(meter) < cost);
        lacking.map_or(Ok(()), |&(meter, _)| Err(Denied::Cost(id, meter)))
    }

    /// Its var or meter of that name, or 0 if it has none.
    pub fn var(&self, name: Name) -> f64 {
        self.character.var_index(name).map_or(0.0, |index| self.vars[index].value)
    }

    pub fn set_var(&mut self, index: usize, value: f64) {
        self.is_restless |= self.vars[index].value != value;
        self.vars[index].set(&self.character.vars[index], value, self.me.clock);
    }

    /// Ends the current action, if it is a move.
    pub(super) fn end_move(&mut self, exit: Exit) {
        if self.me.active_move().is_some() {
            self.me.enter(Action::Idle, exit, self.tables, self.log);
        }
    }

    /// Pays for a move and begins it, whatever the body is doing. Returns its serial.
    pub fn begin_move(&mut self, id: MoveId, delay: Time) -> u32 {
        for &(meter, cost) in &self.tables[id].cost {
            if let Some(index) = self.character.var_index(meter) {
                self.set_var(index, self.vars[index].value - cost);
            }
        }
        self.enter_move(id, delay, Origin::Chosen)
    }

    pub(super) fn enter_move(&mut self, id: MoveId, delay: Time, origin: Origin) -> u32 {
        let tracked = if self.tables[id].follows_a_target() { self.target_id() } else { None };
        let serial = self.me.moves_begun.wrapping_add(1);
        let begun = ActiveMove { origin, delay, tracked, ..ActiveMove::new(id, serial, self.me.clock) };
        self.me.enter(Action::Move(begun), Exit::Interrupted, self.tables, self.log);
        self.intent.follow_up = None;
        serial
    }

    /// Begins the `followed_by` of a move that has just ended by itself, unless that is refused.
    pub fn follow_on(&mut self, ended: ActiveMove) {
        let Some(id) = self.tables[ended.id].followed_by else { return };
        self.fixed_target = ended.tracked.filter(|&id| self.present.observed(id).is_some());
        match ended.origin {
            Origin::Chosen if !self.permits(Request::Move(id)) => return,
            Origin::Chosen => self.begin_move(id, Time::ZERO),
            origin => self.enter_move(id, Time::ZERO, origin),
        };
        // To the leaf that began the first of them, they are one move, which has yet to be completed.
        self.me.completed = 0;
        if let Some(active) = self.me.active_move_mut() {
            (active.root, active.orphan) = (ended.root, ended.orphan);
        }
    }

    /// Goes on to the string's next move, if this is the time for it. Returns the new serial.
    pub fn chain(&mut self) -> Option<u32> {
        let next = match self.me.active_move() {
            None => self.intent.follow_up.filter(|&id| self.permits(Request::Move(id))),
            Some(active) => self.tables[active.id].next.filter(|_| self.permits(Request::Chain)),
        }?;
        self.end_move(Exit::Completed);
        Some(self.begin_move(next, Time::ZERO))
    }
}
