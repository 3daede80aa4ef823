//! The melee leaves and senses.

use crate::duel::{Duel, duel, fighter, place, tell};

const JAB: &str = "0 press: attack";

/// `b` signals on each frame on which `condition` holds.
fn watching(a: &str, condition: &str) -> Duel {
    duel(a, &format!("tree: {{seq: [{condition}, emit: yes]}}"))
}

/// The first and the last of those frames.
fn span(fight: Duel) -> Option<(u64, u64)> {
    let frames: Vec<_> = fight.start(0).play().iter().filter(|it| it.event == "signal").map(|it| it.frame).collect();
    Some((*frames.first()?, *frames.last()?))
}

#[test]
fn an_attack_is_incoming_from_the_frame_after_it_begins_until_it_strikes() {
    assert_eq!(span(watching(JAB, "attack_incoming")), Some((1, 10)));
    assert_eq!(span(watching(JAB, "attack_incoming: {within: 3}")), Some((8, 10)));
    assert_eq!(span(watching(JAB, "attack_incoming").set("b.at.2=2")), None);
    assert_eq!(span(watching(JAB, "attack_incoming").set("a.facing=90")), None);
    assert_eq!(span(watching(JAB, "attack_incoming").set("a.team=b")), None);
}

#[test]
fn within_foresees_the_contact_frame_of_lunges_arcs_projectiles_and_slow_time() {
    let cases: [(&str, &[&str]); 6] = [
        (JAB, &["moves.jab.active=10", "moves.jab.lunge=5", "b.at.2=4.4"]),
        (JAB, &["moves.jab.lunge=9", "moves.jab.lunge_during=[2, 8]", "b.at.2=4"]),
        (JAB, &["moves.jab.active=9", "moves.jab.sweep.arc=180", "b.at=[-1.2, 0, 0]"]),
        (JAB, &["moves.jab.tracking=720", "b.at=[1.2, 0, 0]"]),
        (JAB, &["a.time_scale=0.5"]),
        ("0 play: dart", &["b.at.2=7"]),
    ];
    for (script, overrides) in cases {
        let fight = overrides.iter().fold(watching(script, "attack_incoming: {within: 4}"), |fight, it| fight.set(it));
        let hit = fight.start(0).play().into_iter().find(|it| it.event == "hit").unwrap().frame;
        assert_eq!(span(fight), Some((hit - 3, hit)), "{overrides:?}");
    }
}

#[test]
fn tags_pick_attacks_and_moves() {
    assert_eq!(span(watching(JAB, "attack_incoming: {tag: projectile}")), None);
    assert_eq!(span(watching(JAB, "attack_incoming: {not_tag: unblockable}").set("moves.jab.unblockable=true")), None);
    assert_eq!(span(watching(JAB, "attack_incoming: {tag: low}").set("moves.jab.tags=[low]")), Some((1, 10)));
    assert_eq!(span(watching("0 play: stretch", "target_doing: rest").set("moves.stretch.tags=[rest]")), Some((1, 32)));
}

#[test]
fn chance_and_ranges_are_rolled_once_for_each_attack() {
    let fight = watching(JAB, "attack_incoming: {within: [2, 5], chance: 0.5}");
    let lengths: Vec<_> =
        (0..200).map(|seed| fight.start(seed).play().iter().filter(|it| it.event == "signal").count()).collect();
    assert_eq!(lengths.iter().copied().collect::<std::collections::BTreeSet<_>>(), [0, 2, 3, 4, 5].into());
    assert!((80..120).contains(&lengths.iter().filter(|&&length| length == 0).count()));
}

#[test]
fn a_delay_lengthens_the_windup_while_observers_expect_the_usual_impact() {
    let fight = watching("tree: {once: {play: {move: jab, delay: 20}}}", "attack_incoming: {within: 2}");
    assert_eq!(fight.tell("hit move_ended"), "30 b hit, 42 a move_ended");
    assert_eq!(span(fight), Some((9, 30)));
}

#[test]
fn reaction_delays_what_is_seen_of_others_but_not_what_is_felt() {
    let late = |condition| span(watching(JAB, condition).set("characters.guard.reaction=4"));
    assert_eq!(late("attack_incoming"), Some((5, 10)));
    assert_eq!(late("attack_incoming: {within: 3}"), Some((8, 10)));
    assert_eq!(late("if: target.recovering"), Some((16, 25)));
    assert_eq!(late("just_hurt"), Some((11, 11)));
    assert_eq!(span(watching(JAB, "attack_incoming").set("characters.guard.reaction=10")), None);
}

