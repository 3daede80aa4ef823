//! What a step reports.

use riposte::{Event, EventKind, FighterId};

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
    /// The damage as dealt, or the health gained.
    pub amount: f32,
    /// The defender's combo count after a contact.
    pub combo: f32,
    /// For an animator: 2 for a counter, 8 for a block and 9 for a parry.
    pub item_state: u32,
    /// For an animator: which counter answers which attack.
    pub substate: u32,
}

// `EventKind` is open to other crates, so this is what makes a new kind an error here.
const _: () = assert!(EventKind::NAMES.len() == RiposteEventKind::ActionHalted as usize + 1, "give it a C form");

/// Its cues are added to `all_cues`, and it does not point to them yet.
fn flatten(event: &Event, all_cues: &mut Vec<RiposteText>) -> Option<RiposteEvent> {
    use {EventKind as From, RiposteEventKind as To};
    let (kind, name, cues) = match &event.kind {
        From::MoveBegan { name, cues } => (To::MoveBegan, name.as_str(), &cues[..]),
        From::MoveOccurred { name, cues } => (To::MoveOccurred, name.as_str(), &cues[..]),
        From::MoveEnded { name, cues, .. } => (To::MoveEnded, name.as_str(), &cues[..]),
        other => {
            let (kind, name) = match other {
                From::Hit(blow) => (To::Hit, blow.name.as_str()),
                From::Blocked { blow, .. } => (To::Blocked, blow.name.as_str()),
                From::Parried(blow) => (To::Parried, blow.name.as_str()),
                From::Countered { name, .. } => (To::Countered, name.as_str()),
                From::CounterRefused { reason } => (To::CounterRefused, reason.name()),
                From::GuardRaised => (To::GuardRaised, ""),
                From::GuardLowered => (To::GuardLowered, ""),
                From::ParryBegan => (To::ParryBegan, ""),
                From::Repelled { .. } => (To::Repelled, ""),
                From::Launched { .. } => (To::Launched, ""),
                From::Landed => (To::Landed, ""),
                From::GuardBroken { .. } => (To::GuardBroken, ""),
                From::Healed { .. } => (To::Healed, ""),
                From::Died { .. } => (To::Died, ""),
                From::Signal { name } => (To::Signal, name.as_str()),
                From::ActionBegan { name } => (To::ActionBegan, name.as_str()),
                From::ActionHalted { name } => (To::ActionHalted, name.as_str()),
                _ => return None,
            };
            (kind, name, &[][..])
        }
    };
    all_cues.extend(cues.iter().map(|&cue| RiposteText::of_name(cue)));
    let blow = event.kind.blow();
    Some(RiposteEvent {
        frame: event.frame,
        key: event.key().0,
        who: event.who.to_bits(),
        other: event.kind.other().map_or(0, FighterId::to_bits),
        kind,
        interrupted: matches!(event.kind, From::MoveEnded { interrupted: true, .. }),
        name: RiposteText::of(name),
        hurtbox: RiposteText::of_name(if let From::Blocked { hurtbox, .. } = event.kind {
            Some(hurtbox)
        } else {
            None
        }),
        cues: std::ptr::null(),
        cue_count: cues.len(),
        amount: if let From::Healed { amount } = event.kind { amount } else { blow.map_or(0.0, |blow| blow.damage) },
        combo: blow.map_or(0.0, |blow| blow.combo),
        item_state: event.kind.item_state().unwrap_or(0),
        substate: if let From::Countered { substate, .. } = event.kind { substate } else { 0 },
    })
}

/// What happened in the latest step, resolve or advance, in order.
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
            buffers.events.extend(world.events().iter().filter_map(|event| flatten(event, &mut buffers.cues)));
            let mut cues = &buffers.cues[..];
            for event in &mut buffers.events {
                (event.cues, cues) = (cues.as_ptr(), &cues[event.cue_count..]);
            }
            lend(&buffers.events, items, count)
        })
    }
}
