//! Plays the points that are proposed, each on the same seeds, and each only until it is ruled out.

use std::ops::Range;

use indicatif::ProgressBar;
use riposte::scenario::Encounter;
use riposte::sim::{FightResult, play_seeds};
use riposte::{Content, Name};

use super::model::Model;
use super::proposal::{Aim, change, spread_out};
use super::space::{Space, Values, overrides};
use super::wishes::{Fights, Wish};
use crate::exit::Outcome;
use crate::stand_in::{self, Matchup};

/// The fights with which a point begins, for each bot. They double for as long as it may meet the wishes.
const FIRST_FIGHTS: u64 = 32;
const MOST_FIGHTS: u64 = 2048;
/// The fights, for each bot, of a check on seeds that the search has not used.
pub const CHECK_FIGHTS: u64 = 2000;
/// The search begins no new point after so many fights, or frames, for each bot.
pub const BUDGET: u64 = 16_000;
const FRAME_BUDGET: f64 = 30e6;
const MOST_POINTS: usize = 120;
/// The points that are tried for a smaller change, once one has met the wishes.
const IMPROVEMENTS: usize = 6;

/// How near a win rate it aims for, so that its answer holds on other seeds: at first, and once fights grow scarce.
const AIM: [f64; 2] = [0.008, 0.016];
const MOST_CHECKS: u64 = 3;

/// One point, and its fights against each bot.
pub struct Trial {
    pub point: Vec<f64>,
    pub values: Values,
    pub fights: Vec<Fights>,
    /// Its first fights went exactly as an earlier point's did, so it has taken the rest from that one.
    is_twin: bool,
}

pub struct Answer {
    /// The index of the trial.
    pub trial: usize,
    pub seeds: Range<u64>,
    /// On those seeds.
    pub fights: Vec<Fights>,
    pub is_met: bool,
}

pub struct Search<'a> {
    pub matchup: &'a Matchup<'a>,
    pub set: &'a [String],
    pub space: &'a Space,
    pub bots: &'a [String],
    /// Each with the index of its bot.
    pub wishes: Vec<(usize, Wish)>,
    pub first_seed: u64,
    pub progress: &'a ProgressBar,
    pub trials: Vec<Trial>,
    /// The points whose values do not load together.
    pub refused: Vec<Vec<f64>>,
}

fn margin(result: &FightResult, teams: &[Option<Name>], own: Option<Name>) -> f64 {
    let left = |is_own: bool| {
        let shares: Vec<_> = teams
            .iter()
            .zip(&result.scores)
            .filter(|it| (*it.0 == own) == is_own)
            .map(|it| f64::from(it.1.health_left))
            .collect();
        shares.iter().sum::<f64>() / shares.len().max(1) as f64
    };
    // A draw is no win, however much health is left.
    if result.winner == own { left(true) - left(false) } else { -left(false) }
}

