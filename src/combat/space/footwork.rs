//! How a fighter turns and walks during its turn.

use glam::{Vec2, Vec3};

use crate::combat::space::geometry::{right_of, turned_toward};
use crate::combat::{Actor, Course, flat};

impl Actor<'_> {
    fn seconds(&self) -> f32 {
        self.me.dt().as_seconds() as f32
    }

    /// Metres that it can walk in this frame.
    pub fn step_length(&self) -> f32 {
        self.me.stats.speed * self.seconds()
    }

    /// Turns toward a direction of any length, and returns whether the body now faces it.
    pub fn turn(&mut self, direction: Vec2) -> bool {
        let Some(goal) = direction.try_normalize() else { return true };
        if self.me.facing != goal && !std::mem::replace(&mut self.has_turned, true) {
            let radians = self.me.stats.turn_speed.to_radians() * self.seconds();
            self.me.facing = turned_toward(self.me.facing, goal, radians);
        }
        self.me.facing == goal
    }

    /// Walks straight along a direction of length 1 or less, as a player does.
    pub fn walk(&mut self, direction: Vec2) {
        self.intent.stride = direction * self.step_length();
    }

    /// Follows a course, round other bodies. If nothing is in the way it goes at most `limit` metres.
    pub fn follow(&mut self, course: Course, limit: f32) {
        self.intent.has_right_of_way = self.fixed_target.is_some();
        self.intent.stride = match self.detour(course) {
            Some(direction) => direction * self.step_length(),
            None => course.direction * self.step_length().min(limit),
        };
    }

    /// Tells the game where its footwork leads.
    pub fn head_for(&mut self, goal: Vec3) {
        self.intent.goal = Some(goal);
    }

    /// The way that it walks in this frame.
    pub fn stride(&self) -> Vec2 {
        self.intent.stride
    }

    /// Walks to the right (or, with -1, the left) around the point at `offset`, keeping the distance where it can.
    pub fn circle(&mut self, offset: Vec2, side: f32) {
        let direction = right_of(offset.normalize_or(self.me.facing)) * side;
        self.intent.stride = match self.detour(Course::along(direction, f32::MAX)) {
            Some(direction) => direction * self.step_length(),
            None => offset - (offset - direction * self.step_length()).normalize_or_zero() * offset.length(),
        };
    }

    /// Whether its last turn had footwork that got it nowhere, or had none.
    pub fn is_stuck(&self) -> bool {
        self.walked.is_none_or(|walked| walked.from.distance(flat(self.me.position)) <= self.step_length() / 10.0)
    }
}
