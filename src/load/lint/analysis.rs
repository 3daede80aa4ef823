//! Works out what each node of a tree can do, without running it.

use crate::Time;
use crate::brain::{Condition, Leaf, SENSES, Task};
use crate::combat::Button;
use crate::tree::{Form, NodeId, Op, Tree, View};

/// What can be known of a node without running it.
#[derive(Clone, Copy, Default)]
pub struct Analysis {
    pub can_succeed: bool,
    pub can_fail: bool,
    pub can_run: bool,
    /// It does not succeed on tick after tick: it takes time, or needs something to have just happened.
    pub is_occasional: bool,
    /// It has an `if`, and a `set`. The two together may be a latch.
    pub tests: bool,
    pub writes: bool,
}

/// The analysis of each node of a tree.
pub struct TreeAnalysis {
    pub nodes: Vec<Analysis>,
    /// What its siblings before and after it are like, taken together.
    pub siblings: Vec<(Analysis, Analysis)>,
}

impl Analysis {
    const INSTANT: Analysis = Analysis {
        can_succeed: true,
        can_fail: true,
        can_run: false,
        is_occasional: false,
        tests: false,
        writes: false,
    };

    pub fn or(self, other: Analysis) -> Analysis {
        Analysis {
            can_succeed: self.can_succeed || other.can_succeed,
            can_fail: self.can_fail || other.can_fail,
            can_run: self.can_run || other.can_run,
            is_occasional: self.is_occasional || other.is_occasional,
            tests: self.tests || other.tests,
            writes: self.writes || other.writes,
        }
    }

    fn constant(succeeds: bool) -> Analysis {
        Analysis { can_succeed: succeeds, can_fail: !succeeds, ..Analysis::INSTANT }
    }

    fn of_leaf(leaf: &Leaf) -> Analysis {
        let timed = Analysis { can_run: true, is_occasional: true, ..Analysis::INSTANT };
        let task = match leaf {
            Leaf::Condition(Condition::JustBlocked(_) | Condition::JustParried | Condition::JustHurt) => {
                return Analysis { is_occasional: true, ..Analysis::INSTANT };
            }
            Leaf::Condition(_) | Leaf::WithToken(_) => return Analysis::INSTANT,
            Leaf::Task(task) => task,
        };
        match task {
            Task::Isolate(_) | Task::TargetNone | Task::ForceMove { on_target: false, .. } => Analysis::constant(true),
            Task::Land => Analysis { can_run: true, ..Analysis::constant(true) },
            Task::Strafe(_) | Task::Surround(_) => Analysis { can_succeed: false, ..timed },
            Task::Face | Task::Approach(_) | Task::Retreat(_) | Task::MoveTo { .. } => {
                Analysis { can_run: true, ..Analysis::INSTANT }
            }
            Task::Block { hold: Some(_), .. }
            | Task::Parry
            | Task::Counter(_)
            | Task::Play { .. }
            | Task::Chain { .. }
            | Task::UseMove(_)
            | Task::Press(Button::Attack | Button::Parry | Button::Counter)
            | Task::Action { .. } => timed,
            Task::Block { hold: None, .. }
            | Task::Press(Button::Block)
            | Task::Repel
            | Task::BreakFree
            | Task::TargetNearest
            | Task::TargetAttacker
            | Task::HitBecomes(_)
            | Task::ForceMove { .. } => Analysis::INSTANT,
        }
    }
}

impl TreeAnalysis {
    pub fn of(tree: &Tree<Leaf>) -> TreeAnalysis {
        let count = tree.node_count() as usize;
        let mut analysed =
            TreeAnalysis { nodes: vec![Analysis::default(); count], siblings: vec![Default::default(); count] };
        (0..tree.node_count()).rev().for_each(|node| analysed.visit(tree, node));
        analysed
    }

    /// Its children have been studied.
    fn visit(&mut self, tree: &Tree<Leaf>, node: NodeId) {
        let children: Vec<_> = tree.children(node).map(|child| (child as usize, self.nodes[child as usize])).collect();
        let any = children.iter().fold(Analysis::default(), |before, &(child, it)| {
            self.siblings[child].0 = before;
            before.or(it)
        });
        children.iter().rfold(Analysis::default(), |after, &(child, it)| {
            self.siblings[child].1 = after;
            after.or(it)
        });
        let all = |holds: fn(Analysis) -> bool| children.iter().all(|&(_, it)| holds(it));
        self.nodes[node as usize] = match tree.view(node) {
            View::Leaf(leaf) => Analysis::of_leaf(leaf),
            View::Jump(Form::Seq | Form::ReactiveSeq) | View::Op(Op::All { .. }) => {
                Analysis { can_succeed: all(|it| it.can_succeed), ..any }
            }
            View::Jump(Form::Or | Form::Select) => {
                Analysis { can_fail: all(|it| it.can_fail), is_occasional: all(|it| it.is_occasional), ..any }
            }
            View::Jump(Form::Not) => {
                Analysis { can_succeed: any.can_fail, can_fail: any.can_succeed, is_occasional: false, ..any }
            }
            View::Jump(Form::ForceSuccess) => Analysis {
                can_succeed: any.can_succeed || any.can_fail,
                can_fail: false,
                is_occasional: any.is_occasional && any.can_run,
                ..any
            },
            View::Jump(Form::ForceFailure) => {
                Analysis { can_succeed: false, can_fail: any.can_succeed || any.can_fail, ..any }
            }
            View::Op(Op::Finally) => Analysis { tests: any.tests, writes: any.writes, ..children[0].1 },
            View::Jump(Form::Branch) => {
                let branches = children[1].1.or(children[2].1);
                Analysis {
                    can_succeed: branches.can_succeed,
                    can_fail: branches.can_fail,
                    is_occasional: all(|it| it.is_occasional),
                    ..any
                }
            }
            View::Jump(_) | View::Op(Op::Race) => any,
            View::Op(Op::Constant(succeeds)) => Analysis::constant(*succeeds),
            View::Op(Op::Emit(_)) => Analysis::constant(true),
            View::Op(Op::Set(_)) => Analysis { writes: true, ..Analysis::constant(true) },
            View::Op(Op::If(condition)) => {
                let mut reads_clock = false;
                condition.visit_senses(&mut |id| {
                    reads_clock |= SENSES.get(id as usize).is_some_and(|sense| sense.name == "frame")
                });
                condition
                    .constant()
                    .map_or(Analysis { is_occasional: reads_clock, tests: true, ..Analysis::INSTANT }, |value| {
                        Analysis::constant(value != 0.0)
                    })
            }
            View::Op(Op::Chance(_)) => Analysis::INSTANT,
            View::Op(Op::Wait(length)) => {
                let takes_time = length.may_exceed(Time::ZERO);
                Analysis {
                    can_succeed: !length.is_endless(),
                    can_fail: false,
                    can_run: takes_time,
                    is_occasional: takes_time,
                    ..any
                }
            }
            View::Op(Op::Once | Op::Cooldown(_)) => Analysis { can_fail: true, is_occasional: true, ..any },
            View::Op(Op::Repeat(times)) => Analysis { can_succeed: times.is_some(), can_run: true, ..any },
            View::Op(Op::Retry(times)) => Analysis { can_fail: times.is_some(), can_run: true, ..any },
            View::Op(Op::WhileAll | Op::InOrder | Op::Timeout(_) | Op::Gate(_) | Op::Random(_) | Op::Best(_)) => {
                Analysis { can_fail: true, ..any }
            }
        };
    }
}
