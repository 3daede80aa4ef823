//! The leaves that turn and walk. Each needs a free body. All but `move_to` need a target, and keep turning to it.

use glam::Vec2;

use crate::Time;
use crate::brain::leaves::EDGE;
use crate::brain::turn::Turn;
use crate::combat::{Course, Observed, Request, flat};
use crate::tree::Status::{Failure, Running, Success};
use crate::tree::{Call, Expr, Status};

/// The cosine of 10 degrees, within which `approach` counts as facing its target.
const FACING: f32 = 0.984_80;
/// How long `approach` turns on the spot at most.
const MOST_TURNING: Time = Time::SECOND;
/// How long `retreat` or `move_to` tries without moving.
const MOST_STUCK: Time = Time::frames(30);

/// The widest ring, in metres.
const FARTHEST: f64 = 1000.0;

/// What a running `approach`, `retreat` or `move_to` keeps in its node's word. Saves hold that word, so its layout is fixed.
#[derive(Clone, Copy)]
struct Progress {
    /// Metres from the target or the place. The low 32 bits.
    goal: f32,
    /// How long `approach` has gone on since it was first in range, or the others have been stuck. The next 30 bits.
    waited: Time,
    /// How many steps in a row, up to 2, were long enough to arrive. If it has not, the target is moving. The top bits.
    shortfalls: u64,
}

impl Progress {
    fn load(word: u64) -> Progress {
        let waited = Time((word << 2 >> 34) as i64);
        Progress { goal: f32::from_bits(word as u32), waited, shortfalls: word >> 62 }
    }

    fn store(self) -> u64 {
        u64::from(self.goal.to_bits()) | (self.waited.min(MOST_TURNING).0 as u64) << 32 | self.shortfalls << 62
    }
}

impl<'a> Turn<'a> {
    /// The target as noticed and the way to it, if the body is free.
    fn target_if_free(&mut self) -> Option<(&'a Observed, Vec2)> {
        let target = self.actor.target().filter(|_| self.actor.permits(Request::Walk))?;
        Some((target, flat(target.position - self.actor.me.position)))
    }

    fn progress(&mut self, metres: &Expr, call: &Call) -> Progress {
        Progress::load(if call.first { (metres.eval(self) as f32).to_bits().into() } else { *call.memory })
    }

    /// Takes one step along the course.
    fn walk_on(&mut self, course: Course, progress: &mut Progress) {
        // What is left after one shortfall is the target's own step, which it is likely to take again.
        let limit = [course.metres, 2.0 * course.metres, f32::MAX][progress.shortfalls.min(2) as usize];
        self.actor.follow(course, limit);
        progress.shortfalls =
            if course.metres <= self.actor.step_length() { (progress.shortfalls + 1).min(2) } else { 0 };
    }

    pub(super) fn face(&mut self) -> Status {
        self.target_if_free().map_or(Failure, |(_, offset)| if self.actor.turn(offset) { Success } else { Running })
    }

    /// `side` is 1 to the right and -1 to the left.
    pub(super) fn strafe(&mut self, side: f32) -> Status {
        let Some((_, offset)) = self.target_if_free() else { return Failure };
        self.actor.turn(offset);
        self.actor.circle(offset, side);
        Running
    }

    pub(super) fn approach(&mut self, metres: &Expr, call: Call) -> Status {
        let Some((target, offset)) = self.target_if_free() else { return Failure };
        let mut progress = self.progress(metres, &call);
        let (toward, actor) = (offset.normalize_or(self.actor.me.facing), &mut self.actor);
        // Bodies stop at one another, so touching is as near as it gets, and a target that walks away is a step farther.
        let touching = actor.character.body.radius + actor.tables[target.character].body.radius;
        // No blow goes through a pillar, so it closes in until it has come round that.
        let goal = if actor.is_behind_a_pillar(target) { 0.0 } else { progress.goal };
        let (metres, gap) = (offset.length() - goal.max(touching), actor.distance_to(target.id) - touching);
        let is_touching =
            gap <= EDGE || progress.shortfalls > 0 && gap.min(offset.length() - touching) <= actor.step_length();
        let is_in_range = metres <= EDGE || is_touching;
        if !is_in_range || actor.me.facing.dot(toward) < FACING {
            actor.turn(offset);
        }
        if is_in_range {
            actor.keep_pace(target.id, toward, -metres);
        }
        if is_in_range && (actor.me.facing.dot(toward) >= FACING || progress.waited >= MOST_TURNING) {
            return Success;
        } else if is_in_range || progress.waited > Time::ZERO {
            progress.waited += actor.me.dt();
        }
        if !is_in_range {
            self.walk_on(Course { closes_on: Some(target.id), ..Course::along(toward, metres) }, &mut progress);
        }
        *call.memory = progress.store();
        Running
    }

    pub(super) fn retreat(&mut self, metres: &Expr, call: Call) -> Status {
        let Some((_, offset)) = self.target_if_free() else { return Failure };
        let progress = self.progress(metres, &call);
        let course = Course::along(-offset.normalize_or(self.actor.me.facing), progress.goal - offset.length());
        let status = self.walk_unless_stuck(course, progress, call);
        if status == Running {
            self.actor.turn(offset);
        }
        status
    }

    pub(super) fn move_to(&mut self, to: Option<Vec2>, within: &Expr, call: Call) -> Status {
        if !self.actor.permits(Request::Walk) {
            return Failure;
        }
        let offset = to.unwrap_or(self.actor.me.home) - flat(self.actor.me.position);
        // The place stands still, so no step need go past it.
        let progress = Progress { shortfalls: 0, ..self.progress(within, &call) };
        let course = Course::along(offset.normalize_or(self.actor.me.facing), offset.length() - progress.goal);
        let status = self.walk_unless_stuck(Course { spot: Some(progress.goal), ..course }, progress, call);
        if status == Running {
            self.actor.turn(self.actor.stride());
        }
        status
    }

    fn walk_unless_stuck(&mut self, course: Course, mut progress: Progress, call: Call) -> Status {
        progress.waited =
            if !call.first && self.actor.is_stuck() { progress.waited + self.actor.me.dt() } else { Time::ZERO };
        if course.metres <= EDGE {
            return Success;
        } else if progress.waited >= MOST_STUCK {
            return Failure;
        }
        self.walk_on(course, &mut progress);
        *call.memory = progress.store();
        Running
    }

    pub(super) fn surround(&mut self, metres: &Expr) -> Status {
        let Some((target, offset)) = self.target_if_free() else { return Failure };
        let metres = metres.eval(self).clamp(0.0, FARTHEST) as f32;
        self.actor.turn(offset);
        self.actor.surround(target.id, offset, metres);
        Running
    }
}
