//! A fighter's own clock, and what wears off as it runs: posture damage and the combo count.

use crate::Time;
use crate::combat::fighter::amount::Amount;
use crate::combat::fighter::character::Character;
use crate::combat::fighter::state::Fighter;
use crate::combat::{PostureDef, TimeSpan};

impl Fighter {
    /// What the current frame adds to its clock.
    pub fn dt(&self) -> Time {
        if self.hitstop > 0 { Time::ZERO } else { self.rate }
    }

    /// Its clock, `offset` of world time into the current frame.
    pub fn clock_at(&self, offset: Time) -> Time {
        self.clock + Time(self.dt().0.saturating_mul(offset.0) / Time::FRAME.0)
    }

    /// Moves its clock to the end of the frame, and lets the combo count and posture wear off.
    pub fn pass_frame(&mut self, character: &Character) {
        let (dt, is_upset) = (self.dt(), self.airborne || self.is_stunned() || self.in_blockstun());
        if let Some(def) = character.posture.as_ref().filter(|_| self.posture.is_positive()) {
            self.regain_posture(def, def.regain);
        }
        (self.clock, self.is_new) = (self.clock + dt, false);
        (self.was_held, self.hitstop) = (self.hitstop > 0, self.hitstop.saturating_sub(1));
        if is_upset {
            self.calm_since = self.clock;
        }
    }

    /// The current frame on its own clock.
    pub fn frame_span(&self) -> TimeSpan {
        TimeSpan { from: self.clock, to: self.clock + self.dt() }
    }

    /// Lets its posture damage wear off for the current frame, at so much a second.
    pub fn regain_posture(&mut self, def: &PostureDef, rate: Amount) {
        if self.posture < def.max {
            let resting =
                (self.clock + self.dt() - self.posture_struck - def.regain_after).clamp(Time::ZERO, self.dt());
            self.posture -= rate.scaled(resting.as_seconds()).min(self.posture);
        }
    }

    pub fn has_old_exchange(&self, character: &Character) -> bool {
        let calm = self.clock - self.calm_since;
        (calm >= character.combo.reset_after)
            & (calm > Time::ZERO)
            & (self.combo.is_positive() || self.blocks | self.parries > 0)
    }

    pub fn end_exchange(&mut self) {
        (self.combo, self.blocks, self.parries) = (Amount::ZERO, 0, 0);
    }
}
