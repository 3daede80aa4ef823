//! A move as data, and a move in progress.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};
use parry3d::shape::Capsule;
use serde::{Deserialize, Serialize};

use super::space::geometry::{Aabb2, flat, right_of, to_world, turned};
use super::{Amount, Body, FighterId};
use crate::{Name, Names, Time};

/// A move's place among the content's moves, which are sorted by name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct MoveId(pub u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    #[default]
    Melee,
    Projectile,
}

/// A part of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// Before it can strike.
    Windup,
    /// While it can.
    Active,
    /// After.
    Recovery,
}

/// `[from, to)`, in time since a move began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TimeSpan {
    pub from: Time,
    pub to: Time,
}

impl TimeSpan {
    pub fn contains(self, time: Time) -> bool {
        self.from <= time && time < self.to
    }

    pub fn is_empty(self) -> bool {
        self.to <= self.from
    }

    /// The part that lies in both.
    pub fn clip(self, other: TimeSpan) -> TimeSpan {
        TimeSpan { from: self.from.max(other.from), to: self.to.min(other.to) }
    }

    /// How much of it has passed by `time`, from 0 to 1.
    pub fn progress(self, time: Time) -> f32 {
        if time <= self.from {
            0.0
        } else if time >= self.to {
            1.0
        } else {
            (time - self.from).share_of(self.to - self.from)
        }
    }
}

/// A volume other than the straight thrust. Offsets are `[right, up, forward]` from the middle of the body.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sweep {
    /// Degrees covered over the active frames, from right to left. Negative goes from left to right.
    pub arc: f32,
    /// A ball of this radius, centred `reach` ahead.
    pub ball: Option<f32>,
    pub from: Option<Vec3>,
    pub to: Option<Vec3>,
    /// Metres above the middle of the body.
    pub up: Option<f32>,
}

impl Sweep {
    /// Whether the move sets the height of its volume, which is then the same for every victim.
    pub fn has_own_height(&self) -> bool {
        self.up.is_some() || self.to.is_some()
    }
}

/// A melee volume as `[right, up, forward]` from the middle of the body, before any arc turns it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hitbox {
    ends: [Vec3; 2],
    radius: f32,
    /// How far from the body's axis it gets.
    pub range: f32,
    /// The ground that it covers over its whole arc, as `(right, forward)`.
    bounds: [Vec2; 2],
}

impl Hitbox {
    pub fn new(reach: f32, width: f32, sweep: Sweep) -> Hitbox {
        let (half, ahead) = (width / 2.0, |metres: f32| Vec3::Z * metres);
        let (ends, radius) = match sweep {
            Sweep { ball: Some(radius), .. } => ([ahead(reach); 2], radius),
            Sweep { from, to: Some(to), .. } => ([from.unwrap_or_default(), to], half),
            // The round ends stay within the axis and `reach`.
            _ => ([ahead(half.min(reach - half)), ahead(reach - half)], half),
        };
        let range = flat(ends[0]).length().max(flat(ends[1]).length()) + radius;
        let [a, b] = ends.map(|end| {
            let (end, length) = (flat(end), flat(end).length());
            if sweep.arc == 0.0 {
                return [end; 2];
            }
            let widest = (libm::atan2f(end.x.abs(), end.y) + sweep.arc.abs().to_radians() / 2.0).min(PI);
            let aside = length * libm::sinf(widest.min(PI / 2.0));
            [Vec2::new(-aside, length * libm::cosf(widest)), Vec2::new(aside, length)]
        });
        let bounds = [a[0].min(b[0]) - radius, a[1].max(b[1]) + radius];
        Hitbox { ends: ends.map(|end| end + Vec3::Y * sweep.up.unwrap_or(0.0)), radius, range, bounds }
    }

    /// The height of its underside, from the middle of the body.
    pub fn lowest(&self) -> f32 {
        self.ends[0].y.min(self.ends[1].y) - self.radius
    }
}

/// `docs/reference.md` describes each key.
#[derive(Clone, Debug, Default)]
pub(crate) struct Move {
    pub name: Name,
    pub windup: Time,
    pub active: Time,
    pub recovery: Time,
    pub kind: Kind,
    pub speed: f32,
    pub reach: f32,
    pub width: f32,
    pub sweep: Sweep,
    /// Worked out from the three above by [`Hitbox::new`].
    pub hitbox: Hitbox,
    pub damage: Amount,
    pub hitstun: Time,
    pub blockstun: Time,
    pub hitstop: u32,
    pub push: f32,
    pub launch: f32,
    pub posture_damage: Amount,
    pub stagger: Option<Time>,
    pub combo_weight: Amount,
    pub heal: Amount,
    pub next: Option<MoveId>,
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
    pub unblockable: bool,
    pub unparryable: bool,
    /// With its kind, `unblockable` and `unparryable`.
    pub tags: Names,
    pub substate: u32,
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

