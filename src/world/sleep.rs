//! Skips the turns of fighters who have nothing to decide, as a physics engine skips bodies at rest.
//!
//! A calm fighter that is alone, and whose turn changed nothing, would have the same turn again. So it sleeps until its
//! tree's next deadline, or until it is disturbed. That changes no result, and so is in no snapshot.

use crate::Time;
use crate::brain::Program;
use crate::buffer::fit;
use crate::combat::FighterId;
use crate::tree::{State, StateCopy};

#[derive(Clone, Debug, Default)]
pub(super) struct Sleep {
    /// By slot: the time on its own clock until which it may sleep. Those past the end are awake.
    until: Vec<Time>,
    /// The tree's state before the turn that is being tried.
    before: StateCopy,
}

impl Sleep {
    pub fn new(programs: &[Program]) -> Sleep {
        Sleep { until: Vec::new(), before: StateCopy::with_room_for(programs.iter().map(|it| &it.tree)) }
    }

    /// Wakes everyone.
    pub fn reset(&mut self, slots: usize) {
        self.until.clear();
        fit(&mut self.until, slots);
    }

    #[inline]
    pub fn wake(&mut self, who: FighterId) {
        self.until.get_mut(who.slot()).into_iter().for_each(|until| *until = Time::ZERO);
    }

    #[inline]
    pub fn is_asleep(&self, who: FighterId, clock: Time) -> bool {
        self.until.get(who.slot()).is_some_and(|&until| clock < until)
    }

    /// Call before the turn of one who may fall asleep.
    pub fn note(&mut self, state: &State) {
        state.copy_to(&mut self.before);
    }

    /// Call after that turn, if it changed nothing outside the tree.
    pub fn fall_asleep_if_unchanged(&mut self, who: FighterId, clock: Time, (program, state): (&Program, &State)) {
        if state.is_as_in(&self.before) {
            self.until.resize(self.until.len().max(who.slot() + 1), Time::ZERO);
            self.until[who.slot()] = program.tree.next_deadline(state, clock);
        }
    }
}
