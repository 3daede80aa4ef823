//! A fighter's claims on attack tokens.

use crate::Time;
use crate::buffer::refill;
use crate::combat::{Fighter, FighterId, Pool};

/// A claim for each pool that a fighter's tree asks of. Most ask only of `melee`, which needs no allocation.
#[derive(Clone, Debug, Default)]
pub(crate) struct Claims {
    pub melee: Claim,
    pub others: Vec<(Pool, Claim)>,
}

impl Claims {
    pub fn new(other_pools: &[Pool]) -> Claims {
        Claims { melee: Claim::None, others: other_pools.iter().map(|&pool| (pool, Claim::None)).collect() }
    }

    #[inline]
    pub fn copy_from(&mut self, source: &Claims) {
        self.melee = source.melee;
        refill(&mut self.others, &source.others);
    }

    /// `None` if the tree never asks of that pool.
    pub fn get_mut(&mut self, pool: Pool) -> Option<&mut Claim> {
        match pool {
            None => Some(&mut self.melee),
            Some(_) => self.others.iter_mut().find(|(own, _)| *own == pool).map(|(_, claim)| claim),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Pool, Claim)> {
        std::iter::once((None, self.melee)).chain(self.others.iter().copied())
    }

    #[inline]
    pub fn for_each(&mut self, mut visit: impl FnMut(&mut Claim)) {
        visit(&mut self.melee);
        self.others.iter_mut().for_each(|(_, claim)| visit(claim));
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Claim {
    #[default]
    None,
    Waiting {
        target: FighterId,
        since: u64,
        asked: u64,
    },
    Granted {
        target: FighterId,
        at: u64,
    },
    /// By so many running gates, and by the move with that serial, which one of them began.
    Held {
        target: FighterId,
        gates: u32,
        serial: Option<u32>,
        /// How long it has been in no move and no action since it took the token.
        idle: Time,
    },
}

impl Claim {
    /// Leaves every gate, for a tree that starts again. The token lasts through the move that is under way.
    pub fn leave_gates(&mut self, me: &Fighter) {
        if let Claim::Held { gates: gates @ 1.., serial, .. } = self {
            (*gates, *serial) = (0, Some(me.active_move().map_or(me.moves_begun, |active| active.root)));
        }
    }

    /// The target whose token it holds or has been granted.
    pub fn holds(self, me: &Fighter) -> Option<FighterId> {
        let lingers = |serial| me.active_move().is_some_and(|active| Some(active.root) == serial);
        match self {
            Claim::Granted { target, .. } => Some(target),
            Claim::Held { target, gates, serial, .. } if gates > 0 || lingers(serial) => Some(target),
            _ => None,
        }
    }
}
