//! What the contacts of one frame do together, and what follows them.

use crate::duel::{Duel, duel, fighter};

const JAB: &str = "0 press: attack";

/// `a` jabs `b` from the front, and an ally of that name jabs it from that place on the same frame.
fn pincer(b: &str, name: &str, at: &str) -> Duel {
    duel(JAB, b).with(name, &format!("character: striker, team: a, at: {at}, facing: b"), JAB).set("moves.jab.reach=3")
}

#[test]
fn contacts_go_from_front_to_back_and_then_nearest_first_whatever_the_names() {
    for name in ["A", "c"] {
        let order = |at| pincer("", name, at).tell("hit / by").replace(name, "x");
        assert_eq!(order("[1, 0, 1.2]"), "10 b hit a, 10 b hit x");
        assert_eq!(order("[0, 0, -1]"), "10 b hit a, 10 b hit x");
        assert_eq!(
            pincer("", name, "[0, 0, 0.2]").set("a.at.2=-1").tell("hit / by").replace(name, "x"),
            "10 b hit x, 10 b hit a"
        );
    }
}

#[test]
fn the_counter_and_the_repel_answer_the_first_contact_that_arms() {
    for name in ["A", "c"] {
        let riposte = "tree: {or: [seq: [just_blocked, repel_attacker, counter], block: shield]}";
        let fight = pincer(riposte, name, "[0, 0, 2.4]").set("characters.guard.hurtboxes.shield.arc=360");
        assert_eq!(fight.tell("repelled countered / target"), "11 a repelled, 11 b countered a");
        // A dart from straight ahead arms nothing, and does not take the counter from a jab at an angle.
        let fight = fight
            .set(&format!("{name}.at=[0, 0, -2]"))
            .set(&format!("{name}.script=[{{at: 0, play: dart}}]"))
            .set("a.at.0=0.2");
        assert_eq!(
            fight.tell("blocked countered / move"),
            "10 b blocked dart, 10 b blocked jab, 11 b countered answer"
        );
    }
}

#[test]
fn a_guard_breaks_once_after_all_contacts_and_deaths_come_last() {
    for name in ["A", "c"] {
        let fight = pincer("", name, "[1, 0, 1.2]")
            .set("characters.guard.posture={max: 50}")
            .set("moves.jab.posture_damage=60");
        assert_eq!(
            fight.tell("hit guard_broken / by").replace(name, "x"),
            "10 b hit a, 10 b hit x, 10 b guard_broken a"
        );
        assert_eq!(fighter(&fight.after(11), "b").posture(), 0.0);
        let fatal = fight.set("characters.guard.health=5");
        assert_eq!(fatal.tell("hit guard_broken died / by").replace(name, "x"), "10 b hit a, 10 b hit x, 10 b died a");
    }
}

#[test]
fn a_hit_that_stuns_or_launches_drops_a_standing_guard_through_its_hit_stop() {
    let story = |b: &str, effect: &str| {
        let fight = pincer(b, "c", "[0.3, 0, 0]")
            .set("a.at.0=-0.4")
            .set("c.script=[{at: 3, play: jab_2}]")
            .set("moves.jab.hitstop=6");
        let fight =
            fight.set("moves.jab.unblockable=true").set("moves.jab_2.unblockable=false").set("moves.jab.hitstun=0");
        fight.set(effect).set("encounters.duel.frames=14").tell("hit blocked guard_lowered")
    };
    for effect in ["moves.jab.hitstun=1", "moves.jab.launch=3"] {
        assert_eq!(story("0 hold: block", effect), "10 b hit, 10 b guard_lowered, 13 b hit");
        assert_eq!(story("tree: {isolate_hurtbox: shield}", effect), "10 b hit, 13 b blocked");
    }
    assert_eq!(story("0 hold: block", "moves.jab.damage=1"), "10 b hit, 13 b blocked");
}

#[test]
fn a_repel_has_to_come_within_its_window() {
    let story = |wait: u32| duel(JAB, &format!("tree: {{seq: [wait: {wait}, repel_attacker, wait: forever]}}"));
    assert_eq!([71, 72].map(|wait| story(wait).tell("repelled")), ["71 a repelled", ""]);
    assert_eq!(story(100).set("characters.guard.repel.window=2s").tell("repelled"), "100 a repelled");
    // Hit-stop holds the clock that it runs on.
    assert_eq!(story(71).set("moves.jab.hitstop=20").tell("repelled"), "91 a repelled");
}

#[test]
fn a_broken_guard_can_neither_break_free_nor_repel() {
    for leaf in ["break_free", "repel_attacker"] {
        let tree = format!("tree: {{once: {{seq: [if: health < 100, {leaf}, emit: done]}}}}");
        let fight = duel(JAB, &tree).set("characters.guard.posture={max: 50, break_stun: 40}");
        assert_eq!(fight.tell("signal"), "11 b signal");
        let broken = fight.set("moves.jab.posture_damage=50");
        assert_eq!(broken.tell("signal"), "51 b signal");
        assert!(fighter(&broken.after(50), "b").in_hitstun());
    }
}

#[test]
fn numbers_add_up_as_typed() {
    let contacts_to_kill = |health: &str, damage: &str, resistance: &str| {
        let fight = duel("0 hold: attack", "0 hold: block")
            .set("encounters.duel.frames=3600")
            .set(&format!("characters.guard.health={health}"));
        let fight = fight
            .set(&format!("moves.jab.damage={damage}"))
            .set(&format!("characters.guard.hurtboxes.shield.resistance={resistance}"));
        assert!(fight.tell("died").ends_with("b died"));
        fight.tell("blocked").matches("blocked").count()
    };
    assert_eq!(contacts_to_kill("20", "10", "0.8"), 10);
    assert_eq!(contacts_to_kill("1", "0.1", "0"), 10);
    assert_eq!(contacts_to_kill("100.1", "13", "0.3"), 11);
    assert_eq!(contacts_to_kill("999999999", "333333333", "0"), 3);

    let giant = duel(JAB, "tree: {once: {seq: [if: health == max_health - 1, emit: hurt]}}");
    assert_eq!(giant.set("characters.guard.health=1e9").set("moves.jab.damage=1").tell("signal"), "11 b signal");
    let worn =
        duel("0 hold: attack", "").set("characters.guard.posture={max: 2.1}").set("moves.jab.posture_damage=0.7");
    assert_eq!(worn.tell("guard_broken"), "54 b guard_broken");
    let counting = duel("", "tree: {seq: [set: {n: n + 0.1}, if: n == 1, emit: one]}");
    assert_eq!(counting.tell("signal"), "9 b signal");
}
