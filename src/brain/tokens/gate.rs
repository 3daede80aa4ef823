//! The `with_token` gate: how a tree asks for a token, keeps it and gives it back.

use crate::Time;
use crate::brain::Claim;
use crate::brain::tokens::queue::TokenRequest;
use crate::brain::turn::Turn;
use crate::combat::Pool;

/// A fighter that has not asked for this many frames loses its place in the queue.
const PATIENCE: u64 = 60;

impl Turn<'_> {
    /// Forgets the tokens whose gates and moves have ended. Returns whether it still holds one.
    #[inline]
    pub fn review_claims(&mut self) -> bool {
        let mut holds_one = false;
        self.ai.claims.for_each(|claim| {
            if matches!(claim, Claim::Held { .. }) && claim.holds(self.actor.me).is_none() {
                *claim = Claim::None;
            }
            holds_one |= matches!(claim, Claim::Held { .. });
        });
        holds_one
    }

    #[inline]
    pub fn note_idleness(&mut self) {
        self.ai.claims.for_each(|claim| {
            if let Claim::Held { idle, .. } = claim
                && self.actions.is_idle(self.actor.me)
            {
                *idle += self.actor.me.dt();
            }
        });
    }

    /// Enters a gate, or asks to. `memory` notes how many moves the fighter has begun so far.
    pub fn take_token(&mut self, pool: Pool, memory: &mut u64) -> bool {
        let Some((wanted, claim)) = self.actor.target_id().zip(self.ai.claims.get_mut(pool)) else { return false };
        let (me, frame) = (&*self.actor.me, self.actor.frame);
        *memory = me.moves_begun.into();
        let since = match (*claim, claim.holds(me)) {
            (Claim::Held { target, gates, serial, idle }, Some(_)) => {
                *claim = Claim::Held { target, gates: gates.saturating_add((target == wanted).into()), serial, idle };
                return target == wanted && self.keeps_token(pool);
            }
            (Claim::Granted { target, .. }, _) if target == wanted => {
                *claim = Claim::Held { target, gates: 1, serial: None, idle: Time::ZERO };
                return self.keeps_token(pool);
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
        self.tokens.requests.push(TokenRequest { target: wanted, pool, since, distance, who: me.id() });
        false
    }

    /// Whether a gate stays open. It closes when the token has been taken back, or the fighter has another target.
    pub fn keeps_token(&mut self, pool: Pool) -> bool {
        let Some(&mut Claim::Held { target, .. }) = self.ai.claims.get_mut(pool) else { return false };
        let wanted = self.actor.target_id();
        self.actor.fixed_target = wanted.filter(|&wanted| wanted == target);
        wanted.is_none_or(|wanted| wanted == target)
    }

    pub fn put_down_token(&mut self, pool: Pool, moves_at_entry: u64) {
        if let Some(Claim::Held { gates, serial, .. }) = self.ai.claims.get_mut(pool) {
            // The child's leaves have let go of their move by now. One that is not let go is a replacement's.
            let begun =
                self.actor.me.active_move().filter(|active| active.orphan && u64::from(active.root) > moves_at_entry);
            (*gates, *serial) = (gates.saturating_sub(1), begun.map(|active| active.root).or(*serial));
            self.actor.fixed_target = self.actor.fixed_target.filter(|_| *gates > 0);
        }
    }
}
