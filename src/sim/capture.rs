//! Watches a step of a fight, and makes a [`Frame`] of it.

use std::collections::HashMap;

use glam::Vec3;
use parry3d::shape::Capsule;

use super::Fight;
use super::frame::{Answer, Doing, Frame, Pose, ProjectilePose, RingPlace, State, milli};
use super::misses::{AttackPath, Misses, nearest_enemy};
use crate::brain::describe_var;
use crate::combat::{
    Activity, Amount, Fighter, FighterId, Hit, Judged, PendingContact, Phase, Projectile, Refusal, Tables, TimeSpan,
};
use crate::sim::cast::Cast;
use crate::sim::changes::changes;
use crate::sim::rule_outline::first_node_of;
use crate::tree::{NodeId, Status};
use crate::world::Watcher;
use crate::{FighterView, Input, Time, World};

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
struct MidStep {
    answers: Vec<(NodeId, Answer, String)>,
    rule_answers: Vec<((usize, NodeId), Answer, String)>,
    refusal: Option<(Refusal, String)>,
    move_refusal: String,
    decided: Option<(Fighter, Doing)>,
    /// Whose token it holds.
    token: Option<FighterId>,
}

pub(super) struct Capture {
    focus: Focus,
    mid_steps: HashMap<FighterId, MidStep>,
    /// Each rule that ran for a contact, with whose it was, and the contact before and after.
    rules_run: Vec<(FighterId, usize, [Judged; 2])>,
    /// After their flight. Those that were spent are still among them.
    projectiles: Vec<Projectile>,
    /// Each attack that made contact, with how far from its victim it began the frame.
    pending_contacts: HashMap<(FighterId, u32, u8), f32>,
}

pub(super) fn answer(status: Status) -> Answer {
    match status {
        Status::Success => Answer::Success,
        Status::Failure => Answer::Failure,
        Status::Running => Answer::Running,
    }
}

impl Watcher for Capture {
    fn watches(&self, who: FighterId) -> bool {
        self.focus.includes(who)
    }

    fn answered(&mut self, who: FighterId, node: NodeId, status: Status, explain: &mut dyn FnMut() -> String) {
        self.of(who).answers.push((node, answer(status), explain()));
    }

    fn rule_answered(
        &mut self,
        who: FighterId,
        node: (usize, NodeId),
        status: Status,
        explain: &mut dyn FnMut() -> String,
    ) {
        self.of(who).rule_answers.push((node, answer(status), explain()));
    }

    fn watches_rules(&self) -> bool {
        true
    }

    fn rule_ran(&mut self, who: FighterId, rule: usize, before: &Judged, after: &Judged) {
        self.rules_run.push((who, rule, [*before, *after]));
    }

    fn move_refused(&mut self, who: FighterId, explain: &mut dyn FnMut() -> String) {
        self.of(who).move_refusal = explain();
    }

    fn refused(&mut self, who: FighterId, reason: Refusal, values: String) {
        self.of(who).refusal = Some((reason, values));
    }

    fn decided(&mut self, world: &World) {
        for fighter in world.fighters() {
            self.of(fighter.id()).decided = Some((*fighter.state, doing(fighter)));
            self.of(fighter.id()).token = fighter.token().map(|(target, _)| target);
        }
    }

    fn flown(&mut self, projectiles: &[Projectile], pending_contacts: &[PendingContact]) {
        self.projectiles = projectiles.into();
        self.pending_contacts =
            pending_contacts.iter().filter_map(|it| Some(((it.by?, it.serial, it.hit.index), it.distance))).collect();
    }
}

/// Plays a frame, unless the fight is over. `inputs` must be ones that the world takes.
pub(super) fn capture(fight: &mut Fight, inputs: &[Input], focus: Focus) -> Option<Frame> {
    if focus == Focus::Nobody {
        return fight.step_with(inputs, None).then(|| Frame { records: fight.records().collect(), ..Frame::default() });
    }
    let mut capture = Capture::new(focus);
    fight.step_with(inputs, Some(&mut capture)).then_some(())?;
    let mut misses = std::mem::take(&mut fight.misses);
    let frame = capture.into_frame(fight.world(), fight.cast(), &mut misses);
    fight.misses = misses;
    Some(Frame { records: fight.records().collect(), ..frame })
}

/// Where a projectile began the frame, and how far it then flew.
fn flight(it: &Projectile, tables: &Tables) -> (Vec3, f32) {
    let stride = Projectile::stride(&tables[it.hit]);
    // Only its last stride can be a short one.
    let metres = if it.spent { it.flown - stride * ((it.flown / stride - 1e-3).ceil() - 1.0).max(0.0) } else { stride };
    (it.position - it.course() * metres, metres)
}

