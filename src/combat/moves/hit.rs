//! One hit of a move: when it is active, the volume that it strikes with, and what it does to a victim.

use glam::{Vec2, Vec3};
use parry3d::shape::Capsule;

use crate::combat::fighter::amount::Amount;
use crate::combat::moves::hitbox::{Hitbox, Sweep};
use crate::combat::moves::span::TimeSpan;
use crate::combat::space::geometry;
use crate::combat::space::geometry::{Aabb2, Body, flat, right_of, to_world, turned};
use crate::{Names, Time};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum HitKind {
    #[default]
    Melee,
    Projectile,
}

/// What a contact does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Effects {
    pub damage: Amount,
    pub posture_damage: Amount,
    pub push: f32,
    pub launch: f32,
    pub hitstun: Time,
    pub blockstun: Time,
    /// World frames.
    pub hitstop: u32,
}

/// `docs/reference.md` describes each key.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hit {
    pub during: TimeSpan,
    /// The hits of a move that share this number strike a victim once between them.
    pub group: u8,
    pub kind: HitKind,
    pub speed: f32,
    /// Degrees.
    pub max_pitch: f32,
    pub reach: f32,
    pub width: f32,
    pub sweep: Sweep,
    /// Worked out from the three above by [`Hitbox::new`].
    pub hitbox: Hitbox,
    pub effects: Effects,
    pub stagger: Option<Time>,
    pub combo_weight: Amount,
    pub unblockable: bool,
    pub unparryable: bool,
    /// With its kind, `unblockable` and `unparryable`.
    pub tags: Names,
    pub cues: Names,
}

impl Hit {
    pub fn has_shape(&self) -> bool {
        self.reach > 0.0 || self.sweep.ball.is_some() || self.sweep.to.is_some()
    }

    /// Whether it can strike anyone. The one hit of a roll or a drink cannot.
    pub fn is_attack(&self) -> bool {
        !self.during.is_empty() && self.has_shape()
    }

    /// Whether it strikes with a volume of its own, unlike a shot.
    pub fn is_melee_attack(&self) -> bool {
        self.kind == HitKind::Melee && self.is_attack()
    }

    /// The time within `span` at which its volume first touches `target`, while its owner's feet are at `feet(time)`.
    /// No point of the volume may move farther than `metres` in all.
    pub fn first_touch(
        &self,
        (body, facing): (Body, Vec2),
        span: TimeSpan,
        feet: impl Fn(Time) -> Vec3,
        metres: f32,
        target: &Capsule,
    ) -> Option<Time> {
        let time_at = |share: f32| span.from + (span.to - span.from).scaled(share.into());
        let volume = |share| self.volume(body, feet(time_at(share)), facing, time_at(share));
        geometry::first_touch(volume, metres, target).map(time_at)
    }

    /// Metres by which its volume or projectile is raised (or, if negative, lowered) for a victim, so that height alone
    /// makes no attack miss. `middle` is the height of its owner's middle above the owner's feet.
    pub fn height_shift(&self, middle: f32, victim: Body) -> f32 {
        if self.sweep.has_own_height() { 0.0 } else { victim.nearest_full_width(middle) - middle }
    }

    /// The melee volume in world space, `time` into the move.
    pub fn volume(&self, body: Body, feet: Vec3, mut facing: Vec2, time: Time) -> Capsule {
        if self.sweep.arc != 0.0 {
            facing = turned(facing, self.sweep.arc.to_radians() * (0.5 - self.during.progress(time)));
        }
        let (hitbox, middle) = (&self.hitbox, feet + Vec3::Y * (body.height / 2.0));
        let place = |offset| middle + to_world(offset, facing);
        Capsule::new(place(hitbox.ends[0]), place(hitbox.ends[1]), hitbox.radius)
    }

    /// Metres from its volume or projectile to a victim. `middle` is as for [`Hit::height_shift`].
    pub fn gap(&self, volume: &Capsule, middle: f32, victim: Body, feet: Vec3) -> f32 {
        geometry::gap(volume, &victim.at(feet - Vec3::Y * self.height_shift(middle, victim)))
    }

    /// The most by which its arc can close on a victim during `span`, if that is never more than `distance` away.
    pub fn arc_length(&self, span: TimeSpan, distance: f32) -> f32 {
        if self.sweep.arc == 0.0 {
            return 0.0;
        }
        let active = self.during;
        self.sweep.arc.abs().to_radians()
            * self.hitbox.range.min(distance)
            * (active.progress(span.to) - active.progress(span.from))
    }

    /// False only if the volume, with all of the `lunge`, cannot touch a body of that radius at `offset` from the feet.
    pub fn may_reach(&self, offset: Vec2, facing: Vec2, lunge: Vec3, radius: f32) -> bool {
        let (place, lunge) = (Vec2::new(offset.dot(right_of(facing)), offset.dot(facing)), flat(lunge));
        let (path, [least, greatest]) = ([lunge.min(Vec2::ZERO), lunge.max(Vec2::ZERO)], self.hitbox.bounds);
        let within =
            |least, greatest, metres: f32| place.clamp(least, greatest).distance_squared(place) <= metres * metres;
        // The slack covers rounding, which grows far from the origin.
        let radius = radius + 0.05;
        within(least + path[0], greatest + path[1], radius) & within(path[0], path[1], self.hitbox.range + radius)
    }

    /// The ground that the melee volume can cover while the body goes from `from` to `to`.
    pub fn aabb(&self, from: Vec2, to: Vec2, facing: Vec2) -> Aabb2 {
        if self.sweep.arc != 0.0 {
            return Aabb2::along(from, to, self.hitbox.range);
        }
        let hitbox = &self.hitbox;
        let [a, b] = hitbox.ends.map(|end| flat(to_world(end, facing)));
        Aabb2::along(from.min(to) + a.min(b), from.max(to) + a.max(b), hitbox.radius)
    }
}
