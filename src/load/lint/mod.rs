//! Warnings of content that loads but cannot do what it seems to.

pub mod analysis;
pub mod moves;
pub mod trees;
