//! Makes half-typed YAML valid, without moving any of it, so that the rest of a file can still be read.

use std::ops::Range;

use crate::load::read::index::CURSOR;
use crate::load::read::reader::Reader;
use crate::load::yaml;

fn is_valid(text: &str) -> bool {
    let mut reader = Reader::default();
    let file = reader.add_source("", text, false);
    yaml::parse(&mut reader, file).is_some()
}

/// The ranges of the top-level lines and of the definitions under them, each with all that belongs to it.
fn chunks(text: &str) -> Vec<Range<usize>> {
    let (mut starts, mut at, mut depth) = (vec![0], 0, None);
    for line in text.split_inclusive(['\n', '\r']) {
        let words = line.trim_start_matches(' ');
        let indent = line.len() - words.len();
        if !words.trim().is_empty() && !words.starts_with(['#', '-', ']', '}']) {
            depth = if indent == 0 { None } else { depth.or(Some(indent)) };
            starts.extend((indent <= depth.unwrap_or(0)).then_some(at));
        }
        at += line.len();
    }
    starts.iter().zip(starts.iter().skip(1).chain([&text.len()])).map(|(&start, &end)| start..end).collect()
}

/// What would close the quotes and the brackets that are open at the end of the text.
fn closers(text: &str) -> String {
    let (mut open, mut is_comment, mut last) = (Vec::new(), false, ' ');
    for c in text.chars() {
        match (open.last(), c) {
            _ if is_comment => is_comment = !"\r\n".contains(c),
            (Some(&end), _) if end == c => _ = open.pop(),
            (Some('"' | '\''), _) => {}
            (_, '#') => is_comment = last.is_whitespace(),
            (_, '"' | '\'') if !last.is_alphanumeric() => open.push(c),
            (_, '[') => open.push(']'),
            (_, '{') => open.push('}'),
            _ => {}
        }
        last = c;
    }
    open.into_iter().rev().collect()
}

/// Spaces of the same length, on the same lines.
fn blank(text: &str) -> String {
    text.bytes().map(|byte| if b"\r\n".contains(&byte) { byte as char } else { ' ' }).collect()
}

/// A definition that is not valid, as one that is. With the cursor in it, that is kept, and its length may change.
fn mend(chunk: &str) -> String {
    let Some(end) = chunk.find(CURSOR).map(|at| at + CURSOR.len()) else {
        let name = chunk
            .find(':')
            .map(|at| &chunk[..=at])
            .filter(|it| !it.trim().contains(['\n', '\r']) && is_valid(it))
            .unwrap_or_default();
        return name.to_owned() + &blank(&chunk[name.len()..]);
    };
    let line_end = chunk[end..].find(['\r', '\n']).map_or(chunk.len(), |at| end + at);
    let closed = |at: usize, rest: &str| format!("{}{}{rest}", &chunk[..at], closers(&chunk[..at]));
    let attempts = [
        closed(line_end, &chunk[line_end..]),
        closed(end, &chunk[line_end..]),
        closed(end, "\n"),
        format!("{}:\n", &chunk[..end]),
    ];
    attempts.into_iter().find(|it| is_valid(it)).unwrap_or_else(|| blank(chunk))
}

pub fn repaired(text: &str) -> String {
    if is_valid(text) {
        return text.into();
    }
    chunks(text)
        .into_iter()
        .map(|it| &text[it])
        .map(|chunk| if is_valid(chunk) { chunk.into() } else { mend(chunk) })
        .collect()
}

/// The word that ends at that offset or lies round it, and the text with [`CURSOR`] in its place.
/// `None` in a comment.
pub fn with_cursor(text: &str, at: usize) -> Option<(Range<usize>, String)> {
    let is_part = |c: char| c.is_alphanumeric() || "_.".contains(c);
    let (before, after) = (text.get(..at)?.trim_end_matches(is_part), text[at..].trim_start_matches(is_part));
    let line = before.rsplit(['\r', '\n']).next().unwrap_or_default();
    if line.starts_with('#') || line.contains(" #") {
        return None;
    }
    let rest_of_line = after.split(['\r', '\n', '#']).next().unwrap_or_default();
    let is_in_brackets = || chunks(before).last().is_some_and(|it| !closers(&before[it.clone()]).is_empty());
    // A word alone on its line is the start of a key.
    let colon = if line.trim().is_empty() && rest_of_line.trim().is_empty() && !is_in_brackets() { ": " } else { "" };
    let space = if before.ends_with(':') { " " } else { "" };
    Some((before.len()..text.len() - after.len(), format!("{before}{space}{CURSOR}{colon}{after}")))
}
