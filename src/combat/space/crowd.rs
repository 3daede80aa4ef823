//! What walkers know of one another, and how allies round one target make way for each other.

use glam::Vec2;

use crate::buffer::fit;
use crate::combat::fighter::identity::TeamKey;
use crate::combat::intent::Intent;
use crate::combat::space::broad_phase::BroadPhase;
use crate::combat::space::geometry::{Aabb2, flat, right_of, turned};
use crate::combat::{CombatState, Fighter, FighterId, Tables};

/// How far past a walker its allies back out, in radii of its body.
const BACKING_OUT: f32 = 6.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct Crowd {
    /// By slot, as of the start of the frame.
    pub gaits: Vec<Gait>,
    pub requests: Vec<MakeWay>,
    /// Those who have asked for a place on a ring in this frame.
    pub ring_members: Vec<RingMember>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Gait {
    /// Metres in the last frame.
    pub velocity: Vec2,
    pub veers_right: bool,
    /// Whom its tree fights.
    pub target: Option<FighterId>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct RingMember {
    pub who: FighterId,
    pub target: FighterId,
    pub team: TeamKey,
    /// Radians from the target to it: 0 is +Z.
    pub bearing: f32,
    /// How far from the target it wants to stand.
    pub metres: f32,
}

/// A walker wants its allies to make way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MakeWay {
    pub who: FighterId,
    pub target: FighterId,
    /// It holds no token.
    pub is_waiting: bool,
    /// How far it is from the target.
    pub metres: f32,
    /// Metres in this frame.
    pub pace: f32,
}

impl Crowd {
    pub fn reserve(&mut self, fighters: usize) {
        fit(&mut self.gaits, fighters);
        fit(&mut self.requests, fighters);
        fit(&mut self.ring_members, fighters);
    }
}

impl Gait {
    #[inline]
    pub fn of(fighter: &Fighter) -> Gait {
        Gait {
            velocity: flat(fighter.position - fighter.previous),
            veers_right: fighter.walking.is_some_and(|it| it.detour > 0.0),
            target: fighter.default_target.or(fighter.target),
        }
    }
}

impl CombatState {
    /// Allies who stand round a target shift along their ring, away from one of them who has found no gap in it.
    /// Where a wall or a pillar cuts the ring they cannot, and so they back out past that one instead.
    pub fn make_way(
        &mut self,
        tables: &Tables,
        (crowd, intents): (&mut Crowd, &mut [Intent]),
        (broad_phase, nearby): (&BroadPhase, &mut Vec<u32>),
    ) {
        // Two requests at once could cancel out, so a ring heeds one: that of a token's holder, or else of the nearest.
        crowd
            .requests
            .sort_unstable_by_key(|it| (it.target, it.is_waiting, it.metres.to_bits(), it.who, it.pace.to_bits()));
        crowd.requests.dedup_by_key(|it| it.target);
        for MakeWay { who, target, metres, pace, .. } in crowd.requests.drain(..) {
            let (asker, centre) = (self.fighters[who.slot()], flat(self.fighters[target.slot()].position));
            let outward = (flat(asker.position) - centre).normalize_or_zero();
            let (is_cut, radius) = (!self.arena.has_room(centre, metres), tables[asker.character].body.radius);
            let metres = metres + radius * if is_cut { BACKING_OUT } else { 1.0 };
            for slot in broad_phase.others(who.slot(), Aabb2::around(centre, metres), nearby) {
                let ally = &mut self.fighters[slot];
                let (spoke, distance) = (flat(ally.position) - centre).normalize_and_length();
                let is_on_the_ring = distance > 0.0 && distance < metres;
                if is_on_the_ring
                    && crowd.gaits[slot].target == Some(target)
                    && !ally.side.opposes(asker.side)
                    && ally.hitstop == 0
                {
                    if is_cut {
                        match &mut intents[slot] {
                            Intent { has_right_of_way: true, .. } => {}
                            intent if ally.is_free(tables) => intent.stride = spoke * pace,
                            _ => ally.pending_push += spoke * pace,
                        }
                        continue;
                    }
                    // Those on the far side move least, so the gaps close up there.
                    let share = (1.0 + spoke.dot(outward)) / 2.0;
                    let side = if right_of(outward).dot(spoke) < 0.0 { -1.0 } else { 1.0 };
                    ally.pending_push += (turned(spoke, side * share * pace / distance) - spoke) * distance;
                }
            }
        }
    }
}
