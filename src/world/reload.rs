//! Swaps in new content between steps.

use super::pilot::Driver;
use super::{Content, Error, World};
use crate::brain::Var;
use crate::combat::{Life, Remap};

impl World {
    /// Runs `content` from the next step on.
    ///
    /// Fighters keep their place, health, vars and current move. A tree that has changed is halted and starts again;
    /// the others carry on. It is refused if the content lacks the character or the tree of someone present.
    pub fn reload(&mut self, content: &Content) -> Result<(), Error> {
        self.between_steps()?;
        let previous = self.content.clone();
        let (old, new) = (&*previous.0, &*content.0);
        let remap = Remap { old: &old.rules, new: &new.rules };

        let mut cast = Vec::new();
        for (slot, (fighter, pilot)) in self.state.arena.fighters.iter().zip(&self.state.pilots).enumerate() {
            // A free slot needs no character of its own, but there has to be one.
            if fighter.life != Life::Gone || new.rules.characters.is_empty() {
                let missing = || Error::NoSuchCharacter(old.rules[fighter.character].name.to_string());
                let character = remap.character(fighter.character).ok_or_else(missing)?;
                cast.push((slot, fighter.character, character, pilot.control.program(character, new)?));
            }
        }

        for (slot, was, character, program) in cast {
            let digest = self.state.pilots[slot].program().map(|index| old.programs[index].digest);
            let unchanged = digest == program.map(|index| new.programs[index].digest);
            if !unchanged {
                self.halt_tree(slot);
            }
            let pilot = &mut self.state.pilots[slot];
            let kept = |var: &Var| {
                let index = old.casting(was).find_var(&var.name)?;
                (old.casting(was).vars[index].is_flag == var.is_flag).then(|| pilot.vars[index])
            };
            pilot.vars = new.casting(character).vars.iter().map(|var| kept(var).unwrap_or(var.initial)).collect();
            match (&mut pilot.driver, program) {
                (Driver::Pad(pad), None) => pad.play = pad.play.and_then(|(id, at)| Some((remap.the_move(id)?, at))),
                (Driver::Tree { program, state, .. }, Some(index)) => {
                    *program = index;
                    if !unchanged {
                        *state = new.programs[index].tree.start();
                    }
                }
                (driver, _) => *driver = Driver::new(program, new),
            }
        }
        self.state.arena.remap(remap);
        self.content = content.clone();
        self.roster_changed();
        Ok(())
    }
}
