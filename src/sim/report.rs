//! The statistics of a batch of fights.

use std::collections::BTreeMap;

use serde::Serialize;

use super::statistics::Tally;
use super::{Distribution, Draw, Fight, FightResult, Rate, Sample};
use crate::combat::Refusal;
use crate::sim::coverage::Coverage;
use crate::tree::Line;
use crate::{FighterView, Name};

/// The figures of [`simulate`](super::simulate).
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// How many fights were played.
    pub runs: u64,
    /// How many each team won. Every team is listed.
    pub wins: BTreeMap<Name, u64>,
    /// How many ran out of time or ended in a double death.
    pub draws: u64,
    /// Those by their reason.
    pub draw_reasons: BTreeMap<Draw, Drawn>,
    /// The wins as shares.
    pub win_rates: BTreeMap<Name, Rate>,
    /// The first seed that each team won.
    pub first_wins: BTreeMap<Name, u64>,
    /// The length of a fight.
    pub frames: Distribution,
    /// In name order.
    pub fighters: Vec<FighterReport>,
}

/// The draws that had one reason.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[allow(missing_docs)]
#[non_exhaustive]
pub struct Drawn {
    pub fights: u64,
    pub first_seed: u64,
}

/// One fighter's part in a [`Report`]. Counts and damage by move are means for one fight.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[allow(missing_docs)]
#[non_exhaustive]
pub struct FighterReport {
    pub name: Name,
    pub character: Name,
    pub team: Name,
    pub damage_taken: Distribution,
    pub blocks: f64,
    pub parries: f64,
    pub counters: f64,
    pub bursts: f64,
    /// How often its guard was broken.
    pub guard_breaks: f64,
    /// Its attacks that touched nobody.
    pub misses: f64,
    /// The share of all frames in which it was free, and neither walked, guarded nor ran a declared action.
    pub idle: f64,
    /// What its tree and its rules emitted.
    pub signals: BTreeMap<Name, f64>,
    /// The highest that a hit brought its combo count in any fight.
    pub longest_combo: Sample,
    /// The reported refusals of its counter, by reason.
    pub refusals: BTreeMap<&'static str, f64>,
    /// What it dealt.
    pub damage_by_move: BTreeMap<Name, f64>,
    /// The branches of its tree that did nothing but fail, or were never tried. Those inside another are left out.
    pub never_ran: Vec<NeverRan>,
}

/// A branch that never ran.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct NeverRan {
    /// The named branches down to it, and its first node if it has no name of its own.
    pub branch: String,
    /// Where the user wrote it, or called the built-in tree that holds it.
    pub line: Line,
}

/// A report in the making. Its counts are still sums.
pub(super) struct Totals {
    report: Report,
    frames: Tally,
    damage: Vec<Tally>,
}

impl Totals {
    pub fn new(fight: &Fight) -> Totals {
        let start = |it: FighterView| {
            let name = fight.name(it.id());
            FighterReport {
                name,
                character: it.character(),
                team: it.team().unwrap_or(name),
                ..FighterReport::default()
            }
        };
        let fighters: Vec<_> = fight.world().fighters().map(start).collect();
        let contenders = fighters.iter().zip(fight.world().fighters()).filter(|(_, it)| !it.definition().prop);
        let wins = contenders.map(|(fighter, _)| (fighter.team, 0)).collect();
        Totals {
            damage: vec![Tally::default(); fighters.len()],
            frames: Tally::default(),
            report: Report { wins, fighters, ..Report::default() },
        }
    }

    /// Results come in the order of their seeds, so even the rounding of the sums is the same for any number of threads.
    pub fn add(&mut self, result: &FightResult) {
        let report = &mut self.report;
        report.runs += 1;
        *result.winner.map_or(&mut report.draws, |team| report.wins.entry(team).or_default()) += 1;
        result.winner.into_iter().for_each(|team| _ = report.first_wins.entry(team).or_insert(result.seed));
        if let Some(reason) = result.draw {
            report.draw_reasons.entry(reason).or_insert(Drawn { fights: 0, first_seed: result.seed }).fights += 1;
        }
        self.frames.add(result.frames as f64, result.seed);
        for ((fighter, damage), score) in report.fighters.iter_mut().zip(&mut self.damage).zip(&result.scores) {
            damage.add(score.damage_taken, result.seed);
            fighter.blocks += f64::from(score.blocks);
            fighter.parries += f64::from(score.parries);
            fighter.counters += f64::from(score.counters);
            fighter.bursts += f64::from(score.bursts);
            fighter.guard_breaks += f64::from(score.guard_breaks);
            fighter.misses += f64::from(score.misses);
            fighter.idle += score.idle_frames as f64;
            score.signals.iter().for_each(|&(name, times)| *fighter.signals.entry(name).or_default() += times);
            if f64::from(score.longest_combo) > fighter.longest_combo.value || report.runs == 1 {
                fighter.longest_combo = Sample { value: score.longest_combo.into(), seed: result.seed };
            }
            for (reason, &count) in Refusal::NAMES.into_iter().zip(&score.refusals).filter(|&(_, &count)| count > 0) {
                *fighter.refusals.entry(reason).or_default() += f64::from(count);
            }
            score
                .damage_by_move
                .iter()
                .for_each(|&(name, dealt)| *fighter.damage_by_move.entry(name).or_default() += dealt);
        }
    }

    pub fn close(self, fight: &Fight, coverage: &Coverage) -> Report {
        let mut report = Report { frames: self.frames.distribution(), ..self.report };
        report.win_rates = report.wins.iter().map(|(&team, &wins)| (team, Rate::of(wins, report.runs))).collect();
        for ((it, damage), fighter) in report.fighters.iter_mut().zip(self.damage).zip(fight.world().fighters()) {
            let sums = [
                &mut it.blocks,
                &mut it.parries,
                &mut it.counters,
                &mut it.bursts,
                &mut it.guard_breaks,
                &mut it.misses,
                &mut it.idle,
            ]
            .into_iter();
            sums.chain(it.refusals.values_mut())
                .chain(it.signals.values_mut())
                .chain(it.damage_by_move.values_mut())
                .for_each(|sum| *sum /= report.runs.max(1) as f64);
            it.idle /= report.frames.mean.max(1.0);
            it.damage_taken = damage.distribution();
            it.never_ran = never_ran(fighter, coverage);
        }
        report
    }
}

fn never_ran(fighter: FighterView, coverage: &Coverage) -> Vec<NeverRan> {
    let Some(program) = fighter.program() else { return Vec::new() };
    let has_run = |node| coverage.has_run(fighter.id(), node);
    let outermost =
        (0..program.tree.node_count()).filter(|&node| !has_run(node) && program.tree.ancestors(node).all(has_run));
    let describe = |node| {
        let mut names = program.outline.names_down_to(node);
        if !program.outline.is_named(node) {
            let first_leaf = program.tree.subtree(node).find(|&inner| program.tree.children(inner).next().is_none());
            names.extend(first_leaf.map(|leaf| &*program.outline[leaf as usize].text));
        }
        NeverRan { branch: names.join(" > "), line: program.outline.own_line(node) }
    };
    outermost.map(describe).collect()
}
