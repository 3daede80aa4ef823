//! `extends`: a move or a character starts from another.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};

use crate::Name;
use crate::load::document::Section;
use crate::load::limits;
use crate::load::read::combine::Named;
use crate::load::read::problem::Problem;
use crate::load::read::reader::Reader;
use crate::load::read::suggest::suggest;
use crate::load::yaml::value::{Data, Value};

/// Rewrites each definition as a whole one, with no `extends`. `sort` is "move" or "character".
pub fn resolve(reader: &mut Reader, section: &mut Section, sort: &'static str) {
    section.values().filter_map(|it| it.1.get("extends")).for_each(|parent| Named::any(sort).note(reader, parent));
    for start in 0..section.len() {
        // Follow the chain to a definition that extends nothing, then merge back down. A loop, so it can be long.
        let mut chain = IndexSet::new();
        let mut index = start;
        let mut base = loop {
            let value = &section[index].1;
            let Some(parent) = value.get("extends") else { break value.clone() };
            chain.insert(index);
            match parent.text().map(|name| section.get_index_of(name)) {
                Some(Some(next)) if !chain.contains(&next) => index = next,
                found => {
                    let cycle = found.flatten().and_then(|next| chain.get_index_of(&next));
                    report(
                        reader,
                        section,
                        sort,
                        parent,
                        cycle.map(|first| chain.iter().skip(first).copied().collect()),
                    );
                    break Value::default();
                }
            }
        };
        for index in chain.into_iter().rev() {
            base = merge_within(reader, &base, &section[index].1, "");
            section[index].1 = base.clone();
        }
    }
}

/// The name, and then those that it extends in a section that is not yet resolved.
pub fn lineage<'a>(section: &'a Section, name: &'a str) -> impl Iterator<Item = &'a str> {
    let parent = |name: &&str| section.get(*name)?.1.get("extends")?.text();
    std::iter::successors(Some(name), parent).take(section.len())
}

/// For each definition, the one at the top of its line of `extends`. The section is not yet resolved.
pub fn founders(section: &Section) -> HashMap<Name, Name> {
    let mut founders = HashMap::new();
    for name in section.keys() {
        let unknown: Vec<Name> =
            lineage(section, name).map(Name::from).take_while(|it| !founders.contains_key(it)).collect();
        let known = lineage(section, name).nth(unknown.len()).and_then(|it| founders.get(&it.into()).copied());
        let founder = known.or(unknown.last().copied());
        founders.extend(unknown.into_iter().zip(founder.into_iter().cycle()));
    }
    founders
}

fn report(reader: &mut Reader, section: &Section, sort: &str, parent: &Value, cycle: Option<Vec<usize>>) -> Option<()> {
    let Some(name) = parent.text() else { return reader.expected(&format!("the name of a {sort}"), parent) };
    reader.report(match cycle {
        Some(cycle) => {
            let names: Vec<_> = cycle.into_iter().map(|index| section[index].0.name()).take(20).collect();
            Problem::error(parent.span, format!("these {sort}s extend one another: {} -> {name}", names.join(" -> ")))
        }
        None => {
            let help = reader.may_suggest().then(|| suggest(name, section.keys().map(String::as_str))).flatten();
            Problem::error(parent.span, format!("no {sort} is called {}", parent.describe())).maybe_help(help)
        }
    })
}

/// Maps merge by key, and anything else is replaced.
pub fn merge(reader: &mut Reader, base: &Value, own: &Value) -> Value {
    merge_within(reader, base, own, "any")
}

/// A plain number of tokens stands for `{melee: N}`.
fn as_pools(tokens: &Value) -> Value {
    let pools = || tokens.with(Data::Map([(tokens.with(Data::Text("melee".into())), tokens.clone())].into()));
    if tokens.text().is_some() { pools() } else { tokens.clone() }
}

/// `key` is the one whose value these are, and is empty for a whole definition. A `tree` and each rule are one node, not
/// a map of settings, and `next` stays behind.
fn merge_within(reader: &mut Reader, base: &Value, own: &Value, key: &str) -> Value {
    let is_top = key.is_empty();
    if !matches!(own.data, Data::Map(_)) || !reader.spend(base.entries().len() * limits::KEY_COST, own.span) {
        return if is_top { own.with(Data::Unknown) } else { own.clone() };
    }
    let inherited = base.entries().iter().filter(|(key, _)| !(is_top && key.name() == "next"));
    let mut entries: IndexMap<_, _> = inherited.map(|entry| (entry.0.name(), entry.clone())).collect();
    for (inner, value) in own.entries().iter().filter(|(key, _)| !(is_top && key.name() == "extends")) {
        let is_node = key == "rules" || is_top && inner.name() == "tree";
        let value = match entries.get(inner.name()).filter(|_| !is_node) {
            Some((_, base))
                if is_top && inner.name() == "tokens" && base.text().is_some() != value.text().is_some() =>
            {
                merge_within(reader, &as_pools(base), &as_pools(value), "any")
            }
            Some((_, base)) => {
                merge_within(reader, base, value, if is_top && inner.name() == "rules" { "rules" } else { "any" })
            }
            None => value.clone(),
        };
        entries.insert(inner.name(), (inner.clone(), value));
    }
    own.with(Data::Map(entries.into_values().collect()))
}
