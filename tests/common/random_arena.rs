//! Random arenas, and free places in them.

use fastrand::Rng;
use glam::{Vec2, Vec3, Vec3Swizzles};
use riposte::{Arena, Pillar, Walls};

/// Metres from a body to the nearest wall or pillar; negative if it is in one.
pub fn clearance(arena: &Arena, at: Vec2, radius: f32) -> f32 {
    let to_walls = match arena.walls {
        Some(Walls::Size(size)) => (Vec2::from(size) / 2.0 - at.abs()).min_element(),
        Some(Walls::Radius(own)) => own - at.length(),
        None => f32::MAX,
    };
    let to_pillars = arena.pillars.iter().map(|it| Vec3::from(it.at).xz().distance(at) - it.radius);
    to_pillars.fold(to_walls, f32::min) - radius
}

/// 10 to 24 m across, with the origin free. Pillars may touch a wall, and have at least `apart` metres between them.
pub fn arena(rng: &mut Rng, most_pillars: usize, apart: f32) -> Arena {
    let mut across = || 10.0 + 14.0 * rng.f32();
    let walls = [Walls::Size([across(), across()]), Walls::Radius(across() / 2.0)];
    let mut arena = Arena { walls: rng.choice(walls), pillars: Vec::new() };
    for _ in 0..rng.usize(..=most_pillars) {
        let (at, radius) = (place(rng, &arena, 0.0), 0.1 + rng.f32() * 1.4);
        let pillars = Arena { walls: None, ..arena.clone() };
        if at.length() > radius + 1.0 && clearance(&pillars, at, radius) >= apart {
            arena.pillars.push(Pillar { at: [at.x, 0.0, at.y], radius });
        }
    }
    arena
}

pub fn place(rng: &mut Rng, arena: &Arena, radius: f32) -> Vec2 {
    let places = std::iter::repeat_with(|| Vec2::new(rng.f32() - 0.5, rng.f32() - 0.5) * 24.0);
    places.take(100_000).find(|&at| clearance(arena, at, radius) > 0.0).unwrap()
}
