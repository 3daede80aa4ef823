//! The hook through which `--why`, recordings and the lab see into a step.

use crate::brain::{Program, Rules, Turn};
use crate::combat::{FighterId, Judged, PendingContact, Projectile, Refusal};
use crate::tree::{NodeId, Observer, Status};
use crate::world::World;

/// By node, a bit for each answer that has been reported.
pub(crate) type Heard = Vec<u8>;

/// Sees into the decisions of a step.
pub(crate) trait Watcher {
    fn watches(&self, who: FighterId) -> bool;

    /// The answers of that fighter's steps that it has no need to hear again, if it needs each only once.
    fn heard(&mut self, _who: FighterId) -> Option<&mut Heard> {
        None
    }

    /// A node has answered. `explain` gives the values that it tested.
    fn answered(&mut self, who: FighterId, node: NodeId, status: Status, explain: &mut dyn FnMut() -> String);

    /// The attack button was down, and did not counter. `values` are those behind the reason.
    fn refused(&mut self, _who: FighterId, _reason: Refusal, _values: String) {}

    /// A node of the rule with that index has answered.
    fn rule_answered(
        &mut self,
        _who: FighterId,
        _node: (usize, NodeId),
        _status: Status,
        _explain: &mut dyn FnMut() -> String,
    ) {
    }

    /// Whether it takes any notice of rules.
    fn watches_rules(&self) -> bool {
        false
    }

    /// That rule has run for a contact, which it may have changed.
    fn rule_ran(&mut self, _who: FighterId, _rule: usize, _before: &Judged, _after: &Judged) {}

    /// A press is waiting for a move whose `requires` or `cost` is not met.
    fn move_refused(&mut self, _who: FighterId, _explain: &mut dyn FnMut() -> String) {}

    /// Everyone has decided, and nobody has moved or been struck.
    fn decided(&mut self, _world: &World) {}

    /// Projectiles have flown, and the frame's contacts have been found.
    fn flown(&mut self, _projectiles: &[Projectile], _contacts: &[PendingContact]) {}
}

/// Passes the answers of one tree to a watcher.
pub(super) struct Watching<'a> {
    pub watcher: &'a mut dyn Watcher,
    pub program: &'a Program,
    pub rules: &'a Rules,
    /// The index of the rule, if it is one that runs.
    pub rule: Option<usize>,
    /// The answer before this one.
    pub latest: Option<(NodeId, Status)>,
    /// Borrowed from the watcher for one tick. While it is empty, every answer is reported.
    pub heard: Heard,
}

impl Observer<Turn<'_>> for Watching<'_> {
    #[inline(always)]
    fn wants(&mut self, step: NodeId, status: Status) -> bool {
        let bit = 1 << status as u8;
        self.heard.get_mut(step as usize).is_none_or(|heard| std::mem::replace(heard, *heard | bit) & bit == 0)
    }

    fn answered(&mut self, node: NodeId, status: Status, turn: &mut Turn) {
        let who = turn.actor.me.id();
        // A node that only passes on its child's failure has no reason of its own.
        let child_failed = self.latest.replace((node, status)) == Some((node + 1, Status::Failure));
        let mut explain = || turn.explain(self.program, self.rules, node, status == Status::Failure && !child_failed);
        match self.rule {
            None => self.watcher.answered(who, node, status, &mut explain),
            Some(rule) => self.watcher.rule_answered(who, (rule, node), status, &mut explain),
        }
    }
}
