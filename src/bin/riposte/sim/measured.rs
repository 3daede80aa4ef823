//! One cell of `sim`'s grid, with its figures.

use riposte::sim::Report;

use super::grid::Cell;

#[derive(serde::Serialize)]
pub struct Measured {
    pub encounter: riposte::Name,
    pub first_seed: u64,
    #[serde(flatten)]
    pub cell: Cell,
    #[serde(flatten)]
    pub report: Report,
    /// The call that plays one of its fights, but for the seed.
    #[serde(skip)]
    pub command: String,
}
