//! Projectiles. One flies level on the world's clock, outlives the move that shot it, and is spent on its first victim.

use glam::{Vec2, Vec3};
use parry3d::shape::Capsule;

use super::contact::Source;
use super::geometry::{Patch, cast_ball, flat, upright};
use super::{Arena, Fighter, FighterId, Kind, Move, MoveId, Rules, Scratch, Side, Touch};
use crate::Time;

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
    /// Metres so far.
    pub flown: f32,
    pub spent: bool,
}

impl Projectile {
    /// What the fighter's current move shoots, if anything.
    pub(super) fn shot_by(fighter: &Fighter, rules: &Rules) -> Option<Projectile> {
        let swing = fighter.swing.filter(|swing| rules[swing.id].kind == Kind::Projectile)?;
        let height = rules[fighter.character].body.height / 2.0 + rules[swing.id].sweep.up;
        Some(Projectile {
            owner: fighter.side,
            serial: swing.serial,
            the_move: swing.id,
            position: fighter.position + Vec3::Y * height,
            direction: fighter.facing,
            flown: 0.0,
            spent: false,
        })
    }

    pub fn id(&self) -> ProjectileId {
        ProjectileId { owner: self.owner.id, serial: self.serial }
    }

    /// Metres a frame.
    pub(super) fn stride(the_move: &Move) -> f32 {
        the_move.speed / 60.0
    }

    /// The ground that it covers in the next `metres`.
    pub(super) fn patch(&self, the_move: &Move, metres: f32) -> Patch {
        Patch::along(flat(self.position), flat(self.position) + self.direction * metres, the_move.width / 2.0)
    }

    /// How far it flies before it meets `target`, if within `metres`.
    pub(super) fn cast(&self, the_move: &Move, metres: f32, target: Capsule) -> Option<f32> {
        cast_ball(self.position, the_move.width / 2.0, self.direction, metres, target)
    }

    pub(super) fn touch(&self, victim: FighterId, offset: Time) -> Touch {
        let (by, from) = (Some(self.owner.id), -self.direction);
        Touch { by, serial: self.serial, victim, the_move: self.the_move, from, offset, source: Source::Projectile }
    }

    /// The first enemy in its way during this frame, whose own movement counts.
    fn first_victim(
        &self,
        metres: f32,
        fighters: &[Fighter],
        rules: &Rules,
        scratch: &mut Scratch,
    ) -> Option<FighterId> {
        let the_move = &rules[self.the_move];
        let met = scratch.space.in_the_way(self.owner, self.patch(the_move, metres), &mut scratch.nearby).filter_map(
            |slot| {
                let victim = Some(&fighters[slot])
                    .filter(|victim| victim.id() != self.owner.id && !victim.is_invulnerable(rules))?;
                let shape = victim.shape_toward(&rules[victim.character], -self.direction);
                let target = shape.at(victim.previous.with_y(victim.position.y));
                let path = self.direction * metres - flat(victim.position - victim.previous);
                let direction = path.normalize_or(self.direction);
                let along = cast_ball(self.position, the_move.width / 2.0, direction, path.length(), target)?;
                Some((along / path.length().max(1e-6), victim.id()))
            },
        );
        met.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, victim)| victim)
    }
}

impl Arena {
    /// Flies each projectile for a frame. With `detect`, it also finds whom they meet.
    pub fn fly_projectiles(&mut self, detect: bool, rules: &Rules, scratch: &mut Scratch) {
        for shot in self.projectiles.iter_mut().filter(|shot| !shot.spent) {
            let the_move = &rules[shot.the_move];
            let (stride, left) = (Projectile::stride(the_move), (the_move.reach - shot.flown).max(0.0));
            let metres = stride.min(left);
            let victim = if detect { shot.first_victim(metres, &self.fighters, rules, scratch) } else { None };
            scratch.touches.extend(victim.map(|victim| shot.touch(victim, Time::FRAME)));
            shot.position += upright(shot.direction * metres, 0.0);
            shot.flown += metres;
            shot.spent = victim.is_some() || left <= stride;
        }
    }
}
