//! Makes a recording of what a running game has kept.

use std::collections::{BTreeSet, HashMap};

use indexmap::IndexMap;

use super::frames::Encoder;
use super::header::check_size;
use super::{Made, Replay};
use crate::combat::MoveId;
use crate::scenario::Record;
use crate::sim::capture::{Capture, Focus};
use crate::sim::cast::{Cast, Member};
use crate::sim::misses::Misses;
use crate::sim::scene::Scene;
use crate::{Error, World};

const MOST_FIGHTERS: u64 = 20_000;

impl World {
    /// What [`World::record`] has kept, for `riposte run --replay`. It plays those frames again, so it takes a while.
    ///
    /// A fighter is called by its character, with a number if several have the same.
    pub fn recording(&self) -> Result<Replay, Error> {
        let (frames, cast) = (self.recorded_frames()?, self.recorded_cast()?);
        let (mut encoder, mut misses) = (Encoder::new(cast.members.len()), Misses::default());
        self.replay_journal(|world, play| {
            let mut capture = Capture::new(Focus::Everyone);
            play(world, Some(&mut capture));
            let mut frame = capture.into_frame(world, &cast, &mut misses);
            frame.records.extend(world.events().iter().map(|event| Record::new(event, |id| cast.name(id))));
            frame.records.extend(
                (world.frame() == frames.end).then(|| Record::finished(frames.end - 1, None, world.checksum())),
            );
            encoder.write(frame)
        })?;
        let made = Made {
            encounter: "a running game".into(),
            seed: self.seed(),
            inputs: Vec::new(),
            of_game_from: Some(frames.start),
        };
        Replay::seal(&self.content().0.sources, made, Scene::new(&cast, self), encoder)
    }

    /// Everyone who is present in any of those frames.
    fn recorded_cast(&self) -> Result<Cast, Error> {
        let (mut members, mut played) = (IndexMap::new(), BTreeSet::new());
        self.replay_journal(|world, play| {
            play(world, None);
            for it in world.fighters() {
                members.entry((it.id(), it.state.character)).or_insert_with(|| Member::new(it.character(), it));
                played.extend(it.state.active_move().map(|active| active.id.0));
            }
            check_size("the number of fighters in a recording", members.len() as u64, MOST_FIGHTERS)
        })?;
        if members.is_empty() {
            return Err(Error::NotRecorded);
        }
        let (mut members, mut counts): (Vec<_>, HashMap<_, [u32; 2]>) =
            (members.into_values().collect(), HashMap::new());
        members.iter().for_each(|it| counts.entry(it.character).or_default()[0] += 1);
        for member in &mut members {
            let [all, so_far] = counts.entry(member.character).or_default();
            *so_far += 1;
            if *all > 1 {
                member.name = format!("{}#{so_far}", member.name).as_str().into();
            }
        }
        members.sort_by_key(|it| it.name);
        Ok(Cast::new(members, self.content(), &played.into_iter().map(MoveId).collect::<Vec<_>>()))
    }
}
