//! Each body has a *yard*, a roomy patch around it that changes only when the body wanders off, and a list of those
//! whose yards meet its own.

use arrayvec::ArrayVec;

use super::geometry::Patch;

/// The most neighbours that are listed. They are marked in the bits of a `u64`.
const MOST: usize = 64;
/// So many fit beside the patch in one cache line.
const INLINE: usize = 11;

pub(super) type List = ArrayVec<u32, MOST>;

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
struct Yard {
    patch: Patch,
    /// Past [`MOST`] in a crush, which has no list.
    count: u32,
    few: [u32; INLINE],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Yards {
    /// By slot.
    yards: Vec<Yard>,
    /// By slot: the lists that are too long for their yard.
    many: Vec<[u32; MOST]>,
}

impl Yards {
    pub fn resize(&mut self, slots: usize) {
        self.yards.resize(slots, Yard::default());
        self.many.resize(slots, [0; MOST]);
    }

    /// Empty for a slot that has no yard yet.
    #[inline]
    pub fn patch(&self, slot: usize) -> Patch {
        self.yards.get(slot).map_or(Patch::default(), |yard| yard.patch)
    }

    pub fn set_patch(&mut self, slot: usize, patch: Patch) {
        self.yards[slot].patch = patch;
    }

    /// Sorted, and perhaps with some that have since left.
    #[inline]
    pub fn neighbours(&self, slot: usize) -> Option<&[u32]> {
        let yard = self.yards.get(slot)?;
        yard.few.get(..yard.count as usize).or_else(|| self.many[slot].get(..yard.count as usize))
    }

    /// `None` if there are too many to list.
    pub fn set_neighbours(&mut self, slot: usize, list: Option<&[u32]>) {
        let yard = &mut self.yards[slot];
        yard.count = list.map_or(u32::MAX, |list| list.len() as u32);
        if let Some(list) = list {
            let home = if list.len() <= INLINE { &mut yard.few[..] } else { &mut self.many[slot] };
            home[..list.len()].copy_from_slice(list);
        }
    }

    /// Puts `newcomer` on the list of `host`, and drops those who have left.
    pub fn introduce(&mut self, newcomer: u32, host: usize) {
        let Some(old) = self.neighbours(host).filter(|list| list.binary_search(&newcomer).is_err()) else { return };
        let patch = self.patch(host);
        let mut list: List = old.iter().copied().filter(|&other| self.patch(other as usize).meets(patch)).collect();
        let fits = list.try_insert(list.partition_point(|&other| other < newcomer), newcomer).is_ok();
        self.set_neighbours(host, fits.then_some(&list));
    }
}
