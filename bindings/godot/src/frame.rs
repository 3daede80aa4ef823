//! Plays the frames that are due, and carries poses and events across.

use std::time::Duration;

use godot::prelude::*;
use riposte::{Command, FighterId, Input, JudgedContact, Pose, Report, Time, Verdict};

use crate::animator::{Showing, state_of};
use crate::body::Shown;
use crate::member::Member;
use crate::stage::Stage;
use crate::values::{Problem, from_riposte, to_riposte};
use crate::{contact, events, navigator, walls};

/// Metres past which the game's own move of a body is a teleport.
const TELEPORT: f32 = 1.0;

/// Plays the frames that have become whole now that `seconds` more have passed.
pub fn advance(stage: &Stage, seconds: f64) -> Result<(), Problem> {
    if !(0.0..=3600.0).contains(&seconds) {
        return Err(format!("the seconds must be from 0 to 3600, not {seconds}").into());
    } else if stage.is_advancing.replace(true) {
        return Err("a frame is being played; call this outside the world's and the fighters' signals".into());
    }
    let played = play_frames(stage, seconds);
    stage.is_advancing.set(false);
    played
}

fn play_frames(stage: &Stage, seconds: f64) -> Result<(), Problem> {
    stage.settle();
    // Rounded up, so that a tick of 1/30 s is two frames from the first.
    let due = stage.with(|world| world.pace(Duration::from_nanos((seconds * 1e9).ceil() as u64), &[]))?;
    // A blend draws a frame late, which is worth it only when ticks and frames do not line up.
    let blends = (seconds * 60.0 - (seconds * 60.0).round()).abs() > 1e-4;
    if due.frames == 0 {
        take_the_games_moves(stage);
        show(stage, blends, seconds);
    }
    for _ in 0..due.frames {
        let frame = stage.with(|world| Ok(world.frame()))?;
        stage.emit(&stage.node, "frame_starting", || vec![(frame as i64).to_variant()]);
        stage.settle();
        take_the_games_moves(stage);
        stage.is_mid_frame.set(true);
        let played = play_frame(stage);
        stage.is_mid_frame.set(false);
        played?;
        // Drawing would undo what a script has done to a body during the frame.
        if stage.has_run_scripts.get() {
            take_the_games_moves(stage);
        }
        let (events, jumps) = (stage.with(|world| Ok(world.events().to_vec()))?, stage.jumps.get());
        for (event, member) in events.iter().filter_map(|it| Some((it, stage.member(it.who)?))) {
            if let Some(mut animator) = member.animator.get() {
                animator.notice(event.kind);
                member.animator.set(Some(animator));
            }
        }
        // Before the signals, so that a script finds each body where its event has left it.
        show(stage, blends, seconds / f64::from(due.frames));
        events.into_iter().take_while(|_| stage.jumps.get() == jumps).for_each(|event| events::announce(stage, event));
    }
    Ok(())
}

fn play_frame(stage: &Stage) -> Result<(), Problem> {
    let (uses_physics, mut inputs) = (stage.settings.borrow().uses_physics, stage.inputs.take());
    let mut puppets = Vec::new();
    for (who, member) in stage.members().filter(|(_, it)| it.is_puppet.get()) {
        let Some(mut body) = member.body() else { continue };
        let (position, facing) = Shown::of(body.node.get_global_transform()).placement;
        let is_on_floor = body.is_on_floor(&stage.names);
        member.has_stood.set(member.has_stood.get() || is_on_floor);
        let pose = Report::Pose { position, facing, grounded: is_on_floor || !member.has_stood.get() };
        inputs.insert(0, Input::new(who, Command::Report(pose)));
        puppets.push((who, member));
    }
    // A reload may have taken away what an input names.
    inputs.retain(|input| {
        let refusal = stage.with(|world| world.check_input(input)).err().zip(stage.member(input.who));
        refusal.map(|(problem, member)| stage.report(&member.node, problem)).is_none()
    });
    stage.with(|world| world.decide(&inputs))?;
    for (who, member) in puppets {
        member.push.set(member.push.get() + from_riposte(stage.read(who, |it| it.wish()).unwrap_or_default()));
    }
    let poses = uses_physics.then(|| move_bodies(stage));
    if uses_physics {
        stop_projectiles(stage)?;
    }
    let judged =
        stage.with(|world| world.judge(poses.as_deref(), None).map(drop).map(|()| world.contacts().to_vec()))?;
    let mut volumes = stage.volumes.take();
    volumes.retain(|it| stage.read(it.owner, |owner| owner.in_hitstop()) == Some(true));
    stage.with(|world| {
        volumes.extend(world.volumes());
        Ok(())
    })?;
    stage.volumes.replace(volumes);
    let mut contacts = judged.clone();
    for contact in &mut contacts {
        if uses_physics && is_through_a_wall(stage, contact) {
            contact.verdict = Verdict::Missed;
        } else {
            contact::offer(stage, contact);
        }
    }
    let apply = |contacts: &[JudgedContact]| {
        stage.with(|world| {
            world.contacts_mut().copy_from_slice(contacts);
            world.apply()
        })
    };
    // A change that cannot be is reported, and the contacts are then applied as they were judged.
    apply(&contacts).or_else(|problem| {
        stage.report(&stage.node, problem);
        apply(&judged)
    })
}

