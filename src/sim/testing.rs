//! Plays a test, and says which expectation failed.

use std::collections::BTreeMap;
use std::fmt;

use super::Fight;
use crate::scenario::{Count, Expectation, Pattern, Record, Test, Wanted};
use crate::tree::Line;
use crate::{Content, Time};

/// How many events a failure shows.
const SHOWN: usize = 5;

/// The first thing that a test expected and did not get.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub struct TestFailure {
    /// Where that is written.
    pub line: Line,
    /// What went wrong.
    pub message: String,
    /// The seed of the fight in which it did.
    pub seed: u64,
    /// The events most like the one in question, each with how it differs.
    pub nearest: Vec<(Record, String)>,
}

impl fmt::Display for TestFailure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.line, self.message)?;
        if !self.nearest.is_empty() {
            write!(f, "\nnearest events:")?;
        }
        for (record, remark) in &self.nearest {
            write!(
                f,
                "\n  frame {:<4} {record}{}{remark}",
                record.frame,
                if remark.is_empty() { "" } else { "  <- " }
            )?;
        }
        write!(f, "\nseed: {}", self.seed)
    }
}

impl Test {
    /// Plays each of its seeds against the content that it was loaded with.
    pub fn run(&self, content: &Content) -> Result<(), Box<TestFailure>> {
        if let Some((line, cause)) = &self.flaw {
            return Err(failure(*line, cause.clone(), []));
        }
        let (mut passed, mut first_failure) = (0, None);
        let (least, most) = self.passes;
        for seed in 0..self.seeds {
            let fight =
                Fight::new(content, &self.encounter, seed).map_err(|error| failure(self.line, error.to_string(), []));
            match fight.and_then(|fight| self.check(fight, first_failure.is_none())) {
                Ok(()) => passed += 1,
                Err(failure) => _ = first_failure.get_or_insert(TestFailure { seed, ..*failure }),
            }
            if first_failure.is_some() && least == 1.0 {
                return first_failure.map_or(Ok(()), |failure| Err(failure.into()));
            }
        }
        let share = f64::from(passed) / self.seeds as f64;
        let summary = format!(
            "{passed} of {} seeds passed, a share of {share:.3}, but `passes` is [{least}, {most}]",
            self.seeds
        );
        match first_failure {
            _ if (least - 1e-9..=most + 1e-9).contains(&share) => Ok(()),
            Some(first) if share < least => {
                Err(TestFailure { message: format!("{summary}; the first to fail {}", first.message), ..first }.into())
            }
            _ => Err(failure(self.line, summary, [])),
        }
    }

    /// Keeps no events, since an hour may have any number. To `explain` a failure, it plays the fight again.
    fn check(&self, fight: Fight, explain: bool) -> Result<(), Box<TestFailure>> {
        let start = explain.then(|| fight.clone());
        let again = || start.clone().into_iter().flat_map(|it| it.into_records(self.gauges()));
        let values = |pattern: &Pattern, frames: [u64; 2]| {
            start.clone().map_or(String::new(), |it| values_read(it, pattern, frames))
        };
        let counted = || self.never.iter().chain(self.count.iter().map(|count| &count.pattern));
        // For each of those patterns: how often it matched, and on which frame first.
        let mut tallies = vec![(0u64, None); self.never.len() + self.count.len()];
        let tally = |record: &Record| {
            for (_, (times, first)) in counted().zip(&mut tallies).filter(|(pattern, _)| pattern.matches(record)) {
                (*times, *first) = (*times + 1, first.or(Some(record.frame)));
            }
        };
        let (mut records, mut previous) = (fight.into_records(self.gauges()).inspect(tally).enumerate(), (0, 0));
        for expectation in &self.expect {
            previous = expectation.find(&mut records, previous, again).map_err(|mut failure| {
                failure.message += &values(&expectation.pattern, expectation.frames(previous.1));
                failure
            })?;
        }
        records.for_each(drop);

        for (pattern, (_, first)) in self.never.iter().zip(&tallies) {
            if let Some(frame) = first {
                let message = format!("expected never {}, but it happened on frame {frame}", pattern.text)
                    + &values(pattern, [*frame; 2]);
                return Err(failure(pattern.line, message, matching(pattern, again())));
            }
        }
        for (Count { pattern, times }, &(found, _)) in self.count.iter().zip(&tallies[self.never.len()..]) {
            if !(times.0..=times.1).contains(&(found as f64)) {
                let plural = if found == 1 { "" } else { "s" };
                let message = format!("expected {}, but it happened {found} time{plural}", pattern.text);
                return Err(failure(pattern.line, message, nearest(pattern, again(), 0)));
            }
        }
        Ok(())
    }
}

