//! Flies projectiles, and finds whom they meet.

use crate::Time;
use crate::combat::contact::pending::PendingContact;
use crate::combat::contact::projectile::Projectile;
use crate::combat::fighter::state::Fighter;
use crate::combat::space::broad_phase::BroadPhase;
use crate::combat::space::geometry::{Body, cast_ball, flat, upright};
use crate::combat::state::CombatState;
use crate::combat::tables::Tables;

impl Projectile {
    /// Its contact with the first enemy in its way during this frame, whose own movement counts.
    fn first_contact(
        &self,
        metres: f32,
        fighters: &[Fighter],
        tables: &Tables,
        (broad_phase, nearby): (&BroadPhase, &mut Vec<u32>),
    ) -> Option<PendingContact> {
        let hit = &tables[self.hit];
        let near = broad_phase.in_the_way(self.owner, self.aabb(hit, metres), nearby);
        let victims =
            near.map(|slot| &fighters[slot]).filter(|it| it.id() != self.owner.id && !it.is_invulnerable(tables));
        let met = victims.filter_map(|victim| {
            let (pending, character) = (self.contact_with(victim, Time::FRAME, tables), &tables[victim.character]);
            let feet = self.feet_of(hit, character.body, victim.previous.with_y(victim.position.y));
            let path = self.direction * metres - flat(victim.position - victim.previous);
            let direction = path.normalize_or(self.direction);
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
    /// Flies each projectile for a frame. Given the broad phase, it also adds their contacts to `found`.
    pub fn fly_projectiles(
        &mut self,
        tables: &Tables,
        (broad_phase, nearby): (Option<&BroadPhase>, &mut Vec<u32>),
        found: &mut Vec<PendingContact>,
    ) {
        for shot in self.projectiles.iter_mut().filter(|shot| !shot.spent) {
            let hit = &tables[shot.hit];
            let (stride, left) = (Projectile::stride(hit), (hit.reach - shot.flown).max(0.0));
            let metres = stride.min(left);
            let pending = broad_phase.and_then(|it| shot.first_contact(metres, &self.fighters, tables, (it, nearby)));
            found.extend(pending);
            shot.position += upright(shot.direction * metres, 0.0);
            shot.flown += metres;
            shot.spent = pending.is_some() || left <= stride;
        }
    }
}
