//! Encounters, scripts and tests, as plain data.

mod record;
mod test;

pub use record::{Field, Record};
pub use test::Test;

pub(crate) use record::EVENTS;
pub(crate) use test::{Count, Expectation, Pattern, Wanted};

use serde::{Deserialize, Serialize};

use crate::combat::Command;
use crate::world::FighterDef;
use crate::{Name, Time};

/// A fight, ready to be played by [`Fight`](crate::sim::Fight).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Encounter {
    /// Its name, or that of the test in which it is written.
    pub name: Name,
    /// The most frames that it lasts.
    pub frames: u64,
    /// Sorted by name, which is also the order of their ids.
    pub fighters: Vec<Entrant>,
}

impl Entrant {
    /// Makes it a fresh fighter of another character, driven by that character's tree, in the same place and team.
    pub fn recast(&mut self, character: &str) {
        self.def =
            FighterDef { at: self.def.at, facing: self.def.facing, team: self.def.team, ..FighterDef::new(character) };
        self.script.clear();
    }
}

/// A fighter of an encounter.
#[derive(Clone, Debug, PartialEq)]
pub struct Entrant {
    /// What events and tests call it.
    pub name: Name,
    /// How it is spawned.
    pub def: FighterDef,
    /// Its inputs, sorted by time.
    pub script: Vec<Cue>,
}

/// A line of a script.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cue {
    /// In world time.
    pub at: Time,
    /// What the fighter does.
    pub command: Command,
}
