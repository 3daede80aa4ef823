//! The version of the interface.

/// It goes up when a compiled caller would break. Until then no struct changes its size or moves a field.
pub const RIPOSTE_VERSION: u32 = 2;

/// The `RIPOSTE_VERSION` that the library was built with. Call nothing else if it is not your header's.
#[unsafe(no_mangle)]
pub extern "C" fn riposte_version() -> u32 {
    RIPOSTE_VERSION
}

/// A change to these sizes is a new version. A new field takes its place from `reserved`.
#[cfg(target_pointer_width = "64")]
#[test]
fn the_structs_of_this_version_keep_their_sizes() {
    use crate::*;
    let growing = [
        size_of::<RiposteFighterDef>(),
        size_of::<RiposteInput>(),
        size_of::<RiposteEvent>(),
        size_of::<RiposteFighter>(),
    ];
    assert_eq!((RIPOSTE_VERSION, growing), (2, [128, 96, 144, 200]));
}
