//! Timestamped input, and turning a game's uneven frames into fixed steps.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::controller::ControlState;
use super::error::check_each;
use super::{Error, State, World};
use crate::Time;
use crate::combat::{Command, Contact, FighterId, Report, Weapon};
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

/// What [`World::advance`] did, or [`World::pace`] asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advance {
    /// How many frames it played, or are due.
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
        let advance = self.pace(elapsed, inputs)?;
        self.events.clear();
        (0..advance.frames).for_each(|_| self.whole_step(None));
        Ok(advance)
    }

    /// [`World::advance`] for a game that plays the frames itself: it takes the time and the inputs, and says how many
    /// frames are due. Play those, with no inputs of their own, before the next call.
    pub fn pace(&mut self, elapsed: Duration, inputs: &[Input]) -> Result<Advance, Error> {
        self.queue_inputs(inputs, true)?;
        let owed = u128::from(self.state.accumulator.leftover) + elapsed.as_nanos() * 3;
        let due = u64::try_from(owed / FINE_FRAME).unwrap_or(u64::MAX);
        let frames = due.min(MOST_FRAMES);
        // Input from the skipped time is not lost: it arrives with the frame after those.
        let (end, dropped) =
            (self.now() + Time::frames(frames as i64), Time::frames((due - frames).min(i64::MAX as u64) as i64));
        let later = self.state.accumulator.queue.iter_mut().filter(|(at, ..)| *at >= end);
        later.for_each(|(at, ..)| *at = (*at - dropped).max(end));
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
        let fighter = self.present(input.who)?;
        let character = &self.content.0.tables[fighter.character];
        match input.command {
            _ if self.state.controllers[input.who.slot()].program().is_some() => Err(Error::NotAPlayer),
            command if fighter.puppet.is_some() != matches!(command, Command::Report(_)) => Err(Error::WrongCommand),
            Command::Report(Report::Parrying(true)) if character.parry.is_none() => Err(Error::NoParry(character.name)),
            Command::Play(name) | Command::Report(Report::Attack { name, .. })
                if self.content.0.tables.find_move(&name).is_none() =>
            {
                Err(Error::NoSuchMove(name.to_string()))
            }
            Command::Block { with, .. } | Command::Report(Report::Guard(Some(with)))
                if character.find_hurtbox(with).is_none() =>
            {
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
        check_each("inputs", inputs, |input| self.check_input(input))?;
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
        let (now, tables, scratch) = (self.now(), &self.content.0.tables, &mut self.scratch);
        let State { combat, controllers, accumulator, .. } = &mut self.state;
        let due = accumulator.due(now);
        // A puppet's reports keep their order, so those after one that waits wait too.
        scratch.put_off.clear();
        let mut deliver = |&mut (at, _, who, command): &mut (Time, u32, FighterId, Command)| {
            let offset = (at - now).max(Time::ZERO);
            let has_touched = || scratch.of_puppets.iter().any(|it| it.weapon == Weapon::Melee(who));
            let Some(fighter) = combat.living(who) else { return true };
            match command {
                Command::Report(Report::Pose { .. } | Report::Invulnerable(_)) => {}
                Command::Report(_) if scratch.put_off.contains(&who) => return false,
                Command::Report(report) if fighter.must_put_off(report, has_touched(), tables) => {
                    scratch.put_off.push(who);
                    return false;
                }
                _ => {}
            }
            match (command, &mut controllers[who.slot()].control_state) {
                (Command::Report(Report::Contact(victim)), _) => {
                    let at = Some(now + offset).filter(|_| offset > Time::ZERO);
                    let contact = Contact { weapon: Weapon::Melee(who), victim, at };
                    scratch.of_puppets.extend(combat.check_contact(&contact, tables).is_ok().then_some(contact));
                }
                (Command::Report(report), _) => {
                    combat.fighters[who.slot()].take_report(
                        report,
                        at - now,
                        tables,
                        (&mut combat.log, &mut scratch.incidents),
                    );
                    scratch.broad_phase.invalidate();
                }
                (_, ControlState::InputBuffer(buffer)) => buffer.receive(command, offset, fighter, tables),
                (_, ControlState::Tree { .. }) => {}
            }
            true
        };
        accumulator.queue.extract_if(..due, &mut deliver).for_each(drop);
    }
}
