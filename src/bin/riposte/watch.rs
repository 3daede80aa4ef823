//! `--watch`: does a job again whenever one of its files is saved.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use crate::exit::{self, DIM, Outcome};
use crate::files;

/// How often files are looked at. Asking by path, rather than being told of changes, also sees an editor that saves by
/// renaming, and an include that does not exist yet.
pub const INTERVAL: Duration = Duration::from_millis(100);

pub fn stamps(files: &[PathBuf]) -> Vec<Option<(SystemTime, u64)>> {
    files.iter().map(|file| file.metadata().ok().and_then(|it| Some((it.modified().ok()?, it.len())))).collect()
}

/// Runs `job` once or, with `watch`, until the user stops it.
pub fn repeat(watch: bool, paths: &[PathBuf], job: impl Fn() -> Outcome) -> Outcome {
    if !watch {
        return job();
    }
    files::gather(paths)?;
    loop {
        let roots = files::gather(paths).unwrap_or(paths.into());
        let watched: Vec<_> =
            roots.iter().flat_map(|root| files::read_by(riposte::Project::load(root).as_ref())).collect();
        let before = stamps(&watched);
        match job() {
            outcome if exit::nobody_reads() => return outcome,
            outcome => _ = exit::finish(outcome),
        }
        exit::remark(format_args!("{DIM}Watching for changes. Ctrl-C stops.{DIM:#}\n"));
        while stamps(&watched) == before && files::gather(paths).unwrap_or(paths.into()) == roots {
            std::thread::sleep(INTERVAL);
        }
        // Let the editor finish writing.
        std::thread::sleep(INTERVAL / 2);
    }
}
