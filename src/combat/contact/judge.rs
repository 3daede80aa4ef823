//! Decides whether each contact is a hit, a block or a parry, all against the same state, and puts them in order.

use crate::combat::contact::pending::{PendingContact, Source};
use crate::combat::{CombatState, Judged, Tables};

impl CombatState {
    /// Empties `pending` into `judged`, and lists their indices `by_attacker`, nearest first.
    pub fn judge_contacts(
        &mut self,
        tables: &Tables,
        pending: &mut Vec<PendingContact>,
        (judged, by_attacker): (&mut Vec<Judged>, &mut Vec<usize>),
    ) {
        self.gather_contacts(tables, pending);
        let judge = |(it, index): (PendingContact, _)| Judged::new(it, index, &self.fighters[it.victim.slot()], tables);
        judged.clear();
        judged.extend(pending.drain(..).zip(0..).map(judge));
        order_contacts(judged);
        by_attacker.clear();
        by_attacker.extend(0..judged.len());
        by_attacker.sort_unstable_by_key(|&index| {
            let PendingContact { by, distance, victim, serial, hit, .. } = judged[index].pending;
            (by, distance.to_bits(), victim, serial, hit.index)
        });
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
}

/// Puts each victim's contacts together, from the most nearly in front to the most nearly behind, and then the nearest
/// first. Victims come in the order of their first attackers' ids, which decides nothing.
fn order_contacts(judged: &mut [Judged]) {
    judged.sort_unstable_by_key(|it| (it.pending.victim, it.place));
    for contacts in judged.chunk_by_mut(have_one_victim) {
        let first = contacts[0].place;
        contacts.iter_mut().for_each(|it| it.place = first);
    }
    judged.sort_unstable_by_key(|Judged { place, angle, pending, .. }| {
        (*place, *angle, pending.distance.to_bits(), pending.by, pending.serial, pending.hit.index)
    });
    judged.iter_mut().zip(0..).for_each(|(it, place)| it.place = place);
}

pub(super) fn have_one_victim(a: &Judged, b: &Judged) -> bool {
    a.pending.victim == b.pending.victim
}
