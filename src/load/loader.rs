//! The public entry points of the loader.

use std::io;
use std::path::Path;

use indexmap::IndexMap;

use super::content::nodes::Builder;
use super::content::{gauges, scope, template};
use super::document::Document;
use super::files::{Disk, Files, Pack, simplified};
use super::overrides::settings::{Setting, settings};
use super::read::reader::Reader;
use super::read::senses::Type;
use super::yaml::value::{Data, Span, Value};
use super::{LoadError, Project, Vocabulary, overrides};
use crate::load::{Diagnostic, assemble};
use crate::name;
use crate::scenario::{Entrant, Gauge};
use crate::tree::{NodeSource, Tree};
use crate::world::Sources;

pub(super) const STD: &str = include_str!("../../trees/std.yaml");

/// Loads YAML from the disk or from the game, with overrides if you like.
///
/// ```
/// # fn main() -> Result<(), riposte::load::LoadError> {
/// let project = riposte::load::Loader::from_disk().set("moves.poke_dash.damage=40").project("trees/elite_goblin.yaml")?;
/// # Ok(()) }
/// ```
pub struct Loader<'a> {
    files: Box<dyn Files + 'a>,
    std: &'a str,
    overrides: Vec<String>,
}

/// The trees of a game's own [`Vocabulary`], compiled.
#[derive(Debug)]
pub struct Trees<L>(IndexMap<String, (Tree<L>, Vec<NodeSource>)>);

impl<L> Trees<L> {
    /// The tree of that name. A template with a required parameter is not among them.
    pub fn get(&self, name: &str) -> Option<&Tree<L>> {
        self.0.get(name).map(|(tree, _)| tree)
    }

    /// Where each of that tree's nodes was written, by [`NodeId`](crate::tree::NodeId).
    pub fn outline(&self, name: &str) -> Option<&[NodeSource]> {
        self.0.get(name).map(|(_, outline)| &**outline)
    }
}

impl<'a> Loader<'a> {
    pub(super) fn new(files: impl Files + 'a) -> Loader<'a> {
        Loader { files: Box::new(files), std: STD, overrides: Vec::new() }
    }

    /// Reads files from the file system.
    pub fn from_disk() -> Loader<'a> {
        Loader::new(Disk::default())
    }

