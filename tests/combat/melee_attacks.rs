//! Moves: their phases, strings, volumes and force.

use crate::duel::{Duel, duel, fighter, place};

const JAB: &str = "0 press: attack";

fn string(script: &str) -> Duel {
    duel(script, "").set("moves.jab.next=jab_2")
}

#[test]
fn a_move_begins_occurs_once_and_ends_with_its_cues() {
    let fight = duel(JAB, "").set("moves.jab.cues=[whoosh]").set("moves.jab.active=6");
    assert_eq!(
        fight.tell("move_began move_occurred move_ended hit / cues damage"),
        "0 a move_began [whoosh], 10 a move_occurred [whoosh], 10 b hit 10, 26 a move_ended [whoosh]"
    );
}

#[test]
fn holding_continues_the_string_and_releasing_leaves_it() {
    let story = "move_began move_ended / move interrupted";
    assert_eq!(
        string("0 hold: attack; 13 release: attack").tell(story),
        "0 a move_began jab, 12 a move_ended jab false, 12 a move_began jab_2, 34 a move_ended jab_2 false"
    );
    assert_eq!(
        string("0 hold: attack; 12 release: attack").tell(story),
        "0 a move_began jab, 22 a move_ended jab false"
    );
}

#[test]
fn a_press_is_buffered_for_eight_frames_and_no_more() {
    assert_eq!(string("0 press: attack; 4 press: attack").tell("move_began"), "0 a move_began, 12 a move_began");
    assert_eq!(string("0 press: attack; 3 press: attack").tell("move_began"), "0 a move_began");
    assert_eq!(duel("0 press: attack; 14 play: stretch", "").tell("move_began"), "0 a move_began, 22 a move_began");
}

#[test]
fn a_move_with_no_recovery_still_chains() {
    let fight = string("0 hold: attack; 13 release: attack").set("moves.jab.recovery=0");
    assert_eq!(fight.tell("move_began / move"), "0 a move_began jab, 12 a move_began jab_2");
}

#[test]
fn a_held_attack_starts_again_whenever_the_body_is_free() {
    assert_eq!(
        duel("0 hold: attack; 45 release: attack", "").tell("move_began"),
        "0 a move_began, 22 a move_began, 44 a move_began"
    );
}

#[test]
fn leaving_before_the_hit_is_caught_at_load_unless_it_is_a_feint() {
    assert_eq!(
        string(JAB).set("moves.jab.chain_at=10").error(),
        "`chain_at` could leave this move before it strikes, at frame 10"
    );
    assert_eq!(
        duel(JAB, "").set("moves.jab.cancel=[10, 20]").error(),
        "`cancel` could leave this move before it strikes, at frame 10"
    );
    assert!(string(JAB).set("moves.jab.chain_at=11").load().is_ok());
    let feint = duel("0 press: attack; 6 play: stretch", "").set("moves.jab.cancel=[5, 8]").set("moves.jab.feint=true");
    assert_eq!(
        feint.tell("move_ended hit / move interrupted"),
        "6 a move_ended jab true, 39 a move_ended stretch false"
    );
}

#[test]
fn nothing_can_lock_a_fighter_in_an_attack() {
    // A move with no frames at all, one whose leaf is halted, one that is interrupted, and one whose owner dies.
    assert_eq!(duel("0 play: stretch", "").set("moves.stretch={}").tell("move_ended"), "1 a move_ended");
    assert_eq!(
        duel("tree: {seq: [race: [play: jab, wait: 2], wait: forever]}", "").tell("move_ended"),
        "22 a move_ended"
    );
    assert_eq!(
        duel(JAB, "0 play: stretch").tell("move_ended / interrupted"),
        "10 b move_ended true, 22 a move_ended false"
    );
    let fatal = duel(JAB, "0 play: stretch").set("b.start.health=5").set("characters.guard.armour=always");
    assert_eq!(fatal.tell("died move_ended finished / winner"), "10 b died, 10 b move_ended, 10 finished a");
}

#[test]
fn the_volume_ends_at_its_reach_and_its_width() {
    let at = |place: &str| duel(JAB, "").set(&format!("b.at={place}")).tell("hit");
    assert_eq!([at("[0, 0, 1.65]"), at("[0, 0, 1.66]")], ["10 b hit", ""]);
    assert_eq!([at("[0.45, 0, 1]"), at("[0.46, 0, 1]"), at("[0, 0, -0.7]")], ["10 b hit", "", ""]);
    assert_eq!(duel(JAB, "").set("b.at=[0.8, 0, 0.7]").set("moves.jab.width=1").tell("hit"), "10 b hit");
}

