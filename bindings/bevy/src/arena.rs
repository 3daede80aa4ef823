//! The world as a resource, kept in step with its asset.

use std::collections::HashMap;
use std::ops::{Deref, DerefMut};

use bevy_asset::{AssetEvent, AssetLoadFailedEvent, Assets, Handle};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use riposte::{Contact, FighterId, Snapshot};

use crate::components::Refused;
use crate::messages::Problems;
use crate::{Enlisted, Fighter, Problem, RiposteAsset};

/// The [`riposte::World`], from the moment that its content has first loaded. Its vectors are in Riposte's axes.
///
/// Read fighters, set vars and finish actions through it, and leave spawning and stepping to the plugin.
/// A clone of it is a whole rollback state.
#[derive(Resource, Clone, Debug)]
pub struct Arena {
    world: riposte::World,
    pub(crate) entities: HashMap<FighterId, Entity>,
    /// Those who have gone, but whose last events are still to come.
    pub(crate) departed: Vec<FighterId>,
    /// The entities whose fighters a restore has ended.
    pub(crate) ended: Vec<Entity>,
    pub(crate) contacts: Vec<Contact>,
    /// It differs from [`Joined`] once the world has been put back.
    pub(crate) stamp: u64,
}

impl Arena {
    /// The entity of a fighter.
    pub fn entity(&self, who: FighterId) -> Option<Entity> {
        self.entities.get(&who).copied()
    }

    /// Puts the world back as it was saved. Before the next frame, an entity whose fighter is not in the save is
    /// despawned, and a fighter of the save that has no entity gets one.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), riposte::Error> {
        self.world.restore(snapshot)?;
        self.ended.extend(self.world.ended_by_restore().iter().filter_map(|who| self.entities.remove(who)));
        self.stamp = u64::MAX;
        Ok(())
    }

    /// Reports a contact for this frame. Call it in [`FindHits`](crate::FindHits).
    pub fn touch(&mut self, contact: Contact) {
        self.contacts.push(contact);
    }
}

/// The stamp of the world whose fighters the entities stand for. No rollback takes it back.
#[derive(Resource, Default)]
pub(crate) struct Joined(pub u64);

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

/// The content that the world runs. Insert another for the next level: that makes a new world, in which each entity
/// that still has a [`Fighter`](crate::Fighter) starts afresh.
#[derive(Resource, Clone, Debug)]
pub struct Level {
    /// The YAML file.
    pub content: Handle<RiposteAsset>,
    /// The seed for everything left to chance.
    pub seed: u64,
}

/// Ends the world of the last level.
pub(crate) fn leave_the_level(fighters: Query<Entity, (With<Fighter>, Allow<Disabled>)>, mut commands: Commands) {
    commands.remove_resource::<Arena>();
    fighters.iter().for_each(|entity| _ = commands.entity(entity).try_remove::<(Enlisted, Refused)>());
}

pub(crate) fn follow_the_asset(
    (level, assets, joined): (Res<Level>, Res<Assets<RiposteAsset>>, Res<Joined>),
    (mut changes, mut failures): (
        MessageReader<AssetEvent<RiposteAsset>>,
        MessageReader<AssetLoadFailedEvent<RiposteAsset>>,
    ),
    arena: Option<ResMut<Arena>>,
    refused: Query<Entity, With<Refused>>,
    mut problems: Problems,
    mut commands: Commands,
) {
    let id = level.content.id();
    failures.read().filter(|it| it.id == id).for_each(|it| problems.report(Problem::Unreadable(it.error.clone())));
    let is_new = changes.read().filter(|it| it.is_added(id) || it.is_modified(id)).count() > 0 || level.is_changed();
    let project = match assets.get(id).filter(|_| is_new) {
        None => return,
        Some(RiposteAsset(Err(mistakes))) => return problems.report(Problem::Content(mistakes.clone())),
        Some(RiposteAsset(Ok(project))) => project,
    };
    project.warnings.iter().for_each(|warning| log::warn!("{warning}"));
    match arena.map(|mut arena| arena.reload(&project.content)) {
        None => {
            let (world, entities) = (riposte::World::new(&project.content, level.seed), HashMap::new());
            commands.insert_resource(Arena {
                world,
                entities,
                departed: Vec::new(),
                ended: Vec::new(),
                contacts: Vec::new(),
                stamp: joined.0,
            });
        }
        Some(Ok(())) => refused.iter().for_each(|entity| _ = commands.entity(entity).try_remove::<Refused>()),
        Some(Err(error)) => problems.report(Problem::Reload(error)),
    }
}
