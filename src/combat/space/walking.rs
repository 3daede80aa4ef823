//! What a walker remembers between frames, and how far it looks ahead.

use glam::Vec2;

use crate::Time;

/// Metres of clear way that a walker wants ahead of it.
pub(crate) const LOOK_AHEAD: f32 = 0.5;
/// What a fighter remembers of its footwork from one turn to the next.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Walking {
    /// Where it stood.
    pub from: Vec2,
    /// Radians to the right of its course, or to the left if negative: where the way is clear, and where it walked.
    pub detour: f32,
    pub veer: f32,
    /// The side, 1 or -1, by which it first left a pocket, and keeps to for the rest of the walk. Until then 0.
    pub hand: f32,
    /// How long it has found no gap. Past a limit it presses straight on, and allies round its target make way.
    pub crowded_out: Time,
    /// Its place on the ring round its target, from the target, if it asked for one.
    pub ring_place: Option<Vec2>,
}
