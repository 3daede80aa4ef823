//! Foresees which attacks are on course to reach whom, and when.

use glam::Vec2;

use crate::Time;
use crate::combat::contact::projectile::Projectile;
use crate::combat::perception::Perception;
use crate::combat::space::geometry::{Aabb2, first_touch, flat, to_world, turned_toward};
use crate::combat::{CombatState, Fighter, FighterId, Kind, Move, MoveId, Observed, Rules, Scratch, TimeSpan};

/// An attack that will reach a fighter if neither changes course.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Threat {
    pub by: FighterId,
    pub serial: u32,
    pub the_move: MoveId,
    /// World frames from the start of this frame to the end of the contact frame.
    pub frames: u32,
    /// The next threat to the same fighter.
    pub next: Option<u32>,
}

impl Perception {
    fn warn(&mut self, victim: usize, by: FighterId, serial: u32, the_move: MoveId, frames_before: u32) {
        let next = self.first_threats[victim].replace(self.threats.len() as u32);
        self.threats.push(Threat { by, serial, the_move, frames: frames_before.saturating_add(1), next });
    }
}

impl CombatState {
    /// `wants_threats` says, by slot, who takes notice of incoming attacks.
    pub fn find_threats(&self, rules: &Rules, scratch: &mut Scratch, wants_threats: &[bool]) {
        let Scratch { broad_phase, perception, nearby, threatening, .. } = scratch;
        perception.threats.clear();
        perception.first_threats.clear();
        perception.first_threats.resize(self.fighters.len(), None);
        let warn_of_shot = |shot: &Projectile, wait: u32, perception: &mut Perception, nearby: &mut Vec<u32>| {
            let the_move = &rules[shot.the_move];
            let left = the_move.reach - shot.flown;
            let in_the_way = broad_phase.in_the_way(shot.owner, shot.aabb(the_move, left), nearby);
            for slot in in_the_way.filter(|&slot| wants_threats[slot] && self.fighters[slot].id() != shot.owner.id) {
                let victim = &self.fighters[slot];
                if let Some(metres) = shot.cast(the_move, left, rules[victim.character].body, victim.position) {
                    let flight = (libm::ceilf(metres / Projectile::stride(the_move)) as u32).saturating_sub(1);
                    perception.warn(slot, shot.owner.id, shot.serial, shot.the_move, wait.saturating_add(flight));
                }
            }
        };
        for attacker in self.each(threatening, broad_phase) {
            let Some(active) = attacker.active_move() else { continue };
            let the_move = &rules[active.id];
            let now = active.time(the_move, attacker.clock);
            let wait_for = |time: Time| {
                let frames = (time - now).0.max(0).checked_div(attacker.rate.0).unwrap_or(i64::MAX);
                u32::try_from(frames).unwrap_or(u32::MAX).saturating_add(attacker.hitstop)
            };
            let facing = facing_at_impact(attacker, the_move, now, perception);
            if the_move.kind == Kind::Projectile {
                if let Some(shot) = Projectile::shot_by(attacker, rules).filter(|_| !active.occurred) {
                    warn_of_shot(
                        &Projectile { direction: facing, ..shot },
                        wait_for(the_move.windup),
                        perception,
                        nearby,
                    );
                }
                continue;
            }
            let from = flat(attacker.position);
            let aabb: Aabb2 = the_move.aabb(from, from + flat(to_world(the_move.lunge, facing)), facing);
            for slot in broad_phase.enemies(attacker.side, aabb, nearby).filter(|&slot| wants_threats[slot]) {
                let victim = &perception.observed_fighters[slot];
                if the_move.may_reach(flat(victim.position) - from, facing, rules[victim.character].body.radius)
                    && !self.has_struck(attacker.id(), active.serial, victim.id)
                    && let Some(time) = foresee(attacker, the_move, now, facing, victim, rules)
                {
                    perception.warn(slot, attacker.id(), active.serial, active.id, wait_for(time));
                }
            }
        }
        for shot in &self.projectiles {
            warn_of_shot(shot, 0, perception, nearby);
        }
    }
}

/// Where tracking will have turned the attacker by the end of its windup.
fn facing_at_impact(attacker: &Fighter, the_move: &Move, now: Time, perception: &Perception) -> Vec2 {
    match attacker
        .active_move()
        .filter(|_| now < the_move.windup)
        .and_then(|active| perception.observed(active.tracked?))
    {
        Some(tracked) => {
            let goal = flat(tracked.position - attacker.position).normalize_or(attacker.facing);
            let radians = the_move.tracking.to_radians() * (the_move.windup - now).as_seconds() as f32;
            turned_toward(attacker.facing, goal, radians)
        }
        None => attacker.facing,
    }
}

/// The time into the move at which its volume will first touch a victim that stands still.
fn foresee(
    attacker: &Fighter,
    the_move: &Move,
    now: Time,
    facing: Vec2,
    victim: &Observed,
    rules: &Rules,
) -> Option<Time> {
    let (body, victim_body) = (rules[attacker.character].body, rules[victim.character].body);
    let span = the_move.active_frames().clip(TimeSpan { from: now, to: Time::FOREVER });
    let (lunge, during) = (to_world(the_move.lunge, facing), the_move.lunge_frames());
    let farthest = flat(victim.position - attacker.position).length() + lunge.length();
    let (mut room, mut speed) = (1.0, the_move.arc_length(span, farthest));
    if !during.clip(TimeSpan { from: now, to: span.to }).is_empty() && lunge != glam::Vec3::ZERO {
        // The victim's body stops the lunge.
        if let Some(direction) = flat(lunge).try_normalize() {
            let length = flat(lunge).length();
            let stop = body.cast(attacker.position, direction, length, (victim_body, victim.position));
            room = stop.map_or(1.0, |metres| metres / length);
        }
        speed += lunge.length() * (span.to - span.from).share_of(during.to - during.from);
    }
    let time_at = |t: f32| span.from + (span.to - span.from).scaled(t.into());
    let volume = |t| {
        let lunged = (during.progress(time_at(t)) - during.progress(now)).min(room);
        the_move.volume(body, attacker.position + lunge * lunged, facing, time_at(t))
    };
    let feet = victim.position - glam::Vec3::Y * the_move.height_shift(body.height / 2.0, victim_body);
    first_touch(volume, speed, &victim_body.at(feet)).map(|t| time_at(t).min(span.to - Time::TICK))
}