impl Search<'_> {
    fn prepare(&self, values: &Values) -> Outcome<(Content, Vec<Encounter>)> {
        let project = self.matchup.load(&overrides(self.set, values))?;
        let encounters =
            self.bots.iter().map(|bot| self.matchup.against(&project, Some(bot))).collect::<Outcome<_>>()?;
        Ok((project.content, encounters))
    }

    fn play(
        &self,
        (content, encounters): &(Content, Vec<Encounter>),
        seeds: Range<u64>,
        all: &mut [Fights],
    ) -> Outcome {
        for (encounter, fights) in encounters.iter().zip(all) {
            let teams: Vec<_> = encounter.fighters.iter().map(|it| it.def.team).collect();
            let own = teams[stand_in::player(self.matchup.written(), self.matchup.player)?];
            play_seeds(content, encounter, seeds.clone(), |result| {
                self.progress.inc(1);
                fights.wins += u64::from(result.winner == own);
                fights.frames.push(result.frames);
                fights.margins.push(margin(&result, &teams, own));
            })?;
        }
        Ok(())
    }

    fn all_hold(&self, fights: &[Fights], holds: impl Fn(Wish, &Fights) -> bool) -> bool {
        self.wishes.iter().all(|&(bot, wish)| holds(wish, &fights[bot]))
    }

    /// Plays a new point, with up to `most` fights. Returns whether it is within the aim after all of them.
    fn race(&mut self, point: &[f64], most: u64) -> Outcome<bool> {
        let (point, values) = self.space.at(point);
        if !self.is_new(&point) {
            return Ok(false);
        }
        let Ok(fight) = self.prepare(&values) else {
            self.refused.push(point);
            return Ok(false);
        };
        let aim = AIM[0] + (AIM[1] - AIM[0]) * (self.spent() / 0.4).min(1.0);
        let (mut fights, mut played) = (vec![Fights::default(); self.bots.len()], 0);
        while played == 0
            || played < most
                && self.all_hold(&fights, |wish, it| wish.may_hold(it, aim, if played < 256 { 2.0 } else { 1.2 }))
        {
            let more = played.max(FIRST_FIGHTS);
            self.play(&fight, self.first_seed + played..self.first_seed + played + more, &mut fights)?;
            played += more;
            // Between two thresholds, such as the blows that a death takes, a value changes no fight.
            let is_same = |it: &&Trial| {
                played == FIRST_FIGHTS && it.fights.iter().zip(&fights).all(|(a, b)| a.frames.starts_with(&b.frames))
            };
            if let Some(twin) = self.trials.iter().filter(is_same).find(|it| it.fights[0].count() > played) {
                self.trials.push(Trial { point, values, fights: twin.fights.clone(), is_twin: true });
                return Ok(false);
            }
        }
        let holds = played == MOST_FIGHTS && self.all_hold(&fights, |wish, it| wish.may_hold(it, aim, 0.0));
        self.trials.push(Trial { point, values, fights, is_twin: false });
        Ok(holds)
    }

    fn is_new(&self, point: &[f64]) -> bool {
        self.trials.iter().map(|it| &it.point).chain(&self.refused).all(|it| it != point)
    }

    /// Whether it is next to a point that missed by far, or that changed nothing. A model that is smooth cannot see a cliff, and would never leave one.
    fn is_ruled_out(&self, point: &[f64]) -> bool {
        let near = (0.012 * point.len() as f64 - 0.008).powi(2);
        let is_far_off =
            |it: &Trial| it.is_twin || !self.all_hold(&it.fights, |wish, fights| wish.may_hold(fights, AIM[1], 3.5));
        self.trials.iter().filter(|it| change(&it.point, point) < near).any(is_far_off)
    }

    /// Gives the points that seem nearest enough fights to tell them apart, and returns the best.
    fn nearest(&mut self) -> Outcome<usize> {
        for index in self.ranking().into_iter().take(5) {
            let mut fights = std::mem::take(&mut self.trials[index].fights);
            let seeds = self.first_seed + fights[0].count()..self.first_seed + 8 * FIRST_FIGHTS;
            self.play(&self.prepare(&self.trials[index].values)?, seeds, &mut fights)?;
            self.trials[index].fights = fights;
        }
        Ok(self.ranking()[0])
    }

    /// The share of the budget that has gone.
    fn spent(&self) -> f64 {
        let frames: u64 = self.played().flat_map(|it| &it.frames).sum();
        (self.fights_played() as f64 / BUDGET as f64).max(frames as f64 / FRAME_BUDGET) / self.bots.len() as f64
    }

    pub fn fights_played(&self) -> u64 {
        self.played().map(Fights::count).sum()
    }

    fn played(&self) -> impl Iterator<Item = &Fights> {
        self.trials.iter().filter(|it| !it.is_twin).flat_map(|it| &it.fights)
    }

    fn aim(&self, anchor: Vec<f64>) -> Aim<'_> {
        let fit = |&(bot, wish): &(usize, Wish)| {
            let observed: Vec<_> =
                self.trials.iter().map(|it| (&it.point[..], wish.observe(&it.fights[bot]))).collect();
            (Model::fit(&observed), wish.band())
        };
        Aim { models: self.wishes.iter().map(fit).collect(), anchor }
    }

    /// The indices of the trials, the nearest to the wishes first. Few fights count against one, as it may have been lucky.
    fn ranking(&self) -> Vec<usize> {
        let (start, aim) = (self.space.start(), self.aim(Vec::new()));
        let distance = |it: &Trial| {
            let misses = self
                .wishes
                .iter()
                .map(|&(bot, wish)| wish.miss(&it.fights[bot]).powi(2) + 0.2 / it.fights[bot].count() as f64);
            misses.sum::<f64>() + 1e-4 * (aim.miss(&it.point) + change(&start, &it.point))
        };
        let mut ranked: Vec<_> = self
            .trials
            .iter()
            .enumerate()
            .filter(|it| !it.1.is_twin)
            .map(|(index, it)| (index, distance(it)))
            .collect();
        ranked.sort_by(|a, b| a.1.total_cmp(&b.1));
        ranked.into_iter().map(|it| it.0).collect()
    }

    /// `round` counts the checks from 0, each of which has seeds of its own.
    fn check(&self, trial: usize, round: u64) -> Outcome<Answer> {
        let first = self.first_seed + MOST_FIGHTS + round * CHECK_FIGHTS;
        let (seeds, mut fights) = (first..first + CHECK_FIGHTS, vec![Fights::default(); self.bots.len()]);
        self.play(&self.prepare(&self.trials[trial].values)?, seeds.clone(), &mut fights)?;
        Ok(Answer { trial, seeds, is_met: self.all_hold(&fights, Wish::is_met), fights })
    }

    /// Plays points until one is within the aim and none nearer to the file's values is in sight, or until hope or the budget ends.
    fn explore(&mut self) -> Outcome<Option<usize>> {
        let (start, dimensions) = (self.space.start(), self.space.0.len());
        let (mut found, mut improvements) = (None::<usize>, IMPROVEMENTS);
        for round in 0..MOST_POINTS.saturating_sub(self.trials.len()) {
            if improvements == 0 || self.spent() >= if found.is_some() { 0.6 } else { 1.0 } {
                break;
            }
            // The nearest answer may lie on a cliff, so now and then it looks for one elsewhere.
            let looks_elsewhere = found.is_none() && round >= 6 && round % 2 == 0;
            let aim =
                self.aim(if looks_elsewhere { spread_out(100 + self.trials.len(), dimensions) } else { start.clone() });
            let starts =
                [aim.anchor.clone(), self.trials[self.ranking()[0]].point.clone(), spread_out(300 + round, dimensions)];
            let Some(point) = aim.propose(self.space, &starts, |it| self.is_new(it) && !self.is_ruled_out(it)) else {
                break;
            };
            let is_pointless = match found {
                Some(best) => change(&start, &point) > 0.8 * change(&start, &self.trials[best].point),
                None => round >= 12 + 8 * dimensions && !looks_elsewhere && aim.miss(&point) > 0.5,
            };
            if is_pointless {
                break;
            }
            improvements -= usize::from(found.is_some());
            if self.race(&point, MOST_FIGHTS)? {
                found = Some(self.trials.len() - 1);
            }
        }
        Ok(found)
    }

    pub fn run(&mut self) -> Outcome<Answer> {
        let (start, dimensions) = (self.space.start(), self.space.0.len());
        // Values that do not load together are a mistake of the call's only where the search begins.
        self.prepare(&self.space.at(&start).1)?;
        self.race(&start, MOST_FIGHTS)?;
        // No change is the least change, so the file's own values need only be good enough.
        let first = &self.trials[0].fights;
        let mut found =
            (first[0].count() >= 512 && self.all_hold(first, |wish, it| wish.may_hold(it, 0.025, 0.0))).then_some(0);
        let mut round = 0;
        loop {
            for index in (0..6 * dimensions + 2).filter(|_| found.is_none()) {
                self.race(&spread_out(index, dimensions), FIRST_FIGHTS)?;
            }
            let best = found.take().map_or_else(|| self.explore(), |it| Ok(Some(it)))?;
            let best = best.map_or_else(|| self.nearest(), Ok)?;
            let answer = self.check(best, round)?;
            round += 1;
            if answer.is_met
                || round == MOST_CHECKS
                || !self.all_hold(&answer.fights, |wish, it| wish.may_hold(it, 0.06, 0.0))
            {
                return Ok(answer);
            }
            // It was only just off, so the search goes on with what the check has shown.
            self.trials[best].fights.iter_mut().zip(answer.fights).for_each(|(fights, more)| fights.add(more));
        }
    }
}
