//! Rules, and the moves that they force.

use riposte::sim::{Insight, Playback, Why};

use crate::duel::{Duel, duel, fighter};

const JAB: &str = "0 press: attack";

trait WithRules {
    fn rules(self, owner: &str, rules: &str) -> Duel;
    /// A second striker, on `a`'s team, that strikes `b` from behind on the same frame.
    fn flanked(self) -> Duel;
}

impl WithRules for Duel {
    fn rules(self, owner: &str, rules: &str) -> Duel {
        let section = if ["striker", "guard"].contains(&owner) { "characters" } else { "moves" };
        self.set(&format!("{section}.{owner}.rules={{{rules}}}"))
    }

    fn flanked(self) -> Duel {
        self.set("a.team=red").with("c", "character: striker, team: red, at: [0, 0, 2.3], facing: 180", JAB)
    }
}

#[test]
fn a_moves_rules_run_before_its_characters_and_the_attackers_before_the_defenders() {
    let fight = duel(JAB, "").rules("jab", "striking: {set: {hit.damage: hit.damage + 1}}");
    let fight = fight.rules("striker", "striking: [failure, set: {hit.damage: hit.damage * 2}]");
    assert_eq!(fight.rules("guard", "struck: {set: {hit.damage: hit.damage - 5}}").tell("hit / damage"), "10 b hit 17");
}

#[test]
fn struck_sees_what_earlier_contacts_left_and_what_the_body_was_doing_before_them() {
    let fight = duel(JAB, "5 press: attack").flanked();
    let fight = fight
        .rules("guard", "struck: {seq: [if: attacking and not in_hitstun, set: {hit.damage: health / 10 + combo}]}");
    assert_eq!(fight.tell("hit / by damage"), "10 b hit a 10, 10 b hit c 10");
}

#[test]
fn a_verdict_can_become_any_other() {
    let told = |b, verdict: &str| {
        duel(JAB, b)
            .rules("guard", &format!("struck: [hit_becomes: {verdict}, emit: later]"))
            .tell("hit blocked parried signal")
    };
    assert_eq!(told("", "blocked"), "10 b signal, 10 b blocked");
    assert_eq!(told("", "parried"), "10 b signal, 10 b parried");
    assert_eq!(told("0 hold: block", "hit"), "10 b signal, 10 b hit");
    assert_eq!(told("", "missed"), "");
    let unarmed = duel("", JAB).rules("guard", "striking: {seq: [not: {hit_becomes: blocked}, emit: none]}");
    assert_eq!(unarmed.tell("hit blocked signal"), "10 b signal, 10 a hit");
}

#[test]
fn a_miss_spends_the_hit_and_a_projectile_flies_on() {
    let once = "struck: {once: {hit_becomes: missed}}";
    assert_eq!(duel(JAB, "").rules("guard", once).tell("hit"), "");
    let shot = duel("0 play: dart", "").rules("guard", once).with("c", "character: dummy, at: [0, 0, 2]", "");
    assert_eq!(shot.tell("hit"), "8 c hit");
    assert_eq!(shot.set("moves.dart.speed=600").tell("hit"), "6 c hit");
}

#[test]
fn interrupts_is_armour_for_one_contact_and_can_beat_it() {
    let ended = |fight: Duel| fight.tell("move_ended / interrupted");
    let fight = duel(JAB, "0 play: stretch");
    assert!(
        ended(fight.clone().rules("guard", "struck: {set: {hit.interrupts: false}}"))
            .ends_with("33 b move_ended false")
    );
    let pierced = fight.set("characters.guard.armour=always").rules("jab", "striking: {set: {hit.interrupts: true}}");
    assert!(ended(pierced).starts_with("10 b move_ended true"));
}

#[test]
fn two_attackers_set_a_targets_var_one_after_the_other() {
    let n = |write: &str| {
        let fight = duel(JAB, "")
            .flanked()
            .set("c.start={vars: {n: 7}}")
            .rules("jab", &format!("dealt: {{set: {{target.n: {write}}}}}"));
        fighter(&fight.after(12), "b").var("n").unwrap()
    };
    assert_eq!(n("target.n + 5"), 10.0);
    assert_eq!(n("'min(target.n + 30, 40)'"), 40.0);
    assert_eq!(n("'max(target.n, 30)'"), 30.0);
    assert_eq!(n("target.n * 2 + 1"), 3.0);
}

#[test]
fn a_dealt_rule_reads_back_what_it_and_the_struck_rule_have_set() {
    let fight = duel(JAB, "").rules("guard", "struck: {set: {n: 2}}").rules(
        "jab",
        "dealt: {seq: [set: {target.n: target.n + 1}, if: target.n == 3, set: {target.n: target.n * 10}]}",
    );
    assert_eq!(fighter(&fight.after(12), "b").var("n"), Some(30.0));
}

