//! The broad phase: who is near a patch of ground, and who is the nearest enemy.
//!
//! Its answers depend only on where the fighters are, never on the shape of its trees, so it is in no snapshot.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fmt;

use glam::{Vec2, Vec3};
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};

use super::geometry::{Patch, flat, upright};
use super::{Fighter, Rules, Side};
use crate::Name;

/// Up to this many slots, looking at everyone is quicker than keeping trees.
const FEW: usize = 16;
/// Metres that a body can move before its box in the tree has to change.
const SLACK: f32 = 0.25;
/// Updates between two rounds of tidying the trees.
const TIDY_EVERY: u32 = 4;

#[derive(Clone, Copy, Debug)]
struct Entry {
    side: Side,
    centre: Vec2,
    /// All the ground that the body can touch in this frame.
    patch: Patch,
    prop: bool,
    /// Its group, and its box in that group's tree.
    filed: Option<(usize, Patch)>,
}

/// A large team has a tree to itself, so that a search for enemies skips it whole. The rest share the first group.
#[derive(Clone, Default)]
struct Group {
    team: Option<Name>,
    tree: Bvh,
    moved: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Space {
    /// By slot: the living.
    entries: Vec<Option<Entry>>,
    /// Empty while there are few fighters.
    groups: Vec<Group>,
    workspace: BvhWorkspace,
    /// Arrivals and departures since the groups were formed.
    turnover: usize,
    updates: u32,
    current: bool,
}

impl fmt::Debug for Space {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Space").finish_non_exhaustive()
    }
}

fn aabb(patch: Patch) -> Aabb {
    Aabb::new(upright(patch.min, 0.0), upright(patch.max, 1.0))
}

impl Space {
    pub fn invalidate(&mut self) {
        self.current = false;
    }

    pub fn is_stale(&self) -> bool {
        !self.current
    }

    /// Catches up with spawns, deaths and the like, if there were any.
    pub fn refresh(&mut self, fighters: &[Fighter], rules: &Rules) {
        if !self.current {
            self.update(fighters, rules, |_| 0.0);
        }
    }

    /// Files each living fighter with room for `travel(slot)` metres in any direction.
    pub fn update(&mut self, fighters: &[Fighter], rules: &Rules, travel: impl Fn(usize) -> f32) {
        for slot in fighters.len()..self.entries.len() {
            self.remove(slot);
        }
        self.entries.resize(fighters.len(), None);
        for (slot, fighter) in fighters.iter().enumerate() {
            if self.entries[slot].is_some_and(|entry| !fighter.is_alive() || entry.side != fighter.side) {
                self.remove(slot);
            }
            if fighter.is_alive() {
                let (character, centre) = (&rules[fighter.character], flat(fighter.position));
                let patch = Patch::around(centre, character.girth() + travel(slot) + 0.01);
                let filed = self.entries[slot].and_then(|entry| entry.filed);
                self.turnover += usize::from(self.entries[slot].is_none());
                self.entries[slot] = Some(Entry { side: fighter.side, centre, patch, prop: character.prop, filed });
            }
        }
        if fighters.len() > FEW || !self.groups.is_empty() {
            self.update_trees();
        }
        self.current = true;
    }

    /// Notes where a fighter ended its move, which is within the room that it was given.
    pub fn moved(&mut self, slot: usize, position: Vec3) {
        if let Some(entry) = &mut self.entries[slot] {
            entry.centre = flat(position);
        }
    }

    fn remove(&mut self, slot: usize) {
        if let Some((group, _)) = self.entries[slot].take().and_then(|entry| entry.filed) {
            self.groups[group].tree.remove(slot as u32);
            self.groups[group].moved = true;
        }
    }

