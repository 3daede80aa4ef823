//! Riposte for C, and for whatever can call C. `include/riposte.h` is generated from this source, with its comments;
//! `cbindgen.toml` holds the rules that apply to every call.

// Every function has the one safety contract that heads the header.
#![allow(clippy::missing_safety_doc)]

mod arena;
mod calls;
mod content;
mod damage;
mod debugging;
mod definitions;
mod events;
mod fighters;
mod input;
mod pointers;
mod snapshot;
mod status;
mod step;
mod version;
mod world;

pub use arena::*;
pub use calls::*;
pub use content::*;
pub use damage::*;
pub use debugging::*;
pub use definitions::*;
pub use events::*;
pub use fighters::*;
pub use input::*;
pub use pointers::{RiposteText, riposte_text_is};
pub use snapshot::*;
pub use status::{RiposteStatus, riposte_last_error};
pub use step::*;
pub use version::*;
pub use world::*;
