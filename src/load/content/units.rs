//! The kinds of value that moves and characters share: lengths, amounts and spans of frames.

use glam::Vec3;

use crate::combat::{Amount, MoveId, TimeSpan};
use crate::load::limits::{AMOUNT, LENGTH, POSITION};
use crate::load::read::combine::{Custom, Named, float, mapped};
use crate::load::read::kind::{Duration, Number};
use crate::load::read::problem::Problem;
use crate::load::read::readable::Kind;
use crate::load::read::reader::Reader;
use crate::load::read::tuple::Tuple;
use crate::load::yaml::value::Value;

pub fn length() -> impl Kind<Out = f32> {
    float(0.0, LENGTH)
}

pub fn amount() -> impl Kind<Out = Amount> {
    amount_from(0.0)
}

pub fn amount_from(least: f64) -> impl Kind<Out = Amount> {
    mapped(Number(least, AMOUNT), Amount::from)
}

pub fn move_id(names: &Named) -> impl Kind<Out = MoveId> {
    mapped(names, |index| MoveId(index as u32))
}

pub fn world_frames() -> impl Kind<Out = u32> {
    mapped(Duration, |time| time.frames_up() as u32)
}

pub fn offset() -> impl Kind<Out = Vec3> {
    mapped(Tuple(float(-LENGTH, LENGTH), "[right, up, forward]"), Vec3::from_array)
}

pub fn frames() -> impl Kind<Out = TimeSpan> {
    const PAIR: Tuple<Duration, 2> = Tuple(Duration, "[from, to]");
    Custom(
        || PAIR.shape(),
        |reader: &mut Reader, value: &Value| match PAIR.read(reader, value)? {
            [from, to] if from <= to => Some(TimeSpan { from, to }),
            _ => reader.report(
                Problem::error(value.span, "this range runs backwards")
                    .help("write `[from, to]`, in frames since the move began"),
            ),
        },
    )
}

pub fn position() -> impl Kind<Out = [f32; 3]> {
    Tuple(float(-POSITION, POSITION), "[x, y, z]")
}
