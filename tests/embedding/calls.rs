//! Spawning, despawning and the game's other calls.

use riposte::load::Loader;
use riposte::{
    Button, CastAnswer, Command, Content, Control, Error, EventKind, FighterDef, Input, Project, Snapshot, World,
};

use crate::{goblin, goblin_fight, until};

#[test]
fn content_worlds_and_snapshots_cross_threads() {
    fn stepped_elsewhere<T: Send + Sync + 'static>(things: T, step: fn(T) -> u64) -> u64 {
        std::thread::spawn(move || step(things)).join().unwrap()
    }
    let (world, ..) = goblin_fight(&goblin());
    let things: (Content, Snapshot, World) = (world.content().clone(), world.snapshot().unwrap(), world.clone());
    assert_eq!(stepped_elsewhere(things, |(.., world)| world.checksum()), world.checksum());
}

#[test]
fn a_stale_id_finds_nothing_even_after_its_slot_is_used_again() {
    let (mut world, knight, goblin) = goblin_fight(&goblin());
    world.despawn(knight).unwrap();
    let next = world.spawn(&FighterDef::new("knight")).unwrap();
    assert_eq!((next.slot(), riposte::FighterId::from_bits(next.to_bits())), (knight.slot(), Some(next)));
    assert!(world.fighter(knight).is_none() && world.fighter(next).is_some());
    let press = Input::new(knight, Command::Press(Button::Attack));
    for result in [
        world.despawn(knight),
        world.step(&[press]),
        world.set_target(goblin, Some(knight)),
        world.set_time_scale(knight, 1.0),
    ] {
        assert_eq!(result, Err(Error::NoSuchFighter));
    }
}

#[test]
fn what_a_despawn_cuts_short_is_reported_by_the_next_step() {
    let (mut world, knight, _) = goblin_fight(&goblin());
    world.despawn(knight).unwrap();
    assert_eq!(until(&mut world, 30, "move_ended blocked hit"), "1 move_ended");
}

#[test]
fn fighters_come_and_go_in_the_middle_of_a_step() {
    let (mut world, knight, _) = goblin_fight(&goblin());
    until(&mut world, 10, "");
    world.decide(&[]).unwrap();
    world.despawn(knight).unwrap();
    world.spawn(&FighterDef::new("masher")).unwrap();
    world.spawn(&FighterDef { at: [5.0, 0.0, 0.0], ..FighterDef::new("straw_dummy") }).unwrap();
    world.resolve(None, None).unwrap();
    assert_eq!(world.events().iter().map(|event| event.kind.name()).collect::<Vec<_>>(), ["move_ended"]);
    assert!(until(&mut world, 200, "blocked").contains("blocked"));
}

#[test]
fn a_bad_call_names_its_cause_and_changes_nothing() {
    let (mut world, knight, goblin) = goblin_fight(&goblin());
    let before = world.snapshot().unwrap().to_bytes();
    let mut spawn = |def: FighterDef| world.spawn(&def).map(drop);
    let spawns = [
        (spawn(FighterDef::new("gobin")), "no character is called `gobin`"),
        (
            spawn(FighterDef { at: [f32::NAN; 3], ..FighterDef::new("knight") }),
            "a position must be from -100000 to 100000, not NaN",
        ),
        (
            spawn(FighterDef { health: Some(151.0), ..FighterDef::new("knight") }),
            "health must be from 0 to 150, not 151",
        ),
        (
            spawn(FighterDef { vars: vec![("rage".into(), 1.0)], ..FighterDef::new("knight") }),
            "`knight` has no var called `rage`",
        ),
        (
            spawn(FighterDef { control: Control::Tree("elite_goblin".into()), ..FighterDef::new("knight") }),
            "no tree called `elite_goblin` is compiled for `knight`",
        ),
    ];
    let good = Input::new(knight, Command::Release(Button::Attack));
    let calls = [
        (world.step(&[good, Input::new(knight, Command::Play("dance".into()))]), "no move is called `dance`"),
        (world.step(&[good, Input::new(knight, Command::Walk([f32::INFINITY, 0.0]))]), "a walking direction must be"),
        (world.step(&[Input::new(goblin, Command::FaceTarget)]), "the fighter is driven by its tree"),
        (world.resolve(None, None).map(drop), "no step is under way"),
        (world.set_var(goblin, "wary", f64::NAN), "a var must be"),
        (world.set_time_scale(goblin, -1.0), "a time scale must be from 0 to 16, not -1"),
        (world.finish_action(goblin, "blink", true), "the fighter is not running an action called `blink`"),
        (world.answer_cast(goblin, CastAnswer::Attacker), "the fighter's counter is not armed"),
        (world.strike(goblin, "slash_1", [0.0; 3], Some(goblin)), "the two fighters are not enemies"),
    ];
    for (result, cause) in spawns.into_iter().chain(calls) {
        assert!(result.as_ref().is_err_and(|error| error.of_item().to_string().starts_with(cause)), "{result:?}");
    }
    assert_eq!(world.snapshot().unwrap().to_bytes(), before);
    world.decide(&[]).unwrap();
    assert_eq!((world.step(&[]), world.snapshot().err()), (Err(Error::MidStep), Some(Error::MidStep)));
}

