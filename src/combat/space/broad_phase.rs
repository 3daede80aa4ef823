//! The broad phase: who is near a box on the ground, and who is the nearest enemy.
//!
//! Most questions are about a body's own surroundings, and the lists of its fat AABB answer them; the rest go to the
//! BVHs. The answers depend only on where the fighters are, so none of this is in a snapshot.

use std::cell::Cell;
use std::fmt;

use glam::{Vec2, Vec3};

use crate::combat::fighter::character::Character;
use crate::combat::fighter::identity::{Side, TeamKey};
use crate::combat::space::bvhs::TeamBvhs;
use crate::combat::space::geometry::{Aabb2, flat};
use crate::combat::space::neighbours::Lists;
use crate::combat::space::walking::LOOK_AHEAD;
use crate::combat::{Fighter, Tables};

/// Up to this many slots, looking at everyone is quicker than keeping trees.
const FEW: usize = EVERYONE.len();
const EVERYONE: [u32; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
/// Metres beyond its fat AABB within which a fighter's enemies are listed.
const REACH: f32 = 1.5;
/// The margin of a fat AABB in metres: for a body with neighbours, and for one with hardly any.
const SLACK: [f32; 2] = [0.75, 2.5];

/// What the broad phase knows of a body. An absent one is infinitely far away, so that the scans below need no branch for it.
#[derive(Clone, Copy, Debug)]
struct Proxy {
    /// The box of all that it can touch in this frame.
    ground: Aabb2,
    /// Its position for the search for the nearest enemy. A prop is infinitely far away.
    centre: Vec2,
    team_key: TeamKey,
}

impl Proxy {
    const ABSENT: Proxy = Proxy { ground: Aabb2::NOWHERE, centre: Vec2::INFINITY, team_key: TeamKey::NOBODY };

    fn is_present(&self) -> bool {
        self.team_key != TeamKey::NOBODY
    }
}

#[derive(Clone, Default)]
pub(crate) struct BroadPhase {
    /// By slot.
    proxies: Vec<Proxy>,
    /// By slot. Each holds its body's ground.
    fat_aabbs: Vec<Aabb2>,
    /// Those whose fat AABBs are within [`LOOK_AHEAD`] of a fighter's own.
    close_lists: Lists,
    /// The enemies whose fat AABBs are within [`REACH`] of it.
    enemy_lists: Lists,
    /// Not built while there are few fighters.
    bvhs: TeamBvhs,
    /// The slots whose fat AABBs have to move.
    escaped: Vec<u32>,
    /// Those near the fat AABB that has just moved.
    met: Vec<u32>,
    /// Arrivals since the BVHs were built.
    arrivals: usize,
    current: bool,
}

impl fmt::Debug for BroadPhase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("BroadPhase").finish_non_exhaustive()
    }
}

impl BroadPhase {
    pub fn invalidate(&mut self) {
        self.current = false;
    }

    /// Catches up with spawns, teleports and the like, if there were any. `travel` is as for [`BroadPhase::place`].
    pub fn refresh(&mut self, fighters: &[Fighter], tables: &Tables, travel: impl Fn(&Fighter) -> f32) {
        if !self.current {
            fighters.iter().for_each(|fighter| self.place(fighter, &tables[fighter.character], travel(fighter)));
            self.settle();
        }
    }

    pub fn resize(&mut self, slots: usize) {
        (slots..self.proxies.len()).for_each(|slot| self.remove(slot));
        self.proxies.resize(slots, Proxy::ABSENT);
        self.fat_aabbs.resize(slots, Aabb2::NOWHERE);
    }

