//! A recording with its events put into words, as the page reads it.

use std::path::Path;

use riposte::Name;
use riposte::internal::Chunk;
use riposte::scenario::{Field, Record};
use riposte::sim::Playback;
use serde::Serialize;

use crate::narration::{Narration, narrate};

#[derive(Serialize)]
pub struct NarratedChunk<'a> {
    #[serde(flatten)]
    chunk: Chunk<'a>,
    events: Vec<NarratedEvent>,
}

/// Fighters are given by their index.
#[derive(Serialize)]
struct NarratedEvent {
    frame: u64,
    event: &'static str,
    who: Option<usize>,
    by: Option<usize>,
    text: String,
    mark: Option<[&'static str; 2]>,
    damage: Field,
}

impl<'a> NarratedChunk<'a> {
    /// `fighters` are sorted by name.
    pub fn new(chunk: Chunk<'a>, fighters: &[Name]) -> NarratedChunk<'a> {
        let index = |field| match field {
            Field::Name(name) => fighters.binary_search(&name).ok(),
            _ => None,
        };
        let tell = |record: &Record| {
            let Narration { text, mark, .. } = narrate(record)?;
            let (who, by) = (index(record.get("who")), index(record.get("by")).or(index(record.get("target"))));
            Some(NarratedEvent {
                frame: record.frame,
                event: record.event,
                who,
                by,
                text,
                mark,
                damage: record.get(if record.event == "damaged" { "amount" } else { "damage" }),
            })
        };
        NarratedChunk { events: chunk.records.iter().filter_map(tell).collect(), chunk }
    }
}

#[derive(Clone, Serialize)]
pub struct Heading {
    title: Name,
    subtitle: String,
    selected: Option<usize>,
}

impl Heading {
    /// With no fighter `selected`, the page picks one.
    pub fn new(playback: &Playback, selected: Option<&str>) -> Heading {
        let file = Path::new(playback.file()).file_name().unwrap_or_default();
        let selected = playback.fighters().iter().position(|name| Some(&**name) == selected);
        let sets = playback
            .overrides()
            .iter()
            .filter(|it| !crate::stand_in::is_for_a_style(it))
            .map(|it| format!(", --set {it}"));
        let changes: String = playback.stand_ins().iter().map(|it| format!(", --against {it}")).chain(sets).collect();
        Heading {
            title: playback.encounter(),
            subtitle: format!("{}, seed {}{changes}", file.display(), playback.seed()),
            selected,
        }
    }
}
