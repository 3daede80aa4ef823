//! Shapes and directions. Everything is built in world space with `libm`, so all processors agree to the bit.
//!
//! A horizontal vector is a `Vec2` of world `(x, z)`.

use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};
use parry3d::query::details::closest_points_segment_segment_with_locations_nD as closest_locations;
use parry3d::query::{Ray, RayCast};
use parry3d::shape::{Capsule, Segment};

/// Metres within which two things count as touching, so that an edge typed as a round number is included.
pub(crate) const TOUCH: f32 = 1e-4;

pub(crate) fn flat(vector: Vec3) -> Vec2 {
    Vec2::new(vector.x, vector.z)
}

pub(crate) fn upright(vector: Vec2, y: f32) -> Vec3 {
    Vec3::new(vector.x, y, vector.y)
}

/// The unit vector of a facing in degrees: 0 is +Z and 90 is +X.
pub(crate) fn heading(degrees: f32) -> Vec2 {
    // Through `f64`, so that the four right angles come out exact.
    let (sin, cos) = libm::sincos(f64::from(degrees).to_radians());
    let snapped = |value: f64| if value.abs() < 1e-12 { 0.0 } else { value as f32 };
    Vec2::new(snapped(sin), snapped(cos))
}

/// The facing in degrees, from -180 to 180, of a vector of any length.
pub(crate) fn degrees(direction: Vec2) -> f32 {
    libm::atan2(direction.x.into(), direction.y.into()).to_degrees() as f32
}

/// The angle from 0 to 180 between a unit vector and a vector of any length.
pub(crate) fn degrees_between(facing: Vec2, direction: Vec2) -> f32 {
    degrees(Vec2::new(right_of(facing).dot(direction).abs(), facing.dot(direction) + 0.0))
}

/// Facing +Z, right is +X.
pub(crate) fn right_of(facing: Vec2) -> Vec2 {
    Vec2::new(facing.y, -facing.x)
}

/// `facing`, turned right by `radians`.
pub(crate) fn turned(facing: Vec2, radians: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(radians);
    facing * cos + right_of(facing) * sin
}

/// `facing`, turned toward the unit vector `goal` by at most `radians`. It is exactly `goal` once it gets there.
pub(crate) fn turned_toward(facing: Vec2, goal: Vec2, radians: f32) -> Vec2 {
    let (ahead, aside) = (facing.dot(goal), right_of(facing).dot(goal));
    // Within 45 degrees the angle is at most its tangent, which settles the usual small turn with no trigonometry.
    if aside.abs() <= ahead * radians.min(1.0) + 1e-6 && ahead > 0.0
        || libm::atan2f(aside.abs(), ahead) <= radians + 1e-5
    {
        return goal;
    }
    turned(facing, if aside < 0.0 { -radians } else { radians }).normalize_or(facing)
}

/// A `[right, up, forward]` offset, in world space.
pub(crate) fn to_world(offset: Vec3, facing: Vec2) -> Vec3 {
    upright(right_of(facing) * offset.x + facing * offset.z, offset.y)
}

/// An angle centred on a fighter's facing, edges included.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Arc {
    pub degrees: f32,
    least_dot: f32,
}

impl Arc {
    pub fn new(degrees: f32) -> Arc {
        Arc { degrees, least_dot: heading(degrees / 2.0).y - 1e-5 }
    }

    /// Both are unit vectors.
    pub fn covers(self, facing: Vec2, direction: Vec2) -> bool {
        facing.dot(direction) >= self.least_dot
    }
}

/// An upright capsule that stands on a fighter's feet.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Body {
    pub radius: f32,
    pub height: f32,
}

impl Body {
    pub(crate) fn at(self, feet: Vec3) -> Capsule {
        let middle = feet + Vec3::Y * (self.height / 2.0);
        let half = Vec3::Y * self.half_axis();
        Capsule::new(middle - half, middle + half, self.radius)
    }

    fn half_axis(self) -> f32 {
        (self.height / 2.0 - self.radius).max(0.0)
    }

