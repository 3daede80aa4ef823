//! A whole `App::update` with the plugin, against the direct calls that do the same job, for 1,000 fighters.
//!
//!     cargo bench -p bevy_riposte

#[path = "../../../benches/common/battle.rs"]
mod battle;

use std::hint::black_box;
use std::time::Duration;

use battle::{ENEMIES, WARM_UP, frames, line_up};
use bevy_app::{App, TaskPoolPlugin};
use bevy_asset::AssetPlugin;
use bevy_riposte::riposte::{Project, World};
use bevy_riposte::{Arena, Fighter, RipostePlugin, from_riposte, rotation_of};
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::Transform;

const FRAME: Duration = Duration::from_nanos(16_666_667);
const PLAYS: usize = 15;

fn bare_app() -> App {
    let mut app = App::new();
    let assets =
        AssetPlugin { file_path: "../..".into(), watch_for_changes_override: Some(false), ..AssetPlugin::default() };
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, assets));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    app
}

fn main() {
    let content = Project::load("../../tests/fixtures/ten.yaml").unwrap().content;
    println!("Microseconds for a frame of 1,000 fighters.\n{:26} {:>8} {:>8} {:>7}", "", "direct", "Bevy", "ratio");
    for (name, crowded) in [("duels", false), ("a crowd", true)] {
        let fighters = line_up(1000, crowded, &ENEMIES);
        let world = || {
            let mut world = World::new(&content, 0);
            fighters.iter().for_each(|def| _ = world.spawn(def).unwrap());
            (0..WARM_UP).for_each(|_| _ = world.advance(FRAME, &[]).unwrap());
            world
        };
        let app = || {
            let mut app = bare_app();
            app.add_plugins(RipostePlugin::new("tests/fixtures/ten.yaml"));
            while !app.world().contains_resource::<Arena>() {
                app.update();
            }
            app.world_mut().spawn_batch(fighters.iter().map(|def| {
                (
                    Fighter(def.clone()),
                    Transform::from_translation(from_riposte(def.at)).with_rotation(rotation_of(def.facing)),
                )
            }));
            (0..WARM_UP).for_each(|_| app.update());
            assert_eq!(app.world().resource::<Arena>().fighters().count(), 1000);
            app
        };
        let (direct, _) = frames(PLAYS, world, |world, _| {
            world.advance(FRAME, &[]).unwrap();
            world.fighters().for_each(|fighter| _ = black_box(fighter.blended()));
            world.events().iter().for_each(|event| _ = black_box(*event));
        });
        let (plugged, _) = frames(PLAYS, app, |app, _| app.update());
        println!("{name:26} {:8.0} {:8.0} {:6.2}x", direct * 1e6, plugged * 1e6, plugged / direct);
    }
}
