//! The plugin in a real `App`, over a copy of the shipped files.

mod own_game;
mod saves;

use std::time::{Duration, Instant};

use bevy_app::{App, FixedUpdate, Last, TaskPoolPlugin};
use bevy_asset::AssetPlugin;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_riposte::riposte::{Button, Command, Error, EventKind};
use bevy_riposte::{Arena, Enlisted, Fighter, FighterEvent, Footing, Movement, Order, Problem, RipostePlugin};
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::Transform;

#[derive(Resource, Default)]
struct Heard {
    events: Vec<FighterEvent>,
    problems: Vec<Problem>,
}

struct Game {
    app: App,
    assets: tempfile::TempDir,
}

const GOBLIN: &str = "elite_goblin.yaml";
const SWARM: &str = "include: [foes/elite_goblin.yaml]
characters:
  sidler: {tree: {strafe: right}}
  seer: {tree: {seq: [emit: hello, vanish]}}
actions: {vanish: {}}
";

impl Game {
    /// The content has yet to load. `prepare` may change the files first.
    fn start(movement: Movement, updates_a_second: u32, prepare: impl Fn(&Game)) -> Game {
        Game::with(RipostePlugin { movement, ..RipostePlugin::new("all.yaml") }, updates_a_second, prepare)
    }

    fn with(plugin: impl bevy_app::Plugin, updates_a_second: u32, prepare: impl Fn(&Game)) -> Game {
        let mut game = Game { app: App::new(), assets: tempfile::tempdir().unwrap() };
        let folder = game.assets.path().canonicalize().unwrap();
        std::fs::create_dir(folder.join("foes")).unwrap();
        for file in [GOBLIN, "knight.yaml", "bots.yaml"] {
            std::fs::copy(format!("../../trees/{file}"), folder.join("foes").join(file)).unwrap();
        }
        std::fs::write(folder.join("all.yaml"), SWARM).unwrap();
        prepare(&game);
        let file_path = folder.to_str().unwrap().into();
        let listen = |mut heard: ResMut<Heard>,
                      mut events: MessageReader<FighterEvent>,
                      mut problems: MessageReader<Problem>| {
            heard.events.extend(events.read());
            heard.problems.extend(problems.read().cloned());
        };
        game.app
            .add_plugins((TaskPoolPlugin::default(), TimePlugin))
            .add_plugins(AssetPlugin { file_path, watch_for_changes_override: Some(true), ..AssetPlugin::default() })
            .add_plugins(plugin)
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / updates_a_second))
            .init_resource::<Heard>()
            .add_systems(Last, listen);
        game
    }

    fn loaded(movement: Movement, updates_a_second: u32) -> Game {
        let mut game = Game::start(movement, updates_a_second, |_| ());
        game.wait(|game| game.app.world().contains_resource::<Arena>());
        game
    }

    fn wait(&mut self, is_done: impl Fn(&Game) -> bool) {
        let begun = Instant::now();
        while !is_done(self) {
            assert!(begun.elapsed() < Duration::from_secs(30), "{:?}", self.heard().problems);
            std::thread::sleep(Duration::from_millis(5));
            self.app.update();
        }
    }

    fn edit(&self, file: &str, from: &str, to: &str) {
        let path = self.assets.path().join("foes").join(file);
        let text = std::fs::read_to_string(&path).unwrap();
        assert!(text.contains(from));
        std::fs::write(path, text.replace(from, to)).unwrap();
    }

    fn edit_and_wait(&mut self, file: &str, from: &str, to: &str) {
        let before = self.arena().content().fingerprint();
        self.edit(file, from, to);
        self.wait(|game| game.arena().content().fingerprint() != before);
    }

    fn arena(&self) -> &Arena {
        self.app.world().resource()
    }

    fn heard(&self) -> &Heard {
        self.app.world().resource()
    }

    fn spawn(&mut self, character: &str, transform: Transform) -> Entity {
        self.app.world_mut().spawn((Fighter::new(character), transform)).id()
    }

    fn order(&mut self, order: Order) {
        self.app.world_mut().write_message(order);
    }

    fn transform(&mut self, entity: Entity) -> Mut<'_, Transform> {
        self.app.world_mut().get_mut(entity).unwrap()
    }

    fn play(&mut self, frames: u64) {
        let end = self.arena().frame() + frames;
        while self.arena().frame() < end {
            self.app.update();
        }
    }

    /// A fresh knight holds attack against a fresh goblin. Answers the blocks before the counter, and its frame.
    fn duel(&mut self) -> (usize, u64) {
        let knight = self.spawn("knight", Transform::default());
        let goblin = self.spawn("elite_goblin", Transform::from_xyz(0.0, 0.0, -1.4).looking_at(Vec3::ZERO, Vec3::Y));
        let earlier = self.heard().events.len();
        self.order(Order::new(knight, Command::Hold(Button::Attack)));
        self.play(70);
        let events = &self.heard().events[earlier..];
        let start = events.iter().find(|it| it.entity == knight).unwrap().event.frame;
        let place = events.iter().position(|it| it.event.kind.name() == "countered").unwrap();
        assert_eq!((events[place].entity, events[place].other), (goblin, Some(knight)));
        let outcome = (
            events[..place].iter().filter(|it| it.event.kind.name() == "blocked").count(),
            events[place].event.frame - start,
        );
        for entity in [knight, goblin] {
            self.app.world_mut().despawn(entity);
        }
        outcome
    }
}

