//! Finds the node that caused the result of a tick, for `--why` and the viewer.

use super::frame::{Answer, Pose};
use crate::tree::{NodeId, Outline};

/// One tick of a tree.
pub(super) struct Tick<'a> {
    pub outline: &'a Outline,
    /// From [`Outline::children`].
    pub children: &'a [Vec<NodeId>],
    pub pose: &'a Pose,
}

pub(super) fn for_node<T>(sorted: &[(NodeId, T)], node: NodeId) -> Option<&T> {
    sorted.binary_search_by_key(&node, |(node, _)| *node).ok().map(|index| &sorted[index].1)
}

impl Tick<'_> {
    pub fn answer(&self, node: NodeId) -> Option<Answer> {
        for_node(&self.pose.answers, node).copied()
    }

    fn answered(&self, parent: NodeId) -> impl DoubleEndedIterator<Item = NodeId> {
        self.children[parent as usize].iter().copied().filter(|&child| self.answer(child).is_some())
    }

    /// The node at or below `node` that acted or, if it failed, the last that is to blame.
    pub fn cause(&self, node: NodeId) -> NodeId {
        let (path, stops) = self.trace(node);
        path.last().or(stops.last()).copied().unwrap_or(node)
    }

    /// The nodes from `top` down to the one that acted, and those that stopped the branches tried first.
    pub fn trace(&self, top: NodeId) -> (Vec<NodeId>, Vec<NodeId>) {
        let (mut path, mut stops) = (Vec::new(), Vec::new());
        let mut node = Some(top).filter(|&top| self.answer(top) != Some(Answer::Failure));
        if node.is_none() {
            self.find_stops(top, &mut stops);
        }
        while let Some(parent) = node {
            let answered = || self.answered(parent);
            node = answered().rfind(|&child| self.answer(child) == Some(Answer::Running)).or(answered().next_back());
            if self.outline.is_choice(parent) {
                node = answered().find(|&child| self.answer(child) != Some(Answer::Failure)).or(node);
                answered().filter(|&child| Some(child) != node).for_each(|child| self.find_stops(child, &mut stops));
            }
            path.push(parent);
        }
        (path, stops)
    }

    /// Adds each node that is to blame for the failure of `node`.
    fn find_stops(&self, node: NodeId, stops: &mut Vec<NodeId>) {
        let failed = || self.answered(node).filter(|&child| self.answer(child) == Some(Answer::Failure));
        match (self.outline.node(node).kind(), &self.children[node as usize][..]) {
            ("force_failure", _) => {}
            ("not", &[leaf]) if self.children[leaf as usize].is_empty() => stops.push(leaf),
            _ if failed().next().is_none() => stops.push(node),
            _ if self.outline.is_choice(node) => failed().for_each(|child| self.find_stops(child, stops)),
            _ => failed().next_back().into_iter().for_each(|child| self.find_stops(child, stops)),
        }
    }
}
