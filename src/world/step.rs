//! One step of the world, from top to bottom.

use super::controller::{Controller, Driver};
use super::error::check_size;
use super::{Error, Input, World};
use crate::brain::{Program, Turn, Var};
use crate::buffer::{AHEAD, prefetch};
use crate::combat::{Contact, ContactRefusal, FighterId, PendingContact, Pose, Projectile, Refusal};
use crate::tree::{NodeId, Observer, Status};

/// Sees into the decisions of a step.
pub(crate) trait Watcher {
    fn watches(&self, who: FighterId) -> bool;

    /// A node has answered. `explain` gives the values that it tested.
    fn answered(&mut self, who: FighterId, node: NodeId, status: Status, explain: &mut dyn FnMut() -> String);

    /// The attack button was down, and did not counter. `values` are those behind the reason.
    fn refused(&mut self, _who: FighterId, _reason: Refusal, _values: String) {}

    /// Everyone has decided, and nobody has moved or been struck.
    fn decided(&mut self, _world: &World) {}

    /// Projectiles have flown, and the frame's contacts have been found.
    fn flown(&mut self, _projectiles: &[Projectile], _touches: &[PendingContact]) {}
}

struct Watching<'a> {
    watcher: &'a mut dyn Watcher,
    program: &'a Program,
    vars: &'a [Var],
    /// The answer before this one.
    latest: Option<(NodeId, Status)>,
}

impl Observer<Turn<'_>> for Watching<'_> {
    fn answered(&mut self, node: NodeId, status: Status, turn: &mut Turn) {
        let who = turn.actor.me.id();
        // A node that only passes on its child's failure has no reason of its own.
        let child_failed = self.latest.replace((node, status)) == Some((node + 1, Status::Failure));
        let mut explain = || turn.explain(self.program, self.vars, node, status == Status::Failure && !child_failed);
        self.watcher.answered(who, node, status, &mut explain);
    }
}

impl World {
    /// Plays one frame: [`World::decide`], then [`World::resolve`] with the world's own movement and hit detection.
    pub fn step(&mut self, inputs: &[Input]) -> Result<(), Error> {
        self.step_watched(inputs, None)
    }

    pub(crate) fn step_watched(&mut self, inputs: &[Input], watcher: Option<&mut dyn Watcher>) -> Result<(), Error> {
        self.open_step(inputs)?;
        self.whole_step(watcher);
        Ok(())
    }

    /// The first half of a step: moves that are due end, and players and trees decide.
    ///
    /// Then read each fighter's [`wish`](super::FighterView::wish), run the game's physics, and call `resolve`.
    pub fn decide(&mut self, inputs: &[Input]) -> Result<(), Error> {
        self.open_step(inputs)?;
        self.first_half(None);
        Ok(())
    }

    /// The second half of a step: bodies move, and contacts are judged and applied.
    ///
    /// Give `poses` if the game owns movement and `contacts` if it owns hit detection; `None` leaves that job to the
    /// world. It returns the contacts that cannot be, each by its index. The rest are applied.
    pub fn resolve(
        &mut self,
        poses: Option<&[Pose]>,
        contacts: Option<&[Contact]>,
    ) -> Result<&[(usize, ContactRefusal)], Error> {
        if !self.deciding {
            return Err(Error::NotDecided);
        }
        poses.unwrap_or_default().iter().try_for_each(|pose| self.check_pose(pose))?;
        self.second_half(poses, contacts, None);
        Ok(&self.refused)
    }

    /// Whether `resolve` would take the pose. One that it would not makes it refuse them all.
    pub fn check_pose(&self, pose: &Pose) -> Result<(), Error> {
        self.present(pose.who)?;
        check_size("a position", &pose.position)?;
        check_size("a facing", pose.facing.as_slice())
    }

    fn open_step(&mut self, inputs: &[Input]) -> Result<(), Error> {
        self.queue_inputs(inputs, false)?;
        self.events.clear();
        Ok(())
    }

    pub(super) fn whole_step(&mut self, mut watcher: Option<&mut dyn Watcher>) {
        self.first_half(watcher.as_deref_mut());
        self.second_half(None, None, watcher);
    }

