//! A length of time in a tree, which may be written as an expression.

use super::{Agent, Expr};
use crate::{Time, TimeRange};

/// The most frames that an expression can ask for: an hour.
const LONGEST: f64 = 216_000.0;

/// How long a node takes. Make a fixed one from a [`Time`] or a [`TimeRange`].
#[derive(Clone, Debug, PartialEq)]
pub enum Length {
    /// Drawn from this range.
    Fixed(TimeRange),
    /// So many frames or, with a second expression, drawn from the first to the second. Less than 0 counts as 0.
    Frames(Box<(Expr, Option<Expr>)>),
}

impl Length {
    /// The range that it stands for now.
    #[inline]
    pub fn range<L>(&self, agent: &mut impl Agent<L>) -> TimeRange {
        match self {
            Length::Fixed(range) => *range,
            Length::Frames(ends) => {
                let mut time = |frames: &Expr| Time::FRAME.scaled(frames.eval(agent).clamp(0.0, LONGEST));
                let min = time(&ends.0);
                TimeRange { min, max: ends.1.as_ref().map_or(min, time).max(min) }
            }
        }
    }

    /// Draws a time from that range, with the agent's dice.
    #[inline]
    pub fn draw<L>(&self, agent: &mut impl Agent<L>) -> Time {
        self.range(agent).draw(|| agent.random())
    }

    pub(crate) fn is_endless(&self) -> bool {
        matches!(self, Length::Fixed(range) if range.min == Time::FOREVER)
    }

    /// Whether it may be longer than `time`.
    pub(crate) fn may_exceed(&self, time: Time) -> bool {
        !matches!(self, Length::Fixed(range) if range.max <= time)
    }
}

impl Default for Length {
    fn default() -> Length {
        Time::ZERO.into()
    }
}

impl From<TimeRange> for Length {
    fn from(range: TimeRange) -> Length {
        Length::Fixed(range)
    }
}

impl From<Time> for Length {
    fn from(time: Time) -> Length {
        Length::Fixed(time.into())
    }
}
