//! The frames of a replay of format 2, as one deflated run of MessagePack values. A frame is a [`Happenings`] and then a
//! [`Change`] for each fighter. The names here are the format: add fields with defaults, and change none.

use std::io::{BufReader, BufWriter, Cursor, Read};
use std::sync::Arc;

use flate2::Compression;
use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::header::Words;
use crate::scenario::{Field, Record};
use crate::sim::frame::{Answer, Doing, Frame, Pose, ProjectilePose, RingPlace};
use crate::sim::replay::header::{ENVELOPE, check_size};
use crate::sim::scene::Scene;
use crate::tree::NodeId;
use crate::world::store::encode;
use crate::{Name, Names, StoreError};

/// The most that one frame may take once it is inflated, and that all its poses may hold. Ten thousand fighters need a
/// tenth of it.
const FRAME_BYTES: u64 = 32 << 20;

/// The most that is recorded. An hour of ten fighters needs a quarter of it.
const TOTAL_BYTES: u64 = 512 << 20;

/// An index into the header's [`Words`].
type Word = usize;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Happenings {
    /// Each event's name, and its fields by name.
    #[serde(rename = "e", skip_serializing_if = "Vec::is_empty")]
    events: Vec<(Word, Vec<(Word, Value)>)>,
    #[serde(rename = "p", skip_serializing_if = "Vec::is_empty")]
    projectiles: Vec<ProjectilePose>,
    #[serde(rename = "m", skip_serializing_if = "Vec::is_empty")]
    misses: Vec<(Word, Vec<(Word, Value)>)>,
}

#[derive(Serialize, Deserialize)]
enum Value {
    Name(Word),
    Names(Word),
    Number(f64),
    Flag(bool),
    Checksum(u64),
    Nothing,
}

