//! A game's own damage, navigation, floors, pacing and data.

use std::time::Duration;

use riposte::{
    Button, Command, Error, EventKind, FighterDef, FighterId, Input, Path, Pose, Project, Snapshot, Verdict, World,
};

use crate::{goblin, goblin_fight, until};

/// `a` at the origin, and `b` 1.2 m ahead of it.
fn two(text: &str) -> (World, FighterId, FighterId) {
    let moves = "moves: {jab: {windup: 2, active: 2, recovery: 5, reach: 1.3, damage: 200}, dart: {kind: projectile, active: 1, speed: 1, reach: 9}}";
    let mut world = World::new(&Project::from_text(&format!("{moves}\n{text}")).unwrap().content, 0);
    let a = world.spawn(&FighterDef::new("a")).unwrap();
    let b = world.spawn(&FighterDef { at: [0.0, 0.0, 1.2], ..FighterDef::new("b") }).unwrap();
    (world, a, b)
}

/// Plays up to the judgement of a jab by `a`.
fn judged_jab(b: &str) -> (World, FighterId, FighterId) {
    let (mut world, a, b) = two(&format!("characters: {{a: {{}}, b: {b}}}"));
    world.step(&[Input::new(a, Command::Play("jab".into()))]).unwrap();
    world.step(&[]).unwrap();
    world.decide(&[]).unwrap();
    world.judge(None, None).unwrap();
    (world, a, b)
}

#[test]
fn the_games_armour_prevents_a_death_and_rules_run_on_its_figure() {
    let (mut world, a, b) = judged_jab("{rules: {struck: {set: {hit.damage: hit.damage + 1}}}}");
    let [contact] = world.contacts_mut() else { panic!() };
    assert_eq!((contact.by(), contact.victim(), contact.damage, contact.angle()), (Some(a), b, 200.0, 180.0));
    contact.damage = 30.0;
    world.apply().unwrap();
    assert_eq!((world.fighter(b).unwrap().health(), world.contacts()), (69.0, &[][..]));
}

#[test]
fn a_vetoed_contact_reports_nothing_and_does_not_come_again() {
    let (mut world, ..) = judged_jab("{}");
    world.contacts_mut()[0].verdict = Verdict::Missed;
    world.apply().unwrap();
    assert!(world.events().iter().all(|it| it.kind.blow().is_none()));
    assert_eq!(until(&mut world, 9, "hit"), "");
}

#[test]
fn a_bad_change_is_named_and_the_step_can_go_on() {
    let (mut world, a, _) = judged_jab("{}");
    let good = world.contacts()[0];
    world.contacts_mut()[0].damage = f64::NAN;
    assert!(world.apply().unwrap_err().to_string().starts_with("hit.damage must be"));
    world.contacts_mut()[0] = good;
    world.contacts_mut()[0].verdict = Verdict::Blocked;
    assert_eq!(world.apply().unwrap_err().of_item(), &Error::CannotBlock);
    for refused in
        [world.despawn(a), world.decide(&[]), world.snapshot().map(drop), world.resolve(None, None).map(drop)]
    {
        assert_eq!(refused, Err(Error::NotApplied));
    }
    world.contacts_mut()[0] = good;
    assert_eq!((world.apply(), world.apply()), (Ok(()), Err(Error::NotJudged)));
}

#[test]
fn a_stale_pose_is_named_and_the_step_can_go_on() {
    let (mut world, a, b) = two("characters: {a: {}, b: {}}");
    world.despawn(b).unwrap();
    let poses = [a, b].map(|who| Pose { who, position: [0.0; 3], facing: None, grounded: true });
    world.decide(&[]).unwrap();
    assert!(world.resolve(Some(&poses), None).unwrap_err().to_string().starts_with("poses[1]: no fighter"));
    world.resolve(Some(&poses[..1]), None).unwrap();
}

#[test]
fn a_burn_on_every_frame_leaves_the_goblins_moves_and_counter_alone() {
    let story = |burn: f32| {
        let (mut world, _, goblin) = goblin_fight(&goblin());
        let burn_and_step = |frame| {
            world.hurt(goblin, burn, None).unwrap();
            until(&mut world, frame, "move_began move_ended countered blocked hit")
        };
        (2..300).map(burn_and_step).collect::<String>()
    };
    assert!(story(0.0).contains("59 countered"));
    assert_eq!(story(0.01), story(0.0));
}

#[test]
fn hurt_is_reported_survives_a_save_and_is_credited_with_a_death() {
    let (mut world, a, b) = two("characters: {a: {}, b: {}}");
    world.hurt(b, 500.0, Some(a)).unwrap();
    world.restore(&Snapshot::from_bytes(&world.snapshot().unwrap().to_bytes(), world.content()).unwrap()).unwrap();
    world.step(&[]).unwrap();
    let kinds: Vec<_> = world.events().iter().map(|it| it.kind).collect();
    assert_eq!(kinds, [EventKind::Damaged { by: Some(a), amount: 100.0 }, EventKind::Died { by: Some(a) }]);
    assert!(world.hurt(a, -1.0, None).is_err());
}

