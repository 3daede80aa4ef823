//! Loaded content: immutable, and shared by any number of worlds and threads.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use indexmap::IndexSet;

use super::sources::Sources;
use crate::brain::{Leaf, Program, Rules, Task};
use crate::combat::{CharacterId, MoveId, Requirements, Tables};
use crate::tree::View;
use crate::{Data, Name};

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
    pub rules: Rules,
    pub fingerprint: u64,
    /// What snapshots of format 1 carry. It also covers the parameters of built-in trees that nothing calls.
    pub format_1_fingerprint: u64,
    pub sources: Arc<Sources>,
    pub with_built_in_trees: Option<Box<Reload>>,
}

/// What a character has to do with trees.
#[derive(Debug, Default)]
pub(crate) struct CharacterTrees {
    /// The program of its `tree`.
    pub own: Option<usize>,
    /// Every program compiled for it: its own, and those that encounters give it.
    pub programs: Vec<usize>,
}

impl Definitions {
    /// What an [`Actor`](crate::combat::Actor) needs of the content.
    #[inline]
    pub fn for_actors(&self) -> (&Tables, &dyn Requirements) {
        (&self.tables, &self.rules)
    }

    /// Every move that a fighter of this character can be seen to perform, when its script plays those in `played`.
    pub fn moves_of(&self, id: CharacterId, played: Vec<MoveId>) -> IndexSet<MoveId> {
        self.usable_moves([id].into_iter(), self.trees_of(id).programs.iter().copied(), played, false)
    }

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

    /// Every move that these characters and programs can start, force or go on to, and the same for the moves that are
    /// `played`. Those that they force on their targets count only `with_targets`.
    pub fn usable_moves(
        &self,
        characters: impl Iterator<Item = CharacterId>,
        programs: impl Iterator<Item = usize>,
        played: Vec<MoveId>,
        with_targets: bool,
    ) -> IndexSet<MoveId> {
        let started_by = |program: &Program| {
            let started = program.tree.views().filter_map(|view| match view {
                View::Leaf(Leaf::Task(Task::Play { the_move, .. } | Task::Chain { start: the_move, .. })) => {
                    Some(*the_move)
                }
                View::Leaf(Leaf::Task(Task::ForceMove { the_move, on_target })) if with_targets || !on_target => {
                    Some(*the_move)
                }
                View::Leaf(Leaf::Task(Task::Counter(instead))) => *instead,
                _ => None,
            });
            started.collect::<Vec<_>>()
        };
        let by_rules = |rules: &std::ops::Range<usize>| {
            self.rules.all[rules.clone()].iter().flat_map(|it| started_by(&it.program))
        };
        let mut moves: IndexSet<_> = played.into_iter().collect();
        for id in characters {
            let it = &self.tables[id];
            moves.extend(
                it.attack.into_iter().chain(it.counter.map(|def| def.the_move)).chain(it.moves.iter().copied()),
            );
            moves.extend(by_rules(&self.rules.of_character(id).rules));
        }
        moves.extend(programs.flat_map(|index| started_by(&self.programs[index])));
        let mut done = 0;
        while let Some(&id) = moves.get_index(done) {
            moves.extend(self.tables[id].next.into_iter().chain(self.tables[id].followed_by));
            moves.extend(by_rules(&self.rules.of_move(id).rules));
            done += 1;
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

    /// The `data` of the move of that name.
    pub fn move_data(&self, name: &str) -> Option<&Data> {
        self.0.tables.find_move(name).map(|id| &self.0.tables[id].data)
    }

    /// The `data` of the character of that name.
    pub fn character_data(&self, name: &str) -> Option<&Data> {
        self.0.tables.find_character(name).map(|id| &self.0.tables[id].data)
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
