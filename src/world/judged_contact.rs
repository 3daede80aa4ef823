//! A judged contact, as a game sees and changes it.

use super::error::{Error, check_range};
use crate::brain::HIT_VALUES;
use crate::combat::{FighterId, Judged, Outcome, Tables};
use crate::{Name, Names};

/// How a contact goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It meets the body.
    Hit,
    /// It meets the hurtbox that is raised, or else the first.
    Blocked,
    /// It is parried.
    Parried,
    /// It is vetoed. It reports nothing, and that swing cannot strike that victim again. A projectile flies on.
    Missed,
}

/// A contact that waits to be applied. Its fields are the `hit.` senses, and times are frames.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct JudgedContact {
    pub verdict: Verdict,
    /// Before the `resistance` of a hurtbox.
    pub damage: f64,
    pub posture_damage: f64,
    pub push: f64,
    pub launch: f64,
    pub hitstun: f64,
    pub blockstun: f64,
    pub hitstop: f64,
    /// The stun of a melee attacker, if it is parried.
    pub stagger: f64,
    /// False is armour.
    pub interrupts: bool,
    by: Option<FighterId>,
    victim: FighterId,
    name: Name,
    tags: Names,
    angle: f32,
    /// Its place among the contacts of the frame.
    pub(super) index: usize,
}

impl JudgedContact {
    /// The attacker. A trap has none.
    pub fn by(&self) -> Option<FighterId> {
        self.by
    }

    /// The defender.
    pub fn victim(&self) -> FighterId {
        self.victim
    }

    /// The move.
    pub fn name(&self) -> Name {
        self.name
    }

    /// The hit's tags.
    pub fn tags(&self) -> Names {
        self.tags
    }

    /// Degrees from 0, in front of the defender, to 180, behind.
    pub fn angle(&self) -> f32 {
        self.angle
    }

    pub(super) fn of((index, it): (usize, &Judged), tables: &Tables) -> JudgedContact {
        let [damage, posture_damage, push, launch, hitstun, blockstun, hitstop, stagger, _] = values_of(it);
        JudgedContact {
            verdict: match it.verdict.outcome() {
                Outcome::Hit => Verdict::Hit,
                Outcome::Blocked => Verdict::Blocked,
                Outcome::Parried => Verdict::Parried,
                Outcome::Missed => Verdict::Missed,
            },
            damage,
            posture_damage,
            push,
            launch,
            hitstun,
            blockstun,
            hitstop,
            stagger,
            interrupts: it.interrupts,
            by: it.pending.by,
            victim: it.pending.victim,
            name: tables[it.pending.hit.the_move].name,
            tags: tables[it.pending.hit].tags,
            angle: it.angle as f32 / 100.0,
            index,
        }
    }

    /// In the order of [`HIT_VALUES`].
    fn values(&self) -> [f64; HIT_VALUES.len()] {
        let JudgedContact { damage, posture_damage, push, launch, hitstun, blockstun, hitstop, stagger, .. } = *self;
        [damage, posture_damage, push, launch, hitstun, blockstun, hitstop, stagger, self.interrupts.into()]
    }

    /// That contact with these values. One that has not been changed is left as it is, to the bit.
    pub(super) fn applied_to(&self, mut judged: Judged) -> Result<Judged, Error> {
        for ((value, new), old) in HIT_VALUES.iter().zip(self.values()).zip(values_of(&judged)) {
            check_range(value.name, new, value.least, 1e9)?;
            if new != old {
                (value.write)(&mut judged, new);
            }
        }
        let outcome = match self.verdict {
            Verdict::Hit => Outcome::Hit,
            Verdict::Blocked => Outcome::Blocked,
            Verdict::Parried => Outcome::Parried,
            Verdict::Missed => Outcome::Missed,
        };
        if judged.change_verdict(outcome) { Ok(judged) } else { Err(Error::CannotBlock) }
    }
}

fn values_of(judged: &Judged) -> [f64; HIT_VALUES.len()] {
    std::array::from_fn(|index| (HIT_VALUES[index].read)(judged))
}
