//! A fight frame by frame, with all that a viewer draws.

mod cast;
mod shot;

use serde::Serialize;

use self::cast::Cast;
use self::shot::{Camera, Pool, Shared, Shot};
use super::Fight;
use crate::scenario::Record;
use crate::{Input, Project};

/// A recording of a [`Fight`]: poses, states, hit volumes, and every node's answer on every frame.
#[derive(Debug)]
pub struct Film {
    first: u64,
    pool: Pool,
    casts: Vec<Cast>,
    /// The cast of the frames to come.
    cast: usize,
    shots: Vec<Shot>,
    records: Vec<Record>,
    /// How much of the pool, the casts and the shots has been given out.
    given: [usize; 3],
}

/// A stretch of a [`Film`], up to its end. Its serialised form is for the viewer of the same release, and no other.
#[derive(Debug, Serialize)]
pub struct Reel<'a> {
    from: u64,
    pool: Vec<&'a Shared>,
    casts: &'a [Cast],
    frames: &'a [Shot],
    /// The events of those frames. They are not serialised.
    #[serde(skip)]
    pub records: &'a [Record],
}

impl Film {
    /// The most frames that a film of so many fighters holds.
    pub fn capacity(fighters: usize) -> u64 {
        500_000 / fighters.max(1) as u64
    }

    /// An empty film that starts at the fight's next frame. `project` is what the fight's content came from.
    pub fn new(fight: &Fight, project: &Project) -> Film {
        Film {
            first: fight.world().frame(),
            pool: Pool::new(),
            casts: vec![Cast::new(fight, project)],
            cast: 0,
            shots: Vec::new(),
            records: Vec::new(),
            given: [0; 3],
        }
    }

    /// Plays and records a frame, unless the fight is over or the film is [full](Film::capacity). Answers whether it did.
    pub fn step(&mut self, fight: &mut Fight) -> bool {
        self.step_with(fight, &[])
    }

    /// All of it.
    pub fn reel(&self) -> Reel<'_> {
        self.reel_from([0; 3])
    }

    pub(super) fn step_with(&mut self, fight: &mut Fight, inputs: &[Input]) -> bool {
        let fighters = fight.fighters().len();
        let mut camera = Camera::new(&mut self.pool, fighters);
        if self.shots.len() as u64 >= Film::capacity(fighters) || !fight.step_with(inputs, Some(&mut camera)) {
            return false;
        }
        self.shots.push(camera.develop(fight.world(), self.cast));
        self.records.extend(fight.records());
        true
    }

    pub(super) fn records(&self) -> &[Record] {
        &self.records
    }

    /// Drops the frames from the fight's next on, and takes the rest with the fight's present content.
    pub(super) fn cut(&mut self, fight: &Fight, project: &Project) {
        let (frame, cast) = (fight.world().frame(), Cast::new(fight, project));
        self.shots.truncate((frame - self.first) as usize);
        self.records.truncate(self.records.partition_point(|record| record.frame < frame));
        self.given[2] = self.given[2].min(self.shots.len());
        self.cast = self.casts.iter().position(|known| *known == cast).unwrap_or(self.casts.len());
        if self.cast == self.casts.len() {
            self.casts.push(cast);
        }
    }

    /// What has changed since the last call or, `afresh`, all of it.
    pub(super) fn changes(&mut self, afresh: bool) -> Reel<'_> {
        let given = std::mem::replace(&mut self.given, [self.pool.len(), self.casts.len(), self.shots.len()]);
        self.reel_from(if afresh { [0; 3] } else { given })
    }

    fn reel_from(&self, [pool, casts, shots]: [usize; 3]) -> Reel<'_> {
        let from = self.first + shots as u64;
        Reel {
            from,
            pool: self.pool[pool..].iter().collect(),
            casts: &self.casts[casts..],
            frames: &self.shots[shots..],
            records: &self.records[self.records.partition_point(|record| record.frame < from)..],
        }
    }
}
