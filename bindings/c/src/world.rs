//! A world's life, and who is in it.

use std::ffi::c_char;
use std::mem::offset_of;

use riposte::{Contact, Control, FighterDef, Input, Pose, World};

use crate::pointers::{convert, fighter, free, new_handle, optional_name, output, shared, string, unique};
use crate::status::{Outcome, bad_argument, guard};
use crate::{
    RiposteContent, RiposteEvent, RiposteFighter, RipostePose, RiposteProjectile, RiposteRefusal, RiposteStatus,
    RiposteText,
};

/// Fighters, stepped at 60 Hz. One thread may use it at a time.
pub struct RiposteWorld {
    pub(crate) world: World,
    pub(crate) buffers: Buffers,
}

/// Kept between calls, so that a steady frame allocates nothing.
#[derive(Default)]
pub(crate) struct Buffers {
    pub inputs: Vec<Input>,
    pub poses: Vec<Pose>,
    pub contacts: Vec<Contact>,
    pub refusals: Vec<RiposteRefusal>,
    pub events: Vec<RiposteEvent>,
    pub cues: Vec<RiposteText>,
    pub fighters: Vec<RiposteFighter>,
    pub meters: Vec<crate::RiposteMeter>,
    pub blended: Vec<RipostePose>,
    pub projectiles: Vec<RiposteProjectile>,
    pub volumes: Vec<crate::RiposteVolume>,
    pub actions: Vec<crate::RiposteAction>,
    pub action_data: Vec<riposte::Data>,
    pub judged: Vec<crate::RiposteJudgedContact>,
    pub tags: Vec<RiposteText>,
    pub pillars: Vec<crate::RipostePillar>,
    pub ended: Vec<u64>,
    pub why: String,
    pub recording: Vec<u8>,
}

/// A var that does not start as its character's does.
#[repr(C)]
pub struct RiposteVar {
    /// Its name.
    pub name: *const c_char,
    /// True is 1 and false is 0.
    pub value: f64,
}

/// A fighter to spawn. Start from `riposte_fighter_def`.
#[repr(C)]
pub struct RiposteFighterDef {
    /// The name of its character.
    pub character: *const c_char,
    /// Null for its character's. With neither, it is everyone's enemy.
    pub team: *const c_char,
    /// Null for its character's; or a tree that one of the content's encounters gives to this character.
    pub tree: *const c_char,
    /// Input drives it, even if its character has a tree.
    pub is_player: bool,
    /// Its feet.
    pub at: [f32; 3],
    /// Degrees.
    pub facing: f32,
    /// How fast its clock runs, from 0 to 16.
    pub time_scale: f64,
    /// Below 0 for full.
    pub health: f32,
    /// Its posture damage.
    pub posture: f32,
    /// Its combo count.
    pub combo: f32,
    /// The game's own controller drives it, and reports what it does.
    pub is_puppet: bool,
    /// Its vars and meters that differ from its character's.
    pub vars: *const RiposteVar,
    /// How many.
    pub var_count: usize,
    /// The bytes before `reserved`, which `riposte_fighter_def` sets.
    pub size: u32,
    /// Room for later fields.
    pub reserved: [u32; 9],
}

/// The body of a call that acts on a world.
pub(crate) unsafe fn with(
    world: *mut RiposteWorld,
    call: impl FnOnce(&mut World, &mut Buffers) -> Outcome,
) -> RiposteStatus {
    guard(|| {
        let RiposteWorld { world, buffers } = unsafe { unique(world, "world") }?;
        call(world, buffers)
    })
}

/// The body of a call that answers one value of a world.
pub(crate) unsafe fn read<T>(
    world: *const RiposteWorld,
    answer: *mut T,
    call: impl FnOnce(&World) -> Outcome<T>,
) -> RiposteStatus {
    guard(|| {
        let (world, answer) = unsafe { (shared(world, "world")?, output(answer, "answer")?) };
        answer.write(call(&world.world)?);
        Ok(())
    })
}

