//! Walls and pillars.

use riposte::{Arena, Pillar, Walls};

use crate::pointers::{array, output, shared};
use crate::status::bad_argument;
use crate::world::with;
use crate::{RiposteStatus, RiposteWorld};

/// A round column that nothing passes over.
#[repr(C)]
pub struct RipostePillar {
    /// The middle of its foot.
    pub at: [f32; 3],
    /// Metres.
    pub radius: f32,
}

/// Walls that are centred on the origin, and pillars. All zeros is open ground.
#[repr(C)]
pub struct RiposteArena {
    /// Of a rectangle, along X and Z.
    pub lengths: [f32; 2],
    /// Of a round wall, in place of that.
    pub radius: f32,
    /// At most 64.
    pub pillars: *const RipostePillar,
    /// How many.
    pub pillar_count: usize,
}

/// Replaces the walls and pillars. It is refused if someone living stands outside the walls or in a pillar.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_set_arena(
    world: *mut RiposteWorld,
    arena: *const RiposteArena,
) -> RiposteStatus {
    unsafe {
        with(world, |world, _| {
            let it = shared(arena, "arena")?;
            let walls = match (it.lengths != [0.0; 2], it.radius != 0.0) {
                (true, true) => return Err(bad_argument("an arena has `lengths` or a `radius`, not both".into())),
                (true, false) => Some(Walls::Size(it.lengths)),
                (false, is_round) => is_round.then_some(Walls::Radius(it.radius)),
            };
            let pillars =
                array(it.pillars, it.pillar_count, "pillars")?.iter().map(|it| Pillar { at: it.at, radius: it.radius });
            Ok(world.set_arena(&Arena { walls, pillars: pillars.collect() })?)
        })
    }
}

/// The walls and pillars. The pillars are lent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_arena(world: *mut RiposteWorld, answer: *mut RiposteArena) -> RiposteStatus {
    unsafe {
        with(world, |world, buffers| {
            let (answer, Arena { walls, pillars }) = (output(answer, "answer")?, world.arena());
            buffers.pillars = pillars.iter().map(|it| RipostePillar { at: it.at, radius: it.radius }).collect();
            let (lengths, radius) = match *walls {
                Some(Walls::Size(size)) => (size, 0.0),
                Some(Walls::Radius(radius)) => ([0.0; 2], radius),
                None => ([0.0; 2], 0.0),
            };
            answer.write(RiposteArena {
                lengths,
                radius,
                pillars: buffers.pillars.as_ptr(),
                pillar_count: pillars.len(),
            });
            Ok(())
        })
    }
}
