//! Timestamped input, and turning a game's uneven frames into fixed steps.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::controller::ControlState;
use super::{Error, World};
use crate::Time;
use crate::combat::{Command, FighterId};
use crate::world::accumulator::{FINE, FINE_FRAME, check_numbers};

/// The most frames that one `advance` plays: half a second.
const MOST_FRAMES: u64 = 30;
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

impl World {
    /// Plays as many frames as have become whole now that `elapsed` more has passed, at any frame rate.
    ///
    /// Each input is delivered in the frame that contains its timestamp, so the rate changes no outcome.
    /// [`World::events`] then holds the events of all those frames.
    pub fn advance(&mut self, elapsed: Duration, inputs: &[Input]) -> Result<Advance, Error> {
        self.queue_inputs(inputs, true)?;
        self.events.clear();
        let owed = u128::from(self.state.accumulator.leftover) + elapsed.as_nanos() * 3;
        let due = u64::try_from(owed / FINE_FRAME).unwrap_or(u64::MAX);
        let frames = due.min(MOST_FRAMES);
        for _ in 0..frames {
            self.whole_step(None);
        }
        // Input from the skipped time is not lost: it arrives with the next frame.
        let (now, dropped) = (self.now(), Time::frames((due - frames).min(i64::MAX as u64) as i64));
        self.state.accumulator.queue.iter_mut().for_each(|(at, ..)| *at = (*at - dropped).max(now));
        self.state.accumulator.leftover = (owed % FINE_FRAME) as u32;
        Ok(Advance { frames: frames as u32, dropped: dropped.into() })
    }

    /// The world time at the start of the frame that the next step plays.
    pub fn now(&self) -> Time {
        Time::frames(self.frame() as i64)
    }

    /// How far [`World::advance`] has got into the next frame, from 0 to 1.
    pub(super) fn blend(&self) -> f32 {
        self.state.accumulator.leftover as f32 / FINE_FRAME as f32
    }

    /// Whether a step would take the input. One that it would not makes it refuse them all.
    pub fn check_input(&self, input: &Input) -> Result<(), Error> {
        let character = &self.content.0.tables[self.present(input.who)?.character];
        match input.command {
            _ if self.state.controllers[input.who.slot()].program().is_some() => Err(Error::NotAPlayer),
            Command::Play(name) if self.content.0.tables.find_move(&name).is_none() => {
                Err(Error::NoSuchMove(name.to_string()))
            }
            Command::Block { with, .. } if character.find_hurtbox(with).is_none() => {
                Err(Error::NoSuchHurtbox { character: character.name, hurtbox: with })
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
        let (now, accumulator) = (self.now(), &mut self.state.accumulator);
        let start = if paced { u128::from(accumulator.leftover) } else { 0 };
        accumulator.queue.extend(inputs.iter().map(|input| {
            let offset = (start + input.after.as_nanos() * 3 + FINE / 2) / FINE;
            (now + Time(offset.try_into().unwrap_or(i64::MAX)), 0, input.who, input.command)
        }));
        accumulator.queue.iter_mut().zip(0..).for_each(|(entry, order)| entry.1 = order);
        accumulator.queue.sort_unstable_by_key(|&(at, order, ..)| (at, order));
        Ok(())
    }

    pub(super) fn deliver_inputs(&mut self) {
        let (now, state) = (self.now(), &mut self.state);
        let due = state.accumulator.queue.partition_point(|&(at, ..)| at < now + Time::FRAME);
        for (at, _, who, command) in state.accumulator.queue.drain(..due) {
            if let Some(fighter) = state.combat.living(who)
                && let ControlState::InputBuffer(buffer) = &mut state.controllers[who.slot()].control_state
            {
                buffer.receive(command, (at - now).max(Time::ZERO), fighter, &self.content.0.tables);
            }
        }
    }
}
