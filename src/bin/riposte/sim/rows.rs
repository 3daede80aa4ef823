//! `--csv`: a row for each fight.

use std::io::{self, Write};

use riposte::scenario::Encounter;
use riposte::sim::FightResult;

use super::grid::Cell;

const SCORES: [&str; 6] = ["damage_taken", "blocks", "parries", "counters", "bursts", "longest_combo"];
/// These come after every fighter's `SCORES`.
const MORE_SCORES: [&str; 3] = ["guard_breaks", "misses", "idle_frames"];

/// A spreadsheet would run a name such as `=cmd` as a formula, and an apostrophe keeps it text.
fn as_text(text: &str) -> String {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) && text.parse::<f64>().is_err() {
        format!("'{text}")
    } else {
        text.into()
    }
}

fn write(rows: &mut csv::Writer<impl Write>, fields: impl Iterator<Item = String>) -> io::Result<()> {
    rows.write_record(fields.map(|field| as_text(&field))).map_err(|error| match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    })
}

pub fn header(rows: &mut csv::Writer<impl Write>, cell: &Cell, encounter: &Encounter) -> io::Result<()> {
    let scores = encounter.fighters.iter().flat_map(|fighter| SCORES.map(|score| format!("{}.{score}", fighter.name)));
    let more =
        encounter.fighters.iter().flat_map(|fighter| MORE_SCORES.map(|score| format!("{}.{score}", fighter.name)));
    write(
        rows,
        ["seed", "winner", "frames"]
            .into_iter()
            .chain(cell.columns().map(|(heading, _)| heading))
            .map(String::from)
            .chain(scores)
            .chain(more)
            .chain(["draw".into()]),
    )
}

pub fn row(rows: &mut csv::Writer<impl Write>, cell: &Cell, result: &FightResult) -> io::Result<()> {
    let fight =
        [result.seed.to_string(), result.winner.as_deref().unwrap_or_default().into(), result.frames.to_string()];
    let scores = result.scores.iter().flat_map(|it| {
        let [blocks, parries, counters, bursts] =
            [it.blocks, it.parries, it.counters, it.bursts].map(|count| count.to_string());
        [
            ((it.damage_taken * 1e4).round() / 1e4).to_string(),
            blocks,
            parries,
            counters,
            bursts,
            it.longest_combo.to_string(),
        ]
    });
    let more = result
        .scores
        .iter()
        .flat_map(|it| [it.guard_breaks.into(), it.misses.into(), it.idle_frames].map(|count| count.to_string()));
    let draw = result.draw.and_then(|it| Some(serde_json::json!(it).as_str()?.to_owned())).unwrap_or_default();
    write(
        rows,
        fight.into_iter().chain(cell.columns().map(|(_, value)| value.into())).chain(scores).chain(more).chain([draw]),
    )
}
