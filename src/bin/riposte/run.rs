//! `riposte run`: plays or replays one fight.

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use riposte::Project;
use riposte::load::NotFound;
use riposte::scenario::{Encounter, Gauge};
use riposte::sim::{Playback, Replay, Why};

use crate::exit::{Failure, Outcome, nobody_reads, printing, remark, shell_word};
use crate::output::{Kind, Output, Outputs};
use crate::stand_in::{self, Matchup, StandIn};
use crate::timeline::{Json, Printer, Text};
use crate::{files, overrides, viewer, watch};

const MATCHES: &str = "Every frame matches the recording.";
const RULES: &str = "The rules have changed since it was made";

type Start<'a> = &'a dyn Fn() -> Outcome<Playback>;

#[derive(clap::Args)]
pub struct Run {
    /// The YAML file. With --replay it is optional, and the recorded inputs are then played against this file as it is now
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
    stand_in: StandIn,
    /// Print one JSON object for each event
    #[arg(long)]
    json: bool,
    /// Show the branch that this fighter's tree takes and what stops the others, or why its attack button does not counter
    #[arg(long, value_name = "FIGHTER")]
    why: Option<String>,
    /// Print a value of a fighter's whenever it changes, as in goblin=health or 'player=distance < 2'
    #[arg(long, value_name = "WHO=EXPRESSION", value_parser = traced)]
    trace: Vec<(String, String)>,
    /// Show only these frames, both included: 50..60, 50.. or 54
    #[arg(long, value_name = "A..B", value_parser = frame_range)]
    frames: Option<RangeInclusive<u64>>,
    /// Write a page that plays the fight back, with its frame data and trees. --frames and --why apply to it too
    #[arg(long, value_name = "OUT.html")]
    html: Option<PathBuf>,
    /// Store what happens, with the content, the seed and the inputs, in one file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Show a stored fight, and say whether its inputs still give it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["record", "against"])]
    replay: Option<PathBuf>,
    /// Play the recorded inputs against the recorded files by today's rules, and fail if the fight differs
    #[arg(long, requires = "replay", conflicts_with = "file")]
    verify: bool,
    /// Run again whenever a file is saved
    #[arg(long, requires = "file")]
    watch: bool,
}

