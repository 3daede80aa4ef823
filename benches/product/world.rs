//! The whole world's step, and snapshots, against what bonsai-bt needs for its tree alone.

use std::hint::black_box;
use std::time::Duration;

use glam::Vec3;
use riposte::load::Loader;
use riposte::{Content, FighterDef, Pose, Snapshot, World};

use crate::actor::{BonsaiCrowd, bonsai_tree};
use crate::battle::{ENEMIES, FRAMES, WARM_UP, frames, line_up};
use crate::{best, scaling, scaling_heading};

/// The shipped enemies and bots, with so much health that everyone fights to the end of the measurement.
fn roster(overrides: &[&str]) -> Content {
    let all = "include: [trees/elite_goblin.yaml, trees/duellist.yaml, trees/warlord.yaml, trees/wolf_pack.yaml, trees/sentry.yaml]";
    let loader = Loader::from_fn(|path| if path == "all.yaml" { Ok(all.into()) } else { std::fs::read(path) });
    let tough = ["knight", "elite_goblin", "duellist", "warlord", "wolf", "sentry"]
        .map(|name| format!("characters.{name}.health=1e6"));
    tough
        .iter()
        .map(String::as_str)
        .chain(overrides.iter().copied())
        .fold(loader, Loader::set)
        .project("all.yaml")
        .unwrap()
        .content
}

fn battle(content: &Content, fighters: usize, crowded: bool, enemies: &[&str]) -> World {
    let mut world = World::new(content, 1);
    line_up(fighters, crowded, enemies).iter().for_each(|def| _ = world.spawn(def).unwrap());
    (0..WARM_UP).for_each(|_| world.step(&[]).unwrap());
    world
}

/// A game that grants every wish and finds no contact, so that the time is the world's own.
fn hosted_step(world: &mut World, poses: &mut Vec<Pose>) {
    world.decide(&[]).unwrap();
    poses.clear();
    poses.extend(world.fighters().map(|it| {
        let wished = Vec3::from(it.position()) + Vec3::from(it.wish());
        Pose {
            who: it.id(),
            position: wished.with_y(wished.y.max(0.0)).into(),
            facing: None,
            grounded: wished.y <= 0.0,
        }
    }));
    world.resolve(Some(poses), Some(&[])).unwrap();
}

pub fn steps() {
    let content = roster(&[]);
    let (bonsai, _) = frames(3, || BonsaiCrowd::new(&bonsai_tree(true), 10_000), BonsaiCrowd::tick);
    println!("\nOne step. bonsai-bt ticks the reactive tree alone for 10,000 agents in {:.2} ms.", bonsai * 1e3);
    println!(
        "{:31} {:>9} {:>9} {:>7} {:>9} {:>9} {:>14}",
        "", "1,000", "10,000", "ratio", "worst", "of bonsai", "contacts a step"
    );
    for (name, crowded, hosted, enemies) in [
        ("goblins, in duels", false, false, &ENEMIES[..1]),
        ("goblins, in one crowd", true, false, &ENEMIES[..1]),
        ("the roster, in duels", false, false, &ENEMIES),
        ("the roster, in one crowd", true, false, &ENEMIES),
        ("the roster, host-owned duels", false, true, &ENEMIES),
    ] {
        let (mut poses, mut contacts) = (Vec::new(), 0);
        let [(small, _), (large, worst)] = [1000, 10_000].map(|fighters| {
            contacts = 0;
            frames(
                3,
                || battle(&content, fighters, crowded, enemies),
                |world, _| {
                    if hosted {
                        hosted_step(world, &mut poses)
                    } else {
                        world.step(&[]).unwrap()
                    }
                    contacts += world.events().iter().filter(|event| event.kind.blow().is_some()).count();
                },
            )
        });
        let times =
            format!("{:6.2} ms {:6.2} ms {:6.1}x {:6.2} ms", small * 1e3, large * 1e3, large / small, worst * 1e3);
        println!("  {name:29} {times} {:9.2} {:15}", large / bonsai, contacts / (3 * FRAMES));
    }
}

/// Sentries at their posts 12 m apart, with one player out of their sight, against as many who fight each other in pairs.
pub fn idle() {
    println!("\nA step, in nanoseconds for a sentry.");
    println!("{:46} {:>9} {:>9} {:>7}", "", "fighting", "idle", "share");
    let content = roster(&[]);
    for fighters in [200, 10_000] {
        let level = |is_idle: bool| {
            let mut world = World::new(&content, 1);
            for def in line_up(fighters, false, &["sentry"]) {
                let team = def.team.filter(|_| !is_idle);
                world.spawn(&FighterDef { character: "sentry".into(), team, ..def }).unwrap();
            }
            world.spawn(&FighterDef { at: [-10.0, 0.0, 0.0], ..FighterDef::new("knight") }).unwrap();
            (0..WARM_UP).for_each(|_| world.step(&[]).unwrap());
            world
        };
        let [fighting, idle] = [false, true]
            .map(|is_idle| frames(5, || level(is_idle), |world, _| world.step(&[]).unwrap()).0 * 1e9 / fighters as f64);
        println!("  {:44} {fighting:9.1} {idle:9.1} {:7.2}", format!("{fighters} sentries"), idle / fighting);
    }
}

