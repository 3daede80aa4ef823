//! The server's state in `play`: the live fight, which follows the page's requests and edits to the files.

use std::path::PathBuf;
use std::time::{Instant, SystemTime};

use riposte::internal::{LiveSession, encounters_to_yaml, test_to_yaml};
use riposte::scenario::{Cue, Encounter};
use riposte::sim::Playback;
use riposte::{Command, Name, Project, Time};
use serde::{Deserialize, Serialize};

use super::chunk::{Heading, NarratedChunk};
use crate::exit::{Failure, Outcome};
use crate::{diagnostics, files, stand_in, watch};

/// Times are milliseconds of the fight.
#[derive(Deserialize)]
pub struct Step {
    /// The first frame to play anew.
    rewind: Option<u64>,
    /// The index of another encounter to start.
    encounter: Option<usize>,
    inputs: Vec<Stamped>,
    until: u32,
}

#[derive(Deserialize)]
struct Stamped {
    at: u32,
    command: Command,
}

#[derive(Serialize)]
pub struct Update<'a> {
    chunk: NarratedChunk<'a>,
    player: usize,
    reloads: u32,
    /// The fighters whose trees the latest reload started again.
    restarted: &'a [Name],
    encounters: Vec<Name>,
    is_full: bool,
    problems: &'a str,
    /// The files as they are now are not what is running.
    is_broken: bool,
    #[serde(flatten)]
    heading: &'a Heading,
}

#[derive(Serialize)]
pub struct Export {
    file: String,
    yaml: String,
}

pub struct Session {
    call: Choice,
    /// Of the encounter and the player, so that an edit which moves them does not change who is meant.
    names: [Name; 2],
    live: LiveSession,
    heading: Heading,
    reloads: u32,
    restarted: Vec<Name>,
    /// The warnings of the files as they last loaded.
    warnings: String,
    /// Why the files do not load, or do not fit the running fight.
    error: Option<Trouble>,
    watched: Vec<PathBuf>,
    /// As they were when last loaded, and when last looked at.
    stamps: [Vec<Option<(SystemTime, u64)>>; 2],
    looked: Instant,
}

struct Trouble {
    text: String,
    ends_with_restart: bool,
}

impl Session {
    pub fn new(call: Choice) -> Outcome<Session> {
        let project = files::load(&call.file, &[])?;
        let encounter = project.encounter(call.encounter.as_deref())?;
        let player = stand_in::player(encounter, call.player.as_deref())?;
        let watched: Vec<_> = project.files().map(PathBuf::from).collect();
        Ok(Session {
            names: [encounter.name, encounter.fighters[player].name],
            live: LiveSession::new(&project, encounter, player, call.seed)?,
            heading: Heading::new(&Playback::new(&project, encounter, call.seed)?, None),
            reloads: 0,
            restarted: Vec::new(),
            warnings: diagnostics::plain(&project.warnings),
            error: None,
            stamps: [watch::stamps(&watched), watch::stamps(&watched)],
            watched,
            looked: Instant::now(),
            call,
        })
    }

    /// Plays what is due.
    pub fn step(&mut self, step: Step) -> Result<(), riposte::Error> {
        self.follow_the_files();
        if let Some(index) = step.encounter {
            let project = self.live.project().clone();
            if let Some(encounter) = project.encounters.get(index) {
                let player = self.follow(&project, encounter)?;
                self.live.restart(&project, encounter, player)?;
            }
        }
        if let Some(frame) = step.rewind {
            self.live.rewind(frame)?;
            self.error.take_if(|trouble| frame == 0 && trouble.ends_with_restart);
        }
        let reached = self.live.fight().world().now();
        for Stamped { at, command } in step.inputs {
            match self.live.give(Cue { at: Time::millis(at.into()), command }) {
                // An edit has just removed it, and the page is about to hear of that.
                Err(riposte::Error::NoSuchMove(_)) => {}
                given => given?,
            }
        }
        self.live.play_until(Time::millis(step.until.into()).max(reached));
        Ok(())
    }

