//! Saving and restoring a world: in memory for rollback, and as bytes for save games.
//!
//! The stored body is the `Serialize` form of [`Stored`] and of every type that it holds. Changing one of them
//! changes the format, which takes a new version and a migration; `tests/fixtures` has a file of each version.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::pace::Pace;
use super::pilot::{Driver, Pilot};
use super::{Content, Control, Definitions, Envelope, Error, State, StoreError, World};
use crate::brain::{Acts, Mind};
use crate::combat::{Arena, Fighter, Life, Pad};
use crate::hash;
use crate::tree::SavedState;

const ENVELOPE: Envelope = Envelope { kind: "snapshot", magic: b"RIPOSTEs", version: 1 };

/// All that affects a world's future.
#[derive(Clone, Debug)]
pub struct Snapshot {
    content: Content,
    state: State,
}

#[derive(Serialize, Deserialize)]
struct Stored<'a> {
    fingerprint: u64,
    fight: Fight<'a>,
    pace: Cow<'a, Pace>,
}

/// What the checksum covers. The pace is left out, because it depends on the game's frame rate.
#[derive(Serialize, Deserialize)]
struct Fight<'a> {
    seed: u64,
    arena: Cow<'a, Arena>,
    pilots: Vec<(Control, Cow<'a, [f64]>, StoredDriver)>,
    acts: Cow<'a, Acts>,
}

#[derive(Serialize, Deserialize)]
enum StoredDriver {
    Pad(Pad),
    Tree { digest: u64, state: SavedState, mind: Mind },
}

impl State {
    fn copy_from(&mut self, source: &State) {
        let State { seed, arena, pilots, acts, pace } = source;
        self.seed = *seed;
        self.arena.copy_from(arena);
        self.pilots.clone_from(pilots);
        self.acts.copy_from(acts);
        self.pace.copy_from(pace);
    }

    fn fight(&self, definitions: &Definitions) -> Fight<'_> {
        let pilots = self.pilots.iter().map(|pilot| {
            let driver = match &pilot.driver {
                Driver::Pad(pad) => StoredDriver::Pad(*pad),
                Driver::Tree { program, state, mind } => {
                    let program = &definitions.programs[*program];
                    let state = program.tree.save(state).expect("a pilot's state is made by its own program");
                    StoredDriver::Tree { digest: program.digest, state, mind: *mind }
                }
            };
            (pilot.control, Cow::Borrowed(&*pilot.vars), driver)
        });
        Fight {
            seed: self.seed,
            arena: Cow::Borrowed(&self.arena),
            pilots: pilots.collect(),
            acts: Cow::Borrowed(&self.acts),
        }
    }

    fn stored(&self, content: &Content) -> Stored<'_> {
        Stored { fingerprint: content.fingerprint(), fight: self.fight(&content.0), pace: Cow::Borrowed(&self.pace) }
    }
}

impl Stored<'_> {
    fn into_state(self, content: &Content) -> Result<State, StoreError> {
        let (Fight { seed, arena, pilots, acts }, definitions) = (self.fight, &*content.0);
        if self.fingerprint != content.fingerprint() {
            return Err(StoreError::OtherContent);
        } else if !arena.is_sound(&definitions.rules) || !self.pace.is_sound() || pilots.len() != arena.fighters.len() {
            return Err(StoreError::Corrupted(ENVELOPE.kind));
        }
        let pilots =
            pilots.into_iter().zip(&arena.fighters).map(|(pilot, fighter)| revive(pilot, fighter, definitions));
        let pilots = pilots.collect::<Result<_, _>>()?;
        Ok(State { seed, pilots, arena: arena.into_owned(), acts: acts.into_owned(), pace: self.pace.into_owned() })
    }
}

fn revive(
    pilot: (Control, Cow<[f64]>, StoredDriver),
    fighter: &Fighter,
    definitions: &Definitions,
) -> Result<Pilot, StoreError> {
    let ((control, vars, driver), corrupted) = (pilot, StoreError::Corrupted(ENVELOPE.kind));
    if fighter.life == Life::Gone {
        return Ok(Pilot::nobody());
    } else if vars.len() != definitions.casting(fighter.character).vars.len() || !vars.iter().all(|var| var.is_finite())
    {
        return Err(corrupted);
    }
    let driver = match driver {
        StoredDriver::Pad(pad) if pad.is_sound(&definitions.rules) => Driver::Pad(pad),
        StoredDriver::Pad(_) => return Err(corrupted),
        StoredDriver::Tree { digest, state, mind } => {
            let own = control.program(fighter.character, definitions).ok().flatten();
            let program =
                own.filter(|&own| definitions.programs[own].digest == digest).ok_or(StoreError::OtherContent)?;
            Driver::Tree {
                program,
                state: definitions.programs[program].tree.restore(&state).or(Err(corrupted))?,
                mind,
            }
        }
    };
    Ok(Pilot { control, vars: vars.into_owned(), driver })
}

impl Snapshot {
    /// The frame that a world plays next once it has restored this.
    pub fn frame(&self) -> u64 {
        self.state.arena.frame
    }

    /// Its stored form, which carries a format version and the content's fingerprint.
    pub fn to_bytes(&self) -> Vec<u8> {
        ENVELOPE.seal(&self.state.stored(&self.content))
    }

    /// Reads what [`Snapshot::to_bytes`] wrote, in this process or any other.
    pub fn from_bytes(bytes: &[u8], content: &Content) -> Result<Snapshot, StoreError> {
        Ok(Snapshot { state: ENVELOPE.open::<Stored>(bytes)?.into_state(content)?, content: content.clone() })
    }
}

impl World {
    /// Saves the world, between steps.
    pub fn snapshot(&self) -> Result<Snapshot, Error> {
        self.between_steps()?;
        Ok(Snapshot { content: self.content.clone(), state: self.state.clone() })
    }

    /// Saves the world over an older snapshot, reusing its buffers.
    pub fn snapshot_into(&self, snapshot: &mut Snapshot) -> Result<(), Error> {
        self.between_steps()?;
        if !Arc::ptr_eq(&snapshot.content.0, &self.content.0) {
            snapshot.content = self.content.clone();
        }
        snapshot.state.copy_from(&self.state);
        Ok(())
    }

    /// Puts the world back as it was saved, even in the middle of a step. It halts nothing and reports nothing.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        if Arc::ptr_eq(&snapshot.content.0, &self.content.0) {
            self.state.copy_from(&snapshot.state);
        } else {
            let other =
                Error::OtherContent { stored: snapshot.content.fingerprint(), current: self.content.fingerprint() };
            self.state = snapshot.state.stored(&snapshot.content).into_state(&self.content).or(Err(other))?;
        }
        self.events.clear();
        self.deciding = false;
        self.roster_changed();
        Ok(())
    }

    /// A hash of the fight so far. It is the same in every process and on every processor.
    pub fn checksum(&self) -> u64 {
        hash::of(&self.state.fight(&self.content.0))
    }
}
