//! Moves with several hits, and the keys that join moves.

use crate::duel::{Duel, duel, place};

const JAB: &str = "0 press: attack";

fn flurry(b: &str, hits: &str) -> Duel {
    duel(JAB, b).set(&format!("moves.jab={{recovery: 10, reach: 1.3, damage: 10, hits: {hits}}}"))
}

#[test]
fn each_hit_strikes_once_with_its_own_keys_and_recovery_follows_the_last() {
    let told =
        flurry("", "[{during: [10, 13]}, {during: [20, 22], damage: 3}]").tell("move_occurred hit move_ended / damage");
    assert_eq!(told, "10 a move_occurred, 10 b hit 10, 20 a move_occurred, 20 b hit 3, 32 a move_ended");
}

#[test]
fn hits_without_rehit_strike_once_between_them() {
    let hits =
        "[{during: [10, 12], reach: R}, {during: [11, 14], rehit: false, damage: 2}, {during: [14, 16], rehit: false}]";
    assert_eq!(flurry("", &hits.replace('R', "1.3")).tell("hit / damage"), "10 b hit 10");
    assert_eq!(flurry("", &hits.replace('R', "0.3")).tell("hit / damage"), "11 b hit 2");
}

#[test]
fn each_hit_is_foreseen_even_by_one_who_reacts_late() {
    let guard = "tree: {seq: [attack_incoming: {within: 2}, block: shield]}";
    let fight = flurry(guard, "[{during: [10, 12]}, {during: [30, 32]}]").set("characters.guard.reaction=5");
    assert_eq!(
        fight.tell("hit blocked guard_raised"),
        "9 b guard_raised, 10 b blocked, 29 b guard_raised, 30 b blocked"
    );
}

#[test]
fn each_hit_of_a_projectile_move_shoots_its_own() {
    let volley = duel("0 play: dart", "").set("b.at=[0, 0, 9]");
    let fight =
        volley.set("moves.dart={kind: projectile, speed: 30, reach: 10, hits: [{during: [1, 2]}, {during: [3, 4]}]}");
    let ids: Vec<_> = fight.after(5).world().projectiles().map(|it| it.id).collect();
    assert!(ids.len() == 2 && ids[0] != ids[1]);
    assert_eq!(fight.tell("hit"), "18 b hit, 20 b hit");
}

#[test]
fn play_lasts_through_what_its_move_is_followed_by() {
    let fight = duel("tree: {seq: [play: jab, emit: done, wait: forever]}", "").set("moves.jab.followed_by=stretch");
    assert_eq!(fight.tell("move_began signal / move"), "0 a move_began jab, 22 a move_began stretch, 55 a signal");
    let refused = fight.set("moves.stretch.requires=n > 0");
    assert_eq!(refused.tell("move_began signal / move"), "0 a move_began jab, 22 a signal");
}

#[test]
fn play_fails_if_the_follower_is_interrupted_and_others_see_no_gap() {
    let fight = duel("tree: {seq: [not: {play: stretch}, emit: cut, wait: forever]}", "30 play: jab");
    assert_eq!(fight.set("moves.stretch.followed_by=jab_2").tell("signal"), "41 a signal");
    let watcher = "tree: {seq: [wait: 1, retry: {do: {not: {target_doing: down}}}, emit: up, wait: forever]}";
    let lying = duel("0 play: stretch", watcher).set("moves.stretch={windup: 9, tags: [down], followed_by: jab_2}");
    assert_eq!(lying.set("moves.jab_2={windup: 9, tags: [down]}").tell("signal"), "18 b signal");
}

#[test]
fn a_move_of_no_length_that_follows_itself_begins_once_a_frame() {
    let fight = duel("0 play: stretch", "").set("moves.stretch={followed_by: stretch}").set("encounters.duel.frames=3");
    assert_eq!(fight.tell("move_began"), "0 a move_began, 1 a move_began, 2 a move_began");
}

#[test]
fn cancel_into_lets_only_those_moves_and_tags_begin() {
    let told = |script: &str| {
        let fight = duel("", &format!("0 play: stretch; 5 {script}")).set("moves.stretch.cancel=[0, 30]");
        fight.set("moves.stretch.cancel_into=[answer, projectile]").tell("move_began guard_raised parry_began / move")
    };
    for refused in ["play: jab", "press: block", "press: parry"] {
        assert_eq!(told(refused), "0 b move_began stretch");
    }
    assert!(
        told("play: answer").ends_with("5 b move_began answer") && told("play: dart").ends_with("5 b move_began dart")
    );
}

#[test]
fn a_body_passes_through_another_and_is_parted_from_it_afterwards() {
    let roll = |metres: f32| {
        duel("0 play: stretch", "")
            .set(&format!("moves.stretch={{windup: 20, lunge: {metres}, pass_through: [0, 20]}}"))
    };
    assert_eq!([place(&roll(3.0).after(40), "a"), place(&roll(3.0).after(40), "b")], [[0, 0, 300], [0, 0, 120]]);
    assert_eq!(place(&roll(1.1).after(40), "b")[2] - place(&roll(1.1).after(40), "a")[2], 70);
}

#[test]
fn a_projectile_pitches_up_to_its_limit() {
    let hits = |pitch: u32| {
        let fight = duel("0 play: dart", "0 play: stretch").set("b.at=[0, 4, 4]").set("moves.stretch.hover=[0, 33]");
        fight.set(&format!("moves.dart.max_pitch={pitch}")).tell("hit")
    };
    assert_eq!([hits(0), hits(20), hits(60)], ["", "", "15 b hit"]);
}

#[test]
fn a_negative_push_pulls_and_a_negative_launch_spikes_only_in_the_air() {
    assert_eq!(place(&duel(JAB, "").set("moves.jab.push=-0.3").after(20), "b"), [0, 0, 90]);
    assert_eq!(duel(JAB, "").set("moves.jab.launch=-9").tell("launched landed"), "");
    let spike = flurry("", "[{during: [10, 11], launch: 6}, {during: [16, 17], launch: -9}]");
    assert_eq!(spike.tell("launched landed"), "10 b launched, 20 b landed");
}

#[test]
fn a_player_blocks_with_the_hurtbox_that_it_names() {
    let fight = |script| {
        duel(JAB, script).set("characters.guard.hurtboxes={shield: {}, low: {height: 0.4}}").tell("hit blocked")
    };
    assert_eq!(fight("0 hold: block, with: low"), "10 b hit");
    assert_eq!(fight("0 hold: block, with: low; 5 hold: block"), "10 b blocked");
}

#[test]
fn only_what_is_in_armed_by_arms_the_counter() {
    let told = |script| {
        duel(JAB, script).set("characters.guard.counter.armed_by=parry").tell("countered counter_refused / reason")
    };
    assert_eq!(told("0 hold: block; 12 press: counter"), "12 b counter_refused not_armed");
    assert_eq!(told("5 press: parry; 12 press: counter"), "12 b countered");
}
