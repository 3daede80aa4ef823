//! Finds the contacts of a frame, or checks those that the game reports.

use glam::{Vec2, Vec3};

use crate::Time;
use crate::combat::space::geometry::{first_touch, flat};
use crate::combat::{CombatState, Fighter, FighterId, Kind, MoveId, ProjectileId, Rules, Scratch, TimeSpan};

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Source {
    Melee,
    Projectile,
    /// A move that nobody is performing.
    Scripted,
}

/// A contact that waits to be judged.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PendingContact {
    pub by: Option<FighterId>,
    pub serial: u32,
    pub victim: FighterId,
    pub the_move: MoveId,
    /// The unit vector from the victim to where the strike comes from.
    pub from: Vec2,
    /// Metres to there.
    pub distance: f32,
    /// The height of its underside above the victim's feet.
    pub bottom: f32,
    /// World time since the start of the frame.
    pub offset: Time,
    pub source: Source,
}

impl PendingContact {
    /// It has no volume, so a guard of any height blocks it.
    pub fn scripted(
        by: Option<FighterId>,
        victim: FighterId,
        the_move: MoveId,
        from: Vec2,
        distance: f32,
    ) -> PendingContact {
        PendingContact {
            by,
            serial: 0,
            victim,
            the_move,
            from,
            distance,
            bottom: 0.0,
            offset: Time::FRAME,
            source: Source::Scripted,
        }
    }
}

/// A move has had its one contact with a victim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct HitListEntry {
    pub by: FighterId,
    pub serial: u32,
    pub victim: FighterId,
}

impl HitListEntry {
    pub(crate) fn is_in(sorted: &[HitListEntry], by: FighterId, serial: u32, victim: FighterId) -> bool {
        sorted.binary_search(&HitListEntry { by, serial, victim }).is_ok()
    }

    pub(crate) fn is_current(&self, fighters: &[Fighter]) -> bool {
        let attacker = fighters.get(self.by.slot()).filter(|attacker| attacker.id() == self.by);
        attacker.and_then(|attacker| attacker.active_move()).is_some_and(|active| active.serial == self.serial)
    }
}

impl Fighter {
    pub fn is_invulnerable(&self, rules: &Rules) -> bool {
        self.is_within(rules, |the_move| the_move.invulnerable)
    }

    /// The unit vector toward a place; straight ahead if the fighter stands on it.
    fn direction_to(&self, place: Vec3) -> Vec2 {
        flat(place - self.position).normalize_or(self.facing)
    }

    fn contact_with(&self, victim: &Fighter, offset: Time, rules: &Rules) -> Option<PendingContact> {
        let active = self.active_move()?;
        let (the_move, middle) = (&rules[active.id], rules[self.character].body.height / 2.0);
        let lowered = the_move.height_shift(middle, rules[victim.character].body).min(0.0);
        let above = (self.position.y - victim.position.y).min(self.previous.y - victim.previous.y);
        Some(PendingContact {
            by: Some(self.id()),
            serial: active.serial,
            victim: victim.id(),
            the_move: active.id,
            from: victim.direction_to(self.position),
            distance: flat(self.position - victim.position).length(),
            bottom: above + middle + lowered + the_move.hitbox.lowest(),
            offset,
            source: Source::Melee,
        })
    }
}

impl CombatState {
    pub(crate) fn has_struck(&self, by: FighterId, serial: u32, victim: FighterId) -> bool {
        // The attacker's `outcome` is unset until it touches someone, which spares most searches.
        self.fighters[by.slot()].outcome.is_some() && HitListEntry::is_in(&self.hit_list, by, serial, victim)
    }

    /// Tests each active melee volume along the path that it travelled in this frame.
    pub fn find_contacts(&self, rules: &Rules, scratch: &mut Scratch) {
        scratch.broad_phase.refresh(&self.fighters, rules, |it| flat(it.position - it.previous).length());
        for attacker in self.each(&scratch.striking, &scratch.broad_phase) {
            let Some((the_move, frame)) = attacker.current(rules) else { continue };
            if !the_move.is_melee_attack() {
                continue;
            }
            let aabb = the_move.aabb(flat(attacker.previous), flat(attacker.position), attacker.facing);
            for slot in scratch.broad_phase.enemies(attacker.side, aabb, &mut scratch.nearby) {
                let victim = &self.fighters[slot];
                if !victim.is_invulnerable(rules)
                    && !self.has_struck(attacker.id(), attacker.moves_begun, victim.id())
                    && let Some(pending) = attacker.contact_with(victim, Time::FRAME, rules)
                    && sweeps_into(attacker, &pending, frame, victim, rules)
                {
                    scratch.pending_contacts.push(pending);
                }
            }
        }
    }

    /// Takes the game's contacts in place of our own. Each that cannot be goes into `refused` with its index.
    pub fn accept_contacts(
        &mut self,
        contacts: &[Contact],
        rules: &Rules,
        scratch: &mut Scratch,
        refused: &mut Vec<(usize, ContactRefusal)>,
    ) {
        scratch.reported.clear();
        for (index, contact) in contacts.iter().enumerate() {
            match self.check_contact(contact, rules) {
                Ok(pending) => scratch.reported.push((pending, index)),
                Err(refusal) => refused.push((index, refusal)),
            }
        }
        // Of several reports of one strike the earliest stands, and a projectile has one strike in all.
        let strike = |pending: &PendingContact| {
            (pending.by, pending.serial, (pending.source == Source::Melee).then_some(pending.victim))
        };
        scratch
            .reported
            .sort_unstable_by_key(|(pending, index)| (strike(pending), pending.offset, pending.victim, *index));
        for reports in scratch.reported.chunk_by(|a, b| strike(&a.0) == strike(&b.0)) {
            scratch.pending_contacts.push(reports[0].0);
            refused.extend(reports[1..].iter().map(|&(_, index)| (index, ContactRefusal::AlreadyStruck)));
        }
        refused.sort_unstable_by_key(|&(index, _)| index);
        for shot in &mut self.projectiles {
            let key = (Some(shot.owner.id), shot.serial);
            shot.spent |=
                scratch.pending_contacts.binary_search_by_key(&key, |pending| (pending.by, pending.serial)).is_ok();
        }
    }

