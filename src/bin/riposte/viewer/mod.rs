//! The page that shows a fight: as a file for `run --html`, and live for `play`.

mod chunk;
mod html;
pub mod play;
mod server;
mod session;

use std::ops::RangeInclusive;

use riposte::internal::Recording;
use riposte::sim::Playback;
use serde::Serialize;

use self::chunk::{Heading, NarratedChunk};
use crate::exit::{Failure, Outcome};

#[derive(Serialize)]
struct PageData<'a> {
    chunk: NarratedChunk<'a>,
    #[serde(flatten)]
    heading: Heading,
}

/// A page of some `frames` of the fight, which opens on the fighter called `selected`.
pub fn page(mut playback: Playback, frames: RangeInclusive<u64>, selected: Option<&str>) -> Outcome<String> {
    let (first, last) = frames.into_inner();
    while playback.next_frame() < first && playback.step() {}
    let first = playback.next_frame();
    if first > last {
        return Err(Failure::WrongCall(format!("the page would be empty: the recording begins on frame {first}")));
    }
    if playback.is_over() {
        let last = playback.next_frame() - 1;
        return Err(Failure::WrongCall(format!("the page would be empty: the fight ends on frame {last}")));
    }
    let mut recording = Recording::new(&playback);
    while playback.next_frame() <= last && !playback.is_over() {
        if !recording.step(&mut playback) {
            let (most, end) = (playback.next_frame() - first, playback.next_frame().saturating_sub(1));
            return Err(Failure::WrongCall(format!(
                "a page holds {most} frames of this fight; choose some, as with `--frames {first}..{end}`"
            )));
        }
    }
    let heading = Heading::new(&playback, selected);
    Ok(html::page(Some(&PageData { chunk: NarratedChunk::new(recording.chunk(), &playback.fighters()), heading })))
}
