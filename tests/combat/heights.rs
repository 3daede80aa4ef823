//! Low guards, and fighters of very different sizes.

use crate::duel::{Duel, duel};

const JAB: &str = "0 press: attack";
const CONTACTS: &str = "hit blocked";

fn guarded(tree: &str, shield: &str) -> Duel {
    duel(JAB, &format!("tree: {tree}")).set(&format!("characters.guard.hurtboxes.shield={shield}"))
}

#[test]
fn a_low_guard_blocks_only_what_reaches_below_it() {
    // The jab's underside is 0.8 m up.
    assert_eq!(guarded("{block: shield}", "{height: 0.79}").tell(CONTACTS), "10 b hit");
    assert_eq!(guarded("{block: shield}", "{height: 0.8}").tell(CONTACTS), "10 b blocked");
    let low = guarded("{block: shield}", "{height: 0.6}");
    assert_eq!(low.clone().set("moves.jab.sweep.up=-0.5").tell(CONTACTS), "10 b blocked");
    assert_eq!(low.clone().set("a.script=[{at: 0, play: dart}]").tell(CONTACTS), "6 b hit");
    assert_eq!(
        low.clone().set("a.script=[{at: 0, play: dart}]").set("moves.dart.sweep.up=-0.5").tell(CONTACTS),
        "6 b blocked"
    );
    assert_eq!(
        duel(JAB, "0 hold: block").set("characters.guard.hurtboxes.shield.height=0.6").tell(CONTACTS),
        "10 b hit"
    );
}

#[test]
fn a_thin_guard_leaves_the_body_as_easy_to_touch_and_a_wide_low_one_no_easier_to_hit() {
    assert_eq!(guarded("{block: shield}", "{radius: 0.05}").set("b.at.2=1.6").tell(CONTACTS), "10 b blocked");
    assert_eq!(guarded("{block: shield}", "{radius: 0.7, height: 0.6}").set("b.at.2=1.7").tell(CONTACTS), "");
}

#[test]
fn only_isolating_hides_the_rest_of_the_body_and_the_last_of_the_two_decides() {
    for (tree, story) in [
        ("{isolate_hurtbox: shield}", ""),
        ("{seq: [block: shield, isolate_hurtbox: shield]}", ""),
        ("{seq: [isolate_hurtbox: shield, block: shield]}", "10 b hit"),
    ] {
        assert_eq!(guarded(tree, "{height: 0.6}").tell(CONTACTS), story, "{tree}");
    }
}

#[test]
fn height_alone_makes_no_attack_miss_and_foresight_agrees() {
    let heights = [0.3, 0.8, 1.8, 4.0, 12.0];
    for (attacker, victim) in heights.into_iter().flat_map(|a| heights.map(|b| (a, b))) {
        for (the_move, metres) in [("jab", 1.64), ("dart", 10.4)] {
            let fight = duel(&format!("0 play: {the_move}"), "tree: {once: {seq: [attack_incoming, emit: seen]}}");
            let fight = fight
                .set(&format!("characters.striker.height={attacker}"))
                .set(&format!("characters.guard.height={victim}"));
            let kinds = |metres: f32| {
                let story = fight.clone().set(&format!("b.at.2={metres}")).tell("signal hit");
                (story.contains("signal"), story.contains("hit"))
            };
            assert_eq!(
                [kinds(metres), kinds(metres + 0.07)],
                [(true, true), (false, false)],
                "{the_move}, {attacker} at {victim}"
            );
        }
    }
}

#[test]
fn a_move_with_a_height_of_its_own_keeps_it() {
    let ogre = duel(JAB, "").set("characters.striker.height=4");
    for sweep in ["{up: 0}", "{up: 0.1}", "{to: [0, 0, 1.3]}"] {
        assert_eq!(ogre.clone().set(&format!("moves.jab.sweep={sweep}")).tell(CONTACTS), "", "{sweep}");
    }
    let [unset, level] =
        [ogre.clone(), ogre.set("moves.jab.sweep={up: 0}")].map(|it| it.load().unwrap().content.fingerprint());
    assert_ne!(unset, level);
}

#[test]
fn a_lowered_attack_still_passes_over_a_ducking_victim_and_from_the_air() {
    assert_eq!(
        guarded("{isolate_hurtbox: shield}", "{height: 0.9}").set("characters.striker.height=4").tell(CONTACTS),
        ""
    );
    let aloft = duel(JAB, "").set("characters.striker.height=4").set("a.at.1=1").set("characters.striker.gravity=0.1");
    assert_eq!(aloft.tell(CONTACTS), "");
}

#[test]
fn the_counters_cast_finds_an_attacker_of_any_size_at_the_same_gap() {
    for (height, radius) in [(1.8, 0.35), (0.1, 0.05), (6.0, 2.0)] {
        let fight = duel(JAB, "0 hold: block; 12 press: counter").set(&format!("characters.striker.height={height}"));
        let fight = fight.set(&format!("characters.striker.radius={radius}")).set("moves.jab.reach=5");
        let story =
            |gap: f32| fight.clone().set(&format!("b.at.2={}", radius + 0.35 + gap)).tell("countered counter_refused");
        assert_eq!([story(0.59), story(0.61)], ["12 b countered", "12 b counter_refused"], "{height}");
    }
}
