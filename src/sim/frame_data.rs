//! Frame data: the startup, active frames, recovery and advantage of each move.

use serde::Serialize;

use crate::combat::{HitKind, Move};
use crate::{Content, Name, Time};

/// A typical person's time to see something and press a button.
const HUMAN_REACTION: Time = Time::millis(265);

/// The frame data of one hit of a move, at a time scale of 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FrameData {
    /// The move.
    #[serde(rename = "move")]
    pub name: Name,
    /// Which of its hits this is, from 1. `None` for a move that has only one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hit: Option<usize>,
    /// The frame on which it first strikes, counting its first as 1.
    pub startup: i64,
    /// The frames on which it can strike.
    pub active: i64,
    /// The frames after those, until the move ends.
    pub recovery: i64,
    /// How many frames sooner than its victim the attacker can act, after a hit on the first active frame.
    /// `None` for a move that strikes nobody. A launch is not counted.
    pub on_hit: Option<i64>,
    /// The same after a block. `None` for an unblockable move too.
    pub on_block: Option<i64>,
    /// The health that a hit takes.
    pub damage: f32,
    /// Whether it strikes in less than 265 ms, which is too fast for a person to react to.
    pub too_fast: bool,
}

/// The frame data of every hit of every move, by name.
pub fn frame_data(content: &Content) -> Vec<FrameData> {
    content.0.tables.moves.iter().flat_map(|it| (0..it.hits.len()).map(|index| measure(it, index))).collect()
}

fn measure(it: &Move, index: usize) -> FrameData {
    let (hit, effects) = (&it.hits[index], it.hits[index].effects);
    let (first, total) = (hit.during.from.frame(), it.duration().frames_up());
    let active = if hit.during.is_empty() { 0 } else { hit.during.to.frames_up() - first };
    // Hit-stop holds both alike, except that it does not hold whoever shot a projectile.
    let head_start = if hit.kind == HitKind::Projectile { i64::from(effects.hitstop) } else { 0 };
    let advantage = |stun: Time| hit.is_attack().then(|| stun.frames_up() + head_start - (total - first - 1));
    FrameData {
        name: it.name,
        hit: (it.hits.len() > 1).then_some(index + 1),
        startup: first + 1,
        active,
        recovery: total - first - active,
        on_hit: advantage(effects.hitstun),
        on_block: advantage(effects.blockstun).filter(|_| !hit.unblockable),
        damage: effects.damage.as_f32(),
        too_fast: hit.is_attack() && Time::frames(first + 1) < HUMAN_REACTION,
    }
}
