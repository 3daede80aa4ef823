//! The ways to step.

use riposte::{Contact, ContactRefusal, Input, Pose, ProjectileId, Time, Weapon, World};

use crate::damage::describe_contacts;
use crate::input::take_input;
use crate::pointers::{choice, convert, duration, fighter, lend, output, shared};
use crate::status::{Outcome, bad_argument, guard};
use crate::world::with;
use crate::{RiposteInput, RiposteStatus, RiposteWorld};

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

unsafe fn take_inputs(inputs: *const RiposteInput, count: usize, buffer: &mut Vec<Input>) -> Outcome<&[Input]> {
    unsafe { convert(("inputs", inputs, count), buffer, |it| take_input(it)) }
}

fn take_pose(it: &RipostePose) -> Outcome<Pose> {
    let facing = it.has_facing.then_some(it.facing);
    Ok(Pose { who: fighter(it.who)?, position: it.position, facing, grounded: it.grounded })
}

fn take_contact(it: &RiposteContact) -> Outcome<Contact> {
    let owner = fighter(it.attacker)?;
    let weapon = match it.projectile {
        0 => Weapon::Melee(owner),
        serial => Weapon::Projectile(ProjectileId { owner, serial }),
    };
    if it.has_time && it.time.is_nan() {
        return Err(bad_argument("`time` is not a number".into()));
    }
    let at = it.has_time.then(|| Time::seconds(it.time));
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

/// `riposte_world_advance` for a game that plays the frames itself. It takes the time and the inputs, and says how many
/// `frames` are due. Play those, with no inputs of their own, before the next call. `dropped` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_pace(
    world: *mut RiposteWorld,
    elapsed: f64,
    inputs: *const RiposteInput,
    count: usize,
    frames: *mut u32,
    dropped: *mut f64,
) -> RiposteStatus {
    unsafe {
        with(world, |world, buffers| {
            let frames = output(frames, "frames")?;
            let due = world.pace(duration(elapsed, "elapsed")?, take_inputs(inputs, count, &mut buffers.inputs)?)?;
            frames.write(due.frames);
            output(dropped, "").into_iter().for_each(|it| _ = it.write(due.dropped.as_secs_f64()));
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
/// After an error the step is still under way: call it again without the item that the message names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_resolve(
    world: *mut RiposteWorld,
    owns: u32,
    poses: *const RipostePose,
    pose_count: usize,
    contacts: *const RiposteContact,
    contact_count: usize,
) -> RiposteStatus {
    unsafe { second_half(world, owns, (poses, pose_count), (contacts, contact_count), World::resolve) }
}

/// The part of `riposte_world_resolve` before any contact is applied. Then change `riposte_world_contacts` as your own
/// formulas say, and call `riposte_world_apply`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_judge(
    world: *mut RiposteWorld,
    owns: u32,
    poses: *const RipostePose,
    pose_count: usize,
    contacts: *const RiposteContact,
    contact_count: usize,
) -> RiposteStatus {
    unsafe { second_half(world, owns, (poses, pose_count), (contacts, contact_count), World::judge) }
}

type Refusals<'a> = Result<&'a [(usize, ContactRefusal)], riposte::Error>;
type SecondHalf = for<'a> fn(&'a mut World, Option<&[Pose]>, Option<&[Contact]>) -> Refusals<'a>;

unsafe fn second_half(
    world: *mut RiposteWorld,
    owns: u32,
    (poses, pose_count): (*const RipostePose, usize),
    (contacts, contact_count): (*const RiposteContact, usize),
    call: SecondHalf,
) -> RiposteStatus {
    unsafe {
        with(world, |world, buffers| {
            let [moves, hits] = choice(&[[false; 2], [true, false], [false, true], [true; 2]], owns, "owns")?;
            if !moves && pose_count > 0 || !hits && contact_count > 0 {
                return Err(bad_argument(
                    "poses need `RIPOSTE_OWNS_MOVEMENT`, and contacts `RIPOSTE_OWNS_HITS`".into(),
                ));
            }
            let poses = convert(("poses", poses, pose_count), &mut buffers.poses, take_pose)?;
            let contacts = convert(("contacts", contacts, contact_count), &mut buffers.contacts, take_contact)?;
            let refusals = call(world, moves.then_some(poses), hits.then_some(contacts))?;
            buffers.refusals.clear();
            buffers.refusals.extend(refusals.iter().map(|&(index, it)| RiposteRefusal { index, reason: refused(it) }));
            describe_contacts(world.contacts(), &mut buffers.judged, &mut buffers.tags);
            Ok(())
        })
    }
}

/// Whether a resolve would take the pose. One that it would not makes it refuse them all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_check_pose(
    world: *const RiposteWorld,
    pose: *const RipostePose,
) -> RiposteStatus {
    guard(|| unsafe { Ok(shared(world, "world")?.world.check_pose(&take_pose(shared(pose, "pose")?)?)?) })
}

/// The contacts that the latest resolve or judge refused. They last until the next.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_refusals(
    world: *mut RiposteWorld,
    items: *mut *const RiposteRefusal,
    count: *mut usize,
) -> RiposteStatus {
    unsafe { with(world, |_, buffers| lend(&buffers.refusals, items, count)) }
}
