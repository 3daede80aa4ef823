//! One frame of a film.
//!
//! A fighter's state is that against which the frame's contacts were judged: after everyone has decided, and before
//! anyone is struck. Its place, health, posture and combo count are those at the end of the frame.

use glam::Vec3;
use indexmap::IndexSet;
use serde::Serialize;

use crate::combat::{Fighter, FighterId, Phase, Refusal};
use crate::tree::{NodeId, Status};
use crate::world::Watcher;
use crate::{FighterView, Name, World};

/// What many frames have in common. Each is kept once, and named by its index.
pub(super) type Pool = IndexSet<Shared>;

#[derive(Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
pub(super) enum Shared {
    Text(String),
    Doing(Doing),
    /// Something for each of some nodes.
    ByNode(Vec<(NodeId, usize)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub(super) struct Doing {
    state: &'static str,
    #[serde(rename = "move")]
    the_move: Option<Name>,
    hurtbox: Option<u8>,
    guarding: bool,
    held: bool,
    can_counter: bool,
    invulnerable: bool,
    armoured: bool,
    refusal: Option<&'static str>,
}

/// The cast, the fighters, and each projectile's centre and radius.
#[derive(Debug, Serialize)]
pub(super) struct Shot(usize, Vec<Row>, Vec<[f32; 4]>);

/// Feet, facing, health, posture, combo count, [`Doing`], the frame of its move, its tree's statuses and values if it
/// ticked, its hit volumes as two ends and a radius, and its vars in words.
#[derive(Debug, Serialize)]
struct Row([f32; 3], f32, f32, f32, f32, usize, i64, Option<[usize; 2]>, Vec<[f32; 7]>, usize);

/// What is seen of one fighter in the middle of a step.
#[derive(Debug, Default)]
struct Glimpse {
    statuses: Vec<(NodeId, usize)>,
    values: Vec<(NodeId, usize)>,
    refusal: Option<Refusal>,
    decided: Option<(Fighter, Doing)>,
}

/// Watches one step.
pub(super) struct Camera<'a> {
    pool: &'a mut Pool,
    /// By slot.
    glimpses: Vec<Glimpse>,
}

impl Watcher for Camera<'_> {
    fn watches(&self, _: FighterId) -> bool {
        true
    }

    fn answered(&mut self, who: FighterId, node: NodeId, status: Status, explain: &mut dyn FnMut() -> String) {
        let (glimpse, values) = (&mut self.glimpses[who.slot()], explain());
        let status = match status {
            Status::Success => 0,
            Status::Failure => 1,
            Status::Running => 2,
        };
        glimpse.statuses.push((node, status));
        if !values.is_empty() {
            glimpse.values.push((node, self.pool.insert_full(Shared::Text(values)).0));
        }
    }

    fn refused(&mut self, who: FighterId, reason: Refusal) {
        self.glimpses[who.slot()].refusal = Some(reason);
    }

    fn decided(&mut self, world: &World) {
        for (fighter, glimpse) in world.fighters().zip(&mut self.glimpses) {
            glimpse.decided = Some((*fighter.state, doing(fighter, glimpse.refusal)));
        }
    }
}

impl<'a> Camera<'a> {
    pub fn new(pool: &'a mut Pool, fighters: usize) -> Camera<'a> {
        Camera { pool, glimpses: std::iter::repeat_with(Glimpse::default).take(fighters).collect() }
    }

    /// Call after the step.
    pub fn develop(self, world: &World, cast: usize) -> Shot {
        let mut share = |shared| self.pool.insert_full(shared).0;
        let rows = world.fighters().zip(self.glimpses).filter_map(|(fighter, glimpse)| {
            let (decided, doing) = glimpse.decided?;
            let doing = Doing { state: if fighter.is_alive() { doing.state } else { "dead" }, ..doing };
            let has_ticked = !glimpse.statuses.is_empty();
            Some(Row(
                fighter.position().map(short),
                short(fighter.facing()),
                short(fighter.health()),
                short(fighter.posture()),
                short(fighter.combo()),
                share(Shared::Doing(doing)),
                decided.current(fighter.rules()).map_or(0, |(_, frame)| frame.from.frame()),
                has_ticked.then(|| [glimpse.statuses, glimpse.values].map(|list| share(Shared::ByNode(list)))),
                volumes(&decided, fighter),
                share(Shared::Text(
                    fighter.vars().map(|(var, value)| var.describe(value)).collect::<Vec<_>>().join(", "),
                )),
            ))
        });
        let shots = world.projectiles().map(|it| Vec3::from(it.position).extend(it.radius).to_array().map(short));
        Shot(cast, rows.collect(), shots.collect())
    }
}

/// To three places.
fn short(value: f32) -> f32 {
    ((f64::from(value) * 1e3).round() / 1e3) as f32
}

fn doing(fighter: FighterView, refusal: Option<Refusal>) -> Doing {
    let (it, rules, character) = (fighter.state, fighter.rules(), fighter.definition());
    let state = match it.current(rules) {
        Some((the_move, frame)) => match the_move.phase(frame.from) {
            _ if !frame.clip(the_move.active_frames()).is_empty() => "active",
            Phase::Windup => "windup",
            Phase::Active => "active",
            Phase::Recovery => "recovery",
        },
        None if it.is_parry_open(character, it.clock + it.dt()) => "parry",
        None if it.parry.is_some() => "parry_recovery",
        None if it.in_hitstun() => "hitstun",
        None if it.launched => "launched",
        None if it.in_blockstun() => "blockstun",
        None if it.stance.guarding => "guard",
        None => "free",
    };
    Doing {
        state,
        the_move: it.current(rules).map(|(the_move, _)| the_move.name),
        hurtbox: it.stance.isolated,
        guarding: it.stance.guarding,
        held: it.is_alive() && it.hitstop > 0,
        can_counter: fighter.armed_against().is_some(),
        invulnerable: it.is_invulnerable(rules),
        armoured: it.is_armoured(rules),
        refusal: refusal.map(Refusal::name),
    }
}

/// The melee volume along its path through the frame. Hit-stop shows it where it was held.
fn volumes(decided: &Fighter, after: FighterView) -> Vec<[f32; 7]> {
    let Some((the_move, frame)) = decided.current(after.rules()).filter(|(it, _)| it.is_melee_attack()) else {
        return Vec::new();
    };
    let span = frame.clip(the_move.active_frames());
    if span.is_empty() && !the_move.active_frames().contains(frame.from) {
        return Vec::new();
    }
    let at = |t: f32| {
        let (feet, time) = (decided.position.lerp(after.state.position, t), (span.to - span.from).scaled(t.into()));
        let volume = the_move.volume(after.definition().body, feet, decided.facing, span.from + time);
        let (a, b) = (volume.segment.a, volume.segment.b);
        [a.x, a.y, a.z, b.x, b.y, b.z, volume.radius].map(short)
    };
    let mut volumes = [0.0, 0.5, 1.0].map(at).to_vec();
    volumes.dedup();
    volumes
}