#[test]
fn conditions_and_senses_follow_the_fight() {
    for (condition, frames) in [
        ("in_hitstun", (11, 30)),
        ("if: target.attacking", (1, 11)),
        ("if: health < max_health and combo == 1", (11, 75)),
        ("met_combo_limit: 1", (11, 75)),
        ("will_hit_combo_limit: 2", (11, 75)),
        ("if: frame % 50 == 7", (7, 107)),
        ("if: distance == 1.2 and target.health == 100 and has_target", (0, 119)),
        ("target_within: 1.2", (0, 119)),
        ("if: not free", (11, 30)),
    ] {
        assert_eq!(span(watching(JAB, condition)), Some(frames), "{condition}");
    }
    assert_eq!(span(watching(JAB, "airborne").set("moves.jab.launch=5")), Some((11, 40)));
    assert_eq!(
        span(watching("5 hold: block; 9 release: block", "if: target.blocking").set("a.character=guard")),
        Some((6, 9))
    );
}

#[test]
fn a_tree_does_not_tick_in_hit_stop_and_misses_nothing_for_it() {
    assert_eq!(span(watching(JAB, "just_hurt").set("moves.jab.hitstop=6")), Some((17, 17)));
}

#[test]
fn my_attack_says_how_the_latest_move_went() {
    let tree =
        ["hit", "blocked", "parried", "missed"].map(|it| format!("seq: [my_attack: {it}, emit: {it}]")).join(", ");
    let tree = format!("tree: {{seq: [force_success: {{play: jab}}, select: [{tree}], wait: forever]}}");
    let against = |b: &str| duel(&tree, b).tell("signal / name");
    assert_eq!(against(""), "22 a signal hit");
    assert_eq!(against("0 hold: block"), "22 a signal blocked");
    assert_eq!(against("5 press: parry"), "11 a signal parried");
    assert_eq!(against("0 walk: [0, 1]"), "22 a signal missed");
}

#[test]
fn isolation_lasts_until_the_next_tick_and_shows_nothing() {
    let fight = duel(
        JAB,
        "tree: {or: [seq: [if: frame == 10, isolate_hurtbox: shield], seq: [hurtbox_isolated: shield, emit: was]]}",
    );
    assert_eq!(fight.tell("guard_raised blocked signal"), "10 b blocked, 11 b signal");
}

#[test]
fn block_for_runs_that_long_and_counts_hits_only_if_asked() {
    let block =
        |options| duel(JAB, &format!("tree: {{seq: [block: {{with: shield, for: 15{options}}}, wait: forever]}}"));
    assert_eq!(block("").tell("blocked guard_lowered / combo"), "10 b blocked 0, 16 b guard_lowered");
    assert_eq!(block(", count_hits: true").tell("blocked / combo"), "10 b blocked 1");
}

#[test]
fn a_repel_pushes_and_staggers_from_its_own_frame_and_only_after_melee() {
    let tree = "tree: {once: {seq: [just_hurt, repel_attacker]}}";
    let fight = duel("0 hold: attack; 45 release: attack", tree);
    assert_eq!(fight.tell("repelled move_began"), "0 a move_began, 11 a repelled, 41 a move_began");
    assert_eq!((place(&fight.after(12), "a"), fighter(&fight.after(12), "b").combo()), ([0, 0, -50], 0.0));
    assert_eq!(duel("0 play: dart", tree).tell("hit repelled"), "6 b hit");
}

#[test]
fn break_free_ends_a_stun_and_is_harmless_without_one() {
    assert_eq!(
        duel(JAB, "tree: {seq: [break_free, just_hurt, play: stretch]}").tell("move_began"),
        "0 a move_began, 11 b move_began"
    );
}

#[test]
fn a_higher_branch_that_cannot_act_leaves_the_running_one_alone() {
    let fight = duel("", "tree: {or: [seq: [if: frame == 5, play: answer], once: {seq: [play: jab, emit: done]}]}");
    assert_eq!(fight.tell("move_began signal / move"), "0 b move_began jab, 22 b signal");
}

