//! `sim` and `probe`.

use riposte::sim::Rate;
use serde_json::json;

use crate::{Desk, json_lines};

/// `a` wins with probability 0.3, on a frame drawn evenly from 10 to 109, by two blows of 60. Otherwise time runs out.
const COIN: &str = "
moves: {chop: {active: 1, reach: 2, damage: 60}}
characters: {post: {}, axeman: {tree: axeman}}
trees:
  axeman:
    random:
      - {weight: 3, do: {seq: [wait: [9, 108], play: chop, play: chop]}}
      - {weight: 7, do: {wait: forever}}
      - {weight: 0, do: {emit: never}}
encounters:
  coin: {frames: 200, fighters: {a: {character: axeman}, '=b': {character: post, at: [0, 0, 1]}}}
";

fn coin() -> Desk {
    let desk = Desk::new();
    desk.write("coin.yaml", COIN);
    desk
}

#[test]
fn the_statistics_match_a_case_with_a_known_answer() {
    let desk = coin();
    let report = &json_lines(&desk.ok("sim coin.yaml --runs 10000 --json"))[0];
    let number = |pointer: &str| report.pointer(pointer).unwrap().as_f64().unwrap();
    assert_eq!((number("/runs"), number("/wins/a") + number("/draws"), number("/wins/=b")), (10_000.0, 10_000.0, 0.0));
    assert!(
        number("/win_rates/a/low") < 0.3
            && 0.3 < number("/win_rates/a/high")
            && number("/win_rates/a/high") - number("/win_rates/a/low") < 0.019
    );
    // A third of the wins are over by frame 43, and that is a tenth of the fights.
    assert_eq!((number("/frames/min/value"), number("/frames/median/value")), (11.0, 200.0));
    assert!(
        (number("/frames/p10/value") - 44.0).abs() <= 3.0
            && (number("/frames/mean") - (0.3 * 60.5 + 0.7 * 200.0)).abs() < 2.0
    );
    let dealt = 120.0 * number("/wins/a") / 10_000.0;
    assert!(
        (number("/fighters/0/damage_taken/mean") - dealt).abs() < 1e-9
            && (number("/fighters/1/damage_by_move/chop") - dealt).abs() < 1e-9
    );
    assert_eq!(report["fighters"][0]["longest_combo"], json!({"value": 2.0, "seed": report["first_wins"]["a"]}));
    assert_eq!(
        report["fighters"][1]["never_ran"],
        json!([{"branch": "emit: never", "line": {"file": "coin.yaml", "number": 9}}])
    );

    let shortest = json_lines(&desk.ok(&format!("run coin.yaml --json --seed {}", report["frames"]["min"]["seed"])));
    assert_eq!(shortest.last().unwrap()["frame"], 10);
}

#[test]
fn the_interval_is_wilsons() {
    let ends = |count, total| [Rate::of(count, total).low, Rate::of(count, total).high].map(|end| (end * 1e4).round());
    assert_eq!([ends(50, 100), ends(0, 10), ends(10, 10)], [[4038.0, 5962.0], [0.0, 2775.0], [7225.0, 10_000.0]]);
}

#[test]
fn the_output_is_the_same_for_any_number_of_threads() {
    let desk = Desk::new();
    for format in ["", " --json", " --csv"] {
        let with = |threads| {
            desk.ok(&format!("sim duellist.yaml duellist_duel --runs 70 --seed 5 --threads {threads}{format}"))
        };
        assert_eq!([with(2), with(7)], [with(1), with(1)]);
    }
    insta::assert_snapshot!(desk.ok("sim elite_goblin.yaml goblin_duel --runs 50 --against juggler"));
}

#[test]
fn ranges_of_seeds_concatenate_and_names_stay_text() {
    let desk = coin();
    let whole = desk.ok("sim coin.yaml --runs 50 --csv");
    assert_eq!(
        desk.ok("sim coin.yaml --runs 21 --csv") + &desk.ok("sim coin.yaml --runs 29 --seed 21 --csv --no-header"),
        whole
    );
    assert!(whole.starts_with("seed,winner,frames,'=b.damage_taken,") && whole.lines().count() == 51);
}

#[test]
fn each_row_is_the_fight_that_run_plays() {
    let desk = Desk::new();
    let rows = desk.ok("sim elite_goblin.yaml goblin_duel --runs 3 --seed 9 --csv --against juggler,parrier --sweep trees.elite_goblin.hits=2,4");
    let mut rows = csv::Reader::from_reader(rows.as_bytes());
    let rows: Vec<std::collections::HashMap<String, String>> = rows.deserialize().map(Result::unwrap).collect();
    assert_eq!(rows.len(), 12);
    for row in rows {
        let cell = format!(
            "--seed {} --against {} --set trees.elite_goblin.hits={}",
            row["seed"], row["against"], row["trees.elite_goblin.hits"]
        );
        let events = json_lines(&desk.ok(&format!("run elite_goblin.yaml goblin_duel --json {cell}")));
        let count = |event: &str, key: &str, value: &str| {
            events.iter().filter(|it| it["event"] == event && it[key] == value).count().to_string()
        };
        assert_eq!((events.last().unwrap()["frame"].as_u64().unwrap() + 1).to_string(), row["frames"]);
        assert_eq!(count("blocked", "who", "goblin"), row["goblin.blocks"]);
        assert_eq!(count("parried", "who", "player"), row["player.parries"]);
        assert_eq!(count("countered", "who", "goblin"), row["goblin.counters"]);
        assert_eq!(count("move_began", "move", "air_roll"), row["goblin.bursts"]);
    }
}

