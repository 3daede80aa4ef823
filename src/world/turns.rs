//! Gives each fighter its turn to decide, by its input or by its tree.

use super::prefetch;
use crate::brain::{Rules, Turn, evaluate, explain_denial, explain_expr, explain_refusal};
use crate::combat::{Actor, CombatState, Denied, FighterId, InputBuffer, MoveId, Observed, Refusal, Scratch, Tables};
use crate::tree::Expr;
use crate::world::controller::{ControlState, Controller};
use crate::world::watcher::Watching;
use crate::world::{Stage, Watcher, World};

impl World {
    /// Fills `wants_threats`, if a change of the roster has emptied it.
    pub(super) fn note_who_wants_threats(&mut self) {
        if self.wants_threats.is_empty() {
            // With more than one enemy, an attack can change any tree's target.
            let (controllers, programs) = (&self.state.controllers, &self.content.0.programs);
            let in_rules = self.content.0.rules.all.iter().any(|rule| rule.program.watches);
            let watches = |it: &Controller| {
                in_rules || it.program().is_some_and(|it| controllers.len() > 2 || programs[it].watches)
            };
            self.wants_threats.extend(controllers.iter().map(watches));
        }
    }

    /// Begins the `followed_by` of each move that has just ended. Others see no gap between the two.
    pub(super) fn follow_on(&mut self) {
        let (definitions, combat, scratch) = (&*self.content.0, &mut self.state.combat, &mut self.scratch);
        if scratch.ended.is_empty() {
            return;
        }
        for index in 0..scratch.ended.len() {
            let (slot, ended) = scratch.ended[index];
            combat.actor(slot, definitions.for_actors(), scratch).follow_on(ended);
        }
        for (slot, _) in scratch.ended.drain(..) {
            scratch.perception.observed_fighters[slot] = Observed::of(&combat.fighters[slot], &definitions.tables);
        }
        scratch.perception.note_details(&combat.fighters, &combat.vars, &definitions.tables);
    }

