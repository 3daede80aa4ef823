//! What drives a fighter: a player's input or a tree.

use serde::{Deserialize, Serialize};

use super::{Definitions, Error};
use crate::brain::{AiState, Claims, Closed};
use crate::buffer::refill;
use crate::combat::{CharacterId, InputBuffer};
use crate::{Name, tree};

/// What drives a fighter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Control {
    /// Its character's `tree` or, if it has none, input.
    #[default]
    OwnTree,
    /// Input, even if its character has a tree.
    Player,
    /// One of the character's `trees`, or a tree that an encounter gives it.
    Tree(Name),
    /// The game's own controller, which [reports](crate::Report) what it does.
    Puppet,
}

#[derive(Debug)]
pub(super) struct Controller {
    pub control: Control,
    pub ai: AiState,
    /// Sorted.
    pub closed: Vec<Closed>,
    pub control_state: ControlState,
}

#[derive(Clone, Debug)]
pub(super) enum ControlState {
    InputBuffer(InputBuffer),
    Tree { program: usize, state: tree::State },
}

impl ControlState {
    pub fn new(program: Option<usize>, definitions: &Definitions) -> ControlState {
        program.map_or(ControlState::InputBuffer(InputBuffer::default()), |program| ControlState::Tree {
            program,
            state: definitions.programs[program].tree.start(),
        })
    }
}

impl Controller {
    pub fn new(control: Control, character: CharacterId, definitions: &Definitions) -> Result<Controller, Error> {
        let program = control.program(character, definitions)?;
        let claims = program.map_or(Claims::default(), |it| Claims::new(&definitions.programs[it].pools));
        let closed = Vec::with_capacity(if definitions.rules.all.is_empty() { 0 } else { 4 });
        Ok(Controller {
            control,
            ai: AiState { claims, ..AiState::default() },
            closed,
            control_state: ControlState::new(program, definitions),
        })
    }

    /// What a free slot holds.
    pub fn nobody() -> Controller {
        Controller {
            control: Control::Player,
            ai: AiState::default(),
            closed: Vec::new(),
            control_state: ControlState::InputBuffer(InputBuffer::default()),
        }
    }

    pub fn program(&self) -> Option<usize> {
        if let ControlState::Tree { program, .. } = self.control_state { Some(program) } else { None }
    }

    pub fn claims(&mut self) -> &mut Claims {
        &mut self.ai.claims
    }
}

impl Control {
    pub(crate) fn program(self, character: CharacterId, definitions: &Definitions) -> Result<Option<usize>, Error> {
        match self {
            Control::OwnTree => Ok(definitions.trees_of(character).own),
            Control::Player | Control::Puppet => Ok(None),
            Control::Tree(tree) => match definitions.find_program(character, |program| program.name == tree) {
                None => Err(Error::NoSuchTree { character: definitions.tables[character].name, tree }),
                found => Ok(found),
            },
        }
    }
}

impl Clone for Controller {
    fn clone(&self) -> Controller {
        Controller {
            control: self.control,
            ai: self.ai.clone(),
            closed: self.closed.clone(),
            control_state: self.control_state.clone(),
        }
    }

    /// Keeps its buffers, which is what makes snapshots cheap.
    #[inline]
    fn clone_from(&mut self, source: &Controller) {
        (self.control, self.ai.rolls, self.ai.route) = (source.control, source.ai.rolls, source.ai.route);
        self.ai.claims.copy_from(&source.ai.claims);
        refill(&mut self.closed, &source.closed);
        match (&mut self.control_state, &source.control_state) {
            (ControlState::Tree { program, state }, ControlState::Tree { program: its_program, state: its_state }) => {
                *program = *its_program;
                state.clone_from(its_state);
            }
            (control_state, source) => *control_state = source.clone(),
        }
    }
}
