//! Warns of moves that load but cannot do what they seem to, where that depends on more than the move's own keys.

use std::collections::HashSet;

use crate::Time;
use crate::combat::{CharacterId, Move, MoveId, TimeSpan};
use crate::load::content::hits::has_half_a_volume;
use crate::load::document::Section;
use crate::load::read::kind::Duration;
use crate::load::read::problem::Problem;
use crate::load::read::readable::Kind;
use crate::load::read::reader::Reader;
use crate::load::yaml::value::{Data, Value};
use crate::world::Definitions;

/// `written` has the moves before `extends` is resolved, and `played` those that scripts start.
pub fn check(written: &Section, definitions: &Definitions, played: Vec<MoveId>) -> Vec<Problem> {
    let tables = &definitions.tables;
    let characters = (0..tables.characters.len() as u32).map(CharacterId);
    let used = definitions.usable_moves(characters, 0..definitions.programs.len(), played, true);
    let parents: HashSet<_> = written.values().filter_map(|(_, own)| own.get("extends")?.text()).collect();
    let mut problems = Vec::new();
    for (name, (key, own)) in written {
        let Some(id) = tables.find_move(name) else { continue };
        let it = &tables[id];
        problems.extend(used.contains(&id).then(|| no_volume(it, key)).flatten());
        if let Some(chain_at) = given(own, "chain_at").filter(|_| it.next.is_none() && !parents.contains(&**name)) {
            let problem = Problem::warning(chain_at.span, "this move has no `next`, so `chain_at` does nothing");
            problems.push(problem.help("add `next`; to let any move follow early, use `cancel`"));
        }
        for (key, from_hits) in [("windup", it.windup), ("active", it.active)] {
            if let Some(written) =
                given(own, key).filter(|value| Duration.read(&mut Reader::default(), value) != Some(from_hits))
            {
                let problem = Problem::warning(
                    written.span,
                    format!("the move's `hits` make its `{key}` {from_hits}, so this does nothing"),
                );
                problems.push(
                    problem.help("change the `during` of its hits, or write `hits: null` to drop inherited ones"),
                );
            }
        }
        if let Some(parent) = own.get("extends").and_then(|parent| tables.find_move(parent.name())) {
            problems.extend(stale_ranges(it, &tables[parent], own));
        }
    }
    problems
}

fn given<'a>(own: &'a Value, key: &str) -> Option<&'a Value> {
    own.get(key).filter(|value| !matches!(value.data, Data::Null))
}

/// A move that is never started may be a base for others, or one that the game strikes with.
fn no_volume(it: &Move, key: &Value) -> Option<Problem> {
    let hit = &it.hits[0];
    let effects = [
        ("damage", hit.effects.damage.is_positive()),
        ("hitstun", hit.effects.hitstun > Time::ZERO),
        ("launch", hit.effects.launch != 0.0),
        ("push", hit.effects.push != 0.0),
        ("posture_damage", hit.effects.posture_damage.is_positive()),
    ];
    let (effect, _) = effects.into_iter().find(|&(_, has)| has && !it.is_attack && !has_half_a_volume(hit))?;
    let message = format!("`{}` has `{effect}` but no volume, so it touches nobody", it.name);
    Some(Problem::warning(key.span, message).help("give it `active` frames and a `reach`"))
}

fn stale_ranges(it: &Move, parent: &Move, own: &Value) -> Vec<Problem> {
    let Some(timing) = given(own, "windup").or(given(own, "active")) else { return Vec::new() };
    let ranges = [
        ("armour", it.armour),
        ("invulnerable", it.invulnerable),
        ("hover", it.hover),
        ("lunge_during", it.lunge_during.unwrap_or_default()),
    ];
    let covers = |range: TimeSpan, the_move: &Move| !range.clip(the_move.active_frames()).is_empty();
    let stale = ranges
        .into_iter()
        .filter(|&(key, range)| own.get(key).is_none() && covers(range, parent) && !covers(range, it));
    let warn = |(key, TimeSpan { from, to }): (&str, TimeSpan)| {
        let message = format!(
            "`{}` strikes at frame {}, outside the `{key}: [{from}, {to}]` that it inherits",
            it.name, it.windup
        );
        Problem::warning(timing.span, message).help(format!("give it its own `{key}`"))
    };
    stale.filter(|_| it.active > Time::ZERO).map(warn).collect()
}
