//! The report's two kinds of chart, as inline SVG.

use maud::{Markup, html};
use riposte::internal::Quantity;
use riposte::sim::{Distribution, Rate};

/// The lines of one chart. `report.css` has a colour for each.
pub const MOST_LINES: usize = 6;

/// A line's name, and its rate at each value of the sweep.
pub type Line<'a> = (String, Vec<(&'a str, Rate)>);

/// Each value's index and its place from 0 to 1, from left to right. Those that are not numbers are spaced evenly.
fn places(values: &[&str]) -> Vec<(usize, f64)> {
    let numbers: Option<Vec<_>> =
        values.iter().map(|value| Quantity::parse(value).map(Quantity::size).or(Quantity::factor(value))).collect();
    let mut places: Vec<_> =
        numbers.unwrap_or((0..values.len()).map(|it| it as f64).collect()).into_iter().enumerate().collect();
    places.sort_by(|a, b| a.1.total_cmp(&b.1));
    let (least, range) = (places[0].1, places[places.len() - 1].1 - places[0].1);
    places.into_iter().map(|(index, it)| (index, if range > 0.0 { (it - least) / range } else { 0.5 })).collect()
}

/// Moves heights apart until their names do not touch, and keeps them above `lowest`.
fn spread(heights: &[f64], lowest: f64) -> Vec<f64> {
    const LINE: f64 = 13.0;
    let mut order: Vec<_> = (0..heights.len()).collect();
    order.sort_by(|&a, &b| heights[a].total_cmp(&heights[b]));
    let (mut spread, mut above) = (heights.to_vec(), f64::MIN);
    for (rank, &index) in order.iter().enumerate() {
        above = heights[index].max(above + LINE).min(lowest - LINE * (order.len() - 1 - rank) as f64);
        spread[index] = above;
    }
    spread
}

/// Each line is named at its end. `legend` says what those names are values of.
pub fn win_rates(title: &str, legend: &str, lines: &[Line]) -> Markup {
    const LETTER: f64 = 6.8;
    let values: Vec<_> = lines[0].1.iter().map(|&(value, _)| value).collect();
    let places = places(&values);
    let margin =
        (20.0 + LETTER * lines.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0) as f64).min(150.0);
    let (x, y) = (|place: f64| 52.0 + (284.0 - margin) * place, |rate: f64| 160.0 - 150.0 * rate);
    let points = |line: &[(&str, Rate)], end: fn(&Rate) -> f64| -> Vec<_> {
        places.iter().map(|&(index, place)| format!("{:.1},{:.1}", x(place), y(end(&line[index].1)))).collect()
    };
    let mut taken = f64::MIN;
    let ticks = places.iter().filter(|&&(index, place)| {
        let half = LETTER * values[index].chars().count() as f64 / 2.0;
        let has_room = x(place) - half > taken;
        taken = if has_room { x(place) + half + 4.0 } else { taken };
        has_room
    });
    let ends: Vec<_> = lines.iter().map(|(_, line)| y(line[places[places.len() - 1].0].1.rate)).collect();
    html! {
        figure {
            figcaption { (title) @if !legend.is_empty() { span.quiet.legend { "Lines: " (legend) } } }
            svg viewBox="0 0 340 185" role="img" aria-label={ "Win rate along the sweep " (title) } {
                @for quarter in 0..=4 {
                    @let level = y(f64::from(quarter) / 4.0);
                    line.grid x1="44" x2=(x(1.0)) y1=(level) y2=(level) {}
                    text x="39" y=(level + 4.0) text-anchor="end" { (quarter * 25) "%" }
                }
                @for &(index, place) in ticks { text.tick x=(format!("{:.1}", x(place))) y="180" text-anchor="middle" { (values[index]) } }
                @for (number, ((name, line), end)) in lines.iter().zip(spread(&ends, 164.0)).enumerate() {
                    @let band: Vec<_> = points(line, |it| it.high).into_iter().chain(points(line, |it| it.low).into_iter().rev()).collect();
                    g class={ "series-" (number) } {
                        polygon points=(band.join(" ")) {}
                        polyline points=(points(line, |it| it.rate).join(" ")) {}
                        @for &(index, place) in &places {
                            @let (value, rate) = &line[index];
                            circle cx=(format!("{:.1}", x(place))) cy=(format!("{:.1}", y(rate.rate))) r="3" { title { (name) " at " (value) ": " (super::text::percent(rate)) } }
                        }
                        text x=(x(1.0) + 8.0) y=(format!("{:.1}", end + 4.0)) { (name) }
                    }
                }
            }
        }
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
                    rect x=(10.0 + index as f64 * width) y=(format!("{:.1}", 103.0 - height)) width=(width - 1.5) height=(format!("{height:.1}")) { title { (count) " fights" } }
                }
                line.grid x1="10" x2="270" y1="103" y2="103" {}
                text x="10" y="119" { (format!("{:.1}", it.min.value / unit)) @if range == 0.0 { " in every fight" } }
                @if range > 0.0 {
                    line.median x1=(format!("{median:.1}")) x2=(format!("{median:.1}")) y1="3" y2="107" {}
                    text x="270" y="119" text-anchor="end" { (format!("{:.1}", it.max.value / unit)) }
                }
            }
        }
    }
}
