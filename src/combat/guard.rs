//! Hurtboxes, the standing guard and the parry.

use glam::Vec2;

use super::{Actor, Body, Character, EventKind, Fighter, Log};
use crate::Time;

/// What a fighter shows until its next turn.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stance {
    pub isolated: Option<u8>,
    /// Every hurtbox isolated during the turn, as bits.
    pub ever_isolated: u32,
    pub guarding: bool,
    pub count_hits: bool,
}

impl Fighter {
    /// The isolated hurtbox, if it faces what comes from the unit vector `direction`.
    pub(super) fn hurtbox_toward(&self, character: &Character, direction: Vec2) -> Option<u8> {
        self.stance.isolated.filter(|&index| character.hurtboxes[index as usize].arc.covers(self.facing, direction))
    }

    /// The shape that a strike from `direction` has to touch.
    pub(super) fn shape_toward(&self, character: &Character, direction: Vec2) -> Body {
        self.hurtbox_toward(character, direction)
            .map_or(character.body, |index| character.hurtboxes[index as usize].body)
    }

    /// Whether its parry window is open when its clock shows `at`. The window includes its end.
    pub fn is_parry_open(&self, character: &Character, at: Time) -> bool {
        self.parry.zip(character.parry).is_some_and(|(opened, rule)| (opened..=opened + rule.window).contains(&at))
    }

    /// Whether its parry catches what comes from `direction` at that time.
    pub(super) fn parry_catches(&self, character: &Character, direction: Vec2, at: Time) -> bool {
        self.is_parry_open(character, at) && character.parry.is_some_and(|rule| rule.arc.covers(self.facing, direction))
    }

    pub fn drop_guard(&mut self, log: &mut Log) {
        if std::mem::take(&mut self.stance).guarding {
            log.push(self.id(), EventKind::GuardLowered);
        }
    }
}

impl Actor<'_> {
    pub fn isolate(&mut self, hurtbox: u8) {
        let stance = &mut self.me.stance;
        stance.count_hits &= stance.isolated == Some(hurtbox);
        stance.isolated = Some(hurtbox);
        stance.ever_isolated |= 1 << hurtbox;
    }

    /// On its last turn, or so far in this one.
    pub fn has_isolated(&self, hurtbox: u8) -> bool {
        (self.isolated_before | self.me.stance.ever_isolated) >> hurtbox & 1 == 1
    }

    /// On its last turn, or so far in this one.
    pub fn is_guarding(&self) -> bool {
        self.was_guarding || self.me.stance.guarding
    }

    /// Leaves a move that may be cancelled. False, with nothing changed, unless the body is free or in blockstun then.
    fn get_ready_to_defend(&mut self) -> bool {
        let ready = !self.me.is_tied_up() && self.can_leave_move();
        if ready {
            self.me.end_move(true, self.rules, self.log);
        }
        ready
    }

    /// Stands guard behind a hurtbox, if the body can.
    pub fn block(&mut self, hurtbox: u8, count_hits: bool) -> bool {
        if !self.get_ready_to_defend() {
            return false;
        }
        if !self.was_guarding && !self.me.stance.guarding {
            self.report(EventKind::GuardRaised);
        }
        self.isolate(hurtbox);
        (self.me.stance.guarding, self.me.stance.count_hits) = (true, count_hits);
        true
    }

    /// Opens the parry window at `pressed` or, for a press that had to wait, now. Answers the parry's number.
    pub fn parry(&mut self, pressed: Time) -> Option<u32> {
        if self.character.parry.is_none() || !self.get_ready_to_defend() {
            return None;
        }
        self.me.parry = Some(pressed.max(self.me.clock));
        self.me.parries_begun = self.me.parries_begun.wrapping_add(1);
        self.report(EventKind::ParryBegan);
        Some(self.me.parries_begun)
    }
}
