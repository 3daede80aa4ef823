//! Fills `corpus` from the fixtures and the shipped files.

use std::fs;

use riposte::Project;
use riposte::sim::Replay;

fn main() -> std::io::Result<()> {
    let write = |target: &str, bytes: Vec<u8>| {
        fs::create_dir_all(format!("corpus/{target}"))?;
        fs::write(format!("corpus/{target}/{:x}", xxhash_rust::xxh3::xxh3_64(&bytes)), bytes)
    };
    for folder in ["../tests/fixtures/format_1", "../tests/fixtures/format_2", "../trees"] {
        for path in fs::read_dir(folder)?.map(|entry| entry.unwrap().path()) {
            match path.extension().and_then(|it| it.to_str()) {
                Some("yaml") => write("yaml", fs::read(path)?)?,
                Some(kind @ ("snapshot" | "replay")) => write(kind, riposte_fuzz::unsealed(&fs::read(&path)?))?,
                _ => {}
            }
        }
    }
    // Short fights, in which a mutation more often lands in the frames than in the text of the files.
    let project = Project::load("../trees/counters.yaml").unwrap();
    let recorded =
        project.encounters.iter().map(|encounter| Replay::record(&project, encounter, 0).unwrap().to_bytes());
    recorded.into_iter().try_for_each(|file| write("replay", riposte_fuzz::unsealed(&file)))
}