#[test]
fn an_arc_sweeps_from_right_to_left_across_its_active_frames() {
    let fight = |arc: &str| {
        let fight = duel(JAB, "").with("c", "character: dummy, at: [1.2, 0, 0]", "").with(
            "d",
            "character: dummy, at: [-1.2, 0, 0]",
            "",
        );
        fight
            .with("e", "character: dummy, at: [0, 0, -1.2]", "")
            .set("moves.jab.active=9")
            .set(&format!("moves.jab.sweep.arc={arc}"))
            .tell("hit")
    };
    assert_eq!(fight("180"), "10 c hit, 13 b hit, 17 d hit");
    assert_eq!(fight("-180"), "10 d hit, 13 b hit, 17 c hit");
}

#[test]
fn a_ball_strikes_all_round_and_a_rod_goes_where_it_is_put() {
    let behind = duel(JAB, "").set("b.at.2=-1.2").set("moves.jab.reach=0").set("moves.jab.sweep.ball=1");
    assert_eq!(behind.tell("hit"), "10 b hit");
    let overhead = duel(JAB, "").set("moves.jab.sweep={from: [0, 1.5, 0], to: [0, 1.5, 2]}");
    assert_eq!(overhead.tell("hit"), "");
    assert_eq!(overhead.set("characters.guard.height=3").tell("hit"), "10 b hit");
}

#[test]
fn impact_force_pushes_and_launches() {
    assert_eq!(place(&duel(JAB, "").set("moves.jab.push=0.75").after(12), "b"), [0, 0, 195]);
    // At 5 m/s under a gravity of 20, the flight is half a second and its top is 62.5 cm.
    let launch = duel(JAB, "36 press: attack").set("moves.jab.launch=5");
    assert_eq!(
        launch.tell("launched landed move_began"),
        "0 a move_began, 10 b launched, 40 b landed, 41 b move_began, 51 a launched, 81 a landed"
    );
    assert!((fighter(&launch.after(26), "b").position()[1] - 0.625).abs() < 1e-3);
}

#[test]
fn a_lunge_carries_the_body_and_stops_at_another() {
    assert_eq!(place(&duel(JAB, "").set("moves.jab.lunge=[1, 0, -2]").after(12), "a"), [100, 0, -200]);
    assert_eq!(place(&duel(JAB, "").set("moves.jab.lunge=50").after(12), "a"), [0, 0, 50]);
    assert_eq!(
        place(&duel(JAB, "").set("moves.jab.lunge=-1").set("moves.jab.lunge_during=[0, 10]").after(5), "a"),
        [0, 0, -50]
    );
}

#[test]
fn tracking_turns_the_windup_toward_the_target() {
    let aside = |tracking: &str| {
        duel(JAB, "").set("b.at=[1.2, 0, 0]").set(&format!("moves.jab.tracking={tracking}")).tell("hit")
    };
    assert_eq!([aside("540"), aside("180")], ["10 b hit", ""]);
}

#[test]
fn a_barrel_breaks_without_being_a_target_or_ending_the_fight() {
    let fight =
        duel("tree: {seq: [face, play: jab]}", "").set("b.at.2=3").with("c", "character: dummy, at: [0.3, 0, 1]", "");
    let fight = fight.set("characters.dummy.prop=true").set("characters.dummy.health=20");
    assert_eq!(fight.tell("hit died finished"), "10 c hit, 33 c hit, 33 c died, 119 finished");
    assert_eq!(fighter(&fight.after(30), "a").facing(), 0.0);
}

#[test]
fn a_projectile_flies_for_its_reach_and_is_spent_on_its_first_victim() {
    let at = |z: &str| duel("0 play: dart", "").set(&format!("b.at.2={z}"));
    assert_eq!([at("5").tell("hit"), at("10.4").tell("hit"), at("10.5").tell("hit")], ["14 b hit", "24 b hit", ""]);
    assert_eq!(at("5").with("c", "character: dummy, at: [0, 0, 3]", "").tell("hit"), "10 c hit");
    assert_eq!(at("5").with("c", "character: dummy, team: a, at: [0, 0, 3]", "").tell("hit"), "14 b hit");
}

#[test]
fn a_projectile_holds_only_its_victim_in_hit_stop() {
    assert_eq!(duel("0 play: dart", "").set("moves.dart.hitstop=10").tell("move_ended"), "11 a move_ended");
    assert_eq!(duel(JAB, "").set("moves.jab.hitstop=10").tell("move_ended"), "32 a move_ended");
}

#[test]
fn a_move_heals_on_its_first_active_frame_up_to_full_health() {
    let fight =
        duel("0 play: stretch", "").set("moves.stretch={windup: 3, active: 1, heal: 30}").set("a.start.health=80");
    assert_eq!(fight.tell("healed hit / amount"), "3 a healed 20");
}

#[test]
fn time_scale_stretches_a_move_and_never_skips_its_active_frames() {
    let at = |scale: &str| duel(JAB, "").set(&format!("a.time_scale={scale}")).tell("hit move_ended");
    assert_eq!(at("0.5"), "20 b hit, 44 a move_ended");
    assert_eq!(at("16"), "0 b hit, 2 a move_ended");
}
