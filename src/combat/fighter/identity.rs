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

/// A number that two present fighters share exactly when they are allies. It differs from one process to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TeamKey(u64);

impl TeamKey {
    /// The key of an empty slot.
    pub const NOBODY: TeamKey = TeamKey(0);
}

impl Side {
    pub(crate) fn team_key(self) -> TeamKey {
        TeamKey(self.team.map_or(self.id.to_bits() << 1 | 1, |team| (team.address() as u64) << 1))
    }

    pub fn opposes(self, other: Side) -> bool {
        self.team_key() != other.team_key()
    }
}
