//! Riposte's melee enemies as a Bevy plugin.
//!
//! Add [`RipostePlugin`], give entities a [`Fighter`], write [`Order`]s for the player, and read [`FighterEvent`]s.
//! [`Arena`] has the rest of the world's calls.

mod arena;
mod asset;
mod axes;
mod fighter;
mod messages;
mod step;

use bevy_app::{App, FixedLast, FixedPreUpdate, Plugin, PreUpdate, Update};
use bevy_asset::{AssetApp, AssetPath, AssetServer};
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};

pub use arena::Arena;
pub use asset::RiposteAsset;
pub use axes::{facing_of, from_riposte, rotation_of, to_riposte};
pub use fighter::{Enlisted, Fighter, Footing};
pub use messages::{FighterEvent, Order, Problem};
pub use riposte;

/// Runs one world. It needs Bevy's `AssetPlugin` before it, and `TimePlugin`.
#[derive(Clone, Debug)]
pub struct RipostePlugin {
    /// The YAML file among the assets. With Bevy's `file_watcher`, saving it or an include changes the running fight.
    pub content: AssetPath<'static>,
    /// The seed for everything left to chance.
    pub seed: u64,
    /// Who moves the bodies.
    pub movement: Movement,
}

/// Who moves the bodies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Movement {
    /// The world does, in `Update`, and writes each `Transform` blended for the frame rate. A `Transform` that the game
    /// changes is a teleport.
    #[default]
    Riposte,
    /// The game does, in `FixedUpdate` or `FixedPostUpdate`, by each fighter's [`Footing`]. The world writes the
    /// rotation before that, and reads the `Transform` after it. It sets `Time<Fixed>` to 60 Hz.
    Game,
}

/// The systems that take orders, step the world and write events. Order yours against it to save a frame of delay.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RiposteSystems;

impl RipostePlugin {
    /// With seed 0, and the world moving the bodies.
    pub fn new(content: impl Into<AssetPath<'static>>) -> RipostePlugin {
        RipostePlugin { content: content.into(), seed: 0, movement: Movement::default() }
    }
}

impl Plugin for RipostePlugin {
    fn build(&self, app: &mut App) {
        app.init_asset::<RiposteAsset>().register_asset_loader(asset::YamlLoader);
        let handle = app.world().resource::<AssetServer>().load(self.content.clone());
        app.insert_resource(arena::Source { handle, seed: self.seed })
            .add_message::<Order>()
            .add_message::<FighterEvent>()
            .add_message::<Problem>()
            .add_observer(fighter::on_fighter_discarded)
            .add_observer(fighter::on_enlisted_discarded)
            .add_systems(PreUpdate, arena::follow_the_asset);

        let is_ready = resource_exists::<Arena>;
        match self.movement {
            Movement::Riposte => app
                .add_systems(Update, (fighter::enlist, step::advance).chain().run_if(is_ready).in_set(RiposteSystems)),
            Movement::Game => app
                .insert_resource(Time::<Fixed>::from_hz(60.0))
                .add_systems(
                    FixedPreUpdate,
                    (fighter::enlist, step::decide).chain().run_if(is_ready).in_set(RiposteSystems),
                )
                .add_systems(FixedLast, step::resolve.run_if(is_ready).in_set(RiposteSystems)),
        };
    }
}

/// Runs the Rust samples in the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/engines.md")]
struct Manual;
