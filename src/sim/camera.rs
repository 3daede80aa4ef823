//! Watches a step of a fight, and makes a [`Frame`] of it.

use super::Fight;
use super::frame::{Answer, Doing, Frame, Pose, Shot, State, milli};
use crate::combat::{Amount, Fighter, FighterId, Phase, Refusal};
use crate::tree::{NodeId, Status};
use crate::world::Watcher;
use crate::{FighterView, Input, World};

/// Whose poses are wanted in full. Explaining a tree's answers costs several times as much as the step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Focus {
    Everyone,
    Slot(usize),
    Nobody,
}

/// What is seen of one fighter in the middle of a step.
#[derive(Debug, Default)]
struct Glimpse {
    answers: Vec<(NodeId, Answer, String)>,
    refusal: Option<Refusal>,
    decided: Option<(Fighter, Doing)>,
}

struct Camera {
    focus: Focus,
    /// By slot.
    glimpses: Vec<Glimpse>,
}

impl Watcher for Camera {
    fn watches(&self, who: FighterId) -> bool {
        self.focus == Focus::Everyone || self.focus == Focus::Slot(who.slot())
    }

    fn answered(&mut self, who: FighterId, node: NodeId, status: Status, explain: &mut dyn FnMut() -> String) {
        let answer = match status {
            Status::Success => Answer::Success,
            Status::Failure => Answer::Failure,
            Status::Running => Answer::Running,
        };
        self.glimpses[who.slot()].answers.push((node, answer, explain()));
    }

    fn refused(&mut self, who: FighterId, reason: Refusal) {
        self.glimpses[who.slot()].refusal = Some(reason);
    }

    fn decided(&mut self, world: &World) {
        for fighter in world.fighters() {
            if self.watches(fighter.id()) {
                self.glimpses[fighter.id().slot()].decided = Some((*fighter.state, doing(fighter)));
            }
        }
    }
}

/// Plays a frame, unless the fight is over. `inputs` must be ones that the world takes.
pub(super) fn capture(fight: &mut Fight, inputs: &[Input], focus: Focus) -> Option<Frame> {
    if focus == Focus::Nobody {
        return fight.step_with(inputs, None).then(|| Frame { records: fight.records().collect(), ..Frame::default() });
    }
    let mut camera = Camera { focus, glimpses: fight.fighters().iter().map(|_| Glimpse::default()).collect() };
    fight.step_with(inputs, Some(&mut camera)).then(|| Frame {
        poses: fight
            .world()
            .fighters()
            .zip(camera.glimpses)
            .map(|(fighter, glimpse)| pose(fighter, glimpse, fight.world()))
            .collect(),
        projectiles: fight
            .world()
            .projectiles()
            .map(|it| Shot { at: it.position.map(milli), radius: milli(it.radius) })
            .collect(),
        records: fight.records().collect(),
    })
}

/// Where the fighter is now, and how it fares.
pub(super) fn outward_pose(fighter: FighterView) -> Pose {
    let [x, y, z] = fighter.position().map(milli);
    let rounded = |amount: Amount| (amount.as_f64() * 1e3).round() / 1e3;
    Pose {
        place: [x, y, z, milli(fighter.facing() / 10.0)],
        health: rounded(fighter.state.health),
        posture: rounded(fighter.state.posture),
        combo: rounded(fighter.state.combo),
        doing: Doing { state: if fighter.is_alive() { State::Free } else { State::Dead }, ..Doing::default() },
        ..Pose::default()
    }
}

fn pose(fighter: FighterView, glimpse: Glimpse, world: &World) -> Pose {
    let (outward, Glimpse { mut answers, refusal, decided }) = (outward_pose(fighter), glimpse);
    let Some((decided, doing)) = decided else { return outward };
    // A node that has run twice in the tick keeps its later answer.
    answers.reverse();
    answers.sort_by_key(|&(node, ..)| node);
    answers.dedup_by_key(|&mut (node, ..)| node);
    let current = decided.current(fighter.rules());
    Pose {
        doing: Doing { state: if fighter.is_alive() { doing.state } else { State::Dead }, ..doing },
        the_move: current.map(|(the_move, _)| the_move.name),
        refusal: refusal.map(|reason| reason.name().into()),
        move_frame: current.map_or(0, |(_, frame)| frame.from.frame()),
        answers: answers.iter().map(|&(node, answer, _)| (node, answer)).collect(),
        findings: answers
            .into_iter()
            .filter(|(.., found)| !found.is_empty())
            .map(|(node, _, found)| (node, found))
            .collect(),
        volumes: volumes(&decided, fighter, world),
        vars: fighter.vars().map(|(var, value)| var.describe(value)).collect::<Vec<_>>().join(", "),
        ..outward
    }
}

fn doing(fighter: FighterView) -> Doing {
    let (it, rules, character) = (fighter.state, fighter.rules(), fighter.definition());
    let state = match it.current(rules) {
        Some((the_move, frame)) => match the_move.phase(frame.from) {
            _ if !frame.clip(the_move.active_frames()).is_empty() => State::Active,
            Phase::Windup => State::Windup,
            Phase::Active => State::Active,
            Phase::Recovery => State::Recovery,
        },
        None if it.is_parry_open(character, it.clock + it.dt()) => State::Parry,
        None if it.parry.is_some() => State::ParryRecovery,
        None if it.in_hitstun() => State::Hitstun,
        None if it.launched => State::Launched,
        None if it.in_blockstun() => State::Blockstun,
        None if it.stance.guarding => State::Guard,
        None => State::Free,
    };
    Doing {
        state,
        hurtbox: it.stance.isolated,
        guarding: it.stance.guarding,
        held: it.is_alive() && it.hitstop > 0,
        can_counter: fighter.armed_against().is_some(),
        invulnerable: it.is_invulnerable(rules),
        armoured: it.is_armoured(rules),
    }
}

/// The melee volume along its path through the frame. Hit-stop shows it where it was held.
/// It is at the height that it has for the nearest enemy.
fn volumes(decided: &Fighter, after: FighterView, world: &World) -> Vec<[i64; 7]> {
    let Some((the_move, frame)) = decided.current(after.rules()).filter(|(it, _)| it.is_melee_attack()) else {
        return Vec::new();
    };
    let span = frame.clip(the_move.active_frames());
    if span.is_empty() && !the_move.active_frames().contains(frame.from) {
        return Vec::new();
    }
    let enemies = world.fighters().filter(|it| it.state.side.opposes(decided.side));
    let nearest = enemies.min_by_key(|it| it.state.position.distance_squared(decided.position).to_bits());
    let shift = nearest.map_or(0.0, |it| the_move.height_shift(after.height() / 2.0, it.definition().body));
    let at = |t: f32| {
        let (feet, time) = (decided.position.lerp(after.state.position, t), (span.to - span.from).scaled(t.into()));
        let volume =
            the_move.volume(after.definition().body, feet + glam::Vec3::Y * shift, decided.facing, span.from + time);
        let (a, b) = (volume.segment.a, volume.segment.b);
        [a.x, a.y, a.z, b.x, b.y, b.z, volume.radius].map(milli)
    };
    let mut volumes = [0.0, 0.5, 1.0].map(at).to_vec();
    volumes.dedup();
    volumes
}
