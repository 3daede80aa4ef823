//! Loading, and refusing what is past a limit.

#[path = "../../tests/common/oversized.rs"]
mod oversized;

use riposte::Project;
use riposte::load::Loader;

use crate::{best, scaling, scaling_heading};

/// `main.yaml`, and `count` files that it includes: the worked example, each with names of its own.
pub fn enemies(count: usize) -> Vec<(String, String)> {
    let example = include_str!("../../tests/fixtures/worked_example.yaml");
    let names = ["slash", "backswing", "poke_dash", "air_roll", "knight", "elite_goblin", "third_hit", "is countered"];
    let copy = |index: usize| {
        (
            format!("{index}.yaml"),
            names.iter().fold(example.to_owned(), |text, name| text.replace(name, &format!("{name}{index}"))),
        )
    };
    let mut files: Vec<_> = (0..count).map(copy).collect();
    files.push((
        "main.yaml".into(),
        format!("include: [{}]", files.iter().map(|(name, _)| &**name).collect::<Vec<_>>().join(", ")),
    ));
    files
}

pub fn run() {
    scaling_heading("Loading");
    scaling(
        "50 enemies, each with a player and a test",
        [50, 500].map(|count| {
            let files: std::collections::HashMap<_, _> = enemies(count).into_iter().collect();
            best(5, || Loader::from_fn(|path| Ok(files[path].clone().into())).project("main.yaml").unwrap())
        }),
    );
    scaling(
        "one tree of 2,000 nodes",
        [500, 5000].map(|branches| {
            let text = format!(
                "characters: {{c: {{tree: {{or: [{}]}}}}}}",
                vec!["seq: [if: health < 9, airborne, wait: 3]"; branches].join(", ")
            );
            best(5, || Project::from_text(&text).unwrap())
        }),
    );
    let refusals = oversized::cases()
        .into_iter()
        .map(|(name, text, _)| (best(1, || Project::from_text(&text).unwrap_err()), name));
    let (slowest, name) = refusals.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    println!("  The slowest refusal past a limit is of {name}: {slowest:.2} s.");
}
