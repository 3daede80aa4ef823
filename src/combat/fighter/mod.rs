//! One fighter: its character, its state, and the state machine of its body.

pub mod action;
pub mod amount;
pub mod arming;
pub mod character;
mod clock;
pub mod identity;
pub mod stance;
pub mod state;
mod transitions;
pub mod vars;
