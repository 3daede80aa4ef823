//! Reads a file and all that it includes into one set of sections.

use std::collections::HashSet;
use std::io;

use indexmap::IndexMap;

use super::files::Files;
use super::read::index::Offer;
use super::read::kind::{Kind, Text};
use super::read::reader::Reader;
use super::read::suggest::suggest;
use super::yaml::value::{Data, Span, Value};
use super::{limits, yaml};
use crate::load::read::problem::Problem;
use crate::name;
use crate::world::Sources;

/// The definitions of one section by name: each with its key, then its value. The root file's come first.
pub type Section = IndexMap<String, (Value, Value)>;

pub struct Document {
    pub sections: IndexMap<&'static str, Section>,
    pub sources: Sources,
    /// Those that could not be read, too.
    pub files: Vec<String>,
    /// False if a file is missing or is not YAML. Its names would then be missed everywhere, so checking stops.
    pub is_whole: bool,
}

struct Gathering<'a> {
    reader: &'a mut Reader,
    files: &'a mut dyn Files,
    document: Document,
    seen: HashSet<String>,
    /// The files whose includes are being read.
    open: Vec<String>,
    bytes: usize,
}

impl Document {
    /// `std` is the text of the built-in trees, which any file may replace.
    pub fn read(
        reader: &mut Reader,
        files: &mut dyn Files,
        root: &str,
        sections: &[&'static str],
        std: &str,
    ) -> Document {
        let sections = sections.iter().map(|&name| (name, Section::new())).collect();
        let sources = Sources { std: std.into(), ..Sources::default() };
        let document = Document { sections, sources, files: Vec::new(), is_whole: true };
        let mut gathering = Gathering { reader, files, document, seen: HashSet::new(), open: Vec::new(), bytes: 0 };
        let root = gathering.files.find("", root);
        gathering.include(root, None);
        let file = gathering.reader.add_source("std.yaml", std, true);
        if let Some(value) = yaml::parse(gathering.reader, file) {
            gathering.add_sections(&value);
        }
        gathering.document
    }

    pub fn section(&self, name: &str) -> &Section {
        &self.sections[name]
    }
}

impl Gathering<'_> {
    fn include(&mut self, name: String, site: Option<Span>) {
        if let (Some(start), Some(site)) = (self.open.iter().position(|open| *open == name), site) {
            let cycle = format!("these files include one another: {} -> {name}", self.open[start..].join(" -> "));
            self.reader.report::<()>(Problem::error(site, cycle).help("move what they share to a third file"));
            return;
        } else if !self.seen.insert(name.clone()) {
            return;
        }
        self.document.files.push(name.clone());
        let Some(value) = self.parse(&name, site) else {
            self.document.is_whole = false;
            return;
        };
        self.add_sections(&value);
        self.open.push(name.clone());
        let includes = value.get("include").filter(|value| !value.is_nothing());
        for path in
            includes.map_or(&[][..], |it| if let Data::List(all) = &it.data { all } else { std::slice::from_ref(it) })
        {
            match path.text() {
                Some(text) => {
                    let found = self.files.find(&name, text);
                    self.document.sources.links.push((name.clone(), text.into(), found.clone()));
                    self.include(found, Some(path.span));
                }
                None => _ = self.reader.expected::<()>("the path of a file", path),
            }
        }
        self.open.pop();
    }

    fn parse(&mut self, name: &str, site: Option<Span>) -> Option<Value> {
        let refuse = |reader: &mut Reader, message: String, help: &str| {
            let span = site.unwrap_or_else(|| reader.add_source(name, "", false));
            reader.report(Problem::error(span, message).maybe_help(Some(help.to_owned()).filter(|it| !it.is_empty())))
        };
        if self.seen.len() > limits::FILES || self.open.len() > limits::NESTING || self.bytes > limits::TOTAL_BYTES {
            let (files, depth, size) = (limits::FILES, limits::NESTING, limits::TOTAL_BYTES >> 20);
            return refuse(
                self.reader,
                format!("one load may include {files} files, {depth} deep and {size} MiB in all"),
                "",
            );
        }
        let bytes = match name::outside_draft(|| self.files.read(name)) {
            Ok(bytes) => bytes,
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                let help = if site.is_some() { "the path is relative to the file that includes it" } else { "" };
                return refuse(self.reader, format!("there is no file `{name}`"), help);
            }
            Err(error) => return refuse(self.reader, format!("cannot read `{name}`: {error}"), ""),
        };
        let (text, _, is_garbled) = encoding_rs::UTF_8.decode(&bytes);
        if text.len() > limits::FILE_BYTES {
            let message = format!("`{name}` is larger than the {} KiB that one file may be", limits::FILE_BYTES >> 10);
            return refuse(self.reader, message, "split it, and `include` the parts");
        }
        self.bytes += text.len();
        let file = self.reader.add_source(name, &text, false);
        if let Some(at) = text.find(char::REPLACEMENT_CHARACTER).filter(|_| is_garbled) {
            let problem =
                Problem::error(Span { start: at as u32, end: at as u32 + 3, ..file }, "this is not UTF-8 text");
            return self.reader.report(problem.help("save the file as UTF-8"));
        }
        self.document.sources.texts.push((name.into(), text.into_owned()));
        yaml::parse(self.reader, file)
    }

    fn add_sections(&mut self, file: &Value) {
        let is_map = |value: &Value| value.is_nothing() || matches!(value.data, Data::Map(_));
        if !is_map(file) {
            self.reader.expected::<()>("sections, such as `trees:`", file);
        }
        for (key, definitions) in file.entries().iter().filter(|(key, _)| !["include", "$schema"].contains(&key.name()))
        {
            let Some(section) = self.document.sections.get_mut(key.name()) else {
                let missing =
                    self.document.sections.keys().copied().chain(["include"]).filter(|it| file.get(it).is_none());
                self.reader.offer(key, || missing.map(|it| Offer::new(it, "key", "")));
                let help = suggest(key.name(), self.document.sections.keys().copied().chain(["include"]));
                self.reader.report::<()>(
                    Problem::error(key.span, format!("no section is called {}", key.describe())).maybe_help(help),
                );
                self.document.is_whole &=
                    super::read::suggest::closest(key.name(), self.document.sections.keys().copied()).is_none();
                continue;
            };
            if !is_map(definitions) {
                let help = "give each a name, as `name: ...`, with no `-` in front".to_owned();
                self.reader.expected_with::<()>(&format!("{} by name", key.name()), definitions, Some(help));
                self.document.is_whole = false;
            }
            for (name, value) in definitions.entries() {
                match section.get(name.name()) {
                    Some(_) if self.reader.is_built_in(name.span) => {}
                    Some((first, _)) => {
                        let message = format!("{} is defined twice in `{}`", name.describe(), key.name());
                        let problem = Problem::error(name.span, message).note(first.span, "also here");
                        self.reader.report::<()>(problem.help("rename one of them"));
                    }
                    None if Text.read(self.reader, name).is_none() => {}
                    None => _ = section.insert(name.name().into(), (name.clone(), value.clone())),
                }
            }
        }
    }
}
