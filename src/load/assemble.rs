//! Puts the sections of a document together into a project.

use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexMap;

use crate::combat::{CharacterId, Tables};
use crate::load::content::characters::Draft;
use crate::load::content::compiler::TreeCompiler;
use crate::load::content::encounters::Context;
use crate::load::content::melee::Catalogue;
use crate::load::content::{characters, encounters, extends, melee, patterns, template};
use crate::load::document::{Document, Section};
use crate::load::read::combine::{Named, Record};
use crate::load::read::kind::Duration;
use crate::load::read::readable::Kind;
use crate::load::read::reader::Reader;
use crate::load::yaml::value::Value;
use crate::load::{Args, Project, Sources, limits, lint};
use crate::world::{CharacterTrees, Content, Definitions};
use crate::{Name, Time, hash};

pub(super) const SECTIONS: [&str; 6] = ["moves", "trees", "actions", "characters", "encounters", "tests"];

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

/// The result is thrown away if the reader has errors. `reload` loads the same files with other built-in trees.
pub(super) fn read(
    reader: &mut Reader,
    mut document: Document,
    reload: fn(&Sources, &str) -> Option<Content>,
) -> Project {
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
        Record("a move", |args: &mut Args| crate::load::content::moves::keys(args, &move_names)),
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

    let definitions = Definitions { tables: Tables { moves, characters: Vec::new() }, ..Definitions::default() };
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
        compiler.definitions.tables.characters.push(crate::combat::Character { name, ..character });
        compiler.definitions.character_trees.push(CharacterTrees { vars, ..CharacterTrees::default() });
        compiler.trusted.push(trusted);
        let own = tree.and_then(|tree| compiler.compile(reader, id, &tree, &format!("characters.{name}")));
        compiler.definitions.character_trees[id.0 as usize].own = own.map(|(_, index)| index);
        tree_digests.push(own.map_or(0, |(_, index)| compiler.definitions.programs[index].digest));
        if let Some((_, index)) = own.filter(|(tree, _)| !compiler.templates.contains_key(&*tree.text())) {
            outlines.push((name, compiler.definitions.programs[index].outline.to_vec()));
        }
    }
    let digest = |start: u64| tree_digests.iter().copied().fold(start, hash::mix);
    // A key at its default adds nothing to the reader's digest, but `up: 0` differs from no `up`.
    let level =
        compiler.definitions.tables.moves.iter().filter(|it| it.hits.iter().any(|hit| hit.sweep.up == Some(0.0)));
    compiler.definitions.fingerprint =
        level.fold(digest(without_trees), |digest, it| hash::mix_text(digest, &it.name.text()));
    compiler.definitions.format_1_fingerprint = digest(reader.digest);

    let context = Context {
        catalogue: compiler.catalogue.clone(),
        characters: character_names,
        families,
        compiler: Some(compiler).into(),
    };
    let encounters = encounters::read_all(reader, document.section("encounters"), &context);
    let tests = patterns::read_all(reader, document.section("tests"), &context, &encounters);
    let TreeCompiler { mut definitions, warnings, .. } =
        context.compiler.into_inner().expect("the context was given a compiler");
    if !reader.has_errors() {
        let in_tests = tests.iter().map(|test| &*test.encounter);
        let fighters = encounters.values().flatten().map(|it| &**it).chain(in_tests).flat_map(|it| &it.fighters);
        let played = fighters.flat_map(|it| it.scripted_moves(&definitions.tables)).collect();
        let of_moves = lint::moves::check(&written_moves, &definitions, played);
        warnings.into_iter().chain(of_moves).for_each(|warning| _ = reader.report::<()>(warning));
    }
    let flaws = std::mem::take(&mut reader.flaws);
    let sources = Arc::new(document.sources);
    let kept = sources.clone();
    definitions.with_built_in_trees = Some(Box::new(move |std| reload(&kept, std)));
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
