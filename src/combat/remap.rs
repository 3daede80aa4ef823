//! Carries the combat state over to other rules, matching moves, characters and hurtboxes by name.

use super::{Arena, CharacterId, Fighter, Kind, MoveId, Rules};

#[derive(Clone, Copy)]
pub(crate) struct Remap<'a> {
    pub old: &'a Rules,
    pub new: &'a Rules,
}

impl Remap<'_> {
    pub fn the_move(self, id: MoveId) -> Option<MoveId> {
        self.new.find_move(&self.old[id].name)
    }

    pub fn character(self, id: CharacterId) -> Option<CharacterId> {
        self.new.find_character(&self.old[id].name)
    }

    /// Swaps the id in place, and answers whether the move still exists.
    fn keeps(self, id: &mut MoveId) -> bool {
        self.the_move(*id).map(|new| *id = new).is_some()
    }

    fn fighter(self, fighter: &mut Fighter) {
        let old = &self.old[fighter.character];
        fighter.character = self.character(fighter.character).unwrap_or_default();
        let new = &self.new[fighter.character];
        let hurtbox = |index: u8| {
            let name = old.hurtboxes.get(index as usize)?.name;
            new.hurtboxes.iter().position(|hurtbox| hurtbox.name == name).map(|index| index as u8)
        };
        let stance = &mut fighter.stance;
        let isolated = (0..32).filter(|index| stance.ever_isolated >> index & 1 == 1).filter_map(hurtbox);
        stance.ever_isolated = isolated.fold(0, |bits, index| bits | 1 << index);
        stance.isolated = stance.isolated.and_then(hurtbox);
        fighter.news.blocked_with = fighter.news.blocked_with.and_then(hurtbox);
        fighter.parry = new.parry.and(fighter.parry);
        fighter.health = fighter.health.min(new.health);
        fighter.posture = fighter.posture.min(new.posture.map_or(0.0, |rule| rule.max));
        fighter.unsettled |= new.body.radius > old.body.radius;
    }
}

impl Arena {
    /// The new rules must have the character of everyone present. A move that they lack is interrupted.
    pub fn remap(&mut self, remap: Remap) {
        for fighter in &mut self.fighters {
            if fighter.swing.as_mut().is_some_and(|swing| !remap.keeps(&mut swing.id)) {
                fighter.end_move(true, remap.old, &mut self.log);
            }
            remap.fighter(fighter);
            self.longest_reaction = self.longest_reaction.max(remap.new[fighter.character].reaction);
        }
        self.projectiles
            .retain_mut(|shot| remap.keeps(&mut shot.the_move) && remap.new[shot.the_move].kind == Kind::Projectile);
        self.strays.retain_mut(|stray| remap.keeps(&mut stray.the_move));
        for picture in &mut self.history {
            if !picture.threats.iter_mut().all(|threat| remap.keeps(&mut threat.the_move)) {
                picture.threats.clear();
            }
            for look in &mut picture.looks {
                look.character = remap.character(look.character).unwrap_or_default();
                look.doing = look.doing.and_then(|(id, phase)| Some((remap.the_move(id)?, phase)));
            }
        }
    }
}
