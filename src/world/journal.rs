//! Keeps the last so many seconds of a running game, as snapshots and the calls that followed each.
//!
//! That costs little. What a recording shows is worked out only when one is asked for, by playing the calls again.

use std::collections::VecDeque;
use std::sync::Arc;

use super::state::State;
use super::{FighterDef, JudgedContact};
use crate::combat::{Arena, CastAnswer, Command, Contact, FighterId, Path, Pose, ProjectileId};
use crate::{Name, Time};

/// A call that the world has taken. Inputs, poses and contacts come before the call that they belong to.
#[derive(Clone, Debug)]
pub(crate) enum Call {
    Input(Time, FighterId, Command),
    Decide { is_whole: bool },
    Pose(Pose),
    Contact(Contact),
    Judge { has_poses: bool, has_contacts: bool },
    Change(usize, JudgedContact),
    Apply,
    Spawn(Box<FighterDef>),
    SetArena(Arc<Arena>),
    SimulateActions,
    EndProjectile(ProjectileId),
    Despawn(FighterId),
    SetVar(FighterId, Name, f64),
    SetTimeScale(FighterId, f64),
    SetHealth(FighterId, f32),
    Hurt(FighterId, f32, Option<FighterId>),
    SetTarget(FighterId, Option<FighterId>),
    SetAutoTarget(FighterId, bool),
    SetPath(FighterId, Option<Path>),
    Teleport(FighterId, [f32; 3], f32),
    DisarmCounter(FighterId),
    StopAtWall(FighterId),
    AnswerCast(FighterId, CastAnswer),
    Strike(FighterId, Name, [f32; 3], Option<FighterId>),
    FinishAction(FighterId, Name, bool),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Segment {
    pub start: State,
    pub calls: Vec<Call>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Journal {
    pub frames: u64,
    /// By frame. One whose end has been rolled back counts only up to the start of the next.
    pub segments: VecDeque<Segment>,
    pub spare: Vec<Segment>,
}

impl Journal {
    /// Goes on from that state, and forgets what came after its frame or is no longer needed.
    pub fn open_segment(&mut self, state: &State) {
        let frame = state.combat.frame;
        while self.segments.back().is_some_and(|last| last.start.combat.frame >= frame) {
            self.spare.extend(self.segments.pop_back());
        }
        while self.segments.get(1).is_some_and(|next| next.start.combat.frame + self.frames <= frame) {
            self.spare.extend(self.segments.pop_front());
        }
        let mut segment = self.spare.pop().unwrap_or_default();
        segment.start.copy_from(state);
        segment.calls.clear();
        self.segments.push_back(segment);
    }
}
