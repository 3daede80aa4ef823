//! Integer time, fine enough for both frames and microseconds.

use std::fmt;
use std::ops::{Add, AddAssign, Sub};
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// A moment or a length of time, in thirds of a microsecond, so that frames (1/60 s) and milliseconds are both exact.
///
/// Arithmetic saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Time(pub(crate) i64);

impl Time {
    /// No time at all, and the start of frame 0.
    pub const ZERO: Time = Time(0);
    /// One step of the world: 1/60 s.
    pub const FRAME: Time = Time(50_000);
    /// Later than any clock gets.
    pub const FOREVER: Time = Time(i64::MAX);
    pub(crate) const SECOND: Time = Time(3_000_000);
    /// The smallest step.
    pub(crate) const TICK: Time = Time(1);

    /// A number of frames.
    pub const fn frames(frames: i64) -> Time {
        Time(frames.saturating_mul(Time::FRAME.0))
    }

    /// A number of milliseconds.
    pub const fn millis(millis: i64) -> Time {
        Time(millis.saturating_mul(Time::SECOND.0 / 1000))
    }

    /// The nearest time to a number of seconds.
    pub fn seconds(seconds: f64) -> Time {
        Time::SECOND.scaled(seconds)
    }

    /// In frames, with a fraction.
    pub fn as_frames(self) -> f64 {
        self.0 as f64 / Time::FRAME.0 as f64
    }

    /// In seconds.
    pub fn as_seconds(self) -> f64 {
        self.0 as f64 / Time::SECOND.0 as f64
    }

    /// The frame that contains this moment.
    pub(crate) fn frame(self) -> i64 {
        self.0.div_euclid(Time::FRAME.0)
    }

    /// The number of frames needed to cover this length.
    pub(crate) fn frames_up(self) -> i64 {
        (self + Time::FRAME - Time::TICK).frame()
    }

    pub(crate) fn scaled(self, factor: f64) -> Time {
        // `f64::round` is a call on most processors.
        let product = self.0 as f64 * factor;
        Time((product + 0.5f64.copysign(product)) as i64)
    }

    /// `self` as a share of `whole`, which must not be zero.
    pub(crate) fn share_of(self, whole: Time) -> f32 {
        (self.0 as f64 / whole.0 as f64) as f32
    }
}

impl Add for Time {
    type Output = Time;
    #[inline]
    fn add(self, other: Time) -> Time {
        Time(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Time {
    #[inline]
    fn add_assign(&mut self, other: Time) {
        *self = *self + other;
    }
}

impl Sub for Time {
    type Output = Time;
    #[inline]
    fn sub(self, other: Time) -> Time {
        Time(self.0.saturating_sub(other.0))
    }
}

impl From<Duration> for Time {
    fn from(duration: Duration) -> Time {
        Time(i64::try_from((duration.as_nanos() * 3 + 500) / 1000).unwrap_or(i64::MAX))
    }
}

/// A negative time becomes zero.
impl From<Time> for Duration {
    fn from(time: Time) -> Duration {
        Duration::from_micros(time.0.max(0) as u64) / 3
    }
}

/// As content writes it: `9` for whole frames, `151ms` otherwise.
impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 % Time::FRAME.0 {
            0 => write!(f, "{}", self.frame()),
            _ => write!(f, "{}ms", (self.0 as f64 * 10.0 / 3.0).round() / 1e4),
        }
    }
}

/// A length of time that is drawn from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TimeRange {
    /// The shortest draw.
    pub min: Time,
    /// The longest draw.
    pub max: Time,
}

impl TimeRange {
    /// Draws a length, in whole frames from `min` if `max` is a whole number of frames away.
    /// `random` gives a number in `[0, 1)`, and is not called when there is only one length.
    pub fn draw(self, random: impl FnOnce() -> f64) -> Time {
        let spread = (self.max - self.min).0;
        if spread <= 0 {
            return self.min;
        }
        let step = if spread % Time::FRAME.0 == 0 { Time::FRAME.0 } else { 1 };
        let steps = spread / step;
        self.min + Time(((random() * (steps as f64 + 1.0)) as i64).clamp(0, steps) * step)
    }
}

impl From<Time> for TimeRange {
    fn from(time: Time) -> TimeRange {
        TimeRange { min: time, max: time }
    }
}
