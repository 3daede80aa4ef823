//! Attack tokens: a target lets only so many attack it at once.

use std::cmp::Reverse;

use super::{Acts, AiState, Turn};
use crate::Time;
use crate::buffer::fit;
use crate::combat::{CombatState, Fighter, FighterId, Rules, flat};

/// Frames for which a token is kept for a fighter that was granted it but has not come back for it.
const RESERVED: u64 = 30;
/// A fighter that has not asked for this many frames loses its place in the queue.
const PATIENCE: u64 = 60;
/// How long a holder may be in no move and no action before it loses its token to one who waits.
const MOST_IDLE: Time = Time::frames(180);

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
            (*gates, *serial) = (0, Some(me.moves_begun));
        }
    }

    /// The target whose token it holds or has been granted.
    pub fn holds(self, me: &Fighter) -> Option<FighterId> {
        let lingers = |serial| me.active_move().is_some_and(|active| Some(active.serial) == serial);
        match self {
            Claim::Granted { target, .. } => Some(target),
            Claim::Held { target, gates, serial, .. } if gates > 0 || lingers(serial) => Some(target),
            _ => None,
        }
    }
}

/// Sorted, the requests for one target stand in the order in which they are granted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Request {
    target: FighterId,
    since: u64,
    /// The bits of its metres from the target.
    distance: u32,
    who: FighterId,
}

/// Sorted, the holders of one target's tokens stand in the order in which they lose them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Holder {
    target: FighterId,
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
    requests: Vec<Request>,
    holders: Vec<Holder>,
    /// The slots of those who may hold one.
    claimants: Vec<u32>,
}

fn is_idle(fighter: &Fighter, acts: &Acts) -> bool {
    fighter.active_move().is_none() && !acts.is_running_any(fighter.id())
}

impl Turn<'_> {
    /// Forgets a token whose gates and move have ended. Returns whether it still holds one.
    #[inline]
    pub(super) fn review_claim(&mut self) -> bool {
        let claim = &mut self.ai.claim;
        if matches!(claim, Claim::Held { .. }) && claim.holds(self.actor.me).is_none() {
            *claim = Claim::None;
        }
        matches!(claim, Claim::Held { .. })
    }

    #[inline]
    pub(super) fn note_idleness(&mut self) {
        if let Claim::Held { idle, .. } = &mut self.ai.claim
            && is_idle(self.actor.me, self.acts)
        {
            *idle += self.actor.me.dt();
        }
    }

    /// Enters a gate, or asks to. `memory` notes how many moves the fighter has begun so far.
    pub(super) fn take_token(&mut self, memory: &mut u64) -> bool {
        let Some(wanted) = self.actor.target_id() else { return false };
        let (me, frame, claim) = (&*self.actor.me, self.actor.frame, &mut self.ai.claim);
        *memory = me.moves_begun.into();
        let since = match (*claim, claim.holds(me)) {
            (Claim::Held { target, gates, serial, idle }, Some(_)) => {
                *claim = Claim::Held { target, gates: gates.saturating_add((target == wanted).into()), serial, idle };
                return target == wanted && self.keeps_token();
            }
            (Claim::Granted { target, .. }, _) if target == wanted => {
                *claim = Claim::Held { target, gates: 1, serial: None, idle: Time::ZERO };
                return self.keeps_token();
            }
            (Claim::Waiting { asked, .. }, _) if asked == frame => return false,
            (Claim::Waiting { target, since, asked }, _)
                if target == wanted && frame.saturating_sub(asked) <= PATIENCE =>
            {
                since
            }
            _ => frame,
        };
        *claim = Claim::Waiting { target: wanted, since, asked: frame };
        let distance = self.actor.distance_to(wanted).to_bits();
        self.tokens.requests.push(Request { target: wanted, since, distance, who: me.id() });
        false
    }

    /// Whether a gate stays open. It closes when the token has been taken back, or the fighter has another target.
    pub(super) fn keeps_token(&mut self) -> bool {
        let (Claim::Held { target, .. }, wanted) = (self.ai.claim, self.actor.target_id()) else { return false };
        self.actor.token_target = wanted.filter(|&wanted| wanted == target);
        wanted.is_none_or(|wanted| wanted == target)
    }

    pub(super) fn put_down_token(&mut self, moves_at_entry: u64) {
        if let Claim::Held { gates, serial, .. } = &mut self.ai.claim {
            // The child's leaves have let go of their move by now. One that is not let go is a replacement's.
            let begun =
                self.actor.me.active_move().filter(|active| active.orphan && u64::from(active.serial) > moves_at_entry);
            (*gates, *serial) = (gates.saturating_sub(1), begun.map(|active| active.serial).or(*serial));
            self.actor.token_target = self.actor.token_target.filter(|_| *gates > 0);
        }
    }
}

impl Tokens {
    pub fn reserve(&mut self, fighters: usize) {
        fit(&mut self.requests, fighters);
        fit(&mut self.holders, fighters);
        fit(&mut self.claimants, fighters);
    }

    /// Call for each tree once it has had its turn, or missed it.
    #[inline]
    pub fn note(&mut self, slot: usize, ai: &AiState) {
        if matches!(ai.claim, Claim::Granted { .. } | Claim::Held { .. }) {
            self.claimants.push(slot as u32);
        }
    }

    /// Grants the free tokens, longest waiting and then nearest first. `ai` finds the AI state in one of `controllers`, which go by slot.
    pub fn settle<P>(
        &mut self,
        combat: &CombatState,
        rules: &Rules,
        acts: &Acts,
        controllers: &mut [P],
        ai: impl Fn(&mut P) -> Option<&mut AiState>,
    ) {
        if self.requests.is_empty() {
            return self.claimants.clear();
        }
        self.holders.clear();
        for slot in self.claimants.drain(..) {
            let fighter = &combat.fighters[slot as usize];
            let Some(AiState { claim, .. }) = ai(&mut controllers[slot as usize]) else { continue };
            let Some(target) = claim.holds(fighter).and_then(|id| combat.living(id)).filter(|_| fighter.is_alive())
            else {
                continue;
            };
            let grip = match *claim {
                Claim::Granted { at, .. } if combat.frame.saturating_sub(at) > RESERVED => Grip::Unclaimed(at),
                Claim::Held { idle, .. } if idle >= MOST_IDLE && is_idle(fighter, acts) => Grip::Idle(Reverse(idle)),
                _ => Grip::Firm,
            };
            let distance = Reverse(flat(target.position - fighter.position).length().to_bits());
            self.holders.push(Holder { target: target.id(), grip, distance, who: fighter.id() });
        }
        self.holders.sort_unstable();
        self.requests.sort_unstable();
        let mut set_claim =
            |who: FighterId, claim| ai(&mut controllers[who.slot()]).into_iter().for_each(|it| it.claim = claim);
        for queue in self.requests.chunk_by(|a, b| a.target == b.target) {
            let target = queue[0].target;
            let holders = &self.holders[self.holders.partition_point(|it| it.target < target)..];
            let holders = &holders[..holders.partition_point(|it| it.target == target)];
            let tokens = combat.get(target).map_or(0, |target| rules[target.character].tokens as usize);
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
