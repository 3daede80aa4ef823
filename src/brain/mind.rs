//! A fighter's tree, and its turn at it.

use serde::{Deserialize, Serialize};

use super::tokens::Claim;
use super::{Acts, Leaf, Tokens};
use crate::combat::{Actor, CharacterId, EventKind};
use crate::tree::{Agent, Call, Line, NodeId, NodeSource, SenseId, Status, Tree, View};
use crate::{Name, Time, hash};

/// A tree compiled for one character, and shared by all its fighters.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    pub name: Name,
    pub character: CharacterId,
    pub tree: Tree<Leaf>,
    pub outline: Vec<NodeSource>,
    /// A hash of what the tree means, however it was written.
    pub digest: u64,
    /// The YAML that stood after `tree:`, on one line.
    pub written: String,
    /// Whether it has an `attack_incoming`. No threats are worked out for a fighter that never asks.
    pub watches: bool,
}

impl Program {
    pub fn new(
        name: Name,
        character: CharacterId,
        tree: Tree<Leaf>,
        outline: Vec<NodeSource>,
        digest: u64,
        written: String,
    ) -> Program {
        let watches = tree.views().any(|view| matches!(view, View::Leaf(Leaf::AttackIncoming(_))));
        Program { name, character, tree, outline, digest, written, watches }
    }

    /// Whether a node below the root has a label, or is a call of a named tree.
    pub fn is_named(&self, node: NodeId) -> bool {
        let source = &self.outline[node as usize];
        node != 0 && (source.label.is_some() || !source.calls.is_empty())
    }

    /// The names of the node's ancestors and its own, outermost first.
    pub fn names_down_to(&self, node: NodeId) -> Vec<&str> {
        let named = std::iter::once(node).chain(self.tree.ancestors(node)).filter(|&node| self.is_named(node));
        let mut names: Vec<_> = named.map(|node| self.outline[node as usize].title()).collect();
        names.reverse();
        names
    }

    /// Where the user wrote the node, or called the built-in tree that holds it.
    pub fn own_line(&self, node: NodeId) -> Line {
        let mut sources =
            std::iter::once(node).chain(self.tree.ancestors(node)).map(|node| &self.outline[node as usize]);
        sources.find(|source| !source.built_in).unwrap_or(&self.outline[0]).site()
    }
}

/// One of a character's `vars`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Var {
    pub name: Name,
    pub initial: f64,
    pub is_flag: bool,
}

/// What the vocabulary keeps for one fighter, besides its vars and its place in the tree.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Mind {
    /// How many numbers it has drawn from its own random stream.
    rolls: u64,
    pub(super) claim: Claim,
}

/// One tick of one fighter's tree.
pub(crate) struct Turn<'a> {
    pub actor: Actor<'a>,
    pub(super) mind: &'a mut Mind,
    pub(super) vars: &'a mut [f64],
    pub(super) acts: &'a mut Acts,
    pub(super) tokens: &'a mut Tokens,
    seed: u64,
    /// The length of the log when the turn began.
    pub(super) first_event: usize,
}

impl<'a> Turn<'a> {
    #[inline]
    pub fn new(
        actor: Actor<'a>,
        mind: &'a mut Mind,
        vars: &'a mut [f64],
        acts: &'a mut Acts,
        tokens: &'a mut Tokens,
        seed: u64,
    ) -> Turn<'a> {
        Turn { first_event: actor.log.0.len(), actor, mind, vars, acts, tokens, seed }
    }

    /// Each fighter has its own stream, so one more fighter in the world changes nobody else's luck.
    pub(super) fn stream(&self) -> u64 {
        hash::mix(self.seed, self.actor.me.id().to_bits())
    }

    pub(super) fn roll(&mut self) -> f64 {
        self.mind.rolls = self.mind.rolls.wrapping_add(1);
        hash::unit(hash::mix(self.stream(), self.mind.rolls))
    }
}

impl Agent<Leaf> for Turn<'_> {
    #[inline]
    fn tick(&mut self, leaf: &Leaf, call: Call) -> Status {
        self.run_leaf(leaf, call)
    }

    fn halt(&mut self, leaf: &Leaf, call: Call) {
        self.halt_leaf(leaf, call);
    }

    fn admit(&mut self, _: &Leaf, call: Call) -> bool {
        !call.first || self.take_token(call.memory)
    }

    fn release(&mut self, _: &Leaf, call: Call) {
        self.put_down_token(*call.memory);
    }

    fn now(&self) -> Time {
        self.actor.me.clock
    }

    fn random(&mut self) -> f64 {
        self.roll()
    }

    fn sense(&mut self, sense: SenseId) -> f64 {
        self.read(sense)
    }

    fn set(&mut self, sense: SenseId, value: f64) {
        self.write(sense, value);
    }

    fn emit(&mut self, name: Name) {
        self.actor.report(EventKind::Signal { name });
    }
}
