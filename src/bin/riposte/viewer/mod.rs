//! The page that shows a fight: as a file for `run --html`, and live for `play`.

mod html;
pub mod play;
mod reel;
mod server;
mod table;

use std::ops::RangeInclusive;
use std::path::Path;

use riposte::Project;
use riposte::scenario::Encounter;
use riposte::sim::{Fight, Film};
use serde::Serialize;

use self::reel::{Heading, Told};
use crate::exit::{Failure, Outcome};
use crate::files;

#[derive(Serialize)]
struct Recording<'a> {
    reel: Told<'a>,
    #[serde(flatten)]
    heading: Heading,
}

/// Plays the encounter, and writes a page of its `frames` that opens on the fighter called `selected`.
pub fn write(
    path: &Path,
    project: &Project,
    (encounter, seed): (&Encounter, u64),
    frames: RangeInclusive<u64>,
    selected: Option<&str>,
) -> Outcome {
    let mut fight = Fight::new(&project.content, encounter, seed)?;
    while fight.world().frame() < *frames.start() && fight.step() {}
    if let Some(ending) = fight.ending() {
        return Err(Failure::WrongCall(format!("the page would be empty: the fight ends on frame {}", ending.frame)));
    }
    // A fight may end long before its last frame, and playing it unfilmed is the quick way to tell.
    let (most, mut ahead) = (Film::capacity(encounter.fighters.len()), fight.clone());
    let length = frames.clone().take(most as usize + 1).take_while(|_| ahead.step()).count() as u64;
    if length > most {
        return Err(Failure::WrongCall(format!(
            "a page holds {most} frames of this many fighters; choose some, as with `--frames {}..{}`",
            frames.start(),
            frames.start() + most - 1
        )));
    }
    let mut film = Film::new(&fight, project);
    (0..length).for_each(|_| _ = film.step(&mut fight));
    let heading = Heading::new(project, encounter, seed, selected);
    let recording = Recording { reel: Told::new(film.reel(), fight.fighters()), heading };
    files::write(path, html::page(Some(&recording)).as_bytes(), project)
}
