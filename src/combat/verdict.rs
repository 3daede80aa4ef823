//! Judges every contact against the same picture, and then applies them all.

use super::contact::Source;
use super::fighter::LastStrike;
use super::{Arena, Arming, Blow, EventKind, Fighter, FighterId, Kind, Life, Log, Move, Outcome, Refusal};
use super::{Rules, Scratch, Touch};
use crate::Time;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Verdict {
    Hit,
    Blocked { hurtbox: u8, counted: bool },
    Parried,
}

/// A contact with all that was true when it was made, so that applying one cannot change the result of another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Judged {
    touch: Touch,
    verdict: Verdict,
    /// On the victim's clock.
    at: Time,
    in_move: bool,
    armoured: bool,
}

fn judge(touch: Touch, victim: &Fighter, rules: &Rules) -> Judged {
    let (the_move, character) = (&rules[touch.the_move], &rules[victim.character]);
    let at = victim.clock_at(touch.offset);
    let verdict = match victim.hurtbox_toward(character, touch.from) {
        _ if !the_move.unparryable && victim.parry_catches(character, touch.from, at) => Verdict::Parried,
        Some(hurtbox) if !the_move.unblockable => Verdict::Blocked { hurtbox, counted: victim.stance.count_hits },
        _ => Verdict::Hit,
    };
    Judged { touch, verdict, at, in_move: victim.swing.is_some(), armoured: victim.is_armoured(rules) }
}

impl Arena {
    pub fn judge_contacts(&mut self, rules: &Rules, scratch: &mut Scratch) {
        self.gather_touches(rules, &mut scratch.touches);
        let judged = scratch.touches.drain(..).map(|touch| judge(touch, &self.fighters[touch.victim.slot()], rules));
        scratch.judged.clear();
        scratch.judged.extend(judged);
    }

    /// Stuns and hit-stop count from the end of the frame, so this comes between judging and applying.
    pub fn advance_clocks(&mut self, rules: &Rules, scratch: &mut Scratch) {
        scratch.fading.clear();
        for fighter in self.fighters.iter_mut().filter(|fighter| fighter.life != Life::Gone) {
            let character = &rules[fighter.character];
            fighter.pass_frame(character);
            // A tree or the game may have set it to the maximum.
            if fighter.posture > 0.0 {
                fighter.check_posture(None, rules, &mut self.log);
            }
            if fighter.is_alive() && (fighter.health <= 0.0 || fighter.has_old_exchange(character)) {
                scratch.fading.push(fighter.id().slot() as u32);
            }
        }
    }

    pub fn apply_verdicts(&mut self, rules: &Rules, scratch: &mut Scratch) {
        // A parry frees the body only of the blockstun that it had, not of one that the same frame brings.
        for judged in scratch.judged.iter().filter(|judged| judged.verdict == Verdict::Parried) {
            self.fighters[judged.touch.victim.slot()].blockstun_end = Time::ZERO;
        }
        for index in 0..scratch.judged.len() {
            let judged = scratch.judged[index];
            let (touch, the_move) = (judged.touch, &rules[judged.touch.the_move]);
            let attacker = touch.by.and_then(|by| self.get(by));
            let item_id = attacker.map_or(0, |attacker| rules[attacker.character].item_id);
            let attacker = attacker.map(Fighter::id).filter(|_| touch.source != Source::Stray);

            let victim = &mut self.fighters[touch.victim.slot()];
            victim.take(&judged, the_move, rules, &mut self.log);
            if judged.verdict != Verdict::Hit {
                victim.arming = arming(&judged, the_move, item_id);
            }
            if victim.is_alive() && victim.health <= 0.0 {
                victim.die(touch.by, rules, &mut self.log, scratch);
            }
            let stagger = rules[victim.character].parry.map_or(Time::ZERO, |rule| rule.stagger);
            if let Some(attacker) = attacker {
                self.fighters[attacker.slot()].recoil(&judged, the_move, stagger, rules, &mut self.log);
            }
        }
    }
}

