//! Text to content, encounters and tests, and back.
//!
//! Files are parsed once into values with positions. `<<`, `extends`, templates and overrides rewrite those values, and
//! then each record is read by the one function that also describes it. Mistakes are collected, not thrown.

mod args;
mod characters;
mod combine;
mod diagnostic;
mod document;
mod encounters;
mod expr;
mod extends;
mod files;
mod general;
pub mod kind;
pub(crate) mod limits;
mod lint;
mod loader;
mod melee;
mod move_lint;
mod moves;
mod nature;
mod nodes;
mod overrides;
mod patterns;
mod project;
mod reader;
mod reference;
mod schema;
mod shape;
mod suggest;
mod template;
mod value;
mod vocabulary;
mod write;
mod yaml;

pub use args::Args;
pub use diagnostic::{Diagnostic, LoadError, Note, Place, Severity};
pub use loader::{Loader, Trees};
pub use project::{NotFound, Project};
pub use reference::reference;
pub use schema::schema;
pub use vocabulary::Vocabulary;
pub use write::{encounters_to_yaml, test_to_yaml};

pub(crate) use files::Sources;