/// Takes up what the game has done to each body's transform.
pub fn take_the_games_moves(stage: &Stage) {
    let uses_physics = stage.settings.borrow().uses_physics;
    stage.has_run_scripts.set(false);
    for (who, member) in stage.members().filter(|(_, it)| !it.is_puppet.get()) {
        take_move(stage, who, &member, uses_physics);
    }
}

fn take_move(stage: &Stage, who: FighterId, member: &Member, uses_physics: bool) {
    let Some(transform) = member.body.borrow().as_ref().map(|it| it.node.get_global_transform()) else { return };
    let old = member.shown.get();
    let (has_moved, has_turned) = old.changes(transform);
    if !has_moved && !has_turned {
        return;
    }
    let (new, shift) = (Shown::of(transform), transform.origin - old.transform.origin);
    if uses_physics && !has_turned && shift.length() < TELEPORT {
        member.nudge.set(member.nudge.get() + shift);
        return member.shown.set(new);
    }
    // What the game left alone is only a blend for drawing, so the fight's own value stands.
    let Some((position, facing)) = stage.read(who, |it| (it.position(), it.facing())) else { return };
    let (position, facing) =
        (if has_moved { new.placement.0 } else { position }, if has_turned { new.placement.1 } else { facing });
    match stage.with(|world| world.teleport(who, position, facing)) {
        Ok(()) => {
            member.shown.set(new);
            member.has_arrived.set(true);
        }
        Err(problem) => {
            member.jump(old.placement);
            stage.report(&member.node, problem);
        }
    }
}

fn move_bodies(stage: &Stage) -> Vec<Pose> {
    let mut poses = Vec::new();
    for (who, member) in stage.members() {
        let is_ghost = stage.read(who, |it| it.passes_through() || !it.is_alive()).unwrap_or_default();
        if let Some(mut body) = member.body().filter(|_| member.is_ghost.replace(is_ghost) != is_ghost) {
            let others = stage.members().filter(|(other, _)| *other != who).filter_map(|(_, it)| it.body());
            others.for_each(|other| body.set_passes_through(&other, is_ghost));
        }
    }
    for (who, member) in stage.members().filter(|(_, it)| !it.is_puppet.get()) {
        let state = stage.read(who, |it| (it.position(), it.facing(), it.wish(), it.is_airborne(), it.goal()));
        // The engine takes a disabled body out of its physics.
        let body = member.body().filter(|it| it.is_character_body && it.node.can_process());
        let Some(((position, facing, wish, is_airborne, goal), mut body)) = state.zip(body) else { continue };
        if member.has_arrived.take() {
            step_aside(stage, who, &member);
        }
        member.show((to_riposte(from_riposte(position) + member.nudge.take()), facing));
        let slid = body.slide(from_riposte(wish), is_airborne, &stage.names, |it| stage.is_fighter(it));
        let Some(at) = member.body().map(|it| it.node.get_global_position()) else { continue };
        let placement = (to_riposte(at), facing);
        member.shown.set(member.shown.get().at(placement));
        let pose = Pose { who, position: placement.0, facing: None, grounded: slid.is_grounded };
        let agent = member.agent.get().and_then(|it| Gd::try_from_instance_id(it).ok());
        let path = agent.zip(goal).map(|(mut agent, goal)| navigator::find_path(&mut agent, at, goal, &stage.names));
        let taken = stage.with(|world| {
            world.check_pose(&pose)?;
            poses.push(pose);
            path.map_or(Ok(()), |path| world.set_path(who, path))?;
            if slid.has_met_a_wall { world.stop_at_wall(who) } else { Ok(()) }
        });
        taken.unwrap_or_else(|problem| stage.report(&member.node, problem));
    }
    poses
}

