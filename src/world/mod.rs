//! Content, the step, snapshots, and the game's calls.

mod accumulator;
mod arena;
mod calls;
mod content;
mod controller;
mod error;
mod fighter_def;
mod input;
mod journal;
mod judged_contact;
mod judging;
mod prefetch;
mod recorder;
mod replaying;
mod roster;
mod rule_scratch;
mod rules;
mod sleep;
mod snapshot;
mod sources;
mod state;
mod step;
pub(crate) mod store;
mod turns;
mod view;
mod watched;
mod watcher;
mod watching;

pub(crate) use arena::check_arena;
pub use content::Content;
pub(crate) use content::{CharacterTrees, Definitions};
pub use controller::Control;
pub use error::Error;
pub use fighter_def::FighterDef;
pub use input::{Advance, Input};
use journal::Call;
pub use judged_contact::{JudgedContact, Verdict};
pub use snapshot::Snapshot;
pub(crate) use sources::Sources;
use state::State;
pub use store::StoreError;
pub use view::{ActionView, FighterView, MoveView, ProjectileView, Volume};
pub(crate) use watcher::{Heard, Watcher};

use crate::brain::Tokens;
use crate::buffer::fit;
use crate::combat::{ContactRefusal, Event, FighterId, Scratch};
use crate::world::journal::Journal;
use crate::world::rule_scratch::RuleScratch;
use crate::world::watched::Watched;

/// Fighters, stepped at 60 Hz.
///
/// A call that returns an error has changed nothing.
#[derive(Clone, Debug)]
pub struct World {
    content: Content,
    state: State,
    stage: Stage,
    /// The frame's contacts as the game sees them, between `judge` and `apply`.
    contacts: Vec<JudgedContact>,
    /// The fighters that the latest restore took away.
    ended: Vec<FighterId>,
    watched: Watched,
    journal: Option<Box<Journal>>,
    events: Vec<Event>,
    refused: Vec<(usize, ContactRefusal)>,
    scratch: Scratch,
    rule_scratch: RuleScratch,
    tokens: Tokens,
    sleep: sleep::Sleep,
    /// By slot: whether its tree takes notice of incoming attacks. Emptied when the roster changes.
    wants_threats: Vec<bool>,
    /// A 0 for each slot, with which events are numbered.
    event_counts: Vec<u32>,
}

/// How far a step has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Between,
    Decided,
    Judged,
}

impl World {
    /// An empty world at frame 0. The same content, seed and calls always give the same fight.
    pub fn new(content: &Content, seed: u64) -> World {
        World {
            content: content.clone(),
            state: State { seed, ..State::default() },
            stage: Stage::Between,
            contacts: Vec::new(),
            ended: Vec::new(),
            watched: Watched::default(),
            journal: None,
            events: Vec::new(),
            refused: Vec::new(),
            scratch: Scratch::default(),
            rule_scratch: RuleScratch::new(&content.0.rules),
            tokens: Tokens::default(),
            sleep: sleep::Sleep::new(&content.0.programs),
            wants_threats: Vec::new(),
            event_counts: Vec::new(),
        }
    }

    /// The content that it runs.
    pub fn content(&self) -> &Content {
        &self.content
    }

    /// The frame that the next step plays.
    pub fn frame(&self) -> u64 {
        self.state.combat.frame
    }

    /// What happened in the latest `step`, `resolve`, `apply` or `advance`, in order.
    ///
    /// What a despawn or a reload cuts short is reported by the step after it.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Sizes the buffers for the present number of slots, so that a steady step allocates nothing.
    fn roster_changed(&mut self) {
        let slots = self.state.controllers.len();
        self.state.combat.reserve();
        self.scratch.roster_changed(slots);
        self.rule_scratch.reserve(slots, &self.content.0.tables);
        self.tokens.reserve(slots);
        self.sleep.reset(slots);
        self.wants_threats.clear();
        fit(&mut self.wants_threats, slots);
        self.state.actions.reserve(slots);
        self.state.accumulator.reserve(slots);
        fit(&mut self.contacts, 2 * slots);
        fit(&mut self.refused, slots + 8);
        fit(&mut self.events, 4 * slots + 16);
        self.event_counts.resize(slots, 0);
    }

    pub(crate) fn seed(&self) -> u64 {
        self.state.seed
    }

    /// Before the first step, this is the same as having been made with that seed.
    pub(crate) fn reseed(&mut self, seed: u64) {
        self.state.seed = seed;
        // A clone's buffers have lost their spare room.
        self.roster_changed();
    }

    fn between_steps(&self) -> Result<(), Error> {
        match self.stage {
            Stage::Between => Ok(()),
            Stage::Decided => Err(Error::MidStep),
            Stage::Judged => Err(Error::NotApplied),
        }
    }

    /// Judged contacts name their fighters, so the roster cannot change until they are applied.
    fn not_while_judged(&self) -> Result<(), Error> {
        if self.stage == Stage::Judged { Err(Error::NotApplied) } else { Ok(()) }
    }
}
