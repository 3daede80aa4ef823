//! Puts the sections together into content, encounters and tests.

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexMap;

use super::content::characters::{self, Draft};
use super::content::encounters::{self, Stage};
use super::content::melee::{self, Catalogue};
use super::content::nodes::Builder;
use super::content::template::{self, Templates};
use super::document::{Document, Section};
use super::read::args::Args;
use super::read::combine::{Named, Record};
use super::read::kind::{Duration, Kind};
use super::read::reader::{Problem, Reader};
use super::read::suggest::suggest;
use super::yaml::value::Value;
use super::{
    Diagnostic, LoadError, Loader, Sources, content::extends, content::moves, content::patterns, limits,
    lint::moves as move_lint, lint::trees as lint, write,
};
use crate::brain::Program;
use crate::combat::{CharacterId, Rules};
use crate::scenario::{Encounter, Test};
use crate::tree::NodeSource;
use crate::world::{Casting, Content, Definitions};
use crate::{Name, Time, hash};

pub(super) const SECTIONS: [&str; 6] = ["moves", "trees", "actions", "characters", "encounters", "tests"];

/// A file and all that it includes, loaded.
#[derive(Clone, Debug)]
pub struct Project {
    /// What a [`World`](crate::World) runs.
    pub content: Content,
    /// The file's own first, in the order in which they are written.
    pub encounters: Vec<Encounter>,
    /// In the same order.
    pub tests: Vec<Test>,
    /// What loads but cannot do what it seems to.
    pub warnings: Vec<Diagnostic>,
    /// The errors of tests that check less than they seem to. Those tests fail, and all else runs.
    pub test_errors: Vec<Diagnostic>,
    pub(crate) sources: Arc<Sources>,
    /// The file's own trees first. A template stands with its parameters' defaults.
    pub(crate) outlines: Vec<(Name, Vec<NodeSource>)>,
}

/// Something was asked for by a name that the content does not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NotFound(String);

impl NotFound {
    /// Picks the one called `name` or, with no name, the first. The error suggests the nearest; `sort` says what they are.
    pub fn pick<'a, T>(
        sort: &str,
        name: Option<&str>,
        all: &'a [T],
        name_of: impl Fn(&T) -> Name,
    ) -> Result<&'a T, NotFound> {
        all.iter().find(|it| name.is_none_or(|name| name_of(it) == name)).ok_or_else(|| {
            let Some(name) = name else { return NotFound(format!("there is no {sort} in the file")) };
            let help = suggest(name, all.iter().map(|it| name_of(it).as_str()));
            NotFound(format!("no {sort} is called `{name}`{}", help.map_or(String::new(), |help| format!("; {help}"))))
        })
    }
}

impl Project {
    /// Loads a file from the disk. [`Loader`] has the other ways.
    pub fn load(path: impl AsRef<Path>) -> Result<Project, LoadError> {
        Loader::from_disk().project(path)
    }

    /// Loads text that includes nothing.
    pub fn from_text(text: &str) -> Result<Project, LoadError> {
        Loader::from_texts(&[("text.yaml", text)]).project("text.yaml")
    }

    /// The encounter of that name or, with `None`, the first.
    pub fn encounter(&self, name: Option<&str>) -> Result<&Encounter, NotFound> {
        NotFound::pick("encounter", name, &self.encounters, |encounter| encounter.name)
    }

    /// The nodes of the tree of that name or, with `None`, of the first.
    pub fn outline(&self, name: Option<&str>) -> Result<(Name, &[NodeSource]), NotFound> {
        NotFound::pick("tree", name, &self.outlines, |(name, _)| *name).map(|(name, outline)| (*name, &**outline))
    }

    /// The files that it was read from, the root first.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.sources.texts.iter().map(|(name, _)| name.as_str())
    }
}

pub(super) fn action(args: &mut Args) -> Time {
    args.or("takes", Duration, "0", "How long it runs in the simulator. In a game it runs until the game finishes it.")
}

