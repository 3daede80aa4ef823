//! How `rules` are written. Their nodes are read later, once it is known who runs them.

use crate::combat::Trigger;
use crate::load::read::combine::{Custom, Record};
use crate::load::read::problem::Problem;
use crate::load::read::readable::Kind;
use crate::load::read::reader::Reader;
use crate::load::read::shape::Shape;
use crate::load::yaml::value::{Data, Value};
use crate::load::{Args, limits};

/// Each rule with its trigger, in the order of the triggers and then of their lists.
pub type WrittenRules = Vec<(Trigger, Value)>;

const TRIGGERS: [(Trigger, &str); 7] = [
    (Trigger::Striking, "For the attacker, when a contact has been judged. It may change only the hit."),
    (Trigger::Struck, "Then for the defender, just before the contact is applied."),
    (Trigger::Dealt, "For the attacker, once all the frame's contacts are applied. It may `set` `target.NAME`."),
    (Trigger::Landed, "After it has come back to the ground."),
    (Trigger::HitWall, "After a wall or a pillar has stopped a push. The target is whoever pushed."),
    (Trigger::GuardBroken, "After its guard has broken."),
    (Trigger::Tick, "On each frame that is not hit-stop, before it decides."),
];

/// A value that is read later.
pub fn deferred(shape: fn() -> Shape) -> impl Kind<Out = Value> {
    Custom(shape, |_: &mut Reader, value: &Value| Some(value.clone()))
}

/// The items of a list, of which a single value counts as one.
pub fn items(value: &Value) -> Vec<Value> {
    if matches!(value.data, Data::List(_)) || value.is_nothing() { value.items().into() } else { vec![value.clone()] }
}

pub fn written_rules() -> impl Kind<Out = WrittenRules> {
    Record("`rules`", |args: &mut Args| {
        let mut rules = Vec::new();
        for (trigger, doc) in TRIGGERS {
            let shape = || Shape::Either(vec![Shape::Node, Shape::List(Box::new(Shape::Node))]);
            let list = args.optional(trigger.name(), deferred(shape), doc).as_ref().map_or(Vec::new(), items);
            if let Some(extra) = list.get(limits::RULES) {
                args.reader
                    .report::<()>(Problem::error(extra.span, format!("a list may have {} rules", limits::RULES)));
            }
            rules.extend(list.into_iter().take(limits::RULES).map(|node| (trigger, node)));
        }
        rules
    })
}