/// The engine parts two capsules on one axis by throwing them upward, so a newcomer stands a little to one side.
fn step_aside(stage: &Stage, who: FighterId, member: &Member) {
    const ASIDE: f32 = 0.1;
    let place = |who| stage.read(who, |it| Vector2::new(it.position()[0], it.position()[2]));
    let is_on_its_axis = |other| place(other).zip(place(who)).is_some_and(|(a, b)| a.distance_to(b) < ASIDE / 2.0);
    if stage.members().any(|(other, _)| other != who && is_on_its_axis(other)) {
        // The golden angle spreads any number evenly.
        member.nudge.set(member.nudge.get() + Vector3::RIGHT.rotated(Vector3::UP, 2.4 * who.slot() as f32) * ASIDE);
    }
}

fn is_blocked(stage: &Stage, ends: [Vector3; 2]) -> bool {
    let (near, mask) = (stage.members().find_map(|(_, it)| it.body()), stage.settings.borrow().wall_mask);
    near.is_some_and(|near| walls::is_blocked(&near.node, ends, mask, |it| stage.is_fighter(it)))
}

fn stop_projectiles(stage: &Stage) -> Result<(), Problem> {
    for shot in stage.with(|world| Ok(world.projectiles().collect::<Vec<_>>()))? {
        let (at, stride) = (from_riposte(shot.position), from_riposte(shot.velocity) * Time::FRAME.as_seconds() as f32);
        // Its last stride too, since it takes its first in the frame in which it appears.
        if is_blocked(stage, [at - stride, at + stride]) {
            stage.with(|world| world.end_projectile(shot.id))?;
        }
    }
    Ok(())
}

/// Whether a wall stands between the chests of a melee attacker and its victim.
fn is_through_a_wall(stage: &Stage, contact: &JudgedContact) -> bool {
    let chest = |who| stage.read(who, |it| from_riposte(it.position()) + Vector3::UP * it.height() * 0.7);
    let is_swinging =
        |who| stage.read(who, |it| it.current_move().is_some_and(|it| it.can_strike && it.name == contact.name()));
    let attacker = contact.by().filter(|&who| is_swinging(who) == Some(true));
    attacker.and_then(chest).zip(chest(contact.victim())).is_some_and(|(from, to)| is_blocked(stage, [from, to]))
}

/// Moves each body and its clip to where its fighter is. `seconds` have passed since the last time.
pub fn show(stage: &Stage, blends: bool, seconds: f64) {
    for (who, member) in stage.members() {
        let has_animator = member.animator.get().is_some();
        let seen = stage.read(who, |it| {
            let showing = has_animator.then(|| Showing {
                the_move: it.current_move().map(|current| {
                    let time = it.blended_move_time().filter(|_| blends).unwrap_or(current.time);
                    (current.name.as_str(), time.as_seconds())
                }),
                state: state_of(it),
                elapsed: if it.in_hitstop() { 0.0 } else { seconds * member.time_scale.get() },
            });
            (if blends { it.blended() } else { (it.position(), it.facing()) }, showing)
        });
        let Some((placement, showing)) = seen else { continue };
        if !member.is_puppet.get() {
            member.show(placement);
        }
        if let Some((mut animator, showing)) = member.animator.get().zip(showing) {
            animator.show(showing, &stage.names);
            // A script may have given it another player meanwhile.
            member
                .animator
                .set(member.animator.get().map(|it| if it.player == animator.player { animator } else { it }));
        }
    }
}
