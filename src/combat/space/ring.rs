//! `surround`: allies share out the ring round their target, and each walks to its place.
//!
//! Places are evenly spaced and keep the allies' order round the ring, so nobody crosses another's way. The whole ring is
//! turned to where they have the least way to go. Where a wall cuts it, they share what is left.

use std::f32::consts::TAU;

use glam::Vec2;

use crate::combat::space::crowd::RingMember;
use crate::combat::space::geometry::{flat, right_of, turned};
use crate::combat::space::walking::Walking;
use crate::combat::{Actor, CombatState, Course, FighterId, Tables, Walls};

/// Metres from its place at which a fighter stops, and at which it sets off again.
const ARRIVED: [f32; 2] = [0.02, 0.15];
/// Radians round the ring that a walker heads for at once, so that it does not cut across the middle.
const CHORD: f32 = 0.6;
/// The room that each has on a ring at least, in widths of its body. A ring that is too small for that grows.
const ELBOW_ROOM: f32 = 1.25;
/// How many points of a ring are tried against the walls.
const SAMPLES: u16 = 72;

fn bearing(direction: Vec2) -> f32 {
    libm::atan2f(direction.x, direction.y)
}

impl Actor<'_> {
    /// Asks for a place so many metres from the target, which it sees at `offset`, and walks to the one that it has.
    pub fn surround(&mut self, target: FighterId, offset: Vec2, metres: f32) {
        let (outward, who) = (-offset.normalize_or(self.me.facing), self.me.id());
        let members = &mut self.crowd.ring_members;
        members.pop_if(|last| last.who == who);
        members.push(RingMember { who, target, team: self.me.side.team_key(), bearing: bearing(outward), metres });

        let from = flat(self.me.position);
        let place = self.walked.and_then(|it| it.ring_place).unwrap_or(outward * metres);
        let (left, is_resting) = ((offset + place).length(), self.is_stuck());
        if left <= ARRIVED[usize::from(is_resting)] {
            (self.intent.stride, self.me.walking) = (Vec2::ZERO, Some(Walking { from, ..Walking::default() }));
            return;
        }
        let round = libm::atan2f(right_of(outward).dot(place), outward.dot(place));
        let most = CHORD.max(libm::acosf((place.length() / offset.length().max(1e-6)).min(1.0)));
        let course = if round.abs() > most {
            let (direction, metres) =
                (offset + turned(outward, most.copysign(round)) * place.length()).normalize_and_length();
            Course::along(direction, metres)
        } else {
            Course { spot: Some(0.0), ..Course::along((offset + place) / left, left) }
        };
        self.follow(course, left);
    }
}

impl CombatState {
    /// Gives each of `members` its place for the next frame.
    pub fn share_rings(&mut self, tables: &Tables, members: &mut Vec<RingMember>) {
        members.sort_unstable_by_key(|it| (it.target, it.team));
        for ring in members.chunk_by_mut(|a, b| (a.target, a.team) == (b.target, b.team)) {
            self.share_ring(tables, ring);
        }
        members.clear();
    }

    fn share_ring(&mut self, tables: &Tables, ring: &mut [RingMember]) {
        let radius_of = |who: FighterId| tables[self.fighters[who.slot()].character].body.radius;
        let (target, count) = (ring[0].target, ring.len() as f32);
        let (centre, widest) =
            (flat(self.fighters[target.slot()].position), ring.iter().map(|it| radius_of(it.who)).fold(0.0, f32::max));
        let least_for = |arc: f32| (radius_of(target) + widest).max(count * 2.0 * widest * ELBOW_ROOM / arc);
        let nearest = ring.iter().map(|it| it.metres).fold(f32::MAX, f32::min).max(least_for(TAU));
        let (start, arc) =
            self.arena.walls.and_then(|walls| open_arc(walls, centre, nearest, widest)).unwrap_or((0.0, TAU));
        let (least, spacing) = (least_for(arc), arc / count);

        // Bearings are counted from the start of the arc, and wrap in the middle of what the walls cut off.
        let cut_off = (TAU - arc) / 2.0;
        ring.iter_mut().for_each(|it| it.bearing = (it.bearing - start + cut_off).rem_euclid(TAU) - cut_off);
        let place_order = |it: &RingMember| (self.fighters[it.who.slot()].place_order(), it.who);
        ring.sort_unstable_by(|a, b| a.bearing.total_cmp(&b.bearing).then_with(|| place_order(a).cmp(&place_order(b))));
        let first = ring.iter().map(|it| it.bearing).sum::<f32>() / count - spacing * (count - 1.0) / 2.0;
        let first = if arc < TAU { first.clamp(0.0, spacing) } else { first };
        for (member, index) in ring.iter().zip(0u32..) {
            let fighter = &mut self.fighters[member.who.slot()];
            let place = turned(Vec2::Y, start + first + spacing * index as f32) * member.metres.max(least);
            let place = place + self.arena.way_out(centre + place, tables[fighter.character].body.radius);
            fighter.walking.iter_mut().for_each(|it| it.ring_place = Some(place));
        }
    }
}

/// The start and the length, in radians, of what is left of a ring without the longest part that is beyond the walls.
/// `None` if all of it is inside them, or none.
fn open_arc(walls: Walls, centre: Vec2, metres: f32, body: f32) -> Option<(f32, f32)> {
    if walls.hold(centre, metres + body) {
        return None;
    }
    let step = TAU / f32::from(SAMPLES);
    let (turn, mut spoke, mut run, mut longest) = (turned(Vec2::Y, step), Vec2::Y * metres, 0, (0, 0));
    // Twice round, for a part that lies across the first sample.
    for index in 0..2 * SAMPLES {
        run = if walls.hold(centre + spoke, body) { 0 } else { run + 1 };
        longest = longest.max((run, index));
        spoke = spoke * turn.y + right_of(spoke) * turn.x;
    }
    let (length, last) = longest;
    (1..SAMPLES - 1)
        .contains(&length)
        .then(|| (f32::from((last + 1) % SAMPLES) * step, f32::from(SAMPLES - 1 - length) * step))
}
