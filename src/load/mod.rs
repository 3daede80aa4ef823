//! Text to content, encounters and tests, and back.
//!
//! Files are parsed once into values with positions. `<<`, `extends`, templates and overrides rewrite those values, and
//! then each record is read by the one function that also describes it. Mistakes are collected, not thrown.

mod assemble;
mod content;
pub(crate) mod describe;
mod diagnostic;
pub(crate) mod discovery;
mod document;
pub(crate) mod editor;
mod files;
pub(crate) mod limits;
mod lint;
mod loader;
pub(crate) mod overrides;
mod project;
mod read;
pub(crate) mod write;
mod yaml;

pub use content::vocabulary::Vocabulary;
pub use describe::schema::schema;
pub use diagnostic::{Diagnostic, LoadError, Note, Place, Severity};
pub use loader::{Loader, Trees};
pub use project::{NotFound, Project};
pub use read::args::Args;
pub use read::kind;
