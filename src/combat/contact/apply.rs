//! Applies judged contacts: damage, stun and the counter's arming, and then guard breaks and deaths.

use super::judge::{Judged, Verdict, have_one_victim};
use crate::Time;
use crate::combat::contact::pending::{PendingContact, Source};
use crate::combat::event::Log;
use crate::combat::fighter::action::{Action, Exit};
use crate::combat::fighter::amount::Amount;
use crate::combat::fighter::arming::Arming;
use crate::combat::fighter::state::{LastStrike, Life};
use crate::combat::moves::hit::{Hit, HitKind};
use crate::combat::{Blow, CombatState, EventKind, Fighter, FighterId, Outcome, Refusal, Tables};

/// Whose guard breaks in this frame, and whose health has run out, each with who did it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Casualties {
    pub breaks: Vec<(FighterId, Option<FighterId>)>,
    pub kills: Vec<(FighterId, Option<FighterId>)>,
    /// Whose health was 0 before any contact, or whose combo count resets unless a contact comes.
    pub fading: Vec<FighterId>,
}

impl CombatState {
    /// Stuns and hit-stop count from the end of the frame, so this comes between judging and applying.
    pub fn advance_clocks(&mut self, tables: &Tables, casualties: &mut Casualties) {
        for fighter in self.fighters.iter_mut().filter(|fighter| fighter.life != Life::Gone) {
            let character = &tables[fighter.character];
            fighter.pass_frame(character);
            // A tree or the game may have set it to the maximum.
            if fighter.is_alive() && fighter.posture.is_positive() && fighter.posture >= character.max_posture() {
                casualties.breaks.push((fighter.id(), None));
            }
            if fighter.is_alive() && (!fighter.health.is_positive() || fighter.has_old_exchange(character)) {
                casualties.fading.push(fighter.id());
            }
        }
    }

