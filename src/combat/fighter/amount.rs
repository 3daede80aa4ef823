//! Health, damage, posture and combo counts, as whole numbers, so that they add up as they were typed.

use std::fmt::{
    Write, {self},
};
use std::ops::{Add, AddAssign, Sub, SubAssign};

use arrayvec::ArrayString;

/// In thirds of a millionth. Six decimal places are exact, and so is a frame's share of a rate with four.
///
/// Arithmetic saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Amount(pub i64);

const ONE: f64 = 3e6;

impl Amount {
    pub const ZERO: Amount = Amount(0);

    pub fn is_positive(self) -> bool {
        self.0 > 0
    }

    pub fn scaled(self, factor: f64) -> Amount {
        // `f64::round` is a call on most processors.
        let product = self.0 as f64 * factor;
        Amount((product + 0.5f64.copysign(product)) as i64)
    }

    /// To six decimal places.
    pub fn as_f64(self) -> f64 {
        (self.0.saturating_add(1) / 3) as f64 / 1e6
    }

    /// The nearest number, from which `From` gives the same amount back.
    pub fn as_exact_f64(self) -> f64 {
        self.0 as f64 / ONE
    }

    pub fn as_f32(self) -> f32 {
        self.as_f64() as f32
    }
}

impl From<f64> for Amount {
    fn from(number: f64) -> Amount {
        Amount(ONE as i64).scaled(number)
    }
}

/// A fraction goes by its shortest decimal, so that `100.1` is not read as 100.099998.
impl From<f32> for Amount {
    fn from(number: f32) -> Amount {
        let mut text = ArrayString::<24>::new();
        let is_written = number.fract() != 0.0 && write!(text, "{number:e}").is_ok();
        text.parse::<f64>().ok().filter(|_| is_written).unwrap_or(number.into()).into()
    }
}

impl Add for Amount {
    type Output = Amount;
    fn add(self, other: Amount) -> Amount {
        Amount(self.0.saturating_add(other.0))
    }
}

impl Sub for Amount {
    type Output = Amount;
    fn sub(self, other: Amount) -> Amount {
        Amount(self.0.saturating_sub(other.0))
    }
}

impl AddAssign for Amount {
    fn add_assign(&mut self, other: Amount) {
        *self = *self + other;
    }
}

impl SubAssign for Amount {
    fn sub_assign(&mut self, other: Amount) {
        *self = *self - other;
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.as_f64().fmt(f)
    }
}