    /// What the page has yet to see. One that `is_new` has seen nothing.
    pub fn update(&mut self, is_new: bool) -> Update<'_> {
        let (fighters, player) =
            (self.live.fight().fighters().iter().map(|&(name, _)| name).collect::<Vec<_>>(), self.live.player());
        Update {
            encounters: self.live.project().encounters.iter().map(|it| it.name).collect(),
            is_full: self.live.is_full(),
            restarted: &self.restarted,
            chunk: NarratedChunk::new(self.live.changes(is_new), &fighters),
            player,
            reloads: self.reloads,
            problems: self.error.as_ref().map_or(&self.warnings, |trouble| &trouble.text),
            is_broken: self.error.is_some(),
            heading: &self.heading,
        }
    }

    /// The fight so far, as a file to be saved beside the one that was loaded.
    pub fn export(&self) -> Result<Export, riposte::Error> {
        let (played, project, seed) = (self.live.played()?, self.live.project(), self.call.seed);
        // Named after the fight, so that several can be included together.
        let name = format!("played_{:06x}", self.live.fight().world().checksum() >> 40);
        let encounter =
            files::under_a_free_name(&Encounter { name: name.as_str().into(), ..played.encounter }, project);
        let include = files::include_path(&self.call.file, Some(&self.call.file));
        let mut yaml = played.diverges.map_or(String::new(), |frame| {
            format!("# The content was edited during the fight. With it as it is now, the fight differs from frame {frame} on.\n")
        });
        yaml += &encounters_to_yaml(std::slice::from_ref(&encounter), &project.content, &include);
        let file = format!("{}.yaml", encounter.name);
        let yaml = match seed {
            0 => yaml + "\n" + &test_to_yaml(encounter.name, &played.records),
            _ => {
                format!("# A test plays seed 0, so none is given. To see it: riposte run {file} --seed {seed}\n{yaml}")
            }
        };
        Ok(Export { file, yaml })
    }

    /// Reloads once a change has stood still for a moment, so that a half-written file is not read.
    fn follow_the_files(&mut self) {
        if self.looked.elapsed() < watch::INTERVAL / 2 {
            return;
        }
        self.looked = Instant::now();
        let stamps = watch::stamps(&self.watched);
        if std::mem::replace(&mut self.stamps[1], stamps) != self.stamps[1] || self.stamps[0] == self.stamps[1] {
            return;
        }
        let loaded = Project::load(&self.call.file);
        let watched = files::read_by(loaded.as_ref());
        if watched != self.watched {
            (self.stamps[1], self.watched) = (watch::stamps(&watched), watched);
        }
        self.stamps[0] = self.stamps[1].clone();
        self.error = loaded.map_err(Failure::from).and_then(|project| self.reload(&project)).err().map(|failure| {
            let (text, ends_with_restart) = match failure {
                Failure::Content(error) => (diagnostics::plain(&error.diagnostics), false),
                Failure::Message(message) => (format!("error: {message}\nRestart to use the edit."), true),
                other => (format!("error: {other}"), false),
            };
            Trouble { text: format!("The fight runs the last content that was good.\n\n{text}"), ends_with_restart }
        });
    }

    fn reload(&mut self, project: &Project) -> Outcome {
        // One that is gone has most likely been renamed, and stands where it stood.
        let place = self.live.project().encounters.iter().position(|it| it.name == self.names[0]);
        let in_its_place = || place.and_then(|index| project.encounters.get(index)).map_or(project.encounter(None), Ok);
        let encounter = project.encounter(Some(&self.names[0])).or_else(|_| in_its_place())?;
        let player = self.follow(project, encounter)?;
        self.warnings = diagnostics::plain(&project.warnings);
        self.restarted = self.live.reload(project, encounter, player)?;
        self.reloads += 1;
        Ok(())
    }

    /// Makes it the encounter that is meant, and returns the index of its player.
    fn follow(&mut self, project: &Project, encounter: &Encounter) -> Result<usize, riposte::Error> {
        let names = [
            self.call.player.as_deref(),
            Some(&self.names[1]).filter(|_| encounter.name == self.names[0]).map(|it| &**it),
        ];
        let named = names.into_iter().flatten().find_map(|name| stand_in::player(encounter, Some(name)).ok());
        let player = named.or(stand_in::player(encounter, None).ok()).unwrap_or(0);
        self.heading = Heading::new(&Playback::new(project, encounter, self.call.seed)?, None);
        self.names = [encounter.name, encounter.fighters[player].name];
        Ok(player)
    }
}

/// The fight that `play` was asked for.
#[derive(clap::Args, Clone)]
pub struct Choice {
    /// The YAML file. Saving it, or a file that it includes, changes the running fight
    file: PathBuf,
    /// The encounter; the file's first if left out
    encounter: Option<String>,
    /// The fighter that you play; `player`, or the only scripted one, if left out
    #[arg(long = "as", value_name = "FIGHTER")]
    player: Option<String>,
    /// The seed for everything left to chance
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,
}