#[test]
fn approach_follows_the_games_path_and_measures_by_its_length() {
    let (mut world, a, b) = two("characters: {a: {tree: {seq: [approach: 2, emit: there]}}, b: {}}");
    world.step(&[]).unwrap();
    let seen = world.fighter(a).unwrap();
    assert_eq!((seen.target(), seen.goal(), world.events().len()), (Some(b), Some([0.0, 0.0, 1.2]), 1));

    let path = Path { goal: [0.0, 0.0, 1.2], corner: [3.0, 0.0, 0.0], length: 6.3 };
    world.set_path(a, Some(path)).unwrap();
    assert_eq!(
        (until(&mut world, 21, "signal"), world.fighter(a).unwrap().walk().map(|it| (it * 1e3).round())),
        (String::new(), [50.0, 0.0, 0.0])
    );
    world.set_path(a, Some(Path { goal: [9.0, 0.0, 9.0], ..path })).unwrap();
    assert_ne!(until(&mut world, 40, "signal"), "", "a path to somewhere else is not followed");
}

#[test]
fn a_wish_has_a_walked_part_and_a_forced_one() {
    let (mut world, _, goblin) = goblin_fight(&goblin());
    world.strike(goblin, "cleave", [0.0, 0.0, 9.0], None).unwrap();
    until(&mut world, 9, "");
    world.decide(&[]).unwrap();
    assert_eq!(
        (world.fighter(goblin).unwrap().walk(), (world.fighter(goblin).unwrap().wish()[2] * 100.0).round()),
        ([0.0; 3], -40.0)
    );
}

#[test]
fn with_auto_target_off_a_fighter_has_only_the_target_that_the_game_gives() {
    let (mut world, a, b) =
        two("characters: {a: {tree: {seq: [force_success: {target: nearest}, if: has_target, emit: seen]}}, b: {}}");
    assert_eq!(until(&mut world, 1, "signal"), "0 signal");
    world.set_auto_target(a, false).unwrap();
    assert_eq!((until(&mut world, 5, "signal"), world.fighter(a).unwrap().target()), (String::new(), None));
    world.set_target(a, Some(b)).unwrap();
    assert_eq!(until(&mut world, 6, "signal"), "5 signal");
}

#[test]
fn volumes_are_shapes_and_a_projectile_can_be_ended() {
    let (mut world, a, b) = two("characters: {a: {}, b: {}}");
    world.step(&[Input::new(a, Command::Play("jab".into())), Input::new(b, Command::Play("dart".into()))]).unwrap();
    assert_eq!(world.volumes().count(), 0);
    let shot = world.projectiles().next().unwrap().id;
    assert_eq!((world.end_projectile(shot), world.end_projectile(shot)), (Ok(()), Err(Error::NoSuchProjectile)));
    world.step(&[]).unwrap();
    world.decide(&[]).unwrap();
    let volume = world.volumes().next().unwrap();
    assert!(volume.owner == a && (volume.ends[1][2] + volume.radius - 1.3).abs() < 1e-5, "{volume:?}");
}

#[test]
fn a_fighter_stands_on_the_games_floor_at_any_height_and_falls_to_the_worlds() {
    for height in [0.08, 5.0] {
        let (mut world, ..) =
            two("characters: {a: {}, b: {}, c: {tree: {seq: [if: airborne or target.above > -0.05, emit: wrong]}}}");
        let position = [5.0, height, 0.0];
        let who = world.spawn(&FighterDef { at: position, ..FighterDef::new("c") }).unwrap();
        let mut own = world.clone();
        world.decide(&[]).unwrap();
        world.resolve(Some(&[Pose { who, position, facing: None, grounded: true }]), None).unwrap();
        assert!(world.events().is_empty());
        assert!(until(&mut own, 60, "signal landed").starts_with("0 signal"));
    }
}

#[test]
fn pacing_by_hand_gives_the_fight_and_the_blending_of_advance() {
    let (mut advanced, knight, _) = goblin_fight(&goblin());
    let (mut paced, mut times) = (advanced.clone(), Vec::new());
    for (index, elapsed) in
        [3, 4, 40, 9, 5, 900, 17].map(Duration::from_millis).into_iter().cycle().take(60).enumerate()
    {
        let input = [Input {
            after: elapsed / 2,
            ..Input::new(knight, Command::Press([Button::Attack, Button::Parry][index % 2]))
        }];
        let advance = advanced.advance(elapsed, &input).unwrap();
        assert_eq!(paced.pace(elapsed, &input), Ok(advance));
        (0..advance.frames).for_each(|_| paced.decide(&[]).and_then(|()| paced.resolve(None, None).map(drop)).unwrap());
        assert_eq!(
            (paced.checksum(), paced.fighter(knight).unwrap().blended()),
            (advanced.checksum(), advanced.fighter(knight).unwrap().blended())
        );
        times.extend(paced.fighter(knight).unwrap().blended_move_time().map(|it| (it.as_seconds() * 1e3).round()));
    }
    assert_eq!(times[..5], [3.0, 7.0, 47.0, 56.0, 61.0]);
}

