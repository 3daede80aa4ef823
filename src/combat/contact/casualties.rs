//! What follows once all contacts are applied: guards break, combo counts reset and fighters die.

use crate::combat::trigger::Incident;
use crate::combat::{Amount, CombatState, EventKind, Fighter, FighterId, Life, PostureDef, Tables, Trigger};

/// Whose guard breaks in this frame, and whose health has run out, each with who did it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Casualties {
    pub breaks: Vec<(FighterId, Option<FighterId>)>,
    pub kills: Vec<(FighterId, Option<FighterId>)>,
    /// Whose health was 0 before any contact, or whose combo count resets unless a contact comes.
    pub fading: Vec<FighterId>,
}

impl Casualties {
    /// Adds a fighter whose posture or health has reached its limit.
    pub fn check(&mut self, fighter: &Fighter, by: Option<FighterId>, tables: &Tables) {
        if fighter.posture.is_positive() && fighter.posture >= tables[fighter.character].max_posture() {
            self.breaks.push((fighter.id(), by));
        }
        if !fighter.health.is_positive() {
            self.kills.push((fighter.id(), by));
        }
    }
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

    /// Breaks the guard of each casualty that lives and whose posture is still at its maximum.
    pub fn break_guards(&mut self, tables: &Tables, casualties: &mut Casualties, incidents: &mut Vec<Incident>) {
        for (who, by) in casualties.breaks.drain(..) {
            let fighter = &mut self.fighters[who.slot()];
            let is_due = |def: &PostureDef| fighter.health.is_positive() && fighter.posture >= def.max;
            if let Some(def) = tables[fighter.character].posture.filter(is_due) {
                (fighter.posture, fighter.broken_end) = (Amount::ZERO, fighter.clock + def.break_stun);
                self.log.push(who, EventKind::GuardBroken { by });
                fighter.stagger(def.break_stun, tables, &mut self.log);
                fighter.drop_guard(&mut self.log);
                incidents.push(Incident { trigger: Trigger::GuardBroken, who, by, launched: fighter.launched });
            }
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
        // A death by the game's `hurt` is credited to whom it named.
        casualties.kills.extend(self.log.0.iter().rev().filter_map(|&(who, kind)| match kind {
            EventKind::Damaged { by: by @ Some(_), .. } if is_dying(&self.fighters[who.slot()]) => Some((who, by)),
            _ => None,
        }));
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
}
