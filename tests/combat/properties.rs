//! What holds for any content and any input.

use std::collections::HashMap;

use glam::{Vec3, Vec3Swizzles};
use riposte::load::Loader;
use riposte::sim::Fight;
use riposte::{Button, Command, EventKind, Input, Project};

use crate::random_arena::clearance;
use crate::random_content::{content, project};

fn start(project: &Project, seed: u64) -> Fight {
    Fight::new(&project.content, &project.encounters[0], seed).unwrap()
}

/// Mostly small fights, and now and then one large enough for the broad phase.
fn size(seed: u64) -> usize {
    if seed.is_multiple_of(10) { 40 } else { 2 + seed as usize % 5 }
}

#[test]
fn nothing_is_nan_no_bodies_overlap_and_every_move_that_begins_ends() {
    let mut kinds = std::collections::BTreeSet::new();
    for seed in 0..300 {
        let text = content(seed, size(seed), 300, true).0;
        let passing: String = text.lines().filter(|line| line.contains("pass_through")).collect();
        let (mut fight, mut moves) = (start(&project(seed, size(seed), 300), seed), HashMap::new());
        let mut may_overlap = false;
        while fight.step() {
            // Bodies that have passed into one another take a while to come apart.
            may_overlap |= fight.world().events().iter().any(
                |it| matches!(it.kind, EventKind::MoveBegan { name, .. } if passing.contains(&format!("{name}:"))),
            );
            for event in fight.world().events() {
                kinds.insert(event.kind.name());
                match event.kind {
                    EventKind::MoveBegan { name, .. } => {
                        assert_eq!(moves.insert(event.who, (name, false)), None, "seed {seed}")
                    }
                    EventKind::MoveOccurred { name, .. } => {
                        assert_eq!(moves.insert(event.who, (name, true)).map(|it| it.0), Some(name), "seed {seed}")
                    }
                    EventKind::MoveEnded { name, interrupted, .. } => {
                        let (begun, occurred) = moves.remove(&event.who).unwrap();
                        assert!(begun == name && (occurred || interrupted), "seed {seed}");
                    }
                    _ => {}
                }
            }
            for fighter in fight.world().fighters() {
                let at = Vec3::from(fighter.position());
                assert!(
                    clearance(fight.world().arena(), at.xz(), fighter.radius()) > -0.002,
                    "seed {seed}: {fighter:?}"
                );
                assert!(at.is_finite() && at.y >= 0.0 && fighter.facing().is_finite(), "seed {seed}: {fighter:?}");
                assert!(
                    (0.0..=100.0).contains(&fighter.health()) && fighter.posture() >= 0.0 && fighter.combo() >= 0.0,
                    "seed {seed}"
                );
                assert_eq!(
                    fighter.current_move().map(|it| it.name),
                    moves.get(&fighter.id()).map(|it| it.0),
                    "seed {seed}"
                );
                for other in fight
                    .world()
                    .fighters()
                    .filter(|other| other.id() < fighter.id() && other.is_alive() && fighter.is_alive())
                {
                    let gap = at.xz().distance(Vec3::from(other.position()).xz()) - fighter.radius() - other.radius();
                    assert!(
                        may_overlap || gap > -0.002,
                        "seed {seed}, frame {}: overlap of {gap}",
                        fight.world().frame()
                    );
                }
            }
        }
    }
    assert_eq!(kinds.len(), 22, "the random fights should show every kind of event: {kinds:?}");
}

