//! The melee leaves as data. `docs/reference.md` describes each.
//!
//! A task names a hurtbox by its index. A condition goes by name, since it may stand in a rule of a move, for any character.

use glam::Vec3;

use crate::combat::{Button, MoveFilter, MoveId, Outcome, Pool, Preference};
use crate::tree::{Expr, Length};
use crate::{Data, Name, Time};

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
    WithToken(Pool),
}

/// A leaf that tests something, changes nothing, and finishes at once.
#[derive(Clone, Debug)]
pub(crate) enum Condition {
    JustBlocked(Option<Name>),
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
    Isolated(Name),
    HitIs(Outcome),
    HitTagged(Name),
    HasMove(MoveFilter),
    HasButton(Button),
}

/// A leaf that acts.
#[derive(Clone, Debug)]
pub(crate) enum Task {
    Isolate(u8),
    Block {
        with: u8,
        count_hits: bool,
        hold: Option<Length>,
    },
    Parry,
    Repel,
    BreakFree,
    Counter(Option<MoveId>),
    Play {
        the_move: MoveId,
        delay: Length,
    },
    Chain {
        start: MoveId,
        hits: Option<Expr>,
    },
    UseMove(Box<MoveChoice>),
    /// Block, parry or counter, if the character has it.
    Press(Button),
    Face,
    Approach(Expr),
    Retreat(Expr),
    /// 1 is to the right and -1 to the left.
    Strafe(f32),
    MoveTo {
        /// `None` is home.
        to: Option<Vec3>,
        within: Expr,
    },
    Surround(Expr),
    Land,
    TargetNearest,
    TargetAttacker,
    TargetNone,
    HitBecomes(Outcome),
    ForceMove {
        the_move: MoveId,
        on_target: bool,
    },
    /// One of the game's declared actions.
    Action {
        name: Name,
        takes: Time,
        data: Data,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Incoming {
    pub within: Option<Length>,
    pub chance: Expr,
    pub tag: Option<Name>,
    pub not_tag: Option<Name>,
}

#[derive(Clone, Debug)]
pub(crate) struct MoveChoice {
    pub filter: MoveFilter,
    pub by: Preference,
    pub needs_reach: bool,
    pub within: Option<Length>,
    pub hits: Expr,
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
