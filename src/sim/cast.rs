//! Who takes part in a recorded fight, and what each is called.

use std::collections::HashMap;

use super::rule_outline::shown_rules;
use crate::combat::{CharacterId, FighterId, MoveId};
use crate::{Content, FighterView, Name};

#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    pub name: Name,
    pub id: FighterId,
    pub character: CharacterId,
    pub team: Option<Name>,
    pub program: Option<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct Cast {
    /// Sorted by name.
    pub members: Vec<Member>,
    indices: HashMap<(FighterId, CharacterId), usize>,
    names: HashMap<FighterId, Name>,
    shown_rules: HashMap<CharacterId, Vec<usize>>,
}

impl Member {
    pub fn new(name: Name, it: FighterView) -> Member {
        Member { name, id: it.id(), character: it.state.character, team: it.team(), program: it.program_index() }
    }
}

impl Cast {
    /// `played` has the moves that scripts or a game start.
    pub fn new(members: Vec<Member>, content: &Content, played: &[MoveId]) -> Cast {
        Cast {
            indices: members.iter().enumerate().map(|(index, it)| ((it.id, it.character), index)).collect(),
            names: members.iter().map(|it| (it.id, it.name)).collect(),
            shown_rules: shown_rules(content, members.iter().map(|it| it.character).collect(), played),
            members,
        }
    }

    pub fn index_of(&self, it: FighterView) -> Option<usize> {
        self.indices.get(&(it.id(), it.state.character)).copied()
    }

    /// An event may name someone who left before the recording began.
    pub fn name(&self, id: FighterId) -> Name {
        self.names.get(&id).copied().unwrap_or_else(|| "someone".into())
    }

    /// The indices of the rules that the viewer lists for a character.
    pub fn shown_rules(&self, character: CharacterId) -> &[usize] {
        self.shown_rules.get(&character).map_or(&[], |it| it)
    }
}
