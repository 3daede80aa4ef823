//! The built-in senses, which expressions read and `set` writes.

use glam::Vec2;

use crate::Time;
use crate::combat::{Actor, Amount, Detail, Judged, Observed, Phase, Tables, degrees_between, flat, heading};

/// The largest `time_scale`.
pub(crate) const MAX_TIME_SCALE: f64 = 16.0;
/// `distance` when there is no target.
const FAR: f64 = 1e6;
/// A `set` is held within the limits that a file has.
const MOST_AMOUNT: f64 = 1e9;
const MOST_METRES: f64 = 1000.0;
const MOST_FRAMES: f64 = 216_000.0;
pub(crate) struct Sense {
    pub name: &'static str,
    pub doc: &'static str,
    pub is_flag: bool,
    pub(super) read: fn(&mut Actor) -> f64,
    pub write: Option<fn(&mut Actor, f64)>,
    /// The least that a `set` may be seen to write.
    pub least: f64,
    /// No var may have its name. A var hides any other sense, so that a new sense breaks no content.
    pub is_reserved: bool,
    /// What fighters must show of themselves if content reads it or, for one that can be written, writes it.
    pub needs: Option<Detail>,
}

const fn number(name: &'static str, doc: &'static str, read: fn(&mut Actor) -> f64) -> Sense {
    Sense { name, doc, is_flag: false, read, write: None, least: 0.0, is_reserved: false, needs: None }
}

const fn flag(name: &'static str, doc: &'static str, read: fn(&mut Actor) -> f64) -> Sense {
    Sense { is_flag: true, ..number(name, doc, read) }
}

impl Sense {
    const fn written_by(self, write: fn(&mut Actor, f64)) -> Sense {
        Sense { write: Some(write), ..self }
    }

    const fn at_least(self, least: f64) -> Sense {
        Sense { least, ..self }
    }

    const fn reserved(self) -> Sense {
        Sense { is_reserved: true, ..self }
    }

    const fn needing(self, detail: Detail) -> Sense {
        Sense { needs: Some(detail), ..self }
    }
}

