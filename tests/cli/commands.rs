//! `new`, `check`, `run`, `test`, `frames`, `graph` and `schema`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::json;

use crate::{Desk, json_lines};

#[test]
fn run_prints_the_goblins_two_fights() {
    let desk = Desk::new();
    insta::assert_snapshot!(
        desk.ok("run elite_goblin.yaml") + "\n" + &desk.ok("run elite_goblin.yaml juggle --frames 130..")
    );
}

#[test]
fn run_json_is_an_object_for_each_event() {
    let events = json_lines(&Desk::new().ok("run elite_goblin.yaml --json --set trees.elite_goblin.hits=2"));
    let blocked = json!({"frame": 32, "event": "blocked", "who": "goblin", "by": "player", "move": "slash_2", "damage": 0, "combo": 2, "hurtbox": "shield", "item_state": 8});
    let countered = json!({"frame": 37, "event": "countered", "who": "goblin", "target": "player", "move": "backswing", "item_state": 2, "substate": 22002002});
    assert!(events.contains(&blocked) && events.contains(&countered));
    let last = events.last().unwrap();
    assert_eq!((&last["event"], &last["frame"], &last["winner"]), (&json!("finished"), &json!(149), &json!(null)));
}

#[test]
fn why_gives_the_branch_what_stopped_the_others_and_silent_refusals() {
    let desk = Desk::new();
    insta::assert_snapshot!(
        desk.ok("run elite_goblin.yaml --why goblin --frames 33..60")
            + "\n"
            + &desk.ok("run elite_goblin.yaml --why player --frames ..30")
    );
    let watched = json_lines(&desk.ok("run duellist.yaml duellist_duel --json --why duellist"));
    let (insights, events): (Vec<_>, Vec<_>) = watched.into_iter().partition(|line| line["event"] == "why");
    assert_eq!(events, json_lines(&desk.ok("run duellist.yaml duellist_duel --json")));
    assert_eq!(insights[0]["stopped"][0]["values"], "health is 220, max_health is 220");
}

#[test]
fn test_names_the_first_failed_expectation_with_the_nearest_events_and_the_seed() {
    let desk = Desk::new();
    assert!(desk.ok("test .").ends_with(" passed, 0 failed\n"));
    desk.edit("counters.yaml", "hits: 4", "hits: 2");
    desk.edit("counters.yaml", "chance: 0.25", "chance: 0.1");
    desk.edit("counters.yaml", "times: 3}]", "times: 4}]");
    desk.edit("counters.yaml", "never: [{event: guard_raised}]", "never: [{event: hit}]");
    desk.edit(
        "counters.yaml",
        "{event: repelled, who: attacker, by: defender, within: 0}",
        "{event: repelled, within: [2, 3]}",
    );
    let ran = desk.run("test counters.yaml");
    assert_eq!(ran.status, 1);
    insta::assert_snapshot!(ran.out);
}

#[test]
fn check_walks_folders_and_reports_a_shared_mistake_once() {
    let desk = Desk::new();
    assert_eq!(desk.ok("check ."), "Checked 14 files: ok.\n");
    desk.edit("knight.yaml", "attack: slash_1", "attack: slash1");
    let ran = desk.run("check . --json");
    let [only] = &json_lines(&ran.out)[..] else { panic!("{ran:?}") };
    assert_eq!(
        (ran.status, &only["file"], &only["column"], &only["help"]),
        (1, &json!("knight.yaml"), &json!(13), &json!("did you mean `slash_1`?"))
    );
}

#[test]
fn a_file_that_loads_only_as_part_of_another_is_checked_as_that_part() {
    let desk = Desk::new();
    desk.write("part.yaml", "trees: {t: {play: whole_move}}");
    desk.write("whole.yaml", "include: part.yaml\nmoves: {whole_move: }");
    assert_eq!((desk.run("check .").status, desk.run("check part.yaml").status), (0, 1));
    desk.write("part.yaml", "include: whole.yaml");
    assert!(desk.run("check .").err.contains("these files include one another"));
}

#[test]
fn a_wrong_call_exits_with_2_and_bad_content_with_1() {
    let desk = Desk::new();
    desk.write("bad.yaml", "moves: {m: {reach: far}}");
    for (arguments, status, cause) in [
        ("run bad.yaml", 1, "bad.yaml:1:20"),
        ("test bad.yaml", 1, "bad.yaml:1:20"),
        ("run elite_goblin", 2, "did you mean `elite_goblin.yaml`?"),
        ("run elite_goblin.yaml jugle", 2, "did you mean `juggle`?"),
        ("run elite_goblin.yaml --why gobln", 2, "did you mean `goblin`?"),
        ("run elite_goblin.yaml --set moves.poke_dash.damge=1", 2, "did you mean `damage`?"),
        ("run elite_goblin.yaml --frames 9..3", 2, "runs backwards"),
        ("run elite_goblin.yaml --record knight.yaml", 2, "is read by this call"),
        ("run std.yaml", 2, "there is no encounter"),
        ("graph elite_goblin.yaml goblin", 2, "did you mean `elite_goblin`?"),
        ("new a:b", 2, "cannot name an enemy"),
    ] {
        let ran = desk.run(arguments);
        assert!(ran.status == status && ran.err.contains(cause) && ran.out.is_empty(), "{arguments}: {ran:?}");
    }
}

#[test]
fn new_writes_a_working_enemy_and_never_overwrites() {
    let desk = Desk::new();
    for name in ["orc", "hero", "parry", "no", "鬼", "cave-troll"] {
        desk.ok(&format!("new {name}"));
        assert_eq!(desk.ok(&format!("check {name}.yaml")), "Checked 1 file: ok.\n");
        assert!(desk.ok(&format!("test {name}.yaml")).ends_with("1 passed, 0 failed\n"));
    }
    desk.write("orc.yaml", "mine");
    assert_eq!((desk.run("new orc.yaml").status, desk.read("orc.yaml")), (1, "mine".into()));
}

