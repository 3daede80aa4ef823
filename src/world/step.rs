//! One step of the world, from top to bottom.

use super::error::check_size;
use super::pilot::{Driver, Pilot};
use super::{Error, Input, World};
use crate::brain::{Program, Turn, Var};
use crate::buffer::{AHEAD, prefetch};
use crate::combat::{Contact, ContactRefusal, FighterId, Pose, Projectile, Refusal, Touch};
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
    fn flown(&mut self, _projectiles: &[Projectile], _touches: &[Touch]) {}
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
        self.first_half(None, false);
        Ok(())
    }

    /// The second half of a step: bodies move, and contacts are judged and applied.
    ///
    /// Give `poses` if the game owns movement and `contacts` if it owns hit detection; `None` leaves that job to the
    /// world. It answers the contacts that cannot be, each by its index. The rest are applied.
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
        self.first_half(watcher.as_deref_mut(), true);
        self.second_half(None, None, watcher);
    }

    fn first_half(&mut self, mut watcher: Option<&mut (dyn Watcher + '_)>, is_whole: bool) {
        self.deliver_inputs();
        let (definitions, state, scratch) = (&*self.content.0, &mut self.state, &mut self.scratch);
        if self.wary.is_empty() {
            // With more than one enemy, an attack can change any tree's target.
            let is_group = state.pilots.len() > 2;
            let watches =
                |pilot: &Pilot| pilot.program().is_some_and(|it| is_group || definitions.programs[it].watches);
            self.wary.extend(state.pilots.iter().map(watches));
        }
        state.arena.open_frame(&definitions.rules, scratch);
        state.arena.find_threats(&definitions.rules, scratch, &self.wary);

        self.take_turns(watcher.as_deref_mut());

        let (rules, state, scratch) = (&self.content.0.rules, &mut self.state, &mut self.scratch);
        state.arena.apply_repels(rules, scratch);
        state.arena.make_way(rules, scratch);
        self.tokens.settle(&state.arena, rules, &state.acts, &mut state.pilots, |pilot| pilot.mind());
        state.arena.form_wishes(is_whole, rules, scratch);
        self.deciding = true;
        watcher.into_iter().for_each(|watcher| watcher.decided(self));
    }

    fn second_half(&mut self, poses: Option<&[Pose]>, contacts: Option<&[Contact]>, watcher: Option<&mut dyn Watcher>) {
        let (rules, arena, scratch) = (&self.content.0.rules, &mut self.state.arena, &mut self.scratch);
        let frame = arena.frame;
        match poses {
            Some(poses) => arena.place_bodies(poses, rules, scratch),
            None => arena.move_bodies(rules, scratch),
        }
        arena.let_moves_occur(rules, scratch);
        self.refused.clear();
        match contacts {
            Some(contacts) => arena.accept_contacts(contacts, rules, scratch, &mut self.refused),
            None => arena.find_contacts(rules, scratch),
        }
        arena.fly_projectiles(contacts.is_none(), rules, scratch);
        watcher.into_iter().for_each(|watcher| watcher.flown(&arena.projectiles, &scratch.touches));
        arena.judge_contacts(rules, scratch);
        arena.advance_clocks(rules, scratch);
        arena.apply_verdicts(rules, scratch);
        arena.break_and_kill(rules, scratch);
        arena.close_frame(rules, scratch);

        for index in 0..self.scratch.deaths.len() {
            self.halt_tree(self.scratch.deaths[index].slot());
        }
        self.scratch.deaths.clear();
        self.state.arena.log.publish(frame, &mut self.event_counts, &mut self.events);
        self.deciding = false;
    }

    /// Everyone who is not held decides, in the order of their ids.
    fn take_turns(&mut self, mut watcher: Option<&mut (dyn Watcher + '_)>) {
        let (definitions, state) = (&*self.content.0, &mut self.state);
        for slot in 0..state.pilots.len() {
            if let Some([later, .., latest]) = state.pilots.get(slot + AHEAD..=slot + 2 * AHEAD) {
                prefetch(latest);
                later.prefetch_heap();
                state.arena.prefetch_turn(slot + AHEAD, &self.scratch);
            }
            let pilot = &mut state.pilots[slot];
            if !state.arena.fighters[slot].is_awake() {
                pilot.mind().into_iter().for_each(|mind| self.tokens.note(slot, mind));
                continue;
            }
            let mut actor = state.arena.actor(slot, &definitions.rules, &mut self.scratch);
            let who = actor.me.id();
            let watcher = watcher.as_deref_mut().filter(|watcher| watcher.watches(who));
            actor.begin_turn();
            match &mut pilot.driver {
                Driver::Pad(pad) => {
                    if let (Some(reason), Some(watcher)) = (pad.drive(&mut actor), watcher) {
                        watcher.refused(who, reason, actor.explain_refusal(reason));
                    }
                    actor.end_turn();
                }
                Driver::Tree { program, state: progress, mind } => {
                    let program = &definitions.programs[*program];
                    let mut turn =
                        Turn::new(actor, mind, &mut pilot.vars, &mut state.acts, &mut self.tokens, state.seed);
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
                    self.tokens.note(slot, mind);
                }
            }
        }
    }

    pub(super) fn halt_tree(&mut self, slot: usize) {
        let (definitions, state) = (&*self.content.0, &mut self.state);
        let pilot = &mut state.pilots[slot];
        if let Driver::Tree { program, state: progress, mind } = &mut pilot.driver {
            let actor = state.arena.actor(slot, &definitions.rules, &mut self.scratch);
            let mut turn = Turn::new(actor, mind, &mut pilot.vars, &mut state.acts, &mut self.tokens, state.seed);
            let halted = definitions.programs[*program].tree.halt(progress, &mut turn);
            debug_assert!(halted.is_ok(), "a pilot's state is made by its own program");
        }
    }
}
