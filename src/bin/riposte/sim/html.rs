//! `--html`: the report as one page with no script and no outside file. maud escapes every name.

use indexmap::IndexMap;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::text::{self, Table};
use super::{Measured, Sim, charts};

pub fn page(sim: &Sim, results: &[Measured]) -> String {
    let title = results[0].encounter.as_str();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · Riposte" }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body {
                h1 { (title) }
                p.quiet { (text::subtitle(results)) ". Brackets and bands are 95% confidence intervals." }
                h2 { "Matchups" }
                (table(&text::matchups(results)))
                @for sweep in &sim.sweep { (sweep_chart(sim, &sweep.path, results)) }
                h2 { "Distributions" }
                @for result in results { (cell(sim, result, results.len() <= 2 || std::ptr::eq(result, &results[0]))) }
            }
        }
    };
    page.into_string()
}

fn table(table: &Table) -> Markup {
    html! {
        div.scroll { table {
            tr { @for heading in &table[0] { th { (heading) } } }
            @for row in &table[1..] { tr { @for cell in row { td { (cell) } } } }
        } }
    }
}

/// The player's win rate along one sweep, with a line for each bot and each value of the other sweeps.
fn sweep_chart(sim: &Sim, path: &str, results: &[Measured]) -> Markup {
    let fighters = &results[0].report.fighters;
    let player =
        fighters.iter().find(|it| it.name == sim.casting.player.as_deref().unwrap_or("player")).unwrap_or(&fighters[0]);
    let mut lines: IndexMap<String, Vec<_>> = IndexMap::new();
    for Measured { cell, report, .. } in results {
        let others = cell.columns().filter(|(heading, _)| *heading != path);
        let others = others.map(|(heading, value)| {
            if heading == "against" {
                value.into()
            } else {
                format!("{}={value}", heading.rsplit('.').next().unwrap_or(heading))
            }
        });
        let rate = report.win_rates.get(&player.team).copied().unwrap_or_default();
        lines.entry(others.collect::<Vec<_>>().join(", ")).or_default().push((&*cell.set[path], rate));
    }
    html! {
        h2 { "How often " (player.team) " wins, by " code { (path) } }
        (charts::win_rates(&lines))
    }
}

fn cell(sim: &Sim, result: &Measured, is_open: bool) -> Markup {
    let name: Vec<_> = result.cell.columns().map(|(heading, value)| format!("{heading} {value}")).collect();
    html! {
        details open[is_open] {
            summary { @if name.is_empty() { "All fights" } @else { (name.join(" · ")) } }
            div.charts { @for (title, distribution, unit) in text::distributions(&result.report) { (charts::histogram(&title, distribution, unit)) } }
            @for each in &text::tables(&result.report) { (table(each)) }
            @for (heading, lines) in text::lists(&result.report) { h3 { (heading) } ul { @for line in lines { li { (line) } } } }
            h3 { "To watch a typical fight" }
            pre { (sim.command(result)) " --seed " (result.report.frames.median.seed) }
        }
    }
}
