//! Entities become fighters, and stop being them.

use bevy_ecs::lifecycle::Discard;
use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec3};
use bevy_transform::components::Transform;
use riposte::{FighterDef, FighterId};

use crate::arena::Refused;
use crate::messages::Problems;
use crate::{Arena, Problem, facing_of, to_riposte};

/// Makes the entity a fighter, until this or the entity is removed. Inserting another starts afresh.
///
/// Its `Transform` gives its feet and facing, in place of the definition's `at` and `facing`. That is taken as world
/// space, so the entity should have no parent; its model can be a child.
#[derive(Component, Clone, Debug)]
#[component(immutable)]
#[require(Transform, Footing)]
pub struct Fighter(pub FighterDef);

impl Fighter {
    /// As its character says.
    pub fn new(character: &str) -> Fighter {
        Fighter(FighterDef::new(character))
    }
}

/// Added to a [`Fighter`] once it is in the world, which is as soon as the content has loaded.
#[derive(Component, Debug)]
pub struct Enlisted {
    id: FighterId,
    /// The translation and rotation as the plugin left them, which tells its own changes from the game's.
    pub(crate) pose: (Vec3, Quat),
    /// The facing that the rotation stands for.
    pub(crate) facing: f32,
}

impl Enlisted {
    /// Its id, for the calls of [`Arena`].
    pub fn id(&self) -> FighterId {
        self.id
    }
}

/// What a game that [owns movement](crate::Movement::Game) and the world tell each other.
#[derive(Component, Clone, Copy, Debug)]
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

type Waiting = (Without<Enlisted>, Without<Refused>);

pub(crate) fn enlist(
    waiting: Query<(Entity, &Fighter, &Transform), Waiting>,
    mut arena: ResMut<Arena>,
    mut problems: Problems,
    mut commands: Commands,
) {
    // Ids settle ties, so they must not depend on which other components an entity has.
    for (entity, Fighter(def), transform) in waiting.iter().sort_by_key::<Entity, _>(|entity| entity.index_u32()) {
        let facing = facing_of(transform.rotation * Vec3::NEG_Z);
        match arena.spawn(&FighterDef { at: to_riposte(transform.translation), facing, ..def.clone() }) {
            Ok(id) => {
                arena.entities.insert(id, entity);
                let enlisted = Enlisted { id, pose: (transform.translation, transform.rotation), facing };
                commands.queue(move |world: &mut World| match world.get_entity_mut(entity) {
                    Ok(mut entity) if entity.contains::<Fighter>() => _ = entity.insert(enlisted),
                    // Another system's commands came first.
                    _ => dismiss(&mut world.resource_mut(), id),
                });
            }
            Err(error) => {
                problems.report(Problem::Fighter(entity, error));
                commands.entity(entity).try_insert(Refused);
            }
        }
    }
}

pub(crate) fn on_fighter_discarded(discard: On<Discard, Fighter>, mut commands: Commands) {
    commands.entity(discard.entity).try_remove::<(Enlisted, Refused)>();
}

pub(crate) fn on_enlisted_discarded(
    discard: On<Discard, Enlisted>,
    all: Query<&Enlisted>,
    arena: Option<ResMut<Arena>>,
) {
    if let (Ok(enlisted), Some(mut arena)) = (all.get(discard.entity), arena) {
        dismiss(&mut arena, enlisted.id);
    }
}

fn dismiss(arena: &mut Arena, id: FighterId) {
    // It fails only if the game has despawned it there already.
    _ = arena.despawn(id);
    arena.departed.push(id);
}
