//! Frame data: the startup, active frames, recovery and advantage of each move.

use serde::Serialize;

use crate::combat::Move;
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
    content.0.tables.moves.iter().flat_map(rows).collect()
}

fn rows(it: &Move) -> impl Iterator<Item = FrameData> {
    it.frame_data().zip(&it.hits).zip(1..).map(|((counted, hit), number)| {
        let ([startup, active, recovery], [on_hit, on_block]) = (counted.frames, counted.advantages);
        FrameData {
            name: it.name,
            hit: (it.hits.len() > 1).then_some(number),
            startup,
            active,
            recovery,
            on_hit,
            on_block,
            damage: hit.effects.damage.as_f32(),
            too_fast: hit.is_attack() && Time::frames(startup) < HUMAN_REACTION,
        }
    })
}
