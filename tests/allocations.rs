//! A steady frame allocates nothing. This is a program of its own, with one test, because the count is global.

use std::alloc::System;

use riposte::{Button, Command, FighterDef, Input, Project, World};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn allocations(work: impl FnOnce()) -> usize {
    let region = Region::new(ALLOCATOR);
    work();
    region.change().allocations + region.change().reallocations
}

#[test]
fn steps_snapshots_checksums_and_restores_allocate_nothing() {
    let mut kinds = std::collections::BTreeSet::new();
    for (file, enemy) in
        [("elite_goblin", "elite_goblin"), ("duellist", "duellist"), ("warlord", "warlord"), ("wolf_pack", "wolf")]
    {
        for pairs in [1, 3, 150] {
            let project = Project::load(format!("trees/{file}.yaml")).unwrap();
            let mut world = World::new(&project.content, 1);
            let player = world.spawn(&FighterDef { at: [0.0, 0.0, -1.0], ..FighterDef::new("knight") }).unwrap();
            for pair in 0..pairs {
                let [x, z] = [pair % 12, pair / 12].map(|step| step as f32 * 4.0);
                let bot = ["juggler", "masher", "parrier", "turtle", "poker"][pair % 5];
                world
                    .spawn(&FighterDef { at: [x, 0.0, z], team: Some("bots".into()), ..FighterDef::new(bot) })
                    .unwrap();
                world.spawn(&FighterDef { at: [x, 0.0, z + 2.0], ..FighterDef::new(enemy) }).unwrap();
            }
            // The history of late reactors fills, and the broad phase sizes its own buffers.
            (0..60).for_each(|_| world.step(&[]).unwrap());
            let mut snapshot = world.snapshot().unwrap();
            for frame in 0..900 {
                let press = (frame % 20 == 0).then(|| Input::new(player, Command::Press(Button::Attack)));
                assert_eq!(
                    allocations(|| world.step(press.as_slice()).unwrap()),
                    0,
                    "{file} with {pairs} pairs, frame {frame}"
                );
                kinds.extend(world.events().iter().map(|event| event.kind.name()));
            }
            world.snapshot_into(&mut snapshot).unwrap();
            let rollback = || {
                world.snapshot_into(&mut snapshot).unwrap();
                world.step(&[]).unwrap();
                std::hint::black_box(world.checksum());
                world.restore(&snapshot).unwrap();
            };
            assert_eq!(allocations(rollback), 0, "{file} with {pairs} pairs");
        }
    }
    assert!(
        ["countered", "parried", "launched", "died", "guard_broken"].iter().all(|kind| kinds.contains(kind)),
        "{kinds:?}"
    );
    assert_eq!(allocations(|| drop(std::hint::black_box(Box::new(1)))), 1);
}
