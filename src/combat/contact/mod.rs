//! Contacts: finding them, judging each as a hit, a block or a parry, and applying them.

mod apply;
pub mod find;
pub mod judge;
pub mod projectile;
