//! "Why didn't it counter?": the branch that a tree took, and what stopped each one above it.

use serde::Serialize;

use super::Playback;
use super::camera::Focus;
use super::frame::{Answer, Pose};
use crate::Name;
use crate::load::NotFound;
use crate::scenario::Field;
use crate::tree::{Line, NodeId, Outline};

/// What [`Why`] has to say of one frame.
#[derive(Clone, Debug, PartialEq)]
pub enum Insight {
    /// What the tree did.
    Decided(Decision),
    /// The attack button tried the counter first, and was silently refused for this reason.
    Refused(Name),
}

/// One tick of a tree.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Decision {
    /// The branches taken, from the root down, and then the node that acted. Empty if the whole tree failed.
    pub branch: Vec<String>,
    /// Where the innermost of them that the user wrote stands.
    pub line: Line,
    /// What stopped each branch that was tried first.
    pub stopped: Vec<Stop>,
}

/// The node that made a branch fail.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Stop {
    /// The branch.
    pub branch: String,
    /// Where the user wrote it, or called the built-in tree that holds it.
    pub branch_line: Line,
    /// The node.
    pub condition: String,
    /// What it found.
    pub values: String,
    /// Where the node stands.
    pub line: Line,
}

/// Follows one fighter through a [`Playback`].
#[derive(Debug)]
pub struct Why {
    name: Name,
    slot: usize,
    outline: Outline,
    /// By node.
    children: Vec<Vec<NodeId>>,
    /// The nodes that made up the last decision reported.
    reported: Vec<NodeId>,
    /// The last refusal reported, while the same press lasts.
    refusal: Option<Name>,
}

impl Why {
    /// Follows the fighter of that name.
    pub fn new(playback: &Playback, fighter: &str) -> Result<Why, NotFound> {
        let roles: Vec<_> = playback.scene.roles.iter().enumerate().collect();
        let &(slot, role) = NotFound::pick("fighter", Some(fighter), &roles, |(_, role)| role.name)?;
        let outline = role.tree.map(|tree| playback.scene.trees[tree].1.clone()).unwrap_or_default();
        let mut children = vec![Vec::new(); outline.len()];
        for (node, source) in (0..).zip(outline.iter()) {
            source.parent.into_iter().for_each(|parent| children[parent as usize].push(node));
        }
        Ok(Why { name: role.name, slot, outline, children, reported: Vec::new(), refusal: None })
    }

    /// Goes on by a frame. It has something to say when the branch or what stops the others changes, on the first tick
    /// after the fighter is struck, and at each silent refusal.
    pub fn step(&mut self, playback: &mut Playback) -> Option<Insight> {
        let frame = playback.capture(Focus::Slot(self.slot))?;
        let pose = &frame.poses[self.slot];
        let happened = |events: &[&str]| {
            frame.records.iter().any(|it| events.contains(&it.event) && it.get("who") == Field::Name(self.name))
        };
        let tick = Tick { outline: &self.outline, children: &self.children, pose };
        let decision = tick.answer(0).and_then(|_| {
            let (path, stops) = tick.trace();
            let signature = [&[0], &path[..], &stops].concat();
            (std::mem::replace(&mut self.reported, signature) != self.reported).then(|| tick.decision(&path, &stops))
        });
        let refusal = pose.refusal.filter(|_| happened(&["move_began"]) || pose.refusal != self.refusal);
        if !pose.doing.held {
            self.refusal = pose.refusal;
        }
        if happened(&["hit", "blocked", "parried"]) {
            self.reported.clear();
        }
        decision.map(Insight::Decided).or(refusal.map(Insight::Refused))
    }
}

/// One tick of a tree.
struct Tick<'a> {
    outline: &'a Outline,
    children: &'a [Vec<NodeId>],
    pose: &'a Pose,
}

fn for_node<T>(sorted: &[(NodeId, T)], node: NodeId) -> Option<&T> {
    sorted.binary_search_by_key(&node, |(node, _)| *node).ok().map(|index| &sorted[index].1)
}

impl Tick<'_> {
    fn answer(&self, node: NodeId) -> Option<Answer> {
        for_node(&self.pose.answers, node).copied()
    }

    fn answered(&self, parent: NodeId) -> impl DoubleEndedIterator<Item = NodeId> {
        self.children[parent as usize].iter().copied().filter(|&child| self.answer(child).is_some())
    }

    /// The nodes from the root down to the one that acted, and those that stopped the branches tried first.
    fn trace(&self) -> (Vec<NodeId>, Vec<NodeId>) {
        let (mut path, mut stops) = (Vec::new(), Vec::new());
        let mut node = Some(0).filter(|&root| self.answer(root) != Some(Answer::Failure));
        if node.is_none() {
            self.find_stops(0, &mut stops);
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

    fn decision(&self, path: &[NodeId], stops: &[NodeId]) -> Decision {
        let (outline, last) = (self.outline, path.last().copied());
        let branch = last
            .into_iter()
            .flat_map(|leaf| outline.names_down_to(leaf).into_iter().chain([&*outline.node(leaf).text]));
        Decision {
            branch: branch.map(String::from).collect(),
            line: outline.own_line(last.unwrap_or(0)),
            stopped: stops.iter().map(|&node| self.stop(node)).collect(),
        }
    }

    fn stop(&self, node: NodeId) -> Stop {
        let (outline, names) = (self.outline, self.outline.names_down_to(node));
        let top = outline.lineage(node).find_map(|it| self.children[0].binary_search(&it).ok());
        let unnamed =
            top.filter(|_| outline.is_choice(0)).map_or("the tree".into(), |index| format!("branch {}", index + 1));
        let is_inverted = self.answer(node) == Some(Answer::Success);
        Stop {
            branch: if names.is_empty() { unnamed } else { names.join(" > ") },
            branch_line: outline.own_line(node),
            condition: format!("{}{}", if is_inverted { "not: " } else { "" }, outline.node(node).text),
            values: for_node(&self.pose.findings, node).cloned().unwrap_or_default(),
            line: outline.node(node).line,
        }
    }
}
