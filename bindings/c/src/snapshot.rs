//! Saving and restoring a world.

use riposte::Snapshot;

use crate::pointers::{array, free, lend, list, new_handle, output, shared, unique};
use crate::status::guard;
use crate::world::with;
use crate::{RiposteContent, RiposteStatus, RiposteWorld};

/// All that affects a world's future.
pub struct RiposteSnapshot {
    snapshot: Snapshot,
    bytes: Vec<u8>,
}

/// Saves a world, between steps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_snapshot_new(
    world: *const RiposteWorld,
    snapshot: *mut *mut RiposteSnapshot,
) -> RiposteStatus {
    guard(|| {
        let (give, world) = unsafe { (new_handle(snapshot, "snapshot")?, shared(world, "world")?) };
        give(RiposteSnapshot { snapshot: world.world.snapshot()?, bytes: Vec::new() });
        Ok(())
    })
}

/// Saves a world over an older snapshot, with no allocation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_save(
    world: *const RiposteWorld,
    snapshot: *mut RiposteSnapshot,
) -> RiposteStatus {
    guard(|| unsafe { Ok(shared(world, "world")?.world.snapshot_into(&mut unique(snapshot, "snapshot")?.snapshot)?) })
}

/// Puts a world back as it was saved. It halts nothing and reports nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_restore(
    world: *mut RiposteWorld,
    snapshot: *const RiposteSnapshot,
) -> RiposteStatus {
    unsafe { with(world, |world, _| Ok(world.restore(&shared(snapshot, "snapshot")?.snapshot)?)) }
}

/// The fighters that the latest restore took away. Forget their ids, which may come to find others.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_ended_by_restore(
    world: *mut RiposteWorld,
    items: *mut *const u64,
    count: *mut usize,
) -> RiposteStatus {
    unsafe {
        with(world, |world, buffers| {
            list(&mut buffers.ended, world.ended_by_restore().iter().map(|it| it.to_bits()), items, count)
        })
    }
}

/// The frame that a world plays next once it has restored this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_snapshot_frame(snapshot: *const RiposteSnapshot, frame: *mut u64) -> RiposteStatus {
    guard(|| {
        unsafe { output(frame, "frame")?.write(shared(snapshot, "snapshot")?.snapshot.frame()) };
        Ok(())
    })
}

/// Its stored form, for a saved game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_snapshot_bytes(
    snapshot: *mut RiposteSnapshot,
    items: *mut *const u8,
    count: *mut usize,
) -> RiposteStatus {
    guard(|| {
        let it = unsafe { unique(snapshot, "snapshot") }?;
        it.bytes = it.snapshot.to_bytes();
        unsafe { lend(&it.bytes, items, count) }
    })
}

/// Reads what `riposte_snapshot_bytes` gave. If the content has been edited since, the rules of a reload apply.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_snapshot_from_bytes(
    bytes: *const u8,
    count: usize,
    content: *const RiposteContent,
    snapshot: *mut *mut RiposteSnapshot,
) -> RiposteStatus {
    guard(|| {
        let give = unsafe { new_handle(snapshot, "snapshot") }?;
        let (bytes, content) = unsafe { (array(bytes, count, "bytes")?, shared(content, "content")?) };
        give(RiposteSnapshot { snapshot: Snapshot::from_bytes(bytes, &content.content)?, bytes: Vec::new() });
        Ok(())
    })
}

/// Whether the world that was saved ran the same moves, trees, actions and characters as `content` has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_snapshot_was_saved_with(
    snapshot: *const RiposteSnapshot,
    content: *const RiposteContent,
    same: *mut bool,
) -> RiposteStatus {
    guard(|| unsafe {
        let is_same = shared(snapshot, "snapshot")?.snapshot.was_saved_with(&shared(content, "content")?.content);
        output(same, "same")?.write(is_same);
        Ok(())
    })
}

/// Frees it and its bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_snapshot_free(snapshot: *mut RiposteSnapshot) {
    unsafe { free(snapshot) }
}
