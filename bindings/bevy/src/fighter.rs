//! Entities become fighters, and stop being them.

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::lifecycle::Discard;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::components::Transform;
use riposte::{FighterDef, FighterId, FighterView};

use crate::arena::Joined;
use crate::components::Refused;
use crate::messages::Problems;
use crate::{Arena, Enlisted, Fighter, Problem, facing_of, from_riposte, rotation_of, to_riposte};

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
                let enlisted = Enlisted::new(id, transform, facing);
                commands.queue(move |world: &mut World| match world.get_entity_mut(entity) {
                    Ok(mut it) if it.contains::<Fighter>() => _ = it.insert(enlisted),
                    // Another system's commands came first.
                    _ => dismiss(&mut world.resource_mut(), entity, id),
                });
            }
            Err(error) => {
                problems.report(Problem::Fighter(entity, error));
                commands.entity(entity).try_insert(Refused);
            }
        }
    }
}

/// Between a rollback and the next frame, components come and go without meaning a new fighter or the end of one.
fn is_being_put_back(arena: Option<&Arena>, joined: &Joined) -> bool {
    arena.is_some_and(|it| it.stamp != joined.0)
}

pub(crate) fn on_fighter_discarded(
    discard: On<Discard, Fighter>,
    arena: Option<Res<Arena>>,
    joined: Res<Joined>,
    mut commands: Commands,
) {
    if !is_being_put_back(arena.as_deref(), &joined) {
        commands.entity(discard.entity).try_remove::<(Enlisted, Refused)>();
    }
}

pub(crate) fn on_enlisted_discarded(
    discard: On<Discard, Enlisted>,
    all: Query<&Enlisted, Allow<Disabled>>,
    (arena, joined): (Option<ResMut<Arena>>, Res<Joined>),
) {
    if let (Ok(enlisted), false, Some(mut arena)) =
        (all.get(discard.entity), is_being_put_back(arena.as_deref(), &joined), arena)
    {
        dismiss(&mut arena, discard.entity, enlisted.id);
    }
}

fn dismiss(arena: &mut Arena, entity: Entity, id: FighterId) {
    // After a restore, the id may be another's.
    if arena.entity(id) == Some(entity) {
        arena.departed.push(id);
        // While contacts are being judged this fails, and the end of the frame tries again.
        _ = arena.despawn(id);
    }
}

/// Joins entities and fighters again, if the world has been put back since the last frame.
pub(crate) fn rejoin(
    mut enlisted: Query<(Entity, &mut Enlisted, &mut Transform), Allow<Disabled>>,
    (mut arena, joined): (ResMut<Arena>, Res<Joined>),
    mut commands: Commands,
) {
    if arena.stamp == joined.0 {
        return;
    }
    let (arena, place) = (&mut *arena, |it: FighterView| (from_riposte(it.position()), rotation_of(it.facing())));
    arena.stamp = joined.0;
    arena.entities.clear();
    arena.departed.clear();
    let ended: EntityHashSet = arena.ended.drain(..).collect();
    for (entity, mut enlisted, mut transform) in &mut enlisted {
        match arena.fighter(enlisted.id).filter(|it| !ended.contains(&entity) && arena.entity(it.id()).is_none()) {
            Some(it) => {
                (transform.translation, transform.rotation) = place(it);
                *enlisted = Enlisted::new(it.id(), &transform, it.facing());
                arena.entities.insert(enlisted.id, entity);
            }
            None => commands.entity(entity).try_despawn(),
        }
    }
    let mut adopt = |it: FighterView| {
        let def = FighterDef { team: it.team(), control: it.control(), ..FighterDef::new(&it.character()) };
        let transform = Transform::from_translation(place(it).0).with_rotation(place(it).1);
        (it.id(), commands.spawn((Fighter(def), transform, Enlisted::new(it.id(), &transform, it.facing()))).id())
    };
    let adopted: Vec<_> = arena.fighters().filter(|it| arena.entity(it.id()).is_none()).map(&mut adopt).collect();
    arena.entities.extend(adopted);
}
