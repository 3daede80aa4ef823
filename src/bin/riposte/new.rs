//! `riposte new`: writes a starter file for an enemy.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use riposte::load::Loader;

use crate::exit::{Failure, Outcome, printing, shell_word};

#[derive(clap::Args)]
pub struct New {
    /// The enemy's name
    name: PathBuf,
    /// Include the player bots, and write bots.yaml and knight.yaml beside it if they are not there
    #[arg(long)]
    bots: bool,
}

const BOTS: [(&str, &str); 2] = [
    ("bots.yaml", include_str!("../../../trees/bots.yaml")),
    ("knight.yaml", include_str!("../../../trees/knight.yaml")),
];

fn create(path: &Path, text: &str) -> Outcome {
    File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes())).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => {
            Failure::Message(format!("`{}` already exists, and was left as it is", path.display()))
        }
        _ => Failure::Message(format!("cannot write `{}`: {error}", path.display())),
    })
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
        let text = if self.bots { text.replacen("\nmoves:", "\ninclude: [bots.yaml]\n\nmoves:", 1) } else { text };
        let texts = [[("new.yaml", &*text)].as_slice(), &BOTS].concat();
        if !is_plain || Loader::from_texts(&texts).project("new.yaml").is_err() {
            return Err(Failure::WrongCall(format!(
                "`{name}` cannot name an enemy here; use letters, digits and `_`, and no name of a bot"
            )));
        }
        create(&path, &text)?;
        for (file, text) in BOTS.into_iter().filter(|(file, _)| self.bots && !path.with_file_name(file).exists()) {
            create(&path.with_file_name(file), text)?;
        }
        let (shown, word) = (path.display(), shell_word(&path.to_string_lossy()));
        printing(|out| Ok(writeln!(out, "Wrote {shown}. Try:\n\n  riposte run {word}\n  riposte test {word}")?))
    }
}
