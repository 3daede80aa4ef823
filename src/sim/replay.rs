//! A fight, stored whole: its files, its seed, its inputs, and a trace to tell where a replay goes another way.

use serde::{Deserialize, Serialize};

use super::Fight;
use crate::load::{LoadError, Loader, NotFound, Sources};
use crate::scenario::{Cue, Encounter};
use crate::world::Envelope;
use crate::{Name, Project, StoreError, hash};

const ENVELOPE: Envelope = Envelope { kind: "replay", magic: b"RIPOSTEr", version: 1 };

/// A self-contained log of one fight.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Replay {
    sources: Sources,
    encounter: Name,
    seed: u64,
    /// Each fighter's name, its character and its inputs.
    fighters: Vec<(Name, Name, Vec<Cue>)>,
    /// For each frame, a hash of what could be seen of it.
    trace: Vec<u32>,
}

/// Why a replay cannot be played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ReplayError {
    #[error("the content in the replay does not load:\n{0}")]
    Content(#[from] LoadError),
    #[error(transparent)]
    Missing(#[from] NotFound),
    #[error("the replay's inputs do not fit the content: {0}")]
    Inputs(#[from] crate::Error),
}

/// The latest frame's events, and where it left everyone. It rests on no internal layout, so edited content that
/// plays the same gives the same trace.
fn seen(fight: &Fight) -> u32 {
    let events: Vec<_> = fight.world().events().iter().map(|event| (event.who, event.kind)).collect();
    let fighters: Vec<_> = fight
        .world()
        .fighters()
        .map(|it| (it.position(), it.facing(), it.health(), it.posture(), it.combo()))
        .collect();
    hash::of(&(events, fighters, fight.ending().is_some())) as u32
}

impl Replay {
    /// Plays one of the project's encounters, and logs it. Its scripts may have been changed, and its fighters recast.
    pub fn record(project: &Project, encounter: &Encounter, seed: u64) -> Result<Replay, crate::Error> {
        let mut fight = Fight::new(&project.content, encounter, seed)?;
        let trace = std::iter::from_fn(|| fight.step().then(|| seen(&fight))).collect();
        let fighters = encounter.fighters.iter().map(|it| (it.name, it.def.character, it.script.clone())).collect();
        Ok(Replay { sources: (*project.sources).clone(), encounter: encounter.name, seed, fighters, trace })
    }

    /// Its stored form, which carries a format version.
    pub fn to_bytes(&self) -> Vec<u8> {
        ENVELOPE.seal(self)
    }

    /// Reads what [`Replay::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Replay, StoreError> {
        ENVELOPE.open(bytes)
    }

    /// The seed of the fight.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Loads the files that it holds.
    pub fn project(&self) -> Result<Project, ReplayError> {
        Ok(Loader::reload(&self.sources)?)
    }

    /// Its encounter in `project`, with the logged inputs. That is its own project, or a later state of those files.
    pub fn encounter(&self, project: &Project) -> Result<Encounter, ReplayError> {
        let mut encounter = project.encounter(Some(&self.encounter))?.clone();
        for fighter in &mut encounter.fighters {
            if let Ok(index) = self.fighters.binary_search_by_key(&fighter.name, |(name, ..)| *name) {
                let (_, character, script) = &self.fighters[index];
                if *character != fighter.def.character {
                    fighter.recast(character);
                }
                fighter.script.clone_from(script);
            }
        }
        Ok(encounter)
    }

    /// Plays it in `project`, and answers the first frame that differs from the log.
    pub fn divergence(&self, project: &Project) -> Result<Option<u64>, ReplayError> {
        let mut fight = Fight::new(&project.content, &self.encounter(project)?, self.seed)?;
        let same = self.trace.iter().take_while(|&&logged| fight.step() && seen(&fight) == logged).count();
        Ok((same < self.trace.len() || fight.ending().is_none()).then_some(same as u64))
    }
}
