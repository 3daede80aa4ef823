//! A snapshot is refused, or it fights on and can be saved again.
#![no_main]

use std::sync::LazyLock;

use riposte::{Content, Project, Snapshot, World};

static CONTENT: LazyLock<Content> = LazyLock::new(|| {
    Project::load(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/format_1/scenes.yaml")).unwrap().content
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let opened = riposte_fuzz::sealed(b"RIPOSTEs", input).and_then(|file| Snapshot::from_bytes(&file, &CONTENT).ok());
    let Some(snapshot) = opened else { return };
    let [mut world, mut again] = [0, 1].map(|seed| World::new(&CONTENT, seed));
    world.restore(&snapshot).unwrap();
    again.restore(&Snapshot::from_bytes(&snapshot.to_bytes(), &CONTENT).unwrap()).unwrap();
    assert_eq!(world.checksum(), again.checksum());
    (0..40).for_each(|_| world.step(&[]).unwrap());
    world.snapshot().unwrap().to_bytes();
});