#[test]
fn data_is_read_as_the_games_own_type_and_running_actions_are_listed_after_a_restore() {
    #[derive(Debug, PartialEq, serde::Deserialize)]
    struct Effect {
        sound: String,
        volume: f32,
    }
    let text = "actions: {howl: {}}
trees: {cry: {params: {volume: 1}, root: {howl: {data: {sound: '7', volume: $volume}}}}}
characters: {a: {data: {loot: [gem, 2, true, null, 'true', 1.5]}, tree: {cry: 0.5}}, b: {extends: a, data: {boss: yes}}}";
    let (mut world, a, _) = two(text);
    world.step(&[]).unwrap();
    world.restore(&Snapshot::from_bytes(&world.snapshot().unwrap().to_bytes(), world.content()).unwrap()).unwrap();
    let action = world.fighter(a).unwrap().actions().next().unwrap();
    assert_eq!((&*action.name, action.data.read()), ("howl", Ok(Effect { sound: "7".into(), volume: 0.5 })));
    assert_eq!(
        world.content().character_data("b").unwrap().json(),
        r#"{"boss":"yes","loot":["gem",2,true,null,"true",1.5]}"#
    );
    assert_eq!(world.content().move_data("jab").unwrap().read(), Ok(None::<Effect>));
    assert!(
        world
            .content()
            .character_data("a")
            .unwrap()
            .read::<Effect>()
            .unwrap_err()
            .to_string()
            .ends_with("missing field `sound`")
    );
}

#[test]
fn a_restore_names_the_fighters_that_it_ends_even_if_their_ids_find_others() {
    let (mut world, ..) = two("characters: {a: {}, b: {}}");
    let before = world.snapshot().unwrap();
    let first = world.spawn(&FighterDef::new("a")).unwrap();
    let with_first = world.snapshot().unwrap();
    world.restore(&before).unwrap();
    assert_eq!(world.ended_by_restore(), [first]);
    let second = world.spawn(&FighterDef::new("b")).unwrap();
    world.restore(&with_first).unwrap();
    assert_eq!(world.ended_by_restore(), [second]);
    world.restore(&with_first).unwrap();
    assert_eq!(world.ended_by_restore(), []);
}

#[test]
fn another_move_on_a_frame_that_is_played_again_has_another_key() {
    let (world, a, _) = two("characters: {a: {}, b: {}}");
    let key = |name: &str| {
        let mut world = world.clone();
        world.step(&[Input::new(a, Command::Play(name.into()))]).unwrap();
        world.events()[0].key()
    };
    assert!(key("jab") == key("jab") && key("jab") != key("dart"));
}

#[test]
fn a_number_in_data_may_have_leading_zeros() {
    let content = Project::from_text("moves: {cut: {data: [010, '010']}}").unwrap().content;
    assert_eq!(content.move_data("cut").unwrap().json(), r#"[10,"010"]"#);
}

#[test]
fn a_wall_of_the_games_splats_only_one_who_is_pushed_and_only_once() {
    let text = "moves: {shove: {active: 1, reach: 2, push: 2, hitstop: 0}}
characters: {a: {}, b: {rules: {hit_wall: {set: {health: health - 7}}}}}";
    let mut world = World::new(&Project::from_text(text).unwrap().content, 0);
    let a = world.spawn(&FighterDef::new("a")).unwrap();
    let b = world.spawn(&FighterDef { at: [0.0, 0.0, 1.2], ..FighterDef::new("b") }).unwrap();
    world.record(Duration::from_secs(1)).unwrap();
    assert_eq!(world.stop_at_wall(b), Err(Error::NotDecided));
    let (mut inputs, mut splats) = (vec![Input::new(a, Command::Play("shove".into()))], Vec::new());
    for _ in 0..5 {
        world.decide(&std::mem::take(&mut inputs)).unwrap();
        [a, b, b].into_iter().for_each(|who| world.stop_at_wall(who).unwrap());
        world.resolve(Some(&[]), None).unwrap();
        splats.extend(
            world.events().iter().filter(|it| it.kind.name() == "hit_wall").map(|it| (it.who, it.kind.other())),
        );
    }
    assert_eq!((splats, world.fighter(b).unwrap().health()), (vec![(b, Some(a))], 93.0));
    world.recording().unwrap();
}
