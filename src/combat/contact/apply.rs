//! Applies judged contacts to their victims and attackers: damage, stun, and the arming of the counter.

use super::judge::have_one_victim;
use crate::Time;
use crate::combat::contact::casualties::Casualties;
use crate::combat::contact::pending::Source;
use crate::combat::contact::verdict::Verdict;
use crate::combat::event::Log;
use crate::combat::fighter::action::Exit;
use crate::combat::{
    Action, Amount, Arming, Blow, CombatState, CounterDef, EventKind, Fighter, FighterId, HitKind, Judged, LastStrike,
    PendingContact, Refusal, Tables,
};

impl CombatState {
    pub fn apply_contact(&mut self, tables: &Tables, judged: &mut Judged, casualties: &mut Casualties) {
        let (pending, victim) = (judged.pending, &mut self.fighters[judged.pending.victim.slot()]);
        judged.health = victim.health;
        if judged.verdict == Verdict::Missed {
            return self.fly_on(&pending, tables);
        }
        victim.take(judged, tables, &mut self.log);
        casualties.check(victim, pending.by, tables);
        if let Some(attacker) = judged.performer().filter(|&by| self.get(by).is_some()) {
            self.fighters[attacker.slot()].recoil(judged, tables, &mut self.log);
        }
    }

    /// Does what depends on all of a frame's contacts, once each has been applied.
    pub fn settle_contacts(
        &mut self,
        tables: &Tables,
        (judged, by_attacker): (&[Judged], &[usize]),
        casualties: &mut Casualties,
    ) {
        for contacts in judged.chunk_by(have_one_victim) {
            self.note_attacker(contacts, tables);
            // A parry frees the body only of the blockstun that it had, not of one that the same frame brings.
            if contacts.iter().any(|it| it.verdict == Verdict::Parried) {
                let victim = &mut self.fighters[contacts[0].pending.victim.slot()];
                let longest = contacts.iter().filter_map(Judged::blockstun).max();
                victim.blockstun_end = longest.map_or(Time::ZERO, |stun| victim.clock + stun);
            }
        }
        // The posture that parries cost an attacker comes after that of its own wounds, from the nearest parry first.
        for parry in by_attacker.iter().map(|&index| &judged[index]).filter(|it| it.verdict == Verdict::Parried) {
            let Some(attacker) = parry.performer().filter(|&by| self.get(by).is_some()) else { continue };
            let attacker = &mut self.fighters[attacker.slot()];
            attacker.lose_posture(parry.effects.posture_damage, tables);
            casualties.check(attacker, Some(parry.pending.victim), tables);
            // Its own `struck` rule may have come later and broken free, and the order of victims must not matter.
            attacker.stagger_from(parry, tables, &mut self.log);
        }
    }

    /// Of one victim's contacts, the first that arms its counter does so, and counts as the last strike. If none does,
    /// the first block or parry disarms it, and the first contact counts.
    fn note_attacker(&mut self, contacts: &[Judged], tables: &Tables) {
        let mut touched = contacts.iter().filter(|it| it.verdict != Verdict::Missed);
        let mut armings =
            touched.clone().filter(|it| it.verdict != Verdict::Hit).map(|it| (it, self.arming(it, tables)));
        let armed = armings.clone().find(|(_, arming)| matches!(arming, Arming::Armed { .. }));
        let Some(&Judged { pending, at, .. }) = armed.map(|(it, _)| it).or(touched.next()) else { return };
        let arming = armed.or(armings.next());
        let victim = &mut self.fighters[pending.victim.slot()];
        victim.arming = arming.map_or(victim.arming, |(_, arming)| arming);
        let melee = tables[pending.hit].kind == HitKind::Melee;
        victim.last_strike =
            Some(LastStrike { by: pending.by, serial: pending.serial, hit: pending.hit.index, melee, at });
    }

    /// What a block or a parry does to the counter.
    fn arming(&self, judged: &Judged, tables: &Tables) -> Arming {
        let counter = tables[self.fighters[judged.pending.victim.slot()].character].counter;
        let arms =
            |def: CounterDef| if judged.verdict == Verdict::Parried { def.armed_by_parry } else { def.armed_by_block };
        match judged.pending {
            _ if !counter.is_none_or(arms) => Arming::Disarmed(Refusal::NotArmed),
            _ if tables[judged.pending.hit].kind != HitKind::Melee => Arming::Disarmed(Refusal::NotMelee),
            PendingContact { source: Source::Melee, .. } if judged.in_move => {
                Arming::Disarmed(Refusal::DefenderWasAttacking)
            }
            PendingContact { source: Source::Melee, by: Some(against), hit, .. } => {
                let item_id = self.get(against).map_or(0, |by| tables[by.character].item_id);
                let substate = item_id * 1_000_000 + tables[hit.the_move].substate * 1000;
                Arming::Armed { against, at: judged.at, substate, answer: None }
            }
            _ => Arming::Disarmed(Refusal::AttackerNotAttacking),
        }
    }
}

