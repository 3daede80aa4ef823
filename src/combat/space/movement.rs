//! Moves bodies, and stops them at one another and at the arena's walls and pillars.
//!
//! Bodies meet as upright columns, whatever their height, so nobody comes down on another's head.

use glam::{Vec2, Vec3};
use parry3d::shape::Segment;

use crate::combat::event::Log;
use crate::combat::intent::Intent;
use crate::combat::space::broad_phase::BroadPhase;
use crate::combat::space::geometry::{
    Aabb2, TOUCH, flat, heading, upright, {self},
};
use crate::combat::trigger::Incident;
use crate::combat::{Arena, CombatState, EventKind, Fighter, FighterId, Push, Tables, Trigger};

/// Metres a frame by which bodies that were put inside one another come apart.
const PARTING: f32 = 0.1;

/// Where the game's own physics has put a fighter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// The fighter.
    pub who: FighterId,
    /// Its feet.
    pub position: [f32; 3],
    /// Degrees (0 is +Z, 90 is +X), or `None` to keep the facing that the fighter chose.
    pub facing: Option<f32>,
    /// Whether it stands on something.
    pub grounded: bool,
}

/// The buffers of one movement phase.
#[derive(Clone, Debug, Default)]
pub(crate) struct MovementBuffers {
    /// Those who could meet in this frame, by slot.
    pub pairs: Vec<(u32, u32)>,
    /// By slot.
    movers: Vec<Mover>,
}

#[derive(Clone, Copy, Debug)]
struct Mover {
    at: Vec2,
    radius: f32,
    step: Vec2,
    /// How far it can get in this frame, in any direction.
    travel: f32,
    /// The share of `step` that it is allowed.
    share: f32,
    parting: Vec2,
    overlaps: bool,
    is_solid: bool,
    passes_through: bool,
    /// It is on the ground and wants no movement, so it is skipped unless another body overlaps it.
    is_at_rest: bool,
    /// A wall or a pillar is within its `travel`.
    is_confined: bool,
    /// One of them has cut a push or a lunge short.
    is_stopped: bool,
}

impl Mover {
    #[inline(always)]
    fn new(fighter: &Fighter, wish: Vec3, tables: &Tables) -> Mover {
        let is_grounded = (fighter.position.y == 0.0) & !fighter.airborne & (fighter.upward_speed <= 0.0);
        let passes_through = fighter.passes_through(tables);
        // Only the game moves a puppet.
        let wish = if fighter.puppet.is_some() { Vec3::ZERO } else { wish };
        Mover {
            at: flat(fighter.position),
            radius: tables[fighter.character].body.radius,
            step: flat(wish),
            travel: flat(wish).length() + if fighter.unsettled { PARTING } else { 0.0 },
            share: 1.0,
            parting: Vec2::ZERO,
            overlaps: false,
            is_solid: fighter.is_alive() && !passes_through,
            passes_through,
            is_at_rest: is_grounded & (wish == Vec3::ZERO) & !fighter.unsettled & !passes_through,
            is_confined: false,
            is_stopped: false,
        }
    }

    /// Lets a walk slide along walls and pillars, and stops all else at them.
    fn meet_arena(&mut self, arena: &Arena, intent: &Intent) {
        self.is_confined = !arena.has_room(self.at, self.radius + self.travel + 2.0 * TOUCH);
        if self.is_confined {
            let share = |step| arena.clear_share(self.at, self.radius, step);
            self.is_stopped = share(flat(intent.wish) - intent.stride) < 1.0 && share(self.step) < 1.0;
            let step =
                if intent.stride == Vec2::ZERO { self.step } else { arena.slide(self.at, self.radius, self.step) };
            self.step = if step.dot(flat(intent.wish)) < 0.0 { Vec2::ZERO } else { step * share(step) };
        }
    }

    /// Where it ends the frame, and whether it still overlaps something. Only what `may_part` is eased out of others.
    fn destination(&self, arena: &Arena, may_part: bool) -> (Vec2, bool) {
        let at = self.at + self.step * self.share;
        let parting = if may_part { self.parting.clamp_length_max(PARTING) } else { Vec2::ZERO };
        if !self.is_confined {
            return (at + parting, self.overlaps);
        }
        // This also takes back rounding errors, which would add up in a body that leans on a wall.
        let way_out = arena.way_out(at, self.radius);
        let is_inside = way_out.length() > 10.0 * TOUCH;
        let step = if is_inside { way_out } else { arena.slide(at, self.radius, parting + way_out) };
        let step = step.clamp_length_max(if may_part { PARTING } else { 10.0 * TOUCH });
        (at + step * if is_inside { 1.0 } else { arena.clear_share(at, self.radius, step) }, self.overlaps || is_inside)
    }

