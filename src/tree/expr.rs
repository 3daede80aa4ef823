//! Compiled expressions. Types are checked at load, so here true is 1 and false is 0.

use super::{Agent, SenseId};

/// Results are held within this size, so that no infinity or NaN can arise.
const LARGEST: f64 = 1e15;

/// An expression over an agent's senses and vars.
#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    /// A constant.
    Number(f64),
    /// What [`Agent::sense`] answers.
    Sense(SenseId),
    /// An operator with one operand.
    Unary(Unary, Box<Expr>),
    /// An operator with two.
    Binary(Binary, Box<[Expr; 2]>),
}

/// `-`, `not` and `abs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Unary {
    Negate,
    Not,
    Abs,
}

/// Arithmetic, comparison and logic. Division and remainder by zero give 0; a remainder is never negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    And,
    Or,
}

impl Expr {
    /// Its value for `agent`, now.
    #[inline(always)]
    pub fn eval<L>(&self, agent: &mut impl Agent<L>) -> f64 {
        self.value(&mut |sense| agent.sense(sense))
    }

    /// Its value if it reads no sense.
    pub(crate) fn constant(&self) -> Option<f64> {
        let mut constant = true;
        self.visit_senses(&mut |_| constant = false);
        constant.then(|| self.value(&mut |_| 0.0))
    }

    pub(crate) fn visit_senses(&self, visit: &mut impl FnMut(SenseId)) {
        match self {
            Expr::Number(_) => {}
            Expr::Sense(sense) => visit(*sense),
            Expr::Unary(_, operand) => operand.visit_senses(visit),
            Expr::Binary(_, operands) => operands.iter().for_each(|operand| operand.visit_senses(visit)),
        }
    }

    /// Inlined, so that a plain operand costs no call.
    #[inline(always)]
    fn value(&self, sense: &mut impl FnMut(SenseId) -> f64) -> f64 {
        match self {
            Expr::Number(number) => *number,
            Expr::Sense(id) => sense(*id),
            Expr::Unary(op, operand) => op.apply(operand, sense),
            Expr::Binary(op, operands) => op.apply(operands, sense),
        }
    }
}

impl Unary {
    fn apply(self, operand: &Expr, sense: &mut impl FnMut(SenseId) -> f64) -> f64 {
        let a = operand.value(sense);
        match self {
            Unary::Negate => -a,
            Unary::Not => f64::from(a == 0.0),
            Unary::Abs => a.abs(),
        }
    }
}

impl Binary {
    fn apply(self, [left, right]: &[Expr; 2], sense: &mut impl FnMut(SenseId) -> f64) -> f64 {
        let a = left.value(sense);
        match self {
            Binary::And if a == 0.0 => return 0.0,
            Binary::Or if a != 0.0 => return 1.0,
            _ => {}
        }
        let b = right.value(sense);
        match self {
            Binary::Add => (a + b).clamp(-LARGEST, LARGEST),
            Binary::Subtract => (a - b).clamp(-LARGEST, LARGEST),
            Binary::Multiply => (a * b).clamp(-LARGEST, LARGEST),
            Binary::Divide | Binary::Remainder if b == 0.0 => 0.0,
            Binary::Divide => (a / b).clamp(-LARGEST, LARGEST),
            Binary::Remainder => a.rem_euclid(b),
            // `f64::min` and `max` may pick either of two zeros, and processors differ.
            Binary::Min if b < a => b,
            Binary::Max if b > a => b,
            Binary::Min | Binary::Max => a,
            Binary::Less => f64::from(a < b),
            Binary::LessOrEqual => f64::from(a <= b),
            Binary::Greater => f64::from(a > b),
            Binary::GreaterOrEqual => f64::from(a >= b),
            Binary::Equal => f64::from(a == b),
            Binary::NotEqual => f64::from(a != b),
            Binary::And | Binary::Or => f64::from(b != 0.0),
        }
    }
}

impl Default for Expr {
    fn default() -> Expr {
        Expr::Number(0.0)
    }
}

impl From<f64> for Expr {
    fn from(number: f64) -> Expr {
        Expr::Number(number)
    }
}
