//! What a fighter wants of the current frame.

use glam::{Vec2, Vec3};

use crate::combat::moves::MoveId;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Intent {
    /// What the move that has just ended can still chain into.
    pub follow_up: Option<MoveId>,
    /// Its own walking.
    pub stride: Vec2,
    /// Walking, lunging, falling and being pushed, together.
    pub wish: Vec3,
}
