//! The buffers that rules reuse from frame to frame.

use crate::brain::Rules;
use crate::buffer::fit;
use crate::combat::{Fighter, Perception, Tables};
use crate::tree;

#[derive(Clone, Debug, Default)]
pub(super) struct RuleScratch {
    /// A state for each rule, which is used by one fighter after another.
    pub states: Vec<tree::State>,
    /// Everyone as they were before any of the frame's contacts.
    pub bodies: Vec<Fighter>,
    pub perception: Perception,
}

impl RuleScratch {
    pub fn new(rules: &Rules) -> RuleScratch {
        RuleScratch {
            states: rules.all.iter().map(|rule| rule.program.tree.start()).collect(),
            ..RuleScratch::default()
        }
    }

    pub fn reserve(&mut self, fighters: usize, tables: &Tables) {
        if !self.states.is_empty() {
            fit(&mut self.bodies, fighters);
            fit(&mut self.perception.observed_fighters, fighters);
            fit(&mut self.perception.first_threats, fighters);
            fit(&mut self.perception.threats, 2 * fighters);
            fit(&mut self.perception.details, fighters * tables.details.len());
        }
    }
}
