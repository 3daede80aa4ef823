//! Buffers are sized when the roster changes, so that a steady step allocates nothing.

/// Makes room for `room` items in all.
pub(crate) fn fit<T>(buffer: &mut Vec<T>, room: usize) {
    buffer.reserve(room.saturating_sub(buffer.len()));
}
