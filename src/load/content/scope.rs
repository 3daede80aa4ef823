//! Which senses and vars an expression may name, by whose it is and where it stands.

use std::rc::Rc;

use indexmap::IndexMap;

use crate::brain::{HIT_VALUES, SENSES, ValueId};
use crate::combat::{Character, Trigger, Var};
use crate::load::read::senses::{Sense, Senses, Type};
use crate::load::read::suggest::closest;

/// Whose tree, rule or expression is being read.
#[derive(Clone, Copy)]
pub enum Owner<'a> {
    /// Nobody's yet: a named tree is being checked on its own, and may use anything that a character could have.
    Unknown,
    /// A move's, which serves any character, and so finds vars by name.
    Move,
    /// With its keys that have no mistake.
    Character(&'a Character, &'a [&'static str]),
}

/// Every name that some character gives to a var or a meter, sorted, with its type.
pub type DeclaredVars = Rc<IndexMap<String, Type>>;

const ONLY_THE_HIT: &str = "a `striking` rule may change only the hit; do this in `dealt`";

fn type_of(is_flag: bool) -> Type {
    if is_flag { Type::Flag } else { Type::Number }
}

pub fn declared_vars<'a>(vars: impl Iterator<Item = &'a Var>) -> DeclaredVars {
    let mut declared = IndexMap::new();
    for var in vars {
        let is = declared.entry(var.name.to_string()).or_insert(type_of(var.is_flag));
        *is = if *is == type_of(var.is_flag) { *is } else { Type::Any };
    }
    declared.sort_keys();
    Rc::new(declared)
}

/// `trigger` is that of the rule, if it is in one.
pub fn senses(owner: Owner, trigger: Option<Trigger>, declared: &DeclaredVars) -> Senses {
    let (is_unknown, is_of_a_move) = (matches!(owner, Owner::Unknown), matches!(owner, Owner::Move));
    let allowed = move |sense: Sense, is_allowed: bool, why| match sense.least {
        Some(_) if !is_allowed && !is_unknown => Sense { least: None, why_fixed: Some(why), ..sense },
        _ => sense,
    };
    let own = move |sense| allowed(sense, trigger != Some(Trigger::Striking), ONLY_THE_HIT);
    let mut known = IndexMap::new();
    for (index, it) in SENSES.iter().enumerate() {
        let sense = Sense::new(ValueId::Sense(index).into(), type_of(it.is_flag), it.write.map(|_| it.least), it.doc);
        known.insert(it.name.to_owned(), own(sense));
    }
    for (index, it) in HIT_VALUES.iter().enumerate() {
        let sense = Sense::new(ValueId::Hit(index).into(), type_of(it.is_flag), Some(it.least), it.doc);
        let why = "the contact has been applied by now; change it in `striking` or `struck`";
        known.insert(it.name.to_owned(), allowed(sense, trigger != Some(Trigger::Dealt), why));
    }
    let (name, trusted) =
        if let Owner::Character(it, trusted) = owner { (Some(it.name.to_string()), trusted) } else { (None, &[][..]) };
    let has_vars = trusted.contains(&"vars") && trusted.contains(&"meters");
    if let (Owner::Character(character, _), true) = (owner, has_vars) {
        for (index, var) in character.vars.iter().enumerate() {
            known.insert(
                var.name.to_string(),
                own(Sense::new(ValueId::Var(index).into(), type_of(var.is_flag), Some(f64::MIN), "")),
            );
        }
    }
    let meters: Option<Vec<_>> = match owner {
        Owner::Character(it, _) if has_vars => {
            Some(it.vars.iter().filter(|it| it.meter.is_some()).map(|it| it.name).collect())
        }
        _ => None,
    };
    let (all, own_meters) = (declared.clone(), meters.clone().unwrap_or_default());
    let more_names = move || {
        all.keys()
            .flat_map(|it| [it.clone(), format!("target.{it}")])
            .chain(own_meters.iter().map(|it| format!("{it}.max")))
            .collect()
    };
    let (declared, is_open) = (declared.clone(), !has_vars && !is_of_a_move);
    let lookup = move |name: &str| {
        let var = |name, id: fn(usize) -> ValueId| {
            declared.get_full(name).map(|(index, _, &is)| Sense::new(id(index).into(), is, Some(f64::MIN), ""))
        };
        let is_a_sense = || SENSES.iter().any(|it| it.name == name);
        if name.starts_with("hit.") && !is_unknown && !trigger.is_some_and(Trigger::is_of_a_contact) {
            let fix = "it is known only in a `striking`, `struck` or `dealt` rule, where a `set` can copy it to a var";
            Some(Err((format!("`{name}` is used where there is no contact"), fix.into())))
        } else if let Some(its_name) = name.strip_prefix("target.") {
            let why = "only a `dealt` rule may set the target's vars";
            let sense =
                var(its_name, ValueId::TargetVar).map(|it| Ok(allowed(it, trigger == Some(Trigger::Dealt), why)));
            sense.or_else(|| (!is_a_sense()).then(|| Err(unknown_of_target(its_name, &declared))))
        } else if let Some(meter) = name.strip_suffix(".max") {
            let index = declared.get_index_of(meter).or(is_open.then_some(0));
            let index = index.filter(|_| meters.as_ref().is_none_or(|all| all.iter().any(|it| *it == meter)));
            let fix = || format!("declare it in the character as `meters: {{{meter}: {{max: 100}}}}`");
            let sense = index.map(|index| Sense::new(ValueId::MeterMax(index).into(), Type::Number, None, ""));
            Some(sense.ok_or_else(|| (format!("only a meter has a `max`, and `{meter}` is not one"), fix())))
        } else if is_of_a_move {
            var(name, ValueId::VarByName)
                .map(|it| Ok(own(it)))
                .or_else(|| (!name.contains('.') && !is_a_sense()).then(|| Err(undeclared(name, &declared))))
        } else {
            // Whoever runs the tree may have a var of any type that hides the sense.
            let may_be_hidden =
                is_open && !name.contains('.') && SENSES.iter().any(|it| it.name == name && !it.is_reserved);
            may_be_hidden.then(|| Ok(Sense::new(0, Type::Any, Some(f64::MIN), "")))
        }
    };
    Senses {
        lookup: Some(Rc::new(lookup)),
        more_names: Some(Rc::new(more_names)),
        known,
        owner: name,
        is_open,
        fixed: trusted.into(),
    }
}

/// At most so many declared names are searched for a suggestion.
const MOST_SUGGESTED: usize = 200;

fn unknown_of_target(name: &str, declared: &DeclaredVars) -> (String, String) {
    let senses = SENSES.iter().filter_map(|it| it.name.strip_prefix("target."));
    let meant = closest(name, senses.chain(declared.keys().take(MOST_SUGGESTED).map(String::as_str)));
    let declare = || format!("to read the target's var, give some character `vars: {{{name}: 0}}`");
    (
        format!("no sense is called `target.{name}`"),
        meant.map_or_else(declare, |it| format!("did you mean `target.{it}`?")),
    )
}

fn undeclared(name: &str, declared: &DeclaredVars) -> (String, String) {
    let meant =
        closest(name, SENSES.iter().map(|it| it.name).chain(declared.keys().take(MOST_SUGGESTED).map(String::as_str)));
    let declare = || format!("declare it in each character that uses the move: `vars: {{{name}: 0}}`");
    (
        format!("`{name}` is neither a sense nor a var of any character"),
        meant.map_or_else(declare, |it| format!("did you mean `{it}`?")),
    )
}
