//! The buffers of a step. They are sized when the roster changes, so that a steady step allocates nothing.

/// Makes room for `room` items in all.
pub(crate) fn fit<T>(buffer: &mut Vec<T>, room: usize) {
    buffer.reserve(room.saturating_sub(buffer.len()));
}

/// `clone_from` in one copy, where that makes two.
#[inline]
pub(crate) fn refill<T: Copy>(buffer: &mut Vec<T>, source: &[T]) {
    buffer.clear();
    if !source.is_empty() {
        buffer.extend_from_slice(source);
    }
}

/// How many items ahead a pass asks for. It has to cover the wait for memory.
pub(crate) const AHEAD: usize = 6;

/// Asks the processor to fetch what will soon be read. Thousands of fighters do not fit in its own cache.
#[inline(always)]
pub(crate) fn prefetch<T: ?Sized>(item: &T) {
    let start = std::ptr::from_ref(item).cast::<u8>();
    for offset in (0..size_of_val(item)).step_by(64) {
        branches::prefetch_read_data::<u8, 0>(start.wrapping_add(offset));
    }
}