/// What a block or a parry does to the counter.
fn arming(judged: &Judged, the_move: &Move, item_id: u32) -> Arming {
    match judged.touch {
        _ if the_move.kind != Kind::Melee => Arming::Disarmed(Refusal::NotMelee),
        Touch { source: Source::Swing, .. } if judged.in_move => Arming::Disarmed(Refusal::DefenderWasAttacking),
        Touch { source: Source::Swing, by: Some(against), .. } => {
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

    /// The victim's side of a contact.
    fn take(&mut self, judged: &Judged, the_move: &Move, rules: &Rules, log: &mut Log) {
        let (touch, character) = (judged.touch, &rules[self.character]);
        let (damage, counted) = match judged.verdict {
            Verdict::Hit => (the_move.damage, false),
            Verdict::Blocked { hurtbox, counted } => {
                (the_move.damage * (1.0 - character.hurtboxes[hurtbox as usize].resistance), counted)
            }
            Verdict::Parried => (0.0, false),
        };
        self.health -= damage.min(self.health);
        self.news.hurt |= damage > 0.0 || judged.verdict == Verdict::Hit;
        if damage > 0.0 || counted {
            self.combo += the_move.combo_weight;
        }
        self.calm_since = self.clock;
        self.hitstop = self.hitstop.max(the_move.hitstop);
        self.last_strike = Some(LastStrike { by: touch.by, serial: touch.serial, melee: the_move.kind == Kind::Melee });

        let blow = Blow { by: touch.by, name: the_move.name, damage, combo: self.combo };
        match judged.verdict {
            Verdict::Parried => {
                log.push(self.id(), EventKind::Parried(blow));
                (self.parry, self.parry_caught, self.news.parried) = (None, self.parries_begun, true);
                self.parries = self.parries.saturating_add(1);
                return;
            }
            Verdict::Blocked { hurtbox, .. } => {
                log.push(self.id(), EventKind::Blocked { blow, hurtbox: character.hurtboxes[hurtbox as usize].name });
                self.news.blocked_with = Some(hurtbox);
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
                        (self.rise, self.airborne, self.launched) = (the_move.launch, true, true);
                        log.push(self.id(), EventKind::Launched { by: touch.by });
                    }
                }
            }
        }
        if !judged.armoured {
            self.shove -= touch.from * the_move.push;
        }
        self.lose_posture(the_move.posture_damage, touch.by, rules, log);
    }

    /// The attacker's side of a contact. `stagger` is that of the victim's parry.
    fn recoil(&mut self, judged: &Judged, the_move: &Move, stagger: Time, rules: &Rules, log: &mut Log) {
        let touch = judged.touch;
        let outcome = match judged.verdict {
            Verdict::Hit => Outcome::Hit,
            Verdict::Blocked { .. } => Outcome::Blocked,
            Verdict::Parried => Outcome::Parried,
        };
        if touch.serial == self.moves_begun {
            self.outcome = self.outcome.max(Some(outcome));
        }
        if touch.source == Source::Swing {
            self.hitstop = self.hitstop.max(the_move.hitstop);
        }
        if outcome == Outcome::Parried {
            let stagger = the_move.stagger.unwrap_or(stagger);
            if touch.source == Source::Swing && stagger > Time::ZERO {
                self.stagger(stagger, rules, log);
            }
            self.lose_posture(the_move.posture_damage, Some(touch.victim), rules, log);
        }
    }

    fn lose_posture(&mut self, amount: f32, by: Option<FighterId>, rules: &Rules, log: &mut Log) {
        if amount > 0.0 && rules[self.character].posture.is_some() {
            (self.posture, self.posture_struck) =
                ((self.posture + amount).min(rules[self.character].posture.map_or(0.0, |rule| rule.max)), self.clock);
            self.check_posture(by, rules, log);
        }
    }

    /// Breaks the guard of a living fighter whose posture is at its maximum.
    pub(super) fn check_posture(&mut self, by: Option<FighterId>, rules: &Rules, log: &mut Log) {
        if let Some(rule) = rules[self.character].posture.filter(|rule| self.posture >= rule.max && self.health > 0.0) {
            self.posture = 0.0;
            log.push(self.id(), EventKind::GuardBroken { by });
            self.stagger(rule.break_stun, rules, log);
            self.drop_guard(log);
        }
    }

    pub(super) fn die(&mut self, by: Option<FighterId>, rules: &Rules, log: &mut Log, scratch: &mut Scratch) {
        log.push(self.id(), EventKind::Died { by });
        self.leave(Life::Dead, rules, log);
        scratch.deaths.push(self.id());
        scratch.space.remove(self.id().slot());
    }
}