    /// Notes where a fighter is, with room for `travel` metres in any direction. Call [`BroadPhase::settle`] after the last.
    #[inline(always)]
    pub fn place(&mut self, fighter: &Fighter, character: &Character, travel: f32) {
        let (slot, team_key, centre) = (fighter.id().slot(), fighter.side.team_key(), flat(fighter.position));
        if !fighter.is_alive() {
            return self.remove(slot);
        } else if self.proxies[slot].team_key != team_key {
            self.remove(slot);
            self.arrivals += 1;
        }
        let ground = Aabb2::around(centre, character.girth + travel + 0.01);
        self.proxies[slot] = Proxy { ground, centre: if character.prop { Vec2::INFINITY } else { centre }, team_key };
        if self.bvhs.is_built() && !self.fat_aabbs[slot].contains(ground) {
            self.escaped.push(slot as u32);
        }
    }

    /// Notes where a fighter ended its move, which is within the room that it was given.
    #[inline]
    pub fn moved(&mut self, slot: usize, position: Vec3) {
        if self.proxies[slot].centre.x < f32::INFINITY {
            self.proxies[slot].centre = flat(position);
        }
    }

    /// Takes out a body that has died or gone.
    pub fn remove(&mut self, slot: usize) {
        let proxy = std::mem::replace(&mut self.proxies[slot], Proxy::ABSENT);
        if proxy.is_present() && self.bvhs.is_built() {
            self.bvhs.remove(slot as u32, proxy.team_key);
            self.fat_aabbs[slot] = Aabb2::NOWHERE;
        }
    }

    /// Moves the fat AABBs that have to move, and renews their lists.
    pub fn settle(&mut self) {
        self.current = true;
        let BroadPhase { proxies, fat_aabbs, close_lists, enemy_lists, bvhs, escaped, met, .. } = self;
        if proxies.len() <= FEW && !bvhs.is_built() {
            return;
        }
        close_lists.resize(proxies.len());
        enemy_lists.resize(proxies.len());
        let rebuild = !bvhs.is_built() || self.arrivals > proxies.len() / 2;
        if rebuild {
            escaped.clear();
            escaped.extend((0..proxies.len() as u32).filter(|&slot| proxies[slot as usize].is_present()));
            self.arrivals = 0;
        }
        for slot in escaped.iter().map(|&slot| slot as usize) {
            let is_lonely = !rebuild
                && [&close_lists, &enemy_lists].iter().all(|it| it.get(slot).is_some_and(|list| list.len() <= 2));
            fat_aabbs[slot] = proxies[slot].ground.grown(SLACK[usize::from(is_lonely)]);
        }
        let leaves = escaped.iter().map(|&slot| (slot, proxies[slot as usize].team_key, fat_aabbs[slot as usize]));
        if rebuild {
            *bvhs = TeamBvhs::new(leaves);
        } else {
            leaves.for_each(|(slot, team_key, fat_aabb)| bvhs.put(slot, team_key, fat_aabb));
        }
        bvhs.maintain();
        for slot in escaped.drain(..) {
            let (fat_aabb, team_key) = (fat_aabbs[slot as usize], proxies[slot as usize].team_key);
            met.clear();
            bvhs.visit(fat_aabb.grown(REACH), team_key, Some(fat_aabb.grown(LOOK_AHEAD)), |other| {
                met.push(other);
            });
            met.sort_unstable();
            let is_close = |&other: &u32| other != slot && fat_aabbs[other as usize].meets(fat_aabb.grown(LOOK_AHEAD));
            close_lists.renew(slot, met.iter().copied().filter(is_close), fat_aabbs, LOOK_AHEAD);
            enemy_lists.renew(
                slot,
                met.iter().copied().filter(|&other| proxies[other as usize].team_key != team_key),
                fat_aabbs,
                REACH,
            );
        }
        crate::buffer::fit(met, proxies.len());
        crate::buffer::fit(escaped, proxies.len());
    }

    /// The memory that holds a fighter's list of enemies, for prefetching.
    pub fn listed_enemies(&self, slot: usize) -> Option<&impl Sized> {
        self.enemy_lists.rows.get(slot)
    }

    #[inline(always)]
    fn proxy(&self, slot: u32) -> &Proxy {
        self.proxies.get(slot as usize).unwrap_or(&Proxy::ABSENT)
    }

