//! How moves, characters, trees, encounters and tests are written.

pub mod arena;
pub mod characters;
pub mod compiler;
pub mod data;
pub mod encounters;
pub mod extends;
pub mod gauges;
pub mod general;
pub mod hits;
pub mod melee;
pub mod moves;
pub mod nodes;
pub mod patterns;
pub mod rule_compiler;
pub mod rules;
pub mod scope;
pub mod template;
pub mod time;
pub mod tokens;
pub mod units;
pub mod vocabulary;
