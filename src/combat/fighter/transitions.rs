//! The state machine of a fighter's body: what it may do next, and how it changes from one action to another.

use crate::Time;
use crate::combat::Phase;
use crate::combat::event::{EventKind, Log};
use crate::combat::fighter::action::{Action, Activity, Denied, Exit, Request};
use crate::combat::fighter::arming::{Arming, Refusal};
use crate::combat::fighter::state::{Fighter, Life, Outcome};
use crate::combat::moves::Move;
use crate::combat::moves::active::ActiveMove;
use crate::combat::moves::hit::HitKind;
use crate::combat::tables::Tables;

impl Fighter {
    #[inline]
    pub fn active_move(&self) -> Option<ActiveMove> {
        if let Action::Move(it) = self.action { Some(it) } else { None }
    }

    pub fn active_move_mut(&mut self) -> Option<&mut ActiveMove> {
        if let Action::Move(it) = &mut self.action { Some(it) } else { None }
    }

    /// When the window of its current parry opened.
    pub fn parry_opened(&self) -> Option<Time> {
        if let Action::Parry { opened } = self.action { Some(opened) } else { None }
    }

    /// Whether the body can do that now. [`Actor::allows`](crate::combat::Actor::allows) adds what the move asks for.
    #[inline]
    pub fn permits(&self, request: Request, tables: &Tables) -> Result<(), Denied> {
        match self.action {
            Action::Move(active) => {
                let the_move = &tables[active.id];
                let time = active.time(the_move, self.clock);
                let may_leave = match request {
                    Request::Walk | Request::Counter => false,
                    Request::Move(next) => {
                        !active.is_counter && the_move.cancel.contains(time) && the_move.cancels_into(&tables[next])
                    }
                    Request::Chain => !active.is_counter && the_move.next.is_some() && time >= the_move.chain_time(),
                    Request::Defend => the_move.cancel.contains(time) && the_move.cancel_into.is_none(),
                };
                if !may_leave {
                    return Err(Denied::InMove(active.id));
                } else if request == Request::Chain {
                    // A string goes on in the air.
                    return Ok(());
                }
            }
            Action::Parry { .. } => return Err(Denied::Parrying),
            Action::Idle if request == Request::Chain => return Err(Denied::NothingToChain),
            Action::Idle => {}
        }
        match request {
            _ if self.launched => Err(Denied::Launched),
            _ if self.in_hitstun() => Err(Denied::Hitstun),
            Request::Walk | Request::Move(_) | Request::Chain if self.in_blockstun() => Err(Denied::Blockstun),
            Request::Walk | Request::Move(_) | Request::Chain | Request::Defend | Request::Counter => Ok(()),
        }
    }

    /// In no move, parry or stun, and not launched.
    #[inline]
    pub fn is_free(&self, tables: &Tables) -> bool {
        self.permits(Request::Walk, tables).is_ok()
    }

    /// Makes every change of action. `ending` is that of the one that is left.
    pub fn enter(&mut self, next: Action, exit: Exit, tables: &Tables, log: &mut Log) {
        match std::mem::replace(&mut self.action, next) {
            Action::Move(left) => {
                let Move { name, cues, ref hits, .. } = tables[left.id];
                if exit == Exit::Completed {
                    self.completed = left.root;
                }
                // A projectile in flight may still hit.
                if !hits.iter().take(left.occurred.into()).any(|hit| hit.kind == HitKind::Projectile) {
                    self.outcome.get_or_insert(Outcome::Missed);
                }
                log.push(self.id(), EventKind::MoveEnded { name, cues, interrupted: exit == Exit::Interrupted });
            }
            Action::Idle | Action::Parry { .. } => {}
        }
        match next {
            Action::Move(begun) => {
                (self.moves_begun, self.outcome) = (begun.serial, None);
                self.arming.cancel();
                let Move { name, cues, .. } = tables[begun.id];
                log.push(self.id(), EventKind::MoveBegan { name, cues });
            }
            Action::Parry { .. } => {
                self.parries_begun = self.parries_begun.wrapping_add(1);
                log.push(self.id(), EventKind::ParryBegan);
            }
            Action::Idle => {}
        }
    }