#[test]
fn once_nobody_acts_everyone_ends_up_free_and_on_the_ground() {
    for seed in 0..200 {
        let (text, fighters) = content(seed, size(seed), 200, true);
        let resting = |line: &String| {
            line.replace(
                "tree: ",
                "tree: {seq: [force_success: {timeout: {after: 80, do: {retry: {do: {force_failure: ",
            )
        };
        let resting = |line: &String| {
            if line.contains("tree: ") {
                resting(line).replace("}\n", "}}}}}, wait: forever]}}\n")
            } else {
                line.clone()
            }
        };
        let text = text + &fighters.iter().map(resting).collect::<String>();
        // Rules, and moves that follow one another, may go on for ever by themselves.
        let of_moves =
            (0..6).flat_map(|it| [format!("moves.m{it}.followed_by=null"), format!("moves.m{it}.rules=null")]);
        let quiet = of_moves.chain((0..3).map(|it| format!("characters.c{it}.rules=null")));
        let project =
            quiet.fold(Loader::from_texts(&[("a.yaml", &text)]), |it, set| it.set(&set)).project("a.yaml").unwrap();
        let mut fight = start(&project, seed);
        fight.play();
        let mut world = fight.world().clone();
        for (fighter, (_, who)) in
            project.encounters[0].fighters.iter().zip(fight.fighters()).filter(|(it, _)| !it.script.is_empty())
        {
            let release =
                [Button::Attack, Button::Block, Button::Parry].map(|button| Input::new(*who, Command::Release(button)));
            world.step(&release).unwrap_or_else(|error| panic!("{}: {error}", fighter.name));
        }
        (0..900).for_each(|_| world.step(&[]).unwrap());
        for fighter in world.fighters().filter(|fighter| fighter.is_alive()) {
            assert!(
                fighter.is_free() && !fighter.is_airborne() && !fighter.in_hitstop() && fighter.combo() == 0.0,
                "seed {seed}: {fighter:?}"
            );
        }
        assert_eq!(world.projectiles().count(), 0, "seed {seed}");
    }
}

#[test]
fn the_order_in_which_fighters_are_written_changes_nothing() {
    for seed in 0..150 {
        let (text, mut fighters) = content(seed, size(seed), 200, true);
        let play = |fighters: &[String]| {
            start(&Project::from_text(&(text.clone() + &fighters.concat())).unwrap(), seed).play()
        };
        let written = play(&fighters);
        fastrand::Rng::with_seed(seed).shuffle(&mut fighters);
        assert_eq!(play(&fighters), written, "seed {seed}");
    }
}

#[test]
fn swapping_the_ids_of_two_duellists_changes_only_the_order_of_events_within_a_frame() {
    for seed in 0..400 {
        let (text, fighters) = content(seed, 3, 200, false);
        let play = |first: &str| {
            let project =
                Project::from_text(&(text.clone() + &fighters[0].replace("f00", first) + &fighters[2])).unwrap();
            let records = start(&project, seed).play().into_iter().filter(|record| record.event != "finished");
            let mut lines: Vec<_> =
                records.map(|record| format!("{:3} {record}", record.frame).replace(first, "f00")).collect();
            lines.sort();
            lines
        };
        let (before, after) = (play("f00"), play("f99"));
        let difference = before.iter().zip(&after).find(|(a, b)| a != b);
        assert_eq!((difference, before.len()), (None, after.len()), "seed {seed}");
    }
}

