//! The leaves that test something.

use crate::brain::leaves::{Condition, EDGE, Incoming};
use crate::brain::turn::Turn;
use crate::combat::{Outcome, Phase, Threat};
use crate::tree::{Expr, NodeId};
use crate::{Name, Time, TimeRange, hash};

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
            Condition::JustBlocked(with) => me
                .recent
                .blocked_with
                .is_some_and(|it| with.is_none_or(|with| with == self.actor.character.hurtboxes[usize::from(it)].name)),
            Condition::JustParried => me.recent.parried,
            Condition::JustHurt => me.recent.hurt,
            Condition::Airborne => self.actor.body().airborne,
            Condition::InHitstun => self.actor.body().in_hitstun(),
            Condition::AttackIncoming(options) => self.is_attack_incoming(options, node),
            Condition::ComboLimit { limit, spare } => {
                me.combo.as_f64() + spare + f64::from(EDGE) >= self.combo_limit(limit.as_ref())
            }
            Condition::CanCounter => self.actor.check_counter(None).is_ok(),
            Condition::TargetWithin(metres) => {
                let metres = metres.eval(self) as f32;
                self.actor.offset_to_target().is_some_and(|offset| offset.length() <= metres + EDGE)
            }
            Condition::TargetDoing(tag) => {
                let doing = self.actor.target().and_then(|target| target.doing);
                doing.is_some_and(|(id, _)| tables[id].tags.contains(tag))
            }
            Condition::MyAttack(outcome) => self.latest_outcome() == Some(*outcome),
            Condition::Isolated(hurtbox) => {
                self.actor.character.find_hurtbox(*hurtbox).is_some_and(|index| self.actor.has_isolated(index))
            }
            Condition::HasMove(filter) => self.actor.character.repertoire.iter().any(|&id| filter.accepts(&tables[id])),
            Condition::HasButton(button) => self.actor.character.has(*button),
            Condition::HitIs(outcome) => self.actor.contact().is_some_and(|it| it.verdict.outcome() == *outcome),
            Condition::HitTagged(tag) => {
                self.actor.contact().is_some_and(|it| tables[it.pending.hit].tags.contains(tag))
            }
        }
    }

    pub fn combo_limit(&mut self, limit: Option<&Expr>) -> f64 {
        limit.map(|limit| limit.eval(self)).or(self.actor.character.combo.limit).unwrap_or(f64::INFINITY)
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
        let values = self.values_of(options);
        self.actor.threats().any(|(threat, left)| self.objection(options, values, node, threat, left).is_none())
    }

    /// The `chance` and `within` of an `attack_incoming`, as they are now.
    pub fn values_of(&mut self, options: &Incoming) -> (f64, Option<TimeRange>) {
        (options.chance.eval(self), options.within.as_ref().map(|within| within.range(self)))
    }

    /// Why `attack_incoming` passes over an attack that is `left` away.
    pub fn objection(
        &self,
        options: &Incoming,
        (chance, within): (f64, Option<TimeRange>),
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
        let within = || within.map(|within| within.draw(|| roll(0)));
        let lacks = options.tag.filter(|tag| !tags.contains(tag)).map(Objection::Lacks);
        lacks
            .or_else(|| options.not_tag.filter(|tag| tags.contains(tag)).map(Objection::Has))
            .or_else(|| within().filter(|&within| left > within).map(Objection::NotWithin))
            .or_else(|| (!(chance >= 1.0 || roll(1) < chance)).then_some(Objection::Unnoticed))
    }
}
