//! Rollback, and snapshots and replays as bytes.

use std::collections::HashSet;

use riposte::sim::{Fight, Replay};
use riposte::{FighterDef, Project, Snapshot, StoreError, World};

use crate::random_content::project;
use crate::rounds::rounds;
use crate::{goblin, goblin_fight};

/// A random fight 100 frames in, with its scripts' buttons still held.
pub fn under_way(project: &Project, seed: u64) -> World {
    let mut fight = Fight::new(&project.content, &project.encounters[0], seed).unwrap();
    fight.play();
    fight.world().clone()
}

/// The envelope's hash is no defence against someone who means it.
pub fn resealed(mut bytes: Vec<u8>) -> Vec<u8> {
    let (length, hash) = (bytes.len() as u64 - 28, xxhash_rust::xxh3::xxh3_64(&bytes[28..]));
    bytes.splice(12..28, length.to_le_bytes().into_iter().chain(hash.to_le_bytes()));
    bytes
}

#[test]
fn a_rewound_or_stored_world_plays_on_with_the_same_events_and_keys() {
    for seed in 0..120 {
        let fighters = if seed % 8 == 0 { 30 } else { 4 };
        let mut world = under_way(&project(seed, fighters, 100), seed);
        let mut snapshot = world.snapshot().unwrap();
        let fresh = project(seed, fighters, 100).content;
        let mut elsewhere = World::new(&fresh, 999);
        elsewhere.restore(&Snapshot::from_bytes(&snapshot.to_bytes(), &fresh).unwrap()).unwrap();
        let mut keys = HashSet::new();
        for _ in 0..40 {
            world.snapshot_into(&mut snapshot).unwrap();
            (0..3).for_each(|_| world.step(&[]).unwrap());
            let first = world.fighters().next().unwrap().id();
            world.despawn(first).unwrap();
            (0..2).for_each(|_| _ = world.spawn(&FighterDef::new("c0")).unwrap());
            world.decide(&[]).unwrap();
            world.restore(&snapshot).unwrap();
            assert_eq!(world.events(), []);
            for world in [&mut world, &mut elsewhere] {
                world.step(&[]).unwrap();
            }
            assert_eq!((world.events(), world.checksum()), (elsewhere.events(), elsewhere.checksum()), "seed {seed}");
            assert!(world.events().iter().all(|event| keys.insert(event.key())), "seed {seed}");
        }
    }
}

#[test]
fn bytes_that_are_truncated_corrupted_or_newer_are_refused_by_cause() {
    let project = goblin();
    let bytes = goblin_fight(&project).0.snapshot().unwrap().to_bytes();
    let refusal = |bytes: &[u8]| Snapshot::from_bytes(bytes, &project.content).unwrap_err();
    for length in 0..bytes.len() {
        assert_eq!(refusal(&bytes[..length]), StoreError::Truncated("snapshot"));
    }
    for index in 0..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[index] ^= 4;
        match index {
            ..8 => assert_eq!(refusal(&flipped), StoreError::WrongKind("snapshot")),
            8..12 => assert!(matches!(refusal(&flipped), StoreError::Newer { known: 2, .. })),
            _ => assert_eq!(refusal(&flipped), StoreError::Corrupted("snapshot"), "byte {index}"),
        }
    }
    assert_eq!(Replay::from_bytes(&bytes).unwrap_err().to_string(), "this is not a Riposte replay");

    let at = bytes.windows(6).position(|it| it == b"health").unwrap();
    let mut later = bytes.clone();
    later[at..at + 6].copy_from_slice(b"wealth");
    let message = refusal(&resealed(later)).to_string();
    assert!(message.contains("this release cannot have written: unknown field `wealth`"), "{message}");
    let doubled = resealed([&bytes[..], &bytes[28..]].concat());
    assert!(refusal(&doubled).to_string().ends_with("the world's record is out of place"));
}

#[test]
fn the_fingerprint_follows_meaning_and_not_spelling() {
    let fingerprint = |text: &str| Project::from_text(text).unwrap().content.fingerprint();
    let plain = "moves: {a: {windup: 9, reach: 1}, b: {}}\ncharacters: {c: {vars: {m: 0, n: 1}, tree: {seq: [wait: 3, if: n < 2]}}}";
    let respelt = "
characters: {c: {tree: {SEQ: [wait: 50ms, {if: (n<2.0), label: low}]}, health: 100, vars: {n: 1, m: 0}}}
moves: {b: , a: {extends: b, reach: 1.0, windup: 0.15s}}
encounters: {e: {fighters: {f: {character: c, tree: face}}}}";
    assert_eq!(fingerprint(plain), fingerprint(respelt));
    for (from, to) in [
        ("windup: 9", "windup: 8"),
        ("windup", "recovery"),
        ("n: 1", "n: 2"),
        ("wait: 3", "wait: forever"),
        ("n < 2", "m < 2"),
        ("n < 2", "n <= 2"),
        ("seq", "and"),
        ("b:", "d:"),
    ] {
        assert_ne!(fingerprint(plain), fingerprint(&plain.replace(from, to)), "{to}");
    }
}

pub fn mangled(bytes: &[u8], rng: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..rng.u8(1..4) {
        let at = rng.usize(28..bytes.len());
        match rng.u8(..8) {
            0 => _ = bytes.splice(at..=at, [0xff, 0xff, 0xff, 0xff, 0x0f]),
            1 => _ = bytes.splice(at..=at, [0xfe, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x01]),
            2..5 => bytes[at] = rng.u8(..4),
            _ => bytes[at] = rng.u8(..),
        }
    }
    resealed(bytes)
}

#[test]
fn a_forged_snapshot_is_refused_or_plays_without_a_panic() {
    let (mut opened, mut refused) = (0, 0);
    for seed in 0..rounds(40) {
        let (project, rng) =
            (project(seed, if seed % 10 == 0 { 18 } else { 3 }, 100), &mut fastrand::Rng::with_seed(seed));
        let mut world = under_way(&project, seed);
        let bytes = world.snapshot().unwrap().to_bytes();
        for _ in 0..400 {
            let Ok(snapshot) = Snapshot::from_bytes(&mangled(&bytes, rng), &project.content) else {
                refused += 1;
                continue;
            };
            world.restore(&snapshot).unwrap();
            (0..30).for_each(|_| world.step(&[]).unwrap());
            opened += 1;
        }
    }
    assert!(opened > 500 && refused > 500, "{opened} opened, {refused} refused");
}

#[test]
fn in_a_crowd_a_restore_finds_a_fighter_whose_slot_another_team_has_used_since() {
    let project = Project::from_text("characters: {watcher: {tree: face}}").unwrap();
    let mut world = World::new(&project.content, 0);
    let def = |team: &str, x, z| riposte::FighterDef {
        team: Some(team.into()),
        at: [x, 0.0, z],
        ..riposte::FighterDef::new("watcher")
    };
    for (team, z) in [("red", 50.0), ("blue", 90.0)] {
        (0..20u8).for_each(|x| _ = world.spawn(&def(team, f32::from(x) * 2.0, z)).unwrap());
    }
    let [red, blue] = [def("red", 0.0, 0.0), def("blue", 9.0, 0.0)].map(|def| world.spawn(&def).unwrap());
    let snapshot = world.snapshot().unwrap();
    world.despawn(blue).unwrap();
    world.spawn(&def("red", 9.0, 0.0)).unwrap();
    world.step(&[]).unwrap();
    world.restore(&snapshot).unwrap();
    (0..10).for_each(|_| world.step(&[]).unwrap());
    assert_eq!(world.fighter(red).unwrap().facing(), 90.0);
}
