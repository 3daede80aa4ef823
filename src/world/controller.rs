//! What drives a fighter: a player's input or a tree.

use super::{Control, Definitions, Error};
use crate::brain::AiState;
use crate::combat::{CharacterId, InputBuffer};
use crate::tree;

#[derive(Debug)]
pub(super) struct Controller {
    pub control: Control,
    pub vars: Vec<f64>,
    pub driver: Driver,
}

#[derive(Clone, Debug)]
pub(super) enum Driver {
    InputBuffer(InputBuffer),
    Tree { program: usize, state: tree::State, ai: AiState },
}

impl Driver {
    pub fn new(program: Option<usize>, definitions: &Definitions) -> Driver {
        program.map_or(Driver::InputBuffer(InputBuffer::default()), |program| Driver::Tree {
            program,
            state: definitions.programs[program].tree.start(),
            ai: AiState::default(),
        })
    }
}

impl Controller {
    /// What a free slot holds.
    pub fn nobody() -> Controller {
        Controller { control: Control::Player, vars: Vec::new(), driver: Driver::InputBuffer(InputBuffer::default()) }
    }

    pub fn program(&self) -> Option<usize> {
        if let Driver::Tree { program, .. } = self.driver { Some(program) } else { None }
    }

    #[inline(always)]
    pub fn prefetch_heap(&self) {
        crate::buffer::prefetch(&self.vars[..self.vars.len().min(8)]);
        if let Driver::Tree { state, .. } = &self.driver {
            state.prefetch();
        }
    }

    pub fn ai(&mut self) -> Option<&mut AiState> {
        if let Driver::Tree { ai, .. } = &mut self.driver { Some(ai) } else { None }
    }
}

impl Control {
    pub(crate) fn program(self, character: CharacterId, definitions: &Definitions) -> Result<Option<usize>, Error> {
        match self {
            Control::OwnTree => Ok(definitions.casting(character).own),
            Control::Player => Ok(None),
            Control::Tree(tree) => match definitions.find_program(character, |program| program.name == tree) {
                None => Err(Error::NoSuchTree { character: definitions.rules[character].name, tree }),
                found => Ok(found),
            },
        }
    }
}

impl Clone for Controller {
    fn clone(&self) -> Controller {
        Controller { control: self.control, vars: self.vars.clone(), driver: self.driver.clone() }
    }

    /// Keeps its buffers, which is what makes snapshots cheap.
    #[inline]
    fn clone_from(&mut self, source: &Controller) {
        self.control = source.control;
        if !(self.vars.is_empty() && source.vars.is_empty()) {
            self.vars.clone_from(&source.vars);
        }
        match (&mut self.driver, &source.driver) {
            (
                Driver::Tree { program, state, ai },
                Driver::Tree { program: its_program, state: its_state, ai: its_mind },
            ) => {
                (*program, *ai) = (*its_program, *its_mind);
                state.clone_from(its_state);
            }
            (driver, source) => *driver = source.clone(),
        }
    }
}
