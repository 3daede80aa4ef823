//! Looks for a short pattern that, repeated blindly, wins without taking damage.

use glam::Vec2;

use super::driver::{Driver, Key, Line};
use crate::Name;
use crate::combat::{Button, Command};
use crate::sim::probe::driver::Found;

/// The most steps in a pattern.
const LONGEST: usize = 4;
/// A pattern has to work on the seeds from 0 up to this.
const SEEDS: u64 = 8;
/// A pattern has to win within this many frames, and deal more of the damage than anyone else does.
const TIME_TO_WIN: u64 = 3600;
/// A pattern that deals no damage for this many frames is given up.
const STALL: u64 = 600;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// Walks into range and attacks, for up to so many moves of the string.
    Strike(Key, u32),
    Use(Key),
    /// For so many frames; Y is toward the enemy.
    Walk(Vec2, u32),
    /// Walks up to the enemy, or stays by it, for so many frames.
    Follow(u32),
    /// With this hurtbox, if not the first.
    Block(u32, Option<Name>),
    Parry,
}

/// Everything that the fighter can do, the attacks first.
pub fn steps(driver: &Driver) -> Vec<Step> {
    let lengths = |key| if driver.the_move(key).next.is_some() { &[1, 2, 3, 8][..] } else { &[1] };
    let mut steps: Vec<_> = driver
        .attacks
        .iter()
        .flat_map(|&key| lengths(key).iter().map(move |&moves| Step::Strike(key, moves)))
        .collect();
    steps.extend(driver.others.iter().map(|&key| Step::Use(key)));
    steps.extend([
        Step::Walk(Vec2::ZERO, 15),
        Step::Walk(Vec2::ZERO, 45),
        Step::Walk(-Vec2::Y, 20),
        Step::Walk(-Vec2::Y, 50),
        Step::Walk(Vec2::X, 30),
    ]);
    let character = driver.me().definition();
    steps.extend(
        character.hurtboxes.iter().enumerate().map(|(index, it)| Step::Block(40, (index > 0).then_some(it.name))),
    );
    steps.extend(character.parry.map(|_| Step::Parry));
    steps
}

impl Step {
    /// Starts it and, unless it is a move, sees it through. False once the fight is over.
    pub fn begin(self, driver: &mut Driver) -> bool {
        let mut hold = |frames: u32, way: Vec2| {
            (0..frames).all(|_| {
                driver.steer(way);
                driver.pass()
            })
        };
        match self {
            Step::Walk(way, frames) => hold(frames, way),
            Step::Follow(frames) => (0..frames).all(|_| {
                driver.steer(if driver.gap() > 0.4 { Vec2::Y } else { Vec2::ZERO });
                driver.pass()
            }),
            Step::Strike(key, _) | Step::Use(key) => {
                let in_range = |driver: &mut Driver| matches!(self, Step::Use(_)) || driver.close_in(key);
                driver.pass_until(|driver| in_range(driver) && driver.can_use(key));
                driver.use_key(key)
            }
            Step::Block(frames, with) => {
                driver.give(with.map_or(Command::Hold(Button::Block), |with| Command::Block { with, held: true }));
                Step::Walk(Vec2::ZERO, frames).begin(driver);
                driver.give(Command::Release(Button::Block));
                driver.pass()
            }
            Step::Parry => {
                driver.give(Command::Press(Button::Parry));
                driver.pass()
            }
        }
    }

    /// Plays it until the body is free again. False once the fight is over.
    pub fn play(self, driver: &mut Driver) -> bool {
        self.begin(driver);
        for _ in 1..if let Step::Strike(_, moves) = self { moves } else { 0 } {
            driver.pass_until(|driver| !driver.is_in_string() || driver.can_use(Key::Attack));
            if !driver.is_in_string() || !driver.use_key(Key::Attack) {
                break;
            }
        }
        driver.pass_until(|driver| driver.me().is_free() || driver.line.is_hurt);
        driver.fight.ending().is_none()
    }

