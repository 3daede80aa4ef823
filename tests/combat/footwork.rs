//! Arriving, turning and steering round other bodies.

use fastrand::Rng;
use glam::{Vec2, Vec3, Vec3Swizzles};
use riposte::{FighterDef, Project, World};

use crate::duel::{Duel, duel, fighter, place};
use crate::rounds::rounds;

/// `b` runs the node and signals how it ended.
fn attempt(a: &str, node: &str) -> Duel {
    duel(a, &format!("tree: {{seq: [select: [seq: [{node}, emit: done], emit: failed], wait: forever]}}"))
        .set("encounters.duel.frames=900")
}

/// With dummies at these places.
fn among(duel: Duel, places: &[Vec2]) -> Duel {
    ('c'..).zip(places).fold(duel, |duel, (name, at)| {
        duel.with(&name.to_string(), &format!("character: dummy, team: b, at: [{}, 0, {}]", at.x, at.y), "")
    })
}

#[test]
fn approach_and_retreat_arrive_whichever_way_a_slower_target_walks() {
    for (node, way) in
        ["approach: 1.5", "approach: 0", "retreat: 6"].into_iter().flat_map(|node| (0..8u8).map(move |way| (node, way)))
    {
        for (share, reaction) in [(0.01, 0), (0.4, 0), (0.85, 0), (0.1, 15), (0.85, 15)] {
            let walk = Vec2::from_angle(f32::from(way) * 0.785) * share;
            let fight = attempt(&format!("0 walk: [{:.4}, {:.4}]", walk.x, walk.y), node).set("b.at.2=3");
            let story = fight.set(&format!("characters.guard.reaction={reaction}")).tell("signal / name");
            assert!(story.ends_with("done"), "{node} after {walk}, reaction {reaction}: {story}");
        }
    }
}

#[test]
fn approach_really_gets_within_range_of_a_target_that_walks_away_and_then_follows_smoothly() {
    let fight = duel("0 walk: [0, -0.5]", "tree: {or: [seq: [target_within: 1.5, once: {emit: near}], approach: 1.5]}")
        .set("b.at.2=2");
    assert_eq!(fight.tell("signal"), "21 b signal");
    let places = [60, 61, 62, 63].map(|frame| fighter(&fight.after(frame), "b").position()[2]);
    assert!(places.windows(2).all(|pair| (pair[0] - pair[1] - 0.025).abs() < 1e-4), "{places:?}");
}

#[test]
fn approach_arrives_at_a_target_that_the_game_moves_by_teleporting_it() {
    let content =
        Project::from_text("characters: {hero: {}, orc: {tree: {seq: [approach: 1, emit: done]}}}").unwrap().content;
    let mut world = World::new(&content, 0);
    let hero = world.spawn(&FighterDef { at: [0.0, 0.0, 2.0], ..FighterDef::new("hero") }).unwrap();
    world.spawn(&FighterDef::new("orc")).unwrap();
    let arrived = (0..200u8).find(|&frame| {
        world.teleport(hero, [0.0, 0.0, 2.0 + f32::from(frame) * 0.04], 0.0).unwrap();
        world.step(&[]).unwrap();
        !world.events().is_empty()
    });
    assert_eq!(arrived, Some(101));
}

#[test]
fn against_a_still_target_approach_stops_exactly_at_its_distance() {
    let fight = attempt("", "approach: 1.48").set("b.at.2=3");
    assert_eq!((fight.tell("signal"), place(&fight.after(99), "b")), ("31 b signal".into(), [0, 0, 148]));
}

#[test]
fn in_range_approach_turns_until_the_target_is_within_ten_degrees_or_for_a_second() {
    let turning = |facing: u32, speed: u32| {
        let fight = attempt("", "approach: 2")
            .set(&format!("b.facing={facing}"))
            .set(&format!("characters.guard.turn_speed={speed}"));
        (fight.tell("signal / name"), fighter(&fight.after(99), "b").facing().round(), place(&fight.after(99), "b"))
    };
    assert_eq!(turning(170, 60), ("0 b signal done".into(), 170.0, [0, 0, 120]));
    assert_eq!(turning(160, 60), ("9 b signal done".into(), 170.0, [0, 0, 120]));
    assert_eq!(turning(90, 0), ("60 b signal done".into(), 90.0, [0, 0, 120]));
}

