//! The hot loop: follows the jumps of one region.

use std::ops::ControlFlow::{
    Break, Continue, {self},
};

use super::program::{Op, SUCCEED, Step, Tree, Work};
use super::state::{Slot, State, WrongTree};
use super::{Agent, Call, Observer, Status};

impl<L> Tree<L> {
    /// Runs one tick for one agent. It allocates nothing. A root that has finished starts again on the next tick.
    #[inline]
    pub fn tick(&self, state: &mut State, agent: &mut impl Agent<L>) -> Result<Status, WrongTree> {
        self.tick_observed(state, agent, &mut ())
    }

    /// [`Tree::tick`], reporting the answer of each node that runs.
    #[inline]
    pub fn tick_observed<A: Agent<L>>(
        &self,
        state: &mut State,
        agent: &mut A,
        observer: &mut impl Observer<A>,
    ) -> Result<Status, WrongTree> {
        self.accept(state)?;
        Ok(Runner { tree: self, slots: &mut state.slots, agent, observer }.run(0, &mut state.root))
    }

    /// Halts whatever is running, so that the next tick starts afresh. `once` and `cooldown` still remember.
    pub fn halt(&self, state: &mut State, agent: &mut impl Agent<L>) -> Result<(), WrongTree> {
        self.accept(state)?;
        let root = std::mem::replace(&mut state.root, Slot::IDLE);
        Runner { tree: self, slots: &mut state.slots, agent, observer: &mut () }.halt(root);
        Ok(())
    }
}

pub(super) struct Runner<'a, L, A, O> {
    pub tree: &'a Tree<L>,
    pub slots: &'a mut [Slot],
    pub agent: &'a mut A,
    pub observer: &'a mut O,
}

impl<L, A: Agent<L>, O: Observer<A>> Runner<'_, L, A, O> {
    /// Ticks the region that starts at `entry` and keeps its state in `slot`.
    #[inline(always)]
    pub fn run(&mut self, entry: u32, slot: &mut Slot) -> Status {
        let steps = &*self.tree.steps;
        let next = match steps.get(slot.cursor as usize) {
            None => entry,
            Some(step) => match self.try_preempting(step) {
                None => match self.step(step, false, &mut slot.memory) {
                    Status::Running => return Status::Running,
                    Status::Success => step.on_success,
                    Status::Failure => step.on_failure,
                },
                Some(winner) => {
                    self.halt(*slot);
                    match winner {
                        Continue(next) => next,
                        Break(running) => {
                            *slot = running;
                            return Status::Running;
                        }
                    }
                }
            },
        };
        let (status, state) = match self.follow(steps, next) {
            Break(running) => (Status::Running, running),
            Continue(SUCCEED) => (Status::Success, Slot::IDLE),
            Continue(_) => (Status::Failure, Slot::IDLE),
        };
        *slot = state;
        status
    }

    /// Gives the earlier branches of each enclosing `or` their turn. Returns how the first that did not fail ended.
    #[inline(always)]
    fn try_preempting(&mut self, running: &Step<L>) -> Option<ControlFlow<Slot, u32>> {
        for preempting in &running.preempting {
            if preempting.unless.iter().any(|commit| commit.steps.contains(&self.slots[commit.slot].cursor)) {
                continue;
            }
            match self.follow(&self.tree.steps[..preempting.to as usize], preempting.from) {
                Continue(next) if next == preempting.to => {}
                winner => return Some(winner),
            }
        }
        None
    }

    /// Starts one step after another, until one is running or a jump leads out of `steps`.
    #[inline(always)]
    fn follow(&mut self, steps: &[Step<L>], mut cursor: u32) -> ControlFlow<Slot, u32> {
        while let Some(step) = steps.get(cursor as usize) {
            let mut memory = 0;
            cursor = match self.step(step, true, &mut memory) {
                Status::Running => return Break(Slot { cursor, memory }),
                Status::Success => step.on_success,
                Status::Failure => step.on_failure,
            };
        }
        Continue(cursor)
    }

    #[inline(always)]
    fn step(&mut self, step: &Step<L>, first: bool, memory: &mut u64) -> Status {
        let status = match &step.work {
            Work::Leaf(leaf) => self.agent.tick(leaf, Call { node: step.node, first, memory }),
            Work::General(general) => match &general.op {
                // The commonest general node is spared the cost of entering the rest.
                Op::If(condition) => self.test(condition),
                _ => {
                    let status;
                    (status, *memory) = self.reborrow().general(general, step.node, first, *memory);
                    status
                }
            },
        };
        if O::WATCHING && self.observer.wants(step.node, status) {
            self.tree.report(step.node, status, self.agent, self.observer);
        }
        status
    }

    /// Halts the step that `slot` has running, if any. The caller resets the slot.
    #[inline(always)]
    pub fn halt(&mut self, mut slot: Slot) {
        let Some(step) = self.tree.steps.get(slot.cursor as usize) else { return };
        match &step.work {
            Work::Leaf(leaf) => self.agent.halt(leaf, Call { node: step.node, first: false, memory: &mut slot.memory }),
            Work::General(general) => self.reborrow().abandon(general, step.node, slot.memory),
        }
    }

    /// A copy for calls that are not inlined, so that the hot loop's own runner can stay in registers.
    #[inline(always)]
    fn reborrow(&mut self) -> Runner<'_, L, A, O> {
        Runner { tree: self.tree, slots: self.slots, agent: self.agent, observer: self.observer }
    }
}
