//! Saving and restoring a world, in memory for rollback and as bytes for save games; and swapping its content.

use std::sync::Arc;

use super::{Content, Error, Stage, State, StoreError, World, store};
use crate::combat::{Fighter, FighterId, Life};
use crate::world::rule_scratch::RuleScratch;
use crate::world::sleep::Sleep;

/// All that affects a world's future.
#[derive(Clone, Debug)]
pub struct Snapshot {
    content: Content,
    state: State,
    /// The fingerprint of the content that the world ran, which bytes may have been read against another.
    saved_with: u64,
}

impl Snapshot {
    /// The frame that a world plays next once it has restored this.
    pub fn frame(&self) -> u64 {
        self.state.combat.frame
    }

    /// Whether the world that was saved ran the same moves, trees, actions and characters as `content` has.
    pub fn was_saved_with(&self, content: &Content) -> bool {
        self.saved_with == content.fingerprint()
    }

    /// Its stored form, which every later release opens.
    pub fn to_bytes(&self) -> Vec<u8> {
        store::to_bytes(&self.state, &self.content)
    }

    /// Reads what [`Snapshot::to_bytes`] wrote. If `content` has been edited since, the rules of [`World::reload`] apply.
    pub fn from_bytes(bytes: &[u8], content: &Content) -> Result<Snapshot, StoreError> {
        let (state, saved_with) = store::from_bytes(bytes, content)?;
        Ok(Snapshot { content: content.clone(), state, saved_with })
    }
}

impl World {
    /// Saves the world, between steps.
    pub fn snapshot(&self) -> Result<Snapshot, Error> {
        self.between_steps()?;
        Ok(Snapshot {
            content: self.content.clone(),
            state: self.state.clone(),
            saved_with: self.content.fingerprint(),
        })
    }

    /// Saves the world over an older snapshot, reusing its buffers.
    pub fn snapshot_into(&self, snapshot: &mut Snapshot) -> Result<(), Error> {
        self.between_steps()?;
        if !Arc::ptr_eq(&snapshot.content.0, &self.content.0) {
            snapshot.content = self.content.clone();
        }
        snapshot.state.copy_from(&self.state);
        snapshot.saved_with = self.content.fingerprint();
        Ok(())
    }

    /// Puts the world back as it was saved, even in the middle of a step. It halts nothing and reports nothing.
    ///
    /// The world keeps its content. A snapshot of other content is taken by the rules of [`World::reload`].
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        let is_own = Arc::ptr_eq(&snapshot.content.0, &self.content.0);
        let converted =
            (!is_own).then(|| store::convert(&snapshot.state, &snapshot.content, &self.content)).transpose()?;
        let (now, then) = (&self.state.combat, &converted.as_ref().unwrap_or(&snapshot.state).combat);
        // A save from another course of the game may have given the same id to someone else.
        let identity = |it: &Fighter| (it.side, it.character, it.home, it.puppet.is_some());
        let is_same = |a: &Fighter, b: &Fighter| identity(a) == identity(b);
        let ended = now
            .fighters
            .iter()
            .filter(|it| it.life != Life::Gone && !then.get(it.id()).is_some_and(|other| is_same(it, other)));
        self.ended.clear();
        self.ended.extend(ended.map(Fighter::id));
        let is_recast = self.ended.iter().any(|&who| then.get(who).is_some());
        let goes_back = then.frame <= now.frame && snapshot.state.seed == self.state.seed && !is_recast;
        match converted {
            Some(state) => self.state = state,
            None => self.state.copy_from(&snapshot.state),
        }
        self.note_jump(goes_back);
        self.watched.forget_ticks();
        self.contacts.clear();
        self.events.clear();
        self.stage = Stage::Between;
        self.scratch.abandon_step();
        self.roster_changed();
        Ok(())
    }

    /// The fighters that the latest [`World::restore`] took away. Forget their ids: a rollback has to give the same ids
    /// again, so one of these may find someone else, now or after a later spawn.
    pub fn ended_by_restore(&self) -> &[FighterId] {
        &self.ended
    }

    /// Runs `content` from the next step on.
    ///
    /// Fighters keep their place, health, vars and current move. A tree keeps its place if only its values have changed;
    /// if its shape has, it is halted and starts again. It is refused if the content lacks the character or the tree of
    /// someone present.
    pub fn reload(&mut self, content: &Content) -> Result<(), Error> {
        self.between_steps()?;
        let mut converted = store::convert(&self.state, &self.content, content)?;
        let (old, new) = (&self.content.0.programs, &content.0.programs);
        let must_clean_up = |&slot: &usize| {
            let [before, after] = [&self.state, &converted].map(|state| state.controllers[slot].program());
            before.is_some_and(|it| old[it].cleans_up && after.is_none_or(|after| new[after].shape != old[it].shape))
        };
        // A `finally` can run only in the tree that is being replaced.
        let halted: Vec<_> = (0..converted.controllers.len()).filter(must_clean_up).collect();
        if !halted.is_empty() {
            halted.into_iter().for_each(|slot| self.halt_tree(slot));
            converted = store::convert(&self.state, &self.content, content)?;
        }
        (self.state, self.content) = (converted, content.clone());
        (self.rule_scratch, self.sleep) = (RuleScratch::new(&content.0.rules), Sleep::new(&content.0.programs));
        self.note_jump(false);
        self.watched.forget_ticks();
        self.roster_changed();
        Ok(())
    }

    /// A hash of the state of the fight. It is the same in every process and on every processor, and allocates nothing.
    pub fn checksum(&self) -> u64 {
        store::checksum(&self.state, &self.content.0)
    }
}
