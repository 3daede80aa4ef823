//! Turns a frame's events into the fighter nodes' signals.

use std::rc::Rc;

use godot::prelude::*;
use riposte::internal::{EventField, EventType};
use riposte::{Event, FighterId};

use crate::action::RiposteAction;
use crate::member::Member;
use crate::stage::{Stage, seat_of};
use crate::values::{from_data, strings};

pub fn announce(stage: &Stage, event: Event) {
    use EventType::*;
    let Some(member) = stage.member(event.who) else { return };
    // A new event needs a signal in `fighter/mod.rs`, with the event's fields in their order.
    let signal = match EventType::from(&event.kind) {
        ActionBegan | ActionHalted => return announce_actions(stage, event.who, &member),
        // `signal` is a keyword of GDScript.
        Signal => "emitted",
        MoveBegan | MoveOccurred | MoveEnded | Hit | Blocked | Parried | Countered | CounterRefused | GuardRaised
        | GuardLowered | ParryBegan | Repelled | Launched | Landed | GuardBroken | Healed | Died | Damaged
        | HitWall => event.kind.name(),
    };
    stage.emit(&member.node, signal, || arguments_of(stage, event));
}

fn arguments_of(stage: &Stage, event: Event) -> Vec<Variant> {
    let mut arguments = Vec::new();
    event.kind.visit_fields(|key, field| {
        arguments.extend(match field {
            EventField::Fighter(who) => {
                Some(who.and_then(|who| stage.member(who)).map(|it| it.node.clone()).to_variant())
            }
            EventField::Name(name) => Some(stage.names.get(name.as_str()).to_variant()),
            EventField::Word(word) => Some(stage.names.get(word).to_variant()),
            EventField::Names(names) => Some(strings(names.iter()).to_variant()),
            EventField::Amount(amount) => Some(amount.to_variant()),
            EventField::Whole(number) => (key != "item_state").then(|| number.to_variant()),
            EventField::Flag(flag) => Some(flag.to_variant()),
        })
    });
    arguments
}

/// Halts the actions that the fighter no longer runs, and tells the game of those that it has not heard of.
pub fn announce_actions(stage: &Stage, who: FighterId, member: &Rc<Member>) {
    let running =
        stage.read(who, |it| it.actions().map(|it| ((it.name, it.began), it.data.clone())).collect::<Vec<_>>());
    let running = running.unwrap_or_default();
    let is_kept =
        |(call, action): &(_, Gd<RiposteAction>)| action.bind().is_running() && running.iter().any(|it| it.0 == *call);
    let (kept, mut ended): (Vec<_>, Vec<_>) = member.actions.take().into_iter().partition(is_kept);
    let mut begun = Vec::new();
    for (call, data) in running.iter().filter(|(call, _)| kept.iter().all(|it| it.0 != *call)) {
        let (owner, name) = (Rc::downgrade(member), call.0);
        let finish = move |succeeded| {
            if let Some((stage, who)) = owner.upgrade().and_then(|it| seat_of(&it)) {
                // The tree may have abandoned it in this very frame.
                _ = stage.with(|world| world.finish_action(who, &name, succeeded));
            }
        };
        begun.push((*call, RiposteAction::new(stage.names.get(name.as_str()), from_data(data), Box::new(finish))));
    }
    member.actions.replace([kept, begun.clone()].concat());
    ended.iter_mut().for_each(|(_, action)| RiposteAction::halt(action));
    for ((name, _), action) in begun.into_iter().filter(|it| member.is_present() && it.1.bind().is_running()) {
        if !stage.emit(&member.node, "action_began", || vec![action.to_variant()])
            && !stage.settings.borrow().simulates_actions
        {
            let help = "connect to `action_began`, or tick the world's `simulate_actions`";
            stage
                .report(&member.node, format!("no script hears of the action `{name}`, so it would never end; {help}"));
        }
    }
}