    fn update_trees(&mut self) {
        let regroup = self.groups.is_empty() || self.turnover > self.entries.len() / 2;
        if regroup {
            self.form_groups();
        }
        for (slot, entry) in self.entries.iter_mut().enumerate() {
            let Some(entry) = entry else { continue };
            let group = match entry.filed {
                Some((_, filed)) if filed.contains(entry.patch) => continue,
                Some((group, _)) => group,
                None => self.groups.iter().position(|group| group.team == entry.side.team).unwrap_or(0),
            };
            let filed = Patch::along(entry.patch.min, entry.patch.max, SLACK);
            if entry.filed.is_none() {
                self.groups[group].tree.insert(aabb(filed), slot as u32);
            } else {
                self.groups[group].tree.insert_or_update_partially(aabb(filed), slot as u32, 0.0);
            }
            self.groups[group].moved = true;
            entry.filed = Some((group, filed));
        }
        self.updates = self.updates.wrapping_add(1);
        for group in self.groups.iter_mut().filter(|group| group.moved) {
            if regroup {
                group.tree.rebuild(&mut self.workspace, BvhBuildStrategy::Binned);
            } else if self.updates.is_multiple_of(TIDY_EVERY) {
                group.tree.refit(&mut self.workspace);
                group.tree.optimize_incremental(&mut self.workspace);
            }
            group.tree.refit(&mut self.workspace);
            group.moved = false;
        }
    }

    fn form_groups(&mut self) {
        let mut sizes = BTreeMap::new();
        for entry in self.entries.iter_mut().flatten() {
            entry.filed = None;
            *sizes.entry(entry.side.team).or_insert(0usize) += 1;
        }
        // With this size, neither the groups nor anyone's allies in the shared group outnumber the square root.
        let large = self.entries.len().isqrt().max(FEW);
        let teams = sizes.into_iter().filter(|&(team, size)| team.is_some() && size >= large).map(|(team, _)| team);
        self.groups = std::iter::once(None).chain(teams).map(|team| Group { team, ..Group::default() }).collect();
        self.turnover = 0;
    }

    fn groups_against(&self, team: Option<Name>) -> impl Iterator<Item = &Group> {
        self.groups.iter().filter(move |group| group.team.is_none() || group.team != team)
    }

    /// The slots of the living who may touch `patch`, in order. `against` leaves out a fighter and its allies.
    fn gather<'a>(
        &self,
        against: Option<Side>,
        patch: Patch,
        found: &'a mut Vec<u32>,
    ) -> impl Iterator<Item = usize> + use<'a> {
        let wanted = |&slot: &u32| {
            let entry = &self.entries[slot as usize];
            entry.as_ref().is_some_and(|it| it.patch.meets(patch) && against.is_none_or(|side| side.opposes(it.side)))
        };
        found.clear();
        if self.groups.is_empty() {
            found.extend((0..self.entries.len() as u32).filter(wanted));
        } else {
            let aabb = aabb(patch);
            for group in self.groups_against(against.and_then(|side| side.team)) {
                found.extend(group.tree.intersect_aabb(&aabb).filter(wanted));
            }
            found.sort_unstable();
        }
        found.iter().map(|&slot| slot as usize)
    }

    pub(super) fn anyone<'a>(&self, patch: Patch, found: &'a mut Vec<u32>) -> impl Iterator<Item = usize> + use<'a> {
        self.gather(None, patch, found)
    }

    pub(super) fn enemies<'a>(
        &self,
        of: Side,
        patch: Patch,
        found: &'a mut Vec<u32>,
    ) -> impl Iterator<Item = usize> + use<'a> {
        self.gather(Some(of), patch, found)
    }

    /// The slot of the nearest living enemy that is not a prop. The lower slot wins a tie.
    pub fn nearest_enemy(&self, of: Side, centre: Vec2) -> Option<usize> {
        let best = Cell::new((f32::MAX, u32::MAX));
        let consider = |slot: u32| {
            let entry = self.entries[slot as usize].as_ref().filter(|entry| of.opposes(entry.side) && !entry.prop)?;
            let squared = entry.centre.distance_squared(centre);
            if (squared, slot) < best.get() {
                best.set((squared, slot));
            }
            Some(squared.next_up())
        };
        if self.groups.is_empty() {
            (0..self.entries.len() as u32).for_each(|slot| _ = consider(slot));
        }
        for group in self.groups_against(of.team) {
            group.tree.find_best(
                best.get().0.next_up(),
                |node, _| centre.clamp(flat(node.mins()), flat(node.maxs())).distance_squared(centre),
                |slot, _| consider(slot),
            );
        }
        Some(best.get().1 as usize).filter(|&slot| slot < self.entries.len())
    }
}
