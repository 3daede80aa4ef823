//! `force_move`: the orders of a frame, and which of them is carried out.

use std::cmp::Reverse;

use crate::combat::moves::active::Origin;
use crate::combat::{Fighter, FighterId, MoveId, Trigger};

/// An order to put a fighter into a move at the end of the frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ForcedMove {
    pub who: FighterId,
    pub the_move: MoveId,
    /// Whose rule or tree gave it.
    pub issuer: FighterId,
    /// The issuer's target.
    pub other: Option<FighterId>,
    /// An order from a tree counts as one from `tick`.
    pub trigger: Trigger,
    /// Of orders that are otherwise alike, the lowest wins: the first contact, or the nearest issuer.
    pub rank: u32,
    /// Of one issuer's that are alike in that too, the latest wins.
    pub serial: u32,
    pub is_cancelled: bool,
}

impl ForcedMove {
    pub fn origin(&self) -> Origin {
        let is_own_act = self.who == self.issuer && matches!(self.trigger, Trigger::Tick | Trigger::Dealt);
        if is_own_act { Origin::Forced } else { Origin::Stun }
    }
}

/// Leaves one order for each fighter. Another's beats its own, and a later trigger's an earlier one's.
pub(crate) fn choose_forced_moves(orders: &mut Vec<ForcedMove>, fighters: &[Fighter]) {
    orders.sort_unstable_by_key(|it| (it.who, it.issuer));
    for index in 0..orders.len() {
        let ForcedMove { who, issuer, other, trigger, .. } = orders[index];
        let forces = |issuer, who| orders.binary_search_by_key(&(who, issuer), |it| (it.who, it.issuer)).is_ok();
        let is_mutual = other.is_some_and(|other| forces(issuer, other) && forces(other, issuer));
        orders[index].is_cancelled = is_mutual && (who != issuer || trigger.is_of_a_contact());
    }
    orders.retain(|it| {
        let fighter = &fighters[it.who.slot()];
        let is_relaunched = it.trigger == Trigger::Landed && fighters[it.issuer.slot()].airborne;
        fighter.id() == it.who && fighter.is_alive() && !it.is_cancelled && !is_relaunched
    });
    orders.sort_unstable_by_key(|it| {
        (it.who, it.who == it.issuer, Reverse(it.trigger), it.rank, it.issuer, Reverse(it.serial))
    });
    orders.dedup_by_key(|it| it.who);
}
