//! Tells when an override changes nothing that the fight could use.

use std::path::Path;

use riposte::Project;

use crate::exit::{Outcome, YELLOW, remark};
use crate::files;

pub const REACHES_NOBODY: &str =
    "reaches no fighter of this encounter: none uses it, or each has a value of its own in its place";

/// Warns of each of `overrides` that changes the files, but not what `fights` makes of them.
pub fn warn_of_idle(
    file: &Path,
    overrides: &[String],
    project: &Project,
    fights: impl Fn(&Project) -> Outcome<Vec<u64>>,
) -> Outcome {
    for (index, assignment) in overrides.iter().enumerate() {
        let others = [&overrides[..index], &overrides[index + 1..]].concat();
        let Ok(without) = files::loader(&others).project(file) else { continue };
        let is_change =
            without.content.fingerprint() != project.content.fingerprint() || without.encounters != project.encounters;
        if is_change && fights(&without).ok() == Some(fights(project)?) {
            remark(format_args!("{YELLOW}warning{YELLOW:#}: `--set {assignment}` {REACHES_NOBODY}"));
        }
    }
    Ok(())
}
