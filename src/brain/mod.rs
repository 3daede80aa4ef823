//! The melee vocabulary: where tree meets combat.

mod agent;
mod declared_actions;
mod explain;
mod leaves;
mod program;
mod sense;
mod tokens;
mod turn;

pub(crate) use declared_actions::{RunningAction, RunningActions};
pub(crate) use leaves::{Condition, Incoming, Leaf, Task};
pub(crate) use program::Program;
pub(crate) use sense::{FIRST_VAR, MAX_TIME_SCALE, SENSES};
pub(crate) use tokens::claim::Claim;
pub(crate) use tokens::queue::Tokens;
pub(crate) use turn::{AiState, Turn, Var};
