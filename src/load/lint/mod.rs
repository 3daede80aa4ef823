//! Checks that need a whole tree or all the moves: mostly warnings of content that cannot do what it seems to.

pub mod analysis;
pub mod instant;
pub mod moves;
pub mod pools;
pub mod trees;
