//! Notes which branches of each tree have run in a batch of fights.

use crate::combat::FighterId;
use crate::sim::Fight;
use crate::tree::{Form, NodeId, Status, View};
use crate::world::{FighterView, Heard, Watcher};

/// For each fighter, the branches of its tree that have yet to run, which is to do anything but fail.
#[derive(Clone, Debug)]
pub(super) struct Coverage {
    /// By slot: how many, and which nodes they are.
    pending: Vec<(usize, Vec<bool>)>,
    /// By slot.
    heard: Vec<Heard>,
}

impl Coverage {
    pub fn new(fight: &Fight) -> Coverage {
        let branches = |fighter: FighterView| {
            let Some(program) = fighter.program().filter(|it| !it.is_a_style()) else { return (0, Vec::new()) };
            let (tree, mut pending) = (&program.tree, vec![false; program.outline.len()]);
            for branch in (0..tree.node_count())
                .filter(|&node| program.outline.is_choice(node))
                .flat_map(|node| tree.children(node))
            {
                // An aside always fails, so its child speaks for it.
                pending[branch as usize + usize::from(matches!(tree.view(branch), View::Jump(Form::ForceFailure)))] =
                    true;
            }
            (pending.iter().filter(|&&is_pending| is_pending).count(), pending)
        };
        let pending: Vec<_> = fight.world().fighters().map(branches).collect();
        Coverage { heard: pending.iter().map(|it| vec![0; it.1.len()]).collect(), pending }
    }

    pub fn of_nobody(fight: &Fight) -> Coverage {
        Coverage { pending: vec![(0, Vec::new()); fight.fighters().len()], heard: Vec::new() }
    }

    pub fn merge(&mut self, other: &Coverage) {
        for ((_, own), (_, theirs)) in self.pending.iter_mut().zip(&other.pending) {
            own.iter_mut().zip(theirs).for_each(|(own, theirs)| *own &= theirs);
        }
    }

    pub fn has_run(&self, who: FighterId, node: NodeId) -> bool {
        self.pending[who.slot()].1.get(node as usize) != Some(&true)
    }
}

impl Watcher for Coverage {
    fn watches(&self, who: FighterId) -> bool {
        self.pending[who.slot()].0 > 0
    }

    fn heard(&mut self, who: FighterId) -> Option<&mut Heard> {
        self.heard.get_mut(who.slot())
    }

    fn answered(&mut self, who: FighterId, node: NodeId, status: Status, _: &mut dyn FnMut() -> String) {
        if status != Status::Failure {
            let (count, pending) = &mut self.pending[who.slot()];
            *count -= usize::from(std::mem::take(&mut pending[node as usize]));
        }
    }
}
