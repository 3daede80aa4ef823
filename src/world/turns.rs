//! Gives each fighter its turn to decide, by its input or by its tree.

use super::prefetch;
use crate::brain::Turn;
use crate::world::controller::{ControlState, Controller};
use crate::world::watcher::Watching;
use crate::world::{Watcher, World};

impl World {
    /// Fills `wants_threats`, if a change of the roster has emptied it.
    pub(super) fn note_who_wants_threats(&mut self) {
        if self.wants_threats.is_empty() {
            // With more than one enemy, an attack can change any tree's target.
            let (controllers, programs) = (&self.state.controllers, &self.content.0.programs);
            let watches =
                |it: &Controller| it.program().is_some_and(|it| controllers.len() > 2 || programs[it].watches);
            self.wants_threats.extend(controllers.iter().map(watches));
        }
    }

    /// Everyone who is not held decides, in the order of their ids.
    pub(super) fn take_turns(&mut self, mut watcher: Option<&mut (dyn Watcher + '_)>) {
        let (definitions, state) = (&*self.content.0, &mut self.state);
        for slot in 0..state.controllers.len() {
            prefetch::for_turns_after(slot, state, &self.scratch);
            let controller = &mut state.controllers[slot];
            if !state.combat.fighters[slot].is_awake() {
                continue;
            }
            let mut actor = state.combat.actor(slot, &definitions.tables, &mut self.scratch);
            let who = actor.me.id();
            let watcher = watcher.as_deref_mut().filter(|watcher| watcher.watches(who));
            actor.begin_turn();
            match &mut controller.control_state {
                ControlState::InputBuffer(buffer) => {
                    if let (Some(reason), Some(watcher)) = (buffer.drive(&mut actor), watcher) {
                        watcher.refused(who, reason, actor.explain_refusal(reason));
                    }
                    actor.end_turn();
                }
                ControlState::Tree { program, state: progress, ai } => {
                    let program = &definitions.programs[*program];
                    let mut turn =
                        Turn::new(actor, ai, &mut controller.vars, &mut state.actions, &mut self.tokens, state.seed);
                    turn.begin();
                    let ticked = match watcher {
                        None => program.tree.tick(progress, &mut turn),
                        Some(watcher) => {
                            let vars = &definitions.trees_of(program.character).vars;
                            program.tree.tick_observed(
                                progress,
                                &mut turn,
                                &mut Watching { watcher, program, vars, latest: None },
                            )
                        }
                    };
                    debug_assert!(ticked.is_ok(), "a tree's state is made by its own program");
                    turn.end();
                }
            }
        }
    }

    pub(super) fn halt_tree(&mut self, slot: usize) {
        let (definitions, state) = (&*self.content.0, &mut self.state);
        let controller = &mut state.controllers[slot];
        if let ControlState::Tree { program, state: progress, ai } = &mut controller.control_state {
            let actor = state.combat.actor(slot, &definitions.tables, &mut self.scratch);
            let mut turn = Turn::new(actor, ai, &mut controller.vars, &mut state.actions, &mut self.tokens, state.seed);
            let halted = definitions.programs[*program].tree.halt(progress, &mut turn);
            debug_assert!(halted.is_ok(), "a tree's state is made by its own program");
        }
    }
}
