//! `riposte probe`: searches for ways to cheat an enemy, and prints them.

use std::path::PathBuf;

use riposte::Name;
use riposte::internal::encounters_to_yaml;
use riposte::sim::probe;

use crate::exit::{BOLD, DIM, Failure, Outcome, printing, shell_word};
use crate::output::{Kind, NO_FINDING, Outputs, seal};
use crate::{files, stand_in};

#[derive(clap::Args)]
pub struct Probe {
    /// The YAML file
    file: PathBuf,
    /// The encounter; the file's first if left out
    encounter: Option<String>,
    /// The fighter whose inputs are searched; `player`, or the only scripted one, if left out
    #[arg(long = "as", value_name = "FIGHTER")]
    player: Option<String>,
    /// Write what is found to this file; it is printed if left out
    #[arg(long, value_name = "FOUND.yaml")]
    out: Option<PathBuf>,
    /// How many frames to simulate before giving up
    #[arg(long, default_value_t = 12_000_000, value_name = "FRAMES")]
    budget: u64,
}

impl Probe {
    pub fn run(&self) -> Outcome {
        let project = files::load(&self.file, &[])?;
        let encounter = project.encounter(self.encounter.as_deref())?;
        let index = stand_in::player(encounter, self.player.as_deref())?;
        let file = Outputs::sparing(files::read_by(Ok(&project))).claim(&self.out, Kind::Findings)?;
        let result = probe(&project.content, encounter, index, self.budget)?;
        if result.findings.is_empty() {
            let stale = file.filter(|it| it.path.is_file());
            stale.map_or(Ok(()), |it| it.write(format!("{NO_FINDING}\n").as_bytes()))?;
            return report_no_finding(&result, encounter.fighters[index].name);
        }

        let shown: Vec<_> =
            result.findings.iter().map(|finding| files::under_a_free_name(&finding.encounter, &project)).collect();
        let comments: String = result.findings.iter().map(|finding| format!("# {}\n", finding.explanation)).collect();
        let yaml = comments
            + "\n"
            + &encounters_to_yaml(&shown, &project.content, &files::include_path(&self.file, self.out.as_deref()));
        file.iter().try_for_each(|file| file.write((yaml.clone() + &seal(&yaml)).as_bytes()))?;
        printing(|out| {
            let Some(path) = &self.out else { return Ok(write!(out, "{yaml}")?) };
            for (finding, encounter) in result.findings.iter().zip(&shown) {
                writeln!(
                    out,
                    "{BOLD}{}{BOLD:#}\n  {DIM}riposte run {} {}{DIM:#}",
                    finding.explanation,
                    shell_word(&path.to_string_lossy()),
                    encounter.name
                )?;
            }
            Ok(())
        })?;
        Err(Failure::Reported)
    }
}

fn report_no_finding(result: &riposte::sim::Probe, player: Name) -> Outcome {
    let searched = format!("In {} frames:\n  {}", result.frames, result.searched.join("\n  "));
    if !result.has_reached {
        return Err(Failure::Message(format!(
            "no attack of `{player}` ever reached an enemy, so nothing was probed. {searched}"
        )));
    }
    let verdict = "Found no endless combo, no flawless pattern and no stall.";
    printing(|out| Ok(writeln!(out, "{BOLD}{verdict}{BOLD:#} That is no proof that there is none. {searched}")?))
}
