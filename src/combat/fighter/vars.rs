//! A fighter's vars, and its meters, which are vars that stay in a range and refill.

use crate::buffer::refill;
use crate::combat::{Amount, TimeSpan};
use crate::{Name, Time};

/// One of a character's `vars` or `meters`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Var {
    pub name: Name,
    pub initial: f64,
    pub is_flag: bool,
    pub meter: Option<Meter>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Meter {
    pub max: f64,
    pub regain_after: Time,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct VarState {
    /// True is 1 and false is 0.
    pub value: f64,
    /// Until then, on the fighter's own clock, a meter does not regain.
    pub rests_until: Time,
}

/// The state of each of a fighter's vars, in its character's order.
#[derive(Debug, Default)]
pub(crate) struct Vars(pub Vec<VarState>);

impl Vars {
    pub fn new(vars: &[Var]) -> Vars {
        Vars(vars.iter().map(|var| VarState { value: var.initial, rests_until: Time::ZERO }).collect())
    }
}

impl Clone for Vars {
    fn clone(&self) -> Vars {
        Vars(self.0.clone())
    }

    /// Keeps its buffer, which is what makes snapshots cheap.
    #[inline]
    fn clone_from(&mut self, source: &Vars) {
        refill(&mut self.0, &source.0);
    }
}

impl Var {
    /// The nearest value that it can have.
    pub fn fit(&self, value: f64) -> f64 {
        self.meter.map_or(value, |meter| Amount::from(value.clamp(0.0, meter.max)).as_exact_f64())
    }
}

impl VarState {
    /// Lowering a meter puts off its regaining.
    pub fn set(&mut self, var: &Var, value: f64, now: Time) {
        let value = var.fit(value);
        if let Some(meter) = var.meter.filter(|_| value < self.value) {
            self.rests_until = now + meter.regain_after;
        }
        self.value = value;
    }

    /// Regains so much a second, for the part of `span` on the fighter's clock in which it does not rest.
    pub fn regain(&mut self, var: &Var, rate: f64, span: TimeSpan) {
        let time = (span.to - span.from.max(self.rests_until)).max(Time::ZERO);
        let sum = Amount::from(self.value) + Amount::from(rate).scaled(time.as_seconds());
        self.value = var.fit(sum.as_exact_f64());
    }
}
