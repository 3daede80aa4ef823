//! An event with names in place of ids: what timelines print and tests match.

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::combat::{Event, EventField, EventKind, FighterId};
use crate::{Name, Names};

/// The name, the fields and the doc of each event of the world, and then of the one that ends an encounter.
pub(crate) fn declared_events() -> impl Iterator<Item = (&'static str, &'static [&'static str], &'static str)> {
    let doc = "The encounter ended. `winner` is a team, or null for time or a double death.";
    EventKind::DECLARED.iter().copied().chain([("finished", &["winner", "checksum"][..], doc)])
}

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
        let named = |(key, field)| {
            let field = match field {
                EventField::Fighter(id) => id.map_or(Field::Nothing, |id| Field::Name(name_of(id))),
                EventField::Name(name) => Field::Name(name),
                EventField::Word(word) => Field::Name(word.into()),
                EventField::Names(names) => Field::Names(names),
                EventField::Amount(amount) => number(amount),
                EventField::Whole(whole) => Field::Number(whole.into()),
                EventField::Flag(flag) => Field::Flag(flag),
            };
            (key, field)
        };
        let mut fields = vec![named(("who", EventField::Fighter(Some(event.who))))];
        event.kind.visit_fields(|key, field| fields.push(named((key, field))));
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
