//! Commands as stored orders, and back.

use std::time::Duration;

use super::schema::{BUTTONS, Order, Reported, code};
use crate::combat::{Button, Command, FighterId, Report};

impl From<Command> for Order {
    fn from(command: Command) -> Order {
        let (none, button) = (Order::default(), |button| Some(code(&BUTTONS, button)));
        match command {
            Command::Press(it) => Order { press: button(it), ..none },
            Command::Hold(it) => Order { hold: button(it), ..none },
            Command::Release(it) => Order { release: button(it), ..none },
            Command::Play(name) => Order { play: Some(name), ..none },
            Command::Walk(direction) => Order { walk: Some(direction), ..none },
            Command::Face(degrees) => Order { face: Some(degrees), ..none },
            Command::FaceTarget => none,
            Command::Report(report) => Order { report: Some(report.into()), ..none },
            Command::Block { with, held: true } => Order { hold: button(Button::Block), with: Some(with), ..none },
            Command::Block { with, held: false } => Order { press: button(Button::Block), with: Some(with), ..none },
        }
    }
}

impl Order {
    /// `None` if it names no button.
    pub fn command(self) -> Option<Command> {
        let button = |code: u8| BUTTONS.get(usize::from(code)).copied();
        Some(match self {
            Order { report: Some(report), .. } => Command::Report(report.into()),
            Order { with: Some(with), hold, .. } => Command::Block { with, held: hold.is_some() },
            Order { press: Some(it), .. } => Command::Press(button(it)?),
            Order { hold: Some(it), .. } => Command::Hold(button(it)?),
            Order { release: Some(it), .. } => Command::Release(button(it)?),
            Order { play: Some(name), .. } => Command::Play(name),
            Order { walk: Some(direction), .. } => Command::Walk(direction),
            Order { face: Some(degrees), .. } => Command::Face(degrees),
            _ => Command::FaceTarget,
        })
    }
}

impl From<Report> for Reported {
    fn from(report: Report) -> Reported {
        let (none, nanos) = (Reported::default(), |time: Duration| Some(time.as_nanos() as u64));
        match report {
            Report::Pose { position, facing, grounded } => {
                Reported { position: Some(position), facing, is_grounded: grounded, ..none }
            }
            Report::Attack { name, lands_in } => Reported { attack: Some(name), lands_in: nanos(lands_in), ..none },
            Report::LandsIn(time) => Reported { lands_in: nanos(time), ..none },
            Report::Contact(victim) => Reported { contact: victim.to_bits(), ..none },
            Report::AttackEnded => none,
            Report::Guard(hurtbox) => Reported { guard: Some(hurtbox.unwrap_or_default()), ..none },
            Report::Parrying(is_on) => Reported { is_parrying: Some(is_on), ..none },
            Report::Invulnerable(is_on) => Reported { is_invulnerable: Some(is_on), ..none },
        }
    }
}

impl From<Reported> for Report {
    fn from(it: Reported) -> Report {
        let lands_in = it.lands_in.map(Duration::from_nanos);
        match it {
            Reported { position: Some(position), facing, .. } => {
                Report::Pose { position, facing, grounded: it.is_grounded }
            }
            Reported { attack: Some(name), .. } => Report::Attack { name, lands_in: lands_in.unwrap_or_default() },
            Reported { guard: Some(name), .. } => Report::Guard(Some(name).filter(|name| !name.is_empty())),
            Reported { is_parrying: Some(is_on), .. } => Report::Parrying(is_on),
            Reported { is_invulnerable: Some(is_on), .. } => Report::Invulnerable(is_on),
            _ => lands_in
                .map(Report::LandsIn)
                .or(FighterId::from_bits(it.contact).map(Report::Contact))
                .unwrap_or(Report::AttackEnded),
        }
    }
}
