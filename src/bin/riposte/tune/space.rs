//! The values that may vary, as a unit cube for the search.

use std::str::FromStr;

use indexmap::IndexMap;
use riposte::internal::{Quantity, Setting};

use crate::exit::{Failure, Outcome};
use crate::files;
use crate::overrides::REACHES_NOBODY;
use crate::range::Range;
use crate::stand_in::Matchup;

/// One `--vary`.
#[derive(Clone)]
pub struct Vary {
    pub path: String,
    pub range: Range,
}

impl FromStr for Vary {
    type Err = String;

    fn from_str(text: &str) -> Result<Vary, String> {
        let (path, range) = text.split_once('=').ok_or("write a path and a range, as in moves.jab.damage=5..30")?;
        Ok(Vary { path: path.trim().into(), range: range.parse()? })
    }
}

/// By path.
pub type Values = IndexMap<String, String>;

/// Those of `--set`, and then one for each value.
pub fn overrides(set: &[String], values: &Values) -> Vec<String> {
    set.iter().cloned().chain(values.iter().map(|(path, value)| format!("{path}={value}"))).collect()
}

/// One number of the content.
pub struct Member {
    pub path: String,
    /// What the files give it. `None` for an optional key that is not there.
    pub was: Option<Quantity>,
    /// Its size at each end of its axis.
    sizes: [f64; 2],
    /// In whose unit it is written.
    like: Quantity,
    /// It is a multiple of this, in that unit.
    step: f64,
}

impl Member {
    pub fn at(&self, place: f64) -> Quantity {
        let [least, most] = self.sizes.map(|it| self.like.resized(it).number / self.step);
        let (first, last) = ((least.min(most) - 1e-9).ceil(), (least.max(most) + 1e-9).floor());
        Quantity { number: (least + (most - least) * place).round().min(last).max(first) * self.step, ..self.like }
    }

    fn place_of(&self, value: Quantity) -> f64 {
        (value.size() - self.sizes[0]) / (self.sizes[1] - self.sizes[0])
    }
}

/// The numbers that one path names. They are scaled together.
pub struct Axis {
    pub vary: Vary,
    /// The one that changes most comes first.
    pub members: Vec<Member>,
    /// Where the files have it, which may be outside the range.
    pub start: f64,
}

fn wrong(message: String) -> Failure {
    Failure::WrongCall(message)
}

impl Axis {
    fn new(vary: &Vary, matchup: &Matchup, set: &[String]) -> Outcome<Axis> {
        let (Vary { path: pattern, range }, loader) = (vary, || files::loader(&[]));
        let mut found = Vec::new();
        for Setting { path, text, .. } in loader().settings(matchup.file, pattern)? {
            let sample =
                format!("{path}={}", range.ends[1].resized(if range.is_factor { 1.0 } else { range.sizes()[1] }));
            let text =
                text.map_or_else(|| loader().set(&sample).default_of_override(matchup.file), |it| Ok(Some(it)))?;
            let number = |it: String| {
                Quantity::parse(&it).ok_or_else(|| wrong(format!("`{path}` is `{it}`, and only a number can vary")))
            };
            let was = text.map(number).transpose()?;
            // A range in another unit than the file's is converted, so the loader has to see it first as it was typed.
            if !range.is_factor && was.is_some_and(|it| it.unit != range.ends[1].unit) {
                range.ends.iter().try_for_each(|end| matchup.load(&[format!("{path}={end}")]).map(drop))?;
            }
            found.push((path, was));
        }
        let is_scaled = range.is_factor || found.len() > 1;
        found.retain(|(_, was)| !is_scaled || was.is_some_and(|it| it.number != 0.0));
        let sizes = || found.iter().filter_map(|(_, was)| was.map(Quantity::size));
        let (smallest, largest) = (sizes().fold(f64::MAX, f64::min), sizes().fold(f64::MIN, f64::max));
        let [least, most] = range.sizes();
        let ends = if range.is_factor || !is_scaled { [least, most] } else { [least / smallest, most / largest] };
        if found.is_empty() {
            return Err(wrong(format!(
                "`{pattern}` names nothing but 0, which no factor changes; give each path a range of its own"
            )));
        } else if is_scaled && !range.is_factor && (smallest < 0.0 || ends[0] >= ends[1]) {
            let cause = format!(
                "`{pattern}` names values from {smallest} to {largest}, which do not fit that range when scaled together"
            );
            return Err(wrong(cause + "; widen it, or give factors, as in x0.5..x2"));
        }
        found.sort_by(|a, b| {
            b.1.map(|it| it.size().abs())
                .partial_cmp(&a.1.map(|it| it.size().abs()))
                .unwrap_or(std::cmp::Ordering::Equal)
        });
        let member = |(path, was): (String, Option<Quantity>)| {
            let (like, sizes) = (
                was.unwrap_or(range.ends[1]),
                ends.map(|it| it * was.filter(|_| is_scaled).map_or(1.0, Quantity::size)),
            );
            let hundredth = like.resized((sizes[1] - sizes[0]).abs() / 100.0).number;
            Member { path, was, sizes, like, step: 10f64.powi(hundredth.log10().floor() as i32) }
        };
        let mut members: Vec<_> = found.into_iter().map(member).collect();
        for member in members.iter_mut().filter(|it| it.step < 1.0 && !["s", "ms"].contains(&it.like.unit)) {
            // The loader knows which keys take only whole numbers.
            let load = |number: f64| {
                matchup.load(&[set, &[format!("{}={}", member.path, Quantity { number, ..member.like })]].concat())
            };
            let whole = member.was.map_or(member.sizes[1], |it| it.number).round();
            let objections = |number| load(number).map_or(usize::MAX, |it| it.warnings.len());
            if [-0.5, 0.5].into_iter().all(|off| objections(whole + off) > objections(whole)) {
                member.step = 1.0;
            }
        }
        let start = members[0].was.map_or(0.5, |it| members[0].place_of(it));
        Ok(Axis { vary: vary.clone(), members, start })
    }

