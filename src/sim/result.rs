//! The figures of one fight of a batch.

use serde::Serialize;

use super::Fight;
use crate::combat::{EventKind, Refusal};
use crate::sim::coverage::Coverage;
use crate::{Event, FighterView, Name, World};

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
    /// Why nobody won, if nobody did.
    pub draw: Option<Draw>,
    /// For each of the encounter's fighters.
    pub scores: Vec<Score>,
}

/// Frames with no damage, or no attack, after which a fight is going nowhere.
pub(super) const STALL: u64 = 900;

/// Why a fight had no winner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Draw {
    /// The last fighters died on one frame.
    DoubleDeath,
    /// Time ran out while damage was still being dealt.
    OutOfTime,
    /// Time ran out after 15 s of attacks that hurt nobody, or with nobody hurt at all.
    NoDamage,
    /// Time ran out after 15 s in which nobody attacked, or with no attack at all.
    NoAttack,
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
    /// How often its guard was broken.
    pub guard_breaks: u32,
    /// Its attacks that came to their active frames and touched nobody.
    pub misses: u32,
    /// The frames in which it was free, and neither walked, guarded nor ran a declared action.
    pub idle_frames: u64,
    /// The share of its health that it had at the end.
    pub health_left: f32,
    pub(super) signals: Vec<(Name, f64)>,
    /// Its attacks that have touched nobody so far.
    untouched: Vec<Name>,
    /// Whether its move is one of them, or has been.
    has_swung: bool,
    pub(super) refusals: [u32; Refusal::NAMES.len()],
    /// The damage that it dealt, by move.
    pub(super) damage_by_move: Vec<(Name, f64)>,
    /// Whether it blocked the last strike on it, in hitstun or while launched.
    blocked_helpless: bool,
}

fn add_to(totals: &mut Vec<(Name, f64)>, name: Name, amount: f64) {
    match totals.iter_mut().find(|it| it.0 == name) {
        Some((_, total)) => *total += amount,
        None => totals.push((name, amount)),
    }
}

/// A result in the making.
struct Scoring {
    scores: Vec<Score>,
    last_attack: Option<u64>,
    last_damage: Option<u64>,
}

impl Scoring {
    fn take(&mut self, event: &Event, world: &World) {
        let (tables, score) = (&world.content().0.tables, &mut self.scores[event.who.slot()]);
        let find = |name: Name| tables.moves.iter().find(|it| it.name == name);
        match event.kind {
            EventKind::MoveBegan { .. } => score.has_swung = false,
            EventKind::MoveOccurred { name, .. }
                if !score.has_swung && find(name).is_some_and(|it| it.is_attack && !it.feint) =>
            {
                (score.has_swung, self.last_attack) = (true, Some(event.frame));
                score.untouched.push(name);
            }
            // A projectile may still hit.
            EventKind::MoveEnded { name, .. }
                if score.untouched.last() == Some(&name) && find(name).is_some_and(|it| !it.shoots()) =>
            {
                score.misses += u32::from(score.untouched.pop().is_some());
            }
            EventKind::Hit(blow) => score.longest_combo = score.longest_combo.max(blow.combo),
            EventKind::Blocked { .. } => score.blocks += 1,
            EventKind::Damaged { amount, .. } => {
                (score.damage_taken, self.last_damage) = (score.damage_taken + f64::from(amount), Some(event.frame));
            }
            EventKind::Parried(_) => score.parries += 1,
            EventKind::Countered { .. } => score.counters += 1,
            EventKind::CounterRefused { reason } => score.refusals[reason as usize] += 1,
            EventKind::GuardBroken { .. } => score.guard_breaks += 1,
            EventKind::Signal { name } => add_to(&mut score.signals, name, 1.0),
            EventKind::Repelled { by } => {
                self.scores[by.slot()].bursts += u32::from(self.scores[by.slot()].blocked_helpless)
            }
            _ => {}
        }
        let Some(blow) = event.kind.blow() else { return };
        let score = &mut self.scores[event.who.slot()];
        score.damage_taken += f64::from(blow.damage);
        score.blocked_helpless =
            matches!(event.kind, EventKind::Blocked { .. }) && world.fighter(event.who).is_some_and(is_helpless);
        self.last_damage = if blow.damage > 0.0 { Some(event.frame) } else { self.last_damage };
        let Some(attacker) = blow.by.map(|by| &mut self.scores[by.slot()]) else { return };
        attacker
            .untouched
            .iter()
            .rposition(|it| *it == blow.name)
            .into_iter()
            .for_each(|index| _ = attacker.untouched.remove(index));
        if blow.damage > 0.0 {
            add_to(&mut attacker.damage_by_move, blow.name, blow.damage.into());
        }
    }

    fn why_drawn(&self, world: &World) -> Draw {
        let is_recent = |frame: Option<u64>| frame.is_some_and(|it| it + STALL >= world.frame());
        match world.fighters().any(|it| it.is_alive() && !it.definition().prop) {
            false => Draw::DoubleDeath,
            true if is_recent(self.last_damage) => Draw::OutOfTime,
            true if is_recent(self.last_attack) => Draw::NoDamage,
            true => Draw::NoAttack,
        }
    }
}

impl FightResult {
    pub(super) fn play(mut fight: Fight, seed: u64, coverage: &mut Coverage) -> FightResult {
        let mut scoring =
            Scoring { scores: vec![Score::default(); fight.fighters().len()], last_attack: None, last_damage: None };
        while fight.step_with(&[], Some(coverage)) {
            let world = fight.world();
            world.events().iter().for_each(|event| scoring.take(event, world));
            scoring
                .scores
                .iter_mut()
                .zip(world.fighters())
                .for_each(|(score, it)| score.idle_frames += u64::from(is_idle(it)));
        }
        for (score, fighter) in scoring.scores.iter_mut().zip(fight.world().fighters()) {
            score.misses += std::mem::take(&mut score.untouched).len() as u32;
            score.health_left = fighter.health() / fighter.max_health();
        }
        let winner = fight.ending().and_then(|ending| ending.winner);
        let draw = winner.is_none().then(|| scoring.why_drawn(fight.world()));
        FightResult { seed, winner, frames: fight.world().frame(), draw, scores: scoring.scores }
    }
}

fn is_idle(it: FighterView) -> bool {
    it.state.active_move().is_none()
        && it.walk() == [0.0; 3]
        && !it.is_guarding()
        && it.is_free()
        && it.actions().next().is_none()
}

pub(super) fn is_helpless(fighter: FighterView) -> bool {
    fighter.state.is_stunned() || fighter.state.launched
}
