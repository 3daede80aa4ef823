//! The figures of one fight of a batch.

use super::Fight;
use crate::combat::{EventKind, Refusal};
use crate::sim::coverage::Coverage;
use crate::{FighterView, Name};

/// How one seed went.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FightResult {
    /// What `riposte run --seed` repeats it with.
    pub seed: u64,
    /// The team that won, if one did.
    pub winner: Option<Name>,
    /// How many frames it lasted.
    pub frames: u64,
    /// For each of the encounter's fighters.
    pub scores: Vec<Score>,
}

/// One fighter's part in a [`FightResult`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Score {
    /// The damage of every contact that it took, and the health that a `set` took.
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
    /// The damage that it dealt, by move.
    pub(super) damage_by_move: Vec<(Name, f64)>,
    /// Whether it blocked the last strike on it, in hitstun or while launched.
    blocked_helpless: bool,
}

impl FightResult {
    pub(super) fn play(mut fight: Fight, seed: u64, coverage: &mut Coverage) -> FightResult {
        let mut scores = vec![Score::default(); fight.fighters().len()];
        while fight.step_with(&[], Some(coverage)) {
            for event in fight.world().events() {
                let score = &mut scores[event.who.slot()];
                match event.kind {
                    EventKind::Hit(blow) => score.longest_combo = score.longest_combo.max(blow.combo),
                    EventKind::Blocked { .. } => score.blocks += 1,
                    EventKind::Damaged { amount, .. } => score.damage_taken += f64::from(amount),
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
        FightResult {
            seed,
            winner: fight.ending().and_then(|ending| ending.winner),
            frames: fight.world().frame(),
            scores,
        }
    }
}

pub(super) fn is_helpless(fighter: FighterView) -> bool {
    fighter.state.is_stunned() || fighter.state.launched
}
