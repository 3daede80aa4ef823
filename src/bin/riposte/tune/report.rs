//! The answer of `tune`: as text, as JSON, and as a page that shows the search.

use std::io::{self, Write};

use maud::{Markup, html};
use riposte::internal::Quantity;
use riposte::sim::Rate;
use serde_json::json;

use super::search::{Answer, Search, Trial};
use super::space::{Axis, Values};
use super::wishes::{Fights, TOLERANCE, Wish};
use crate::exit::{BOLD, counted};
use crate::sim::html::{document, table};
use crate::sim::text::{Table, percent, print_table};

pub struct Report<'a> {
    pub search: &'a Search<'a>,
    pub answer: &'a Answer,
}

fn seconds(fights: &Fights) -> String {
    format!("{:.1} s", fights.median() / 60.0)
}

/// A value that is a plain number stays one.
fn as_json(text: &str) -> serde_json::Value {
    serde_json::from_str(text).unwrap_or(text.into())
}

impl Report<'_> {
    pub fn values(&self) -> &Values {
        &self.search.trials[self.answer.trial].values
    }

    pub fn changes_nothing(&self) -> bool {
        self.search.space.members().all(|it| it.was.is_some_and(|was| was.to_string() == self.values()[&it.path]))
    }

    fn wishes(&self, bot: usize) -> impl Iterator<Item = Wish> {
        self.search.wishes.iter().filter(move |it| it.0 == bot).map(|it| it.1)
    }

    fn verdict(&self) -> String {
        let at_an_end = |(axis, place): (&Axis, &f64)| {
            (place.min(1.0 - place) < axis.step()).then(|| format!("`{}`", axis.vary.path))
        };
        let point = &self.search.trials[self.answer.trial].point;
        let ends: Vec<_> = self.search.space.0.iter().zip(point).filter_map(at_an_end).collect();
        match (self.answer.is_met, self.changes_nothing()) {
            (true, true) => "The wishes are met as the file stands.".into(),
            (true, false) => "The wishes are met.".into(),
            (false, _) if ends.is_empty() => {
                "The wishes were not met, and these are the nearest values found. Let another value vary.".into()
            }
            (false, _) => format!(
                "The wishes were not met, and these are the nearest values found. Widen the range of {}, or let another value vary.",
                ends.join(" and ")
            ),
        }
    }

    fn method(&self) -> String {
        let (points, fights, seeds) = (self.search.trials.len(), self.search.fights_played(), &self.answer.seeds);
        let (first, last) = (seeds.start, seeds.end - 1);
        format!(
            "The search played {fights} fights at {}. These rates are from seeds {first} to {last}, which it did not use.",
            counted(points, "point")
        )
    }

    fn tables(&self) -> [Table; 2] {
        let values = self.search.space.members().map(|it| {
            vec![it.path.clone(), it.was.map_or("unset".into(), |it| it.to_string()), self.values()[&it.path].clone()]
        });
        let bots = self.search.bots.iter().zip(&self.answer.fights).enumerate().map(|(index, (bot, fights))| {
            let wanted = self.wishes(index).map(|wish| match wish {
                Wish::Share(share) => format!("{}%", (share * 1e4).round() / 100.0),
                Wish::Length([least, most]) => {
                    format!("{} to {} s", (least / 6.0).round() / 10.0, (most / 6.0).round() / 10.0)
                }
            });
            let is_met = if self.wishes(index).all(|it| it.is_met(fights)) { "yes" } else { "no" };
            vec![
                bot.clone(),
                wanted.collect::<Vec<_>>().join(", "),
                percent(&fights.rate()),
                seconds(fights),
                is_met.into(),
            ]
        });
        let headed =
            |headings: &[&str], rows: Table| [vec![headings.iter().map(|it| it.to_string()).collect()], rows].concat();
        [
            headed(&["value", "was", "now"], values.collect()),
            headed(&["bot", "wanted", "wins (95% interval)", "median length", "met"], bots.collect()),
        ]
    }

    pub fn print(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{BOLD}{}{BOLD:#}\n", self.verdict())?;
        self.tables().iter().try_for_each(|table| print_table(table, out))?;
        writeln!(out, "{}", self.method())
    }

    pub fn json(&self, written: &[String]) -> serde_json::Value {
        let by_bot = |figure: fn(&Fights) -> serde_json::Value| {
            self.search
                .bots
                .iter()
                .zip(self.answer.fights.iter().map(figure))
                .map(|(bot, it)| (bot.clone(), it))
                .collect::<serde_json::Map<_, _>>()
        };
        let values: serde_json::Map<_, _> =
            self.values().iter().map(|(path, text)| (path.clone(), as_json(text))).collect();
        json!({
            "met": self.answer.is_met,
            "values": values,
            "win_rates": by_bot(|it| json!(it.rate())),
            "median_frames": by_bot(|it| json!(it.median())),
            "seeds": [self.answer.seeds.start, self.answer.seeds.end - 1],
            "fights": self.search.fights_played(),
            "written": written,
        })
    }

    pub fn page(&self) -> String {
        let (Search { bots, space, matchup, .. }, trials) = (self.search, &self.search.trials);
        let headings = ["point".into()]
            .into_iter()
            .chain(space.0.iter().map(|it| it.members[0].path.clone()))
            .chain(["fights".into()])
            .chain(bots.iter().map(|it| format!("{it} wins")));
        let rows = trials.iter().enumerate().map(|(index, it)| {
            let values = space.0.iter().map(|axis| it.values[&axis.members[0].path].clone());
            let rates = it.fights.iter().map(|it| format!("{}, {}", percent(&it.rate()), seconds(it)));
            [(index + 1).to_string()]
                .into_iter()
                .chain(values)
                .chain([it.fights[0].count().to_string()])
                .chain(rates)
                .collect()
        });
        let all: Table = [headings.collect()].into_iter().chain(rows).collect();
        document(
            &format!("Tuning {}", matchup.written().name),
            html! {
                p { strong { (self.verdict()) } }
                @for each in &self.tables() { (table(each)) }
                p.quiet { (self.method()) }
                h2 { "The search" }
                p.quiet { "Each dot is a point that was played, from left to right. A larger dot had more fights, and the ring is the answer. The first point is the file's own, and the next few survey the ranges." }
                div.charts.rates {
                    @for (bot, name) in bots.iter().enumerate() { @for wish in self.wishes(bot) { (self.wish_chart(name, bot, wish)) } }
                    @for (index, axis) in space.0.iter().enumerate() {
                        @let lead = &axis.members[0];
                        (self.chart(&lead.path, [0.0, 1.0].map(|it| lead.at(it).to_string()), None, |it| [it.point[index]; 3]))
                    }
                }
                details { summary { "Every point" } (table(&all)) }
            },
        )
    }

    fn wish_chart(&self, name: &str, bot: usize, wish: Wish) -> Markup {
        match wish {
            Wish::Share(share) => {
                let rate = |it: &Trial| {
                    let Rate { low, rate, high } = it.fights[bot].rate();
                    [low, rate, high]
                };
                self.chart(
                    &format!("How often {name} wins"),
                    ["0%", "100%"].map(String::from),
                    Some([share - TOLERANCE, share + TOLERANCE]),
                    rate,
                )
            }
            Wish::Length(ends) => {
                let top = self.search.trials.iter().map(|it| it.fights[bot].median()).fold(ends[1], f64::max);
                let label = Quantity { number: (top / 60.0).round(), unit: "s" }.to_string();
                self.chart(
                    &format!("Median length against {name}"),
                    ["0s".into(), label],
                    Some(ends.map(|it| it / top)),
                    |it| [it.fights[bot].median() / top; 3],
                )
            }
        }
    }

    /// Heights are from 0 to 1. Each trial has three: the ends of its whisker, and its dot between them.
    fn chart(
        &self,
        title: &str,
        [bottom, top]: [String; 2],
        band: Option<[f64; 2]>,
        heights: impl Fn(&Trial) -> [f64; 3],
    ) -> Markup {
        let trials = &self.search.trials;
        let x = |index: usize| format!("{:.1}", 56.0 + 272.0 * (index as f64 + 0.5) / trials.len() as f64);
        let y = |height: f64| (1600.0 - 1500.0 * height.clamp(0.0, 1.0)).round() / 10.0;
        html! {
            figure {
                figcaption { (title) }
                svg viewBox="0 0 340 185" role="img" aria-label=(title) {
                    @for (height, label) in [(0.0, bottom), (0.5, String::new()), (1.0, top)] {
                        line.grid x1="50" x2="334" y1=(y(height)) y2=(y(height)) {}
                        text x="45" y=(y(height) + 4.0) text-anchor="end" { (label) }
                    }
                    @if let Some([low, high]) = band { rect.wanted x="50" width="284" y=(y(high)) height=(y(low) - y(high)) { title { "wanted" } } }
                    @for (index, trial) in trials.iter().enumerate() {
                        @let [low, middle, high] = heights(trial);
                        line.whisker x1=(x(index)) x2=(x(index)) y1=(y(low)) y2=(y(high)) {}
                        circle.tried cx=(x(index)) cy=(y(middle)) r=((trial.fights[0].count() as f64).log2() / 2.5) { title { "point " (index + 1) } }
                        @if index == self.answer.trial { circle.chosen cx=(x(index)) cy=(y(middle)) r="7" {} }
                    }
                    text x="50" y="180" { "point 1" }
                    text x="334" y="180" text-anchor="end" { (trials.len()) }
                }
            }
        }
    }
}
