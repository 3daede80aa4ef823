//! Content, the step, snapshots, and the game's calls.

mod accumulator;
mod arena;
mod calls;
mod content;
mod controller;
mod error;
mod input;
mod prefetch;
mod roster;
mod rule_scratch;
mod rules;
mod sleep;
mod snapshot;
mod step;
pub(crate) mod store;
mod turns;
mod view;
mod watcher;

pub(crate) use arena::check_arena;
pub use content::Content;
pub(crate) use content::{CharacterTrees, Definitions};
pub use controller::Control;
pub use error::Error;
pub use input::{Advance, Input};
pub use roster::FighterDef;
pub use snapshot::Snapshot;
pub use store::StoreError;
pub use view::{FighterView, MoveView, ProjectileView};
pub(crate) use watcher::Watcher;

use crate::brain::{RunningActions, Tokens};
use crate::buffer::fit;
use crate::combat::{CombatState, ContactRefusal, Event, Scratch};
use crate::world::rule_scratch::RuleScratch;

/// Fighters, stepped at 60 Hz.
///
/// A call that returns an error has changed nothing.
#[derive(Clone, Debug)]
pub struct World {
    content: Content,
    state: State,
    /// Between `decide` and `resolve`.
    deciding: bool,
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

/// All that affects the future.
#[derive(Clone, Debug, Default)]
struct State {
    seed: u64,
    combat: CombatState,
    /// By slot.
    controllers: Vec<controller::Controller>,
    actions: RunningActions,
    accumulator: accumulator::Accumulator,
}

impl World {
    /// An empty world at frame 0. The same content, seed and calls always give the same fight.
    pub fn new(content: &Content, seed: u64) -> World {
        World {
            content: content.clone(),
            state: State { seed, ..State::default() },
            deciding: false,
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

    /// What happened in the latest `step`, `resolve` or `advance`, in order.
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
        fit(&mut self.events, 4 * slots + 16);
        self.event_counts.resize(slots, 0);
    }

    /// Before the first step, this is the same as having been made with that seed.
    pub(crate) fn reseed(&mut self, seed: u64) {
        self.state.seed = seed;
        // A clone's buffers have lost their spare room.
        self.roster_changed();
    }

    fn between_steps(&self) -> Result<(), Error> {
        if self.deciding { Err(Error::MidStep) } else { Ok(()) }
    }
}
