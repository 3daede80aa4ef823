//! A game that owns movement and hit detection. It moves the bodies, reports contacts with its own timestamps, and
//! finishes an action that it has declared. The goblin's YAML is the shipped file.

use glam::Vec3;
use riposte::load::Loader;
use riposte::{Button, Command, Contact, EventKind, FighterDef, Input, Pose, Time, Weapon, World};

const LEVEL: &str = "
include: [trees/elite_goblin.yaml]
actions:
  blink: {takes: 20}
characters:
  shaman: {team: goblins, tree: {once: {seq: [wait: 30, blink, emit: reappeared]}}}
";

/// The game's own physics: the floor is 5 m up, nobody passes another, and every blade is 2 m long.
const FLOOR: f32 = 5.0;
const PERSONAL_SPACE: f32 = 0.8;
const BLADE: f32 = 2.0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let assets = |path: &str| if path == "level.yaml" { Ok(LEVEL.into()) } else { std::fs::read(path) };
    let project = Loader::from_fn(assets).project("level.yaml")?;
    let mut world = World::new(&project.content, 0);
    let mut bodies = Vec::new();
    for (character, z, facing) in [("knight", 0.0, 0.0), ("elite_goblin", 1.4, 180.0), ("shaman", 8.0, 180.0)] {
        let at = Vec3::new(0.0, FLOOR, z);
        bodies.push((world.spawn(&FighterDef { at: at.into(), facing, ..FighterDef::new(character) })?, at));
    }
    let (knight, mut blink_ends) = (bodies[0].0, None);

    for frame in 0..100 {
        let hold = (frame == 0).then(|| Input::new(knight, Command::Hold(Button::Attack)));
        world.decide(hold.as_slice())?;

        let (mut poses, mut contacts) = (Vec::new(), Vec::new());
        for fighter in world.fighters() {
            let (who, slot) = (fighter.id(), fighter.id().slot());
            let mut wished = bodies[slot].1 + Vec3::from(fighter.wish());
            wished.y = wished.y.max(FLOOR);
            if bodies.iter().all(|&(other, at)| other == who || at.distance(wished) >= PERSONAL_SPACE) {
                bodies[slot].1 = wished;
            }
            let position = bodies[slot].1;
            poses.push(Pose { who, position: position.into(), facing: None, grounded: position.y == FLOOR });

            // The game may report an overlap on every frame that it lasts; the world takes only the first.
            if fighter.current_move().is_some_and(|swing| swing.can_strike) {
                let touched = bodies.iter().filter(|&&(other, at)| other != who && at.distance(position) <= BLADE);
                let at = Some(world.now() + Time::millis(6));
                contacts.extend(touched.map(|&(victim, _)| Contact { weapon: Weapon::Melee(who), victim, at }));
            }
        }
        for (_, reason) in world.resolve(Some(&poses), Some(&contacts))?.iter().filter(|_| frame < 20) {
            println!("{frame:3} a contact is refused: {reason}");
        }

        for event in world.events() {
            let who = world.fighter(event.who).ok_or("nobody was despawned")?.character();
            match event.kind {
                EventKind::Blocked { blow, .. } => println!("{frame:3} {who} blocks {}", blow.name),
                EventKind::Countered { name, .. } => println!("{frame:3} {who} counters with {name}"),
                EventKind::Hit(blow) => println!("{frame:3} {who} is hit by {}", blow.name),
                EventKind::Signal { name } => println!("{frame:3} {who} has {name}"),
                EventKind::ActionBegan { name } => {
                    println!("{frame:3} {who} asks the game to {name}");
                    blink_ends = Some((frame + 7, event.who));
                }
                _ => {}
            }
        }
        if let Some((_, who)) = blink_ends.take_if(|(ends, _)| *ends == frame) {
            bodies[who.slot()].1.x += 4.0;
            world.finish_action(who, "blink", true)?;
        }
    }
    Ok(())
}
