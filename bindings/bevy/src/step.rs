//! Steps the world, and carries orders, poses and events across.

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec3;
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;
use riposte::{Command, Control, Error, FighterView, Input, JudgedContact, Pose, Report};

use crate::arena::Joined;
use crate::messages::Problems;
use crate::{
    Arena, Blended, CurrentMove, Enlisted, FighterEvent, Footing, Health, Order, Problem, facing_of, from_riposte,
    rotation_of, to_riposte,
};

/// Add a system to this schedule, and the game owns hit detection. It runs in each frame of the fight, and reports what
/// [`volumes`](riposte::World::volumes) and projectiles have touched with [`Arena::touch`].
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct FindHits;

/// Runs in each frame of the fight that has contacts, before they are applied. Change or veto them through
/// [`contacts_mut`](riposte::World::contacts_mut).
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct ChangeContacts;

/// Under [`Movement::Game`](crate::Movement::Game) [in a schedule of the game's](crate::RipostePlugin::in_schedule), the
/// game moves the bodies here.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct MoveBodies;

/// What the systems of one update hand on.
#[derive(Resource, Default)]
pub(crate) struct Frame {
    inputs: Vec<Input>,
    poses: Vec<Pose>,
    judged: Vec<JudgedContact>,
    events: Vec<FighterEvent>,
}

#[derive(SystemParam)]
pub(crate) struct Stage<'w, 's> {
    arena: ResMut<'w, Arena>,
    frame: ResMut<'w, Frame>,
    fighters: Query<'w, 's, (Entity, &'static mut Enlisted, &'static mut Transform, &'static mut Footing)>,
    problems: Problems<'w>,
}

/// Teleports whom the game has moved or turned, and gathers the orders that the world will take.
pub(crate) fn take_input(
    Stage { mut arena, mut frame, mut fighters, mut problems }: Stage,
    mut orders: MessageReader<Order>,
) {
    frame.inputs.clear();
    for (entity, mut enlisted, transform, footing) in &mut fighters {
        let Some(fighter) = arena.fighter(enlisted.id) else { continue };
        let (who, has_moved) = (enlisted.id, (transform.translation, transform.rotation) != enlisted.pose);
        let taken = if fighter.control() == Control::Puppet {
            let (position, facing) = (to_riposte(transform.translation), facing_of(transform.rotation * Vec3::NEG_Z));
            let input = Input::new(who, Command::Report(Report::Pose { position, facing, grounded: footing.grounded }));
            arena.check_input(&input).map(|()| frame.inputs.push(input))
        } else if has_moved {
            // What it left alone is only a blend for drawing, so the world's own value stands.
            let changed = transform.translation.cmpne(enlisted.pose.0);
            let position = to_riposte(Vec3::select(changed, transform.translation, from_riposte(fighter.position())));
            let facing = enlisted.turn_by_the_game(&transform).unwrap_or(fighter.facing());
            *enlisted = Enlisted::new(who, &transform, f32::NAN);
            arena.teleport(who, position, facing)
        } else {
            Ok(())
        };
        taken.unwrap_or_else(|error| problems.report(Problem::Fighter(entity, error)));
    }
    for &Order { entity, command, after } in orders.read() {
        let who = fighters.get(entity).map(|(_, enlisted, ..)| enlisted.id).or(Err(Error::NoSuchFighter));
        let input = who.map(|who| Input { who, command, after });
        match input.and_then(|input| arena.check_input(&input).map(|()| input)) {
            Ok(input) => frame.inputs.push(input),
            Err(error) => problems.report(Problem::Fighter(entity, error)),
        }
    }
}

/// Makes a call, and reports its error.
fn call<T>(world: &mut World, call: impl FnOnce(&mut Arena, &mut Frame) -> Result<T, Error>) -> Option<T> {
    let result = world
        .resource_scope(|world, mut frame| world.get_resource_mut().map(|mut arena| call(&mut arena, &mut frame)))?;
    result.map_err(|error| Problem::Step(error).report(world)).ok()
}

/// Plays the frames that are due at Bevy's time.
pub(crate) fn advance(world: &mut World) {
    let elapsed = world.resource::<Time>().delta();
    let due = call(world, |arena, frame| arena.pace(elapsed, frame.inputs.drain(..).as_slice()));
    for _ in 0..due.map_or(0, |it| it.frames) {
        decide(world);
        resolve::<false>(world);
    }
}

pub(crate) fn decide(world: &mut World) {
    call(world, |arena, frame| arena.decide(frame.inputs.drain(..).as_slice()));
}

pub(crate) fn resolve<const HAS_POSES: bool>(world: &mut World) {
    let has_contacts = world.try_run_schedule(FindHits).is_ok();
    let judged = call(world, |arena, frame| {
        let mut contacts = std::mem::take(&mut arena.contacts);
        arena.judge(HAS_POSES.then_some(&frame.poses), has_contacts.then_some(contacts.drain(..).as_slice()))?;
        arena.contacts = contacts;
        arena.contacts().clone_into(&mut frame.judged);
        Ok(frame.judged.len())
    });
    let Some(contacts) = judged else { return };
    if contacts > 0 {
        _ = world.try_run_schedule(ChangeContacts);
    }
    // A change that cannot be is reported, and the contacts are then applied as they were judged.
    let applied = call(world, |arena, _| arena.apply());
    call(world, |arena, frame| {
        if applied.is_none() {
            arena.contacts_mut().iter_mut().zip(&frame.judged).for_each(|(changed, judged)| *changed = *judged);
            arena.apply()?;
        }
        frame.events.extend(arena.events().iter().filter_map(|&event| {
            let other = event.kind.other().and_then(|other| arena.entity(other));
            Some(FighterEvent { entity: arena.entity(event.who)?, other, event })
        }));
        for who in std::mem::take(&mut arena.departed) {
            match arena.despawn(who) {
                Ok(()) => arena.departed.push(who),
                Err(_) => _ = arena.entities.remove(&who),
            }
        }
        Ok(())
    });
    world.resource_mut::<Joined>().0 += 1;
    let stamp = world.resource::<Joined>().0;
    world.get_resource_mut::<Arena>().into_iter().for_each(|mut arena| arena.stamp = stamp);
}

/// Tells each entity what its fighter wants of the game's physics.
pub(crate) fn show_wishes(mut stage: Stage) {
    for (_, mut enlisted, mut transform, mut footing) in &mut stage.fighters {
        if let Some(fighter) = stage.arena.fighter(enlisted.id) {
            footing.wish = from_riposte(fighter.wish());
            enlisted.show(fighter, (fighter.position(), fighter.facing()), &mut transform);
        }
    }
}

pub(crate) fn take_poses(Stage { arena, mut frame, mut fighters, mut problems }: Stage) {
    frame.poses.clear();
    for (entity, mut enlisted, transform, footing) in &mut fighters {
        let (position, facing) = (to_riposte(transform.translation), enlisted.turn_by_the_game(&transform));
        let pose = Pose { who: enlisted.id, position, facing, grounded: footing.grounded };
        match arena.check_pose(&pose) {
            Ok(()) => frame.poses.push(pose),
            Err(error) => problems.report(Problem::Fighter(entity, error)),
        }
        enlisted.pose = (transform.translation, transform.rotation);
        (enlisted.facing, enlisted.trail) = (facing.unwrap_or(enlisted.facing), [enlisted.trail[1], enlisted.pose]);
    }
}

type Shown<'a> = (&'a mut Enlisted, &'a mut Transform, &'a mut Footing, &'a mut Health, &'a mut CurrentMove);

