//! What a fighter wants of the current frame.

use glam::{Vec2, Vec3};

use crate::combat::fighter::state::Push;
use crate::combat::moves::MoveId;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Intent {
    /// What the move that has just ended can still chain into.
    pub follow_up: Option<MoveId>,
    /// Where its footwork leads.
    pub goal: Option<Vec3>,
    /// Its own walking.
    pub stride: Vec2,
    /// It walks with a token, and so does not back out for an ally.
    pub has_right_of_way: bool,
    /// Walking, lunging, falling and being pushed, together.
    pub wish: Vec3,
    pub pushed: Option<Push>,
}
