//! Predicts a figure of the fights at any point from those that were played: regression with a Gaussian process.

use super::wishes::Observation;

/// How a figure may depend on the values, besides along a slope.
#[derive(Clone, Copy)]
struct Kernel {
    /// The width and the height of its hills.
    width: f64,
    height: f64,
    /// The variance of what no smooth surface fits, as when one point of damage takes a blow off a fight.
    roughness: f64,
}

impl Kernel {
    fn between(self, a: &[f64], b: &[f64]) -> f64 {
        let (slope, distance) =
            a.iter().zip(b).fold((0.0, 0.0), |sums, (a, b)| (sums.0 + (a - 0.5) * (b - 0.5), sums.1 + (a - b).powi(2)));
        // Matérn's, of order 3/2.
        let scaled = (3.0 * distance).sqrt() / self.width;
        4.0 + 64.0 * slope + self.height.powi(2) * (1.0 + scaled) * (-scaled).exp()
    }
}

pub struct Model<'a> {
    kernel: Kernel,
    mean: f64,
    /// Each point with its weight.
    weights: Vec<(&'a [f64], f64)>,
}

impl<'a> Model<'a> {
    /// Uses the kernel under which the observations are likeliest.
    pub fn fit(observed: &[(&'a [f64], Observation)]) -> Model<'a> {
        let shapes = [(0.15, 1.5), (0.4, 1.0), (0.4, 3.0), (1.0, 1.0), (1.0, 4.0)];
        let kernels = shapes
            .into_iter()
            .flat_map(|(width, height)| [0.003, 0.05].map(|roughness| Kernel { width, height, roughness }));
        let fits = kernels.map(|kernel| Model::fit_with(kernel, observed));
        fits.max_by(|a, b| a.1.total_cmp(&b.1)).expect("there are kernels").0
    }

    /// Also returns the log-likelihood. It solves by Cholesky's method, since the matrix is positive definite.
    fn fit_with(kernel: Kernel, observed: &[(&'a [f64], Observation)]) -> (Model<'a>, f64) {
        let mean = observed.iter().map(|it| it.1.value).sum::<f64>() / observed.len() as f64;
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        let (mut lower, mut solved, mut likelihood) = (Vec::<Vec<f64>>::new(), Vec::new(), 0.0);
        for &(point, it) in observed {
            let mut row = Vec::new();
            for (above, (other, _)) in lower.iter().zip(observed) {
                row.push((kernel.between(point, other) - dot(&row, above)) / above[row.len()]);
            }
            let diagonal =
                (kernel.between(point, point) + kernel.roughness + it.variance - dot(&row, &row)).max(1e-9).sqrt();
            let surprise = (it.value - mean - dot(&row, &solved)) / diagonal;
            likelihood -= surprise.powi(2) / 2.0 + diagonal.ln();
            solved.push(surprise);
            row.push(diagonal);
            lower.push(row);
        }
        for (index, row) in lower.iter().enumerate().rev() {
            solved[index] /= row[index];
            (0..index).for_each(|other| solved[other] -= row[other] * solved[index]);
        }
        (Model { kernel, mean, weights: observed.iter().map(|it| it.0).zip(solved).collect() }, likelihood)
    }

    pub fn predict(&self, point: &[f64]) -> f64 {
        self.mean + self.weights.iter().map(|(other, weight)| weight * self.kernel.between(point, other)).sum::<f64>()
    }
}

#[test]
fn it_finds_a_curved_surface_from_a_few_points() {
    let truth = |it: &[f64]| 6.0 * it[0] - 4.0 * it[1] * it[1];
    let points: Vec<_> = (0..25).map(|index| [f64::from(index % 5) / 4.0, f64::from(index / 5) / 4.0]).collect();
    let observed: Vec<_> =
        points.iter().map(|it| (&it[..], Observation { value: truth(it), variance: 0.01 })).collect();
    assert!((Model::fit(&observed).predict(&[0.6, 0.35]) - truth(&[0.6, 0.35])).abs() < 0.05);
}
