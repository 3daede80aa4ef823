//! What drives a fighter: a player's pad or a tree.

use super::{Control, Definitions, Error};
use crate::brain::Mind;
use crate::combat::{CharacterId, Pad};
use crate::tree;

#[derive(Debug)]
pub(super) struct Pilot {
    pub control: Control,
    pub vars: Vec<f64>,
    pub driver: Driver,
}

#[derive(Clone, Debug)]
pub(super) enum Driver {
    Pad(Pad),
    Tree { program: usize, state: tree::State, mind: Mind },
}

impl Driver {
    pub fn new(program: Option<usize>, definitions: &Definitions) -> Driver {
        program.map_or(Driver::Pad(Pad::default()), |program| Driver::Tree {
            program,
            state: definitions.programs[program].tree.start(),
            mind: Mind::default(),
        })
    }
}

impl Pilot {
    /// What a free slot holds.
    pub fn nobody() -> Pilot {
        Pilot { control: Control::Player, vars: Vec::new(), driver: Driver::Pad(Pad::default()) }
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

    pub fn mind(&mut self) -> Option<&mut Mind> {
        if let Driver::Tree { mind, .. } = &mut self.driver { Some(mind) } else { None }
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

impl Clone for Pilot {
    fn clone(&self) -> Pilot {
        Pilot { control: self.control, vars: self.vars.clone(), driver: self.driver.clone() }
    }

    /// Keeps its buffers, which is what makes snapshots cheap.
    #[inline]
    fn clone_from(&mut self, source: &Pilot) {
        self.control = source.control;
        if !(self.vars.is_empty() && source.vars.is_empty()) {
            self.vars.clone_from(&source.vars);
        }
        match (&mut self.driver, &source.driver) {
            (
                Driver::Tree { program, state, mind },
                Driver::Tree { program: its_program, state: its_state, mind: its_mind },
            ) => {
                (*program, *mind) = (*its_program, *its_mind);
                state.clone_from(its_state);
            }
            (driver, source) => *driver = source.clone(),
        }
    }
}
