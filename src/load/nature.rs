//! Works out what each node of a tree can do, without running it.

use crate::Time;
use crate::brain::{Leaf, SENSES};
use crate::tree::{Form, NodeId, Op, Tree, View};

/// What can be known of a node without running it.
#[derive(Clone, Copy, Default)]
pub struct Nature {
    pub can_succeed: bool,
    pub can_fail: bool,
    pub can_run: bool,
    /// It does not succeed on tick after tick: it takes time, or needs something to have just happened.
    pub is_occasional: bool,
    /// It has an `if`, and a `set`. The two together may be a latch.
    pub tests: bool,
    pub writes: bool,
}

/// By node.
pub struct Study {
    pub natures: Vec<Nature>,
    /// What its siblings before and after it are like, taken together.
    pub siblings: Vec<(Nature, Nature)>,
}

impl Nature {
    const INSTANT: Nature =
        Nature { can_succeed: true, can_fail: true, can_run: false, is_occasional: false, tests: false, writes: false };

    pub fn or(self, other: Nature) -> Nature {
        Nature {
            can_succeed: self.can_succeed || other.can_succeed,
            can_fail: self.can_fail || other.can_fail,
            can_run: self.can_run || other.can_run,
            is_occasional: self.is_occasional || other.is_occasional,
            tests: self.tests || other.tests,
            writes: self.writes || other.writes,
        }
    }

    fn constant(succeeds: bool) -> Nature {
        Nature { can_succeed: succeeds, can_fail: !succeeds, ..Nature::INSTANT }
    }

    fn of_leaf(leaf: &Leaf) -> Nature {
        let timed = Nature { can_run: true, is_occasional: true, ..Nature::INSTANT };
        match leaf {
            Leaf::JustBlocked(_) | Leaf::JustParried | Leaf::JustHurt => {
                Nature { is_occasional: true, ..Nature::INSTANT }
            }
            Leaf::Isolate(_) => Nature::constant(true),
            Leaf::Land => Nature { can_run: true, ..Nature::constant(true) },
            Leaf::Strafe(_) => Nature { can_succeed: false, ..timed },
            Leaf::Face | Leaf::Approach(_) | Leaf::Retreat(_) => Nature { can_run: true, ..Nature::INSTANT },
            Leaf::Block { hold: Some(_), .. }
            | Leaf::Parry
            | Leaf::Counter(_)
            | Leaf::Play { .. }
            | Leaf::Chain { .. }
            | Leaf::Action { .. } => timed,
            _ => Nature::INSTANT,
        }
    }
}

impl Study {
    pub fn of(tree: &Tree<Leaf>) -> Study {
        let count = tree.node_count() as usize;
        let mut study = Study { natures: vec![Nature::default(); count], siblings: vec![Default::default(); count] };
        (0..tree.node_count()).rev().for_each(|node| study.visit(tree, node));
        study
    }

    /// Its children have been studied.
    fn visit(&mut self, tree: &Tree<Leaf>, node: NodeId) {
        let children: Vec<_> =
            tree.children(node).map(|child| (child as usize, self.natures[child as usize])).collect();
        let any = children.iter().fold(Nature::default(), |before, &(child, it)| {
            self.siblings[child].0 = before;
            before.or(it)
        });
        children.iter().rfold(Nature::default(), |after, &(child, it)| {
            self.siblings[child].1 = after;
            after.or(it)
        });
        let all = |holds: fn(Nature) -> bool| children.iter().all(|&(_, it)| holds(it));
        self.natures[node as usize] = match tree.view(node) {
            View::Leaf(leaf) => Nature::of_leaf(leaf),
            View::Jump(Form::Seq) | View::Op(Op::All { .. }) => Nature { can_succeed: all(|it| it.can_succeed), ..any },
            View::Jump(Form::Or | Form::Select) => {
                Nature { can_fail: all(|it| it.can_fail), is_occasional: all(|it| it.is_occasional), ..any }
            }
            View::Jump(Form::Not) => {
                Nature { can_succeed: any.can_fail, can_fail: any.can_succeed, is_occasional: false, ..any }
            }
            View::Jump(Form::ForceSuccess) => Nature {
                can_succeed: any.can_succeed || any.can_fail,
                can_fail: false,
                is_occasional: any.is_occasional && any.can_run,
                ..any
            },
            View::Jump(Form::ForceFailure) => {
                Nature { can_succeed: false, can_fail: any.can_succeed || any.can_fail, ..any }
            }
            View::Jump(_) | View::Op(Op::Race) => any,
            View::Op(Op::Constant(succeeds)) => Nature::constant(*succeeds),
            View::Op(Op::Emit(_)) => Nature::constant(true),
            View::Op(Op::Set(_)) => Nature { writes: true, ..Nature::constant(true) },
            View::Op(Op::If(condition)) => {
                let mut reads_clock = false;
                condition.visit_senses(&mut |id| {
                    reads_clock |= SENSES.get(id as usize).is_some_and(|sense| sense.name == "frame")
                });
                condition
                    .constant()
                    .map_or(Nature { is_occasional: reads_clock, tests: true, ..Nature::INSTANT }, |value| {
                        Nature::constant(value != 0.0)
                    })
            }
            View::Op(Op::Chance(_)) => Nature::INSTANT,
            View::Op(Op::Wait(length)) => {
                let takes_time = length.max > Time::ZERO;
                Nature {
                    can_succeed: length.min < Time::FOREVER,
                    can_fail: false,
                    can_run: takes_time,
                    is_occasional: takes_time,
                    ..any
                }
            }
            View::Op(Op::Once | Op::Cooldown(_)) => Nature { can_fail: true, is_occasional: true, ..any },
            View::Op(Op::Repeat(times)) => Nature { can_succeed: times.is_some(), can_run: true, ..any },
            View::Op(Op::Retry(times)) => Nature { can_fail: times.is_some(), can_run: true, ..any },
            View::Op(Op::WhileAll | Op::InOrder | Op::Timeout(_) | Op::Gate(_) | Op::Random(_) | Op::Best(_)) => {
                Nature { can_fail: true, ..any }
            }
        };
    }
}