#[test]
fn each_kind_of_footwork_gets_round_a_body_exactly_in_line_but_a_players_walk_does_not() {
    let ahead = among(attempt("", "approach: 1").set("b.at.2=4"), &[Vec2::new(0.0, 3.3)]);
    let behind = among(attempt("", "retreat: 4"), &[Vec2::new(0.0, 1.9)]);
    assert_eq!([&ahead, &behind].map(|it| it.tell("signal / name").ends_with("done")), [true; 2]);
    assert_eq!(place(&ahead.after(200), "c"), [0, 0, 330]);

    let circling = among(duel("", "tree: {strafe: right}").set("b.at.2=2"), &[Vec2::new(-2.0, 0.0)]);
    assert!(place(&circling.after(110), "b")[2] < -100);
    assert_eq!(place(&duel("0 walk: [0, 1]", "").after(100), "a"), [0, 0, 50]);
}

#[test]
fn two_who_circle_toward_each_other_pass() {
    let fight = duel("", "tree: {strafe: right}").set("b.at=[1, 0, 1.7]").with(
        "c",
        "character: guard, team: b, at: [-1, 0, 1.7]",
        "tree: {strafe: left}",
    );
    let [b, c] = ["b", "c"].map(|name| place(&fight.after(80), name));
    assert!(b[0] < -100 && c[0] > 100, "{b:?} {c:?}");
}

#[test]
fn retreat_fails_after_half_a_second_in_which_it_could_not_move() {
    let ring: Vec<_> =
        (0..6u8).map(|index| Vec2::from_angle(f32::from(index) * std::f32::consts::FRAC_PI_3) * 0.7).collect();
    let ring: Vec<_> = ring.iter().map(|at| *at + Vec2::new(0.0, 3.0)).collect();
    assert_eq!(among(attempt("", "retreat: 9").set("b.at.2=3"), &ring).tell("signal / name"), "30 b signal failed");
    assert_eq!(attempt("", "retreat: 9").set("characters.guard.speed=0").tell("signal / name"), "30 b signal failed");

    let roomy: Vec<_> = (0..12u8)
        .map(|index| Vec2::from_angle(f32::from(index) * std::f32::consts::FRAC_PI_6) * 1.5 + Vec2::new(0.0, 3.0))
        .collect();
    assert!(among(attempt("", "retreat: 9").set("b.at.2=3"), &roomy).tell("signal / name").ends_with("failed"));
}

#[test]
fn approach_finds_its_way_out_of_a_deep_pocket() {
    let bottom = [-1.4, -0.7, 0.0, 0.7, 1.4].map(|x| Vec2::new(x, 3.0));
    let arms = (1..7u8).flat_map(|step| [-1.4, 1.4].map(|x| Vec2::new(x, 3.0 + 0.75 * f32::from(step))));
    let walls: Vec<_> = arms.chain(bottom).collect();
    assert!(among(attempt("", "approach: 1").set("b.at.2=5"), &walls).tell("signal / name").ends_with("done"));
}

#[test]
fn approach_crosses_any_field_of_bodies_that_it_can_walk_round() {
    let text = "characters: {hero: {}, small: {prop: true}, large: {prop: true, radius: 1}, orc: {tree: {seq: [approach: 1, emit: done]}}}";
    let content = Project::from_text(text).unwrap().content;
    for seed in 0..rounds(300) {
        let (rng, mut world) = (&mut Rng::with_seed(seed), World::new(&content, 0));
        world.spawn(&FighterDef { at: [0.0, 0.0, 12.0], ..FighterDef::new("hero") }).unwrap();
        let orc = world.spawn(&FighterDef::new("orc")).unwrap();
        for _ in 0..rng.u8(1..30) {
            let def = FighterDef {
                at: [rng.f32() * 8.0 - 4.0, 0.0, 2.5 + rng.f32() * 6.0],
                ..FighterDef::new(if rng.u8(..6) == 0 { "large" } else { "small" })
            };
            world.spawn(&def).unwrap();
        }
        let has_arrived = (0..1800).any(|_| world.step(&[]).is_ok() && !world.events().is_empty());
        assert!(has_arrived, "seed {seed}: at {}", Vec3::from(world.fighter(orc).unwrap().position()).xz());
    }
}
