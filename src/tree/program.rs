//! The compiled form of a tree.
//!
//! `seq`, `select`, `or`, `commit`, `not` and `force_*` leave no code behind: they become the jumps between *steps*.
//! Every other node is a step. Steps joined by jumps form a *region*, in which at most one step runs at a time, so a
//! region's whole state is one slot. The root is a region, and so is each child of a step such as `and` or `timeout`.
//!
//! Steps are numbered in source order, and every jump goes forward.

use std::ops::Range;

use super::{Expr, NodeId, SenseId};
use crate::Name;
use crate::tree::Length;

/// The jump targets that end a region. Both lie past any step.
pub(super) const SUCCEED: u32 = u32::MAX - 3;
pub(super) const FAIL: u32 = u32::MAX - 2;

/// A compiled tree: immutable, and shared by every agent that runs it.
#[derive(Clone, Debug)]
pub struct Tree<L> {
    pub(super) steps: Box<[Step<L>]>,
    pub(super) nodes: Box<[Place]>,
    /// What each of a state's slots is for, besides the root's.
    pub(super) slots: Box<[Purpose]>,
    /// A hash of the layout, which ties a state to the trees that can run it.
    pub(super) stamp: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Purpose {
    /// The state of the region that this node heads.
    Region(NodeId),
    /// Until when this `once` or `cooldown` is closed.
    Lasting(NodeId),
}

#[derive(Clone, Debug)]
pub(super) struct Step<L> {
    pub work: Work<L>,
    pub on_success: u32,
    pub on_failure: u32,
    pub node: NodeId,
    /// What gets its turn before this step resumes, outermost `or` first.
    pub preempting: Box<[Preempting]>,
}

/// Kept to two variants so that a leaf is one comparison away.
#[derive(Clone, Debug)]
pub(super) enum Work<L> {
    Leaf(L),
    General(Box<General<L>>),
}

#[derive(Clone, Debug)]
pub(super) struct General<L> {
    pub op: Op<L>,
    pub children: Box<[Region]>,
    /// The slot in which `once` and `cooldown` keep the time from which they may be entered again.
    pub lasting: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum Op<L> {
    Gate(L),
    /// `and` pokes again a child that succeeded at once; bonsai's `WhenAll` does not.
    All {
        repoke: bool,
    },
    Race,
    /// A child, and what runs when it ends.
    Finally,
    /// bonsai's `WhileAll`: a condition, and a body.
    WhileAll,
    /// bonsai's `After`.
    InOrder,
    Random(Vec<Expr>),
    Best(Vec<Expr>),
    Once,
    Repeat(Option<Expr>),
    Retry(Option<Expr>),
    Timeout(Length),
    Cooldown(Length),
    Wait(Length),
    Constant(bool),
    Chance(Expr),
    Emit(Name),
    If(Expr),
    Set(Vec<(SenseId, Expr)>),
}

impl<L> Op<L> {
    /// Whether it remembers something while it is not running.
    pub(super) fn is_lasting(&self) -> bool {
        matches!(self, Op::Once | Op::Cooldown(_))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Region {
    pub entry: u32,
    pub slot: usize,
}

/// The earlier children of one `or` or `reactive_seq`, which are the steps `from..to`. If none of them takes over, the
/// last jumps to `to`.
#[derive(Clone, Debug)]
pub(super) struct Preempting {
    pub from: u32,
    pub to: u32,
    /// The `commit`s in regions below the running step that silence these branches.
    pub unless: Box<[Commitment]>,
}

/// A `commit` runs while the cursor in `slot` is among `steps`.
#[derive(Clone, Debug)]
pub(super) struct Commitment {
    pub slot: usize,
    pub steps: Range<u32>,
}

/// What a node was compiled into: jumps of some kind, or a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Seq,
    Select,
    Or,
    ReactiveSeq,
    Commit,
    Not,
    ForceSuccess,
    ForceFailure,
    /// bonsai's `If`: a condition, then one of two branches.
    Branch,
    Step,
}

/// A node in source order.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub form: Form,
    /// The root is its own parent.
    pub parent: NodeId,
    /// The node after its last descendant.
    pub end: NodeId,
    /// The first step at or below it.
    pub entry: u32,
    /// The slot of its region; `None` in the root's.
    pub slot: Option<usize>,
}

/// A node, for code that inspects a tree without running it.
#[derive(Debug)]
pub(crate) enum View<'a, L> {
    Jump(Form),
    Leaf(&'a L),
    Op(&'a Op<L>),
}

impl<L> Tree<L> {
    /// How many nodes it has. Their ids run from 0 up to this.
    pub fn node_count(&self) -> u32 {
        self.nodes.len() as u32
    }

    pub(crate) fn view(&self, node: NodeId) -> View<'_, L> {
        let place = &self.nodes[node as usize];
        match (place.form, &self.steps[place.entry as usize].work) {
            (Form::Step, Work::Leaf(leaf)) => View::Leaf(leaf),
            (Form::Step, Work::General(general)) => View::Op(&general.op),
            (form, _) => View::Jump(form),
        }
    }

    /// Every node, in source order.
    pub(crate) fn views(&self) -> impl Iterator<Item = View<'_, L>> {
        (0..self.node_count()).map(|node| self.view(node))
    }

    pub(crate) fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        children(&self.nodes, node)
    }

    /// From the node's parent up to the root.
    pub(crate) fn ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        ascent(&self.nodes, node).map(|(_, parent)| parent)
    }

    /// The node and all its descendants.
    pub(crate) fn subtree(&self, node: NodeId) -> Range<NodeId> {
        node..self.nodes[node as usize].end
    }
}

pub(super) fn children(nodes: &[Place], node: NodeId) -> impl Iterator<Item = NodeId> {
    let within = move |child: NodeId| (child < nodes[node as usize].end).then_some(child);
    std::iter::successors(within(node + 1), move |&child| within(nodes[child as usize].end))
}

/// Each `(child, parent)` link from `node` up to the root.
pub(super) fn ascent(nodes: &[Place], node: NodeId) -> impl Iterator<Item = (NodeId, NodeId)> {
    let link = move |child: NodeId| (child != 0).then(|| (child, nodes[child as usize].parent));
    std::iter::successors(link(node), move |&(_, parent)| link(parent))
}
