//! What must stay the same: in every process and on every processor.

#[path = "../common/checksums.rs"]
mod checksums;

#[test]
fn the_shipped_encounters_end_on_their_pinned_checksums() {
    let found = checksums::checksums();
    assert!(
        found == checksums::PINNED,
        "if the fights are meant to change, say why, and put this in tests/fixtures/checksums.txt:\n{found}"
    );
}