    fn place_order(&self) -> [u32; 2] {
        self.at.to_array().map(f32::to_bits)
    }
}

impl CombatState {
    /// Moves each body as far along its wish as the others and the arena allow. The ground is at height 0.
    pub fn move_bodies(
        &mut self,
        tables: &Tables,
        intents: &[Intent],
        (broad_phase, nearby): (&mut BroadPhase, &mut Vec<u32>),
        MovementBuffers { pairs, movers }: &mut MovementBuffers,
        incidents: &mut Vec<Incident>,
    ) {
        movers.clear();
        movers.extend(self.fighters.iter_mut().zip(intents).map(|(fighter, intent)| {
            let mover = Mover::new(fighter, intent.wish, tables);
            fighter.previous = fighter.position;
            broad_phase.place(fighter, &tables[fighter.character], mover.travel);
            mover
        }));
        broad_phase.settle();
        pairs.clear();
        for (a, me) in movers.iter().enumerate().filter(|(_, me)| me.travel > 0.0 && me.is_solid) {
            for b in broad_phase.others(a, Aabb2::around(me.at, me.radius + me.travel), nearby) {
                let other = &movers[b];
                let reach = me.radius + me.travel + other.radius + other.travel;
                if (other.travel == 0.0 || a < b) && other.is_solid && me.at.distance_squared(other.at) < reach * reach
                {
                    let is_first = me.place_order() <= other.place_order();
                    pairs.push(if is_first { (a as u32, b as u32) } else { (b as u32, a as u32) });
                }
            }
        }
        // A walk slides along the nearest body first. The result depends on the order, so ids must not decide it.
        pairs.sort_unstable_by_key(|&(a, b)| {
            let [first, second] = [a, b].map(|slot| &movers[slot as usize]);
            (first.at.distance_squared(second.at).to_bits(), first.place_order(), second.place_order(), a, b)
        });
        for &(a, b) in &*pairs {
            let Ok([a_mover, b_mover]) = movers.get_disjoint_mut([a as usize, b as usize]) else { continue };
            let walks = |slot: u32| intents[slot as usize].stride != Vec2::ZERO;
            part_and_slide([a_mover, b_mover], [walks(a), walks(b)], a.wrapping_mul(31).wrapping_add(b));
        }
        if !self.arena.is_open() {
            let moving = movers.iter_mut().zip(intents).filter(|(mover, _)| mover.travel > 0.0);
            moving.for_each(|(mover, intent)| mover.meet_arena(&self.arena, intent));
        }
        for &(a, b) in &*pairs {
            // A walk into the corner between two bodies would slide back out of it, and so tremble there.
            for slot in [a as usize, b as usize] {
                if movers[slot].step.dot(flat(intents[slot].wish)) < 0.0 {
                    movers[slot].step = Vec2::ZERO;
                }
            }
            let Ok([a, b]) = movers.get_disjoint_mut([a as usize, b as usize]) else { continue };
            share_the_gap(a, b);
        }

        for (slot, mover) in movers.iter().enumerate().filter(|(_, it)| !it.is_at_rest | it.overlaps) {
            let fighter = &mut self.fighters[slot];
            if let Some(puppet) = fighter.puppet {
                fighter.unsettled = mover.overlaps;
                let grounded = puppet.is_grounded && fighter.upward_speed <= 0.0;
                fighter.arrive(fighter.position, grounded, (&mut self.log, incidents));
                continue;
            }
            let (destination, overlaps) = mover.destination(&self.arena, fighter.unsettled);
            let height = fighter.position.y + intents[slot].wish.y;
            let grounded = height <= TOUCH && (fighter.upward_speed <= 0.0 || intents[slot].wish.y < 0.0);
            let position = upright(destination, if grounded { 0.0 } else { height });
            fighter.unsettled = overlaps | mover.passes_through;
            // A body that was in the way has taken the push instead.
            let has_hit_wall = mover.is_stopped && mover.share == 1.0 && fighter.is_alive();
            if let Some(push) = intents[slot].pushed.filter(|_| has_hit_wall) {
                fighter.hit_wall(push, (&mut self.log, incidents));
            }
            fighter.arrive(position, grounded, (&mut self.log, incidents));
            broad_phase.moved(slot, position);
        }
    }

