//! The melee vocabulary: where tree meets combat.

mod agent;
mod declared_actions;
mod explain;
mod leaves;
mod program;
mod rules;
mod sense;
mod tokens;
mod turn;
mod values;

pub(crate) use declared_actions::{RunningAction, RunningActions};
pub(crate) use explain::{describe_var, explain_denial, explain_expr, explain_refusal};
pub(crate) use leaves::{Condition, Incoming, Leaf, MoveChoice, Task};
pub(crate) use program::Program;
pub(crate) use rules::{CharacterRules, Closed, MoveRules, Rule, Rules};
pub(crate) use sense::{HIT_VALUES, MAX_TIME_SCALE, SENSES};
pub(crate) use tokens::claim::{Claim, Claims};
pub(crate) use tokens::queue::Tokens;
pub(crate) use turn::{AiState, Turn};
pub(crate) use values::{ValueId, evaluate};
