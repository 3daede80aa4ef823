//! `surround`.

use fastrand::Rng;
use glam::{Vec2, Vec3, Vec3Swizzles};
use riposte::{Arena, FighterDef, Pillar, Project, Walls, World};

use crate::rounds::rounds;

/// A still player at `centre`, and allies who surround it at 3 m.
fn ring(arena: &Arena, centre: Vec2, allies: &[Vec2], reaction: u64) -> World {
    let text =
        format!("characters: {{player: {{}}, thug: {{team: red, reaction: {reaction}, tree: {{surround: 3}}}}}}");
    let mut world = World::new(&Project::from_text(&text).unwrap().content, 0);
    world.set_arena(arena).unwrap();
    for (name, at) in std::iter::once(("player", &centre)).chain(allies.iter().map(|at| ("thug", at))) {
        world.spawn(&FighterDef { at: [at.x, 0.0, at.y], ..FighterDef::new(name) }).unwrap();
    }
    world
}

/// Where the allies come to rest, from the player.
fn settled(mut world: World) -> Vec<Vec2> {
    let places = |world: &World| world.fighters().map(|it| Vec3::from(it.position()).xz()).collect::<Vec<_>>();
    (0..600).for_each(|_| world.step(&[]).unwrap());
    let before = places(&world);
    for _ in 0..30 {
        world.step(&[]).unwrap();
        assert_eq!(places(&world), before, "they should stand still");
    }
    for (it, at) in world.fighters().zip(&before).skip(1) {
        let facing = Vec2::from_angle(it.facing().to_radians());
        assert!(Vec2::new(facing.y, facing.x).dot((before[0] - at).normalize()) > 0.999, "they should face the player");
    }
    before[1..].iter().map(|at| at - before[0]).collect()
}

/// In degrees, the smallest first.
fn gaps(places: &[Vec2]) -> Vec<f32> {
    let mut angles: Vec<_> = places.iter().map(|it| it.to_angle().to_degrees()).collect();
    angles.sort_by(f32::total_cmp);
    angles.push(angles[0] + 360.0);
    let mut gaps: Vec<_> = angles.windows(2).map(|pair| pair[1] - pair[0]).collect();
    gaps.sort_by(f32::total_cmp);
    gaps
}

#[test]
fn six_round_a_still_player_leave_no_wide_gap_wherever_they_start() {
    for seed in 0..rounds(120) {
        let rng = &mut Rng::with_seed(seed);
        // All round, in a crowd on one side, or in single file.
        let (spread, turn) = ([6.3, 0.8, 0.0][seed as usize % 3], rng.f32() * 6.3);
        let starts = [(); 6].map(|()| Vec2::from_angle(turn + rng.f32() * spread) * (0.8 + rng.f32() * 9.0));
        let pillar = Vec2::from_angle(turn + 1.5 + rng.f32() * 4.0) * (1.5 + rng.f32() * 3.0);
        let has_pillar = seed % 2 == 1 && starts.iter().all(|at| at.distance(pillar) > 0.9);
        let pillars = Vec::from_iter(has_pillar.then_some(Pillar { at: [pillar.x, 0.0, pillar.y], radius: 0.5 }));
        let places = settled(ring(&Arena { walls: None, pillars }, Vec2::ZERO, &starts, seed % 4 * 5));
        assert!(gaps(&places)[5] < if has_pillar { 90.0 } else { 66.0 }, "seed {seed}: {:?}", gaps(&places));
        assert!(has_pillar || places.iter().all(|it| (it.length() - 3.0).abs() < 0.16), "seed {seed}: {places:?}");
    }
}

#[test]
fn each_takes_a_place_near_where_it_is() {
    let alone = settled(ring(&Arena::default(), Vec2::ZERO, &[Vec2::new(6.0, 8.0)], 0));
    assert!(alone[0].distance(Vec2::new(1.8, 2.4)) < 0.03, "{alone:?}");
    let two = settled(ring(&Arena::default(), Vec2::ZERO, &[Vec2::new(-1.0, 5.0), Vec2::new(1.0, 5.0)], 0));
    assert!(two[0].distance(Vec2::new(-3.0, 0.0)) < 0.1 && two[1].distance(Vec2::new(3.0, 0.0)) < 0.1, "{two:?}");
}

#[test]
fn against_a_wall_and_in_a_corner_they_share_the_part_of_the_ring_that_is_left() {
    let arena = Arena { walls: Some(Walls::Size([20.0, 20.0])), pillars: Vec::new() };
    let starts = [0.0, 1.0, 2.0, 3.0].map(|x| Vec2::new(x, 0.0));
    for (centre, least) in [(Vec2::new(9.6, 0.0), 38.0), (Vec2::new(9.6, 9.6), 17.0)] {
        let places = settled(ring(&arena, centre, &starts, 0));
        assert!(gaps(&places)[0] > least && places.iter().all(|it| (it.length() - 3.0).abs() < 0.16), "{places:?}");
    }
}

#[test]
fn a_ring_grows_until_all_have_room() {
    let starts: Vec<_> = (0..40).map(|index| Vec2::from_angle(index as f32) * 8.0).collect();
    assert!(gaps(&settled(ring(&Arena::default(), Vec2::ZERO, &starts, 0)))[0] > 7.0);
}
