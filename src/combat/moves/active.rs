//! A move in progress.

use crate::Time;
use crate::combat::FighterId;
use crate::combat::moves::{Move, MoveId};

/// How a fighter came to be in a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Chosen,
    /// By `force_move`, as an act of its own.
    Forced,
    /// By `force_move`, as something that is done to it. That counts as stun.
    Stun,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ActiveMove {
    pub id: MoveId,
    /// Counts the fighter's moves from 1, and so tells this one from every other.
    pub serial: u32,
    /// The serial of the move that was asked for, of which this is the `followed_by` or itself.
    pub root: u32,
    pub origin: Origin,
    pub began: Time,
    /// How long the last moment of the windup is held.
    pub delay: Time,
    /// Whom it tracks or aims at.
    pub tracked: Option<FighterId>,
    /// How many of its hits have reached their first frame.
    pub occurred: u8,
    pub is_counter: bool,
    /// The leaf that began it has been halted, so a later `play` of the same move may adopt it.
    pub orphan: bool,
}

impl ActiveMove {
    pub fn new(id: MoveId, serial: u32, began: Time) -> ActiveMove {
        let (origin, delay) = (Origin::Chosen, Time::ZERO);
        ActiveMove {
            id,
            serial,
            root: serial,
            origin,
            began,
            delay,
            tracked: None,
            occurred: 0,
            is_counter: false,
            orphan: false,
        }
    }

    /// Where the move is, in the frames that its author wrote, when the fighter's clock shows `clock`.
    pub fn time(&self, the_move: &Move, clock: Time) -> Time {
        let elapsed = clock - self.began;
        if elapsed < the_move.windup { elapsed } else { (elapsed - self.delay).max(the_move.windup - Time::TICK) }
    }
}
