//! Projectiles. One flies straight on the world's clock, outlives the move that shot it, and is spent on its first victim.

use glam::{Vec2, Vec3};

use crate::Time;
use crate::combat::contact::pending::{PendingContact, Source};
use crate::combat::fighter::identity::Side;
use crate::combat::moves::HitId;
use crate::combat::moves::hit::{Hit, HitKind};
use crate::combat::space::geometry::{Aabb2, Body, TOUCH, cast_ball, flat};
use crate::combat::{Arena, Fighter, FighterId, HitListEntry, Observed, Perception, Tables, upright};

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
    /// Radians above the level.
    pub pitch: f32,
    /// How far above its owner's feet it set out.
    pub height: f32,
    /// Metres so far.
    pub flown: f32,
    pub spent: bool,
}

impl Projectile {
    /// What a hit of the fighter's move shoots, if anything.
    pub(crate) fn shot_by(
        fighter: &Fighter,
        index: u8,
        tables: &Tables,
        perception: &Perception,
    ) -> Option<Projectile> {
        let active = fighter.active_move().filter(|active| tables[active.id.hit(index)].kind == HitKind::Projectile)?;
        let hit = active.id.hit(index);
        let height = tables[fighter.character].body.height / 2.0 + tables[hit].sweep.up.unwrap_or(0.0);
        let level = Projectile {
            owner: fighter.side,
            serial: active.serial,
            hit,
            position: fighter.position + Vec3::Y * height,
            direction: fighter.facing,
            pitch: 0.0,
            height,
            flown: 0.0,
            spent: false,
        };
        let target = active.tracked.and_then(|id| perception.observed(id));
        Some(Projectile { pitch: target.map_or(0.0, |target| level.pitch_toward(target, tables)), ..level })
    }

    fn pitch_toward(&self, target: &Observed, tables: &Tables) -> f32 {
        let (hit, body) = (&tables[self.hit], tables[target.character].body);
        let offset = self.feet_of(hit, body, target.position) - self.position;
        let (above, most) = (offset.y + body.nearest_full_width(self.height), hit.max_pitch.to_radians());
        if above.abs() <= TOUCH { 0.0 } else { libm::atan2f(above, flat(offset).length()).clamp(-most, most) + 0.0 }
    }

    /// The unit vector of its flight.
    pub fn course(&self) -> Vec3 {
        if self.pitch == 0.0 {
            return upright(self.direction, 0.0);
        }
        let (sin, cos) = libm::sincosf(self.pitch);
        upright(self.direction * cos, sin)
    }

    /// The entry that says that it has missed a victim by a rule.
    pub fn passed(&self, victim: FighterId) -> HitListEntry {
        HitListEntry { by: self.owner.id, serial: self.serial, victim, group: self.hit.index }
    }

    pub fn id(&self) -> ProjectileId {
        ProjectileId { owner: self.owner.id, serial: self.serial ^ u32::from(self.hit.index).reverse_bits() }
    }

    /// Metres a frame.
    pub fn stride(hit: &Hit) -> f32 {
        hit.speed / 60.0
    }

    /// How much farther it flies if it meets nobody. A wall or a pillar ends it where its centre meets them.
    pub(crate) fn metres_left(&self, hit: &Hit, arena: &Arena) -> f32 {
        let left = (hit.reach - self.flown).max(0.0);
        left * arena.clear_share(flat(self.position), 0.0, flat(self.course()) * left)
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
        cast_ball(self.position, hit.width / 2.0, self.course(), metres, body.at(self.feet_of(hit, body, feet)))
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
