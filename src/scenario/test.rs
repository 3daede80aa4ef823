//! What a test expects of an encounter's events.

use std::sync::Arc;

use super::{Encounter, Field, Gauge, Record};
use crate::tree::Line;
use crate::{Name, Time};

/// One of a file's `tests`. [`Test::run`] plays it.
#[derive(Clone, Debug, Default)]
pub struct Test {
    /// Its sentence.
    pub name: Name,
    /// Where it is written.
    pub line: Line,
    /// Where and why it checks less than it seems to. Then it fails.
    pub(crate) flaw: Option<(Line, String)>,
    pub(crate) encounter: Arc<Encounter>,
    pub(crate) expect: Vec<Expectation>,
    pub(crate) never: Vec<Pattern>,
    pub(crate) count: Vec<Count>,
    pub(crate) seeds: u64,
    /// The least and greatest share of the seeds that may pass.
    pub(crate) passes: (f64, f64),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Expectation {
    pub pattern: Pattern,
    /// Of the previous match.
    pub within: Option<(Time, Time)>,
    pub without: Vec<Pattern>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Count {
    pub pattern: Pattern,
    pub times: (f64, f64),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Pattern {
    pub line: Line,
    /// As it was written.
    pub text: String,
    pub fields: Vec<(&'static str, Wanted)>,
    /// Its `if`. It then matches no event, but the [`Pattern::holding`] of each frame on which that holds.
    pub gauge: Option<Arc<Gauge>>,
}

#[derive(Clone, Debug)]
pub(crate) enum Wanted {
    Exactly(Field),
    /// Both ends included.
    Between(f64, f64),
    /// Among a list of names.
    AllOf(Vec<Name>),
}

impl Wanted {
    fn accepts(&self, field: Field) -> bool {
        match (self, field) {
            (Wanted::Exactly(Field::Name(text)), Field::Checksum(_)) => text.as_str() == field.to_string(),
            (Wanted::Exactly(wanted), field) => *wanted == field,
            (Wanted::Between(least, most), Field::Number(number)) => (least - 1e-4..=most + 1e-4).contains(&number),
            (Wanted::AllOf(wanted), Field::Names(names)) => wanted.iter().all(|name| names.contains(name)),
            _ => false,
        }
    }
}

const HOLDS: &str = "holds";

fn identity(gauge: &Arc<Gauge>) -> Field {
    Field::Checksum(Arc::as_ptr(gauge).addr() as u64)
}

impl Test {
    /// The conditions of its lines. Those of a `without` come before their own line's, as they must on one frame.
    pub(crate) fn gauges(&self) -> Vec<Arc<Gauge>> {
        let expected = self.expect.iter().flat_map(|it| it.without.iter().chain([&it.pattern]));
        let patterns = expected.chain(&self.never).chain(self.count.iter().map(|it| &it.pattern));
        patterns.filter_map(|it| it.gauge.clone()).collect()
    }
}

impl Pattern {
    /// The keys on which the record differs.
    pub fn differences(&self, record: &Record) -> impl Iterator<Item = &'static str> {
        let differs = |(key, wanted): &&(&str, Wanted)| match wanted {
            Wanted::Exactly(Field::Name(event)) if *key == "event" => *event != record.event,
            _ => !wanted.accepts(record.get(key)),
        };
        self.fields.iter().filter(differs).map(|&(key, _)| key)
    }

    pub fn matches(&self, record: &Record) -> bool {
        let is_its_kind = match &self.gauge {
            Some(gauge) => record.event == HOLDS && record.get("if") == identity(gauge),
            None => record.event != HOLDS,
        };
        is_its_kind && self.differences(record).next().is_none()
    }

    /// The record that stands for a frame on which the gauge holds.
    pub fn holding(gauge: &Arc<Gauge>, frame: u64) -> Record {
        Record { frame, event: HOLDS, fields: vec![("who", Field::Name(gauge.who)), ("if", identity(gauge))] }
    }

    pub fn is_an_event(record: &Record) -> bool {
        record.event != HOLDS
    }
}
