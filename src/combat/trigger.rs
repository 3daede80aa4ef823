//! What makes a rule run, and what the rule is then about.

use crate::combat::FighterId;

/// A key of `rules`. They are in the order in which they run within a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Trigger {
    Tick,
    Striking,
    Struck,
    Dealt,
    Landed,
    HitWall,
    GuardBroken,
}

impl Trigger {
    pub fn name(self) -> &'static str {
        match self {
            Trigger::Tick => "tick",
            Trigger::Striking => "striking",
            Trigger::Struck => "struck",
            Trigger::Dealt => "dealt",
            Trigger::Landed => "landed",
            Trigger::HitWall => "hit_wall",
            Trigger::GuardBroken => "guard_broken",
        }
    }

    pub fn is_of_a_contact(self) -> bool {
        matches!(self, Trigger::Striking | Trigger::Struck | Trigger::Dealt)
    }
}

/// An event of this frame after which rules run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Incident {
    pub trigger: Trigger,
    pub who: FighterId,
    pub by: Option<FighterId>,
    /// Whether the fighter was launched just before.
    pub launched: bool,
}
