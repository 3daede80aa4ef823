//! Puts the sections of a document together into a project.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexMap;

use crate::combat::{Character, CharacterId, Move, Tables};
use crate::load::content::compiler::TreeCompiler;
use crate::load::content::encounters::Context;
use crate::load::content::melee::Catalogue;
use crate::load::content::rule_compiler::var_names;
use crate::load::content::{characters, encounters, extends, melee, patterns, scope, template};
use crate::load::document::{Document, Section};
use crate::load::read::combine::{Named, Record};
use crate::load::read::kind::Duration;
use crate::load::read::readable::Kind;
use crate::load::read::reader::Reader;
use crate::load::yaml::value::{Span, Value};
use crate::load::{Args, Project, limits, lint};
use crate::world::Sources;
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
    let (moves, move_drafts): (Vec<_>, Vec<_>) =
        moves.into_iter().map(|(name, (the_move, draft))| (Move { name, ..the_move }, draft)).unzip();
    let actions = read_sorted(reader, document.section("actions"), Record("an action", action));
    let catalogue = Rc::new(Catalogue::new(&moves, move_names, actions));
    melee::check_action_names(reader, document.section("actions"));
    let drafts = read_sorted(
        reader,
        document.section("characters"),
        Record("a character", |args: &mut Args| characters::keys(args, &catalogue)),
    );

    let declared =
        catalogue.vars.get_or_init(|| scope::declared_vars(drafts.iter().flat_map(|(_, it)| &it.character.vars)));
    let definitions = Definitions {
        tables: Tables { moves, var_names: var_names(declared), ..Tables::default() },
        ..Definitions::default()
    };
    let without_trees = reader.digest;
    let templates = template::collect(reader, document.section("trees"));
    let mut compiler = TreeCompiler {
        definitions,
        catalogue,
        templates,
        compiled: IndexMap::new(),
        trusted: Vec::new(),
        warnings: Vec::new(),
        all_compiled: true,
        pools: None,
    };
    let (mut outlines, own_trees) = compiler.check_trees(reader);
    let tree_names = Named::among("tree", compiler.templates.keys());
    let mut tree_digests = vec![own_trees];
    for (name, mut draft) in drafts {
        let id = CharacterId(compiler.trusted.len() as u32);
        compiler.definitions.tables.characters.push(Character { name, ..std::mem::take(&mut draft.character) });
        compiler.definitions.character_trees.push(CharacterTrees::default());
        compiler.trusted.push(std::mem::take(&mut draft.trusted));
        compiler.compile_character(reader, id, &draft, &mut tree_digests);
        let own = draft.tree.and_then(|tree| compiler.compile(reader, id, &tree, &format!("characters.{name}")));
        compiler.definitions.character_trees[id.0 as usize].own = own.map(|(_, index)| index);
        // Before its other trees are compiled, since they are no part of it.
        let attack = compiler.definitions.tables[id].attack;
        let repertoire = attack.into_iter().chain(compiler.definitions.other_moves(id)).collect();
        compiler.definitions.tables.characters[id.0 as usize].repertoire = repertoire;
        for tree in &draft.trees {
            let is_known = reader.digesting(|reader| tree_names.read(reader, tree)).0.is_some();
            is_known.then(|| compiler.compile(reader, id, tree, ""));
        }
        tree_digests.push(own.map_or(0, |(_, index)| compiler.definitions.programs[index].digest));
        if let Some((_, index)) = own.filter(|(tree, _)| !compiler.templates.contains_key(&*tree.text())) {
            outlines.push((name, compiler.definitions.programs[index].outline.to_vec()));
        }
    }
    compiler.compile_moves(reader, &move_drafts, &mut tree_digests);
    outlines.extend(compiler.definitions.rules.outlines());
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
    let mut compiler = context.compiler.into_inner().expect("the context was given a compiler");
    if !reader.has_errors() {
        let (in_tests, tables) = (tests.iter().map(|test| &*test.encounter), &compiler.definitions.tables);
        let mut played: HashMap<_, Vec<_>> = HashMap::new();
        for fighter in encounters.values().flatten().map(|it| &**it).chain(in_tests).flat_map(|it| &it.fighters) {
            if let Some(character) = tables.find_character(&fighter.def.character.text()) {
                played.entry(character).or_default().extend(fighter.scripted_moves(tables));
            }
        }
        let of_moves =
            lint::moves::check(&written_moves, &compiler.definitions, played.values().flatten().copied().collect());
        compiler.check_moves(reader, &move_drafts, played);
        compiler.note_details(reader, Span::default());
        std::mem::take(&mut compiler.warnings)
            .into_iter()
            .chain(of_moves)
            .for_each(|warning| _ = reader.report::<()>(warning));
    }
    let mut definitions = compiler.definitions;
    let flaws = std::mem::take(&mut reader.flaws);
    let sources = Arc::new(document.sources);
    let kept = sources.clone();
    definitions.sources = sources.clone();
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
