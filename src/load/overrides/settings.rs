//! The values that a path names, and where in the files each would be written.

use std::ops::Range;

use super::apply::{Found, whole};
use super::wildcards::resolve_numbers;
use crate::load::document::Document;
use crate::load::read::reader::Reader;
use crate::load::yaml::value::{Data, Span, Value};

/// One value of the content.
#[derive(Clone, Debug)]
pub struct Setting {
    /// With no `*`.
    pub path: String,
    /// As it is written or inherited.
    pub text: Option<String>,
    /// Where a new value goes, or why it can go nowhere.
    pub splice: Result<Splice, String>,
}

/// An edit of a file, but for the value.
#[derive(Clone, Debug)]
pub struct Splice {
    /// The file's path.
    pub file: String,
    /// The bytes to replace, in its text as UTF-8 with no byte-order mark.
    pub range: Range<usize>,
    /// What goes before the value and after it.
    pub around: [String; 2],
}

pub(crate) fn settings(reader: &mut Reader, document: &Document, pattern: &str) -> Option<Vec<Setting>> {
    let found = resolve_numbers(reader, document, pattern)?;
    let setting = |(path, found): (String, Found)| Setting {
        splice: splice(reader, document, &path, &found.trail),
        text: found.value.map(|it| it.flow(200)),
        path,
    };
    Some(found.into_iter().map(setting).collect())
}

fn splice(reader: &Reader, document: &Document, path: &str, trail: &[String]) -> Result<Splice, String> {
    let mut steps = path.split('.').map(str::trim);
    let section = &document.sections[steps.next().unwrap_or_default()];
    let (index, _, (key, own)) = section.get_full(steps.next().unwrap_or_default()).ok_or("it is in no definition")?;
    if reader.is_built_in(key.span) {
        return Err(format!("{} is a built-in tree; give the value where the tree is called", key.describe()));
    }
    let source = &reader.sources[key.span.file as usize];
    let at = |range: Range<u32>, before: String, after: String| {
        Ok(Splice {
            file: source.name.to_string(),
            range: range.start as usize..range.end as usize,
            around: [before, after],
        })
    };
    let (mut value, mut inherited, mut position) = (own, Some(whole(section, index)), key.span);
    for (depth, step) in trail.iter().map(Some).chain([None]).enumerate() {
        // An alias has the place of its anchor, which comes before it.
        if value.span.start < position.start {
            return Err("it comes of an alias, which others may share; write it out there, or vary the anchor's".into());
        }
        let Some(step) = step else { break };
        let item = step.parse().ok().and_then(|index: usize| value.items().get(index)).map(|it| (value.span, it));
        let entry =
            value.entry(step).filter(|(key, _)| key.span.start >= value.span.start).map(|(key, it)| (key.span, it));
        inherited = inherited.and_then(|it| it.get(step).cloned());
        let Some(inner) = item.or(entry) else {
            let rest = &trail[depth..];
            let is_one_piece = rest.iter().any(|it| ["tree", "rules"].contains(&&**it) || it.parse::<usize>().is_ok());
            return match value.data {
                _ if is_one_piece && inherited.is_some() => {
                    Err("it is inside a tree or a list that is inherited whole; vary the parent's".into())
                }
                Data::Map(_) | Data::Empty => {
                    add_key(&source.text, value, rest).and_then(|(to, [before, after])| at(to..to, before, after))
                }
                _ => Err(format!(
                    "{} is written with no map to add `{step}` to; write the key once by hand",
                    value.describe()
                )),
            };
        };
        (position, value) = inner;
    }
    match value.data {
        Data::Text(_) | Data::Null => at(value.span.start..value.span.end, String::new(), String::new()),
        _ => Err("no number is written there".into()),
    }
}

/// Where a new key goes in a map, and what stands before its value and after it. `steps` lead from the map to the value.
fn add_key(text: &str, map: &Value, steps: &[String]) -> Result<(u32, [String; 2]), String> {
    let (open, close) = (steps.join(": {") + ": ", "}".repeat(steps.len() - 1));
    let Span { start, end, .. } = map.span;
    let (before, after) = (&text[..start as usize], &text[end as usize..]);
    if let Data::Empty = map.data {
        // Its place is its key's.
        let colon = after.find(':').ok_or("its definition is empty; write `{}` there")?;
        return Ok((end + colon as u32 + 1, [format!(" {{{open}"), close + "}"]));
    } else if map.entries().is_empty() {
        return Ok((start + 1, [open, close]));
    }
    let is_plain =
        |it: &Value| it.span.start > start && it.text() == text.get(it.span.start as usize..it.span.end as usize);
    let is_quoted = |it: &Value| text[it.span.end as usize..].starts_with(['"', '\'']);
    let last = map.entries().iter().map(|it| &it.1).rfind(|it| it.text().is_some() && is_plain(it) && !is_quoted(it));
    if before.trim_end().ends_with('{') {
        return Ok(last
            .map_or((start, [open.clone(), close.clone() + ", "]), |it| (it.span.end, [format!(", {open}"), close])));
    }
    let newline = ["\r\n", "\n", "\r"].into_iter().find(|it| text.contains(it)).unwrap_or("\n");
    let next_line = newline.to_owned() + &" ".repeat(before.chars().rev().take_while(|c| !"\r\n".contains(*c)).count());
    let Some(last) = last else { return Ok((start, [open, close + &next_line])) };
    let rest_of_line = text[last.span.end as usize..].split(['\r', '\n']).next().unwrap_or_default();
    Ok((last.span.end + rest_of_line.len() as u32, [next_line + &open, close]))
}
