//! The buttons and commands of a player, and what a game reports of a puppet.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Name;
use crate::combat::FighterId;

/// A player's button.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Button {
    /// Tries the counter, then continues or starts the character's `attack`.
    #[default]
    Attack,
    /// Raises the character's first hurtbox.
    Block,
    /// Opens the parry window.
    Parry,
    /// Starts the counter, or reports why not.
    Counter,
}

/// What a player does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    /// Down for one frame.
    Press(Button),
    /// A press that stays down until its release.
    Hold(Button),
    /// Ends a hold.
    Release(Button),
    /// Starts the move of that name.
    Play(Name),
    /// Walks along world `[x, z]` until the next `Walk`. A length of 1 or more is full speed. It does not turn the body.
    Walk([f32; 2]),
    /// Turns to a facing in degrees (0 is +Z, 90 is +X), until the next `Face` or `FaceTarget`.
    Face(f32),
    /// Keeps turning to the target, until the next `Face`.
    FaceTarget,
    /// A press or a hold of the block button, which raises this hurtbox in place of the first.
    Block {
        /// The hurtbox.
        with: Name,
        /// Whether it stays down until its release.
        held: bool,
    },
    /// For a [puppet](crate::Control::Puppet), which takes no other command.
    Report(Report),
}

/// What the game's own controller has done with a puppet. A state lasts until it is reported otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Report {
    /// Where it is.
    Pose {
        /// Its feet.
        position: [f32; 3],
        /// Degrees: 0 is +Z and 90 is +X.
        facing: f32,
        /// Whether it stands on something.
        grounded: bool,
    },
    /// It has begun an attack, which ends its guard and its parry.
    Attack {
        /// The move that gives its reach and its effects.
        name: Name,
        /// How soon it lands.
        lands_in: Duration,
    },
    /// Its attack, or the next hit of it, now lands so soon.
    LandsIn(Duration),
    /// Its attack has touched that fighter. A report is dropped if it cannot be, as when that one has been struck already.
    Contact(FighterId),
    /// Its attack is over.
    AttackEnded,
    /// It stands guard behind that hurtbox, or no longer does.
    Guard(Option<Name>),
    /// Its parry window is open, or no longer is.
    Parrying(bool),
    /// It cannot be touched, or can again.
    Invulnerable(bool),
}
