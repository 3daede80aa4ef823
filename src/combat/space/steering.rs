//! Steers footwork round other bodies and pillars.
//!
//! A walker looks a short way ahead for a clear heading, and follows it at a limited rate of turn, which keeps its walk
//! smooth while others start and stop. If allies leave it no place near its target, it asks them to make way.

use std::f32::consts::TAU;

use glam::Vec2;

use crate::Time;
use crate::combat::space::avoidance::{Obstacle, POCKET, Surroundings};
use crate::combat::space::crowd::{Gait, MakeWay};
use crate::combat::space::geometry::{Aabb2, TOUCH, flat, right_of, turned};
use crate::combat::space::walking::{LOOK_AHEAD, Walking};
use crate::combat::{Actor, FighterId};

/// The look-ahead while it is on a detour. It is longer, so that a body at the edge of sight does not start and end one by turns.
const DETOUR_LOOK_AHEAD: f32 = 0.9;
/// The look-ahead once it has met a pocket. It then feels its way along the wall, so that it misses no gap.
const FEELER: f32 = 0.1;
/// Radians a second by which a walk can veer.
const VEER_RATE: f32 = 18.0;
/// How long a walker looks for a gap among the allies round its target before they make way for it.
const PATIENCE: Time = Time::frames(90);
/// How long it then presses on at most.
const PRESSING: Time = Time::frames(150);
/// How long they take to start doing so, and to stop.
const EASING: Time = Time::frames(12);

/// Where footwork wants to go.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Course {
    /// A unit vector.
    pub direction: Vec2,
    /// How far along it the goal is.
    pub metres: f32,
    /// The target, if the goal is a place near it. It is then no obstacle.
    pub closes_on: Option<FighterId>,
    /// If the goal is a spot on the ground: how far beyond `metres` its middle is. What covers all of the spot is no
    /// obstacle, since going round it would never end.
    pub spot: Option<f32>,
}

impl Course {
    pub fn along(direction: Vec2, metres: f32) -> Course {
        Course { direction, metres, closes_on: None, spot: None }
    }

    fn ends_inside(self, it: &Obstacle) -> bool {
        self.spot.is_some_and(|within| it.offset.distance(self.direction * (self.metres + within)) + within < it.radius)
    }

    /// Whether the body fights the target that this course closes on.
    fn is_shared_by(self, other: &Obstacle) -> bool {
        self.closes_on.is_some() && other.gait.target == self.closes_on
    }
}