#[test]
fn sweeps_make_a_grid_whose_cells_share_their_seeds() {
    let cells = json_lines(&coin().ok("sim coin.yaml --runs 200 --json --sweep moves.chop.damage=40,100 --sweep trees.axeman.random.0.wait=[1,2],[3,4],5"));
    assert_eq!(
        (cells.len(), &cells[4]["set"]),
        (6, &json!({"moves.chop.damage": 100, "trees.axeman.random.0.wait": [3, 4]}))
    );
    assert!(cells[3]["wins"]["a"] == cells[5]["wins"]["a"] && cells[3]["frames"]["min"]["value"] == 2.0);
}

#[test]
fn a_wrong_cell_is_refused_before_any_is_played() {
    let desk = coin();
    for (options, cause) in [
        ("--sweep moves.chop.damge=1,2", "did you mean `damage`?"),
        ("--sweep moves.chop.damage=1,-2 --csv", "is negative"),
        ("--against axman --as a", "did you mean `axeman`?"),
        ("--against axeman", "--as FIGHTER"),
        ("--runs 0", "invalid value"),
        ("--seed 18446744073709551615", "the seeds would pass"),
        ("--html coin.yaml", "is read by this call"),
    ] {
        let ran = desk.run(&format!("sim coin.yaml {options}"));
        assert!(ran.status == 2 && ran.err.contains(cause) && ran.out.is_empty(), "{options}: {ran:?}");
    }
}

#[test]
fn the_html_report_is_one_page_with_charts_and_no_markup_from_content() {
    let desk = coin();
    desk.edit("coin.yaml", "'=b'", "'</svg><script>'");
    desk.ok("sim coin.yaml --runs 40 --sweep moves.chop.damage=40,100 --html report.html");
    let page = desk.read("report.html");
    assert_eq!((page.matches("<polyline").count(), page.matches("<figure").count()), (2, 8));
    assert!(page.contains("won by &lt;/svg&gt;&lt;script&gt;") && !page.contains("<script") && !page.contains("http"));
}

#[test]
fn a_new_enemy_can_meet_the_bots() {
    let desk = Desk(tempfile::tempdir().unwrap());
    desk.ok("new orc --bots");
    assert_eq!(
        json_lines(&desk.ok("sim orc.yaml --runs 5 --json --against masher,turtle,parrier,juggler,poker")).len(),
        5
    );
}

#[test]
fn without_its_air_burst_the_goblin_has_an_endless_juggle_that_run_plays() {
    let desk = Desk::new();
    desk.edit("elite_goblin.yaml", "      - air_burst:", "      # air_burst:");
    std::fs::create_dir(desk.0.path().join("out")).unwrap();
    let probe = "probe elite_goblin.yaml --as player --out out/found.yaml --budget 200000";
    let (ran, found) = (desk.run(probe), desk.read("out/found.yaml"));
    assert!(ran.status == 1 && ran.out.starts_with("An endless juggle: after launcher, air_1, looping"), "{ran:?}");
    assert_eq!((desk.run(probe).out, desk.read("out/found.yaml")), (ran.out, found));
    let events = json_lines(&desk.ok("run out/found.yaml --json"));
    let is = |event: &str| events.iter().filter(|it| it["event"] == event && it["who"] == "goblin").count();
    assert_eq!((is("hit"), is("landed"), is("died")), (60, 0, 1));
}

#[test]
fn an_escape_that_works_only_once_does_not_hide_a_juggle() {
    let desk = Desk::new();
    desk.edit("duellist.yaml", "seq: [airborne, met_combo_limit: 4,", "seq: [failure, met_combo_limit: 4,");
    assert!(desk.run("probe duellist.yaml duellist_duel --budget 3000000").out.contains("# An endless juggle"));
}

#[test]
fn a_pattern_that_wins_untouched_is_found_and_played() {
    let desk = Desk::new();
    desk.write(
        "slow.yaml",
        "
moves:
  poke: {windup: 4, active: 1, recovery: 8, reach: 1, damage: 10}
  slam: {windup: 45, active: 1, recovery: 40, reach: 1.5, damage: 50, tracking: 999}
characters: {imp: {attack: poke}, ogre: {armour: always, speed: 1, tree: {seq: [approach: 1.5, play: slam]}}}
encounters: {e: {fighters: {player: {character: imp}, ogre: {character: ogre, at: [0, 0, 3]}}}}",
    );
    let ran = desk.run("probe slow.yaml --out found.yaml");
    assert!(
        ran.status == 1 && ran.out.contains("back away") && ran.out.contains("wins without taking damage"),
        "{ran:?}"
    );
    let events = json_lines(&desk.ok("run found.yaml --json"));
    assert!(
        events.last().unwrap()["winner"] == "player"
            && !events.iter().any(|it| it["event"] == "hit" && it["who"] == "player")
    );
}

/// `.ci/release` runs these with the full budget.
#[test]
fn the_roster_stands_up_to_a_short_probe_which_claims_no_proof() {
    for encounter in
        ["elite_goblin.yaml", "duellist.yaml duellist_duel", "warlord.yaml warlord_duel", "wolf_pack.yaml pack_fight"]
    {
        let said = Desk::new().ok(&format!("probe {encounter} --budget 400000"));
        assert!(
            said.contains("That is no proof") && said.contains("Combos: ") && said.contains("Patterns: "),
            "{said}"
        );
    }
}
