//! Named trees, and their expansion at each call.

use indexmap::IndexMap;

use crate::load::document::Section;
use crate::load::limits;
use crate::load::read::args::Args;
use crate::load::read::combine::{Custom, Map};
use crate::load::read::expr::is_word_character;
use crate::load::read::index::{Offer, Scope};
use crate::load::read::problem::Problem;
use crate::load::read::reader::{Call, Reader};
use crate::load::read::shape::Shape;
use crate::load::read::suggest::suggest;
use crate::load::yaml::value::{Data, Span, Value};

#[derive(Default)]
pub struct Template {
    pub key: Value,
    /// Each with its default; nothing marks a required one.
    pub params: IndexMap<String, Value>,
    pub root: Value,
}

pub type Templates = IndexMap<String, Template>;

pub fn keys(args: &mut Args) -> Template {
    let as_written = |shape: fn() -> Shape| Custom(shape, |_: &mut Reader, value: &Value| Some(value.clone()));
    let doc = "Each parameter with its default; `null` marks a required one. `$name` stands for the argument.";
    let params = args.or("params", Map(as_written(|| Shape::Anything)), "{}", doc);
    let root = args.required("root", as_written(|| Shape::Node), "The tree.");
    let root = if args.has("root") { root } else { root.with(Data::Unknown) };
    Template {
        key: Value::default(),
        params: params.into_iter().map(|(key, value)| (key.name().into(), value)).collect(),
        root,
    }
}

pub fn collect(reader: &mut Reader, section: &Section) -> Templates {
    let mut read = |(name, (key, value)): (&String, &(Value, Value))| {
        let template = match value.get("params").or(value.get("root")) {
            Some(_) => Args::read(reader, value, "a tree with parameters", keys),
            None => Template { root: value.clone(), ..Template::default() },
        };
        value
            .get("params")
            .iter()
            .flat_map(|it| it.entries())
            .for_each(|(param, _)| reader.define(param, "parameter", name));
        (name.clone(), Template { key: key.clone(), ..template })
    };
    section.iter().map(&mut read).collect()
}

impl Template {
    pub fn needs_arguments(&self) -> bool {
        self.params.values().any(Value::is_nothing)
    }

    /// Its root with `given` in place of each `$name`. With no `given`, required parameters stay unknown, which lets
    /// a template be checked before anyone calls it.
    pub fn expand(&self, reader: &mut Reader, site: Span, given: Option<&Value>) -> Option<Value> {
        let name = self.key.name();
        let callers: Vec<_> = reader.calls_around(site).map(|call| call.name.as_str()).collect();
        if let Some(first) = callers.iter().position(|caller| *caller == name) {
            let mut cycle: Vec<_> = callers[..=first].iter().rev().copied().collect();
            // Every member of the cycle leads here in turn. Starting from the same one makes them one mistake.
            let sites: Vec<_> =
                std::iter::once(site).chain(reader.calls_around(site).take(first).map(|call| call.site)).collect();
            let earliest = (0..cycle.len()).min_by_key(|&index| cycle[index]).unwrap_or(0);
            cycle.rotate_left(earliest);
            let span = sites[(cycle.len() - earliest) % cycle.len()];
            let problem = Problem::error(
                Span { call: 0, ..span },
                format!("a tree calls itself: {} -> {}", cycle.join(" -> "), cycle[0]),
            );
            return reader.report(problem.help("calls are expanded at load; to loop, use `repeat`"));
        }
        reader.calls.push(Call { name: name.into(), site, has_params: !self.params.is_empty() });
        let mut expansion = Expansion { call: reader.calls.len() as u32, reader, name, arguments: IndexMap::new() };
        expansion.arguments = self.bind(&mut expansion, site, given);
        Some(expansion.copy(&self.root))
    }