/// A sense's id is its place here.
pub(crate) const SENSES: &[Sense] = &[
    number("frame", "Whole frames on my own clock.", |it| {
        it.is_restless = true;
        it.body().clock.frame() as f64
    })
    .reserved(),
    number("health", "My health.", |it| it.me.health.as_f64())
        .written_by(|it, value| it.set_health(value.into()))
        .reserved(),
    number("max_health", "My character's `health`, until it is set.", |it| it.me.stats.max_health.as_f64())
        .written_by(|it, value| {
            it.me.stats.max_health = value.clamp(0.001, MOST_AMOUNT).into();
            it.set_health(it.me.health);
        })
        .at_least(0.001)
        .needing(Detail::MaxHealth)
        .reserved(),
    number("posture", "My posture damage so far.", |it| it.me.posture.as_f64())
        .written_by(|it, value| it.me.set_posture(value.into(), it.character))
        .reserved(),
    number("max_posture", "My character's `posture.max`, or 0.", |it| mine(it, max_posture)).reserved(),
    number("combo", "My combo count.", |it| it.me.combo.as_f64())
        .written_by(|it, value| it.me.set_combo(value.into()))
        .reserved(),
    number("blocks", "Contacts that I have blocked in this exchange.", |it| it.me.blocks.into()).reserved(),
    number("parries", "Contacts that I have parried in this exchange.", |it| it.me.parries.into()).reserved(),
    number("time_scale", "How fast my clock runs.", |it| it.me.rate.as_frames())
        .written_by(|it, value| it.me.rate = Time::FRAME.scaled(value.clamp(0.0, MAX_TIME_SCALE)))
        .reserved(),
    number("speed", "My character's, until it is set.", |it| tidy(it.me.stats.speed))
        .written_by(|it, value| it.me.stats.speed = value.clamp(0.0, MOST_METRES) as f32),
    number("turn_speed", "My character's, until it is set.", |it| tidy(it.me.stats.turn_speed))
        .written_by(|it, value| it.me.stats.turn_speed = value.clamp(0.0, 1e6) as f32),
    number("gravity", "My character's, until it is set.", |it| tidy(it.me.stats.gravity))
        .written_by(|it, value| it.me.stats.gravity = value.clamp(0.1, MOST_METRES) as f32)
        .at_least(0.1),
    number("reaction", "My character's, in frames, until it is set.", |it| it.me.stats.reaction.into())
        .written_by(|it, value| it.set_reaction(value.round() as u32)),
    number("reach", "The `distance` at which my usual attack surely lands: my `attack`, or else my most damaging for its time.", |it| tidy(it.reach())),
    number("height", "Metres from the ground to my feet.", |it| tidy(it.me.position.y)).reserved(),
    number("distance", "Metres to the target; a million with none.", |it| {
        it.offset_to_target().map_or(FAR, |offset| tidy(offset.length()))
    })
    .reserved(),
    number("angle", "Degrees from my facing to the target, from 0 to 180; 180 with none.", |it| {
        it.offset_to_target().map_or(180.0, |offset| angle(it.me.facing, offset))
    }),
    number("distance_home", "Metres to where I began.", |it| tidy(flat(it.me.home - it.me.position).length())),
    flag("clear_shot", "I have a target, and no pillar or ally is within 0.25 m of the line to it.", |it| {
        it.has_clear_shot().into()
    }),
    number("move_frame", "Whole frames since my move began; 0 in none.", |it| it.body().move_frame(it.tables) as f64),
    flag("has_target", "I have a target.", |it| it.target().is_some().into()).reserved(),
    flag("airborne", "I am off the ground.", |it| it.body().airborne.into()).reserved(),
    flag("launched", "I have been knocked into the air, and have not landed or broken free.", |it| {
        it.body().launched.into()
    }),
    flag("in_hitstun", "I am in hitstun or staggered.", |it| it.body().in_hitstun().into()).reserved(),
    flag("guard_broken", "My guard broke less than `break_stun` ago.", |it| it.body().is_guard_broken().into()),
    flag("forced", "I am in a move that `force_move` began.", |it| it.body().is_forced().into()),
    flag("free", "I am not in a move, a stun or a parry, and not launched.", |it| it.body().is_free(it.tables).into())
        .reserved(),
    flag("attacking", "I am in the windup or active frames of an attack.", |it| mine(it, attacking)).reserved(),
    flag("recovering", "I am in the recovery of a move.", |it| mine(it, recovering)).reserved(),
    flag("blocking", "I stood guard on my last tick, or do in this one.", |it| it.is_guarding().into()).reserved(),
    flag("parrying", "I am in a parry or its recovery.", |it| it.body().parry_opened().is_some().into()).reserved(),
    number("target.health", "The target's health.", |it| theirs(it, |observed, _| observed.health.as_f64())),
    number("target.max_health", "Its `max_health`.", |it| {
        let unchanged = theirs(it, |observed, tables| tables[observed.character].stats.max_health.as_f64());
        it.target_detail(Detail::MaxHealth).unwrap_or(unchanged)
    }),
    number("target.posture", "Its posture damage.", |it| theirs(it, |observed, _| observed.posture.as_f64())),
    number("target.max_posture", "Its character's `posture.max`, or 0.", |it| theirs(it, max_posture)),
    number("target.combo", "Its combo count: how many hits it has taken.", |it| {
        theirs(it, |observed, _| observed.combo.as_f64())
    }),
    number("target.height", "Metres from the ground to its feet.", |it| {
        theirs(it, |observed, _| tidy(observed.position.y))
    }),
    number("target.above", "Metres by which its feet are higher than mine.", |it| {
        it.target().map_or(0.0, |observed| tidy(observed.position.y - it.me.position.y))
    }),
    number("target.angle", "Degrees from its facing to me: 180 when I am behind it.", |it| {
        let seen = it.offset_to_target().zip(it.target_detail(Detail::Facing));
        seen.map_or(0.0, |(offset, facing)| angle(heading(facing as f32), -offset))
    })
    .needing(Detail::Facing),
    number("target.move_frame", "Whole frames since its move began.", |it| detail(it, Detail::MoveFrame))
        .needing(Detail::MoveFrame),
    flag("target.airborne", "It is off the ground.", |it| theirs(it, |observed, _| observed.airborne.into())),
    flag("target.launched", "It has been knocked into the air.", |it| detail(it, Detail::Launched))
        .needing(Detail::Launched),
    flag("target.in_hitstun", "It is in hitstun or staggered.", |it| {
        theirs(it, |observed, _| observed.in_hitstun.into())
    }),
    flag("target.guard_broken", "Its guard is broken.", |it| detail(it, Detail::GuardBroken))
        .needing(Detail::GuardBroken),
    flag("target.forced", "It is in a forced move.", |it| detail(it, Detail::Forced)).needing(Detail::Forced),
    flag("target.attacking", "It is in the windup or active frames of an attack.", |it| theirs(it, attacking)),
    flag("target.recovering", "It is in the recovery of a move.", |it| theirs(it, recovering)),
    flag("target.blocking", "It visibly stands guard.", |it| theirs(it, |observed, _| observed.blocking.into())),
    flag("target.parrying", "It is in a parry or its recovery.", |it| {
        theirs(it, |observed, _| observed.parrying.into())
    }),
    number("target.opening", "Frames for which it will stay unable to defend itself, less my `reaction`: its stun, or the rest of a recovery.", |it| it.opening())
        .needing(Detail::Opening),
    flag("target.punishable", "One of my attacks, begun now, would land within that opening.", |it| it.can_punish().into())
        .needing(Detail::Opening),
    number("hit.angle", "In a contact's rules: from 0, in front of the defender, to 180, behind.", |it| {
        it.contact().map_or(0.0, |contact| f64::from(contact.angle) / 100.0)
    }),
    flag("hit.lethal", "With its present verdict and damage, it would kill.", |it| it.is_lethal().into()),
];

