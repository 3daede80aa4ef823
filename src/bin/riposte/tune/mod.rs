//! `riposte tune`: finds the values at which each bot wins its share.

mod model;
mod proposal;
mod report;
mod search;
mod space;
mod wishes;
mod write;

use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::exit::{Failure, Outcome, json_line, printing, shell_word};
use crate::output::{Kind, Outputs};
use crate::range::Range;
use crate::stand_in::Matchup;
use crate::{files, overrides};
use report::Report;
use search::{BUDGET, CHECK_FIGHTS, Search};
use space::{Space, Values, Vary};
use wishes::{Want, Wish};
use write::Edits;

/// The most of each of `--vary` and `--want`.
const MOST: usize = 8;

#[derive(clap::Args)]
pub struct Tune {
    /// The YAML file
    file: PathBuf,
    /// The encounter; the file's first if left out
    encounter: Option<String>,
    /// A value that may change, as in moves.jab_1.damage=5..30. 'moves.jab_*.damage=x0.5..x2' scales several together
    #[arg(long, required = true, value_name = "PATH=LEAST..MOST")]
    vary: Vec<Vary>,
    /// The share of its fights that a bot should win, as in masher=70%
    #[arg(long, required = true, value_name = "BOT=SHARE", value_delimiter = ',')]
    want: Vec<Want>,
    /// How long the median fight against each bot should last, as in 20s..40s
    #[arg(long, value_name = "LEAST..MOST", value_parser = length)]
    length: Option<Range>,
    /// The fighter whose place the bots take; `player`, or the only scripted one, if left out
    #[arg(long = "as", value_name = "FIGHTER")]
    player: Option<String>,
    /// Override a value for the search. With --write, only a bot's own, as in trees.masher.params.reaction=20
    #[arg(long, value_name = "PATH=VALUE")]
    set: Vec<String>,
    /// The first seed
    #[arg(long, default_value_t = 0, value_name = "S", value_parser = clap::value_parser!(u64).range(..1 << 63))]
    seed: u64,
    /// Put the values into the files, if they meet the wishes
    #[arg(long)]
    write: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Also write a page that shows the search
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

fn length(text: &str) -> Result<Range, String> {
    let range: Range = text.parse()?;
    let is_a_time = !range.ends[1].unit.is_empty() && range.sizes()[0] >= 0.0 && range.sizes()[1] >= 1.0;
    if is_a_time { Ok(range) } else { Err("write two times with their units, as in 20s..40s".into()) }
}

impl Tune {
    pub fn run(&self) -> Outcome {
        let bots: Vec<_> = self.want.iter().map(|it| it.bot.clone()).collect();
        if self.vary.len().max(bots.len()) > MOST {
            return Err(Failure::WrongCall(format!(
                "`tune` takes {MOST} each of `--vary` and `--want`; a path with a `*` counts as one"
            )));
        } else if let Some((_, bot)) = bots.iter().enumerate().find(|(index, bot)| bots[..*index].contains(bot)) {
            return Err(Failure::WrongCall(format!("`{bot}` is given two shares to win")));
        }
        let sets_a_bot = |it: &&String| bots.iter().any(|bot| it.starts_with(&format!("trees.{bot}.")));
        if let Some(set) = self.set.iter().find(|it| self.write && !sets_a_bot(it)) {
            return Err(Failure::WrongCall(format!(
                "`--set {set}` is not written, so the files would not meet the wishes; put it in the file first, or leave out `--write`"
            )));
        }
        let project = files::load(&self.file, &self.set)?;
        let page = Outputs::sparing(files::read_by(Ok(&project))).claim(&self.html, Kind::Report)?;
        let matchup = Matchup::new(&project, (&self.file, self.encounter.as_deref()), self.player.as_deref(), &bots)?;
        overrides::warn_of_idle(&matchup, &self.set, &bots)?;
        let space = Space::new(&self.vary, &matchup, &self.set, &bots)?;
        for (axis, end) in space.0.iter().filter(|_| self.write).flat_map(|it| [(it, 0.0), (it, 1.0)]) {
            let values: Values = axis.members.iter().map(|it| (it.path.clone(), it.at(end).to_string())).collect();
            Edits::plan(&self.file, &values)?.claim()?;
        }

        let style = ProgressStyle::with_template("{wide_bar} {human_pos} fights of at most about {human_len}")
            .unwrap_or(ProgressStyle::default_bar());
        let progress = ProgressBar::new((BUDGET + CHECK_FIGHTS) * bots.len() as u64)
            .with_style(style)
            .with_finish(ProgressFinish::AndClear);
        let mut search = Search {
            matchup: &matchup,
            set: &self.set,
            space: &space,
            bots: &bots,
            wishes: Wish::all(&self.want, self.length),
            first_seed: self.seed,
            progress: &progress,
            trials: Vec::new(),
            refused: Vec::new(),
        };
        let answer = search.run()?;
        progress.finish_and_clear();
        let report = Report { search: &search, answer: &answer };

        // The answer is printed even if it cannot be written.
        let writes = self.write && answer.is_met && !report.changes_nothing();
        let written = if writes { self.write_values(&project, report.values()) } else { Ok(Vec::new()) };
        printing(|out| match written.as_deref().unwrap_or_default() {
            written if self.json => Ok(json_line(out, &report.json(written))?),
            written => Ok(report.print(out).and_then(|()| writeln!(out, "{}", self.next_step(&report, written)))?),
        })?;
        page.map_or(Ok(()), |file| file.write(report.page().as_bytes()))?;
        written.and(if answer.is_met { Ok(()) } else { Err(Failure::Reported) })
    }

    /// `searched` is the project as it was when the search began.
    fn write_values(&self, searched: &riposte::Project, values: &Values) -> Outcome<Vec<String>> {
        if files::loader(&self.set).project(&self.file)?.content.fingerprint() != searched.content.fingerprint() {
            return Err(Failure::Message("the content was edited during the search, so nothing was written".into()));
        }
        Edits::plan(&self.file, values)?.write()
    }

    fn next_step(&self, report: &Report, written: &[String]) -> String {
        if !written.is_empty() {
            return format!("Wrote {}.", written.join(" and "));
        }
        let mut words = vec![
            "riposte".into(),
            "sim".into(),
            self.file.display().to_string(),
            report.search.matchup.written().name.to_string(),
        ];
        words.extend(["--against".into(), report.search.bots.join(",")]);
        words.extend(self.player.iter().flat_map(|it| ["--as".into(), it.clone()]));
        words.extend(space::overrides(&self.set, report.values()).into_iter().flat_map(|it| ["--set".into(), it]));
        let words: Vec<_> = words.iter().map(|it| shell_word(it)).collect();
        format!("Nothing was written. To see these fights in full:\n  {}", words.join(" "))
    }
}
