//! The broad phase: who is near a patch of ground, and who is the nearest enemy.
//!
//! Most questions are about a body's own surroundings, and the lists of its yard answer them; the rest go to the
//! grove. The answers depend only on where the fighters are, so none of this is in a snapshot.

use std::cell::Cell;
use std::fmt;

use glam::{Vec2, Vec3};

use super::geometry::{Patch, flat};
use super::grove::Grove;
use super::identity::Band;
use super::steering::LOOK_AHEAD;
use super::yards::Lists;
use super::{Character, Fighter, Rules, Side};

/// Up to this many slots, looking at everyone is quicker than keeping trees.
const FEW: usize = EVERYONE.len();
const EVERYONE: [u32; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
/// Metres beyond its yard within which a fighter's enemies are listed.
const REACH: f32 = 1.5;
/// Metres that a body can move before its yard has to: in company, and with hardly anyone near.
const SLACK: [f32; 2] = [0.75, 2.5];

/// A body. An absent one is infinitely far away, so that the scans below need no branch for it.
#[derive(Clone, Copy, Debug)]
struct Spot {
    /// All that it can touch in this frame.
    ground: Patch,
    /// Where those who look for an enemy find it. A prop is nowhere.
    centre: Vec2,
    band: Band,
}

impl Spot {
    const ABSENT: Spot = Spot { ground: Patch::NOWHERE, centre: Vec2::INFINITY, band: Band::NOBODY };

    fn is_present(&self) -> bool {
        self.band != Band::NOBODY
    }
}

#[derive(Clone, Default)]
pub(crate) struct Space {
    /// By slot.
    spots: Vec<Spot>,
    /// By slot. Each holds its body's ground.
    yards: Vec<Patch>,
    /// Those whose yards are within [`LOOK_AHEAD`] of a fighter's own.
    close: Lists,
    /// The enemies whose yards are within [`REACH`] of it.
    foes: Lists,
    /// Not planted while there are few fighters.
    grove: Grove,
    /// The slots whose yards have to move.
    wanderers: Vec<u32>,
    /// Those near the yard that has just moved.
    met: Vec<u32>,
    /// Arrivals since the grove was planted.
    arrivals: usize,
    current: bool,
}

impl fmt::Debug for Space {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Space").finish_non_exhaustive()
    }
}

impl Space {
    pub fn invalidate(&mut self) {
        self.current = false;
    }

    /// Catches up with spawns, teleports and the like, if there were any. `travel` is as for [`Space::place`].
    pub fn refresh(&mut self, fighters: &[Fighter], rules: &Rules, travel: impl Fn(&Fighter) -> f32) {
        if !self.current {
            fighters.iter().for_each(|fighter| self.place(fighter, &rules[fighter.character], travel(fighter)));
            self.settle();
        }
    }

    pub fn resize(&mut self, slots: usize) {
        (slots..self.spots.len()).for_each(|slot| self.remove(slot));
        self.spots.resize(slots, Spot::ABSENT);
        self.yards.resize(slots, Patch::NOWHERE);
    }

    /// Notes where a fighter is, with room for `travel` metres in any direction. Call [`Space::settle`] after the last.
    #[inline(always)]
    pub fn place(&mut self, fighter: &Fighter, character: &Character, travel: f32) {
        let (slot, band, centre) = (fighter.id().slot(), fighter.side.band(), flat(fighter.position));
        if !fighter.is_alive() {
            return self.remove(slot);
        } else if self.spots[slot].band != band {
            self.remove(slot);
            self.arrivals += 1;
        }
        let ground = Patch::around(centre, character.girth + travel + 0.01);
        self.spots[slot] = Spot { ground, centre: if character.prop { Vec2::INFINITY } else { centre }, band };
        if self.grove.is_planted() && !self.yards[slot].contains(ground) {
            self.wanderers.push(slot as u32);
        }
    }

    /// Notes where a fighter ended its move, which is within the room that it was given.
    #[inline]
    pub fn moved(&mut self, slot: usize, position: Vec3) {
        if self.spots[slot].centre.x < f32::INFINITY {
            self.spots[slot].centre = flat(position);
        }
    }

    /// Takes out a body that has died or gone.
    pub fn remove(&mut self, slot: usize) {
        let spot = std::mem::replace(&mut self.spots[slot], Spot::ABSENT);
        if spot.is_present() && self.grove.is_planted() {
            self.grove.remove(slot as u32, spot.band);
            self.yards[slot] = Patch::NOWHERE;
        }
    }

    /// Moves the yards that have to move, and renews their lists.
    pub fn settle(&mut self) {
        self.current = true;
        let Space { spots, yards, close, foes, grove, wanderers, met, .. } = self;
        if spots.len() <= FEW && !grove.is_planted() {
            return;
        }
        close.resize(spots.len());
        foes.resize(spots.len());
        let replant = !grove.is_planted() || self.arrivals > spots.len() / 2;
        if replant {
            wanderers.clear();
            wanderers.extend((0..spots.len() as u32).filter(|&slot| spots[slot as usize].is_present()));
            self.arrivals = 0;
        }
        for slot in wanderers.iter().map(|&slot| slot as usize) {
            let is_lonely =
                !replant && [&close, &foes].iter().all(|it| it.get(slot).is_some_and(|list| list.len() <= 2));
            yards[slot] = spots[slot].ground.grown(SLACK[usize::from(is_lonely)]);
        }
        let leaves = wanderers.iter().map(|&slot| (slot, spots[slot as usize].band, yards[slot as usize]));
        if replant {
            *grove = Grove::new(leaves);
        } else {
            leaves.for_each(|(slot, band, yard)| grove.put(slot, band, yard));
        }
        grove.tidy();
        for slot in wanderers.drain(..) {
            let (yard, band) = (yards[slot as usize], spots[slot as usize].band);
            met.clear();
            grove.visit(yard.grown(REACH), band, Some(yard.grown(LOOK_AHEAD)), |other| {
                close.prefetch(other as usize);
                foes.prefetch(other as usize);
                met.push(other);
            });
            met.sort_unstable();
            let is_close = |&other: &u32| other != slot && yards[other as usize].meets(yard.grown(LOOK_AHEAD));
            close.renew(slot, met.iter().copied().filter(is_close), yards, LOOK_AHEAD);
            foes.renew(slot, met.iter().copied().filter(|&other| spots[other as usize].band != band), yards, REACH);
        }
        crate::buffer::fit(met, spots.len());
        crate::buffer::fit(wanderers, spots.len());
    }