    fn bind(&self, expansion: &mut Expansion, site: Span, given: Option<&Value>) -> IndexMap<&str, Value> {
        let (name, mut bound, mut misspelt) = (self.key.name(), IndexMap::new(), Vec::new());
        let names = || self.params.keys().map(String::as_str);
        match (given.filter(|given| !given.is_nothing()), names().next()) {
            (None, _) => {}
            (Some(given), None) => {
                let problem = Problem::error(given.span, format!("`{name}` has no parameters"));
                expansion.reader.report::<()>(problem.help("write its name alone"));
            }
            (Some(given @ Value { data: Data::Map(_), .. }), _) => {
                for (key, value) in given.entries() {
                    expansion.reader.mention(key.span, "parameter", key.name(), || Scope::Of(name.into()));
                    expansion.reader.offer(key, || {
                        let doc = |default: &Value| {
                            if default.is_nothing() {
                                "Required.".into()
                            } else {
                                format!("Default: `{}`", default.flow(80))
                            }
                        };
                        self.params
                            .iter()
                            .filter(|it| given.get(it.0).is_none())
                            .map(move |(param, default)| Offer::new(param, "key", doc(default)))
                    });
                    let Some((param, _)) = self.params.get_key_value(key.name()) else {
                        misspelt.extend(crate::load::read::suggest::closest(key.name(), names()));
                        let problem = Problem::error(key.span, format!("`{name}` has no parameter {}", key.describe()));
                        expansion.reader.report::<()>(problem.maybe_help(suggest(key.name(), names())));
                        continue;
                    };
                    expansion.reader.note_default(value.span, self.params[param].name());
                    bound.insert(param.as_str(), value.clone());
                }
            }
            (Some(given), Some(first)) => _ = bound.insert(first, given.clone()),
        }
        for (param, default) in &self.params {
            if !expansion.reader.spend(1, site) || bound.contains_key(param.as_str()) {
                continue;
            }
            if default.is_nothing() && given.is_some() && !misspelt.contains(&param.as_str()) {
                let problem = Problem::error(site, format!("`{name}` needs `{param}`"));
                expansion.reader.report::<()>(problem.help(format!("write `{name}: {{{param}: ...}}`")));
            }
            bound.insert(
                param,
                if default.is_nothing() { default.with(Data::Unknown) } else { expansion.copy(default) },
            );
        }
        bound
    }
}

struct Expansion<'a> {
    reader: &'a mut Reader,
    name: &'a str,
    call: u32,
    arguments: IndexMap<&'a str, Value>,
}

impl Expansion<'_> {
    /// What the template wrote is marked with this call. Arguments keep the marks of where they were written.
    fn copy(&mut self, value: &Value) -> Value {
        let span = Span { call: self.call, ..value.span };
        let data = match &value.data {
            _ if !self.reader.spend(1, span) => Data::Unknown,
            Data::Text(text) if text.contains('$') => {
                return self.substitute(text, span).unwrap_or(Value::new(span, Data::Unknown));
            }
            Data::List(items) => Data::List(items.iter().map(|item| self.copy(item)).collect()),
            Data::Map(entries) => {
                let entries: Vec<_> = entries.iter().map(|(key, value)| (self.copy(key), self.copy(value))).collect();
                match entries.iter().find(|(key, _)| key.text().is_none()) {
                    Some((key, _)) => self.reader.expected("a name", key).unwrap_or(Data::Unknown),
                    None => Data::Map(entries.into()),
                }
            }
            other => other.clone(),
        };
        Value::new(span, data)
    }

    fn substitute(&mut self, text: &str, span: Span) -> Option<Value> {
        let mut parts = text.split('$');
        let mut result = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let (name, rest) = part.split_at(part.find(|c| !is_word_character(c)).unwrap_or(part.len()));
            if !name.starts_with(|c: char| c.is_alphabetic() || c == '_') {
                result.extend(["$", part]);
                continue;
            }
            self.reader.mention(span, "parameter", name, || Scope::Of(self.name.into()));
            let Some(argument) = self.arguments.get(name) else {
                self.reader.offer(&Value::new(span, Data::Text(name.into())), || {
                    self.arguments.keys().map(|it| Offer::new(it, "parameter", ""))
                });
                let help = suggest(name, self.arguments.keys().copied()).unwrap_or("declare it under `params`".into());
                let problem = Problem::error(span, format!("`{}` has no parameter `{name}`", self.name));
                return self.reader.report(problem.help(help));
            };
            if name.len() + 1 == text.len() {
                return Some(argument.clone());
            }
            match argument.text() {
                // Brackets keep `2 * $x` right when x is `a + b`.
                Some(text) if text.chars().all(|c| is_word_character(c) || c == '.') => result.extend([text, rest]),
                Some(text) => result.extend(["(", text, ")", rest]),
                None => {
                    return self.reader.expected(&format!("a value that can stand inside `{}`", text.trim()), argument);
                }
            }
            if result.len() > limits::EXPRESSION {
                let message = format!("with its arguments, this has more than {} characters", limits::EXPRESSION);
                return self.reader.report(Problem::error(span, message));
            }
        }
        self.reader.spend(result.len() / 16, span).then(|| Value::new(span, Data::Text(result.into())))
    }
}
