//! The buttons and commands of a player.

use serde::{Deserialize, Serialize};

use crate::Name;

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
}
