//! The time that `advance` has left over, and the inputs whose frames have not come.

use crate::Time;
use crate::buffer::fit;
use crate::combat::{Command, FighterId};
use crate::world::Error;
use crate::world::error::check_size;

/// Leftover time is kept in thirds of a nanosecond, in which both a `Duration` and a frame are exact.
pub(super) const FINE: u128 = 1000;
pub(super) const FINE_FRAME: u128 = Time::FRAME.0 as u128 * FINE;

#[derive(Clone, Debug, Default)]
pub(super) struct Accumulator {
    /// Time that has elapsed but is not yet a whole frame.
    pub leftover: u32,
    /// `(world time, order given, fighter, command)`, sorted.
    pub queue: Vec<(Time, u32, FighterId, Command)>,
}

impl Accumulator {
    pub fn copy_from(&mut self, source: &Accumulator) {
        self.leftover = source.leftover;
        self.queue.clone_from(&source.queue);
    }

    pub fn reserve(&mut self, fighters: usize) {
        fit(&mut self.queue, fighters + 8);
    }

    pub fn is_sound(&self) -> bool {
        u128::from(self.leftover) < FINE_FRAME
            && self.queue.is_sorted_by_key(|&(at, ..)| at)
            && self.queue.iter().all(|(.., command)| check_numbers(command).is_ok())
    }
}

pub(super) fn check_numbers(command: &Command) -> Result<(), Error> {
    match command {
        Command::Walk(direction) => check_size("a walking direction", direction),
        Command::Face(degrees) => check_size("a facing", &[*degrees]),
        _ => Ok(()),
    }
}