impl Actor<'_> {
    /// The heading that takes it round the bodies in its way. `None` if it is to go straight.
    pub(crate) fn detour(&mut self, course: Course) -> Option<Vec2> {
        let (before, step) = (self.walked.unwrap_or_default(), self.step_length());
        let look_ahead = step.max(match before {
            Walking { hand: 0.0, detour: 0.0, .. } => LOOK_AHEAD,
            Walking { hand: 0.0, .. } => DETOUR_LOOK_AHEAD,
            _ => FEELER,
        });
        let mut now = Walking { from: flat(self.me.position), hand: before.hand, ..Walking::default() };
        self.gather_obstacles(course, look_ahead);
        if self.obstacles.is_empty() && before.veer == 0.0 && before.detour == 0.0 && before.crowded_out == Time::ZERO {
            self.me.walking = Some(now);
            return None;
        }
        let lead = self.lead(course);
        let direction = if lead == 0.0 { course.direction } else { turned(course.direction, lead) };
        let around =
            Surroundings { obstacles: self.obstacles, direction, metres: course.metres, look_ahead, margin: TOUCH };
        let is_blocked = before.detour.abs() > POCKET || around.blockers(direction).next().is_some();
        now.crowded_out = self.crowded_out(course, Some(&around).filter(|_| is_blocked), before.crowded_out);
        if let Some(target) = course.closes_on.filter(|_| now.crowded_out > PATIENCE) {
            let pace = step / 2.0 * (now.crowded_out - PATIENCE).share_of(EASING).min(1.0);
            let (is_waiting, metres) = (self.fixed_target.is_none(), self.distance_to(target));
            self.crowd.requests.push(MakeWay { who: self.me.id(), target, is_waiting, metres, pace });
        } else if is_blocked && now.crowded_out <= PATIENCE {
            match around.steer(before.detour, before.hand, 2.0 * step / self.character.body.radius) {
                Some(detour) => (now.detour, now.hand) = self.avoid_walls(&around, detour, before),
                None if around.is_shifting() => {}
                // It has been all round its pocket. It presses on for a while, and then tries the other way round.
                None if before.hand != 0.0 => (now.crowded_out, now.hand) = (PATIENCE + EASING, -before.hand),
                None => now.hand = 1.0,
            }
        }
        if around.is_shifting() {
            now.hand = 0.0;
        } else if now.detour.abs() > POCKET {
            now.hand = now.detour.signum();
        }
        // From a standstill it can set off in any direction.
        let most = if self.walked.is_some() { VEER_RATE * self.me.dt().as_seconds() as f32 } else { TAU };
        let (wanted, turns) = (lead + now.detour, libm::roundf((lead + now.detour - before.veer) / TAU));
        now.veer = wanted.clamp(before.veer + turns * TAU - most, before.veer + turns * TAU + most);
        self.me.walking = Some(now);
        (now.veer != 0.0).then(|| turned(course.direction, now.veer))
    }

    /// A detour and its hand. It goes the other way round if a wall leaves no room on that side.
    fn avoid_walls(&self, around: &Surroundings, detour: f32, before: Walking) -> (f32, f32) {
        let Some(walls) = self.arena.walls.filter(|_| detour != 0.0) else { return (detour, before.hand) };
        let (from, radius) = (flat(self.me.position), self.character.body.radius);
        let is_shut = |detour: f32| {
            let (heading, side) = (turned(around.direction, detour), right_of(around.direction) * detour.signum());
            let is_too_near = |it: &Obstacle| !walls.hold(from + it.offset + side * it.radius, radius);
            let is_new = before.detour == 0.0;
            walls.clear_share(from, radius, heading * FEELER) < 0.5
                || is_new && around.blockers(around.direction).any(is_too_near)
        };
        let other = is_shut(detour).then(|| around.swing(-detour.signum(), 0.0)).flatten();
        other
            .filter(|&other| other != 0.0 && !is_shut(other))
            .map_or((detour, before.hand), |other| (other, other.signum()))
    }

    /// Radians by which it leads its target. Those who walk straight at a moving target end up in single file, so in a
    /// pack each keeps its bearing.
    fn lead(&self, course: Course) -> f32 {
        course.closes_on.filter(|_| self.obstacles.iter().any(|it| course.is_shared_by(it))).map_or(0.0, |target| {
            let across = self.crowd.gaits[target.slot()].velocity.dot(right_of(course.direction));
            libm::asinf((across / self.step_length().max(1e-6)).clamp(-0.8, 0.8))
        })
    }

    /// The next value of [`Walking::crowded_out`]. `blocked` is given if its way is not clear.
    fn crowded_out(&self, course: Course, blocked: Option<&Surroundings>, before: Time) -> Time {
        // In a corner, allies stand several deep.
        let is_cornered = |target: FighterId| {
            !self.arena.has_room(flat(self.present.observed_fighters[target.slot()].position), self.distance_to(target))
        };
        let radii = course.metres / self.character.body.radius;
        let is_near = course.metres < 4.0 * self.character.body.radius
            || radii < 12.0 && course.closes_on.is_some_and(is_cornered);
        let is_in_a_pack = |it: &Obstacle| course.is_shared_by(it) && it.drift != Vec2::ZERO;
        match blocked {
            // Pressing has not worked, so it looks for a gap again.
            _ if before > PATIENCE + PRESSING => Time::ZERO,
            // A pack on the move is hard to get round, so it parts at once for the one whose turn it is.
            Some(around) if self.fixed_target.is_some() && around.blockers(around.direction).any(is_in_a_pack) => {
                before.max(PATIENCE) + self.me.dt()
            }
            _ if before > PATIENCE && (blocked.is_some() || course.closes_on.is_none()) => before + self.me.dt(),
            Some(around) if is_near && around.obstacles.iter().any(|it| course.is_shared_by(it)) => {
                // The holder of a token has little time.
                before + self.me.dt().scaled(if self.fixed_target.is_some() { 2.0 } else { 1.0 })
            }
            _ if before > PATIENCE + self.me.dt() => before.min(PATIENCE + EASING) - self.me.dt(),
            _ => Time::ZERO,
        }
    }

    /// A walker that has caught up with its target takes the target's last step too, if that would leave it more than
    /// `slack` metres farther behind. Otherwise one that follows would stop and start on alternate frames.
    pub fn keep_pace(&mut self, target: FighterId, toward: Vec2, slack: f32) {
        let velocity = self.crowd.gaits[target.slot()].velocity;
        if let Some(walked) = self.walked.filter(|_| velocity.dot(toward) > slack.max(0.0)) {
            self.intent.stride = velocity.clamp_length_max(self.step_length());
            self.me.walking = Some(Walking { from: flat(self.me.position), veer: walked.veer, ..Walking::default() });
        }
    }

    fn gather_obstacles(&mut self, course: Course, look_ahead: f32) {
        let (from, radius, step) = (flat(self.me.position), self.character.body.radius, self.step_length());
        let near = self.broad_phase.others(self.me.id().slot(), Aabb2::around(from, radius + look_ahead), self.nearby);
        self.obstacles.clear();
        for slot in near.filter(|&slot| course.closes_on.is_none_or(|target| target.slot() != slot)) {
            let (other, gait) = (&self.present.observed_fighters[slot], self.crowd.gaits[slot]);
            let (offset, radius) = (flat(other.position) - from, radius + self.tables[other.character].body.radius);
            if offset.length_squared() < (radius + look_ahead) * (radius + look_ahead) {
                self.obstacles.push(Obstacle {
                    offset,
                    radius,
                    drift: (gait.velocity / step.max(1e-6)).clamp_length_max(0.95),
                    gait,
                });
            }
        }
        let pillars = self.arena.pillars.iter().filter(|it| it.overlaps(from, radius + look_ahead));
        self.obstacles.extend(pillars.map(|it| Obstacle {
            offset: it.centre() - from,
            radius: radius + it.radius,
            drift: Vec2::ZERO,
            gait: Gait::default(),
        }));
        if course.spot.is_some() {
            self.obstacles.retain(|it| !course.ends_inside(it));
        }
    }
}
