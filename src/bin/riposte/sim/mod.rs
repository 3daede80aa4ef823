//! `riposte sim`: plays many seeds of an encounter, and reports their statistics.

mod charts;
mod grid;
pub mod html;
mod measured;
mod rows;
pub mod text;

use std::io::Write;
use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::ControlFlow;
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use riposte::scenario::Encounter;
use riposte::sim::simulate;

use crate::exit::{Failure, Outcome, json_line, nobody_reads, printing};
use crate::files;
use crate::output::{Kind, Outputs};
use crate::overrides::{self, REACHES_NOBODY};
use crate::stand_in::{Matchup, StandIn};
use grid::{Cell, Grid, Sweep};
use measured::Measured;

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
    /// The most threads to use; one for each core if left out
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Override a value, as in moves.poke_dash.damage=40
    #[arg(long, value_name = "PATH=VALUE")]
    set: Vec<String>,
    /// Try each of several values, or of a range such as 10..40 or 10..40:5. Several sweeps make a grid, and all cells share the same seeds
    #[arg(long, value_name = "PATH=A,B,C")]
    sweep: Vec<Sweep>,
    #[command(flatten)]
    stand_in: StandIn,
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

impl Sim {
    pub fn run(&self) -> Outcome {
        if self.seed.checked_add(self.runs.get() - 1).is_none() {
            return Err(Failure::WrongCall(format!("the seeds would pass {}, which is the last", u64::MAX)));
        }
        let grid = Grid::new(&self.sweep, &self.stand_in.against)?;
        let project = files::load(&self.file, &self.set)?;
        let page = Outputs::sparing(files::read_by(Ok(&project))).claim(&self.html, Kind::Report)?;
        let (StandIn { against, player }, fight) = (&self.stand_in, (&*self.file, self.encounter.as_deref()));
        let matchup = Matchup::new(&project, fight, player.as_deref(), against)?;
        self.check_overrides(&grid, &matchup)?;

        let results = printing(|out| {
            let results = self.play(&grid, &matchup, out)?;
            if !self.json && !self.csv {
                text::print(&results, out)?;
            }
            Ok(results)
        })?;
        let encounter = project.encounter(self.encounter.as_deref())?;
        page.map_or(Ok(()), |file| {
            file.write(html::page(&self.stand_in, &self.set, &self.sweep, encounter, &results).as_bytes())
        })
    }

    /// Loads every cell, since a mistake in the last should not wait for the first to be played.
    fn check_overrides(&self, grid: &Grid, matchup: &Matchup) -> Outcome {
        let fights =
            grid.cells().map(|cell| self.prepare(matchup, &cell).map(|(content, it)| it.fingerprint(&content)));
        if let Some(sweep) = grid.idle_sweep(&fights.collect::<Outcome<Vec<_>>>()?) {
            let Sweep { path, .. } = sweep;
            return Err(Failure::WrongCall(format!("every row would be the same: `{path}` {REACHES_NOBODY}")));
        }
        overrides::warn_of_idle(matchup, &self.set, &self.stand_in.against)
    }

    fn overrides(&self, cell: &Cell) -> Vec<String> {
        self.set.iter().cloned().chain(cell.assignments()).collect()
    }

    fn prepare(&self, matchup: &Matchup, cell: &Cell) -> Outcome<(riposte::Content, Encounter)> {
        let project = matchup.load(&self.overrides(cell))?;
        let encounter = matchup.against(&project, cell.against.as_deref())?;
        Ok((project.content, encounter))
    }

    /// The call that plays one fight of a cell, but for its seed.
    fn command(&self, encounter: &Encounter, cell: &Cell) -> String {
        let mut words =
            vec!["riposte".into(), "run".into(), self.file.display().to_string(), encounter.name.to_string()];
        words.extend(self.overrides(cell).into_iter().flat_map(|assignment| ["--set".into(), assignment]));
        words.extend(cell.against.iter().flat_map(|bot| ["--against".into(), bot.clone()]));
        words.extend(self.stand_in.player.iter().flat_map(|player| ["--as".into(), player.clone()]));
        words.iter().map(|word| crate::exit::shell_word(word)).collect::<Vec<_>>().join(" ")
    }

    fn play(&self, grid: &Grid, matchup: &Matchup, out: &mut dyn Write) -> Outcome<Vec<Measured>> {
        let threads = self.threads.and_then(|count| NonZeroUsize::new(count.into())).unwrap_or(NonZeroUsize::MAX);
        let is_wanted = || self.html.is_some() || !nobody_reads();
        let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} fights, {eta} left")
            .unwrap_or(ProgressStyle::default_bar());
        let progress = ProgressBar::new(self.runs.get().saturating_mul(grid.len()))
            .with_style(style)
            .with_finish(ProgressFinish::AndClear);
        let mut results = Vec::new();
        for cell in grid.cells().take_while(|_| is_wanted()) {
            let (content, encounter) = self.prepare(matchup, &cell)?;
            let mut rows = self.csv.then(|| csv::Writer::from_writer(&mut *out));
            if let Some(rows) = rows.as_mut().filter(|_| results.is_empty() && !self.no_header) {
                rows::header(rows, &cell, &encounter)?;
            }
            let mut written = Ok(());
            let report = simulate(&content, &encounter, self.seed, self.runs.get(), threads, |fight| {
                progress.inc(1);
                written = rows.as_mut().map_or(Ok(()), |rows| rows::row(rows, &cell, fight));
                if written.is_ok() && is_wanted() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })?;
            written.and(rows.map_or(Ok(()), |mut rows| rows.flush()))?;
            let command = self.command(&encounter, &cell);
            results.push(Measured { encounter: encounter.name, first_seed: self.seed, cell, report, command });
        }
        drop(progress);
        results.iter().filter(|_| self.json).try_for_each(|result| json_line(out, result))?;
        Ok(results)
    }
}
