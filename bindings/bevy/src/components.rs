//! What an entity has when it is a fighter.

use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec3};
use bevy_reflect::Reflect;
use bevy_transform::components::Transform;
use riposte::{FighterDef, FighterId};

/// Makes the entity a fighter, until this or the entity is removed. Inserting another starts afresh.
///
/// Its `Transform` gives its feet and facing, in place of the definition's `at` and `facing`. That is taken as world
/// space, so the entity should have no parent; its model can be a child.
#[derive(Component, Clone, Debug)]
#[component(immutable)]
#[require(Transform, Footing, Health, CurrentMove, Blended)]
pub struct Fighter(pub FighterDef);

impl Fighter {
    /// As its character says.
    pub fn new(character: &str) -> Fighter {
        Fighter(FighterDef::new(character))
    }
}

/// Added to a [`Fighter`] once it is in the world, which is as soon as the content has loaded.
#[derive(Component, Clone, Copy, Debug)]
pub struct Enlisted {
    pub(crate) id: FighterId,
    /// The translation and rotation as the plugin left them, which tells its own changes from the game's.
    pub(crate) pose: (Vec3, Quat),
    /// The facing that the rotation stands for.
    pub(crate) facing: f32,
    /// Under [`Movement::Game`](crate::Movement::Game), its poses after the last two frames.
    pub(crate) trail: [(Vec3, Quat); 2],
}

impl Enlisted {
    pub(crate) fn new(id: FighterId, transform: &Transform, facing: f32) -> Enlisted {
        let pose = (transform.translation, transform.rotation);
        Enlisted { id, pose, facing, trail: [pose; 2] }
    }

    /// Its id, for the calls of [`Arena`](crate::Arena).
    pub fn id(&self) -> FighterId {
        self.id
    }
}

/// What a game that [owns movement](crate::Movement::Game) and the world tell each other.
#[derive(Component, Clone, Copy, Debug, Reflect)]
#[reflect(Component)]
pub struct Footing {
    /// The metres that the fighter wants to move in this fixed step: walking, lunging, falling and pushes.
    pub wish: Vec3,
    /// Set this to whether it stands on something, once it has moved.
    pub grounded: bool,
}

impl Default for Footing {
    fn default() -> Footing {
        Footing { wish: Vec3::ZERO, grounded: true }
    }
}

/// The world would not take this fighter. It is tried again after a reload.
#[derive(Component)]
pub(crate) struct Refused;

/// A fighter's health, to read. It is marked as changed only when it has. [`Arena`](crate::Arena) has the calls that change it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component)]
pub struct Health {
    /// At 0 the fighter is dead.
    pub current: f32,
    /// Its full health.
    pub max: f32,
}

/// The move that a fighter is performing, to read.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component)]
pub struct CurrentMove {
    /// `None` while it is in no move.
    pub name: Option<&'static str>,
    /// How far into the move that is. Seek the clip to it.
    pub seconds: f32,
    /// Whether it can strike.
    pub is_active: bool,
}

/// Under [`Movement::Game`](crate::Movement::Game), where to draw the fighter: between its last two fixed steps, in
/// world space. It is written in `Update`.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component)]
pub struct Blended {
    /// Its feet.
    pub translation: Vec3,
    /// Its facing.
    pub rotation: Quat,
}
