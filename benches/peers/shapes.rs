//! Trees of other shapes than the benchmark's, each in variants that both executors share.

use fastrand::Rng;
use riposte::Project;
use riposte::bonsai_bt::{Action, AlwaysSucceed, Behavior, Invert, Race, Select, Sequence, Timeout, WhenAll};
use riposte::tree::{NodeSource, Tree};

use crate::actor::BonsaiLeaf;
use crate::engines::{self, Leaf};

type Shape = Behavior<BonsaiLeaf>;

/// Holds once in `2^bits` ticks.
fn condition(rng: &mut Rng, bits: u32) -> Shape {
    Action(BonsaiLeaf::Condition(((1 << bits) - 1) << rng.u32(..32 - bits)))
}

fn act(rng: &mut Rng) -> Shape {
    Action(BonsaiLeaf::Act(rng.u8(1..), rng.u8(..25)))
}

fn deep(rng: &mut Rng, depth: u32) -> Shape {
    if depth == 0 {
        act(rng)
    } else {
        Select(vec![Sequence(vec![condition(rng, 3), act(rng)]), Sequence(vec![deep(rng, depth - 1), act(rng)])])
    }
}

fn wide(rng: &mut Rng) -> Shape {
    Select((0..60).map(|_| Sequence(vec![condition(rng, 5), act(rng), act(rng)])).collect())
}

/// The time-outs never come, since the two executors count their time differently.
fn decorated(rng: &mut Rng) -> Shape {
    let branch = |rng: &mut Rng| {
        let guard = Invert(Box::new(Invert(Box::new(condition(rng, 2)))));
        let work = Timeout(
            1e4,
            Box::new(AlwaysSucceed(Box::new(Race(vec![Sequence(vec![act(rng), act(rng)]), Behavior::WaitForever])))),
        );
        Sequence(vec![guard, work, AlwaysSucceed(Box::new(Invert(Box::new(act(rng)))))])
    };
    Select((0..8).map(|_| branch(rng)).collect())
}

/// A shipped tree with the benchmark's leaves. bonsai has no `or` or `and`, so they stand as `Select` and `WhenAll`.
fn shipped(rng: &mut Rng, nodes: &[NodeSource], id: u32) -> Shape {
    let children = (0..nodes.len() as u32).filter(|&child| nodes[child as usize].parent == Some(id));
    let mut children: Vec<_> = children.map(|child| shipped(rng, nodes, child)).collect();
    match nodes[id as usize].text.split(':').next().unwrap() {
        "play" | "chain" | "wait" | "counter" | "parry" | "approach" | "retreat" | "strafe" | "land" => act(rng),
        _ if children.is_empty() => condition(rng, 1),
        "or" | "random" | "best" => Select(children),
        // The benchmark's agent has one action at a time, so only the last child keeps its own.
        "and" => WhenAll((1..children.len()).map(|_| condition(rng, 0)).chain(children.pop()).collect()),
        "race" => Race(children.pop().into_iter().chain([Behavior::WaitForever]).collect()),
        "force_failure" => Invert(Box::new(AlwaysSucceed(Box::new(children.remove(0))))),
        _ => Sequence(children),
    }
}

/// Conditions that we read from YAML and interpret, and that bonsai is given as native code.
fn expressions(rng: &mut Rng) -> (Tree<Leaf>, Shape) {
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for limit in (1..=8).map(|step| step * 30) {
        let (id, frames) = (rng.u8(1..), rng.u8(..25));
        ours.push(format!("seq: [if: \"a + 2 * b < {limit} + 99 and abs(c - d) > 20 or max(a, c) < 30\", act: {{id: {id}, frames: {frames}}}]"));
        theirs.push(Sequence(vec![Action(BonsaiLeaf::Formula(limit)), Action(BonsaiLeaf::Act(id, frames))]));
    }
    (engines::load(&format!("{{select: [{}]}}", ours.join(", "))), Select(theirs))
}

/// The same tree with our own leaf type.
pub fn ours(shape: &Shape) -> Behavior<Leaf> {
    let (all, one) = (|children: &[Shape]| children.iter().map(ours).collect(), |child: &Shape| Box::new(ours(child)));
    match shape {
        Action(BonsaiLeaf::Condition(mask)) => Action(Leaf::Condition(*mask)),
        Action(BonsaiLeaf::Act(id, frames)) => Action(Leaf::Act(*id, *frames)),
        Sequence(children) => Sequence(all(children)),
        Select(children) => Select(all(children)),
        Race(children) => Race(all(children)),
        WhenAll(children) => WhenAll(all(children)),
        Invert(child) => Invert(one(child)),
        AlwaysSucceed(child) => AlwaysSucceed(one(child)),
        Timeout(seconds, child) => Timeout(*seconds, one(child)),
        Behavior::WaitForever => Behavior::WaitForever,
        other => unreachable!("no shape has {other:?}"),
    }
}

pub fn all() -> Vec<(&'static str, Tree<Leaf>, Shape)> {
    let rng = &mut Rng::with_seed(0);
    let mut shapes = vec![("deep", deep(rng, 20)), ("wide", wide(rng)), ("decorators", decorated(rng))];
    for (file, tree) in
        [("elite_goblin", "elite_goblin"), ("duellist", "duellist"), ("warlord", "warlord"), ("wolf_pack", "wolf")]
    {
        let project = Project::load(format!("trees/{file}.yaml")).unwrap();
        shapes.push((tree, shipped(rng, project.outline(Some(tree)).unwrap().1, 0)));
    }
    let mut all: Vec<_> =
        shapes.into_iter().map(|(name, shape)| (name, Tree::from_bonsai(ours(&shape)).unwrap(), shape)).collect();
    let (tree, shape) = expressions(rng);
    all.push(("expressions", tree, shape));
    all
}
