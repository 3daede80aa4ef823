//! What players do, and what a game reports of its puppets.

use std::ffi::c_char;

use riposte::{Button, Command, Input, Name, Report};

use crate::pointers::{choice, duration, fighter, optional_name, shared, string};
use crate::status::{Outcome, guard};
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
    /// This and the rest are for a puppet. It is at `position` and `facing`, and stands on something if `is_on`.
    ReportPose,
    /// It has begun the attack `move_name`, which lands in `lands_in`.
    ReportAttack,
    /// Its attack now lands in `lands_in`.
    ReportLandsIn,
    /// Its attack has touched `victim`. A report that cannot be is dropped.
    ReportContact,
    /// Its attack is over.
    ReportAttackEnded,
    /// It stands guard behind the hurtbox that `move_name` names or, if that is null, no longer does.
    ReportGuard,
    /// Its parry window is open if `is_on`.
    ReportParrying,
    /// It cannot be touched if `is_on`.
    ReportInvulnerable,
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
    /// Whom a puppet has touched.
    pub victim: u64,
    /// Seconds.
    pub lands_in: f64,
    /// A puppet's feet.
    pub position: [f32; 3],
    /// What the command says.
    pub is_on: bool,
    /// Room for later commands.
    pub reserved: [u64; 2],
}

pub(crate) unsafe fn take_input(it: &RiposteInput) -> Outcome<Input> {
    use RiposteCommand::*;
    const COMMANDS: [RiposteCommand; 17] = [
        Press,
        Hold,
        Release,
        Play,
        Walk,
        Face,
        FaceTarget,
        PressBlock,
        HoldBlock,
        ReportPose,
        ReportAttack,
        ReportLandsIn,
        ReportContact,
        ReportAttackEnded,
        ReportGuard,
        ReportParrying,
        ReportInvulnerable,
    ];
    let button = || choice(&[Button::Attack, Button::Block, Button::Parry, Button::Counter], it.button, "button");
    let name = || unsafe { string(it.move_name, "move_name") }.map(Name::from);
    let lands_in = || duration(it.lands_in, "lands_in");
    let command = match choice(&COMMANDS, it.command, "command")? {
        Press => Command::Press(button()?),
        Hold => Command::Hold(button()?),
        Release => Command::Release(button()?),
        Play => Command::Play(name()?),
        PressBlock => Command::Block { with: name()?, held: false },
        HoldBlock => Command::Block { with: name()?, held: true },
        Walk => Command::Walk(it.walk),
        Face => Command::Face(it.facing),
        FaceTarget => Command::FaceTarget,
        ReportPose => Command::Report(Report::Pose { position: it.position, facing: it.facing, grounded: it.is_on }),
        ReportAttack => Command::Report(Report::Attack { name: name()?, lands_in: lands_in()? }),
        ReportLandsIn => Command::Report(Report::LandsIn(lands_in()?)),
        ReportContact => Command::Report(Report::Contact(fighter(it.victim)?)),
        ReportAttackEnded => Command::Report(Report::AttackEnded),
        ReportGuard => Command::Report(Report::Guard(unsafe { optional_name(it.move_name, "move_name") }?)),
        ReportParrying => Command::Report(Report::Parrying(it.is_on)),
        ReportInvulnerable => Command::Report(Report::Invulnerable(it.is_on)),
    };
    Ok(Input { who: fighter(it.who)?, command, after: duration(it.after, "after")? })
}

/// Whether a step would take the input. One that it would not makes it refuse them all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_check_input(
    world: *const RiposteWorld,
    input: *const RiposteInput,
) -> RiposteStatus {
    guard(|| unsafe { Ok(shared(world, "world")?.world.check_input(&take_input(shared(input, "input")?)?)?) })
}
