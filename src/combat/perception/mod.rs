//! What fighters can see of one another. Everyone decides from one snapshot, taken before anyone decides.

mod calm;
mod foresight;
mod target;

use std::sync::OnceLock;

use glam::Vec3;

use super::{FighterId, Phase};
use crate::buffer::refill;
use crate::combat::fighter::amount::Amount;
use crate::combat::fighter::vars::Vars;
use crate::combat::moves::HitId;
use crate::combat::moves::active::ActiveMove;
use crate::combat::{CharacterId, Detail, Fighter, MoveId, Tables, degrees};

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
    pub fn of(fighter: &Fighter, tables: &Tables) -> Observed {
        let doing = |active: ActiveMove| {
            let the_move = &tables[active.id];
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
    pub fn is_attacking(&self, tables: &Tables) -> bool {
        self.doing.is_some_and(|(id, phase)| phase != Phase::Recovery && tables[id].is_attack)
    }
}

/// A fighter's value for each of [`Tables::details`].
pub(crate) fn details(fighter: &Fighter, vars: &Vars, tables: &Tables) -> impl Iterator<Item = f64> {
    tables.details.iter().map(|detail| match *detail {
        Detail::Var(name) => {
            tables[fighter.character].var_index(name).and_then(|it| vars.0.get(it)).map_or(0.0, |it| it.value)
        }
        Detail::Facing => degrees(fighter.facing).into(),
        Detail::MoveFrame => fighter.move_frame(tables) as f64,
        Detail::Launched => fighter.launched.into(),
        Detail::GuardBroken => fighter.is_guard_broken().into(),
        Detail::Forced => fighter.is_forced().into(),
        Detail::Opening => fighter.opening(tables),
        Detail::MaxHealth => fighter.stats.max_health.as_f64(),
    })
}

/// An attack that will reach a fighter if neither changes course.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Threat {
    pub by: FighterId,
    pub serial: u32,
    pub hit: HitId,
    /// World frames from the start of this frame to the end of the contact frame.
    pub frames: u32,
    /// The next threat to the same fighter.
    pub next: Option<u32>,
}

#[derive(Debug, Default)]
pub(crate) struct Perception {
    /// By slot.
    pub observed_fighters: Vec<Observed>,
    /// By slot: the index of the first threat to it.
    pub first_threats: Vec<Option<u32>>,
    pub threats: Vec<Threat>,
    /// By slot, and then in the order of [`Tables::details`].
    pub details: Vec<f64>,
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
        refill(&mut self.details, &source.details);
        self.digest = source.digest.clone();
    }
}

impl Perception {
    /// Takes the snapshot. Threats are added by `find_threats`.
    #[inline]
    pub fn renew(&mut self, observed: impl Iterator<Item = Observed>) {
        self.observed_fighters.clear();
        self.observed_fighters.extend(observed);
        self.threats.clear();
        self.first_threats.clear();
        self.first_threats.resize(self.observed_fighters.len(), None);
    }

    /// Takes the whole snapshot afresh, with no threats.
    pub fn observe(&mut self, fighters: &[Fighter], vars: &[Vars], tables: &Tables) {
        self.renew(fighters.iter().map(|fighter| Observed::of(fighter, tables)));
        self.note_details(fighters, vars, tables);
    }

    /// Adds those who have been spawned into new slots since it was taken.
    pub fn admit(&mut self, fighters: &[Fighter], vars: &[Vars], tables: &Tables) {
        for (fighter, vars) in fighters.iter().zip(vars).skip(self.observed_fighters.len()) {
            self.observed_fighters.push(Observed::of(fighter, tables));
            self.first_threats.push(None);
            self.details.extend(details(fighter, vars, tables));
        }
    }

    /// Notes what else the content asks of each fighter. `vars` are by slot.
    pub fn note_details(&mut self, fighters: &[Fighter], vars: &[Vars], tables: &Tables) {
        self.details.clear();
        if !tables.details.is_empty() {
            fighters.iter().zip(vars).for_each(|(fighter, vars)| self.details.extend(details(fighter, vars, tables)));
        }
    }

    /// `None` if the content never asks for that.
    pub fn detail(&self, id: FighterId, detail: Detail, tables: &Tables) -> Option<f64> {
        let column = tables.details.iter().position(|it| *it == detail)?;
        self.details.get(id.slot() * tables.details.len() + column).copied()
    }

    /// Adds a threat to the fighter in `slot`.
    pub(super) fn warn(&mut self, slot: usize, threat: Threat) {
        let next = self.first_threats[slot].replace(self.threats.len() as u32);
        self.threats.push(Threat { next, ..threat });
    }

    pub fn observed(&self, id: FighterId) -> Option<&Observed> {
        self.observed_fighters.get(id.slot()).filter(|observed| observed.id == id && observed.alive)
    }

    pub fn threats_to(&self, id: FighterId) -> impl Iterator<Item = &Threat> {
        let threat = |index: Option<u32>| self.threats.get(index? as usize);
        let first = self.first_threats.get(id.slot()).copied().flatten().filter(|_| self.observed(id).is_some());
        std::iter::successors(threat(first), move |it| threat(it.next))
    }
}

impl Perception {
    /// What a fighter with so many frames of `reaction` has noticed while this is the present, and its age in frames.
    #[inline]
    pub fn noticed<'a>(
        &'a self,
        history: &'a std::collections::VecDeque<Perception>,
        reaction: u32,
    ) -> (&'a Perception, u32) {
        let lag = reaction.min(history.len() as u32);
        (lag.checked_sub(1).map_or(self, |age| &history[age as usize]), lag)
    }
}
