//! `riposte test`: runs the tests in files.

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::exit::{BOLD, Failure, GREEN, Outcome, RED, printing};
use crate::files::{self, Loaded};
use crate::{check, diagnostics, watch};

#[derive(clap::Args)]
pub struct Test {
    /// Files, or folders to search for .yaml and .yml files
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Run only the tests whose names contain this
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
    /// Test again whenever a file is saved
    #[arg(long)]
    watch: bool,
}

impl Test {
    pub fn run(&self) -> Outcome {
        watch::repeat(self.watch, &self.paths, || {
            let loaded = files::load_all(&self.paths)?;
            diagnostics::show(check::distinct(&loaded));
            let (passed, failed) = printing(|out| self.run_all(&loaded, out))?;
            match &self.only {
                _ if failed > 0 || loaded.iter().any(|(_, result)| result.is_err()) => Err(Failure::Reported),
                Some(text) if passed == 0 => Err(Failure::WrongCall(format!("no test's name contains `{text}`"))),
                None if passed == 0 => {
                    Err(Failure::WrongCall("there is no test in these files, so nothing was tested".into()))
                }
                _ => Ok(()),
            }
        })
    }

    /// A test in a file that several include runs once: with its own file's content, if that was named.
    fn run_all(&self, loaded: &[Loaded], out: &mut dyn Write) -> Outcome<(usize, usize)> {
        let real = |path: &Path| path.canonicalize().unwrap_or(path.into());
        let roots: HashSet<_> = loaded.iter().map(|(path, _)| real(path)).collect();
        let (mut seen, mut heading, mut counts) = (HashSet::new(), None, (0, 0));
        for (path, project) in loaded.iter().filter_map(|(path, result)| Some((real(path), result.as_ref().ok()?))) {
            for test in
                project.tests.iter().filter(|test| self.only.as_ref().is_none_or(|text| test.name.contains(text)))
            {
                let file = real(Path::new(&*test.line.file));
                if (file != path && roots.contains(&file)) || !seen.insert((file, test.name)) {
                    continue;
                }
                if heading.replace(test.line.file) != Some(test.line.file) {
                    writeln!(out, "{BOLD}{}{BOLD:#}", test.line.file)?;
                }
                match test.run(&project.content) {
                    Ok(()) => {
                        counts.0 += 1;
                        writeln!(out, "  {GREEN}ok{GREEN:#}    {}", test.name)?;
                    }
                    Err(failure) => {
                        counts.1 += 1;
                        writeln!(out, "  {RED}FAIL{RED:#}  {}", test.name)?;
                        failure.to_string().lines().try_for_each(|line| writeln!(out, "        {line}"))?;
                    }
                }
            }
        }
        if loaded.iter().any(|(_, result)| result.is_ok()) {
            writeln!(out, "\n{} passed, {} failed", counts.0, counts.1)?;
        }
        Ok(counts)
    }
}
