//! Asserts the pinned checksums on whatever this is built for. `.ci/release` runs it on each processor.

#[path = "../../common/checksums.rs"]
mod checksums;

fn main() {
    assert_eq!(checksums::checksums(), checksums::PINNED);
}