    /// Whether it can strike anyone, unlike a roll or a drink.
    pub fn is_attack(&self) -> bool {
        self.active > Time::ZERO && (self.reach > 0.0 || self.sweep.ball.is_some() || self.sweep.to.is_some())
    }

    /// Whether it strikes with a volume of its own, unlike a shot.
    pub fn is_melee_attack(&self) -> bool {
        self.kind == Kind::Melee && self.is_attack()
    }

    /// Metres by which its volume or projectile is raised (or, if negative, lowered) for a victim, so that height alone
    /// makes no attack miss. `middle` is the height of its owner's middle above the owner's feet.
    pub fn height_shift(&self, middle: f32, victim: Body) -> f32 {
        if self.sweep.has_own_height() { 0.0 } else { victim.nearest_full_width(middle) - middle }
    }

    /// The melee volume in world space, `time` into the move.
    pub fn volume(&self, body: Body, feet: Vec3, mut facing: Vec2, time: Time) -> Capsule {
        if self.sweep.arc != 0.0 {
            facing = turned(facing, self.sweep.arc.to_radians() * (0.5 - self.active_frames().progress(time)));
        }
        let (hitbox, middle) = (&self.hitbox, feet + Vec3::Y * (body.height / 2.0));
        let place = |offset| middle + to_world(offset, facing);
        Capsule::new(place(hitbox.ends[0]), place(hitbox.ends[1]), hitbox.radius)
    }

    /// Metres from its volume or projectile to a victim. `middle` is as for [`Move::height_shift`].
    pub fn gap(&self, volume: &Capsule, middle: f32, victim: Body, feet: Vec3) -> f32 {
        super::space::geometry::gap(volume, &victim.at(feet - Vec3::Y * self.height_shift(middle, victim)))
    }

    /// The most by which its arc can close on a victim during `span`, if that is never more than `distance` away.
    pub(super) fn arc_length(&self, span: TimeSpan, distance: f32) -> f32 {
        if self.sweep.arc == 0.0 {
            return 0.0;
        }
        let active = self.active_frames();
        self.sweep.arc.abs().to_radians()
            * self.hitbox.range.min(distance)
            * (active.progress(span.to) - active.progress(span.from))
    }

    /// False only if the volume, with all of its lunge, cannot touch a body of that radius at `offset` from the feet.
    pub(super) fn may_reach(&self, offset: Vec2, facing: Vec2, radius: f32) -> bool {
        let (place, lunge) = (Vec2::new(offset.dot(right_of(facing)), offset.dot(facing)), flat(self.lunge));
        let (path, [least, greatest]) = ([lunge.min(Vec2::ZERO), lunge.max(Vec2::ZERO)], self.hitbox.bounds);
        let within =
            |least, greatest, metres: f32| place.clamp(least, greatest).distance_squared(place) <= metres * metres;
        // The slack covers rounding, which grows far from the origin.
        let radius = radius + 0.05;
        within(least + path[0], greatest + path[1], radius) & within(path[0], path[1], self.hitbox.range + radius)
    }

    /// The ground that the melee volume can cover while the body goes from `from` to `to`.
    pub(super) fn aabb(&self, from: Vec2, to: Vec2, facing: Vec2) -> Aabb2 {
        if self.sweep.arc != 0.0 {
            return Aabb2::along(from, to, self.hitbox.range);
        }
        let hitbox = &self.hitbox;
        let [a, b] = hitbox.ends.map(|end| flat(to_world(end, facing)));
        Aabb2::along(from.min(to) + a.min(b), from.max(to) + a.max(b), hitbox.radius)
    }
}

/// A move in progress.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ActiveMove {
    pub id: MoveId,
    /// Counts the fighter's moves from 1, and so tells this one from every other.
    pub serial: u32,
    pub began: Time,
    /// How long the last moment of the windup is held.
    pub delay: Time,
    /// Whom a tracking move follows.
    pub tracked: Option<FighterId>,
    pub occurred: bool,
    pub is_counter: bool,
    /// Whoever began it has let go of it, and another may take it over.
    pub orphan: bool,
}

impl ActiveMove {
    /// Where the move is, in the frames that its author wrote, when the fighter's clock shows `clock`.
    pub fn time(&self, the_move: &Move, clock: Time) -> Time {
        let elapsed = clock - self.began;
        if elapsed < the_move.windup { elapsed } else { (elapsed - self.delay).max(the_move.windup - Time::TICK) }
    }
}
