//! A steady frame allocates nothing, and checking keeps nothing.
//!
//! This is a program of its own, with one test, because the count is global.

use std::alloc::System;

use riposte::load::Loader;
use riposte::{Arena, Button, Command, FighterDef, Input, Pillar, Project, Walls, World};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn allocations(work: impl FnOnce()) -> usize {
    let region = Region::new(ALLOCATOR);
    work();
    region.change().allocations + region.change().reallocations
}

#[test]
fn memory_is_neither_asked_for_nor_kept_without_need() {
    steps_snapshots_checksums_and_restores_allocate_nothing();
    half_typed_names_are_not_kept();
}

/// Every name in the file is new each time. With a `mistake` it does not load.
fn half_typed(round: usize, mistake: &str) -> String {
    let text = "
moves: {jab_N: {windup: 3, active: 1, reach: 1, tags: [tag_N], cues: [cue_N], sweep: {up: 0}MISTAKE}}
actions: {vanish_N: {}}
trees:
  poke_N: {params: {with_N: jab_N}, root: {seq: [if: var_N > 0, vanish_N, emit: signal_N, block: box_N, play: $with_N]}}
characters:
  thug_N: {team: team_N, vars: {var_N: 1}, hurtboxes: {box_N: {}}, tree: poke_N}
encounters:
  duel_N: {fighters: {a_N: {character: thug_N}, b_N: {character: thug_N, team: b_N, script: [{at: 0, play: jab_N}]}}}
tests:
  sentence_N: {encounter: duel_N, expect: [{event: signal, who: a_N, name: signal_N}]}
";
    text.replace("MISTAKE", mistake).replace("_N", &format!("_{round}"))
}

fn half_typed_names_are_not_kept() {
    let edit = |round| {
        assert!(Project::from_text(&half_typed(round, ", next: ja")).is_err());
        assert_eq!(Loader::from_texts(&[("a.yaml", &half_typed(round, ""))]).check("a.yaml"), []);
    };
    (0..50).for_each(edit);
    let region = Region::new(ALLOCATOR);
    (50..550).for_each(edit);
    let kept = region.change().bytes_allocated as i64 - region.change().bytes_deallocated as i64;
    assert!(kept < 4000, "500 edits kept {kept} bytes");
    let project = Project::from_text(&half_typed(1000, "")).unwrap();
    edit(1001);
    assert_eq!(project.content.characters().next().unwrap().as_str(), "thug_1000");
}

fn steps_snapshots_checksums_and_restores_allocate_nothing() {
    let mut kinds = std::collections::BTreeSet::new();
    for (file, enemy) in [
        ("elite_goblin", "elite_goblin"),
        ("duellist", "duellist"),
        ("warlord", "warlord"),
        ("wolf_pack", "wolf"),
        ("sentinel", "sentinel"),
        ("sword_master", "sword_master"),
        ("pit_brawl", "thug"),
        ("pit_brawl", "archer"),
        ("sentry", "sentry"),
    ] {
        for pairs in [1, 3, 150] {
            let project = Project::load(format!("trees/{file}.yaml")).unwrap();
            let mut world = World::new(&project.content, 1);
            let player = world.spawn(&FighterDef { at: [0.0, 0.0, -1.0], ..FighterDef::new("knight") }).unwrap();
            let pillars = vec![Pillar { at: [2.0, 0.0, 1.0], radius: 0.5 }; 64];
            let arena = Arena { walls: Some(Walls::Size([90.0, 102.0])), pillars };
            world.set_arena(&if ["thug", "archer"].contains(&enemy) { arena } else { Arena::default() }).unwrap();
            for pair in 0..pairs {
                let [x, z] = [pair % 12, pair / 12].map(|step| step as f32 * 4.0);
                let bot = ["juggler", "masher", "parrier", "turtle", "poker"][pair % 5];
                let bot = if pair % 2 == 0 && project.content.characters().any(|it| it == "veteran") {
                    "veteran"
                } else {
                    bot
                };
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
