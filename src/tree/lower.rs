//! Reduces bonsai's variants and our nodes to the few forms that the compiler knows.

use bonsai_bt::Behavior as B;

use super::Node;
use super::program::{Form, Op};
use crate::Time;
use crate::tree::Length;

/// How deeply nodes may nest.
pub(crate) const MAX_DEPTH: usize = 100;

/// Why a behaviour cannot be compiled.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CompileError {
    /// It uses a bonsai variant that our nodes cannot express.
    #[error("bonsai's `{variant}` cannot be compiled: {reason}")]
    Unsupported {
        /// The variant's name.
        variant: &'static str,
        /// What stands in the way, and what to write instead.
        reason: &'static str,
    },
    /// Its nodes nest too deeply.
    #[error("the tree nests more than {MAX_DEPTH} nodes deep")]
    TooDeep,
}

pub(super) struct Lowered<L> {
    pub kind: Kind<L>,
    pub children: Vec<Lowered<L>>,
}

pub(super) enum Kind<L> {
    Jump(Form),
    Leaf(L),
    Op(Op<L>),
}

impl<L> Lowered<L> {
    fn jump(form: Form, children: Vec<Self>) -> Self {
        // A jump needs a step to land on, so an empty list becomes the answer that it would give.
        let kind = if children.is_empty() {
            Kind::Op(Op::Constant(matches!(form, Form::Seq | Form::ReactiveSeq)))
        } else {
            Kind::Jump(form)
        };
        Lowered { kind, children }
    }

    fn op(op: Op<L>, children: Vec<Self>) -> Self {
        Lowered { kind: Kind::Op(op), children }
    }

    fn inverted(self) -> Self {
        Lowered::jump(Form::Not, vec![self])
    }

    /// Whether starting it again on every tick is the same as resuming it.
    fn keeps_no_progress(&self) -> bool {
        match self.kind {
            Kind::Leaf(_) | Kind::Op(Op::Constant(_) | Op::If(_) | Op::Chance(_) | Op::Emit(_) | Op::Set(_)) => true,
            Kind::Op(Op::Wait(ref length)) => length.is_endless(),
            Kind::Jump(Form::Or | Form::Not | Form::ForceSuccess | Form::ForceFailure) | Kind::Op(Op::Race) => {
                self.children.iter().all(Lowered::keeps_no_progress)
            }
            _ => false,
        }
    }
}

type Outcome<L> = Result<Lowered<L>, CompileError>;

/// `wrap` says what node each of bonsai's actions stands for.
pub(super) fn lower<A, L>(behavior: B<A>, wrap: fn(A) -> Node<L>, depth: usize) -> Outcome<L> {
    if depth >= MAX_DEPTH {
        return Err(CompileError::TooDeep);
    }
    let all = |children| lower_all(children, wrap, depth);
    let inverted = |children: Vec<Lowered<L>>| children.into_iter().map(Lowered::inverted).collect();
    let memoryless = |variant, children| match all(children)? {
        children if children.iter().all(Lowered::keeps_no_progress) => Ok(children),
        _ => Err(CompileError::Unsupported {
            variant,
            reason: "it would restart, on every tick, a child that keeps progress; use `Node::Or` or `Node::And`",
        }),
    };
    Ok(match behavior {
        B::Action(action) => lower_node(wrap(action), depth)?,
        B::Wait(seconds) => Lowered::op(Op::Wait(length(seconds)), vec![]),
        B::WaitForever => Lowered::op(Op::Wait(Time::FOREVER.into()), vec![]),
        B::Timeout(seconds, child) => Lowered::op(Op::Timeout(length(seconds)), all(vec![*child])?),
        B::Invert(child) => Lowered::jump(Form::Not, all(vec![*child])?),
        B::AlwaysSucceed(child) => Lowered::jump(Form::ForceSuccess, all(vec![*child])?),
        B::Sequence(children) => Lowered::jump(Form::Seq, all(children)?),
        B::Select(children) => Lowered::jump(Form::Select, all(children)?),
        B::If(condition, then, otherwise) => Lowered::jump(Form::Branch, all(vec![*condition, *then, *otherwise])?),
        B::Race(children) => Lowered::op(Op::Race, all(children)?),
        B::WhenAll(children) => Lowered::op(Op::All { repoke: false }, all(children)?),
        B::WhenAny(children) => Lowered::op(Op::All { repoke: false }, inverted(all(children)?)).inverted(),
        B::MemorylessSelector(children) => Lowered::jump(Form::Or, memoryless("MemorylessSelector", children)?),
        B::MemorylessSequence(children) => {
            Lowered::jump(Form::Or, inverted(memoryless("MemorylessSequence", children)?)).inverted()
        }
        B::While(condition, body) => {
            let body = Lowered::op(Op::Repeat(None), vec![Lowered::jump(Form::Seq, all(body)?)]);
            Lowered::op(Op::Race, vec![lower(*condition, wrap, depth + 1)?, body])
        }
        B::WhileAll(condition, body) => {
            Lowered::op(Op::WhileAll, vec![lower(*condition, wrap, depth + 1)?, Lowered::jump(Form::Seq, all(body)?)])
        }
        B::After(children) => Lowered::op(Op::InOrder, all(children)?),
    })
}

