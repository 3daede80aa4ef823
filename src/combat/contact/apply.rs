//! Applies judged contacts: damage, stun and the counter's arming, and then guard breaks and deaths.

use super::find::Source;
use super::judge::{Judged, Verdict, have_one_victim};
use crate::Time;
use crate::combat::{
    Action, Amount, Arming, Blow, CombatState, Ending, EventKind, Fighter, FighterId, Kind, LastStrike,
};
use crate::combat::{Life, Log, Move, Outcome, PendingContact, Refusal, Rules, Scratch};

impl CombatState {
    /// Stuns and hit-stop count from the end of the frame, so this comes between judging and applying.
    pub fn advance_clocks(&mut self, rules: &Rules, scratch: &mut Scratch) {
        scratch.fading.clear();
        for fighter in self.fighters.iter_mut().filter(|fighter| fighter.life != Life::Gone) {
            let character = &rules[fighter.character];
            fighter.pass_frame(character);
            // A tree or the game may have set it to the maximum.
            if fighter.is_alive() && fighter.posture.is_positive() && fighter.posture >= character.max_posture() {
                scratch.breaks.push((fighter.id(), None));
            }
            if fighter.is_alive() && (!fighter.health.is_positive() || fighter.has_old_exchange(character)) {
                scratch.fading.push(fighter.id().slot() as u32);
            }
        }
    }

    pub fn apply_verdicts(&mut self, rules: &Rules, scratch: &mut Scratch) {
        // A parry frees the body only of the blockstun that it had, not of one that the same frame brings.
        for judged in scratch.judged.iter().filter(|judged| judged.verdict == Verdict::Parried) {
            self.fighters[judged.pending.victim.slot()].blockstun_end = Time::ZERO;
        }
        let Scratch { judged, breaks, kills, .. } = scratch;
        for contacts in judged.chunk_by(have_one_victim) {
            self.note_attacker(contacts, rules);
            for judged in contacts {
                let (pending, the_move) = (judged.pending, &rules[judged.pending.the_move]);
                let victim = &mut self.fighters[pending.victim.slot()];
                victim.take(judged, the_move, rules, &mut self.log);
                if judged.verdict != Verdict::Parried {
                    breaks.extend(
                        victim.lose_posture(the_move.posture_damage, rules).then_some((pending.victim, pending.by)),
                    );
                }
                kills.extend((!victim.health.is_positive()).then_some((pending.victim, pending.by)));
                let stagger = rules[victim.character].parry.map_or(Time::ZERO, |rule| rule.stagger);
                if let Some(attacker) = self.performer(&pending) {
                    self.fighters[attacker.slot()].recoil(judged, the_move, stagger, rules, &mut self.log);
                }
            }
        }
        // The posture that parries cost an attacker comes after that of its own wounds, from the nearest parry first.
        judged.retain(|judged| judged.verdict == Verdict::Parried);
        judged.sort_unstable_by_key(|it| {
            (it.pending.by, it.pending.distance.to_bits(), it.pending.victim, it.pending.serial)
        });
        for Judged { pending, .. } in judged {
            if let Some(attacker) = self.performer(pending)
                && self.fighters[attacker.slot()].lose_posture(rules[pending.the_move].posture_damage, rules)
            {
                breaks.push((attacker, Some(pending.victim)));
            }
        }
    }

    /// Guards break once all the frame's contacts are applied, and deaths come last.
    pub fn break_and_kill(&mut self, rules: &Rules, scratch: &mut Scratch) {
        for (who, by) in scratch.breaks.drain(..) {
            self.fighters[who.slot()].break_guard(by, rules, &mut self.log);
        }
        for index in 0..scratch.kills.len() {
            let (who, by) = scratch.kills[index];
            if self.fighters[who.slot()].is_alive() {
                self.fighters[who.slot()].die(by, rules, &mut self.log, scratch);
            }
        }
        scratch.kills.clear();
    }

    /// Whoever made the contact with a move of its own, if it is present.
    fn performer(&self, pending: &PendingContact) -> Option<FighterId> {
        pending.by.filter(|&by| pending.source != Source::Scripted && self.get(by).is_some())
    }

    /// Of one victim's contacts, the first that arms its counter does so, and counts as the last strike. If none does,
    /// the first block or parry disarms it, and the first contact counts.
    fn note_attacker(&mut self, contacts: &[Judged], rules: &Rules) {
        let item_id =
            |it: &Judged| it.pending.by.and_then(|by| self.get(by)).map_or(0, |by| rules[by.character].item_id);
        let defended = contacts.iter().filter(|it| it.verdict != Verdict::Hit);
        let mut armings = defended.map(|it| (it, arming(it, &rules[it.pending.the_move], item_id(it))));
        let armed = armings.clone().find(|(_, arming)| matches!(arming, Arming::Armed { .. }));
        let (Judged { pending, at, .. }, arming) =
            (*armed.map_or(&contacts[0], |(it, _)| it), armed.or(armings.next()));
        let victim = &mut self.fighters[pending.victim.slot()];
        victim.arming = arming.map_or(victim.arming, |(_, arming)| arming);
        let melee = rules[pending.the_move].kind == Kind::Melee;
        victim.last_strike = Some(LastStrike { by: pending.by, serial: pending.serial, melee, at });
    }
}

