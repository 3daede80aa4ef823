//! Paths with a `*`, which name several values, and factors such as `x1.5`, which scale what is there.

use super::apply::{Found, find, parts, whole};
use super::quantity::Quantity;
use crate::load::document::Document;
use crate::load::read::problem::Problem;
use crate::load::read::reader::Reader;
use crate::load::yaml::value::{Span, Value};

/// The most values that one path may name.
const MOST: usize = 1000;

fn matches(pattern: &str, name: &str) -> bool {
    let mut pieces = pattern.split('*');
    let (first, last) = (pieces.next().unwrap_or_default(), pieces.next_back());
    let Some(last) = last else { return name == first };
    let middle = name.strip_prefix(first).and_then(|it| it.strip_suffix(last));
    middle.and_then(|middle| pieces.try_fold(middle, |rest, piece| rest.split_once(piece).map(|it| it.1))).is_some()
}

pub fn refuse<T>(reader: &mut Reader, text: &str, cause: String, fix: &str) -> Option<T> {
    let span = Span { end: text.len() as u32, ..reader.add_source("--set", text, false) };
    reader.report(Problem::error(span, cause).help(fix))
}

/// The paths that the pattern stands for. Those whose value is left at its default count only if all are.
pub fn resolve(reader: &mut Reader, document: &Document, pattern: &str) -> Option<Vec<(String, Found)>> {
    let steps: Vec<_> = pattern.split('.').map(str::trim).collect();
    let (Some(section), true) = (document.sections.get(steps[0]), pattern.contains('*')) else {
        return find(reader, document, pattern).map(|found| vec![(pattern.trim().into(), found)]);
    };
    let names = section.keys().enumerate().filter(|(_, name)| matches(steps[1], name));
    let mut paths: Vec<_> =
        names.map(|(index, name)| (format!("{}.{name}", steps[0]), Some(whole(section, index)))).collect();
    for &step in &steps[2..] {
        let below = |(path, value): (String, Option<Value>)| -> Vec<_> {
            let inner = value.iter().flat_map(parts).filter(|(name, _)| matches(step, name));
            let inner: Vec<_> = inner.map(|(name, part)| (format!("{path}.{name}"), Some(part.clone()))).collect();
            if inner.is_empty() && !step.contains('*') { vec![(format!("{path}.{step}"), None)] } else { inner }
        };
        paths = paths.into_iter().flat_map(below).collect();
    }
    let mut found: Vec<_> = paths
        .into_iter()
        .filter_map(|(path, _)| find(&mut Reader::default(), document, &path).map(|it| (path, it)))
        .collect();
    if found.iter().any(|it| it.1.value.is_some()) {
        found.retain(|it| it.1.value.is_some());
    }
    match found.len() {
        0 => refuse(reader, pattern, "this path names nothing".into(), "a `*` stands for any part of one step"),
        1..=MOST => Some(found),
        count => {
            refuse(reader, pattern, format!("this path names {count} values, and the most is {MOST}"), "narrow it")
        }
    }
}

/// As [`resolve`], with each item of a list, such as the ends of a range, as a value of its own.
pub fn resolve_numbers(reader: &mut Reader, document: &Document, pattern: &str) -> Option<Vec<(String, Found)>> {
    let items = |(path, found): (String, Found)| match found.value.as_ref().map_or(&[][..], Value::items) {
        [] => vec![(path, found)],
        items => {
            let trail = |index: usize| [&found.trail[..], &[index.to_string()]].concat();
            let item = |(index, it): (usize, &Value)| {
                (format!("{path}.{index}"), Found { trail: trail(index), value: Some(it.clone()) })
            };
            items.iter().enumerate().map(item).collect()
        }
    };
    Some(resolve(reader, document, pattern)?.into_iter().flat_map(items).collect())
}

/// Plain assignments, each with whether it came of a factor.
pub fn expand(reader: &mut Reader, document: &Document, assignment: &str) -> Vec<(String, bool)> {
    let (path, text) = assignment.split_once('=').unwrap_or((assignment, ""));
    let number = |found: &Found| Quantity::parse(found.value.as_ref()?.text()?);
    // A move may be called `x2`.
    let is_a_name = |it: &(String, Found)| it.1.value.is_some() && number(&it.1).is_none();
    let scaled = Quantity::factor(text).zip(resolve_numbers(&mut Reader::default(), document, path));
    if let Some((factor, all)) = scaled.filter(|(_, all)| !all.iter().all(is_a_name)) {
        let scale = |(path, found): (String, Found)| match number(&found) {
            Some(it) => Some((format!("{path}={}", it.resized(it.size() * factor)), true)),
            None => refuse(
                reader,
                assignment,
                format!("`{path}` has no number written to scale"),
                "give it one, in the file or here",
            ),
        };
        return all.into_iter().filter_map(scale).collect();
    } else if !path.contains('*') || text.trim().is_empty() {
        return vec![(assignment.into(), false)];
    }
    resolve(reader, document, path).into_iter().flatten().map(|(path, _)| (format!("{path}={text}"), false)).collect()
}

#[test]
fn a_star_stands_for_any_part_of_a_name() {
    let hits = |pattern| ["jab_1", "jab_", "a_jab_1", "jab"].map(|name| matches(pattern, name));
    assert_eq!(hits("jab_*"), [true, true, false, false]);
    assert_eq!(hits("*ab*1"), [true, false, true, false]);
    assert_eq!(hits("jab*ab"), [false; 4]);
}
