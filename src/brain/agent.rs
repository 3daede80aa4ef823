//! Connects the runner to a fighter: its leaves, gates, senses, clock and dice.

use crate::brain::leaves::Leaf;
use crate::brain::turn::Turn;
use crate::brain::values;
use crate::combat::EventKind;
use crate::tree::{Agent, Call, SenseId, Status, verdict};
use crate::{Name, Time};

impl Agent<Leaf> for Turn<'_> {
    #[inline]
    fn tick(&mut self, leaf: &Leaf, call: Call) -> Status {
        match leaf {
            Leaf::Condition(condition) => verdict(self.holds(condition, call.node)),
            Leaf::Task(task) => self.run_task(task, call),
            // A gate is asked through `admit`.
            Leaf::WithToken(_) => Status::Failure,
        }
    }

    fn halt(&mut self, leaf: &Leaf, call: Call) {
        if let Leaf::Task(task) = leaf {
            self.halt_task(task, call);
        }
    }

    fn admit(&mut self, gate: &Leaf, call: Call) -> bool {
        let &Leaf::WithToken(pool) = gate else { return false };
        if call.first { self.take_token(pool, call.memory) } else { self.keeps_token(pool) }
    }

    fn release(&mut self, gate: &Leaf, call: Call) {
        if let &Leaf::WithToken(pool) = gate {
            self.put_down_token(pool, *call.memory);
        }
    }

    fn now(&self) -> Time {
        self.actor.me.clock
    }

    fn random(&mut self) -> f64 {
        self.roll()
    }

    fn sense(&mut self, sense: SenseId) -> f64 {
        values::read(&mut self.actor, sense)
    }

    fn set(&mut self, sense: SenseId, value: f64) {
        values::write(&mut self.actor, sense, value);
    }

    fn emit(&mut self, name: Name) {
        self.actor.report(EventKind::Signal { name });
    }
}

impl Turn<'_> {
    /// Call before the tree's tick.
    #[inline]
    pub fn begin(&mut self) {
        let holds_token = self.review_claims();
        self.actor.is_restless |= holds_token;
        self.actor.review_target(holds_token);
    }

    /// Call after it.
    #[inline]
    pub fn end(&mut self) {
        self.note_idleness();
        self.actor.end_turn();
    }
}
