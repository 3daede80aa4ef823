//! `riposte sim`

mod charts;
mod grid;
mod html;
mod rows;
mod text;

use std::io::Write;
use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::ControlFlow;
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use riposte::sim::{Report, simulate};

use crate::casting::Casting;
use crate::exit::{Failure, Outcome, json_line, printing};
use crate::files;
use grid::{Cell, Grid, Sweep};

#[derive(clap::Args)]
pub struct Sim {
    /// The YAML file
    file: PathBuf,
    /// The encounter; the file's first if left out
    encounter: Option<String>,
    /// How many fights to play in each cell
    #[arg(long, default_value = "1000", value_name = "N")]
    runs: NonZeroU64,
    /// The first seed; the others follow it
    #[arg(long, default_value_t = 0, value_name = "S")]
    seed: u64,
    /// How many threads to use; all cores if left out
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Override a value, as in moves.poke_dash.damage=40
    #[arg(long, value_name = "PATH=VALUE")]
    set: Vec<String>,
    /// Try each of several values. Several sweeps make a grid, and all cells share the same seeds
    #[arg(long, value_name = "PATH=A,B,C")]
    sweep: Vec<Sweep>,
    #[command(flatten)]
    casting: Casting,
    /// Print one JSON object for each cell
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print one CSV row for each fight
    #[arg(long)]
    csv: bool,
    /// Leave out the CSV header, for rows that go after others
    #[arg(long, requires = "csv")]
    no_header: bool,
    /// Also write a report with charts, as one self-contained page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

/// A cell with its figures.
#[derive(serde::Serialize)]
pub struct Measured {
    encounter: riposte::Name,
    first_seed: u64,
    #[serde(flatten)]
    cell: Cell,
    #[serde(flatten)]
    report: Report,
}

impl Sim {
    pub fn run(&self) -> Outcome {
        if self.seed.checked_add(self.runs.get() - 1).is_none() {
            return Err(Failure::WrongCall(format!("the seeds would pass {}, which is the last", u64::MAX)));
        }
        let grid = Grid::new(&self.sweep, &self.casting.against)?;
        let project = files::load(&self.file, &self.set)?;
        self.html.iter().try_for_each(|path| files::check_output(path, &files::read_by(Ok(&project))))?;
        // A mistake in the last cell should not wait for the first to be played.
        grid.cells().try_for_each(|cell| self.prepare(&cell).map(drop))?;

        let results = printing(|out| {
            let results = self.play(&grid, out)?;
            if !self.json && !self.csv {
                text::print(self, &results, out)?;
            }
            Ok(results)
        })?;
        self.html.iter().try_for_each(|path| {
            files::write(path, html::page(self, &results).as_bytes(), &files::read_by(Ok(&project)))
        })
    }

    fn overrides(&self, cell: &Cell) -> Vec<String> {
        self.set.iter().cloned().chain(cell.assignments()).collect()
    }

    fn prepare(&self, cell: &Cell) -> Outcome<(riposte::Content, riposte::scenario::Encounter)> {
        let project = files::loader(&self.overrides(cell)).project(&self.file)?;
        let encounter =
            self.casting.apply(&project, project.encounter(self.encounter.as_deref())?, cell.against.as_deref())?;
        Ok((project.content, encounter))
    }

    /// The call that plays one fight of a cell, but for its seed.
    fn command(&self, result: &Measured) -> String {
        let mut words =
            vec!["riposte".into(), "run".into(), self.file.display().to_string(), result.encounter.to_string()];
        words.extend(self.overrides(&result.cell).into_iter().flat_map(|assignment| ["--set".into(), assignment]));
        words.extend(result.cell.against.iter().flat_map(|bot| ["--against".into(), bot.clone()]));
        words.extend(self.casting.player.iter().flat_map(|player| ["--as".into(), player.clone()]));
        words.iter().map(|word| crate::exit::shell_word(word)).collect::<Vec<_>>().join(" ")
    }

    fn play(&self, grid: &Grid, out: &mut dyn Write) -> Outcome<Vec<Measured>> {
        let threads = self.threads.and_then(|count| NonZeroUsize::new(count.into()));
        let threads = threads.or(std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN);
        let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} fights, {eta} left")
            .unwrap_or(ProgressStyle::default_bar());
        let progress = ProgressBar::new(self.runs.get().saturating_mul(grid.len()))
            .with_style(style)
            .with_finish(ProgressFinish::AndClear);
        let mut results = Vec::new();
        for cell in grid.cells() {
            let (content, encounter) = self.prepare(&cell)?;
            let mut rows = self.csv.then(|| csv::Writer::from_writer(&mut *out));
            if let Some(rows) = rows.as_mut().filter(|_| results.is_empty() && !self.no_header) {
                rows::header(rows, &cell, &encounter)?;
            }
            let mut written = Ok(());
            let report = simulate(&content, &encounter, self.seed, self.runs.get(), threads, |bout| {
                progress.inc(1);
                written = rows.as_mut().map_or(Ok(()), |rows| rows::row(rows, &cell, bout));
                if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })?;
            written.and(rows.map_or(Ok(()), |mut rows| rows.flush()))?;
            results.push(Measured { encounter: encounter.name, first_seed: self.seed, cell, report });
        }
        drop(progress);
        results.iter().filter(|_| self.json).try_for_each(|result| json_line(out, result))?;
        Ok(results)
    }
}
