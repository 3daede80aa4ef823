//! What a snapshot holds.

use super::accumulator::Accumulator;
use super::controller::Controller;
use crate::brain::RunningActions;
use crate::combat::CombatState;

/// All that affects the future.
#[derive(Clone, Debug, Default)]
pub(super) struct State {
    pub seed: u64,
    pub combat: CombatState,
    /// By slot.
    pub controllers: Vec<Controller>,
    pub actions: RunningActions,
    pub accumulator: Accumulator,
}

impl State {
    pub fn copy_from(&mut self, source: &State) {
        let State { seed, combat, controllers, actions, accumulator } = source;
        self.seed = *seed;
        self.combat.copy_from(combat);
        self.controllers.clone_from(controllers);
        self.actions.copy_from(actions);
        self.accumulator.copy_from(accumulator);
    }
}
