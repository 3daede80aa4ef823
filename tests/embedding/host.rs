//! The game owns movement, hit detection or both.

use glam::Vec3;
use riposte::{
    Button, Command, Contact, ContactRefusal, FighterDef, FighterId, Input, Pose, Project, Time, Weapon, World,
};

use crate::{goblin, goblin_fight, until};

#[test]
fn a_host_that_grants_every_wish_plays_the_worlds_own_juggle() {
    let story = |hosted: bool| {
        let project = goblin();
        let mut world = World::new(&project.content, 0);
        let knight = world.spawn(&FighterDef::new("knight")).unwrap();
        world.spawn(&FighterDef { at: [0.0, 0.0, 1.2], facing: 180.0, ..FighterDef::new("elite_goblin") }).unwrap();
        let mut inputs = vec![
            Input::new(knight, Command::Play("launcher".into())),
            Input::new(knight, Command::Hold(Button::Attack)),
        ];
        let mut events = Vec::new();
        for _ in 0..250 {
            world.decide(&std::mem::take(&mut inputs)).unwrap();
            let pose = |it: riposte::FighterView| {
                let wished = Vec3::from(it.position()) + Vec3::from(it.wish());
                Pose {
                    who: it.id(),
                    position: wished.with_y(wished.y.max(0.0)).into(),
                    facing: None,
                    grounded: wished.y <= 1e-4,
                }
            };
            let poses: Vec<_> = world.fighters().map(pose).collect();
            world.resolve(hosted.then_some(&poses), None).unwrap();
            events.extend_from_slice(world.events());
        }
        events
    };
    assert!(
        ["launched", "repelled", "landed"]
            .iter()
            .all(|kind| story(true).iter().any(|event| event.kind.name() == *kind))
    );
    assert_eq!(story(true), story(false));
}

#[test]
fn a_contact_that_cannot_be_is_refused_with_its_reason() {
    use ContactRefusal::*;
    let (mut world, knight, goblin) = goblin_fight(&goblin());
    let squire = world.spawn(&FighterDef { at: [9.0, 0.0, 0.0], ..FighterDef::new("knight") }).unwrap();
    let gone = world.spawn(&FighterDef::new("straw_dummy")).unwrap();
    world.despawn(gone).unwrap();
    let slash =
        |victim, frames: Option<i64>| Contact { weapon: Weapon::Melee(knight), victim, at: frames.map(Time::frames) };
    let mut report = |frame: u64, contacts: &[Contact]| {
        while world.frame() < frame {
            world.decide(&[]).unwrap();
            world.resolve(None, Some(&[])).unwrap();
        }
        world.decide((frame == 9).then(|| Input::new(squire, Command::Play("roll".into()))).as_slice()).unwrap();
        let refused = world.resolve(None, Some(contacts)).unwrap().to_vec();
        (refused, world.events().iter().filter(|event| event.kind.blow().is_some()).count())
    };
    assert_eq!(report(9, &[slash(goblin, None)]), (vec![(0, NotActive)], 0));
    let impossible = [
        slash(goblin, Some(7)),
        slash(goblin, Some(9)),
        slash(goblin, Some(13)),
        slash(knight, None),
        slash(gone, None),
        slash(squire, None),
    ];
    assert_eq!(
        report(11, &impossible),
        ([TooOld, NotActive, InTheFuture, Allies, NobodyThere, Invulnerable].into_iter().enumerate().collect(), 0)
    );
    assert_eq!(
        report(13, &[slash(goblin, None), slash(goblin, Some(13)), slash(goblin, Some(12))]),
        (vec![(0, NotActive), (1, AlreadyStruck)], 1)
    );
    assert_eq!(report(14, &[slash(goblin, Some(13))]), (vec![(0, AlreadyStruck)], 0));
}

const FENCERS: &str = "
moves:
  cut: {windup: 6, active: 9, reach: 1}
  dart: {kind: projectile, active: 1, speed: 6, reach: 9, damage: 1}
characters: {fencer: {attack: cut, parry: {}}}";

