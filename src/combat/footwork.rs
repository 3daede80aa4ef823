//! Turning and walking.

use glam::Vec2;

use super::Actor;
use super::geometry::{right_of, turned_toward};

impl Actor<'_> {
    fn seconds(&self) -> f32 {
        self.me.dt().as_seconds() as f32
    }

    /// Turns toward a direction of any length, and answers whether the body now faces it.
    pub fn turn(&mut self, direction: Vec2) -> bool {
        let Some(goal) = direction.try_normalize() else { return true };
        if self.me.facing != goal && !std::mem::replace(&mut self.has_turned, true) {
            let radians = self.character.turn_speed.to_radians() * self.seconds();
            self.me.facing = turned_toward(self.me.facing, goal, radians);
        }
        self.me.facing == goal
    }

    /// Walks along a direction of length 1 or less, for at most `limit` metres.
    pub fn walk(&mut self, direction: Vec2, limit: f32) {
        self.intent.stride = direction * (self.character.speed * self.seconds()).min(limit);
    }

    /// Walks to the right (or, with -1, the left) around the point at `offset`, keeping the distance.
    pub fn circle(&mut self, offset: Vec2, side: f32) {
        self.walk(right_of(offset.normalize_or(self.me.facing)) * side, f32::MAX);
        self.intent.stride = offset - (offset - self.intent.stride).normalize_or_zero() * offset.length();
    }
}
