//! What one agent keeps between ticks, and its stored form.

use serde::{Deserialize, Serialize};

use super::NodeId;
use super::program::{Form, Op, Purpose, Tree, View, Work};
use crate::Time;

/// No step of the region is running.
pub(super) const IDLE: u32 = u32::MAX;
/// The region has finished under a running `and`, `random` or `best`.
pub(super) const DONE: u32 = u32::MAX - 1;

/// The state of one region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Slot {
    /// The running step, [`IDLE`] or [`DONE`].
    pub cursor: u32,
    /// The running step's word. In an option that `random` or `best` has yet to try, its weight or score.
    pub memory: u64,
}

impl Slot {
    pub const IDLE: Slot = Slot { cursor: IDLE, memory: 0 };
    pub const DONE: Slot = Slot { cursor: DONE, memory: 0 };

    pub fn is_running(self) -> bool {
        self.cursor < DONE
    }
}

/// One agent's progress through a [`Tree`]: plain data, from [`Tree::start`].
#[derive(Debug, PartialEq, Eq)]
pub struct State {
    pub(super) root: Slot,
    pub(super) slots: Box<[Slot]>,
    pub(super) stamp: u32,
}

impl Clone for State {
    fn clone(&self) -> State {
        State { slots: self.slots.clone(), ..*self }
    }

    /// Allocates nothing when both belong to one tree.
    #[inline]
    fn clone_from(&mut self, source: &State) {
        (self.root, self.stamp) = (source.root, source.stamp);
        if self.slots.len() == source.slots.len() {
            self.slots.copy_from_slice(&source.slots);
        } else {
            self.slots = source.slots.clone();
        }
    }
}

impl State {
    /// The start of its heap memory, for prefetching.
    pub(crate) fn first_slots(&self) -> &[impl Sized] {
        &self.slots[..self.slots.len().min(12)]
    }

    /// Copies it into a buffer that serves for trees of any size.
    pub(crate) fn copy_to(&self, copy: &mut StateCopy) {
        copy.0.clear();
        copy.0.extend(self.slots.iter().chain([&self.root]));
    }

    pub(crate) fn is_as_in(&self, copy: &StateCopy) -> bool {
        copy.0.split_last() == Some((&self.root, &self.slots))
    }

    /// Forgets everything, without halting anything.
    pub(crate) fn reset(&mut self) {
        self.root = Slot::IDLE;
        self.slots.fill(Slot::IDLE);
    }

    /// The bytes that it takes, on the heap included.
    pub fn size(&self) -> usize {
        size_of::<State>() + size_of_val(&*self.slots)
    }
}

/// What a [`State`] was, for telling whether it has changed.
#[derive(Clone, Debug, Default)]
pub(crate) struct StateCopy(Vec<Slot>);

impl StateCopy {
    pub fn with_room_for<'a, L: 'a>(trees: impl Iterator<Item = &'a Tree<L>>) -> StateCopy {
        StateCopy(vec![Slot::IDLE; trees.map(|it| it.slots.len() + 1).max().unwrap_or(0)])
    }
}

/// A state was given to a tree of another shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this state belongs to another tree")]
pub struct WrongTree;

/// A [`State`] described by its nodes in source order, so that it stays valid whatever the compiler's layout.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedState(Vec<(NodeId, Mark)>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Mark {
    /// Running, with this word. A `seq` or `or` has no mark: it runs when a descendant does.
    Running(u64),
    /// This child has had its turn.
    Done,
    /// This option is untried, with these bits as its weight or score.
    Untried(u64),
    /// This `once` or `cooldown` is closed until then.
    Closed(u64),
}

impl<L> Tree<L> {
    /// The state of an agent that has not run yet.
    pub fn start(&self) -> State {
        State { root: Slot::IDLE, slots: vec![Slot::IDLE; self.slots.len()].into(), stamp: self.stamp }
    }

    /// Describes a state for storing.
    pub fn save(&self, state: &State) -> Result<SavedState, WrongTree> {
        self.accept(state)?;
        let mut marks = Vec::new();
        self.visit_marks(state, |node, mark| marks.push((node, mark)));
        Ok(SavedState(marks))
    }

    /// Rebuilds a state that [`Tree::save`] described. Nothing is ticked or halted.
    pub fn restore(&self, saved: &SavedState) -> Result<State, WrongTree> {
        let mut state = self.start();
        saved.0.iter().try_for_each(|&(node, mark)| self.put_mark(&mut state, node, mark))?;
        Ok(state)
    }

    /// Describes one of this tree's states: the root's mark, and then the others in the source order of their regions.
    #[inline]
    pub(crate) fn visit_marks(&self, state: &State, mut visit: impl FnMut(NodeId, Mark)) {
        if let Some(step) = self.steps.get(state.root.cursor as usize) {
            visit(step.node, Mark::Running(state.root.memory));
        }
        for (&slot, &purpose) in state.slots.iter().zip(&self.slots).filter(|(slot, _)| **slot != Slot::IDLE) {
            let (node, mark) = match (purpose, slot.cursor) {
                (Purpose::Lasting(node), _) => (node, Mark::Closed(slot.memory)),
                (Purpose::Region(head), DONE) => (head, Mark::Done),
                (Purpose::Region(head), IDLE) => (head, Mark::Untried(slot.memory)),
                (Purpose::Region(_), cursor) => (self.steps[cursor as usize].node, Mark::Running(slot.memory)),
            };
            visit(node, mark);
        }
    }

    /// The first time after `now` at which a `wait`, a `timeout` or a `cooldown` of that state runs out.
    pub(crate) fn next_deadline(&self, state: &State, now: Time) -> Time {
        let mut first = Time::FOREVER;
        self.visit_marks(state, |node, mark| {
            if let (Mark::Closed(time), _) | (Mark::Running(time), View::Op(Op::Wait(_) | Op::Timeout(_))) =
                (mark, self.view(node))
                && Time(time as i64) > now
            {
                first = first.min(Time(time as i64));
            }
        });
        first
    }

    /// Puts one mark back into one of this tree's states.
    pub(crate) fn put_mark(&self, state: &mut State, node: NodeId, mark: Mark) -> Result<(), WrongTree> {
        let place = self.nodes.get(node as usize).ok_or(WrongTree)?;
        let (slot, value) = match mark {
            Mark::Running(memory) if place.form == Form::Step => (place.slot, Slot { cursor: place.entry, memory }),
            Mark::Done if self.heads_region(node) => (place.slot, Slot::DONE),
            Mark::Untried(memory) if self.heads_region(node) => (place.slot, Slot { cursor: IDLE, memory }),
            Mark::Closed(memory) => (Some(self.lasting(node).ok_or(WrongTree)?), Slot { cursor: IDLE, memory }),
            _ => return Err(WrongTree),
        };
        *slot.map_or(&mut state.root, |slot| &mut state.slots[slot]) = value;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn accept(&self, state: &State) -> Result<(), WrongTree> {
        if state.stamp == self.stamp { Ok(()) } else { Err(WrongTree) }
    }

    /// Whether the node is the child of a step.
    fn heads_region(&self, node: NodeId) -> bool {
        self.ancestors(node).next().is_some_and(|parent| self.nodes[parent as usize].form == Form::Step)
    }

    fn lasting(&self, node: NodeId) -> Option<usize> {
        let step = &self.steps[self.nodes[node as usize].entry as usize];
        match &step.work {
            Work::General(general) if step.node == node && general.op.is_lasting() => Some(general.lasting),
            _ => None,
        }
    }
}
