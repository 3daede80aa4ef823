//! The checksum of every shipped encounter. It reads no file, so that it also runs as WebAssembly.

use riposte::load::Loader;
use riposte::sim::Fight;

macro_rules! shipped {
    ($($file:literal),*) => { [$(($file, include_str!(concat!("../../trees/", $file)))),*] };
}

const FILES: [(&str, &str); 12] = shipped!(
    "elite_goblin.yaml",
    "duellist.yaml",
    "warlord.yaml",
    "wolf_pack.yaml",
    "counters.yaml",
    "knight.yaml",
    "bots.yaml",
    "sentinel.yaml",
    "sword_master.yaml",
    "champion.yaml",
    "pit_brawl.yaml",
    "sentry.yaml"
);

pub const PINNED: &str = include_str!("../fixtures/checksums.txt");

/// A line for each encounter: its name, and then its checksum with seeds 0, 1 and 2.
pub fn checksums() -> String {
    let (mut lines, mut seen) = (String::new(), std::collections::HashSet::new());
    for (file, _) in FILES {
        let project = Loader::from_texts(&FILES).project(file).unwrap();
        for encounter in project.encounters.iter().filter(|it| seen.insert(it.name)) {
            let checksums = [0, 1, 2].map(|seed| {
                let mut fight = Fight::new(&project.content, encounter, seed).unwrap();
                while fight.step() {}
                format!("{:016x}", fight.world().checksum())
            });
            lines += &format!("{:16} {}\n", encounter.name, checksums.join(" "));
        }
    }
    lines
}
