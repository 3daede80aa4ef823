//! All the combat state of a world, which is what a snapshot copies.

use std::collections::VecDeque;
use std::sync::Arc;

use super::FighterId;
use super::contact::projectile::Projectile;
use super::perception::Perception;
use crate::buffer::{fit, refill};
use crate::combat::contact::pending::{HitListEntry, PendingContact};
use crate::combat::event::Log;
use crate::combat::fighter::state::Life;
use crate::combat::fighter::vars::Vars;
use crate::combat::tables::Tables;
use crate::combat::{Arena, Fighter};

/// Everything in combat that affects the future.
#[derive(Clone, Debug, Default)]
pub(crate) struct CombatState {
    /// The frame that the next step plays.
    pub frame: u64,
    /// Shared, so that a snapshot does not copy it.
    pub arena: Arc<Arena>,
    /// By slot.
    pub fighters: Vec<Fighter>,
    /// By slot.
    pub vars: Vec<Vars>,
    pub free_slots: Vec<u32>,
    pub projectiles: Vec<Projectile>,
    /// Whom each move in progress has struck, sorted.
    pub hit_list: Vec<HitListEntry>,
    /// Whom each projectile in flight has missed by a rule, and so passes through.
    pub passed: Vec<HitListEntry>,
    /// Contacts that the game has ordered for the next step.
    pub scripted_hits: Vec<PendingContact>,
    /// Earlier perception snapshots, newest first, for those who react late.
    pub history: VecDeque<Perception>,
    /// The longest `reaction` of anyone spawned so far, and so the length of the history.
    pub longest_reaction: u32,
    pub log: Log,
}

impl CombatState {
    /// `clone_from` that keeps every buffer.
    pub fn copy_from(&mut self, source: &CombatState) {
        let CombatState {
            frame,
            arena,
            fighters,
            vars,
            passed,
            free_slots,
            projectiles,
            hit_list,
            scripted_hits,
            history,
            longest_reaction,
            log,
        } = source;
        (self.frame, self.longest_reaction) = (*frame, *longest_reaction);
        if !Arc::ptr_eq(&self.arena, arena) {
            self.arena = arena.clone();
        }
        self.fighters.clone_from(fighters);
        self.vars.clone_from(vars);
        refill(&mut self.passed, passed);
        self.free_slots.clone_from(free_slots);
        self.projectiles.clone_from(projectiles);
        self.hit_list.clone_from(hit_list);
        self.scripted_hits.clone_from(scripted_hits);
        self.history.resize_with(history.len(), Perception::default);
        self.history.iter_mut().zip(history).for_each(|(own, source)| own.clone_from(source));
        self.log.0.clone_from(&log.0);
    }

    pub fn get(&self, id: FighterId) -> Option<&Fighter> {
        self.fighters.get(id.slot()).filter(|fighter| fighter.id() == id && fighter.life != Life::Gone)
    }

    pub fn living(&self, id: FighterId) -> Option<&Fighter> {
        self.get(id).filter(|fighter| fighter.is_alive())
    }

    /// Makes room for an ordinary fight among its fighters.
    pub fn reserve(&mut self) {
        let fighters = self.fighters.len();
        fit(&mut self.hit_list, 2 * fighters);
        fit(&mut self.passed, fighters);
        fit(&mut self.projectiles, 2 * fighters);
        fit(&mut self.log.0, 4 * fighters + 16);
    }

    /// Gives a slot to the fighter that `make` builds for the new id.
    pub fn admit(&mut self, vars: Vars, make: impl FnOnce(FighterId) -> Fighter) -> &mut Fighter {
        let slot = self.free_slots.pop().map_or(self.fighters.len(), |slot| slot as usize);
        match self.fighters.get_mut(slot) {
            Some(fighter) => *fighter = make(fighter.id().successor()),
            None => self.fighters.push(make(FighterId::first(slot))),
        }
        self.vars.resize_with(self.fighters.len(), Vars::default);
        self.vars[slot] = vars;
        let fighter = &mut self.fighters[slot];
        self.longest_reaction = self.longest_reaction.max(fighter.stats.reaction);
        fighter
    }

    /// Frees the slot of a fighter that is present.
    pub fn dismiss(&mut self, id: FighterId, tables: &Tables) {
        self.fighters[id.slot()].leave(Life::Gone, tables, &mut self.log);
        self.vars[id.slot()] = Vars::default();
        self.free_slots.push(id.slot() as u32);
    }
}
