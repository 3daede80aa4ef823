//! Writes a world's calls into its journal.

use std::time::Duration;

use super::error::check_range;
use super::journal::{Call, Journal, Segment};
use super::{Error, World};
use crate::Time;
use crate::combat::{Contact, Pose};

/// Frames from one snapshot to the next.
const SEGMENT: u64 = 120;
/// The most seconds that are kept.
const LONGEST: f64 = 3600.0;

impl World {
    /// From now on, keeps the last so much of the game for [`World::recording`]. Zero stops that. Call it between steps.
    pub fn record(&mut self, length: Duration) -> Result<(), Error> {
        self.between_steps()?;
        check_range("the seconds of a recording", length.as_secs_f64(), 0.0, LONGEST)?;
        if length.is_zero() {
            self.journal = None;
        } else {
            let journal = self.journal.get_or_insert_default();
            journal.frames = Time::from(length).frames_up().max(1) as u64;
            journal.open_segment(&self.state);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn note(&mut self, call: impl FnOnce() -> Call) {
        if let Some(segment) = self.journal.as_mut().and_then(|it| it.segments.back_mut()) {
            segment.calls.push(call());
        }
    }

    #[inline]
    pub(super) fn note_decision(&mut self, is_whole: bool) {
        let now = self.now();
        if let Some(Segment { calls, .. }) = self.journal.as_mut().and_then(|it| it.segments.back_mut()) {
            let due = &self.state.accumulator.queue[..self.state.accumulator.due(now)];
            calls.extend(due.iter().map(|&(at, _, who, command)| Call::Input(at, who, command)));
            calls.push(Call::Decide { is_whole });
        }
    }

    #[inline]
    pub(super) fn note_judgement(&mut self, poses: Option<&[Pose]>, contacts: Option<&[Contact]>) {
        if let Some(Segment { calls, .. }) = self.journal.as_mut().and_then(|it| it.segments.back_mut()) {
            calls.extend(poses.unwrap_or_default().iter().copied().map(Call::Pose));
            calls.extend(contacts.unwrap_or_default().iter().copied().map(Call::Contact));
            calls.push(Call::Judge { has_poses: poses.is_some(), has_contacts: contacts.is_some() });
        }
    }

    #[inline]
    pub(super) fn open_segment_if_due(&mut self) {
        let is_due = |it: &Journal| {
            it.segments.back().is_none_or(|last| last.start.combat.frame + SEGMENT <= self.state.combat.frame)
        };
        if let Some(journal) = self.journal.as_mut().filter(|it| is_due(it)) {
            journal.open_segment(&self.state);
        }
    }

    /// Call after the state has been replaced. Unless it `goes_back` in the same fight, the recording starts again.
    pub(super) fn note_jump(&mut self, goes_back: bool) {
        if let Some(journal) = &mut self.journal {
            if !goes_back {
                journal.spare.extend(journal.segments.drain(..));
            }
            journal.open_segment(&self.state);
        }
    }
}