fn lower_all<A, L>(children: Vec<B<A>>, wrap: fn(A) -> Node<L>, depth: usize) -> Result<Vec<Lowered<L>>, CompileError> {
    children.into_iter().map(|child| lower(child, wrap, depth + 1)).collect()
}

fn lower_node<L>(node: Node<L>, depth: usize) -> Outcome<L> {
    let (kind, children) = match node {
        Node::Leaf(leaf) => (Kind::Leaf(leaf), vec![]),
        Node::Gate(gate, child) => (Kind::Op(Op::Gate(gate)), vec![*child]),
        Node::Or(children) => (Kind::Jump(Form::Or), children),
        Node::ReactiveSeq(children) => (Kind::Jump(Form::ReactiveSeq), children),
        Node::Finally(child, then) => (Kind::Op(Op::Finally), vec![*child, *then]),
        Node::And(children) => (Kind::Op(Op::All { repoke: true }), children),
        Node::Commit(child) => (Kind::Jump(Form::Commit), vec![*child]),
        Node::ForceFailure(child) => (Kind::Jump(Form::ForceFailure), vec![*child]),
        Node::Random(options) => {
            let (weights, children) = options.into_iter().unzip();
            (Kind::Op(Op::Random(weights)), children)
        }
        Node::Best(options) => {
            let (scores, children) = options.into_iter().unzip();
            (Kind::Op(Op::Best(scores)), children)
        }
        Node::Once(child) => (Kind::Op(Op::Once), vec![*child]),
        Node::Repeat(times, child) => (Kind::Op(Op::Repeat(times)), vec![*child]),
        Node::Retry(times, child) => (Kind::Op(Op::Retry(times)), vec![*child]),
        Node::Timeout(after, child) => (Kind::Op(Op::Timeout(after)), vec![*child]),
        Node::Cooldown(length, child) => (Kind::Op(Op::Cooldown(length)), vec![*child]),
        Node::Wait(length) => (Kind::Op(Op::Wait(length)), vec![]),
        Node::Success => (Kind::Op(Op::Constant(true)), vec![]),
        Node::Failure => (Kind::Op(Op::Constant(false)), vec![]),
        Node::Chance(probability) => (Kind::Op(Op::Chance(probability)), vec![]),
        Node::Emit(signal) => (Kind::Op(Op::Emit(signal)), vec![]),
        Node::If(condition) => (Kind::Op(Op::If(condition)), vec![]),
        Node::Set(writes) => (Kind::Op(Op::Set(writes)), vec![]),
    };
    let children = lower_all(children, std::convert::identity, depth)?;
    Ok(match kind {
        Kind::Jump(form) => Lowered::jump(form, children),
        kind => Lowered { kind, children },
    })
}

/// bonsai's float is `f32` or `f64`, depending on a feature that the game may have set.
fn length(seconds: impl Into<f64>) -> Length {
    Time::seconds(seconds.into()).into()
}
