//! How a time is written in a tree, where it may be an expression.

use crate::load::limits;
use crate::load::read::combine::Custom;
use crate::load::read::kind::{Duration, DurationRange, Expression};
use crate::load::read::readable::Kind;
use crate::load::read::reader::Reader;
use crate::load::read::shape::Shape;
use crate::load::yaml::value::Value;
use crate::tree::{Expr, Length};

/// Whether it is meant as a plain time, such as `9` or `0.2s`, even if it has a mistake.
fn is_literal(value: &Value) -> bool {
    let text = value.name().trim().trim_start_matches(['-', '+']);
    let is_operator = |c: char| "+*/%()".contains(c) || c == '-' && text.parse::<f64>().is_err();
    text.is_empty()
        || text.starts_with(|c: char| c.is_ascii_digit() || c == '.') && !text.contains(is_operator)
        || text.parse::<f64>().is_ok()
        || text.trim_end_matches(char::is_alphabetic).trim().parse::<f64>().is_ok()
}

fn frames(reader: &mut Reader, value: &Value) -> Option<Expr> {
    match is_literal(value) {
        true => Duration.read(reader, value).map(|time| time.as_frames().into()),
        false => Expression(0.0, limits::FRAMES as f64).read(reader, value),
    }
}

/// A time or a range of times. Each may be an expression, in frames.
pub fn tree_time() -> impl Kind<Out = Length> {
    let read = |reader: &mut Reader, value: &Value| match value.items() {
        [least, most] if !is_literal(least) || !is_literal(most) => {
            let (least, most) = (frames(reader, least), frames(reader, most));
            Some(Length::Frames(Box::new((least?, Some(most?)))))
        }
        [] if !is_literal(value) => frames(reader, value).map(|frames| Length::Frames(Box::new((frames, None)))),
        _ => DurationRange.read(reader, value).map(Length::from),
    };
    Custom(|| Shape::Range(Box::new(Shape::Either(vec![Shape::Time, Shape::Expression { is_flag: false }]))), read)
}
