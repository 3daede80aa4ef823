//! An event with names in place of ids: what timelines print and tests match.

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::combat::{Blow, Event, EventKind, FighterId};
use crate::{Name, Names};

/// Each event's name, its fields besides `frame` and `event`, and what it means.
pub(crate) const EVENTS: &[(&str, &[&str], &str)] = &[
    ("move_began", &["who", "move", "cues"], "A move began."),
    ("move_occurred", &["who", "move", "cues"], "It reached its first active frame."),
    ("move_ended", &["who", "move", "cues", "interrupted"], "It ended. Chaining is no interruption; a cancel is."),
    ("hit", &["who", "by", "move", "damage", "combo"], "A contact met the body of `who`."),
    ("blocked", &["who", "by", "move", "damage", "combo", "hurtbox", "item_state"], "It met an isolated hurtbox."),
    ("parried", &["who", "by", "move", "damage", "combo", "item_state"], "It came within the parry window."),
    ("countered", &["who", "target", "move", "item_state", "substate"], "The counter ability started."),
    ("counter_refused", &["who", "reason"], "The `counter` leaf or button was refused."),
    ("guard_raised", &["who"], "It began to stand guard."),
    ("guard_lowered", &["who"], "It stopped."),
    ("parry_began", &["who"], "Its parry window opened."),
    ("repelled", &["who", "by"], "It was thrown back by the fighter that it had struck."),
    ("launched", &["who", "by"], "It was knocked into the air."),
    ("landed", &["who"], "It came back to the ground."),
    ("guard_broken", &["who", "by"], "Its posture reached the maximum."),
    ("healed", &["who", "amount"], "Its own move gave it health."),
    ("died", &["who", "by"], "Its health reached 0."),
    ("signal", &["who", "name"], "Its tree ran an `emit`."),
    ("action_began", &["who", "name"], "Its tree began a declared action."),
    ("action_halted", &["who", "name"], "Its tree abandoned that action."),
    (
        "finished",
        &["winner", "checksum"],
        "The encounter ended. `winner` is a team, or null for time or a double death.",
    ),
];

/// The value of one of a [`Record`]'s fields.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Field {
    Name(Name),
    Names(Names),
    Number(f64),
    Flag(bool),
    Checksum(u64),
    Nothing,
}

/// An event of an encounter. It serialises as one flat map.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    /// The world frame.
    pub frame: u64,
    /// The kind of event, such as `blocked`.
    pub event: &'static str,
    /// The rest, as `docs/reference.md` lists them.
    pub fields: Vec<(&'static str, Field)>,
}

/// Rounded to four places, so that a damage of `10 * (1 - 0.7)` reads as 3.
fn number(value: f32) -> Field {
    Field::Number((f64::from(value) * 1e4).round() / 1e4)
}

impl Record {
    /// `name_of` says what a fighter is called.
    pub fn new(event: &Event, name_of: impl Fn(FighterId) -> Name) -> Record {
        let fighter = |id: Option<FighterId>| id.map_or(Field::Nothing, |id| Field::Name(name_of(id)));
        let a_move = |name, cues| vec![("move", Field::Name(name)), ("cues", Field::Names(cues))];
        let contact = |it: Blow| {
            vec![
                ("by", fighter(it.by)),
                ("move", Field::Name(it.name)),
                ("damage", number(it.damage)),
                ("combo", number(it.combo)),
            ]
        };
        let mut fields = vec![("who", fighter(Some(event.who)))];
        fields.extend(match event.kind {
            EventKind::MoveBegan { name, cues } | EventKind::MoveOccurred { name, cues } => a_move(name, cues),
            EventKind::MoveEnded { name, cues, interrupted } => {
                [a_move(name, cues), vec![("interrupted", Field::Flag(interrupted))]].concat()
            }
            EventKind::Hit(blow) | EventKind::Parried(blow) => contact(blow),
            EventKind::Blocked { blow, hurtbox } => [contact(blow), vec![("hurtbox", Field::Name(hurtbox))]].concat(),
            EventKind::Countered { target, name, .. } => {
                vec![("target", fighter(Some(target))), ("move", Field::Name(name))]
            }
            EventKind::CounterRefused { reason } => vec![("reason", Field::Name(reason.name().into()))],
            EventKind::Repelled { by } => vec![("by", fighter(Some(by)))],
            EventKind::Launched { by } | EventKind::GuardBroken { by } | EventKind::Died { by } => {
                vec![("by", fighter(by))]
            }
            EventKind::Healed { amount } => vec![("amount", number(amount))],
            EventKind::Signal { name } | EventKind::ActionBegan { name } | EventKind::ActionHalted { name } => {
                vec![("name", Field::Name(name))]
            }
            EventKind::GuardRaised | EventKind::GuardLowered | EventKind::ParryBegan | EventKind::Landed => vec![],
        });
        fields.extend(event.kind.item_state().map(|state| ("item_state", Field::Number(state.into()))));
        if let EventKind::Countered { substate, .. } = event.kind {
            fields.push(("substate", Field::Number(substate.into())));
        }
        Record { frame: event.frame, event: event.kind.name(), fields }
    }

    pub(crate) fn finished(frame: u64, winner: Option<Name>, checksum: u64) -> Record {
        let fields =
            vec![("winner", winner.map_or(Field::Nothing, Field::Name)), ("checksum", Field::Checksum(checksum))];
        Record { frame, event: "finished", fields }
    }

    /// A field by name, `frame` and `event` included. One that it lacks is [`Field::Nothing`].
    pub fn get(&self, key: &str) -> Field {
        match key {
            "frame" => Field::Number(self.frame as f64),
            "event" => Field::Name(self.event.into()),
            _ => self.fields.iter().find(|(name, _)| *name == key).map_or(Field::Nothing, |&(_, field)| field),
        }
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Field::Name(name) => name.fmt(f),
            Field::Names(names) => {
                write!(f, "[{}]", names.iter().map(|name| name.as_str()).collect::<Vec<_>>().join(", "))
            }
            Field::Number(number) => number.fmt(f),
            Field::Flag(flag) => flag.fmt(f),
            Field::Checksum(checksum) => write!(f, "{checksum:016x}"),
            Field::Nothing => f.pad("null"),
        }
    }
}

/// As a pattern that would match it, without the frame.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{{event: {}", self.event)?;
        for (key, field) in
            self.fields.iter().filter(|(_, field)| !matches!(field, Field::Names(names) if names.is_empty()))
        {
            write!(f, ", {key}: {field}")?;
        }
        write!(f, "}}")
    }
}

impl Serialize for Field {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Field::Name(name) => name.serialize(serializer),
            Field::Names(names) => names.serialize(serializer),
            Field::Number(number) if number.fract() == 0.0 && number.abs() < 1e15 => {
                serializer.serialize_i64(number as i64)
            }
            Field::Number(number) => serializer.serialize_f64(number),
            Field::Flag(flag) => serializer.serialize_bool(flag),
            Field::Checksum(_) => serializer.collect_str(self),
            Field::Nothing => serializer.serialize_none(),
        }
    }
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.fields.len() + 2))?;
        map.serialize_entry("frame", &self.frame)?;
        map.serialize_entry("event", self.event)?;
        self.fields.iter().try_for_each(|(key, field)| map.serialize_entry(key, field))?;
        map.end()
    }
}
