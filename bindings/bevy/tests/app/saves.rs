//! Saves, and rollback under `bevy_ggrs`.

use bevy_ggrs::prelude::*;
use bevy_ggrs::{LocalInputs, LocalPlayers};
use bevy_riposte::riposte::Snapshot;
use bevy_riposte::{Health, RiposteSystems};

use super::*;

/// Each entity's character and X, which must be those of its fighter.
fn cast(game: &mut Game) -> Vec<(String, f32)> {
    let mut query = game.app.world_mut().query::<(Entity, &Fighter, &Enlisted, &Transform)>();
    let describe = |(entity, Fighter(def), enlisted, transform): (Entity, &Fighter, &Enlisted, &Transform)| {
        assert_eq!(
            (game.arena().entity(enlisted.id()), game.arena().fighter(enlisted.id()).unwrap().character()),
            (Some(entity), def.character)
        );
        (def.character.to_string(), transform.translation.x)
    };
    let mut cast: Vec<_> = query.iter(game.app.world()).map(describe).collect();
    cast.sort_by(|a, b| a.1.total_cmp(&b.1));
    assert_eq!(cast.len(), game.arena().fighters().count());
    cast
}

#[test]
fn a_restore_joins_entities_and_fighters_again() {
    let mut game = Game::loaded(Movement::Riposte, 60);
    let [kept, lost] = [0.0, 5.0].map(|x| game.spawn("knight", Transform::from_xyz(x, 0.0, 0.0)));
    game.play(2);
    let (saved, bytes) = (cast(&mut game), game.arena().snapshot().unwrap().to_bytes());
    game.app.world_mut().despawn(lost);
    game.transform(kept).translation.x = -9.0;
    let later = [7.0, 9.0].map(|x| game.spawn("straw_dummy", Transform::from_xyz(x, 0.0, 0.0)));
    game.play(2);

    let mut fresh = Game::loaded(Movement::Riposte, 60);
    fresh.spawn("straw_dummy", Transform::default());
    fresh.play(2);
    for game in [&mut game, &mut fresh] {
        let save = Snapshot::from_bytes(&bytes, game.arena().content()).unwrap();
        game.app.world_mut().resource_mut::<Arena>().restore(&save).unwrap();
        game.play(2);
        assert_eq!(cast(game), saved);
    }
    assert!(
        game.app.world().get_entity(kept).is_ok() && later.iter().all(|&it| game.app.world().get_entity(it).is_err())
    );
}

type Config = GgrsConfig<bool>;

/// The checksum and the player's health after 300 frames, each played with so many frames of rollback.
fn rolled_back(distance: usize) -> (u64, f32) {
    let mut game = Game::with(RipostePlugin::new("all.yaml").in_schedule(GgrsSchedule), 60, |_| ());
    let read_inputs = |players: Res<LocalPlayers>, mut calls: Local<u32>, mut commands: Commands| {
        *calls += 1;
        commands.insert_resource(LocalInputs::<Config>(players.0.iter().map(|&it| (it, *calls % 200 < 120)).collect()));
    };
    let play = |inputs: Res<PlayerInputs<Config>>,
                arena: Res<Arena>,
                fighters: Query<(Entity, &Fighter)>,
                mut orders: MessageWriter<Order>,
                mut commands: Commands| {
        let place = Transform::from_xyz(0.0, 0.0, -1.4).looking_at(Vec3::ZERO, Vec3::Y);
        match arena.frame() {
            0 => _ = commands.spawn((Fighter::new("knight"), Rollback)),
            3 | 150 => _ = commands.spawn((Fighter::new("elite_goblin"), place, Rollback)),
            _ => {}
        }
        let command = if inputs[0].0 { Command::Hold } else { Command::Release }(Button::Attack);
        orders.write_batch(
            fighters.iter().filter(|(_, it)| it.0.character == "knight").map(|(it, _)| Order::new(it, command)),
        );
    };
    game.app
        .add_plugins(GgrsPlugin::<Config>::default())
        .rollback_resource_with_clone::<Arena>()
        .rollback_immutable_component_with_clone::<Fighter>()
        .rollback_component_with_copy::<Enlisted>()
        .checksum_resource::<Arena>(|arena| arena.checksum())
        .add_observer(|_: On<SyncTestMismatch>| panic!("a frame went differently when it was played again"))
        .add_systems(ReadInputs, read_inputs)
        .add_systems(GgrsSchedule, play.before(RiposteSystems));
    game.wait(|game| game.app.world().contains_resource::<Arena>());
    let session = SessionBuilder::<Config>::new()
        .with_num_players(1)
        .unwrap()
        .with_check_distance(distance)
        .add_player(PlayerType::Local, 0);
    game.app.insert_resource(Session::SyncTest(session.unwrap().start_synctest_session().unwrap()));
    game.play(300);
    assert_eq!((cast(&mut game).len(), game.heard().problems.len()), (3, 0));
    let player = game.arena().entity(game.arena().fighters().next().unwrap().id()).unwrap();
    (game.arena().checksum(), game.app.world().get::<Health>(player).unwrap().current)
}

#[test]
fn under_bevy_ggrs_rollback_changes_nothing() {
    let straight = rolled_back(0);
    assert!(straight.1 < 150.0);
    assert_eq!(rolled_back(5), straight);
}
