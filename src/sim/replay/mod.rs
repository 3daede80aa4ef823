//! A fight, stored whole: what happened in it, and the files and inputs from which it can be played again.
//!
//! The body of format 2 is a MessagePack map of a deflated [`Header`] and the deflated frames.

mod format_1;
mod frames;
mod game;
mod header;

use std::io::{BufReader, Read};
use std::sync::Arc;

use flate2::Compression;
use flate2::bufread::{DeflateDecoder, DeflateEncoder};
use serde::{Deserialize, Serialize};

pub(super) use self::frames::Decoder;
use self::frames::Encoder;
use self::header::{Header, Inputs, ScriptLine, Tree, Words};
use super::capture::{
    Focus, {self},
};
use super::frame::{Frame, Pose};
use super::playback::Origin;
use super::scene::Scene;
use super::{Fight, Playback};
use crate::load::{LoadError, Loader, NotFound, limits};
use crate::scenario::{Cue, Encounter, Entrant, Field, Record};
use crate::sim::replay::header::{ENVELOPE, check_size};
use crate::world::Sources;
use crate::world::store::encode;
use crate::{Error, FighterDef, Name, Project, StoreError};

/// The most that the header may take once it is inflated.
const HEADER_BYTES: u64 = 32 << 20;

#[derive(Serialize, Deserialize)]
struct Body {
    #[serde(with = "serde_bytes")]
    header: Vec<u8>,
    #[serde(with = "serde_bytes")]
    frames: Vec<u8>,
}

/// A self-contained recording of one fight.
///
/// [`Replay::playback`] shows what happened, whatever rules have changed since. [`Replay::divergence`] plays its inputs
/// again, and so tells whether an edit or a release has changed the fight.
#[derive(Clone, Debug)]
pub struct Replay {
    bytes: Arc<[u8]>,
    sources: Arc<Sources>,
    made: Made,
    log: Log,
}

/// How the fight came about.
#[derive(Clone, Debug)]
struct Made {
    encounter: Name,
    seed: u64,
    /// Sorted by fighter.
    inputs: Vec<Inputs>,
    /// The first frame, if a game made it.
    of_game_from: Option<u64>,
}

#[derive(Clone, Debug)]
enum Log {
    Frames {
        scene: Scene,
        words: Words,
        bytes: Arc<[u8]>,
    },
    /// Format 1 has a hash for each frame.
    Trace(Vec<u32>),
}

