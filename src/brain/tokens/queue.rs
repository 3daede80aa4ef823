//! Grants each target's tokens to those who wait for them, and takes them back from those who idle.

use std::cmp::Reverse;

use crate::Time;
use crate::brain::declared_actions::RunningActions;
use crate::brain::{Claim, Claims};
use crate::buffer::fit;
use crate::combat::{CombatState, FighterId, Pool, Tables, flat};

/// Frames for which a token is kept for a fighter that was granted it but has not come back for it.
const RESERVED: u64 = 30;
/// How long a holder may be in no move and no action before it loses its token to one who waits.
const MOST_IDLE: Time = Time::frames(180);

/// Sorted, the requests for one pool of a target stand in the order in which they are granted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct TokenRequest {
    pub target: FighterId,
    pub pool: Pool,
    pub since: u64,
    /// The bits of its metres from the target.
    pub distance: u32,
    pub who: FighterId,
}

/// Sorted, the holders of one pool's tokens stand in the order in which they lose them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Holder {
    target: FighterId,
    pool: Pool,
    grip: Grip,
    distance: Reverse<u32>,
    who: FighterId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Grip {
    /// Granted on this frame, and not picked up in time.
    Unclaimed(u64),
    Idle(Reverse<Time>),
    Firm,
}

/// The buffers in which a frame's requests are settled.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tokens {
    pub(super) requests: Vec<TokenRequest>,
    holders: Vec<Holder>,
}

impl Tokens {
    pub fn reserve(&mut self, fighters: usize) {
        fit(&mut self.requests, 2 * fighters);
        fit(&mut self.holders, 2 * fighters);
    }

    /// Grants the free tokens, longest waiting and then nearest first.
    /// `claims_of` finds the claims in one of `controllers`, which go by slot.
    pub fn settle<P>(
        &mut self,
        combat: &CombatState,
        tables: &Tables,
        actions: &RunningActions,
        controllers: &mut [P],
        claims_of: impl Fn(&mut P) -> &mut Claims,
    ) {
        if self.requests.is_empty() {
            return;
        }
        self.holders.clear();
        for (fighter, controller) in combat.fighters.iter().zip(&mut *controllers) {
            for (pool, claim) in claims_of(controller).iter() {
                let Some(target) = claim.holds(fighter).and_then(|id| combat.living(id)).filter(|_| fighter.is_alive())
                else {
                    continue;
                };
                let grip = match claim {
                    Claim::Granted { at, .. } if combat.frame.saturating_sub(at) > RESERVED => Grip::Unclaimed(at),
                    Claim::Held { idle, .. } if idle >= MOST_IDLE && actions.is_idle(fighter) => {
                        Grip::Idle(Reverse(idle))
                    }
                    _ => Grip::Firm,
                };
                let distance = Reverse(flat(target.position - fighter.position).length().to_bits());
                self.holders.push(Holder { target: target.id(), pool, grip, distance, who: fighter.id() });
            }
        }
        self.holders.sort_unstable();
        self.requests.sort_unstable();
        for queue in self.requests.chunk_by(|a, b| (a.target, a.pool) == (b.target, b.pool)) {
            let TokenRequest { target, pool, .. } = queue[0];
            let mut set_claim =
                |who: FighterId, claim| claims_of(&mut controllers[who.slot()]).get_mut(pool).map(|it| *it = claim);
            let holders = &self.holders[self.holders.partition_point(|it| (it.target, it.pool) < (target, pool))..];
            let holders = &holders[..holders.partition_point(|it| (it.target, it.pool) == (target, pool))];
            let tokens = combat.get(target).map_or(0, |target| tables[target.character].tokens_in(pool) as usize);
            let mut losers = holders.iter().filter(|it| it.grip != Grip::Firm);
            for (rank, request) in queue.iter().enumerate() {
                if holders.len() + rank >= tokens {
                    let Some(loser) = losers.next() else { break };
                    set_claim(loser.who, Claim::None);
                }
                set_claim(request.who, Claim::Granted { target, at: combat.frame });
            }
        }
        self.requests.clear();
    }
}
