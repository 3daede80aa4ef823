//! How long the fuzz tests run.

/// `RIPOSTE_FUZZ` multiplies the usual number of rounds.
pub fn rounds(usual: u64) -> u64 {
    usual * std::env::var("RIPOSTE_FUZZ").map_or(1, |times| times.parse().unwrap())
}