/// Why a replay cannot be played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ReplayError {
    #[error("the content in the replay does not load:\n{0}")]
    Content(#[from] LoadError),
    #[error(transparent)]
    Missing(#[from] NotFound),
    #[error("the replay's inputs do not fit the content: {0}")]
    Inputs(#[from] Error),
    #[error("a game recorded it, so it holds what happened and no inputs to play again")]
    OfAGame,
}

impl Replay {
    /// Plays one of the project's encounters, and records it. Its scripts may have been changed, and its fighters recast.
    pub fn record(project: &Project, encounter: &Encounter, seed: u64) -> Result<Replay, Error> {
        check_size("the number of frames in a recording", encounter.frames, limits::FRAMES as u64)?;
        let mut fight = Fight::new(&project.content, encounter, seed)?;
        let (scene, mut encoder) = (Scene::of(&fight), Encoder::new(encounter.fighters.len()));
        std::iter::from_fn(|| capture::capture(&mut fight, &[], Focus::Everyone))
            .try_for_each(|it| encoder.write(it))?;

        let stand_ins: Vec<_> = encounter.stand_ins(project.encounter(Some(&encounter.name)).ok()).collect();
        let inputs = |it: &Entrant| {
            let is_recast = find(&stand_ins, it.name, |it| it.name).is_some();
            let script = it.script.iter().map(|cue| ScriptLine { at: cue.at, order: cue.command.into() });
            Inputs {
                fighter: it.name,
                recast: is_recast.then_some(it.def.character),
                style: it.style().filter(|_| is_recast),
                starts_fresh: false,
                script: script.collect(),
            }
        };
        let inputs = encounter.fighters.iter().map(inputs).collect();
        Replay::seal(
            &project.sources,
            Made { encounter: encounter.name, seed, inputs, of_game_from: None },
            scene,
            encoder,
        )
    }

    fn seal(sources: &Arc<Sources>, made: Made, scene: Scene, encoder: Encoder) -> Result<Replay, Error> {
        let ((words, frames), Made { encounter, seed, inputs, of_game_from }) = (encoder.finish(), made);
        let (roles, trees, arena) =
            (scene.roles.clone(), scene.trees.iter().map(Tree::new).collect(), scene.arena.clone());
        let header =
            Header { files: (&**sources).into(), encounter, seed, inputs, roles, trees, words, arena, of_game_from };
        let (mut inflated, mut body, mut bytes) = (Vec::new(), Body { header: Vec::new(), frames }, Vec::new());
        encode(&header, &mut inflated);
        check_size("the size of a recording's files and trees, in bytes,", inflated.len() as u64, HEADER_BYTES)?;
        DeflateEncoder::new(&*inflated, Compression::default())
            .read_to_end(&mut body.header)
            .expect("a slice gives all its bytes");
        encode(&body, &mut bytes);
        let (made, log) = (
            Made { encounter, seed, inputs: header.inputs, of_game_from },
            Log::Frames { scene, words: header.words, bytes: body.frames.into() },
        );
        Ok(Replay { bytes: ENVELOPE.seal(&bytes).into(), sources: sources.clone(), made, log })
    }

    /// Its stored form, which every later release opens.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.bytes.to_vec()
    }

    /// Reads what [`Replay::to_bytes`] wrote, and checks every frame.
    pub fn from_bytes(bytes: &[u8]) -> Result<Replay, StoreError> {
        let replay = match ENVELOPE.open(bytes)? {
            (1, body) => {
                let format_1::Contents { sources, encounter, seed, inputs, trace } = format_1::read(body)?;
                Replay {
                    bytes: bytes.into(),
                    sources: sources.into(),
                    made: Made { encounter, seed, inputs, of_game_from: None },
                    log: Log::Trace(trace),
                }
            }
            (_, body) => Replay::read(bytes, ENVELOPE.decode(body)?)?,
        };
        let is_sound = |it: &Inputs| it.script.iter().all(|line| line.order.command().is_some());
        if replay.made.inputs.iter().all(is_sound) {
            Ok(replay)
        } else {
            Err(ENVELOPE.invalid("an input names no button"))
        }
    }

    fn read(bytes: &[u8], body: Body) -> Result<Replay, StoreError> {
        let Header { files, encounter, seed, inputs, roles, trees, words, arena, of_game_from } =
            ENVELOPE.decode(BufReader::new(DeflateDecoder::new(&*body.header)).take(HEADER_BYTES))?;
        let scene = header::scene(roles, trees, arena)
            .ok_or_else(|| ENVELOPE.invalid("its fighters and trees do not fit together"))?;
        let frames: Arc<[u8]> = body.frames.into();
        let (mut decoder, mut frame) = (Decoder::new(words.clone(), frames.clone()), Frame::default());
        let first = of_game_from.unwrap_or(0);
        if first >= 1 << 40 {
            return Err(ENVELOPE.invalid("its first frame is out of range"));
        }
        for number in first..first + limits::FRAMES as u64 {
            decoder.read(number, &scene, &mut frame)?;
            if frame.is_last() {
                let (sources, log) = (Arc::new(files.into()), Log::Frames { scene, words, bytes: frames });
                return Ok(Replay {
                    bytes: bytes.into(),
                    sources,
                    made: Made { encounter, seed, inputs, of_game_from },
                    log,
                });
            }
        }
        Err(ENVELOPE.invalid("it is longer than an hour"))
    }

    /// The seed of the fight.
    pub fn seed(&self) -> u64 {
        self.made.seed
    }

    /// Whether a running game made it. Such a recording can be shown, but not played again.
    pub fn is_of_a_game(&self) -> bool {
        self.made.of_game_from.is_some()
    }

    /// The overrides that it was recorded with.
    pub fn overrides(&self) -> &[String] {
        &self.sources.overrides
    }

    /// The fight as it was recorded. `None` for a replay of format 1, which holds only its inputs.
    pub fn playback(&self) -> Option<Playback> {
        let Log::Frames { scene, words, bytes } = &self.log else { return None };
        let origin = Origin::Recorded(Decoder::new(words.clone(), bytes.clone()).into());
        let stand_ins = self.made.inputs.iter().filter_map(|it| it.style.or(it.recast)).collect();
        let playback =
            Playback::of((self.made.encounter, self.made.seed, stand_ins), scene.clone(), self.sources.clone(), origin);
        Some(playback.starting_at(self.made.of_game_from.unwrap_or(0)))
    }

    /// Loads the files that it holds.
    pub fn project(&self) -> Result<Project, ReplayError> {
        Ok(Loader::reload(&self.sources, &self.sources.std)?)
    }

    /// Its encounter in `project`, with the recorded inputs. That is its own project, or a later state of those files.
    pub fn encounter(&self, project: &Project) -> Result<Encounter, ReplayError> {
        if self.made.of_game_from.is_some() {
            return Err(ReplayError::OfAGame);
        }
        let mut encounter = project.encounter(Some(&self.made.encounter))?.clone();
        for fighter in &mut encounter.fighters {
            let Some(Inputs { recast, style, starts_fresh, script, .. }) =
                find(&self.made.inputs, fighter.name, |it| it.fighter)
            else {
                continue;
            };
            if let Some(character) = recast {
                if *starts_fresh {
                    let FighterDef { at, facing, team, .. } = fighter.def;
                    fighter.def = FighterDef { at, facing, team, ..FighterDef::new(character) };
                }
                fighter.change_character(character, &project.content);
            }
            style.iter().for_each(|tree| fighter.restyle(tree));
            let cue = |line: &ScriptLine| Some(Cue { at: line.at, command: line.order.command()? });
            fighter.script = script.iter().filter_map(cue).collect();
        }
        Ok(encounter)
    }

    /// Plays its inputs in `project`, and returns the first frame that differs from the recording.
    pub fn divergence(&self, project: &Project) -> Result<Option<u64>, ReplayError> {
        let mut fight = Fight::new(&project.content, &self.encounter(project)?, self.made.seed)?;
        let mut playback = self.playback();
        while fight.step() {
            let number = fight.world().frame() - 1;
            let is_same = match (&self.log, &mut playback) {
                (Log::Trace(trace), _) => trace.get(number as usize) == Some(&format_1::trace(&fight)),
                (_, playback) => {
                    playback.as_mut().and_then(|it| it.capture(Focus::Nobody)).is_some_and(|it| matches(it, &fight))
                }
            };
            if !is_same {
                return Ok(Some(number));
            }
        }
        Ok(None)
    }
}

fn find<T>(sorted: &[T], name: Name, name_of: fn(&T) -> Name) -> Option<&T> {
    sorted.binary_search_by_key(&name, name_of).ok().map(|index| &sorted[index])
}

/// Whether the fight's latest frame has the recorded events, and leaves everyone as recorded, to the millimetre.
fn matches(recorded: &Frame, fight: &Fight) -> bool {
    // A later release may give an event more fields, and an edit that changes nothing seen may change the checksum.
    let is_same = |then: &Record, now: &Record| {
        let mut fields = then.fields.iter().filter(|(_, field)| !matches!(field, Field::Checksum(_)));
        then.event == now.event && fields.all(|&(key, field)| now.get(key) == field)
    };
    let outward = |pose: &Pose| (pose.place, pose.health, pose.posture, pose.combo);
    // Older recordings lack `damaged`, and the health below shows the same.
    let has_damage = recorded.records.iter().any(|it| it.event == "damaged");
    let records: Vec<_> = fight.records().filter(|it| has_damage || it.event != "damaged").collect();
    records.len() == recorded.records.len()
        && recorded.records.iter().zip(&records).all(|(then, now)| is_same(then, now))
        && fight.world().fighters().map(|it| outward(&capture::outward_pose(it))).eq(recorded.poses.iter().map(outward))
}
