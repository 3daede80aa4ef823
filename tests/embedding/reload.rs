//! Hot reload.

use riposte::load::Loader;
use riposte::sim::Fight;
use riposte::{Button, Command, Content, Error, FighterDef, FighterId, Input, Project, World};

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
fn only_a_tree_whose_shape_changed_restarts_with_its_halts() {
    let mut world = chanters();
    world.reload(&content(&CHANTERS.replace("emit: a", "success, emit: a"))).unwrap();
    assert_eq!(until(&mut world, 9, ALL), "5 action_halted, 5 signal, 5 action_began");
}

#[test]
fn an_edit_of_values_keeps_the_trees_place_in_a_reload_and_in_a_save() {
    const TREE: &str =
        "characters: {c: {vars: {n: 0}, tree: {seq: [once: {emit: a}, wait: 10, if: n < 1, wait: 5, emit: b]}}}";
    let story = |edited: &str, is_saved: bool| {
        let mut world = World::new(&content(TREE), 0);
        world.spawn(&FighterDef::new("c")).unwrap();
        until(&mut world, 4, "");
        let (bytes, edited) = (world.snapshot().unwrap().to_bytes(), content(edited));
        if is_saved {
            world = World::new(&edited, 0);
            world.restore(&riposte::Snapshot::from_bytes(&bytes, &edited).unwrap()).unwrap();
        } else {
            world.reload(&edited).unwrap();
        }
        until(&mut world, 60, "signal")
    };
    for is_saved in [false, true] {
        let retuned = TREE
            .replace("wait: 5", "{wait: 30, label: pause}")
            .replace("n < 1", "n < 2 and health > 3")
            .replace("t: b", "t: c");
        assert_eq!(story(&retuned, is_saved), "40 signal");
        // The wait that is running was read on entry.
        assert_eq!(story(&TREE.replace("wait: 10", "wait: 20"), is_saved), "15 signal");
        assert_eq!(story(&TREE.replace("wait: 5", "success, wait: 5"), is_saved), "4 signal, 19 signal");
        assert_eq!(story(&TREE.replace("wait: 10", "wait: forever"), is_saved), "4 signal");
    }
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
        matches!(world.events()[0].kind, riposte::EventKind::MoveEnded { name, interrupted: true, .. } if name == "bow")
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

/// A fencer who throws a dart on frame 0 at a guard 5 m away. The guard reacts late, and signals what it makes of it.
const DARTS: &str = "
moves:
  dart: {kind: projectile, active: 1, recovery: 40, speed: 12, reach: 9, damage: 8, tags: [thrown]}
  trap: {damage: 1}
characters:
  fencer: {armour: always, health: 100, posture: {max: 50}, parry: {window: 60}}
  guard:
    reaction: 5
    hurtboxes: {shield: {}}
    tree:
      or:
        - seq: [just_blocked: shield, hurtbox_isolated: shield, emit: blocked]
        - seq: [attack_incoming: {tag: thrown}, target_doing: thrown, if: target.max_health == 100, block: shield]";

fn darts() -> (World, FighterId, FighterId) {
    let mut world = World::new(&content(DARTS), 0);
    let fencer = world.spawn(&FighterDef { posture: 40.0, ..FighterDef::new("fencer") }).unwrap();
    let guard = world.spawn(&FighterDef { at: [0.0, 0.0, 5.0], ..FighterDef::new("guard") }).unwrap();
    world.step(&[Input::new(fencer, Command::Play("dart".into()))]).unwrap();
    (world, fencer, guard)
}

#[test]
fn new_moves_characters_and_hurtboxes_that_sort_first_change_nothing_on_any_frame() {
    let grown = DARTS
        .replace("moves:\n", "moves:\n  bow: {}\n")
        .replace("characters:\n", "characters:\n  abbot: {health: 1}\n")
        .replace("{shield: {}}", "{cloak: {resistance: 0}, shield: {}}");
    for frame in 1..30 {
        let story = |text: &str| {
            let (mut world, fencer, _) = darts();
            until(&mut world, frame, "");
            world.strike(fencer, "trap", [0.0; 3], None).unwrap();
            world.reload(&content(text)).unwrap();
            let story = until(&mut world, 40, "guard_raised guard_lowered blocked hit signal");
            (story, world.fighters().map(|it| (it.character(), it.health())).collect::<Vec<_>>())
        };
        assert_eq!(story(&grown), story(DARTS), "frame {frame}");
        assert_eq!(story(DARTS).0.contains("signal"), frame < 24, "{:?}", story(DARTS));
    }
}

#[test]
fn what_an_edit_shrinks_or_removes_is_gone_from_the_fighters() {
    let (mut world, fencer, guard) = darts();
    until(&mut world, 10, "");
    world.strike(guard, "trap", [0.0; 3], None).unwrap();
    let melee =
        DARTS.replace("kind: projectile, ", "").replace("speed: 12, reach: 9", "reach: 1").replace("trap", "snare");
    world
        .reload(&content(&melee.replace("health: 100, posture: {max: 50}", "health: 60, posture: {max: 30}")))
        .unwrap();
    let it = world.fighter(fencer).unwrap();
    assert_eq!((it.health(), it.posture(), world.projectiles().count()), (60.0, 30.0, 0));
    assert_eq!(until(&mut world, 90, "hit blocked"), "");

    world.step(&[Input::new(fencer, Command::Press(Button::Parry))]).unwrap();
    assert!(world.fighter(fencer).unwrap().is_parrying());
    world.reload(&content(&DARTS.replace("parry: {window: 60}", "radius: 5.65"))).unwrap();
    assert!(!world.fighter(fencer).unwrap().is_parrying());
    until(&mut world, 130, "");
    let [near, far] = [fencer, guard].map(|who| world.fighter(who).unwrap().position()[2]);
    assert!(far - near > 5.99, "a body that has grown into another comes apart");
}

#[test]
fn a_longer_reaction_takes_effect() {
    let (mut world, fencer, _) = darts();
    world.reload(&content(&DARTS.replace("reaction: 5", "reaction: 15"))).unwrap();
    until(&mut world, 100, "");
    world.step(&[Input::new(fencer, Command::Play("dart".into()))]).unwrap();
    assert_eq!(until(&mut world, 130, "guard_raised"), "116 guard_raised");
}

#[test]
fn a_late_reaction_forgets_an_attack_that_an_edit_removes() {
    let (mut world, ..) = darts();
    until(&mut world, 4, "");
    world.reload(&content(&DARTS.replace("dart:", "shard:"))).unwrap();
    assert_eq!(until(&mut world, 30, "guard_raised"), "");
}
