//! Recordings: showing them, and playing their inputs again.

use std::io::{Read, Write};

use riposte::Project;
use riposte::internal::Recording;
use riposte::load::Loader;
use riposte::sim::{Playback, Replay, Why};

use crate::random_content::project;
use crate::rounds::rounds;
use crate::snapshots::{mangled, resealed};

/// All that the tools show of a fight: its events, what `--why` says of its first fighter, its end and its page.
pub fn shown(start: impl Fn() -> Playback) -> (Vec<String>, String) {
    let (mut playback, mut lines) = (start(), Vec::new());
    let mut why = Why::new(&playback, &playback.fighters()[0]).unwrap();
    while !playback.is_over() {
        lines.extend(why.step(&mut playback).iter().map(|insight| format!("{insight:?}")));
        lines.extend(playback.records().iter().map(|record| format!("{} {record}", record.frame)));
    }
    lines.push(format!("{:?}", playback.standings()));
    let mut playback = start();
    let mut film = Recording::new(&playback);
    while film.step(&mut playback) {}
    (lines, serde_json::to_string(&film.chunk()).unwrap())
}

fn stored(project: &Project, encounter: &str, seed: u64) -> Vec<u8> {
    Replay::record(project, project.encounter(Some(encounter)).unwrap(), seed).unwrap().to_bytes()
}

#[test]
fn a_recording_shows_all_that_the_fight_itself_does() {
    for seed in 0..40 {
        let project = project(seed, 2 + seed as usize % 5, 150);
        let replay = Replay::from_bytes(&stored(&project, "fight", seed)).unwrap();
        let played = shown(|| Playback::new(&project, &project.encounters[0], seed).unwrap());
        assert_eq!(shown(|| replay.playback().unwrap()), played, "seed {seed}");
        assert_eq!(replay.divergence(&replay.project().unwrap()).unwrap(), None, "seed {seed}");
    }
}

#[test]
fn its_inputs_diverge_on_the_first_frame_that_an_edit_changes() {
    let replay = Replay::from_bytes(&stored(&crate::goblin(), "third_hit", 0)).unwrap();
    let divergence =
        |edit: &str| replay.divergence(&Loader::from_disk().set(edit).project("trees/elite_goblin.yaml").unwrap());
    for (edit, frame) in [
        ("moves.poke_dash.damage=26", Some(81)),
        ("moves.cleave.damage=1", None),
        ("characters.elite_goblin.repel.push=0.51", Some(59)),
        ("encounters.third_hit.fighters.goblin.character=knight", Some(0)),
        ("encounters.third_hit.frames=140", Some(139)),
        ("encounters.third_hit.frames=160", Some(149)),
    ] {
        assert_eq!(divergence(edit).unwrap(), frame, "{edit}");
    }
}

#[test]
fn a_minute_of_any_shipped_duel_takes_under_200_kilobytes() {
    for (file, enemy, encounter) in [
        ("elite_goblin", "elite_goblin", "goblin_duel"),
        ("duellist", "duellist", "duellist_duel"),
        ("warlord", "warlord", "warlord_duel"),
    ] {
        let tough = |name| format!("characters.{name}.health=1e6");
        let project = Loader::from_disk()
            .set(&tough("knight"))
            .set(&tough(enemy))
            .set(&format!("encounters.{encounter}.frames=60s"))
            .project(format!("trees/{file}.yaml"))
            .unwrap();
        let bytes = stored(&project, encounter, 0);
        let mut playback = Replay::from_bytes(&bytes).unwrap().playback().unwrap();
        assert_eq!(std::iter::from_fn(|| playback.step().then_some(())).count(), 3600);
        println!("{encounter}: {} bytes", bytes.len());
        assert!(bytes.len() < 200_000, "{encounter}: {} bytes", bytes.len());
    }
}

/// The replay with one of its two deflated parts changed.
fn forged(bytes: &[u8], part: &str, change: impl FnOnce(Vec<u8>) -> Vec<u8>) -> Vec<u8> {
    let mut body: std::collections::BTreeMap<String, serde_bytes::ByteBuf> =
        rmp_serde::from_slice(&bytes[28..]).unwrap();
    let (mut inflated, mut deflated) =
        (Vec::new(), flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::fast()));
    flate2::read::DeflateDecoder::new(&body[part][..]).read_to_end(&mut inflated).unwrap();
    deflated.write_all(&change(inflated)).unwrap();
    body.insert(part.into(), deflated.finish().unwrap().into());
    resealed([&bytes[..28], &rmp_serde::to_vec(&body).unwrap()].concat())
}

#[test]
fn a_forged_replay_is_refused_or_shown_and_played_without_a_panic() {
    let (mut opened, mut refused) = (0, 0);
    for seed in 0..rounds(8) {
        let (bytes, rng) = (stored(&project(seed, 3, 60), "fight", seed), &mut fastrand::Rng::with_seed(seed));
        for part in ["header", "frames"].repeat(30) {
            let bytes = forged(&bytes, part, |part| mangled(&[&[0; 28], &part[..]].concat(), rng).split_off(28));
            let Ok(replay) = Replay::from_bytes(&bytes) else {
                refused += 1;
                continue;
            };
            shown(|| replay.playback().unwrap());
            _ = replay.project().map(|project| replay.divergence(&project));
            opened += 1;
        }
    }
    assert!(opened > 20 && refused > 20, "{opened} opened, {refused} refused");
}

#[test]
fn a_replay_that_inflates_without_end_is_refused() {
    let bytes = stored(&crate::goblin(), "third_hit", 0);
    let refusal =
        |part, filler: Vec<u8>| Replay::from_bytes(&forged(&bytes, part, |_| filler)).unwrap_err().to_string();
    // Frames in which nothing happens, and then a text that claims 4 GB.
    assert!(refusal("frames", vec![0x80; 700_000]).ends_with("it is longer than an hour"));
    assert!(
        refusal("header", [&[0x81, 0xdb, 0xff, 0xff, 0xff, 0xff][..], &[b'a'; 1000]].concat())
            .contains("cannot have written")
    );
}
