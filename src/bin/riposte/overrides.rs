//! Tells when an override changes nothing that the fight could use.

use crate::exit::{Outcome, YELLOW, remark};
use crate::stand_in::Matchup;

pub const REACHES_NOBODY: &str =
    "reaches no fighter of this encounter: none uses it, or each has a value of its own in its place";

/// Warns of each of `overrides` that changes the files, but not the fight against any of the `bots`.
pub fn warn_of_idle(matchup: &Matchup, overrides: &[String], bots: &[String]) -> Outcome {
    if overrides.is_empty() {
        return Ok(());
    }
    let with = matchup.load(overrides)?;
    for (index, assignment) in overrides.iter().enumerate() {
        let others = [&overrides[..index], &overrides[index + 1..]].concat();
        let Ok(without) = matchup.load(&others) else { continue };
        let is_change =
            without.content.fingerprint() != with.content.fingerprint() || without.encounters != with.encounters;
        if is_change && matchup.fingerprints(&without, bots).ok() == Some(matchup.fingerprints(&with, bots)?) {
            remark(format_args!("{YELLOW}warning{YELLOW:#}: `--set {assignment}` {REACHES_NOBODY}"));
        }
    }
    Ok(())
}
