//! Contacts: finding them, judging each as a hit, a block or a parry, and applying them.

pub mod apply;
pub mod casualties;
mod find;
mod flight;
pub mod judge;
pub mod pending;
pub mod projectile;
pub mod reported;
pub mod verdict;
