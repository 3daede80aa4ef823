//! Saved games that are opened after the content has been patched.

use fastrand::Rng;
use riposte::load::Loader;
use riposte::{Error, FighterDef, Project, Snapshot, StoreError, World};

use crate::random_content::content;
use crate::snapshots::under_way;
use crate::{goblin, goblin_fight, until};

/// Changes values, and adds, removes and reorders moves, vars, hurtboxes and branches.
fn patched(text: &str, rng: &mut Rng) -> String {
    let edits = [
        ("damage: 1", "damage: 3"),
        ("recovery: 1", "recovery: 2"),
        ("reaction: ", "reaction: 1"),
        ("wait: 7", "wait: 12"),
        ("approach: 1", "approach: 2"),
        ("moves:\n", "moves:\n  a0: {windup: 3}\n"),
        ("characters:\n", "characters:\n  archer: {}\n"),
        // The move is gone, and another that sorts first takes its part.
        ("m1", "b1"),
        ("m5", "b5"),
        ("vars: {n: 1", "vars: {a: true, n: 2"),
        (", spare: 3", ""),
        ("{shield: ", "{cape: {}, shield: "),
        ("plate", "mail"),
        ("{or: [", "{or: [failure, "),
        ("{select: [", "{select: [wait: 2, "),
        (", face]", "]"),
        ("{race: [", "{select: ["),
    ];
    let picked = edits.into_iter().filter(|_| rng.u8(..4) == 0);
    let text = picked.fold(text.to_owned(), |text, (from, to)| text.replace(from, to));
    let mut lines: Vec<_> = text.lines().collect();
    rng.shuffle(&mut lines[2..8]);
    lines.join("\n")
}

#[test]
fn a_save_opened_after_a_patch_is_the_old_fight_reloaded() {
    let (mut halted, mut kept) = (0, 0);
    for seed in 0..300 {
        let (text, fighters) = content(seed, if seed % 20 == 0 { 24 } else { 4 }, 100, true);
        // A reload runs the `finally` of a tree that it replaces, which a save cannot.
        let fighters = fighters.concat().replace("{finally: {do:", "{if_else: {if:");
        let text = text.replace("vars: {n: 1", "vars: {n: 1, spare: 3") + &fighters;
        let [old, new] =
            [text.clone(), patched(&text, &mut Rng::with_seed(seed))].map(|it| Project::from_text(&it).unwrap());
        let mut reloaded = under_way(&old, seed);
        let (snapshot, before) = (reloaded.snapshot().unwrap(), reloaded.clone());
        reloaded.reload(&new.content).unwrap();

        let save = Snapshot::from_bytes(&snapshot.to_bytes(), &new.content).unwrap();
        assert_eq!(save.was_saved_with(&new.content), old.content.fingerprint() == new.content.fingerprint());
        let [mut loaded, mut rolled_back] = [save, snapshot].map(|snapshot| {
            let mut world = World::new(&new.content, 0);
            world.restore(&snapshot).unwrap();
            world
        });
        for (was, is) in before.fighters().zip(loaded.fighters()) {
            assert_eq!(
                (was.position(), was.health(), was.var("n")),
                (is.position(), is.health(), is.var("n")),
                "seed {seed}"
            );
            let [was, is] = [was, is].map(|it| it.current_move().map(|it| it.name));
            let is_gone = was.is_some_and(|name| {
                new.content.fingerprint() != old.content.fingerprint() && ["m1", "m5"].contains(&&*name)
            });
            assert!(is == was || is.is_none() && is_gone, "seed {seed}");
            (halted, kept) = (halted + usize::from(is != was), kept + usize::from(is.is_some()));
        }
        for _ in 0..60 {
            [&mut reloaded, &mut loaded, &mut rolled_back].into_iter().for_each(|world| world.step(&[]).unwrap());
            for world in [&loaded, &rolled_back] {
                assert_eq!((world.events(), world.checksum()), (reloaded.events(), reloaded.checksum()), "seed {seed}");
            }
        }
    }
    assert!(halted > 10 && kept > 100, "{halted} moves were removed under their fighters, and {kept} kept");
}

#[test]
fn a_patch_of_what_is_not_in_the_save_changes_neither_the_fight_nor_its_checksum() {
    let (mut world, ..) = goblin_fight(&goblin());
    until(&mut world, 62, "");
    let patch = |path: &str| match path {
        "patch.yaml" => Ok("include: trees/elite_goblin.yaml\nmoves: {arrow: {}}\ncharacters: {archer: {}}".into()),
        _ => std::fs::read(path),
    };
    let content = Loader::from_fn(patch).set("moves.cleave.damage=1").project("patch.yaml").unwrap().content;
    let save = Snapshot::from_bytes(&world.snapshot().unwrap().to_bytes(), &content).unwrap();
    assert!(save.was_saved_with(world.content()) && !save.was_saved_with(&content));
    let mut patched = World::new(&content, 0);
    patched.restore(&save).unwrap();
    for frame in [62, 63, 300] {
        let [a, b] = [&mut world, &mut patched].map(|world| (until(world, frame, "hit blocked"), world.checksum()));
        assert_eq!(a, b);
    }
}

#[test]
fn a_missing_character_or_tree_is_refused_by_name_and_the_world_is_left_alone() {
    let text = "characters: {orc: {}, imp: {}}\nencounters: {e: {fighters: {f: {character: orc, tree: face}}}}";
    let project = Project::from_text(text).unwrap();
    let mut world = World::new(&project.content, 0);
    world.spawn(&project.encounters[0].fighters[0].def).unwrap();
    let imp = world.spawn(&FighterDef::new("imp")).unwrap();
    let open = |world: &World, text: &str| {
        Snapshot::from_bytes(&world.snapshot().unwrap().to_bytes(), &Project::from_text(text).unwrap().content)
            .map(drop)
    };
    let without_imp = text.replace(", imp: {}", "");
    assert_eq!(open(&world, &without_imp), Err(StoreError::NoSuchCharacter("imp".into())));
    let message = open(&world, &text.replace(", tree: face", "")).unwrap_err().to_string();
    assert!(message.contains("a fighter of `orc` that runs the tree `encounters.e.f`"), "{message}");

    let mut other = World::new(&Project::from_text(&without_imp).unwrap().content, 7);
    let before = other.checksum();
    assert_eq!(other.restore(&world.snapshot().unwrap()), Err(Error::NoSuchCharacter("imp".into())));
    assert_eq!(other.checksum(), before);
    world.despawn(imp).unwrap();
    assert_eq!(open(&world, &without_imp), Ok(()));
}

#[test]
fn the_checksum_notices_each_thing_that_a_game_can_change() {
    let (mut world, knight, goblin) = goblin_fight(&goblin());
    until(&mut world, 12, "");
    type Change<'a> = &'a dyn Fn(&mut World) -> Result<(), Error>;
    let changes: [Change; 9] = [
        &|_| Ok(()),
        &|world| world.set_var(goblin, "wary", 1.0),
        &|world| world.set_health(knight, 149.999),
        &|world| world.set_time_scale(knight, 0.5),
        &|world| world.set_target(goblin, Some(knight)),
        &|world| world.teleport(knight, [0.0, 0.0, 1e-3], 0.0),
        &|world| world.disarm_counter(goblin),
        &|world| world.strike(knight, "jab_1", [0.0, 0.0, 1.0], None),
        &|world| world.despawn(knight),
    ];
    let checksums = changes.map(|change| {
        let mut world = world.clone();
        change(&mut world).unwrap();
        world.checksum()
    });
    assert_eq!(std::collections::HashSet::from(checksums).len(), changes.len());
}