fn traced(text: &str) -> Result<(String, String), &'static str> {
    let (who, expression) = text.split_once('=').ok_or("write a fighter and an expression, as in goblin=health")?;
    Ok((who.trim().into(), expression.trim().into()))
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
            let inputs = project.iter().flat_map(|it| files::read_by(Ok(it))).chain(self.replay.clone());
            let mut outputs = Outputs::sparing(inputs.collect());
            let (record, page) = (outputs.claim(&self.record, Kind::Replay)?, outputs.claim(&self.html, Kind::Page)?);
            match (project.zip(self.file.as_deref()), &self.replay) {
                (project, Some(path)) => self.replay(path, project.map(|(it, _)| it), page),
                (Some((project, file)), None) => self.play(file, &project, record, page),
                (None, None) => Err(Failure::WrongCall("name a file".into())),
            }
        })
    }

    fn play(&self, file: &Path, project: &Project, record: Option<Output>, page: Option<Output>) -> Outcome {
        if self.stand_in.against.len() > 1 {
            return Err(Failure::WrongCall("`run` plays against one bot; `sim` takes several".into()));
        }
        let (StandIn { against, player }, fight) = (&self.stand_in, (file, self.encounter.as_deref()));
        let matchup = Matchup::new(project, fight, player.as_deref(), against)?;
        let project = &if against.is_empty() { project.clone() } else { matchup.load(&self.set)? };
        let encounter = matchup.against(project, against.first().map(String::as_str))?;
        overrides::warn_of_idle(&matchup, &self.set, against)?;
        let gauges = self.gauges(project, &encounter)?;
        let start = || Ok(Playback::new(project, &encounter, self.seed)?);
        // Whatever can be refused is refused before a file is written.
        let page = self.draw_page(&start, page)?;
        if let Some(file) = record {
            file.write(&Replay::record(project, &encounter, self.seed)?.to_bytes())?;
        }
        self.show(&start, page, &gauges)
    }

    fn gauges(&self, project: &Project, encounter: &Encounter) -> Outcome<Vec<Gauge>> {
        let gauge = |(who, text): &(String, String)| {
            let fighter = NotFound::pick("fighter", Some(who), &encounter.fighters, |it| it.name)?;
            Ok(project.gauge(fighter, text)?)
        };
        self.trace.iter().map(gauge).collect()
    }

    fn replay(&self, path: &Path, project: Option<Project>, page: Option<Output>) -> Outcome {
        let refuse = |error: &dyn std::fmt::Display| Failure::Message(format!("{}: {error}", path.display()));
        let bytes = std::fs::read(files::existing(path)?).map_err(|error| refuse(&error))?;
        let replay = Replay::from_bytes(&bytes).map_err(|error| refuse(&error))?;
        // The first frame on which its own files no longer give the recorded fight.
        let change_of_rules = || replay.divergence(&replay.project()?);

        if project.is_none() && !self.verify && self.trace.is_empty() && replay.playback().is_some() {
            let start = || replay.playback().ok_or(Failure::Reported);
            self.show(&start, self.draw_page(&start, page)?, &[])?;
            remark(match change_of_rules() {
                _ if replay.is_of_a_game() => "This is what happened in the game that recorded it.".into(),
                Ok(None) => MATCHES.into(),
                Ok(Some(frame)) => format!(
                    "This is the fight as it was recorded. {RULES}: its inputs now give another from frame {frame} on."
                ),
                Err(error) => format!("This is the fight as it was recorded. It can no longer be played: {error}"),
            });
            return Ok(());
        }
        let (for_styles, by_hand): (Vec<_>, Vec<_>) =
            replay.overrides().iter().cloned().partition(|it| stand_in::is_for_a_style(it));
        let project = match (project, &self.file) {
            (_, Some(file)) if !for_styles.is_empty() => {
                files::loader(&[for_styles, self.set.clone()].concat()).project(file)?
            }
            (project, _) => project.map_or_else(|| replay.project(), Ok)?,
        };
        let (divergence, encounter) = (replay.divergence(&project)?, replay.encounter(&project)?);
        let start = || Ok(Playback::new(&project, &encounter, replay.seed())?);
        self.show(&start, self.draw_page(&start, page)?, &self.gauges(&project, &encounter)?)?;
        let Some(frame) = divergence else {
            remark(MATCHES);
            return Ok(());
        };
        let left_out: String =
            by_hand.iter().filter(|it| !self.set.contains(it)).map(|it| format!(" --set {}", shell_word(it))).collect();
        // With no file, its own files are what has just been played.
        let cause = match if self.file.is_none() { Ok(divergence) } else { change_of_rules() } {
            Ok(own) if own == divergence => format!(". {RULES}"),
            _ if left_out.is_empty() => String::new(),
            _ => format!(". It was recorded with{left_out}, which this call leaves out"),
        };
        Err(refuse(&format_args!("the fight diverges from the recording at frame {frame}{cause}")))
    }

    /// `start` gives the fight from its first frame. Returns the page's file with its text, if one is wanted.
    fn draw_page(&self, start: Start, page: Option<Output>) -> Outcome<Option<(Output, String)>> {
        self.why.as_ref().map(|name| Outcome::Ok(Why::new(&start()?, name)?)).transpose()?;
        page.map(|file| Ok((file, viewer::page(start()?, self.shown(), self.why.as_deref())?))).transpose()
    }

    fn show(&self, start: Start, page: Option<(Output, String)>, gauges: &[Gauge]) -> Outcome {
        page.into_iter().try_for_each(|(file, text)| file.write(text.as_bytes()))?;
        let mut playback = start()?;
        let why = self.why.as_ref().map(|name| Why::new(&playback, name)).transpose()?;
        printing(|out| match self.json {
            true => self.print(&mut playback, (why, gauges), &mut Json, out),
            false => {
                let mut text = Text::begin(&playback, out)?;
                self.print(&mut playback, (why, gauges), &mut text, out)
            }
        })
    }

    fn shown(&self) -> RangeInclusive<u64> {
        self.frames.clone().unwrap_or(0..=u64::MAX)
    }

    fn print(
        &self,
        playback: &mut Playback,
        (mut why, gauges): (Option<Why>, &[Gauge]),
        printer: &mut dyn Printer,
        out: &mut dyn Write,
    ) -> Outcome {
        let (shown, mut values) = (self.shown(), vec![None; gauges.len()]);
        while !playback.is_over() && !nobody_reads() {
            let frame = playback.next_frame();
            match why.as_mut().zip(self.why.as_deref()).filter(|_| shown.contains(&frame)) {
                Some((why, name)) => {
                    why.step(playback).iter().try_for_each(|insight| printer.insight(frame, name, insight, out))?
                }
                None => _ = playback.step(),
            }
            // `finished` stays the last line.
            let (events, end): (Vec<_>, Vec<_>) =
                playback.records().iter().cloned().partition(|it| it.event != "finished");
            events.iter().try_for_each(|record| printer.record(record, shown.contains(&frame), out))?;
            for (gauge, last) in gauges.iter().zip(&mut values).filter(|_| shown.contains(&frame)) {
                if let Some(value) = playback.read(gauge).filter(|&it| last.replace(it) != Some(it)) {
                    printer.trace(frame, gauge, value, out)?;
                }
            }
            end.iter().try_for_each(|record| printer.record(record, shown.contains(&frame), out))?;
        }
        Ok(printer.end(playback, out)?)
    }
}
