//! A fight frame by frame, with all that a viewer draws.

mod page_frame;
mod scene;

use serde::Serialize;

use self::page_frame::{PageFrame, Pool, Shared};
use self::scene::PageScene;
use super::capture::{
    Focus, {self},
};
use super::frame::Frame;
use super::scene::Scene;
use super::{Fight, Playback};
use crate::scenario::Record;
use crate::world::Sources;
use crate::{Input, Project};

/// What a recording holds besides its fighters, in numbers on the page: about 50 MB of it.
const MOST_WEIGHT: usize = 10_000_000;
const EVENT_WEIGHT: usize = 20;
const PROJECTILE_WEIGHT: usize = 7;

/// A stretch of a fight for the viewer: poses, states, hit volumes, and every node's answer on every frame.
#[derive(Debug)]
pub struct Recording {
    first: u64,
    pool: Pool,
    scenes: Vec<PageScene>,
    /// The scene of the frames to come.
    scene: usize,
    frames: Vec<PageFrame>,
    /// With the misses.
    records: Vec<Record>,
    /// About how many numbers the pool and the projectiles take on the page.
    weight: usize,
    /// How much of the pool, the scenes and the shots has been given out.
    given: [usize; 3],
}

/// A stretch of a [`Recording`], up to its end. Its serialised form is for the viewer of the same release, and no other.
#[derive(Debug, Serialize)]
pub struct Chunk<'a> {
    from: u64,
    pool: Vec<&'a Shared>,
    scenes: &'a [PageScene],
    frames: &'a [PageFrame],
    /// The events and the misses of those frames. They are not serialised.
    #[serde(skip)]
    pub records: &'a [Record],
}

impl Recording {
    /// The most frames that a recording of so many fighters holds. A flood of events or projectiles fills it sooner.
    pub fn capacity(fighters: usize) -> u64 {
        500_000 / fighters.max(1) as u64
    }

    /// An empty recording that starts at the playback's next frame.
    pub fn new(playback: &Playback) -> Recording {
        Recording::starting(playback.next_frame(), &playback.scene, &playback.sources)
    }

    pub(super) fn starting(first: u64, scene: &Scene, sources: &Sources) -> Recording {
        let scenes = vec![PageScene::new(scene, sources)];
        Recording {
            first,
            pool: Pool::new(),
            scenes,
            scene: 0,
            frames: Vec::new(),
            records: Vec::new(),
            weight: 0,
            given: [0; 3],
        }
    }

    /// Plays and records a frame, unless the fight is over or the recording is [full](Recording::capacity). Returns whether it did.
    pub fn step(&mut self, playback: &mut Playback) -> bool {
        let has_room = self.has_room(playback.scene.roles.len());
        has_room && playback.capture(Focus::Everyone).map(|frame| self.push(frame)).is_some()
    }

    /// All of it.
    pub fn chunk(&self) -> Chunk<'_> {
        self.chunk_from([0; 3])
    }

    pub(super) fn step_with(&mut self, fight: &mut Fight, inputs: &[Input]) -> bool {
        let has_room = self.has_room(fight.fighters().len());
        has_room && capture::capture(fight, inputs, Focus::Everyone).map(|frame| self.push(&frame)).is_some()
    }

    pub(super) fn has_room(&self, fighters: usize) -> bool {
        (self.frames.len() as u64) < Recording::capacity(fighters)
            && self.weight + EVENT_WEIGHT * self.records.len() < MOST_WEIGHT
    }

    fn push(&mut self, frame: &Frame) {
        let pooled = self.pool.len();
        self.frames.push(PageFrame::new(frame, (self.scene, &self.scenes[self.scene]), &mut self.pool));
        self.weight += self.pool[pooled..].iter().map(Shared::weight).sum::<usize>();
        self.weight += PROJECTILE_WEIGHT * frame.projectiles.len();
        self.records.extend_from_slice(&frame.notes);
        self.records.extend_from_slice(&frame.records);
    }

    pub(super) fn events(&self) -> impl Iterator<Item = &Record> + Clone {
        self.records.iter().filter(|record| !["missed", "changed"].contains(&record.event))
    }

    /// Drops the frames from the fight's next on, and takes the rest with the fight's present content.
    pub(super) fn cut(&mut self, fight: &Fight, project: &Project) {
        let (frame, scene) = (fight.world().frame(), PageScene::new(&Scene::of(fight), &project.sources));
        let dropped = self.frames.drain(self.frames.len().min((frame - self.first) as usize)..);
        self.weight -= PROJECTILE_WEIGHT * dropped.map(|page_frame| page_frame.projectiles()).sum::<usize>();
        self.records.truncate(self.records.partition_point(|record| record.frame < frame));
        self.given[2] = self.given[2].min(self.frames.len());
        self.scene = self.scenes.iter().position(|known| *known == scene).unwrap_or(self.scenes.len());
        if self.scene == self.scenes.len() {
            self.scenes.push(scene);
        }
    }

    /// What has changed since the last call or, `afresh`, all of it.
    pub(super) fn changes(&mut self, afresh: bool) -> Chunk<'_> {
        let given = std::mem::replace(&mut self.given, [self.pool.len(), self.scenes.len(), self.frames.len()]);
        self.chunk_from(if afresh { [0; 3] } else { given })
    }

    fn chunk_from(&self, [pool, scenes, frames]: [usize; 3]) -> Chunk<'_> {
        let from = self.first + frames as u64;
        Chunk {
            from,
            pool: self.pool[pool..].iter().collect(),
            scenes: &self.scenes[scenes..],
            frames: &self.frames[frames..],
            records: &self.records[self.records.partition_point(|record| record.frame < from)..],
        }
    }
}
