//! Runs and halts the leaves that act.

use crate::Time;
use crate::brain::leaves::Task;
use crate::brain::leaves::moves::{keep, serial_in};
use crate::brain::turn::Turn;
use crate::combat::{Button, EventKind};
use crate::tree::Status::{Failure, Running, Success};
use crate::tree::{Call, Status, verdict};

fn until(done: bool) -> Status {
    if done { Success } else { Running }
}

impl Turn<'_> {
    #[inline(never)]
    pub fn run_task(&mut self, task: &Task, call: Call) -> Status {
        let actor = &mut self.actor;
        match task {
            Task::Isolate(hurtbox) => {
                actor.isolate(*hurtbox);
                Success
            }
            Task::Block { with, count_hits, hold } => {
                if !actor.block(*with, *count_hits) {
                    return Failure;
                }
                let Some(hold) = hold else { return Success };
                if call.first {
                    *call.memory = (self.actor.me.clock + hold.draw(self)).0 as u64;
                }
                until(self.actor.me.clock >= Time(*call.memory as i64))
            }
            Task::Parry if call.first => keep(actor.parry(Time::ZERO), call.memory),
            Task::Parry => match serial_in(*call.memory) {
                mine if actor.me.parry_caught == mine => Success,
                mine if actor.me.parries_begun == mine && actor.me.parry_opened().is_some() => Running,
                _ => Failure,
            },
            Task::Repel => verdict(actor.repel_attacker()),
            Task::BreakFree => verdict(actor.break_free()),
            Task::Counter(instead) if call.first => keep(actor.counter_or_report(*instead), call.memory),
            Task::Play { the_move, delay } if call.first => keep(self.start_move(*the_move, delay), call.memory),
            Task::Counter(_) | Task::Play { .. } => self.follow_move(serial_in(*call.memory)),
            Task::Chain { start, hits } => self.chain(*start, hits.as_ref(), call),
            Task::UseMove(choice) => self.use_move(choice, call),
            Task::Press(button) if !actor.character.has(*button) => Failure,
            Task::Press(Button::Block) => verdict(actor.block(0, false)),
            Task::Press(Button::Parry) => self.run_task(&Task::Parry, call),
            Task::Press(_) if call.first => keep(actor.counter(None).ok(), call.memory),
            Task::Press(_) => self.follow_move(serial_in(*call.memory)),
            Task::Face => self.face(),
            Task::Approach(metres) => self.approach(metres, call),
            Task::Retreat(metres) => self.retreat(metres, call),
            Task::Strafe(side) => self.strafe(*side),
            Task::MoveTo { to, within } => self.move_to(*to, within, call),
            Task::Surround(metres) => self.surround(metres),
            Task::TargetNearest | Task::TargetAttacker => {
                let chosen = if let Task::TargetNearest = task {
                    actor.nearest_enemy(f32::INFINITY)
                } else {
                    actor.attacker().filter(|_| actor.me.finds_targets)
                };
                actor.is_restless = true;
                actor.me.target = chosen.or(actor.me.target);
                verdict(chosen.is_some())
            }
            Task::Action { name, takes, .. } => self.actions.run(*name, *takes, actor, call),
            Task::TargetNone => {
                actor.me.target = None;
                Success
            }
            Task::HitBecomes(outcome) => verdict(actor.change_verdict(*outcome)),
            Task::ForceMove { the_move, on_target } => verdict(actor.force_move(*the_move, *on_target)),
            Task::Land => until(!actor.me.airborne),
        }
    }

    /// A halt lets go only of what this very leaf began, so it cannot undo what its replacement did.
    pub fn halt_task(&mut self, task: &Task, call: Call) {
        match task {
            Task::Counter(_)
            | Task::Play { .. }
            | Task::Chain { .. }
            | Task::UseMove(_)
            | Task::Press(Button::Counter) => {
                if let Some(active) = self.actor.me.active_move_mut().filter(|it| it.root == serial_in(*call.memory)) {
                    active.orphan = true;
                }
            }
            Task::Action { name, .. } => {
                // A game that stops its animation on a halt must hear of it before it hears of the replacement.
                let (who, log) = (self.actor.me.id(), &mut self.actor.log.0);
                let began = log[self.first_event..].iter().position(|it| matches!(it.1, EventKind::ActionBegan { .. }));
                let is_old = self.actions.remove(who, call.node).is_some_and(|began| began < self.actor.frame);
                let place = began.filter(|_| is_old).map_or(log.len(), |index| self.first_event + index);
                log.insert(place, (who, EventKind::ActionHalted { name: *name }));
            }
            // These hold nothing from one tick to the next.
            Task::Isolate(_)
            | Task::Block { .. }
            | Task::Parry
            | Task::Press(_)
            | Task::Repel
            | Task::BreakFree
            | Task::Face
            | Task::Approach(_)
            | Task::Retreat(_)
            | Task::Strafe(_)
            | Task::MoveTo { .. }
            | Task::Surround(_)
            | Task::Land
            | Task::TargetNearest
            | Task::TargetAttacker
            | Task::TargetNone
            | Task::HitBecomes(_)
            | Task::ForceMove { .. } => {}
        }
    }
}
