//! Flies projectiles, and finds whom they meet.

use crate::Time;
use crate::combat::HitListEntry;
use crate::combat::contact::pending::PendingContact;
use crate::combat::contact::projectile::Projectile;
use crate::combat::fighter::state::Fighter;
use crate::combat::space::broad_phase::BroadPhase;
use crate::combat::space::geometry::{Body, cast_ball};
use crate::combat::state::CombatState;
use crate::combat::tables::Tables;

impl Projectile {
    /// Its contact with the first enemy in its way during this frame, whose own movement counts.
    fn first_contact(
        &self,
        metres: f32,
        (fighters, passed): (&[Fighter], &[HitListEntry]),
        tables: &Tables,
        (broad_phase, nearby): (&BroadPhase, &mut Vec<u32>),
    ) -> Option<PendingContact> {
        let hit = &tables[self.hit];
        let near = broad_phase.in_the_way(self.owner, self.aabb(hit, metres), nearby);
        let victims = near.map(|slot| &fighters[slot]).filter(|it| {
            it.id() != self.owner.id && !it.is_invulnerable(tables) && !passed.contains(&self.passed(it.id()))
        });
        let met = victims.filter_map(|victim| {
            let (pending, character) = (self.contact_with(victim, Time::FRAME, tables), &tables[victim.character]);
            let feet = self.feet_of(hit, character.body, victim.previous.with_y(victim.position.y));
            let path = self.course() * metres - (victim.position - victim.previous).with_y(0.0);
            let direction = path.normalize_or(self.course());
            let cast =
                |shape: Body| cast_ball(self.position, hit.width / 2.0, direction, path.length(), shape.at(feet));
            let along = victim
                .shapes_against(character, pending.from, pending.bottom)
                .filter_map(cast)
                .min_by(f32::total_cmp)?;
            Some((along / path.length().max(1e-6), pending))
        });
        met.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.distance.total_cmp(&b.1.distance))).map(|(_, pending)| pending)
    }
}

impl CombatState {
    /// Lets the projectile of a contact that a rule has made a miss fly on, from no farther than its victim.
    pub(super) fn fly_on(&mut self, missed: &PendingContact, tables: &Tables) {
        let is_it =
            |it: &&mut Projectile| (Some(it.owner.id), it.serial, it.hit) == (missed.by, missed.serial, missed.hit);
        if let Some(shot) = self.projectiles.iter_mut().find(is_it) {
            let excess = (Projectile::stride(&tables[shot.hit]).min(shot.flown) - missed.distance).max(0.0);
            shot.position -= shot.course() * excess;
            shot.flown -= excess;
            shot.spent = shot.flown >= tables[shot.hit].reach;
            self.passed.push(shot.passed(missed.victim));
        }
    }

    /// Flies each projectile for a frame. Given the broad phase, it also adds their contacts to `found`.
    pub fn fly_projectiles(
        &mut self,
        tables: &Tables,
        (broad_phase, nearby): (Option<&BroadPhase>, &mut Vec<u32>),
        found: &mut Vec<PendingContact>,
    ) {
        for shot in self.projectiles.iter_mut().filter(|shot| !shot.spent) {
            let hit = &tables[shot.hit];
            let (stride, left) = (Projectile::stride(hit), shot.metres_left(hit, &self.arena));
            let metres = stride.min(left);
            let pending = broad_phase
                .and_then(|it| shot.first_contact(metres, (&self.fighters, &self.passed), tables, (it, nearby)));
            found.extend(pending);
            shot.position += shot.course() * metres;
            shot.flown += metres;
            shot.spent = pending.is_some() || left <= stride;
        }
    }
}