pub fn recorder() {
    println!("\nA frame of 20 fighters, in microseconds.");
    println!("{:36} {:>9} {:>9} {:>7} {:>11}", "", "plain", "recorded", "ratio", "one watched");
    let content = roster(&[]);
    for (name, hosted) in [("the world moves them", false), ("the game moves them", true)] {
        let [plain, recorded, watched] = [(0, false), (2, false), (0, true)].map(|(seconds, is_watched)| {
            let start = || {
                let mut world = battle(&content, 20, false, &ENEMIES);
                world.record(Duration::from_secs(seconds)).unwrap();
                let last = world.fighters().last().unwrap().id();
                world.watch(last, is_watched).unwrap();
                (world, Vec::new())
            };
            let frame = |(world, poses): &mut (World, _), _| {
                if hosted { hosted_step(world, poses) } else { world.step(&[]).unwrap() }
            };
            frames(15, start, frame).0 * 1e6
        });
        println!("  {name:34} {plain:9.2} {recorded:9.2} {:6.2}x {watched:11.2}", recorded / plain);
    }
    scaling_heading("6 s of them");
    scaling(
        "`recording`",
        [6, 60].map(|seconds| {
            let mut world = battle(&content, 20, false, &ENEMIES);
            world.record(Duration::from_secs(seconds)).unwrap();
            (0..seconds * 60).for_each(|_| world.step(&[]).unwrap());
            best(3, || world.recording().unwrap())
        }),
    );
}

pub fn snapshots() {
    println!(
        "\nSave plus restore, in nanoseconds for a fighter, against cloning bonsai-bt's reactive tree for an agent."
    );
    println!("{:46} {:>9} {:>9} {:>7}", "", "riposte", "bonsai", "ratio");
    for (name, overrides) in
        [("no reaction delay", &["characters.bot.reaction=0"][..]), ("250 ms of reaction delay", &[])]
    {
        for fighters in [10, 1000, 10_000] {
            let mut world = battle(&roster(overrides), fighters, false, &["elite_goblin"]);
            let (mut snapshot, repeats) = (world.snapshot().unwrap(), 10_000 / fighters);
            let ours = best(20, || {
                (0..repeats).for_each(|_| {
                    world.snapshot_into(black_box(&mut snapshot)).and_then(|()| world.restore(&snapshot)).unwrap()
                })
            });
            let mut crowd = BonsaiCrowd::new(&bonsai_tree(true), fighters as u32);
            (0..WARM_UP as u32).for_each(|frame| crowd.tick(frame));
            let theirs = best(20, || (0..repeats).for_each(|_| drop(black_box(crowd.0.clone()))));
            println!(
                "  {:44} {:9.1} {:9.1} {:6.1}x",
                format!("{fighters} fighters, {name}"),
                ours * 1e5,
                theirs * 1e5,
                theirs / ours
            );
        }
    }

    scaling_heading("1,000 fighters");
    let (content, edited) = (roster(&[]), roster(&["trees.elite_goblin.hits=2"]));
    let mut worlds = [1000, 10_000].map(|fighters| battle(&content, fighters, false, &["elite_goblin"]));
    let stored = worlds.each_ref().map(|world| world.snapshot().unwrap().to_bytes());
    // As a rollback game does, after every step.
    let times = worlds.clone().map(|mut world| {
        let timed = |_| [best(1, || world.step(&[]).unwrap()), best(1, || world.checksum())];
        let frames: Vec<_> = (0..FRAMES).map(timed).collect();
        [0, 1].map(|job| frames.iter().map(|frame| frame[job]).sum::<f64>() / FRAMES as f64)
    });
    scaling("a step", times.map(|it| it[0]));
    scaling("the checksum after it", times.map(|it| it[1]));
    scaling("snapshot to bytes", worlds.each_ref().map(|world| best(5, || world.snapshot().unwrap().to_bytes())));
    scaling(
        "snapshot from bytes",
        stored.each_ref().map(|bytes| best(5, || Snapshot::from_bytes(bytes, &content).unwrap())),
    );
    scaling(
        "reload, and back",
        worlds.each_mut().map(|world| best(5, || [&edited, &content].map(|content| world.reload(content).unwrap()))),
    );
    scaling(
        "spawn them all",
        [1000, 10_000].map(|fighters| {
            best(5, || {
                let mut world = World::new(&content, 0);
                (0..fighters).for_each(|_| _ = world.spawn(&FighterDef::new("elite_goblin")).unwrap());
            })
        }),
    );
}
