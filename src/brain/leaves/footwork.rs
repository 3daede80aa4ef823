//! The leaves that turn and walk. Each needs a free body. All but `move_to` need a target, and keep turning to it.

use glam::{Vec2, Vec3};

use crate::Time;
use crate::brain::leaves::EDGE;
use crate::brain::turn::Turn;
use crate::combat::{Course, Observed, Request, flat, upright};
use crate::tree::Status::{Failure, Running, Success};
use crate::tree::{Call, Expr, Status, verdict};

/// The cosine of 10 degrees, within which `approach` counts as facing its target.
const FACING: f32 = 0.984_80;
/// How long `approach` turns on the spot at most.
const MOST_TURNING: Time = Time::SECOND;
/// How long `retreat` or `move_to` tries without moving.
const MOST_STUCK: Time = Time::frames(30);
/// How long `move_to` walks without getting any nearer.
const MOST_LOST: Time = Time::frames(300);
/// Radii of its body from a place, within which a walker that gets no nearer is sharing it with others.
const SHARED: f32 = 1.5;

/// The widest ring, in metres.
const FARTHEST: f64 = 1000.0;

/// What a running `approach` or `retreat` keeps in its node's word. Saves hold that word, so its layout is fixed.
#[derive(Clone, Copy)]
struct Progress {
    /// Metres from the target. The low 32 bits.
    goal: f32,
    /// How long `approach` has gone on since it was first in range, or `retreat` has been stuck. The next 30 bits.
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
    #[inline(always)]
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
        if let Some(course) = self.bend_toward(target.position).filter(|it| it.metres > progress.goal + EDGE) {
            self.actor.turn(course.direction);
            self.actor.follow(course, course.metres);
            *call.memory = progress.store();
            return Running;
        }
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
        let mut progress = self.progress(metres, &call);
        let metres = progress.goal - offset.length();
        progress.waited =
            if !call.first && self.actor.is_stuck() { progress.waited + self.actor.me.dt() } else { Time::ZERO };
        if metres <= EDGE {
            return Success;
        } else if progress.waited >= MOST_STUCK {
            return Failure;
        }
        let away = -offset.normalize_or(self.actor.me.facing);
        let bend = self.bend_toward(self.actor.me.position + upright(away * metres, 0.0));
        self.actor.turn(offset);
        self.walk_on(Course::along(bend.map_or(away, |it| it.direction), metres), &mut progress);
        *call.memory = progress.store();
        Running
    }

    /// Its word has the nearest that it has come, in the low half, and how long ago that was.
    pub(super) fn move_to(&mut self, to: Option<Vec3>, within: &Expr, call: Call) -> Status {
        if !self.actor.permits(Request::Walk) {
            return Failure;
        }
        let (place, within) = (to.unwrap_or(self.actor.me.home), within.eval(self).max(0.0) as f32);
        let (direction, distance) = flat(place - self.actor.me.position).normalize_and_length();
        let (bend, actor) = (self.ai.route.and_then(|it| it.course(self.actor.me.position, place)), &mut self.actor);
        let (nearest, lost) = (f32::from_bits(*call.memory as u32), Time((*call.memory >> 32) as i64));
        let (nearest, lost) = match actor.is_stuck() {
            _ if call.first => (distance, Time::ZERO),
            true => (nearest.min(distance), lost + actor.me.dt().scaled(MOST_LOST.0 as f64 / MOST_STUCK.0 as f64)),
            false if bend.is_some() || distance < nearest - 10.0 * EDGE => (distance, Time::ZERO),
            false => (nearest, lost + actor.me.dt()),
        };
        if bend.map_or(distance, |it| it.metres) <= within + EDGE {
            return Success;
        } else if lost >= MOST_LOST {
            // Those who meet on one place have all arrived, or none would ever leave it.
            return verdict(bend.is_none() && distance < SHARED * actor.character.body.radius);
        }
        let course = bend.unwrap_or(Course { spot: Some(within), ..Course::along(direction, distance - within) });
        actor.head_for(place);
        actor.follow(course, course.metres);
        actor.turn(actor.stride());
        *call.memory = u64::from(nearest.to_bits()) | (lost.0 as u64) << 32;
        Running
    }

    /// Notes where it wants to go. Returns the way to the next corner and the length of the game's path, if it has one.
    fn bend_toward(&mut self, goal: Vec3) -> Option<Course> {
        self.actor.head_for(goal);
        self.ai.route?.course(self.actor.me.position, goal)
    }

    pub(super) fn surround(&mut self, metres: &Expr) -> Status {
        let Some((target, offset)) = self.target_if_free() else { return Failure };
        let metres = metres.eval(self).clamp(0.0, FARTHEST) as f32;
        match self.bend_toward(target.position).filter(|it| it.metres > metres) {
            Some(course) => {
                self.actor.turn(course.direction);
                self.actor.follow(course, course.metres);
            }
            None => {
                self.actor.turn(offset);
                self.actor.surround(target.id, offset, metres);
            }
        }
        Running
    }
}
