//! A compiled tree, the AI state that a fighter keeps beside it, and one tick of both.

use super::tokens::Claim;
use super::{Acts, Leaf, Tokens};
use crate::combat::{Actor, CharacterId, EventKind};
use crate::tree::{Agent, Call, NodeSource, Op, Outline, SenseId, Status, Tree, View};
use crate::{Name, Time, hash};

/// A tree compiled for one character, and shared by all its fighters.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    pub name: Name,
    pub character: CharacterId,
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
        let shape = outline.iter().zip(tree.views()).fold(0, |shape, (node, view)| {
            // A node that was entered to run for ever would never notice that it has been given an end.
            let is_endless = match view {
                View::Op(Op::Wait(length)) => length.min == Time::FOREVER,
                View::Op(Op::Repeat(times) | Op::Retry(times)) => times.is_none(),
                _ => false,
            };
            let place = u64::from(node.parent.unwrap_or(0)) << 1 | u64::from(is_endless);
            hash::mix(hash::mix_text(shape, node.kind()), place)
        });
        Program { name, character, tree, outline: Outline(outline), digest, shape, written, watches }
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
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct AiState {
    /// How many numbers it has drawn from its own random stream.
    pub rolls: u64,
    pub claim: Claim,
}

/// One tick of one fighter's tree.
pub(crate) struct Turn<'a> {
    pub actor: Actor<'a>,
    pub(super) ai: &'a mut AiState,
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
        ai: &'a mut AiState,
        vars: &'a mut [f64],
        acts: &'a mut Acts,
        tokens: &'a mut Tokens,
        seed: u64,
    ) -> Turn<'a> {
        Turn { first_event: actor.log.0.len(), actor, ai, vars, acts, tokens, seed }
    }

    /// Call before the tree's tick.
    #[inline]
    pub fn begin(&mut self) {
        let holds_token = self.review_claim();
        self.actor.review_target(holds_token);
    }

    /// Call after it.
    #[inline]
    pub fn end(&mut self) {
        self.note_idleness();
        self.actor.end_turn();
    }

    /// Each fighter has its own stream, so one more fighter in the world changes nobody else's luck.
    pub(super) fn stream(&self) -> u64 {
        hash::mix(self.seed, self.actor.me.id().to_bits())
    }

    pub(super) fn roll(&mut self) -> f64 {
        self.ai.rolls = self.ai.rolls.wrapping_add(1);
        hash::unit(hash::mix(self.stream(), self.ai.rolls))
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
        if call.first { self.take_token(call.memory) } else { self.keeps_token() }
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
