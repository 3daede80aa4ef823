//! The shape with which a melee hit strikes.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};

use crate::combat::space::geometry::flat;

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
    pub(super) ends: [Vec3; 2],
    pub(super) radius: f32,
    /// How far from the body's axis it gets.
    pub range: f32,
    /// The ground that it covers over its whole arc, as `(right, forward)`.
    pub(super) bounds: [Vec2; 2],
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
