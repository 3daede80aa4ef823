//! The time that `advance` has left over, and the inputs whose frames have not come.

use crate::Time;
use crate::buffer::fit;
use crate::combat::{Command, FighterId, Report};
use crate::world::Error;
use crate::world::error::{check_range, check_size};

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
        fit(&mut self.queue, fighters + 32);
    }

    /// How many of the inputs belong to the frame that starts `now`.
    pub fn due(&self, now: Time) -> usize {
        self.queue.partition_point(|&(at, ..)| at < now + Time::FRAME)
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
        Command::Report(Report::Pose { position, facing, .. }) => {
            check_size("a position", position).and(check_size("a facing", &[*facing]))
        }
        Command::Report(Report::Attack { lands_in, .. } | Report::LandsIn(lands_in)) => {
            check_range("the seconds until an attack lands", lands_in.as_secs_f64(), 0.0, 3600.0)
        }
        _ => Ok(()),
    }
}
