//! The JSON Schema and the reference, both made from the functions that read the files.

pub mod reference;
pub mod schema;