    pub fn describe(self, driver: &Driver) -> String {
        match self {
            Step::Strike(key, 1) | Step::Use(key) => driver.the_move(key).name.to_string(),
            Step::Strike(key, moves) => format!("up to {moves} moves of the {} string", driver.the_move(key).name),
            Step::Walk(Vec2::ZERO, frames) => format!("wait {frames} frames"),
            Step::Follow(frames) => format!("stay close for {frames} frames"),
            Step::Walk(Vec2 { y: 0.0, .. }, frames) => format!("circle for {frames} frames"),
            Step::Walk(_, frames) => format!("back away for {frames} frames"),
            Step::Block(frames, None) => format!("block for {frames} frames"),
            Step::Block(frames, Some(with)) => format!("block with {with} for {frames} frames"),
            Step::Parry => "parry".into(),
        }
    }
}

struct Search<'a> {
    driver: &'a mut Driver,
    steps: Vec<Step>,
    pattern: Vec<Step>,
    budget: u64,
    tried: u64,
}

/// Also returns what was searched. It stops when `driver` has spent `budget`.
pub fn search(driver: &mut Driver, budget: u64) -> (Option<Found>, String) {
    driver.spares_victim = false;
    let mut search = Search { steps: steps(driver), driver, pattern: Vec::new(), budget, tried: 0 };
    let (mut found, mut finished) = (None, 0);
    while found.is_none() && finished < LONGEST && search.driver.spent < budget {
        search.driver.restart(0);
        found = search.extend(finished + 1);
        finished += usize::from(found.is_none() && search.driver.spent < budget);
    }
    let more = if finished < LONGEST { format!(", and some of {}", finished + 1) } else { String::new() };
    let (steps, tried) = (search.steps.len(), search.tried);
    (
        found,
        format!(
            "Patterns: all of up to {finished} of its {steps} kinds of step{more}; {tried} came through their first round unhurt, and were repeated on up to {SEEDS} seeds."
        ),
    )
}

impl Search<'_> {
    /// Tries every way to bring the pattern to `length`. One that is hurt in its first round rules out all that start so.
    fn extend(&mut self, length: usize) -> Option<Found> {
        if self.pattern.len() == length {
            return self.pattern.iter().any(|step| matches!(step, Step::Strike(..))).then(|| self.verify()).flatten();
        }
        let mark = self.driver.mark();
        for index in 0..self.steps.len() {
            if self.driver.spent >= self.budget {
                break;
            }
            self.driver.rewind(&mark);
            self.pattern.push(self.steps[index]);
            let goes_on = self.steps[index].play(self.driver);
            if !self.driver.line.is_hurt
                && (goes_on || self.pattern.len() == length)
                && let Some(found) = self.extend(length)
            {
                return Some(found);
            }
            self.pattern.pop();
        }
        None
    }

    /// Repeats the pattern from where the fight stands.
    fn wins(&mut self) -> bool {
        for step in self.pattern.iter().cycle() {
            if self.driver.line.is_hurt
                || self.driver.frame() > self.driver.line.last_damage + STALL + self.driver.longest_move
                || self.driver.frame() > self.driver.line.began + TIME_TO_WIN
                || !step.play(self.driver)
            {
                break;
            }
        }
        let winner = self.driver.fight.ending().and_then(|ending| ending.winner);
        let Line { is_hurt, began, lead, .. } = self.driver.line;
        let is_own_work = lead > 0.0 && self.driver.frame() <= began + TIME_TO_WIN;
        !is_hurt && is_own_work && winner.is_some() && winner == self.driver.me().team()
    }

    fn verify(&mut self) -> Option<Found> {
        self.tried += 1;
        let (script, frames) = self.wins().then(|| (self.driver.cues.clone(), self.driver.frame()))?;
        for seed in 1..SEEDS {
            self.driver.restart(seed);
            self.wins().then_some(())?;
        }
        let steps: Vec<_> = self.pattern.iter().map(|step| step.describe(self.driver)).collect();
        let explanation =
            format!("Repeating \"{}\" wins without taking damage, on each of {SEEDS} seeds.", steps.join(", "));
        Some(Found { explanation, script, frames })
    }
}
