//! A judged contact: its verdict, and the values that rules may change before it is applied.

use crate::Time;
use crate::combat::contact::pending::Source;
use crate::combat::{
    Amount, CharacterId, Effects, Fighter, FighterId, Outcome, PendingContact, Tables, degrees_between,
};

/// The stagger of a parry that a rule makes, if neither the move nor the defender gives one.
const STAGGER: Time = Time::frames(30);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Hit,
    Blocked {
        hurtbox: u8,
        counted: bool,
    },
    Parried,
    /// Only a rule or the game makes a contact a miss.
    Missed,
}

impl Verdict {
    pub fn outcome(self) -> Outcome {
        match self {
            Verdict::Hit => Outcome::Hit,
            Verdict::Blocked { .. } => Outcome::Blocked,
            Verdict::Parried => Outcome::Parried,
            Verdict::Missed => Outcome::Missed,
        }
    }
}

/// A contact with all that was true when it was made, so that applying one cannot change the result of another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Judged {
    pub pending: PendingContact,
    pub verdict: Verdict,
    pub effects: Effects,
    /// The stun of a melee attacker, if it is parried.
    pub stagger: Time,
    /// False is armour: the victim is not interrupted, stunned or moved.
    pub interrupts: bool,
    /// Degrees from the victim's facing, in hundredths.
    pub angle: u32,
    /// The victim's health before it.
    pub health: Amount,
    /// Its index among the frame's contacts, once they are ordered.
    pub place: u32,
    /// The verdict if a rule makes it a block. `None` if the victim has no hurtbox.
    pub as_block: Option<Verdict>,
    /// On the victim's clock.
    pub(super) at: Time,
    pub(super) in_move: bool,
    victim_character: CharacterId,
}

impl Judged {
    pub(super) fn new(pending: PendingContact, place: u32, victim: &Fighter, tables: &Tables) -> Judged {
        let (hit, character, at) = (&tables[pending.hit], &tables[victim.character], victim.clock_at(pending.offset));
        let blocked = |hurtbox| Verdict::Blocked { hurtbox, counted: victim.stance.count_hits };
        let verdict = match victim.hurtbox_against(character, pending.from, pending.bottom) {
            _ if !hit.unparryable && victim.parry_catches(character, pending.from, at) => Verdict::Parried,
            Some(hurtbox) if !hit.unblockable => blocked(hurtbox),
            _ => Verdict::Hit,
        };
        Judged {
            pending,
            verdict,
            effects: hit.effects,
            stagger: hit.stagger.or(character.parry.map(|def| def.stagger)).unwrap_or(STAGGER),
            interrupts: !victim.is_armoured(tables),
            // It is rounded, so that two attackers in line are not told apart.
            angle: (degrees_between(victim.facing, pending.from) * 100.0 + 0.5) as u32,
            health: victim.health,
            place,
            as_block: victim.stance.isolated.or(character.hurtboxes.first().map(|_| 0)).map(blocked),
            at,
            in_move: victim.active_move().is_some(),
            victim_character: victim.character,
        }
    }

    /// It fails to become a block if the victim has no hurtbox.
    pub fn change_verdict(&mut self, outcome: Outcome) -> bool {
        self.verdict = match (outcome, self.as_block) {
            (Outcome::Hit, _) => Verdict::Hit,
            (Outcome::Parried, _) => Verdict::Parried,
            (Outcome::Missed, _) => Verdict::Missed,
            (Outcome::Blocked, Some(blocked)) => blocked,
            (Outcome::Blocked, None) => return false,
        };
        true
    }

    /// The damage after resistance.
    pub fn damage(&self, tables: &Tables) -> Amount {
        match self.verdict {
            Verdict::Hit => self.effects.damage,
            Verdict::Blocked { hurtbox, .. } => self
                .effects
                .damage
                .scaled(1.0 - tables[self.victim_character].hurtboxes[usize::from(hurtbox)].resistance),
            Verdict::Parried | Verdict::Missed => Amount::ZERO,
        }
    }

    /// Whether its attacker made it with a move of its own, and not by the game's `strike`.
    pub fn performer(&self) -> Option<FighterId> {
        self.pending.by.filter(|_| self.pending.source != Source::Scripted)
    }

    /// The blockstun that it causes.
    pub(super) fn blockstun(&self) -> Option<Time> {
        let stuns = matches!(self.verdict, Verdict::Blocked { .. }) && !self.in_move && self.interrupts;
        stuns.then_some(self.effects.blockstun)
    }
}
