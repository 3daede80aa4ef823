//! Compiles the rules and expressions of moves and characters, and checks each move against those who use it.

use crate::combat::Tables;
use crate::tree::SenseId;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;
use std::rc::Rc;

use crate::brain::{CharacterRules, MoveRules, Program, Rule, SENSES, ValueId};
use crate::combat::{CharacterId, Detail, Meter, MoveId, VarName};
use crate::load::content::characters::Draft;
use crate::load::content::compiler::TreeCompiler;
use crate::load::content::moves::MoveDraft;
use crate::load::content::rules::WrittenRules;
use crate::load::content::scope::{DeclaredVars, Owner};
use crate::load::content::{melee, scope};
use crate::load::read::combine::Named;
use crate::load::read::kind::Expression;
use crate::load::read::problem::Problem;
use crate::load::read::readable::Kind;
use crate::load::read::reader::Reader;
use crate::load::yaml::value::{Span, Value};
use crate::load::{kind, limits, lint};
use crate::tree::Expr;
use crate::{Name, hash};

impl TreeCompiler {
    /// Compiles one owner's rules. Their digests go to `digests`.
    fn compile_rules(
        &mut self,
        reader: &mut Reader,
        written: &WrittenRules,
        of: Result<CharacterId, Name>,
        digests: &mut Vec<u64>,
    ) -> Range<usize> {
        let start = self.definitions.rules.all.len();
        for list in written.chunk_by(|a, b| a.0 == b.0) {
            let (trigger, owner) = (list[0].0, of.map_or(Owner::Move, |id| self.owner(id)));
            let name = format!(
                "{}.rules.{}",
                of.map_or_else(|name| name, |id| self.definitions.tables[id].name),
                trigger.name()
            );
            let vocabulary = melee::vocabulary(&self.catalogue, owner, Some(trigger));
            for ((_, root), item) in list.iter().zip(0..) {
                let Some(built) = self.build(reader, &vocabulary, root, Some(trigger)) else {
                    self.all_compiled = false;
                    continue;
                };
                self.warnings.extend(lint::instant::check_effect(&built, root.span));
                digests.push(hash::mix_text(built.digest, &name));
                let program =
                    Program::new(name.as_str().into(), built.tree, built.outline, built.digest, String::new());
                self.definitions.rules.add(Rule { trigger, of_move: of.err(), item, program });
            }
        }
        start..self.definitions.rules.all.len()
    }

    /// Reads an expression that stands outside any tree. Its digest goes to `digests`.
    fn expression(
        &self,
        reader: &mut Reader,
        (kind, value): (impl Kind<Out = Expr>, &Value),
        owner: Owner,
        digests: &mut Vec<u64>,
    ) -> Expr {
        reader.senses = Rc::new(scope::senses(owner, None, self.catalogue.vars.get_or_init(Rc::default)));
        let (expr, digest) = reader.digesting(|reader| kind.read(reader, value));
        digests.push(digest);
        expr.unwrap_or_default()
    }

    pub fn compile_character(&mut self, reader: &mut Reader, id: CharacterId, draft: &Draft, digests: &mut Vec<u64>) {
        let mut rate =
            |value, least| self.expression(reader, (Expression(least, limits::AMOUNT), value), self.owner(id), digests);
        let regain = draft.regain.iter().map(|(index, value)| (*index, rate(value, -limits::AMOUNT))).collect();
        let posture_regain = draft.posture_regain.as_ref().map(|value| rate(value, 0.0));
        let rules = self.compile_rules(reader, &draft.rules, Ok(id), digests);
        self.definitions.rules.by_character.push(CharacterRules { rules, regain, posture_regain });
    }

    /// `drafts` are by move.
    pub fn compile_moves(&mut self, reader: &mut Reader, drafts: &[MoveDraft], digests: &mut Vec<u64>) {
        let vars = self.definitions.tables.characters.iter().flat_map(|it| &it.vars);
        let meters = Named::among("meter", vars.filter(|var| var.meter.is_some()).map(|var| var.name));
        let are_meters_known = self.trusted.iter().all(|keys| keys.contains(&"meters"));
        let names =
            [&self.catalogue.moves, &self.catalogue.tags].map(|it| it.names.iter().flat_map(|names| names.iter()));
        let cancels = drafts
            .iter()
            .any(|it| !it.cancel_into.is_empty())
            .then(|| Named::among("move or tag", names.into_iter().flatten()));
        for (index, draft) in drafts.iter().enumerate() {
            reader.digesting(|reader| {
                draft.cost.iter().filter(|_| are_meters_known).for_each(|meter| _ = meters.read(reader, meter));
                draft
                    .cancel_into
                    .iter()
                    .zip(cancels.iter().cycle())
                    .for_each(|(name, known)| _ = known.read(reader, name));
            });
            let requires = draft.requires.as_ref().map(|value| {
                (self.expression(reader, (kind::Condition, value), Owner::Move, digests), value.flow(limits::NAME))
            });
            let rules =
                self.compile_rules(reader, &draft.rules, Err(self.definitions.tables.moves[index].name), digests);
            self.definitions.rules.by_move.push(MoveRules { requires, rules });
        }
    }