impl Capture {
    pub fn new(focus: Focus) -> Capture {
        Capture {
            focus,
            mid_steps: HashMap::new(),
            rules_run: Vec::new(),
            projectiles: Vec::new(),
            pending_contacts: HashMap::new(),
        }
    }

    fn of(&mut self, who: FighterId) -> &mut MidStep {
        self.mid_steps.entry(who).or_default()
    }

    fn decided_by(&self, who: FighterId) -> Option<&(Fighter, Doing)> {
        self.mid_steps.get(&who)?.decided.as_ref()
    }

    /// The step that it has watched, but for its records.
    pub fn into_frame(mut self, world: &World, cast: &Cast, misses: &mut Misses) -> Frame {
        let was_invulnerable = |who| self.decided_by(who).is_some_and(|(_, it)| it.invulnerable);
        let mut notes = misses.follow(&self.passes(world), world, was_invulnerable, |who| cast.name(who));
        notes.extend(self.rules_run.iter().flat_map(|run| changes(run, world, cast)));
        let absent = Pose { doing: Doing { state: State::Dead, absent: true, ..Doing::default() }, ..Pose::default() };
        let mut poses = vec![absent; cast.members.len()];
        for (fighter, index) in world.fighters().filter_map(|it| Some((it, cast.index_of(it)?))) {
            let mid_step = self.mid_steps.remove(&fighter.id()).filter(|_| self.focus.includes(fighter.id()));
            poses[index] = mid_step.map_or_else(|| outward_pose(fighter), |it| pose(fighter, it, world, cast));
        }
        let projectiles = self.projectiles.iter().map(|it| self.shot(it, &world.content().0.tables)).collect();
        Frame { notes, projectiles, poses, records: Vec::new() }
    }

    fn shot(&self, it: &Projectile, tables: &Tables) -> ProjectilePose {
        let (from, metres) = flight(it, tables);
        let metres = self
            .pending_contacts
            .get(&(it.owner.id, it.serial, it.hit.index))
            .map_or(metres, |&to_victim| metres.min(to_victim));
        ProjectilePose {
            at: (from + it.course() * metres).to_array().map(milli),
            radius: milli(tables[it.hit].width / 2.0),
            heading: it.direction.to_array().map(milli),
            flown: milli(metres),
        }
    }

    fn passes<'a>(&self, world: &'a World) -> Vec<AttackPath<'a>> {
        const SAMPLES: u8 = 32;
        let tables = &world.content().0.tables;
        let has_touched = |by, serial, index| self.pending_contacts.contains_key(&(by, serial, index));
        let mut paths = Vec::new();
        for after in world.fighters() {
            let Some((decided, _)) = self.decided_by(after.id()) else { continue };
            let Some((active, (the_move, frame))) = decided.active_move().zip(decided.current(tables)) else {
                continue;
            };
            let is_last_of_group = |index: u8, hit: &Hit| {
                the_move.hits.get(usize::from(index) + 1).is_none_or(|next| next.group != hit.group)
            };
            let untouched =
                live_hits(decided, tables).filter(|&(index, _)| !has_touched(decided.id(), active.serial, index));
            paths.extend(untouched.map(|(index, hit)| AttackPath {
                by: decided.side,
                serial: active.serial,
                name: the_move.name,
                hit,
                volumes: path(decided, (hit, frame), after, SAMPLES),
                middle: after.height() / 2.0,
                is_first: index >= active.occurred && index == hit.group,
                is_last: frame.to >= hit.during.to && is_last_of_group(index, hit),
            }));
        }
        for it in self.projectiles.iter().filter(|it| !has_touched(it.owner.id, it.serial, it.hit.index)) {
            let (name, hit, (from, metres)) = (tables[it.hit.the_move].name, &tables[it.hit], flight(it, tables));
            let (volumes, is_first) = (vec![Capsule::new(from, it.position, hit.width / 2.0)], it.flown < 1.5 * metres);
            let (by, serial, middle, is_last) = (it.owner, it.serial, it.height, it.spent);
            paths.push(AttackPath { by, serial, name, hit, volumes, middle, is_first, is_last });
        }
        paths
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
        max_health: Some(fighter.state.stats.max_health)
            .filter(|&it| it != fighter.definition().stats.max_health)
            .map(rounded),
        doing: Doing { state: if fighter.is_alive() { State::Free } else { State::Dead }, ..Doing::default() },
        ..Pose::default()
    }
}

type ByNode<T> = Vec<(NodeId, T)>;

/// Each node's last answer in source order, and what those nodes found.
pub(super) fn settled(mut answers: Vec<(NodeId, Answer, String)>) -> (ByNode<Answer>, ByNode<String>) {
    answers.reverse();
    answers.sort_by_key(|&(node, ..)| node);
    answers.dedup_by_key(|&mut (node, ..)| node);
    let statuses = answers.iter().map(|&(node, answer, _)| (node, answer)).collect();
    (
        statuses,
        answers.into_iter().filter(|(.., found)| !found.is_empty()).map(|(node, _, found)| (node, found)).collect(),
    )
}

