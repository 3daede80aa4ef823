//! `--against` and `--as`: puts a bot in the player's place.

use riposte::Project;
use riposte::load::NotFound;
use riposte::scenario::Encounter;

use crate::exit::{Failure, Outcome};

#[derive(clap::Args)]
pub struct StandIn {
    /// Put this character, such as a bot, in the player's place. `sim` takes several
    #[arg(long, value_name = "CHARACTER", value_delimiter = ',')]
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

impl StandIn {
    /// The project's encounter of that name, or its first, with the `bot` in the player's place.
    pub fn apply(&self, project: &Project, encounter: Option<&str>, bot: Option<&str>) -> Outcome<Encounter> {
        let mut encounter = project.encounter(encounter)?.clone();
        if let Some(bot) = bot {
            let characters: Vec<_> = project.content.characters().collect();
            NotFound::pick("character", Some(bot), &characters, |name| *name).map_err(|error| {
                Failure::WrongCall(format!("{error}\nThe shipped bots are in bots.yaml, which the file has to include; `riposte new NAME --bots` writes a copy."))
            })?;
            let index = player(&encounter, self.player.as_deref())?;
            encounter.fighters[index].recast(bot, &project.content).map_err(|it| Failure::WrongCall(it.to_string()))?;
        }
        Ok(encounter)
    }
}
