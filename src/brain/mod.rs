//! The melee vocabulary: where tree meets combat.

mod actions;
mod ai;
mod explain;
mod footwork;
mod leaf;
mod sense;
mod tokens;

pub(crate) use actions::{Act, Acts};
pub(crate) use ai::{AiState, Program, Turn, Var};
pub(crate) use leaf::{Incoming, Leaf};
pub(crate) use sense::{FIRST_VAR, MAX_TIME_SCALE, SENSES};
pub(crate) use tokens::{Claim, Tokens};