/// What a block or a parry does to the counter.
fn arming(judged: &Judged, the_move: &Move, item_id: u32) -> Arming {
    match judged.pending {
        _ if the_move.kind != Kind::Melee => Arming::Disarmed(Refusal::NotMelee),
        PendingContact { source: Source::Melee, .. } if judged.in_move => {
            Arming::Disarmed(Refusal::DefenderWasAttacking)
        }
        PendingContact { source: Source::Melee, by: Some(against), .. } => {
            let substate = item_id * 1_000_000 + the_move.substate * 1000;
            Arming::Armed { against, at: judged.at, substate, answer: None }
        }
        _ => Arming::Disarmed(Refusal::AttackerNotAttacking),
    }
}

impl Fighter {
    pub fn is_armoured(&self, rules: &Rules) -> bool {
        rules[self.character].always_armoured || self.is_within(rules, |the_move| the_move.armour)
    }

    /// The victim's side of a contact, but for its posture.
    fn take(&mut self, judged: &Judged, the_move: &Move, rules: &Rules, log: &mut Log) {
        let (pending, character) = (judged.pending, &rules[self.character]);
        let (damage, counted) = match judged.verdict {
            Verdict::Hit => (the_move.damage, false),
            Verdict::Blocked { hurtbox, counted } => {
                (the_move.damage.scaled(1.0 - character.hurtboxes[hurtbox as usize].resistance), counted)
            }
            Verdict::Parried => (Amount::ZERO, false),
        };
        self.health -= damage.min(self.health);
        self.recent.hurt |= damage.is_positive() || judged.verdict == Verdict::Hit;
        if damage.is_positive() || counted {
            self.combo += the_move.combo_weight;
        }
        self.calm_since = self.clock;
        self.hitstop = self.hitstop.max(the_move.hitstop);

        let blow = Blow { by: pending.by, name: the_move.name, damage: damage.as_f32(), combo: self.combo.as_f32() };
        match judged.verdict {
            Verdict::Parried => {
                log.push(self.id(), EventKind::Parried(blow));
                self.enter(Action::Idle, Ending::Completed, rules, log);
                (self.parry_caught, self.recent.parried) = (self.parries_begun, true);
                self.parries = self.parries.saturating_add(1);
                return;
            }
            Verdict::Blocked { hurtbox, .. } => {
                log.push(self.id(), EventKind::Blocked { blow, hurtbox: character.hurtboxes[hurtbox as usize].name });
                self.recent.blocked_with = Some(hurtbox);
                self.blocks = self.blocks.saturating_add(1);
                if !judged.in_move && !judged.armoured {
                    self.blockstun_end = self.blockstun_end.max(self.clock + the_move.blockstun);
                }
            }
            Verdict::Hit => {
                log.push(self.id(), EventKind::Hit(blow));
                if !judged.armoured {
                    self.stagger(the_move.hitstun.scaled(1.0 - f64::from(character.stun_resistance)), rules, log);
                    if the_move.launch > 0.0 {
                        self.lower_guard(log);
                        (self.rise, self.airborne, self.launched) = (the_move.launch, true, true);
                        log.push(self.id(), EventKind::Launched { by: pending.by });
                    }
                }
            }
        }
        if !judged.armoured {
            self.shove -= pending.from * the_move.push;
        }
    }

    /// The attacker's side of a contact. `stagger` is that of the victim's parry.
    fn recoil(&mut self, judged: &Judged, the_move: &Move, stagger: Time, rules: &Rules, log: &mut Log) {
        let pending = judged.pending;
        let outcome = match judged.verdict {
            Verdict::Hit => Outcome::Hit,
            Verdict::Blocked { .. } => Outcome::Blocked,
            Verdict::Parried => Outcome::Parried,
        };
        if pending.serial == self.moves_begun {
            self.outcome = self.outcome.max(Some(outcome));
        }
        if pending.source == Source::Melee {
            self.hitstop = self.hitstop.max(the_move.hitstop);
        }
        let stagger = the_move.stagger.unwrap_or(stagger);
        if outcome == Outcome::Parried && pending.source == Source::Melee && stagger > Time::ZERO {
            self.stagger(stagger, rules, log);
        }
    }

    /// Returns whether this brings its posture to the maximum.
    fn lose_posture(&mut self, amount: Amount, rules: &Rules) -> bool {
        let (before, character) = (self.posture, &rules[self.character]);
        if amount.is_positive() && character.posture.is_some() {
            self.set_posture(before + amount, character);
        }
        self.posture > before && self.posture == character.max_posture()
    }

    fn break_guard(&mut self, by: Option<FighterId>, rules: &Rules, log: &mut Log) {
        if let Some(rule) = rules[self.character].posture.filter(|_| self.health.is_positive()) {
            (self.posture, self.broken_end) = (Amount::ZERO, self.clock + rule.break_stun);
            log.push(self.id(), EventKind::GuardBroken { by });
            self.stagger(rule.break_stun, rules, log);
            self.drop_guard(log);
        }
    }

    pub(crate) fn die(&mut self, by: Option<FighterId>, rules: &Rules, log: &mut Log, scratch: &mut Scratch) {
        log.push(self.id(), EventKind::Died { by });
        self.leave(Life::Dead, rules, log);
        scratch.deaths.push(self.id());
        scratch.broad_phase.remove(self.id().slot());
    }
}
