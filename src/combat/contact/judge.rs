//! Decides whether each contact is a hit, a block or a parry, all against the same state, and puts them in order.

use glam::Vec2;

use crate::Time;
use crate::combat::contact::pending::{PendingContact, Source};
use crate::combat::space::geometry::{degrees, right_of};
use crate::combat::{CombatState, Fighter, Tables};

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

fn judge(pending: PendingContact, index: u32, victim: &Fighter, tables: &Tables) -> Judged {
    let (hit, character) = (&tables[pending.hit], &tables[victim.character]);
    let at = victim.clock_at(pending.offset);
    let verdict = match victim.hurtbox_against(character, pending.from, pending.bottom) {
        _ if !hit.unparryable && victim.parry_catches(character, pending.from, at) => Verdict::Parried,
        Some(hurtbox) if !hit.unblockable => Verdict::Blocked { hurtbox, counted: victim.stance.count_hits },
        _ => Verdict::Hit,
    };
    Judged {
        pending,
        verdict,
        at,
        in_move: victim.active_move().is_some(),
        armoured: victim.is_armoured(tables),
        order: [index, 0, 0],
    }
}

impl CombatState {
    /// Empties `pending` into `judged`.
    pub fn judge_contacts(&mut self, tables: &Tables, pending: &mut Vec<PendingContact>, judged: &mut Vec<Judged>) {
        self.gather_contacts(tables, pending);
        let judge = |(it, index): (PendingContact, _)| judge(it, index, &self.fighters[it.victim.slot()], tables);
        judged.clear();
        judged.extend(pending.drain(..).zip(0..).map(judge));
        self.order_contacts(judged);
    }

    /// Adds the ordered strikes to this frame's contacts, puts all in the order of their attackers, and adds them to
    /// the hit list.
    fn gather_contacts(&mut self, tables: &Tables, pending_contacts: &mut Vec<PendingContact>) {
        for (order, scripted) in self.scripted_hits.iter().enumerate() {
            if self.living(scripted.victim).is_some_and(|victim| !victim.is_invulnerable(tables)) {
                // No move has such a serial, and it keeps the scripted hits in the order in which they were given.
                pending_contacts.push(PendingContact { serial: u32::MAX / 2 + order as u32, ..*scripted });
            }
        }
        self.scripted_hits.clear();
        pending_contacts
            .sort_unstable_by_key(|pending| (pending.by, pending.serial, pending.victim, pending.hit.index));
        pending_contacts
            .dedup_by(|a, b| a.source == Source::Melee && a.hit_list_entry(tables) == b.hit_list_entry(tables));
        let new = pending_contacts.iter().filter_map(|pending| pending.hit_list_entry(tables));
        // Both lists are sorted, so they are merged from the back, in place.
        let mut old = self.hit_list.len();
        self.hit_list.extend(new.clone());
        let mut end = self.hit_list.len();
        for entry in new.rev() {
            let place = self.hit_list[..old].partition_point(|it| *it < entry);
            end -= old - place + 1;
            self.hit_list.copy_within(place..old, end + 1);
            (self.hit_list[end], old) = (entry, place);
        }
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
        judged.sort_unstable_by_key(|it| (it.order, it.pending.by, it.pending.serial, it.pending.hit.index));
    }
}

pub(super) fn have_one_victim(a: &Judged, b: &Judged) -> bool {
    a.pending.victim == b.pending.victim
}
