//! Whether a fighter's counter is armed, and the reasons for which it can be refused.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Time;
use crate::combat::FighterId;

/// Why the counter did not start. The first that holds, in this order, is the one reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Refusal {
    /// Nothing has been blocked or parried, or the last chance was used.
    NotArmed,
    /// What was last blocked or parried was not melee.
    NotMelee,
    /// The attacker was not performing that move at the time.
    AttackerNotAttacking,
    /// The defender was in a move at the time.
    DefenderWasAttacking,
    /// The defender has begun another move since, or the game disarmed it.
    Cancelled,
    /// `counter.window` has passed.
    Expired,
    /// The body is neither free nor in blockstun.
    Busy,
    /// The cast meets another enemy first.
    Obstructed,
    /// The cast meets no one.
    OutOfReach,
    /// The move's `requires` does not hold, or its `cost` cannot be paid.
    RequirementUnmet,
}

impl Refusal {
    pub(crate) const NAMES: [&str; 10] = [
        "not_armed",
        "not_melee",
        "attacker_not_attacking",
        "defender_was_attacking",
        "cancelled",
        "expired",
        "busy",
        "obstructed",
        "out_of_reach",
        "requirement_unmet",
    ];

    /// Its name in tests and JSON, such as `out_of_reach`.
    pub fn name(self) -> &'static str {
        Refusal::NAMES[self as usize]
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What the counter's forward cast meets first, for a game that does its own physics.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CastAnswer {
    /// The attacker: the counter may start.
    Attacker,
    /// Something in the way.
    Obstacle,
    /// Nothing within `counter.distance`.
    Nothing,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Arming {
    Disarmed(Refusal),
    Armed {
        against: FighterId,
        at: Time,
        /// The attacker's two parts of the animator's substate.
        substate: u32,
        /// The game's answer, which replaces our own cast.
        answer: Option<CastAnswer>,
    },
}

impl Arming {
    pub fn cancel(&mut self) {
        if let Arming::Armed { .. } = self {
            *self = Arming::Disarmed(Refusal::Cancelled);
        }
    }
}