#[test]
fn frames_and_graph_describe_the_content() {
    let desk = Desk::new();
    desk.ok("new orc");
    insta::assert_snapshot!(desk.ok("frames elite_goblin.yaml") + "\n" + &desk.ok("graph orc.yaml"));
    let cut = json!({"move": "cut", "startup": 17, "active": 3, "recovery": 14, "on_hit": 8, "on_block": 0, "damage": 10.0, "too_fast": false});
    assert_eq!(json_lines(&desk.ok("frames orc.yaml --json"))[0], cut);
    assert_eq!(serde_json::from_str::<serde_json::Value>(&desk.ok("schema")).unwrap(), riposte::load::schema());
}

#[test]
fn names_in_a_graph_stay_text() {
    let desk = Desk::new();
    desk.write("odd.yaml", r#"trees: {t: {if: health < 3, label: '"]) --> x<img src=a>%%`'}}"#);
    let line = r#"  tree --> n0(["<b>#34;#93;#41; --#62; x#60;img src=a#62;#37;#37;#96;</b><br>if: health #60; 3"])"#;
    assert_eq!(desk.ok("graph odd.yaml").lines().nth(2), Some(line));
}

#[test]
fn a_replay_needs_no_other_file_and_names_the_first_frame_that_diverges() {
    let (desk, elsewhere) = (Desk::new(), Desk(tempfile::tempdir().unwrap()));
    let played =
        desk.ok("run elite_goblin.yaml goblin_duel --seed 4 --set moves.slash_1.damage=11 --json --record duel.replay");
    let bytes = std::fs::read(desk.0.path().join("duel.replay")).unwrap();
    elsewhere.write("duel.replay", &bytes);
    assert_eq!(elsewhere.ok("run --replay duel.replay --json"), played);
    elsewhere.write("duel.replay", &bytes[..bytes.len() / 2]);
    assert_eq!(elsewhere.run("run --replay duel.replay").err, "error: duel.replay: the replay is truncated\n");

    desk.ok("run elite_goblin.yaml --record third.replay");
    assert_eq!(desk.ok("run --replay third.replay --why goblin"), desk.ok("run elite_goblin.yaml --why goblin"));
    assert_eq!(desk.run("run --replay third.replay --verify").err, "Every frame matches the recording.\n");
    desk.edit("elite_goblin.yaml", "wait: [20, 45]", "wait: [20, 46]");
    desk.ok("run elite_goblin.yaml --replay third.replay");
    desk.edit("elite_goblin.yaml", "hits: 3", "hits: 2");
    let ran = desk.run("run elite_goblin.yaml --replay third.replay");
    assert_eq!(
        (ran.status, &*ran.err),
        (1, "error: third.replay: the fight diverges from the recording at frame 37\n")
    );
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let desk = Desk::new();
    let mut command = desk.command("run wolf_pack.yaml --json --why north --set encounters.surrounded.frames=99999 --set characters.knight.health=1e9");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
}

#[test]
fn watch_runs_again_when_an_included_file_is_saved() {
    for (command, before, after) in
        [("check", "ok.", "1 error"), ("test", "0 failed", "1 failed"), ("run", "(combo 3)", "frame 59:")]
    {
        let desk = Desk::new();
        let mut child = desk
            .command(&format!("{command} elite_goblin.yaml --watch"))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let (sender, lines) = std::sync::mpsc::channel();
        let output = BufReader::new(child.stdout.take().unwrap());
        std::thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        let sees = |text: &str| {
            std::iter::from_fn(|| lines.recv_timeout(std::time::Duration::from_secs(60)).ok())
                .any(|line| line.contains(text))
        };
        let saw_first = sees(before);
        match command {
            "check" => desk.edit("knight.yaml", "health: 150", "health: many"),
            "test" => desk.edit("knight.yaml", "frame: 10}", "frame: 11}"),
            _ => desk.edit("elite_goblin.yaml", "frames: 150", "frames: 60"),
        }
        let saw_second = sees(after);
        child.kill().and_then(|()| child.wait()).unwrap();
        assert!(saw_first && saw_second, "{command}");
    }
}

#[test]
fn a_replay_of_format_1_that_diverges_says_that_the_rules_have_changed() {
    let desk = Desk::new();
    desk.write("old.replay", std::fs::read("tests/fixtures/format_1/pack_fight.replay").unwrap());
    let ran = desk.run("run --replay old.replay");
    assert!(ran.status == 1 && ran.err.ends_with("The rules have changed since it was made\n"), "{}", ran.err);
}

/// A recording whose length was changed in Rust stands for one made under other rules: its files give another fight.
#[test]
fn a_recording_is_shown_as_it_was_even_when_its_inputs_no_longer_give_it() {
    let project = riposte::Project::load("trees/elite_goblin.yaml").unwrap();
    let encounter = riposte::scenario::Encounter { frames: 70, ..project.encounters[0].clone() };
    let desk = Desk::new();
    desk.write("old.replay", riposte::sim::Replay::record(&project, &encounter, 0).unwrap().to_bytes());
    let shown = desk.run("run --replay old.replay --html old.html");
    assert!(shown.status == 0 && shown.out.contains("Finished on frame 69"), "{}", shown.out);
    assert!(
        shown.err.contains("The rules have changed since it was made: its inputs now give another from frame 69 on")
    );
    let verified = desk.run("run --replay old.replay --verify");
    assert!(verified.status == 1 && verified.out.contains("Finished on frame 149"), "{}", verified.err);
}
