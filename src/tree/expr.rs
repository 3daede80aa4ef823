//! Compiled expressions. Types are checked at load, so here true is 1 and false is 0.
//!
//! An expression is a first operand and then a run of operations on the value so far. Constants are folded as it is
//! built, and operands are ordered so that a nested run, which costs a call, is rarely needed.

use super::{Agent, SenseId};

/// Results are held within this size, so that no infinity or NaN can arise.
const LARGEST: f64 = 1e15;

/// An expression over an agent's senses and vars. A constant is made with `Expr::from`.
#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    first: Operand,
    rest: Vec<Link>,
}

#[derive(Clone, Debug, PartialEq)]
struct Link {
    op: Binary,
    operand: Operand,
    /// For `and` and `or`: how many of the following links belong to their right side.
    span: usize,
}

#[derive(Clone, Debug, PartialEq)]
enum Operand {
    Number(f64),
    Sense(SenseId),
    Nested(Box<Expr>),
    /// A condition, and the values for when it holds and when it does not.
    Choice(Box<[Expr; 3]>),
}

/// An operation on two values. Division and remainder by zero give 0; a remainder is never negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Binary {
    Add,
    Subtract,
    /// How far apart the two are. `abs(a)` is the distance of `a` from 0.
    Distance,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
    // From here on the result is 1 or 0.
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    /// `not a` is `a == 0`.
    Equal,
    NotEqual,
    And,
    Or,
}

impl Expr {
    /// What [`Agent::sense`] answers.
    pub fn sense(id: SenseId) -> Expr {
        Expr { first: Operand::Sense(id), rest: Vec::new() }
    }

    /// `then` if `self` is not 0, and otherwise `otherwise`.
    pub fn choose(self, then: Expr, otherwise: Expr) -> Expr {
        match self.constant() {
            Some(0.0) => otherwise,
            Some(_) => then,
            None => Expr { first: Operand::Choice(Box::new([self, then, otherwise])), rest: Vec::new() },
        }
    }

    /// `self op other`.
    pub fn with(mut self, op: Binary, other: Expr) -> Expr {
        if let (Some(a), Some(b)) = (self.constant(), other.constant()) {
            return op.apply(a, b).into();
        } else if self.rest.is_empty() && !other.rest.is_empty() && matches!(op, Binary::Add | Binary::Multiply) {
            return other.with(op, self);
        }
        let is_test = other.rest.last().is_some_and(|last| last.op >= Binary::Less);
        if other.rest.is_empty() || is_test && op >= Binary::And {
            self.rest.push(Link { op, operand: other.first, span: other.rest.len() });
            self.rest.extend(other.rest);
        } else {
            self.rest.push(Link { op, operand: Operand::Nested(Box::new(other)), span: 0 });
        }
        self
    }

    /// Its value for `agent`, now.
    #[inline(always)]
    pub fn eval<L>(&self, agent: &mut impl Agent<L>) -> f64 {
        self.constant().unwrap_or_else(|| self.eval_apart(agent))
    }

    #[inline(never)]
    pub(super) fn eval_apart<L>(&self, agent: &mut impl Agent<L>) -> f64 {
        let (mut value, mut links) = (self.first.eval(agent), self.rest.iter());
        while let Some(&Link { op, ref operand, span }) = links.next() {
            // Each operation gets its own copy of the code that reads the operand, which saves a jump or two.
            macro_rules! dispatch {
                ($($name:ident)*) => {
                    match op {
                        $(Binary::$name => Binary::$name.apply(value, operand.eval(agent)),)*
                        Binary::And | Binary::Or if (value != 0.0) == (op == Binary::Or) => {
                            links = links.as_slice()[span..].iter();
                            f64::from(op == Binary::Or)
                        }
                        Binary::And | Binary::Or if span == 0 => f64::from(operand.eval(agent) != 0.0),
                        Binary::And | Binary::Or => operand.eval(agent),
                    }
                };
            }
            value = dispatch!(
                Add Subtract Distance Multiply Divide Remainder Min Max
                Less LessOrEqual Greater GreaterOrEqual Equal NotEqual
            );
        }
        value
    }

    /// Its value if it reads no sense.
    pub(crate) fn constant(&self) -> Option<f64> {
        if let (Operand::Number(number), []) = (&self.first, &self.rest[..]) { Some(*number) } else { None }
    }

    pub(crate) fn visit_senses(&self, visit: &mut impl FnMut(SenseId)) {
        for operand in std::iter::once(&self.first).chain(self.rest.iter().map(|link| &link.operand)) {
            match operand {
                Operand::Number(_) => {}
                Operand::Sense(sense) => visit(*sense),
                Operand::Nested(nested) => nested.visit_senses(visit),
                Operand::Choice(parts) => parts.iter().for_each(|part| part.visit_senses(visit)),
            }
        }
    }
}

impl Operand {
    #[inline(always)]
    fn eval<L>(&self, agent: &mut impl Agent<L>) -> f64 {
        match self {
            Operand::Number(number) => *number,
            Operand::Sense(id) => agent.sense(*id),
            Operand::Nested(nested) => nested.eval_apart(agent),
            Operand::Choice(parts) => choose(parts, agent),
        }
    }
}

#[inline(never)]
fn choose<L>([condition, then, otherwise]: &[Expr; 3], agent: &mut impl Agent<L>) -> f64 {
    if condition.eval_apart(agent) != 0.0 { then } else { otherwise }.eval_apart(agent)
}

impl Binary {
    #[inline(always)]
    fn apply(self, a: f64, b: f64) -> f64 {
        match self {
            Binary::Add => (a + b).clamp(-LARGEST, LARGEST),
            Binary::Subtract => (a - b).clamp(-LARGEST, LARGEST),
            Binary::Distance => (a - b).abs(),
            Binary::Multiply => (a * b).clamp(-LARGEST, LARGEST),
            Binary::Divide | Binary::Remainder if b == 0.0 => 0.0,
            Binary::Divide => (a / b).clamp(-LARGEST, LARGEST),
            Binary::Remainder => a.rem_euclid(b),
            // `f64::min` and `max` may pick either of two zeros, and processors differ.
            Binary::Min => {
                if b < a {
                    b
                } else {
                    a
                }
            }
            Binary::Max => {
                if b > a {
                    b
                } else {
                    a
                }
            }
            Binary::Less => f64::from(a < b),
            Binary::LessOrEqual => f64::from(a <= b),
            Binary::Greater => f64::from(a > b),
            Binary::GreaterOrEqual => f64::from(a >= b),
            Binary::Equal => f64::from(a == b),
            Binary::NotEqual => f64::from(a != b),
            Binary::And => f64::from((a != 0.0) & (b != 0.0)),
            Binary::Or => f64::from((a != 0.0) | (b != 0.0)),
        }
    }
}

impl Default for Expr {
    fn default() -> Expr {
        0.0.into()
    }
}

impl From<f64> for Expr {
    fn from(number: f64) -> Expr {
        Expr { first: Operand::Number(number), rest: Vec::new() }
    }
}
