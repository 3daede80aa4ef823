//! `riposte check`: reports the mistakes and warnings of files.

use std::path::PathBuf;

use indexmap::IndexSet;
use riposte::load::{Diagnostic, Severity};

use crate::exit::{Failure, Outcome, counted, json_line, printing};
use crate::files::{self, Loaded};
use crate::{diagnostics, watch};

#[derive(clap::Args)]
pub struct Check {
    /// Files, or folders to search for .yaml and .yml files
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print one JSON object for each mistake
    #[arg(long)]
    json: bool,
    /// Fail on a warning too, as a build server should
    #[arg(long)]
    deny_warnings: bool,
    /// Check again whenever a file is saved
    #[arg(long)]
    watch: bool,
}

/// A mistake in a file that several include is listed once.
pub fn distinct(loaded: &[Loaded]) -> IndexSet<&Diagnostic> {
    let lists = loaded.iter().flat_map(|(_, result)| match result {
        Ok(project) => [&project.test_errors[..], &project.warnings],
        Err(error) => [&error.diagnostics[..], &[]],
    });
    lists.flatten().collect()
}

impl Check {
    pub fn run(&self) -> Outcome {
        watch::repeat(self.watch, &self.paths, || {
            let loaded = files::load_all(&self.paths)?;
            let found = distinct(&loaded);
            let errors = found.iter().filter(|diagnostic| diagnostic.severity == Severity::Error).count();
            printing(|out| {
                if self.json {
                    return Ok(found.iter().try_for_each(|diagnostic| json_line(out, diagnostic))?);
                }
                diagnostics::show(found.iter().copied());
                let files = counted(files::gather(&self.paths)?.len(), "file");
                Ok(match found.len() {
                    0 => writeln!(out, "Checked {files}: ok."),
                    all => writeln!(
                        out,
                        "Checked {files}: {}, {}.",
                        counted(errors, "error"),
                        counted(all - errors, "warning")
                    ),
                }?)
            })?;
            if errors > 0 || self.deny_warnings && !found.is_empty() { Err(Failure::Reported) } else { Ok(()) }
        })
    }
}
