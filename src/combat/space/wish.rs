//! How each body wishes to move: walking, lunging, falling and being pushed.

use glam::{Vec2, Vec3};

use crate::combat::perception::Perception;
use crate::combat::space::geometry::{flat, to_world, turned_toward, upright};
use crate::combat::state::Intent;
use crate::combat::{CombatState, Fighter, Life, Rules, Scratch};

impl CombatState {
    /// Works out how each body wishes to move, and lets tracking moves turn.
    pub fn form_wishes(&mut self, rules: &Rules, scratch: &mut Scratch) {
        for (slot, fighter) in self.fighters.iter_mut().enumerate() {
            if fighter.life != Life::Gone && fighter.hitstop == 0 {
                fighter.form_wish(&mut scratch.intents[slot], &scratch.perception, rules);
            }
        }
    }
}

impl Fighter {
    #[inline(always)]
    fn form_wish(&mut self, intent: &mut Intent, perception: &Perception, rules: &Rules) {
        let seconds = self.dt().as_seconds() as f32;
        if !self.is_free(rules) {
            intent.stride = Vec2::ZERO;
        }
        let mut wish = upright(intent.stride + std::mem::take(&mut self.shove), 0.0);
        let mut falls = self.airborne;
        if let Some((the_move, frame)) = self.current(rules) {
            let tracks = self.active_move().filter(|_| frame.from < the_move.windup);
            if let Some(tracked) = tracks.and_then(|active| perception.observed(active.tracked?)) {
                let goal = flat(tracked.position - self.position).normalize_or(self.facing);
                self.facing = turned_toward(self.facing, goal, the_move.tracking.to_radians() * seconds);
            }
            let (during, mut lunged) = (the_move.lunge_frames(), Vec3::ZERO);
            if the_move.lunge != Vec3::ZERO {
                lunged =
                    to_world(the_move.lunge, self.facing) * (during.progress(frame.to) - during.progress(frame.from));
            }
            wish += lunged;
            if lunged.y != 0.0 || the_move.hover.contains(frame.from) {
                (falls, self.rise) = (false, 0.0);
            }
        }
        if falls {
            // Exact for constant gravity, so the arc of a launch is the same at any time scale.
            let lost = rules[self.character].gravity * seconds;
            wish.y += (self.rise - lost / 2.0) * seconds;
            self.rise -= lost;
        }
        intent.wish = wish;
    }
}
