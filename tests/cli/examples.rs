//! Each example prints what it should. `cargo test` has built them beside the command.

use std::path::Path;
use std::process::Command;

fn run(name: &str, arguments: &[&str]) -> String {
    let program = Path::new(env!("CARGO_BIN_EXE_riposte")).with_file_name("examples").join(name);
    let output = Command::new(program).args(arguments).output().expect("build the examples first: `cargo test` does");
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn game_loop_prints_the_same_fight_at_any_frame_rate() {
    let at_60 = run("game_loop", &[]);
    assert!(at_60.contains(" 55 goblin blocks slash_3\n 60 goblin counters with backswing\n"), "{at_60}");
    ["24", "30", "144"].iter().for_each(|rate| assert_eq!(run("game_loop", &[rate]), at_60));
}

#[test]
fn own_leaves_halts_a_walk_and_checks_arguments() {
    let output = run("own_leaves", &[]);
    assert!(output.contains(" 6 sets off for the inn\n 6 gives up on the mill\n 7 eats\n"), "{output}");
    assert!(output.contains("village.yaml:5:54: error: expected a number, found `fast`"), "{output}");
}

#[test]
fn host_physics_counters_the_third_hit_and_finishes_the_action() {
    let output = run("host_physics", &[]);
    assert!(
        output.contains(" 38 shaman has reappeared\n 54 elite_goblin blocks slash_3\n 59 elite_goblin counters"),
        "{output}"
    );
}

#[test]
fn rollback_finds_no_mismatch_in_ten_thousand_frames() {
    assert!(run("rollback", &[]).starts_with("10000 frames, 9995 rollbacks, no mismatch\n"));
}

#[test]
fn with_bonsai_gives_one_patrol_on_both_executors() {
    let output = run("with_bonsai", &[]);
    let (bonsai, ours) =
        output.trim_start_matches("on bonsai's executor:\n").split_once("on Riposte's runner:\n").unwrap();
    assert!(bonsai == ours && ours.contains(" 3 \"Halt\"\n 5 \"Who goes there\""), "{output}");
}

#[test]
fn own_game_is_blocked_and_countered_and_its_recording_opens() {
    let folder = tempfile::tempdir().unwrap();
    let [recording, page] = ["game.replay", "game.html"].map(|it| folder.path().join(it).to_str().unwrap().to_owned());
    let output = run("own_game", &[&recording]);
    assert!(
        ["goblin burns for 2", "goblin blocks slash_1", "goblin counters with backswing"]
            .iter()
            .all(|it| output.contains(it)),
        "{output}"
    );
    let replay = |options: &[&str]| {
        let shown = Command::new(env!("CARGO_BIN_EXE_riposte"))
            .args(["run", "--replay", &recording])
            .args(options)
            .output()
            .unwrap();
        (shown.status.success(), String::from_utf8([shown.stdout, shown.stderr].concat()).unwrap())
    };
    for (options, wanted) in [
        (&[][..], "countered knight with backswing"),
        (&["--json"], r#""event":"countered""#),
        (&["--why", "elite_goblin", "--html", &page], "? took"),
    ] {
        assert!(matches!(replay(options), (true, text) if text.contains(wanted)), "{:?}", replay(options));
    }
    assert!(matches!(replay(&["--verify"]), (false, text) if text.contains("a game recorded it")));
}
