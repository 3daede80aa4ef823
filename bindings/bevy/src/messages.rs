//! What the game and the plugin write to each other.

use std::time::Duration;

use bevy_asset::AssetLoadError;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec3;
use riposte::load::LoadError;
use riposte::{Command, Event};

use crate::{facing_of, to_riposte};

/// Input for a fighter that no tree drives.
#[derive(Message, Clone, Copy, Debug)]
pub struct Order {
    /// The fighter.
    pub entity: Entity,
    /// What it does, in Riposte's axes.
    pub command: Command,
    /// So long after the start of the time that the next update plays, for a game that knows when a button went down.
    pub after: Duration,
}

impl Order {
    /// With no timestamp of its own.
    pub fn new(entity: Entity, command: Command) -> Order {
        Order { entity, command, after: Duration::ZERO }
    }

    /// Walks along a direction of Bevy's until the next such order. A length of 1 or more is full speed.
    pub fn walk(entity: Entity, direction: Vec3) -> Order {
        let [x, _, z] = to_riposte(direction);
        Order::new(entity, Command::Walk([x, z]))
    }

    /// Turns to a direction of Bevy's, at the character's `turn_speed`.
    pub fn face(entity: Entity, direction: Vec3) -> Order {
        Order::new(entity, Command::Face(facing_of(direction)))
    }
}

/// One of the world's events, in the order in which they happened. It is a message, and triggers observers too.
#[derive(Message, EntityEvent, Clone, Copy, Debug)]
pub struct FighterEvent {
    /// The fighter concerned; for a contact, the defender. It may have been despawned since.
    pub entity: Entity,
    /// The attacker, or a counter's target.
    pub other: Option<Entity>,
    /// What happened.
    pub event: Event,
}

/// Something was refused, and the fight goes on without it. Each is also logged.
#[derive(Message, Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// The content has mistakes.
    #[error("{0}")]
    Content(LoadError),
    /// Its file cannot be read.
    #[error("{0}")]
    Unreadable(AssetLoadError),
    /// It lacks the character or the tree of someone who is present.
    #[error("the edited content was not taken: {0}")]
    Reload(riposte::Error),
    /// A fighter's definition, pose or order is bad.
    #[error("{0}: {1}")]
    Fighter(Entity, riposte::Error),
    /// The game has stepped the world itself, or changed a contact in a way that cannot be.
    #[error("the step was refused: {0}")]
    Step(riposte::Error),
}

impl Problem {
    pub(crate) fn report(self, world: &mut World) {
        log::error!("{self}");
        world.write_message(self);
    }
}

#[derive(SystemParam)]
pub(crate) struct Problems<'w>(MessageWriter<'w, Problem>);

impl Problems<'_> {
    pub fn report(&mut self, problem: Problem) {
        log::error!("{problem}");
        self.0.write(problem);
    }
}
