//! Says which values of a contact a rule has changed, and from what.

use crate::World;
use crate::brain::{HIT_VALUES, Rule};
use crate::combat::{FighterId, Judged};
use crate::scenario::{Field, Record};
use crate::sim::cast::Cast;

/// A `changed` record for each, given whose rule it was, its index, and the contact before and after it.
pub(super) fn changes(
    &(who, rule, contact): &(FighterId, usize, [Judged; 2]),
    world: &World,
    cast: &Cast,
) -> Vec<Record> {
    let (definitions, pending) = (&*world.content().0, contact[0].pending);
    let (Rule { trigger, program, .. }, mut records) = (&definitions.rules.all[rule], Vec::new());
    let (root, other) =
        (program.outline.node(0), if who == pending.victim { pending.by } else { Some(pending.victim) });
    let verdicts = ("the verdict", contact.map(|it| Field::Name(it.verdict.outcome().name().into())));
    let values = HIT_VALUES.iter().map(|value| {
        let field = |number: f64| {
            if value.is_flag { Field::Flag(number != 0.0) } else { Field::Number((number * 1e4).round() / 1e4) }
        };
        (value.name, contact.map(|it| field((value.read)(&it))))
    });
    for (name, [from, to]) in std::iter::once(verdicts).chain(values).filter(|(_, [from, to])| from != to) {
        let is_named = root.label.is_some() || !root.calls.is_empty();
        let fields = vec![
            ("who", Field::Name(cast.name(who))),
            ("target", other.map_or(Field::Nothing, |it| Field::Name(cast.name(it)))),
            ("move", Field::Name(definitions.tables[pending.hit.the_move].name)),
            ("trigger", Field::Name(trigger.name().into())),
            ("rule", if is_named { Field::Name(root.title().into()) } else { Field::Nothing }),
            ("line", Field::Name(root.site().to_string().as_str().into())),
            ("value", Field::Name(name.into())),
            ("from", from),
            ("to", to),
        ];
        records.push(Record { frame: world.frame() - 1, event: "changed", fields });
    }
    records
}
