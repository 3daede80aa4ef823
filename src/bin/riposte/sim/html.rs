//! `--html`: the report as one page with no script and no outside file. maud escapes every name.

use indexmap::{IndexMap, IndexSet};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use riposte::Name;
use riposte::scenario::Encounter;

use super::charts;
use super::grid::Sweep;
use super::measured::Measured;
use super::text::{self, Table};
use crate::stand_in::{self, StandIn};

pub fn page(
    stand_in: &StandIn,
    set: &[String],
    sweeps: &[Sweep],
    encounter: &Encounter,
    results: &[Measured],
) -> String {
    // With nobody to stand for the player, every team gets its charts.
    let player = stand_in::player(encounter, stand_in.player.as_deref()).ok();
    let fighters = results[0].report.fighters.iter().enumerate();
    let teams: IndexSet<_> =
        fighters.filter(|(index, _)| player.is_none_or(|it| it == *index)).map(|(_, it)| it.team).collect();
    let bots = Some(stand_in.against.join(",")).filter(|it| !it.is_empty());
    let changes: Vec<_> =
        bots.iter().map(|it| format!("--against {it}")).chain(set.iter().map(|it| format!("--set {it}"))).collect();
    let title = results[0].encounter.as_str();
    document(
        title,
        html! {
            @if !changes.is_empty() { p #changes { "With " code { (changes.join(" ")) } } }
            p.quiet { (text::subtitle(results)) ". Brackets and bands are 95% confidence intervals." }
            @for team in teams.iter().filter(|team| results[0].report.win_rates.contains_key(*team)) {
                @for sweep in sweeps { (sweep_charts(*team, &sweep.path, results)) }
            }
            h2 { "Matchups" }
            (table(&text::matchups(results)))
            h2 { "Distributions" }
            @for result in results { (cell(result, results.len() <= 2 || std::ptr::eq(result, &results[0]))) }
        },
    )
}

/// A whole page, with no script and no outside file.
pub fn document(title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · Riposte" }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body { h1 { (title) } (body) }
        }
    };
    page.into_string()
}

pub fn table(table: &Table) -> Markup {
    html! {
        table {
            thead { tr { @for heading in &table[0] { th { @for step in heading.split_inclusive('.') { (step) wbr; } } } } }
            tbody { @for row in &table[1..] { tr { @for cell in row { td { (cell) } } } } }
        }
    }
}

/// A team's win rate along one sweep: a chart for each bot, with a line for each value of the other sweeps.
fn sweep_charts(team: Name, path: &str, results: &[Measured]) -> Markup {
    let others: Vec<_> = results[0].cell.set.keys().map(String::as_str).filter(|it| *it != path).collect();
    let mut by_bot: IndexMap<_, IndexMap<String, Vec<_>>> = IndexMap::new();
    for Measured { cell, report, .. } in results {
        let name = others.iter().map(|other| &*cell.set[*other]).collect::<Vec<_>>().join(" · ");
        let rate = report.win_rates.get(&team).copied().unwrap_or_default();
        by_bot.entry(&cell.against).or_default().entry(name).or_default().push((&*cell.set[path], rate));
    }
    html! {
        h2 { "How often " (team) " wins, by " code { (path) } }
        div.charts.rates {
            @for (bot, lines) in by_bot {
                @let title = bot.as_ref().map_or(String::new(), |bot| format!("with {bot} as the player"));
                @for lines in Vec::from_iter(lines).chunks(charts::MOST_LINES) { (charts::win_rates(&title, &others.join(" · "), lines)) }
            }
        }
    }
}

fn cell(result: &Measured, is_open: bool) -> Markup {
    let name: Vec<_> = result.cell.columns().map(|(heading, value)| format!("{heading} {value}")).collect();
    html! {
        details open[is_open] {
            summary { @if name.is_empty() { "All fights" } @else { (name.join(" · ")) } }
            div.charts { @for (title, distribution, unit) in text::distributions(&result.report) { (charts::histogram(&title, distribution, unit)) } }
            @for each in &text::tables(&result.report) { (table(each)) }
            @for (heading, lines) in text::lists(&result.report) { h3 { (heading) } ul { @for line in lines { li { (line) } } } }
            h3 { "To watch a typical fight" }
            pre { (result.command) " --seed " (result.report.frames.median.seed) }
        }
    }
}
