//! The broad phase: who is near a patch of ground, and who is the nearest enemy.
//!
//! Most questions are about a body's own surroundings, and the list of its yard answers them; the rest go to the
//! grove. The answers depend only on where the fighters are, so none of this is in a snapshot.

use std::cell::Cell;
use std::fmt;

use glam::{Vec2, Vec3};

use super::geometry::{Patch, flat};
use super::grove::Grove;
use super::yards::{List, Yards};
use super::{Fighter, Rules, Side};
use crate::Name;

/// Up to this many slots, looking at everyone is quicker than keeping trees.
const FEW: usize = EVERYONE.len();
const EVERYONE: [u32; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
/// Metres of yard that always lie around a body. A list serves up to this far outside the yard.
const FENCE: f32 = 0.8;
/// Metres that a body can move before its yard has to.
const SLACK: f32 = 0.5;

/// A body. An absent one is infinitely far away, so that the scans below need no branch for it.
#[derive(Clone, Copy, Debug)]
struct Spot {
    centre: Vec2,
    /// Covers all the ground that it can touch in this frame.
    radius: f32,
    prop: bool,
    team: Option<Name>,
}

#[derive(Clone, Default)]
pub(crate) struct Space {
    /// By slot.
    spots: Vec<Spot>,
    yards: Yards,
    /// Not planted while there are few fighters.
    grove: Grove,
    /// The slots whose yards have to move.
    wanderers: Vec<u32>,
    /// Arrivals since the grove was planted.
    arrivals: usize,
    current: bool,
}

impl fmt::Debug for Space {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Space").finish_non_exhaustive()
    }
}

impl Spot {
    const ABSENT: Spot = Spot { centre: Vec2::INFINITY, radius: 0.0, prop: false, team: None };

    fn is_present(&self) -> bool {
        self.centre.x < f32::INFINITY
    }

    fn patch(&self, margin: f32) -> Patch {
        Patch::around(self.centre, self.radius + margin)
    }

    fn is_enemy_of(&self, team: Option<Name>) -> bool {
        team.is_none() | (self.team != team)
    }
}

impl Space {
    pub fn invalidate(&mut self) {
        self.current = false;
    }

    /// Catches up with spawns, teleports and the like, if there were any. `travel` is as for [`Space::place`].
    pub fn refresh(&mut self, fighters: &[Fighter], rules: &Rules, travel: impl Fn(&Fighter) -> f32) {
        if !self.current {
            self.resize(fighters.len());
            fighters.iter().for_each(|fighter| self.place(fighter, rules, travel(fighter)));
            self.settle();
        }
    }

    pub fn resize(&mut self, slots: usize) {
        (slots..self.spots.len()).for_each(|slot| self.remove(slot));
        self.spots.resize(slots, Spot::ABSENT);
    }

    /// Notes where a fighter is, with room for `travel` metres in any direction. Call [`Space::settle`] after the last.
    #[inline]
    pub fn place(&mut self, fighter: &Fighter, rules: &Rules, travel: f32) {
        let (slot, character, team) = (fighter.id().slot(), &rules[fighter.character], fighter.side.team);
        if !fighter.is_alive() || self.spots[slot].team != team {
            self.remove(slot);
        }
        if fighter.is_alive() {
            let spot = Spot {
                centre: flat(fighter.position),
                radius: character.girth + travel + 0.01,
                prop: character.prop,
                team,
            };
            let is_new = !std::mem::replace(&mut self.spots[slot], spot).is_present();
            self.arrivals += usize::from(is_new);
            if self.grove.is_planted() && (is_new || !self.yards.patch(slot).contains(spot.patch(FENCE))) {
                self.wanderers.push(slot as u32);
            }
        }
    }

    /// Notes where a fighter ended its move, which is within the room that it was given.
    #[inline]
    pub fn moved(&mut self, slot: usize, position: Vec3) {
        if self.spots[slot].is_present() {
            self.spots[slot].centre = flat(position);
        }
    }

    /// Takes out a body that has died or gone.
    pub fn remove(&mut self, slot: usize) {
        let spot = self.spots.get_mut(slot).map_or(Spot::ABSENT, |spot| std::mem::replace(spot, Spot::ABSENT));
        if spot.is_present() && self.grove.is_planted() {
            self.grove.remove(slot as u32, spot.team);
        }
    }

    /// Moves the yards that have to move, and renews their lists.
    pub fn settle(&mut self) {
        self.current = true;
        if self.spots.len() <= FEW && !self.grove.is_planted() {
            return;
        }
        self.yards.resize(self.spots.len());
        let replant = !self.grove.is_planted() || self.arrivals > self.spots.len() / 2;
        if replant {
            self.wanderers.clear();
            self.wanderers.extend((0..self.spots.len() as u32).filter(|&slot| self.spots[slot as usize].is_present()));
            self.arrivals = 0;
        }
        let spot = |slot: u32| &self.spots[slot as usize];
        let yards = self.wanderers.iter().map(|&slot| (slot, spot(slot).team, spot(slot).patch(FENCE + SLACK)));
        yards.clone().for_each(|(slot, _, patch)| self.yards.set_patch(slot as usize, patch));
        if replant {
            self.grove = Grove::new(yards);
        } else {
            yards.for_each(|(slot, team, patch)| self.grove.put(slot, team, patch));
        }
        self.grove.tidy();
        while let Some(slot) = self.wanderers.pop() {
            self.meet_the_neighbours(slot);
        }
        crate::buffer::fit(&mut self.wanderers, self.spots.len());
    }