    /// Ends a move or a parry whose time is up. Returns the move, if it was one.
    #[inline]
    pub(crate) fn end_what_is_due(&mut self, tables: &Tables, log: &mut Log) -> Option<ActiveMove> {
        let is_due = match self.action {
            Action::Idle => false,
            Action::Parry { opened } => {
                let def = tables[self.character].parry.as_ref();
                def.is_some_and(|def| self.clock >= opened + def.window + def.recovery)
            }
            Action::Move(active) => {
                // The game says when a puppet's own move ends.
                active.time(&tables[active.id], self.clock) >= tables[active.id].duration()
                    && self.announced().is_none()
            }
        };
        let ended = is_due.then(|| self.active_move())?;
        self.enter(Action::Idle, Exit::Completed, tables, log);
        ended
    }

    /// Reports each hit of its move that reaches its first frame, lets it heal, and calls `begun` with its index.
    #[inline]
    pub(crate) fn begin_due_hits(&mut self, tables: &Tables, log: &mut Log, mut begun: impl FnMut(&Fighter, u8)) {
        let Some((active, (the_move, frame))) = self.active_move().zip(self.current(tables)) else { return };
        for (index, hit) in the_move.hits_during(frame).filter(|&(index, _)| index >= active.occurred) {
            self.active_move_mut().into_iter().for_each(|active| active.occurred = index + 1);
            log.push(self.id(), EventKind::MoveOccurred { name: the_move.name, cues: hit.cues });
            if index == 0 && the_move.heal.is_positive() {
                let amount = the_move.heal.min(self.stats.max_health - self.health);
                self.health += amount;
                log.push(self.id(), EventKind::Healed { amount: amount.as_f32() });
            }
            begun(self, index);
        }
    }

    /// Ends its move and its parry, and stuns it from its present clock. Any stun drops a standing guard.
    pub fn stagger(&mut self, stun: Time, tables: &Tables, log: &mut Log) {
        self.enter(Action::Idle, Exit::Interrupted, tables, log);
        self.hitstun_end = self.hitstun_end.max(self.clock + stun);
        if stun > Time::ZERO {
            self.lower_guard(log);
        }
    }

    /// Ends everything that it is doing, for a death or a despawn.
    pub fn leave(&mut self, life: Life, tables: &Tables, log: &mut Log) {
        self.stagger(Time::ZERO, tables, log);
        self.drop_guard(log);
        self.arming = Arming::Disarmed(Refusal::NotArmed);
        self.life = life;
    }

    /// Its state during the current frame. A move is active if any part of the frame is.
    pub fn activity(&self, tables: &Tables) -> Activity {
        match self.action {
            Action::Move(_) if self.is_striking(tables) => Activity::Move(Phase::Active),
            Action::Move(active) => {
                let (the_move, time) = (&tables[active.id], active.time(&tables[active.id], self.clock));
                let is_in_a_hit = the_move.hits.iter().any(|hit| hit.during.contains(time));
                // The gap before a later hit is shown as that hit's windup.
                Activity::Move(match the_move.phase(time) {
                    Phase::Active if !is_in_a_hit => Phase::Windup,
                    phase => phase,
                })
            }
            Action::Parry { .. } if self.is_parry_open(&tables[self.character], self.clock + self.dt()) => {
                Activity::ParryWindow
            }
            Action::Parry { .. } => Activity::ParryRecovery,
            Action::Idle if self.is_guard_broken() && self.in_hitstun() => Activity::GuardBroken,
            Action::Idle if self.in_hitstun() => Activity::Hitstun,
            Action::Idle if self.launched => Activity::Launched,
            Action::Idle if self.in_blockstun() => Activity::Blockstun,
            Action::Idle if self.stance.guarding => Activity::Guard,
            Action::Idle => Activity::Free,
        }
    }

    /// Whether any part of the current frame is in a hit of its move.
    #[inline]
    pub fn is_striking(&self, tables: &Tables) -> bool {
        self.current(tables).is_some_and(|(the_move, frame)| the_move.hits_during(frame).next().is_some())
    }
}
