//! What a step reports.

use serde::{Deserialize, Serialize};

use super::{FighterId, Refusal};
use crate::{Name, Names, hash};

/// Something that happened to a fighter, or that it did.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    /// The world frame, from 0.
    pub frame: u64,
    /// The fighter concerned. For a contact, the defender.
    pub who: FighterId,
    /// What happened.
    pub kind: EventKind,
    /// How many of this frame's events concerned `who` before this one.
    nth: u32,
}

/// Tells an event from every other, and is the same when its frame is simulated again after a rollback.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EventKey(pub u64);

impl Event {
    /// Keep the keys of the events that you have shown, and a replayed frame makes no second spark.
    pub fn key(&self) -> EventKey {
        let place = hash::mix(hash::mix(self.frame, self.who.to_bits()), self.nth.into());
        EventKey(hash::mix_text(place, self.kind.name()))
    }
}

/// The facts of one contact.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blow {
    /// The attacker. A trap has none.
    pub by: Option<FighterId>,
    /// The move.
    pub name: Name,
    /// The damage after resistance.
    pub damage: f32,
    /// The defender's combo count after it.
    pub combo: f32,
}

/// The kinds of event. In each, `name` is the name of the move, signal or action.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum EventKind {
    /// A move began.
    MoveBegan { name: Name, cues: Names },
    /// A move reached its first active frame.
    MoveOccurred { name: Name, cues: Names },
    /// A move ended. Every move that begins ends, once.
    MoveEnded { name: Name, cues: Names, interrupted: bool },
    /// A contact met the body.
    Hit(Blow),
    /// A contact met an isolated hurtbox.
    Blocked { blow: Blow, hurtbox: Name },
    /// A contact came within the parry window.
    Parried(Blow),
    /// The counter ability started. `substate` packs the attacker's item, its move and the counter's move.
    Countered { target: FighterId, name: Name, substate: u32 },
    /// The `counter` leaf or button was refused.
    CounterRefused { reason: Refusal },
    /// The fighter began to stand guard.
    GuardRaised,
    /// It stopped.
    GuardLowered,
    /// Its parry window opened.
    ParryBegan,
    /// It was thrown back by the fighter that it had struck.
    Repelled { by: FighterId },
    /// It was knocked into the air.
    Launched { by: Option<FighterId> },
    /// It came back to the ground.
    Landed,
    /// Its posture reached the maximum.
    GuardBroken { by: Option<FighterId> },
    /// Its own move gave it this much health.
    Healed { amount: f32 },
    /// Its health reached 0.
    Died { by: Option<FighterId> },
    /// Its tree ran an `emit`.
    Signal { name: Name },
    /// Its tree began one of the game's declared actions.
    ActionBegan { name: Name },
    /// Its tree abandoned that action.
    ActionHalted { name: Name },
}

impl EventKind {
    /// Its name in tests and JSON, such as `move_began`.
    pub fn name(&self) -> &'static str {
        match self {
            EventKind::MoveBegan { .. } => "move_began",
            EventKind::MoveOccurred { .. } => "move_occurred",
            EventKind::MoveEnded { .. } => "move_ended",
            EventKind::Hit(_) => "hit",
            EventKind::Blocked { .. } => "blocked",
            EventKind::Parried(_) => "parried",
            EventKind::Countered { .. } => "countered",
            EventKind::CounterRefused { .. } => "counter_refused",
            EventKind::GuardRaised => "guard_raised",
            EventKind::GuardLowered => "guard_lowered",
            EventKind::ParryBegan => "parry_began",
            EventKind::Repelled { .. } => "repelled",
            EventKind::Launched { .. } => "launched",
            EventKind::Landed => "landed",
            EventKind::GuardBroken { .. } => "guard_broken",
            EventKind::Healed { .. } => "healed",
            EventKind::Died { .. } => "died",
            EventKind::Signal { .. } => "signal",
            EventKind::ActionBegan { .. } => "action_began",
            EventKind::ActionHalted { .. } => "action_halted",
        }
    }

    /// The item state for an animator: 2 for a counter, 8 for a block and 9 for a parry.
    pub fn item_state(&self) -> Option<u32> {
        match self {
            EventKind::Countered { .. } => Some(2),
            EventKind::Blocked { .. } => Some(8),
            EventKind::Parried(_) => Some(9),
            _ => None,
        }
    }

    /// The fighter at the other end: whoever did it, or a counter's target.
    pub fn other(&self) -> Option<FighterId> {
        match *self {
            EventKind::Countered { target: other, .. } | EventKind::Repelled { by: other } => Some(other),
            EventKind::Launched { by } | EventKind::GuardBroken { by } | EventKind::Died { by } => by,
            _ => self.blow()?.by,
        }
    }

    /// The contact, if this is a hit, a block or a parry.
    pub fn blow(&self) -> Option<Blow> {
        match *self {
            EventKind::Hit(blow) | EventKind::Blocked { blow, .. } | EventKind::Parried(blow) => Some(blow),
            _ => None,
        }
    }
}

/// The events of the frame being stepped.
#[derive(Clone, Debug, Default)]
pub(crate) struct Log(pub Vec<(FighterId, EventKind)>);

impl Log {
    pub fn push(&mut self, who: FighterId, kind: EventKind) {
        self.0.push((who, kind));
    }

    /// Moves them to `events`. `counts` holds a 0 for each fighter slot, before and after.
    pub fn publish(&mut self, frame: u64, counts: &mut [u32], events: &mut Vec<Event>) {
        for &(who, kind) in &self.0 {
            events.push(Event { frame, who, kind, nth: counts[who.slot()] });
            counts[who.slot()] += 1;
        }
        self.0.drain(..).for_each(|(who, _)| counts[who.slot()] = 0);
    }
}
