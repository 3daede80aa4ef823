//! Steps through a fight for display, whether it is played now or read from a replay.

use std::sync::Arc;

use super::Fight;
use super::capture::{
    Focus, {self},
};
use super::frame::{Frame, State};
use super::replay::Decoder;
use super::scene::Scene;
use crate::scenario::{Encounter, Field, Gauge, Record};
use crate::world::Sources;
use crate::{Error, Name, Project};

/// The frames of a fight in order, for a timeline, a [`Why`](super::Why) or a recording.
#[derive(Debug)]
pub struct Playback {
    encounter: Name,
    seed: u64,
    pub(super) scene: Scene,
    pub(super) sources: Arc<Sources>,
    origin: Origin,
    /// The characters that were put in others' places.
    stand_ins: Vec<Name>,
    next_frame: u64,
    /// The latest.
    frame: Frame,
}

#[derive(Debug)]
pub(super) enum Origin {
    Played(Box<Fight>),
    Recorded(Box<Decoder>),
}

/// How one fighter fares.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Standing {
    pub name: Name,
    pub health: f64,
    pub max_health: f64,
    pub is_alive: bool,
}

impl Playback {
    /// Plays an encounter by today's rules. [`Replay::playback`](super::Replay::playback) shows a recorded one.
    pub fn new(project: &Project, encounter: &Encounter, seed: u64) -> Result<Playback, Error> {
        let fight = Fight::new(&project.content, encounter, seed)?;
        let stand_ins = encounter
            .stand_ins(project.encounter(Some(&encounter.name)).ok())
            .map(|it| it.style().unwrap_or(it.def.character));
        Ok(Playback::of(
            (encounter.name, seed, stand_ins.collect()),
            Scene::of(&fight),
            project.sources.clone(),
            Origin::Played(fight.into()),
        ))
    }

    pub(super) fn of(
        (encounter, seed, stand_ins): (Name, u64, Vec<Name>),
        scene: Scene,
        sources: Arc<Sources>,
        origin: Origin,
    ) -> Playback {
        Playback { encounter, seed, scene, sources, origin, stand_ins, next_frame: 0, frame: Frame::default() }
    }

    pub(super) fn starting_at(self, next_frame: u64) -> Playback {
        Playback { next_frame, ..self }
    }

    /// The name of the encounter.
    pub fn encounter(&self) -> Name {
        self.encounter
    }

    /// The seed of the fight.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The file that the content was loaded from.
    pub fn file(&self) -> &str {
        self.sources.root()
    }

    /// The overrides that the content was loaded with.
    pub fn overrides(&self) -> &[String] {
        &self.sources.overrides
    }

    /// The characters or the styles that were put in the places of those that the encounter names.
    pub fn stand_ins(&self) -> &[Name] {
        &self.stand_ins
    }

    /// The fighters' names, sorted.
    pub fn fighters(&self) -> Vec<Name> {
        self.scene.roles.iter().map(|role| role.name).collect()
    }

    /// The number of the frame that the next step shows.
    pub fn next_frame(&self) -> u64 {
        self.next_frame
    }

    /// Goes on by a frame, unless the fight is over. Returns whether it did.
    pub fn step(&mut self) -> bool {
        self.capture(Focus::Nobody).is_some()
    }

    /// The events of the latest frame, with `finished` if it was the last.
    pub fn records(&self) -> &[Record] {
        &self.frame.records
    }

    /// Whether the latest frame was the last.
    pub fn is_over(&self) -> bool {
        self.frame.is_last()
    }

    /// The gauge's value after the latest frame. It is `None` in a recorded fight, which holds no world to ask.
    pub fn read(&mut self, gauge: &Gauge) -> Option<Field> {
        let Origin::Played(fight) = &mut self.origin else { return None };
        fight.read(gauge, false).map(|(value, _)| gauge.field(value))
    }

    /// How everyone fares after the latest frame.
    pub fn standings(&self) -> Vec<Standing> {
        let poses = match &self.origin {
            Origin::Played(fight) => &fight.world().fighters().map(capture::outward_pose).collect(),
            Origin::Recorded(_) => &self.frame.poses,
        };
        let standings = self.scene.roles.iter().zip(poses).map(|(role, pose)| Standing {
            name: role.name,
            health: pose.health,
            max_health: pose.max_health.unwrap_or(role.health),
            is_alive: pose.doing.state != State::Dead,
        });
        standings.collect()
    }

    /// A step that returns its frame, which has at least the poses that `focus` asks for.
    pub(super) fn capture(&mut self, focus: Focus) -> Option<&Frame> {
        if self.is_over() {
            return None;
        }
        match &mut self.origin {
            Origin::Played(fight) => self.frame = capture::capture(fight, &[], focus)?,
            Origin::Recorded(decoder) => decoder
                .read(self.next_frame, &self.scene, &mut self.frame)
                .expect("a replay's frames were checked when it was opened"),
        }
        self.next_frame += 1;
        Some(&self.frame)
    }
}