    /// Reads each move again for each character that can be seen to use it. `played` has the moves of scripts.
    pub fn check_moves(
        &self,
        reader: &mut Reader,
        drafts: &[MoveDraft],
        mut played: HashMap<CharacterId, Vec<MoveId>>,
    ) {
        let has_needs = |it: &MoveDraft| it.requires.is_some() || !it.cost.is_empty() || !it.rules.is_empty();
        if !drafts.iter().any(has_needs) {
            return;
        }
        for (character, id) in self.definitions.tables.characters.iter().zip((0..).map(CharacterId)) {
            let meters = character.vars.iter().filter(|var| var.meter.is_some()).map(|var| var.name);
            let (meters, mut vocabularies) = (Named::among("meter", meters), BTreeMap::new());
            for the_move in self.definitions.moves_of(id, played.remove(&id).unwrap_or_default()) {
                let (draft, name) = (&drafts[the_move.0 as usize], self.definitions.tables[the_move].name);
                for meter in draft.cost.iter().filter(|meter| !meters.has(meter.name())) {
                    let cause =
                        format!("`{}` uses `{name}`, but has no meter called {}", character.name, meter.describe());
                    let fix = format!("add `meters: {{{}: {{max: 100}}}}` to the character", meter.name());
                    reader.report::<()>(Problem::error(meter.span, cause).help(fix));
                }
                for (meter, &(_, cost)) in draft.cost.iter().zip(&self.definitions.tables[the_move].cost) {
                    let most = character.find_var(meter.name()).and_then(|it| character.vars[it].meter);
                    if let Some(Meter { max, .. }) = most.filter(|it| it.max < cost) {
                        let cause =
                            format!("`{name}` costs {cost}, and this meter of `{}` holds {max}", character.name);
                        reader.report::<()>(
                            Problem::warning(meter.span, cause).help("it could never begin; lower the cost"),
                        );
                    }
                }
                draft
                    .requires
                    .iter()
                    .for_each(|it| _ = self.expression(reader, (kind::Condition, it), self.owner(id), &mut Vec::new()));
                for &(trigger, ref root) in &draft.rules {
                    let vocabulary = vocabularies
                        .entry(trigger)
                        .or_insert_with(|| melee::vocabulary(&self.catalogue, self.owner(id), Some(trigger)));
                    self.build(reader, vocabulary, root, Some(trigger));
                }
            }
        }
    }

    /// Notes what fighters must show of themselves for the expressions that have been read. `place` is for an error.
    pub fn note_details(&mut self, reader: &mut Reader, place: Span) {
        let tables = &mut self.definitions.tables;
        let needed = details_for(tables, &reader.senses_used);
        if needed.iter().filter(|it| matches!(it, Detail::Var(_))).count() > limits::TARGET_VARS {
            let cause = format!("the content may read {} different vars as `target.NAME`", limits::TARGET_VARS);
            reader.report::<()>(Problem::error(place, cause));
        }
        tables.details = needed;
    }
}

/// The names of all vars, each with the senses that it hides.
pub fn var_names(declared: &DeclaredVars) -> Vec<VarName> {
    let hides = |name: &str| SENSES.iter().position(|it| it.name == name).map(|index| ValueId::Sense(index).into());
    declared
        .keys()
        .map(|name| VarName { name: name.as_str().into(), hides: [hides(name), hides(&format!("target.{name}"))] })
        .collect()
}

/// What fighters must show of themselves, for the senses that are read and those that are written.
pub fn details_for(tables: &Tables, [read, written]: &[BTreeSet<SenseId>; 2]) -> Vec<Detail> {
    let mut needed = read
        .union(written)
        .filter_map(|&id| match id.into() {
            ValueId::Sense(index) => {
                SENSES[index].needs.filter(|_| SENSES[index].write.is_none() || written.contains(&id))
            }
            ValueId::TargetVar(index) => Some(Detail::Var(tables.var_names[index].name)).filter(|_| read.contains(&id)),
            ValueId::Var(_) | ValueId::Hit(_) | ValueId::VarByName(_) | ValueId::MeterMax(_) => None,
        })
        .collect::<Vec<_>>();
    // A var of a sense's name leaves the sense to the fighters that lack it.
    let hidden = needed.iter().filter_map(|detail| {
        let var = tables.var_names.iter().find(|it| Detail::Var(it.name) == *detail)?;
        SENSES[var.hides[1]? as usize].needs
    });
    needed.extend(hidden.collect::<Vec<_>>());
    needed
}
