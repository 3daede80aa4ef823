//! Input, and the three ways to step.

use std::ffi::c_char;

use riposte::{Button, Command, Contact, ContactRefusal, Input, Pose, ProjectileId, Time, Weapon};

use crate::pointers::{array, choice, duration, fighter, lend, string};
use crate::status::{Outcome, bad_argument};
use crate::world::with;
use crate::{RiposteStatus, RiposteWorld};

/// What a player does.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum RiposteCommand {
    /// `button` is down for one frame.
    Press,
    /// `button` is down until its release.
    Hold,
    /// Ends a hold.
    Release,
    /// Starts the move `move_name`.
    Play,
    /// Walks along `walk` until the next `WALK`. It does not turn the body.
    Walk,
    /// Turns to `facing`, until the next `FACE` or `FACE_TARGET`.
    Face,
    /// Keeps turning to the target.
    FaceTarget,
    /// Presses the block button, to raise the hurtbox that `move_name` names.
    PressBlock,
    /// Holds it in the same way.
    HoldBlock,
}

/// A player's button.
#[repr(u32)]
pub enum RiposteButton {
    /// Tries the counter, then continues or starts the character's `attack`.
    Attack,
    /// Raises the character's first hurtbox.
    Block,
    /// Opens the parry window.
    Parry,
    /// Starts the counter, or reports why not.
    Counter,
}

/// A command for a fighter that no tree drives. Fields that the command does not use are not read.
#[repr(C)]
pub struct RiposteInput {
    /// The fighter.
    pub who: u64,
    /// A `RiposteCommand`.
    pub command: u32,
    /// A `RiposteButton`.
    pub button: u32,
    /// The name of a move, or of the hurtbox of a block.
    pub move_name: *const c_char,
    /// X and Z. A length of 1 or more is full speed.
    pub walk: [f32; 2],
    /// Degrees.
    pub facing: f32,
    /// Seconds after the start of the frame or, for `riposte_world_advance`, of the time that has elapsed.
    pub after: f64,
}

/// Where a fighter is.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RipostePose {
    /// The fighter.
    pub who: u64,
    /// Its feet.
    pub position: [f32; 3],
    /// Degrees.
    pub facing: f32,
    /// Whether `facing` counts. If not, the fighter keeps the facing that it chose.
    pub has_facing: bool,
    /// Whether it stands on something.
    pub grounded: bool,
}

/// A contact that the game's own hit detection found.
#[repr(C)]
pub struct RiposteContact {
    /// Whose weapon or projectile it was.
    pub attacker: u64,
    /// Whom it touched.
    pub victim: u64,
    /// The projectile's `serial`, or 0 for the attacker's melee move.
    pub projectile: u32,
    /// Whether `time` counts. If not, it is the end of the frame.
    pub has_time: bool,
    /// The world's time in seconds; frame N starts at N / 60.
    pub time: f64,
}

/// Why a reported contact cannot be.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum RiposteRefused {
    /// The attacker or the victim is dead or gone.
    NobodyThere,
    /// They are on the same side.
    Allies,
    /// The move was not in its active frames, or the projectile is spent.
    NotActive,
    /// This swing has already struck that victim.
    AlreadyStruck,
    /// The victim is invulnerable.
    Invulnerable,
    /// It is stamped more than three frames before the current one.
    TooOld,
    /// It is stamped after the end of the current frame.
    InTheFuture,
}

/// A contact that was not applied.
#[repr(C)]
pub struct RiposteRefusal {
    /// Its place among those given.
    pub index: usize,
    /// Why.
    pub reason: RiposteRefused,
}

/// The game moves the bodies, and gives poses.
pub const RIPOSTE_OWNS_MOVEMENT: u32 = 1;
/// The game detects hits, and gives contacts.
pub const RIPOSTE_OWNS_HITS: u32 = 2;

fn convert<'a, A, B>(given: &[A], buffer: &'a mut Vec<B>, one: impl Fn(&A) -> Outcome<B>) -> Outcome<&'a [B]> {
    buffer.clear();
    given.iter().try_for_each(|item| one(item).map(|item| buffer.push(item)))?;
    Ok(buffer)
}

unsafe fn take_inputs(inputs: *const RiposteInput, count: usize, buffer: &mut Vec<Input>) -> Outcome<&[Input]> {
    use RiposteCommand::*;
    convert(unsafe { array(inputs, count, "inputs") }?, buffer, |it| {
        let button = || choice(&[Button::Attack, Button::Block, Button::Parry, Button::Counter], it.button, "button");
        let name = || unsafe { string(it.move_name, "move_name") }.map(riposte::Name::from);
        let command = match choice(
            &[Press, Hold, Release, Play, Walk, Face, FaceTarget, PressBlock, HoldBlock],
            it.command,
            "command",
        )? {
            Press => Command::Press(button()?),
            Hold => Command::Hold(button()?),
            Release => Command::Release(button()?),
            Play => Command::Play(name()?),
            PressBlock => Command::Block { with: name()?, held: false },
            HoldBlock => Command::Block { with: name()?, held: true },
            Walk => Command::Walk(it.walk),
            Face => Command::Face(it.facing),
            FaceTarget => Command::FaceTarget,
        };
        Ok(Input { who: fighter(it.who)?, command, after: duration(it.after, "after")? })
    })
}

