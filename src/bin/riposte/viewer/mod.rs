//! The page that shows a fight: as a file for `run --html`, and live for `play`.

mod html;
pub mod play;
mod reel;
mod server;
mod table;

use std::ops::RangeInclusive;

use riposte::sim::{Film, Playback};
use serde::Serialize;

use self::reel::{Heading, Told};
use crate::exit::{Failure, Outcome};

#[derive(Serialize)]
struct Recording<'a> {
    reel: Told<'a>,
    #[serde(flatten)]
    heading: Heading,
}

/// A page of some `frames` of the fight that `start` gives, which opens on the fighter called `selected`.
pub fn page(
    start: &dyn Fn() -> Outcome<Playback>,
    frames: RangeInclusive<u64>,
    selected: Option<&str>,
) -> Outcome<String> {
    let [mut playback, mut ahead] = [start()?, start()?];
    for playback in [&mut playback, &mut ahead] {
        while playback.next_frame() < *frames.start() && playback.step() {}
    }
    if playback.is_over() {
        let last = playback.next_frame() - 1;
        return Err(Failure::WrongCall(format!("the page would be empty: the fight ends on frame {last}")));
    }
    // A fight may end long before its last frame, and playing it unfilmed is the quick way to tell.
    let fighters = playback.fighters();
    let most = Film::capacity(fighters.len());
    let length = frames.clone().take(most as usize + 1).take_while(|_| ahead.step()).count() as u64;
    if length > most {
        return Err(Failure::WrongCall(format!(
            "a page holds {most} frames of this many fighters; choose some, as with `--frames {}..{}`",
            frames.start(),
            frames.start() + most.saturating_sub(1)
        )));
    }
    let mut film = Film::new(&playback);
    (0..length).for_each(|_| _ = film.step(&mut playback));
    let heading = Heading::new(&playback, selected);
    Ok(html::page(Some(&Recording { reel: Told::new(film.reel(), &fighters), heading })))
}
