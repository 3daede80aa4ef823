//! Counts the frames of each hit of a move, at a time scale of 1.

use crate::Time;
use crate::combat::moves::Move;
use crate::combat::moves::hit::{Hit, HitKind};

pub(crate) struct HitFrames {
    /// Its startup, which counts the move's first frame as 1, its active frames, and its recovery.
    pub frames: [i64; 3],
    /// How many frames sooner than its victim the attacker can act, after a hit and after a block.
    pub advantages: [Option<i64>; 2],
}

impl Move {
    pub fn frame_data(&self) -> impl Iterator<Item = HitFrames> {
        self.hits.iter().map(|hit: &Hit| {
            let (first, total, effects) = (hit.during.from.frame(), self.duration().frames_up(), hit.effects);
            let active = if hit.during.is_empty() { 0 } else { hit.during.to.frames_up() - first };
            // Hit-stop holds both alike, except that it does not hold whoever shot a projectile.
            let head_start = if hit.kind == HitKind::Projectile { i64::from(effects.hitstop) } else { 0 };
            let advantage = |stun: Time| hit.is_attack().then(|| stun.frames_up() + head_start - (total - first - 1));
            HitFrames {
                frames: [first + 1, active, total - first - active],
                advantages: [advantage(effects.hitstun), advantage(effects.blockstun).filter(|_| !hit.unblockable)],
            }
        })
    }
}
