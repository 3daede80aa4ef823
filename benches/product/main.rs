//! Everything but the runner alone, through the interfaces that users call, on small and large inputs.
//!
//!     cargo bench --bench product [-- world idle recorder snapshots loading commands lab editor]

#[path = "../common/actor.rs"]
#[allow(dead_code)]
mod actor;
#[path = "../common/battle.rs"]
mod battle;
mod commands;
mod editor;
mod loading;
mod world;

use std::time::Instant;

/// The best of `rounds` timings of `work`, in seconds.
fn best<T>(rounds: usize, mut work: impl FnMut() -> T) -> f64 {
    let mut time = || {
        let start = Instant::now();
        std::hint::black_box(work());
        start.elapsed().as_secs_f64()
    };
    (0..rounds).map(|_| time()).fold(f64::MAX, f64::min)
}

/// Prints a job's time on the usual input and on ten times as much.
fn scaling(job: &str, [usual, large]: [f64; 2]) {
    println!("  {job:44} {:9.2} ms {:9.2} ms {:6.1}x", usual * 1e3, large * 1e3, large / usual);
}

fn scaling_heading(title: &str) {
    println!("\n{title:46} {:>12} {:>12} {:>7}", "usual", "ten times", "ratio");
}

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let parts: [(&str, fn()); 8] = [
        ("world", world::steps),
        ("idle", world::idle),
        ("recorder", world::recorder),
        ("snapshots", world::snapshots),
        ("loading", loading::run),
        ("commands", commands::run),
        ("lab", commands::lab),
        ("editor", editor::run),
    ];
    for (_, part) in parts.into_iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|it| it == name)) {
        part();
    }
}
