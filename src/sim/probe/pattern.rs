//! Looks for a short pattern that, repeated blindly, wins without taking damage.

use glam::Vec2;

use super::Found;
use super::hands::{Hands, Key, Line};
use crate::combat::{Button, Command};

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
    Block(u32),
    Parry,
}

/// Everything that the fighter can do, the attacks first.
pub fn steps(hands: &Hands) -> Vec<Step> {
    let lengths = |key| if hands.the_move(key).next.is_some() { &[1, 2, 3, 8][..] } else { &[1] };
    let mut steps: Vec<_> =
        hands.attacks.iter().flat_map(|&key| lengths(key).iter().map(move |&moves| Step::Strike(key, moves))).collect();
    steps.extend(hands.others.iter().map(|&key| Step::Use(key)));
    steps.extend([
        Step::Walk(Vec2::ZERO, 15),
        Step::Walk(Vec2::ZERO, 45),
        Step::Walk(-Vec2::Y, 20),
        Step::Walk(-Vec2::Y, 50),
        Step::Walk(Vec2::X, 30),
    ]);
    let character = hands.me().definition();
    steps.extend(character.hurtboxes.first().map(|_| Step::Block(40)));
    steps.extend(character.parry.map(|_| Step::Parry));
    steps
}

impl Step {
    /// Starts it and, unless it is a move, sees it through. False once the fight is over.
    pub fn begin(self, hands: &mut Hands) -> bool {
        let mut hold = |frames: u32, way: Vec2| {
            (0..frames).all(|_| {
                hands.steer(way);
                hands.pass()
            })
        };
        match self {
            Step::Walk(way, frames) => hold(frames, way),
            Step::Strike(key, _) | Step::Use(key) => {
                let in_range = |hands: &mut Hands| matches!(self, Step::Use(_)) || hands.close_in(key);
                hands.pass_until(|hands| in_range(hands) && hands.can_use(key));
                hands.use_key(key)
            }
            Step::Block(frames) => {
                hands.give(Command::Hold(Button::Block));
                Step::Walk(Vec2::ZERO, frames).begin(hands);
                hands.give(Command::Release(Button::Block));
                hands.pass()
            }
            Step::Parry => {
                hands.give(Command::Press(Button::Parry));
                hands.pass()
            }
        }
    }

    /// Plays it until the body is free again. False once the fight is over.
    pub fn play(self, hands: &mut Hands) -> bool {
        self.begin(hands);
        for _ in 1..if let Step::Strike(_, moves) = self { moves } else { 0 } {
            hands.pass_until(|hands| !hands.is_in_string() || hands.can_use(Key::Attack));
            if !hands.is_in_string() || !hands.use_key(Key::Attack) {
                break;
            }
        }
        hands.pass_until(|hands| hands.me().is_free() || hands.line.is_hurt);
        hands.fight.ending().is_none()
    }

    fn describe(self, hands: &Hands) -> String {
        match self {
            Step::Strike(key, 1) | Step::Use(key) => hands.the_move(key).name.to_string(),
            Step::Strike(key, moves) => format!("up to {moves} moves of the {} string", hands.the_move(key).name),
            Step::Walk(Vec2::ZERO, frames) => format!("wait {frames} frames"),
            Step::Walk(Vec2::X, frames) => format!("circle for {frames} frames"),
            Step::Walk(_, frames) => format!("back away for {frames} frames"),
            Step::Block(frames) => format!("block for {frames} frames"),
            Step::Parry => "parry".into(),
        }
    }
}

struct Search<'a> {
    hands: &'a mut Hands,
    steps: Vec<Step>,
    pattern: Vec<Step>,
    budget: u64,
    tried: u64,
}

/// Also answers what was searched. It stops when `hands` has spent `budget`.
pub fn search(hands: &mut Hands, budget: u64) -> (Option<Found>, String) {
    hands.spares_victim = false;
    let mut search = Search { steps: steps(hands), hands, pattern: Vec::new(), budget, tried: 0 };
    let (mut found, mut finished) = (None, 0);
    while found.is_none() && finished < LONGEST && search.hands.spent < budget {
        search.hands.restart(0);
        found = search.extend(finished + 1);
        finished += usize::from(found.is_none() && search.hands.spent < budget);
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
        let mark = self.hands.mark();
        for index in 0..self.steps.len() {
            if self.hands.spent >= self.budget {
                break;
            }
            self.hands.rewind(&mark);
            self.pattern.push(self.steps[index]);
            let goes_on = self.steps[index].play(self.hands);
            if !self.hands.line.is_hurt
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
            if self.hands.line.is_hurt
                || self.hands.frame() > self.hands.line.last_damage + STALL + self.hands.longest_move
                || self.hands.frame() > self.hands.line.began + TIME_TO_WIN
                || !step.play(self.hands)
            {
                break;
            }
        }
        let winner = self.hands.fight.ending().and_then(|ending| ending.winner);
        let Line { is_hurt, began, lead, .. } = self.hands.line;
        let is_own_work = lead > 0.0 && self.hands.frame() <= began + TIME_TO_WIN;
        !is_hurt && is_own_work && winner.is_some() && winner == self.hands.me().team()
    }

    fn verify(&mut self) -> Option<Found> {
        self.tried += 1;
        let (script, frames) = self.wins().then(|| (self.hands.cues.clone(), self.hands.frame()))?;
        for seed in 1..SEEDS {
            self.hands.restart(seed);
            self.wins().then_some(())?;
        }
        let steps: Vec<_> = self.pattern.iter().map(|step| step.describe(self.hands)).collect();
        let explanation =
            format!("Repeating \"{}\" wins without taking damage, on each of {SEEDS} seeds.", steps.join(", "));
        Some(Found { explanation, script, frames })
    }
}
