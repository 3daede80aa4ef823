//! Works out the movement that each body wants: walking, lunging, falling and being pushed.

use glam::{Vec2, Vec3};

use crate::Time;
use crate::combat::fighter::state::Life;
use crate::combat::intent::Intent;
use crate::combat::perception::Perception;
use crate::combat::space::geometry::{flat, to_world, turned_toward, upright};
use crate::combat::{CombatState, Fighter, Tables};

impl CombatState {
    /// Works out how each body wishes to move, and lets tracking moves turn.
    pub fn form_wishes(&mut self, tables: &Tables, perception: &Perception, intents: &mut [Intent]) {
        for (slot, fighter) in self.fighters.iter_mut().enumerate() {
            if fighter.life != Life::Gone && fighter.hitstop == 0 {
                fighter.form_wish(&mut intents[slot], perception, tables);
            }
        }
    }
}

impl Fighter {
    /// Where it faces once its move has tracked for `time` more. Tracking ends with the windup.
    #[inline(always)]
    pub fn facing_after_tracking(&self, time: Time, tables: &Tables, perception: &Perception) -> Vec2 {
        let Some((active, tracked)) = self.active_move().and_then(|it| Some((it, perception.observed(it.tracked?)?)))
        else {
            return self.facing;
        };
        let the_move = &tables[active.id];
        if active.time(the_move, self.clock) >= the_move.windup {
            return self.facing;
        }
        let goal = flat(tracked.position - self.position).normalize_or(self.facing);
        turned_toward(self.facing, goal, the_move.tracking.to_radians() * time.as_seconds() as f32)
    }

    #[inline(always)]
    fn form_wish(&mut self, intent: &mut Intent, perception: &Perception, tables: &Tables) {
        let seconds = self.dt().as_seconds() as f32;
        if !self.is_free(tables) {
            intent.stride = Vec2::ZERO;
        }
        let mut wish = upright(intent.stride + std::mem::take(&mut self.pending_push), 0.0);
        intent.pushed = self.pushed.take();
        let mut falls = self.airborne;
        if let Some((the_move, frame)) = self.current(tables) {
            self.facing = self.facing_after_tracking(self.dt(), tables, perception);
            let mut lunged = Vec3::ZERO;
            if the_move.lunge != Vec3::ZERO {
                lunged = to_world(the_move.lunge, self.facing) * the_move.lunge_share(frame);
            }
            wish += lunged;
            if lunged.y != 0.0 || the_move.hover.contains(frame.from) {
                (falls, self.upward_speed) = (false, 0.0);
            }
        }
        if falls {
            // Exact for constant gravity, so the arc of a launch is the same at any time scale.
            let lost = self.stats.gravity * seconds;
            wish.y += (self.upward_speed - lost / 2.0) * seconds;
            self.upward_speed -= lost;
        }
        intent.wish = wish;
    }
}
