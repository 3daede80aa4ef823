//! Meters, what moves require and cost, and the newer senses and nodes.

use riposte::Project;

use crate::duel::{Duel, duel, fighter, place};

fn tired(a: &str, meter: &str) -> Duel {
    let meters = format!("meters={{stamina: {meter}}}");
    duel(a, "")
        .set(&format!("characters.striker.{meters}"))
        .set(&format!("characters.guard.{meters}"))
        .set("moves.jab.cost={stamina: 40}")
}

fn stamina(fight: &Duel, frames: u64) -> f64 {
    fighter(&fight.after(frames), "a").var("stamina").unwrap()
}

#[test]
fn a_meter_regains_as_typed_after_its_rest_and_stays_in_range() {
    let fight = tired("0 press: attack", "{max: 100, regain: 10, regain_after: 30}");
    assert_eq!([stamina(&fight, 30), stamina(&fight, 90)], [60.0, 70.0]);
    assert_eq!(stamina(&tired("", "{max: 5, start: 1, regain: 10}"), 60), 5.0);
    assert_eq!(stamina(&tired("", "{max: 5, regain: -10}"), 60), 0.0);
    assert_eq!(stamina(&tired("", "{max: 99, start: 0, regain: health / 10}").set("a.time_scale=0.5"), 60), 5.0);
}

#[test]
fn a_cost_binds_buttons_strings_and_leaves_alike() {
    for (driver, second) in
        [("0 hold: attack", 22), ("tree: {play: jab}", 23), ("tree: {chain: {start: jab, hits: 9}}", 22)]
    {
        assert_eq!(tired(driver, "{max: 100}").tell("move_began"), format!("0 a move_began, {second} a move_began"));
    }
    let string = tired("0 hold: attack", "{max: 100}").set("moves.jab.next=jab");
    assert_eq!(string.tell("move_began"), "0 a move_began, 12 a move_began");
}

#[test]
fn a_buffered_press_waits_for_its_cost() {
    assert_eq!(tired("0 press: attack", "{max: 100, start: 35, regain: 60}").tell("move_began"), "5 a move_began");
    assert_eq!(tired("0 press: attack", "{max: 100, start: 25, regain: 60}").tell("move_began"), "");
}

#[test]
fn a_counter_whose_move_is_not_allowed_is_refused() {
    let fight = duel("0 press: attack", "0 hold: block; 12 press: counter").set("moves.answer.requires=n > 0");
    assert_eq!(fight.tell("countered counter_refused / reason"), "12 b counter_refused requirement_unmet");
    assert_eq!(fight.set("b.start={vars: {n: 1}}").tell("countered counter_refused"), "12 b countered");
}

#[test]
fn posture_regains_by_an_expression() {
    let fight = duel("", "")
        .set("characters.guard.posture={max: 100, regain: health / 10}")
        .set("b.start={posture: 50, health: 50}");
    assert_eq!(fighter(&fight.after(60), "b").posture(), 45.0);
}

#[test]
fn a_targets_var_is_seen_as_late_as_all_else() {
    let fight = duel(
        "tree: {seq: [wait: 5, set: {n: 1}, wait: forever]}",
        "tree: {once: {seq: [if: target.n == 1, emit: seen]}}",
    );
    assert_eq!(fight.tell("signal"), "6 b signal");
    assert_eq!(fight.set("characters.guard.reaction=10").tell("signal"), "16 b signal");
}

