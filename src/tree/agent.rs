//! The `Agent` trait, through which a tree runs its leaves and reads its senses.

use super::Status;
use crate::{Name, Time};

/// A node's place in its tree, counted from 0 in source order: a parent, then each child with its descendants.
pub type NodeId = u32;

/// The number that a vocabulary gave to one of its senses or vars.
pub type SenseId = u32;

/// One call of a leaf or a gate.
#[derive(Debug)]
pub struct Call<'a> {
    /// Which node is called. Two uses of one leaf have different ids.
    pub node: NodeId,
    /// Whether the node starts with this call. It is false once the node has answered Running.
    pub first: bool,
    /// The node's own word of state. It is 0 when the node starts, and is kept while the node runs.
    pub memory: &'a mut u64,
}

/// Whoever runs a tree with leaves of type `L`. Usually a short-lived struct that borrows one actor and its world.
pub trait Agent<L> {
    /// Runs a leaf for one tick.
    fn tick(&mut self, leaf: &L, call: Call) -> Status;

    /// The agent's clock, which `wait`, `timeout` and `cooldown` read.
    fn now(&self) -> Time;

    /// The next number of the agent's random stream, in `[0, 1)`.
    fn random(&mut self) -> f64;

    /// A leaf that answered Running has been abandoned. Called exactly once, in the tick that abandons it.
    ///
    /// A higher branch of an `or` wins only by not failing, so its first leaf has already run by now. If the two may
    /// share something, let each note `call.node` as the owner when it starts, and release only what it still owns.
    fn halt(&mut self, _leaf: &L, _call: Call) {}

    /// Asked before each tick of a gate's child. On `false` the gate fails, halting the child if it is running.
    fn admit(&mut self, _gate: &L, _call: Call) -> bool {
        true
    }

    /// A gate that admitted its child has ended, in any way. Called exactly once.
    fn release(&mut self, _gate: &L, _call: Call) {}

    /// The value of a sense or a var. True is 1 and false is 0.
    fn sense(&mut self, _sense: SenseId) -> f64 {
        0.0
    }

    /// Writes a var, for `set`.
    fn set(&mut self, _sense: SenseId, _value: f64) {}

    /// Receives the signal of an `emit`.
    fn emit(&mut self, _signal: Name) {}
}