    /// A fighter is spawned as standing, since the game may have a floor there. The world's own floor is at 0.
    pub fn lift_newcomers(&mut self) {
        let newcomers = self.fighters.iter_mut().filter(|it| it.is_new && it.puppet.is_none());
        newcomers.for_each(|it| it.airborne |= it.position.y > 0.0);
    }

    /// Puts the bodies where the game says. Those that it does not name stay where they are.
    pub fn place_bodies(&mut self, poses: &[Pose], broad_phase: &mut BroadPhase, incidents: &mut Vec<Incident>) {
        self.fighters.iter_mut().for_each(|fighter| fighter.previous = fighter.position);
        let first = self.log.0.len();
        for pose in poses {
            let fighter = &mut self.fighters[pose.who.slot()];
            fighter.puppet.iter_mut().for_each(|it| it.is_grounded = pose.grounded);
            fighter.facing = pose.facing.map_or(fighter.facing, heading);
            // A launch takes a frame to leave the ground, and longer under hit-stop.
            fighter.arrive(
                pose.position.into(),
                pose.grounded && fighter.upward_speed <= 0.0,
                (&mut self.log, incidents),
            );
        }
        self.log.0[first..].sort_unstable_by_key(|(who, _)| *who);
        broad_phase.invalidate();
    }
}

impl Fighter {
    pub(crate) fn hit_wall(&self, Push { by }: Push, (log, incidents): (&mut Log, &mut Vec<Incident>)) {
        log.push(self.id(), EventKind::HitWall { by });
        incidents.push(Incident { trigger: Trigger::HitWall, who: self.id(), by, launched: self.launched });
    }

    pub(crate) fn arrive(&mut self, position: Vec3, grounded: bool, (log, incidents): (&mut Log, &mut Vec<Incident>)) {
        self.previous = std::mem::replace(&mut self.position, position);
        if grounded && self.airborne {
            if self.is_alive() {
                log.push(self.id(), EventKind::Landed);
                incidents.push(Incident {
                    trigger: Trigger::Landed,
                    who: self.id(),
                    by: None,
                    launched: self.launched,
                });
            }
            (self.upward_speed, self.launched) = (0.0, false);
        }
        self.airborne = !grounded;
    }
}

/// Notes an overlap to be undone, and turns a walk into the other body into a walk along it.
fn part_and_slide([a, b]: [&mut Mover; 2], walks: [bool; 2], tie_break: u32) {
    let offset = b.at - a.at;
    let normal = offset.try_normalize().unwrap_or_else(|| heading((tie_break % 360) as f32 * 137.0));
    let gap = offset.length() - a.radius - b.radius;
    for ((mover, toward), walks) in [(a, normal), (b, -normal)].into_iter().zip(walks) {
        if gap < -10.0 * TOUCH {
            mover.parting += toward * (gap / 2.0);
            mover.overlaps = true;
        }
        let excess = mover.step.dot(toward) - gap.max(0.0);
        if walks && excess > 0.0 {
            mover.step -= toward * excess;
        }
    }
}

/// If their paths come too close, each may use only its part of the gap between them. That holds however much other
/// pairs shorten either path, so one pass is enough and the order of pairs does not matter.
fn share_the_gap(a: &mut Mover, b: &mut Mover) {
    let offset = b.at - a.at;
    let normal = offset.normalize_or_zero();
    let gap = (offset.length() - a.radius - b.radius).max(0.0);
    let closing = [a.step.dot(normal).max(0.0), (-b.step.dot(normal)).max(0.0)];
    let total = closing[0] + closing[1];
    let path = |mover: &Mover| Segment::new(upright(mover.at, 0.0), upright(mover.at + mover.step, 0.0));
    if total <= gap + 1e-6 || geometry::distance(&path(a), &path(b)) >= a.radius + b.radius {
        return;
    }
    for (mover, closing) in [a, b].into_iter().zip(closing) {
        if closing > 0.0 {
            mover.share = mover.share.min(gap / total);
        }
    }
}
