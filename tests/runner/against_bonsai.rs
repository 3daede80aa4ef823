//! Hand-written bonsai trees on our runner and on bonsai's own executor.

use fastrand::Rng;
use riposte::Time;
use riposte::bonsai_bt::{BT, Behavior as B, Event, UpdateArgs};
use riposte::tree::{Agent, Call, CompileError, Status, Tree};

use crate::puppet::{Asked, Puppet};

/// Answers Running on even ticks and Success on odd ones, so a loop that holds it cannot spin in bonsai.
const BREATHER: u32 = 1000;

struct Breathing(Puppet);

impl Agent<u32> for Breathing {
    fn tick(&mut self, leaf: &u32, call: Call) -> Status {
        let breathed = self.0.log.iter().filter(|asked| matches!(asked, Asked::Tick { leaf: l, .. } if l == leaf));
        let breath = [Status::Running, Status::Success][breathed.count() % 2];
        let answer = self.0.tick(leaf, call);
        if *leaf >= BREATHER { breath } else { answer }
    }

    fn now(&self) -> Time {
        self.0.now
    }

    fn random(&mut self) -> f64 {
        self.0.random()
    }
}

fn without_progress(rng: &mut Rng, depth: u32) -> B<u32> {
    let list = |rng: &mut Rng| (0..rng.u8(..4)).map(|_| without_progress(rng, depth - 1)).collect();
    match if depth == 0 { 0 } else { rng.u8(..5) } {
        0 | 1 => B::Action(rng.u32(..100)),
        2 => B::Invert(Box::new(without_progress(rng, depth - 1))),
        3 => B::Select(list(rng)).memory(false),
        _ => B::Sequence(list(rng)).memory(false),
    }
}

fn random_tree(rng: &mut Rng, depth: u32) -> B<u32> {
    let one = |rng: &mut Rng| Box::new(random_tree(rng, depth - 1));
    let list = |rng: &mut Rng| (0..rng.u8(1..4)).map(|_| *one(rng)).collect::<Vec<_>>();
    match if depth == 0 { 0 } else { rng.u8(..15) } {
        0 if rng.u8(..20) == 0 => B::WaitForever,
        0 => B::Action(rng.u32(..100)),
        1 | 2 => B::Sequence(list(rng)),
        3 | 4 => B::Select(list(rng)),
        5 => B::Race(list(rng)),
        6 => B::Invert(one(rng)),
        7 => B::AlwaysSucceed(one(rng)),
        8 => B::If(one(rng), one(rng), one(rng)),
        9 => B::WhenAll(list(rng)),
        10 => B::WhenAny(list(rng)),
        // Of two breathers, at least one takes a tick, whatever an abandoned pass left behind.
        11 => B::While(one(rng), [vec![B::Action(rng.u32(BREATHER..u32::MAX)); 2], list(rng)].concat()),
        12 => B::WhileAll(one(rng), [vec![B::Action(rng.u32(BREATHER..u32::MAX)); 2], list(rng)].concat()),
        // bonsai's composites pass on leftover times that `After` compares, so its children here are leaves.
        13 => B::After((0..rng.u8(1..4)).map(|_| random_tree(rng, 0)).collect()),
        _ => without_progress(rng, depth),
    }
}

fn leaves_ticked(agent: &Breathing) -> Vec<u32> {
    let ticked = |asked: &Asked| if let Asked::Tick { leaf, .. } = asked { Some(*leaf) } else { None };
    agent.0.log.iter().filter_map(ticked).collect()
}

/// Each frame's status and the leaves called so far: on our runner, then on bonsai's executor.
fn on_both(behavior: &B<u32>, seed: u64, frames: i64) -> [Vec<(Status, Vec<u32>)>; 2] {
    let tree = Tree::from_bonsai(behavior.clone()).unwrap();
    let (mut state, mut ours) = (tree.start(), Breathing(Puppet::new(seed)));
    let mut bonsai = BT::new(behavior.clone(), Breathing(Puppet::new(seed)));
    let update = Event::from(UpdateArgs { dt: 1.0 / 60.0 });
    let (mut on_ours, mut on_bonsai) = (Vec::new(), Vec::new());
    for frame in 0..frames {
        ours.0.now = Time::frames(frame);
        on_ours.push((tree.tick(&mut state, &mut ours).unwrap(), leaves_ticked(&ours)));
        let answer = bonsai.tick(&update, &mut |args, agent: &mut Breathing| {
            (agent.tick(args.action, Call { node: 0, first: true, memory: &mut 0 }), args.dt)
        });
        on_bonsai.push((answer.unwrap().0, leaves_ticked(bonsai.blackboard())));
        if bonsai.is_finished() {
            bonsai.reset_bt();
        }
    }
    [on_ours, on_bonsai]
}

#[test]
fn shared_variants_match_bonsais_executor_call_for_call() {
    for seed in 0..4000 {
        let behavior = random_tree(&mut Rng::with_seed(seed), 1 + seed as u32 % 5);
        let [ours, bonsai] = on_both(&behavior, seed, 20);
        assert_eq!(ours, bonsai, "seed {seed}: {behavior:?}");
    }
}

#[test]
fn wait_and_timeout_end_a_frame_later_because_the_entry_frame_does_not_count() {
    for behavior in [B::Wait(0.1 - 1e-9), B::Timeout(0.1 - 1e-9, Box::new(B::WaitForever))] {
        let ends = on_both(&behavior, 0, 10).map(|run| run.iter().position(|frame| frame.0 != Status::Running));
        assert_eq!(ends, [Some(6), Some(5)]);
    }
}

#[test]
fn a_variant_that_cannot_be_lowered_is_refused_by_name() {
    let steps = || vec![B::Sequence(vec![B::Action(1), B::Action(2)])];
    for (behavior, name) in [
        (B::Select(steps()).memory(false), "MemorylessSelector"),
        (B::Sequence(steps()).memory(false), "MemorylessSequence"),
    ] {
        let error = Tree::from_bonsai(B::Invert(Box::new(behavior))).unwrap_err();
        assert!(error.to_string().starts_with(&format!("bonsai's `{name}` cannot be compiled")), "{error}");
    }
}

#[test]
fn a_tree_too_deep_to_run_is_refused() {
    let nested = |depth| (1..depth).fold(B::Action(0), |child, _| B::Race(vec![child]));
    let tree = Tree::from_bonsai(nested(100)).unwrap();
    assert!(tree.tick(&mut tree.start(), &mut Puppet::new(0)).is_ok());
    assert_eq!(Tree::from_bonsai(nested(101)).unwrap_err(), CompileError::TooDeep);
}
