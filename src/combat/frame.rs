//! The phases of a step in which time alone changes things: moves end, hits begin, and what is over is forgotten.

use crate::buffer::fit;
use crate::combat::contact::projectile::Projectile;
use crate::combat::intent::Intent;
use crate::combat::perception::Perception;
use crate::combat::space::crowd::{Crowd, Gait};
use crate::combat::state::CombatState;
use crate::combat::tables::Tables;
use crate::combat::{ActiveMove, Fighter, Observed};

impl CombatState {
    /// Ends the moves and parries whose time is up, gives everyone a fresh intent, and notes what others can see of them.
    /// That is one pass, since each pass is a noticeable part of a small step.
    /// The moves that ended and have a `followed_by` go into `ended`.
    pub fn open_frame(
        &mut self,
        tables: &Tables,
        (intents, ended): (&mut [Intent], &mut Vec<(usize, ActiveMove)>),
        (perception, crowd): (&mut Perception, &mut Crowd),
    ) {
        crowd.gaits.clear();
        perception.renew(self.fighters.iter_mut().zip(intents).map(|(fighter, intent)| {
            fighter.previous_facing = fighter.facing;
            if fighter.puppet.is_some() && fighter.is_alive() {
                fighter.prolong_reports(tables, &mut self.log);
            }
            let due = if fighter.is_awake() { fighter.end_what_is_due(tables, &mut self.log) } else { None };
            let follow_up = due.and_then(|active| {
                let the_move = &tables[active.id];
                ended.extend(the_move.followed_by.map(|_| (fighter.id().slot(), active)));
                // It may have ended before any frame could chain to its `next`.
                let was_never_offered = active.time(the_move, fighter.clock) - fighter.rate < the_move.chain_time();
                the_move.next.filter(|_| was_never_offered && !active.is_counter)
            });
            *intent = Intent { follow_up, ..Intent::default() };
            crowd.gaits.push(Gait::of(fighter));
            Observed::of(fighter, tables)
        }));
        perception.note_details(&self.fighters, &self.vars, tables);
    }

    /// Reports each hit that reaches its first frame, and lets it heal or shoot. Lists those who are `striking`.
    pub fn begin_hits(&mut self, tables: &Tables, perception: &Perception, striking: &mut Vec<u32>) {
        striking.clear();
        for fighter in &mut self.fighters {
            if fighter.active_move().is_none() {
                continue;
            }
            let is_striking = fighter.is_striking(tables) && fighter.announced().is_none();
            striking.extend(is_striking.then_some(fighter.id().slot() as u32));
            let shoot = |fighter: &Fighter, index| {
                self.projectiles.extend(Projectile::shot_by(fighter, index, tables, perception))
            };
            fighter.begin_due_hits(tables, &mut self.log, shoot);
        }
    }

    /// Forgets the moves and projectiles that are over, keeps the frame's `perception`, and turns to the next frame.
    pub fn close_frame(&mut self, perception: &mut Perception) {
        let fighters = &self.fighters;
        self.hit_list.retain(|entry| entry.is_current(fighters));
        for shot in self.projectiles.extract_if(.., |shot| shot.spent) {
            let owner = self.fighters.get_mut(shot.owner.id.slot());
            owner.into_iter().for_each(|fighter| fighter.note_spent_projectile(shot.owner.id, shot.serial));
        }
        let projectiles = &self.projectiles;
        self.passed.retain(|entry| projectiles.iter().any(|shot| shot.passed(entry.victim) == *entry));
        if self.longest_reaction > 0 {
            let is_full = self.history.len() >= self.longest_reaction as usize;
            let mut spare = if is_full { self.history.pop_back().unwrap_or_default() } else { Perception::default() };
            spare.digest.take();
            fit(&mut spare.threats, 2 * self.fighters.len());
            self.history.push_front(std::mem::replace(perception, spare));
        }
        self.frame += 1;
    }
}
