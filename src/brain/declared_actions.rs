//! The game's declared actions that are running.

use crate::buffer::fit;
use crate::combat::{Actor, EventKind, Fighter, FighterId};
use crate::tree::{Call, NodeId, Status};
use crate::{Name, Time};

#[derive(Clone, Copy, Debug)]
pub(crate) struct RunningAction {
    pub who: FighterId,
    pub node: NodeId,
    pub name: Name,
    /// The world frame.
    pub began: u64,
    /// Whether it succeeded, once the game has said.
    pub outcome: Option<bool>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct RunningActions {
    /// Sorted by fighter, then node.
    pub running: Vec<RunningAction>,
    /// There is no game to finish them, so each succeeds after its `takes`.
    pub simulated: bool,
}

impl RunningActions {
    pub fn copy_from(&mut self, source: &RunningActions) {
        self.running.clone_from(&source.running);
        self.simulated = source.simulated;
    }

    pub fn reserve(&mut self, fighters: usize) {
        fit(&mut self.running, fighters);
    }

    fn find(&self, who: FighterId, node: NodeId) -> Result<usize, usize> {
        self.running.binary_search_by_key(&(who, node), |act| (act.who, act.node))
    }

    pub fn of(&self, who: FighterId) -> &[RunningAction] {
        &self.running
            [self.running.partition_point(|act| act.who < who)..self.running.partition_point(|act| act.who <= who)]
    }

    /// Whether the fighter is in no move and no declared action.
    pub(super) fn is_idle(&self, fighter: &Fighter) -> bool {
        fighter.active_move().is_none() && self.running.binary_search_by_key(&fighter.id(), |act| act.who).is_err()
    }

    pub(super) fn run(&mut self, name: Name, takes: Time, actor: &mut Actor, call: Call) -> Status {
        let (who, node) = (actor.me.id(), call.node);
        let index = self.find(who, node).unwrap_or_else(|index| {
            self.running.insert(index, RunningAction { who, node, name, began: actor.frame, outcome: None });
            *call.memory = (actor.me.clock + takes).0 as u64;
            actor.report(EventKind::ActionBegan { name });
            index
        });
        actor.is_restless |= self.simulated;
        let timed_out = self.simulated && actor.me.clock >= Time(*call.memory as i64);
        let Some(succeeded) = self.running[index].outcome.or(timed_out.then_some(true)) else { return Status::Running };
        self.running.remove(index);
        if succeeded { Status::Success } else { Status::Failure }
    }

    /// Returns the frame in which it began.
    pub(super) fn remove(&mut self, who: FighterId, node: NodeId) -> Option<u64> {
        self.find(who, node).ok().map(|index| self.running.remove(index).began)
    }

    /// False if the fighter is not running that action.
    pub fn finish(&mut self, who: FighterId, name: &str, succeeded: bool) -> bool {
        let first = self.running.partition_point(|act| act.who < who);
        let named = self.running[first..].iter_mut().take_while(|act| act.who == who).filter(|act| act.name == name);
        named.map(|act| act.outcome = Some(succeeded)).count() > 0
    }
}
