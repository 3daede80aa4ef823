//! Searches one fighter's inputs for what players will find. It knows the rules, and nothing of any one enemy.

mod combo;
mod driver;
mod pattern;
mod stall;

use driver::Driver;

use super::Fight;
use crate::combat::FighterId;
use crate::load::limits;
use crate::scenario::Encounter;
use crate::sim::probe::driver::Found;
use crate::{Content, Control, Error};

/// What [`probe`] found, and what it searched.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Probe {
    /// At most one endless combo, one flawless pattern and one stall.
    pub findings: Vec<Finding>,
    /// What was tried, in sentences. Finding nothing proves nothing beyond this.
    pub searched: Vec<String>,
    /// The frames that were simulated.
    pub frames: u64,
    /// Whether any attack touched an enemy. If none did, nothing was put to the test.
    pub has_reached: bool,
}

/// A way to beat the encounter that its designer probably did not mean.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// What it is, in a sentence.
    pub explanation: String,
    /// The encounter with a script that shows it at seed 0.
    pub encounter: Encounter,
}

/// Searches the inputs of the encounter's fighter at `index`, for about `budget` simulated frames.
///
/// The same call always gives the same answer.
pub fn probe(content: &Content, encounter: &Encounter, index: usize, budget: u64) -> Result<Probe, Error> {
    let mut encounter = Encounter { frames: limits::FRAMES as u64, ..encounter.clone() };
    let player = encounter.fighters.get_mut(index).ok_or(Error::NoSuchFighter)?;
    let written = player.clone();
    player.script.clear();
    player.def.control = Control::Player;
    let start = Fight::new(content, &encounter, 0)?;
    let who: FighterId = start.fighters()[index].1;
    let mut driver = Driver::new(start, who, &written);

    let (combo, searched_combos) = combo::search(&mut driver, budget / 2);
    // An endless combo is a stall too, and is better told as what it is.
    let stall_budget = if combo.is_some() { 0 } else { driver.spent + budget / 8 };
    let (stall, searched_stalls) = stall::search(&mut driver, stall_budget);
    let (pattern, searched_patterns) = pattern::search(&mut driver, budget);
    let finding = |(name, found): (&str, Option<Found>)| {
        let Found { explanation, script, frames } = found?;
        let mut shown = Encounter { name: name.into(), frames, ..encounter.clone() };
        shown.fighters[index].script = script;
        Some(Finding { explanation, encounter: shown })
    };
    Ok(Probe {
        findings: [("endless_combo", combo), ("flawless_pattern", pattern), ("stall", stall)]
            .into_iter()
            .filter_map(finding)
            .collect(),
        searched: vec![driver.describe(), searched_combos, searched_patterns, searched_stalls],
        frames: driver.spent,
        has_reached: driver.has_reached,
    })
}