    fn first_half(&mut self, mut watcher: Option<&mut (dyn Watcher + '_)>) {
        self.deliver_inputs();
        let (definitions, state, scratch) = (&*self.content.0, &mut self.state, &mut self.scratch);
        if self.wants_threats.is_empty() {
            // With more than one enemy, an attack can change any tree's target.
            let is_group = state.controllers.len() > 2;
            let watches = |controller: &Controller| {
                controller.program().is_some_and(|it| is_group || definitions.programs[it].watches)
            };
            self.wants_threats.extend(state.controllers.iter().map(watches));
        }
        state.combat.open_frame(&definitions.rules, scratch);
        state.combat.find_threats(&definitions.rules, scratch, &self.wants_threats);

        self.take_turns(watcher.as_deref_mut());

        let (rules, state, scratch) = (&self.content.0.rules, &mut self.state, &mut self.scratch);
        state.combat.apply_repels(rules, scratch);
        state.combat.make_way(rules, scratch);
        self.tokens.settle(&state.combat, rules, &state.acts, &mut state.controllers, |controller| controller.ai());
        state.combat.form_wishes(rules, scratch);
        self.deciding = true;
        watcher.into_iter().for_each(|watcher| watcher.decided(self));
    }

    fn second_half(&mut self, poses: Option<&[Pose]>, contacts: Option<&[Contact]>, watcher: Option<&mut dyn Watcher>) {
        let (rules, combat, scratch) = (&self.content.0.rules, &mut self.state.combat, &mut self.scratch);
        let frame = combat.frame;
        match poses {
            Some(poses) => combat.place_bodies(poses, rules, scratch),
            None => combat.move_bodies(rules, scratch),
        }
        combat.let_moves_occur(rules, scratch);
        self.refused.clear();
        match contacts {
            Some(contacts) => combat.accept_contacts(contacts, rules, scratch, &mut self.refused),
            None => combat.find_contacts(rules, scratch),
        }
        combat.fly_projectiles(contacts.is_none(), rules, scratch);
        watcher.into_iter().for_each(|watcher| watcher.flown(&combat.projectiles, &scratch.pending_contacts));
        combat.judge_contacts(rules, scratch);
        combat.advance_clocks(rules, scratch);
        combat.apply_verdicts(rules, scratch);
        combat.break_and_kill(rules, scratch);
        combat.close_frame(rules, scratch);

        for index in 0..self.scratch.deaths.len() {
            self.halt_tree(self.scratch.deaths[index].slot());
        }
        self.scratch.deaths.clear();
        self.state.combat.log.publish(frame, &mut self.event_counts, &mut self.events);
        self.deciding = false;
    }

    /// Everyone who is not held decides, in the order of their ids.
    fn take_turns(&mut self, mut watcher: Option<&mut (dyn Watcher + '_)>) {
        let (definitions, state) = (&*self.content.0, &mut self.state);
        for slot in 0..state.controllers.len() {
            if let Some([later, .., latest]) = state.controllers.get(slot + AHEAD..=slot + 2 * AHEAD) {
                prefetch(latest);
                later.prefetch_heap();
                state.combat.prefetch_turn(slot + AHEAD, &self.scratch);
            }
            let controller = &mut state.controllers[slot];
            if !state.combat.fighters[slot].is_awake() {
                controller.ai().into_iter().for_each(|ai| self.tokens.note(slot, ai));
                continue;
            }
            let mut actor = state.combat.actor(slot, &definitions.rules, &mut self.scratch);
            let who = actor.me.id();
            let watcher = watcher.as_deref_mut().filter(|watcher| watcher.watches(who));
            actor.begin_turn();
            match &mut controller.driver {
                Driver::InputBuffer(buffer) => {
                    if let (Some(reason), Some(watcher)) = (buffer.drive(&mut actor), watcher) {
                        watcher.refused(who, reason, actor.explain_refusal(reason));
                    }
                    actor.end_turn();
                }
                Driver::Tree { program, state: progress, ai } => {
                    let program = &definitions.programs[*program];
                    let mut turn =
                        Turn::new(actor, ai, &mut controller.vars, &mut state.acts, &mut self.tokens, state.seed);
                    turn.begin();
                    let ticked = match watcher {
                        None => program.tree.tick(progress, &mut turn),
                        Some(watcher) => {
                            let vars = &definitions.casting(program.character).vars;
                            program.tree.tick_observed(
                                progress,
                                &mut turn,
                                &mut Watching { watcher, program, vars, latest: None },
                            )
                        }
                    };
                    debug_assert!(ticked.is_ok(), "a pilot's state is made by its own program");
                    turn.end();
                    self.tokens.note(slot, ai);
                }
            }
        }
    }

    pub(super) fn halt_tree(&mut self, slot: usize) {
        let (definitions, state) = (&*self.content.0, &mut self.state);
        let controller = &mut state.controllers[slot];
        if let Driver::Tree { program, state: progress, ai } = &mut controller.driver {
            let actor = state.combat.actor(slot, &definitions.rules, &mut self.scratch);
            let mut turn = Turn::new(actor, ai, &mut controller.vars, &mut state.acts, &mut self.tokens, state.seed);
            let halted = definitions.programs[*program].tree.halt(progress, &mut turn);
            debug_assert!(halted.is_ok(), "a pilot's state is made by its own program");
        }
    }
}
