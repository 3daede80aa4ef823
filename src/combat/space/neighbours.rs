//! Cached lists of each body's neighbours.
//!
//! A body has a fat AABB, which changes only when the body leaves it. Neighbours are those whose fat AABBs are near.

use arrayvec::ArrayVec;

use crate::combat::space::geometry::Aabb2;

/// The most neighbours that are listed. They are marked in the bits of a `u64`.
const MOST: usize = 64;
/// So many fit beside their count in two cache lines.
const INLINE: usize = 31;

type List = ArrayVec<u32, MOST>;

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Row {
    /// Past [`MOST`] in a crush, which has no list.
    count: u32,
    few: [u32; INLINE],
}

/// A list for each slot. The short ones lie side by side.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lists {
    pub(super) rows: Vec<Row>,
    /// By slot: the lists that are too long for their row.
    many: Vec<[u32; MOST]>,
}

impl Lists {
    pub fn resize(&mut self, slots: usize) {
        self.rows.resize(slots, Row { count: 0, few: [0; INLINE] });
        self.many.resize(slots, [0; MOST]);
    }

    /// Sorted, and perhaps with some that have since left.
    #[inline(always)]
    pub fn get(&self, slot: usize) -> Option<&[u32]> {
        let row = self.rows.get(slot)?;
        row.few.get(..row.count as usize).or_else(|| self.many[slot].get(..row.count as usize))
    }

    fn set(&mut self, slot: usize, list: Option<&[u32]>) {
        let row = &mut self.rows[slot];
        row.count = list.map_or(u32::MAX, |list| list.len() as u32);
        if let Some(list) = list {
            let home = if list.len() <= INLINE { &mut row.few[..] } else { &mut self.many[slot] };
            home[..list.len()].copy_from_slice(list);
        }
    }

    /// Lists the sorted `neighbours` for `slot`, and puts `slot` on the list of each.
    pub fn renew(&mut self, slot: u32, neighbours: impl Iterator<Item = u32>, fat_aabbs: &[Aabb2], reach: f32) {
        let (mut list, mut fits) = (List::new(), true);
        for host in neighbours {
            fits &= list.try_push(host).is_ok();
            self.introduce(slot, host as usize, fat_aabbs, reach);
        }
        self.set(slot as usize, fits.then_some(&list));
    }

    /// Whoever's fat AABB is further than `reach` from the host's is dropped from its list on the way.
    fn introduce(&mut self, newcomer: u32, host: usize, fat_aabbs: &[Aabb2], reach: f32) {
        let Some(old) = self.get(host).filter(|list| !list.contains(&newcomer)) else { return };
        let around = fat_aabbs[host].grown(reach);
        let is_near = |other: &u32| fat_aabbs.get(*other as usize).is_some_and(|fat_aabb| fat_aabb.meets(around));
        let mut list: List = old.iter().copied().filter(is_near).collect();
        let fits = list.try_insert(list.partition_point(|&other| other < newcomer), newcomer).is_ok();
        self.set(host, fits.then_some(&list));
    }
}
