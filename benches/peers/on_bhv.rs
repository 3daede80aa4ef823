//! A tree of lists, conditions and actions on `bhv`, which keeps one boxed tree for each agent.

use std::hint::black_box;

use bhv::{Bhv, BhvExt, Sel, Seq};
use riposte::bonsai_bt::{Action, Behavior, Invert, Select, Sequence};
use riposte::tree::Status;

use crate::actor::{Actor, BonsaiLeaf, signal};
use crate::engines::{Run, checksum};

/// The actor, and its signal in this frame.
type Context = (Actor, u32);
type Node = Box<dyn Bhv<Context = Context>>;

fn node(shape: &Behavior<BonsaiLeaf>) -> Node {
    let condition = |mask: u32| bhv::cond(move |it: &Context| it.1 & mask == 0);
    match *shape {
        Action(BonsaiLeaf::Condition(mask)) => Box::new(condition(mask)),
        Action(BonsaiLeaf::Act(id, frames)) => Box::new(bhv::async_action(move |it: &mut Context| {
            if it.0.act(id, frames) == Status::Running { bhv::Status::Running } else { bhv::Status::Success }
        })),
        Invert(ref child) => match **child {
            Action(BonsaiLeaf::Condition(mask)) => Box::new(condition(mask).inv()),
            _ => unreachable!("only conditions are inverted"),
        },
        Sequence(ref children) => Box::new(Seq::with_nodes(children.iter().map(node).collect())),
        Select(ref children) => Box::new(Sel::with_nodes(children.iter().map(node).collect())),
        ref other => unreachable!("no random tree has {other:?}"),
    }
}

pub fn run(shape: &Behavior<BonsaiLeaf>, agents: u32) -> Run {
    let mut crowd: Vec<(Node, Context)> = (0..agents).map(|_| (node(shape), Context::default())).collect();
    Box::new(move |frames| {
        for frame in 0..frames {
            for ((tree, context), agent) in black_box(&mut crowd).iter_mut().zip(0..) {
                context.1 = signal(agent, frame);
                tree.update(context);
            }
        }
        checksum(crowd.iter().map(|(_, context)| &context.0))
    })
}
