//! Measures how near each attack comes to an enemy, and so by how much it misses.

use glam::Vec3;
use parry3d::shape::Capsule;

use crate::combat::{FighterId, Hit, Side, flat};
use crate::scenario::{Field, Record};
use crate::{FighterView, Name, World};

/// The attacks under way that have been followed from their first active frame.
#[derive(Clone, Debug, Default)]
pub(super) struct Misses(Vec<Nearest>);

#[derive(Clone, Copy, Debug)]
struct Nearest {
    /// The attacker, its serial and the group of the hit.
    attack: (FighterId, u32, u8),
    /// The last on which it was measured.
    frame: u64,
    metres: f32,
    enemy: FighterId,
    was_invulnerable: bool,
    was_behind_a_pillar: bool,
}

/// One frame of an attack that has touched nobody so far.
pub(super) struct AttackPath<'a> {
    pub by: Side,
    pub serial: u32,
    /// The move's.
    pub name: Name,
    pub hit: &'a Hit,
    /// Its volume along its path, and the height above its owner's feet from which that is raised or lowered.
    pub volumes: Vec<Capsule>,
    pub middle: f32,
    pub is_first: bool,
    pub is_last: bool,
}

pub(super) fn nearest_enemy(world: &World, side: Side, place: Vec3) -> Option<FighterView<'_>> {
    let enemies = world.fighters().filter(|it| it.state.side.opposes(side));
    enemies.min_by_key(|it| (!it.is_alive(), it.definition().prop, it.state.position.distance_squared(place).to_bits()))
}

impl Misses {
    /// Takes the passes of the frame that has just been played, and returns a record for each attack that has missed.
    pub fn follow(
        &mut self,
        passes: &[AttackPath],
        world: &World,
        was_invulnerable: impl Fn(FighterId) -> bool,
        name: impl Fn(FighterId) -> Name,
    ) -> Vec<Record> {
        let (frame, before, mut records) = (world.frame() - 1, std::mem::take(&mut self.0), Vec::new());
        for pass in passes {
            let attack = (pass.by.id, pass.serial, pass.hit.group);
            let earlier = before.binary_search_by_key(&attack, |it| it.attack).ok().map(|index| before[index]);
            let earlier = earlier.filter(|it| it.frame + 1 == frame);
            let Some(now) = pass.measure(world, &was_invulnerable).filter(|_| pass.is_first || earlier.is_some())
            else {
                continue;
            };
            let nearest = Nearest { frame, ..earlier.filter(|it| it.metres <= now.metres).unwrap_or(now) };
            if !pass.is_last {
                self.0.push(nearest);
                continue;
            }
            let mut fields = vec![
                ("who", Field::Name(name(pass.by.id))),
                ("target", Field::Name(name(nearest.enemy))),
                ("move", Field::Name(pass.name)),
                ("metres", Field::Number((f64::from(nearest.metres.max(0.0)) * 1e3).round() / 1e3)),
                ("invulnerable", Field::Flag(nearest.was_invulnerable && nearest.metres <= 0.0)),
            ];
            fields.extend(nearest.was_behind_a_pillar.then_some(("pillar", Field::Flag(true))));
            records.push(Record { frame, event: "missed", fields });
        }
        self.0.sort_by_key(|it| it.attack);
        records
    }
}

impl AttackPath<'_> {
    fn measure(&self, world: &World, was_invulnerable: impl Fn(FighterId) -> bool) -> Option<Nearest> {
        let enemy = nearest_enemy(world, self.by, self.volumes.last()?.center()).filter(|it| it.is_alive())?;
        let gap = |volume| self.hit.gap(volume, self.middle, enemy.definition().body, enemy.state.position);
        Some(Nearest {
            attack: (self.by.id, self.serial, self.hit.group),
            frame: 0,
            metres: self.volumes.iter().map(gap).min_by(f32::total_cmp)?,
            enemy: enemy.id(),
            was_invulnerable: was_invulnerable(enemy.id()),
            was_behind_a_pillar: world
                .fighter(self.by.id)
                .is_some_and(|by| world.arena().obstructs([by.state.position, enemy.state.position].map(flat), 0.0)),
        })
    }
}
