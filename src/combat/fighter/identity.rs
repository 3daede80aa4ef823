//! Who a fighter is, and whose side it is on.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

use crate::Name;

/// A fighter in a world. The id of a despawned fighter finds nothing, even after its slot is used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct FighterId {
    slot: u32,
    generation: NonZeroU32,
}

impl FighterId {
    pub(crate) fn first(slot: usize) -> FighterId {
        FighterId { slot: slot as u32, generation: NonZeroU32::MIN }
    }

    pub(crate) fn successor(self) -> FighterId {
        FighterId { generation: self.generation.checked_add(1).unwrap_or(NonZeroU32::MIN), ..self }
    }

    /// A small number that no other present fighter has, for indexing the game's own arrays.
    pub fn slot(self) -> usize {
        self.slot as usize
    }

    /// The id as one number, which is never 0.
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation.get()) << 32 | u64::from(self.slot)
    }

    /// The id that [`FighterId::to_bits`] gave.
    pub fn from_bits(bits: u64) -> Option<FighterId> {
        Some(FighterId { slot: bits as u32, generation: NonZeroU32::new((bits >> 32) as u32)? })
    }
}

/// A fighter and its team. With no team, it is everyone's enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Side {
    pub id: FighterId,
    pub team: Option<Name>,
}

/// One word that present fighters share if they are allies, and only then. It differs from one process to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Band(u64);

impl Band {
    /// Nobody's band.
    pub const NOBODY: Band = Band(0);
}

impl Side {
    pub(crate) fn band(self) -> Band {
        Band(self.team.map_or(self.id.to_bits() << 1 | 1, |team| (team.address() as u64) << 1))
    }

    pub fn opposes(self, other: Side) -> bool {
        self.band() != other.band()
    }
}