    /// Call a little before a fighter looks for enemies.
    #[inline(always)]
    pub fn prefetch_foes(&self, slot: usize) {
        self.foes.prefetch(slot);
    }

    /// Call a little before [`Space::others`].
    #[inline(always)]
    pub fn prefetch_close(&self, slot: usize) {
        self.close.prefetch(slot);
    }

    #[inline(always)]
    fn spot(&self, slot: u32) -> &Spot {
        self.spots.get(slot as usize).unwrap_or(&Spot::ABSENT)
    }

    /// The asker's row of `lists`, which serves up to `reach` outside its yard, if all who can meet `patch` are on it.
    #[inline(always)]
    fn listed<'a>(&self, lists: &'a Lists, reach: f32, asker: usize, patch: Patch) -> Option<&'a [u32]> {
        if !self.grove.is_planted() {
            return Some(&EVERYONE[..self.spots.len()]);
        }
        lists.get(asker).filter(|_| self.yards[asker].grown(reach).contains(patch))
    }

    /// The slots of the living whose ground meets `patch`, in order, but for the band `except`.
    #[inline(always)]
    fn gather<'a>(
        &self,
        listed: Option<&[u32]>,
        patch: Patch,
        except: Band,
        found: &'a mut Vec<u32>,
    ) -> impl Iterator<Item = usize> + use<'a> {
        let is_wanted = |slot: u32| (self.spot(slot).band != except) & self.spot(slot).ground.meets(patch);
        found.clear();
        match listed {
            Some(listed) => {
                // Which are wanted is too random to predict, so they are first marked without a branch.
                let mut marks = listed.iter().rfold(0u64, |marks, &slot| marks << 1 | u64::from(is_wanted(slot)));
                while marks != 0 {
                    found.push(listed[marks.trailing_zeros() as usize]);
                    marks &= marks - 1;
                }
            }
            None => {
                self.grove.visit(patch, except, None, |slot| found.extend(is_wanted(slot).then_some(slot)));
                found.sort_unstable();
            }
        }
        found.iter().map(|&slot| slot as usize)
    }

    /// Everyone but `asker` who may touch `patch`.
    #[inline]
    pub(super) fn others<'a>(
        &self,
        asker: usize,
        patch: Patch,
        found: &'a mut Vec<u32>,
    ) -> impl Iterator<Item = usize> + use<'a> {
        self.gather(self.listed(&self.close, LOOK_AHEAD, asker, patch), patch, Band::NOBODY, found)
            .filter(move |&slot| slot != asker)
    }

    /// The enemies who may touch `patch`.
    #[inline]
    pub(super) fn enemies<'a>(
        &self,
        of: Side,
        patch: Patch,
        found: &'a mut Vec<u32>,
    ) -> impl Iterator<Item = usize> + use<'a> {
        self.gather(self.listed(&self.foes, REACH, of.id.slot(), patch), patch, of.band(), found)
    }

    /// The same for a projectile, whose owner may be far away, or gone and its slot taken. The owner is not left out.
    pub(super) fn in_the_way<'a>(
        &self,
        owner: Side,
        patch: Patch,
        found: &'a mut Vec<u32>,
    ) -> impl Iterator<Item = usize> + use<'a> {
        let except = if owner.team.is_some() { owner.band() } else { Band::NOBODY };
        self.gather(self.listed(&self.foes, REACH, usize::MAX, patch), patch, except, found)
    }

    /// The slot of the nearest living enemy that is not a prop. The lower slot wins a tie.
    pub fn nearest_enemy(&self, of: Side, centre: Vec2) -> Option<usize> {
        let band = of.band();
        // Squared distances order as their bits do, so one integer holds the distance and then the slot.
        let rank = |slot: u32| {
            let spot = self.spot(slot);
            (u64::from(spot.centre.distance_squared(centre).to_bits()) << 32 | u64::from(slot))
                | u64::from(spot.band == band).wrapping_neg()
        };
        let nobody = u64::from(f32::MAX.to_bits()) << 32;
        let within = |metres| self.listed(&self.foes, REACH, of.id.slot(), Patch::around(centre, metres));
        let best = Cell::new(within(0.0).unwrap_or_default().iter().fold(nobody, |best, &slot| best.min(rank(slot))));
        let bound = || f32::from_bits((best.get() >> 32) as u32);
        if within(bound().sqrt()).is_none() {
            self.grove.visit_nearest(centre, band, bound, |slot| best.set(best.get().min(rank(slot))));
        }
        (best.get() < nobody).then_some(best.get() as u32 as usize)
    }
}