/// Writes the components, and then the events, so that an observer sees what came of its event.
pub(crate) fn show<const MOVES_BODIES: bool, const BLENDS: bool>(
    (arena, mut frame): (Res<Arena>, ResMut<Frame>),
    mut fighters: Query<Shown>,
    mut events: MessageWriter<FighterEvent>,
    mut commands: Commands,
) {
    for (mut enlisted, mut transform, mut footing, mut health, mut current) in &mut fighters {
        let Some(fighter) = arena.fighter(enlisted.id) else { continue };
        if MOVES_BODIES && fighter.control() == Control::Puppet {
            footing.wish = from_riposte(fighter.wish());
        } else if MOVES_BODIES {
            enlisted.show(
                fighter,
                if BLENDS { fighter.blended() } else { (fighter.position(), fighter.facing()) },
                &mut transform,
            );
        }
        health.set_if_neq(Health { current: fighter.health(), max: fighter.max_health() });
        current.set_if_neq(fighter.current_move().map_or(CurrentMove::default(), |it| {
            let seconds = fighter.blended_move_time().filter(|_| BLENDS).unwrap_or(it.time).as_seconds() as f32;
            CurrentMove { name: Some(it.name.as_str()), seconds, is_active: it.can_strike }
        }));
    }
    events.write_batch(frame.events.iter().copied());
    frame.events.drain(..).for_each(|event| commands.trigger(event));
}

pub(crate) fn blend(time: Res<Time<Fixed>>, mut fighters: Query<(&Enlisted, &mut Blended)>) {
    let share = time.overstep_fraction();
    for (Enlisted { trail: [from, to], .. }, mut blended) in &mut fighters {
        blended.set_if_neq(Blended { translation: from.0.lerp(to.0, share), rotation: from.1.slerp(to.1, share) });
    }
}

impl Enlisted {
    fn turn_by_the_game(&self, transform: &Transform) -> Option<f32> {
        (transform.rotation != self.pose.1).then(|| facing_of(transform.rotation * Vec3::NEG_Z))
    }

    /// A fighter that stands still leaves its `Transform` unchanged, so that Bevy can skip it. A puppet's is the game's.
    fn show(&mut self, fighter: FighterView, (position, facing): ([f32; 3], f32), transform: &mut Mut<Transform>) {
        if fighter.control() == Control::Puppet {
            return;
        }
        if facing != self.facing {
            (self.facing, transform.rotation) = (facing, rotation_of(facing));
        }
        if from_riposte(position) != transform.translation {
            transform.translation = from_riposte(position);
        }
        self.pose = (transform.translation, transform.rotation);
    }
}