/// What the pattern's `if` read on the first and the last of those frames, for the end of a message.
fn values_read(mut fight: Fight, pattern: &Pattern, [first, last]: [u64; 2]) -> String {
    let mut text = String::new();
    while let Some(gauge) = pattern.gauge.as_ref().filter(|_| fight.world().frame() <= last && fight.step()) {
        let frame = fight.world().frame() - 1;
        if frame == first || frame == last || fight.ending().is_some() {
            text.extend(fight.read(gauge, true).map(|(_, values)| format!("; on frame {frame}, {values}")));
        }
    }
    text
}

impl Expectation {
    /// The first and the last frame on which it could match, after a match on frame `since`.
    fn frames(&self, since: u64) -> [u64; 2] {
        match (self.pattern.fields.iter().find(|it| it.0 == "frame"), self.within) {
            (Some((_, Wanted::Between(first, last))), _) => [*first as u64, *last as u64],
            (_, Some((least, most))) => [least, most].map(|it| since + it.frame() as u64),
            _ => [since, u64::MAX],
        }
    }

    /// Reads on to its first match. It takes and returns the index after a match, and that match's frame.
    fn find<R: Iterator<Item = Record>>(
        &self,
        records: &mut impl Iterator<Item = (usize, Record)>,
        (from, since): (usize, u64),
        again: impl Fn() -> R,
    ) -> Result<(usize, u64), Box<TestFailure>> {
        let (pattern, mut untimely, mut unwanted) = (&self.pattern, None, None::<&Pattern>);
        for (index, record) in records {
            if pattern.matches(&record) {
                let gap = Time::frames((record.frame - since) as i64);
                if self.within.is_none_or(|(least, most)| (least..=most).contains(&gap)) {
                    let Some(unwanted) = unwanted else { return Ok((index + 1, record.frame)) };
                    let message = format!("expected {}, but {} came first", pattern.text, unwanted.text);
                    return Err(failure(unwanted.line, message, matching(unwanted, again().take(index).skip(from))));
                }
                untimely.get_or_insert(gap);
            }
            unwanted = unwanted.or_else(|| self.without.iter().find(|it| it.matches(&record)));
        }
        let what = match untimely {
            Some(gap) => format!("it came {gap} frames after frame {since}"),
            None if from == 0 => "it did not happen".into(),
            None => format!("it did not happen after the previous match, on frame {since}"),
        };
        Err(failure(pattern.line, format!("expected {}, but {what}", pattern.text), nearest(pattern, again(), from)))
    }
}

fn failure(line: Line, message: String, nearest: impl IntoIterator<Item = (Record, String)>) -> Box<TestFailure> {
    Box::new(TestFailure { line, message, seed: 0, nearest: nearest.into_iter().take(SHOWN).collect() })
}

fn matching(pattern: &Pattern, records: impl Iterator<Item = Record>) -> impl Iterator<Item = (Record, String)> {
    records.filter(|it| pattern.matches(it) && Pattern::is_an_event(it)).map(|record| (record, String::new()))
}

/// Those of the same kind that differ in the fewest fields, or else what happened next, in frame order.
fn nearest(pattern: &Pattern, records: impl Iterator<Item = Record>, from: usize) -> Vec<(Record, String)> {
    const ROUTINE: [&str; 4] = ["move_occurred", "move_ended", "guard_raised", "guard_lowered"];
    let (mut kin, mut next) = (BTreeMap::new(), Vec::new());
    for (index, record) in records.enumerate().filter(|(_, it)| pattern.gauge.is_none() && Pattern::is_an_event(it)) {
        if pattern.differences(&record).all(|key| key != "event") {
            kin.insert((pattern.differences(&record).count(), index < from, index.abs_diff(from)), (index, record));
            if kin.len() > SHOWN {
                kin.pop_last();
            }
        } else if index >= from && next.len() < SHOWN && !ROUTINE.contains(&record.event) {
            next.push((record, String::new()));
        }
    }
    let remarked = |(index, record): (usize, Record)| {
        let differences: Vec<_> =
            pattern.differences(&record).map(|key| format!("{key} is {}", record.get(key))).collect();
        let is_early = differences.is_empty() && index < from;
        (record, if is_early { "before the previous match".into() } else { differences.join(", ") })
    };
    if kin.is_empty() {
        next
    } else {
        kin.into_values().collect::<BTreeMap<_, _>>().into_iter().map(remarked).collect()
    }
}
