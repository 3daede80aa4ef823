//! The counter ability: its conditions one at a time, and then the ways in which a player meets it.

use riposte::{Button, Command, EventKind, Input, Refusal};

use crate::duel::{Duel, duel};

const JAB: &str = "0 press: attack";
const ANSWER: &str = "countered counter_refused / reason";

/// `b` blocks a jab on frame 10, and then does `then`.
fn after_a_block(then: &str) -> Duel {
    duel(JAB, &format!("0 hold: block; 11 release: block; {then}"))
}

#[test]
fn with_every_condition_met_it_starts_even_in_blockstun() {
    assert_eq!(after_a_block("12 press: counter").tell(ANSWER), "12 b countered");
}

#[test]
fn it_needs_a_block_or_a_parry() {
    assert_eq!(duel("", "12 press: counter").tell(ANSWER), "12 b counter_refused not_armed");
    assert_eq!(duel(JAB, "40 press: counter").tell(ANSWER), "40 b counter_refused not_armed");
}

#[test]
fn what_was_blocked_must_be_melee() {
    let fight = duel("0 play: dart", "0 hold: block; 12 press: counter");
    assert_eq!(fight.tell("blocked counter_refused / reason"), "6 b blocked, 12 b counter_refused not_melee");
    let parried = duel("0 play: dart", "3 press: parry; 12 press: counter");
    assert_eq!(parried.tell("parried counter_refused / reason"), "6 b parried, 12 b counter_refused not_melee");
}

#[test]
fn the_attacker_must_be_performing_the_move() {
    let fight = duel("", "").start(0);
    let (mut world, [(_, a), (_, b)]) = (fight.world().clone(), fight.fighters().try_into().unwrap());
    world.strike(b, "jab", [0.0; 3], Some(a)).unwrap();
    world.step(&[Input::new(b, Command::Hold(Button::Block))]).unwrap();
    assert!(matches!(world.events()[1].kind, EventKind::Blocked { blow, .. } if blow.by == Some(a)));
    world.step(&[Input::new(b, Command::Press(Button::Counter))]).unwrap();
    assert_eq!(world.events()[0].kind, EventKind::CounterRefused { reason: Refusal::AttackerNotAttacking });
}

#[test]
fn the_defender_must_not_have_been_in_a_move() {
    let fight = duel(JAB, "tree: {seq: [and: [isolate_hurtbox: shield, play: stretch], counter]}");
    assert!(
        fight
            .tell("blocked counter_refused / reason")
            .starts_with("10 b blocked, 33 b counter_refused defender_was_attacking")
    );
}

#[test]
fn beginning_another_move_cancels_it() {
    assert_eq!(after_a_block("16 play: stretch; 55 press: counter").tell(ANSWER), "55 b counter_refused cancelled");
}

#[test]
fn its_window_is_one_second_from_the_contact_with_the_end_included() {
    assert_eq!(after_a_block("71 press: counter").tell(ANSWER), "71 b countered");
    assert_eq!(after_a_block("72 press: counter").tell(ANSWER), "72 b counter_refused expired");
}

#[test]
fn its_move_must_be_melee() {
    let cause = "a counter must be melee, and `dart` is a projectile";
    assert_eq!(duel("", "").set("characters.guard.counter.move=dart").error(), cause);
    assert_eq!(duel("", "tree: {counter: dart}").error(), cause);
}

#[test]
fn the_cast_must_reach_the_attacker() {
    let from = |z: &str| after_a_block("12 press: counter").set(&format!("b.at.2={z}")).tell(ANSWER);
    assert_eq!(from("1.3"), "12 b countered");
    assert_eq!(from("1.31"), "12 b counter_refused out_of_reach");
}

#[test]
fn an_attacker_behind_is_out_of_reach_even_when_touching() {
    let fight = after_a_block("12 press: counter")
        .set("b.facing=0")
        .set("b.at.2=0.7")
        .set("characters.guard.hurtboxes.shield.arc=360");
    assert_eq!(fight.tell(ANSWER), "12 b counter_refused out_of_reach");
}

