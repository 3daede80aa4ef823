//! Decides whether each contact is a hit, a block or a parry, all against the same state, and puts them in order.

use glam::Vec2;

use crate::Time;
use crate::combat::space::geometry::{degrees, right_of};
use crate::combat::{CombatState, Fighter, PendingContact, Rules, Scratch};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Hit,
    Blocked { hurtbox: u8, counted: bool },
    Parried,
}

/// A contact with all that was true when it was made, so that applying one cannot change the result of another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Judged {
    pub(super) pending: PendingContact,
    pub(super) verdict: Verdict,
    /// On the victim's clock.
    pub(super) at: Time,
    pub(super) in_move: bool,
    pub(super) armoured: bool,
    /// Its place among the frame's contacts, once they are ordered: by victim, and then by angle and distance.
    order: [u32; 3],
}

fn judge(pending: PendingContact, index: u32, victim: &Fighter, rules: &Rules) -> Judged {
    let (the_move, character) = (&rules[pending.the_move], &rules[victim.character]);
    let at = victim.clock_at(pending.offset);
    let verdict = match victim.hurtbox_against(character, pending.from, pending.bottom) {
        _ if !the_move.unparryable && victim.parry_catches(character, pending.from, at) => Verdict::Parried,
        Some(hurtbox) if !the_move.unblockable => Verdict::Blocked { hurtbox, counted: victim.stance.count_hits },
        _ => Verdict::Hit,
    };
    Judged {
        pending,
        verdict,
        at,
        in_move: victim.active_move().is_some(),
        armoured: victim.is_armoured(rules),
        order: [index, 0, 0],
    }
}

impl CombatState {
    pub fn judge_contacts(&mut self, rules: &Rules, scratch: &mut Scratch) {
        self.gather_contacts(rules, &mut scratch.pending_contacts);
        let judged = scratch
            .pending_contacts
            .drain(..)
            .zip(0..)
            .map(|(pending, index)| judge(pending, index, &self.fighters[pending.victim.slot()], rules));
        scratch.judged.clear();
        scratch.judged.extend(judged);
        self.order_contacts(&mut scratch.judged);
    }

    /// Puts each victim's contacts together, from the most nearly in front to the most nearly behind, and then the
    /// nearest first. Victims come in the order of their first attackers' ids, which decides nothing.
    fn order_contacts(&self, judged: &mut [Judged]) {
        judged.sort_unstable_by_key(|it| (it.pending.victim, it.order));
        for contacts in judged.chunk_by_mut(have_one_victim).filter(|contacts| contacts.len() > 1) {
            let (first, facing) = (contacts[0].order[0], self.fighters[contacts[0].pending.victim.slot()].facing);
            for Judged { pending, order, .. } in contacts {
                // To a hundredth of a degree, so that rounding does not tell two attackers in line apart.
                let angle = degrees(Vec2::new(right_of(facing).dot(pending.from).abs(), facing.dot(pending.from)));
                *order = [first, (angle * 100.0 + 0.5) as u32, pending.distance.to_bits()];
            }
        }
        judged.sort_unstable_by_key(|it| (it.order, it.pending.by, it.pending.serial));
    }
}

pub(super) fn have_one_victim(a: &Judged, b: &Judged) -> bool {
    a.pending.victim == b.pending.victim
}
