//! YAML as a tree of values with positions. Merges, `extends`, templates and `--set` all rewrite this tree.

use std::rc::Rc;

/// Bytes of a file, and the template call in whose expansion they stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub file: u32,
    pub start: u32,
    pub end: u32,
    /// An index into the reader's calls, plus 1; 0 outside any.
    pub call: u32,
}

/// Cloning one copies a pointer.
#[derive(Clone, Debug, Default)]
pub struct Value {
    pub span: Span,
    pub data: Data,
}

#[derive(Clone, Debug, Default)]
pub enum Data {
    /// Nothing was written.
    #[default]
    Empty,
    /// `null` or `~` was.
    Null,
    /// Any other scalar, as typed. Whoever reads it decides its type, so a move may be called `no` or `1`.
    Text(Rc<str>),
    List(Rc<[Value]>),
    /// Every key is text, and no two are equal.
    Map(Rc<[(Value, Value)]>),
    /// A mistake that has been reported, or a parameter of a template that nobody has called. Reading it fails quietly.
    Unknown,
}

impl Value {
    pub fn new(span: Span, data: Data) -> Value {
        Value { span, data }
    }

    pub fn with(&self, data: Data) -> Value {
        Value { span: self.span, data }
    }

    pub fn text(&self) -> Option<&str> {
        if let Data::Text(text) = &self.data { Some(text) } else { None }
    }

    /// The text of a key.
    pub fn name(&self) -> &str {
        self.text().unwrap_or_default()
    }

    pub fn is_nothing(&self) -> bool {
        matches!(self.data, Data::Empty | Data::Null)
    }

    /// Empty unless it is a map.
    pub fn entries(&self) -> &[(Value, Value)] {
        if let Data::Map(entries) = &self.data { entries } else { &[] }
    }

    /// Empty unless it is a list.
    pub fn items(&self) -> &[Value] {
        if let Data::List(items) = &self.data { items } else { &[] }
    }

    pub fn entry(&self, key: &str) -> Option<&(Value, Value)> {
        self.entries().iter().find(|(name, _)| name.name() == key)
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.entry(key).map(|(_, value)| value)
    }

    /// What it is, for the end of "expected a number, found ...".
    pub fn describe(&self) -> String {
        match &self.data {
            Data::Empty | Data::Null | Data::Unknown => "nothing".into(),
            Data::Text(_) => format!("`{}`", self.flow(40)),
            Data::List(items) => format!("a list of {}", items.len()),
            Data::Map(_) => "a map".into(),
        }
    }

    /// On one line, cut short after about `limit` bytes.
    pub fn flow(&self, limit: usize) -> String {
        let mut text = String::new();
        self.write_flow(&mut text, limit);
        if text.len() > limit {
            text.truncate(text.floor_char_boundary(limit));
            text.push_str("...");
        }
        text
    }

    fn write_flow(&self, out: &mut String, limit: usize) {
        let mut write_all = |brackets: [char; 2], parts: &mut dyn Iterator<Item = (Option<&Value>, &Value)>| {
            out.push(brackets[0]);
            for (index, (key, value)) in parts.enumerate() {
                if out.len() > limit {
                    return;
                }
                out.push_str(if index > 0 { ", " } else { "" });
                if let Some(key) = key {
                    key.write_flow(out, limit);
                    out.push_str(": ");
                }
                value.write_flow(out, limit);
            }
            out.push(brackets[1]);
        };
        match &self.data {
            Data::List(items) => write_all(['[', ']'], &mut items.iter().map(|item| (None, item))),
            Data::Map(entries) => write_all(['{', '}'], &mut entries.iter().map(|(key, value)| (Some(key), value))),
            Data::Text(text) => {
                out.extend(text.trim().chars().take(limit + 1).map(|c| if c.is_control() { ' ' } else { c }))
            }
            Data::Empty | Data::Null | Data::Unknown => out.push_str("null"),
        }
    }
}
