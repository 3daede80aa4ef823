//! A knight attacks the goblin in a real `App`, with no window. It ends when the goblin counters.
//!
//!     cargo run --example headless

use std::time::Duration;

use bevy_app::{App, AppExit, ScheduleRunnerPlugin, Startup, TaskPoolPlugin, Update};
use bevy_asset::AssetPlugin;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_riposte::riposte::{Button, Command, EventKind};
use bevy_riposte::{Enlisted, Fighter, FighterEvent, Order, Problem, RipostePlugin, RiposteSystems};
use bevy_time::TimePlugin;
use bevy_transform::components::Transform;

#[derive(Component)]
struct Player;

fn main() -> AppExit {
    // A game gets the first four from `DefaultPlugins`.
    App::new()
        .add_plugins((TaskPoolPlugin::default(), TimePlugin, ScheduleRunnerPlugin::run_loop(Duration::from_millis(7))))
        .add_plugins(AssetPlugin { file_path: "../../trees".into(), ..AssetPlugin::default() })
        .add_plugins(RipostePlugin::new("elite_goblin.yaml"))
        .add_systems(Startup, spawn)
        .add_systems(Update, (attack.before(RiposteSystems), narrate.after(RiposteSystems)))
        .run()
}

fn spawn(mut commands: Commands) {
    commands.spawn((Name::new("the knight"), Fighter::new("knight"), Player));
    let place = Transform::from_xyz(0.0, 0.0, -1.4).looking_at(Vec3::ZERO, Vec3::Y);
    commands.spawn((Name::new("the goblin"), Fighter::new("elite_goblin"), place));
}

fn attack(player: Single<Entity, (With<Player>, Added<Enlisted>)>, mut orders: MessageWriter<Order>) {
    orders.write(Order::new(*player, Command::Hold(Button::Attack)));
}

fn narrate(
    mut events: MessageReader<FighterEvent>,
    mut problems: MessageReader<Problem>,
    names: Query<&Name>,
    mut exit: MessageWriter<AppExit>,
) -> Result {
    for FighterEvent { entity, event, .. } in events.read() {
        let (frame, who) = (event.frame, names.get(*entity)?);
        match event.kind {
            EventKind::Blocked { blow, .. } => println!("{frame:3} {who} blocks {}", blow.name),
            EventKind::Countered { name, .. } => {
                println!("{frame:3} {who} counters with {name}");
                exit.write(AppExit::Success);
            }
            EventKind::Died { .. } => _ = exit.write(AppExit::error()),
            _ => {}
        }
    }
    for problem in problems.read() {
        eprintln!("{problem}");
        exit.write(AppExit::error());
    }
    Ok(())
}

#[test]
fn it_ends_with_the_counter() {
    assert_eq!(main(), AppExit::Success);
}
