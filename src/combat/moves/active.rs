//! A move in progress.

use crate::Time;
use crate::combat::FighterId;
use crate::combat::moves::{Move, MoveId};

#[derive(Clone, Copy, Debug)]
pub(crate) struct ActiveMove {
    pub id: MoveId,
    /// Counts the fighter's moves from 1, and so tells this one from every other.
    pub serial: u32,
    pub began: Time,
    /// How long the last moment of the windup is held.
    pub delay: Time,
    /// Whom a tracking move follows.
    pub tracked: Option<FighterId>,
    /// How many of its hits have reached their first frame.
    pub occurred: u8,
    pub is_counter: bool,
    /// The leaf that began it has been halted, so a later `play` of the same move may adopt it.
    pub orphan: bool,
}

impl ActiveMove {
    /// Where the move is, in the frames that its author wrote, when the fighter's clock shows `clock`.
    pub fn time(&self, the_move: &Move, clock: Time) -> Time {
        let elapsed = clock - self.began;
        if elapsed < the_move.windup { elapsed } else { (elapsed - self.delay).max(the_move.windup - Time::TICK) }
    }
}
