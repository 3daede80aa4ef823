//! Asks the processor for what the next turns will read, since thousands of fighters do not fit in its own cache.
//!
//! It changes no result. `docs/performance.md` gives what it is worth.

use super::State;
use crate::combat::Scratch;
use crate::world::controller::ControlState;

/// How many turns ahead it asks. That has to cover the wait for memory.
const AHEAD: usize = 6;
/// Below this many fighters, all of them stay in the cache.
const MANY: usize = 2000;

#[inline(always)]
fn prefetch<T: ?Sized>(item: &T) {
    let start = std::ptr::from_ref(item).cast::<u8>();
    for offset in (0..size_of_val(item)).step_by(64) {
        branches::prefetch_read_data::<u8, 0>(start.wrapping_add(offset));
    }
}

#[inline(always)]
pub(super) fn for_turns_after(slot: usize, state: &State, scratch: &Scratch) {
    let controllers = Some(&state.controllers).filter(|all| all.len() >= MANY);
    let Some([later, .., latest]) = controllers.and_then(|all| all.get(slot + AHEAD..=slot + 2 * AHEAD)) else {
        return;
    };
    prefetch(latest);
    if let ControlState::Tree { state, .. } = &later.control_state {
        prefetch(state.first_slots());
    }
    prefetch(&state.combat.fighters[slot + AHEAD]);
    scratch.broad_phase.listed_enemies(slot + AHEAD).into_iter().for_each(prefetch);
    // A fighter looks at its neighbours, so what it sees is fetched farther ahead.
    for perception in state.combat.history.back().into_iter().chain([&scratch.perception]) {
        perception.observed_fighters.get(slot + 256).into_iter().for_each(prefetch);
        perception.first_threats.get(slot + 256).into_iter().for_each(prefetch);
        perception.threats.get(slot / 2).into_iter().for_each(prefetch);
    }
}
