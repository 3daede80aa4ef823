//! Rates with confidence intervals, and distributions in bounded memory.

use std::collections::BTreeMap;

use serde::Serialize;

/// A share of the fights, with its 95% confidence interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Rate {
    /// From 0 to 1.
    pub rate: f64,
    /// The interval's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

impl Rate {
    /// Wilson's score interval, which stays sensible at 0 and at 1.
    pub fn of(count: u64, total: u64) -> Rate {
        const Z: f64 = 1.959_963_984_540_054;
        let (n, rate) = (total.max(1) as f64, count as f64 / total.max(1) as f64);
        let (centre, spread) = (rate + Z * Z / (2.0 * n), Z * (rate * (1.0 - rate) / n + Z * Z / (4.0 * n * n)).sqrt());
        let [low, high] = [centre - spread, centre + spread].map(|end| end / (1.0 + Z * Z / n));
        Rate { rate, low: if count == 0 { 0.0 } else { low }, high: if count == total { 1.0 } else { high } }
    }
}

/// A value, and the first seed that gave it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[allow(missing_docs)]
pub struct Sample {
    pub value: f64,
    pub seed: u64,
}

/// How a number fell over the fights. The percentiles are by nearest rank, and good to five digits and one decimal.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[allow(missing_docs)]
pub struct Distribution {
    pub mean: f64,
    pub min: Sample,
    pub p10: Sample,
    pub median: Sample,
    pub p90: Sample,
    pub max: Sample,
    /// How many fights fell in each of 20 equal steps from `min` to `max`.
    pub histogram: Vec<u64>,
}

/// Counts values by their rounded size, so its memory does not grow with their number.
#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    /// By tenths: how many, and the first seed.
    counts: BTreeMap<u64, (u64, u64)>,
    sum: f64,
}

impl Tally {
    /// `value` is not negative.
    pub fn add(&mut self, value: f64, seed: u64) {
        let tenths = (value * 10.0).round() as u64;
        let step = 10u64.pow(tenths.checked_ilog10().unwrap_or(0).saturating_sub(5));
        self.counts.entry(tenths / step * step).or_insert((0, seed)).0 += 1;
        self.sum += value;
    }

    pub fn distribution(&self) -> Distribution {
        const BINS: u64 = 20;
        let total: u64 = self.counts.values().map(|&(count, _)| count).sum();
        let at = |percent: u64| {
            let (rank, mut below) = ((total * percent).div_ceil(100), 0);
            let found = self.counts.iter().find(|&(_, &(count, _))| {
                below += count;
                below >= rank
            });
            found.map_or(Sample::default(), |(&tenths, &(_, seed))| Sample { value: tenths as f64 / 10.0, seed })
        };
        let (min, max, mut histogram) = (at(0), at(100), vec![0; BINS as usize]);
        for (&tenths, &(count, _)) in &self.counts {
            let share = (tenths as f64 / 10.0 - min.value) / (max.value - min.value).max(0.1);
            histogram[((share * BINS as f64) as u64).min(BINS - 1) as usize] += count;
        }
        Distribution {
            mean: self.sum / total.max(1) as f64,
            min,
            p10: at(10),
            median: at(50),
            p90: at(90),
            max,
            histogram,
        }
    }
}
