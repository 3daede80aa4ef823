//! Reports each node's answer, including the nodes that were compiled into jumps.

use super::program::{Form, Tree, ascent};
use super::{NodeId, Status};

/// Watches a tick. `()` is the observer that costs nothing.
pub trait Observer<A> {
    /// Whether to report at all. When false, the reporting code is not compiled in.
    const WATCHING: bool = true;

    /// Whether to report this answer of a step, with those of the ancestors that it settles. They are the same each time.
    fn wants(&mut self, _step: NodeId, _status: Status) -> bool {
        true
    }

    /// A node has answered. Children are reported before their parents, with the agent as it is at that moment.
    fn answered(&mut self, node: NodeId, status: Status, agent: &mut A);
}

impl<A> Observer<A> for () {
    const WATCHING: bool = false;

    fn answered(&mut self, _: NodeId, _: Status, _: &mut A) {}
}

impl<A, F: FnMut(NodeId, Status)> Observer<A> for F {
    fn answered(&mut self, node: NodeId, status: Status, _: &mut A) {
        self(node, status);
    }
}

impl<L> Tree<L> {
    /// Reports a step's answer, and that of each ancestor in its region that the answer settles.
    pub(super) fn report<A>(&self, node: NodeId, mut status: Status, agent: &mut A, observer: &mut impl Observer<A>) {
        use Status::{Failure, Running, Success};
        observer.answered(node, status, agent);
        for (child, parent) in ascent(&self.nodes, node) {
            let place = &self.nodes[parent as usize];
            let last = self.nodes[child as usize].end == place.end;
            status = match (place.form, status) {
                (Form::Step, _) => return,
                (_, Running) => Running,
                (Form::Seq | Form::ReactiveSeq, Success) | (Form::Select | Form::Or, Failure) if !last => return,
                (Form::Branch, _) if child == parent + 1 => return,
                (Form::Not, Success) | (Form::ForceFailure, _) => Failure,
                (Form::Not, Failure) | (Form::ForceSuccess, _) => Success,
                _ => status,
            };
            observer.answered(parent, status, agent);
        }
    }
}
