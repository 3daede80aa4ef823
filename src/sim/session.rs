//! A fight that a person plays, rewinds and edits as it runs.

use super::Fight;
use super::capture::{
    Focus, {self},
};
use super::scene::Scene;
use crate::combat::{Button, Command, FighterId};
use crate::load::limits;
use crate::scenario::{Cue, Encounter, Record};
use crate::sim::recording::{Chunk, Recording};
use crate::{Control, Error, Input, Name, Project, Time};

/// Frames between the states that are kept for rewinding.
const STRIDE: u64 = 60;

/// A recorded [`Fight`] in which one fighter takes live input. It lasts until a death ends it, or the recording is full.
#[derive(Debug)]
pub struct LiveSession {
    /// What a restart begins with.
    next: Setup,
    /// What the running fight began with, and the content that it runs now.
    setup: Setup,
    seed: u64,
    fight: Fight,
    recording: Recording,
    /// The player's input, by time.
    script: Vec<Cue>,
    /// By frame. There is one after each reload, so no reload lies between one and the next.
    checkpoints: Vec<Fight>,
}

#[derive(Clone, Debug)]
struct Setup {
    project: Project,
    encounter: Encounter,
    player: usize,
}

/// A fight that was played, as an encounter.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Played {
    /// With the player's input as a script.
    pub encounter: Encounter,
    /// What it does with the present content.
    pub records: Vec<Record>,
    /// The first frame on which that differs from what was played, as it may after an edit.
    pub diverges: Option<u64>,
}

impl Setup {
    fn new(project: &Project, encounter: &Encounter, player: usize) -> Result<Setup, Error> {
        let mut encounter = encounter.clone();
        encounter.frames = Recording::capacity(encounter.fighters.len()).min(limits::FRAMES as u64);
        let entrant = encounter.fighters.get_mut(player).ok_or(Error::NoSuchFighter)?;
        (entrant.def.control, entrant.script) = (Control::Player, Vec::new());
        Ok(Setup { project: project.clone(), encounter, player })
    }

    fn begin(&self, seed: u64) -> Result<Fight, Error> {
        Fight::new(&self.project.content, &self.encounter, seed)
    }
}

impl LiveSession {
    /// Takes over the fighter with the index `player`, and plays frame 0.
    pub fn new(project: &Project, encounter: &Encounter, player: usize, seed: u64) -> Result<LiveSession, Error> {
        let setup = Setup::new(project, encounter, player)?;
        let fight = setup.begin(seed)?;
        let (recording, checkpoints) =
            (Recording::starting(0, &Scene::of(&fight), &project.sources), vec![fight.clone()]);
        let mut session =
            LiveSession { next: setup.clone(), setup, seed, fight, recording, script: Vec::new(), checkpoints };
        session.play_until(Time::FRAME);
        Ok(session)
    }

    /// The fight as it stands.
    pub fn fight(&self) -> &Fight {
        &self.fight
    }

    /// The index of the player among its fighters.
    pub fn player(&self) -> usize {
        self.setup.player
    }

