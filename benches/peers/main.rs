//! The runner against `bhv`, bonsai-bt's executor, trees compiled in as Rust and a hand-written state machine, in one run.
//!
//!     cargo bench --bench peers [-- --json | -- shapes]

#[path = "../common/actor.rs"]
mod actor;
mod engines;
mod on_bhv;
mod random;
mod shapes;

use std::time::Instant;

use engines::Run;

const TICKS: u32 = 6_000_000;
const ROUNDS: usize = 3;

/// `(workload, agents, checksum)`
const PUBLISHED: [(&str, u32, u64); 4] = [
    ("committed", 100, 0xcce146c432304d42),
    ("committed", 10_000, 0x87d8611186a96336),
    ("reactive", 100, 0xcc6324b0b493bcdb),
    ("reactive", 10_000, 0x2b87c1b6c6efb113),
];

/// For each engine, the best nanoseconds for an agent and tick, and its checksum. Engines take turns within each round,
/// so that a busy moment on the machine falls on all alike.
fn measure<const N: usize>(agents: u32, ticks: u32, engines: impl Fn(usize) -> Run) -> [(f64, u64); N] {
    let mut results = [(f64::MAX, 0); N];
    for _ in 0..ROUNDS {
        for (engine, result) in results.iter_mut().enumerate() {
            let (run, start) = (engines(engine), Instant::now());
            let checksum = run(ticks / agents);
            *result = (result.0.min(start.elapsed().as_nanos() as f64 / f64::from(ticks)), checksum);
        }
    }
    results
}

fn other_shapes() {
    println!("Nanoseconds for an agent and tick.\n\nshape         agents  riposte   bonsai  bonsai/riposte  bytes");
    for (name, tree, behavior) in shapes::all() {
        for agents in [100, 10_000] {
            let engine =
                |index| if index == 0 { engines::riposte(&tree, agents) } else { engines::bonsai(&behavior, agents) };
            let [(ours, checksum), (bonsai, expected)] = measure(agents, TICKS / 6, engine);
            assert_eq!(checksum, expected, "the executors disagree on {name}");
            println!("{name:12} {agents:7} {ours:8.1} {bonsai:8.1} {:14.1}x {:6}", bonsai / ours, tree.start().size());
        }
    }
}

fn random_trees(json: bool) {
    const ENGINES: [&str; 3] = ["riposte", "bhv", "compiled-in"];
    if !json {
        println!("\nrandom tree  agents  riposte      bhv  compiled-in  bhv/riposte  riposte/compiled-in");
    }
    for random::RandomTree { name, behavior, compiled_in } in random::all() {
        let tree = riposte::tree::Tree::from_bonsai(shapes::ours(&behavior)).unwrap();
        for agents in [100, 10_000] {
            let results = measure::<3>(agents, TICKS / 2, |engine| match engine {
                0 => engines::riposte(&tree, agents),
                1 => on_bhv::run(&behavior, agents),
                _ => compiled_in(agents),
            });
            for (engine, result) in ENGINES.into_iter().zip(results) {
                assert!(result.1 == results[0].1 && result.1 != 0, "{engine} has the wrong checksum on {name}");
                json.then(|| print_json(&name, agents, engine, result));
            }
            let [ours, bhv, compiled] = results.map(|it| it.0);
            if !json {
                println!(
                    "{name:11} {agents:7} {ours:8.1} {bhv:8.1} {compiled:12.1} {:11.1}x {:19.1}x",
                    bhv / ours,
                    ours / compiled
                );
            }
        }
    }
}

fn print_json(workload: &str, agents: u32, engine: &str, (ns, checksum): (f64, u64)) {
    let checksum = format!("{checksum:016x}");
    println!(
        "{}",
        serde_json::json!({"workload": workload, "agents": agents, "engine": engine, "ns": ns, "checksum": checksum})
    );
}

fn main() {
    if std::env::args().any(|argument| argument == "shapes") {
        return other_shapes();
    }
    let json = std::env::args().any(|argument| argument == "--json");
    if !json {
        println!("Nanoseconds for an agent and tick.\n");
        println!("workload   agents  riposte   bonsai  hand-written  bonsai/riposte  riposte/hand  bytes  checksum");
    }
    for (workload, agents, published) in PUBLISHED {
        let reactive = workload == "reactive";
        let (tree, behavior) = (engines::riposte_tree(reactive), actor::bonsai_tree(reactive));
        let results = measure::<3>(agents, TICKS, |engine| match engine {
            0 => engines::riposte(&tree, agents),
            1 => engines::bonsai(&behavior, agents),
            _ if reactive => engines::hand_written::<true>(agents),
            _ => engines::hand_written::<false>(agents),
        });
        for (engine, (ns, checksum)) in ["riposte", "bonsai", "hand-written"].into_iter().zip(results) {
            assert_eq!(checksum, published, "{engine} has the wrong checksum on {workload} with {agents} agents");
            json.then(|| print_json(workload, agents, engine, (ns, checksum)));
        }
        let ([(ours, checksum), (bonsai, _), (hand, _)], bytes) = (results, tree.start().size());
        if !json {
            let ratios = format!("{:13.1}x {:12.1}x", bonsai / ours, ours / hand);
            println!(
                "{workload:9} {agents:7} {ours:8.1} {bonsai:8.1} {hand:13.1}  {ratios} {bytes:6}  {checksum:016x}"
            );
        }
    }
    random_trees(json);
}
