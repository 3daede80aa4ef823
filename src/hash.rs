//! Hashes that are the same in every process and on every processor. Checksums, fingerprints and dice rest on them.

use serde::Serialize;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// Folds `value` into `seed`.
#[inline]
pub(crate) fn mix(seed: u64, value: u64) -> u64 {
    xxh3_64(&(u128::from(seed) << 64 | u128::from(value)).to_le_bytes())
}

/// Folds `text` into `seed`.
pub(crate) fn mix_text(seed: u64, text: &str) -> u64 {
    xxh3_64_with_seed(text.as_bytes(), seed)
}

/// A hash as a number in `[0, 1)`.
#[inline]
pub(crate) fn unit(hash: u64) -> f64 {
    (hash >> 11) as f64 / (1u64 << 53) as f64
}

/// The hash of a value's stored form.
pub(crate) fn of(value: &impl Serialize) -> u64 {
    xxh3_64(&postcard::to_stdvec(value).expect("our types always serialise"))
}
