//! A number as it is written, with its unit if it is a time.

use std::fmt;

use crate::load::read::kind::TIME_UNITS;

/// Such as `12`, `0.15s` or `250ms`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quantity {
    /// In its unit.
    pub number: f64,
    /// Empty for a plain number.
    pub unit: &'static str,
}

impl Quantity {
    /// `None` unless it is a finite number, with no unit or one of time.
    pub fn parse(text: &str) -> Option<Quantity> {
        let with_unit = TIME_UNITS.into_iter().find_map(|(unit, _)| Some((text.trim().strip_suffix(unit)?, unit)));
        let (digits, unit) = with_unit.unwrap_or((text, ""));
        Some(Quantity { number: digits.trim().parse().ok().filter(|it: &f64| it.is_finite())?, unit })
    }

    /// The number of a factor, which is written as in `x1.5`.
    pub fn factor(text: &str) -> Option<f64> {
        Quantity::parse(text.trim().strip_prefix('x')?).filter(|it| it.unit.is_empty()).map(|it| it.number)
    }

    /// Its number or, for a time, its frames.
    pub fn size(self) -> f64 {
        self.number * TIME_UNITS.into_iter().find(|it| it.0 == self.unit).map_or(1.0, |it| it.1.as_frames())
    }

    /// One of that size, in the same unit.
    pub fn resized(self, size: f64) -> Quantity {
        Quantity { number: size / Quantity { number: 1.0, ..self }.size(), ..self }
    }
}

/// To six places, which leaves out the error of rounding.
impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", (self.number * 1e6).round() / 1e6 + 0.0, self.unit)
    }
}
