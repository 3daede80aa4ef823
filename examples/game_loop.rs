//! The whole world in a game loop: load, spawn, give timestamped input, advance at any frame rate, read events.
//!
//!     cargo run --example game_loop -- 144

use std::time::Duration;

use riposte::{Button, Command, EventKind, FighterDef, Input, Project, World};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let frames_a_second: u32 = std::env::args().nth(1).map_or(Ok(60), |rate| rate.parse())?;
    let project = Project::load("trees/elite_goblin.yaml")?;
    let mut world = World::new(&project.content, 0);
    let knight = world.spawn(&FighterDef::new("knight"))?;
    let goblin = world.spawn(&FighterDef { at: [0.0, 0.0, 1.4], facing: 180.0, ..FighterDef::new("elite_goblin") })?;
    let name = |who| if who == goblin { "goblin" } else { "knight" };

    // What the player does, and when by the game's own clock.
    let presses = [(20, Command::Hold(Button::Attack)), (1000, Command::Release(Button::Attack))];
    let (mut clock, elapsed) = (Duration::ZERO, Duration::from_secs(1) / frames_a_second.max(1));
    while world.frame() < 100 {
        let input = |&(millis, command)| {
            let after = Duration::from_millis(millis).checked_sub(clock).filter(|after| *after < elapsed)?;
            Some(Input { who: knight, command, after })
        };
        let advance = world.advance(elapsed, &presses.iter().filter_map(input).collect::<Vec<_>>())?;
        clock += elapsed;
        if !advance.dropped.is_zero() {
            println!("the game stalled, and {:?} were skipped", advance.dropped);
        }
        for event in world.events() {
            let (frame, who) = (event.frame, name(event.who));
            match event.kind {
                EventKind::Blocked { blow, .. } => println!("{frame:3} {who} blocks {}", blow.name),
                EventKind::Countered { name, .. } => println!("{frame:3} {who} counters with {name}"),
                EventKind::Hit(blow) => println!("{frame:3} {who} takes {} from {}", blow.damage, blow.name),
                _ => {}
            }
        }
        // A game would now draw each of `world.fighters()` at its `blended()` pose.
    }
    Ok(())
}
