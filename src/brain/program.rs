//! A compiled tree, with where it was written. All the fighters that run it share it.

use std::collections::BTreeSet;

use crate::brain::leaves::{Condition, Leaf};
use crate::combat::Pool;
use crate::tree::{NodeSource, Op, Outline, Tree, View};
use crate::{Name, hash};

#[derive(Clone, Debug)]
pub(crate) struct Program {
    pub name: Name,
    pub tree: Tree<Leaf>,
    pub outline: Outline,
    /// A hash of what the tree means, however it was written.
    pub digest: u64,
    /// A hash of its nodes without their values. Trees of one shape can take over each other's progress.
    pub shape: u64,
    /// The YAML that stood after `tree:`, on one line.
    pub written: String,
    /// Whether it has an `attack_incoming`. In a duel, no threats are worked out for a fighter that never asks.
    pub watches: bool,
    /// Whether it has a `finally`, and so does something of its own when it is halted.
    pub cleans_up: bool,
    /// The pools besides `melee` that it asks of, sorted.
    pub pools: Vec<Pool>,
}

impl Program {
    /// Whether it is one of the built-in styles of play, whose branches are not the designer's concern.
    pub fn is_a_style(&self) -> bool {
        self.outline[0].calls.iter().any(|(tree, line)| *tree == "with_reaction" && line.file == "std.yaml")
    }

    pub fn new(name: Name, tree: Tree<Leaf>, outline: Vec<NodeSource>, digest: u64, written: String) -> Program {
        let watches =
            tree.views().any(|view| matches!(view, View::Leaf(Leaf::Condition(Condition::AttackIncoming(_)))));
        let cleans_up = tree.views().any(|view| matches!(view, View::Op(Op::Finally)));
        let pool = |view| if let View::Op(&Op::Gate(Leaf::WithToken(pool))) = view { pool } else { None };
        let pools = tree.views().filter_map(pool).collect::<BTreeSet<_>>().into_iter().map(Some).collect();
        let shape = outline.iter().zip(tree.views()).fold(0, |shape, (node, view)| {
            // A node that was entered to run for ever would never notice that it has been given an end.
            let is_endless = match view {
                View::Op(Op::Wait(length)) => length.is_endless(),
                View::Op(Op::Repeat(times) | Op::Retry(times)) => times.is_none(),
                _ => false,
            };
            let place = u64::from(node.parent.unwrap_or(0)) << 1 | u64::from(is_endless);
            // A running gate holds a token of its pool, so it cannot go on as a gate of another.
            let shape = pool(view).map_or(shape, |name| hash::mix_text(shape, &name.text()));
            hash::mix(hash::mix_text(shape, node.kind()), place)
        });
        Program { name, tree, outline: Outline(outline), digest, shape, written, watches, cleans_up, pools }
    }
}
