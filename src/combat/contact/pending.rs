//! A contact that has been found and waits to be judged, and the list of those that have happened.

use glam::Vec2;

use crate::Time;
use crate::combat::FighterId;
use crate::combat::fighter::state::Fighter;
use crate::combat::moves::{HitId, MoveId};
use crate::combat::tables::Tables;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Source {
    Melee,
    Projectile,
    /// A move that nobody is performing.
    Scripted,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PendingContact {
    pub by: Option<FighterId>,
    pub serial: u32,
    pub victim: FighterId,
    pub hit: HitId,
    /// The unit vector from the victim to where the strike comes from.
    pub from: Vec2,
    /// Metres to there.
    pub distance: f32,
    /// The height of its underside above the victim's feet.
    pub bottom: f32,
    /// World time since the start of the frame.
    pub offset: Time,
    pub source: Source,
}

impl PendingContact {
    /// It is the move's first hit. It has no volume, so a guard of any height blocks it.
    pub fn scripted(
        by: Option<FighterId>,
        victim: FighterId,
        the_move: MoveId,
        from: Vec2,
        distance: f32,
    ) -> PendingContact {
        PendingContact {
            by,
            serial: 0,
            victim,
            hit: the_move.hit(0),
            from,
            distance,
            bottom: 0.0,
            offset: Time::FRAME,
            source: Source::Scripted,
        }
    }
}

/// A hit has had its one contact with a victim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct HitListEntry {
    pub by: FighterId,
    pub serial: u32,
    pub victim: FighterId,
    /// The hit's `group`.
    pub group: u8,
}

impl HitListEntry {
    pub fn is_in(self, sorted: &[HitListEntry]) -> bool {
        sorted.binary_search(&self).is_ok()
    }

    /// Whether the move is still in progress.
    pub fn is_current(&self, fighters: &[Fighter]) -> bool {
        let attacker = fighters.get(self.by.slot()).filter(|attacker| attacker.id() == self.by);
        attacker.and_then(|attacker| attacker.active_move()).is_some_and(|active| active.serial == self.serial)
    }
}

impl PendingContact {
    /// `None` unless a melee move made it.
    pub fn hit_list_entry(&self, tables: &Tables) -> Option<HitListEntry> {
        let by = self.by.filter(|_| self.source == Source::Melee)?;
        Some(HitListEntry { by, serial: self.serial, victim: self.victim, group: tables[self.hit].group })
    }
}
