//! Files that earlier releases wrote. Beside each snapshot is what its writer saw in it, and the events that followed.

use std::fmt::Write;

use riposte::load::Loader;
use riposte::sim::{Insight, Playback, Replay, Why};
use riposte::{Project, Snapshot, StoreError, World};

const SCENES: [&str; 6] = ["mid_move", "mid_air", "mid_parry", "tokens", "projectiles", "game_calls"];

fn scenes() -> Project {
    Project::load("tests/fixtures/format_1/scenes.yaml").unwrap()
}

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("tests/fixtures/{name}")).unwrap()
}

fn restored(name: &str, project: &Project) -> World {
    let mut world = World::new(&project.content, 99);
    world.restore(&Snapshot::from_bytes(&fixture(name), &project.content).unwrap()).unwrap();
    world
}

/// The world as it stands, and then the events of its next 55 frames.
fn story(world: &mut World) -> String {
    let mut text = format!("frame {}\n", world.frame());
    for it in world.fighters() {
        let doing = it.current_move().map(|it| format!("{} at {}", it.name, it.time));
        let flags = [
            ("airborne", it.is_airborne()),
            ("hitstun", it.in_hitstun()),
            ("blockstun", it.in_blockstun()),
            ("hitstop", it.in_hitstop()),
            ("guarding", it.is_guarding()),
            ("parrying", it.is_parrying()),
            ("armed", it.armed_against().is_some()),
        ];
        let flags: Vec<_> = flags.iter().filter(|(_, is)| *is).map(|(name, _)| *name).collect();
        let vars = ["wary", "phase", "patience", "skill", "verses"];
        let vars: Vec<_> = vars.iter().filter_map(|name| Some((name, it.var(name)?))).collect();
        _ = write!(text, "{:x} {} at {:?} facing {}, ", it.id().to_bits(), it.character(), it.position(), it.facing());
        _ = write!(text, "health {:.3}, posture {:.3}, combo {}, ", it.health(), it.posture(), it.combo());
        _ = writeln!(text, "{doing:?} {flags:?} {vars:?}");
    }
    for it in world.projectiles() {
        _ = writeln!(text, "{} of {:x} at {:?}, flying {:?}", it.name, it.id.owner.to_bits(), it.position, it.velocity);
    }
    for _ in 0..55 {
        world.step(&[]).unwrap();
        for event in world.events() {
            _ = writeln!(text, "{} {:x} {}", event.frame, event.who.to_bits(), event.kind.name());
        }
    }
    text
}

#[test]
fn snapshots_of_every_format_open_whole_and_fight_on() {
    let project = scenes();
    for format in ["format_1", "format_2"] {
        for scene in SCENES {
            let expected = String::from_utf8(fixture(&format!("format_1/{scene}.txt"))).unwrap();
            let mut world = restored(&format!("{format}/{scene}.snapshot"), &project);
            assert_eq!(story(&mut world), expected, "{format}/{scene}");
        }
    }
}

#[test]
fn a_snapshot_of_format_1_is_refused_with_edited_files_since_it_names_nothing() {
    let edited = Loader::from_disk().set("moves.bite.damage=1").project("tests/fixtures/format_1/scenes.yaml").unwrap();
    let refusal = Snapshot::from_bytes(&fixture("format_1/tokens.snapshot"), &edited.content).unwrap_err();
    assert_eq!(refusal, StoreError::OtherContent);
}

#[test]
fn replays_of_format_1_play_their_inputs() {
    let divergence = |name| {
        let replay = Replay::from_bytes(&fixture(name)).unwrap();
        assert!(replay.playback().is_none());
        replay.divergence(&replay.project().unwrap()).unwrap()
    };
    assert_eq!(divergence("format_1/third_hit.replay"), None);
    // Its wolves now steer round one another.
    assert!(divergence("format_1/pack_fight.replay").is_some_and(|frame| frame > 10));
}

#[test]
fn a_replay_of_format_2_shows_the_fight_that_was_recorded() {
    let replay = Replay::from_bytes(&fixture("format_2/pack_fight.replay")).unwrap();
    assert_eq!(retold(replay.playback().unwrap()), String::from_utf8(fixture("format_2/pack_fight.txt")).unwrap());
}

/// Its contacts, what its first fighter's tree did in the first two seconds, and how it ended.
fn retold(mut playback: Playback) -> String {
    let (mut why, mut text) = (Why::new(&playback, &playback.fighters()[0]).unwrap(), String::new());
    while !playback.is_over() {
        if let Some(Insight::Decided(it)) = why.step(&mut playback).first().filter(|_| playback.next_frame() < 120) {
            let stops: Vec<_> = it.stopped.iter().map(|stop| format!("{}: {}", stop.condition, stop.values)).collect();
            _ = writeln!(text, "{:?} at {} after {stops:?}", it.branch, it.line);
        }
        for record in playback.records().iter().filter(|it| ["hit", "died", "finished"].contains(&it.event)) {
            _ = writeln!(text, "{} {record}", record.frame);
        }
    }
    playback.standings().iter().fold(text, |text, it| text + &format!("{} has {}\n", it.name, it.health))
}

/// The replay holds the content of both. The snapshot is of its fight after 200 frames.
#[test]
fn a_snapshot_opens_with_the_files_in_a_replay() {
    let project = Replay::from_bytes(&fixture("format_1/brawl.replay")).unwrap().project().unwrap();
    let mut world = restored("format_1/brawl.snapshot", &project);
    assert_eq!(world.frame(), 200);
    assert!(crate::until(&mut world, 900, "hit").contains("hit"));
}