    /// What has been recorded or cut since the last call or, `afresh`, the whole recording.
    pub fn changes(&mut self, afresh: bool) -> Chunk<'_> {
        self.recording.changes(afresh)
    }

    /// Takes a command, unless it would change nothing. One for a frame that has been played takes the fight back there.
    pub fn give(&mut self, cue: Cue) -> Result<(), Error> {
        self.fight.world().check_input(&Input::new(self.who(), cue.command))?;
        let cue = Cue { at: cue.at.max(Time::FRAME), ..cue };
        let place = self.script.partition_point(|earlier| earlier.at <= cue.at);
        if !is_idle(cue.command, &self.script[..place]) {
            self.script.insert(place, cue);
            self.go_back(cue.at.frame() as u64);
        }
        Ok(())
    }

    /// Plays every frame that ends by `time`.
    pub fn play_until(&mut self, time: Time) {
        while self.fight.world().now() + Time::FRAME <= time {
            let inputs = self.due(&self.fight);
            if !self.recording.step_with(&mut self.fight, &inputs) {
                break;
            } else if self.fight.world().frame().is_multiple_of(STRIDE) {
                self.checkpoints.push(self.fight.clone());
            }
        }
    }

    /// Drops the fight and the input from `frame` on. The content stays as it is now. 0 starts the encounter again.
    pub fn rewind(&mut self, frame: u64) -> Result<(), Error> {
        if frame == 0 {
            (self.fight, self.setup) = (self.next.begin(self.seed)?, self.next.clone());
            self.checkpoints = vec![self.fight.clone()];
            self.recording.cut(&self.fight, &self.setup.project);
        }
        self.go_back(frame);
        let now = self.fight.world().now();
        self.script.retain(|cue| cue.at < now);
        self.play_until(Time::FRAME);
        Ok(())
    }

    /// Starts again, with another encounter.
    pub fn restart(&mut self, project: &Project, encounter: &Encounter, player: usize) -> Result<(), Error> {
        self.next = Setup::new(project, encounter, player)?;
        self.rewind(0)
    }

    /// Runs edited content from the next frame on, and starts from the edited encounter at the next restart. Returns the
    /// fighters whose trees have changed shape, and so start again.
    ///
    /// If the running fight cannot take the content, it keeps what it has, and the edit waits for that restart.
    pub fn reload(&mut self, project: &Project, encounter: &Encounter, player: usize) -> Result<Vec<Name>, Error> {
        self.next = Setup::new(project, encounter, player)?;
        if self.fight.world().frame() == 1 {
            return self.rewind(0).map(|()| Vec::new());
        }
        let shapes =
            |fight: &Fight| fight.world().fighters().map(|it| it.program().map(|it| it.shape)).collect::<Vec<_>>();
        let before = shapes(&self.fight);
        self.fight.reload(&project.content)?;
        self.setup.project = project.clone();
        self.mark();
        let changes = before.into_iter().zip(shapes(&self.fight)).zip(self.fight.fighters());
        Ok(changes.filter(|((before, now), _)| before != now).map(|(_, &(name, _))| name).collect())
    }

    /// The content that was last given.
    pub fn project(&self) -> &Project {
        &self.next.project
    }

    /// Whether the recording has no room for another frame.
    pub fn is_full(&self) -> bool {
        !self.recording.has_room(self.fight.fighters().len())
    }

    /// The player's input so far, played from the start of the encounter that was last given.
    pub fn played(&self) -> Result<Played, Error> {
        let (content, now) = (&self.next.project.content, self.fight.world().now());
        let mut encounter = Encounter { frames: self.fight.world().frame(), ..self.next.encounter.clone() };
        encounter.fighters[self.next.player].script.clone_from(&self.script);
        let exists =
            |cue: &Cue| !matches!(cue.command, Command::Play(name) if content.0.tables.find_move(&name).is_none());
        encounter.fighters.iter_mut().for_each(|entrant| entrant.script.retain(|cue| cue.at < now && exists(cue)));
        let records = Fight::new(content, &encounter, self.seed)?.play();
        let is_event = |it: &&Record| it.event != "finished";
        let (mut new, mut old) = (records.iter().filter(is_event), self.recording.events().filter(is_event));
        let same = new.clone().zip(old.clone()).take_while(|(new, old)| new == old).count();
        let diverges = new.nth(same).into_iter().chain(old.nth(same)).map(|record| record.frame).min();
        Ok(Played { encounter, records, diverges })
    }

    fn who(&self) -> FighterId {
        self.fight.fighters()[self.setup.player].1
    }

    /// The player's inputs for the next frame of `fight`, but for moves that an edit has removed.
    fn due(&self, fight: &Fight) -> Vec<Input> {
        let (world, now) = (fight.world(), fight.world().now());
        let cues = self.script[self.script.partition_point(|cue| cue.at < now)..].iter();
        let inputs = cues.map_while(|cue| super::fight::delivery(cue, self.who(), now));
        inputs.filter(|input| world.check_input(input).is_ok()).collect()
    }

    /// Makes `frame` the next to be played, if it has been played.
    fn go_back(&mut self, frame: u64) {
        if frame >= self.fight.world().frame() {
            return;
        }
        self.checkpoints.truncate(self.checkpoints.partition_point(|it| it.world().frame() <= frame));
        let mut fight = self.checkpoints[self.checkpoints.len() - 1].clone();
        for _ in fight.world().frame()..frame {
            // It is captured, since that follows the attacks that may yet miss.
            let inputs = self.due(&fight);
            capture::capture(&mut fight, &inputs, Focus::Slot(self.setup.player));
        }
        fight.reload(&self.setup.project.content).expect("these fighters have taken this content before");
        self.fight = fight;
        self.mark();
    }

    /// Goes on from the fight as it is now.
    fn mark(&mut self) {
        self.checkpoints.pop_if(|last| last.world().frame() == self.fight.world().frame());
        self.checkpoints.push(self.fight.clone());
        self.recording.cut(&self.fight, &self.setup.project);
    }
}

/// Whether a command leaves the controls as `earlier` left them.
fn is_idle(command: Command, earlier: &[Cue]) -> bool {
    use Command::{Block, Face, FaceTarget, Hold, Release, Walk};
    let latest = earlier.iter().rev().map(|cue| cue.command).find(|other| match (command, *other) {
        (Hold(button) | Release(button), Hold(other) | Release(other)) => button == other,
        (Block { .. }, Hold(Button::Block) | Release(Button::Block) | Command::Press(Button::Block) | Block { .. }) => {
            true
        }
        (Hold(Button::Block) | Release(Button::Block), Block { .. }) => true,
        (Walk(_), Walk(_)) | (Face(_) | FaceTarget, Face(_) | FaceTarget) => true,
        _ => false,
    });
    latest.map_or(matches!(command, Release(_) | Walk([0.0, 0.0])), |latest| {
        latest == command && !matches!(command, Block { held: false, .. })
    })
}
