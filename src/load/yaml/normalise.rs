//! Finishes each list and map that the parser gives: merges `<<`, and catches what YAML accepts but nobody meant.

use indexmap::IndexMap;

use crate::load::read::problem::Problem;
use crate::load::read::reader::Reader;
use crate::load::yaml::value::{Data, Span, Value};

/// How many more brackets it opens than it closes.
fn open_brackets(text: &str) -> isize {
    text.bytes().map(|byte| isize::from(byte == b'(') - isize::from(byte == b')')).sum()
}

/// In `{n: min(a, b)}` and `[if: min(a, b)]`, YAML ends the expression at the comma.
fn is_split(reader: &Reader, head: &Value, tail: &Value) -> bool {
    let head = head.entries().last().map_or(head, |(_, value)| value);
    let is_quoted =
        |it: &Value| reader.sources[it.span.file as usize].text[..it.span.start as usize].ends_with(['"', '\'']);
    open_brackets(head.name()) > 0 && open_brackets(tail.name()) < 0 && !is_quoted(head) && !is_quoted(tail)
}

fn report_split(reader: &mut Reader, head: &mut Value, tail: &Value) {
    let whole = head.entries().last().map_or(&*head, |(_, value)| value);
    let problem = Problem::error(Span { end: tail.span.end, ..whole.span }, "YAML splits this expression at its comma");
    reader.report::<()>(problem.help(format!("put it in quotes: \"{}, {}\"", whole.flow(80), tail.flow(80))));
    head.data = Data::Unknown;
}

/// In `{reach: 1,5}`, YAML sees a key called `5`.
fn is_decimal_comma(whole: &Value, key: &Value) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    whole.name().ends_with(is_digit) && key.name().starts_with(is_digit) && key.span.start == whole.span.end + 1
}

pub fn decimal_comma(span: Span, text: &str) -> Problem {
    let problem = Problem::error(span, format!("`{text}` has a comma in it"));
    let is_grouped = text.rsplit(',').next().is_some_and(|last| last.len() == 3) && !text.starts_with("0,");
    let (point, plain) = (text.replace(',', "."), text.replace(',', ""));
    problem.help(if is_grouped {
        format!("write `{plain}` or `{point}`")
    } else {
        format!("write `{point}`, with a decimal point")
    })
}

/// From the first part to the last, if they stand in that order in one file. An alias can stand anywhere.
/// With no parts, it is the `whole`.
fn cover(whole: Span, first: Option<Span>, last: Option<Span>) -> Span {
    let first = first.unwrap_or(whole);
    Span { end: last.map_or(first.end, |last| last.end.max(first.end)), ..first }
}

pub fn list(reader: &mut Reader, whole: Span, items: Vec<Value>) -> Value {
    let span = cover(whole, items.first().map(|it| it.span), items.last().map(|it| it.span));
    let mut kept: Vec<Value> = Vec::with_capacity(items.len());
    for item in items {
        match kept.last_mut() {
            Some(head) if is_split(reader, head, &item) => report_split(reader, head, &item),
            _ => kept.push(item),
        }
    }
    Value::new(span, Data::List(kept.into()))
}

pub fn map(reader: &mut Reader, whole: Span, entries: Vec<(Value, Value)>) -> Value {
    let span = cover(whole, entries.first().map(|it| it.0.span), entries.last().map(|it| it.1.span));
    let mut kept: IndexMap<std::rc::Rc<str>, (Value, Value)> = IndexMap::with_capacity(entries.len());
    let mut merged = Vec::new();
    for (key, value) in entries {
        let Data::Text(name) = &key.data else {
            let help = "a key is a name; `{{x}}` has one pair of braces too many";
            reader.expected_with::<()>("a key", &key, matches!(key.data, Data::Map(_)).then(|| help.into()));
            continue;
        };
        let previous = kept.last_mut().map(|(_, (_, value))| value).filter(|_| matches!(value.data, Data::Empty));
        match previous {
            Some(head) if is_split(reader, head, &key) => report_split(reader, head, &key),
            Some(whole) if is_decimal_comma(whole, &key) => {
                let text = format!("{},{}", whole.flow(40), key.flow(40));
                reader.report::<()>(decimal_comma(Span { end: key.span.end, ..whole.span }, &text));
                whole.data = Data::Unknown;
            }
            _ if &**name == "<<" => merged.push(value),
            _ => match kept.get(name) {
                Some((first, _)) => {
                    let problem = Problem::error(key.span, format!("{} is written twice", key.describe()));
                    reader.report::<()>(problem.note(first.span, "first here").help("keep one, or rename the other"));
                }
                None => _ = kept.insert(name.clone(), (key, value)),
            },
        }
    }
    for source in
        merged.iter().flat_map(|it| if let Data::List(all) = &it.data { all } else { std::slice::from_ref(it) })
    {
        if !matches!(source.data, Data::Map(_)) {
            reader.expected::<()>("a map to merge, such as `*name`", source);
        }
        for (key, value) in source.entries() {
            kept.entry(key.name().into()).or_insert_with(|| (key.clone(), value.clone()));
        }
    }
    Value::new(span, Data::Map(kept.into_values().collect()))
}
