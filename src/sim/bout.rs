//! One fight of a batch, boiled down to its figures.

use super::Fight;
use crate::combat::{EventKind, FighterId, Refusal};
use crate::tree::{Form, NodeId, Status, View};
use crate::world::Watcher;
use crate::{FighterView, Name};

/// How one seed went.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bout {
    /// What `riposte run --seed` repeats it with.
    pub seed: u64,
    /// The team that won, if one did.
    pub winner: Option<Name>,
    /// How many frames it lasted.
    pub frames: u64,
    /// For each of the encounter's fighters.
    pub scores: Vec<Score>,
}

/// One fighter's part in a [`Bout`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Score {
    /// The damage of every contact that it took.
    pub damage_taken: f64,
    /// Contacts that it blocked.
    pub blocks: u32,
    /// Contacts that it parried.
    pub parries: u32,
    /// Counters that it started.
    pub counters: u32,
    /// Repels that it made after blocking in hitstun or while launched.
    pub bursts: u32,
    /// The highest that a hit brought its combo count.
    pub longest_combo: f32,
    pub(super) refusals: [u32; Refusal::NAMES.len()],
    /// What it dealt, by move.
    pub(super) damage_by_move: Vec<(Name, f64)>,
    /// Whether it blocked the last strike on it, in hitstun or while launched.
    blocked_helpless: bool,
}

impl Bout {
    pub(super) fn play(mut fight: Fight, seed: u64, coverage: &mut Coverage) -> Bout {
        let mut scores = vec![Score::default(); fight.fighters().len()];
        while fight.step_with(&[], Some(coverage)) {
            for event in fight.world().events() {
                let score = &mut scores[event.who.slot()];
                match event.kind {
                    EventKind::Hit(blow) => score.longest_combo = score.longest_combo.max(blow.combo),
                    EventKind::Blocked { .. } => score.blocks += 1,
                    EventKind::Parried(_) => score.parries += 1,
                    EventKind::Countered { .. } => score.counters += 1,
                    EventKind::CounterRefused { reason } => score.refusals[reason as usize] += 1,
                    EventKind::Repelled { by } => {
                        scores[by.slot()].bursts += u32::from(scores[by.slot()].blocked_helpless)
                    }
                    _ => {}
                }
                let Some(blow) = event.kind.blow() else { continue };
                let score = &mut scores[event.who.slot()];
                score.damage_taken += f64::from(blow.damage);
                score.blocked_helpless = matches!(event.kind, EventKind::Blocked { .. })
                    && fight.world().fighter(event.who).is_some_and(is_helpless);
                if let Some(dealt) =
                    blow.by.filter(|_| blow.damage > 0.0).map(|by| &mut scores[by.slot()].damage_by_move)
                {
                    match dealt.iter_mut().find(|(name, _)| *name == blow.name) {
                        Some((_, total)) => *total += f64::from(blow.damage),
                        None => dealt.push((blow.name, blow.damage.into())),
                    }
                }
            }
        }
        Bout { seed, winner: fight.ending().and_then(|ending| ending.winner), frames: fight.world().frame(), scores }
    }
}

pub(super) fn is_helpless(fighter: FighterView) -> bool {
    fighter.state.in_hitstun() || fighter.state.launched
}

/// For each fighter, the branches of its tree that have yet to run, which is to do anything but fail.
#[derive(Clone, Debug)]
pub(super) struct Coverage {
    /// By slot: how many, and which nodes they are.
    pending: Vec<(usize, Vec<bool>)>,
}

impl Coverage {
    pub fn new(fight: &Fight) -> Coverage {
        let branches = |fighter: FighterView| {
            let Some(program) = fighter.program() else { return (0, Vec::new()) };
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
        Coverage { pending: fight.world().fighters().map(branches).collect() }
    }

    pub fn merge(&mut self, other: &Coverage) {
        for ((_, own), (_, theirs)) in self.pending.iter_mut().zip(&other.pending) {
            own.iter_mut().zip(theirs).for_each(|(own, theirs)| *own &= theirs);
        }
    }

    pub fn has_run(&self, who: FighterId, node: NodeId) -> bool {
        !self.pending[who.slot()].1[node as usize]
    }
}

impl Watcher for Coverage {
    fn watches(&self, who: FighterId) -> bool {
        self.pending[who.slot()].0 > 0
    }

    fn answered(&mut self, who: FighterId, node: NodeId, status: Status, _: &mut dyn FnMut() -> String) {
        if status != Status::Failure {
            let (count, pending) = &mut self.pending[who.slot()];
            *count -= usize::from(std::mem::take(&mut pending[node as usize]));
        }
    }
}
