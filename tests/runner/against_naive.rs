//! Random trees of every node kind.

use std::collections::HashSet;

use fastrand::Rng;
use riposte::bonsai_bt::Behavior as B;
use riposte::tree::{Behavior, Binary, Expr, Length, Node, Status, Tree};
use riposte::{Time, TimeRange};

use crate::naive::Naive;
use crate::puppet::{Asked, Puppet};

fn number(rng: &mut Rng) -> Expr {
    if rng.bool() { Expr::sense(rng.u32(..2)) } else { f64::from(rng.u8(..4)).into() }
}

fn binary(op: Binary, left: Expr, right: Expr) -> Expr {
    left.with(op, right)
}

fn length(rng: &mut Rng) -> Length {
    let min = rng.i64(0..5);
    TimeRange { min: Time::frames(min), max: Time::frames(min + rng.i64(0..3)) }.into()
}

fn random_tree(rng: &mut Rng, depth: u32) -> Behavior<u32> {
    if depth == 0 || rng.u8(..8) == 0 {
        return match rng.u8(..24) {
            0 => Node::Success.into(),
            1 => Node::Failure.into(),
            2 => B::WaitForever,
            3 | 4 => Node::Wait(length(rng)).into(),
            5 => Node::Chance(0.5.into()).into(),
            6 => Node::Emit(["a", "b"][rng.usize(..2)].into()).into(),
            7 => Node::If(binary(Binary::Less, number(rng), number(rng))).into(),
            8 => {
                let next = binary(Binary::Remainder, binary(Binary::Add, number(rng), 1.0.into()), 4.0.into());
                Node::Set(vec![(rng.u32(..2), next)]).into()
            }
            _ => Node::Leaf(rng.u32(..100)).into(),
        };
    }
    let one = |rng: &mut Rng| Box::new(random_tree(rng, depth - 1));
    let list = |rng: &mut Rng| (0..rng.u8(..5)).map(|_| *one(rng)).collect();
    let options = |rng: &mut Rng| (0..rng.u8(..4)).map(|_| (number(rng), *one(rng))).collect();
    let times = |rng: &mut Rng| rng.bool().then(|| number(rng));
    match rng.u8(..28) {
        0..3 => B::Sequence(list(rng)),
        3 => B::Select(list(rng)),
        4..9 => Node::Or(list(rng)).into(),
        9 | 10 => Node::And(list(rng)).into(),
        11..14 => Node::Commit(one(rng)).into(),
        14 => B::Race(list(rng)),
        15 => Node::Random(options(rng)).into(),
        16 => Node::Best(options(rng)).into(),
        17 => B::Invert(one(rng)),
        18 if rng.bool() => B::AlwaysSucceed(one(rng)),
        18 => Node::ForceFailure(one(rng)).into(),
        19 => Node::Once(one(rng)).into(),
        20 => Node::Repeat(times(rng), one(rng)).into(),
        21 => Node::Retry(times(rng), one(rng)).into(),
        22 => Node::Timeout(length(rng), one(rng)).into(),
        23 => Node::Cooldown(length(rng), one(rng)).into(),
        24 | 25 => Node::ReactiveSeq(list(rng)).into(),
        26 => Node::Finally(one(rng), Box::new(Node::Emit("then".into()).into())).into(),
        _ => Node::Gate(rng.u32(..100), one(rng)).into(),
    }
}

fn each_tree(count: u64, check: impl Fn(u64, &Behavior<u32>, &Tree<u32>)) {
    for seed in 0..count {
        let behavior = random_tree(&mut Rng::with_seed(seed), 1 + seed as u32 % 6);
        check(seed, &behavior, &Tree::compile(behavior.clone()).unwrap());
    }
}

#[test]
fn the_compiled_runner_gives_the_statuses_calls_and_halts_of_plain_recursion() {
    each_tree(10_000, |seed, behavior, tree| {
        let (mut naive, mut state) = (Naive::new(behavior, &mut 0), tree.start());
        let (mut expected, mut agent) = (Puppet::new(seed), Puppet::new(seed));
        for frame in 0..40 {
            (expected.now, agent.now) = (Time::frames(frame), Time::frames(frame));
            let (mut expected_answers, mut answers) = (Vec::new(), Vec::new());
            let expected_status = naive.tick(&mut expected, &mut expected_answers);
            // Half the trees run unobserved, since that is other machine code.
            let status = if seed % 12 < 6 {
                answers = expected_answers.clone();
                tree.tick(&mut state, &mut agent)
            } else {
                tree.tick_observed(&mut state, &mut agent, &mut |node, status| answers.push((node, status)))
            };
            answers.retain(|&(node, _)| !naive.is_a_clean_up(node));
            if frame == 30 {
                naive.halt(&mut expected);
                tree.halt(&mut state, &mut agent).unwrap();
            }
            assert_eq!(
                (status.unwrap(), answers, std::mem::take(&mut agent.log), agent.vars),
                (expected_status, expected_answers, std::mem::take(&mut expected.log), expected.vars),
                "seed {seed}, frame {frame}: {behavior:?}"
            );
        }
    });
}

#[test]
fn every_abandoned_leaf_is_halted_once_in_the_tick_that_abandons_it() {
    each_tree(3000, |seed, _, tree| {
        let (mut state, mut agent, mut running) = (tree.start(), Puppet::new(seed), HashSet::new());
        for frame in 0..40 {
            agent.now = Time::frames(frame);
            let status = tree.tick(&mut state, &mut agent).unwrap();
            let mut unheard = running.clone();
            for asked in agent.log.drain(..) {
                match asked {
                    Asked::Tick { node, first, answer, .. } => {
                        assert_eq!(running.remove(&node), !first, "seed {seed}: a running leaf was started again");
                        running.extend((answer == Status::Running).then_some(node));
                        unheard.remove(&node);
                    }
                    Asked::Halt { node, .. } => {
                        assert!(running.remove(&node), "seed {seed}: a leaf that was not running was halted");
                        unheard.remove(&node);
                    }
                    _ => {}
                }
            }
            assert!(unheard.is_empty(), "seed {seed}: {unheard:?} were neither ticked nor halted");
            assert!(status == Status::Running || running.is_empty(), "seed {seed}: leaves outlived the root");
        }
    });
}

#[test]
fn a_saved_state_restores_to_the_same_state() {
    each_tree(2000, |seed, _, tree| {
        let (mut state, mut agent) = (tree.start(), Puppet::new(seed));
        for frame in 0..20 {
            agent.now = Time::frames(frame);
            tree.tick(&mut state, &mut agent).unwrap();
            assert_eq!(tree.restore(&tree.save(&state).unwrap()).unwrap(), state, "seed {seed}");
        }
    });
}