    /// The asker's row of `lists`, which serves up to `reach` outside its fat AABB, if all who can meet `aabb` are on it.
    #[inline(always)]
    fn listed<'a>(&self, lists: &'a Lists, reach: f32, asker: usize, aabb: Aabb2) -> Option<&'a [u32]> {
        if !self.bvhs.is_built() {
            return Some(&EVERYONE[..self.proxies.len()]);
        }
        lists.get(asker).filter(|_| self.fat_aabbs[asker].grown(reach).contains(aabb))
    }

    /// The slots of the living whose ground meets `aabb`, in order, but for the team `except`.
    #[inline(always)]
    fn gather<'a>(
        &self,
        listed: Option<&[u32]>,
        aabb: Aabb2,
        except: TeamKey,
        found: &'a mut Vec<u32>,
    ) -> impl Iterator<Item = usize> + use<'a> {
        let is_wanted = |slot: u32| (self.proxy(slot).team_key != except) & self.proxy(slot).ground.meets(aabb);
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
                self.bvhs.visit(aabb, except, None, |slot| found.extend(is_wanted(slot).then_some(slot)));
                found.sort_unstable();
            }
        }
        found.iter().map(|&slot| slot as usize)
    }

    /// Everyone but `asker` who may touch `aabb`.
    #[inline]
    pub(crate) fn others<'a>(
        &self,
        asker: usize,
        aabb: Aabb2,
        found: &'a mut Vec<u32>,
    ) -> impl Iterator<Item = usize> + use<'a> {
        self.gather(self.listed(&self.close_lists, LOOK_AHEAD, asker, aabb), aabb, TeamKey::NOBODY, found)
            .filter(move |&slot| slot != asker)
    }

    /// The enemies who may touch `aabb`.
    #[inline]
    pub(crate) fn enemies<'a>(
        &self,
        of: Side,
        aabb: Aabb2,
        found: &'a mut Vec<u32>,
    ) -> impl Iterator<Item = usize> + use<'a> {
        self.gather(self.listed(&self.enemy_lists, REACH, of.id.slot(), aabb), aabb, of.team_key(), found)
    }

    /// The same for a projectile, whose owner may be far away, or gone and its slot taken. The owner is not left out.
    pub(crate) fn in_the_way<'a>(
        &self,
        owner: Side,
        aabb: Aabb2,
        found: &'a mut Vec<u32>,
    ) -> impl Iterator<Item = usize> + use<'a> {
        let except = if owner.team.is_some() { owner.team_key() } else { TeamKey::NOBODY };
        self.gather(self.listed(&self.enemy_lists, REACH, usize::MAX, aabb), aabb, except, found)
    }

    /// Whether the living fighter in `slot` is on that side.
    pub fn is_ally(&self, slot: usize, of: Side) -> bool {
        self.proxies[slot].team_key == of.team_key()
    }

    /// The slot of the nearest living enemy within `most` metres that is not a prop. The lower slot wins a tie.
    pub fn nearest_enemy(&self, of: Side, centre: Vec2, most: f32) -> Option<usize> {
        let team_key = of.team_key();
        // Squared distances order as their bits do, so one integer holds the distance and then the slot.
        let rank = |slot: u32| {
            let proxy = self.proxy(slot);
            (u64::from(proxy.centre.distance_squared(centre).to_bits()) << 32 | u64::from(slot))
                | u64::from(proxy.team_key == team_key).wrapping_neg()
        };
        let nobody = u64::from((most * most).next_up().min(f32::MAX).to_bits()) << 32;
        let within = |metres| self.listed(&self.enemy_lists, REACH, of.id.slot(), Aabb2::around(centre, metres));
        let best = Cell::new(within(0.0).unwrap_or_default().iter().fold(nobody, |best, &slot| best.min(rank(slot))));
        let bound = || f32::from_bits((best.get() >> 32) as u32);
        if within(bound().sqrt()).is_none() {
            self.bvhs.visit_nearest(centre, team_key, bound, |slot| best.set(best.get().min(rank(slot))));
        }
        (best.get() < nobody).then_some(best.get() as u32 as usize)
    }
}
