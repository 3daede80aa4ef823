//! Reading fighters, their volumes and their projectiles.

use riposte::{Control, Error, FighterId, FighterView, Phase};

use crate::pointers::{fighter, list};
use crate::world::{read, with};
use crate::{RipostePose, RiposteStatus, RiposteText, RiposteWorld};

/// A part of a move.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum RipostePhase {
    /// It is in no move.
    None,
    /// Before the move can strike.
    Windup,
    /// While it can.
    Active,
    /// After.
    Recovery,
}

/// A fighter as it is now.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RiposteFighter {
    /// Its id.
    pub who: u64,
    /// Whom its counter is armed against, or 0.
    pub armed_against: u64,
    /// The name of its character.
    pub character: RiposteText,
    /// The move that it is performing, or empty.
    pub move_name: RiposteText,
    /// Seconds into that move. It stands still in hit-stop, so an animation can follow it.
    pub move_time: f32,
    /// The move's phase at the start of the frame.
    pub phase: RipostePhase,
    /// Its feet.
    pub position: [f32; 3],
    /// Degrees.
    pub facing: f32,
    /// The metres that it wants to move in this frame. Read it after `riposte_world_decide`.
    pub wish: [f32; 3],
    /// Of its body capsule.
    pub radius: f32,
    /// Of its body capsule.
    pub height: f32,
    /// Its health.
    pub health: f32,
    /// Its character's `health`, unless a `set` has changed it.
    pub max_health: f32,
    /// Its posture damage.
    pub posture: f32,
    /// Its combo count.
    pub combo: f32,
    /// The dead stay until they are despawned.
    pub is_alive: bool,
    /// In no move, stun or parry, and not launched.
    pub is_free: bool,
    /// This frame has melee contacts to look for.
    pub can_strike: bool,
    /// In hitstun, or staggered.
    pub in_hitstun: bool,
    /// In blockstun.
    pub in_blockstun: bool,
    /// Hit-stop holds its clock.
    pub in_hitstop: bool,
    /// Off the ground.
    pub is_airborne: bool,
    /// It visibly stands guard.
    pub is_guarding: bool,
    /// In a parry or its recovery.
    pub is_parrying: bool,
    /// In a move that `force_move` began.
    pub is_forced: bool,
    /// Its move lets it pass through other bodies in this frame.
    pub passes_through: bool,
    /// Input drives it, even if its character has a tree.
    pub is_player: bool,
    /// The game's own controller drives it.
    pub is_puppet: bool,
    /// Whether `goal` counts.
    pub has_goal: bool,
    /// Where its footwork leads in this frame, for `riposte_world_set_path`.
    pub goal: [f32; 3],
    /// The part of `wish` that is its own walking. The rest is forced on it.
    pub walk: [f32; 3],
    /// `move_time` for drawing, as `riposte_world_blended` gives poses.
    pub blended_move_time: f32,
    /// Whom it fights, or 0.
    pub target: u64,
    /// Its team, or empty.
    pub team: RiposteText,
    /// The bytes before `reserved`. A field past them is one that this library lacks.
    pub size: u32,
    /// The posture damage that breaks its guard, or 0.
    pub max_posture: f32,
    /// Room for later fields.
    pub reserved: [u32; 4],
}

/// A melee volume that can strike in the current frame, as a capsule.
#[repr(C)]
pub struct RiposteVolume {
    /// Whose it is.
    pub owner: u64,
    /// The move.
    pub move_name: RiposteText,
    /// The centre of one end.
    pub from: [f32; 3],
    /// Of the other.
    pub to: [f32; 3],
    /// Metres.
    pub radius: f32,
}

/// A declared action that a fighter's tree is running.
#[repr(C)]
pub struct RiposteAction {
    /// Its name.
    pub name: RiposteText,
    /// The world frame on which it began.
    pub began: u64,
    /// The `data` of the call, as JSON. It lasts as long as the array.
    pub data: RiposteText,
}

/// A projectile in flight.
#[repr(C)]
pub struct RiposteProjectile {
    /// Who shot it.
    pub owner: u64,
    /// With `owner`, it tells this projectile from every other.
    pub serial: u32,
    /// The move that shot it.
    pub move_name: RiposteText,
    /// Its centre.
    pub position: [f32; 3],
    /// Metres a second.
    pub velocity: [f32; 3],
    /// Half the move's `width`.
    pub radius: f32,
}

/// One of a fighter's meters.
#[repr(C)]
pub struct RiposteMeter {
    /// Its name, with which it is set as a var is.
    pub name: RiposteText,
    /// From 0 to `max`.
    pub value: f64,
    /// The most that it holds.
    pub max: f64,
}