impl Fighter {
    pub fn is_armoured(&self, tables: &Tables) -> bool {
        tables[self.character].always_armoured || self.is_within(tables, |the_move| the_move.armour)
    }

    /// Applies a contact to its victim.
    fn take(&mut self, judged: &Judged, tables: &Tables, log: &mut Log) {
        let (Judged { pending, effects, .. }, character, damage) =
            (*judged, &tables[self.character], judged.damage(tables));
        self.health -= damage.min(self.health);
        self.recent.hurt |= damage.is_positive() || judged.verdict == Verdict::Hit;
        if damage.is_positive() || matches!(judged.verdict, Verdict::Blocked { counted: true, .. }) {
            self.combo += tables[pending.hit].combo_weight;
        }
        self.calm_since = self.clock;
        self.hitstop = self.hitstop.max(effects.hitstop);
        let name = tables[pending.hit.the_move].name;
        let blow = Blow { by: pending.by, name, damage: damage.as_f32(), combo: self.combo.as_f32() };
        match judged.verdict {
            Verdict::Missed => return,
            Verdict::Parried => {
                log.push(self.id(), EventKind::Parried(blow));
                // A rule can parry from within a move, which then goes on.
                if !judged.in_move {
                    self.enter(Action::Idle, Exit::Completed, tables, log);
                    self.parry_caught = self.parries_begun;
                }
                (self.parries, self.recent.parried) = (self.parries.saturating_add(1), true);
                return;
            }
            Verdict::Blocked { hurtbox, .. } => {
                log.push(self.id(), EventKind::Blocked { blow, hurtbox: character.hurtboxes[hurtbox as usize].name });
                (self.blocks, self.recent.blocked_with) = (self.blocks.saturating_add(1), Some(hurtbox));
                self.blockstun_end =
                    self.blockstun_end.max(judged.blockstun().map_or(Time::ZERO, |stun| self.clock + stun));
            }
            Verdict::Hit => {
                log.push(self.id(), EventKind::Hit(blow));
                if judged.interrupts {
                    self.stagger(effects.hitstun.scaled(1.0 - f64::from(character.stun_resistance)), tables, log);
                    self.launch(effects.launch, pending.by, log);
                }
            }
        }
        self.lose_posture(effects.posture_damage, tables);
        if judged.interrupts {
            self.push(-pending.from * effects.push, pending.by);
        }
    }

    /// A negative speed spikes a body that is in the air, and does nothing to one on the ground.
    fn launch(&mut self, speed: f32, by: Option<FighterId>, log: &mut Log) {
        if speed > 0.0 || speed < 0.0 && self.airborne {
            self.lower_guard(log);
            (self.upward_speed, self.airborne, self.launched) = (speed, true, true);
        }
        if speed > 0.0 {
            log.push(self.id(), EventKind::Launched { by });
        }
    }

    /// Applies a contact to its attacker.
    fn recoil(&mut self, judged: &Judged, tables: &Tables, log: &mut Log) {
        if judged.pending.serial == self.moves_begun {
            self.outcome = self.outcome.max(Some(judged.verdict.outcome()));
        }
        if judged.pending.source == Source::Melee {
            self.hitstop = self.hitstop.max(judged.effects.hitstop);
        }
        self.stagger_from(judged, tables, log);
    }

    /// Staggers the attacker of a melee contact that was parried.
    fn stagger_from(&mut self, judged: &Judged, tables: &Tables, log: &mut Log) {
        if judged.verdict == Verdict::Parried && judged.pending.source == Source::Melee && judged.stagger > Time::ZERO {
            self.stagger(judged.stagger, tables, log);
        }
    }

    fn lose_posture(&mut self, amount: Amount, tables: &Tables) {
        let character = &tables[self.character];
        if amount.is_positive() && character.posture.is_some() {
            self.set_posture(self.posture + amount, character);
        }
    }
}
