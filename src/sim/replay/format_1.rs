//! The reader of replay format 1. It is frozen.
//!
//! Such a replay holds files and inputs, and for each frame only a hash, so it can be played but not shown.

use serde::{Deserialize, Serialize};

use super::header::{Inputs, ScriptLine};
use crate::load::Loader;
use crate::sim::Fight;
use crate::sim::replay::header::ENVELOPE;
use crate::world::Sources;
use crate::world::store::format_1::Command;
use crate::{Blow, EventKind, FighterId, Name, Names, StoreError, Time, hash};

#[derive(Deserialize)]
struct Stored {
    std: String,
    texts: Vec<(String, String)>,
    links: Vec<(String, String, String)>,
    overrides: Vec<String>,
    encounter: Name,
    seed: u64,
    fighters: Vec<Fighter>,
    trace: Vec<u32>,
}

#[derive(Deserialize)]
struct Fighter {
    name: Name,
    character: Name,
    script: Vec<(Time, Command)>,
}

/// What such a replay holds, in today's terms.
pub(super) struct Contents {
    pub sources: Sources,
    pub encounter: Name,
    pub seed: u64,
    pub inputs: Vec<Inputs>,
    pub trace: Vec<u32>,
}

pub(super) fn read(body: &[u8]) -> Result<Contents, StoreError> {
    let Ok((Stored { std, texts, links, overrides, encounter, seed, fighters, trace }, [])) =
        postcard::take_from_bytes(body)
    else {
        return Err(ENVELOPE.invalid("its body is not of format 1"));
    };
    let sources = Sources { std, texts, links, overrides };
    // It does not say who was recast, so that is found from its own files.
    let project = Loader::reload(&sources, &sources.std).ok();
    let written =
        project.as_ref().and_then(|it| it.encounter(Some(&encounter)).ok()).map_or(&[][..], |it| &it.fighters);
    let inputs = fighters.into_iter().map(|Fighter { name, character, script }| {
        let index = written.binary_search_by_key(&name, |it| it.name);
        let recast = Some(character).filter(|_| index.is_ok_and(|index| written[index].def.character != character));
        let script = script.into_iter().map(|(at, command)| ScriptLine { at, order: command.into() });
        Inputs { fighter: name, recast, style: None, starts_fresh: true, script: script.collect() }
    });
    let inputs = inputs.collect();
    Ok(Contents { sources, encounter, seed, inputs, trace })
}

/// A slot and a generation.
type Id = (u32, u32);
type Contact = (Option<Id>, Name, f32, f32);

#[derive(Serialize)]
enum Event {
    MoveBegan(Name, Names),
    MoveOccurred(Name, Names),
    MoveEnded(Name, Names, bool),
    Hit(Contact),
    Blocked(Contact, Name),
    Parried(Contact),
    Countered(Id, Name, u32),
    CounterRefused(u32),
    GuardRaised,
    GuardLowered,
    ParryBegan,
    Repelled(Id),
    Launched(Option<Id>),
    Landed,
    GuardBroken(Option<Id>),
    Healed(f32),
    Died(Option<Id>),
    Signal(Name),
    ActionBegan(Name),
    ActionHalted(Name),
}

fn id(id: FighterId) -> Id {
    (id.to_bits() as u32, (id.to_bits() >> 32) as u32)
}

/// `None` for a kind that format 1 did not have.
fn event(kind: EventKind) -> Option<Event> {
    let contact = |it: Blow| (it.by.map(id), it.name, it.damage, it.combo);
    Some(match kind {
        EventKind::MoveBegan { name, cues } => Event::MoveBegan(name, cues),
        EventKind::MoveOccurred { name, cues } => Event::MoveOccurred(name, cues),
        EventKind::MoveEnded { name, cues, interrupted } => Event::MoveEnded(name, cues, interrupted),
        EventKind::Hit(blow) => Event::Hit(contact(blow)),
        EventKind::Blocked { blow, hurtbox } => Event::Blocked(contact(blow), hurtbox),
        EventKind::Parried(blow) => Event::Parried(contact(blow)),
        EventKind::Countered { target, name, substate } => Event::Countered(id(target), name, substate),
        EventKind::CounterRefused { reason } => Event::CounterRefused(reason as u32),
        EventKind::GuardRaised => Event::GuardRaised,
        EventKind::GuardLowered => Event::GuardLowered,
        EventKind::ParryBegan => Event::ParryBegan,
        EventKind::Repelled { by } => Event::Repelled(id(by)),
        EventKind::Launched { by } => Event::Launched(by.map(id)),
        EventKind::Landed => Event::Landed,
        EventKind::GuardBroken { by } => Event::GuardBroken(by.map(id)),
        EventKind::Healed { amount } => Event::Healed(amount),
        EventKind::Died { by } => Event::Died(by.map(id)),
        EventKind::Signal { name } => Event::Signal(name),
        EventKind::ActionBegan { name } => Event::ActionBegan(name),
        EventKind::ActionHalted { name } => Event::ActionHalted(name),
        EventKind::Damaged { .. } | EventKind::HitWall { .. } => return None,
    })
}

/// The hash of the latest frame: of its events, and where it left everyone.
pub(super) fn trace(fight: &Fight) -> u32 {
    let events: Vec<_> = fight.world().events().iter().filter_map(|it| Some((id(it.who), event(it.kind)?))).collect();
    let fighters =
        fight.world().fighters().map(|it| (it.position(), it.facing(), it.health(), it.posture(), it.combo()));
    hash::of(&(events, fighters.collect::<Vec<_>>(), fight.ending().is_some())) as u32
}
