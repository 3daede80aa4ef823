//! The hook through which `--why`, recordings and the lab see into a step.

use crate::brain::{Program, Turn, Var};
use crate::combat::{FighterId, PendingContact, Projectile, Refusal};
use crate::tree::{NodeId, Observer, Status};
use crate::world::World;

/// Sees into the decisions of a step.
pub(crate) trait Watcher {
    fn watches(&self, who: FighterId) -> bool;

    /// A node has answered. `explain` gives the values that it tested.
    fn answered(&mut self, who: FighterId, node: NodeId, status: Status, explain: &mut dyn FnMut() -> String);

    /// The attack button was down, and did not counter. `values` are those behind the reason.
    fn refused(&mut self, _who: FighterId, _reason: Refusal, _values: String) {}

    /// Everyone has decided, and nobody has moved or been struck.
    fn decided(&mut self, _world: &World) {}

    /// Projectiles have flown, and the frame's contacts have been found.
    fn flown(&mut self, _projectiles: &[Projectile], _contacts: &[PendingContact]) {}
}

/// Passes the answers of one tree to a watcher.
pub(super) struct Watching<'a> {
    pub watcher: &'a mut dyn Watcher,
    pub program: &'a Program,
    pub vars: &'a [Var],
    /// The answer before this one.
    pub latest: Option<(NodeId, Status)>,
}

impl Observer<Turn<'_>> for Watching<'_> {
    fn answered(&mut self, node: NodeId, status: Status, turn: &mut Turn) {
        let who = turn.actor.me.id();
        // A node that only passes on its child's failure has no reason of its own.
        let child_failed = self.latest.replace((node, status)) == Some((node + 1, Status::Failure));
        let mut explain = || turn.explain(self.program, self.vars, node, status == Status::Failure && !child_failed);
        self.watcher.answered(who, node, status, &mut explain);
    }
}
