//! The benchmark's tree on each engine. Each runs every agent for every frame, and answers the checksum.

use std::hint::black_box;

use riposte::Time;
use riposte::load::kind::Whole;
use riposte::load::{Loader, Vocabulary};
use riposte::tree::{Agent, Call, State, Status, Tree};

use crate::actor::{Actor, BRANCHES, BonsaiCrowd, BonsaiLeaf, MASKS, first_open, holds, signal};

#[derive(Clone, Copy, Debug)]
pub enum Leaf {
    Condition(u32),
    Act(u8, u8),
}

struct Turn<'a> {
    actor: &'a mut Actor,
    signal: u32,
    frame: u32,
}

impl Agent<Leaf> for Turn<'_> {
    #[inline(always)]
    fn tick(&mut self, leaf: &Leaf, _: Call) -> Status {
        match *leaf {
            Leaf::Condition(mask) => holds(self.signal, mask),
            Leaf::Act(id, frames) => self.actor.act(id, frames),
        }
    }

    fn sense(&mut self, byte: u32) -> f64 {
        (self.signal >> (8 * byte) & 0xff).into()
    }

    fn now(&self) -> Time {
        Time::frames(self.frame.into())
    }

    fn random(&mut self) -> f64 {
        f64::from(self.signal) / 2f64.powi(32)
    }
}

/// Loads a tree at run time, through the public API. `a` to `d` are the bytes of the signal.
pub fn load(root: &str) -> Tree<Leaf> {
    let vocabulary = Vocabulary::new()
        .leaf("c", "", |args| Leaf::Condition(MASKS[args.value(Whole(0, 6)) as usize]))
        .leaf("mask", "", |args| Leaf::Condition(args.value(Whole(0, u32::MAX))))
        .leaf("act", "", |args| {
            Leaf::Act(args.required("id", Whole(1, 255), "") as u8, args.required("frames", Whole(0, 255), "") as u8)
        });
    let vocabulary = ["a", "b", "c", "d"]
        .into_iter()
        .zip(0..)
        .fold(vocabulary, |vocabulary, (name, id)| vocabulary.number(name, id, ""));
    let text = format!("trees: {{root: {root}}}");
    let trees = Loader::from_texts(&[("bench.yaml", &text)]).trees("bench.yaml", &vocabulary).unwrap();
    trees.get("root").unwrap().clone()
}

pub fn riposte_tree(reactive: bool) -> Tree<Leaf> {
    let branches = BRANCHES.map(|(conditions, actions)| {
        let conditions = conditions.iter().map(|k| format!("c: {k}"));
        let actions = actions.iter().map(|(id, frames)| format!("act: {{id: {id}, frames: {frames}}}"));
        format!("seq: [{}]", conditions.chain(actions).collect::<Vec<_>>().join(", "))
    });
    load(&format!("{{{}: [{}]}}", if reactive { "or" } else { "select" }, branches.join(", ")))
}

/// An engine with its agents, ready to be timed.
pub type Run = Box<dyn FnOnce(u32) -> u64>;

pub fn checksum<'a>(actors: impl Iterator<Item = &'a Actor>) -> u64 {
    actors.fold(0, |sum, actor| sum.wrapping_add(actor.sum))
}

pub fn riposte(tree: &Tree<Leaf>, agents: u32) -> Run {
    let (tree, mut crowd): (_, Vec<(State, Actor)>) =
        (tree.clone(), vec![(tree.start(), Actor::default()); agents as usize]);
    Box::new(move |frames| {
        for frame in 0..frames {
            for ((state, actor), agent) in black_box(&mut crowd).iter_mut().zip(0..) {
                tree.tick(state, &mut Turn { actor, signal: signal(agent, frame), frame }).unwrap();
            }
        }
        checksum(crowd.iter().map(|(_, actor)| actor))
    })
}

pub fn bonsai(tree: &riposte::bonsai_bt::Behavior<BonsaiLeaf>, agents: u32) -> Run {
    let mut crowd = BonsaiCrowd::new(tree, agents);
    Box::new(move |frames| {
        (0..frames).for_each(|frame| black_box(&mut crowd).tick(frame));
        checksum(crowd.0.iter().map(|tree| tree.blackboard()))
    })
}

/// Two bytes of state: the running branch, and the action within it.
pub fn hand_written<const REACTIVE: bool>(agents: u32) -> Run {
    const IDLE: u8 = 6;
    let mut crowd = vec![(IDLE, 0u8, Actor::default()); agents as usize];
    Box::new(move |frames| {
        for frame in 0..frames {
            for ((branch, step, actor), agent) in black_box(&mut crowd).iter_mut().zip(0..) {
                if REACTIVE || *branch == IDLE {
                    if let Some(higher) = first_open(signal(agent, frame), *branch) {
                        (*branch, *step) = (higher, 0);
                    } else if *branch == IDLE {
                        (*branch, *step) = (5, 0);
                    }
                }
                let actions = BRANCHES[usize::from(*branch)].1;
                while actor.act(actions[usize::from(*step)].0, actions[usize::from(*step)].1) == Status::Success {
                    *step += 1;
                    if usize::from(*step) == actions.len() {
                        *branch = IDLE;
                        break;
                    }
                }
            }
        }
        checksum(crowd.iter().map(|(_, _, actor)| actor))
    })
}