fn assert_near(found: Vec3, wanted: Vec3) {
    assert!(found.distance(wanted) < 0.06, "{found} is not {wanted}");
}

/// Grants each wish, but for a wall across Z at -1.
fn physics(mut bodies: Query<(&mut Transform, &mut Footing)>) {
    for (mut transform, mut footing) in &mut bodies {
        let wished = transform.translation + footing.wish;
        transform.translation =
            wished.max(Vec3::new(f32::MIN, 0.0, if transform.translation.z >= -1.0 { -1.0 } else { f32::MIN }));
        footing.grounded = wished.y <= 0.0;
    }
}

#[test]
fn the_goblin_counters_the_third_hit_at_any_frame_rate_whoever_moves_the_bodies() {
    for (movement, rate) in
        [Movement::Riposte, Movement::Game].into_iter().flat_map(|it| [24, 60, 144].map(|rate| (it, rate)))
    {
        let mut game = Game::loaded(movement, rate);
        if movement == Movement::Game {
            game.app.add_systems(FixedUpdate, physics);
        }
        let (blocks, frame) = game.duel();
        assert_eq!((blocks, frame), (3, 59), "{movement:?} at {rate}");
        assert!(game.heard().problems.is_empty());
    }
}

#[test]
fn an_edit_of_an_include_changes_it_to_the_second_and_a_broken_edit_changes_nothing() {
    let mut game = Game::loaded(Movement::Riposte, 60);
    game.edit_and_wait(GOBLIN, "hits: 3", "hits: 2");
    assert_eq!(game.duel().0, 2);

    game.edit(GOBLIN, "hits: 2", "hitz: 1");
    game.wait(|game| !game.heard().problems.is_empty());
    let problem = game.heard().problems[0].to_string();
    assert!(problem.starts_with("foes/elite_goblin.yaml:26:") && problem.contains("did you mean `hits`"), "{problem}");
    assert_eq!(game.duel().0, 2);

    game.edit_and_wait(GOBLIN, "hitz: 1", "hits: 1");
    assert_eq!(game.duel().0, 1);
}

#[test]
fn content_that_is_broken_at_the_start_runs_once_it_is_mended() {
    let mut game = Game::start(Movement::Riposte, 60, |game| game.edit("knight.yaml", "health: 150", "helth: 150"));
    let knight = game.spawn("knight", Transform::default());
    game.wait(|game| matches!(game.heard().problems[..], [Problem::Content(_), ..]));
    game.edit("knight.yaml", "helth", "health");
    game.wait(|game| game.app.world().get::<Enlisted>(knight).is_some());
}

#[test]
fn a_missing_file_or_one_outside_the_assets_is_named() {
    for (include, cause) in [("nobody.yaml", "foes/nobody.yaml"), ("../../secret.yaml", "outside the assets")] {
        let mut game =
            Game::start(Movement::Riposte, 60, |game| game.edit(GOBLIN, "bots.yaml]", &format!("{include}]")));
        game.wait(|game| !game.heard().problems.is_empty());
        assert!(game.heard().problems[0].to_string().contains(cause), "{:?}", game.heard().problems);
    }
    let mut game =
        Game::start(Movement::Riposte, 60, |game| std::fs::remove_file(game.assets.path().join("all.yaml")).unwrap());
    game.wait(|game| matches!(game.heard().problems[..], [Problem::Unreadable(_)]));
}

