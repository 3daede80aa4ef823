//! How an expression about one fighter is read, outside any tree.

use std::rc::Rc;

use crate::Name;
use crate::combat::{CharacterId, Tables};
use crate::load::content::rule_compiler::details_for;
use crate::load::content::scope::{self, DeclaredVars, Owner};
use crate::load::read::expr;
use crate::load::read::reader::Reader;
use crate::load::read::senses::Type;
use crate::load::yaml::value::Value;
use crate::scenario::Gauge;

/// With no character, it is only checked.
pub fn read(
    reader: &mut Reader,
    (who, character): (Name, Option<CharacterId>),
    (tables, declared): (&Tables, &DeclaredVars),
    (value, wanted): (&Value, Type),
) -> Option<Gauge> {
    let owner = character.map_or(Owner::Unknown, |id| Owner::Character(&tables[id], &["vars", "meters"]));
    reader.senses = Rc::new(scope::senses(owner, None, declared));
    // What it reads must not change what the fight itself keeps.
    let outer = std::mem::take(&mut reader.senses_used);
    let read = expr::read_with_type(reader, value, wanted);
    let details = details_for(tables, &std::mem::replace(&mut reader.senses_used, outer));
    let (expr, is) = read?;
    Some(Gauge { who, text: value.flow(usize::MAX - 1), expr, is_flag: is == Type::Flag, details, ..Gauge::default() })
}
