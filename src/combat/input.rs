//! The input buffer, which keeps a press until the body can act on it.

use glam::Vec2;

use super::Refusal;
use crate::Time;
use crate::combat::command::{Button, Command};
use crate::combat::space::geometry::heading;
use crate::combat::{Actor, Fighter, MoveId, Request, Tables, flat};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Aim {
    #[default]
    Ahead,
    Along(Vec2),
    AtTarget,
}

/// The controls of a fighter that no tree drives. Times are on the fighter's own clock.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct InputBuffer {
    /// By button.
    pub held: [bool; 4],
    pub pressed: [Option<Time>; 4],
    /// The hurtbox that the block button raises.
    pub hurtbox: u8,
    pub play: Option<(MoveId, Time)>,
    pub walk: Vec2,
    pub aim: Aim,
}

impl InputBuffer {
    /// Takes a command given `offset` into the current frame.
    pub fn receive(&mut self, command: Command, offset: Time, me: &Fighter, tables: &Tables) {
        let at = me.clock_at(offset);
        if let Command::Press(Button::Block) | Command::Hold(Button::Block) = command {
            self.hurtbox = 0;
        }
        match command {
            Command::Block { with, held } => {
                self.receive(if held { Command::Hold } else { Command::Press }(Button::Block), offset, me, tables);
                self.hurtbox = tables[me.character].find_hurtbox(with).unwrap_or(0);
            }
            Command::Press(button) => self.pressed[button as usize] = Some(at),
            Command::Hold(button) => (self.pressed[button as usize], self.held[button as usize]) = (Some(at), true),
            Command::Release(button) => self.held[button as usize] = false,
            Command::Play(name) => self.play = tables.find_move(&name).map(|id| (id, at)),
            Command::Walk(direction) => self.walk = Vec2::from(direction).clamp_length_max(1.0),
            Command::Face(degrees) => self.aim = Aim::Along(heading(degrees)),
            Command::FaceTarget => self.aim = Aim::AtTarget,
            Command::Report(_) => {}
        }
    }

    /// Acts on whatever is held or buffered. Returns why the attack button did not counter, if it tried to.
    pub fn drive(&mut self, actor: &mut Actor) -> Option<Refusal> {
        // The counter button never waits for the body, so it takes no notice of the buffer's length.
        let counter = self.pressed[Button::Counter as usize].take();
        let oldest = actor.me.clock - actor.character.input_buffer;
        self.pressed = self.pressed.map(|pressed| pressed.filter(|&at| at >= oldest));
        self.play = self.play.filter(|&(_, at)| at >= oldest);

        if actor.permits(Request::Walk) {
            self.steer(actor);
        }
        if counter.is_some() {
            actor.counter_or_report(None);
        }
        self.pressed[Button::Parry as usize].take_if(|&mut at| actor.parry(at).is_some());
        if let Some((id, _)) = self.play.take_if(|&mut (id, _)| actor.permits(Request::Move(id))) {
            actor.begin_move(id, Time::ZERO);
        }
        let tries_counter = self.is_down(Button::Attack) && actor.character.counter.is_some_and(|def| def.on_attack);
        let countered = tries_counter.then(|| actor.counter(None));
        if matches!(countered, Some(Ok(_))) || self.is_down(Button::Attack) && self.attack(actor) {
            self.pressed[Button::Attack as usize] = None;
        }
        if self.is_down(Button::Block) && !actor.character.hurtboxes.is_empty() && actor.block(self.hurtbox, false) {
            self.pressed[Button::Block as usize] = None;
        }
        countered?.err()
    }

    /// What a press is still waiting to do, if it is for a move. Call it after [`InputBuffer::drive`].
    pub fn waiting_request(&self, actor: &Actor) -> Option<Request> {
        let attack = if actor.me.active_move().is_some() {
            Some(Request::Chain)
        } else {
            actor.character.attack.map(Request::Move)
        };
        self.play.map(|(id, _)| Request::Move(id)).or(attack.filter(|_| self.is_down(Button::Attack)))
    }

    fn is_down(&self, button: Button) -> bool {
        self.held[button as usize] || self.pressed[button as usize].is_some()
    }

    fn steer(&self, actor: &mut Actor) {
        let direction = match self.aim {
            Aim::Ahead => None,
            Aim::Along(direction) => Some(direction),
            Aim::AtTarget => actor.target().map(|target| flat(target.position - actor.me.position)),
        };
        if let Some(direction) = direction {
            actor.turn(direction);
        }
        actor.walk(self.walk);
    }

    /// Acts on the attack button. Returns whether a move began.
    fn attack(&self, actor: &mut Actor) -> bool {
        if actor.chain().is_some() {
            return true;
        }
        // Only a fresh press cancels a move, and not one whose string it could continue.
        let pressed = self.pressed[Button::Attack as usize].is_some();
        let may_cancel = actor.me.current(actor.tables).is_none_or(|(the_move, _)| pressed && the_move.next.is_none());
        let attack = actor.character.attack.filter(|&id| may_cancel && actor.permits(Request::Move(id)));
        attack.map(|id| actor.begin_move(id, Time::ZERO)).is_some()
    }
}
