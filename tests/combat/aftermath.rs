//! What a contact, a death or a new move leaves behind, and what it clears away.

use crate::duel::{duel, fighter};

const JAB: &str = "0 press: attack";
const BLOCK: &str = "0 hold: block";

#[test]
fn a_death_or_a_guard_break_lowers_the_guard_and_a_death_disarms_the_counter() {
    let leaky = duel(JAB, BLOCK).set("characters.guard.hurtboxes.shield.resistance=0").set("characters.guard.health=5");
    assert_eq!(leaky.tell("died guard_lowered"), "10 b died, 10 b guard_lowered");
    assert_eq!(fighter(&leaky.after(11), "b").armed_against(), None);
    let brittle = duel(JAB, BLOCK)
        .set("characters.guard.posture={max: 5}")
        .set("moves.jab.posture_damage=5")
        .set("moves.jab.hitstop=6");
    assert!(brittle.tell("guard_broken guard_lowered").starts_with("10 b guard_broken, 10 b guard_lowered"));
}

#[test]
fn a_hit_hurts_even_with_no_damage_and_a_block_only_with_some() {
    let hurt = |guard: &str, change: &str| {
        duel(JAB, &format!("tree: {{or: [seq: [just_hurt, emit: ouch], {guard}]}}")).set(change).tell("signal")
    };
    assert_eq!(hurt("face", "moves.jab.damage=0"), "11 b signal");
    assert_eq!(hurt("block: shield", "characters.guard.hurtboxes.shield.resistance=0.5"), "11 b signal");
    assert_eq!(hurt("block: shield", "characters.guard.hurtboxes.shield.resistance=1"), "");
}

#[test]
fn a_parry_ends_the_blockstun_that_it_was_begun_in_and_a_block_does_not() {
    let guard = |then: &str| {
        let duel = duel("0 hold: attack", &format!("0 hold: block; {then}"));
        duel.set("moves.jab={windup: 10, active: 2, recovery: 10, reach: 1.3, blockstun: 60, next: jab_2}")
            .set("moves.jab_2.blockstun=1")
    };
    assert!(!fighter(&guard("18 press: parry").after(24), "b").in_blockstun());
    assert!(fighter(&guard("18 hold: block").after(24), "b").in_blockstun());
}

#[test]
fn blocks_and_parries_are_forgotten_with_the_exchange_even_if_no_hit_was_counted() {
    for (defence, sense) in [("block: shield", "blocks"), ("seq: [attack_incoming: {within: 3}, parry]", "parries")] {
        let watch = format!(
            "seq: [retry: {{do: {{if: {sense} == 1}}}}, retry: {{do: {{if: {sense} == 0}}}}, emit: calm, wait: forever]"
        );
        let tree = format!("tree: {{and: [{watch}, repeat: {{do: {{force_success: {{{defence}}}}}}}]}}");
        assert_eq!(duel(JAB, &tree).set("moves.jab.blockstun=0").tell("signal"), "56 b signal", "{sense}");
    }
}

#[test]
fn hits_count_only_on_the_hurtbox_that_the_counting_block_raised() {
    let counted = |other: &str| {
        let tree = format!("tree: {{seq: [block: {{with: shield, count_hits: true}}, isolate_hurtbox: {other}]}}");
        duel(JAB, &tree).set("characters.guard.hurtboxes={shield: {}, cloak: {}}").tell("blocked / hurtbox combo")
    };
    assert_eq!([counted("shield"), counted("cloak")], ["10 b blocked shield 1", "10 b blocked cloak 0"]);
}

#[test]
fn a_fighter_senses_its_own_guard_of_the_last_tick() {
    let tree = "tree: {seq: [not: {if: blocking}, block: shield, wait: 1, if: blocking, emit: still, wait: 1, not: {if: blocking}, emit: down, wait: forever]}";
    assert_eq!(duel("", tree).tell("signal / name"), "1 b signal still, 2 b signal down");
}

#[test]
fn breaking_free_interrupts_the_move() {
    let tree = "tree: {seq: [race: [play: stretch, wait: 5], break_free, wait: forever]}";
    assert_eq!(duel(tree, "").tell("move_ended / interrupted"), "5 a move_ended true");
}

#[test]
fn a_body_turns_once_in_a_frame_however_many_leaves_ask() {
    let facing = |tree: &str| fighter(&duel("", tree).set("b.facing=0").after(3), "b").facing().abs().round();
    assert_eq!([facing("tree: face"), facing("tree: {and: [face, face, face]}")], [36.0, 36.0]);
}

#[test]
fn a_string_whose_chain_time_has_passed_is_not_taken_up_after_its_end() {
    let next = |chain_at| {
        duel("0 press: attack; 22 press: attack", "")
            .set("moves.jab.next=answer")
            .set(&format!("moves.jab.chain_at={chain_at}"))
            .tell("move_began / move")
    };
    assert_eq!(
        [next(21), next(22)],
        ["0 a move_began jab, 22 a move_began jab", "0 a move_began jab, 22 a move_began answer"]
    );
}

#[test]
fn a_missed_swing_is_known_in_its_recovery_and_a_projectile_only_once_it_is_spent() {
    let missed = |name: &str| {
        let tree = format!(
            "tree: {{and: [play: {name}, seq: [retry: {{do: {{my_attack: missed}}}}, emit: missed, wait: forever]]}}"
        );
        duel(&tree, "").set("b.at.0=9").tell("signal")
    };
    assert_eq!([missed("jab"), missed("dart")], ["12 a signal", "25 a signal"]);
}

#[test]
fn a_move_that_was_taken_over_is_not_taken_over_again_and_an_action_begins_anew() {
    let tree = "tree: {seq: [race: [play: stretch, wait: 2], and: [play: stretch, seq: [not: {play: stretch}, emit: refused, wait: forever]], wait: forever]}";
    assert_eq!(duel(tree, "").tell("move_began signal"), "0 a move_began, 2 a signal");
    assert!(duel("tree: vanish", "").tell("action_began").starts_with("0 a action_began, 21 a action_began, 42"));
}

#[test]
fn the_counters_cast_passes_under_a_body_that_is_high_enough() {
    let answer = |y| {
        let duel = duel(JAB, "0 hold: block; 12 press: counter").set("moves.jab.reach=2.5").set("b.at.2=2.2");
        let duel = duel.set("characters.guard.counter.distance=2").set("characters.dummy={gravity: 0.1, height: 1}");
        duel.with("c", &format!("character: dummy, team: a, at: [0, {y}, 1.1]"), "")
            .tell("countered counter_refused / reason")
    };
    assert_eq!([answer(1.7), answer(1.9)], ["12 b counter_refused obstructed", "12 b countered"]);
}
