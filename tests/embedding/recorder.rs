//! `watch`, `why` and the recorder, in a running game.

use std::time::Duration;

use riposte::sim::{Replay, Why};
use riposte::{Error, FighterDef, World};

use crate::{goblin, goblin_fight, until};

#[test]
fn why_tells_the_latest_tick_of_a_watched_fighter_and_changes_nothing() {
    let (mut world, knight, goblin) = goblin_fight(&goblin());
    let mut unwatched = world.clone();
    assert_eq!(world.why(goblin), Err(Error::NotWatched));
    [goblin, knight].into_iter().for_each(|who| world.watch(who, true).unwrap());
    assert_eq!(world.why(goblin), Ok(None));
    // Hit-stop holds it from frame 33 on, and it keeps the tick before that.
    assert_eq!(until(&mut world, 35, "blocked"), until(&mut unwatched, 35, "blocked"));
    let text = world.why(goblin).unwrap().unwrap().to_string();
    assert!(text.starts_with("took ") && text.contains("combo is 1, the limit is 3"), "{text}");
    assert_eq!((world.why(knight), world.checksum()), (Ok(None), unwatched.checksum()));
}

/// The first frame, the fighters, and each event as `frame event`.
fn shown(world: &World) -> (u64, String, Vec<String>) {
    let mut playback = Replay::from_bytes(&world.recording().unwrap().to_bytes()).unwrap().playback().unwrap();
    let (first, mut lines) = (playback.next_frame(), Vec::new());
    while playback.step() {
        lines.extend(playback.records().iter().map(|it| format!("{} {}", it.frame, it.event)));
    }
    (first, playback.fighters().iter().map(|it| it.as_str()).collect::<Vec<_>>().join(" "), lines)
}

#[test]
fn it_keeps_the_last_seconds_with_those_who_came_and_went() {
    let (mut world, knight, _) = goblin_fight(&goblin());
    assert_eq!(world.recording().err(), Some(Error::NotRecorded));
    world.record(Duration::from_secs(3)).unwrap();
    let mut lines = Vec::new();
    for frame in 1..500 {
        world.set_health(knight, 150.0).unwrap();
        if [100, 400].contains(&frame) {
            world.spawn(&FighterDef { at: [3.0, 0.0, 0.0], ..FighterDef::new("elite_goblin") }).unwrap();
        } else if frame == 350 {
            world.despawn(world.fighters().last().unwrap().id()).unwrap();
        }
        world.step(&[]).unwrap();
        lines.extend(
            world.events().iter().filter(|it| it.frame >= 320).map(|it| format!("{} {}", it.frame, it.kind.name())),
        );
    }
    lines.push("499 finished".into());
    assert_eq!(shown(&world), (320, "elite_goblin#1 elite_goblin#2 elite_goblin#3 knight".into(), lines));

    let replay = world.recording().unwrap();
    let mut playback = replay.playback().unwrap();
    assert!(!Why::new(&playback, "elite_goblin#1").unwrap().step(&mut playback).is_empty());
    assert!(replay.divergence(&replay.project().unwrap()).unwrap_err().to_string().contains("a game recorded it"));
    world.record(Duration::ZERO).unwrap();
    assert_eq!(world.recording().err(), Some(Error::NotRecorded));
}

#[test]
fn frames_that_were_rolled_back_are_not_shown() {
    let (mut world, _, goblin) = goblin_fight(&goblin());
    world.record(Duration::from_secs(10)).unwrap();
    let mut straight = world.clone();
    until(&mut world, 100, "");
    let snapshot = world.snapshot().unwrap();
    world.hurt(goblin, 5.0, None).unwrap();
    until(&mut world, 300, "");
    world.restore(&snapshot).unwrap();
    [&mut world, &mut straight].into_iter().for_each(|it| _ = until(it, 200, ""));
    assert_eq!(shown(&world), shown(&straight));
}
