//! Hurtboxes, stun, posture, armour, invulnerability, cancels and the combo count.

use riposte::sim::frame_data;

use crate::duel::{duel, fighter, place};

const JAB: &str = "0 press: attack";
const BLOCK: &str = "0 hold: block";
const CONTACTS: &str = "hit blocked / damage combo";

#[test]
fn a_hurtbox_takes_its_resistance_off_what_comes_from_within_its_arc() {
    assert_eq!(duel(JAB, BLOCK).tell(CONTACTS), "10 b blocked 0 0");
    assert_eq!(
        duel(JAB, BLOCK).set("characters.guard.hurtboxes.shield.resistance=0.7").tell(CONTACTS),
        "10 b blocked 3 1"
    );
    assert_eq!(duel(JAB, BLOCK).set("b.facing=119").tell(CONTACTS), "10 b hit 10 1");
    assert_eq!(duel(JAB, BLOCK).set("moves.jab.unblockable=true").tell(CONTACTS), "10 b hit 10 1");
}

#[test]
fn a_hurtbox_may_have_a_shape_of_its_own() {
    assert_eq!(duel(JAB, BLOCK).set("characters.guard.hurtboxes.shield.height=0.7").tell(CONTACTS), "10 b hit 10 1");
    assert_eq!(
        duel(JAB, BLOCK).set("characters.guard.hurtboxes.shield.radius=0.9").set("b.at.2=2.1").tell(CONTACTS),
        "10 b blocked 0 0"
    );
}

#[test]
fn a_pressed_block_is_up_for_one_frame() {
    assert_eq!(
        duel(JAB, "10 press: block").tell("guard_raised guard_lowered blocked"),
        "10 b guard_raised, 10 b blocked, 11 b guard_lowered"
    );
}

#[test]
fn stuns_do_not_add_and_a_block_never_shortens_hitstun() {
    let both = |b: &str| {
        duel(JAB, b).with("c", "character: striker, team: a, at: [0.8, 0, 0.1], facing: b", "12 play: answer")
    };
    let acts = "tree: {seq: [wait: 11, retry: {do: {play: stretch}}, wait: forever]}";
    assert_eq!(
        both(acts).set("moves.answer.hitstun=5").tell("move_began / move").rsplit(", ").next(),
        Some("31 b move_began stretch")
    );
    let blocks = "tree: {seq: [wait: 11, and: [isolate_hurtbox: shield, retry: {do: {play: stretch}}], wait: forever]}";
    assert!(both(blocks).tell("blocked move_began").ends_with("16 b blocked, 31 b move_began"));
}

#[test]
fn stun_resistance_shortens_hitstun() {
    let fight = duel(JAB, "11 hold: attack; 25 release: attack").set("characters.guard.stun_resistance=0.5");
    assert_eq!(fight.tell("move_began"), "0 a move_began, 21 b move_began");
}

#[test]
fn a_block_during_a_move_neither_stuns_nor_interrupts() {
    let fight = duel(JAB, "tree: {seq: [and: [isolate_hurtbox: shield, play: stretch], play: answer, wait: forever]}")
        .set("moves.jab.blockstun=60");
    assert_eq!(fight.tell("blocked move_began"), "0 a move_began, 0 b move_began, 10 b blocked, 33 b move_began");
}

#[test]
fn armour_takes_the_damage_and_nothing_else() {
    let fight = |range: &str| {
        duel(JAB, "0 play: stretch")
            .set("moves.jab.push=1")
            .set("moves.jab.launch=4")
            .set(&format!("moves.stretch.armour={range}"))
    };
    assert_eq!(
        fight("[0, 11]").tell("hit launched move_ended / damage"),
        "10 b hit 10, 22 a move_ended, 33 b move_ended"
    );
    assert_eq!(place(&fight("[0, 11]").after(20), "b"), [0, 0, 120]);
    assert_eq!(fight("[0, 10]").tell("launched move_ended"), "10 b move_ended, 10 b launched, 22 a move_ended");
}

#[test]
fn an_invulnerable_fighter_is_not_touched_until_its_range_ends() {
    let until =
        |to: u32| duel(JAB, "0 play: stretch").set(&format!("moves.stretch.invulnerable=[0, {to}]")).tell("hit");
    assert_eq!([10, 11, 12].map(until), ["10 b hit", "11 b hit", ""]);
}