fn fencers() -> (World, [riposte::FighterId; 2]) {
    let mut world = World::new(&Project::from_text(FENCERS).unwrap().content, 0);
    let ids = [(0.0, 0.0), (5.0, 180.0)].map(|(z, facing)| {
        world.spawn(&FighterDef { at: [0.0, 0.0, z], facing, ..FighterDef::new("fencer") }).unwrap()
    });
    (world, ids)
}

#[test]
fn the_games_timestamp_decides_a_parry_to_the_millisecond() {
    let verdict = |contact: i64| {
        let (mut world, [a, b]) = fencers();
        let parry =
            Input { after: std::time::Duration::from_millis(7), ..Input::new(b, Command::Press(Button::Parry)) };
        world.step(&[Input::new(a, Command::Press(Button::Attack)), parry]).unwrap();
        until(&mut world, 9, "");
        world.decide(&[]).unwrap();
        assert_eq!(
            world
                .resolve(
                    None,
                    Some(&[Contact { weapon: Weapon::Melee(a), victim: b, at: Some(Time::millis(contact)) }])
                )
                .unwrap(),
            []
        );
        world.events()[0].kind.name()
    };
    assert_eq!([156, 157, 158].map(verdict), ["parried", "parried", "hit"]);
}

#[test]
fn the_game_reports_a_projectiles_contact_and_that_spends_it() {
    let (mut world, [a, b]) = fencers();
    world.step(&[Input::new(a, Command::Play("dart".into()))]).unwrap();
    let shot = world.projectiles().next().unwrap();
    assert_eq!((shot.velocity, shot.position), ([0.0, 0.0, 6.0], [0.0, 0.9, 0.1]));
    let contact = Contact { weapon: Weapon::Projectile(shot.id), victim: b, at: None };
    for refused in [vec![], vec![(0, ContactRefusal::NotActive)]] {
        world.decide(&[]).unwrap();
        assert_eq!(world.resolve(None, Some(&[contact])).unwrap(), refused);
    }
    assert_eq!((world.fighter(b).unwrap().health(), world.projectiles().count()), (99.0, 0));
}

#[test]
fn a_pose_that_cannot_be_is_an_error_and_the_step_can_still_be_resolved() {
    let (mut world, [a, _]) = fencers();
    world.decide(&[]).unwrap();
    let pose = Pose { who: a, position: [1.0, 0.0, 0.0], facing: Some(90.0), grounded: true };
    assert!(world.resolve(Some(&[pose, Pose { facing: Some(f32::NAN), ..pose }]), None).is_err());
    assert_eq!(world.fighter(a).unwrap().position(), [0.0; 3]);
    world.resolve(Some(&[pose]), None).unwrap();
    assert_eq!((world.fighter(a).unwrap().position(), world.fighter(a).unwrap().facing()), ([1.0, 0.0, 0.0], 90.0));
}

/// A swordsman in his active frames from frame 1 on, and dummies in a row before him.
fn swordsman(dummies: u8) -> (World, FighterId, Vec<FighterId>) {
    let text = "moves: {cut: {windup: 1, active: 9, reach: 1.2, damage: 1}, trap: {damage: 2}, pit: {damage: 3}}
characters: {hero: {attack: cut}, dummy: {}}";
    let mut world = World::new(&Project::from_text(text).unwrap().content, 0);
    let hero = world.spawn(&FighterDef::new("hero")).unwrap();
    let place = |index: u8| FighterDef { at: [f32::from(index) * 2.0 + 2.0, 0.0, 1.0], ..FighterDef::new("dummy") };
    let dummies = (0..dummies).map(|index| world.spawn(&place(index)).unwrap()).collect();
    world.step(&[Input::new(hero, Command::Press(Button::Attack))]).unwrap();
    (world, hero, dummies)
}

fn damaged(world: &World) -> Vec<(FighterId, f32)> {
    world.events().iter().filter_map(|event| Some((event.who, event.kind.blow()?.damage))).collect()
}

