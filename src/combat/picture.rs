//! What fighters can see of one another. Everyone decides from the same picture, taken before anyone decides.

use std::sync::OnceLock;

use glam::Vec3;

use super::threat::Threat;
use super::{Amount, Arena, CharacterId, Fighter, FighterId, MoveId, Phase, Rules, Scratch};
use crate::buffer::{fit, prefetch, refill};

/// One fighter, as others see it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Look {
    pub id: FighterId,
    pub character: CharacterId,
    pub position: Vec3,
    pub health: Amount,
    pub posture: Amount,
    pub combo: Amount,
    pub doing: Option<(MoveId, Phase)>,
    pub alive: bool,
    pub airborne: bool,
    pub in_hitstun: bool,
    pub blocking: bool,
    pub parrying: bool,
}

impl Look {
    #[inline]
    pub fn of(fighter: &Fighter, rules: &Rules) -> Look {
        let doing = |swing: super::moves::Swing| {
            let the_move = &rules[swing.id];
            (swing.id, the_move.phase(swing.time(the_move, fighter.clock)))
        };
        Look {
            id: fighter.id(),
            character: fighter.character,
            position: fighter.position,
            health: fighter.health,
            posture: fighter.posture,
            combo: fighter.combo,
            doing: fighter.active_move().map(doing),
            alive: fighter.is_alive(),
            airborne: fighter.airborne,
            in_hitstun: fighter.in_hitstun(),
            blocking: fighter.stance.guarding,
            parrying: fighter.parry_opened().is_some(),
        }
    }

    /// In the windup or the active frames of an attack.
    pub fn is_attacking(&self, rules: &Rules) -> bool {
        self.doing.is_some_and(|(id, phase)| phase != Phase::Recovery && rules[id].is_attack())
    }
}

#[derive(Debug, Default)]
pub(crate) struct Picture {
    /// By slot.
    pub looks: Vec<Look>,
    /// By slot: the index of the first threat to it.
    pub first_threats: Vec<Option<u32>>,
    pub threats: Vec<Threat>,
    /// Its part of the checksum. A picture in the history never changes, so that is worked out once.
    pub digest: OnceLock<u64>,
}

impl Clone for Picture {
    fn clone(&self) -> Picture {
        let mut copy = Picture::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Picture) {
        refill(&mut self.looks, &source.looks);
        refill(&mut self.first_threats, &source.first_threats);
        refill(&mut self.threats, &source.threats);
        self.digest = source.digest.clone();
    }
}

impl Picture {
    pub fn look(&self, id: FighterId) -> Option<&Look> {
        self.looks.get(id.slot()).filter(|look| look.id == id && look.alive)
    }

    /// Fetches it in step with a pass over the slots, and well ahead, since fighters look at their neighbours.
    #[inline(always)]
    pub(super) fn prefetch(&self, slot: usize) {
        self.looks.get(slot + 256).into_iter().for_each(prefetch);
        self.first_threats.get(slot + 256).into_iter().for_each(prefetch);
        self.threats.get(slot / 2).into_iter().for_each(prefetch);
    }

    pub fn threats_to(&self, id: FighterId) -> impl Iterator<Item = &Threat> {
        let threat = |index: Option<u32>| self.threats.get(index? as usize);
        let first = self.first_threats.get(id.slot()).copied().flatten().filter(|_| self.look(id).is_some());
        std::iter::successors(threat(first), move |it| threat(it.next))
    }
}

impl Arena {
    pub(super) fn remember_picture(&mut self, scratch: &mut Scratch) {
        if self.longest_reaction > 0 {
            let full = self.history.len() >= self.longest_reaction as usize;
            let mut spare = if full { self.history.pop_back().unwrap_or_default() } else { Picture::default() };
            spare.digest.take();
            fit(&mut spare.threats, 2 * self.fighters.len());
            self.history.push_front(std::mem::replace(&mut scratch.picture, spare));
        }
    }
}