/// A value of a contact, which its `striking` and `struck` rules can set.
pub(crate) struct HitValue {
    pub name: &'static str,
    pub doc: &'static str,
    pub is_flag: bool,
    pub least: f64,
    pub read: fn(&Judged) -> f64,
    pub write: fn(&mut Judged, f64),
}

const fn hit(name: &'static str, doc: &'static str, read: fn(&Judged) -> f64, write: fn(&mut Judged, f64)) -> HitValue {
    HitValue { name, doc, is_flag: false, least: 0.0, read, write }
}

fn amount(value: f64) -> Amount {
    value.clamp(0.0, MOST_AMOUNT).into()
}

fn metres(value: f64) -> f32 {
    value.clamp(-MOST_METRES, MOST_METRES) as f32
}

fn frames(value: f64) -> Time {
    Time::FRAME.scaled(value.clamp(0.0, MOST_FRAMES))
}

#[rustfmt::skip]
pub(crate) const HIT_VALUES: &[HitValue] = &[
    hit("hit.damage", "It begins as the move's, and is before `resistance`.",
        |it| it.effects.damage.as_f64(), |it, value| it.effects.damage = amount(value)),
    hit("hit.posture_damage", "It begins as the move's.",
        |it| it.effects.posture_damage.as_f64(), |it, value| it.effects.posture_damage = amount(value)),
    HitValue { least: -MOST_METRES, ..hit("hit.push", "It begins as the move's.",
        |it| tidy(it.effects.push), |it, value| it.effects.push = metres(value)) },
    HitValue { least: -MOST_METRES, ..hit("hit.launch", "It begins as the move's.",
        |it| tidy(it.effects.launch), |it, value| it.effects.launch = metres(value)) },
    hit("hit.hitstun", "In frames, before `stun_resistance`.",
        |it| it.effects.hitstun.as_frames(), |it, value| it.effects.hitstun = frames(value)),
    hit("hit.blockstun", "In frames.",
        |it| it.effects.blockstun.as_frames(), |it, value| it.effects.blockstun = frames(value)),
    hit("hit.hitstop", "In world frames, rounded up.",
        |it| it.effects.hitstop.into(), |it, value| it.effects.hitstop = frames(value).frames_up() as u32),
    hit("hit.stagger", "In frames, if it is parried. It begins as the move's, or else the parry's, or else 30.",
        |it| it.stagger.as_frames(), |it, value| it.stagger = frames(value)),
    HitValue { is_flag: true, ..hit("hit.interrupts", "It begins false under armour, and false is armour for this one contact.",
        |it| it.interrupts.into(), |it, value| it.interrupts = value != 0.0) },
];

/// Rounded to two places, so that a fighter put at a right angle is at `angle == 90`.
fn angle(facing: Vec2, direction: Vec2) -> f64 {
    (f64::from(degrees_between(facing, direction)) * 100.0 + 0.5) as u32 as f64 / 100.0
}

/// Rounded to four places, so that a fighter put 1.2 m away is at `distance == 1.2`.
fn tidy(value: f32) -> f64 {
    (f64::from(value) * 1e4 + 0.5f64.copysign(value.into())) as i64 as f64 / 1e4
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

fn mine(actor: &Actor, read: fn(&Observed, &Tables) -> f64) -> f64 {
    read(&Observed::of(actor.body(), actor.tables), actor.tables)
}

fn theirs(actor: &mut Actor, read: fn(&Observed, &Tables) -> f64) -> f64 {
    actor.target().map_or(0.0, |observed| read(observed, actor.tables))
}

fn detail(actor: &mut Actor, detail: Detail) -> f64 {
    actor.target_detail(detail).unwrap_or(0.0)
}
