//! Watches a step of a fight, and makes a [`Frame`] of it.

use std::collections::HashMap;

use glam::Vec3;
use parry3d::shape::Capsule;

use super::Fight;
use super::frame::{Answer, Doing, Frame, Pose, Shot, State, milli};
use super::misses::{Pass, nearest_enemy};
use crate::combat::{Activity, Amount, Fighter, FighterId, PendingContact, Phase, Projectile, Refusal, Rules, upright};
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

impl Focus {
    fn includes(self, who: FighterId) -> bool {
        self == Focus::Everyone || self == Focus::Slot(who.slot())
    }
}

/// What is seen of one fighter in the middle of a step.
#[derive(Debug, Default)]
struct Glimpse {
    answers: Vec<(NodeId, Answer, String)>,
    refusal: Option<(Refusal, String)>,
    decided: Option<(Fighter, Doing)>,
}

struct Camera {
    focus: Focus,
    /// By slot.
    glimpses: Vec<Glimpse>,
    /// After their flight. Those that were spent are still among them.
    projectiles: Vec<Projectile>,
    /// Each attack that made contact, with how far from its victim it began the frame.
    pending_contacts: HashMap<(FighterId, u32), f32>,
}

impl Watcher for Camera {
    fn watches(&self, who: FighterId) -> bool {
        self.focus.includes(who)
    }

    fn answered(&mut self, who: FighterId, node: NodeId, status: Status, explain: &mut dyn FnMut() -> String) {
        let answer = match status {
            Status::Success => Answer::Success,
            Status::Failure => Answer::Failure,
            Status::Running => Answer::Running,
        };
        self.glimpses[who.slot()].answers.push((node, answer, explain()));
    }

    fn refused(&mut self, who: FighterId, reason: Refusal, values: String) {
        self.glimpses[who.slot()].refusal = Some((reason, values));
    }

    fn decided(&mut self, world: &World) {
        for fighter in world.fighters() {
            self.glimpses[fighter.id().slot()].decided = Some((*fighter.state, doing(fighter)));
        }
    }

    fn flown(&mut self, projectiles: &[Projectile], pending_contacts: &[PendingContact]) {
        self.projectiles = projectiles.into();
        self.pending_contacts =
            pending_contacts.iter().filter_map(|it| Some(((it.by?, it.serial), it.distance))).collect();
    }
}

/// Plays a frame, unless the fight is over. `inputs` must be ones that the world takes.
pub(super) fn capture(fight: &mut Fight, inputs: &[Input], focus: Focus) -> Option<Frame> {
    if focus == Focus::Nobody {
        return fight.step_with(inputs, None).then(|| Frame { records: fight.records().collect(), ..Frame::default() });
    }
    let glimpses = fight.fighters().iter().map(|_| Glimpse::default()).collect();
    let mut camera = Camera { focus, glimpses, projectiles: Vec::new(), pending_contacts: HashMap::new() };
    fight.step_with(inputs, Some(&mut camera)).then_some(())?;
    let mut followed = std::mem::take(&mut fight.misses);
    let world = fight.world();
    let was_invulnerable = |who: FighterId| camera.glimpses[who.slot()].decided.is_some_and(|(_, it)| it.invulnerable);
    let posed = |(fighter, glimpse): (FighterView, Glimpse)| match focus.includes(fighter.id()) {
        true => pose(fighter, glimpse, world),
        false => outward_pose(fighter),
    };
    let frame = Frame {
        misses: followed.follow(&camera.passes(world), world, was_invulnerable, |who| fight.name(who)),
        projectiles: camera.projectiles.iter().map(|it| camera.shot(it, &world.content().0.rules)).collect(),
        poses: world.fighters().zip(camera.glimpses).map(posed).collect(),
        records: fight.records().collect(),
    };
    fight.misses = followed;
    Some(frame)
}

/// Where a projectile began the frame, and how far it then flew.
fn flight(it: &Projectile, rules: &Rules) -> (Vec3, f32) {
    let stride = Projectile::stride(&rules[it.the_move]);
    // Only its last stride can be a short one.
    let metres = if it.spent { it.flown - stride * ((it.flown / stride - 1e-3).ceil() - 1.0).max(0.0) } else { stride };
    (it.position - upright(it.direction * metres, 0.0), metres)
}

impl Camera {
    fn shot(&self, it: &Projectile, rules: &Rules) -> Shot {
        let (from, metres) = flight(it, rules);
        let metres =
            self.pending_contacts.get(&(it.owner.id, it.serial)).map_or(metres, |&to_victim| metres.min(to_victim));
        Shot {
            at: (from + upright(it.direction * metres, 0.0)).to_array().map(milli),
            radius: milli(rules[it.the_move].width / 2.0),
            heading: it.direction.to_array().map(milli),
            flown: milli(metres),
        }
    }

