//! Looks for a way of playing against which an enemy in reach begins no attack.

use glam::Vec2;

use super::driver::{Driver, Found};
use super::pattern::{Step, steps};
use crate::sim::result::STALL;

/// A way of playing has to work on the seeds from 0 up to this.
const SEEDS: u64 = 3;
/// The frames for which one is tried.
const TRIAL: u64 = 2 * STALL;

/// Also returns what was searched. It stops when `driver` has spent `budget`.
pub fn search(driver: &mut Driver, budget: u64) -> (Option<Found>, String) {
    driver.spares_victim = false;
    let steps: Vec<_> = [Step::Follow(20), Step::Walk(-Vec2::X, 30)].into_iter().chain(steps(driver)).collect();
    let pairs = steps.iter().enumerate().flat_map(|(index, &a)| steps[index + 1..].iter().map(move |&b| vec![a, b]));
    // A block on its own is held throughout, since an enemy may wait for the frame on which it drops.
    let alone =
        |&step: &Step| vec![if let Step::Block(_, with) = step { Step::Block(TRIAL as u32, with) } else { step }];
    let ways: Vec<_> = steps.iter().map(alone).chain(pairs).collect();
    let mut tried = 0;
    let found = ways.iter().find_map(|way| {
        (driver.spent < budget).then(|| tried += 1)?;
        (1..SEEDS).chain([0]).all(|seed| stalls(driver, way, seed)).then(|| {
            let steps: Vec<_> = way.iter().map(|step| step.describe(driver)).collect();
            let explanation = format!(
                "Repeating \"{}\" stalls the fight: an enemy in reach begins no attack for 15 s, on each of {SEEDS} seeds.",
                steps.join(", ")
            );
            Found { explanation, script: driver.cues.clone(), frames: driver.frame() }
        })
    });
    (found, format!("Stalls: {tried} of {} ways of playing, of one or two steps, for 30 s each.", ways.len()))
}

fn stalls(driver: &mut Driver, way: &[Step], seed: u64) -> bool {
    driver.restart(seed);
    driver.line.unanswered = Some(0);
    let has_stalled = |driver: &Driver| driver.line.unanswered >= Some(STALL);
    // It gives up once too little of the trial is left.
    let has_time =
        |driver: &Driver| driver.frame() + STALL <= driver.line.began + TRIAL + driver.line.unanswered.unwrap_or(0);
    for step in way.iter().cycle() {
        if has_stalled(driver) || !has_time(driver) || !step.play(driver) {
            break;
        }
    }
    has_stalled(driver)
}
