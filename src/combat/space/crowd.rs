//! What walkers know of one another, and how allies round one target make way for each other.

use glam::Vec2;

use crate::buffer::fit;
use crate::combat::space::broad_phase::BroadPhase;
use crate::combat::space::geometry::{Aabb2, flat, right_of, turned};
use crate::combat::{CombatState, Fighter, FighterId, Tables};

#[derive(Clone, Debug, Default)]
pub(crate) struct Crowd {
    /// By slot, as of the start of the frame.
    pub gaits: Vec<Gait>,
    pub requests: Vec<MakeWay>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Gait {
    /// Metres in the last frame.
    pub velocity: Vec2,
    pub veers_right: bool,
    /// Whom its tree fights.
    pub target: Option<FighterId>,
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
    pub fn make_way(
        &mut self,
        tables: &Tables,
        crowd: &mut Crowd,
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
            let metres = metres + tables[asker.character].body.radius;
            for slot in broad_phase.others(who.slot(), Aabb2::around(centre, metres), nearby) {
                let ally = &mut self.fighters[slot];
                let (spoke, distance) = (flat(ally.position) - centre).normalize_and_length();
                let is_on_the_ring = distance > 0.0 && distance < metres;
                if is_on_the_ring
                    && crowd.gaits[slot].target == Some(target)
                    && !ally.side.opposes(asker.side)
                    && ally.hitstop == 0
                {
                    // Those on the far side move least, so the gaps close up there.
                    let share = (1.0 + spoke.dot(outward)) / 2.0;
                    let side = if right_of(outward).dot(spoke) < 0.0 { -1.0 } else { 1.0 };
                    ally.pending_push += (turned(spoke, side * share * pace / distance) - spoke) * distance;
                }
            }
        }
    }
}
