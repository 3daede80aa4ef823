//! Refuses what cannot stand in a rule, or in the `then` of a `finally`. Both run at once, outside the fighter's turn.

use crate::brain::{Leaf, Task};
use crate::combat::{Button, Trigger};
use crate::load::content::nodes::Built;
use crate::load::limits;
use crate::load::lint::analysis::TreeAnalysis;
use crate::load::read::problem::Problem;
use crate::load::yaml::value::Span;
use crate::tree::{NodeId, Op, View};

/// The errors of a tree or, with a `trigger`, of a rule.
pub fn check(built: &Built<Leaf>, trigger: Option<Trigger>) -> Vec<Problem> {
    let tree = &built.tree;
    let is_a_clean_up = |&node: &NodeId| matches!(tree.view(node), View::Op(Op::Finally));
    let clean_ups = (0..tree.node_count()).filter(is_a_clean_up).filter_map(|node| tree.children(node).nth(1));
    let tops: Vec<_> = if trigger.is_some() { vec![0] } else { clean_ups.collect() };
    if tops.is_empty() {
        return Vec::new();
    }
    let (analysed, place) =
        (TreeAnalysis::of(tree), if trigger.is_some() { "a rule" } else { "the `then` of a `finally`" });
    let can_run = |node: NodeId| analysed.nodes[node as usize].can_run;
    let objection = |node| {
        let name = built.outline[node as usize].kind();
        let (cause, fix) = match tree.view(node) {
            View::Leaf(Leaf::Task(Task::Block { .. } | Task::Isolate(_) | Task::Press(Button::Block))) => (
                format!("`{name}` cannot stand in {place}"),
                "guard in the tree; a `struck` rule can say `hit_becomes: blocked`",
            ),
            View::Leaf(Leaf::Task(Task::Repel)) | View::Op(Op::Gate(_)) => {
                (format!("`{name}` cannot stand in {place}"), "do it in the tree")
            }
            View::Leaf(Leaf::Task(Task::Play { .. } | Task::Chain { .. } | Task::Counter(_) | Task::UseMove(_))) => {
                (format!("`{name}` takes time, and {place} must finish at once"), "begin the move with `force_move`")
            }
            _ if can_run(node) && !tree.children(node).any(can_run) => (
                format!("`{name}` can run for more than a tick, and {place} must finish at once"),
                "`set` a var here, and let the tree act on it",
            ),
            View::Leaf(Leaf::Task(task))
                if trigger == Some(Trigger::Striking) && !matches!(task, Task::HitBecomes(_)) =>
            {
                (
                    format!("a `striking` rule may change only the hit, and `{name}` changes a fighter"),
                    "do it in `dealt`",
                )
            }
            _ => return None,
        };
        Some(Problem::error(built.spans[node as usize].0, cause).help(fix))
    };
    tops.into_iter().flat_map(|top| tree.subtree(top)).filter_map(objection).take(limits::DIAGNOSTICS).collect()
}

/// Warns of a rule that only tests. It is usually meant to guard the items after it.
pub fn check_effect(built: &Built<Leaf>, span: Span) -> Option<Problem> {
    let views = || (0..built.tree.node_count()).map(|node| built.tree.view(node));
    let tests = views().any(|it| matches!(it, View::Leaf(Leaf::Condition(_)) | View::Op(Op::If(_) | Op::Chance(_))));
    let acts = views().any(|it| matches!(it, View::Leaf(Leaf::Task(_)) | View::Op(Op::Set(_) | Op::Emit(_))));
    (tests && !acts).then(|| {
        let problem = Problem::warning(span, "this rule only tests, and the next in a list runs whatever it answers");
        problem.help("put it in a `seq` with what it guards")
    })
}
