//! The melee vocabulary: where tree meets combat.

mod actions;
mod explain;
mod footwork;
mod leaf;
mod mind;
mod sense;
mod tokens;

pub(crate) use actions::{Act, Acts};
pub(crate) use leaf::{Incoming, Leaf};
pub(crate) use mind::{Mind, Program, Turn, Var};
pub(crate) use sense::{FIRST_VAR, MAX_TIME_SCALE, SENSES};
pub(crate) use tokens::{Claim, Tokens};
