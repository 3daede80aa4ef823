//! How moves, characters, trees, encounters and tests are written.

pub mod characters;
pub mod compiler;
pub mod encounters;
pub mod extends;
pub mod general;
pub mod melee;
pub mod moves;
pub mod nodes;
pub mod patterns;
pub mod template;
pub mod vocabulary;
