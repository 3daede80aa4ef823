//! The contacts that a game reports from its own hit detection, and the strikes that it orders.

use glam::Vec3;

use crate::Time;
use crate::combat::contact::pending::{PendingContact, Source};
use crate::combat::fighter::state::Fighter;
use crate::combat::moves::MoveId;
use crate::combat::moves::hit::HitKind;
use crate::combat::space::geometry::flat;
use crate::combat::state::CombatState;
use crate::combat::tables::Tables;
use crate::combat::{ActiveMove, FighterId, ProjectileId};

/// How long before the current frame a reported contact may be stamped. Physics engines often report a frame late.
const OLDEST: Time = Time::frames(3);

/// What touched a victim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weapon {
    /// The melee move that this fighter is performing.
    Melee(FighterId),
    /// A projectile in flight.
    Projectile(ProjectileId),
}

/// A contact that the game's own hit detection found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contact {
    /// What touched.
    pub weapon: Weapon,
    /// Whom it touched.
    pub victim: FighterId,
    /// When, in world time. `None` is the end of the current frame.
    pub at: Option<Time>,
}

/// Why a reported contact cannot be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ContactRefusal {
    #[error("the attacker or the victim is dead or gone")]
    NobodyThere,
    #[error("the attacker and the victim are on the same side")]
    Allies,
    #[error("the attacker's move was not in its active frames, or the projectile is spent")]
    NotActive,
    #[error("this swing has already struck that victim")]
    AlreadyStruck,
    #[error("the victim is invulnerable")]
    Invulnerable,
    #[error("it is stamped more than three frames before the current one")]
    TooOld,
    #[error("it is stamped after the end of the current frame")]
    InTheFuture,
}

impl CombatState {
    /// Takes the game's contacts in place of our own. Each that cannot be goes to `refuse` with its index.
    pub(crate) fn accept_contacts(
        &mut self,
        tables: &Tables,
        contacts: &[Contact],
        checked: &mut Vec<(PendingContact, usize)>,
        accepted: &mut Vec<PendingContact>,
        mut refuse: impl FnMut((usize, ContactRefusal)),
    ) {
        checked.clear();
        for (index, contact) in contacts.iter().enumerate() {
            match self.check_contact(contact, tables) {
                Ok(pending) => checked.push((pending, index)),
                Err(refusal) => refuse((index, refusal)),
            }
        }
        // Of several reports of one strike the earliest stands, and a projectile has one strike in all.
        let strike = |it: &PendingContact| {
            (it.by, it.serial, tables[it.hit].group, (it.source == Source::Melee).then_some(it.victim))
        };
        checked.sort_unstable_by_key(|(pending, index)| (strike(pending), pending.offset, pending.victim, *index));
        for reports in checked.chunk_by(|a, b| strike(&a.0) == strike(&b.0)) {
            accepted.push(reports[0].0);
            reports[1..].iter().for_each(|&(_, index)| refuse((index, ContactRefusal::AlreadyStruck)));
        }
        for (contact, _) in checked.iter().filter(|(it, _)| it.source == Source::Melee) {
            let Some(attacker) = contact.by.map(|by| &mut self.fighters[by.slot()]) else { continue };
            let is_early = |it: ActiveMove| it.occurred <= contact.hit.index;
            if attacker.announced().is_some_and(is_early) {
                attacker.seek(tables[contact.hit].during.from);
                attacker.begin_due_hits(tables, &mut self.log, |_, _| {});
            }
        }
        for shot in &mut self.projectiles {
            let key = (Some(shot.owner.id), shot.serial, tables[shot.hit].group, None);
            shot.spent |= checked.binary_search_by_key(&key, |(it, _)| strike(it)).is_ok();
        }
    }

    pub(crate) fn check_contact(&self, contact: &Contact, tables: &Tables) -> Result<PendingContact, ContactRefusal> {
        let offset = contact.at.map_or(Time::FRAME, |at| at - Time::frames(self.frame as i64));
        if offset < Time::ZERO - OLDEST {
            return Err(ContactRefusal::TooOld);
        } else if offset > Time::FRAME {
            return Err(ContactRefusal::InTheFuture);
        }
        let victim = self.living(contact.victim).ok_or(ContactRefusal::NobodyThere)?;
        let (side, pending) = match contact.weapon {
            Weapon::Projectile(id) => {
                let shot = self.projectiles.iter().find(|shot| shot.id() == id).ok_or(ContactRefusal::NotActive)?;
                if self.passed.contains(&shot.passed(victim.id())) {
                    return Err(ContactRefusal::AlreadyStruck);
                }
                (shot.owner, shot.contact_with(victim, offset, tables))
            }
            Weapon::Melee(id) => {
                let attacker = self.living(id).ok_or(ContactRefusal::NobodyThere)?;
                (attacker.side, self.check_swing(attacker, victim, offset, tables)?)
            }
        };
        match side.opposes(victim.side) {
            false => Err(ContactRefusal::Allies),
            true if victim.is_invulnerable(tables) => Err(ContactRefusal::Invulnerable),
            true => Ok(pending),
        }
    }

    /// The contact of the first melee hit that was active `offset` into the frame, and has yet to strike the victim.
    fn check_swing(
        &self,
        attacker: &Fighter,
        victim: &Fighter,
        offset: Time,
        tables: &Tables,
    ) -> Result<PendingContact, ContactRefusal> {
        let (active, (the_move, frame)) =
            attacker.active_move().zip(attacker.current(tables)).ok_or(ContactRefusal::NotActive)?;
        // A puppet's contacts count whenever they come.
        let contact_of = |index| attacker.contact_with((active, index), victim, offset, tables);
        if let Some(contact) = attacker.hit_meant(tables, |it| self.has_struck(&contact_of(it), tables)).map(contact_of)
        {
            return if self.has_struck(&contact, tables) { Err(ContactRefusal::AlreadyStruck) } else { Ok(contact) };
        }
        let (time, mut refusal) = (active.time(the_move, attacker.clock_at(offset)), ContactRefusal::NotActive);
        for (index, hit) in (0..active.occurred).zip(&the_move.hits).filter(|(_, hit)| hit.kind == HitKind::Melee) {
            // The end of a frame stands for the whole of it.
            let was_active = match offset {
                Time::FRAME => !frame.clip(hit.during).is_empty(),
                _ => (hit.during.from..=hit.during.to).contains(&time),
            };
            match contact_of(index) {
                contact if self.has_struck(&contact, tables) => refusal = ContactRefusal::AlreadyStruck,
                contact if was_active => return Ok(contact),
                _ => {}
            }
        }
        Err(refusal)
    }

    /// Orders a strike with a move that nobody is performing, coming from `from`. It lands in the next step.
    pub(crate) fn order_strike(&mut self, victim: FighterId, the_move: MoveId, by: Option<FighterId>, from: Vec3) {
        let it = &self.fighters[victim.slot()];
        self.scripted_hits.push(PendingContact::scripted(
            by,
            victim,
            the_move,
            it.direction_to(from),
            flat(from - it.position).length(),
        ));
    }
}