    /// The nearest place that can be written, and the values there.
    fn at(&self, place: f64) -> (f64, impl Iterator<Item = (String, String)>) {
        let is_unchanged = (place - self.start).abs() < self.step() / 2.0 && (0.0..=1.0).contains(&self.start);
        let value = move |it: &Member| it.was.filter(|_| is_unchanged).unwrap_or(it.at(place));
        let lead = &self.members[0];
        (lead.place_of(value(lead)), self.members.iter().map(move |it| (it.path.clone(), value(it).to_string())))
    }

    /// The least move along it that changes a value.
    pub fn step(&self) -> f64 {
        let lead = &self.members[0];
        (Quantity { number: lead.step, ..lead.like }.size() / (lead.sizes[1] - lead.sizes[0])).abs()
    }
}

pub struct Space(pub Vec<Axis>);

impl Space {
    /// Refuses what could not be tuned. It plays no fight.
    pub fn new(varied: &[Vary], matchup: &Matchup, set: &[String], bots: &[String]) -> Outcome<Space> {
        let space = Space(varied.iter().map(|it| Axis::new(it, matchup, set)).collect::<Outcome<_>>()?);
        let set_paths =
            set.iter().filter_map(|it| files::loader(&[]).settings(matchup.file, it.split('=').next()?).ok());
        let mut paths: Vec<_> = set_paths.flatten().map(|it| it.path).collect();
        for member in space.0.iter().flat_map(|it| &it.members) {
            if paths.contains(&member.path) {
                return Err(wrong(format!("`{}` is named twice, by `--vary` or by `--set`", member.path)));
            }
            paths.push(member.path.clone());
        }
        for axis in &space.0 {
            let [least, most] = [0.0, 1.0].map(|place| axis.at(place).1.collect::<Values>());
            let fights = |values| matchup.fingerprints(&matchup.load(&overrides(set, values))?, bots);
            if least == most {
                return Err(wrong(format!(
                    "`{}` takes whole numbers, and its range has fewer than two",
                    axis.vary.path
                )));
            } else if fights(&least)? == fights(&most)? {
                return Err(wrong(format!("`{}` {REACHES_NOBODY}", axis.vary.path)));
            }
        }
        Ok(space)
    }

    pub fn start(&self) -> Vec<f64> {
        self.0.iter().map(|it| it.start).collect()
    }

    /// The nearest point that can be written, and its values.
    pub fn at(&self, point: &[f64]) -> (Vec<f64>, Values) {
        let (places, values): (Vec<_>, Vec<_>) =
            self.0.iter().zip(point).map(|(axis, place)| axis.at(place.clamp(0.0, 1.0))).unzip();
        (places, values.into_iter().flatten().collect())
    }

    pub fn members(&self) -> impl Iterator<Item = &Member> {
        self.0.iter().flat_map(|it| &it.members)
    }
}
