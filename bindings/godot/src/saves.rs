//! Snapshots and saves, which also say which node stands for each fighter.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use godot::prelude::*;
use riposte::{FighterId, Name, Snapshot, World};

use crate::member::Member;
use crate::stage::Stage;
use crate::values::Problem;
use crate::{events, frame};

/// A save is this line, a line of JSON with each fighter's id by its key, and the snapshot's own bytes.
const MAGIC: &[u8] = b"riposte godot save 1";

/// The whole state of a fight, in memory, for rollback. `RiposteWorld.snapshot` makes one.
#[derive(GodotClass, Clone)]
#[class(no_init, base = RefCounted)]
pub struct RiposteSnapshot {
    snapshot: Snapshot,
    ids: BTreeMap<String, u64>,
}

impl RiposteSnapshot {
    pub fn take(stage: &Stage) -> Result<RiposteSnapshot, Problem> {
        refuse_mid_frame(stage)?;
        frame::take_the_games_moves(stage);
        let mut ids = BTreeMap::new();
        for (who, member) in stage.members() {
            if ids.insert(member.key(&stage.node), who.to_bits()).is_some() {
                return Err(format!("two fighters have the `save_key` `{}`", member.key(&stage.node)).into());
            }
        }
        Ok(RiposteSnapshot { snapshot: stage.with(|world| world.snapshot())?, ids })
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>, Problem> {
        Ok([MAGIC, &serde_json::to_vec(&self.ids)?, &self.snapshot.to_bytes()].join(&b'\n'))
    }

    pub fn from_bytes(bytes: &[u8], stage: &Stage) -> Result<RiposteSnapshot, Problem> {
        let mut lines = bytes.splitn(3, |&byte| byte == b'\n');
        let (Some(MAGIC), Some(ids), Some(snapshot)) = (lines.next(), lines.next(), lines.next()) else {
            return Err("these bytes are not what `save` returns, or they are cut short".into());
        };
        let ids = serde_json::from_slice(ids).map_err(|error| format!("the save is damaged: {error}"))?;
        let content = stage.with(|world| Ok(world.content().clone()))?;
        Ok(RiposteSnapshot { snapshot: Snapshot::from_bytes(snapshot, &content)?, ids })
    }

    /// Each saved fighter with its key and its character.
    fn cast(&self, stage: &Stage) -> Result<Vec<(&String, FighterId, Name)>, Problem> {
        let mut trial = stage.with(|world| Ok(World::new(world.content(), 0)))?;
        trial.restore(&self.snapshot)?;
        let keys: HashMap<_, _> = self.ids.iter().map(|(key, id)| (*id, key)).collect();
        let cast = trial.fighters().map(|it| Some((*keys.get(&it.id().to_bits())?, it.id(), it.character())));
        Ok(cast.collect::<Option<_>>().ok_or("the save is damaged: one of its fighters has no key")?)
    }

    pub fn restore(&self, stage: &Stage) -> Result<(), Problem> {
        refuse_mid_frame(stage)?;
        let cast = self.cast(stage)?;
        let present = || -> HashMap<(String, Name), Rc<Member>> {
            let entry = |(who, it): (_, Rc<Member>)| {
                Some(((it.key(&stage.node), stage.read(who, |it| it.character())?), it.clone()))
            };
            stage.members().filter_map(entry).collect()
        };
        let before = present();
        for &(key, _, character) in cast.iter().filter(|it| !before.contains_key(&(it.0.clone(), it.2))) {
            stage.emit(&stage.node, "fighter_needed", || vec![key.to_variant(), character.as_str().to_variant()]);
        }
        stage.settle();
        let present = present();
        let seats = cast.into_iter().map(|(key, who, character)| match present.get(&(key.clone(), character)) {
            Some(member) => Ok((who, member)),
            None => Err(format!(
                "the save has a `{character}` with the key `{key}`, and the scene has none; add it on `fighter_needed`"
            )),
        });
        let seats = seats.collect::<Result<Vec<_>, _>>()?;

        stage.with(|world| world.restore(&self.snapshot))?;
        stage.volumes.take();
        stage.jumps.set(stage.jumps.get() + 1);
        let all: Vec<_> = stage.members().map(|(_, member)| member).collect();
        all.iter().for_each(|member| stage.vacate(member));
        for &(who, member) in &seats {
            stage.seat(member, who);
            stage.read(who, |it| (it.position(), it.facing())).into_iter().for_each(|placement| member.jump(placement));
        }
        for member in all.iter().filter(|it| it.seat.get().is_none()) {
            member.body().into_iter().for_each(|mut body| body.node.queue_free());
            member.halt_actions();
        }
        frame::show(stage, false, 0.0);
        seats.iter().for_each(|(who, member)| events::announce_actions(stage, *who, member));
        Ok(())
    }
}

pub fn refuse_mid_frame(stage: &Stage) -> Result<(), Problem> {
    if stage.is_mid_frame.get() { Err("a frame is half played; use `call_deferred`".into()) } else { Ok(()) }
}
