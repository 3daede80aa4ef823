//! Rollback with GGRS. Its `SyncTestSession` rewinds the world on every frame, plays it again, and compares checksums.

use std::collections::HashSet;

use ggrs::{Config, GgrsRequest, PredictRepeatLast, SessionBuilder};
use riposte::{Button, Command, FighterDef, FighterId, Input, Project, Snapshot, World};

struct Game;

impl Config for Game {
    /// An index into [`COMMANDS`]; anything past its end is no input.
    type Input = u8;
    type InputPredictor = PredictRepeatLast;
    type State = Snapshot;
    type Address = ();
}

const COMMANDS: [Command; 6] = [
    Command::Press(Button::Attack),
    Command::Press(Button::Attack),
    Command::Press(Button::Parry),
    Command::Hold(Button::Block),
    Command::Release(Button::Block),
    Command::FaceTarget,
];
const FRAMES: u64 = 10_000;

/// Spawns and deaths are part of the simulation, so they roll back with it.
fn replace_the_dead(world: &mut World) -> Result<(), riposte::Error> {
    let dead: Vec<_> =
        world.fighters().filter(|it| !it.is_alive()).map(|it| (it.id(), it.character(), it.team())).collect();
    for (id, character, team) in dead {
        world.despawn(id)?;
        world.spawn(&FighterDef { team, at: [id.slot() as f32, 0.0, 0.0], ..FighterDef::new(&character) })?;
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let project = Project::load("trees/elite_goblin.yaml")?;
    let mut world = World::new(&project.content, 7);
    for x in [0.0, 1.0] {
        world.spawn(&FighterDef { at: [x, 0.0, 0.0], team: Some("players".into()), ..FighterDef::new("knight") })?;
    }
    world.spawn(&FighterDef { at: [0.5, 0.0, 3.0], ..FighterDef::new("elite_goblin") })?;

    let mut session =
        SessionBuilder::<Game>::new().with_num_players(2)?.with_check_distance(4).start_synctest_session()?;
    let (mut thumbs, mut shown) = (fastrand::Rng::with_seed(1), HashSet::new());
    let (mut rollbacks, mut events) = (0, 0);
    while world.frame() < FRAMES {
        for player in 0..2 {
            session.add_local_input(player, thumbs.u8(..60))?;
        }
        // A checksum that differs the second time makes this an error.
        for request in session.advance_frame()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(world.snapshot()?), Some(world.checksum().into()))
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    world.restore(&cell.load().ok_or("GGRS asked for a frame that it never saved")?)?;
                    rollbacks += 1;
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    let players: Vec<FighterId> = world.fighters().map(|fighter| fighter.id()).collect();
                    let command = |(who, (input, _)): (FighterId, (u8, _))| {
                        Some(Input::new(who, *COMMANDS.get(usize::from(input))?))
                    };
                    world.step(&players.into_iter().zip(inputs).filter_map(command).collect::<Vec<_>>())?;
                    // A frame that is played again gives its events again, with the same keys.
                    events += world.events().len();
                    shown.extend(world.events().iter().map(|event| event.key()));
                    replace_the_dead(&mut world)?;
                }
            }
        }
    }
    println!("{} frames, {rollbacks} rollbacks, no mismatch", world.frame());
    println!("{events} events were simulated, and {} were new", shown.len());
    Ok(())
}
