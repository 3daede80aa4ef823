//! The leaves that perform moves: `play`, `chain`, `use_move` and `counter`.

use crate::brain::leaves::MoveChoice;
use crate::brain::turn::Turn;
use crate::combat::{MoveId, Preference, Request};
use crate::tree::Status::{Failure, Running, Success};
use crate::tree::{Call, Expr, Length, Status, verdict};
use crate::{Time, hash};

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

    pub(super) fn chain(&mut self, start: MoveId, hits: Option<&Expr>, call: Call) -> Status {
        if !call.first {
            // Asked for more hits than the string has, it starts over as a held button does.
            return self.follow_string(hits.map(|_| start), call.memory);
        }
        match hits.map_or(u32::MAX, |hits| hits.eval(self) as u32) {
            0 => Success,
            hits => keep_counting(self.start_move(start, &Length::default()), hits, call.memory),
        }
    }

    pub(super) fn use_move(&mut self, choice: &MoveChoice, call: Call) -> Status {
        if !call.first {
            return self.follow_string(None, call.memory);
        }
        let within = choice.within.as_ref().map(|it| it.draw(self)).or(choice.needs_reach.then_some(Time::FOREVER));
        let luck = if choice.by == Preference::Chance { self.roll().to_bits() } else { 0 };
        let dice = |id: MoveId| hash::unit(hash::mix(luck, id.0.into()));
        let Some(chosen) = self.actor.choose_move((&choice.filter, choice.by), within, dice) else { return Failure };
        let hits = (choice.hits.eval(self) as u32).max(1);
        keep_counting(Some(self.actor.begin_move(chosen, Time::ZERO)), hits, call.memory)
    }

    /// Goes on with a string while it has moves left to begin. When it runs out it begins `again`, if that is given.
    fn follow_string(&mut self, again: Option<MoveId>, memory: &mut u64) -> Status {
        let (status, left) = (self.follow_move(serial_in(*memory)), (*memory >> 32) as u32);
        if left == 0 || status == Failure {
            return status;
        }
        match (self.actor.chain(), again.filter(|_| status == Success)) {
            (Some(serial), _) => keep_counting(Some(serial), left, memory),
            (None, Some(start)) => keep_counting(self.start_move(start, &Length::default()), left, memory),
            (None, None) => status,
        }
    }
}

/// [`keep`], with the number of moves that may follow this one of `left` in the high half of the memory.
fn keep_counting(serial: Option<u32>, left: u32, memory: &mut u64) -> Status {
    let status = keep(serial, memory);
    *memory |= u64::from(left - 1) << 32;
    status
}

/// Runs on with the serial of what has just begun, or fails if nothing did.
pub(super) fn keep(serial: Option<u32>, memory: &mut u64) -> Status {
    *memory = serial.unwrap_or(0).into();
    if serial.is_some() { Running } else { Failure }
}
