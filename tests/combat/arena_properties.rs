//! What holds in any arena.

use fastrand::Rng;
use glam::{Vec2, Vec3, Vec3Swizzles};
use riposte::{Command, EventKind, FighterDef, Input, Project, World};

use crate::random_arena::{arena, clearance, place};
use crate::rounds::rounds;

#[test]
fn nobody_leaves_the_arena_or_passes_through_a_pillar_at_any_speed_push_or_time_scale() {
    let mut wall_hits = 0;
    for seed in 0..rounds(150) {
        let rng = &mut Rng::with_seed(seed);
        let mut metres = || [0.3, 3.0, 30.0, 1000.0][rng.usize(..4)];
        let text = format!(
            "moves:
  shove: {{windup: 2, active: 2, reach: 9, sweep: {{arc: 360}}, push: {}, damage: 1, launch: 2}}
  haul: {{extends: shove, push: -{}, launch: 0}}
  dash: {{windup: 3, lunge: [{}, 0, {}], pass_through: [0, 2]}}
characters:
  player: {{speed: {}, health: 60}}
  npc: {{extends: player, tree: {{random: [do: {{play: shove}}, do: {{play: haul}}, do: {{play: dash}}, do: {{approach: 0}},
    do: {{race: [retreat: 99, wait: 20]}}, do: {{race: [surround: 9, wait: 20]}}, do: {{race: [strafe: left, wait: 20]}},
    do: {{race: [move_to: [99, 0, 9], wait: 20]}}]}}}}",
            metres(), metres(), metres(), metres(), metres()
        );
        // Pillars may overlap here, and so make wedges and closed rooms.
        let (arena, mut world) =
            (arena(rng, seed as usize % 3 * 10, -9.0), World::new(&Project::from_text(&text).unwrap().content, seed));
        world.set_arena(&arena).unwrap();
        let mut at = Vec2::ZERO;
        let ids = ["player", "npc", "npc", "npc", "npc", "npc"].map(|name| {
            // Some start inside one another.
            at = if rng.u8(..3) == 0 { at } else { place(rng, &arena, 0.35) };
            let time_scale = [0.1, 1.0, 1.0, 16.0][rng.usize(..4)];
            world.spawn(&FighterDef { at: [at.x, 0.0, at.y], time_scale, ..FighterDef::new(name) }).unwrap()
        });
        let places = |world: &World| ids.map(|id| Vec3::from(world.fighter(id).unwrap().position()).xz());
        for frame in 0..300 {
            let (before, walk) = (places(&world), Command::Walk(Vec2::from_angle((frame / 40) as f32).into()));
            world.step(&[Input::new(ids[0], walk)]).unwrap();
            for (from, to) in before.into_iter().zip(places(&world)) {
                assert!(clearance(&arena, to, 0.35) > -2e-3, "seed {seed}, frame {frame}: {from} to {to}");
                let is_on_free_ground = |step: u8| clearance(&arena, from.lerp(to, f32::from(step) / 200.0), 0.0) > 0.0;
                assert!(from == to || (0..200).all(is_on_free_ground), "seed {seed}, frame {frame}: {from} to {to}");
            }
            wall_hits += world.events().iter().filter(|it| matches!(it.kind, EventKind::HitWall { .. })).count();
        }
    }
    assert!(wall_hits > 1000, "only {wall_hits} pushes met a wall");
}

#[test]
fn move_to_reaches_any_free_place_among_pillars_that_stand_apart() {
    let mut failures = Vec::new();
    for seed in 0..rounds(300) {
        let rng = &mut Rng::with_seed(seed);
        let arena = arena(rng, 12, 0.9);
        let [from, to] = [(); 2].map(|()| place(rng, &arena, 0.8));
        let text =
            format!("characters: {{walker: {{tree: {{seq: [move_to: [{}, 0, {}], emit: there]}}}}}}", to.x, to.y);
        let mut world = World::new(&Project::from_text(&text).unwrap().content, 0);
        world.set_arena(&arena).unwrap();
        world.spawn(&FighterDef { at: [from.x, 0.0, from.y], ..FighterDef::new("walker") }).unwrap();
        let frames = (from.distance(to) * 30.0) as u32 + 240;
        if !(0..frames).any(|_| world.step(&[]).is_ok() && !world.events().is_empty()) {
            failures.push(seed);
        }
    }
    assert_eq!(failures, [0; 0]);
}
