//! What fighters can see of one another. Everyone decides from one snapshot, taken before anyone decides.

pub mod target;
pub mod threat;

use std::sync::OnceLock;

use glam::Vec3;

use super::perception::threat::Threat;
use super::{Amount, CharacterId, CombatState, Fighter, FighterId, MoveId, Phase, Rules, Scratch};
use crate::buffer::{fit, prefetch, refill};

/// One fighter, as others see it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Observed {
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

impl Observed {
    #[inline]
    pub fn of(fighter: &Fighter, rules: &Rules) -> Observed {
        let doing = |active: super::moves::ActiveMove| {
            let the_move = &rules[active.id];
            (active.id, the_move.phase(active.time(the_move, fighter.clock)))
        };
        Observed {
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
pub(crate) struct Perception {
    /// By slot.
    pub observed_fighters: Vec<Observed>,
    /// By slot: the index of the first threat to it.
    pub first_threats: Vec<Option<u32>>,
    pub threats: Vec<Threat>,
    /// Its part of the checksum. A perception snapshot in the history never changes, so that is worked out once.
    pub digest: OnceLock<u64>,
}

impl Clone for Perception {
    fn clone(&self) -> Perception {
        let mut copy = Perception::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Perception) {
        refill(&mut self.observed_fighters, &source.observed_fighters);
        refill(&mut self.first_threats, &source.first_threats);
        refill(&mut self.threats, &source.threats);
        self.digest = source.digest.clone();
    }
}

impl Perception {
    pub fn observed(&self, id: FighterId) -> Option<&Observed> {
        self.observed_fighters.get(id.slot()).filter(|observed| observed.id == id && observed.alive)
    }

    /// Fetches it in step with a pass over the slots, and well ahead, since fighters look at their neighbours.
    #[inline(always)]
    pub(super) fn prefetch(&self, slot: usize) {
        self.observed_fighters.get(slot + 256).into_iter().for_each(prefetch);
        self.first_threats.get(slot + 256).into_iter().for_each(prefetch);
        self.threats.get(slot / 2).into_iter().for_each(prefetch);
    }

    pub fn threats_to(&self, id: FighterId) -> impl Iterator<Item = &Threat> {
        let threat = |index: Option<u32>| self.threats.get(index? as usize);
        let first = self.first_threats.get(id.slot()).copied().flatten().filter(|_| self.observed(id).is_some());
        std::iter::successors(threat(first), move |it| threat(it.next))
    }
}

impl CombatState {
    pub(super) fn remember_perception(&mut self, scratch: &mut Scratch) {
        if self.longest_reaction > 0 {
            let full = self.history.len() >= self.longest_reaction as usize;
            let mut spare = if full { self.history.pop_back().unwrap_or_default() } else { Perception::default() };
            spare.digest.take();
            fit(&mut spare.threats, 2 * self.fighters.len());
            self.history.push_front(std::mem::replace(&mut scratch.perception, spare));
        }
    }
}
