//! The leaves that perform moves: `play`, `chain` and `counter`.

use crate::brain::turn::Turn;
use crate::combat::{MoveId, Request};
use crate::tree::Status::{Failure, Running, Success};
use crate::tree::{Call, Expr, Length, Status, verdict};

/// A leaf that runs a move keeps the move's serial in the low half of its memory.
pub(super) fn serial_in(memory: u64) -> u32 {
    memory as u32
}

impl Turn<'_> {
    /// Begins the move, or takes it over from a halted leaf. Returns its serial.
    pub(super) fn start_move(&mut self, the_move: MoveId, delay: &Length) -> Option<u32> {
        if let Some(active) = self.actor.me.active_move_mut().filter(|active| active.id == the_move && active.orphan) {
            active.orphan = false;
            return Some(active.root);
        }
        let delay = self.actor.permits(Request::Move(the_move)).then(|| delay.draw(self))?;
        Some(self.actor.begin_move(the_move, delay))
    }

    pub(super) fn follow_move(&self, serial: u32) -> Status {
        match self.actor.me.active_move() {
            Some(active) if active.root == serial => Running,
            _ => verdict(self.actor.me.completed == serial),
        }
    }

    /// The high half of the memory counts the moves still to begin.
    pub(super) fn chain(&mut self, start: MoveId, hits: Option<&Expr>, call: Call) -> Status {
        let (begun, left) = if call.first {
            match hits.map_or(u32::MAX, |hits| hits.eval(self) as u32) {
                0 => return Success,
                hits => (self.start_move(start, &Length::default()), hits),
            }
        } else {
            let (status, left) = (self.follow_move(serial_in(*call.memory)), (*call.memory >> 32) as u32);
            if left == 0 || status == Failure {
                return status;
            }
            match self.actor.chain() {
                Some(serial) => (Some(serial), left),
                // Asked for more hits than the string has, it starts over as a held button does.
                None if status == Success && hits.is_some() => (self.start_move(start, &Length::default()), left),
                None => return status,
            }
        };
        let status = keep(begun, call.memory);
        *call.memory |= u64::from(left - 1) << 32;
        status
    }
}

/// Runs on with the serial of what has just begun, or fails if nothing did.
pub(super) fn keep(serial: Option<u32>, memory: &mut u64) -> Status {
    *memory = serial.unwrap_or(0).into();
    if serial.is_some() { Running } else { Failure }
}