    fn meet_the_neighbours(&mut self, slot: u32) {
        let (own, mut found) = (self.yards.patch(slot as usize), Some(List::new()));
        self.grove.visit(own, None, |other| {
            if other != slot {
                found.take_if(|found| found.try_push(other).is_err());
                self.yards.introduce(slot, other as usize);
            }
        });
        found.iter_mut().for_each(|found| found.sort_unstable());
        self.yards.set_neighbours(slot as usize, found.as_deref());
    }

    /// The slots of the living whose ground meets `patch`, in order. `asker` is left out.
    #[inline]
    fn gather(&self, asker: usize, patch: Patch, except: Option<Name>, found: &mut Vec<u32>) {
        let is_wanted = |slot: u32| {
            let spot = self.spots.get(slot as usize).unwrap_or(&Spot::ABSENT);
            spot.is_enemy_of(except) & spot.patch(0.0).meets(patch) & (slot as usize != asker)
        };
        found.clear();
        match self.neighbours(asker, patch) {
            Some(neighbours) => {
                // Which are wanted is too random to predict, so they are first marked without a branch.
                let mut marks = neighbours.iter().rfold(0u64, |marks, &slot| marks << 1 | u64::from(is_wanted(slot)));
                while marks != 0 {
                    found.push(neighbours[marks.trailing_zeros() as usize]);
                    marks &= marks - 1;
                }
            }
            None => {
                self.grove.visit(patch, except, |slot| found.extend(is_wanted(slot).then_some(slot)));
                found.sort_unstable();
            }
        }
    }

    /// The asker's list, if everyone who can meet `patch` is on it.
    #[inline]
    fn neighbours(&self, asker: usize, patch: Patch) -> Option<&[u32]> {
        if !self.grove.is_planted() {
            return Some(&EVERYONE[..self.spots.len()]);
        }
        let yard = self.yards.patch(asker);
        let is_covered = Patch::along(yard.min, yard.max, FENCE).contains(patch);
        self.yards.neighbours(asker).filter(|_| is_covered && self.spots[asker].is_present())
    }

    /// Everyone but `asker` who may touch `patch`.
    pub(super) fn others<'a>(
        &self,
        asker: usize,
        patch: Patch,
        found: &'a mut Vec<u32>,
    ) -> impl Iterator<Item = usize> + use<'a> {
        self.gather(asker, patch, None, found);
        found.iter().map(|&slot| slot as usize)
    }

    /// The enemies who may touch `patch`.
    pub(super) fn enemies<'a>(
        &self,
        of: Side,
        patch: Patch,
        found: &'a mut Vec<u32>,
    ) -> impl Iterator<Item = usize> + use<'a> {
        self.gather(of.id.slot(), patch, of.team, found);
        found.iter().map(|&slot| slot as usize)
    }

    /// The same for a projectile, whose owner may be far away, or gone and its slot taken. The owner is not left out.
    pub(super) fn in_the_way<'a>(
        &self,
        team: Option<Name>,
        patch: Patch,
        found: &'a mut Vec<u32>,
    ) -> impl Iterator<Item = usize> + use<'a> {
        self.gather(usize::MAX, patch, team, found);
        found.iter().map(|&slot| slot as usize)
    }

    /// The slot of the nearest living enemy that is not a prop. The lower slot wins a tie.
    pub fn nearest_enemy(&self, of: Side, centre: Vec2) -> Option<usize> {
        let asker = of.id.slot();
        // Squared distances order as their bits do, so one integer holds the distance and then the slot.
        let rank = |slot: u32| {
            let spot = self.spots.get(slot as usize).unwrap_or(&Spot::ABSENT);
            let is_unfit = !spot.is_enemy_of(of.team) | spot.prop | (slot as usize == asker);
            (u64::from(spot.centre.distance_squared(centre).to_bits()) << 32 | u64::from(slot))
                | u64::from(is_unfit).wrapping_neg()
        };
        let nobody = u64::from(f32::MAX.to_bits()) << 32;
        let neighbours = self.neighbours(asker, Patch::around(centre, 0.0)).unwrap_or_default();
        let best = Cell::new(neighbours.iter().fold(nobody, |best, &slot| best.min(rank(slot))));
        let bound = || f32::from_bits((best.get() >> 32) as u32);
        if self.neighbours(asker, Patch::around(centre, bound().sqrt())).is_none() {
            self.grove.visit_nearest(centre, of.team, bound, |slot| best.set(best.get().min(rank(slot))));
        }
        (best.get() < nobody).then_some(best.get() as u32 as usize)
    }
}