#[test]
fn the_game_can_answer_the_cast_or_disarm_the_counter() {
    let refusal = |meddle: fn(&mut World, riposte::FighterId) -> Result<(), Error>| {
        let (mut world, knight, goblin) = goblin_fight(&goblin());
        until(&mut world, 55, "");
        assert_eq!(world.fighter(goblin).unwrap().armed_against(), Some(knight));
        meddle(&mut world, goblin).unwrap();
        until(&mut world, 60, "");
        world.events().iter().find_map(|event| {
            if let EventKind::CounterRefused { reason } = event.kind { Some(reason.name()) } else { None }
        })
    };
    assert_eq!(refusal(|world, who| world.answer_cast(who, CastAnswer::Obstacle)), Some("obstructed"));
    assert_eq!(refusal(|world, who| world.answer_cast(who, CastAnswer::Nothing)), Some("out_of_reach"));
    assert_eq!(refusal(|world, who| world.disarm_counter(who)), Some("cancelled"));
    assert_eq!(refusal(|world, who| world.teleport(who, [9.0, 0.0, 9.0], 0.0)), Some("out_of_reach"));
    assert_eq!(
        refusal(|world, who| world
            .teleport(who, [9.0, 0.0, 9.0], 0.0)
            .and(world.answer_cast(who, CastAnswer::Attacker))),
        None
    );
}

#[test]
fn vars_targets_and_declared_actions_join_a_tree_to_the_game() {
    let text = "
actions: {blink: {takes: 2}}
characters:
  post: {}
  mage: {vars: {alarmed: false}, tree: {or: [seq: [if: alarmed, select: [seq: [blink, emit: gone], emit: stuck], wait: forever], face]}}";
    let mut world = World::new(&Project::from_text(text).unwrap().content, 0);
    let [mage, _, far] = [("mage", 0.0), ("post", 2.0), ("post", -9.0)]
        .map(|(name, x)| world.spawn(&FighterDef { at: [x, 0.0, 0.0], ..FighterDef::new(name) }).unwrap());
    world.set_target(mage, Some(far)).unwrap();
    until(&mut world, 20, "");
    assert_eq!(world.fighter(mage).unwrap().facing(), -90.0);
    world.set_var(mage, "alarmed", 1.0).unwrap();
    assert_eq!(until(&mut world, 99, "action_began signal"), "20 action_began");
    for (succeeded, signal) in [(true, "gone"), (false, "stuck")] {
        let mut world = world.clone();
        world.finish_action(mage, "blink", succeeded).unwrap();
        world.step(&[]).unwrap();
        assert_eq!(world.events()[0].kind, EventKind::Signal { name: signal.into() });
    }
    world.set_health(mage, 0.0).unwrap();
    assert_eq!(until(&mut world, 101, "died action_halted"), "99 died, 99 action_halted");
}

#[test]
fn includes_work_from_a_pack_with_no_file_system() {
    let pack = [
        ("enemies/orc.yaml", "include: [../common/moves.yaml, ./kin.yaml]\ncharacters: {orc: {attack: cut}}"),
        ("enemies/kin.yaml", "include: ..\\common\\moves.yaml\ncharacters: {imp: {extends: orc}}"),
        ("common/moves.yaml", "moves: {cut: {}}"),
    ];
    let project = Loader::from_texts(&pack).project("enemies/orc.yaml").unwrap();
    assert_eq!(project.content.characters().collect::<Vec<_>>(), ["imp", "orc"]);
    assert_eq!(project.files().count(), 3);
}
