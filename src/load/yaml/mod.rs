//! Text to values, in one pass over the events of a YAML parser.

pub mod flow;
pub mod value;

mod normalise;
mod syntax_errors;

use std::collections::HashMap;

use granit_parser::{ErrorKind, Event, Parser, ScalarStyle, StrInput};

pub use self::normalise::decimal_comma;
use self::syntax_errors::{explain, too_deep};
use super::limits;
use super::read::reader::Reader;
use super::yaml::value::{Data, Span, Value};
use crate::load::read::problem::Problem;

/// `None`, with an error, if the file at `file` is not YAML.
pub fn parse(reader: &mut Reader, file: Span) -> Option<Value> {
    let text = without_tight_comments(&reader.sources[file.file as usize].text);
    let parser = Parser::new_from_str(&text);
    let mut builder =
        Builder { reader, text: &text, parser, anchors: HashMap::new(), last: file, open: file, deepest: 0 };
    builder.only_document(file).map_or_else(|problem| reader.report(*problem), Some)
}

/// The lines of comment that stand right above the key, as one paragraph.
pub fn comment_above(text: &str, key: Span) -> String {
    let mut above = text[..key.start as usize].rsplit('\n');
    let starts_its_line = above.next().is_some_and(|it| it.trim().is_empty());
    let lines: Vec<_> = above.map_while(|line| line.trim().strip_prefix('#').filter(|_| starts_its_line)).collect();
    lines.into_iter().rev().map(str::trim).collect::<Vec<_>>().join(" ")
}

/// Blanks each comment with no space before it, as in `[a]# b`, which YAML forbids and most parsers allow. Only the
/// parser can tell one from quoted text, so each costs a pass, and past this many they are errors.
fn without_tight_comments(text: &str) -> String {
    const MOST: usize = 100;
    let mut text = text.to_owned();
    let suspects =
        text.match_indices('#').filter(|&(at, _)| text[..at].ends_with([']', '}', '[', '{', ',', '"', '\'']));
    for _ in 0..suspects.take(MOST).count() {
        let error = Parser::new_from_str(&text).find_map(Result::err);
        let at =
            error.filter(|it| *it.kind() == ErrorKind::CommentNotSeparated).and_then(|it| it.marker().byte_offset());
        let Some(at) = at else { break };
        let length = text[at..].find(['\n', '\r']).unwrap_or(text.len() - at);
        text.replace_range(at..at + length, &" ".repeat(length));
    }
    text
}

type Parsed<T = Value> = Result<T, Box<Problem>>;

/// A value that aliases can repeat. They share it, and are charged for what it would take written out.
struct Anchored {
    value: Value,
    values: usize,
    bytes: usize,
    height: usize,
}

struct Builder<'a> {
    reader: &'a mut Reader,
    text: &'a str,
    parser: Parser<'a, StrInput<'a>>,
    anchors: HashMap<usize, Anchored>,
    /// The latest scalar. A value that was left out takes its span, which is its key's.
    last: Span,
    /// The start of the innermost list or map that is not finished.
    open: Span,
    /// The greatest depth within the value that is being built.
    deepest: usize,
}

impl<'a> Builder<'a> {
    fn only_document(&mut self, file: Span) -> Parsed {
        let mut found = None;
        loop {
            let (event, span) = self.next_event()?;
            if matches!(event, Event::StreamEnd { .. }) {
                return Ok(found.unwrap_or(Value::new(file, Data::Empty)));
            } else if event.is_node() {
                let value = self.node(event, span, 0)?;
                if !value.is_nothing() && found.replace(value.clone()).is_some() {
                    let problem = Problem::error(value.span, "a second YAML document starts here");
                    return Err(problem
                        .help("remove the `---` above, or move this part to a file that you `include`")
                        .into());
                }
            }
        }
    }

    fn next_event(&mut self) -> Parsed<(Event<'a>, Span)> {
        let Some(next) = self.parser.next_event() else { return Ok((Event::stream_end(), self.last)) };
        let (event, span) = next.map_err(|error| explain(&error, self.text, self.open))?;
        let bytes = span.byte_range().unwrap_or_default();
        Ok((event, Span { start: bytes.start as u32, end: bytes.end as u32, ..self.last }))
    }

