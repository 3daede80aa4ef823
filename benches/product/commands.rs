//! The command, as a process.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::process::{Command, Stdio};

use riposte::Project;
use riposte::sim::{Fight, simulate};

use crate::{best, scaling, scaling_heading};

fn time(rounds: usize, arguments: &str) -> f64 {
    best(rounds, || {
        let status = Command::new(env!("CARGO_BIN_EXE_riposte"))
            .args(arguments.split(' '))
            .stdout(Stdio::null())
            .status()
            .unwrap();
        assert!(status.success(), "{arguments}");
    })
}

const DUEL: &str = "trees/elite_goblin.yaml goblin_duel";

pub fn run() {
    scaling_heading("Commands");
    println!("  {:44} {:9.2} ms", "check, the shipped roster", time(5, "check trees") * 1e3);
    println!("  {:44} {:9.2} ms", "test, the shipped roster", time(5, "test trees") * 1e3);
    let folders = [50, 500].map(|count| {
        let folder = tempfile::tempdir().unwrap();
        crate::loading::enemies(count)
            .iter()
            .for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
        folder
    });
    for (job, command, file) in [
        ("check, 50 enemies", "check", "main.yaml"),
        ("check, a folder of 50", "check", ""),
        ("test, 50 enemies", "test", "main.yaml"),
    ] {
        scaling(
            job,
            folders.each_ref().map(|folder| time(5, &format!("{command} {}", folder.path().join(file).display()))),
        );
    }
    let endless = "--set characters.knight.health=1e9 --set characters.elite_goblin.health=1e9 --set encounters.goblin_duel.frames";
    let replay = format!(" --record {}", folders[0].path().join("replay").display());
    let page = format!(" --html {}", folders[0].path().join("page.html").display());
    for (job, flag) in [
        ("run, 3,600 frames", ""),
        ("run --json", " --json"),
        ("run --why", " --why goblin"),
        ("run --record", &replay),
        ("run --html", &page),
    ] {
        scaling(job, [3600, 36_000].map(|frames| time(5, &format!("run {DUEL} {endless}={frames}{flag}"))));
    }
    let ten = "run tests/fixtures/ten.yaml --set characters.tough_goblin.health=1e6 --set encounters.ten.frames";
    scaling("run --html, ten fighters", [3600, 36_000].map(|frames| time(3, &format!("{ten}={frames}{page}"))));
    scaling("sim, 1,000 fights", [1000, 10_000].map(|runs| time(2, &format!("sim {DUEL} --runs {runs}"))));
    scaling(
        "probe, a budget of 200,000 frames",
        [200_000, 2_000_000].map(|budget| time(2, &format!("probe {DUEL} --budget {budget}"))),
    );
}

pub fn lab() {
    const RUNS: u64 = 1000;
    println!("\nMillions of frames a second, in a duel of a bot and an enemy.");
    println!("{:31} {:>12} {:>14} {:>14} {:>7}", "", "Fight::step", "sim, 1 thread", "2 threads", "ratio");
    for (file, name) in [("elite_goblin", "goblin_duel"), ("duellist", "duellist_duel"), ("warlord", "warlord_duel")] {
        let project = Project::load(format!("trees/{file}.yaml")).unwrap();
        let encounter = project.encounter(Some(name)).unwrap();
        let mut frames = 0;
        let bare = best(3, || {
            frames = (0..RUNS)
                .map(|seed| Fight::new(&project.content, encounter, seed).unwrap())
                .map(|mut fight| std::iter::from_fn(|| fight.step().then_some(())).count())
                .sum();
        });
        let [one, two] = [1, 2].map(|threads| {
            best(3, || {
                simulate(&project.content, encounter, 0, RUNS, NonZeroUsize::new(threads).unwrap(), |_| {
                    ControlFlow::Continue(())
                })
                .unwrap()
            })
        });
        let rate = |seconds: f64| frames as f64 / seconds / 1e6;
        println!("  {name:29} {:12.2} {:14.2} {:14.2} {:6.2}x", rate(bare), rate(one), rate(two), one / two);
    }
}
