//! The types that an argument can have. Give one to a method of [`Args`](crate::load::Args).

pub use super::readable::Kind;
use crate::load::read::expr::{self};
use crate::load::read::problem::Problem;
use crate::load::read::reader::Reader;
use crate::load::read::senses::Type;
use crate::load::read::shape::Shape;
use crate::load::read::suggest::{closest, in_frames, list};
use crate::load::read::tuple::Range;
use crate::load::yaml::value::{Data, Value};
use crate::load::{limits, yaml};
use crate::tree::Expr;
use crate::{Name, Time, TimeRange};

/// `true` or `false`.
#[derive(Clone, Copy, Debug)]
pub struct Flag;

impl Kind for Flag {
    type Out = bool;

    fn read(&self, reader: &mut Reader, value: &Value) -> Option<bool> {
        let Some(flag) = parse_flag(value.name()) else { return reader.expected("`true` or `false`", value) };
        reader.digest_number(flag.into());
        Some(flag)
    }

    fn shape(&self) -> Shape {
        Shape::Flag
    }
}

pub(crate) fn parse_flag(text: &str) -> Option<bool> {
    let is_any = |words: [&str; 3]| words.iter().any(|word| text.eq_ignore_ascii_case(word));
    if is_any(["true", "yes", "on"]) { Some(true) } else { is_any(["false", "no", "off"]).then_some(false) }
}

/// A number from the first to the second.
#[derive(Clone, Copy, Debug)]
pub struct Number(pub f64, pub f64);

/// Reads `text`, which is all or the start of `value`.
fn finite(reader: &mut Reader, text: &str, value: &Value, wanted: &str) -> Option<f64> {
    let parse = |text: &str| text.trim().parse::<f64>().ok();
    match parse(text) {
        Some(number) if number.is_finite() => Some(number + 0.0),
        _ if text.contains(',') && parse(&text.replace(',', "")).is_some() => {
            reader.report(yaml::decimal_comma(value.span, &value.flow(40)))
        }
        _ if parse(&text.replacen('.', "", 1)).is_some_and(|number| !number.is_finite()) => {
            reader.report(Problem::error(value.span, format!("{} is not a finite number", value.describe())))
        }
        _ => {
            let digits = text.trim_end_matches(|c: char| c.is_alphabetic() || "°/ ".contains(c));
            let help = match text.strip_suffix('%').and_then(parse) {
                Some(percent) => Some(format!("a share is written from 0 to 1: `{}`", percent / 100.0)),
                None if wanted.contains("time") => Some("a time is whole frames, or has the unit `s` or `ms`".into()),
                None => in_frames(text).or_else(|| {
                    parse(digits)
                        .map(|_| format!("write `{digits}`: lengths are metres and angles degrees, with no unit"))
                }),
            };
            reader.expected_with(wanted, value, help)
        }
    }
}

impl Number {
    pub(crate) fn check(self, reader: &mut Reader, number: f64, value: &Value) -> Option<f64> {
        let (Number(min, max), found) = (self, value.flow(40));
        let problem = match number {
            _ if (min..=max).contains(&number) => return Some(number),
            _ if number < 0.0 && min >= 0.0 => format!("`{found}` is negative, and this cannot be"),
            _ if number < min => format!("`{found}` is too small: the least is {min}"),
            _ => format!("`{found}` is too large: the most is {max}"),
        };
        let is_percent = max == 1.0 && (2.0..=100.0).contains(&number);
        let help = is_percent.then(|| format!("for {number}%, write `{}`", number / 100.0));
        reader.report(Problem::error(value.span, problem).maybe_help(help))
    }
}

impl Kind for Number {
    type Out = f64;

    fn read(&self, reader: &mut Reader, value: &Value) -> Option<f64> {
        let number = finite(reader, value.name(), value, "a number")?;
        reader.digest_number(number.to_bits());
        self.check(reader, number, value)
    }

    fn shape(&self) -> Shape {
        Shape::Number { min: self.0, max: self.1, whole: false }
    }
}

/// A whole number from the first to the second. `10.0` counts as 10.
#[derive(Clone, Copy, Debug)]
pub struct Whole(pub u32, pub u32);

impl Kind for Whole {
    type Out = u32;

    fn read(&self, reader: &mut Reader, value: &Value) -> Option<u32> {
        let number = Number(self.0.into(), self.1.into()).read(reader, value)?;
        let number = reader.rounded(number, value.span);
        if number.fract() == 0.0 { Some(number as u32) } else { reader.expected("a whole number", value) }
    }

    fn shape(&self) -> Shape {
        Shape::Number { min: self.0.into(), max: self.1.into(), whole: true }
    }
}

/// A unit comes before any that it ends with.
pub(crate) const TIME_UNITS: [(&str, Time); 4] =
    [("ms", Time::millis(1)), ("frames", Time::FRAME), ("s", Time::SECOND), ("f", Time::FRAME)];

/// A time: whole frames, or seconds or milliseconds with their unit, as in `9`, `0.15s` and `150ms`.
#[derive(Clone, Copy, Debug)]
pub struct Duration;

impl Kind for Duration {
    type Out = Time;

