//! Projectiles. One flies level on the world's clock, outlives the move that shot it, and is spent on its first victim.

use glam::{Vec2, Vec3};

use crate::Time;
use crate::combat::contact::find::Source;
use crate::combat::space::geometry::{Aabb2, cast_ball, flat, upright};
use crate::combat::{Body, CombatState, Fighter, FighterId, Kind, Move, MoveId, PendingContact, Rules, Scratch, Side};

/// A projectile in flight. No two in a world's life share an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ProjectileId {
    /// Who shot it.
    pub owner: FighterId,
    /// Which of the owner's moves did.
    pub serial: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Projectile {
    pub owner: Side,
    pub serial: u32,
    pub the_move: MoveId,
    pub position: Vec3,
    pub direction: Vec2,
    /// How far above its owner's feet it set out.
    pub height: f32,
    /// Metres so far.
    pub flown: f32,
    pub spent: bool,
}

impl Projectile {
    /// What the fighter's current move shoots, if anything.
    pub(crate) fn shot_by(fighter: &Fighter, rules: &Rules) -> Option<Projectile> {
        let active = fighter.active_move().filter(|active| rules[active.id].kind == Kind::Projectile)?;
        let height = rules[fighter.character].body.height / 2.0 + rules[active.id].sweep.up.unwrap_or(0.0);
        Some(Projectile {
            owner: fighter.side,
            serial: active.serial,
            the_move: active.id,
            position: fighter.position + Vec3::Y * height,
            direction: fighter.facing,
            height,
            flown: 0.0,
            spent: false,
        })
    }

    pub fn id(&self) -> ProjectileId {
        ProjectileId { owner: self.owner.id, serial: self.serial }
    }

    /// Metres a frame.
    pub fn stride(the_move: &Move) -> f32 {
        the_move.speed / 60.0
    }

    /// The ground that it covers in the next `metres`.
    pub(crate) fn aabb(&self, the_move: &Move, metres: f32) -> Aabb2 {
        Aabb2::along(flat(self.position), flat(self.position) + self.direction * metres, the_move.width / 2.0)
    }

    /// Where a victim's feet count as being, for a projectile that is lowered or raised to its height.
    fn feet_of(&self, the_move: &Move, body: Body, feet: Vec3) -> Vec3 {
        feet - Vec3::Y * the_move.height_shift(self.height, body)
    }

    /// How far it flies before it meets a body that stands still, if within `metres`.
    pub(crate) fn cast(&self, the_move: &Move, metres: f32, body: Body, feet: Vec3) -> Option<f32> {
        cast_ball(
            self.position,
            the_move.width / 2.0,
            self.direction,
            metres,
            body.at(self.feet_of(the_move, body, feet)),
        )
    }

    pub(crate) fn contact_with(&self, victim: &Fighter, offset: Time, rules: &Rules) -> PendingContact {
        let the_move = &rules[self.the_move];
        let lowered = the_move.height_shift(self.height, rules[victim.character].body).min(0.0);
        PendingContact {
            by: Some(self.owner.id),
            serial: self.serial,
            victim: victim.id(),
            the_move: self.the_move,
            from: -self.direction,
            distance: flat(self.position - victim.position).length(),
            bottom: self.position.y + lowered - the_move.width / 2.0 - victim.position.y,
            offset,
            source: Source::Projectile,
        }
    }

    /// Its contact with the first enemy in its way during this frame, whose own movement counts.
    fn first_contact(
        &self,
        metres: f32,
        fighters: &[Fighter],
        rules: &Rules,
        scratch: &mut Scratch,
    ) -> Option<PendingContact> {
        let the_move = &rules[self.the_move];
        let near = scratch.broad_phase.in_the_way(self.owner, self.aabb(the_move, metres), &mut scratch.nearby);
        let victims =
            near.map(|slot| &fighters[slot]).filter(|it| it.id() != self.owner.id && !it.is_invulnerable(rules));
        let met = victims.filter_map(|victim| {
            let (pending, character) = (self.contact_with(victim, Time::FRAME, rules), &rules[victim.character]);
            let feet = self.feet_of(the_move, character.body, victim.previous.with_y(victim.position.y));
            let path = self.direction * metres - flat(victim.position - victim.previous);
            let direction = path.normalize_or(self.direction);
            let cast =
                |shape: Body| cast_ball(self.position, the_move.width / 2.0, direction, path.length(), shape.at(feet));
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
    /// Flies each projectile for a frame. With `detect`, it also finds whom they meet.
    pub fn fly_projectiles(&mut self, detect: bool, rules: &Rules, scratch: &mut Scratch) {
        for shot in self.projectiles.iter_mut().filter(|shot| !shot.spent) {
            let the_move = &rules[shot.the_move];
            let (stride, left) = (Projectile::stride(the_move), (the_move.reach - shot.flown).max(0.0));
            let metres = stride.min(left);
            let pending = if detect { shot.first_contact(metres, &self.fighters, rules, scratch) } else { None };
            scratch.pending_contacts.extend(pending);
            shot.position += upright(shot.direction * metres, 0.0);
            shot.flown += metres;
            shot.spent = pending.is_some() || left <= stride;
        }
    }
}
