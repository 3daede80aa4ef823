//! Finds the melee contacts of a frame.

use glam::{Vec2, Vec3};

use crate::Time;
use crate::combat::contact::pending::{PendingContact, Source};
use crate::combat::moves::active::ActiveMove;
use crate::combat::moves::span::TimeSpan;
use crate::combat::space::broad_phase::BroadPhase;
use crate::combat::space::geometry::flat;
use crate::combat::{CombatState, Fighter, Tables};

impl Fighter {
    pub fn is_invulnerable(&self, tables: &Tables) -> bool {
        self.is_within(tables, |the_move| the_move.invulnerable) || self.puppet.is_some_and(|it| it.is_invulnerable)
    }

    /// The unit vector toward a place; straight ahead if the fighter stands on it.
    pub(super) fn direction_to(&self, place: Vec3) -> Vec2 {
        flat(place - self.position).normalize_or(self.facing)
    }

    /// The contact that a hit of its move would make with a victim.
    pub(super) fn contact_with(
        &self,
        (active, index): (ActiveMove, u8),
        victim: &Fighter,
        offset: Time,
        tables: &Tables,
    ) -> PendingContact {
        let (hit, middle) = (&tables[active.id.hit(index)], tables[self.character].body.height / 2.0);
        let lowered = hit.height_shift(middle, tables[victim.character].body).min(0.0);
        let above = (self.position.y - victim.position.y).min(self.previous.y - victim.previous.y);
        PendingContact {
            by: Some(self.id()),
            serial: active.serial,
            victim: victim.id(),
            hit: active.id.hit(index),
            from: victim.direction_to(self.position),
            distance: flat(self.position - victim.position).length(),
            bottom: above + middle + lowered + hit.hitbox.lowest(),
            offset,
            source: Source::Melee,
        }
    }
}

impl CombatState {
    pub(super) fn has_struck(&self, contact: &PendingContact, tables: &Tables) -> bool {
        contact.hit_list_entry(tables).is_some_and(|entry| entry.is_in(&self.hit_list))
    }

    /// Tests each active melee volume of those who are `striking` along the path that it travelled in this frame.
    pub fn find_contacts(
        &self,
        tables: &Tables,
        striking: &[u32],
        (broad_phase, nearby): (&BroadPhase, &mut Vec<u32>),
        found: &mut Vec<PendingContact>,
    ) {
        for attacker in striking.iter().map(|&slot| &self.fighters[slot as usize]) {
            let Some((active, (the_move, frame))) = attacker.active_move().zip(attacker.current(tables)) else {
                continue;
            };
            for (index, hit) in the_move.hits_during(frame).filter(|(_, hit)| hit.is_melee_attack()) {
                let aabb = hit.aabb(flat(attacker.previous), flat(attacker.position), attacker.facing);
                let victims = broad_phase.enemies(attacker.side, aabb, nearby).map(|slot| &self.fighters[slot]);
                for victim in victims.filter(|victim| !victim.is_invulnerable(tables)) {
                    let contact = attacker.contact_with((active, index), victim, Time::FRAME, tables);
                    if !self.has_struck(&contact, tables)
                        && sweeps_into(attacker, &contact, frame, victim, tables)
                        && !self.arena.obstructs([attacker.position, victim.position].map(flat), 0.0)
                    {
                        found.push(contact);
                    }
                }
            }
        }
    }
}

fn sweeps_into(
    attacker: &Fighter,
    contact: &PendingContact,
    frame: TimeSpan,
    victim: &Fighter,
    tables: &Tables,
) -> bool {
    let (the_move, hit) = (&tables[contact.hit.the_move], &tables[contact.hit]);
    let (body, character, span) = (tables[attacker.character].body, &tables[victim.character], frame.clip(hit.during));
    // A lunge may fill only part of the frame, and then so does the attacker's path.
    let lunging = frame.clip(the_move.lunge_frames());
    let own = if the_move.lunge == Vec3::ZERO || lunging.is_empty() { frame } else { lunging };
    let (own_path, other_path) = (attacker.position - attacker.previous, victim.position - victim.previous);
    let feet = |time| attacker.previous + own_path * own.progress(time) - other_path * frame.progress(time);
    let own_metres = own_path.length() * (span.to - span.from).share_of(own.to - own.from);
    let farthest = contact.distance + own_path.length() + other_path.length();
    let metres = own_metres + other_path.length() + hit.arc_length(span, farthest);
    let victim_feet = victim.previous - Vec3::Y * hit.height_shift(body.height / 2.0, character.body);
    let mut shapes = victim.shapes_against(character, contact.from, contact.bottom);
    shapes.any(|shape| hit.first_touch((body, attacker.facing), span, feet, metres, &shape.at(victim_feet)).is_some())
}
