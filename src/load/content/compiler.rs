//! Compiles trees for the characters that run them.

use std::rc::Rc;

use indexmap::IndexMap;

use crate::brain::Program;
use crate::combat::CharacterId;
use crate::load::content::melee;
use crate::load::content::melee::Catalogue;
use crate::load::content::nodes::Builder;
use crate::load::content::template::Templates;
use crate::load::lint;
use crate::load::read::problem::Problem;
use crate::load::read::reader::Reader;
use crate::load::yaml::flow::flow;
use crate::load::yaml::value::Value;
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
        let runner = (&self.definitions.tables[character], &*self.definitions.character_trees[index].vars);
        let vocabulary = melee::vocabulary(&self.catalogue, Some(runner), &self.trusted[index]);
        let program = Builder::new(&vocabulary.grammar, &self.templates).build(reader, root).map(|built| {
            if !reader.has_errors() {
                self.warnings.extend(lint::trees::check(
                    &built,
                    &self.definitions.tables[character],
                    &self.definitions.tables,
                    reader,
                ));
            }
            self.definitions.character_trees[index].programs.push(self.definitions.programs.len());
            self.definitions.programs.push(Program::new(
                name,
                character,
                built.tree,
                built.outline,
                built.digest,
                flow(root),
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
    pub fn check_trees(&self, reader: &mut Reader) -> (Vec<(Name, Vec<NodeSource>)>, u64) {
        let vocabulary = melee::vocabulary(&self.catalogue, None, &[]);
        let (mut outlines, mut digest) = (Vec::new(), 0u64);
        for (name, template) in &self.templates {
            if reader.is_built_in(template.key.span) {
                // The user's own action of that name replaces it, as the user's own tree does.
            } else if self.catalogue.actions.iter().any(|(action, _)| *action == name.as_str()) {
                let problem = Problem::error(template.key.span, format!("`{name}` is both a tree and an action"));
                reader.report::<()>(problem.help("rename one of them"));
            } else if let Some(built) = Builder::new(&vocabulary.grammar, &self.templates).build_named(reader, template)
            {
                digest = digest.wrapping_add(hash::mix_text(built.digest, name));
                outlines.push((name.as_str().into(), built.outline));
            }
        }
        (outlines, digest)
    }
}
