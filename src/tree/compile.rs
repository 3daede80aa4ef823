//! Turns a behaviour into steps and jumps.

use super::lower::{CompileError, Kind, Lowered, lower};
use super::program::{
    Commitment, FAIL, Form, General, Place, Preempting, Purpose, Region, SUCCEED, Step, Tree, Work, ascent, children,
};
use super::{Behavior, Node, NodeId};
use crate::hash;

impl<L> Tree<L> {
    /// Compiles a behaviour that may use any of our [`Node`]s.
    pub fn compile(behavior: Behavior<L>) -> Result<Tree<L>, CompileError> {
        lower(behavior, std::convert::identity, 0).map(assemble)
    }

    /// Compiles a tree written for bonsai's own executor: its actions become the leaves.
    pub fn from_bonsai(behavior: bonsai_bt::Behavior<L>) -> Result<Tree<L>, CompileError> {
        lower(behavior, Node::Leaf, 0).map(assemble)
    }
}

struct Assembly<L> {
    nodes: Vec<Place>,
    steps: Vec<Step<L>>,
    slots: Vec<Purpose>,
}

fn assemble<L>(root: Lowered<L>) -> Tree<L> {
    let mut assembly = Assembly { nodes: Vec::new(), steps: Vec::new(), slots: Vec::new() };
    assembly.lay_out(root, 0, None);
    assembly.link_jumps();
    assembly.link_preempting();
    let Assembly { nodes, steps, slots } = assembly;
    let layout: Vec<_> = nodes.iter().map(|place| (place.form as u8, place.end, place.slot)).collect();
    Tree {
        stamp: hash::of(&(layout, slots.len())) as u32,
        steps: steps.into(),
        nodes: nodes.into(),
        slots: slots.into(),
    }
}

impl<L> Assembly<L> {
    /// Numbers the nodes and steps in source order, and gives each region its slot.
    fn lay_out(&mut self, lowered: Lowered<L>, parent: NodeId, slot: Option<usize>) {
        let (node, entry) = (self.nodes.len() as NodeId, self.steps.len() as u32);
        let (form, work) = match lowered.kind {
            Kind::Jump(form) => (form, None),
            Kind::Leaf(leaf) => (Form::Step, Some(Work::Leaf(leaf))),
            Kind::Op(op) => {
                let lasting = if op.is_lasting() { self.new_slot(Purpose::Lasting(node)) } else { 0 };
                (Form::Step, Some(Work::General(Box::new(General { op, children: Box::new([]), lasting }))))
            }
        };
        self.nodes.push(Place { form, parent, end: 0, entry, slot });
        self.steps.extend(work.map(|work| Step {
            work,
            on_success: SUCCEED,
            on_failure: FAIL,
            node,
            preempting: [].into(),
        }));

        let mut regions = Vec::new();
        for child in lowered.children {
            if form == Form::Step {
                let slot = self.new_slot(Purpose::Region(self.nodes.len() as NodeId));
                let region = Region { entry: self.steps.len() as u32, slot };
                regions.push(region);
                self.lay_out(child, node, Some(region.slot));
            } else {
                self.lay_out(child, node, slot);
            }
        }
        if let (Form::Step, Work::General(general)) = (form, &mut self.steps[entry as usize].work) {
            general.children = regions.into();
        }
        self.nodes[node as usize].end = self.nodes.len() as NodeId;
    }

    fn new_slot(&mut self, purpose: Purpose) -> usize {
        self.slots.push(purpose);
        self.slots.len() - 1
    }

    /// Hands each node's two exits down to its children.
    fn link_jumps(&mut self) {
        let nodes = &self.nodes;
        let mut exits = vec![(SUCCEED, FAIL); nodes.len()];
        for (node, place) in nodes.iter().enumerate() {
            let (success, failure) = exits[node];
            if place.form == Form::Step {
                let step = &mut self.steps[place.entry as usize];
                (step.on_success, step.on_failure) = (success, failure);
                continue;
            }
            let kids: Vec<_> = children(nodes, node as NodeId).map(|child| child as usize).collect();
            let entry = |index: usize| kids.get(index).map(|&child| nodes[child].entry);
            for (index, &child) in kids.iter().enumerate() {
                exits[child] = match place.form {
                    Form::Seq | Form::ReactiveSeq => (entry(index + 1).unwrap_or(success), failure),
                    Form::Select | Form::Or => (success, entry(index + 1).unwrap_or(failure)),
                    Form::Not => (failure, success),
                    Form::ForceSuccess => (success, success),
                    Form::ForceFailure => (failure, failure),
                    Form::Branch if index == 0 => (entry(1).unwrap_or(success), entry(2).unwrap_or(failure)),
                    Form::Branch | Form::Commit | Form::Step => (success, failure),
                };
            }
        }
    }

    /// Lists for each step the earlier `or` and `reactive_seq` branches of its region,
    /// leaving out those that a `commit` always silences.
    fn link_preempting(&mut self) {
        let nodes = &self.nodes;
        let mut commitments = self.commitments();
        for (step, commitments) in self.steps.iter_mut().zip(&mut commitments) {
            let (mut preempting, mut committed) = (Vec::new(), false);
            for (child, parent) in ascent(nodes, step.node) {
                let (from, to) = (nodes[parent as usize].entry, nodes[child as usize].entry);
                match nodes[parent as usize].form {
                    Form::Step => break,
                    Form::Commit => committed = true,
                    Form::ReactiveSeq if from < to => preempting.push(Preempting { from, to, unless: [].into() }),
                    Form::Or => {
                        let unless = std::mem::take(commitments).into();
                        if !std::mem::take(&mut committed) && from < to {
                            preempting.push(Preempting { from, to, unless });
                        }
                    }
                    _ => {}
                }
            }
            preempting.reverse();
            step.preempting = preempting.into();
        }
    }

    /// For each step, the `commit`s in regions below it whose nearest `or` is in its own region.
    fn commitments(&self) -> Vec<Vec<Commitment>> {
        let nodes = &self.nodes;
        let mut found = vec![Vec::new(); self.steps.len()];
        for (node, place) in nodes.iter().enumerate() {
            let (Form::Commit, Some(slot)) = (place.form, place.slot) else { continue };
            let owner = ascent(nodes, node as NodeId)
                .map(|(_, parent)| &nodes[parent as usize])
                .take_while(|ancestor| ancestor.form != Form::Or)
                .filter(|ancestor| ancestor.form == Form::Step)
                .last();
            if let Some(owner) = owner {
                let end = nodes.get(place.end as usize).map_or(self.steps.len() as u32, |next| next.entry);
                found[owner.entry as usize].push(Commitment { slot, steps: place.entry..end });
            }
        }
        found
    }
}