#[test]
fn play_adopts_the_move_that_a_halted_leaf_left_running() {
    let fight = duel("tree: {or: [if: frame == 5, once: {seq: [play: jab, emit: done]}]}", "");
    assert_eq!(fight.tell("move_began signal"), "0 a move_began, 22 a signal");
}

#[test]
fn the_halt_of_a_leaf_does_not_undo_its_replacement() {
    let tree = "tree: {or: [seq: [if: frame == 15, play: stretch, emit: done, wait: forever], play: jab]}";
    assert_eq!(
        duel(tree, "").set("moves.jab.cancel=[12, 22]").tell("move_ended signal / interrupted"),
        "15 a move_ended true, 48 a move_ended false, 48 a signal"
    );
    let acts = duel("tree: {or: [seq: [if: frame == 5, vanish, emit: done, wait: forever], vanish]}", "");
    assert_eq!(
        acts.tell("action_began action_halted signal"),
        "0 a action_began, 5 a action_halted, 5 a action_began, 25 a signal"
    );
}

#[test]
fn chain_plays_a_string_as_a_held_button_would() {
    let chain = |options: &str| {
        duel(&format!("tree: {{seq: [chain: {options}, emit: done, wait: forever]}}"), "")
            .set("moves.jab.next=jab_2")
            .tell("move_began signal / move")
    };
    assert_eq!(chain("jab"), "0 a move_began jab, 12 a move_began jab_2, 34 a signal");
    assert_eq!(chain("{start: jab, hits: 1}"), "0 a move_began jab, 22 a signal");
    assert_eq!(
        chain("{start: jab, hits: n + 3}"),
        "0 a move_began jab, 12 a move_began jab_2, 34 a move_began jab, 56 a signal"
    );
}

#[test]
fn footwork_runs_until_its_goal() {
    let until = |node: &str| duel(&format!("tree: {{seq: [{node}, emit: there, wait: forever]}}"), "").set("b.at.2=3");
    assert_eq!(until("face").set("a.facing=120").tell("signal"), "9 a signal");
    assert_eq!(
        (until("approach: 2").tell("signal"), place(&until("approach: 2").after(60), "a")),
        ("20 a signal".into(), [0, 0, 100])
    );
    assert_eq!(place(&until("retreat: 4").after(60), "a"), [0, 0, -100]);
    assert_eq!(until("approach: 0").tell("signal"), "46 a signal");
    assert_eq!(until("land").set("a.at=[0, 2.5, 0]").tell("landed signal"), "29 a landed, 30 a signal");
    // A quarter of a circle of 3 m takes 94 frames at 3 m/s.
    let [x, _, z] = place(&until("strafe: left").after(94), "a");
    assert!((x + 300).abs() <= 1 && (z - 300).abs() <= 3, "{x}, {z}");
}

#[test]
fn set_writes_vars_and_the_body() {
    let fight = duel(
        "tree: {seq: [set: {n: 5, health: n * 4, combo: 2, time_scale: 2}, wait: 10, emit: done, set: {health: n - 9}]}",
        "",
    );
    let early = fight.after(1);
    assert_eq!(
        (fighter(&early, "a").var("n"), fighter(&early, "a").health(), fighter(&early, "a").combo()),
        (Some(5.0), 20.0, 2.0)
    );
    assert_eq!(tell(&fight.start(0).play(), "signal died finished / winner"), "5 a signal, 5 a died, 5 finished b");
}

#[test]
fn posture_that_is_set_to_its_maximum_breaks_the_guard() {
    let fight = duel("tree: {seq: [wait: 3, once: {set: {posture: 99}}]}", "")
        .set("characters.striker.posture={max: 10, regain: 50}");
    assert_eq!(fight.tell("guard_broken"), "3 a guard_broken");
}

#[test]
fn a_shot_has_not_missed_until_it_is_spent() {
    let tree = "tree: {seq: [play: dart, retry: {do: {my_attack: missed}}, emit: missed, wait: forever]}";
    let at = |place: &str| duel(tree, "").set(&format!("b.at={place}")).tell("hit signal");
    assert_eq!([at("[0, 0, 8]"), at("[3, 0, 8]")], ["20 b hit", "25 a signal"]);
}

#[test]
fn only_an_attack_counts_as_melee() {
    assert_eq!(span(watching("0 play: stretch", "target_doing: melee")), None);
    assert_eq!(span(watching(JAB, "target_doing: melee")), Some((1, 21)));
}
