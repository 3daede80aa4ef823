//! The report's two kinds of chart, as inline SVG.

use indexmap::IndexMap;
use maud::{Markup, html};
use riposte::sim::{Distribution, Rate};

/// Okabe and Ito's palette, which colour-blind readers can tell apart.
const COLOURS: [&str; 7] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#777777"];

/// Each named line has a rate for each value of the sweep. The values are spaced evenly, since they need not be numbers.
pub fn win_rates(lines: &IndexMap<String, Vec<(&str, Rate)>>) -> Markup {
    let values = &lines[0];
    let x = |index: usize| {
        90.0 + 620.0 * (index as f64 + if values.len() == 1 { 0.5 } else { 0.0 }) / (values.len() - 1).max(1) as f64
    };
    let y = |rate: f64| 250.0 - 235.0 * rate;
    let points = |line: &[(&str, Rate)], end: fn(&Rate) -> f64| -> Vec<_> {
        line.iter().enumerate().map(|(index, (_, rate))| format!("{:.1},{:.1}", x(index), y(end(rate)))).collect()
    };
    let coloured = || lines.iter().zip(COLOURS.iter().cycle());
    html! {
        svg.wide viewBox="0 0 760 280" role="img" aria-label="Win rate along the sweep" {
            @for quarter in 0..=4 {
                @let level = y(f64::from(quarter) / 4.0);
                line.grid x1="55" x2="745" y1=(level) y2=(level) {}
                text x="48" y=(level + 4.0) text-anchor="end" { (quarter * 25) "%" }
            }
            @for (index, (value, _)) in values.iter().enumerate().step_by(values.len().div_ceil(12)) {
                text x=(x(index)) y="272" text-anchor="middle" { (value) }
            }
            @for ((name, line), colour) in coloured() {
                @let band: Vec<_> = points(line, |it| it.high).into_iter().chain(points(line, |it| it.low).into_iter().rev()).collect();
                polygon points=(band.join(" ")) fill=(colour) opacity="0.18" {}
                polyline points=(points(line, |it| it.rate).join(" ")) fill="none" stroke=(colour) stroke-width="2" {}
                @for (index, (value, rate)) in line.iter().enumerate() {
                    circle cx=(x(index)) cy=(y(rate.rate)) r="3.5" fill=(colour) { title { (name) " at " (value) ": " (super::text::percent(rate)) } }
                }
            }
        }
        p.legend { @for ((name, _), colour) in coloured().filter(|((name, _), _)| !name.is_empty()) { span { i style={ "background:" (colour) } {} (name) } } }
    }
}

/// Its values are divided by `unit`.
pub fn histogram(title: &str, it: &Distribution, unit: f64) -> Markup {
    let (tallest, width) =
        (it.histogram.iter().copied().max().unwrap_or(1).max(1) as f64, 260.0 / it.histogram.len() as f64);
    let range = it.max.value - it.min.value;
    let median = 10.0 + 260.0 * (it.median.value - it.min.value) / range.max(0.1);
    html! {
        figure {
            figcaption { (title) span.quiet { " · median " (format!("{:.1}", it.median.value / unit)) } }
            svg viewBox="0 0 280 125" role="img" aria-label=(title) {
                @for (index, &count) in it.histogram.iter().enumerate().filter(|&(_, &count)| count > 0) {
                    @let height = (95.0 * count as f64 / tallest).max(1.0);
                    rect x=(10.0 + index as f64 * width) y=(format!("{:.1}", 103.0 - height)) width=(width - 1.5) height=(format!("{height:.1}")) fill=(COLOURS[0]) { title { (count) " fights" } }
                }
                line.grid x1="10" x2="270" y1="103" y2="103" {}
                text x="10" y="119" { (format!("{:.1}", it.min.value / unit)) @if range == 0.0 { " in every fight" } }
                @if range > 0.0 {
                    line x1=(format!("{median:.1}")) x2=(format!("{median:.1}")) y1="3" y2="107" stroke=(COLOURS[1]) stroke-width="1.5" {}
                    text x="270" y="119" text-anchor="end" { (format!("{:.1}", it.max.value / unit)) }
                }
            }
        }
    }
}