    pub fn apply_verdicts(&mut self, tables: &Tables, judged: &mut Vec<Judged>, casualties: &mut Casualties) {
        // A parry frees the body only of the blockstun that it had, not of one that the same frame brings.
        for judged in judged.iter().filter(|judged| judged.verdict == Verdict::Parried) {
            self.fighters[judged.pending.victim.slot()].blockstun_end = Time::ZERO;
        }
        let Casualties { breaks, kills, .. } = casualties;
        for contacts in judged.chunk_by(have_one_victim) {
            self.note_attacker(contacts, tables);
            for judged in contacts {
                let (pending, hit) = (judged.pending, &tables[judged.pending.hit]);
                let victim = &mut self.fighters[pending.victim.slot()];
                victim.take(judged, hit, tables, &mut self.log);
                if judged.verdict != Verdict::Parried && victim.lose_posture(hit.effects.posture_damage, tables) {
                    breaks.push((pending.victim, pending.by));
                }
                kills.extend((!victim.health.is_positive()).then_some((pending.victim, pending.by)));
                let stagger = tables[victim.character].parry.map_or(Time::ZERO, |def| def.stagger);
                if let Some(attacker) = self.performer(&pending) {
                    self.fighters[attacker.slot()].recoil(judged, hit, stagger, tables, &mut self.log);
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
                && self.fighters[attacker.slot()].lose_posture(tables[pending.hit].effects.posture_damage, tables)
            {
                breaks.push((attacker, Some(pending.victim)));
            }
        }
    }

    pub fn break_guards(&mut self, tables: &Tables, casualties: &mut Casualties) {
        for (who, by) in casualties.breaks.drain(..) {
            self.fighters[who.slot()].break_guard(by, tables, &mut self.log);
        }
    }

    /// Resets the combo counts of those who have been left alone for long enough.
    pub fn end_old_exchanges(&mut self, tables: &Tables, casualties: &Casualties) {
        for who in &casualties.fading {
            let fighter = &mut self.fighters[who.slot()];
            if fighter.has_old_exchange(&tables[fighter.character]) {
                fighter.end_exchange();
            }
        }
    }

    /// Kills the casualties whose health is 0, and lists them in `dead`.
    pub fn kill(&mut self, tables: &Tables, casualties: &mut Casualties, dead: &mut Vec<FighterId>) {
        let is_dying = |fighter: &Fighter| fighter.is_alive() && !fighter.health.is_positive();
        casualties.kills.extend(casualties.fading.drain(..).map(|who| (who, None)));
        dead.clear();
        for (who, by) in casualties.kills.drain(..) {
            if is_dying(&self.fighters[who.slot()]) {
                self.log.push(who, EventKind::Died { by });
                self.fighters[who.slot()].leave(Life::Dead, tables, &mut self.log);
                dead.push(who);
            }
        }
    }

    /// Whoever made the contact with a move of its own, if it is present.
    fn performer(&self, pending: &PendingContact) -> Option<FighterId> {
        pending.by.filter(|&by| pending.source != Source::Scripted && self.get(by).is_some())
    }

    /// Of one victim's contacts, the first that arms its counter does so, and counts as the last strike. If none does,
    /// the first block or parry disarms it, and the first contact counts.
    fn note_attacker(&mut self, contacts: &[Judged], tables: &Tables) {
        let item_id =
            |it: &Judged| it.pending.by.and_then(|by| self.get(by)).map_or(0, |by| tables[by.character].item_id);
        let defended = contacts.iter().filter(|it| it.verdict != Verdict::Hit);
        let mut armings = defended.map(|it| (it, arming(it, tables, item_id(it))));
        let armed = armings.clone().find(|(_, arming)| matches!(arming, Arming::Armed { .. }));
        let (Judged { pending, at, .. }, arming) =
            (*armed.map_or(&contacts[0], |(it, _)| it), armed.or(armings.next()));
        let victim = &mut self.fighters[pending.victim.slot()];
        victim.arming = arming.map_or(victim.arming, |(_, arming)| arming);
        let melee = tables[pending.hit].kind == HitKind::Melee;
        victim.last_strike =
            Some(LastStrike { by: pending.by, serial: pending.serial, hit: pending.hit.index, melee, at });
    }
}

/// What a block or a parry does to the counter.
fn arming(judged: &Judged, tables: &Tables, item_id: u32) -> Arming {
    match judged.pending {
        _ if tables[judged.pending.hit].kind != HitKind::Melee => Arming::Disarmed(Refusal::NotMelee),
        PendingContact { source: Source::Melee, .. } if judged.in_move => {
            Arming::Disarmed(Refusal::DefenderWasAttacking)
        }
        PendingContact { source: Source::Melee, by: Some(against), .. } => {
            let substate = item_id * 1_000_000 + tables[judged.pending.hit.the_move].substate * 1000;
            Arming::Armed { against, at: judged.at, substate, answer: None }
        }
        _ => Arming::Disarmed(Refusal::AttackerNotAttacking),
    }
}

impl Fighter {
    pub fn is_armoured(&self, tables: &Tables) -> bool {
        tables[self.character].always_armoured || self.is_within(tables, |the_move| the_move.armour)
    }

    /// Applies a contact to its victim, except for posture damage.
    fn take(&mut self, judged: &Judged, hit: &Hit, tables: &Tables, log: &mut Log) {
        let (pending, character) = (judged.pending, &tables[self.character]);
        let (damage, counted) = match judged.verdict {
            Verdict::Hit => (hit.effects.damage, false),
            Verdict::Blocked { hurtbox, counted } => {
                (hit.effects.damage.scaled(1.0 - character.hurtboxes[hurtbox as usize].resistance), counted)
            }
            Verdict::Parried => (Amount::ZERO, false),
        };
        self.health -= damage.min(self.health);
        self.recent.hurt |= damage.is_positive() || judged.verdict == Verdict::Hit;
        if damage.is_positive() || counted {
            self.combo += hit.combo_weight;
        }
        self.calm_since = self.clock;
        self.hitstop = self.hitstop.max(hit.effects.hitstop);

        let blow = Blow {
            by: pending.by,
            name: tables[pending.hit.the_move].name,
            damage: damage.as_f32(),
            combo: self.combo.as_f32(),
        };
        match judged.verdict {
            Verdict::Parried => {
                log.push(self.id(), EventKind::Parried(blow));
                self.enter(Action::Idle, Exit::Completed, tables, log);
                (self.parry_caught, self.recent.parried) = (self.parries_begun, true);
                self.parries = self.parries.saturating_add(1);
                return;
            }
            Verdict::Blocked { hurtbox, .. } => {
                log.push(self.id(), EventKind::Blocked { blow, hurtbox: character.hurtboxes[hurtbox as usize].name });
                self.recent.blocked_with = Some(hurtbox);
                self.blocks = self.blocks.saturating_add(1);
                if !judged.in_move && !judged.armoured {
                    self.blockstun_end = self.blockstun_end.max(self.clock + hit.effects.blockstun);
                }
            }
            Verdict::Hit => {
                log.push(self.id(), EventKind::Hit(blow));
                if !judged.armoured {
                    self.stagger(hit.effects.hitstun.scaled(1.0 - f64::from(character.stun_resistance)), tables, log);
                    if hit.effects.launch > 0.0 {
                        self.lower_guard(log);
                        (self.upward_speed, self.airborne, self.launched) = (hit.effects.launch, true, true);
                        log.push(self.id(), EventKind::Launched { by: pending.by });
                    }
                }
            }
        }
        if !judged.armoured {
            self.pending_push -= pending.from * hit.effects.push;
        }
    }

    /// Applies a contact to its attacker. `stagger` is that of the victim's parry.
    fn recoil(&mut self, judged: &Judged, hit: &Hit, stagger: Time, tables: &Tables, log: &mut Log) {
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
            self.hitstop = self.hitstop.max(hit.effects.hitstop);
        }
        let stagger = hit.stagger.unwrap_or(stagger);
        if outcome == Outcome::Parried && pending.source == Source::Melee && stagger > Time::ZERO {
            self.stagger(stagger, tables, log);
        }
    }

    /// Returns whether this brings its posture to the maximum.
    fn lose_posture(&mut self, amount: Amount, tables: &Tables) -> bool {
        let (before, character) = (self.posture, &tables[self.character]);
        if amount.is_positive() && character.posture.is_some() {
            self.set_posture(before + amount, character);
        }
        self.posture > before && self.posture == character.max_posture()
    }

    fn break_guard(&mut self, by: Option<FighterId>, tables: &Tables, log: &mut Log) {
        if let Some(def) = tables[self.character].posture.filter(|_| self.health.is_positive()) {
            (self.posture, self.broken_end) = (Amount::ZERO, self.clock + def.break_stun);
            log.push(self.id(), EventKind::GuardBroken { by });
            self.stagger(def.break_stun, tables, log);
            self.drop_guard(log);
        }
    }
}
