//! Walls and pillars, and what they stop. They have no top, so all is worked out on the ground.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::combat::space::geometry::TOUCH;

/// The walls and pillars among which a world's fighters move. The default is open ground.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Arena {
    /// They are centred on the origin.
    pub walls: Option<Walls>,
    /// At most [`Arena::MOST_PILLARS`].
    pub pillars: Vec<Pillar>,
}

/// The outline of an arena.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Walls {
    /// A rectangle of so many metres along X and Z.
    Size([f32; 2]),
    /// A circle.
    Radius(f32),
}

/// A round column that nothing passes over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pillar {
    /// The middle of its foot. The height is ignored.
    pub at: [f32; 3],
    /// Metres.
    pub radius: f32,
}

impl Walls {
    /// The nearest place to `at` for a body of that radius.
    pub(crate) fn confine(self, at: Vec2, radius: f32) -> Vec2 {
        match self {
            Walls::Size(size) => {
                let most = (Vec2::from(size) / 2.0 - radius).max(Vec2::ZERO);
                at.clamp(-most, most)
            }
            Walls::Radius(own) => at.clamp_length_max((own - radius).max(0.0)),
        }
    }

    /// Whether all of a body of that radius is inside them.
    #[inline]
    pub(crate) fn hold(self, at: Vec2, radius: f32) -> bool {
        match self {
            Walls::Size(size) => (at.abs() + radius - TOUCH).cmple(Vec2::from(size) / 2.0).all(),
            Walls::Radius(own) => at.length() + radius - TOUCH <= own,
        }
    }

    /// The share of `step` that a body can take. One that is outside may go no farther out.
    pub(crate) fn clear_share(self, at: Vec2, radius: f32, step: Vec2) -> f32 {
        // A step that has slid along a wall must not be stopped by its own rounding error.
        if self.hold(at + step, radius) {
            return 1.0;
        }
        match self {
            Walls::Size(size) => {
                let along = |axis: usize| {
                    let room = size[axis] / 2.0 - radius - at[axis] * step[axis].signum();
                    if step[axis].abs() <= room.max(TOUCH / 10.0) { 1.0 } else { room.max(0.0) / step[axis].abs() }
                };
                along(0).min(along(1))
            }
            Walls::Radius(own) => {
                crossings(at, step, (own - radius).max(at.length())).map_or(0.0, |[_, exit]| exit.clamp(0.0, 1.0))
            }
        }
    }
}

impl Pillar {
    pub(crate) fn centre(&self) -> Vec2 {
        Vec2::new(self.at[0], self.at[2])
    }

    /// The unit vector from its middle to a body, and the metres between them. Those are negative if they overlap.
    fn gap_to(&self, at: Vec2, radius: f32) -> (Vec2, f32) {
        let (outward, metres) = (at - self.centre()).normalize_and_length();
        (outward, metres - self.radius - radius)
    }

    pub(crate) fn overlaps(&self, at: Vec2, radius: f32) -> bool {
        let least = (self.radius + radius - TOUCH).max(0.0);
        at.distance_squared(self.centre()) < least * least
    }

    /// The share of `step` that a body can take. One that is inside may go no farther in.
    pub(crate) fn clear_share(&self, at: Vec2, radius: f32, step: Vec2) -> f32 {
        if !meets_line(self.centre(), self.radius + radius - TOUCH, [at, at + step])
            || step.dot(self.centre() - at) <= 0.0
        {
            return 1.0;
        }
        crossings(at - self.centre(), step, self.radius + radius).map_or(1.0, |[entry, _]| entry.clamp(0.0, 1.0))
    }
}

/// The two shares of `step` at which a line from `at` crosses a circle round the origin.
/// It is in `f64` because the circle may be a thousand times the step.
fn crossings(at: Vec2, step: Vec2, radius: f32) -> Option<[f32; 2]> {
    let (at, step, radius) = (at.as_dvec2(), step.as_dvec2(), f64::from(radius));
    let (squared, along) = (step.length_squared(), at.dot(step));
    let spread = along * along - squared * (at.length_squared() - radius * radius);
    (spread >= 0.0 && squared > 0.0).then(|| [-1.0, 1.0].map(|side| ((side * spread.sqrt() - along) / squared) as f32))
}

/// Whether a circle overlaps the line between two places.
pub(crate) fn meets_line(centre: Vec2, radius: f32, [from, to]: [Vec2; 2]) -> bool {
    let (offset, line) = (centre - from, to - from);
    let share = (offset.dot(line) / line.length_squared().max(1e-12)).clamp(0.0, 1.0);
    offset.distance_squared(line * share) < radius * radius
}

impl Arena {
    /// How many pillars an arena may have.
    pub const MOST_PILLARS: usize = 64;
    /// The least and the most metres of a size or a radius.
    pub(crate) const SIZES: [f64; 2] = [0.1, 2000.0];

    #[inline]
    pub(crate) fn is_open(&self) -> bool {
        self.walls.is_none() && self.pillars.is_empty()
    }

    /// Whether a body of that radius is within the walls and outside the pillars.
    pub(crate) fn has_room(&self, at: Vec2, radius: f32) -> bool {
        self.walls.is_none_or(|walls| walls.hold(at, radius)) && !self.pillars.iter().any(|it| it.overlaps(at, radius))
    }

    /// Whether a pillar lies within `margin` of the line between two places.
    #[inline]
    pub(crate) fn obstructs(&self, line: [Vec2; 2], margin: f32) -> bool {
        self.pillars.iter().any(|it| meets_line(it.centre(), it.radius + margin, line))
    }

    /// The share of `step` that a body can take before a wall or a pillar stops it.
    #[inline]
    pub(crate) fn clear_share(&self, at: Vec2, radius: f32, step: Vec2) -> f32 {
        let to_walls = self.walls.map_or(1.0, |walls| walls.clear_share(at, radius, step));
        self.pillars.iter().fold(to_walls, |least, it| least.min(it.clear_share(at, radius, step)))
    }

    /// Turns a step into a wall or a pillar into a step along it, which is no longer. Another may still be in its way.
    pub(crate) fn slide(&self, at: Vec2, radius: f32, mut step: Vec2) -> Vec2 {
        for pillar in &self.pillars {
            let (outward, gap) = pillar.gap_to(at, radius);
            if pillar.clear_share(at, radius, step) < 1.0 {
                step -= outward * (step.dot(outward) + gap.max(0.0)).min(0.0);
            }
        }
        let walls = self.walls.filter(|walls| !walls.hold(at + step, radius));
        walls.map_or(step, |walls| (walls.confine(at + step, radius) - at).clamp_length_max(step.length()))
    }

    /// What takes a body out of the walls and pillars that it overlaps.
    pub(crate) fn way_out(&self, at: Vec2, radius: f32) -> Vec2 {
        let out_of_pillars = self.pillars.iter().filter(|it| it.overlaps(at, radius)).fold(Vec2::ZERO, |sum, it| {
            let (outward, gap) = it.gap_to(at, radius);
            sum - outward * gap
        });
        self.walls.map_or(out_of_pillars, |walls| out_of_pillars + (walls.confine(at, radius) - at))
    }
}