/// An empty world at frame 0. The same content, seed and calls always give the same fight.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_new(
    content: *const RiposteContent,
    seed: u64,
    world: *mut *mut RiposteWorld,
) -> RiposteStatus {
    guard(|| {
        let (give, content) = unsafe { (new_handle(world, "world")?, shared(content, "content")?) };
        give(RiposteWorld { world: World::new(&content.content, seed), buffers: Buffers::default() });
        Ok(())
    })
}

/// Frees it, and the arrays that it has lent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_free(world: *mut RiposteWorld) {
    unsafe { free(world) }
}

/// Runs other content from the next step on. It is refused if that lacks the character or tree of someone present.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_reload(
    world: *mut RiposteWorld,
    content: *const RiposteContent,
) -> RiposteStatus {
    unsafe { with(world, |world, _| Ok(world.reload(&shared(content, "content")?.content)?)) }
}

/// The frame that the next step plays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_frame(world: *const RiposteWorld, answer: *mut u64) -> RiposteStatus {
    unsafe { read(world, answer, |world| Ok(world.frame())) }
}

/// A hash of the fight so far. It is the same in every process and on every processor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_checksum(world: *const RiposteWorld, answer: *mut u64) -> RiposteStatus {
    unsafe { read(world, answer, |world| Ok(world.checksum())) }
}

/// At the origin, facing +Z, and otherwise as its character says. It keeps the pointer.
#[unsafe(no_mangle)]
pub extern "C" fn riposte_fighter_def(character: *const c_char) -> RiposteFighterDef {
    let (team, tree) = (std::ptr::null(), std::ptr::null());
    let FighterDef { at, facing, time_scale, posture, combo, .. } = FighterDef::new("");
    RiposteFighterDef {
        character,
        team,
        tree,
        is_player: false,
        at,
        facing,
        time_scale,
        health: -1.0,
        posture,
        combo,
        is_puppet: false,
        vars: std::ptr::null(),
        var_count: 0,
        size: offset_of!(RiposteFighterDef, reserved) as u32,
        reserved: [0; _],
    }
}

/// Adds a fighter, and answers its id, which is never 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_spawn(
    world: *mut RiposteWorld,
    def: *const RiposteFighterDef,
    who: *mut u64,
) -> RiposteStatus {
    unsafe {
        with(world, |world, _| {
            let (def, who) = (shared(def, "def")?, output(who, "who")?);
            if (def.size as usize) < offset_of!(RiposteFighterDef, reserved) {
                return Err(bad_argument("the `size` of `def` is not set; start from `riposte_fighter_def`".into()));
            }
            let control = match (def.is_player, def.is_puppet, optional_name(def.tree, "tree")?) {
                (true, false, None) => Control::Player,
                (false, true, None) => Control::Puppet,
                (false, false, tree) => tree.map_or(Control::OwnTree, Control::Tree),
                _ => {
                    return Err(bad_argument(
                        "a fighter has at most one of `is_player`, `is_puppet` and a `tree`".into(),
                    ));
                }
            };
            let mut vars = Vec::new();
            convert(("vars", def.vars, def.var_count), &mut vars, |it| {
                Ok((string(it.name, "name")?.into(), it.value))
            })?;
            let def = FighterDef {
                at: def.at,
                facing: def.facing,
                team: optional_name(def.team, "team")?,
                control,
                time_scale: def.time_scale,
                health: if def.health < 0.0 { None } else { Some(def.health) },
                posture: def.posture,
                combo: def.combo,
                vars,
                ..FighterDef::new(string(def.character, "character")?)
            };
            who.write(world.spawn(&def)?.to_bits());
            Ok(())
        })
    }
}

/// Removes a fighter, living or dead. Its id finds nothing from then on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_despawn(world: *mut RiposteWorld, who: u64) -> RiposteStatus {
    unsafe { with(world, |world, _| Ok(world.despawn(fighter(who)?)?)) }
}
