//! A game's own player, hits, damage and levels, and what it reads.

use bevy_asset::AssetServer;
use bevy_ecs::entity_disabling::Disabled;
use bevy_riposte::riposte::{Contact, Control, FighterDef, Report, Weapon};
use bevy_riposte::{Blended, ChangeContacts, CurrentMove, FindHits, Health, Level};

use super::*;

fn health(game: &Game, entity: Entity) -> f32 {
    game.app.world().get::<Health>(entity).unwrap().current
}

#[test]
fn the_game_finds_the_hits_and_changes_their_damage_and_observers_see_the_result() {
    #[derive(Component)]
    struct Saw(f32);
    for movement in [Movement::Riposte, Movement::Game] {
        let mut game = Game::loaded(movement, 24);
        let knight = game.spawn("knight", Transform::default());
        let far = game.spawn("straw_dummy", Transform::from_xyz(0.0, 0.0, -50.0));
        game.app.add_systems(FindHits, move |mut arena: ResMut<Arena>, all: Query<&Enlisted>| {
            if let Some(volume) = arena.volumes().last() {
                arena.touch(Contact {
                    weapon: Weapon::Melee(volume.owner),
                    victim: all.get(far).unwrap().id(),
                    at: None,
                });
            }
        });
        game.app.add_systems(ChangeContacts, |mut arena: ResMut<Arena>, mut times: Local<u8>| {
            *times += 1;
            arena.contacts_mut()[0].damage = if *times == 1 { 77.0 } else { f64::NAN };
        });
        game.app.world_mut().entity_mut(far).observe(
            |it: On<FighterEvent>, all: Query<&Health>, mut commands: Commands| {
                commands.entity(it.entity).insert(Saw(all.get(it.entity).unwrap().current));
            },
        );
        game.order(Order::new(knight, Command::Hold(Button::Attack)));
        game.play(20);
        assert_eq!((health(&game, far), game.app.world().get::<Saw>(far).unwrap().0), (923.0, 923.0));
        assert_eq!(game.app.world().get::<CurrentMove>(knight).unwrap().name, Some("slash_1"));

        game.play(20);
        assert_eq!(health(&game, far), 913.0, "a bad change leaves the contact as it was judged");
        assert!(matches!(&game.heard().problems[..], [only] if only.to_string().contains("hit.damage")));
    }
}

#[test]
fn a_puppet_goes_where_its_transform_is_and_the_goblin_blocks_it() {
    let mut game = Game::loaded(Movement::Riposte, 144);
    let def = FighterDef { control: Control::Puppet, ..FighterDef::new("knight") };
    let puppet = game.app.world_mut().spawn((Fighter(def), Transform::from_xyz(0.0, 0.0, 5.0))).id();
    let goblin = game.spawn("elite_goblin", Transform::from_xyz(0.0, 0.0, -1.4).looking_at(Vec3::ZERO, Vec3::Y));
    game.play(1);
    game.transform(puppet).translation = Vec3::ZERO;
    game.order(Order::new(
        puppet,
        Command::Report(Report::Attack { name: "slash_1".into(), lands_in: Duration::from_millis(150) }),
    ));
    game.play(9);
    game.order(Order::new(
        puppet,
        Command::Report(Report::Contact(game.app.world().get::<Enlisted>(goblin).unwrap().id())),
    ));
    game.play(2);
    assert!(game.heard().events.iter().any(|it| it.entity == goblin && it.event.kind.name() == "blocked"));
    assert_eq!(game.transform(puppet).translation, Vec3::ZERO);
}

#[test]
fn each_level_has_its_own_content_and_a_fresh_world() {
    let mut game = Game::loaded(Movement::Riposte, 60);
    let knight = game.spawn("knight", Transform::default());
    game.play(50);
    std::fs::write(game.assets.path().join("two.yaml"), "characters: {knight: {health: 7}}").unwrap();
    let first = game.app.world().resource::<Level>().clone();
    let content = game.app.world().resource::<AssetServer>().load("two.yaml");
    for (level, full) in [(Level { content, seed: 1 }, 7.0), (first, 150.0)] {
        game.app.insert_resource(level);
        game.wait(|game| health(game, knight) == full);
        assert!(game.arena().frame() < 5 && game.arena().fighters().count() == 1);
    }
}

#[test]
fn under_the_games_movement_the_blended_pose_moves_on_every_update() {
    let mut game = Game::loaded(Movement::Game, 240);
    game.app.add_systems(FixedUpdate, physics);
    let knight = game.spawn("knight", Transform::default());
    game.order(Order::walk(knight, Vec3::X));
    game.play(3);
    let mut next = || {
        game.app.update();
        game.app.world().get::<Blended>(knight).unwrap().translation.x
    };
    let places = [(); 12].map(|()| next());
    assert!(places.windows(2).all(|pair| (pair[1] - pair[0] - 0.0125).abs() < 1e-3), "{places:?}");
}

#[test]
fn a_fighter_whose_height_the_game_sets_on_every_update_walks_on() {
    let mut game = Game::loaded(Movement::Riposte, 60);
    let knight = game.spawn("knight", Transform::default());
    game.order(Order::walk(knight, Vec3::X));
    for _ in 0..120 {
        game.app.update();
        game.transform(knight).translation.y = 0.3;
    }
    assert!(game.transform(knight).translation.x > 5.85);
}

#[test]
fn a_disabled_fighter_that_is_despawned_is_gone() {
    let mut game = Game::loaded(Movement::Riposte, 60);
    let knight = game.spawn("knight", Transform::default());
    game.play(2);
    game.app.world_mut().entity_mut(knight).insert(Disabled);
    game.app.world_mut().despawn(knight);
    assert_eq!(game.arena().fighters().count(), 0);
}

#[test]
fn a_root_with_a_roundabout_path_reloads() {
    for root in ["foes//elite_goblin.yaml", "foes/./elite_goblin.yaml"] {
        let mut game = Game::with(RipostePlugin::new(root), 60, |_| ());
        game.wait(|game| game.app.world().contains_resource::<Arena>());
        game.edit_and_wait(GOBLIN, "hits: 3", "hits: 2");
    }
}

#[test]
fn health_and_the_current_move_can_be_inspected() {
    let game = Game::loaded(Movement::Riposte, 60);
    let types = game.app.world().resource::<AppTypeRegistry>().read();
    for name in ["Health", "CurrentMove"] {
        assert!(types.get_with_short_type_path(name).unwrap().data::<ReflectComponent>().is_some());
    }
}

#[cfg(feature = "gizmos")]
#[test]
fn gizmos_are_drawn_for_bodies_and_for_a_live_volume() {
    let mut game = Game::loaded(Movement::Riposte, 60);
    game.app.add_plugins((bevy_gizmos::GizmoPlugin, bevy_riposte::VolumeGizmos));
    let knight = game.spawn("knight", Transform::default());
    game.order(Order::new(knight, Command::Press(Button::Attack)));
    let mut points = |frames| {
        game.play(frames);
        let drawn = game.app.world().resource::<bevy_asset::Assets<bevy_gizmos::GizmoAsset>>().iter();
        drawn.map(|(_, it)| it.buffer().strip_positions.len() + it.buffer().list_positions.len()).sum::<usize>()
    };
    let [body, with_volume] = [5, 6].map(&mut points);
    assert!(body > 0 && with_volume > body * 3 / 2, "{body}, {with_volume}");
}