/// Reads each definition of a section in name order, and adds it to the fingerprint.
fn read_sorted<K: Kind>(reader: &mut Reader, section: &Section, kind: K) -> Vec<(Name, K::Out)> {
    let mut sorted: Vec<_> = section.iter().collect();
    sorted.sort_by_key(|&(name, _)| name);
    reader.digest_number(sorted.len() as u64);
    let read = |(name, (_, value)): (&String, &(Value, Value))| {
        reader.digest_text(name);
        (name.as_str().into(), kind.read(reader, value).unwrap_or_default())
    };
    sorted.into_iter().map(read).collect()
}

/// Compiles trees for the characters that run them.
pub(super) struct TreeCompiler {
    pub definitions: Definitions,
    catalogue: Rc<Catalogue>,
    templates: Templates,
    /// The program of each tree that a character runs; `None` if it has a mistake.
    compiled: IndexMap<(CharacterId, Name), Option<usize>>,
    /// By character, its keys that have no mistake.
    trusted: Vec<Vec<&'static str>>,
    warnings: Vec<Problem>,
}

impl TreeCompiler {
    /// The index of the program. `name` is for a tree that is written in place.
    pub fn compile(
        &mut self,
        reader: &mut Reader,
        character: CharacterId,
        root: &Value,
        name: &str,
    ) -> Option<(Name, usize)> {
        let name = Name::from(root.text().filter(|text| self.templates.contains_key(*text)).unwrap_or(name));
        if let Some(known) = self.compiled.get(&(character, name)) {
            reader.failures += usize::from(known.is_none());
            return Some((name, (*known)?));
        }
        let index = character.0 as usize;
        let runner = (&self.definitions.rules[character], &*self.definitions.castings[index].vars);
        let vocabulary = melee::vocabulary(&self.catalogue, Some(runner), &self.trusted[index]);
        let program = Builder::new(&vocabulary, &self.templates).build(reader, root).map(|built| {
            if !reader.has_errors() {
                self.warnings.extend(lint::check(
                    &built,
                    &self.definitions.rules[character],
                    &self.definitions.rules,
                    reader,
                ));
            }
            self.definitions.castings[index].programs.push(self.definitions.programs.len());
            self.definitions.programs.push(Program::new(
                name,
                character,
                built.tree,
                built.outline,
                built.digest,
                write::flow(root),
            ));
            self.definitions.programs.len() - 1
        });
        self.compiled.insert((character, name), program);
        Some((name, program?))
    }

    pub fn all_compiled(&self) -> bool {
        self.compiled.len() == self.definitions.programs.len()
    }

    /// Whether all that a fighter is checked against was read as it was meant.
    pub fn can_check_fighters_of(&self, character: CharacterId) -> bool {
        let keys =
            ["health", "radius", "team", "prop", "attack", "hurtboxes", "parry", "counter", "posture", "vars", "tree"];
        keys.iter().all(|key| self.trusted[character.0 as usize].contains(key))
    }

    /// Checks each tree that the user wrote apart from any character, and returns their outlines and their digest.
    fn check_trees(&self, reader: &mut Reader) -> (Vec<(Name, Vec<NodeSource>)>, u64) {
        let vocabulary = melee::vocabulary(&self.catalogue, None, &[]);
        let (mut outlines, mut digest) = (Vec::new(), 0u64);
        for (name, template) in &self.templates {
            if reader.is_built_in(template.key.span) {
                // The user's own action of that name replaces it, as the user's own tree does.
            } else if self.catalogue.actions.iter().any(|(action, _)| *action == name.as_str()) {
                let problem = Problem::error(template.key.span, format!("`{name}` is both a tree and an action"));
                reader.report::<()>(problem.help("rename one of them"));
            } else if let Some(built) = Builder::new(&vocabulary, &self.templates).build_named(reader, template) {
                digest = digest.wrapping_add(hash::mix_text(built.digest, name));
                outlines.push((name.as_str().into(), built.outline));
            }
        }
        (outlines, digest)
    }
}

