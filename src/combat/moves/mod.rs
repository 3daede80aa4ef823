//! A move as data: a timeline of hits, and of windows in which the body is armoured, invulnerable and so on.

pub mod active;
pub mod choice;
pub mod frame_data;
pub mod hit;
pub mod hitbox;
pub mod span;

use glam::Vec3;

use crate::combat::Phase;
use crate::combat::fighter::amount::Amount;
use crate::combat::moves::hit::{Hit, HitKind};
use crate::combat::moves::span::TimeSpan;
use crate::{Name, Names, Time};

/// A move's place among the content's moves, which are sorted by name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct MoveId(pub u32);

/// One hit of a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct HitId {
    pub the_move: MoveId,
    pub index: u8,
}

impl MoveId {
    pub fn hit(self, index: u8) -> HitId {
        HitId { the_move: self, index }
    }
}

/// `docs/reference.md` describes each key.
#[derive(Clone, Debug, Default)]
pub(crate) struct Move {
    pub name: Name,
    /// Until the first hit begins.
    pub windup: Time,
    /// From there until every hit has ended.
    pub active: Time,
    pub recovery: Time,
    /// At least one, in the order in which they begin.
    pub hits: Vec<Hit>,
    /// Whether any of them can strike anyone, unlike a roll or a drink.
    pub is_attack: bool,
    pub heal: Amount,
    pub next: Option<MoveId>,
    pub followed_by: Option<MoveId>,
    /// Whether it has a `requires`, which the tree layer keeps and evaluates.
    pub has_requirement: bool,
    /// By the name of a meter.
    pub cost: Vec<(Name, f64)>,
    /// Moves and tags.
    pub cancel_into: Option<Names>,
    pub pass_through: TimeSpan,
    pub chain_at: Option<Time>,
    pub feint: bool,
    pub lunge: Vec3,
    pub lunge_during: Option<TimeSpan>,
    /// Degrees a second.
    pub tracking: f32,
    pub invulnerable: TimeSpan,
    pub armour: TimeSpan,
    pub cancel: TimeSpan,
    pub hover: TimeSpan,
    /// With those of its hits.
    pub tags: Names,
    pub substate: u32,
    pub data: crate::Data,
    pub cues: Names,
}

impl Move {
    pub fn duration(&self) -> Time {
        self.windup + self.active + self.recovery
    }

    pub fn active_frames(&self) -> TimeSpan {
        TimeSpan { from: self.windup, to: self.windup + self.active }
    }

    pub fn lunge_frames(&self) -> TimeSpan {
        self.lunge_during.unwrap_or(self.active_frames())
    }

    pub fn chain_time(&self) -> Time {
        self.chain_at.unwrap_or(self.windup + self.active)
    }

    pub fn phase(&self, time: Time) -> Phase {
        match self.active_frames() {
            active if time < active.from => Phase::Windup,
            active if time < active.to => Phase::Active,
            _ => Phase::Recovery,
        }
    }

    /// The hits of which some part lies in `span`, each with its index.
    #[inline]
    pub fn hits_during(&self, span: TimeSpan) -> impl Iterator<Item = (u8, &Hit)> {
        (0..).zip(&self.hits).filter(move |(_, hit)| !span.clip(hit.during).is_empty())
    }

    /// The share of its lunge that the body covers during `span`.
    pub fn lunge_share(&self, span: TimeSpan) -> f32 {
        self.lunge_frames().progress(span.to) - self.lunge_frames().progress(span.from)
    }

    /// How far from the body's axis, as it stands now, its first hit can get.
    pub fn range(&self) -> f32 {
        self.hits[0].hitbox.range + self.lunge.z.max(0.0)
    }

    pub fn cancels_into(&self, next: &Move) -> bool {
        self.cancel_into.is_none_or(|names| names.iter().any(|name| *name == next.name || next.tags.contains(name)))
    }

    /// Whether it turns or aims at a target.
    pub fn follows_a_target(&self) -> bool {
        self.tracking > 0.0 || self.hits.iter().any(|hit| hit.max_pitch > 0.0)
    }

    pub fn shoots(&self) -> bool {
        self.hits.iter().any(|hit| hit.kind == HitKind::Projectile)
    }
}
