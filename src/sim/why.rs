//! "Why didn't it counter?": the branch that a tree took, and what stopped each one above it.

use serde::Serialize;

use super::Fight;
use crate::brain::Program;
use crate::combat::{EventKind, FighterId, Refusal};
use crate::load::NotFound;
use crate::tree::{Form, Line, NodeId, Op, Status, View};
use crate::world::Watcher;

/// What [`Why`] has to say of one frame.
#[derive(Clone, Debug, PartialEq)]
pub enum Insight {
    /// What the tree did.
    Decided(Decision),
    /// The attack button tried the counter first, and was silently refused.
    Refused(Refusal),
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

/// Follows one fighter through a [`Fight`].
#[derive(Debug)]
pub struct Why {
    who: FighterId,
    /// By node: its latest answer in this tick, with the values behind it.
    answers: Vec<Option<(Status, String)>>,
    /// The nodes that made up the last decision reported.
    reported: Vec<NodeId>,
    /// The last refusal reported, while the same press lasts; and this frame's.
    refusals: (Option<Refusal>, Option<Refusal>),
}

impl Watcher for Why {
    fn watches(&self, who: FighterId) -> bool {
        who == self.who
    }

    fn answered(&mut self, _: FighterId, node: NodeId, status: Status, explain: &mut dyn FnMut() -> String) {
        self.answers[node as usize] = Some((status, explain()));
    }

    fn refused(&mut self, _: FighterId, reason: Refusal) {
        self.refusals.1 = Some(reason);
    }
}

impl Why {
    /// Follows the fighter of that name.
    pub fn new(fight: &Fight, fighter: &str) -> Result<Why, NotFound> {
        let &(_, who) = NotFound::pick("fighter", Some(fighter), fight.fighters(), |&(name, _)| name)?;
        Ok(Why { who, answers: Vec::new(), reported: Vec::new(), refusals: (None, None) })
    }

    /// Plays a frame of the fight. It has something to say when the branch or what stops the others changes, on the
    /// first tick after the fighter is struck, and at each silent refusal.
    pub fn step(&mut self, fight: &mut Fight) -> Option<Insight> {
        let me = fight.world().fighter(self.who)?;
        let was_held = me.in_hitstop();
        self.answers.clear();
        self.answers.resize(me.program().map_or(0, |program| program.outline.len()), None);
        self.refusals.1 = None;
        fight.step_with(&[], Some(self));

        let program = fight.world().fighter(self.who)?.program().filter(|_| self.answers[0].is_some());
        let decision = program.and_then(|program| self.decision(program));
        let mut own_events = fight.world().events().iter().filter(|event| event.who == self.who);
        let attacked = own_events.clone().any(|event| matches!(event.kind, EventKind::MoveBegan { .. }));
        let refusal = self.refusals.1.filter(|_| attacked || self.refusals.1 != self.refusals.0);
        if !was_held {
            self.refusals.0 = self.refusals.1;
        }
        if own_events.any(|event| event.kind.blow().is_some()) {
            self.reported.clear();
        }
        decision.map(Insight::Decided).or(refusal.map(Insight::Refused))
    }

    fn status(&self, node: NodeId) -> Option<Status> {
        self.answers[node as usize].as_ref().map(|(status, _)| *status)
    }

    /// `None` if it is the one that was reported last.
    fn decision(&mut self, program: &Program) -> Option<Decision> {
        let (tree, outline) = (&program.tree, &program.outline);
        let (mut path, mut stops) = (Vec::new(), Vec::new());
        let mut node = Some(0).filter(|&root| self.status(root) != Some(Status::Failure));
        if node.is_none() {
            self.find_stops(program, 0, &mut stops);
        }
        while let Some(parent) = node {
            let answered = || tree.children(parent).filter(|&child| self.status(child).is_some());
            node = answered().filter(|&child| self.status(child) == Some(Status::Running)).last().or(answered().last());
            if is_choice(program, parent) {
                node = answered().find(|&child| self.status(child) != Some(Status::Failure)).or(node);
                answered()
                    .filter(|&child| Some(child) != node)
                    .for_each(|child| self.find_stops(program, child, &mut stops));
            }
            path.push(parent);
        }
        let signature: Vec<_> = std::iter::once(0).chain(path.iter().copied()).chain(stops.iter().copied()).collect();
        if std::mem::replace(&mut self.reported, signature) == self.reported {
            return None;
        }

        let last = path.last().copied();
        let branch = last
            .into_iter()
            .flat_map(|leaf| program.names_down_to(leaf).into_iter().chain([&*outline[leaf as usize].text]));
        let stop = |node: NodeId| {
            let names = program.names_down_to(node);
            let top = tree
                .children(0)
                .position(|child| tree.subtree(child).contains(&node))
                .filter(|_| is_choice(program, 0));
            let unnamed = top.map_or("the tree".into(), |index| format!("branch {}", index + 1));
            let is_inverted = self.status(node) == Some(Status::Success);
            Stop {
                branch: if names.is_empty() { unnamed } else { names.join(" > ") },
                branch_line: program.own_line(node),
                condition: format!("{}{}", if is_inverted { "not: " } else { "" }, outline[node as usize].text),
                values: self.answers[node as usize].as_ref().map(|(_, values)| values.clone()).unwrap_or_default(),
                line: outline[node as usize].line,
            }
        };
        Some(Decision {
            branch: branch.map(String::from).collect(),
            line: program.own_line(last.unwrap_or(0)),
            stopped: stops.into_iter().map(stop).collect(),
        })
    }

    /// Adds each node that is to blame for the failure of `node`.
    fn find_stops(&self, program: &Program, node: NodeId, stops: &mut Vec<NodeId>) {
        let answered = || program.tree.children(node).filter(|&child| self.status(child).is_some());
        let failed = || answered().filter(|&child| self.status(child) == Some(Status::Failure));
        match program.tree.view(node) {
            View::Jump(Form::ForceFailure) => {}
            View::Jump(Form::Not) if program.tree.children(node + 1).next().is_none() => stops.push(node + 1),
            _ if failed().next().is_none() => stops.push(node),
            _ if is_choice(program, node) => failed().for_each(|child| self.find_stops(program, child, stops)),
            _ => failed().last().into_iter().for_each(|child| self.find_stops(program, child, stops)),
        }
    }
}

/// Whether the node picks one of its children.
pub(super) fn is_choice(program: &Program, node: NodeId) -> bool {
    matches!(program.tree.view(node), View::Jump(Form::Or | Form::Select) | View::Op(Op::Random(_) | Op::Best(_)))
}
