//! Compiles trees for the characters that run them.

use std::rc::Rc;

use indexmap::IndexMap;

use crate::brain::{Leaf, Program};
use crate::combat::{CharacterId, Trigger};
use crate::load::content::melee;
use crate::load::content::melee::Catalogue;
use crate::load::content::nodes::{Builder, Built};
use crate::load::content::scope::Owner;
use crate::load::content::template::Templates;
use crate::load::lint::pools::Pools;
use crate::load::read::problem::Problem;
use crate::load::read::reader::Reader;
use crate::load::yaml::flow::flow;
use crate::load::yaml::value::Value;
use crate::load::{Vocabulary, lint};
use crate::tree::NodeSource;
use crate::world::Definitions;
use crate::{Name, hash};

pub struct TreeCompiler {
    pub definitions: Definitions,
    pub catalogue: Rc<Catalogue>,
    pub templates: Templates,
    /// The program of each tree that a character runs; `None` if it has a mistake.
    pub compiled: IndexMap<(CharacterId, Name), Option<usize>>,
    /// By character, its keys that have no mistake.
    pub trusted: Vec<Vec<&'static str>>,
    pub warnings: Vec<Problem>,
    pub pools: Option<Pools>,
    /// Whether no tree or rule has had a mistake.
    pub all_compiled: bool,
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
        let vocabulary = melee::vocabulary(&self.catalogue, self.owner(character), None);
        let program = self.build(reader, &vocabulary, root, None).map(|built| {
            if !reader.has_errors() {
                let tables = &self.definitions.tables;
                self.warnings.extend(lint::trees::check(&built, &tables[character], tables, reader));
            }
            let pools = self.pools.get_or_insert_with(|| Pools::new(&self.definitions.tables.characters));
            pools.check(&built).into_iter().for_each(|problem| _ = reader.report::<()>(problem));
            self.definitions.character_trees[character.0 as usize].programs.push(self.definitions.programs.len());
            self.definitions.programs.push(Program::new(name, built.tree, built.outline, built.digest, flow(root)));
            self.definitions.programs.len() - 1
        });
        self.compiled.insert((character, name), program);
        self.all_compiled &= program.is_some();
        Some((name, program?))
    }

    pub fn owner(&self, character: CharacterId) -> Owner<'_> {
        Owner::Character(&self.definitions.tables[character], &self.trusted[character.0 as usize])
    }

    /// Reads a tree or, with a `trigger`, a rule, and refuses what may not stand where it does.
    pub fn build(
        &self,
        reader: &mut Reader,
        vocabulary: &Vocabulary<Leaf>,
        root: &Value,
        trigger: Option<Trigger>,
    ) -> Option<Built<Leaf>> {
        let built = Builder::new(&vocabulary.grammar, &self.templates).build(reader, root)?;
        let failures = reader.failures;
        lint::instant::check(&built, trigger).into_iter().for_each(|problem| _ = reader.report::<()>(problem));
        (reader.failures == failures).then_some(built)
    }

    /// Whether all that a fighter is checked against was read as it was meant.
    pub fn can_check_fighters_of(&self, character: CharacterId) -> bool {
        let keys = [
            "health",
            "radius",
            "team",
            "prop",
            "attack",
            "hurtboxes",
            "parry",
            "counter",
            "posture",
            "vars",
            "meters",
            "tree",
        ];
        keys.iter().all(|key| self.trusted[character.0 as usize].contains(key))
    }

    /// Checks each tree that the user wrote apart from any character, and returns their outlines and their digest.
    pub fn check_trees(&self, reader: &mut Reader) -> (Vec<(Name, Vec<NodeSource>)>, u64) {
        let vocabulary = melee::vocabulary(&self.catalogue, Owner::Unknown, None);
        let (mut outlines, mut digest) = (Vec::new(), 0u64);
        for (name, template) in &self.templates {
            if reader.is_built_in(template.key.span) {
                // The user's own action of that name replaces it, as the user's own tree does.
            } else if self.catalogue.actions.iter().any(|(action, _)| *action == name.as_str()) {
                let problem = Problem::error(template.key.span, format!("`{name}` is both a tree and an action"));
                reader.report::<()>(problem.help("rename one of them"));
            } else if let Some(built) = Builder::new(&vocabulary.grammar, &self.templates).build_named(reader, template)
            {
                lint::instant::check(&built, None).into_iter().for_each(|problem| _ = reader.report::<()>(problem));
                digest = digest.wrapping_add(hash::mix_text(built.digest, name));
                outlines.push((name.as_str().into(), built.outline));
            }
        }
        (outlines, digest)
    }
}