#[test]
fn a_cancel_range_may_be_left_for_a_move_a_block_or_a_parry() {
    for (command, event) in [
        ("play: jab", "move_began"),
        ("press: attack", "move_began"),
        ("hold: block", "guard_raised"),
        ("press: parry", "parry_began"),
    ] {
        let fight = duel("", &format!("0 play: stretch; 15 {command}")).set("moves.stretch.cancel=[20, 25]");
        assert!(
            fight.tell(&format!("move_ended {event}")).contains(&format!("20 b move_ended, 20 b {event}")),
            "{command}"
        );
    }
    assert_eq!(
        duel("", "0 play: stretch; 25 hold: block").set("moves.stretch.cancel=[20, 25]").tell("guard_raised"),
        "33 b guard_raised"
    );
}

#[test]
fn posture_rises_on_blocks_and_breaks_the_guard_at_its_maximum() {
    let fight = duel("0 hold: attack; 50 release: attack", BLOCK).set("moves.jab.posture_damage=15");
    let fight = fight.set("characters.guard.posture={max: 30, break_stun: 40}");
    assert_eq!(
        fight.tell("blocked guard_broken hit guard_raised"),
        "0 b guard_raised, 10 b blocked, 32 b blocked, 32 b guard_broken, 54 b hit, 75 b guard_raised"
    );
    assert_eq!([11, 33].map(|frames| fighter(&fight.after(frames), "b").posture()), [15.0, 0.0]);
}

#[test]
fn posture_wears_off_after_a_pause_and_a_parry_deals_it_to_the_attacker() {
    let fight = duel(JAB, "5 press: parry")
        .set("moves.jab.posture_damage=15")
        .set("characters.striker.posture={max: 30, regain: 6, regain_after: 20}");
    assert_eq!([11, 31, 91].map(|frames| fighter(&fight.after(frames), "a").posture().round()), [15.0, 15.0, 9.0]);
}

#[test]
fn the_combo_count_adds_weights_and_resets_45_frames_after_the_stun() {
    // The first jab's stun ends with frame 30.
    let again = |at: u32| {
        duel(&format!("0 press: attack; {at} press: attack"), "").set("moves.jab.combo_weight=1.5").tell("hit / combo")
    };
    assert_eq!(again(65), "10 b hit 1.5, 75 b hit 3");
    assert_eq!(again(66), "10 b hit 1.5, 76 b hit 1.5");
}

#[test]
fn the_frame_table_agrees_with_the_fight() {
    for (name, stun) in [("jab", "20"), ("jab", "0"), ("answer", "110ms"), ("dart", "12")] {
        for blocks in [false, true] {
            // Each side begins a move as soon as it can.
            let idle = "retry: {do: {play: stretch}}, wait: forever";
            let victim = format!(
                "tree: {{seq: [retry: {{do: {{select: [just_hurt, just_blocked, force_failure: {}]}}}}, {idle}]}}",
                if blocks { "{block: shield}" } else { "success" }
            );
            let fight = duel(&format!("tree: {{seq: [play: {name}, {idle}]}}"), &victim).set("b.at.2=0.8");
            let fight = ["hitstun", "blockstun"]
                .iter()
                .fold(fight, |fight, key| fight.set(&format!("moves.{name}.{key}={stun}")));
            let fight = fight.set(&format!("moves.{name}.hitstop=3"));
            let records = fight.start(0).play();
            let first = |event: &str, who: &str, the_move: &str| {
                let is_it = |it: &&riposte::scenario::Record| {
                    it.event == event && it.get("who").to_string() == who && it.get("move").to_string() == the_move
                };
                records.iter().find(is_it).unwrap().frame as i64
            };
            let row = frame_data(&fight.load().unwrap().content).into_iter().find(|row| row.name == name).unwrap();
            assert_eq!(row.startup, first(if blocks { "blocked" } else { "hit" }, "b", name) + 1, "{name}");
            let advantage = first("move_began", "b", "stretch") - first("move_began", "a", "stretch");
            assert_eq!(if blocks { row.on_block } else { row.on_hit }, Some(advantage), "{name} with a stun of {stun}");
        }
    }
}
