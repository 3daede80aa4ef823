//! Hurtboxes, the standing guard and the parry.

use glam::Vec2;

use super::EventKind;
use super::space::geometry::TOUCH;
use crate::Time;
use crate::combat::event::Log;
use crate::combat::fighter::action::{Action, Exit};
use crate::combat::fighter::character::{Character, Hurtbox};
use crate::combat::fighter::stance::Stance;
use crate::combat::space::geometry::Body;
use crate::combat::{Actor, Fighter, Request};

impl Fighter {
    /// The isolated hurtbox, if it covers a strike from the unit vector `direction` whose underside is `bottom` metres
    /// above the fighter's feet.
    pub(super) fn hurtbox_against(&self, character: &Character, direction: Vec2, bottom: f32) -> Option<u8> {
        self.stance.isolated.filter(|&index| {
            let Hurtbox { arc, body, .. } = character.hurtboxes[index as usize];
            let is_high_enough = body.height >= character.body.height || bottom <= body.height + TOUCH;
            arc.covers(self.facing, direction) && (self.stance.hides_body || is_high_enough)
        })
    }

    /// The shapes of which that strike has to touch one.
    pub(super) fn shapes_against(
        &self,
        character: &Character,
        direction: Vec2,
        bottom: f32,
    ) -> impl Iterator<Item = Body> {
        let body = character.body;
        let shapes =
            match self.hurtbox_against(character, direction, bottom).map(|it| character.hurtboxes[it as usize].body) {
                Some(hurtbox) if self.stance.hides_body => [Some(hurtbox), None],
                Some(hurtbox) if hurtbox.radius > body.radius || hurtbox.height > body.height => {
                    [Some(body), Some(Body { radius: hurtbox.radius.max(body.radius), ..hurtbox })]
                }
                _ => [Some(body), None],
            };
        shapes.into_iter().flatten()
    }

    /// Whether its parry window is open when its clock shows `at`. The window includes its end.
    pub fn is_parry_open(&self, character: &Character, at: Time) -> bool {
        self.parry_opened()
            .zip(character.parry)
            .is_some_and(|(opened, def)| (opened..=opened + def.window).contains(&at))
    }

    /// Whether its parry catches what comes from `direction` at that time.
    pub(super) fn parry_catches(&self, character: &Character, direction: Vec2, at: Time) -> bool {
        self.is_parry_open(character, at) && character.parry.is_some_and(|def| def.arc.covers(self.facing, direction))
    }

    /// Ends a standing guard. What `isolate_hurtbox` has raised stays.
    pub fn lower_guard(&mut self, log: &mut Log) {
        if self.stance.guarding {
            let isolated = self.stance.isolated.filter(|_| self.stance.hides_body);
            self.stance = Stance { isolated, guarding: false, count_hits: false, ..self.stance };
            log.push(self.id(), EventKind::GuardLowered);
        }
    }

    /// Ends a standing guard, and any isolation too.
    pub fn drop_guard(&mut self, log: &mut Log) {
        self.lower_guard(log);
        self.stance = Stance::default();
    }
}

impl Actor<'_> {
    pub fn isolate(&mut self, hurtbox: u8) {
        let stance = &mut self.me.stance;
        stance.count_hits &= stance.isolated == Some(hurtbox);
        (stance.isolated, stance.hides_body) = (Some(hurtbox), true);
        stance.ever_isolated |= 1 << hurtbox;
    }

    /// On its last turn, or so far in this one.
    pub fn has_isolated(&self, hurtbox: u8) -> bool {
        (self.isolated_before | self.me.stance.ever_isolated) >> hurtbox & 1 == 1
    }

    /// On its last turn, or so far in this one.
    pub fn is_guarding(&self) -> bool {
        let before = self.rule.as_ref().and_then(|rule| rule.body.as_ref());
        before.map_or(self.was_guarding || self.me.stance.guarding, |body| body.stance.guarding)
    }

    /// Stands guard behind a hurtbox, if the body can.
    pub fn block(&mut self, hurtbox: u8, count_hits: bool) -> bool {
        if !self.permits(Request::Defend) {
            return false;
        }
        self.end_move(Exit::Interrupted);
        if !self.was_guarding && !self.me.stance.guarding {
            self.report(EventKind::GuardRaised);
        }
        self.isolate(hurtbox);
        self.me.stance = Stance { guarding: true, hides_body: false, count_hits, ..self.me.stance };
        true
    }

    /// Opens the parry window at `pressed` or, for a press that had to wait, now. Returns the parry's number.
    pub fn parry(&mut self, pressed: Time) -> Option<u32> {
        if self.character.parry.is_none() || !self.permits(Request::Defend) {
            return None;
        }
        let opened = pressed.max(self.me.clock);
        self.me.enter(Action::Parry { opened }, Exit::Interrupted, self.tables, self.log);
        Some(self.me.parries_begun)
    }
}