macro_rules! change {
    ($($(#[$doc:meta])* $key:literal $field:ident: $type:ty,)*) => {
        /// How a fighter's pose differs from its last. What is left out has not changed.
        #[derive(Default, Serialize, Deserialize)]
        #[serde(default)]
        struct Change {
            $($(#[$doc])* #[serde(rename = $key, skip_serializing_if = "Option::is_none")] $field: Option<$type>,)*
        }
    };
}

change! {
    /// What is added to its place.
    "m" moved: [i64; 4],
    "h" health: f64,
    "p" posture: f64,
    "c" combo: f64,
    "d" doing: Doing,
    /// The empty name for none.
    "n" the_move: Word,
    "r" refusal: Word,
    "w" refusal_values: String,
    /// What is added to the frame of its move.
    "t" move_frames: i64,
    "a" answers: Vec<(NodeId, Answer)>,
    "f" findings: Vec<(NodeId, String)>,
    "b" volumes: Vec<[i64; 7]>,
    /// Empty for none.
    "g" ring_place: Vec<RingPlace>,
    "v" vars: String,
    "e" meters: Vec<f64>,
    /// 0 for its role's.
    "x" max_health: f64,
    "u" move_refusal: String,
    "A" rule_answers: Vec<(NodeId, Answer)>,
    "F" rule_findings: Vec<(NodeId, String)>,
}

fn changed<T: PartialEq + Clone>(before: &T, now: &T) -> Option<T> {
    (before != now).then(|| now.clone())
}

/// About how many bytes of a frame it takes to set a pose.
fn weight(pose: &Pose) -> u64 {
    let findings = pose.findings.iter().chain(&pose.rule_findings).map(|(_, text)| 3 + text.len()).sum::<usize>();
    (4 * (pose.answers.len() + pose.rule_answers.len())
        + findings
        + 8 * (pose.volumes.len() + pose.meters.len())
        + pose.vars.len()
        + pose.refusal_values.len()
        + pose.move_refusal.len()) as u64
}

pub(super) struct Encoder {
    out: BufWriter<DeflateEncoder<Vec<u8>>>,
    names: IndexSet<Name>,
    lists: IndexSet<Names>,
    poses: Vec<Pose>,
    /// The latest frame's.
    bytes: Vec<u8>,
    total: u64,
}

impl Encoder {
    pub fn new(fighters: usize) -> Encoder {
        Encoder {
            out: BufWriter::new(DeflateEncoder::new(Vec::new(), Compression::default())),
            names: IndexSet::new(),
            lists: IndexSet::new(),
            poses: vec![Pose::default(); fighters],
            bytes: Vec::new(),
            total: 0,
        }
    }

    /// Refuses a frame that a reader would.
    pub fn write(&mut self, frame: Frame) -> Result<(), crate::Error> {
        self.bytes.clear();
        let [events, misses] = [&frame.records, &frame.notes].map(|all| all.iter().map(|it| self.event(it)).collect());
        encode(&Happenings { events, projectiles: frame.projectiles, misses }, &mut self.bytes);
        for (before, now) in std::mem::take(&mut self.poses).iter().zip(&frame.poses) {
            encode(&self.change(before, now), &mut self.bytes);
        }
        self.poses = frame.poses;
        let size = self.poses.iter().map(weight).sum::<u64>().max(self.bytes.len() as u64);
        check_size("the size of a recorded frame, in bytes,", size, FRAME_BYTES)?;
        self.total += self.bytes.len() as u64;
        check_size("the size of a recording before compression, in bytes,", self.total, TOTAL_BYTES)?;
        std::io::Write::write_all(&mut self.out, &self.bytes).expect("a vector takes all bytes");
        Ok(())
    }

    pub fn finish(self) -> (Words, Vec<u8>) {
        let bytes = self.out.into_inner().ok().and_then(|out| out.finish().ok()).expect("a vector takes all bytes");
        (Words { names: self.names.into_iter().collect(), lists: self.lists.into_iter().collect() }, bytes)
    }

    fn word(&mut self, name: impl Into<Name>) -> Word {
        self.names.insert_full(name.into()).0
    }

    fn event(&mut self, record: &Record) -> (Word, Vec<(Word, Value)>) {
        let fields = record.fields.iter().map(|&(key, field)| {
            let value = match field {
                Field::Name(name) => Value::Name(self.word(name)),
                Field::Names(names) => Value::Names(self.lists.insert_full(names).0),
                Field::Number(number) => Value::Number(number),
                Field::Flag(flag) => Value::Flag(flag),
                Field::Checksum(checksum) => Value::Checksum(checksum),
                Field::Nothing => Value::Nothing,
            };
            (self.word(key), value)
        });
        let fields = fields.collect();
        (self.word(record.event), fields)
    }

    fn change(&mut self, before: &Pose, now: &Pose) -> Change {
        let Pose {
            place,
            health,
            posture,
            combo,
            doing,
            the_move,
            refusal,
            refusal_values,
            move_frame,
            answers,
            findings,
            volumes,
            ring_place,
            vars,
            meters,
            max_health,
            move_refusal,
            rule_answers,
            rule_findings,
        } = now;
        Change {
            moved: changed(&[0; 4], &std::array::from_fn(|axis| place[axis].wrapping_sub(before.place[axis]))),
            health: changed(&before.health, health),
            posture: changed(&before.posture, posture),
            combo: changed(&before.combo, combo),
            doing: changed(&before.doing, doing),
            the_move: changed(&before.the_move, the_move).map(|name| self.word(name.unwrap_or_default())),
            refusal: changed(&before.refusal, refusal).map(|name| self.word(name.unwrap_or_default())),
            refusal_values: changed(&before.refusal_values, refusal_values),
            move_frames: changed(&0, &move_frame.wrapping_sub(before.move_frame)),
            answers: changed(&before.answers, answers),
            findings: changed(&before.findings, findings),
            volumes: changed(&before.volumes, volumes),
            ring_place: changed(&before.ring_place, ring_place).map(Vec::from_iter),
            vars: changed(&before.vars, vars),
            meters: changed(&before.meters, meters),
            max_health: changed(&before.max_health, max_health).map(Option::unwrap_or_default),
            move_refusal: changed(&before.move_refusal, move_refusal),
            rule_answers: changed(&before.rule_answers, rule_answers),
            rule_findings: changed(&before.rule_findings, rule_findings),
        }
    }
}

#[derive(Debug)]
pub(in crate::sim) struct Decoder {
    from: BufReader<DeflateDecoder<Cursor<Arc<[u8]>>>>,
    words: Words,
}

impl Decoder {
    pub(super) fn new(words: Words, bytes: Arc<[u8]>) -> Decoder {
        Decoder { from: BufReader::new(DeflateDecoder::new(Cursor::new(bytes))), words }
    }

    /// Turns `frame` into the next, which has this number.
    pub fn read(&mut self, number: u64, scene: &Scene, frame: &mut Frame) -> Result<(), StoreError> {
        let misfit = || ENVELOPE.invalid(format_args!("frame {number} refers to something that is not there"));
        let mut from = (&mut self.from).take(FRAME_BYTES);
        let Happenings { events, projectiles, misses } = ENVELOPE.decode(&mut from)?;
        let [records, misses] =
            [events, misses].map(|all| all.into_iter().map(|it| self.words.record(number, it)).collect::<Option<_>>());
        (frame.records, frame.notes) = records.zip(misses).ok_or_else(misfit)?;
        frame.projectiles = projectiles;
        frame.poses.resize_with(scene.roles.len(), Pose::default);
        let mut held = 0;
        for (pose, role) in frame.poses.iter_mut().zip(&scene.roles) {
            let change: Change = ENVELOPE.decode(&mut from)?;
            let is_of_its_tree = [(&change.answers, role.tree), (&change.rule_answers, role.rules)].into_iter().all(
                |(answers, tree)| {
                    let nodes = tree.map_or(0, |it| scene.trees[it].1.len());
                    answers.iter().flatten().all(|&(node, _)| (node as usize) < nodes)
                },
            );
            self.words.apply(change, pose).filter(|()| is_of_its_tree).ok_or_else(misfit)?;
            held += weight(pose);
        }
        if held > FRAME_BYTES { Err(ENVELOPE.invalid(format_args!("frame {number} is too large"))) } else { Ok(()) }
    }
}

/// Each method returns `None` for an index that is out of range.
impl Words {
    fn record(&self, frame: u64, (event, fields): (Word, Vec<(Word, Value)>)) -> Option<Record> {
        let field = |(key, value): (Word, Value)| {
            let field = match value {
                Value::Name(word) => Field::Name(*self.names.get(word)?),
                Value::Names(word) => Field::Names(*self.lists.get(word)?),
                Value::Number(number) => Field::Number(number),
                Value::Flag(flag) => Field::Flag(flag),
                Value::Checksum(checksum) => Field::Checksum(checksum),
                Value::Nothing => Field::Nothing,
            };
            Some((self.names.get(key)?.as_str(), field))
        };
        Some(Record {
            frame,
            event: self.names.get(event)?.as_str(),
            fields: fields.into_iter().map(field).collect::<Option<_>>()?,
        })
    }

    fn apply(&self, change: Change, pose: &mut Pose) -> Option<()> {
        fn set<T>(value: &mut T, new: Option<T>) {
            new.into_iter().for_each(|new| *value = new);
        }
        for (name, word) in [(&mut pose.the_move, change.the_move), (&mut pose.refusal, change.refusal)] {
            if let Some(word) = word {
                *name = Some(*self.names.get(word)?).filter(|name| !name.is_empty());
            }
        }
        let moved = change.moved.unwrap_or_default();
        pose.place = std::array::from_fn(|axis| pose.place[axis].wrapping_add(moved[axis]));
        pose.move_frame = pose.move_frame.wrapping_add(change.move_frames.unwrap_or(0));
        set(&mut pose.health, change.health);
        set(&mut pose.posture, change.posture);
        set(&mut pose.combo, change.combo);
        set(&mut pose.doing, change.doing);
        set(&mut pose.answers, change.answers);
        set(&mut pose.findings, change.findings);
        set(&mut pose.volumes, change.volumes);
        set(&mut pose.refusal_values, change.refusal_values);
        set(&mut pose.ring_place, change.ring_place.map(|it| it.first().copied()));
        set(&mut pose.vars, change.vars);
        set(&mut pose.meters, change.meters);
        set(&mut pose.max_health, change.max_health.map(|it| Some(it).filter(|&it| it > 0.0)));
        set(&mut pose.move_refusal, change.move_refusal);
        set(&mut pose.rule_answers, change.rule_answers);
        set(&mut pose.rule_findings, change.rule_findings);
        Some(())
    }
}