    fn read(&self, reader: &mut Reader, value: &Value) -> Option<Time> {
        let text = value.name().trim();
        let with_unit = |&(unit, length): &(&str, Time)| {
            let digits = text.strip_suffix(unit)?.trim_end();
            digits.ends_with(|c: char| c.is_ascii_digit()).then_some((digits, length))
        };
        let (digits, unit) = TIME_UNITS.iter().find_map(with_unit).unwrap_or((text, Time::FRAME));
        let number = finite(reader, digits, value, "a time")?;
        let number = if unit == Time::FRAME { reader.rounded(number, value.span) } else { number };
        let time = unit.scaled(Number(0.0, f64::MAX).check(reader, number, value)?);
        if time > Time::frames(limits::FRAMES) {
            let message =
                format!("{} is too long: the most is an hour, or {} frames", value.describe(), limits::FRAMES);
            return reader.report(Problem::error(value.span, message));
        } else if unit == Time::FRAME && number.fract() != 0.0 {
            let problem = Problem::error(value.span, format!("{} is not a whole number of frames", value.describe()));
            return reader.report(problem.help(format!("if you mean seconds, write `{number}s`")));
        }
        reader.digest_number(time.0 as u64);
        Some(time)
    }

    fn shape(&self) -> Shape {
        Shape::Time
    }
}

/// A time, or `[shortest, longest]`.
#[derive(Clone, Copy, Debug)]
pub struct DurationRange;

impl Kind for DurationRange {
    type Out = TimeRange;

    fn read(&self, reader: &mut Reader, value: &Value) -> Option<TimeRange> {
        Range(Duration).read(reader, value).map(|(min, max)| TimeRange { min, max })
    }

    fn shape(&self) -> Shape {
        Range(Duration).shape()
    }
}

/// Any name.
#[derive(Clone, Copy, Debug)]
pub struct Text;

impl Kind for Text {
    type Out = Name;

    fn read(&self, reader: &mut Reader, value: &Value) -> Option<Name> {
        match value.text() {
            Some(text) if (1..=limits::NAME).contains(&text.len()) && !text.contains(char::is_control) => {
                reader.digest_text(text);
                Some(text.into())
            }
            Some(_) => reader.expected(&format!("a name of 1 to {} printable characters", limits::NAME), value),
            None => reader.expected("a name", value),
        }
    }

    fn shape(&self) -> Shape {
        Shape::Name("")
    }
}

/// One of these words, read as its index.
#[derive(Clone, Copy, Debug)]
pub struct Choice<'a>(pub &'a [&'static str]);

impl Kind for Choice<'_> {
    type Out = usize;

    fn read(&self, reader: &mut Reader, value: &Value) -> Option<usize> {
        reader.digest_text(value.name());
        self.0.iter().position(|word| *word == value.name()).or_else(|| {
            let help = closest(value.name(), self.0.iter().copied()).map(|word| format!("did you mean `{word}`?"));
            match self.0.len() {
                ..=6 => reader.expected_with(&list(self.0, "or"), value, help),
                _ => {
                    let help = help.unwrap_or_else(|| format!("the choices are {}", list(self.0, "and")));
                    reader.expected_with("one of the names that can stand here", value, Some(help))
                }
            }
        })
    }

    fn shape(&self) -> Shape {
        Shape::Choice(self.0.to_vec())
    }
}

/// A number, or an expression over the senses that gives one. A constant must lie from the first to the second.
#[derive(Clone, Copy, Debug)]
pub struct Expression(pub f64, pub f64);

impl Kind for Expression {
    type Out = Expr;

    fn read(&self, reader: &mut Reader, value: &Value) -> Option<Expr> {
        let expr = expr::read(reader, value, Type::Number)?;
        expr.constant().map_or(Some(0.0), |number| Number(self.0, self.1).check(reader, number, value)).and(Some(expr))
    }

    fn shape(&self) -> Shape {
        Shape::Expression { is_flag: false }
    }
}

/// An expression that is true or false.
#[derive(Clone, Copy, Debug)]
pub struct Condition;

impl Kind for Condition {
    type Out = Expr;

    fn read(&self, reader: &mut Reader, value: &Value) -> Option<Expr> {
        expr::read(reader, value, Type::Flag)
    }

    fn shape(&self) -> Shape {
        Shape::Expression { is_flag: true }
    }
}

/// A list. A single value counts as a list of one.
#[derive(Clone, Copy, Debug)]
pub struct List<K>(pub K);

impl<K: Kind> Kind for List<K> {
    type Out = Vec<K::Out>;

    fn read(&self, reader: &mut Reader, value: &Value) -> Option<Self::Out> {
        let items = match &value.data {
            Data::List(items) => items,
            _ if value.is_nothing() => &[][..],
            _ => std::slice::from_ref(value),
        };
        // Every item is read before any failure counts, so that each mistake is reported.
        let read: Vec<_> = items.iter().map(|item| self.0.read(reader, item)).collect();
        reader.digest_number(items.len() as u64);
        read.into_iter().collect()
    }

    fn shape(&self) -> Shape {
        Shape::List(Box::new(self.0.shape()))
    }
}
