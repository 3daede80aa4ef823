//! The world as a resource, kept in step with its asset.

use std::collections::HashMap;
use std::ops::{Deref, DerefMut};

use bevy_asset::{AssetEvent, AssetLoadFailedEvent, Assets, Handle};
use bevy_ecs::prelude::*;
use riposte::FighterId;

use crate::messages::Problems;
use crate::{Problem, RiposteAsset};

/// The [`riposte::World`], from the moment that its content has first loaded. Its vectors are in Riposte's axes.
///
/// Read fighters, set vars and finish actions through it, and leave spawning and stepping to the plugin.
#[derive(Resource, Debug)]
pub struct Arena {
    world: riposte::World,
    pub(crate) entities: HashMap<FighterId, Entity>,
    /// Those who have gone, but whose last events are still to come.
    pub(crate) departed: Vec<FighterId>,
}

impl Arena {
    /// The entity of a fighter.
    pub fn entity(&self, who: FighterId) -> Option<Entity> {
        self.entities.get(&who).copied()
    }
}

impl Deref for Arena {
    type Target = riposte::World;
    fn deref(&self) -> &riposte::World {
        &self.world
    }
}

impl DerefMut for Arena {
    fn deref_mut(&mut self) -> &mut riposte::World {
        &mut self.world
    }
}

/// The world would not take this fighter. It is tried again after a reload.
#[derive(Component)]
pub(crate) struct Refused;

#[derive(Resource)]
pub(crate) struct Source {
    pub handle: Handle<RiposteAsset>,
    pub seed: u64,
}

pub(crate) fn follow_the_asset(
    (source, assets): (Res<Source>, Res<Assets<RiposteAsset>>),
    (mut changes, mut failures): (
        MessageReader<AssetEvent<RiposteAsset>>,
        MessageReader<AssetLoadFailedEvent<RiposteAsset>>,
    ),
    arena: Option<ResMut<Arena>>,
    refused: Query<Entity, With<Refused>>,
    mut problems: Problems,
    mut commands: Commands,
) {
    let id = source.handle.id();
    failures.read().filter(|it| it.id == id).for_each(|it| problems.report(Problem::Unreadable(it.error.clone())));
    let is_new = changes.read().filter(|it| it.is_added(id) || it.is_modified(id)).count() > 0;
    let project = match assets.get(id).filter(|_| is_new) {
        None => return,
        Some(RiposteAsset(Err(mistakes))) => return problems.report(Problem::Content(mistakes.clone())),
        Some(RiposteAsset(Ok(project))) => project,
    };
    project.warnings.iter().for_each(|warning| log::warn!("{warning}"));
    match arena.map(|mut arena| arena.reload(&project.content)) {
        None => {
            let world = riposte::World::new(&project.content, source.seed);
            commands.insert_resource(Arena { world, entities: HashMap::new(), departed: Vec::new() });
        }
        Some(Ok(())) => refused.iter().for_each(|entity| _ = commands.entity(entity).try_remove::<Refused>()),
        Some(Err(error)) => problems.report(Problem::Reload(error)),
    }
}
