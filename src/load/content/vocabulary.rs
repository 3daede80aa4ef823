//! The nodes and senses that trees may name.

use std::rc::Rc;

use crate::load::content::general;
use crate::load::content::nodes::{Builder, Grammar};
use crate::load::read::args::Args;
use crate::load::read::senses::{Sense, Type};
use crate::tree::{Behavior, Node, SenseId};

/// A game's own leaves and senses, along with the general nodes. [`Loader::trees`](crate::load::Loader::trees) checks YAML
/// against it. `examples/own_leaves.rs` shows one whole.
///
/// A name that is given twice keeps its later meaning.
pub struct Vocabulary<L> {
    pub(crate) grammar: Grammar<L>,
}

impl<L: 'static> Default for Vocabulary<L> {
    fn default() -> Vocabulary<L> {
        Vocabulary::new()
    }
}

impl<L: 'static> Vocabulary<L> {
    /// The general nodes, with no leaves and no senses.
    pub fn new() -> Vocabulary<L> {
        Vocabulary { grammar: general::grammar() }
    }

    /// Adds a leaf. `read` asks for its arguments, and builds what [`Agent::tick`](crate::tree::Agent::tick) receives.
    pub fn leaf(self, name: &str, doc: &'static str, read: impl Fn(&mut Args) -> L + 'static) -> Self {
        self.node(name, doc, move |args, _| Node::Leaf(read(args)).into())
    }

    /// Adds a gate, written `name: node`. [`Agent::admit`](crate::tree::Agent::admit) receives `gate`.
    pub fn gate(self, name: &str, doc: &'static str, gate: L) -> Self
    where
        L: Clone,
    {
        self.node(name, doc, move |args, tree| Node::Gate(gate.clone(), args.value(tree.child()).boxed()).into())
    }

    /// Lets expressions read a number, which [`Agent::sense`](crate::tree::Agent::sense) is asked for by `id`.
    pub fn number(self, name: &str, id: SenseId, doc: &'static str) -> Self {
        self.sense(name, Sense::new(id, Type::Number, None, doc))
    }

    /// Lets expressions read something that is true or false.
    pub fn flag(self, name: &str, id: SenseId, doc: &'static str) -> Self {
        self.sense(name, Sense::new(id, Type::Flag, None, doc))
    }

    /// Lets `set` write the sense that was added last, through [`Agent::set`](crate::tree::Agent::set).
    pub fn writable(mut self) -> Self {
        Rc::make_mut(&mut self.grammar.senses)
            .known
            .last_mut()
            .into_iter()
            .for_each(|(_, sense)| sense.least = Some(f64::MIN));
        self
    }

    pub(crate) fn sense(mut self, name: &str, sense: Sense) -> Self {
        let known = &mut Rc::make_mut(&mut self.grammar.senses).known;
        known.shift_remove(name);
        known.insert(name.into(), sense);
        self
    }

    pub(crate) fn node(
        self,
        name: &str,
        doc: &'static str,
        read: impl Fn(&mut Args, &Builder<L>) -> Behavior<L> + 'static,
    ) -> Self {
        Vocabulary { grammar: self.grammar.node(name, doc, read) }
    }
}

impl<L> Vocabulary<L> {
    pub(crate) fn yielding_if(self, yields: bool) -> Self {
        if yields { Vocabulary { grammar: self.grammar.yielding() } } else { self }
    }
}
