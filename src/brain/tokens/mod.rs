//! Attack tokens: a target lets only so many attack it at once.

pub mod claim;
mod gate;
pub mod queue;
