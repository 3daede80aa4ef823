//! What an editor needs of a file, from the same load that `check` makes.

mod repair;

use std::collections::{HashMap, HashSet};
use std::io;
use std::ops::Range;
use std::sync::Arc;

use super::content::extends;
use super::document::Document;
use super::files::{Disk, Overlay};
use super::loader::STD;
use super::read::expr::is_word_character;
use super::read::index::{Index, Mention};
pub use super::read::index::{Offer, Scope};
use super::read::reader::Reader;
use super::yaml::value::{Span, Value};
use super::{Diagnostic, LoadError, Loader, Project, assemble};
use crate::name;

/// The texts that an editor has open, by path.
pub type Buffers = HashMap<String, Arc<str>>;

/// The byte-order mark, which some editors leave in a text.
const MARK: char = '\u{feff}';

/// What each of [`assemble::SECTIONS`] defines.
const SORTS: [&str; 6] = ["move", "tree", "action", "character", "encounter", "test"];

/// Of one hit: its startup, active and recovery frames, and its advantage on hit and on block.
type HitData = ([i64; 3], [Option<i64>; 2]);

/// Some bytes of one of an analysis's `texts`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct Extent {
    pub file: usize,
    pub bytes: Range<usize>,
}

/// One occurrence of a name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct Link {
    pub at: Extent,
    pub sort: &'static str,
    /// A character stands for all that share the top of its line of `extends`.
    pub scope: Scope,
    pub name: String,
    pub is_definition: bool,
}

/// An entry of a section.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Definition {
    pub at: Extent,
    /// The offset at which its last value ends.
    pub end: usize,
    pub sort: &'static str,
    pub name: String,
    /// The comment above it.
    pub comment: String,
    /// A move's or a character's keys with what it inherits, or a tree's parameters.
    pub keys: Vec<(String, String)>,
}

/// One load of a file and its includes. It keeps no [`Name`](crate::Name), so an editor can make one for each keystroke.
#[derive(Debug, Default)]
pub struct Analysis {
    /// Each file that was read, with its text. The built-in trees have no path.
    pub texts: Vec<(Option<String>, Arc<str>)>,
    /// Those that were read or looked for, the root first.
    pub files: Vec<String>,
    /// As `check` has them.
    pub diagnostics: Vec<Diagnostic>,
    /// Whether the content loads.
    pub loads: bool,
    /// Whether every file is there and is YAML. If not, the rest is of what could be read.
    pub is_whole: bool,
    /// Every use and definition of a name.
    pub links: Vec<Link>,
    /// Keys, nodes and senses, each with its doc and any default.
    pub docs: Vec<(Extent, &'static str, Option<&'static str>)>,
    /// In the order of their files.
    pub definitions: Vec<Definition>,
    /// By move.
    pub frame_data: HashMap<String, Vec<HitData>>,
    offers: Vec<Offer>,
}

/// Loads content with the editor's texts in place of their files.
pub fn load_buffers(root: &str, buffers: &Buffers) -> Result<Project, LoadError> {
    Loader::new(overlay(buffers, false)).project(root)
}

fn overlay(buffers: &Buffers, repairs: bool) -> impl super::files::Files {
    let read = move |name: &str, from_disk: &mut dyn FnMut() -> io::Result<Vec<u8>>| match buffers.get(name) {
        Some(text) if repairs => Ok(repair::repaired(text).into_bytes()),
        Some(text) => Ok(text.as_bytes().to_vec()),
        None => from_disk(),
    };
    Overlay(Disk::default(), read)
}

/// Reads a file. If it is not valid YAML, its diagnostics say so, and all else comes of the parts that are.
pub fn analyse(root: &str, buffers: &Buffers) -> Analysis {
    let mut analysis = read(root, buffers, false);
    if !analysis.is_whole {
        let Analysis { diagnostics, .. } = analysis;
        analysis = Analysis { diagnostics, loads: false, is_whole: false, ..read(root, buffers, true) };
    }
    for file in 0..analysis.texts.len() {
        if let Some((path, text)) = analysis.texts[file].0.as_ref().and_then(|it| buffers.get_key_value(it)) {
            analysis.texts[file].1 = text.clone();
            if text.starts_with(MARK) {
                analysis.count_the_mark(file, path);
            }
        }
    }
    analysis
}

/// The word at that offset of an open file, and what could stand in its place when the file is read as a part of `root`.
pub fn complete(root: &str, buffers: &Buffers, file: &str, offset: usize) -> Option<(Range<usize>, Vec<Offer>)> {
    let (word, text) = repair::with_cursor(buffers.get(file)?, offset)?;
    let mut buffers = buffers.clone();
    buffers.insert(file.into(), text.into());
    let Analysis { mut offers, definitions, .. } = read(root, &buffers, true);
    let mut seen = HashSet::new();
    offers.retain(|it| seen.insert(it.word.clone()));
    let comments: HashMap<_, _> = definitions.iter().map(|it| ((it.sort, &*it.name), &it.comment)).collect();
    for offer in offers.iter_mut().filter(|it| it.doc.is_empty()) {
        offer.doc = comments.get(&(offer.sort, &*offer.word)).map_or(String::new(), |it| it.to_string());
    }
    Some((word, offers))
}