    fn passes<'a>(&self, world: &'a World) -> Vec<Pass<'a>> {
        const SAMPLES: u8 = 32;
        let rules = &world.content().0.rules;
        let swings = world.fighters().zip(&self.glimpses).filter_map(|(after, glimpse)| {
            let (decided, _) = glimpse.decided.as_ref().filter(|(it, _)| it.outcome.is_none())?;
            let (active, (the_move, frame)) = decided.active_move().zip(decided.current(rules))?;
            Some(Pass {
                by: decided.side,
                serial: active.serial,
                the_move,
                volumes: path(decided, after, SAMPLES),
                middle: after.height() / 2.0,
                is_first: !active.occurred,
                is_last: frame.to >= the_move.active_frames().to,
            })
        });
        let shots = self.projectiles.iter().map(|it| {
            let (the_move, (from, metres)) = (&rules[it.the_move], flight(it, rules));
            let volumes = vec![Capsule::new(from, it.position, the_move.width / 2.0)];
            let is_first = it.flown < 1.5 * metres;
            Pass { by: it.owner, serial: it.serial, the_move, volumes, middle: it.height, is_first, is_last: it.spent }
        });
        swings.chain(shots).filter(|it| !self.pending_contacts.contains_key(&(it.by.id, it.serial))).collect()
    }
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
        refusal: refusal.as_ref().map(|(reason, _)| reason.name().into()),
        refusal_values: refusal.map(|(_, values)| values).unwrap_or_default(),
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
    let (it, rules) = (fighter.state, fighter.rules());
    let state = match it.activity(rules) {
        Activity::Move(Phase::Windup) => State::Windup,
        Activity::Move(Phase::Active) => State::Active,
        Activity::Move(Phase::Recovery) => State::Recovery,
        Activity::ParryWindow => State::Parry,
        Activity::ParryRecovery => State::ParryRecovery,
        Activity::GuardBroken => State::GuardBroken,
        Activity::Hitstun => State::Hitstun,
        Activity::Launched => State::Launched,
        Activity::Blockstun => State::Blockstun,
        Activity::Guard => State::Guard,
        Activity::Free => State::Free,
    };
    Doing {
        state,
        hurtbox: it.stance.isolated,
        guarding: it.stance.guarding,
        held: it.is_alive() && it.hitstop > 0,
        can_counter: fighter.armed_against().is_some(),
        invulnerable: it.is_invulnerable(rules),
        armoured: it.is_armoured(rules),
        ends: it.current(rules).is_some_and(|(the_move, frame)| frame.to >= the_move.duration()),
        token: fighter.token().map(FighterId::slot),
    }
}

/// The melee volume at the start of the frame, and after each of so many steps through it. Hit-stop shows it where it
/// was held. Empty if the fighter has none.
fn path(decided: &Fighter, after: FighterView, steps: u8) -> Vec<Capsule> {
    let Some((the_move, frame)) = decided.current(after.rules()).filter(|(it, _)| it.is_melee_attack()) else {
        return Vec::new();
    };
    let span = frame.clip(the_move.active_frames());
    if span.is_empty() && !the_move.active_frames().contains(frame.from) {
        return Vec::new();
    }
    let at = |t: f32| {
        let (feet, time) = (decided.position.lerp(after.state.position, t), (span.to - span.from).scaled(t.into()));
        the_move.volume(after.definition().body, feet, decided.facing, span.from + time)
    };
    (0..=steps).map(|step| at(f32::from(step) / f32::from(steps))).collect()
}

/// That path as it is drawn: at the height that it has for the nearest enemy.
fn volumes(decided: &Fighter, after: FighterView, world: &World) -> Vec<[i64; 7]> {
    let path = path(decided, after, 2);
    let Some((the_move, _)) = decided.current(after.rules()).filter(|_| !path.is_empty()) else { return Vec::new() };
    let nearest = nearest_enemy(world, decided.side, decided.position);
    let shift = nearest.map_or(0.0, |it| the_move.height_shift(after.height() / 2.0, it.definition().body));
    let drawn = |Capsule { segment, radius }: Capsule| {
        let (a, b) = (segment.a, segment.b);
        [a.x, a.y + shift, a.z, b.x, b.y + shift, b.z, radius].map(milli)
    };
    let mut volumes: Vec<_> = path.into_iter().map(drawn).collect();
    volumes.dedup();
    volumes
}
