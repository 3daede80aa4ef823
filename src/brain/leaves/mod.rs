//! The melee leaves as data. `docs/reference.md` describes each. A hurtbox is named by its index in its character.

use crate::combat::{MoveId, Outcome};
use crate::tree::Expr;
use crate::{Name, Time, TimeRange};

pub mod conditions;
mod footwork;
mod moves;
mod tasks;

/// The slack in comparing distances, so that an edge typed as a round number is included.
pub(super) const EDGE: f32 = 1e-3;

#[derive(Clone, Debug)]
pub(crate) enum Leaf {
    Condition(Condition),
    Task(Task),
    /// The one gate.
    WithToken,
}

/// A leaf that tests something, changes nothing, and finishes at once.
#[derive(Clone, Debug)]
pub(crate) enum Condition {
    JustBlocked(Option<u8>),
    JustParried,
    JustHurt,
    AttackIncoming(Box<Incoming>),
    /// With `spare` more hits, the combo count would meet the limit.
    ComboLimit {
        limit: Option<Expr>,
        spare: f64,
    },
    Airborne,
    InHitstun,
    CanCounter,
    TargetWithin(Expr),
    TargetDoing(Name),
    MyAttack(Outcome),
    Isolated(u8),
}

/// A leaf that acts.
#[derive(Clone, Debug)]
pub(crate) enum Task {
    Isolate(u8),
    Block {
        with: u8,
        count_hits: bool,
        hold: Option<TimeRange>,
    },
    Parry,
    Repel,
    BreakFree,
    Counter(Option<MoveId>),
    Play {
        the_move: MoveId,
        delay: TimeRange,
    },
    Chain {
        start: MoveId,
        hits: Option<Expr>,
    },
    Face,
    Approach(Expr),
    Retreat(Expr),
    /// 1 is to the right and -1 to the left.
    Strafe(f32),
    Land,
    TargetNearest,
    TargetAttacker,
    /// One of the game's declared actions.
    Action {
        name: Name,
        takes: Time,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Incoming {
    pub within: Option<TimeRange>,
    pub chance: Expr,
    pub tag: Option<Name>,
    pub not_tag: Option<Name>,
}

impl From<Condition> for Leaf {
    fn from(condition: Condition) -> Leaf {
        Leaf::Condition(condition)
    }
}

impl From<Task> for Leaf {
    fn from(task: Task) -> Leaf {
        Leaf::Task(task)
    }
}
