//! Riposte for C, and for whatever can call C. `include/riposte.h` is generated from this source, with its comments;
//! `cbindgen.toml` holds the rules that apply to every call.

// Every function has the one safety contract that heads the header.
#![allow(clippy::missing_safety_doc)]

mod calls;
mod content;
mod events;
mod fighters;
mod pointers;
mod snapshot;
mod status;
mod step;
mod world;

pub use calls::*;
pub use content::*;
pub use events::*;
pub use fighters::*;
pub use pointers::{RiposteText, riposte_text_is};
pub use snapshot::*;
pub use status::{RiposteStatus, riposte_last_error};
pub use step::*;
pub use world::*;