fn describe(it: FighterView) -> RiposteFighter {
    let the_move = it.current_move();
    RiposteFighter {
        who: it.id().to_bits(),
        armed_against: it.armed_against().map_or(0, FighterId::to_bits),
        character: RiposteText::of_name(it.character()),
        move_name: RiposteText::of_name(the_move.map(|it| it.name)),
        move_time: the_move.map_or(0.0, |it| it.time.as_seconds() as f32),
        phase: match the_move.map(|it| it.phase) {
            None => RipostePhase::None,
            Some(Phase::Windup) => RipostePhase::Windup,
            Some(Phase::Active) => RipostePhase::Active,
            Some(Phase::Recovery) => RipostePhase::Recovery,
        },
        position: it.position(),
        facing: it.facing(),
        wish: it.wish(),
        radius: it.radius(),
        height: it.height(),
        health: it.health(),
        max_health: it.max_health(),
        posture: it.posture(),
        max_posture: it.max_posture(),
        combo: it.combo(),
        is_alive: it.is_alive(),
        is_free: it.is_free(),
        can_strike: the_move.is_some_and(|it| it.can_strike),
        in_hitstun: it.in_hitstun(),
        in_blockstun: it.in_blockstun(),
        in_hitstop: it.in_hitstop(),
        is_airborne: it.is_airborne(),
        is_guarding: it.is_guarding(),
        is_parrying: it.is_parrying(),
        is_forced: it.is_forced(),
        passes_through: it.passes_through(),
        is_player: it.control() == Control::Player,
        is_puppet: it.control() == Control::Puppet,
        has_goal: it.goal().is_some(),
        goal: it.goal().unwrap_or_default(),
        walk: it.walk(),
        blended_move_time: it.blended_move_time().map_or(0.0, |time| time.as_seconds() as f32),
        target: it.target().map_or(0, FighterId::to_bits),
        team: RiposteText::of_name(it.team()),
        size: std::mem::offset_of!(RiposteFighter, reserved) as u32,
        reserved: [0; _],
    }
}

/// One fighter, living or dead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_fighter(
    world: *const RiposteWorld,
    who: u64,
    answer: *mut RiposteFighter,
) -> RiposteStatus {
    unsafe { read(world, answer, |world| Ok(describe(world.fighter(fighter(who)?).ok_or(Error::NoSuchFighter)?))) }
}

/// A fighter's meters, in name order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_meters(
    world: *mut RiposteWorld,
    who: u64,
    items: *mut *const RiposteMeter,
    count: *mut usize,
) -> RiposteStatus {
    let meter = |(name, value, max)| RiposteMeter { name: RiposteText::of_name(Some(name)), value, max };
    unsafe {
        with(world, |world, buffers| {
            let meters = world.fighter(fighter(who)?).ok_or(Error::NoSuchFighter)?.meters();
            list(&mut buffers.meters, meters.map(meter), items, count)
        })
    }
}

/// Everyone who is present.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_fighters(
    world: *mut RiposteWorld,
    items: *mut *const RiposteFighter,
    count: *mut usize,
) -> RiposteStatus {
    unsafe { with(world, |world, buffers| list(&mut buffers.fighters, world.fighters().map(describe), items, count)) }
}

/// Where to draw everyone: between the last two frames, by the time that `riposte_world_advance` has left over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_blended(
    world: *mut RiposteWorld,
    items: *mut *const RipostePose,
    count: *mut usize,
) -> RiposteStatus {
    let pose = |it: FighterView| {
        let (position, facing) = it.blended();
        RipostePose { who: it.id().to_bits(), position, facing, has_facing: true, grounded: !it.is_airborne() }
    };
    unsafe { with(world, |world, buffers| list(&mut buffers.blended, world.fighters().map(pose), items, count)) }
}

/// Every projectile in flight.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_projectiles(
    world: *mut RiposteWorld,
    items: *mut *const RiposteProjectile,
    count: *mut usize,
) -> RiposteStatus {
    let shot = |it: riposte::ProjectileView| RiposteProjectile {
        owner: it.id.owner.to_bits(),
        serial: it.id.serial,
        move_name: RiposteText::of_name(it.name),
        position: it.position,
        velocity: it.velocity,
        radius: it.radius,
    };
    unsafe { with(world, |world, buffers| list(&mut buffers.projectiles, world.projectiles().map(shot), items, count)) }
}

/// Every live melee volume, where it is in the middle of the current frame. Read them after `riposte_world_decide`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_volumes(
    world: *mut RiposteWorld,
    items: *mut *const RiposteVolume,
    count: *mut usize,
) -> RiposteStatus {
    let volume = |riposte::Volume { owner, name, ends: [from, to], radius, .. }| RiposteVolume {
        owner: owner.to_bits(),
        move_name: RiposteText::of_name(name),
        from,
        to,
        radius,
    };
    unsafe { with(world, |world, buffers| list(&mut buffers.volumes, world.volumes().map(volume), items, count)) }
}

/// The declared actions that a fighter is running and that you have yet to finish. After a restore, take these up again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_actions(
    world: *mut RiposteWorld,
    who: u64,
    items: *mut *const RiposteAction,
    count: *mut usize,
) -> RiposteStatus {
    let action = |it: riposte::ActionView| RiposteAction {
        name: RiposteText::of_name(it.name),
        began: it.began,
        data: RiposteText::of(it.data.json()),
    };
    unsafe {
        with(world, |world, buffers| {
            let it = world.fighter(fighter(who)?).ok_or(Error::NoSuchFighter)?;
            // These keep the texts alive through a reload.
            buffers.action_data.clear();
            buffers.action_data.extend(it.actions().map(|it| it.data.clone()));
            list(&mut buffers.actions, it.actions().map(action), items, count)
        })
    }
}
