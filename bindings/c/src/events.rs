//! What a step reports.

use riposte::internal::{EventField, EventType};
use riposte::{Event, FighterId};

use crate::pointers::lend;
use crate::world::with;
use crate::{RiposteStatus, RiposteText, RiposteWorld};

/// The kinds of event, as the manual's reference describes them.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum RiposteEventKind {
    MoveBegan,
    MoveOccurred,
    MoveEnded,
    Hit,
    Blocked,
    Parried,
    Countered,
    CounterRefused,
    GuardRaised,
    GuardLowered,
    ParryBegan,
    Repelled,
    Launched,
    Landed,
    GuardBroken,
    Healed,
    Died,
    Signal,
    ActionBegan,
    ActionHalted,
    Damaged,
    HitWall,
}

/// Something that happened. A field that its kind does not have is 0 or empty.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RiposteEvent {
    /// The world frame.
    pub frame: u64,
    /// The same when its frame is played again after a rollback, and different for every other event.
    pub key: u64,
    /// The fighter concerned. For a contact, the defender.
    pub who: u64,
    /// Whoever did it, or a counter's target.
    pub other: u64,
    /// What happened.
    pub kind: RiposteEventKind,
    /// A move ended early.
    pub interrupted: bool,
    /// The move, signal or action; or why a counter was refused.
    pub name: RiposteText,
    /// What blocked.
    pub hurtbox: RiposteText,
    /// The move's `cues`.
    pub cues: *const RiposteText,
    /// How many.
    pub cue_count: usize,
    /// The damage as dealt, or the health gained or lost.
    pub amount: f32,
    /// The defender's combo count after a contact.
    pub combo: f32,
    /// For an animator: 2 for a counter, 8 for a block and 9 for a parry.
    pub item_state: u32,
    /// For an animator: which counter answers which attack.
    pub substate: u32,
    /// The name of its kind, by which to tell one that is newer than your header.
    pub kind_name: RiposteText,
    /// The bytes before `reserved`. A field past them is one that this library lacks.
    pub size: u32,
    /// Room for later fields.
    pub reserved: [u32; 5],
}

fn kind_of(event: &Event) -> RiposteEventKind {
    use {EventType as From, RiposteEventKind as To};
    match From::from(&event.kind) {
        From::MoveBegan => To::MoveBegan,
        From::MoveOccurred => To::MoveOccurred,
        From::MoveEnded => To::MoveEnded,
        From::Hit => To::Hit,
        From::Blocked => To::Blocked,
        From::Parried => To::Parried,
        From::Countered => To::Countered,
        From::CounterRefused => To::CounterRefused,
        From::GuardRaised => To::GuardRaised,
        From::GuardLowered => To::GuardLowered,
        From::ParryBegan => To::ParryBegan,
        From::Repelled => To::Repelled,
        From::Launched => To::Launched,
        From::Landed => To::Landed,
        From::GuardBroken => To::GuardBroken,
        From::Healed => To::Healed,
        From::Died => To::Died,
        From::Signal => To::Signal,
        From::ActionBegan => To::ActionBegan,
        From::ActionHalted => To::ActionHalted,
        From::Damaged => To::Damaged,
        From::HitWall => To::HitWall,
    }
}

/// Its cues are added to `all_cues`, and it does not point to them yet.
fn flatten(event: &Event, all_cues: &mut Vec<RiposteText>) -> RiposteEvent {
    let mut flat = RiposteEvent {
        frame: event.frame,
        key: event.key().0,
        who: event.who.to_bits(),
        other: 0,
        kind: kind_of(event),
        interrupted: false,
        name: RiposteText::of(""),
        hurtbox: RiposteText::of(""),
        cues: std::ptr::null(),
        cue_count: 0,
        amount: 0.0,
        combo: 0.0,
        item_state: 0,
        substate: 0,
        kind_name: RiposteText::of(event.kind.name()),
        size: std::mem::offset_of!(RiposteEvent, reserved) as u32,
        reserved: [0; _],
    };
    event.kind.visit_fields(|key, field| match (key, field) {
        (_, EventField::Fighter(id)) => flat.other = id.map_or(0, FighterId::to_bits),
        ("hurtbox", EventField::Name(name)) => flat.hurtbox = RiposteText::of_name(name),
        (_, EventField::Name(name)) => flat.name = RiposteText::of_name(name),
        (_, EventField::Word(word)) => flat.name = RiposteText::of(word),
        (_, EventField::Names(cues)) => {
            all_cues.extend(cues.iter().map(|&cue| RiposteText::of_name(cue)));
            flat.cue_count = cues.len();
        }
        ("combo", EventField::Amount(combo)) => flat.combo = combo,
        (_, EventField::Amount(amount)) => flat.amount = amount,
        ("substate", EventField::Whole(substate)) => flat.substate = substate,
        (_, EventField::Whole(state)) => flat.item_state = state,
        (_, EventField::Flag(flag)) => flat.interrupted = flag,
    });
    flat
}

/// What happened in the latest step, resolve, apply or advance, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_events(
    world: *mut RiposteWorld,
    items: *mut *const RiposteEvent,
    count: *mut usize,
) -> RiposteStatus {
    unsafe {
        with(world, |world, buffers| {
            buffers.events.clear();
            buffers.cues.clear();
            buffers.events.extend(world.events().iter().map(|event| flatten(event, &mut buffers.cues)));
            let mut cues = &buffers.cues[..];
            for event in &mut buffers.events {
                (event.cues, cues) = (cues.as_ptr(), &cues[event.cue_count..]);
            }
            lend(&buffers.events, items, count)
        })
    }
}
