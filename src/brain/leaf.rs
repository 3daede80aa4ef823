//! The melee leaves. `docs/reference.md` describes each.

use glam::Vec2;

use super::Turn;
use super::footwork::EDGE;
use crate::combat::{EventKind, Kind, MoveId, Outcome, Phase, Request, Threat, flat};
use crate::tree::Status::{Failure, Running, Success};
use crate::tree::{Call, Expr, NodeId, Status, verdict};
use crate::{Name, Time, TimeRange, hash};

/// A hurtbox is named by its place in its character's list.
#[derive(Clone, Debug)]
pub(crate) enum Leaf {
    JustBlocked(Option<u8>),
    JustParried,
    JustHurt,
    AttackIncoming(Box<Incoming>),
    /// With `spare` more hits, the combo count would meet the limit.
    ComboLimit {
        limit: Option<Expr>,
        spare: f64,
    },
    Airborne,
    InHitstun,
    CanCounter,
    TargetWithin(Expr),
    TargetDoing(Name),
    MyAttack(Outcome),
    Isolate(u8),
    Isolated(u8),
    Block {
        with: u8,
        count_hits: bool,
        hold: Option<TimeRange>,
    },
    Parry,
    Repel,
    BreakFree,
    Counter(Option<MoveId>),
    Play {
        the_move: MoveId,
        delay: TimeRange,
    },
    Chain {
        start: MoveId,
        hits: Option<Expr>,
    },
    Face,
    Approach(Expr),
    Retreat(Expr),
    /// 1 is to the right and -1 to the left.
    Strafe(f32),
    Land,
    TargetNearest,
    TargetAttacker,
    /// The one gate.
    WithToken,
    /// One of the game's declared actions.
    Action {
        name: Name,
        takes: Time,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Incoming {
    pub within: Option<TimeRange>,
    pub chance: Expr,
    pub tag: Option<Name>,
    pub not_tag: Option<Name>,
}

pub(super) enum Objection {
    Lacks(Name),
    Has(Name),
    NotWithin(Time),
    Unnoticed,
}

fn until(done: bool) -> Status {
    if done { Success } else { Running }
}

/// A leaf that runs a move keeps the move's serial in the low half of its memory.
fn serial_in(memory: u64) -> u32 {
    memory as u32
}

impl Turn<'_> {
    #[inline]
    pub(super) fn run_leaf(&mut self, leaf: &Leaf, call: Call) -> Status {
        let me = &*self.actor.me;
        match leaf {
            Leaf::JustBlocked(with) => {
                verdict(me.recent.blocked_with.is_some_and(|it| with.is_none_or(|with| with == it)))
            }
            Leaf::JustParried => verdict(me.recent.parried),
            Leaf::JustHurt => verdict(me.recent.hurt),
            Leaf::Airborne => verdict(me.airborne),
            Leaf::InHitstun => verdict(me.in_hitstun()),
            Leaf::Land => until(!me.airborne),
            Leaf::AttackIncoming(options) => verdict(self.is_attack_incoming(options, call.node)),
            Leaf::ComboLimit { limit, spare } => {
                verdict(me.combo.as_f64() + spare + f64::from(EDGE) >= self.combo_limit(limit.as_ref()))
            }
            _ => self.act(leaf, call),
        }
    }

    /// The leaves that do more than read a field.
    #[inline(never)]
    fn act(&mut self, leaf: &Leaf, call: Call) -> Status {
        let actor = &mut self.actor;
        match leaf {
            Leaf::CanCounter => verdict(actor.check_counter().is_ok()),
            Leaf::TargetWithin(metres) => {
                let metres = metres.eval(self) as f32;
                verdict(self.offset_to_target().is_some_and(|offset| offset.length() <= metres + EDGE))
            }
            Leaf::TargetDoing(tag) => {
                let doing = actor.target().and_then(|target| target.doing);
                verdict(doing.is_some_and(|(id, _)| actor.rules[id].tags.contains(tag)))
            }
            Leaf::MyAttack(outcome) => verdict(self.latest_outcome() == Some(*outcome)),
            Leaf::Isolate(hurtbox) => {
                actor.isolate(*hurtbox);
                Success
            }
            Leaf::Isolated(hurtbox) => verdict(actor.has_isolated(*hurtbox)),
            Leaf::Block { with, count_hits, hold } => {
                if !actor.block(*with, *count_hits) {
                    return Failure;
                }
                let Some(hold) = hold else { return Success };
                if call.first {
                    *call.memory = (self.actor.me.clock + hold.draw(|| self.roll())).0 as u64;
                }
                until(self.actor.me.clock >= Time(*call.memory as i64))
            }
            Leaf::Parry if call.first => keep(actor.parry(Time::ZERO), call.memory),
            Leaf::Parry => match serial_in(*call.memory) {
                mine if actor.me.parry_caught == mine => Success,
                mine if actor.me.parries_begun == mine && actor.me.parry_opened().is_some() => Running,
                _ => Failure,
            },
            Leaf::Repel => verdict(actor.repel_attacker()),
            Leaf::BreakFree => verdict(actor.break_free()),
            Leaf::Counter(instead) if call.first => keep(actor.counter_aloud(*instead), call.memory),
            Leaf::Play { the_move, delay } if call.first => keep(self.start_move(*the_move, *delay), call.memory),
            Leaf::Counter(_) | Leaf::Play { .. } => self.follow_move(serial_in(*call.memory)),
            Leaf::Chain { start, hits } => self.chain(*start, hits.as_ref(), call),
            Leaf::Face => self.face(),
            Leaf::Approach(metres) => self.approach(metres, call),
            Leaf::Retreat(metres) => self.retreat(metres, call),
            Leaf::Strafe(side) => self.strafe(*side),
            Leaf::TargetNearest | Leaf::TargetAttacker => {
                let chosen = if let Leaf::TargetNearest = leaf { actor.nearest_enemy() } else { actor.attacker() };
                actor.me.target = chosen.or(actor.me.target);
                verdict(chosen.is_some())
            }
            Leaf::Action { name, takes } => self.acts.run(*name, *takes, actor, call),
            _ => Failure,
        }
    }

    /// A halt lets go only of what this very leaf began, so it cannot undo what its replacement did.
    pub(super) fn halt_leaf(&mut self, leaf: &Leaf, call: Call) {
        match leaf {
            Leaf::Counter(_) | Leaf::Play { .. } | Leaf::Chain { .. } => {
                if let Some(active) = self.actor.me.active_move_mut().filter(|it| it.serial == serial_in(*call.memory))
                {
                    active.orphan = true;
                }
            }
            Leaf::Action { name, .. } => {
                // A game that stops its animation on a halt must hear of it before it hears of the replacement.
                let (who, log) = (self.actor.me.id(), &mut self.actor.log.0);
                let began = log[self.first_event..].iter().position(|it| matches!(it.1, EventKind::ActionBegan { .. }));
                let is_old = self.acts.remove(who, call.node).is_some_and(|began| began < self.actor.frame);
                let place = began.filter(|_| is_old).map_or(log.len(), |index| self.first_event + index);
                log.insert(place, (who, EventKind::ActionHalted { name: *name }));
            }
            _ => {}
        }
    }

    pub(super) fn combo_limit(&mut self, limit: Option<&Expr>) -> f64 {
        limit.map(|limit| limit.eval(self)).or(self.actor.character.combo.limit).unwrap_or(f64::INFINITY)
    }

    pub(super) fn offset_to_target(&mut self) -> Option<Vec2> {
        Some(flat(self.actor.target()?.position - self.actor.me.position))
    }

    pub(super) fn latest_outcome(&self) -> Option<Outcome> {
        let me = &*self.actor.me;
        let spent = me
            .current(self.actor.rules)
            .filter(|(it, now)| it.kind == Kind::Melee && it.phase(now.from) == Phase::Recovery);
        me.outcome.or(spent.map(|_| Outcome::Missed))
    }

    fn is_attack_incoming(&mut self, options: &Incoming, node: NodeId) -> bool {
        if self.actor.threats().next().is_none() {
            return false;
        }
        let chance = options.chance.eval(self);
        self.actor.threats().any(|(threat, left)| self.objection(options, chance, node, threat, left).is_none())
    }

    /// Why `attack_incoming` passes over an attack that is `left` away.
    pub(super) fn objection(
        &self,
        options: &Incoming,
        chance: f64,
        node: NodeId,
        threat: &Threat,
        left: Time,
    ) -> Option<Objection> {
        // The dice depend on the attack and not on the tick, so each is rolled once and needs no memory.
        let roll = |purpose: u64| {
            let attack = hash::mix(hash::mix(self.stream(), threat.by.to_bits()), threat.serial.into());
            hash::unit(hash::mix(attack, u64::from(node) << 1 | purpose))
        };
        let tags = &self.actor.rules[threat.the_move].tags;
        let within = || options.within.map(|within| within.draw(|| roll(0)));
        let lacks = options.tag.filter(|tag| !tags.contains(tag)).map(Objection::Lacks);
        lacks
            .or_else(|| options.not_tag.filter(|tag| tags.contains(tag)).map(Objection::Has))
            .or_else(|| within().filter(|&within| left > within).map(Objection::NotWithin))
            .or_else(|| (!(chance >= 1.0 || roll(1) < chance)).then_some(Objection::Unnoticed))
    }

    /// Begins the move, or takes it over from a halted leaf. Returns its serial.
    fn start_move(&mut self, the_move: MoveId, delay: TimeRange) -> Option<u32> {
        if let Some(active) = self.actor.me.active_move_mut().filter(|active| active.id == the_move && active.orphan) {
            active.orphan = false;
            return Some(active.serial);
        }
        let delay = self.actor.permits(Request::Move).then(|| delay.draw(|| self.roll()))?;
        Some(self.actor.begin_move(the_move, delay))
    }

    fn follow_move(&self, serial: u32) -> Status {
        match self.actor.me.active_move() {
            Some(active) if active.serial == serial => Running,
            _ => verdict(self.actor.me.completed == serial),
        }
    }

    /// The high half of the memory counts the moves still to begin.
    fn chain(&mut self, start: MoveId, hits: Option<&Expr>, call: Call) -> Status {
        let (begun, left) = if call.first {
            match hits.map_or(u32::MAX, |hits| hits.eval(self) as u32) {
                0 => return Success,
                hits => (self.start_move(start, TimeRange::default()), hits),
            }
        } else {
            let (status, left) = (self.follow_move(serial_in(*call.memory)), (*call.memory >> 32) as u32);
            if left == 0 || status == Failure {
                return status;
            }
            match self.actor.chain() {
                Some(serial) => (Some(serial), left),
                // Asked for more hits than the string has, it starts over as a held button does.
                None if status == Success && hits.is_some() => (self.start_move(start, TimeRange::default()), left),
                None => return status,
            }
        };
        let status = keep(begun, call.memory);
        *call.memory |= u64::from(left - 1) << 32;
        status
    }
}

/// Runs on with the serial of what has just begun, or fails if nothing did.
fn keep(serial: Option<u32>, memory: &mut u64) -> Status {
    *memory = serial.unwrap_or(0).into();
    if serial.is_some() { Running } else { Failure }
}
