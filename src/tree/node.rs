//! The nodes that extend bonsai's tree model.

use super::{Expr, SenseId};
use crate::Name;
use crate::tree::Length;

/// A bonsai tree whose actions are [`Node`]s. The loader emits it, and it is the compiler's input.
///
/// `seq`, `select`, `race`, `not` and `force_success` are bonsai's own `Sequence`, `Select`, `Race`, `Invert` and
/// `AlwaysSucceed`.
pub type Behavior<L> = bonsai_bt::Behavior<Node<L>>;

/// A leaf of the vocabulary, or one of the general nodes that bonsai lacks. `docs/nodes.md` gives their exact rules.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Node<L> {
    /// Calls [`Agent::tick`](super::Agent::tick).
    Leaf(L),
    /// Runs its child while [`Agent::admit`](super::Agent::admit) allows.
    Gate(L, Box<Behavior<L>>),
    /// Tries its children from the first on every tick.
    Or(Vec<Behavior<L>>),
    /// Pokes all its children on every tick.
    And(Vec<Behavior<L>>),
    /// A sequence that starts from its first child on every tick.
    ReactiveSeq(Vec<Behavior<L>>),
    /// Runs the second for one tick when the first ends in any way, a halt included, and answers as the first did.
    Finally(Box<Behavior<L>>, Box<Behavior<L>>),
    /// Keeps the nearest enclosing `Or` from trying earlier children.
    Commit(Box<Behavior<L>>),
    /// Picks by weight.
    Random(Vec<(Expr, Behavior<L>)>),
    /// Picks by score.
    Best(Vec<(Expr, Behavior<L>)>),
    /// Fails however its child ends.
    ForceFailure(Box<Behavior<L>>),
    /// Fails for ever after its child has succeeded.
    Once(Box<Behavior<L>>),
    /// Repeats its child while it succeeds: so many times, or for ever.
    Repeat(Option<Expr>, Box<Behavior<L>>),
    /// Retries its child while it fails: so many times, or for ever.
    Retry(Option<Expr>, Box<Behavior<L>>),
    /// Fails when its child has run for that long.
    Timeout(Length, Box<Behavior<L>>),
    /// Fails for that long after its child has ended.
    Cooldown(Length, Box<Behavior<L>>),
    /// Succeeds after that long.
    Wait(Length),
    /// Succeeds.
    Success,
    /// Fails.
    Failure,
    /// Succeeds with that probability.
    Chance(Expr),
    /// Calls [`Agent::emit`](super::Agent::emit) and succeeds.
    Emit(Name),
    /// Succeeds unless the expression is 0.
    If(Expr),
    /// Writes each var in turn and succeeds.
    Set(Vec<(SenseId, Expr)>),
}

impl<L> From<Node<L>> for Behavior<L> {
    fn from(node: Node<L>) -> Behavior<L> {
        Behavior::Action(node)
    }
}