fn read(root: &str, buffers: &Buffers, goes_on: bool) -> Analysis {
    let analyse = || {
        let mut reader = Reader::default();
        reader.index = Some(Index::default());
        let document = Document::read(&mut reader, &mut overlay(buffers, goes_on), root, &assemble::SECTIONS, STD);
        let mut analysis =
            Analysis { files: document.files.clone(), is_whole: document.is_whole, ..Analysis::default() };
        let families = extends::founders(document.section("characters"));
        let families: HashMap<_, _> =
            families.into_iter().map(|(name, founder)| (name.to_string(), founder.to_string())).collect();
        let mut test_errors = Vec::new();
        if document.is_whole || goes_on {
            analysis.definitions = definitions(&mut reader, &document);
            let project = assemble::read(&mut reader, document, |_, _| None);
            for it in project.content.0.tables.moves.iter() {
                analysis
                    .frame_data
                    .insert(it.name.to_string(), it.frame_data().map(|it| (it.frames, it.advantages)).collect());
            }
            test_errors = project.test_errors;
        }
        analysis.loads = analysis.is_whole && !reader.has_errors();
        analysis.diagnostics =
            [reader.diagnostics(), test_errors.into_iter().filter(|_| analysis.loads).collect()].concat();
        analysis.texts = reader
            .sources
            .iter()
            .map(|it| ((!it.built_in).then(|| it.name.to_string()), Arc::from(&*it.text)))
            .collect();
        analysis.take(reader.index.unwrap_or_default(), &families);
        analysis
    };
    name::draft(analyse, |_| false)
}

fn extent(span: Span) -> Extent {
    Extent { file: span.file as usize, bytes: span.start as usize..span.end as usize }
}

/// Also tells the index of them, and of each character's hurtboxes and vars.
fn definitions(reader: &mut Reader, document: &Document) -> Vec<Definition> {
    let mut all = Vec::new();
    for (written, sort) in document.sections.values().zip(SORTS) {
        let mut whole = written.clone();
        extends::resolve(&mut Reader::default(), &mut whole, sort);
        for ((name, (key, value)), (_, whole)) in written.iter().zip(whole.values()) {
            reader.define(key, sort, "");
            for (map, inner) in [("hurtboxes", "hurtbox"), ("vars", "var"), ("meters", "var")]
                .into_iter()
                .filter(|_| sort == "character")
            {
                value.get(map).iter().flat_map(|it| it.entries()).for_each(|(key, _)| reader.define(key, inner, name));
            }
            let keys = match sort {
                "tree" => whole.get("params").map_or(&[][..], Value::entries),
                "move" | "character" | "action" => whole.entries(),
                _ => &[],
            };
            all.push(Definition {
                at: extent(key.span),
                end: value.span.end.max(key.span.end) as usize,
                sort,
                name: name.clone(),
                comment: super::yaml::comment_above(&reader.sources[key.span.file as usize].text, key.span),
                keys: keys.iter().map(|(key, value)| (key.name().into(), value.flow(100))).collect(),
            });
        }
    }
    all.sort_by_key(|it| (it.at.file, it.at.bytes.start));
    all
}

impl Analysis {
    /// Moves that file's places past its mark, which the loader does not count and the editor does.
    fn count_the_mark(&mut self, file: usize, path: &str) {
        self.definitions.iter_mut().filter(|it| it.at.file == file).for_each(|it| it.end += MARK.len_utf8());
        let extents = self.links.iter_mut().map(|it| &mut it.at).chain(self.docs.iter_mut().map(|it| &mut it.0));
        for it in extents.chain(self.definitions.iter_mut().map(|it| &mut it.at)).filter(|it| it.file == file) {
            it.bytes = it.bytes.start + MARK.len_utf8()..it.bytes.end + MARK.len_utf8();
        }
        for place in self.diagnostics.iter_mut().map(|it| &mut it.place).filter(|it| it.file == path && it.line == 1) {
            (place.column, place.end_column) = (place.column + 1, place.end_column + 1);
        }
    }

    /// Where the word stands within the span. In an expression that has a template's argument in it, only the span of the
    /// whole is known.
    fn places(&self, span: Span, word: &str, is_parameter: bool) -> Vec<Extent> {
        let Extent { file, bytes } = extent(span);
        let written = self.texts[file].1.get(bytes.clone()).unwrap_or_default();
        let stands_alone = |&at: &usize| {
            let (before, after) = (&written[..at], &written[at + word.len()..]);
            !word.is_empty()
                && !before.ends_with(is_word_character)
                && !after.starts_with(is_word_character)
                && (written == word || before.ends_with('$') == is_parameter)
        };
        let starts = written.match_indices(word).map(|it| it.0).filter(stands_alone).map(|at| bytes.start + at);
        starts.map(|start| Extent { file, bytes: start..start + word.len() }).collect()
    }

    fn take(&mut self, index: Index, families: &HashMap<String, String>) {
        let mut links = HashSet::new();
        for Mention { span, sort, scope, name, is_definition } in index.mentions {
            let scope = match scope {
                Scope::Of(owner) if ["hurtbox", "var"].contains(&sort) => {
                    Scope::Of(families.get(&owner).cloned().unwrap_or(owner))
                }
                other => other,
            };
            for at in self.places(span, &name, sort == "parameter") {
                links.insert(Link { at, sort, scope: scope.clone(), name: name.clone(), is_definition });
            }
        }
        self.links = links.into_iter().collect();
        self.links.sort_by_key(|it| (it.at.file, it.at.bytes.start, !it.is_definition));
        for (span, word, doc, default) in index.docs {
            self.docs.extend(self.places(span, &word, false).into_iter().map(|at| (at, doc, default)));
        }
        self.docs.sort_by_key(|it| (it.0.bytes.len(), it.1));
        self.offers = index.offers;
        for sort in index.open_sorts {
            if self.offers.iter().all(|it| it.sort != sort || it.word.contains('.')) {
                let defined = self.links.iter().filter(|it| it.is_definition && it.sort == sort);
                self.offers.extend(defined.map(|it| Offer::new(&it.name, sort, "")));
            }
        }
    }
}
