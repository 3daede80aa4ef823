//! A behaviour-tree runtime for melee enemies.

mod hash;
mod name;
mod time;
pub mod tree;

pub use bonsai_bt;
pub use name::{Name, Names};
pub use time::{Time, TimeRange};
