//! Lets a game watch fighters.

use super::watched::{Answers, Watched};
use super::{Error, Watcher, World};
use crate::combat::FighterId;
use crate::tree::{NodeId, Status};

impl Watcher for Watched {
    fn watches(&self, who: FighterId) -> bool {
        self.find(who).is_ok()
    }

    fn answered(&mut self, who: FighterId, node: NodeId, status: Status, explain: &mut dyn FnMut() -> String) {
        self.find(who).into_iter().for_each(|index| self.0[index].1.push((node, status, explain())));
    }
}

impl World {
    /// Starts or stops keeping what the fighter's tree does, for [`World::why`]. It changes nothing in the fight.
    pub fn watch(&mut self, who: FighterId, is_on: bool) -> Result<(), Error> {
        self.present(who)?;
        match (self.watched.find(who), is_on) {
            (Err(index), true) => self.watched.0.insert(index, (who, Answers::new())),
            (Ok(index), false) => _ = self.watched.0.remove(index),
            _ => {}
        }
        Ok(())
    }

    pub(crate) fn latest_tick(&self, who: FighterId) -> Result<&Answers, Error> {
        self.present(who)?;
        self.watched.find(who).map(|index| &self.watched.0[index].1).or(Err(Error::NotWatched))
    }
}
