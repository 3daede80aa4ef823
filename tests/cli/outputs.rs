//! No command loses a file, and none ends otherwise for a reader that has gone away.

use std::process::Stdio;

use crate::Desk;

const WRITERS: [&str; 6] = [
    "run elite_goblin.yaml --record",
    "run elite_goblin.yaml --html",
    "sim elite_goblin.yaml --runs 2 --html",
    "probe pushover.yaml --budget 200000 --out",
    "schema --out",
    "schema --markdown --out",
];

const PUSHOVER: &str = "
moves: {jab: {windup: 5, active: 1, recovery: 10, reach: 1.5, damage: 10, hitstun: 30}}
characters: {hero: {attack: jab}, boss: {}}
encounters: {e: {fighters: {player: {character: hero}, boss: {character: boss, at: [0, 0, 1]}}}}";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("pushover.yaml", PUSHOVER);
    desk
}

#[test]
fn an_output_replaces_a_file_of_its_own_kind_and_no_other() {
    let desk = desk();
    desk.write("own.html", "<!DOCTYPE html><title>My notes on Riposte</title>");
    for (index, writer) in WRITERS.iter().enumerate() {
        desk.write(&format!("{index}.out"), "");
        let statuses = [(); 2].map(|()| desk.run(&format!("{writer} {index}.out")).status);
        assert_eq!(statuses, [i32::from(writer.starts_with("probe")); 2], "{writer}");
    }
    for (index, writer) in WRITERS.iter().enumerate() {
        let others = (0..WRITERS.len()).filter(|&it| it != index);
        for file in others.map(|it| format!("{it}.out")).chain(["warlord.yaml".into(), "own.html".into()]) {
            let before = std::fs::read(desk.path(&file)).unwrap();
            let ran = desk.run(&format!("{writer} {file}"));
            assert!(ran.status == 2 && ran.out.is_empty() && ran.err.contains("exists, and is not"), "{ran:?}");
            assert_eq!(std::fs::read(desk.path(&file)).unwrap(), before);
        }
    }
}

#[test]
fn an_input_another_output_and_a_read_only_file_are_refused_before_anything_is_written() {
    let desk = desk();
    desk.ok("run elite_goblin.yaml --record kept");
    std::fs::hard_link(desk.path("kept"), desk.path("twin")).unwrap();
    assert!(desk.refused(2, "run --replay kept --html twin").contains("is read by this call"));
    assert!(desk.refused(2, "run elite_goblin.yaml --record x --html ./x").contains("two outputs"));
    assert!(desk.refused(1, "run elite_goblin.yaml --record x --html nowhere/x").contains("cannot write"));
    desk.refused(2, "run elite_goblin.yaml --record x --html y --frames 5000..");
    assert!(!desk.path("x").exists());
    let mut permissions = desk.path("kept").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(desk.path("kept"), permissions).unwrap();
    assert!(desk.refused(2, "run elite_goblin.yaml --record kept").contains("read-only"));
}

#[test]
fn findings_never_go_stale_and_are_left_alone_once_a_designer_adds_to_them() {
    let (desk, probe) = (desk(), "probe pushover.yaml --budget 200000 --out found.yaml");
    desk.refused(1, probe);
    let found = desk.read("found.yaml");
    desk.edit("pushover.yaml", "boss: {}", "boss: {armour: always, health: 1e6}");
    desk.ok(probe);
    assert_eq!(desk.read("found.yaml"), "# `riposte probe` has no finding.\n");
    for edited in [found.clone() + "tests: {}\n", found.replacen("frames: ", "frames: 1", 1)] {
        desk.write("found.yaml", edited);
        desk.refused(2, probe);
    }
    desk.write("found.yaml", found.replace('\n', "\r\n"));
    desk.ok(probe);
}

#[test]
fn a_closed_pipe_changes_neither_the_status_nor_the_files() {
    let desk = desk();
    desk.write("bad.yaml", "moves: {a: {damge: 1}}");
    desk.write("red.yaml", "include: [pushover.yaml]\ntests: {t: {encounter: e, expect: [{event: died}]}}");
    desk.ok("run elite_goblin.yaml --record kept");
    for (arguments, status) in [
        ("test red.yaml", 1),
        ("check bad.yaml", 1),
        ("check bad.yaml --json", 1),
        ("run elite_goblin.yaml --replay kept --set moves.slash_1.windup=12", 1),
        ("probe pushover.yaml --budget 200000", 1),
        ("sim elite_goblin.yaml --runs 500 --csv --html report.html", 0),
        ("sim elite_goblin.yaml --runs 1000000000000 --csv", 0),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ended = desk.command(arguments).stdout(writer).stderr(Stdio::null()).status().unwrap();
        assert_eq!(ended.code(), Some(status), "{arguments}");
    }
    assert!(desk.read("report.html").contains("500 fights"));
}

#[test]
#[cfg(unix)]
fn links_are_followed_once() {
    use std::os::unix::fs::symlink;
    let desk = desk();
    ["game", "elsewhere"].iter().for_each(|folder| std::fs::create_dir(desk.path(folder)).unwrap());
    desk.write("elsewhere/red.yaml", format!("{PUSHOVER}\ntests: {{t: {{encounter: e, expect: [{{event: died}}]}}}}"));
    for (target, link) in
        [("../elsewhere", "a"), ("../elsewhere", "b"), (".", "loop"), ("gone", ".#lock.yaml"), ("gone", "old")]
    {
        symlink(target, desk.path("game").join(link)).unwrap();
    }
    let ran = desk.run("test game elsewhere");
    assert!(ran.status == 1 && ran.out.ends_with("0 passed, 1 failed\n"), "{ran:?}");
    assert_eq!(desk.ok("check game"), "Checked 1 file: ok.\n");
    symlink("gone", desk.path("game/lost.yaml")).unwrap();
    assert!(desk.refused(1, "check game").contains("lost.yaml"));

    symlink("page.html", desk.path("link.html")).unwrap();
    desk.ok("run elite_goblin.yaml --html link.html");
    assert!(desk.path("link.html").is_symlink() && desk.read("page.html").starts_with("<!DOCTYPE"));
}
