//! The grid of `sim`: one cell for each combination of swept values and bots.

use std::str::FromStr;

use indexmap::IndexMap;
use riposte::internal::Quantity;

use crate::exit::{Failure, Outcome};
use crate::range::{Range, round_step};

const MOST_CELLS: u64 = 10_000;

#[derive(Clone)]
pub struct Sweep {
    pub path: String,
    pub values: Vec<String>,
}

impl FromStr for Sweep {
    type Err = String;

    /// A comma inside brackets belongs to its value, as in `wait=[10,20],[30,40]`.
    fn from_str(text: &str) -> Result<Sweep, String> {
        let (path, values) =
            text.split_once('=').ok_or("write a path and its values, as in moves.poke_dash.damage=10,20,30")?;
        let mut depth = 0;
        let values = values.split(|c| {
            depth += i32::from("[{(".contains(c)) - i32::from("]})".contains(c));
            c == ',' && depth == 0
        });
        let values = values.map(|value| each_of(value.trim())).collect::<Result<Vec<_>, _>>()?.concat();
        if values.iter().any(String::is_empty) {
            Err("one of the values is empty".into())
        } else {
            Ok(Sweep { path: path.trim().into(), values })
        }
    }
}

/// The values of a range, from its least to its most. Anything else is one value.
fn each_of(text: &str) -> Result<Vec<String>, String> {
    if !text.contains("..") || !text.trim_start_matches(['x', '-']).starts_with(|c: char| c.is_ascii_digit()) {
        return Ok(vec![text.into()]);
    }
    let (range, step) = text.split_once(':').map_or((text, None), |(range, step)| (range, Some(step)));
    let range: Range = range.parse()?;
    let ([least, most], unit) = (range.sizes(), range.ends[1]);
    let step = match step.map(|it| Quantity::parse(it.trim().trim_start_matches('x'))) {
        Some(Some(it)) if it.number > 0.0 && it.unit.is_empty() == unit.unit.is_empty() => it.size(),
        Some(_) => return Err(format!("the step of `{text}` must be more than 0, and have a unit if the range does")),
        None => {
            let is_whole = unit.unit.is_empty() && !range.is_factor && least.fract() == 0.0 && most.fract() == 0.0;
            let number = round_step(unit.resized(most - least).number / 5.0);
            Quantity { number: if is_whole { number.max(1.0) } else { number }, ..unit }.size()
        }
    };
    let steps = ((most - least) / step - 1e-9).ceil();
    if steps >= MOST_CELLS as f64 {
        return Err(format!("`{text}` has more than {MOST_CELLS} values"));
    }
    Ok((0..=steps as u32).map(|index| range.text((least + f64::from(index) * step).min(most))).collect())
}

/// One value of each sweep, and one bot.
#[derive(Clone, serde::Serialize)]
pub struct Cell {
    #[serde(serialize_with = "as_map")]
    pub set: IndexMap<String, String>,
    pub against: Option<String>,
}

/// A value that is a number stays one.
fn as_map<S: serde::Serializer>(set: &IndexMap<String, String>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(
        set.iter().map(|(path, text)| (path, serde_json::from_str(text).unwrap_or(serde_json::Value::from(&**text)))),
    )
}

impl Cell {
    pub fn assignments(&self) -> impl Iterator<Item = String> {
        self.set.iter().map(|(path, value)| format!("{path}={value}"))
    }

    /// Each column's heading and value.
    pub fn columns(&self) -> impl Iterator<Item = (&str, &str)> {
        self.set
            .iter()
            .map(|(path, value)| (&**path, &**value))
            .chain(self.against.as_deref().map(|bot| ("against", bot)))
    }
}

pub struct Grid<'a> {
    sweeps: &'a [Sweep],
    bots: &'a [String],
}

impl<'a> Grid<'a> {
    pub fn new(sweeps: &'a [Sweep], bots: &'a [String]) -> Outcome<Grid<'a>> {
        let grid = Grid { sweeps, bots };
        if let Some(sweep) =
            sweeps.iter().enumerate().find(|(index, it)| sweeps[..*index].iter().any(|other| other.path == it.path))
        {
            return Err(Failure::WrongCall(format!(
                "`{}` is swept twice; list all its values in one sweep",
                sweep.1.path
            )));
        } else if grid.len() > MOST_CELLS {
            return Err(Failure::WrongCall(format!("the grid has {} cells, and the most is {MOST_CELLS}", grid.len())));
        }
        Ok(grid)
    }

    pub fn len(&self) -> u64 {
        self.sweeps
            .iter()
            .fold(self.bots.len().max(1) as u64, |cells, sweep| cells.saturating_mul(sweep.values.len() as u64))
    }

    /// A sweep of several values along which `fights`, which has one for each cell, never differ.
    pub fn idle_sweep(&self, fights: &[u64]) -> Option<&Sweep> {
        let mut stride = fights.len();
        self.sweeps.iter().find(|sweep| {
            let run = stride;
            stride /= sweep.values.len();
            sweep.values.len() > 1 && fights.chunks(run).all(|run| run[stride..] == run[..run.len() - stride])
        })
    }

    /// The first sweep changes slowest, and the bot fastest.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.len() as usize).map(|index| {
            let mut stride = self.len() as usize;
            let value = |sweep: &Sweep| {
                stride /= sweep.values.len();
                (sweep.path.clone(), sweep.values[index / stride % sweep.values.len()].clone())
            };
            Cell {
                set: self.sweeps.iter().map(value).collect(),
                against: self.bots.get(index % self.bots.len().max(1)).cloned(),
            }
        })
    }
}
