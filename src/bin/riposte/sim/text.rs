//! The report in words and tables, which the terminal and the page both show.

use std::io::{self, Write};

use riposte::sim::{Distribution, Draw, FighterReport, Rate, Report};

use super::measured::Measured;
use crate::exit::{BOLD, DIM, counted};

/// Its first row is the headings.
pub type Table = Vec<Vec<String>>;

pub fn percent(rate: &Rate) -> String {
    format!("{:.1}% ({:.1} to {:.1})", rate.rate * 100.0, rate.low * 100.0, rate.high * 100.0)
}

fn row(first: impl ToString, rest: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    std::iter::once(first.to_string()).chain(rest.into_iter().map(|cell| cell.to_string())).collect()
}

/// A row for each cell.
pub fn matchups(results: &[Measured]) -> Table {
    let first = &results[0];
    let teams = || first.report.wins.keys();
    let headings =
        first.cell.columns().map(|(heading, _)| heading.to_owned()).chain(teams().map(|team| format!("won by {team}")));
    let rows = results.iter().map(|Measured { cell, report, .. }| {
        let rates = teams().map(|team| report.win_rates.get(team).map_or("-".into(), percent));
        // A reason is worth its room only when draws are many.
        let chief =
            report.draw_reasons.iter().max_by_key(|it| it.1.fights).filter(|_| report.draws * 20 >= report.runs);
        let chief = chief.map(|(reason, _)| format!(" ({})", in_words(*reason)));
        let length = &report.frames.median;
        let rest = [
            format!("{:.1}%", 100.0 * report.draws as f64 / report.runs as f64) + &chief.unwrap_or_default(),
            format!("{:.1} s", length.value / 60.0),
            length.seed.to_string(),
        ];
        cell.columns().map(|(_, value)| value.to_owned()).chain(rates).chain(rest).collect()
    });
    std::iter::once(headings.chain(["draws", "median length", "its seed"].map(String::from)).collect())
        .chain(rows)
        .collect()
}

fn outcomes(report: &Report) -> Table {
    let wins = report.wins.iter().map(|(team, wins)| {
        let seed = report.first_wins.get(team).map_or("-".into(), u64::to_string);
        row(format!("won by {team}"), [wins.to_string(), percent(&report.win_rates[team]), seed])
    });
    let share = |fights: u64| [fights.to_string(), percent(&Rate::of(fights, report.runs))].into_iter();
    let draws = row("draws", share(report.draws).chain([String::new()]));
    let reasons = report.draw_reasons.iter().map(|(reason, it)| {
        row(format!("  {}", in_words(*reason)), share(it.fights).chain([it.first_seed.to_string()]))
    });
    let headings = row("outcome", ["fights", "share (95% interval)", "first seed"]);
    [headings].into_iter().chain(wins).chain([draws]).chain(reasons).collect()
}

pub fn in_words(reason: Draw) -> &'static str {
    match reason {
        Draw::DoubleDeath => "double death",
        Draw::NoDamage => "no damage for 15 s",
        Draw::NoAttack => "no attack for 15 s",
        _ => "out of time",
    }
}

/// Each with its title, and what its values are divided by.
pub fn distributions(report: &Report) -> impl Iterator<Item = (String, &Distribution, f64)> {
    let damage =
        report.fighters.iter().map(|fighter| (format!("damage to {}", fighter.name), &fighter.damage_taken, 1.0));
    std::iter::once(("length in seconds".into(), &report.frames, 60.0)).chain(damage)
}

fn spreads(report: &Report) -> Table {
    let spread = |(title, it, unit): (String, &Distribution, f64)| {
        let figures = [it.mean, it.min.value, it.p10.value, it.median.value, it.p90.value, it.max.value]
            .map(|value| format!("{:.1}", value / unit));
        row(title, figures.into_iter().chain([format!("{}, {}, {}", it.min.seed, it.median.seed, it.max.seed)]))
    };
    std::iter::once(row("", ["mean", "min", "10%", "median", "90%", "max", "seeds of min, median, max"]))
        .chain(distributions(report).map(spread))
        .collect()
}

