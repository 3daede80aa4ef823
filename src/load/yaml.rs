//! Text to values. The only user of serde_yaml.
//!
//! serde_yaml lends a scalar as a slice of the source, which gives its offset, but a number or a boolean only when it is
//! asked for as a string. So a first pass learns which values are scalars, and a second asks for each as a string.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, Visitor};

use super::limits;
use super::reader::{Problem, Reader};
use super::tidy;
use super::value::{Data, Span, Value};

/// `None`, with an error, if the file at `file` is not YAML.
pub fn parse(reader: &mut Reader, file: Span) -> Option<Value> {
    let text = reader.sources[file.file as usize].text.clone();
    if let Some(at) = too_many_brackets(&text) {
        return reader.report(Problem::error(Span { start: at, end: at + 1, ..file }, too_deep()));
    }
    let mut found: Option<Value> = None;
    for (first, second) in serde_yaml::Deserializer::from_str(&text).zip(serde_yaml::Deserializer::from_str(&text)) {
        let mut shapes = Vec::new();
        let surveyed = Survey { shapes: &mut shapes, parsed: &mut reader.parsed, depth: 0 }.deserialize(first);
        let mut build = Build { reader, text: &text, shapes: shapes.into_iter(), last: file };
        match surveyed.and_then(|()| build.deserialize(second)) {
            Err(error) => return reader.report(explain(&error, &text, file)),
            Ok(value) if value.is_nothing() => {}
            Ok(value) if found.is_none() => found = Some(value),
            Ok(value) => {
                let problem = Problem::error(value.span, "a second YAML document starts here");
                return reader
                    .report(problem.help("remove the `---` above, or move this part to a file that you `include`"));
            }
        }
    }
    Some(found.unwrap_or(Value::new(file, Data::Empty)))
}

fn too_deep() -> String {
    format!("lists and maps nest more than {} deep here", limits::NESTING)
}

/// The parser takes time for each open bracket at each token, so a flood of them is refused before it starts.
fn too_many_brackets(text: &str) -> Option<u32> {
    let mut open = 0usize;
    let flooded = text.bytes().position(|byte| {
        open = match byte {
            b'[' | b'{' => open + 1,
            b']' | b'}' => open.saturating_sub(1),
            _ => open,
        };
        open > 10 * limits::NESTING
    });
    flooded.map(|at| at as u32)
}

/// Puts the parser's complaint in a designer's words, where we know its usual cause.
fn explain(error: &serde_yaml::Error, text: &str, file: Span) -> Problem {
    let full = error.to_string();
    let control = || text.find(|c: char| c.is_control() && !c.is_whitespace());
    let at = control()
        .filter(|_| full.contains("control characters"))
        .or(error.location().map(|it| it.index()))
        .unwrap_or(0);
    // A pasted `key:` with such a space reads as text, and the parser complains only on a later line.
    let pasted = text.find(":\u{a0}").filter(|&colon| colon < at && full.contains("mapping values"));
    let at = text.floor_char_boundary(pasted.map_or(at, |colon| colon + 1));
    let span = Span { start: at as u32, end: text.ceil_char_boundary(at + 1) as u32, ..file };
    let line = text[text[..at].rfind('\n').map_or(0, |end| end + 1)..].lines().next().unwrap_or_default();
    let indent = &line[..line.len() - line.trim_start_matches([' ', '\t', '-']).len()];
    let cause = full.split(" at line ").next().unwrap_or(&full);
    let has = |words: &str| cause.contains(words);
    let (message, help) = match cause.split_once(OURS) {
        Some((_, ours)) => return Problem::error(span, ours),
        None if indent.contains('\t') => ("this line is indented with a tab", "YAML indents with spaces only"),
        None if line.contains('\u{a0}') => {
            ("this line has a non-breaking space", "type an ordinary space in its place")
        }
        None if line.starts_with("```") => {
            ("this is a Markdown fence, not YAML", "delete the line, and the one that closes it")
        }
        None if has("control characters") => ("the file holds a control character", "save it as UTF-8 text"),
        None if has("repetition limit") => (ALIASES, "write the repeated part as a template, or with `extends`"),
        None if has("recursion limit") => return Problem::error(span, too_deep()),
        None if has("unknown anchor") => {
            ("no `&anchor` of this name comes before it", "mark a value above with `&name`, or correct the name")
        }
        None if has("mapping values are not allowed") => (
            "a `key:` cannot start here",
            "check its indentation, and that the line above has its colon; on one line, write `a: {b: c}`",
        ),
        None if has("expected ',' or ']'") => {
            ("a `[` is still open here", "close it, or put a comma between its items")
        }
        None if has("expected ',' or '}'") => {
            ("a `{` is still open here", "close it, or put a comma between its entries")
        }
        None if has("expected key") || has("expected '-'") => {
            ("this does not line up with the lines above it", "check its indentation and its `-`")
        }
        None if has("could not find expected ':'") => {
            ("the key before this has no colon", "write `key: value`, with a space after the colon")
        }
        None if has("end of stream") => ("a quote is still open at the end of the file", "close it"),
        None => return Problem::error(span, format!("this is not valid YAML: {cause}")),
    };
    let problem = Problem::error(span, message).help(help);
    match opened_at(&full, text).filter(|&start| start != at && message.contains("open") | message.contains("colon")) {
        Some(start) => problem.note(Span { start: start as u32, end: start as u32 + 1, ..file }, "it starts here"),
        None => problem,
    }
}

