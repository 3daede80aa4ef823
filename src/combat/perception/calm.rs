//! Whether anything is happening to a fighter, or is about to.

use crate::combat::space::geometry::{TOUCH, flat};
use crate::combat::{Action, CombatState, Fighter, Scratch, Tables};

impl Fighter {
    /// Whether it has no target and stands still, and time alone changes nothing that its tree can test.
    #[inline]
    pub fn is_calm(&self, tables: &Tables) -> bool {
        self.default_target.is_none()
            && self.target.is_none()
            && matches!(self.action, Action::Idle)
            && self.position == self.previous
            && self.clock >= self.hitstun_end.max(self.blockstun_end).max(self.broken_end)
            && !(self.airborne | self.launched | self.walking.is_some() | self.stance.guarding)
            && !(self.posture.is_positive() | self.combo.is_positive())
            && !self.recent.any()
            && self.blocks | self.parries | self.stance.ever_isolated == 0
            // Otherwise its projectile is still in flight.
            && (self.outcome.is_some() || self.moves_begun == 0)
            && self.armed_against(&tables[self.character]).is_none()
    }
}

impl CombatState {
    /// Whether the fighter sees no enemy, and has noticed no attack coming.
    #[inline]
    pub fn is_alone(&self, fighter: &Fighter, tables: &Tables, scratch: &Scratch) -> bool {
        let character = &tables[fighter.character];
        let (seen, _) = scratch.perception.noticed(&self.history, fighter.stats.reaction);
        seen.threats_to(fighter.id()).next().is_none()
            && (!fighter.finds_targets
                || scratch
                    .broad_phase
                    .nearest_enemy(fighter.side, flat(fighter.position), character.sight + TOUCH)
                    .is_none())
    }
}
