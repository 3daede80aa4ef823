//! A game that already has a player controller, a damage formula, a level and an uneven frame rate. Riposte only adds
//! the goblin.
//!
//!     cargo run --example own_game [RECORDING]
//!
//! `riposte run --replay RECORDING` then prints the fight, with `--why elite_goblin`, `--json` and `--html` as usual.

use std::time::Duration;

use glam::{Vec3, vec3};
use riposte::{Command, Control, EventKind, FighterDef, FighterId, Input, Path, Pose, Project, Report, Verdict, World};

const FLOOR: f32 = 5.0;
const PLAYER: Vec3 = vec3(0.0, FLOOR, 0.0);
/// The wall runs along X, this far to each side, at this Z. A path leads round its end, through a fire.
const WALL: (f32, f32) = (2.0, 2.0);
const CORNER: Vec3 = vec3(2.6, FLOOR, 2.0);
/// Seconds of the attack's clip, and how far into it the blade lands.
const CLIP: (f32, f32) = (0.5, 0.3);

fn crosses_wall(from: Vec3, to: Vec3) -> bool {
    let share = (WALL.1 - from.z) / (to.z - from.z);
    (0.0..=1.0).contains(&share) && from.lerp(to, share).x.abs() < WALL.0
}

fn place(world: &World, who: FighterId) -> Vec3 {
    world.fighter(who).map_or(Vec3::ZERO, |it| it.position().into())
}

/// The game's own controller. It knows nothing of Riposte's frame data.
#[derive(Default)]
struct Player {
    /// How far into the clip it is, and how fast that runs.
    swing: Option<(f32, f32)>,
    swings: usize,
    stunned_for: f32,
}

impl Player {
    /// Plays `seconds` of the game, and says what came of them.
    fn update(&mut self, seconds: f32, enemy: FighterId, to_enemy: Vec3) -> Vec<Report> {
        let facing = to_enemy.x.atan2(to_enemy.z).to_degrees();
        let mut reports = vec![Report::Pose { position: PLAYER.into(), facing, grounded: true }];
        self.stunned_for -= seconds;
        if let Some((before, speed)) = self.swing {
            let now = before + seconds * speed;
            reports.extend(
                (before < CLIP.1 && now >= CLIP.1 && to_enemy.length() < 1.8).then_some(Report::Contact(enemy)),
            );
            reports.extend((now >= CLIP.0).then_some(Report::AttackEnded));
            self.swing = (now < CLIP.0).then_some((now, speed));
        } else if self.stunned_for <= 0.0 && to_enemy.length() < 1.6 {
            let speed = [1.4, 1.0, 1.2][self.swings % 3];
            (self.swing, self.swings) = (Some((0.0, speed)), self.swings + 1);
            reports.push(Report::Attack { name: "slash_1".into(), lands_in: Duration::from_secs_f32(CLIP.1 / speed) });
        }
        reports
    }
}

/// One frame of the fight, with the game's own navigation, physics and damage.
fn play_frame(world: &mut World, player: FighterId, goblin: FighterId) -> Result<(), riposte::Error> {
    world.decide(&[])?;
    let it = world.fighter(goblin).ok_or(riposte::Error::NoSuchFighter)?;
    let (from, goal) = (Vec3::from(it.position()), it.goal().map(Vec3::from));
    let wished = from + Vec3::from(it.wish());
    let to = if crosses_wall(from, wished) { from } else { wished.with_y(wished.y.max(FLOOR)) };
    let round_the_wall = |goal: Vec3| Path {
        goal: goal.into(),
        corner: CORNER.into(),
        length: from.distance(CORNER) + CORNER.distance(goal),
    };
    world.set_path(goblin, goal.filter(|&goal| crosses_wall(from, goal)).map(round_the_wall))?;
    if to.distance(CORNER) < 1.0 && world.frame().is_multiple_of(15) {
        world.hurt(goblin, 2.0, None)?;
    }

    world.judge(Some(&[Pose { who: goblin, position: to.into(), facing: None, grounded: wished.y <= FLOOR }]), None)?;
    for contact in world.contacts_mut() {
        if crosses_wall(PLAYER, to) {
            contact.verdict = Verdict::Missed;
        } else if contact.victim() == player {
            // Its armour takes 4 off each blow, and a third off the rest.
            contact.damage = ((contact.damage - 4.0).max(1.0) * 2.0 / 3.0).round();
        }
    }
    world.apply()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let project = Project::load(concat!(env!("CARGO_MANIFEST_DIR"), "/trees/elite_goblin.yaml"))?;
    let mut world = World::new(&project.content, 0);
    let player =
        world.spawn(&FighterDef { at: PLAYER.into(), control: Control::Puppet, ..FighterDef::new("knight") })?;
    let goblin =
        world.spawn(&FighterDef { at: [-1.0, FLOOR, 3.0], facing: 180.0, ..FighterDef::new("elite_goblin") })?;
    world.record(Duration::from_secs(30))?;

    let mut controller = Player::default();
    for elapsed in [7, 16, 33, 11, 21].map(Duration::from_millis).into_iter().cycle().take(400) {
        let reports = controller.update(elapsed.as_secs_f32(), goblin, place(&world, goblin) - PLAYER);
        let inputs: Vec<_> = reports.into_iter().map(|it| Input::new(player, Command::Report(it))).collect();
        for _ in 0..world.pace(elapsed, &inputs)?.frames {
            play_frame(&mut world, player, goblin)?;
            for event in world.events() {
                let (frame, who) = (event.frame, if event.who == goblin { "the goblin" } else { "the player" });
                match event.kind {
                    EventKind::Damaged { amount, .. } => println!("{frame:3} {who} burns for {amount}"),
                    EventKind::Blocked { blow, .. } => println!("{frame:3} {who} blocks {}", blow.name),
                    EventKind::Countered { name, .. } => println!("{frame:3} {who} counters with {name}"),
                    EventKind::Hit(blow) => println!("{frame:3} {who} takes {} from {}", blow.damage, blow.name),
                    _ => {}
                }
                if event.who == player && matches!(event.kind, EventKind::Hit(_) | EventKind::Repelled { .. }) {
                    (controller.swing, controller.stunned_for) = (None, 0.5);
                }
            }
        }
    }
    if let Some(path) = std::env::args_os().nth(1) {
        std::fs::write(path, world.recording()?.to_bytes())?;
    }
    Ok(())
}
