//! A frame as the page reads it. What many frames have in common is kept once, and named by its index.

use indexmap::IndexSet;
use serde::Serialize;

use super::scene::PageScene;
use crate::Name;
use crate::sim::frame::{Answer, Doing, Frame, Pose};
use crate::tree::NodeId;

pub(super) type Pool = IndexSet<Shared>;

#[derive(Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
pub(super) enum Shared {
    Text(String),
    Doing {
        #[serde(flatten)]
        doing: Doing,
        r#move: Option<Name>,
        refusal: Option<String>,
    },
    /// Something for each of some nodes.
    ByNode(Vec<(NodeId, usize)>),
}

/// The scene, the fighters, and each projectile's centre, radius, direction and metres flown in the frame.
#[derive(Debug, Serialize)]
pub(super) struct PageFrame(usize, Vec<Row>, Vec<[f32; 7]>);

/// Feet, facing, health, posture, combo count, what it is doing, the frame of its move, its tree's answers, findings and
/// their causes if it ticked, its hit volumes as two ends and a radius, and its vars in words.
#[derive(Debug, Serialize)]
struct Row(
    [f32; 3],
    f32,
    f64,
    f64,
    f64,
    usize,
    i64,
    Option<[usize; 3]>,
    Vec<[f32; 7]>,
    usize,
    #[serde(skip_serializing_if = "Option::is_none")] Option<Extras>,
);

/// Its meters, its `max_health` if that has been set, the answers of its rules if any ran, and its place on a ring:
/// the target's slot, and `[x, z]` from there.
#[derive(Debug, Serialize)]
struct Extras(Vec<f64>, Option<f64>, Option<[usize; 3]>, Option<(usize, [f32; 2])>);

fn metres(millimetres: i64) -> f32 {
    (millimetres as f64 / 1e3) as f32
}

impl Shared {
    /// About how many numbers it takes on the page.
    pub fn weight(&self) -> usize {
        match self {
            Shared::Text(text) => text.len() / 4,
            Shared::Doing { .. } => 40,
            Shared::ByNode(list) => 2 * list.len(),
        }
    }
}

impl PageFrame {
    pub fn new(frame: &Frame, (index, scene): (usize, &PageScene), pool: &mut Pool) -> PageFrame {
        let projectiles = frame.projectiles.iter().map(|it| {
            let ([x, y, z], [across, along]) = (it.at, it.heading);
            [x, y, z, it.radius, across, along, it.flown].map(metres)
        });
        let rows = frame.poses.iter().enumerate().map(|(slot, pose)| row(pose, scene.causes(slot, pose), pool));
        PageFrame(index, rows.collect(), projectiles.collect())
    }

    pub fn projectiles(&self) -> usize {
        self.2.len()
    }
}

fn row(pose: &Pose, [causes, rule_causes]: [Vec<(NodeId, usize)>; 2], pool: &mut Pool) -> Row {
    let mut share = |shared| pool.insert_full(shared).0;
    let mut tick = |answers: &[(NodeId, Answer)], findings: &[(NodeId, String)], causes| {
        (!answers.is_empty()).then(|| {
            let order = [Answer::Success, Answer::Failure, Answer::Running];
            let code = |answer| order.iter().position(|it| *it == answer).unwrap_or_default();
            let answers = answers.iter().map(|&(node, answer)| (node, code(answer))).collect();
            let findings = findings.iter().map(|(node, text)| (*node, share(Shared::Text(text.clone())))).collect();
            [answers, findings, causes].map(|list| share(Shared::ByNode(list)))
        })
    };
    let (tick, rules) =
        (tick(&pose.answers, &pose.findings, causes), tick(&pose.rule_answers, &pose.rule_findings, rule_causes));
    let ring_place = pose.ring_place.map(|it| (it.round, it.offset.map(metres)));
    let has_extras = !pose.meters.is_empty() || pose.max_health.is_some() || rules.is_some() || ring_place.is_some();
    let colon = if pose.refusal_values.is_empty() { "" } else { ": " };
    let refusal =
        pose.refusal.map(|reason| format!("The attack button did not counter: {reason}{colon}{}", pose.refusal_values));
    let refusal = Some(&pose.move_refusal)
        .filter(|it| !it.is_empty())
        .map(|it| format!("The move cannot begin: {it}"))
        .or(refusal);
    let [x, y, z, facing] = pose.place;
    Row(
        [x, y, z].map(metres),
        metres(facing.saturating_mul(10)),
        pose.health,
        pose.posture,
        pose.combo,
        share(Shared::Doing { doing: pose.doing, r#move: pose.the_move, refusal }),
        pose.move_frame,
        tick,
        pose.volumes.iter().map(|volume| volume.map(metres)).collect(),
        share(Shared::Text(pose.vars.clone())),
        has_extras.then(|| Extras(pose.meters.clone(), pose.max_health, rules, ring_place)),
    )
}
