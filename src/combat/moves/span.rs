//! Stretches of time within a move.

use serde::{Deserialize, Serialize};

use crate::Time;

/// A part of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// Before it can strike.
    Windup,
    /// While it can.
    Active,
    /// After.
    Recovery,
}

/// `[from, to)`, in time since a move began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TimeSpan {
    pub from: Time,
    pub to: Time,
}

impl TimeSpan {
    pub fn contains(self, time: Time) -> bool {
        self.from <= time && time < self.to
    }

    pub fn is_empty(self) -> bool {
        self.to <= self.from
    }

    /// The part that lies in both.
    pub fn clip(self, other: TimeSpan) -> TimeSpan {
        TimeSpan { from: self.from.max(other.from), to: self.to.min(other.to) }
    }

    /// How much of it has passed by `time`, from 0 to 1.
    pub fn progress(self, time: Time) -> f32 {
        if time <= self.from {
            0.0
        } else if time >= self.to {
            1.0
        } else {
            (time - self.from).share_of(self.to - self.from)
        }
    }
}
