//! The state machine of a fighter's body: what it is doing, what it may do next, and how it changes over.
//!
//! Stun and being launched are kept beside the action, because a fighter can be carried through the air in a move, and
//! can stand guard in blockstun.

use crate::Time;
use crate::combat::{ActiveMove, EventKind, Fighter, Kind, Log, Move, MoveId, Outcome, Phase, Rules};

/// What the body is doing.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Action {
    Idle,
    Move(ActiveMove),
    /// In a parry window, or the recovery after one.
    Parry {
        opened: Time,
    },
}

/// What a button or a leaf asks of the body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Request {
    /// To walk or turn.
    Walk,
    /// To begin a move.
    Move,
    /// To go on to the `next` of the current move.
    Chain,
    /// To block or parry.
    Defend,
    Counter,
}

/// Why the body refuses a [`Request`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Denied {
    InMove(MoveId),
    NothingToChain,
    Launched,
    Hitstun,
    Parrying,
    Blockstun,
}

/// How an action is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// It ran its course, or chained.
    Completed,
    Interrupted,
}

/// A fighter's state, for display.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Activity {
    Move(Phase),
    ParryWindow,
    ParryRecovery,
    GuardBroken,
    Hitstun,
    Launched,
    Blockstun,
    Guard,
    Free,
}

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

    /// Whether the body can do that now. Buttons, leaves, `--why` and `probe` all ask here.
    #[inline]
    pub fn permits(&self, request: Request, rules: &Rules) -> Result<(), Denied> {
        match self.action {
            Action::Move(active) => {
                let the_move = &rules[active.id];
                let time = active.time(the_move, self.clock);
                let may_leave = match request {
                    Request::Walk | Request::Counter => false,
                    Request::Move => !active.is_counter && the_move.cancel.contains(time),
                    Request::Chain => !active.is_counter && the_move.next.is_some() && time >= the_move.chain_time(),
                    Request::Defend => the_move.cancel.contains(time),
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
            Request::Walk | Request::Move | Request::Chain if self.in_blockstun() => Err(Denied::Blockstun),
            Request::Walk | Request::Move | Request::Chain | Request::Defend | Request::Counter => Ok(()),
        }
    }

    /// In no move, parry or stun, and not launched.
    #[inline]
    pub fn is_free(&self, rules: &Rules) -> bool {
        self.permits(Request::Walk, rules).is_ok()
    }

    /// Makes every change of action. `ending` is that of the one that is left.
    pub fn enter(&mut self, next: Action, ending: Ending, rules: &Rules, log: &mut Log) {
        match std::mem::replace(&mut self.action, next) {
            Action::Move(left) => {
                let Move { name, cues, kind, .. } = rules[left.id];
                if ending == Ending::Completed {
                    self.completed = left.serial;
                }
                // A projectile in flight may still hit.
                if !(left.occurred && kind == Kind::Projectile) {
                    self.outcome.get_or_insert(Outcome::Missed);
                }
                log.push(self.id(), EventKind::MoveEnded { name, cues, interrupted: ending == Ending::Interrupted });
            }
            Action::Idle | Action::Parry { .. } => {}
        }
        match next {
            Action::Move(begun) => {
                (self.moves_begun, self.outcome) = (begun.serial, None);
                self.arming.cancel();
                let Move { name, cues, .. } = rules[begun.id];
                log.push(self.id(), EventKind::MoveBegan { name, cues });
            }
            Action::Parry { .. } => {
                self.parries_begun = self.parries_begun.wrapping_add(1);
                log.push(self.id(), EventKind::ParryBegan);
            }
            Action::Idle => {}
        }
    }

    /// Ends a move or a parry whose time is up. Returns the `next` of a move that ended before any frame could chain to it.
    pub(crate) fn end_what_is_due(&mut self, rules: &Rules, log: &mut Log) -> Option<MoveId> {
        let (is_due, follow_up) = match self.action {
            Action::Idle => (false, None),
            Action::Parry { opened } => {
                let rule = rules[self.character].parry.as_ref();
                (rule.is_some_and(|rule| self.clock >= opened + rule.window + rule.recovery), None)
            }
            Action::Move(active) => {
                let the_move = &rules[active.id];
                let time = active.time(the_move, self.clock);
                let was_never_offered = time - self.rate < the_move.chain_time() && !active.is_counter;
                (time >= the_move.duration(), the_move.next.filter(|_| was_never_offered))
            }
        };
        is_due.then(|| self.enter(Action::Idle, Ending::Completed, rules, log)).and(follow_up)
    }

    /// Its state during the current frame. A move is active if any part of the frame is.
    pub fn activity(&self, rules: &Rules) -> Activity {
        match self.action {
            Action::Move(_) if self.is_striking(rules) => Activity::Move(Phase::Active),
            Action::Move(active) => Activity::Move(rules[active.id].phase(active.time(&rules[active.id], self.clock))),
            Action::Parry { .. } if self.is_parry_open(&rules[self.character], self.clock + self.dt()) => {
                Activity::ParryWindow
            }
            Action::Parry { .. } => Activity::ParryRecovery,
            Action::Idle if self.is_guard_broken() => Activity::GuardBroken,
            Action::Idle if self.in_hitstun() => Activity::Hitstun,
            Action::Idle if self.launched => Activity::Launched,
            Action::Idle if self.in_blockstun() => Activity::Blockstun,
            Action::Idle if self.stance.guarding => Activity::Guard,
            Action::Idle => Activity::Free,
        }
    }

    /// Whether any part of the current frame is in its move's active frames.
    #[inline]
    pub fn is_striking(&self, rules: &Rules) -> bool {
        self.current(rules).is_some_and(|(the_move, frame)| !frame.clip(the_move.active_frames()).is_empty())
    }
}
