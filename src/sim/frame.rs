//! One frame of a fight as plain data: what a recording keeps, a viewer draws and `--why` explains.
//!
//! A fighter's state is that against which the frame's contacts were judged: after everyone has decided, and before
//! anyone is struck. Its place, health, posture and combo count are those at the end of the frame.
//!
//! The types here that serialise are part of replay format 2: add fields with defaults, and change none.

use serde::{Deserialize, Serialize};

use crate::Name;
use crate::scenario::Record;
use crate::tree::NodeId;

#[derive(Clone, Debug, Default)]
pub(super) struct Frame {
    /// By slot.
    pub poses: Vec<Pose>,
    pub projectiles: Vec<ProjectilePose>,
    pub records: Vec<Record>,
    /// A `missed` for each attack that has ended with no contact, and a `changed` for each value of a contact that a rule
    /// changed. They are no events of the world.
    pub notes: Vec<Record>,
}

impl Frame {
    pub fn is_last(&self) -> bool {
        self.records.last().is_some_and(|record| record.event == "finished")
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Pose {
    /// Its feet in millimetres, and its facing in hundredths of a degree.
    pub place: [i64; 4],
    pub health: f64,
    pub posture: f64,
    pub combo: f64,
    pub doing: Doing,
    pub the_move: Option<Name>,
    /// Why its attack button did not counter, if it tried to.
    pub refusal: Option<Name>,
    /// The values behind that, in words.
    pub refusal_values: String,
    /// How many whole frames into that move it is.
    pub move_frame: i64,
    /// The last answer of each node that ran, in source order. Empty if its tree did not tick.
    pub answers: Vec<(NodeId, Answer)>,
    /// What those nodes found, in words.
    pub findings: Vec<(NodeId, String)>,
    /// Its hit volume along its path: two ends and a radius, in millimetres.
    pub volumes: Vec<[i64; 7]>,
    pub ring_place: Option<RingPlace>,
    /// Its vars, in words.
    pub vars: String,
    /// In its role's order.
    pub meters: Vec<f64>,
    /// If a `set` has made it differ from its role's.
    pub max_health: Option<f64>,
    /// Why a move that a press is waiting for cannot begin, in words.
    pub move_refusal: String,
    /// As `answers` and `findings`, for the nodes of its role's rules.
    pub rule_answers: Vec<(NodeId, Answer)>,
    pub rule_findings: Vec<(NodeId, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) enum Answer {
    #[serde(rename = "s")]
    Success,
    #[serde(rename = "f")]
    Failure,
    #[serde(rename = "r")]
    Running,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Doing {
    pub state: State,
    pub hurtbox: Option<u8>,
    pub guarding: bool,
    /// By hit-stop.
    pub held: bool,
    pub can_counter: bool,
    pub invulnerable: bool,
    pub armoured: bool,
    /// Its move runs out with this frame.
    pub ends: bool,
    /// The slot of the target whose token it holds.
    pub token: Option<usize>,
    /// That token's pool, unless it is `melee`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pool: Option<Name>,
    /// The index of the latest hit of its move to have begun, if that is not the first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hit: Option<u8>,
    /// Its move was forced on it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub forced: bool,
    /// In a recording of a game, it has yet to be spawned or has been despawned. Its state is then `Dead`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub absent: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum State {
    #[default]
    Free,
    Guard,
    Windup,
    Active,
    Recovery,
    Parry,
    ParryRecovery,
    Hitstun,
    Blockstun,
    Launched,
    GuardBroken,
    Dead,
}

/// A projectile, in millimetres. One that was spent in this frame is where that happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct ProjectilePose {
    pub at: [i64; 3],
    pub radius: i64,
    /// Its direction, as a metre of `x` and `z`.
    #[serde(default)]
    pub heading: [i64; 2],
    /// How far it came in this frame.
    #[serde(default)]
    pub flown: i64,
}

/// Where a fighter that surrounds its target is to stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct RingPlace {
    /// The target's slot.
    pub round: usize,
    /// Millimetres of `x` and `z` from there.
    pub offset: [i64; 2],
}

/// In thousandths, rounded.
pub(super) fn milli(value: f32) -> i64 {
    (f64::from(value) * 1e3).round() as i64
}
