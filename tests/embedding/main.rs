//! The calls of a game: its own physics, any frame rate, rollback, stored files and hot reload.

mod calls;
mod host;
mod live;
mod own_game;
mod pacing;
mod pinned;
mod puppets;
#[path = "../common/random_content.rs"]
mod random_content;
mod recorder;
mod reload;
mod replays;
#[path = "../common/rounds.rs"]
mod rounds;
mod saves;
mod snapshots;
mod soak;
mod stored_files;

use riposte::{Button, Command, FighterDef, FighterId, Input, Project, World};

/// A knight holding attack in front of the goblin, which blocks on frames 10, 32 and 54.
fn goblin_fight(project: &Project) -> (World, FighterId, FighterId) {
    let mut world = World::new(&project.content, 0);
    let knight = world.spawn(&FighterDef::new("knight")).unwrap();
    let goblin =
        world.spawn(&FighterDef { at: [0.0, 0.0, 1.4], facing: 180.0, ..FighterDef::new("elite_goblin") }).unwrap();
    world.step(&[Input::new(knight, Command::Hold(Button::Attack))]).unwrap();
    (world, knight, goblin)
}

fn goblin() -> Project {
    Project::load("trees/elite_goblin.yaml").unwrap()
}

/// Steps up to `frame`, and lists the events of these kinds as `frame kind`.
fn until(world: &mut World, frame: u64, kinds: &str) -> String {
    let mut story = Vec::new();
    while world.frame() < frame {
        world.step(&[]).unwrap();
        let told = world.events().iter().filter(|event| kinds.split(' ').any(|kind| kind == event.kind.name()));
        story.extend(told.map(|event| format!("{} {}", event.frame, event.kind.name())));
    }
    story.join(", ")
}
