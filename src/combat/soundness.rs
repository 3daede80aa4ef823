//! Checks a combat state that came from outside, so that a step can trust it.

use glam::{Vec2, Vec3};

use super::picture::Picture;
use super::{Arena, Arming, CharacterId, Fighter, Kind, Life, MoveId, Rules};
use crate::Time;

/// The longest `reaction`, in frames.
pub(crate) const MAX_REACTION: u32 = 120;

fn is_place(place: Vec3) -> bool {
    place.abs().cmplt(Vec3::splat(1e12)).all()
}

fn is_direction(direction: Vec2) -> bool {
    (direction.length() - 1.0).abs() < 0.01
}

impl Rules {
    pub fn has_move(&self, id: MoveId) -> bool {
        (id.0 as usize) < self.moves.len()
    }

    fn has_character(&self, id: CharacterId) -> bool {
        (id.0 as usize) < self.characters.len()
    }
}

impl Arena {
    pub fn is_sound(&self, rules: &Rules) -> bool {
        let mut free_slots = self.free_slots.clone();
        free_slots.sort_unstable();
        let gone = self.fighters.iter().filter(|fighter| fighter.life == Life::Gone);
        self.frame < 1 << 40
            && self.longest_reaction <= MAX_REACTION
            && self.fighters.iter().enumerate().all(|(slot, it)| it.id().slot() == slot && it.is_sound(rules))
            && gone.map(|fighter| fighter.id().slot() as u32).eq(free_slots)
            && self.projectiles.iter().all(|shot| {
                let is_shot = rules.has_move(shot.the_move) && rules[shot.the_move].kind == Kind::Projectile;
                is_shot && is_place(shot.position) && is_direction(shot.direction) && (0.0..1e6).contains(&shot.flown)
            })
            && self.strays.iter().all(|stray| rules.has_move(stray.the_move) && is_direction(stray.from))
            && self.history.iter().all(|picture| picture.is_sound(rules))
            && self.log.0.iter().all(|(who, _)| who.slot() < self.fighters.len())
    }
}

impl Fighter {
    fn is_sound(&self, rules: &Rules) -> bool {
        let is_hurtbox = |index: u8| (index as usize) < rules[self.character].hurtboxes.len();
        rules.has_character(self.character)
            && (Time::ZERO..=Time::frames(1000)).contains(&self.rate)
            && [self.position, self.previous, self.shove.extend(self.rise)].into_iter().all(is_place)
            && [self.facing, self.previous_facing].into_iter().all(is_direction)
            && [self.health, self.posture, self.combo].iter().all(|value| (0.0..1e30).contains(value))
            && self.swing.is_none_or(|swing| rules.has_move(swing.id) && self.is_alive())
            && self.stance.isolated.into_iter().chain(self.news.blocked_with).all(is_hurtbox)
            && !matches!(self.arming, Arming::Armed { substate: 1_000_000_000.., .. })
    }
}

impl Picture {
    fn is_sound(&self, rules: &Rules) -> bool {
        let mut threats = self.threats.iter().zip(0..);
        threats.all(|(threat, index)| rules.has_move(threat.the_move) && threat.next.is_none_or(|next| next < index))
            && self.looks.iter().all(|look| {
                let doing = look.doing.is_none_or(|(id, _)| rules.has_move(id));
                doing && rules.has_character(look.character) && is_place(look.position)
            })
    }
}