fn habits(report: &Report) -> Table {
    let habit = |it: &FighterReport| {
        let means = [it.blocks, it.parries, it.counters, it.bursts, it.guard_breaks, it.misses]
            .map(|mean| format!("{mean:.2}"));
        row(
            it.name,
            means.into_iter().chain([
                format!("{:.0}%", 100.0 * it.idle),
                format!("{} (seed {})", it.longest_combo.value as f32, it.longest_combo.seed),
            ]),
        )
    };
    std::iter::once(row(
        "in a fight",
        ["blocks", "parries", "counters", "bursts", "guard broken", "misses", "idle", "longest combo taken"],
    ))
    .chain(report.fighters.iter().map(habit))
    .collect()
}

pub fn tables(report: &Report) -> [Table; 3] {
    [outcomes(report), spreads(report), habits(report)]
}

/// Each heading with its lines. Those with nothing to say are left out.
pub fn lists(report: &Report) -> impl Iterator<Item = (&'static str, Vec<String>)> {
    let ranked = |name, mut means: Vec<(&str, f64)>| {
        means.sort_by(|a, b| b.1.total_cmp(&a.1));
        let means: Vec<_> =
            means.iter().map(|(what, mean)| format!("{what} {mean:.0$}", if *mean < 1.0 { 3 } else { 1 })).collect();
        (!means.is_empty()).then(|| format!("{name}: {}", means.join(", ")))
    };
    let fighters = || report.fighters.iter();
    let damage = fighters().filter_map(|it| {
        ranked(it.name, it.damage_by_move.iter().map(|(name, mean)| (name.as_str(), *mean)).collect())
    });
    let refusals = fighters()
        .filter_map(|it| ranked(it.name, it.refusals.iter().map(|(reason, mean)| (*reason, *mean)).collect()));
    let signals = fighters()
        .filter_map(|it| ranked(it.name, it.signals.iter().map(|(name, mean)| (name.as_str(), *mean)).collect()));
    let idle = fighters()
        .flat_map(|it| it.never_ran.iter().map(|never| format!("{}: {} ({})", it.name, never.branch, never.line)));
    let lists: [(_, Vec<_>); 4] = [
        ("Damage dealt in a fight, by move", damage.collect()),
        ("Counters refused in a fight", refusals.collect()),
        ("Signals in a fight", signals.collect()),
        ("Branches that never ran", idle.collect()),
    ];
    lists.into_iter().filter(|(_, lines)| !lines.is_empty())
}

pub fn subtitle(results: &[Measured]) -> String {
    let (first, runs) = (results[0].first_seed, results[0].report.runs);
    let each = if results.len() > 1 { format!(" in each of {} cells", results.len()) } else { String::new() };
    format!("{}{each}, seeds {first} to {}", counted(runs as usize, "fight"), first + (runs - 1))
}

pub fn print_table(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let widths: Vec<_> = (0..table[0].len())
        .map(|column| table.iter().map(|row| row[column].chars().count()).max().unwrap_or(0))
        .collect();
    for (index, row) in table.iter().enumerate() {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
            if column == 0 { format!("{cell:width$}") } else { format!("{cell:>width$}") }
        });
        let style = if index == 0 { DIM } else { anstyle::Style::new() };
        writeln!(out, "{style}{}{style:#}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
    }
    writeln!(out)
}

pub fn print(results: &[Measured], out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{BOLD}{}{BOLD:#}: {}\n", results[0].encounter, subtitle(results))?;
    let last = &results[results.len() - 1];
    if let [only] = results {
        tables(&only.report).iter().try_for_each(|table| print_table(table, out))?;
        for (heading, lines) in lists(&only.report) {
            writeln!(out, "{DIM}{heading}{DIM:#}\n  {}\n", lines.join("\n  "))?;
        }
    } else {
        print_table(&matchups(results), out)?;
    }
    let which = if results.len() > 1 { " of the last row" } else { "" };
    writeln!(out, "To watch a typical fight{which}:\n  {} --seed {}", last.command, last.report.frames.median.seed)
}
