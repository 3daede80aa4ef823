//! The `with_token` gate: how a tree asks for a token, keeps it and gives it back.

use crate::Time;
use crate::brain::Claim;
use crate::brain::tokens::queue::TokenRequest;
use crate::brain::turn::Turn;

/// A fighter that has not asked for this many frames loses its place in the queue.
const PATIENCE: u64 = 60;

impl Turn<'_> {
    /// Forgets a token whose gates and move have ended. Returns whether it still holds one.
    #[inline]
    pub fn review_claim(&mut self) -> bool {
        let claim = &mut self.ai.claim;
        if matches!(claim, Claim::Held { .. }) && claim.holds(self.actor.me).is_none() {
            *claim = Claim::None;
        }
        matches!(claim, Claim::Held { .. })
    }

    #[inline]
    pub fn note_idleness(&mut self) {
        if let Claim::Held { idle, .. } = &mut self.ai.claim
            && self.actions.is_idle(self.actor.me)
        {
            *idle += self.actor.me.dt();
        }
    }

    /// Enters a gate, or asks to. `memory` notes how many moves the fighter has begun so far.
    pub fn take_token(&mut self, memory: &mut u64) -> bool {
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
        self.tokens.requests.push(TokenRequest { target: wanted, since, distance, who: me.id() });
        false
    }

    /// Whether a gate stays open. It closes when the token has been taken back, or the fighter has another target.
    pub fn keeps_token(&mut self) -> bool {
        let (Claim::Held { target, .. }, wanted) = (self.ai.claim, self.actor.target_id()) else { return false };
        self.actor.fixed_target = wanted.filter(|&wanted| wanted == target);
        wanted.is_none_or(|wanted| wanted == target)
    }

    pub fn put_down_token(&mut self, moves_at_entry: u64) {
        if let Claim::Held { gates, serial, .. } = &mut self.ai.claim {
            // The child's leaves have let go of their move by now. One that is not let go is a replacement's.
            let begun =
                self.actor.me.active_move().filter(|active| active.orphan && u64::from(active.root) > moves_at_entry);
            (*gates, *serial) = (gates.saturating_sub(1), begun.map(|active| active.root).or(*serial));
            self.actor.fixed_target = self.actor.fixed_target.filter(|_| *gates > 0);
        }
    }
}
