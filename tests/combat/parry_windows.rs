//! The parry is a timestamp, judged on the defender's own clock.

use crate::duel::{Duel, duel};

const VERDICT: &str = "hit blocked parried";

/// The jab lands at the end of frame 11, which is 200 ms.
fn pressed_at(at: &str) -> Duel {
    duel("1 press: attack", &format!("{at} press: parry"))
}

#[test]
fn a_contact_149_or_150_ms_after_the_press_is_parried_and_151_is_not() {
    assert_eq!(
        ["51ms", "50ms", "49ms"].map(|at| pressed_at(at).tell(VERDICT)),
        ["11 b parried", "11 b parried", "11 b hit"]
    );
}

#[test]
fn a_press_with_no_timestamp_catches_nine_frames() {
    assert_eq!(
        ["2", "3", "11", "12"].map(|at| pressed_at(at).tell(VERDICT)),
        ["11 b hit", "11 b parried", "11 b parried", "11 b hit"]
    );
}

#[test]
fn an_attacker_59_or_60_degrees_off_is_parried_and_61_is_not() {
    for side in [1, -1] {
        let off = |degrees: i32| pressed_at("5").set(&format!("b.facing={}", 180 + side * degrees)).tell(VERDICT);
        assert_eq!([59, 60, 61].map(off), ["11 b parried", "11 b parried", "11 b hit"]);
    }
}

#[test]
fn the_window_catches_every_contact_of_its_frame_and_is_then_used_up() {
    let second = |at: &str| {
        pressed_at("10").with(
            "c",
            "character: striker, team: a, at: [0.8, 0, 0.1], facing: b",
            &format!("{at} press: attack"),
        )
    };
    assert_eq!(second("1").tell(VERDICT), "11 b parried, 11 b parried");
    assert_eq!(second("2").tell(VERDICT), "11 b parried, 12 b hit");
}

#[test]
fn a_catch_frees_the_body_and_staggers_the_attacker() {
    let fight = duel("0 hold: attack; 45 release: attack", "5 press: parry; 11 play: stretch");
    assert_eq!(fight.tell("move_began"), "0 a move_began, 11 b move_began, 41 a move_began");
    assert_eq!(
        fight.set("moves.jab.stagger=0").tell("move_ended / interrupted")[..21].to_owned(),
        "22 a move_ended false"
    );
}

#[test]
fn a_parry_that_catches_nothing_has_its_recovery() {
    assert_eq!(duel("", "0 press: parry; 1 hold: attack; 30 release: attack").tell("move_began"), "29 b move_began");
}

#[test]
fn hit_stop_does_not_shorten_the_window() {
    // A harmless blow from behind is blocked on frame 6, and holds `b` for 30 frames in the middle of its window.
    let tree = "tree: {seq: [wait: 5, and: [isolate_hurtbox: shield, parry], wait: forever]}";
    let jab_at = |at: &str| {
        let fight = duel(&format!("{at} press: attack"), tree).with(
            "c",
            "character: striker, team: a, at: [0, 0, 2.4], facing: b",
            "0 play: dart",
        );
        fight
            .set("moves.dart.hitstop=30")
            .set("moves.dart.damage=0")
            .set("characters.guard.hurtboxes.shield.arc=360")
            .tell(VERDICT)
    };
    assert_eq!(jab_at("33"), "6 b blocked, 43 b parried");
    assert_eq!(jab_at("34"), "6 b blocked, 44 b blocked");
}

#[test]
fn a_press_during_hit_stop_opens_its_whole_window_afterwards() {
    let fight = duel("0 press: attack", "0 hold: block; 12 press: parry").set("moves.jab.hitstop=30");
    let second = |at: &str| {
        fight.clone().with(
            "c",
            "character: striker, team: a, at: [0.8, 0, 0.1], facing: b",
            &format!("{at} press: attack"),
        )
    };
    assert_eq!(second("39").tell("parry_began parried hit"), "41 b parry_began, 49 b parried");
    assert_eq!(second("40").tell("parry_began parried hit"), "41 b parry_began, 50 b hit");
}

#[test]
fn slow_time_stretches_the_window_and_the_buffer() {
    let slow =
        |jab: &str| duel(&format!("{jab} press: attack"), "0 press: parry").set("b.time_scale=0.5").tell(VERDICT);
    assert_eq!([slow("7"), slow("8")], ["17 b parried", "18 b hit"]);
    // The stretch ends on world frame 66. A press 16 world frames before is 8 of the fighter's own.
    assert_eq!(
        duel("", "0 play: stretch; 50 press: parry").set("b.time_scale=0.5").tell("parry_began"),
        "66 b parry_began"
    );
}

#[test]
fn an_unparryable_move_is_a_hit_and_a_hit_ends_the_parry() {
    let fight = pressed_at("10").set("moves.jab.unparryable=true");
    let fight = fight.with("c", "character: striker, team: a, at: [0.8, 0, 0.1], facing: b", "8 play: answer");
    assert_eq!(fight.tell("hit parried / move"), "11 b hit jab, 12 b hit answer");
}
