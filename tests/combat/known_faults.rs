//! Faults that other fighting engines have shipped.

use crate::duel::duel;

const JAB: &str = "0 press: attack";

#[test]
fn two_hits_on_one_frame_trade() {
    assert_eq!(duel(JAB, JAB).tell("hit / damage"), "10 b hit 10, 10 a hit 10");
}

#[test]
fn swapping_sides_mirrors_the_fight() {
    let scripts = [
        JAB,
        "0 hold: attack",
        "2 press: parry; 12 press: attack",
        "0 hold: block; 12 press: counter",
        "0 walk: [0, 0]; 3 play: answer",
    ];
    for (first, second) in scripts.iter().flat_map(|first| scripts.map(|second| (first, second))) {
        let story = |a: &str, b: &str| {
            let fight = duel(a, b)
                .set("a.character=guard")
                .set("moves.jab.push=0.2")
                .set("moves.jab.lunge=0.4")
                .set("moves.jab.hitstop=3");
            let story =
                fight.tell("hit blocked parried countered counter_refused move_began move_ended / move damage reason");
            story.split(", ").map(str::to_owned).collect::<std::collections::BTreeSet<_>>()
        };
        let mirror =
            |line: &String| if line.contains(" a ") { line.replace(" a ", " b ") } else { line.replace(" b ", " a ") };
        assert_eq!(story(first, second), story(second, first).iter().map(mirror).collect(), "{first} against {second}");
    }
}

#[test]
fn a_swing_strikes_each_victim_once_whatever_it_met() {
    let long = |b: &str| duel(JAB, b).set("moves.jab.active=30");
    assert_eq!(long("").set("characters.guard.armour=always").tell("hit"), "10 b hit");
    assert_eq!(
        long("").with("c", "character: dummy, at: [1.6, 0, 0.55]", "0 walk: [-1, 0]").tell("hit"),
        "10 b hit, 22 c hit"
    );
    let two_hurtboxes =
        long("tree: {select: [seq: [if: frame % 2 == 0, isolate_hurtbox: shield], isolate_hurtbox: plate]}");
    assert_eq!(
        two_hurtboxes.set("characters.guard.hurtboxes={shield: {}, plate: {}}").tell("hit blocked"),
        "10 b blocked"
    );
    assert_eq!(long("10 press: block").tell("hit blocked"), "10 b blocked");
}

#[test]
fn a_volume_ends_with_its_cancelled_move() {
    let walker = |a: &str| {
        duel(a, "0 walk: [0, -1]")
            .set("b.at.2=2.5")
            .set("moves.jab.active=30")
            .set("moves.jab.cancel=[11, 40]")
            .tell("hit")
    };
    assert_eq!([walker(JAB), walker("0 press: attack; 12 play: stretch")], ["16 b hit", ""]);
}

#[test]
fn an_attacker_that_dies_leaves_no_victim_immune_and_no_token_held() {
    let tree = "tree: {with_token: {play: jab}}";
    let fight = duel(tree, "8 play: answer")
        .set("a.start.health=1")
        .set("characters.guard.armour=always")
        .set("moves.jab.active=30");
    let fight = fight.with("c", "character: striker, team: a, at: [1.2, 0, 1.2], facing: b", tree);
    assert!(fight.tell("hit died / by").starts_with("11 b hit a, 12 a hit b, 12 a died b, 24 b hit c"));
}

#[test]
fn a_fast_swing_does_not_skip_a_thin_target() {
    let thin =
        |a: &str| duel(a, "").set("characters.guard.radius=0.01").set("moves.jab.width=0.01").set("moves.jab.active=1");
    assert_eq!(thin(JAB).set("moves.jab.sweep.arc=350").tell("hit"), "10 b hit");
    assert_eq!(
        thin(JAB).set("moves.jab.lunge=[20, 0, 0]").set("b.at.0=7.3").set("a.time_scale=4").tell("hit"),
        "2 b hit"
    );
    assert_eq!(thin("0 play: dart").set("moves.dart.speed=1000").set("moves.dart.width=0.01").tell("hit"), "5 b hit");
}

#[test]
fn hit_stop_swallows_no_buffered_press() {
    let fight = duel("0 press: attack; 11 press: attack", "").set("moves.jab.next=jab_2").set("moves.jab.hitstop=40");
    assert_eq!(fight.tell("move_began / move"), "0 a move_began jab, 52 a move_began jab_2");
}