#[test]
fn the_cast_must_meet_the_attacker_first_and_it_passes_through_allies() {
    let crowded = |team: &str| {
        let fight = after_a_block("12 press: counter").with(
            "c",
            &format!("character: dummy, at: [0.5, 0, 0.6], team: {team}"),
            "",
        );
        fight.tell(ANSWER)
    };
    assert_eq!(crowded("a"), "12 b counter_refused obstructed");
    assert_eq!(crowded("b"), "12 b countered");
}

#[test]
fn an_ally_cannot_strike_so_it_arms_nothing() {
    assert_eq!(
        after_a_block("12 press: counter").set("a.team=b").tell("blocked hit counter_refused / reason"),
        "12 b counter_refused not_armed"
    );
}

#[test]
fn the_body_must_be_free_or_in_blockstun() {
    assert_eq!(after_a_block("12 press: parry; 13 press: counter").tell(ANSWER), "13 b counter_refused busy");
}

#[test]
fn a_block_and_a_parry_both_arm_it_and_tell_the_animator_which() {
    let states = "blocked parried countered / item_state substate";
    assert_eq!(after_a_block("12 press: counter").tell(states), "10 b blocked 8, 12 b countered 2 22001002");
    assert_eq!(
        duel(JAB, "5 press: parry; 12 press: counter").tell(states),
        "10 b parried 9, 12 b countered 2 22001002"
    );
}

#[test]
fn a_part_of_the_substate_past_999_is_refused() {
    assert_eq!(duel("", "").set("characters.striker.item_id=1000").error(), "`1000` is too large: the most is 999");
}

#[test]
fn the_attack_button_counters_and_the_counter_strikes_on_its_own_timing() {
    let fight = after_a_block("12 press: attack");
    assert_eq!(fight.tell("move_began hit / move"), "0 a move_began jab, 12 b move_began answer, 16 a hit answer");
}

#[test]
fn out_of_the_window_the_attack_button_attacks_and_says_nothing() {
    assert_eq!(
        after_a_block("72 press: attack").tell("move_began counter_refused / move"),
        "0 a move_began jab, 72 b move_began jab"
    );
}

#[test]
fn on_attack_false_leaves_the_attack_button_alone() {
    let fight = after_a_block("12 press: attack").set("characters.guard.counter.on_attack=false");
    assert_eq!(fight.tell("move_began / move"), "0 a move_began jab, 16 b move_began jab");
}

#[test]
fn the_attacker_need_not_still_be_attacking() {
    assert_eq!(
        after_a_block("50 press: counter").tell("move_ended countered"),
        "22 a move_ended, 50 b countered, 66 b move_ended"
    );
}

#[test]
fn starting_uses_it_up_and_no_attack_begins_over_it() {
    let fight = after_a_block("12 hold: attack; 29 release: attack; 13 play: stretch; 14 press: counter");
    let fight = fight.set("moves.answer.next=jab_2").set("moves.answer.cancel=[5, 16]");
    assert_eq!(
        fight.tell("move_began counter_refused / move reason"),
        "0 a move_began jab, 12 b move_began answer, 14 b counter_refused not_armed, 28 b move_began jab"
    );
}

#[test]
fn a_projectile_blocked_inside_an_open_window_closes_it() {
    let fight = duel(JAB, "0 hold: block; 30 press: counter").with(
        "c",
        "character: striker, team: a, at: [0, 0, -2]",
        "12 play: dart",
    );
    assert_eq!(
        fight.tell("blocked counter_refused / move reason"),
        "10 b blocked jab, 22 b blocked dart, 30 b counter_refused not_melee"
    );
}

#[test]
fn the_counter_button_waits_through_hit_stop_and_then_tries_once() {
    assert_eq!(after_a_block("12 press: counter").set("moves.jab.hitstop=20").tell(ANSWER), "31 b countered");
}

#[test]
fn a_tree_and_a_player_make_the_same_counter() {
    let story = "blocked countered move_began move_occurred hit move_ended / move damage substate";
    let by_tree = duel(JAB, "tree: {or: [seq: [just_blocked, can_counter, counter], block_incoming: shield]}");
    assert_eq!(by_tree.tell(story), after_a_block("11 press: counter").tell(story));
    assert_eq!(by_tree.tell(ANSWER), "11 b countered");
}