#[test]
fn angles_are_measured_from_each_facing() {
    let holds = |condition: &str| {
        let fight = duel(&format!("tree: {{once: {{seq: [if: {condition}, emit: yes]}}}}"), "")
            .set("a.facing=90")
            .set("b.facing=0");
        fight.tell("signal") == "0 a signal"
    };
    assert!(holds("angle == 90 and target.angle == 180") && !holds("angle < 90"));
    assert!(holds(r#""if(n > 0, 1, 2) == 2 and clamp(9, 1, 3) == 3 and clamp(n, 1, 3) == 1""#));
}

#[test]
fn set_changes_one_fighters_stats() {
    let fight =
        duel("tree: {seq: [set: {speed: 6, max_health: 40}, approach: 1, wait: forever]}", "").set("b.at=[0, 0, 9]");
    assert_eq!((place(&fight.after(10), "a")[2], fighter(&fight.after(1), "a").max_health()), (100, 40.0));
    assert_eq!(fight.tell("damaged / amount"), "0 a damaged 60");
}

#[test]
fn a_time_may_be_an_expression_and_is_read_on_entry() {
    let told = |tree: &str| {
        duel(&format!("tree: {tree}"), "").set("a.start={vars: {n: 4}}").set("encounters.duel.frames=30").tell("signal")
    };
    assert_eq!(
        told("{seq: [race: [wait: n * 3, seq: [wait: 2, set: {n: 0}, wait: forever]], emit: a, wait: forever]}"),
        "12 a signal"
    );
    assert_eq!(told("{cooldown: {for: n * 5, do: {seq: [set: {n: 9}, emit: a]}}}"), "0 a signal, 20 a signal");
}

#[test]
fn finally_cleans_up_after_a_halt_a_death_and_a_reload() {
    let tree = "tree: {finally: {do: {wait: forever}, then: {emit: tidy}}}";
    assert_eq!(
        duel(
            "tree: {once: {force_success: {timeout: {after: 5, do: {finally: {do: {wait: 9}, then: {emit: tidy}}}}}}}",
            ""
        )
        .tell("signal"),
        "5 a signal"
    );
    assert_eq!(duel("0 press: attack", tree).set("b.start={health: 1}").tell("signal died"), "10 b died, 10 b signal");
    let mut world = duel("", tree).after(3).world().clone();
    world.reload(&duel("", tree).set("b.tree={seq: [wait: 9]}").load().unwrap().content).unwrap();
    let saved = riposte::Snapshot::from_bytes(&world.snapshot().unwrap().to_bytes(), world.content()).unwrap();
    world.restore(&saved).unwrap();
    world.step(&[]).unwrap();
    assert_eq!(world.events().iter().map(|it| it.kind.name()).collect::<Vec<_>>(), ["signal"]);
}

#[test]
fn if_else_tests_once_and_reactive_seq_on_every_tick() {
    let told = |tree: &str| duel(&format!("tree: {{once: {{force_success: {tree}}}}}"), "").tell("signal / name");
    let body = "{seq: [set: {n: 1}, wait: 5, emit: done]}";
    assert_eq!(told(&format!("{{if_else: {{if: n == 0, then: {body}, else: {{emit: other}}}}}}")), "5 a signal done");
    assert_eq!(told("{if_else: {if: just_hurt, then: {emit: done}, else: {emit: other}}}"), "0 a signal other");
    assert_eq!(told("{seq: [if_else: {if: n > 0, then: success}, emit: done]}"), "");
    assert_eq!(told(&format!("{{reactive_seq: [if: n == 0, {body}]}}")), "");
}

#[test]
fn a_users_own_var_tree_and_action_win_over_newer_names() {
    let text = "
actions: {force_move: {takes: 3}, poise: {takes: 2}}
trees:
  finally: {seq: [set: {angle: angle + 1, launched: 7, speed: true}, emit: mine]}
  own: {seq: [finally, force_move, poise, if: angle == 501 and launched == 7 and speed and clamp == if, emit: done, wait: forever]}
characters: {orc: {vars: {angle: 500, launched: 0, speed: false, clamp: 1, if: 1}, tree: own}}
encounters: {alone: {frames: 9, fighters: {orc: {character: orc}}}}
tests: {it runs: {encounter: alone, expect: [{event: signal, name: mine}, {event: signal, name: done, frame: 5}]}}
";
    let project = Project::from_text(text).unwrap();
    assert_eq!(project.tests[0].run(&project.content), Ok(()));
}
