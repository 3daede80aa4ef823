//! Throwing an attacker back, and breaking free of stun.

use crate::Time;
use crate::combat::FighterId;
use crate::combat::actor::Actor;
use crate::combat::event::EventKind;
use crate::combat::fighter::action::Exit;
use crate::combat::fighter::state::Fighter;
use crate::combat::space::geometry::flat;
use crate::combat::state::CombatState;
use crate::combat::tables::Tables;

/// Why a fighter cannot repel.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(crate) enum NoRepel {
    #[error("the guard is broken")]
    GuardBroken,
    #[error("nobody has struck")]
    NotStruck,
    #[error("the last strike was not melee")]
    NotMelee,
    #[error("`repel.window` has passed since the last strike")]
    Expired,
    #[error("the attacker is gone")]
    AttackerGone,
}

impl Actor<'_> {
    /// Whom a repel would throw back.
    pub fn check_repel(&self) -> Result<FighterId, NoRepel> {
        match self.me.last_strike {
            _ if self.me.is_guard_broken() => Err(NoRepel::GuardBroken),
            None => Err(NoRepel::NotStruck),
            Some(last) if !last.melee => Err(NoRepel::NotMelee),
            Some(last) if self.me.clock > last.at + self.character.repel.window => Err(NoRepel::Expired),
            Some(_) => self.attacker().ok_or(NoRepel::AttackerGone),
        }
    }

    /// Throws back whoever last struck it, once everyone has decided. Returns whether it could.
    pub fn repel_attacker(&mut self) -> bool {
        let Ok(attacker) = self.check_repel() else { return false };
        self.log.push(attacker, EventKind::Repelled { by: self.me.id() });
        self.repels.push((self.me.id(), attacker));
        self.me.end_exchange();
        true
    }

    /// Returns whether it could, which a fighter whose guard is broken cannot.
    pub fn break_free(&mut self) -> bool {
        if self.me.is_guard_broken() {
            return false;
        }
        self.end_move(Exit::Interrupted);
        (self.me.hitstun_end, self.me.blockstun_end, self.me.launched) = (Time::ZERO, Time::ZERO, false);
        true
    }
}

impl CombatState {
    /// Applies the repels that were decided in this frame, each a defender and an attacker.
    pub fn apply_repels(&mut self, tables: &Tables, repels: &mut Vec<(FighterId, FighterId)>) {
        let decided = self.log.0.len();
        // Pushes on one body add up in an order that no name decides, since rounding depends on it.
        repels.sort_unstable_by_key(|&(defender, _)| (self.fighters[defender.slot()].place_order(), defender));
        for (defender, attacker) in repels.drain(..) {
            let Fighter { character, position, facing, .. } = self.fighters[defender.slot()];
            let (def, attacker) = (tables[character].repel, &mut self.fighters[attacker.slot()]);
            attacker.stagger(def.stagger, tables, &mut self.log);
            attacker.push(flat(attacker.position - position).normalize_or(facing) * def.push, Some(defender));
        }
        self.log.0[decided..].sort_unstable_by_key(|(who, kind)| (*who, matches!(kind, EventKind::GuardLowered)));
    }
}
