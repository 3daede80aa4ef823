//! Loaded content: immutable, and shared by any number of worlds and threads.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use indexmap::IndexSet;

use crate::Name;
use crate::brain::{Leaf, Program, Task, Var};
use crate::combat::{CharacterId, MoveId, Tables};
use crate::tree::View;

/// Moves, characters and compiled trees. Cloning it copies a pointer.
#[derive(Clone)]
pub struct Content(pub(crate) Arc<Definitions>);

/// Loads the files of some content again, with this text for the built-in trees.
pub(crate) type Reload = dyn Fn(&str) -> Option<Content> + Send + Sync + RefUnwindSafe + UnwindSafe;

#[derive(Default)]
pub(crate) struct Definitions {
    pub tables: Tables,
    /// By character.
    pub character_trees: Vec<CharacterTrees>,
    pub programs: Vec<Program>,
    pub fingerprint: u64,
    /// What snapshots of format 1 carry. It also covers the parameters of built-in trees that nothing calls.
    pub format_1_fingerprint: u64,
    pub with_built_in_trees: Option<Box<Reload>>,
}

/// What a character has to do with trees.
#[derive(Debug, Default)]
pub(crate) struct CharacterTrees {
    /// Sorted by name.
    pub vars: Vec<Var>,
    /// The program of its `tree`.
    pub own: Option<usize>,
    /// Every program compiled for it: its own, and those that encounters give it.
    pub programs: Vec<usize>,
}

impl CharacterTrees {
    pub fn find_var(&self, name: &str) -> Option<usize> {
        self.vars.binary_search_by(|var| (*var.name.text()).cmp(name)).ok()
    }
}

impl Definitions {
    pub fn trees_of(&self, character: CharacterId) -> &CharacterTrees {
        &self.character_trees[character.0 as usize]
    }

    /// What a player of this character can start besides its attack: its `moves`, and then those that its trees start.
    pub fn other_moves(&self, id: CharacterId) -> IndexSet<MoveId> {
        let nodes = self.trees_of(id).programs.iter().flat_map(|&index| self.programs[index].tree.views());
        let in_trees = nodes.filter_map(|view| match view {
            View::Leaf(Leaf::Task(Task::Play { the_move, .. }) | Leaf::Task(Task::Chain { start: the_move, .. })) => {
                Some(*the_move)
            }
            _ => None,
        });
        let character = &self.tables[id];
        character.moves.iter().copied().chain(in_trees).filter(|&it| Some(it) != character.attack).collect()
    }

    /// Every move that these characters and programs can start or chain into, and the same for the moves that are `played`.
    pub fn usable_moves(
        &self,
        characters: impl Iterator<Item = CharacterId>,
        programs: impl Iterator<Item = usize>,
        played: Vec<MoveId>,
    ) -> IndexSet<MoveId> {
        let own = characters.map(|id| &self.tables[id]).flat_map(|it| {
            it.attack.into_iter().chain(it.counter.map(|def| def.the_move)).chain(it.moves.iter().copied())
        });
        let in_trees = programs.flat_map(|index| self.programs[index].tree.views()).filter_map(|view| match view {
            View::Leaf(Leaf::Task(Task::Play { the_move, .. }) | Leaf::Task(Task::Chain { start: the_move, .. })) => {
                Some(*the_move)
            }
            View::Leaf(Leaf::Task(Task::Counter(instead))) => *instead,
            _ => None,
        });
        let mut moves = IndexSet::new();
        for start in own.chain(in_trees).chain(played) {
            let mut next = Some(start);
            while let Some(id) = next.filter(|&id| moves.insert(id)) {
                next = self.tables[id].next;
            }
        }
        moves
    }

    pub fn find_program(&self, character: CharacterId, wanted: impl Fn(&Program) -> bool) -> Option<usize> {
        self.trees_of(character).programs.iter().copied().find(|&index| wanted(&self.programs[index]))
    }
}

impl Content {
    /// A hash of the moves, trees, actions and characters. Comments, layout, encounters and tests do not change it.
    pub fn fingerprint(&self) -> u64 {
        self.0.fingerprint
    }

    /// The names of its characters, sorted.
    pub fn characters(&self) -> impl Iterator<Item = Name> {
        self.0.tables.characters.iter().map(|character| character.name)
    }
}

impl std::fmt::Debug for Content {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Content({:016x})", self.fingerprint())
    }
}