fn take_contact(it: &RiposteContact) -> Outcome<Contact> {
    let owner = fighter(it.attacker)?;
    let weapon = match it.projectile {
        0 => Weapon::Melee(owner),
        serial => Weapon::Projectile(ProjectileId { owner, serial }),
    };
    let at = it.has_time.then(|| duration(it.time, "time").map(Time::from)).transpose()?;
    Ok(Contact { weapon, victim: fighter(it.victim)?, at })
}

fn refused(refusal: ContactRefusal) -> RiposteRefused {
    match refusal {
        ContactRefusal::NobodyThere => RiposteRefused::NobodyThere,
        ContactRefusal::Allies => RiposteRefused::Allies,
        ContactRefusal::AlreadyStruck => RiposteRefused::AlreadyStruck,
        ContactRefusal::Invulnerable => RiposteRefused::Invulnerable,
        ContactRefusal::TooOld => RiposteRefused::TooOld,
        ContactRefusal::InTheFuture => RiposteRefused::InTheFuture,
        _ => RiposteRefused::NotActive,
    }
}

/// Plays one frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_step(
    world: *mut RiposteWorld,
    inputs: *const RiposteInput,
    count: usize,
) -> RiposteStatus {
    unsafe { with(world, |world, buffers| Ok(world.step(take_inputs(inputs, count, &mut buffers.inputs)?)?)) }
}

/// Plays the frames that have become whole now that `elapsed` more seconds have passed, at any frame rate.
///
/// It plays 30 at most. If `dropped` is not null, it gets the seconds that were skipped past that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_advance(
    world: *mut RiposteWorld,
    elapsed: f64,
    inputs: *const RiposteInput,
    count: usize,
    dropped: *mut f64,
) -> RiposteStatus {
    unsafe {
        with(world, |world, buffers| {
            let advance =
                world.advance(duration(elapsed, "elapsed")?, take_inputs(inputs, count, &mut buffers.inputs)?)?;
            if !dropped.is_null() {
                dropped.write(advance.dropped.as_secs_f64());
            }
            Ok(())
        })
    }
}

/// The first half of a step: players and trees decide. Then read each fighter's `wish`, run your physics, and resolve.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_decide(
    world: *mut RiposteWorld,
    inputs: *const RiposteInput,
    count: usize,
) -> RiposteStatus {
    unsafe { with(world, |world, buffers| Ok(world.decide(take_inputs(inputs, count, &mut buffers.inputs)?)?)) }
}

/// The second half of a step. `owns` is the sum of the `RIPOSTE_OWNS_` jobs that the game does; the world does the rest.
///
/// A contact that cannot be is no error: `riposte_world_refusals` lists those, and the others are applied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_resolve(
    world: *mut RiposteWorld,
    owns: u32,
    poses: *const RipostePose,
    pose_count: usize,
    contacts: *const RiposteContact,
    contact_count: usize,
) -> RiposteStatus {
    unsafe {
        with(world, |world, buffers| {
            let [moves, hits] = choice(&[[false; 2], [true, false], [false, true], [true; 2]], owns, "owns")?;
            if !moves && pose_count > 0 || !hits && contact_count > 0 {
                return Err(bad_argument(
                    "poses need `RIPOSTE_OWNS_MOVEMENT`, and contacts `RIPOSTE_OWNS_HITS`".into(),
                ));
            }
            let poses = convert(array(poses, pose_count, "poses")?, &mut buffers.poses, |it| {
                let facing = it.has_facing.then_some(it.facing);
                Ok(Pose { who: fighter(it.who)?, position: it.position, facing, grounded: it.grounded })
            })?;
            let contacts = convert(array(contacts, contact_count, "contacts")?, &mut buffers.contacts, take_contact)?;
            let refusals = world.resolve(moves.then_some(poses), hits.then_some(contacts))?;
            convert(refusals, &mut buffers.refusals, |&(index, it)| Ok(RiposteRefusal { index, reason: refused(it) }))?;
            Ok(())
        })
    }
}

/// The contacts that the latest `riposte_world_resolve` refused. They last until the next.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_refusals(
    world: *mut RiposteWorld,
    items: *mut *const RiposteRefusal,
    count: *mut usize,
) -> RiposteStatus {
    unsafe { with(world, |_, buffers| lend(&buffers.refusals, items, count)) }
}
