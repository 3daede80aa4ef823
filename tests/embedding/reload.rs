//! Hot reload.

use riposte::load::Loader;
use riposte::sim::Fight;
use riposte::{Content, Error, FighterDef, Project, World};

use crate::random_content::project;
use crate::{goblin, goblin_fight, until};

fn content(text: &str) -> Content {
    Project::from_text(text).unwrap().content
}

#[test]
fn an_edit_takes_effect_mid_fight_and_fighters_keep_their_place_health_and_vars() {
    let (mut world, knight, goblin) = goblin_fight(&goblin());
    world.set_var(goblin, "wary", 1.0).unwrap();
    world.set_health(knight, 77.0).unwrap();
    until(&mut world, 25, "");
    let edited = Loader::from_disk().set("trees.elite_goblin.hits=2").project("trees/elite_goblin.yaml").unwrap();
    let place = world.fighter(goblin).unwrap().position();
    world.reload(&edited.content).unwrap();
    let (knight, goblin) = (world.fighter(knight).unwrap(), world.fighter(goblin).unwrap());
    assert_eq!((knight.health(), goblin.position(), goblin.var("wary"), goblin.combo()), (77.0, place, Some(1.0), 1.0));
    assert_eq!(until(&mut world, 40, "blocked countered"), "32 blocked, 37 countered");
}

const CHANTERS: &str = "
actions: {chant: {}}
moves: {bow: {windup: 50}}
characters:
  abbot: {vars: {n: 1}, tree: {seq: [emit: a, chant]}}
  monk: {hurtboxes: {robe: {}}, tree: {seq: [emit: b, and: [chant, play: bow, isolate_hurtbox: robe]]}}";

fn chanters() -> World {
    let mut world = World::new(&content(CHANTERS), 0);
    for (name, x) in [("abbot", 0.0), ("monk", 2.0)] {
        world.spawn(&FighterDef { at: [x, 0.0, 0.0], ..FighterDef::new(name) }).unwrap();
    }
    until(&mut world, 5, "");
    world
}

const ALL: &str = "signal action_began action_halted move_began move_ended";

#[test]
fn only_a_tree_that_changed_restarts_with_its_halts() {
    let mut world = chanters();
    world.reload(&content(&CHANTERS.replace("emit: a", "emit: c"))).unwrap();
    assert_eq!(until(&mut world, 9, ALL), "5 action_halted, 5 signal, 5 action_began");
}

#[test]
fn things_that_are_renumbered_carry_on() {
    let mut world = chanters();
    let added =
        CHANTERS.replace("{bow", "{amble: {}, bow").replace("{robe", "{cowl: {}, robe").replace("{n: 1", "{a: 7, n: 2")
            + "\n  acolyte: {}";
    world.reload(&content(&added)).unwrap();
    let abbot = world.fighters().next().unwrap();
    assert_eq!((abbot.character().as_str(), abbot.var("a"), abbot.var("n")), ("abbot", Some(7.0), Some(1.0)));
    assert_eq!(until(&mut world, 60, ALL), "50 move_ended");
}

#[test]
fn a_move_that_is_gone_is_interrupted_under_its_old_name() {
    let mut world = chanters();
    world.reload(&content(&CHANTERS.replace("bow", "kneel"))).unwrap();
    world.step(&[]).unwrap();
    assert!(
        matches!(world.events()[1].kind, riposte::EventKind::MoveEnded { name, interrupted: true, .. } if name == "bow")
    );
}

#[test]
fn bad_content_leaves_the_old_running() {
    let (mut world, mut untouched) = (chanters(), chanters());
    let error = Project::from_text(&CHANTERS.replace("play: bow", "play: bowe")).unwrap_err();
    assert_eq!(error.to_string(), "text.yaml:6:74: error: no move is called `bowe`\n  help: did you mean `bow`?");
    let without_monk = content(&CHANTERS.replace("emit: a", "emit: c").replace("monk", "nun"));
    assert_eq!(world.reload(&without_monk), Err(Error::NoSuchCharacter("monk".into())));
    assert_eq!((until(&mut world, 60, ALL), world.checksum()), (until(&mut untouched, 60, ALL), untouched.checksum()));
}

#[test]
fn the_same_content_changes_nothing_and_any_other_keeps_the_world_sound() {
    for seed in 0..100 {
        let first = project(seed, 4, 80);
        let mut fight = Fight::new(&first.content, &first.encounters[0], seed).unwrap();
        fight.play();
        let (mut world, mut reloaded) = (fight.world().clone(), fight.world().clone());
        reloaded.reload(&project(seed, 4, 80).content).unwrap();
        assert_eq!(
            (until(&mut world, 140, "hit"), world.checksum()),
            (until(&mut reloaded, 140, "hit"), reloaded.checksum()),
            "seed {seed}"
        );

        let (_, fighters) = crate::random_content::content(seed, 4, 80, true);
        let other = content(&(crate::random_content::content(seed + 1000, 0, 80, true).0 + &fighters.concat()));
        world.reload(&other).unwrap();
        until(&mut world, 200, "");
        riposte::Snapshot::from_bytes(&world.snapshot().unwrap().to_bytes(), &other).unwrap();
    }
}