#[test]
fn one_swing_takes_a_report_for_each_victim_and_refusals_come_in_order() {
    let (mut world, hero, dummies) = swordsman(2);
    world.decide(&[]).unwrap();
    let report = |victim, at| Contact { weapon: Weapon::Melee(hero), victim, at };
    let contacts = [report(dummies[1], None), report(dummies[1], None), report(hero, None), report(dummies[0], None)];
    let refused = [(1, ContactRefusal::AlreadyStruck), (2, ContactRefusal::Allies)];
    assert_eq!(world.resolve(None, Some(&contacts)).unwrap(), refused);
    assert_eq!(damaged(&world), [(dummies[0], 1.0), (dummies[1], 1.0)]);
}

#[test]
fn a_contact_may_be_exactly_three_frames_old() {
    let (mut world, hero, dummies) = swordsman(1);
    until(&mut world, 6, "");
    world.decide(&[]).unwrap();
    let report = |at| Contact { weapon: Weapon::Melee(hero), victim: dummies[0], at: Some(at) };
    let contacts = [report(Time::frames(3) - Time::millis(1)), report(Time::frames(3))];
    assert_eq!(world.resolve(None, Some(&contacts)).unwrap(), [(0, ContactRefusal::TooOld)]);
}

#[test]
fn strikes_land_once_in_the_order_given_before_any_fighters_and_outlive_a_snapshot() {
    let (mut world, _, dummies) = swordsman(2);
    let mut snapshot = world.snapshot().unwrap();
    world.teleport(dummies[0], [0.0, 0.0, 1.0], 0.0).unwrap();
    world.strike(dummies[1], "pit", [0.0; 3], None).unwrap();
    world.strike(dummies[0], "trap", [0.0; 3], None).unwrap();
    world.snapshot_into(&mut snapshot).unwrap();
    for _ in 0..2 {
        world.step(&[]).unwrap();
        assert_eq!(damaged(&world), [(dummies[1], 3.0), (dummies[0], 2.0), (dummies[0], 1.0)]);
        assert_eq!(until(&mut world, 9, "hit"), "");
        world.restore(&snapshot).unwrap();
    }
}

#[test]
fn a_body_that_the_game_carries_through_a_swing_is_struck_and_landings_go_by_id() {
    let (mut world, _, dummies) = swordsman(2);
    let pose = |who, position, grounded| Pose { who, position, facing: None, grounded };
    world.decide(&[]).unwrap();
    world
        .resolve(Some(&[pose(dummies[0], [-2.0, 0.0, 1.0], false), pose(dummies[1], [4.0, 0.0, 1.0], false)]), None)
        .unwrap();
    assert_eq!(damaged(&world), [(dummies[0], 1.0)]);
    world.decide(&[]).unwrap();
    world
        .resolve(Some(&[pose(dummies[1], [4.0, 0.0, 1.0], true), pose(dummies[0], [-2.0, 0.0, 1.0], true)]), None)
        .unwrap();
    assert_eq!(world.events().iter().map(|event| event.who).collect::<Vec<_>>(), dummies);
}

#[test]
fn a_fighter_that_is_despawned_in_mid_step_is_not_struck_and_leaves_no_wish_to_its_slot() {
    let (mut world, hero, dummies) = swordsman(1);
    world.teleport(dummies[0], [0.0, 0.0, 1.0], 0.0).unwrap();
    world.decide(&[Input::new(dummies[0], Command::Walk([1.0, 0.0]))]).unwrap();
    world.despawn(dummies[0]).unwrap();
    let heir = world.spawn(&FighterDef { at: [9.0, 0.0, 0.0], ..FighterDef::new("dummy") }).unwrap();
    world.resolve(None, None).unwrap();
    assert_eq!((damaged(&world), world.fighter(heir).unwrap().position()), (vec![], [9.0, 0.0, 0.0]));

    world.despawn(heir).unwrap();
    world.step(&[Input::new(hero, Command::FaceTarget)]).unwrap();
    until(&mut world, 30, "");
    assert_eq!(world.fighter(hero).unwrap().facing(), 0.0);
}

#[test]
fn once_the_nearest_enemy_is_despawned_the_next_is_the_target() {
    let (mut world, hero, dummies) = swordsman(2);
    until(&mut world, 20, "");
    world.despawn(dummies[0]).unwrap();
    world.step(&[Input::new(hero, Command::FaceTarget)]).unwrap();
    assert_eq!(world.fighter(hero).unwrap().facing().round(), 12.0);
}
