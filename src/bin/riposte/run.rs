//! `riposte run`

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use riposte::Project;
use riposte::scenario::Encounter;
use riposte::sim::{Fight, Replay, Why};

use crate::casting::Casting;
use crate::exit::{Failure, Outcome, printing, remark};
use crate::timeline::{Json, Printer, Text};
use crate::{files, viewer, watch};

#[derive(clap::Args)]
pub struct Run {
    /// The YAML file. With --replay it is optional, and the replay is then played against this file as it is now
    #[arg(required_unless_present = "replay")]
    file: Option<PathBuf>,
    /// The encounter; the file's first if left out
    #[arg(conflicts_with = "replay")]
    encounter: Option<String>,
    /// The seed for everything left to chance
    #[arg(long, default_value_t = 0, value_name = "N", conflicts_with = "replay")]
    seed: u64,
    /// Override a value, as in moves.poke_dash.damage=40
    #[arg(long, value_name = "PATH=VALUE", requires = "file")]
    set: Vec<String>,
    #[command(flatten)]
    casting: Casting,
    /// Print one JSON object for each event
    #[arg(long)]
    json: bool,
    /// Show the branch that this fighter's tree takes and what stops the others, or why its attack button does not counter
    #[arg(long, value_name = "FIGHTER")]
    why: Option<String>,
    /// Show only these frames, both included: 50..60, 50.. or 54
    #[arg(long, value_name = "A..B", value_parser = frame_range)]
    frames: Option<RangeInclusive<u64>>,
    /// Write a page that plays the fight back, with its frame data and trees. --frames and --why apply to it too
    #[arg(long, value_name = "OUT.html")]
    html: Option<PathBuf>,
    /// Store the content, the seed and the inputs in one file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Play a stored fight, and name the first frame that diverges
    #[arg(long, value_name = "FILE", conflicts_with_all = ["record", "against"])]
    replay: Option<PathBuf>,
    /// Run again whenever a file is saved
    #[arg(long, requires = "file")]
    watch: bool,
}

fn frame_range(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let end = |text: &str, unset| {
        if text.is_empty() { Ok(unset) } else { text.parse().or(Err("write frame numbers, as in 50..60")) }
    };
    Some(end(first, 0)?..=end(last.trim_start_matches('='), u64::MAX)?)
        .filter(|range| !range.is_empty())
        .ok_or("the range runs backwards")
}

impl Run {
    pub fn run(&self) -> Outcome {
        watch::repeat(self.watch, self.file.as_slice(), || {
            let project = self.file.as_ref().map(|file| files::load(file, &self.set)).transpose()?;
            match (project, &self.replay) {
                (project, Some(path)) => self.replay(path, project),
                (_, None) if self.casting.against.len() > 1 => {
                    Err(Failure::WrongCall("`run` plays against one character; `sim` takes several".into()))
                }
                (Some(project), None) => {
                    let (encounter, bot) =
                        (project.encounter(self.encounter.as_deref())?, self.casting.against.first());
                    self.play(&project, &self.casting.apply(&project, encounter, bot.map(String::as_str))?, self.seed)
                }
                (None, None) => Err(Failure::WrongCall("name a file".into())),
            }
        })
    }

    fn replay(&self, path: &Path, project: Option<Project>) -> Outcome {
        let refuse = |error: &dyn std::fmt::Display| Failure::Message(format!("{}: {error}", path.display()));
        let bytes = std::fs::read(files::existing(path)?).map_err(|error| refuse(&error))?;
        let replay = Replay::from_bytes(&bytes).map_err(|error| refuse(&error))?;
        let project = project.map_or_else(|| replay.project(), Ok)?;
        let divergence = replay.divergence(&project)?;
        self.play(&project, &replay.encounter(&project)?, replay.seed())?;
        if let Some(frame) = divergence {
            return Err(refuse(&format_args!("the fight diverges from the recording at frame {frame}")));
        }
        remark("Every frame matches the recording.");
        Ok(())
    }

    fn play(&self, project: &Project, encounter: &Encounter, seed: u64) -> Outcome {
        let mut fight = Fight::new(&project.content, encounter, seed)?;
        let why = self.why.as_ref().map(|name| Why::new(&fight, name)).transpose()?;
        if let Some(path) = &self.record {
            files::write(path, &Replay::record(project, encounter, seed)?.to_bytes(), project)?;
        }
        if let Some(path) = &self.html {
            viewer::write(path, project, (encounter, seed), self.shown(), self.why.as_deref())?;
        }
        printing(|out| match self.json {
            true => self.print(&mut fight, why, &mut Json, out),
            false => self.print(&mut fight, why, &mut Text::begin(encounter, seed, out)?, out),
        })
    }

    fn shown(&self) -> RangeInclusive<u64> {
        self.frames.clone().unwrap_or(0..=u64::MAX)
    }

    fn print(
        &self,
        fight: &mut Fight,
        mut why: Option<Why>,
        printer: &mut dyn Printer,
        out: &mut dyn Write,
    ) -> Outcome {
        let shown = self.shown();
        while fight.ending().is_none() {
            let frame = fight.world().frame();
            match why.as_mut().zip(self.why.as_deref()).filter(|_| shown.contains(&frame)) {
                Some((why, name)) => {
                    why.step(fight).map_or(Ok(()), |insight| printer.insight(frame, name, &insight, out))?
                }
                None => _ = fight.step(),
            }
            for record in fight.records() {
                printer.record(&record, shown.contains(&frame), out)?;
            }
        }
        Ok(printer.end(fight, out)?)
    }
}