fn pose(fighter: FighterView, mid_step: MidStep, world: &World, cast: &Cast) -> Pose {
    let (outward, MidStep { answers, rule_answers, refusal, move_refusal, decided, token }) =
        (outward_pose(fighter), mid_step);
    let Some((decided, doing)) = decided else { return outward };
    let ((answers, findings), index_of) = (settled(answers), |id| cast.index_of(world.fighter(id)?));
    let shown = rule_answers.into_iter().filter_map(|((rule, node), answer, found)| {
        Some((
            first_node_of(rule, cast.shown_rules(decided.character), &world.content().0.rules)? + node,
            answer,
            found,
        ))
    });
    let (rule_answers, rule_findings) = settled(shown.collect());
    let current = decided.current(fighter.tables());
    Pose {
        doing: Doing {
            state: if fighter.is_alive() { doing.state } else { State::Dead },
            token: token.and_then(index_of),
            ..doing
        },
        the_move: current.map(|(the_move, _)| the_move.name),
        refusal: refusal.as_ref().map(|(reason, _)| reason.name().into()),
        refusal_values: refusal.map(|(_, values)| values).unwrap_or_default(),
        move_frame: current.map_or(0, |(_, frame)| frame.from.frame().max(0)),
        answers,
        findings,
        volumes: volumes(&decided, fighter, world),
        ring_place: decided
            .walking
            .and_then(|it| it.ring_place)
            .zip(decided.default_target.or(decided.target).and_then(index_of))
            .map(|(place, round)| RingPlace { round, offset: place.to_array().map(milli) }),
        vars: fighter.vars().map(|(var, value)| describe_var(var, value)).collect::<Vec<_>>().join(", "),
        meters: fighter.meters().map(|(_, value, _)| (value * 1e3).round() / 1e3).collect(),
        move_refusal,
        rule_answers,
        rule_findings,
        ..outward
    }
}

fn doing(fighter: FighterView) -> Doing {
    let (it, tables) = (fighter.state, fighter.tables());
    let state = match it.activity(tables) {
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
        invulnerable: it.is_invulnerable(tables),
        armoured: it.is_armoured(tables),
        ends: it.current(tables).is_some_and(|(the_move, frame)| frame.to >= the_move.duration()),
        token: None,
        pool: fighter.token().and_then(|(_, pool)| pool),
        hit: it
            .current(tables)
            .and_then(|(the_move, frame)| {
                (1..)
                    .zip(&the_move.hits[1..])
                    .filter(|(_, hit)| hit.during.from < frame.to.max(frame.from + Time::TICK))
                    .last()
            })
            .map(|(index, _)| index),
        forced: it.is_forced(),
        absent: false,
    }
}

/// The melee hits that are active in this frame, each with its index. Hit-stop holds one active.
fn live_hits<'a>(fighter: &Fighter, tables: &'a Tables) -> impl Iterator<Item = (u8, &'a Hit)> + use<'a> {
    fighter.current(tables).into_iter().flat_map(|(the_move, frame)| {
        let span = TimeSpan { to: frame.to.max(frame.from + Time::TICK), ..frame };
        the_move.hits_during(span).filter(|(_, hit)| hit.is_melee_attack())
    })
}

/// A hit's volume at the start of the frame, and after each of so many steps through it.
fn path(decided: &Fighter, (hit, frame): (&Hit, TimeSpan), after: FighterView, steps: u8) -> Vec<Capsule> {
    let span = frame.clip(hit.during);
    let at = |t: f32| {
        let (feet, time) = (decided.position.lerp(after.state.position, t), (span.to - span.from).scaled(t.into()));
        hit.volume(after.definition().body, feet, decided.facing, span.from + time)
    };
    (0..=steps).map(|step| at(f32::from(step) / f32::from(steps))).collect()
}

/// The paths of its hits as they are drawn: at the height that they have for the nearest enemy.
fn volumes(decided: &Fighter, after: FighterView, world: &World) -> Vec<[i64; 7]> {
    let Some((_, frame)) = decided.current(after.tables()) else { return Vec::new() };
    let mut volumes = Vec::new();
    for (_, hit) in live_hits(decided, after.tables()) {
        let nearest = nearest_enemy(world, decided.side, decided.position);
        let shift = nearest.map_or(0.0, |it| hit.height_shift(after.height() / 2.0, it.definition().body));
        volumes.extend(path(decided, (hit, frame), after, 2).into_iter().map(|Capsule { segment, radius }| {
            let (a, b) = (segment.a, segment.b);
            [a.x, a.y + shift, a.z, b.x, b.y + shift, b.z, radius].map(milli)
        }));
    }
    volumes.dedup();
    volumes
}
