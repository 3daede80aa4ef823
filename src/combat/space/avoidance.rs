//! Finds a heading that is clear of the bodies round a walker.
//!
//! If a body is in the way, the heading swings to one side, from tangent to tangent, until the way is clear, and it keeps
//! to that side until it can go straight again. Once it has swung well past a right angle the walker is in a pocket, and
//! it swings back only by degrees. That makes it follow the pocket's wall to the way out, as in the Pledge algorithm. A
//! body that moves is a velocity obstacle: it is judged by how it moves relative to the walker.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::Vec2;

use crate::combat::space::crowd::Gait;
use crate::combat::space::geometry::{right_of, turned};

/// How widely a detour passes a body, as a share of the look-ahead.
const CLEARANCE: f32 = 0.04;
/// Metres ahead within which a body counts as beside the walker, and is slid past.
const ABREAST: f32 = 1e-3;
/// Metres by which a walker with no other way counts on sliding past a body.
const SQUEEZE: f32 = 0.015;
/// Radians of detour past which a walker is in a pocket.
pub(crate) const POCKET: f32 = FRAC_PI_2 * 1.25;
/// The most bodies that one swing of the heading passes.
const MOST_TANGENTS: usize = 16;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Obstacle {
    pub offset: Vec2,
    /// The two radii together.
    pub radius: f32,
    /// Its velocity as a share of the walker's speed, and less than 1 in length.
    pub drift: Vec2,
    pub gait: Gait,
}

fn square(metres: f32) -> f32 {
    metres * metres
}

impl Obstacle {
    /// Whether the walker meets it on going so far along a heading.
    fn blocks(&self, heading: Vec2, metres: f32, margin: f32) -> bool {
        let (direction, speed) = (heading - self.drift).normalize_and_length();
        let along = self.offset.dot(direction);
        along > ABREAST
            && self.offset.distance_squared(direction * along.min(metres * speed)) < square(self.radius + margin)
    }

    /// The heading that just passes it on the right or, with a `side` of -1, on the left.
    fn tangent(&self, side: f32, clearance: f32) -> Vec2 {
        let (toward, distance) = self.offset.normalize_and_length();
        let sine = ((self.radius + clearance) / distance).min(1.0);
        let relative = toward * (1.0 - sine * sine).sqrt() + right_of(toward) * (sine * side);
        let across = self.drift.reject_from_normalized(relative);
        across + relative * (1.0 - across.length_squared()).sqrt()
    }
}

/// The bodies round one walker, and its course among them.
pub(crate) struct Surroundings<'a> {
    pub obstacles: &'a [Obstacle],
    /// The unit vector of its course, and how far along that the goal is.
    pub direction: Vec2,
    pub metres: f32,
    pub look_ahead: f32,
    /// Metres that are added to each body's radius.
    pub margin: f32,
}

impl Surroundings<'_> {
    /// The bodies in the way of a heading, short of the goal.
    pub fn blockers(&self, heading: Vec2) -> impl Iterator<Item = &Obstacle> {
        let progress = heading.dot(self.direction).max(1e-3);
        let metres = self.look_ahead.min(self.metres / progress);
        self.obstacles.iter().filter(move |it| it.blocks(heading, metres, self.margin))
    }

    /// The angle of the first clear heading, on swinging to one `side` from `angle` radians off the course.
    pub fn swing(&self, side: f32, mut angle: f32) -> Option<f32> {
        let mut heading = if angle == 0.0 { self.direction } else { turned(self.direction, side * angle) };
        for _ in 0..MOST_TANGENTS {
            let tangents = self.blockers(heading).map(|it| it.tangent(side, self.margin + CLEARANCE * self.look_ahead));
            let Some(widest) = tangents.min_by(|a, b| a.dot(heading).total_cmp(&b.dot(heading))) else {
                return (angle < TAU).then_some(side * angle);
            };
            angle += libm::atan2f(right_of(heading).dot(widest).abs(), heading.dot(widest));
            heading = widest;
        }
        None
    }

    /// The detour that follows `detour`, which may be unwound by `slack` radians in a pocket.
    /// A new one goes to the side `hand`, unless that is 0. `None` if the walker is boxed in.
    pub fn steer(&self, detour: f32, hand: f32, slack: f32) -> Option<f32> {
        // It may have slid into a place whose way out is no straight line.
        let squeezed = || Surroundings { margin: -SQUEEZE, ..*self }.next_detour(detour, hand, slack);
        self.next_detour(detour, hand, slack)
            .or_else(squeezed)
            .filter(|next| next.abs() <= POCKET || !self.is_shifting())
    }

    /// Whether some of the bodies are walking. A pocket among those will open by itself.
    pub fn is_shifting(&self) -> bool {
        self.obstacles.iter().any(|it| it.drift.length_squared() > square(0.5))
    }

    fn next_detour(&self, detour: f32, hand: f32, slack: f32) -> Option<f32> {
        if detour == 0.0 && hand != 0.0 {
            return self.swing(hand, 0.0);
        } else if detour == 0.0 {
            // Of two ways that are as good, everyone takes the right.
            return match [1.0, -1.0].map(|side| self.swing(side, 0.0)) {
                [Some(right), Some(left)] if -left < right - 1e-3 => Some(left),
                [right, left] => right.or(left),
            };
        }
        // Two who meet head on, each on a detour, may have chosen the same edge of the way. The one going left gives in.
        if detour < 0.0 {
            let heading = turned(self.direction, detour);
            if self.blockers(heading).any(|it| it.gait.veers_right && it.gait.velocity.dot(it.offset) < 0.0) {
                return self.swing(1.0, 0.0);
            }
        }
        self.swing(detour.signum(), if detour.abs() > POCKET { (detour.abs() - slack).max(0.0) } else { 0.0 })
    }
}
