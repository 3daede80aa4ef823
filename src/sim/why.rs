//! "Why didn't it counter?": the branch that a tree took, and what stopped each one above it.

use std::fmt;

use serde::Serialize;

use super::Playback;
use super::blame::{Tick, for_node};
use super::capture::{Focus, answer, settled};
use super::frame::{Answer, Pose};
use crate::brain::Program;
use crate::load::NotFound;
use crate::scenario::{Field, Record};
use crate::tree::{Line, NodeId, Outline};
use crate::{Error, FighterId, Name, World};

/// What [`Why`] has to say of one frame.
#[derive(Clone, Debug, PartialEq)]
pub enum Insight {
    /// What the tree did.
    Decided(Decision),
    /// The attack button tried the counter first, and was silently refused for this reason, with these values.
    Refused(Name, String),
    /// An attack by the fighter, or at it, touched nobody. The record has `who`, `target`, `move`, `metres` and
    /// `invulnerable`.
    Missed(Record),
    /// A rule changed a contact that the fighter made or took. The record has `who` (whose rule), `target`, `move`,
    /// `trigger`, `rule`, `line`, `value`, `from` and `to`.
    Changed(Record),
    /// A press is waiting for a move whose `requires` or `cost` is not met, for this reason.
    MoveRefused(String),
}

/// One tick of a tree.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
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
#[non_exhaustive]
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
    /// The nodes that made up the last decision reported, each stop with its reason but for the figures in it.
    reported: Vec<(NodeId, String)>,
    /// The last refusal reported, while the same press lasts.
    refusal: Option<Name>,
    /// The same for a move, without its figures.
    move_refusal: String,
}

impl Why {
    /// Follows the fighter of that name.
    pub fn new(playback: &Playback, fighter: &str) -> Result<Why, NotFound> {
        let roles: Vec<_> = playback.scene.roles.iter().enumerate().collect();
        let &(slot, role) = NotFound::pick("fighter", Some(fighter), &roles, |(_, role)| role.name)?;
        let outline = role.tree.map(|tree| playback.scene.trees[tree].1.clone()).unwrap_or_default();
        let children = outline.children();
        Ok(Why {
            name: role.name,
            slot,
            outline,
            children,
            reported: Vec::new(),
            refusal: None,
            move_refusal: String::new(),
        })
    }

    /// Goes on by a frame. It has something to say when the branch or what stops the others changes, on the first tick
    /// after the fighter is struck, at each silent refusal, at each miss, and when a rule changes a contact.
    pub fn step(&mut self, playback: &mut Playback) -> Vec<Insight> {
        let Some(frame) = playback.capture(Focus::Slot(self.slot)) else { return Vec::new() };
        let pose = &frame.poses[self.slot];
        let happened = |events: &[&str]| {
            frame.records.iter().any(|it| events.contains(&it.event) && it.get("who") == Field::Name(self.name))
        };
        let tick = Tick { outline: &self.outline, children: &self.children, pose };
        let decision = tick.answer(0).and_then(|_| {
            let (path, stops) = tick.trace(0);

            let reason = |node| {
                for_node(&pose.findings, node)
                    .map_or(String::new(), |it| it.replace(is_figure, "").replace("frames", "frame"))
            };
            let taken = std::iter::once(&0).chain(&path).map(|&node| (node, String::new()));
            let signature = taken.chain(stops.iter().map(|&node| (node, reason(node)))).collect();
            (std::mem::replace(&mut self.reported, signature) != self.reported).then(|| tick.decision(&path, &stops))
        });
        let refusal = pose.refusal.filter(|_| happened(&["move_began"]) || pose.refusal != self.refusal);
        if !pose.doing.held {
            self.refusal = pose.refusal;
        }
        if happened(&["hit", "blocked", "parried"]) {
            self.reported.clear();
        }
        let refusal = refusal.map(|reason| Insight::Refused(reason, pose.refusal_values.clone()));
        let notes =
            frame.notes.iter().filter(|it| ["who", "target"].iter().any(|key| it.get(key) == Field::Name(self.name)));
        let is_new = !pose.doing.held
            && std::mem::replace(&mut self.move_refusal, pose.move_refusal.replace(is_figure, "")) != self.move_refusal;
        let refused_move =
            Some(&pose.move_refusal).filter(|it| is_new && !it.is_empty()).cloned().map(Insight::MoveRefused);
        let notes =
            notes.cloned().map(|it| if it.event == "changed" { Insight::Changed(it) } else { Insight::Missed(it) });
        decision.map(Insight::Decided).or(refusal).into_iter().chain(refused_move).chain(notes).collect()
    }
}

impl World {
    /// What the tree of a [watched](World::watch) fighter did on its latest tick. `None` if it has had none since.
    pub fn why(&self, who: FighterId) -> Result<Option<Decision>, Error> {
        let ticked = self.latest_tick(who)?.iter().map(|(node, status, found)| (*node, answer(*status), found.clone()));
        let (answers, findings) = settled(ticked.collect());
        let program = self.fighter(who).and_then(|it| it.program()).filter(|_| !answers.is_empty());
        Ok(program.map(|Program { outline, .. }| {
            let tick =
                Tick { outline, children: &outline.children(), pose: &Pose { answers, findings, ..Pose::default() } };
            let (path, stops) = tick.trace(0);
            tick.decision(&path, &stops)
        }))
    }
}

/// The branch on one line, and then a line for each stop.
impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.branch[..] {
            [] => write!(f, "every branch failed")?,
            branch => write!(f, "took {}  ({})", branch.join(" > "), self.line)?,
        }
        self.stopped.iter().try_for_each(|stop| write!(f, "\n  {stop}"))
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let colon = if self.values.is_empty() { "" } else { ": " };
        write!(f, "{} stopped at `{}`{colon}{}  ({}", self.branch, self.condition, self.values, self.branch_line)?;
        if self.line == self.branch_line { write!(f, ")") } else { write!(f, ", {})", self.line) }
    }
}

fn is_figure(c: char) -> bool {
    c.is_ascii_digit() || "-.".contains(c)
}

impl Tick<'_> {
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