    /// Asks `read` for the bytes of each file. The root's path arrives as it was given. An include's is joined to its
    /// file's folder with `/`, unless it starts with a scheme such as `res://`.
    pub fn from_fn(read: impl FnMut(&str) -> io::Result<Vec<u8>> + 'a) -> Loader<'a> {
        Loader::new(Pack::new(read))
    }

    /// Reads from `(path, text)` pairs.
    pub fn from_texts(texts: &'a [(&'a str, &'a str)]) -> Loader<'a> {
        Loader::from_fn(|path| {
            let is_it = |name: &str| simplified(name.as_ref()) == simplified(path.as_ref());
            let found = texts.iter().find(|(name, _)| is_it(name)).ok_or(io::ErrorKind::NotFound)?;
            Ok(found.1.into())
        })
    }

    /// Does again the load that read `sources`, with `std` as the built-in trees.
    pub(crate) fn reload(sources: &'a Sources, std: &'a str) -> Result<Project, LoadError> {
        let loader = Loader { files: Box::new(sources), std, overrides: sources.overrides.clone() };
        loader.project(sources.root())
    }

    /// Overrides one value, as `--set` does: `"moves.poke_dash.damage=40"`.
    pub fn set(mut self, assignment: &str) -> Loader<'a> {
        self.overrides.push(assignment.into());
        self
    }

    /// Loads a file of melee content, and all that it includes.
    pub fn project(self, path: impl AsRef<Path>) -> Result<Project, LoadError> {
        name::draft(|| self.assemble(path.as_ref()), Result::is_ok)
    }

    /// Every mistake and warning of such a file. It keeps nothing, so an editor can call it on each keystroke.
    pub fn check(self, path: impl AsRef<Path>) -> Vec<Diagnostic> {
        let check = || {
            self.assemble(path.as_ref()).map_or_else(|it| it.diagnostics, |it| [it.warnings, it.test_errors].concat())
        };
        name::draft(check, |_| false)
    }

    /// The values that a path names, as the files have them.
    #[doc(hidden)]
    pub fn settings(self, file: &Path, path: &str) -> Result<Vec<Setting>, LoadError> {
        let (std, read) = (self.std, |reader: &mut Reader, document| settings(reader, &document, path));
        self.load(file, &assemble::SECTIONS, std, read).map(|(found, _)| found.unwrap_or_default())
    }

    /// The default of the key that its one override gives a value to.
    #[doc(hidden)]
    pub fn default_of_override(self, file: &Path) -> Result<Option<String>, LoadError> {
        let read = |reader: &mut Reader, document| {
            assemble::read(reader, document, |_, _| None);
            reader.last_override.take()?.1
        };
        let std = self.std;
        self.load(file, &assemble::SECTIONS, std, read).map(|(default, _)| default)
    }

    fn assemble(self, path: &Path) -> Result<Project, LoadError> {
        let std = self.std;
        let reload = |sources: &Sources, std: &str| Some(Loader::reload(sources, std).ok()?.content);
        let read = |reader: &mut Reader, document| assemble::read(reader, document, reload);
        let (mut project, warnings) = self.load(path, &assemble::SECTIONS, std, read)?;
        project.warnings = warnings;
        Ok(project)
    }

    /// Loads a file that has only `trees` and `include`, against the game's own leaves and senses.
    pub fn trees<L>(self, path: impl AsRef<Path>, vocabulary: &Vocabulary<L>) -> Result<Trees<L>, LoadError> {
        let read = |reader: &mut Reader, document: Document| {
            let templates = template::collect(reader, document.section("trees"));
            let built = templates.iter().filter_map(|(name, template)| {
                let built = Builder::new(&vocabulary.grammar, &templates).build_named(reader, template)?;
                Some((name.clone(), (built.tree, built.outline)))
            });
            Trees(built.collect())
        };
        self.load(path.as_ref(), &["trees"], "", read).map(|(trees, _)| trees)
    }

    fn load<T>(
        mut self,
        path: &Path,
        sections: &[&'static str],
        std: &str,
        read: impl FnOnce(&mut Reader, Document) -> T,
    ) -> Result<(T, Vec<Diagnostic>), LoadError> {
        let mut reader = Reader::default();
        let mut document = Document::read(&mut reader, &mut *self.files, &path.to_string_lossy(), sections, std);
        let files = document.files.clone();
        let loaded = document.is_whole.then(|| {
            overrides::apply_all(&mut reader, &mut document, &self.overrides);
            document.sources.overrides = self.overrides;
            read(&mut reader, document)
        });
        let diagnostics = reader.diagnostics();
        match loaded.filter(|_| !reader.has_errors()) {
            Some(loaded) => Ok((loaded, diagnostics)),
            None => Err(LoadError { diagnostics, files }),
        }
    }
}

impl Project {
    /// Loads a file from the disk. [`Loader`] has the other ways.
    pub fn load(path: impl AsRef<Path>) -> Result<Project, LoadError> {
        Loader::from_disk().project(path)
    }

    /// Reads an expression about one of an encounter's fighters, for [`Playback::read`](crate::sim::Playback::read).
    pub fn gauge(&self, fighter: &Entrant, expression: &str) -> Result<Gauge, LoadError> {
        let (mut reader, tables) = (Reader::default(), &self.content.0.tables);
        let span = Span { end: expression.len() as u32, ..reader.add_source("--trace", expression, false) };
        let declared = scope::declared_vars(tables.characters.iter().flat_map(|it| &it.vars));
        let who = (fighter.name, tables.find_character(&fighter.def.character));
        let gauge = gauges::read(
            &mut reader,
            who,
            (tables, &declared),
            (&Value::new(span, Data::Text(expression.into())), Type::Any),
        );
        gauge.ok_or_else(|| LoadError { diagnostics: reader.diagnostics(), files: Vec::new() })
    }

    /// Loads text that includes nothing.
    pub fn from_text(text: &str) -> Result<Project, LoadError> {
        Loader::from_texts(&[("text.yaml", text)]).project("text.yaml")
    }
}

/// Only the crate can load other built-in trees than its own, as a later release will.
#[test]
fn a_snapshot_of_format_1_opens_after_the_built_in_trees_have_changed() {
    let story = |std: &str| {
        let project = Loader { std, ..Loader::from_disk() }.project("tests/fixtures/format_1/scenes.yaml").unwrap();
        let bytes = std::fs::read("tests/fixtures/format_1/mid_move.snapshot").unwrap();
        let snapshot = crate::Snapshot::from_bytes(&bytes, &project.content).unwrap();
        let mut world = crate::World::new(&project.content, 0);
        world.restore(&snapshot).unwrap();
        let mut hits = Vec::new();
        for _ in 0..25 {
            world.step(&[]).unwrap();
            hits.extend(world.events().iter().filter_map(|event| Some(event.kind.blow()?.name.as_str())));
        }
        (snapshot.was_saved_with(&project.content), hits)
    };
    assert_eq!(story(STD), (true, vec!["backswing", "poke_dash"]));
    assert_eq!(story(&STD.replace("count_hits: true", "count_hits: false")), (false, vec!["backswing", "poke_dash"]));
    // The tree has another shape and starts again, but the move under way goes on.
    assert_eq!(story(&STD.replace("- break_free", "- break_free\n        - success")), (false, vec!["backswing"]));
}