    /// Everyone who is not held or asleep decides, in the order of their ids. Then its meters regain.
    pub(super) fn take_turns(&mut self, mut watcher: Option<&mut (dyn Watcher + '_)>) {
        let (definitions, state) = (&*self.content.0, &mut self.state);
        let rules = &definitions.rules;
        for slot in 0..state.controllers.len() {
            prefetch::for_turns_after(slot, state, &self.scratch);
            let (controller, me) = (&mut state.controllers[slot], &state.combat.fighters[slot]);
            if !me.is_awake() {
                if me.puppet.is_some() && me.is_alive() {
                    state.combat.actor(slot, definitions.for_actors(), &mut self.scratch).take_puppets_turn();
                }
                continue;
            }
            let (who, clock, tables) = (me.id(), me.clock, &definitions.tables);
            let watcher = watcher.as_deref_mut().filter(|watcher| watcher.watches(who));
            let may_sleep = me.is_calm(tables)
                && watcher.is_none()
                && controller.program().is_some()
                && state.combat.is_alone(me, tables, &self.scratch);
            if may_sleep && self.sleep.is_asleep(who, clock) {
                continue;
            }
            self.sleep.wake(who);
            let rolls = controller.ai.rolls;
            let actor = state.combat.actor(slot, definitions.for_actors(), &mut self.scratch);
            let mut turn = Turn::new(actor, &mut controller.ai, &mut state.actions, &mut self.tokens, state.seed);
            turn.actor.begin_turn();
            match &mut controller.control_state {
                ControlState::InputBuffer(_) if turn.actor.me.puppet.is_some() => turn.actor.take_puppets_turn(),
                ControlState::InputBuffer(buffer) => {
                    let refusal = buffer.drive(&mut turn.actor);
                    watcher
                        .into_iter()
                        .for_each(|watcher| explain_input(buffer, refusal, &mut turn.actor, rules, watcher));
                    turn.actor.end_turn();
                }
                ControlState::Tree { program, state: progress } => {
                    let program = &definitions.programs[*program];
                    if may_sleep {
                        self.sleep.note(progress);
                    }
                    turn.begin();
                    let ticked = match watcher {
                        None => program.tree.tick(progress, &mut turn),
                        Some(watcher) => {
                            let heard = watcher.heard(who).map(std::mem::take).unwrap_or_default();
                            let mut watching = Watching { watcher, program, rules, rule: None, latest: None, heard };
                            let ticked = program.tree.tick_observed(progress, &mut turn, &mut watching);
                            if let Some(heard) = watching.watcher.heard(who) {
                                *heard = watching.heard;
                            }
                            ticked
                        }
                    };
                    debug_assert!(ticked.is_ok(), "a tree's state is made by its own program");
                    turn.end();
                }
            }
            rules.regain(&mut turn.actor);
            if may_sleep
                && turn.has_changed_nothing()
                && controller.ai.rolls == rolls
                && let ControlState::Tree { program, state } = &controller.control_state
            {
                self.sleep.fall_asleep_if_unchanged(who, clock, (&definitions.programs[*program], state));
            }
        }
    }

    /// Whether the move's `requires` and `cost` would let the fighter begin it now. Call it between steps.
    pub(crate) fn meets_needs(&mut self, who: FighterId, id: MoveId) -> bool {
        let (definitions, combat) = (&*self.content.0, &mut self.state.combat);
        if definitions.tables[id].has_requirement {
            look_afresh(combat, &definitions.tables, &mut self.scratch);
        }
        combat.actor(who.slot(), definitions.for_actors(), &mut self.scratch).meets_needs(id).is_ok()
    }

    /// The value of an expression for that fighter, between steps and, if it `explains`, the values that it read.
    /// `tables` are the content's, with any further details that the expression needs.
    pub(crate) fn inspect(&mut self, who: FighterId, expr: &Expr, tables: &Tables, explains: bool) -> (f64, String) {
        let combat = &mut self.state.combat;
        look_afresh(combat, tables, &mut self.scratch);
        let mut actor = combat.actor(who.slot(), (tables, &self.content.0.rules), &mut self.scratch);
        actor.see_the_present();
        (evaluate(expr, &mut actor), if explains { explain_expr(expr, &mut actor) } else { String::new() })
    }

    pub(super) fn halt_tree(&mut self, slot: usize) {
        let (definitions, state) = (&*self.content.0, &mut self.state);
        let controller = &mut state.controllers[slot];
        let ControlState::Tree { program, state: progress } = &mut controller.control_state else { return };
        let program = &definitions.programs[*program];
        if program.cleans_up && self.stage == Stage::Between {
            // A `finally` may look at others, and a snapshot holds nothing of what was seen in the last step.
            look_afresh(&state.combat, &definitions.tables, &mut self.scratch);
        } else if program.cleans_up {
            self.scratch.perception.admit(&state.combat.fighters, &state.combat.vars, &definitions.tables);
        }
        let orders = self.scratch.forced.len();
        let actor = state.combat.actor(slot, definitions.for_actors(), &mut self.scratch);
        let mut turn = Turn::new(actor, &mut controller.ai, &mut state.actions, &mut self.tokens, state.seed);
        let halted = program.tree.halt(progress, &mut turn);
        debug_assert!(halted.is_ok(), "a tree's state is made by its own program");
        // No frame is left to end, so a move that it forces is dropped.
        self.scratch.forced.truncate(orders);
    }
}

/// Lets an actor sense the others between steps.
fn look_afresh(combat: &CombatState, tables: &Tables, scratch: &mut Scratch) {
    scratch.perception.observe(&combat.fighters, &combat.vars, tables);
    scratch.broad_phase.refresh(&combat.fighters, tables, |_| 0.0);
}

/// Tells a watcher why a player's buttons did nothing.
fn explain_input(
    buffer: &InputBuffer,
    refusal: Option<Refusal>,
    actor: &mut Actor,
    rules: &Rules,
    watcher: &mut dyn Watcher,
) {
    let who = actor.me.id();
    if let Some(reason) = refusal {
        watcher.refused(who, reason, explain_refusal(reason, None, actor, rules));
    }
    if let Some(Err(denied @ (Denied::Requires(_) | Denied::Cost(..)))) =
        buffer.waiting_request(actor).map(|it| actor.allows(it))
    {
        watcher.move_refused(who, &mut || explain_denial(denied, actor, rules));
    }
}
