//! One encounter, played frame by frame.

use std::sync::{Arc, OnceLock};

use super::misses::Misses;
use crate::combat::{Command, EventKind, FighterId};
use crate::scenario::{Cue, Encounter, Gauge, Pattern, Record};
use crate::sim::cast::{Cast, Member};
use crate::world::Watcher;
use crate::{Content, Error, Input, Name, Snapshot, Time, World};

/// How an encounter ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// The last frame that was played.
    pub frame: u64,
    /// The team that is left. `None` for time or a double death.
    pub winner: Option<Name>,
}

/// An encounter in progress: a world, its scripts, and its fighters' names.
///
/// ```
/// # fn main() -> Result<(), Box<dyn std::error::Error>> {
/// let project = riposte::Project::load("trees/elite_goblin.yaml")?;
/// let mut fight = riposte::sim::Fight::new(&project.content, project.encounter(None)?, 0)?;
/// let counter = fight.play().into_iter().find(|record| record.event == "countered");
/// assert_eq!(counter.map(|record| record.frame), Some(59));
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
pub struct Fight {
    world: World,
    /// By slot.
    names: Vec<(Name, FighterId)>,
    frames: u64,
    /// Every script's lines, by time.
    script: Vec<(Cue, FighterId)>,
    inputs: Vec<Input>,
    ending: Option<Ending>,
    /// Updated only while the fight is being recorded.
    pub(super) misses: Misses,
    /// Worked out when it is first needed, which is only for a recording.
    cast: OnceLock<Cast>,
}

impl Fight {
    /// Spawns the encounter's fighters. Declared actions succeed after their `takes`.
    pub fn new(content: &Content, encounter: &Encounter, seed: u64) -> Result<Fight, Error> {
        let mut world = World::new(content, seed);
        world.simulate_actions();
        world.set_arena(&encounter.arena)?;
        let (mut names, mut script) = (Vec::new(), Vec::new());
        for fighter in &encounter.fighters {
            let id = world.spawn(&fighter.def)?;
            for cue in &fighter.script {
                world.check_input(&Input::new(id, cue.command))?;
                script.push((*cue, id));
            }
            names.push((fighter.name, id));
        }
        script.sort_by_key(|(cue, _)| cue.at);
        Ok(Fight {
            world,
            names,
            frames: encounter.frames,
            script,
            inputs: Vec::new(),
            ending: None,
            misses: Misses::default(),
            cast: OnceLock::new(),
        })
    }

    /// The world that it is played in.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Its fighters' names and ids, in order.
    pub fn fighters(&self) -> &[(Name, FighterId)] {
        &self.names
    }

    /// `Some` once it is over.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// Plays a frame, unless it is over. Returns whether it did.
    pub fn step(&mut self) -> bool {
        self.step_with(&[], None)
    }

    /// The events of the latest frame with names in them, and `finished` if it was the last.
    pub fn records(&self) -> impl Iterator<Item = Record> {
        let finished = self.ending.map(|ending| Record::finished(ending.frame, ending.winner, self.world.checksum()));
        self.world.events().iter().map(|event| Record::new(event, |id| self.name(id))).chain(finished)
    }

    /// Plays the rest, and returns its records.
    pub fn play(&mut self) -> Vec<Record> {
        let mut records = Vec::new();
        while self.step() {
            records.extend(self.records());
        }
        records
    }

    /// Plays the rest as its records are read. After each frame's events comes a record for each gauge that holds.
    pub(super) fn into_records(mut self, gauges: Vec<Arc<Gauge>>) -> impl Iterator<Item = Record> {
        let frame = move || {
            let mut records: Vec<_> = self.step().then(|| self.records().collect())?;
            let (frame, end) = (self.world.frame() - 1, records.len() - usize::from(self.ending.is_some()));
            let holding = gauges.iter().filter(|it| self.read(it, false).is_some_and(|(value, _)| value != 0.0));
            records.splice(end..end, holding.map(|it| Pattern::holding(it, frame)));
            Some(records)
        };
        std::iter::from_fn(frame).flatten()
    }

    /// Its value and, if it `explains`, the values that it read. `None` if its fighter is not in this fight.
    pub(super) fn read(&mut self, gauge: &Gauge, explains: bool) -> Option<(f64, String)> {
        let (content, &(_, who)) = (self.world.content().clone(), self.names.iter().find(|it| it.0 == gauge.who)?);
        Some(self.world.inspect(who, &gauge.expr, gauge.tables(&content.0.tables), explains))
    }

    /// A fight that has not begun, with another seed.
    pub(super) fn reseeded(&self, seed: u64) -> Fight {
        let mut fight = self.clone();
        fight.world.reseed(seed);
        fight
    }

    /// Goes back to a snapshot of this fight from before its end.
    pub(super) fn rewind(&mut self, snapshot: &Snapshot) {
        self.world.restore(snapshot).expect("a fight's own snapshot is of its own content");
        self.ending = None;
    }

    /// Scripts lose the lines that play a move which the new content lacks.
    pub(super) fn reload(&mut self, content: &Content) -> Result<(), Error> {
        self.world.reload(content)?;
        self.cast.take();
        self.script.retain(|(cue, who)| self.world.check_input(&Input::new(*who, cue.command)).is_ok());
        Ok(())
    }

    pub(super) fn cast(&self) -> &Cast {
        self.cast.get_or_init(|| {
            let (content, name) =
                (
                    self.world.content(),
                    |(cue, _): &(Cue, _)| if let Command::Play(name) = cue.command { Some(name) } else { None },
                );
            let played: Vec<_> =
                self.script.iter().filter_map(name).filter_map(|name| content.0.tables.find_move(&name)).collect();
            Cast::new(self.world.fighters().map(|it| Member::new(self.name(it.id()), it)).collect(), content, &played)
        })
    }

    pub(super) fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    pub(super) fn name(&self, id: FighterId) -> Name {
        self.names[id.slot()].0
    }

    /// `extra` must be inputs that the world takes.
    pub(super) fn step_with(&mut self, extra: &[Input], watcher: Option<&mut dyn Watcher>) -> bool {
        if self.ending.is_some() {
            return false;
        }
        let (frame, now) = (self.world.frame(), self.world.now());
        let due = self.script[self.script.partition_point(|(cue, _)| cue.at < now)..].iter();
        self.inputs.clear();
        self.inputs.extend(due.map_while(|(cue, who)| delivery(cue, *who, now)));
        self.inputs.extend(extra);
        self.world.step_watched(&self.inputs, watcher).expect("each input was checked when it was taken on");

        let counts = |who| self.world.fighter(who).is_some_and(|fighter| !fighter.definition().prop);
        if self.world.events().iter().any(|event| matches!(event.kind, EventKind::Died { .. }) && counts(event.who)) {
            let living = self.world.fighters().filter(|fighter| fighter.is_alive() && counts(fighter.id()));
            let mut teams = living.map(|fighter| fighter.team().unwrap_or(self.name(fighter.id())));
            let winner = teams.next();
            self.ending = teams.all(|team| Some(team) == winner).then_some(Ending { frame, winner });
        }
        self.ending = self.ending.or((frame + 1 >= self.frames).then_some(Ending { frame, winner: None }));
        true
    }
}

/// The input for a cue that is not before `now`, if it falls in the frame that starts then.
pub(super) fn delivery(cue: &Cue, who: FighterId, now: Time) -> Option<Input> {
    (cue.at < now + Time::FRAME).then(|| Input { who, command: cue.command, after: (cue.at - now).into() })
}