    fn check_contact(&self, contact: &Contact, rules: &Rules) -> Result<PendingContact, ContactRefusal> {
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
                (shot.owner, shot.contact_with(victim, offset, rules))
            }
            Weapon::Melee(id) => {
                let attacker = self.living(id).ok_or(ContactRefusal::NobodyThere)?;
                if self.has_struck(id, attacker.moves_begun, victim.id()) {
                    return Err(ContactRefusal::AlreadyStruck);
                }
                let pending =
                    attacker.contact_with(victim, offset, rules).filter(|_| was_active(attacker, offset, rules));
                (attacker.side, pending.ok_or(ContactRefusal::NotActive)?)
            }
        };
        match side.opposes(victim.side) {
            false => Err(ContactRefusal::Allies),
            true if victim.is_invulnerable(rules) => Err(ContactRefusal::Invulnerable),
            true => Ok(pending),
        }
    }

    /// Orders a strike with a move that nobody is performing, coming from `from`. It lands in the next step.
    pub fn order_strike(&mut self, victim: FighterId, the_move: MoveId, by: Option<FighterId>, from: Vec3) {
        let it = &self.fighters[victim.slot()];
        self.scripted_hits.push(PendingContact::scripted(
            by,
            victim,
            the_move,
            it.direction_to(from),
            flat(from - it.position).length(),
        ));
    }

    /// Adds the ordered strikes to this frame's contacts, puts all in the order of their attackers, and notes them.
    pub(crate) fn gather_contacts(&mut self, rules: &Rules, pending_contacts: &mut Vec<PendingContact>) {
        for (order, scripted) in self.scripted_hits.iter().enumerate() {
            if self.living(scripted.victim).is_some_and(|victim| !victim.is_invulnerable(rules)) {
                // No move has such a serial, and it keeps the scripted hits in the order in which they were given.
                pending_contacts.push(PendingContact { serial: u32::MAX / 2 + order as u32, ..*scripted });
            }
        }
        self.scripted_hits.clear();
        pending_contacts.sort_unstable_by_key(|pending| (pending.by, pending.serial, pending.victim));
        let swings = pending_contacts.iter().filter(|pending| pending.source == Source::Melee);
        let new = swings.filter_map(|it| Some(HitListEntry { by: it.by?, serial: it.serial, victim: it.victim }));
        // Both lists are sorted, so they are merged from the back, in place.
        let mut old = self.hit_list.len();
        self.hit_list.extend(new.clone());
        let mut end = self.hit_list.len();
        for entry in new.rev() {
            let place = self.hit_list[..old].partition_point(|it| *it < entry);
            end -= old - place + 1;
            self.hit_list.copy_within(place..old, end + 1);
            (self.hit_list[end], old) = (entry, place);
        }
    }
}

/// Whether a melee move was active `offset` into the frame. The end of a frame stands for the whole of it.
fn was_active(attacker: &Fighter, offset: Time, rules: &Rules) -> bool {
    let (Some(active), Some((the_move, frame))) = (attacker.active_move(), attacker.current(rules)) else {
        return false;
    };
    let span = the_move.active_frames();
    let time = active.time(the_move, attacker.clock_at(offset));
    let timely = match offset {
        Time::FRAME => !frame.clip(span).is_empty(),
        _ => active.occurred && (span.from..=span.to).contains(&time),
    };
    timely && the_move.kind == Kind::Melee
}

fn sweeps_into(attacker: &Fighter, pending: &PendingContact, frame: TimeSpan, victim: &Fighter, rules: &Rules) -> bool {
    let (the_move, body, character) =
        (&rules[pending.the_move], rules[attacker.character].body, &rules[victim.character]);
    let span = frame.clip(the_move.active_frames());
    // A lunge may fill only part of the frame, and then so does the attacker's path.
    let lunging = frame.clip(the_move.lunge_frames());
    let own = if the_move.lunge == Vec3::ZERO || lunging.is_empty() { frame } else { lunging };
    let (own_path, other_path) = (attacker.position - attacker.previous, victim.position - victim.previous);
    let volume = |t: f32| {
        let time = span.from + (span.to - span.from).scaled(t.into());
        let feet = attacker.previous + own_path * own.progress(time) - other_path * frame.progress(time);
        the_move.volume(body, feet, attacker.facing, time)
    };
    let own_speed = own_path.length() * (span.to - span.from).share_of(own.to - own.from);
    let farthest = pending.distance + own_path.length() + other_path.length();
    let speed = own_speed + other_path.length() + the_move.arc_length(span, farthest);
    let feet = victim.previous - Vec3::Y * the_move.height_shift(body.height / 2.0, character.body);
    let mut shapes = victim.shapes_against(character, pending.from, pending.bottom);
    shapes.any(|shape| first_touch(volume, speed, &shape.at(feet)).is_some())
}