#[test]
fn forward_is_minus_z_and_right_is_right() {
    let mut game = Game::loaded(Movement::Riposte, 60);
    let sidler = game.spawn("sidler", Transform::default());
    let knight = game.spawn("knight", Transform::from_xyz(0.0, 0.0, -500.0).looking_to(Vec3::X, Vec3::Y));
    game.order(Order::new(knight, Command::Play("roll".into())));
    game.play(40);
    assert_near(game.transform(sidler).translation, Vec3::X * 2.0);
    assert_near(game.transform(knight).translation, Vec3::new(-2.0, 0.0, -500.0));

    game.order(Order::walk(knight, Vec3::Z));
    game.order(Order::face(knight, Vec3::Z));
    game.play(60);
    assert_near(game.transform(knight).translation, Vec3::new(-2.0, 0.0, -497.0));
    assert_near(*game.transform(knight).forward(), Vec3::Z);
}

#[test]
fn a_transform_that_the_game_changes_moves_the_fighter_and_keeps_its_scale() {
    for movement in [Movement::Riposte, Movement::Game] {
        let mut game = Game::loaded(movement, 60);
        let knight = game.spawn("knight", Transform::from_scale(Vec3::splat(2.0)));
        game.play(2);
        game.transform(knight).translation = Vec3::new(3.0, 0.0, -4.0);
        game.transform(knight).look_to(Vec3::X, Vec3::Y);
        game.play(2);
        let fighter = game.arena().fighters().next().unwrap();
        assert_eq!((fighter.position(), fighter.facing().round()), ([3.0, 0.0, 4.0], 90.0));

        game.transform(knight).translation = Vec3::NAN;
        game.play(2);
        assert!(
            matches!(game.heard().problems[..], [Problem::Fighter(entity, Error::OutOfRange { .. })] if entity == knight)
        );
        assert_eq!(
            (game.transform(knight).translation, game.transform(knight).scale),
            (Vec3::new(3.0, 0.0, -4.0), Vec3::splat(2.0))
        );
    }
}

#[test]
fn the_games_wall_stops_a_walk() {
    let mut game = Game::loaded(Movement::Game, 144);
    game.app.add_systems(FixedUpdate, physics);
    let knight = game.spawn("knight", Transform::default());
    game.order(Order::walk(knight, Vec3::NEG_Z));
    game.play(60);
    assert_eq!(game.arena().fighters().next().unwrap().position(), [0.0, 0.0, 1.0]);
}

#[test]
fn a_fighter_goes_with_its_entity_or_its_component_and_its_last_events_still_come() {
    let mut game = Game::loaded(Movement::Riposte, 240);
    let seers = [0.0, 2.0, 4.0].map(|x| game.spawn("seer", Transform::from_xyz(x, 0.0, 0.0)));
    game.play(2);
    let world = game.app.world_mut();
    world.despawn(seers[0]);
    world.entity_mut(seers[1]).remove::<Fighter>();
    world.entity_mut(seers[2]).insert(Fighter::new("knight"));
    game.play(2);
    assert_eq!(game.arena().fighters().map(|it| it.character()).collect::<Vec<_>>(), ["knight"]);
    let halted = game.heard().events.iter().filter(|it| matches!(it.event.kind, EventKind::ActionHalted { .. }));
    assert_eq!(halted.map(|it| it.entity).collect::<Vec<_>>(), seers);
}

#[test]
fn a_bad_order_or_character_is_reported_and_stops_nobody_else() {
    let mut game = Game::loaded(Movement::Riposte, 60);
    let [knight, dummy] =
        [("knight", 0.0), ("scarecrow", 3.0)].map(|(name, x)| game.spawn(name, Transform::from_xyz(x, 0.0, 0.0)));
    game.order(Order::new(knight, Command::Play("dance".into())));
    game.order(Order::new(knight, Command::Press(Button::Attack)));
    game.play(3);
    let problems: Vec<_> = game.heard().problems.iter().map(Problem::to_string).collect();
    assert_eq!(
        problems,
        [format!("{dummy}: no character is called `scarecrow`"), format!("{knight}: no move is called `dance`")]
    );
    assert_eq!(game.heard().events[0].event.kind.name(), "move_began");

    game.edit_and_wait("knight.yaml", "  straw_dummy: {", "  scarecrow: {}\n  straw_dummy: {");
    game.play(1);
    assert_eq!(game.arena().fighters().count(), 2);
}
