//! Steps the world, and carries orders, poses and events across.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec3;
use bevy_time::Time;
use bevy_transform::components::Transform;
use riposte::{Error, Input, Pose};

use crate::messages::Problems;
use crate::{Arena, Enlisted, FighterEvent, Footing, Order, Problem, facing_of, from_riposte, rotation_of, to_riposte};

#[derive(SystemParam)]
pub(crate) struct Stage<'w, 's> {
    arena: ResMut<'w, Arena>,
    fighters: Query<'w, 's, (Entity, &'static mut Enlisted, &'static mut Transform, &'static mut Footing)>,
    orders: MessageReader<'w, 's, Order>,
    events: MessageWriter<'w, FighterEvent>,
    problems: Problems<'w>,
    inputs: Local<'s, Vec<Input>>,
}

pub(crate) fn advance(mut stage: Stage, time: Res<Time>) {
    stage.take_input();
    match stage.arena.advance(time.delta(), &stage.inputs) {
        Ok(advance) if advance.frames > 0 => stage.write_events(),
        Ok(_) => {}
        Err(error) => stage.problems.report(Problem::Step(error)),
    }
    for (_, mut enlisted, mut transform, _) in &mut stage.fighters {
        if let Some(fighter) = stage.arena.fighter(enlisted.id()) {
            let (position, facing) = fighter.blended();
            enlisted.show(from_riposte(position), facing, &mut transform);
        }
    }
}

pub(crate) fn decide(mut stage: Stage) {
    stage.take_input();
    if let Err(error) = stage.arena.decide(&stage.inputs) {
        stage.problems.report(Problem::Step(error));
    }
    for (_, mut enlisted, mut transform, mut footing) in &mut stage.fighters {
        if let Some(fighter) = stage.arena.fighter(enlisted.id()) {
            footing.wish = from_riposte(fighter.wish());
            enlisted.show(from_riposte(fighter.position()), fighter.facing(), &mut transform);
        }
    }
}

pub(crate) fn resolve(mut stage: Stage, mut poses: Local<Vec<Pose>>) {
    poses.clear();
    for (entity, mut enlisted, transform, footing) in &mut stage.fighters {
        let (position, facing) = (to_riposte(transform.translation), enlisted.turn_by_the_game(&transform));
        let pose = Pose { who: enlisted.id(), position, facing, grounded: footing.grounded };
        match stage.arena.check_pose(&pose) {
            Ok(()) => poses.push(pose),
            Err(error) => stage.problems.report(Problem::Fighter(entity, error)),
        }
        enlisted.pose = (transform.translation, transform.rotation);
        enlisted.facing = facing.unwrap_or(enlisted.facing);
    }
    match stage.arena.resolve(Some(&poses), None) {
        Ok(_) => stage.write_events(),
        Err(error) => stage.problems.report(Problem::Step(error)),
    }
}

impl Stage<'_, '_> {
    /// Teleports whom the game has moved or turned, and gathers the orders that the world will take.
    fn take_input(&mut self) {
        for (entity, mut enlisted, transform, _) in &mut self.fighters {
            if (transform.translation, transform.rotation) != enlisted.pose
                && let Some(fighter) = self.arena.fighter(enlisted.id())
            {
                // What it left alone is only a blend for drawing, so the world's own value stands.
                let has_moved = transform.translation != enlisted.pose.0;
                let position = if has_moved { to_riposte(transform.translation) } else { fighter.position() };
                let facing = enlisted.turn_by_the_game(&transform).unwrap_or(fighter.facing());
                if let Err(error) = self.arena.teleport(enlisted.id(), position, facing) {
                    self.problems.report(Problem::Fighter(entity, error));
                }
                (enlisted.pose, enlisted.facing) = ((transform.translation, transform.rotation), f32::NAN);
            }
        }
        self.inputs.clear();
        for &Order { entity, command, after } in self.orders.read() {
            let who = self.fighters.get(entity).map(|(_, enlisted, ..)| enlisted.id()).or(Err(Error::NoSuchFighter));
            let input = who.map(|who| Input { who, command, after });
            match input.and_then(|input| self.arena.check_input(&input).map(|()| input)) {
                Ok(input) => self.inputs.push(input),
                Err(error) => self.problems.report(Problem::Fighter(entity, error)),
            }
        }
    }

    fn write_events(&mut self) {
        let arena = &mut *self.arena;
        self.events.write_batch(arena.events().iter().filter_map(|&event| {
            let other = event.kind.other().and_then(|other| arena.entity(other));
            Some(FighterEvent { entity: arena.entity(event.who)?, other, event })
        }));
        arena.departed.drain(..).for_each(|who| _ = arena.entities.remove(&who));
    }
}

impl Enlisted {
    fn turn_by_the_game(&self, transform: &Transform) -> Option<f32> {
        (transform.rotation != self.pose.1).then(|| facing_of(transform.rotation * Vec3::NEG_Z))
    }

    /// A fighter that stands still leaves its `Transform` unchanged, so that Bevy can skip it.
    fn show(&mut self, translation: Vec3, facing: f32, transform: &mut Mut<Transform>) {
        if facing != self.facing {
            (self.facing, transform.rotation) = (facing, rotation_of(facing));
        }
        if translation != transform.translation {
            transform.translation = translation;
        }
        self.pose = (transform.translation, transform.rotation);
    }
}