/// The second position in "... at line 3 column 1, while parsing a flow mapping at line 2 column 8".
fn opened_at(message: &str, text: &str) -> Option<usize> {
    let (line, column) = message.split_once(", while ")?.1.split_once(" at line ")?.1.split_once(" column ")?;
    let start: usize = text.split_inclusive('\n').take(line.parse::<usize>().ok()?.checked_sub(1)?).map(str::len).sum();
    text[start..].char_indices().nth(column.parse::<usize>().ok()?.checked_sub(1)?).map(|(offset, _)| start + offset)
}

/// Marks a message of ours, to which serde_yaml adds a path in front and a position behind.
const OURS: &str = "\u{1}";
const ALIASES: &str = "aliases expand to more than one load allows";

fn refuse<T, E: de::Error>(message: impl fmt::Display) -> Result<T, E> {
    Err(E::custom(format_args!("{OURS}{message}")))
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    /// An empty document, which cannot be asked for as a string.
    Void,
    Null,
    Scalar,
    List,
    Map,
}

/// The first pass: lists the shape of each value in order, and enforces the limits before anything is built.
struct Survey<'a> {
    shapes: &'a mut Vec<Shape>,
    parsed: &'a mut (usize, usize),
    depth: usize,
}

impl Survey<'_> {
    fn note<E: de::Error>(&mut self, shape: Shape, bytes: usize) -> Result<(), E> {
        self.shapes.push(shape);
        *self.parsed = (self.parsed.0 + 1, self.parsed.1 + bytes);
        if self.parsed.0 > limits::VALUES || self.parsed.1 > limits::VALUE_BYTES {
            refuse(ALIASES)
        } else if self.depth > limits::NESTING {
            refuse(too_deep())
        } else {
            Ok(())
        }
    }

    fn inner(&mut self) -> Survey<'_> {
        Survey { shapes: self.shapes, parsed: self.parsed, depth: self.depth + 1 }
    }
}

impl<'de> DeserializeSeed<'de> for Survey<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! scalars {
    ($($visit:ident: $type:ty),*) => {$(
        fn $visit<E: de::Error>(mut self, _: $type) -> Result<(), E> {
            self.note(Shape::Scalar, 0)
        }
    )*};
}

impl<'de> Visitor<'de> for Survey<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_i128: i128, visit_u128: u128, visit_f64: f64);

    fn visit_str<E: de::Error>(mut self, text: &str) -> Result<(), E> {
        self.note(Shape::Scalar, text.len())
    }

    fn visit_unit<E: de::Error>(mut self) -> Result<(), E> {
        self.note(Shape::Null, 0)
    }

    fn visit_none<E: de::Error>(mut self) -> Result<(), E> {
        self.note(Shape::Void, 0)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        self.note(Shape::List, 0)?;
        while items.next_element_seed(self.inner())?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<(), A::Error> {
        self.note(Shape::Map, 0)?;
        while entries.next_key_seed(self.inner())?.is_some() {
            entries.next_value_seed(self.inner())?;
        }
        Ok(())
    }

    fn visit_enum<A: EnumAccess<'de>>(self, _: A) -> Result<(), A::Error> {
        refuse("YAML reads a leading `!` as a tag; write `not x` in an expression, and `name: value` for a node")
    }
}

/// The second pass.
struct Build<'a> {
    reader: &'a mut Reader,
    text: &'a str,
    shapes: std::vec::IntoIter<Shape>,
    /// The latest scalar with an offset. One without, such as a folded string, takes its span, which is its key's.
    last: Span,
}

impl<'de> DeserializeSeed<'de> for &mut Build<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        match self.shapes.next().unwrap_or(Shape::Void) {
            Shape::Void => Ok(Value::new(self.last, Data::Empty)),
            Shape::List | Shape::Map => deserializer.deserialize_any(self),
            Shape::Scalar => deserializer.deserialize_str(self),
            Shape::Null => {
                let value = deserializer.deserialize_str(self)?;
                Ok(value.with(if value.name().is_empty() { Data::Empty } else { Data::Null }))
            }
        }
    }
}

/// Like the above, but a key is text even if it reads `null`.
struct Key<'a, 'b>(&'a mut Build<'b>);

impl<'de> DeserializeSeed<'de> for Key<'_, '_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        if let Some(shape @ Shape::Null) = self.0.shapes.as_mut_slice().first_mut() {
            *shape = Shape::Scalar;
        }
        self.0.deserialize(deserializer)
    }
}

impl<'de> Visitor<'de> for &mut Build<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Value, E> {
        let start = text.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        if start < self.text.len() && !text.is_empty() {
            self.last = Span { start: start as u32, end: (start + text.len()) as u32, ..self.last };
        }
        // The first pass could not see how long a number is.
        if text.len() > limits::NAME && text.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c)) {
            self.reader.parsed.1 += text.len();
            if self.reader.parsed.1 > limits::VALUE_BYTES {
                return refuse(ALIASES);
            }
        }
        Ok(Value::new(self.last, Data::Text(text.into())))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let (before, mut items) = (self.last, Vec::new());
        while let Some(item) = access.next_element_seed(&mut *self)? {
            items.push(item);
        }
        Ok(tidy::list(self.reader, before, items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let (before, mut entries) = (self.last, Vec::new());
        while let Some(key) = access.next_key_seed(Key(self))? {
            entries.push((key, access.next_value_seed(&mut *self)?));
        }
        Ok(tidy::map(self.reader, before, entries))
    }
}
