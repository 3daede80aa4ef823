//! Encounters, scripts and tests, as plain data.

mod gauge;
mod record;
mod test;

pub use gauge::Gauge;
use indexmap::IndexSet;
pub(crate) use record::declared_events;
pub use record::{Field, Record};
use serde::{Deserialize, Serialize};
pub use test::Test;
pub(crate) use test::{Count, Expectation, Pattern, Wanted};

use crate::combat::{Arena, Command, MoveId, Tables};
use crate::world::FighterDef;
use crate::{Content, Control, Error, Name, Time, hash};

/// A fight, ready to be played by [`Fight`](crate::sim::Fight).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Encounter {
    /// Its name, or that of the test in which it is written.
    pub name: Name,
    /// The most frames that it lasts.
    pub frames: u64,
    /// Its walls and pillars.
    pub arena: Arena,
    /// Sorted by name, which is also the order of their ids.
    pub fighters: Vec<Entrant>,
}

impl Encounter {
    /// A hash of the encounter and of all the content that its fighters can use. It is for comparing within one process.
    pub fn fingerprint(&self, content: &Content) -> u64 {
        let definitions = &*content.0;
        let (mut characters, mut programs, mut played) = (IndexSet::new(), IndexSet::new(), Vec::new());
        for fighter in &self.fighters {
            let Some(id) = definitions.tables.find_character(&fighter.def.character) else { continue };
            characters.insert(id);
            programs.extend(fighter.def.control.program(id, definitions).ok().flatten());
            played.extend(fighter.scripted_moves(&definitions.tables));
        }
        let moves = definitions.usable_moves(characters.iter().copied(), programs.iter().copied(), played, true);
        let rules = &definitions.rules;
        let trees_of = |list: &std::ops::Range<usize>| {
            rules.all[list.clone()].iter().map(|it| (it.trigger, &it.program.tree)).collect::<Vec<_>>()
        };
        let moves: Vec<_> = moves
            .iter()
            .map(|&id| (&definitions.tables[id], &rules.of_move(id).requires, trees_of(&rules.of_move(id).rules)))
            .collect();
        let characters: Vec<_> = characters
            .iter()
            .map(|&id| (&definitions.tables[id], rules.of_character(id), trees_of(&rules.of_character(id).rules)))
            .collect();
        let trees: Vec<_> = programs.iter().map(|&index| &definitions.programs[index].tree).collect();
        hash::mix_text(0, &format!("{self:?} {characters:?} {trees:?} {moves:?}"))
    }

    /// The fighters that are not spawned as they are in the encounter as it was `written`.
    pub(crate) fn stand_ins(&self, written: Option<&Encounter>) -> impl Iterator<Item = &Entrant> {
        let written = written.map_or(&[][..], |it| &it.fighters);
        let index = move |name| written.binary_search_by_key(&name, |it| it.name);
        self.fighters.iter().filter(move |it| index(it.name).is_ok_and(|index| written[index].def != it.def))
    }
}

impl Entrant {
    /// Puts another character in its place, driven by that character's tree, which it must have.
    ///
    /// It keeps its place, team and time scale, and as much of its `start` as that character has room for.
    pub fn recast(&mut self, character: &str, content: &Content) -> Result<(), Error> {
        let id = content.0.tables.find_character(character).ok_or_else(|| Error::NoSuchCharacter(character.into()))?;
        if content.0.trees_of(id).own.is_none() {
            return Err(Error::NothingDrives(character.into()));
        }
        self.change_character(character, content);
        Ok(())
    }

    /// Has one of its character's `trees` drive it, in place of its script or its own tree.
    pub fn restyle(&mut self, tree: &str) {
        self.def.control = Control::Tree(tree.into());
        self.script.clear();
    }

    /// The tree that drives it, if that is not its character's own.
    pub(crate) fn style(&self) -> Option<Name> {
        if let Control::Tree(tree) = self.def.control { Some(tree) } else { None }
    }

    pub(crate) fn change_character(&mut self, character: &str, content: &Content) {
        let def = &mut self.def;
        (def.character, def.control) = (character.into(), Control::OwnTree);
        self.script.clear();
        let Some(id) = content.0.tables.find_character(character) else { return };
        let character = &content.0.tables[id];
        def.health = def.health.map(|health| health.min(character.stats.max_health.as_f32()));
        def.posture = def.posture.min(character.max_posture().as_f32());
        def.vars.retain(|(name, _)| character.find_var(name).is_some());
    }

    pub(crate) fn scripted_moves(&self, tables: &Tables) -> impl Iterator<Item = MoveId> {
        self.script
            .iter()
            .filter_map(|cue| if let Command::Play(name) = cue.command { tables.find_move(&name.text()) } else { None })
    }
}

/// A fighter of an encounter.
#[derive(Clone, Debug, PartialEq)]
pub struct Entrant {
    /// What events and tests call it.
    pub name: Name,
    /// How it is spawned.
    pub def: FighterDef,
    /// Its inputs, sorted by time.
    pub script: Vec<Cue>,
}

/// A line of a script.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cue {
    /// In world time.
    pub at: Time,
    /// What the fighter does.
    pub command: Command,
}
