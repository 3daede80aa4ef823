//! `--set path=value`: changes one value without editing a file.
//!
//! A path is a section, a name, and then keys or list indices. Inside a tree, a step may also be a node's name or
//! label, and steps may be left out while the rest leads to one place only.

mod apply;
pub(crate) mod quantity;
pub(crate) mod settings;
mod wildcards;

use super::content::extends;
use super::document::Document;
use super::read::reader::Reader;

/// What a definition inherits is copied into it by an override, so its parents' overrides go first.
pub fn apply_all(reader: &mut Reader, document: &mut Document, assignments: &[String]) {
    fn steps(assignment: &str) -> Vec<&str> {
        assignment.split('=').next().unwrap_or_default().split('.').map(str::trim).collect()
    }
    let expanded: Vec<_> = assignments.iter().flat_map(|it| wildcards::expand(reader, document, it)).collect();
    let (of_parents, mut others): (Vec<_>, Vec<_>) =
        expanded.iter().partition(|it| matches!(steps(&it.0)[..], [_, _] | [_, _, "extends"]));
    of_parents
        .into_iter()
        .for_each(|(assignment, is_scaled)| _ = apply::apply(reader, document, assignment, *is_scaled));
    others.sort_by_cached_key(|(assignment, _)| {
        let [section, name, ..] = steps(assignment)[..] else { return 0 };
        document.sections.get(section).map_or(0, |section| extends::lineage(section, name).count())
    });
    others.into_iter().for_each(|(assignment, is_scaled)| _ = apply::apply(reader, document, assignment, *is_scaled));
}
