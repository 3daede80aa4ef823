//! The states of a fighter's body, and the requests that change them.
//!
//! Stun and being launched are kept beside the action, because a fighter can be carried through the air in a move, and
//! can stand guard in blockstun.

use crate::combat::moves::active::ActiveMove;
use crate::combat::{MoveId, Phase};
use crate::{Name, Time};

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
    /// To begin that move.
    Move(MoveId),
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
    /// The `requires` of that move does not hold.
    Requires(MoveId),
    /// That move costs more of the meter than it has.
    Cost(MoveId, Name),
}

/// How an action is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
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
