//! Keeps the latest tick of each fighter that the game watches.

use crate::combat::{CombatState, FighterId};
use crate::tree::{NodeId, Status};

/// Each node that answered, in order, with what it found.
pub(crate) type Answers = Vec<(NodeId, Status, String)>;

#[derive(Clone, Debug, Default)]
pub(super) struct Watched(pub Vec<(FighterId, Answers)>);

impl Watched {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// One that hit-stop holds keeps its last tick.
    pub fn open_frame(&mut self, combat: &CombatState) {
        self.0.retain(|&(who, _)| combat.get(who).is_some());
        self.0.iter_mut().filter(|(who, _)| combat.fighters[who.slot()].is_awake()).for_each(|(_, it)| it.clear());
    }

    /// Call when trees or fighters may have been replaced.
    pub fn forget_ticks(&mut self) {
        self.0.iter_mut().for_each(|(_, answers)| answers.clear());
    }

    pub fn find(&self, who: FighterId) -> Result<usize, usize> {
        self.0.binary_search_by_key(&who, |&(id, _)| id)
    }
}
