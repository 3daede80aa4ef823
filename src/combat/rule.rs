//! What a fighter can do in a rule: change a contact, change its health, and force a move.

use crate::Time;
use crate::combat::actor::{LentVars, RuleContext};
use crate::combat::forced::ForcedMove;
use crate::combat::{Actor, Amount, EventKind, Fighter, Judged, MoveId, Outcome, Perception, Trigger};

impl<'a> Actor<'a> {
    /// Acts in a rule, and with a `perception` sees the others as that has them, with no delay.
    pub fn in_rule(self, context: &'a mut RuleContext, perception: Option<&'a Perception>) -> Actor<'a> {
        let (present, seen, lag) = perception.map_or((self.present, self.seen, self.lag), |it| (it, it, 0));
        Actor { present, seen, lag, fixed_target: context.other, rule: Some(context), ..self }
    }

    /// The fighter to ask what it is doing. In a contact's rule, that is as it was at the contact.
    #[inline]
    pub fn body(&self) -> &Fighter {
        self.rule.as_ref().and_then(|rule| rule.body.as_ref()).unwrap_or(self.me)
    }

    /// The contact that the running rule is about.
    pub fn contact(&mut self) -> Option<&mut Judged> {
        self.rule.as_mut()?.contact.as_mut()
    }

    /// The vars of its victim, in a `dealt` rule.
    pub fn victim_vars(&mut self) -> Option<&mut LentVars> {
        self.rule.as_mut()?.victim_vars.as_mut()
    }

    /// Whether that contact would kill, with its present verdict and damage.
    pub fn is_lethal(&mut self) -> bool {
        let (who, own_health, tables) = (self.me.id(), self.me.health, self.tables);
        self.contact().is_some_and(|it| {
            let (health, damage) = (if it.pending.victim == who { own_health } else { it.health }, it.damage(tables));
            damage.is_positive() && damage >= health
        })
    }

    /// Changes that contact's verdict. It fails to become a block if the defender has no hurtbox.
    pub fn change_verdict(&mut self, outcome: Outcome) -> bool {
        self.contact().is_some_and(|contact| contact.change_verdict(outcome))
    }

    /// Reports what it takes away. The dead stay dead.
    pub fn set_health(&mut self, health: Amount) {
        let before = self.me.health;
        if self.me.is_alive() {
            self.me.set_health(health);
        }
        if self.me.health < before {
            let by = self.rule.as_ref().and_then(|rule| rule.other);
            self.report(EventKind::Damaged { by, amount: (before - self.me.health).as_f32() });
        }
    }

    /// Orders a move for the end of the frame, for itself or its target. It fails if there is no such target.
    pub fn force_move(&mut self, the_move: MoveId, on_target: bool) -> bool {
        let (issuer, other) = (self.me.id(), self.target_id().filter(|&id| self.present.observed(id).is_some()));
        let Some(who) = (if on_target { other } else { Some(issuer) }) else { return false };
        let rank = match self.contact() {
            Some(contact) if contact.pending.victim == who => contact.place,
            Some(contact) => contact.pending.distance.to_bits(),
            None => other.map_or(0, |other| self.distance_to(other).to_bits()),
        };
        let (trigger, serial) = (self.rule.as_ref().map_or(Trigger::Tick, |it| it.trigger), self.forced.len() as u32);
        self.is_restless = true;
        self.forced.push(ForcedMove { who, the_move, issuer, other, trigger, rank, serial, is_cancelled: false });
        true
    }

    /// Carries out an order, in place of its move, parry and stun.
    pub fn obey(&mut self, order: ForcedMove) {
        self.fixed_target = if order.who == order.issuer { order.other } else { Some(order.issuer) };
        (self.me.hitstun_end, self.me.blockstun_end) = (Time::ZERO, Time::ZERO);
        self.me.lower_guard(self.log);
        self.enter_move(order.the_move, Time::ZERO, order.origin());
    }
}
