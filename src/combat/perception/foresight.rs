//! Foresees which attacks are on course to reach whom, and when.

use glam::{Vec2, Vec3};

use crate::Time;
use crate::combat::contact::pending::HitListEntry;
use crate::combat::contact::projectile::Projectile;
use crate::combat::fighter::state::Fighter;
use crate::combat::moves::Move;
use crate::combat::moves::active::ActiveMove;
use crate::combat::moves::hit::Hit;
use crate::combat::moves::span::TimeSpan;
use crate::combat::perception::{Observed, Perception, Threat};
use crate::combat::space::broad_phase::BroadPhase;
use crate::combat::space::geometry::{flat, to_world};
use crate::combat::state::CombatState;
use crate::combat::tables::Tables;

/// The search for one frame's threats.
struct Foresight<'a> {
    combat: &'a CombatState,
    tables: &'a Tables,
    wants_threats: &'a [bool],
    broad_phase: &'a BroadPhase,
    nearby: &'a mut Vec<u32>,
    perception: &'a mut Perception,
}

impl CombatState {
    /// Adds the threats to `perception`. `wants_threats` says, by slot, who takes notice of them.
    pub fn find_threats(
        &self,
        tables: &Tables,
        wants_threats: &[bool],
        (broad_phase, nearby): (&BroadPhase, &mut Vec<u32>),
        perception: &mut Perception,
    ) {
        let mut foresight = Foresight { combat: self, tables, wants_threats, broad_phase, nearby, perception };
        for (slot, attacker) in self.fighters.iter().enumerate() {
            if foresight.perception.observed_fighters[slot].is_attacking(tables) {
                attacker.active_move().into_iter().for_each(|active| foresight.warn_of_move(attacker, active));
            }
        }
        self.projectiles.iter().for_each(|shot| foresight.warn_of_shot(shot, 0));
    }
}

impl Foresight<'_> {
    fn warn_of_move(&mut self, attacker: &Fighter, active: ActiveMove) {
        let (tables, the_move, by) = (self.tables, &self.tables[active.id], attacker.id());
        let now = active.time(the_move, attacker.clock);
        let frames_until = |time: Time| {
            let frames = (time - now).0.max(0).checked_div(attacker.rate.0).unwrap_or(i64::MAX);
            u32::try_from(frames).unwrap_or(u32::MAX).saturating_add(attacker.hitstop)
        };
        let facing = attacker.facing_after_tracking(the_move.windup - now, tables, self.perception);
        let (from, rest) = (flat(attacker.position), TimeSpan { from: now, to: Time::FOREVER });
        for (index, hit) in the_move.hits_during(rest).filter(|(_, hit)| hit.is_attack()) {
            if let Some(shot) = Projectile::shot_by(attacker, index, tables, self.perception) {
                if index >= active.occurred {
                    self.warn_of_shot(&Projectile { direction: facing, ..shot }, frames_until(hit.during.from));
                }
                continue;
            }
            let aabb = hit.aabb(from, from + flat(to_world(the_move.lunge, facing)), facing);
            for slot in self.broad_phase.enemies(attacker.side, aabb, self.nearby).filter(|&it| self.wants_threats[it])
            {
                let (victim, serial) = (&self.perception.observed_fighters[slot], active.serial);
                let radius = tables[victim.character].body.radius;
                if hit.may_reach(flat(victim.position) - from, facing, the_move.lunge, radius)
                    && !(HitListEntry { by, serial, victim: victim.id, group: hit.group }).is_in(&self.combat.hit_list)
                    && !self.combat.arena.obstructs([from, flat(victim.position)], 0.0)
                    && let Some(time) = time_of_contact((attacker, facing), (the_move, hit), now, victim, tables)
                {
                    let frames = frames_until(time).saturating_add(1);
                    self.perception.warn(slot, Threat { by, serial, hit: active.id.hit(index), frames, next: None });
                }
            }
        }
    }

    /// `wait` is the number of frames before it sets out.
    fn warn_of_shot(&mut self, shot: &Projectile, wait: u32) {
        let (hit, by) = (&self.tables[shot.hit], shot.owner.id);
        let left = shot.metres_left(hit, &self.combat.arena);
        for slot in self.broad_phase.in_the_way(shot.owner, shot.aabb(hit, left), self.nearby) {
            let victim = &self.combat.fighters[slot];
            if self.wants_threats[slot]
                && victim.id() != by
                && !self.combat.passed.contains(&shot.passed(victim.id()))
                && let Some(metres) = shot.cast(hit, left, self.tables[victim.character].body, victim.position)
            {
                let frames = wait.saturating_add((libm::ceilf(metres / Projectile::stride(hit)) as u32).max(1));
                self.perception.warn(slot, Threat { by, serial: shot.serial, hit: shot.hit, frames, next: None });
            }
        }
    }
}

/// The time into the move at which a hit will first touch a victim that stands still.
fn time_of_contact(
    (attacker, facing): (&Fighter, Vec2),
    (the_move, hit): (&Move, &Hit),
    now: Time,
    victim: &Observed,
    tables: &Tables,
) -> Option<Time> {
    let (body, victim_body) = (tables[attacker.character].body, tables[victim.character].body);
    let span = hit.during.clip(TimeSpan { from: now, to: Time::FOREVER });
    let (lunge, during) = (to_world(the_move.lunge, facing), the_move.lunge_frames());
    let farthest = flat(victim.position - attacker.position).length() + lunge.length();
    let (mut room, mut metres) = (1.0, hit.arc_length(span, farthest));
    if !during.clip(TimeSpan { from: now, to: span.to }).is_empty() && lunge != Vec3::ZERO {
        // The victim's body stops the lunge, unless the move passes through bodies for some of it.
        if let Some(direction) = flat(lunge).try_normalize().filter(|_| during.clip(the_move.pass_through).is_empty()) {
            let length = flat(lunge).length();
            let stop = body.cast(attacker.position, direction, length, (victim_body, victim.position));
            room = stop.map_or(1.0, |metres| metres / length);
        }
        metres += lunge.length() * (span.to - span.from).share_of(during.to - during.from);
    }
    let feet = |to| attacker.position + lunge * the_move.lunge_share(TimeSpan { from: now, to }).min(room);
    let target = victim_body.at(victim.position - Vec3::Y * hit.height_shift(body.height / 2.0, victim_body));
    hit.first_touch((body, facing), span, feet, metres, &target).map(|time| time.min(span.to - Time::TICK))
}
