//! A behaviour-tree runtime for melee enemies. Designers write blocks, parries and counters in YAML, and the trees
//! drive NPCs through the same rules as players.
//!
//! - To run fights in a game, load a [`Project`] and step a [`World`].
//! - To run trees over your own leaves, with nothing of melee, see [`tree`] and [`load::Vocabulary`].
//! - To play, test and measure encounters, see [`sim`].
//!
//! ```
//! use riposte::{Button, Command, EventKind, FighterDef, Input, Project, World};
//!
//! let project = Project::load("trees/elite_goblin.yaml")?;
//! let mut world = World::new(&project.content, 0);
//! let knight = world.spawn(&FighterDef::new("knight"))?;
//! let goblin = world.spawn(&FighterDef { at: [0.0, 0.0, 1.4], facing: 180.0, ..FighterDef::new("elite_goblin") })?;
//!
//! world.step(&[Input::new(knight, Command::Hold(Button::Attack))])?;
//! while !world.events().iter().any(|event| event.who == goblin && matches!(event.kind, EventKind::Countered { .. })) {
//!     world.step(&[])?;
//! }
//! assert_eq!(world.frame(), 60);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod brain;
mod buffer;
mod combat;
mod data;
mod hash;
pub mod load;
mod name;
pub mod scenario;
pub mod sim;
mod time;
pub mod tree;
mod world;

pub use bonsai_bt;
pub use combat::{
    Arena, Blow, Button, CastAnswer, Command, Contact, ContactRefusal, Event, EventKey, EventKind, FighterId, Path,
    Phase, Pillar, Pose, ProjectileId, Refusal, Report, Walls, Weapon,
};
pub use data::{Data, DataError};
pub use load::Project;
pub use name::{Name, Names};
pub use time::{Time, TimeRange};
pub use world::{
    ActionView, Advance, Content, Control, Error, FighterDef, FighterView, Input, JudgedContact, MoveView,
    ProjectileView, Snapshot, StoreError, Verdict, Volume, World,
};

/// What the `riposte` command and our own bindings need. It is no part of the API, and changes without notice.
#[doc(hidden)]
pub mod internal {
    pub use crate::combat::{EventField, EventType};
    pub use crate::load::describe::reference::reference;
    pub use crate::load::discovery::{is_content, parts};
    pub use crate::load::editor::{
        Analysis, Buffers, Definition, Extent, Link, Offer, Scope, analyse, complete, load_buffers,
    };
    pub use crate::load::overrides::quantity::Quantity;
    pub use crate::load::overrides::settings::{Setting, Splice};
    pub use crate::load::write::{encounters_to_yaml, test_to_yaml};
    pub use crate::sim::recording::{Chunk, Recording};
    pub use crate::sim::session::{LiveSession, Played};
}

/// Runs the Rust samples in the manual.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/embedding.md")]
struct Manual;
