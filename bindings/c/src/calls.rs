//! What a game may do to a fighter, between steps or between their halves.

use std::ffi::c_char;

use riposte::{CastAnswer, Error, Path, ProjectileId};

use crate::pointers::{choice, fighter, optional_fighter, shared, string};
use crate::world::{read, with};
use crate::{RiposteStatus, RiposteWorld};

/// What the counter's forward cast meets first.
#[repr(u32)]
pub enum RiposteCast {
    /// The attacker: the counter may start.
    Attacker,
    /// Something in the way.
    Obstacle,
    /// Nothing within `counter.distance`.
    Nothing,
}

/// One of a fighter's vars. True is 1 and false is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_var(
    world: *const RiposteWorld,
    who: u64,
    name: *const c_char,
    answer: *mut f64,
) -> RiposteStatus {
    unsafe {
        read(world, answer, |world| {
            let (it, name) = (world.fighter(fighter(who)?).ok_or(Error::NoSuchFighter)?, string(name, "name")?);
            Ok(it.var(name).ok_or_else(|| Error::NoSuchVar { character: it.character(), var: name.into() })?)
        })
    }
}

/// Sets a var: this is how a tree learns of the game's own conditions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_set_var(
    world: *mut RiposteWorld,
    who: u64,
    name: *const c_char,
    value: f64,
) -> RiposteStatus {
    unsafe { with(world, |world, _| Ok(world.set_var(fighter(who)?, string(name, "name")?, value)?)) }
}

/// Ends a declared action that the fighter's tree began. Its leaf answers on the next tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_finish_action(
    world: *mut RiposteWorld,
    who: u64,
    name: *const c_char,
    succeeded: bool,
) -> RiposteStatus {
    unsafe { with(world, |world, _| Ok(world.finish_action(fighter(who)?, string(name, "name")?, succeeded)?)) }
}

/// From now on each declared action succeeds after its `takes`, as in `riposte run`, for when no game finishes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_simulate_actions(world: *mut RiposteWorld) -> RiposteStatus {
    unsafe {
        with(world, |world, _| {
            world.simulate_actions();
            Ok(())
        })
    }
}

/// Sets how fast the fighter's clock runs, from 0 to 16.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_set_time_scale(world: *mut RiposteWorld, who: u64, scale: f64) -> RiposteStatus {
    unsafe { with(world, |world, _| Ok(world.set_time_scale(fighter(who)?, scale)?)) }
}

/// Sets a living fighter's health, up to its character's. At 0 it dies in the next step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_set_health(world: *mut RiposteWorld, who: u64, health: f32) -> RiposteStatus {
    unsafe { with(world, |world, _| Ok(world.set_health(fighter(who)?, health)?)) }
}

/// Chooses the fighter's target. 0 goes back to the nearest living enemy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_set_target(world: *mut RiposteWorld, who: u64, target: u64) -> RiposteStatus {
    unsafe { with(world, |world, _| Ok(world.set_target(fighter(who)?, optional_fighter(target)?)?)) }
}

/// Puts the fighter's feet at the three numbers of `position`, with no path in between.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_teleport(
    world: *mut RiposteWorld,
    who: u64,
    position: *const f32,
    facing: f32,
) -> RiposteStatus {
    unsafe { with(world, |world, _| Ok(world.teleport(fighter(who)?, *shared(position.cast(), "position")?, facing)?)) }
}

/// Says, between `decide` and `resolve`, that a wall of the game's has stopped the fighter. A push then reports `hit_wall`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_stop_at_wall(world: *mut RiposteWorld, who: u64) -> RiposteStatus {
    unsafe { with(world, |world, _| Ok(world.stop_at_wall(fighter(who)?)?)) }
}

/// Disarms the fighter's counter, as beginning a move would.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_disarm_counter(world: *mut RiposteWorld, who: u64) -> RiposteStatus {
    unsafe { with(world, |world, _| Ok(world.disarm_counter(fighter(who)?)?)) }
}

/// Answers an armed counter's forward cast with a `RiposteCast`. It stands until the counter is next armed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_answer_cast(world: *mut RiposteWorld, who: u64, cast: u32) -> RiposteStatus {
    let answers = [CastAnswer::Attacker, CastAnswer::Obstacle, CastAnswer::Nothing];
    unsafe { with(world, |world, _| Ok(world.answer_cast(fighter(who)?, choice(&answers, cast, "cast")?)?)) }
}

/// Strikes `victim`, from the three numbers of `from`, with a move that nobody is performing, such as a trap's.
/// `by` is credited with it, or is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_strike(
    world: *mut RiposteWorld,
    victim: u64,
    move_name: *const c_char,
    from: *const f32,
    by: u64,
) -> RiposteStatus {
    unsafe {
        with(world, |world, _| {
            let (name, from) = (string(move_name, "move_name")?, *shared(from.cast(), "from")?);
            Ok(world.strike(fighter(victim)?, name, from, optional_fighter(by)?)?)
        })
    }
}

/// Says whether the fighter finds a target by itself. Turning that off drops its target, until you set one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_set_auto_target(
    world: *mut RiposteWorld,
    who: u64,
    is_on: bool,
) -> RiposteStatus {
    unsafe { with(world, |world, _| Ok(world.set_auto_target(fighter(who)?, is_on)?)) }
}

/// The way to a fighter's `goal`, as your navmesh has it.
#[repr(C)]
pub struct RipostePath {
    /// Where it leads. It is followed only while the fighter's goal is within 1.5 m of this.
    pub goal: [f32; 3],
    /// The next corner, or the goal if the way is straight.
    pub corner: [f32; 3],
    /// Metres of the whole path, from where the fighter stands.
    pub length: f32,
}

/// Gives the fighter's footwork a path, until the next call. With null it walks straight.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_set_path(
    world: *mut RiposteWorld,
    who: u64,
    path: *const RipostePath,
) -> RiposteStatus {
    let path = unsafe { path.as_ref() }.map(|&RipostePath { goal, corner, length }| Path { goal, corner, length });
    unsafe { with(world, |world, _| Ok(world.set_path(fighter(who)?, path)?)) }
}

/// Takes away a projectile in flight, as when it has met a wall of yours.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_end_projectile(
    world: *mut RiposteWorld,
    owner: u64,
    serial: u32,
) -> RiposteStatus {
    unsafe { with(world, |world, _| Ok(world.end_projectile(ProjectileId { owner: fighter(owner)?, serial })?)) }
}
