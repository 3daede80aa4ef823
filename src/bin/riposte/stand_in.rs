//! `--against` and `--as`: puts a bot in the player's place.

use std::path::Path;

use riposte::load::{LoadError, NotFound};
use riposte::scenario::Encounter;
use riposte::{Name, Project};

use crate::exit::{Failure, Outcome};
use crate::files;

#[derive(clap::Args)]
pub struct StandIn {
    /// Have a bot play: a character, or a style (masher, turtle, parrier, juggler, poker, kiter, expert). `sim` takes several
    #[arg(long, value_name = "BOT", value_delimiter = ',')]
    pub against: Vec<String>,
    /// The fighter whose place that is; `player`, or the only scripted one, if left out
    #[arg(long = "as", value_name = "FIGHTER", requires = "against")]
    pub player: Option<String>,
}

/// The index of the fighter called `name` or, with no name, of the one that stands for the player.
pub fn player(encounter: &Encounter, name: Option<&str>) -> Outcome<usize> {
    let fighters: Vec<_> = encounter.fighters.iter().enumerate().collect();
    let scripted: Vec<_> = fighters.iter().filter(|(_, fighter)| !fighter.script.is_empty()).collect();
    match (name, fighters.iter().find(|(_, fighter)| fighter.name == "player"), &scripted[..]) {
        (Some(_), ..) => Ok(NotFound::pick("fighter", name, &fighters, |(_, fighter)| fighter.name)?.0),
        (None, Some((index, _)), _) | (None, None, &[(index, _)]) => Ok(*index),
        _ => {
            Err(Failure::WrongCall("no fighter is called `player`; say which is the player with `--as FIGHTER`".into()))
        }
    }
}

/// The built-in trees that play any character.
const STYLES: [&str; 7] = ["masher", "turtle", "parrier", "juggler", "poker", "kiter", "expert"];

/// Whether the override is one that [`overrides`] made.
pub fn is_for_a_style(assignment: &str) -> bool {
    assignment.starts_with("characters.") && assignment.contains(".trees=[")
}

/// The override, if one is needed, that compiles each of the `bots` which is a tree for the player's own character.
fn overrides(
    project: &Project,
    encounter: &Encounter,
    player: Option<&str>,
    bots: &[String],
) -> Outcome<Option<String>> {
    let characters: Vec<_> = project.content.characters().collect();
    let styles: Vec<_> = bots.iter().filter(|bot| !characters.iter().any(|it| *it == bot.as_str())).collect();
    for style in styles.iter().filter(|it| !STYLES.contains(&it.as_str()) && project.outline(Some(it)).is_err()) {
        let known: Vec<Name> = STYLES.map(Name::from).into_iter().chain(characters.iter().copied()).collect();
        NotFound::pick("style, character or tree", Some(style), &known, |name| *name)?;
    }
    if styles.is_empty() {
        return Ok(None);
    }
    let character = encounter.fighters[self::player(encounter, player)?].def.character;
    Ok(Some(format!("characters.{character}.trees={}", serde_json::json!(styles))))
}

/// A file, an encounter and who plays it: what `run`, `sim` and `tune` have in common.
pub struct Matchup<'a> {
    pub file: &'a Path,
    pub encounter: Option<&'a str>,
    pub player: Option<&'a str>,
    /// What the styles need.
    for_styles: Option<String>,
    written: Encounter,
}

impl<'a> Matchup<'a> {
    pub fn new(
        project: &Project,
        (file, encounter): (&'a Path, Option<&'a str>),
        player: Option<&'a str>,
        bots: &[String],
    ) -> Outcome<Self> {
        let written = project.encounter(encounter)?.clone();
        Ok(Matchup { file, encounter, player, for_styles: overrides(project, &written, player, bots)?, written })
    }

    /// The encounter with no bot in it.
    pub fn written(&self) -> &Encounter {
        &self.written
    }

    pub fn load(&self, set: &[String]) -> Result<Project, LoadError> {
        files::loader(&[self.for_styles.as_slice(), set].concat()).project(self.file)
    }

    /// The encounter with the `bot` in the player's place. The project must be one that `load` gave.
    pub fn against(&self, project: &Project, bot: Option<&str>) -> Outcome<Encounter> {
        let mut encounter = project.encounter(self.encounter)?.clone();
        let Some(bot) = bot else { return Ok(encounter) };
        let index = player(&encounter, self.player)?;
        match project.content.characters().any(|it| it == bot) {
            true => encounter.fighters[index]
                .recast(bot, &project.content)
                .map_err(|it| Failure::WrongCall(it.to_string()))?,
            false => encounter.fighters[index].restyle(bot),
        }
        Ok(encounter)
    }

    /// A fingerprint of the fight against each of the bots or, with none, of the fight as it is written.
    pub fn fingerprints(&self, project: &Project, bots: &[String]) -> Outcome<Vec<u64>> {
        let bots = bots.iter().map(|it| Some(it.as_str())).chain(bots.is_empty().then_some(None));
        bots.map(|bot| Ok(self.against(project, bot)?.fingerprint(&project.content))).collect()
    }
}
