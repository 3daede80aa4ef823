//! Attack tokens: a target lets only so many attack it at once.

use super::{Mind, Turn};
use crate::buffer::fit;
use crate::combat::{Arena, Fighter, FighterId, Rules};

/// Frames for which a token is kept for a fighter that was granted it but has not come back for it.
const RESERVED: u64 = 30;
/// A fighter that has not asked for this many frames loses its place in the queue.
const PATIENCE: u64 = 60;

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
    fn holds(self, me: &Fighter) -> Option<FighterId> {
        let lingers = |serial| me.swing.is_some_and(|swing| Some(swing.serial) == serial);
        match self {
            Claim::Granted { target, .. } => Some(target),
            Claim::Held { target, gates, serial } if gates > 0 || lingers(serial) => Some(target),
            _ => None,
        }
    }
}

/// The buffers in which a frame's requests are settled.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tokens {
    /// `(target, waiting since, asker)`.
    requests: Vec<(FighterId, u64, FighterId)>,
    /// `(target, whether the token can be taken back, holder)`.
    holders: Vec<(FighterId, bool, FighterId)>,
    /// The slots of those who may hold one.
    claimants: Vec<u32>,
}

impl Turn<'_> {
    /// Enters a gate, or asks to. `memory` notes how many moves the fighter has begun so far.
    pub(super) fn take_token(&mut self, memory: &mut u64) -> bool {
        let Some(wanted) = self.actor.target_id() else { return false };
        let (me, frame, claim) = (&*self.actor.me, self.actor.frame, &mut self.mind.claim);
        *memory = me.moves_begun.into();
        let since = match (*claim, claim.holds(me)) {
            (Claim::Held { target, gates, serial }, Some(_)) => {
                *claim = Claim::Held { target, gates: gates.saturating_add((target == wanted).into()), serial };
                return target == wanted;
            }
            (Claim::Granted { target, .. }, _) if target == wanted => {
                *claim = Claim::Held { target, gates: 1, serial: None };
                return true;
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
        self.tokens.requests.push((wanted, since, me.id()));
        false
    }

    pub(super) fn put_down_token(&mut self, moves_at_entry: u64) {
        if let Claim::Held { gates, serial, .. } = &mut self.mind.claim {
            // The child's leaves have let go of their move by now. One that is not let go is a replacement's.
            let begun = self.actor.me.swing.filter(|swing| swing.orphan && u64::from(swing.serial) > moves_at_entry);
            (*gates, *serial) = (gates.saturating_sub(1), begun.map(|swing| swing.serial).or(*serial));
        }
    }
}

impl Tokens {
    pub fn reserve(&mut self, fighters: usize) {
        fit(&mut self.requests, fighters);
        fit(&mut self.holders, fighters);
        fit(&mut self.claimants, fighters);
    }

    /// Call for each mind once it has had its turn, or missed it.
    #[inline]
    pub fn note(&mut self, slot: usize, mind: &Mind) {
        if matches!(mind.claim, Claim::Granted { .. } | Claim::Held { .. }) {
            self.claimants.push(slot as u32);
        }
    }

    /// Grants the free tokens, longest waiting first. `mind` finds the mind in one of `pilots`, which go by slot.
    pub fn settle<P>(
        &mut self,
        arena: &Arena,
        rules: &Rules,
        pilots: &mut [P],
        mind: impl Fn(&mut P) -> Option<&mut Mind>,
    ) {
        if self.requests.is_empty() {
            return self.claimants.clear();
        }
        self.holders.clear();
        for slot in self.claimants.drain(..) {
            let fighter = &arena.fighters[slot as usize];
            let Some(Mind { claim, .. }) = mind(&mut pilots[slot as usize]) else { continue };
            let unused = matches!(*claim, Claim::Granted { at, .. } if arena.frame.saturating_sub(at) > RESERVED);
            self.holders.extend(
                claim.holds(fighter).filter(|_| fighter.is_alive()).map(|target| (target, unused, fighter.id())),
            );
        }
        self.holders.sort_unstable();
        self.requests.sort_unstable();
        let mut set_claim =
            |who: FighterId, claim| mind(&mut pilots[who.slot()]).into_iter().for_each(|it| it.claim = claim);
        for queue in self.requests.chunk_by(|a, b| a.0 == b.0) {
            let target = queue[0].0;
            let holders = &self.holders[self.holders.partition_point(|it| it.0 < target)..];
            let holders = &holders[..holders.partition_point(|it| it.0 == target)];
            let tokens = arena.get(target).map_or(0, |target| rules[target.character].tokens as usize);
            let mut unused = holders.iter().filter(|(_, unused, _)| *unused);
            for (rank, &(_, _, asker)) in queue.iter().enumerate() {
                if holders.len() + rank >= tokens {
                    let Some(&(_, _, loser)) = unused.next() else { break };
                    set_claim(loser, Claim::None);
                }
                set_claim(asker, Claim::Granted { target, at: arena.frame });
            }
        }
        self.requests.clear();
    }
}