    /// The value that `event` begins.
    fn node(&mut self, event: Event, span: Span, depth: usize) -> Parsed {
        if let Some(id) = event.alias_id() {
            // An anchor that is not finished yet would hold itself.
            let Some(Anchored { value, values, bytes, height }) = self.anchors.get(&id) else {
                return Err(too_deep(span).into());
            };
            let value = value.clone();
            return self.charge(*values, *bytes, depth + height, span).map(|()| value);
        } else if event.tag().is_some_and(|tag| !tag.is_yaml_core_schema()) {
            let start = self.text[..span.start as usize].rfind('!').map_or(span.start, |at| at as u32);
            let message =
                "YAML reads a leading `!` as a tag; write `not x` in an expression, and `name: value` for a node";
            return Err(Problem::error(Span { start, end: start + 1, ..span }, message).into());
        }
        let (before, deepest_outside) = (self.reader.parsed, std::mem::take(&mut self.deepest));
        self.charge(1, event.scalar().map_or(0, |(text, _)| text.len()), depth, span)?;
        let value = match event.scalar() {
            Some((text, style)) => {
                self.scalar(text, style, event.tag().is_some_and(|it| it.is_yaml_core_schema_tag("str")), span)
            }
            None => self.collection(matches!(event, Event::MappingStart { .. }), span, depth)?,
        };
        if let Some(id) = event.anchor_id() {
            let (values, bytes) = (self.reader.parsed.0 - before.0, self.reader.parsed.1 - before.1);
            self.anchors.insert(id, Anchored { value: value.clone(), values, bytes, height: self.deepest - depth });
        }
        self.deepest = self.deepest.max(deepest_outside);
        Ok(value)
    }

    fn charge(&mut self, values: usize, bytes: usize, depth: usize, span: Span) -> Parsed<()> {
        let parsed = &mut self.reader.parsed;
        (*parsed, self.deepest) = ((parsed.0 + values, parsed.1 + bytes), self.deepest.max(depth));
        if parsed.0 > limits::VALUES || parsed.1 > limits::VALUE_BYTES {
            let problem = Problem::error(span, "aliases expand to more than one load allows");
            return Err(problem.help("write the repeated part as a template, or with `extends`").into());
        }
        if depth > limits::NESTING { Err(too_deep(span).into()) } else { Ok(()) }
    }

    fn scalar(&mut self, text: &str, style: ScalarStyle, is_tagged_text: bool, span: Span) -> Value {
        let is_plain = matches!(style, ScalarStyle::Plain { .. }) && !is_tagged_text;
        if matches!(style, ScalarStyle::Plain { implicit: true, .. }) {
            return Value::new(self.last, Data::Empty);
        }
        let has_quotes =
            matches!(style, ScalarStyle::SingleQuoted { .. } | ScalarStyle::DoubleQuoted { .. }) && !text.is_empty();
        self.last = if has_quotes { Span { start: span.start + 1, end: span.end - 1, ..span } } else { span };
        let is_null = is_plain && ["~", "null", "Null", "NULL"].contains(&text);
        Value::new(self.last, if is_null { Data::Null } else { Data::Text(text.into()) })
    }

    fn collection(&mut self, is_map: bool, start: Span, depth: usize) -> Parsed {
        let mut parts = Vec::new();
        let whole = loop {
            self.open = start;
            let (event, span) = self.next_event()?;
            if !event.is_node() {
                break Span { end: span.end, ..start };
            }
            let part = self.node(event, span, depth + 1)?;
            // A key is text even if it reads `null`.
            let is_null_key = is_map && parts.len() % 2 == 0 && matches!(part.data, Data::Null);
            let written = || self.text[part.span.start as usize..part.span.end as usize].into();
            parts.push(if is_null_key { part.with(Data::Text(written())) } else { part });
        };
        if !is_map {
            return Ok(normalise::list(self.reader, whole, parts));
        }
        let mut parts = parts.into_iter();
        Ok(normalise::map(self.reader, whole, std::iter::from_fn(|| parts.next().zip(parts.next())).collect()))
    }
}
