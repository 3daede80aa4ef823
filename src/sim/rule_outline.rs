//! Lays out all of a fighter's rules as one tree, for the viewer.

use std::collections::HashMap;

use indexmap::IndexSet;

use crate::brain::{Rule, Rules};
use crate::combat::{CharacterId, MoveId};
use crate::tree::{NodeId, Outline};
use crate::world::Content;

/// For each character of a fight, the indices of its own rules and of those of the moves that it may perform, sorted.
pub(super) fn shown_rules(
    content: &Content,
    characters: IndexSet<CharacterId>,
    played: &[MoveId],
) -> HashMap<CharacterId, Vec<usize>> {
    let definitions = &*content.0;
    if definitions.rules.all.is_empty() {
        return HashMap::new();
    }
    let moves_of = |id: CharacterId, with_targets| {
        definitions.usable_moves(
            [id].into_iter(),
            definitions.trees_of(id).programs.iter().copied(),
            Vec::new(),
            with_targets,
        )
    };
    let mut anyones = played.to_vec();
    for &id in &characters {
        anyones.extend(moves_of(id, true).difference(&moves_of(id, false)));
    }
    let shown = |id| {
        let of_moves = definitions
            .moves_of(id, anyones.clone())
            .into_iter()
            .flat_map(|it| definitions.rules.of_move(it).rules.clone());
        let mut rules: Vec<_> = definitions.rules.of_character(id).rules.clone().chain(of_moves).collect();
        rules.sort_unstable();
        (id, rules)
    };
    characters.into_iter().map(shown).collect()
}

/// A root, and under it a heading for each list of rules, with that list's items.
pub(super) fn rules_outline(shown: &[usize], rules: &Rules) -> Outline {
    let lists = shown.chunk_by(|_, &next| rules.all[next].item > 0).map(|list| {
        let Rule { trigger, of_move, .. } = rules.all[list[0]];
        let heading = of_move.map_or(trigger.name().into(), |name| format!("{}, of {name}", trigger.name()));
        Outline::joined(&heading, list.iter().map(|&index| &rules.all[index].program.outline))
    });
    Outline::joined("rules", lists.collect::<Vec<_>>().iter())
}

/// The id of a rule's first node in that outline. `None` if it is not shown.
pub(super) fn first_node_of(rule: usize, shown: &[usize], rules: &Rules) -> Option<NodeId> {
    let before = &shown[..shown.binary_search(&rule).ok()?];
    let headings = before.iter().chain([&rule]).filter(|&&index| rules.all[index].item == 0).count();
    Some((1 + headings + before.iter().map(|&index| rules.all[index].program.outline.len()).sum::<usize>()) as NodeId)
}