/// Dice are left out, since each id has its own.
#[test]
fn renaming_the_fighters_of_a_group_changes_nothing() {
    let chaser = "tree: {or: [with_token: {seq: [approach: 1.2, play: m0]}, seq: [approach: 1.5, play: m1], seq: [if: n > 1, strafe: left], surround: 2]}}\n";
    let mut shared_frames = 0;
    for seed in 0..crate::rounds::rounds(400) {
        let (size, rng) =
            (if seed % 40 == 0 { 24 } else { 3 + seed as usize % 6 }, &mut fastrand::Rng::with_seed(seed));
        let (mut text, mut fighters) = content(seed, size, 300, false);
        // Bodies of one size that touch a third would be exactly as far from it.
        for (index, line) in fighters.iter_mut().enumerate() {
            let (base, radius) = (&line[line.find("character: ").unwrap() + 11..][..2], 0.2 + rng.f32() * 0.3);
            text =
                text.replace("encounters:", &format!("  k{index}: {{extends: {base}, radius: {radius}}}\nencounters:"));
            *line = line.replace(&format!("character: {base}"), &format!("character: k{index}"));
        }
        for line in fighters.iter_mut().skip(seed as usize % 2).step_by(1 + seed as usize % 3) {
            // Each stops at a distance of its own, since an exact tie does go by name.
            let chaser = chaser
                .replace("1.2", &(1.2 + rng.f32() / 9.0).to_string())
                .replace("1.5,", &format!("{},", 1.5 + rng.f32() / 9.0));
            *line = line.split("tree: ").next().unwrap().split("script: ").next().unwrap().to_owned() + &chaser;
        }
        let play = |order: &[usize]| {
            let lines =
                fighters.iter().zip(order).map(|(line, place)| line.replacen('f', &format!("n{place:02}_f"), 1));
            let mut fight = start(&Project::from_text(&(text.clone() + &lines.collect::<String>())).unwrap(), seed);
            let unnamed =
                |text: String| order.iter().fold(text, |text, place| text.replace(&format!("n{place:02}_"), ""));
            let records = fight.play().into_iter().filter(|record| record.event != "finished");
            let mut lines: Vec<_> = records.map(|record| unnamed(format!("{:3} {record}", record.frame))).collect();
            let ends = fight.world().fighters().zip(fight.fighters());
            lines.extend(
                ends.map(|(it, (name, _))| unnamed(format!("end {name} {:?} {}", it.position(), it.posture()))),
            );
            lines.sort();
            lines
        };
        let mut order: Vec<_> = (0..size).collect();
        let before = play(&order);
        rng.shuffle(&mut order);
        let after = play(&order);
        assert_eq!((before.iter().zip(&after).find(|(a, b)| a != b), before.len()), (None, after.len()), "seed {seed}");
        let hits: Vec<_> =
            before.iter().filter(|line| line.contains("event: hit")).map(|line| line.split(", by").next()).collect();
        shared_frames += hits.windows(2).filter(|pair| pair[0] == pair[1]).count();
    }
    assert!(shared_frames > 50, "only {shared_frames} frames had two hits on one victim");
}

#[test]
fn the_same_seed_gives_the_same_checksum_and_another_gives_another_fight() {
    let mut differing = 0;
    for seed in 0..100 {
        let play = |dice| start(&project(seed, size(seed), 200), dice).play();
        let (mut first, mut other) = (play(1), play(2));
        assert_eq!(first, play(1), "seed {seed}");
        assert_ne!(first.pop(), other.pop());
        differing += usize::from(first != other);
    }
    assert!(differing > 10, "only {differing} fights depended on their seed");
}

/// A restore wakes everyone, so the second world never sleeps.
#[test]
fn skipping_the_turns_of_those_who_see_nobody_changes_nothing() {
    for seed in 0..crate::rounds::rounds(400) {
        let (text, fighters) = content(seed, size(seed), 300, true);
        let (text, rng) = (text + &fighters.concat(), &mut fastrand::Rng::with_seed(seed));
        let short_sighted = (0..3).map(|index| format!("characters.c{index}.sight={}", rng.f32() * 1.5));
        let project = short_sighted
            .fold(Loader::from_texts(&[("a.yaml", &text)]), |it, set| it.set(&set))
            .project("a.yaml")
            .unwrap();
        let mut worlds = [(); 2].map(|()| riposte::World::new(&project.content, seed));
        let spawn = |world: &mut riposte::World| {
            project.encounters[0].fighters.iter().map(|it| world.spawn(&it.def).unwrap()).collect::<Vec<_>>()
        };
        let [ids, _] = worlds.each_mut().map(spawn);
        for frame in 0..300 {
            let (call, who, value) = (rng.u8(..120), ids[rng.usize(..ids.len())], rng.u8(..4));
            let snapshot = worlds[1].snapshot().unwrap();
            worlds[1].restore(&snapshot).unwrap();
            for world in &mut worlds {
                _ = match call {
                    0 => world.set_var(who, ["n", "grit"][frame % 2], value.into()),
                    1 => world.set_health(who, 30.0 * f32::from(value)),
                    2 => world.set_time_scale(who, value.into()),
                    3 => world.strike(who, "m0", [0.0; 3], None),
                    4..9 => world.finish_action(who, "vanish", value > 1),
                    _ => Ok(()),
                };
                world.step(&[]).unwrap();
            }
            assert_eq!(worlds[0].checksum(), worlds[1].checksum(), "seed {seed}, frame {frame}");
        }
    }
}