    /// The height above its feet, nearest to `height`, at which the body is at its full width.
    pub fn nearest_full_width(self, height: f32) -> f32 {
        height.clamp(self.height / 2.0 - self.half_axis(), self.height / 2.0 + self.half_axis())
    }

    /// How far this body can go along the unit vector `direction` before it meets `other`, if within `limit`.
    /// That is a ray against one capsule of their summed size. On level ground they meet at their full widths.
    pub(crate) fn cast(self, feet: Vec3, direction: Vec2, limit: f32, other: (Body, Vec3)) -> Option<f32> {
        let (other, other_feet) = other;
        if flat(other_feet - feet).dot(direction) <= 0.0 {
            return None;
        }
        let half = self.half_axis() + other.half_axis();
        let middle = other_feet - feet + Vec3::Y * ((other.height - self.height) / 2.0).clamp(-half, half);
        let half = Vec3::Y * half;
        let summed = Capsule::new(middle - half, middle + half, self.radius + other.radius);
        summed.cast_local_ray(&Ray::new(Vec3::ZERO, upright(direction, 0.0)), limit + TOUCH, true)
    }
}

/// How far a ball can go along the unit vector `direction` before it meets `target`, if within `limit`.
pub(crate) fn cast_ball(centre: Vec3, radius: f32, direction: Vec3, limit: f32, mut target: Capsule) -> Option<f32> {
    target.radius += radius;
    target.cast_local_ray(&Ray::new(centre, direction), limit + TOUCH, true)
}

pub(crate) fn distance(a: &Segment, b: &Segment) -> f32 {
    // parry takes two segments of a few centimetres for parallel, by a fixed tolerance. In millimetres it does not.
    let [a0, a1, b0, b1] = [a.a, a.b, b.a, b.b].map(|point| (point - a.a) * 1024.0);
    let (on_a, on_b) = closest_locations((&a0, &a1), (&b0, &b1));
    a.point_at(&on_a).distance(b.point_at(&on_b))
}

/// Metres between two capsules; negative if they overlap.
pub(crate) fn gap(a: &Capsule, b: &Capsule) -> f32 {
    distance(&a.segment, &b.segment) - a.radius - b.radius
}

/// The first `t` in `0..=1` at which `moving(t)` touches `target`. No point of it may move faster than `speed`.
///
/// It advances by the gap that is left, so a fast or thin volume cannot skip over its target.
pub(crate) fn first_touch(moving: impl Fn(f32) -> Capsule, speed: f32, target: &Capsule) -> Option<f32> {
    const LEAST_STEP: f32 = 0.005;
    let mut t = 0.0;
    loop {
        let gap = gap(&moving(t), target);
        if gap <= TOUCH {
            return Some(t);
        }
        if t >= 1.0 || gap > speed * (1.0 - t) + TOUCH {
            return None;
        }
        t = (t + (gap.max(LEAST_STEP) / speed).max(1e-5)).min(1.0);
    }
}

/// A box on the ground, for the broad phase: its least corner and its negated greatest, so that each test is one comparison.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Aabb2(Vec4);

impl Aabb2 {
    /// It meets nothing and holds nothing.
    pub const NOWHERE: Aabb2 = Aabb2(Vec4::INFINITY);

    pub fn around(centre: Vec2, radius: f32) -> Aabb2 {
        Aabb2(Vec4::from((centre, -centre))).grown(radius)
    }

    pub fn along(from: Vec2, to: Vec2, radius: f32) -> Aabb2 {
        Aabb2(Vec4::from((from.min(to), -from.max(to)))).grown(radius)
    }

    pub fn grown(self, metres: f32) -> Aabb2 {
        Aabb2(self.0 - metres)
    }

    /// The least and the greatest.
    pub fn corners(self) -> [Vec2; 2] {
        [self.0.xy(), -self.0.zw()]
    }

    pub fn meets(self, other: Aabb2) -> bool {
        self.0.cmple(-other.0.zwxy()).all()
    }

    pub fn contains(self, other: Aabb2) -> bool {
        self.0.cmple(other.0).all()
    }
}