#[test]
fn health_that_a_rule_takes_is_reported_and_kills() {
    let thorns = duel(JAB, "").rules("striker", "dealt: {set: {health: health - 30}}").set("a.start={health: 20}");
    assert_eq!(thorns.tell("damaged died / by amount"), "10 a damaged b 20, 10 a died b");
    let poison = duel("", "").rules("guard", "tick: {set: {health: health - 50}}");
    assert_eq!(poison.tell("damaged died"), "0 b damaged, 1 b damaged, 1 b died");
}

#[test]
fn a_forced_move_replaces_stun_waits_for_hit_stop_and_ignores_needs() {
    let fight = duel(JAB, "")
        .set("moves.jab.hitstop=6")
        .set("moves.stretch.requires=false")
        .set("moves.stretch.followed_by=answer");
    let fight =
        fight.set("moves.answer.requires=false").rules("jab", "dealt: {force_move: {move: stretch, who: target}}");
    assert_eq!(fight.tell("move_began / move"), "0 a move_began jab, 10 b move_began stretch, 50 b move_began answer");
    let later = fight.after(52);
    assert!(fighter(&later, "b").is_forced() && !fighter(&fight.after(12), "b").in_hitstun());
    // It counts as stun, so the combo has not worn off.
    assert_eq!(fighter(&fight.after(70), "b").combo(), 1.0);
}

#[test]
fn anothers_order_beats_ones_own_and_the_first_attacker_wins() {
    let fight = duel(JAB, "").flanked().set("c.start={vars: {n: 1}}").rules("guard", "struck: {force_move: dart}");
    let order = "dealt: {if_else: {if: n > 0, then: {force_move: {move: answer, who: target}}, else: {force_move: {move: stretch, who: target}}}}";
    assert!(
        fight
            .rules("jab", order)
            .set("encounters.duel.frames=11")
            .tell("move_began / move")
            .ends_with("10 b move_began stretch")
    );
}

#[test]
fn two_who_grab_each_other_cancel_all_those_orders() {
    let fight = duel(JAB, JAB).rules("jab", "dealt: {throw: {own: answer, victim: stretch}}");
    assert_eq!(fight.tell("move_began hit"), "0 a move_began, 0 b move_began, 10 b hit, 10 a hit");
}

#[test]
fn the_dead_take_no_order_nor_does_one_who_is_launched_again_as_it_lands() {
    let grab =
        duel(JAB, "").set("b.start={health: 1}").rules("jab", "dealt: {force_move: {move: stretch, who: target}}");
    assert_eq!(grab.tell("move_began"), "0 a move_began");
    let launched = duel(JAB, "").set("moves.jab.launch=3").rules("guard", "landed: {knockdown: stretch}");
    assert_eq!(launched.tell("landed move_began"), "0 a move_began, 28 b landed, 28 b move_began");
    let again = launched.set("a.script=[{at: 0, press: attack}, {at: 22, play: jab_2}]").set("moves.jab_2.windup=6");
    assert!(again.tell("landed move_began").ends_with("28 b landed, 46 b landed, 46 b move_began"));
}

#[test]
fn a_guard_broken_rule_runs_once_and_the_guard_stays_broken_through_a_forced_move() {
    let fight = duel(JAB, "tree: {once: {seq: [if: forced and guard_broken, emit: both]}}")
        .set("characters.guard.posture={max: 5}");
    let fight = fight
        .set("moves.jab.posture_damage=9")
        .flanked()
        .rules("guard", "guard_broken: [emit: broke, force_move: stretch]");
    assert_eq!(fight.tell("guard_broken signal / name"), "10 b guard_broken, 10 b signal broke, 11 b signal both");
}

#[test]
fn why_tells_which_rule_changed_a_hit_and_why_a_move_is_refused() {
    let fight = duel("0 press: attack; 30 play: answer", "").set("b.facing=0").rules("guard", "struck: backstab");
    let project = fight.set("moves.answer.requires=target.health < 50").load().unwrap();
    let mut playback = Playback::new(&project, &project.encounters[0], 0).unwrap();
    let mut why = Why::new(&playback, "a").unwrap();
    let insights: Vec<_> = (0..60).flat_map(|_| why.step(&mut playback)).collect();
    let [Insight::Changed(change), Insight::MoveRefused(reason)] = &insights[..] else { panic!("{insights:?}") };
    assert_eq!(
        ["rule", "value", "from", "to"].map(|key| change.get(key).to_string()),
        ["backstab", "hit.damage", "10", "30"]
    );
    assert_eq!(reason, "answer requires `target.health < 50`, and target.health is 70");
}
