//! Volumes of every shape against a victim who stands anywhere: what is foreseen, and what strikes at any time scale.

use fastrand::Rng;

use crate::duel::{Duel, duel};

/// A jab of a random shape, and a guard of a random size who stands somewhere near and signals when `warning` holds.
fn random_duel(seed: u64, warning: &str) -> Duel {
    let rng = &mut Rng::with_seed(seed);
    let mut number = |from: f32, to: f32| from + rng.f32() * (to - from);
    let shapes = [
        format!("sweep={{up: {}}}", number(-0.8, 0.8)),
        format!("sweep={{arc: {}}}", number(-340.0, 340.0)),
        format!("sweep={{arc: {}, ball: 0.3}}", number(-200.0, 200.0)),
        format!(
            "sweep={{arc: {}, from: [{}, 0, 0.5], to: [{}, 0, 2]}}",
            number(0.0, 90.0),
            number(-1.0, 1.0),
            number(-1.0, 1.0)
        ),
        format!("lunge=[{}, 0, {}]", number(-2.0, 2.0), number(-1.0, 3.0)),
    ];
    let (angle, distance) = (number(-1.0, 1.0).powi(3) * std::f32::consts::PI, number(0.9, 3.0));
    duel("0 press: attack", &format!("tree: {{once: {{seq: [{warning}, emit: warned]}}}}"))
        .set(&format!("moves.jab.{}", shapes[seed as usize % shapes.len()]))
        .set(&format!("moves.jab.reach={}", number(1.0, 2.6)))
        .set(&format!("moves.jab.width={}", number(0.1, 1.0)))
        .set(&format!("moves.jab.active={}", number(1.0, 9.0) as u32))
        .set(&format!("characters.guard.height={}", number(0.8, 2.5)))
        .set(&format!("b.at=[{}, 0, {}]", angle.sin() * distance, angle.cos() * distance))
}

fn frame_of(duel: &Duel, event: &str) -> Option<i64> {
    duel.tell(event).split(' ').next().unwrap().parse().ok()
}

#[test]
fn an_attack_is_incoming_exactly_if_it_will_strike_and_on_the_frame_foreseen() {
    let mut hits = 0;
    for seed in 0..500 {
        let duel = random_duel(seed, "attack_incoming");
        let hit = frame_of(&duel, "hit");
        assert_eq!(frame_of(&duel, "signal"), hit.map(|_| 1), "seed {seed}");
        let Some(hit) = hit else { continue };
        assert_eq!(
            frame_of(&random_duel(seed, "attack_incoming: {within: 8}"), "signal"),
            Some(hit - 7),
            "seed {seed}"
        );
        hits += 1;
    }
    assert!((150..350).contains(&hits), "{hits}");
}

#[test]
fn a_volume_strikes_the_same_victims_however_fast_it_is_swung() {
    for seed in 0..300 {
        let strikes = |scale| {
            let duel = random_duel(seed, "failure").set(&format!("a.time_scale={scale}"));
            frame_of(&duel, "hit").is_some()
        };
        assert_eq!(strikes(16.0), strikes(0.25), "seed {seed}");
    }
}

#[test]
fn a_projectile_is_incoming_only_within_the_reach_that_it_has_left() {
    let warned = |z| {
        duel("0 play: dart", "tree: {once: {seq: [wait: 12, attack_incoming, emit: warned]}}")
            .set(&format!("b.at.2={z}"))
    };
    assert_eq!(warned(10.3).tell("signal hit"), "12 b signal, 24 b hit");
    assert_eq!(warned(10.6).tell("signal hit"), "");
}

#[test]
fn a_projectile_has_its_width_and_its_height() {
    let strikes = |change: &str, x: f32| {
        let duel = duel("0 play: dart", "").set(&format!("b.at=[{x}, 0, 5]")).set(&format!("moves.dart.{change}"));
        frame_of(&duel, "hit").is_some()
    };
    assert_eq!([strikes("width=1", 0.8), strikes("width=1", 0.9)], [true, false]);
    assert_eq!([strikes("sweep={up: 0.9}", 0.0), strikes("sweep={up: 1.1}", 0.0)], [true, false]);
    assert_eq!([strikes("sweep={up: -0.9}", 0.0), strikes("sweep={up: -1.1}", 0.0)], [true, false]);
    let short =
        |up| duel("0 play: dart", "").set("characters.guard.height=0.7").set(&format!("moves.dart.sweep={{up: {up}}}"));
    assert_eq!([short(-0.5).tell("hit"), short(0.5).tell("hit")], ["6 b hit", ""]);
}

#[test]
fn a_projectile_meets_sooner_one_who_runs_at_it_and_meets_the_nearer_of_two() {
    let runner = |z| {
        duel("0 play: dart", &format!("0 walk: [0, {z}]"))
            .set("b.at.2=8.6")
            .set("characters.guard.speed=30")
            .set("moves.dart.reach=50")
    };
    assert_eq!([runner(-1).tell("hit"), runner(1).tell("hit")], ["10 b hit", ""]);
    let pair = duel("0 play: dart", "").set("moves.dart.speed=600").set("b.at.2=6").with(
        "c",
        "character: dummy, at: [0, 0, 4]",
        "",
    );
    assert_eq!(pair.tell("hit"), "5 c hit");
}

#[test]
fn a_raised_blade_passes_over_the_short_and_a_move_with_no_active_frames_is_no_attack() {
    let short = |up| {
        duel("0 press: attack", "").set("characters.guard.height=0.7").set(&format!("moves.jab.sweep={{up: {up}}}"))
    };
    assert_eq!([short(-0.5).tell("hit"), short(0.5).tell("hit")], ["10 b hit", ""]);
    let bluff =
        duel("0 play: stretch", "tree: {seq: [if: target.attacking, emit: fooled]}").set("moves.stretch.reach=2");
    assert_eq!(bluff.tell("signal"), "");
}
