//! Plays a test, and says which expectation failed.

use std::fmt;

use super::Fight;
use crate::scenario::{Expectation, Pattern, Record, Test};
use crate::tree::Line;
use crate::{Content, Time};

/// How many events a failure shows.
const SHOWN: usize = 5;

/// The first thing that a test expected and did not get.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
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
        let (mut passed, mut first_failure) = (0, None);
        let (least, most) = self.passes;
        for seed in 0..self.seeds {
            let fight =
                Fight::new(content, &self.encounter, seed).map_err(|error| failure(self.line, error.to_string(), []));
            match fight.and_then(|mut fight| self.check(&fight.play())) {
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

    fn check(&self, records: &[Record]) -> Result<(), Box<TestFailure>> {
        let mut from = 0;
        for expectation in &self.expect {
            from = expectation.find(records, from)? + 1;
        }
        for pattern in &self.never {
            if let Some(first) = records.iter().find(|record| pattern.matches(record)) {
                let message = format!("expected never {}, but it happened on frame {}", pattern.text, first.frame);
                return Err(failure(pattern.line, message, matching(pattern, records)));
            }
        }
        for count in &self.count {
            let (found, pattern) = (matching(&count.pattern, records).count(), &count.pattern);
            if !(count.times.0..=count.times.1).contains(&(found as f64)) {
                let message = format!(
                    "expected {}, but it happened {found} time{}",
                    pattern.text,
                    if found == 1 { "" } else { "s" }
                );
                return Err(failure(pattern.line, message, nearest(pattern, records, 0)));
            }
        }
        Ok(())
    }
}

impl Expectation {
    /// The index of its first match from `from` on.
    fn find(&self, records: &[Record], from: usize) -> Result<usize, Box<TestFailure>> {
        let (pattern, since) = (&self.pattern, from.checked_sub(1).map_or(0, |previous| records[previous].frame));
        let gap = |record: &Record| Time::frames((record.frame - since) as i64);
        let is_timely = |record: &Record| self.within.is_none_or(|(least, most)| (least..=most).contains(&gap(record)));
        let mut matches = (from..records.len()).filter(|&index| pattern.matches(&records[index]));
        let Some(found) = matches.clone().find(|&index| is_timely(&records[index])) else {
            let what = match matches.next() {
                Some(index) => format!("it came {} frames after frame {since}", gap(&records[index])),
                None if from == 0 => "it did not happen".into(),
                None => format!("it did not happen after the previous match, on frame {since}"),
            };
            return Err(failure(
                pattern.line,
                format!("expected {}, but {what}", pattern.text),
                nearest(pattern, records, from),
            ));
        };
        for unwanted in &self.without {
            if matching(unwanted, &records[from..found]).next().is_some() {
                let message = format!("expected {}, but {} came first", pattern.text, unwanted.text);
                return Err(failure(unwanted.line, message, matching(unwanted, &records[from..found])));
            }
        }
        Ok(found)
    }
}

fn failure(line: Line, message: String, nearest: impl IntoIterator<Item = (Record, String)>) -> Box<TestFailure> {
    Box::new(TestFailure { line, message, seed: 0, nearest: nearest.into_iter().take(SHOWN).collect() })
}

fn matching(pattern: &Pattern, records: &[Record]) -> impl Iterator<Item = (Record, String)> {
    records.iter().filter(|record| pattern.matches(record)).map(|record| (record.clone(), String::new()))
}

/// Those of the same kind that differ in the fewest fields, or else what happened next, in frame order.
fn nearest(pattern: &Pattern, records: &[Record], from: usize) -> Vec<(Record, String)> {
    let is_kin = |index: &usize| pattern.differences(&records[*index]).all(|key| key != "event");
    let mut picked: Vec<_> = (0..records.len()).filter(is_kin).collect();
    if picked.is_empty() {
        let is_notable = |record: &&Record| {
            !["move_occurred", "move_ended", "guard_raised", "guard_lowered"].contains(&record.event)
        };
        return records[from..]
            .iter()
            .filter(is_notable)
            .take(SHOWN)
            .map(|record| (record.clone(), String::new()))
            .collect();
    }
    picked.sort_by_cached_key(|&index| {
        (pattern.differences(&records[index]).count(), index < from, index.abs_diff(from))
    });
    picked.truncate(SHOWN);
    picked.sort_unstable();
    let remark = |index: usize| {
        let record = &records[index];
        let differences: Vec<_> =
            pattern.differences(record).map(|key| format!("{key} is {}", record.get(key))).collect();
        if differences.is_empty() && index < from { "before the previous match".into() } else { differences.join(", ") }
    };
    picked.into_iter().map(|index| (records[index].clone(), remark(index))).collect()
}
