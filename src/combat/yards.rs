//! Each body has a *yard*, a roomy patch around it that changes only when the body wanders off, and lists of those
//! whose yards are near its own.

use arrayvec::ArrayVec;

use super::geometry::Patch;

/// The most neighbours that are listed. They are marked in the bits of a `u64`.
const MOST: usize = 64;

type List = ArrayVec<u32, MOST>;

/// The neighbours that a search has found so far.
#[derive(Default)]
pub(super) struct Found {
    list: List,
    too_many: bool,
}

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Row<const INLINE: usize> {
    /// Past [`MOST`] in a crush, which has no list.
    count: u32,
    few: [u32; INLINE],
}

/// A list for each slot. Those of up to `INLINE` lie side by side, in whole cache lines.
#[derive(Clone, Debug, Default)]
pub(super) struct Lists<const INLINE: usize> {
    rows: Vec<Row<INLINE>>,
    /// By slot: the lists that are too long for their row.
    many: Vec<[u32; MOST]>,
}

impl<const INLINE: usize> Lists<INLINE> {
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

    #[inline(always)]
    pub fn prefetch(&self, slot: usize) {
        self.rows.get(slot).into_iter().for_each(crate::buffer::prefetch);
    }

    fn set(&mut self, slot: usize, list: Option<&[u32]>) {
        let row = &mut self.rows[slot];
        row.count = list.map_or(u32::MAX, |list| list.len() as u32);
        if let Some(list) = list {
            let home = if list.len() <= INLINE { &mut row.few[..] } else { &mut self.many[slot] };
            home[..list.len()].copy_from_slice(list);
        }
    }

    /// Gives `slot` the list that was found for it.
    pub fn renew(&mut self, slot: u32, mut found: Found) {
        found.list.sort_unstable();
        self.set(slot as usize, (!found.too_many).then_some(&found.list));
    }

    /// Adds `host` to what is `found` for `newcomer`, and `newcomer` to the list of `host`. Whoever's yard is further
    /// than `reach` from the host's is dropped from that list on the way.
    pub fn introduce(&mut self, found: &mut Found, newcomer: u32, host: u32, yards: &[Patch], reach: f32) {
        found.too_many |= found.list.try_push(host).is_err();
        let host = host as usize;
        let Some(old) = self.get(host).filter(|list| !list.contains(&newcomer)) else { return };
        let around = yards[host].grown(reach);
        let is_near = |other: &u32| yards.get(*other as usize).is_some_and(|yard| yard.meets(around));
        let mut list: List = old.iter().copied().filter(is_near).collect();
        let fits = list.try_insert(list.partition_point(|&other| other < newcomer), newcomer).is_ok();
        self.set(host, fits.then_some(&list));
    }
}
