//! What must stay the same: in every process, on every processor and in every later release.

#[path = "../common/checksums.rs"]
mod checksums;

use riposte::sim::Replay;
use riposte::{Snapshot, World};

#[test]
fn the_shipped_encounters_end_on_their_pinned_checksums() {
    let found = checksums::checksums();
    assert!(
        found == checksums::PINNED,
        "if the fights are meant to change, say why, and put this in tests/fixtures/checksums.txt:\n{found}"
    );
}

/// The replay holds the content of both fixtures. The snapshot is of its fight after 200 frames.
#[test]
fn a_replay_and_a_snapshot_of_format_1_open_and_play_on() {
    let replay = Replay::from_bytes(include_bytes!("../fixtures/format_1.replay")).unwrap();
    let project = replay.project().unwrap();
    assert_eq!(replay.divergence(&project).unwrap(), None);

    let mut fight =
        riposte::sim::Fight::new(&project.content, &replay.encounter(&project).unwrap(), replay.seed()).unwrap();
    (0..200).for_each(|_| assert!(fight.step()));
    let (mut played, mut restored) = (fight.world().clone(), World::new(&project.content, 0));
    restored
        .restore(&Snapshot::from_bytes(include_bytes!("../fixtures/format_1.snapshot"), &project.content).unwrap())
        .unwrap();
    let kinds = "hit blocked parried countered died";
    let story = crate::until(&mut played, 900, kinds);
    assert!(story.contains("hit"));
    assert_eq!((crate::until(&mut restored, 900, kinds), restored.checksum()), (story, played.checksum()));
}
