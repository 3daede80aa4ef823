//! Values to records: the types that a key can have, and the mistakes found while reading them.

pub mod args;
pub mod combine;
pub mod expr;
pub mod index;
mod indexing;
pub mod kind;
pub mod problem;
pub mod readable;
pub mod reader;
pub mod senses;
pub mod shape;
pub mod suggest;
pub mod tuple;
