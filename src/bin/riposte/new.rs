//! `riposte new`

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use riposte::Project;

use crate::exit::{Failure, Outcome, printing};

#[derive(clap::Args)]
pub struct New {
    /// The enemy's name
    name: PathBuf,
}

impl New {
    pub fn run(&self) -> Outcome {
        let has_extension = self.name.extension().is_some_and(|it| it == "yaml" || it == "yml");
        let path = if has_extension { self.name.clone() } else { self.name.with_added_extension("yaml") };
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let is_plain =
            name.starts_with(char::is_alphanumeric) && name.chars().all(|c| c.is_alphanumeric() || "_- .".contains(c));
        // The starter's own names give way to the user's.
        let starter = include_str!("starter.yaml").replace("HERO", if name == "hero" { "rival" } else { "hero" });
        let text = starter.replace("NAME", &name);
        if !is_plain || Project::from_text(&text).is_err() {
            return Err(Failure::WrongCall(format!("`{name}` cannot name an enemy; use letters, digits and `_`")));
        }
        let shown = path.display().to_string();
        File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes())).map_err(|error| {
            match error.kind() {
                ErrorKind::AlreadyExists => {
                    Failure::Message(format!("`{shown}` already exists, and was left as it is"))
                }
                _ => Failure::Message(format!("cannot write `{shown}`: {error}")),
            }
        })?;
        let is_one_word = shown.chars().all(|c| c.is_alphanumeric() || "_-./".contains(c));
        let word = if is_one_word { shown.clone() } else { format!("'{}'", shown.replace('\'', r"'\''")) };
        printing(|out| Ok(writeln!(out, "Wrote {shown}. Try:\n\n  riposte run {word}\n  riposte test {word}")?))
    }
}
