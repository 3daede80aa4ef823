//! Large jobs end within a cap on memory, or are refused at a stated limit.

#![cfg(target_os = "linux")]

use std::process::Command;

use crate::Desk;

/// Runs it with 1 GB of address space and a minute of processor time.
fn capped(content: &str, arguments: &str) -> (Option<i32>, String) {
    let desk = Desk::new();
    desk.write("big.yaml", content);
    let script = format!("ulimit -v 1000000 && ulimit -t 60 && exec \"$0\" {arguments}");
    let mut shell = Command::new("sh");
    let ran = shell.args(["-c", &script, env!("CARGO_BIN_EXE_riposte")]).current_dir(desk.path("")).output().unwrap();
    (ran.status.code(), String::from_utf8(ran.stderr).unwrap())
}

fn alone(tree: &str, frames: u32) -> String {
    format!(
        "characters: {{a: {{tree: {tree}}}}}\nencounters: {{e: {{frames: {frames}, fighters: {{a: {{character: a}}}}}}}}\n"
    )
}

#[test]
fn a_page_is_refused_when_projectiles_or_events_fill_it() {
    let turret =
        alone("{play: shot}", 18_000) + "moves: {shot: {kind: projectile, active: 1, speed: 0.25, reach: 1000}}";
    for content in [turret, alone(&format!("{{seq: [{}]}}", ["emit: x"; 100].join(", ")), 216_000)] {
        let (status, err) = capped(&content, "run big.yaml --html x.html");
        assert!(status == Some(2) && err.contains("a page holds"), "{err}");
    }
}

#[test]
fn a_test_keeps_no_events() {
    let signals = alone(&format!("{{seq: [{}]}}", ["emit: x"; 100].join(", ")), 60_000);
    let content = signals + "tests: {t: {encounter: e, count: [{event: signal, times: 6000000}]}}";
    assert_eq!(capped(&content, "test big.yaml"), (Some(0), String::new()));
}

#[test]
fn a_choice_among_many_options_tries_each_once() {
    for (node, key) in [("random", "weight"), ("best", "score")] {
        let options = (1..=12_000).map(|it| format!("{{{key}: {it}, do: airborne}}")).collect::<Vec<_>>().join(",");
        assert_eq!(capped(&alone(&format!("{{{node}: [{options}]}}"), 300), "run big.yaml").0, Some(0));
    }
}

#[test]
fn a_crowd_of_giants_is_refused_and_more_threads_than_cores_are_not_started() {
    let giants: Vec<_> =
        (0..4000).map(|it| format!("f{it}: {{character: a, at: [{}, 0, {}]}}", it % 64, it / 64)).collect();
    let content =
        format!("characters: {{a: {{radius: 100}}}}\nencounters: {{e: {{fighters: {{{}}}}}}}", giants.join(", "));
    let (status, err) = capped(&content, "run big.yaml");
    assert!(status == Some(1) && err.contains("more than 50 fighters start on one square of 128 m"), "{err}");
    assert_eq!(capped(&alone("airborne", 1), "sim big.yaml --runs 20000 --threads 1024").0, Some(0));
}
