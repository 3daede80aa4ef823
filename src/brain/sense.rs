//! What expressions can read and write.

use crate::Time;
use crate::brain::turn::Turn;
use crate::combat::{Observed, Phase, Request, Tables};
use crate::tree::SenseId;

/// The largest `time_scale`.
pub(crate) const MAX_TIME_SCALE: f64 = 16.0;
/// `distance` when there is no target.
const FAR: f64 = 1e6;
/// Ids from here on are the character's vars.
pub(crate) const FIRST_VAR: SenseId = 1000;

pub(crate) struct Sense {
    pub name: &'static str,
    pub doc: &'static str,
    pub is_flag: bool,
    read: fn(&mut Turn) -> f64,
    pub write: Option<fn(&mut Turn, f64)>,
}

const fn number(name: &'static str, doc: &'static str, read: fn(&mut Turn) -> f64) -> Sense {
    Sense { name, doc, is_flag: false, read, write: None }
}

const fn flag(name: &'static str, doc: &'static str, read: fn(&mut Turn) -> f64) -> Sense {
    Sense { is_flag: true, ..number(name, doc, read) }
}

impl Sense {
    const fn written_by(self, write: fn(&mut Turn, f64)) -> Sense {
        Sense { write: Some(write), ..self }
    }
}

/// A sense's id is its place here.
pub(crate) const SENSES: &[Sense] = &[
    number("frame", "Whole frames on my own clock.", |it| it.actor.me.clock.frame() as f64),
    number("health", "My health.", |it| it.actor.me.health.as_f64())
        .written_by(|it, value| it.actor.me.set_health(value.into(), it.actor.character)),
    number("max_health", "My character's `health`.", |it| it.actor.character.health.as_f64()),
    number("posture", "My posture damage so far.", |it| it.actor.me.posture.as_f64())
        .written_by(|it, value| it.actor.me.set_posture(value.into(), it.actor.character)),
    number("max_posture", "My character's `posture.max`, or 0.", |it| it.mine(max_posture)),
    number("combo", "My combo count.", |it| it.actor.me.combo.as_f64())
        .written_by(|it, value| it.actor.me.set_combo(value.into())),
    number("blocks", "Contacts that I have blocked in this exchange.", |it| it.actor.me.blocks.into()),
    number("parries", "Contacts that I have parried in this exchange.", |it| it.actor.me.parries.into()),
    number("time_scale", "How fast my clock runs.", |it| it.actor.me.rate.as_frames())
        .written_by(|it, value| it.actor.me.rate = Time::FRAME.scaled(value.clamp(0.0, MAX_TIME_SCALE))),
    number("height", "Metres from the ground to my feet.", |it| tidy(it.actor.me.position.y)),
    number("distance", "Metres to the target; a million with none.", |it| {
        it.offset_to_target().map_or(FAR, |offset| tidy(offset.length()))
    }),
    flag("has_target", "I have a target.", |it| it.actor.target().is_some().into()),
    flag("airborne", "I am off the ground.", |it| it.actor.me.airborne.into()),
    flag("in_hitstun", "I am in hitstun or staggered.", |it| it.actor.me.in_hitstun().into()),
    flag("free", "I am not in a move, a stun or a parry, and not launched.", |it| {
        it.actor.permits(Request::Walk).into()
    }),
    flag("attacking", "I am in the windup or active frames of an attack.", |it| it.mine(attacking)),
    flag("recovering", "I am in the recovery of a move.", |it| it.mine(recovering)),
    flag("blocking", "I stood guard on my last tick, or do in this one.", |it| it.actor.is_guarding().into()),
    flag("parrying", "I am in a parry or its recovery.", |it| it.actor.me.parry_opened().is_some().into()),
    number("target.health", "The target's health.", |it| it.theirs(|observed, _| observed.health.as_f64())),
    number("target.max_health", "Its character's `health`.", |it| {
        it.theirs(|observed, tables| tables[observed.character].health.as_f64())
    }),
    number("target.posture", "Its posture damage.", |it| it.theirs(|observed, _| observed.posture.as_f64())),
    number("target.max_posture", "Its character's `posture.max`, or 0.", |it| it.theirs(max_posture)),
    number("target.combo", "Its combo count: how many hits it has taken.", |it| {
        it.theirs(|observed, _| observed.combo.as_f64())
    }),
    number("target.height", "Metres from the ground to its feet.", |it| {
        it.theirs(|observed, _| tidy(observed.position.y))
    }),
    flag("target.airborne", "It is off the ground.", |it| it.theirs(|observed, _| observed.airborne.into())),
    flag("target.in_hitstun", "It is in hitstun or staggered.", |it| {
        it.theirs(|observed, _| observed.in_hitstun.into())
    }),
    flag("target.attacking", "It is in the windup or active frames of an attack.", |it| it.theirs(attacking)),
    flag("target.recovering", "It is in the recovery of a move.", |it| it.theirs(recovering)),
    flag("target.blocking", "It visibly stands guard.", |it| it.theirs(|observed, _| observed.blocking.into())),
    flag("target.parrying", "It is in a parry or its recovery.", |it| {
        it.theirs(|observed, _| observed.parrying.into())
    }),
];

/// Rounded to four places, so that a fighter put 1.2 m away is at `distance == 1.2`.
fn tidy(value: f32) -> f64 {
    (f64::from(value) * 1e4 + 0.5f64.copysign(value.into())) as i64 as f64 / 1e4
}

/// Takes the rounding error off a sum of decimals, so that a var which gains 0.1 ten times is 1.
fn as_typed(value: f64) -> f64 {
    let decimal = (value * 1e6 + 0.5f64.copysign(value)) as i64 as f64 / 1e6;
    if (decimal - value).abs() <= 1e-13 * value.abs().max(1.0) && value.abs() < 1e6 { decimal } else { value }
}

fn max_posture(observed: &Observed, tables: &Tables) -> f64 {
    tables[observed.character].max_posture().as_f64()
}

fn attacking(observed: &Observed, tables: &Tables) -> f64 {
    observed.is_attacking(tables).into()
}

fn recovering(observed: &Observed, _: &Tables) -> f64 {
    observed.doing.is_some_and(|(_, phase)| phase == Phase::Recovery).into()
}

impl Turn<'_> {
    fn mine(&self, read: fn(&Observed, &Tables) -> f64) -> f64 {
        read(&Observed::of(self.actor.me, self.actor.tables), self.actor.tables)
    }

    fn theirs(&mut self, read: fn(&Observed, &Tables) -> f64) -> f64 {
        self.actor.target().map_or(0.0, |observed| read(observed, self.actor.tables))
    }

    pub(super) fn read(&mut self, id: SenseId) -> f64 {
        match id.checked_sub(FIRST_VAR) {
            Some(var) => self.vars[var as usize],
            None => (SENSES[id as usize].read)(self),
        }
    }

    pub(super) fn write(&mut self, id: SenseId, value: f64) {
        match id.checked_sub(FIRST_VAR) {
            Some(var) => self.vars[var as usize] = as_typed(value),
            None => SENSES[id as usize].write.into_iter().for_each(|write| write(self, value)),
        }
    }
}
