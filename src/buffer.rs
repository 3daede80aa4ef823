//! Helpers for the reusable buffers that keep a steady step from allocating.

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
