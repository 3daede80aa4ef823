//! The content's moves and characters, looked up by id or by name.

use std::ops::Index;

use crate::Name;
use crate::combat::fighter::character::{Character, CharacterId};
use crate::combat::moves::hit::Hit;
use crate::combat::moves::{HitId, Move, MoveId};

/// The moves and characters of the content, each sorted by name.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tables {
    pub moves: Vec<Move>,
    pub characters: Vec<Character>,
    /// Every name that some character gives to a var or a meter, sorted.
    pub var_names: Vec<VarName>,
    /// What fighters see of one another besides the usual, because some expression asks for it.
    pub details: Vec<Detail>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct VarName {
    pub name: Name,
    /// The ids of the senses that the var hides from those who have it: of its own name, and of that after `target.`.
    pub hides: [Option<u32>; 2],
}

/// Something about a fighter that others see only if the content asks for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Detail {
    Var(Name),
    /// Degrees.
    Facing,
    MoveFrame,
    Launched,
    GuardBroken,
    Forced,
    MaxHealth,
    /// World frames until it can act again.
    Opening,
}

impl Tables {
    pub fn find_move(&self, name: &str) -> Option<MoveId> {
        self.moves.binary_search_by(|it| (*it.name.text()).cmp(name)).ok().map(|index| MoveId(index as u32))
    }

    pub fn find_hit(&self, name: &str, index: u8) -> Option<HitId> {
        self.find_move(name).filter(|&id| usize::from(index) < self[id].hits.len()).map(|id| id.hit(index))
    }

    pub fn find_character(&self, name: &str) -> Option<CharacterId> {
        self.characters.binary_search_by(|it| (*it.name.text()).cmp(name)).ok().map(|index| CharacterId(index as u32))
    }
}

impl Index<MoveId> for Tables {
    type Output = Move;
    fn index(&self, id: MoveId) -> &Move {
        &self.moves[id.0 as usize]
    }
}

impl Index<CharacterId> for Tables {
    type Output = Character;
    fn index(&self, id: CharacterId) -> &Character {
        &self.characters[id.0 as usize]
    }
}

impl Index<HitId> for Tables {
    type Output = Hit;

    fn index(&self, id: HitId) -> &Hit {
        &self[id.the_move].hits[usize::from(id.index)]
    }
}
