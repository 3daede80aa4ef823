//! A frame of the addon in the real engine, against the direct calls that do the same job.
//!
//!     cargo bench -p riposte-godot

#[path = "../../../benches/common/battle.rs"]
mod battle;

use std::hint::black_box;
use std::process::Command;
use std::time::Duration;

use battle::{ENEMIES, FRAMES, WARM_UP, frames, line_up};
use riposte::{Project, World};
use serde_json::json;

const FRAME: Duration = Duration::from_nanos(16_666_667);
const PLAYS: usize = 15;

fn run(program: &str, arguments: &[&str]) -> String {
    let output = Command::new(program).args(arguments).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn main() {
    let file = std::fs::canonicalize("../../tests/fixtures/ten.yaml").unwrap();
    let (content, folder) = (Project::load(&file).unwrap().content, tempfile::tempdir().unwrap());
    let project = folder.path().to_str().unwrap();
    run("unzip", &[run("./build", &[]).trim(), "-d", project]);
    run("cp", &["tests/project.godot", "benches/overhead.gd", project]);
    run("./godot", &["--headless", "--path", project, "--import", "--frame-delay", "1000"]);

    println!(
        "Microseconds for a frame, with no physics or animation.\n{:26} {:>8} {:>8} {:>7}",
        "", "direct", "Godot", "ratio"
    );
    for (count, name, crowded) in [200, 2000].into_iter().flat_map(|it| [(it, "duels", false), (it, "a crowd", true)]) {
        let fighters = line_up(count, crowded, &ENEMIES);
        let start = || {
            let mut world = World::new(&content, 0);
            fighters.iter().for_each(|def| _ = world.spawn(def).unwrap());
            (0..WARM_UP).for_each(|_| _ = world.advance(FRAME, &[]).unwrap());
            world
        };
        let (direct, _) = frames(PLAYS, start, |world, _| {
            world.advance(FRAME, &[]).unwrap();
            world.fighters().for_each(|fighter| _ = black_box(fighter.blended()));
            world.events().iter().for_each(|event| _ = black_box(*event));
        });
        let cast: Vec<_> = fighters.iter().map(|it| json!([it.character, it.team, it.at, it.facing])).collect();
        let job = json!({"file": file, "cast": cast, "plays": PLAYS, "warm_up": WARM_UP, "frames": FRAMES});
        std::fs::write(folder.path().join("job.json"), job.to_string()).unwrap();
        let printed = run("./godot", &["--headless", "--path", project, "--script", "overhead.gd"]);
        let (seconds, checksum) = printed.lines().last().unwrap().split_once(' ').unwrap();
        let mut same = start();
        (0..FRAMES).for_each(|_| same.step(&[]).unwrap());
        assert_eq!(checksum, format!("{:016x}", same.checksum()));
        let addon: f64 = seconds.parse().unwrap();
        println!(
            "{:26} {:8.0} {:8.0} {:6.2}x",
            format!("{count} in {name}"),
            direct * 1e6,
            addon * 1e6,
            addon / direct
        );
    }
}
