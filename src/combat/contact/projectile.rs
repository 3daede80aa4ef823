//! Projectiles. One flies level on the world's clock, outlives the move that shot it, and is spent on its first victim.

use glam::{Vec2, Vec3};

use crate::Time;
use crate::combat::contact::pending::{PendingContact, Source};
use crate::combat::fighter::identity::Side;
use crate::combat::moves::HitId;
use crate::combat::moves::hit::{Hit, HitKind};
use crate::combat::space::geometry::{Aabb2, Body, cast_ball, flat};
use crate::combat::{Fighter, FighterId, Tables};

/// A projectile in flight. No two in a world's life share an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ProjectileId {
    /// Who shot it.
    pub owner: FighterId,
    /// Tells it from the owner's other projectiles.
    pub serial: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Projectile {
    pub owner: Side,
    pub serial: u32,
    pub hit: HitId,
    pub position: Vec3,
    pub direction: Vec2,
    /// How far above its owner's feet it set out.
    pub height: f32,
    /// Metres so far.
    pub flown: f32,
    pub spent: bool,
}

impl Projectile {
    /// What a hit of the fighter's move shoots, if anything.
    pub(crate) fn shot_by(fighter: &Fighter, index: u8, tables: &Tables) -> Option<Projectile> {
        let active = fighter.active_move().filter(|active| tables[active.id.hit(index)].kind == HitKind::Projectile)?;
        let hit = active.id.hit(index);
        let height = tables[fighter.character].body.height / 2.0 + tables[hit].sweep.up.unwrap_or(0.0);
        Some(Projectile {
            owner: fighter.side,
            serial: active.serial,
            hit,
            position: fighter.position + Vec3::Y * height,
            direction: fighter.facing,
            height,
            flown: 0.0,
            spent: false,
        })
    }

    pub fn id(&self) -> ProjectileId {
        ProjectileId { owner: self.owner.id, serial: self.serial ^ u32::from(self.hit.index).reverse_bits() }
    }

    /// Metres a frame.
    pub fn stride(hit: &Hit) -> f32 {
        hit.speed / 60.0
    }

    /// The ground that it covers in the next `metres`.
    pub(crate) fn aabb(&self, hit: &Hit, metres: f32) -> Aabb2 {
        Aabb2::along(flat(self.position), flat(self.position) + self.direction * metres, hit.width / 2.0)
    }

    /// Where a victim's feet count as being, for a projectile that is lowered or raised to its height.
    pub(super) fn feet_of(&self, hit: &Hit, body: Body, feet: Vec3) -> Vec3 {
        feet - Vec3::Y * hit.height_shift(self.height, body)
    }

    /// How far it flies before it meets a body that stands still, if within `metres`.
    pub(crate) fn cast(&self, hit: &Hit, metres: f32, body: Body, feet: Vec3) -> Option<f32> {
        cast_ball(self.position, hit.width / 2.0, self.direction, metres, body.at(self.feet_of(hit, body, feet)))
    }

    pub(crate) fn contact_with(&self, victim: &Fighter, offset: Time, tables: &Tables) -> PendingContact {
        let hit = &tables[self.hit];
        let lowered = hit.height_shift(self.height, tables[victim.character].body).min(0.0);
        PendingContact {
            by: Some(self.owner.id),
            serial: self.serial,
            victim: victim.id(),
            hit: self.hit,
            from: -self.direction,
            distance: flat(self.position - victim.position).length(),
            bottom: self.position.y + lowered - hit.width / 2.0 - victim.position.y,
            offset,
            source: Source::Projectile,
        }
    }
}
