//! Riposte's melee enemies as a Bevy plugin.
//!
//! Add [`RipostePlugin`], give entities a [`Fighter`], write [`Order`]s for the player, and read [`FighterEvent`]s.
//! [`Arena`] has the rest of the world's calls.

mod arena;
mod asset;
mod axes;
mod components;
mod fighter;
#[cfg(feature = "gizmos")]
mod gizmos;
mod messages;
mod step;

use bevy_app::{App, FixedLast, FixedPreUpdate, Plugin, PreUpdate, Update};
use bevy_asset::{AssetApp, AssetPath, AssetServer};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleConfigs, ScheduleLabel};
use bevy_ecs::system::ScheduleSystem;
use bevy_time::{Fixed, Time};

pub use arena::{Arena, Level};
pub use asset::RiposteAsset;
pub use axes::{facing_of, from_riposte, rotation_of, to_riposte};
pub use components::{Blended, CurrentMove, Enlisted, Fighter, Footing, Health};
#[cfg(feature = "gizmos")]
pub use gizmos::VolumeGizmos;
pub use messages::{FighterEvent, Order, Problem};
pub use riposte;
pub use step::{ChangeContacts, FindHits, MoveBodies};

/// Runs one world. It needs Bevy's `AssetPlugin` before it, and `TimePlugin`.
#[derive(Clone, Debug)]
pub struct RipostePlugin {
    /// The YAML file of the first [`Level`], among the assets. With Bevy's `file_watcher`, saving it or an include changes the running fight.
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

    /// Plays exactly one frame each time that `schedule` runs, and nothing by Bevy's time. That is for rollback.
    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> impl Plugin {
        let schedule = schedule.intern();
        move |app: &mut App| {
            self.load(app);
            let open = (fighter::rejoin, fighter::enlist, step::take_input, step::decide).chain();
            let move_bodies = |world: &mut World| _ = world.try_run_schedule(MoveBodies);
            let by_the_game = (step::show_wishes, move_bodies, step::take_poses, step::resolve::<true>).chain();
            match self.movement {
                Movement::Riposte => {
                    app.add_systems(schedule, in_order((open, step::resolve::<false>, step::show::<true, false>)))
                }
                Movement::Game => app.add_systems(schedule, in_order((open, by_the_game, step::show::<false, false>))),
            };
        }
    }

    /// Adds all but the stepping.
    fn load(&self, app: &mut App) {
        app.init_asset::<RiposteAsset>().register_asset_loader(asset::YamlLoader);
        let content = app.world().resource::<AssetServer>().load(self.content.clone());
        let change_level = arena::leave_the_level.run_if(resource_changed::<Level>);
        app.insert_resource(Level { content, seed: self.seed })
            .init_resource::<arena::Joined>()
            .init_resource::<step::Frame>()
            .register_type::<(Health, CurrentMove, Blended, Footing)>()
            .add_message::<Order>()
            .add_message::<FighterEvent>()
            .add_message::<Problem>()
            .add_observer(fighter::on_fighter_discarded)
            .add_observer(fighter::on_enlisted_discarded)
            .add_systems(PreUpdate, (change_level, arena::follow_the_asset).chain());
    }
}

impl Plugin for RipostePlugin {
    fn build(&self, app: &mut App) {
        self.load(app);
        let open = (fighter::rejoin, fighter::enlist, step::take_input).chain();
        match self.movement {
            Movement::Riposte => app.add_systems(Update, in_order((open, step::advance, step::show::<true, true>))),
            Movement::Game => app
                .insert_resource(Time::<Fixed>::from_hz(60.0))
                .add_systems(FixedPreUpdate, in_order((open, step::decide, step::show_wishes)))
                .add_systems(FixedLast, in_order((step::take_poses, step::resolve::<true>, step::show::<false, false>)))
                .add_systems(Update, in_order((step::blend,))),
        };
    }
}

fn in_order<M>(systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> ScheduleConfigs<ScheduleSystem> {
    systems.chain().distributive_run_if(resource_exists::<Arena>).in_set(RiposteSystems)
}

/// Runs the Rust samples in the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/engines.md")]
struct Manual;
