//! One tick of one fighter's tree, and the AI state that the fighter keeps between ticks.

use crate::brain::Claims;
use crate::brain::declared_actions::RunningActions;
use crate::brain::tokens::queue::Tokens;
use crate::combat::{Actor, Route};
use crate::hash;

/// What the vocabulary keeps for one fighter, besides its vars and its place in the tree.
#[derive(Clone, Debug, Default)]
pub(crate) struct AiState {
    /// How many numbers it has drawn from its own random stream.
    pub rolls: u64,
    pub claims: Claims,
    pub route: Option<Route>,
}

/// One tick of one fighter's tree.
pub(crate) struct Turn<'a> {
    pub actor: Actor<'a>,
    pub(super) ai: &'a mut AiState,
    pub(super) actions: &'a mut RunningActions,
    pub(super) tokens: &'a mut Tokens,
    seed: u64,
    /// The length of the log when the turn began.
    pub(super) first_event: usize,
}

impl<'a> Turn<'a> {
    #[inline]
    pub fn new(
        actor: Actor<'a>,
        ai: &'a mut AiState,
        actions: &'a mut RunningActions,
        tokens: &'a mut Tokens,
        seed: u64,
    ) -> Turn<'a> {
        Turn { first_event: actor.log.0.len(), actor, ai, actions, tokens, seed }
    }

    /// Whether a calm fighter is as it was before the turn, but for its tree's progress and its dice.
    pub fn has_changed_nothing(&self) -> bool {
        !self.actor.is_restless
            && self.actor.log.0.len() == self.first_event
            && self.actor.me.is_calm(self.actor.tables)
    }

    /// Each fighter has its own stream, so one more fighter in the world changes nobody else's luck.
    pub(super) fn stream(&self) -> u64 {
        hash::mix(self.seed, self.actor.me.id().to_bits())
    }

    pub(super) fn roll(&mut self) -> f64 {
        self.ai.rolls = self.ai.rolls.wrapping_add(1);
        hash::unit(hash::mix(self.stream(), self.ai.rolls))
    }
}
