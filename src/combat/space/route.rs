//! The game's own path to a walker's goal.

use glam::Vec3;

use crate::combat::space::geometry::flat;
use crate::combat::space::steering::Course;

/// Metres by which a goal may have moved since its path was given.
const SAME_GOAL: f32 = 1.5;
/// Metres within which a walker is on a corner, and a corner on the goal.
const NEAR: f32 = 0.01;

/// The way to a fighter's [goal](crate::FighterView::goal), as the game's navmesh has it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Path {
    /// Where it leads. It is followed only while the fighter's goal is within 1.5 m of this.
    pub goal: [f32; 3],
    /// The next corner, or the goal if the way is straight.
    pub corner: [f32; 3],
    /// Metres of the whole path, from where the fighter stands.
    pub length: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Route {
    pub goal: Vec3,
    pub corner: Vec3,
    /// Metres from the corner to the goal.
    pub rest: f32,
}

impl Route {
    /// `None` if the way is straight.
    pub fn new(path: Path, from: Vec3) -> Option<Route> {
        let (goal, corner) = (Vec3::from(path.goal), Vec3::from(path.corner));
        let rest = (path.length - flat(corner - from).length()).max(flat(goal - corner).length());
        (rest > NEAR).then_some(Route { goal, corner, rest })
    }

    /// Toward the corner, with the metres that are left in all. `None` if it leads elsewhere.
    pub fn course(self, from: Vec3, goal: Vec3) -> Option<Course> {
        let (toward, metres) = flat(self.corner - from).normalize_and_length();
        let direction = if metres > NEAR { toward } else { flat(goal - from).normalize_or(toward) };
        (self.goal.distance(goal) <= SAME_GOAL).then(|| Course::along(direction, metres + self.rest))
    }
}
