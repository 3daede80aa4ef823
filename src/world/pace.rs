//! Timestamped input, and turning a game's uneven frames into fixed steps.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::controller::Driver;
use super::error::check_size;
use super::{Error, World};
use crate::Time;
use crate::buffer::fit;
use crate::combat::{Command, FighterId};

/// The most frames that one `advance` plays: half a second.
const MOST_FRAMES: u64 = 30;
/// Leftover time is kept in thirds of a nanosecond, in which both a `Duration` and a frame are exact.
const FINE: u128 = 1000;
const FINE_FRAME: u128 = Time::FRAME.0 as u128 * FINE;

/// A command for a fighter that no tree drives.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    /// The fighter.
    pub who: FighterId,
    /// What it does.
    pub command: Command,
    /// When: so long after the start of the frame or, for [`World::advance`], of the time that has elapsed.
    pub after: Duration,
}

impl Input {
    /// A command with no timestamp of its own.
    pub fn new(who: FighterId, command: Command) -> Input {
        Input { who, command, after: Duration::ZERO }
    }
}

/// What [`World::advance`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advance {
    /// How many frames it played.
    pub frames: u32,
    /// Time that it skipped, because the game stalled for more than half a second.
    pub dropped: Duration,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Pace {
    /// Time that has elapsed but is not yet a whole frame.
    pub leftover: u32,
    /// `(world time, order given, fighter, command)`, sorted.
    pub queue: Vec<(Time, u32, FighterId, Command)>,
}

impl Pace {
    pub fn copy_from(&mut self, source: &Pace) {
        self.leftover = source.leftover;
        self.queue.clone_from(&source.queue);
    }

    pub fn reserve(&mut self, fighters: usize) {
        fit(&mut self.queue, fighters + 8);
    }

    pub fn is_sound(&self) -> bool {
        u128::from(self.leftover) < FINE_FRAME
            && self.queue.is_sorted_by_key(|&(at, ..)| at)
            && self.queue.iter().all(|(.., command)| check_numbers(command).is_ok())
    }
}

fn check_numbers(command: &Command) -> Result<(), Error> {
    match command {
        Command::Walk(direction) => check_size("a walking direction", direction),
        Command::Face(degrees) => check_size("a facing", &[*degrees]),
        _ => Ok(()),
    }
}

impl World {
    /// Plays as many frames as have become whole now that `elapsed` more has passed, at any frame rate.
    ///
    /// Each input is delivered in the frame that contains its timestamp, so the rate changes no outcome.
    /// [`World::events`] then holds the events of all those frames.
    pub fn advance(&mut self, elapsed: Duration, inputs: &[Input]) -> Result<Advance, Error> {
        self.queue_inputs(inputs, true)?;
        self.events.clear();
        let owed = u128::from(self.state.pace.leftover) + elapsed.as_nanos() * 3;
        let due = u64::try_from(owed / FINE_FRAME).unwrap_or(u64::MAX);
        let frames = due.min(MOST_FRAMES);
        for _ in 0..frames {
            self.whole_step(None);
        }
        // Input from the skipped time is not lost: it arrives with the next frame.
        let (now, dropped) = (self.now(), Time::frames((due - frames).min(i64::MAX as u64) as i64));
        self.state.pace.queue.iter_mut().for_each(|(at, ..)| *at = (*at - dropped).max(now));
        self.state.pace.leftover = (owed % FINE_FRAME) as u32;
        Ok(Advance { frames: frames as u32, dropped: dropped.into() })
    }

    /// The world time at the start of the frame that the next step plays.
    pub fn now(&self) -> Time {
        Time::frames(self.frame() as i64)
    }

    /// How far [`World::advance`] has got into the next frame, from 0 to 1.
    pub(super) fn blend(&self) -> f32 {
        self.state.pace.leftover as f32 / FINE_FRAME as f32
    }

    /// Whether a step would take the input. One that it would not makes it refuse them all.
    pub fn check_input(&self, input: &Input) -> Result<(), Error> {
        self.present(input.who)?;
        match input.command {
            _ if self.state.controllers[input.who.slot()].program().is_some() => Err(Error::NotAPlayer),
            Command::Play(name) if self.content.0.rules.find_move(&name).is_none() => {
                Err(Error::NoSuchMove(name.to_string()))
            }
            command => check_numbers(&command),
        }
    }

    pub(super) fn queue_inputs(&mut self, inputs: &[Input], paced: bool) -> Result<(), Error> {
        self.between_steps()?;
        if inputs.is_empty() {
            return Ok(());
        }
        inputs.iter().try_for_each(|input| self.check_input(input))?;
        let (now, pace) = (self.now(), &mut self.state.pace);
        let start = if paced { u128::from(pace.leftover) } else { 0 };
        pace.queue.extend(inputs.iter().map(|input| {
            let offset = (start + input.after.as_nanos() * 3 + FINE / 2) / FINE;
            (now + Time(offset.try_into().unwrap_or(i64::MAX)), 0, input.who, input.command)
        }));
        pace.queue.iter_mut().zip(0..).for_each(|(entry, order)| entry.1 = order);
        pace.queue.sort_unstable_by_key(|&(at, order, ..)| (at, order));
        Ok(())
    }

    pub(super) fn deliver_inputs(&mut self) {
        let (now, state) = (self.now(), &mut self.state);
        let due = state.pace.queue.partition_point(|&(at, ..)| at < now + Time::FRAME);
        for (at, _, who, command) in state.pace.queue.drain(..due) {
            if let Some(fighter) = state.combat.living(who)
                && let Driver::InputBuffer(buffer) = &mut state.controllers[who.slot()].driver
            {
                buffer.receive(command, (at - now).max(Time::ZERO), fighter, &self.content.0.rules);
            }
        }
    }
}
