//! The leaves that test something.

use glam::Vec2;

use crate::brain::leaves::{Condition, EDGE, Incoming};
use crate::brain::turn::Turn;
use crate::combat::{Outcome, Phase, Threat, flat};
use crate::tree::{Expr, NodeId};
use crate::{Name, Time, hash};

/// Why `attack_incoming` passes over an attack.
pub(crate) enum Objection {
    Lacks(Name),
    Has(Name),
    NotWithin(Time),
    Unnoticed,
}

impl Turn<'_> {
    #[inline]
    pub fn holds(&mut self, condition: &Condition, node: NodeId) -> bool {
        let (me, tables) = (&*self.actor.me, self.actor.tables);
        match condition {
            Condition::JustBlocked(with) => me.recent.blocked_with.is_some_and(|it| with.is_none_or(|with| with == it)),
            Condition::JustParried => me.recent.parried,
            Condition::JustHurt => me.recent.hurt,
            Condition::Airborne => me.airborne,
            Condition::InHitstun => me.in_hitstun(),
            Condition::AttackIncoming(options) => self.is_attack_incoming(options, node),
            Condition::ComboLimit { limit, spare } => {
                me.combo.as_f64() + spare + f64::from(EDGE) >= self.combo_limit(limit.as_ref())
            }
            Condition::CanCounter => self.actor.check_counter().is_ok(),
            Condition::TargetWithin(metres) => {
                let metres = metres.eval(self) as f32;
                self.offset_to_target().is_some_and(|offset| offset.length() <= metres + EDGE)
            }
            Condition::TargetDoing(tag) => {
                let doing = self.actor.target().and_then(|target| target.doing);
                doing.is_some_and(|(id, _)| tables[id].tags.contains(tag))
            }
            Condition::MyAttack(outcome) => self.latest_outcome() == Some(*outcome),
            Condition::Isolated(hurtbox) => self.actor.has_isolated(*hurtbox),
        }
    }

    pub fn combo_limit(&mut self, limit: Option<&Expr>) -> f64 {
        limit.map(|limit| limit.eval(self)).or(self.actor.character.combo.limit).unwrap_or(f64::INFINITY)
    }

    pub fn offset_to_target(&mut self) -> Option<Vec2> {
        Some(flat(self.actor.target()?.position - self.actor.me.position))
    }

    pub fn latest_outcome(&self) -> Option<Outcome> {
        let me = &*self.actor.me;
        let spent =
            me.current(self.actor.tables).filter(|(it, now)| !it.shoots() && it.phase(now.from) == Phase::Recovery);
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
    pub fn objection(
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
        let tags = &self.actor.tables[threat.hit].tags;
        let within = || options.within.map(|within| within.draw(|| roll(0)));
        let lacks = options.tag.filter(|tag| !tags.contains(tag)).map(Objection::Lacks);
        lacks
            .or_else(|| options.not_tag.filter(|tag| tags.contains(tag)).map(Objection::Has))
            .or_else(|| within().filter(|&within| left > within).map(Objection::NotWithin))
            .or_else(|| (!(chance >= 1.0 || roll(1) < chance)).then_some(Objection::Unnoticed))
    }
}
