//! The built-in styles of play, what `sim` reports of them, traces and stalls.

use serde_json::{Value, json};

use crate::{Desk, json_lines};

const STYLES: &str = "masher,turtle,parrier,juggler,poker,kiter,expert";

fn fighter<'a>(report: &'a Value, name: &str) -> &'a Value {
    report["fighters"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()
}

#[test]
fn every_style_fights_as_characters_that_it_was_not_written_for() {
    let desk = Desk::new();
    let heroes = [
        "{attack: cut}",
        "{moves: [dart], speed: 5}",
        "{moves: [cut, hop], parry: {}, radius: 1.5, height: 4}",
        "{attack: smash, moves: [cut], hurtboxes: {arm: {}}, counter: {move: cut}, meters: {wind: {max: 10, regain: 3}}}",
    ];
    for hero in heroes {
        desk.write(
            "a.yaml",
            format!(
                "
moves:
  cut: {{windup: 8, active: 2, recovery: 9, reach: 2.2, damage: 9}}
  smash: {{extends: cut, launch: 4, cost: {{wind: 9}}}}
  dart: {{kind: projectile, windup: 9, active: 1, recovery: 20, speed: 20, reach: 9, damage: 9}}
  hop: {{windup: 15, lunge: -1, invulnerable: [0, 15]}}
  paw: {{windup: 30, active: 2, recovery: 70, reach: 2.5, damage: 1, tracking: 360}}
characters:
  hero: {hero}
  bear: {{meters: {{wind: {{max: 1}}}}, tree: {{seq: [approach: 2, play: paw]}}}}
encounters:
  e: {{arena: {{radius: 8}}, fighters: {{player: {{character: hero}}, bear: {{character: bear, at: [3, 0, 3]}}}}}}"
            ),
        );
        let ran = desk.run(&format!("sim a.yaml --runs 4 --json --against {STYLES}"));
        assert_eq!((ran.status, &*ran.err), (0, ""));
        for report in json_lines(&ran.out) {
            assert_eq!(fighter(&report, "player")["character"], "hero");
            assert!(
                fighter(&report, "bear")["damage_taken"]["mean"].as_f64().unwrap() > 20.0,
                "{hero} {}",
                report["against"]
            );
        }
    }
}

#[test]
fn the_expert_can_beat_each_enemy_and_no_simple_style_always_does() {
    let desk = Desk::new();
    let duels = [
        "elite_goblin goblin_duel",
        "duellist duellist_duel",
        "warlord warlord_duel",
        "wolf_pack pack_fight",
        "sentinel sentinel_duel",
        "sword_master sword_master_duel",
        "pit_brawl pit_brawl",
        "sentry sentry_duel",
    ];
    for duel in duels {
        for report in
            json_lines(&desk.ok(&format!("sim {} --runs 48 --json --against {STYLES}", duel.replace(' ', ".yaml "))))
        {
            let wins = report["wins"]["player"].as_u64().unwrap();
            assert!(
                if report["against"] == "expert" { wins >= 12 } else { wins < 48 },
                "{duel} {} {wins}",
                report["against"]
            );
        }
    }
}

#[test]
fn a_fight_against_a_style_is_recorded_and_played_again() {
    let desk = Desk::new();
    let played = desk.ok("run elite_goblin.yaml goblin_duel --against expert --record a.replay --html a.html");
    for call in ["run --replay a.replay --verify", "run elite_goblin.yaml --replay a.replay"] {
        assert_eq!(desk.ok(call), played);
    }
    assert!(desk.read("a.html").contains("seed 0, --against expert\""));
}

#[test]
fn sim_counts_signals_breaks_misses_and_idleness_and_says_why_draws_were_draws() {
    let desk = Desk::new();
    let report = |a: &str, b: &str| {
        desk.write(
            "a.yaml",
            format!(
                "
moves: {{cut: {{windup: 4, active: 2, recovery: 4, reach: 1.5, damage: 1, posture_damage: 6, hitstun: 0}}}}
characters: {{a: {{attack: cut, {a}}}, b: {{{b}}}}}
encounters: {{e: {{frames: 1000, fighters: {{a: {{character: a}}, b: {{character: b, at: [0, 0, 1], facing: a}}}}}}}}"
            ),
        );
        json_lines(&desk.ok("sim a.yaml --runs 2 --json")).remove(0)
    };
    let thrice = "tree: {seq: [play: cut, play: cut, emit: taunt, retreat: 3, play: cut, wait: forever]}";
    let first = report(thrice, "posture: {max: 10}");
    let (a, b) = (fighter(&first, "a"), fighter(&first, "b"));
    assert_eq!([&a["signals"], &a["misses"], &b["guard_breaks"]], [&json!({"taunt": 1.0}), &json!(1.0), &json!(1.0)]);
    assert!((0.92..0.94).contains(&a["idle"].as_f64().unwrap()), "{a}");
    let reason = |report: Value| report["draw_reasons"].as_object().unwrap().keys().cloned().collect::<String>();
    assert_eq!(reason(first), "no_attack");
    assert_eq!(reason(report("tree: {play: cut}", "health: 999")), "out_of_time");
    assert_eq!(reason(report("tree: {play: cut}", "hurtboxes: {arm: {}}, tree: {block: arm}")), "no_damage");
    assert_eq!(reason(report("health: 3, tree: {play: cut}", "health: 3, tree: {play: cut}")), "double_death");
}

#[test]
fn a_trace_prints_each_change_and_leaves_the_fight_alone() {
    let desk = Desk::new();
    let lines =
        json_lines(&desk.ok("run elite_goblin.yaml --json --trace player=health --trace goblin=target.move_frame>20"));
    let (traces, events): (Vec<_>, Vec<_>) = lines.into_iter().partition(|it| it["event"] == "trace");
    let healths: Vec<_> =
        traces.iter().filter(|it| it["who"] == "player").map(|it| json!([it["frame"], it["value"]])).collect();
    assert_eq!(json!(healths), json!([[0, 150], [65, 145], [81, 120]]));
    assert!(traces.iter().any(|it| it["value"] == false));
    assert_eq!(events, json_lines(&desk.ok("run elite_goblin.yaml --json")));
    assert!(desk.refused(2, "run elite_goblin.yaml --trace goblin=wery").contains("did you mean `wary`"));
    assert!(desk.refused(2, "run elite_goblin.yaml --trace gobin=wary").contains("did you mean `goblin`"));
}

#[test]
fn probe_finds_an_enemy_that_a_raised_shield_keeps_from_attacking() {
    let desk = Desk::new();
    let orc = include_str!("../fixtures/orc.yaml");
    desk.write("shy.yaml", orc.replace("use_move:", "if: not target.blocking, use_move:"));
    let ran = desk.run("probe shy.yaml --budget 300000 --out found.yaml");
    assert!(ran.status == 1 && ran.out.contains("\"block for 1800 frames\" stalls the fight"), "{ran:?}");
    assert!(!desk.ok("run found.yaml stall").contains("began axe"));
    desk.write("orc.yaml", orc);
    assert!(!desk.run("probe orc.yaml --budget 300000").out.contains("stalls the fight"));
}
