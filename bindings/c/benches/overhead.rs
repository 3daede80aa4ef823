//! The exported functions, called through pointers as from another language, against the direct calls that do the same
//! job, for 1,000 fighters.
//!
//!     cargo bench -p riposte-c

#[path = "../../../benches/common/battle.rs"]
mod battle;

use std::ffi::CString;
use std::hint::black_box;
use std::ptr::{null, null_mut};
use std::time::Duration;

use battle::{ENEMIES, WARM_UP, frames, line_up};
use riposte::{FighterDef, Pose, Project, World};
use riposte_c::*;

const CONTENT: &str = "../../tests/fixtures/ten.yaml";
const FRAME: Duration = Duration::from_nanos(16_666_667);
const PLAYS: usize = 15;

/// Calls a function that the optimiser cannot see into.
macro_rules! call {
    ($function:ident($($argument:expr),*)) => {{
        let function: unsafe extern "C" fn($(call!(@any $argument)),*) -> _ = $function;
        assert_eq!(unsafe { black_box(function)($($argument),*) }, RiposteStatus::Ok);
    }};
    (@any $argument:expr) => { _ };
}

struct Handle(*mut RiposteWorld);

impl Drop for Handle {
    fn drop(&mut self) {
        unsafe { riposte_world_free(self.0) }
    }
}

impl Handle {
    fn new(fighters: &[FighterDef]) -> Handle {
        let text = |text: &str| CString::new(text).unwrap();
        let (mut content, mut world) = (null_mut(), null_mut());
        call!(riposte_content_load(text(CONTENT).as_ptr(), None, null_mut(), &mut content, null_mut()));
        call!(riposte_world_new(content, 0, &mut world));
        unsafe { riposte_content_free(content) };
        for it in fighters {
            let (character, team) = (text(&it.character), text(&it.team.unwrap()));
            let def = RiposteFighterDef {
                at: it.at,
                facing: it.facing,
                team: team.as_ptr(),
                ..riposte_fighter_def(character.as_ptr())
            };
            call!(riposte_world_spawn(world, &def, &mut 0));
        }
        (0..WARM_UP).for_each(|_| call!(riposte_world_step(world, null(), 0)));
        Handle(world)
    }

    fn list<T>(
        &self,
        function: unsafe extern "C" fn(*mut RiposteWorld, *mut *const T, *mut usize) -> RiposteStatus,
    ) -> &[T] {
        let (mut items, mut count) = (null(), 0);
        call!(function(self.0, &mut items, &mut count));
        unsafe { std::slice::from_raw_parts(items, count) }
    }
}

/// The place that a wish leads to, and whether that is on the ground.
fn granted([x, y, z]: [f32; 3], wish: [f32; 3]) -> ([f32; 3], bool) {
    ([x + wish[0], (y + wish[1]).max(0.0), z + wish[2]], y + wish[1] <= 0.0)
}

fn main() {
    let content = Project::load(CONTENT).unwrap().content;
    println!("Microseconds for a frame of 1,000 fighters.\n{:26} {:>8} {:>8} {:>7}", "", "direct", "C", "ratio");
    for (name, crowded, hosted) in
        [("duels", false, false), ("a crowd", true, false), ("duels, the game moves them", false, true)]
    {
        let (fighters, mut poses, mut c_poses) = (line_up(1000, crowded, &ENEMIES), Vec::new(), Vec::new());
        let world = || {
            let mut world = World::new(&content, 0);
            fighters.iter().for_each(|def| _ = world.spawn(def).unwrap());
            (0..WARM_UP).for_each(|_| world.step(&[]).unwrap());
            world
        };
        let (direct, _) = frames(PLAYS, world, |world, _| {
            if hosted {
                world.decide(&[]).unwrap();
                poses.clear();
                poses.extend(world.fighters().map(|it| {
                    let (position, grounded) = granted(it.position(), it.wish());
                    Pose { who: it.id(), position, facing: None, grounded }
                }));
                world.resolve(Some(&poses), None).unwrap();
            } else {
                world.advance(FRAME, &[]).unwrap();
                world.fighters().for_each(|fighter| _ = black_box(fighter.blended()));
            }
            world.events().iter().for_each(|event| _ = black_box(*event));
        });
        let (through_c, _) = frames(
            PLAYS,
            || Handle::new(&fighters),
            |world, _| {
                if hosted {
                    call!(riposte_world_decide(world.0, null(), 0));
                    c_poses.clear();
                    c_poses.extend(world.list(riposte_world_fighters).iter().map(|it| {
                        let (position, grounded) = granted(it.position, it.wish);
                        RipostePose { who: it.who, position, facing: 0.0, has_facing: false, grounded }
                    }));
                    call!(riposte_world_resolve(
                        world.0,
                        RIPOSTE_OWNS_MOVEMENT,
                        c_poses.as_ptr(),
                        c_poses.len(),
                        null(),
                        0
                    ));
                } else {
                    call!(riposte_world_advance(world.0, FRAME.as_secs_f64(), null(), 0, null_mut()));
                    world.list(riposte_world_blended).iter().for_each(|pose| _ = black_box(*pose));
                }
                world.list(riposte_world_events).iter().for_each(|event| _ = black_box(*event));
            },
        );
        println!("{name:26} {:8.0} {:8.0} {:6.2}x", direct * 1e6, through_c * 1e6, through_c / direct);
    }
}