/// Whatever it answers is thrown away if the reader has errors.
pub(super) fn read(reader: &mut Reader, mut document: Document) -> Project {
    reader.digest = 0;
    let written_moves = document.section("moves").clone();
    let families = extends::founders(document.section("characters"));
    extends::resolve(reader, &mut document.sections["moves"], "move");
    extends::resolve(reader, &mut document.sections["characters"], "character");
    let sorted_names =
        |sort, section: &Section| Named::among(sort, section.keys().collect::<std::collections::BTreeSet<_>>());
    let move_names = sorted_names("move", document.section("moves"));
    let character_names = sorted_names("character", document.section("characters"));

    let moves = read_sorted(
        reader,
        document.section("moves"),
        Record("a move", |args: &mut Args| moves::keys(args, &move_names)),
    );
    let moves: Vec<_> = moves.into_iter().map(|(name, the_move)| crate::combat::Move { name, ..the_move }).collect();
    let actions = read_sorted(reader, document.section("actions"), Record("an action", action));
    let catalogue = Rc::new(Catalogue::new(&moves, move_names, actions));
    melee::check_action_names(reader, document.section("actions"));
    let drafts = read_sorted(
        reader,
        document.section("characters"),
        Record("a character", |args: &mut Args| characters::keys(args, &catalogue)),
    );

    let definitions = Definitions { rules: Rules { moves, characters: Vec::new() }, ..Definitions::default() };
    let without_trees = reader.digest;
    let templates = template::collect(reader, document.section("trees"));
    let mut compiler = TreeCompiler {
        definitions,
        catalogue,
        templates,
        compiled: IndexMap::new(),
        trusted: Vec::new(),
        warnings: Vec::new(),
    };
    let (mut outlines, own_trees) = compiler.check_trees(reader);
    let mut tree_digests = vec![own_trees];
    for (name, Draft { character, vars, tree, trusted }) in drafts {
        let id = CharacterId(compiler.trusted.len() as u32);
        compiler.definitions.rules.characters.push(crate::combat::Character { name, ..character });
        compiler.definitions.castings.push(Casting { vars, ..Casting::default() });
        compiler.trusted.push(trusted);
        let own = tree.and_then(|tree| compiler.compile(reader, id, &tree, &format!("characters.{name}")));
        compiler.definitions.castings[id.0 as usize].own = own.map(|(_, index)| index);
        tree_digests.push(own.map_or(0, |(_, index)| compiler.definitions.programs[index].digest));
        if let Some((_, index)) = own.filter(|(tree, _)| !compiler.templates.contains_key(tree.as_str())) {
            outlines.push((name, compiler.definitions.programs[index].outline.to_vec()));
        }
    }
    let digest = |start: u64| tree_digests.iter().copied().fold(start, hash::mix);
    // A key at its default adds nothing to the reader's digest, but `up: 0` differs from no `up`.
    let level = compiler.definitions.rules.moves.iter().filter(|it| it.sweep.up == Some(0.0));
    compiler.definitions.fingerprint = level.fold(digest(without_trees), |digest, it| hash::mix_text(digest, &it.name));
    compiler.definitions.format_1_fingerprint = digest(reader.digest);

    let stage = Stage {
        catalogue: compiler.catalogue.clone(),
        characters: character_names,
        families,
        compiler: Some(compiler).into(),
    };
    let encounters = encounters::read_all(reader, document.section("encounters"), &stage);
    let tests = patterns::read_all(reader, document.section("tests"), &stage, &encounters);
    let TreeCompiler { mut definitions, warnings, .. } =
        stage.compiler.into_inner().expect("the stage was given a studio");
    if !reader.has_errors() {
        let in_tests = tests.iter().map(|test| &*test.encounter);
        let fighters = encounters.values().flatten().map(|it| &**it).chain(in_tests).flat_map(|it| &it.fighters);
        let played = fighters.flat_map(|it| it.scripted_moves(&definitions.rules)).collect();
        let of_moves = move_lint::check(&written_moves, &definitions, played);
        warnings.into_iter().chain(of_moves).for_each(|warning| _ = reader.report::<()>(warning));
    }
    let flaws = std::mem::take(&mut reader.flaws);
    let sources = Arc::new(document.sources);
    let kept = sources.clone();
    definitions.with_built_in_trees = Some(Box::new(move |std| Some(Loader::reload(&kept, std).ok()?.content)));
    Project {
        content: Content(Arc::new(definitions)),
        encounters: encounters.into_values().flatten().map(Arc::unwrap_or_clone).collect(),
        tests,
        warnings: Vec::new(),
        test_errors: flaws.into_iter().take(limits::DIAGNOSTICS).map(|flaw| reader.resolve(flaw)).collect(),
        sources,
        outlines,
    }
}
