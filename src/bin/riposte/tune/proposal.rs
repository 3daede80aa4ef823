//! Chooses the next point to play: the one nearest to the file's values at which the models meet the wishes.

use cobyla::{Func, RhoBeg, StopTols};

use super::model::Model;
use super::space::Space;

/// How much more a miss of 1 in a model's unit weighs than a change across a whole range.
const MISS_WEIGHT: f64 = 30.0;

/// The `index`th of a sequence of points that fills the unit cube evenly: Roberts's additive recurrence.
pub fn spread_out(index: usize, dimensions: usize) -> Vec<f64> {
    let ratio = (0..30).fold(2.0, |it: f64, _| (1.0 + it).powf(1.0 / (dimensions as f64 + 1.0)));
    (1..=dimensions).map(|axis| (0.5 + index as f64 / ratio.powi(axis as i32)).fract()).collect()
}

/// The square of the distance.
pub fn change(from: &[f64], to: &[f64]) -> f64 {
    from.iter().zip(to).map(|(a, b)| (a - b).powi(2)).sum()
}

pub struct Aim<'a> {
    /// Each wish's model, and the band that it should predict.
    pub models: Vec<(Model<'a>, [f64; 2])>,
    /// The point to stay near.
    pub anchor: Vec<f64>,
}

impl Aim<'_> {
    /// The sum of the squares by which the predictions miss their bands.
    pub fn miss(&self, point: &[f64]) -> f64 {
        let miss = |(model, [least, most]): &(Model, [f64; 2])| {
            let predicted = model.predict(point);
            (least - predicted).max(predicted - most).max(0.0).powi(2)
        };
        self.models.iter().map(miss).sum()
    }

    fn cost(&self, point: &[f64]) -> f64 {
        MISS_WEIGHT * self.miss(point) + change(&self.anchor, point)
    }

    /// COBYLA's answer: with the bands as constraints or, for when they cannot all hold, as costs.
    fn solve(&self, from: &[f64], is_constrained: bool) -> Vec<f64> {
        let sides = self
            .models
            .iter()
            .filter(|_| is_constrained)
            .flat_map(|(model, band)| [(model, band[0], 1.0), (model, band[1], -1.0)]);
        let constraints: Vec<_> = sides
            .map(|(model, end, sign)| move |point: &[f64], _: &mut ()| sign * (model.predict(point) - end))
            .collect();
        let constraints: Vec<&dyn Func<()>> = constraints.iter().map(|it| it as _).collect();
        let cost =
            |point: &[f64], _: &mut ()| if is_constrained { change(&self.anchor, point) } else { self.cost(point) };
        let (from, bounds): (Vec<_>, Vec<_>) = from.iter().map(|it| (it.clamp(0.0, 1.0), (0.0, 1.0))).unzip();
        let stop = StopTols { xtol_abs: vec![1e-3; from.len()], ..StopTols::default() };
        let (Ok((_, point, _)) | Err((_, point, _))) =
            cobyla::minimize(cost, &from, &bounds, &constraints, (), 60 * from.len(), RhoBeg::All(0.15), Some(stop));
        if point.iter().all(|it| it.is_finite()) { point } else { from }
    }

    /// The best point that can be written and `is_new`. It begins from each of `starts`.
    pub fn propose(&self, space: &Space, starts: &[Vec<f64>], is_new: impl Fn(&[f64]) -> bool) -> Option<Vec<f64>> {
        let solved =
            starts.iter().flat_map(|from| [true, false].map(|is_constrained| self.solve(from, is_constrained)));
        let best = solved.min_by(|a, b| self.cost(a).total_cmp(&self.cost(b)))?;
        // Rounding moves it off the answer, and it may have been played, so its neighbours are candidates too.
        let neighbour = |index: usize| {
            let (offsets, steps) = (spread_out(index, best.len()), (index as f64 / 20.0).powi(2) + 2.0);
            let moved = best
                .iter()
                .zip(offsets)
                .zip(&space.0)
                .map(|((at, offset), axis)| at + (offset - 0.5) * steps * axis.step());
            space.at(&moved.collect::<Vec<_>>()).0
        };
        let candidates = (0..200).map(neighbour).filter(|it| is_new(it)).map(|it| (self.cost(&it), it));
        candidates.min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
    }
}
