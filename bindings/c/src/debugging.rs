//! Looking into a running game.

use crate::pointers::{duration, fighter, lend, output};
use crate::status::bad_argument;
use crate::world::with;
use crate::{RiposteStatus, RiposteText, RiposteWorld};

/// Starts or stops keeping what the fighter's tree does, for `riposte_world_why`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_watch(world: *mut RiposteWorld, who: u64, is_on: bool) -> RiposteStatus {
    unsafe { with(world, |world, _| Ok(world.watch(fighter(who)?, is_on)?)) }
}

/// What a watched fighter's tree did on its latest tick, as lines or as JSON; empty or `null` if it has had none.
/// The text is lent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_why(
    world: *mut RiposteWorld,
    who: u64,
    as_json: bool,
    answer: *mut RiposteText,
) -> RiposteStatus {
    unsafe {
        with(world, |world, buffers| {
            let (answer, decision) = (output(answer, "answer")?, world.why(fighter(who)?)?);
            buffers.why = match as_json {
                true => serde_json::to_string(&decision).map_err(|error| bad_argument(error.to_string()))?,
                false => decision.map(|it| it.to_string()).unwrap_or_default(),
            };
            answer.write(RiposteText::of(&buffers.why));
            Ok(())
        })
    }
}

/// From now on, keeps the last so many seconds of the game for `riposte_world_recording`. 0 stops that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_record(world: *mut RiposteWorld, seconds: f64) -> RiposteStatus {
    unsafe { with(world, |world, _| Ok(world.record(duration(seconds, "seconds")?)?)) }
}

/// What has been kept, as the bytes of a file for `riposte run --replay`. It plays those frames again, so it takes a while.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_recording(
    world: *mut RiposteWorld,
    items: *mut *const u8,
    count: *mut usize,
) -> RiposteStatus {
    unsafe {
        with(world, |world, buffers| {
            buffers.recording = world.recording()?.to_bytes();
            lend(&buffers.recording, items, count)
        })
    }
}
