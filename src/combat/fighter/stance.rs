//! The guard that a fighter holds from one turn to the next.

/// What a fighter shows until its next turn.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stance {
    pub isolated: Option<u8>,
    /// Every hurtbox isolated during the turn, as bits.
    pub ever_isolated: u32,
    pub guarding: bool,
    /// `isolate_hurtbox` came after any `block`, so within its arc the hurtbox is all that can be touched.
    pub hides_body: bool,
    pub count_hits: bool,
}
