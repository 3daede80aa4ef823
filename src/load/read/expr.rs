//! Parses and types expressions.

use crate::load::read::problem::Problem;
use crate::load::read::reader::Reader;
use crate::load::read::senses::Type;
use crate::load::read::suggest::in_frames;
use crate::load::yaml::value::{Data, Span, Value};
use crate::load::{limits, yaml};
use crate::tree::{Binary, Expr};

/// How deeply operators may nest, which bounds the stack that evaluating takes.
const MAX_DEPTH: usize = 64;

pub fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

pub const KEYWORDS: [&str; 8] = ["and", "or", "not", "true", "false", "min", "max", "abs"];

pub fn read(reader: &mut Reader, value: &Value, wanted: Type) -> Option<Expr> {
    read_with_type(reader, value, wanted).map(|(expr, _)| expr)
}

pub fn read_with_type(reader: &mut Reader, value: &Value, wanted: Type) -> Option<(Expr, Type)> {
    let what = if wanted == Type::Flag { "a condition" } else { "a number or an expression" };
    let Some(text) = value.text() else { return reader.expected(what, value) };
    if text.len() > limits::EXPRESSION {
        return reader
            .report(Problem::error(value.span, format!("an expression may have {} characters", limits::EXPRESSION)));
    } else if text.contains(',') && text.replace(',', "").parse::<f64>().is_ok() {
        return reader.report(yaml::decimal_comma(value.span, text));
    } else if !reader.spend(text.len(), value.span) {
        return None;
    }
    let written = reader
        .sources
        .get(value.span.file as usize)
        .and_then(|it| it.text.get(value.span.start as usize..value.span.end as usize));
    let (offsets, failures) = (written.and_then(|written| offsets(text, written)), reader.failures);
    let mut parser = Parser { offsets, reader, text, at: 0, span: value.span, depth: 0 };
    let parsed = parser.binary(0).and_then(|term| match parser.peek() {
        "" => Ok((term.is, parser.require(term, wanted))),
        _ => Err(parser.unexpected("an operator")),
    });
    parsed
        .map(|(is, expr)| (expr, is))
        .map_or_else(|problem| reader.report(*problem), Some)
        .filter(|_| reader.failures == failures)
}

/// For each byte of an expression and for its end, the offset in what was `written`, which may be folded over several
/// lines. `None` if more than white space differs, as after an escape or a template's argument.
fn offsets(text: &str, written: &str) -> Option<Vec<u32>> {
    let mut rest = (0..).zip(written.bytes()).filter(|(_, byte)| !byte.is_ascii_whitespace());
    let (mut offsets, mut next) = (Vec::with_capacity(text.len() + 1), 0);
    for byte in text.bytes() {
        let offset = if byte.is_ascii_whitespace() { next } else { rest.next().filter(|it| it.1 == byte)?.0 };
        next = offset + u32::from(!byte.is_ascii_whitespace());
        offsets.push(offset);
    }
    offsets.push(next);
    rest.next().is_none().then_some(offsets)
}

struct Term {
    expr: Expr,
    is: Type,
    from: usize,
    to: usize,
    depth: usize,
}

/// The error is one of syntax, after which nothing can be read. Other mistakes are reported, and reading goes on.
type Parsed<T = Term> = Result<T, Box<Problem>>;

struct Parser<'a> {
    reader: &'a mut Reader,
    text: &'a str,
    at: usize,
    span: Span,
    /// From [`offsets`].
    offsets: Option<Vec<u32>>,
    depth: usize,
}

const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const SIGN: u8 = 7;

/// With its precedence.
fn operator(token: &str) -> Option<(Binary, u8)> {
    Some(match token {
        "or" => (Binary::Or, 1),
        "and" => (Binary::And, 2),
        "<" => (Binary::Less, COMPARISON),
        "<=" => (Binary::LessOrEqual, COMPARISON),
        ">" => (Binary::Greater, COMPARISON),
        ">=" => (Binary::GreaterOrEqual, COMPARISON),
        "==" => (Binary::Equal, COMPARISON),
        "!=" => (Binary::NotEqual, COMPARISON),
        "+" => (Binary::Add, 5),
        "-" => (Binary::Subtract, 5),
        "*" => (Binary::Multiply, 6),
        "/" => (Binary::Divide, 6),
        "%" => (Binary::Remainder, 6),
        _ => return None,
    })
}

impl<'a> Parser<'a> {
    /// The next token; empty at the end.
    fn peek(&mut self) -> &'a str {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        let is_part = |c: char| is_word_character(c) || c == '.';
        let word_end = |from: usize| rest[from..].find(|c| !is_part(c)).map_or(rest.len(), |length| from + length);
        let length = match word_end(0) {
            0 if ["<=", ">=", "==", "!=", "&&", "||", "=>", "=<"].iter().any(|pair| rest.starts_with(pair)) => 2,
            0 => rest.chars().next().map_or(0, char::len_utf8),
            // The sign of an exponent, as in `1e-3`.
            end if rest[end..].starts_with(['-', '+']) && rest[..word_end(end + 1)].parse::<f64>().is_ok() => {
                word_end(end + 1)
            }
            end => end,
        };
        &rest[..length]
    }

    fn next(&mut self) -> &'a str {
        let token = self.peek();
        self.at += token.len();
        token
    }

    fn span(&self, from: usize, to: usize) -> Span {
        let Some(offsets) = &self.offsets else { return self.span };
        let end = if to > from { offsets[to - 1] + 1 } else { offsets[from] };
        Span { start: self.span.start + offsets[from], end: self.span.start + end, ..self.span }
    }

    fn unexpected(&mut self, wanted: &str) -> Box<Problem> {
        let token = self.peek();
        let found = if token.is_empty() { "the end of the expression".into() } else { format!("`{token}`") };
        let meant = match token {
            "=" => "==",
            "=>" => ">=",
            "=<" => "<=",
            "&&" | "&" | "AND" => "and",
            "||" | "|" | "OR" => "or",
            "!" => "not",
            _ => "",
        };
        let help = match token {
            "," => Some("decimals take a point: `1.5`, not `1,5`".into()),
            "$" => Some("`$name` works only in a tree that has `params`".into()),
            "" if self.text.trim_end().ends_with('%') => {
                Some("a share is written from 0 to 1: `0.5`, not `50%`".into())
            }
            _ => Some(format!("write `{meant}`")).filter(|_| !meant.is_empty()),
        };
        let span = self.span(self.at, self.at + token.len());
        Box::new(Problem::error(span, format!("expected {wanted}, found {found}")).maybe_help(help))
    }

    fn expect(&mut self, token: &str) -> Parsed<()> {
        if self.peek() != token {
            return Err(self.unexpected(&format!("`{token}`")));
        }
        self.next();
        Ok(())
    }

    fn require(&mut self, term: Term, wanted: Type) -> Expr {
        let (text, span) = (self.text[term.from..term.to].trim(), self.span(term.from, term.to));
        match (term.is, wanted) {
            (Type::Number, Type::Flag) => {
                let problem = Problem::error(span, format!("`{text}` is a number, but this needs true or false"));
                let help = term
                    .expr
                    .constant()
                    .map_or(format!("compare it: `{text} > 0`"), |_| "write `true` or `false`".into());
                self.reader.report::<()>(problem.help(help));
            }
            (Type::Flag, Type::Number) => {
                let problem = Problem::error(span, format!("`{text}` is true or false, but this needs a number"));
                self.reader.report::<()>(problem.help("join conditions with `and` and `or`, as in `1 < x and x < 3`"));
            }
            _ => {}
        }
        term.expr
    }

    fn term(&self, expr: Expr, is: Type, from: usize, depth: usize) -> Parsed {
        if depth.max(self.depth) > MAX_DEPTH {
            let problem =
                Problem::error(self.span, format!("this expression nests more than {MAX_DEPTH} operators deep"));
            return Err(Box::new(problem));
        }
        Ok(Term { expr, is, from, to: self.text[..self.at].trim_end().len(), depth })
    }

    /// Operators that bind at least as tightly as `least`.
    fn binary(&mut self, least: u8) -> Parsed {
        self.depth += 1;
        self.term(Expr::default(), Type::Any, 0, 0)?;
        let mut left = self.operand()?;
        while let Some((op, precedence)) = operator(self.peek()).filter(|&(_, precedence)| precedence >= least) {
            let token = self.next();
            let right = self.binary(precedence + 1)?;
            self.reader.digest_text(token);
            let (operands, result) = match op {
                Binary::And | Binary::Or => (Type::Flag, Type::Flag),
                Binary::Equal | Binary::NotEqual => (left.is, Type::Flag),
                _ => (Type::Number, if precedence == COMPARISON { Type::Flag } else { Type::Number }),
            };
            left = self.join(op, left.from, [left, right], operands, result)?;
        }
        self.depth -= 1;
        Ok(left)
    }

    fn join(&mut self, op: Binary, from: usize, [left, right]: [Term; 2], operands: Type, result: Type) -> Parsed {
        let depth = left.depth.max(right.depth) + 1;
        let expr = self.require(left, operands).with(op, self.require(right, operands));
        self.term(expr, result, from, depth)
    }

    /// `-`, `not` and `abs` are each an operation with a constant.
    fn apply(&mut self, op: Binary, constant: f64, from: usize, operand: Term) -> Parsed {
        let (is, depth) = (if op == Binary::Equal { Type::Flag } else { Type::Number }, operand.depth + 1);
        let expr = self.require(operand, is).with(op, constant.into());
        self.term(expr, is, from, depth)
    }

    fn operand(&mut self) -> Parsed {
        let (token, from) = (self.peek(), self.at);
        let is_word = token.starts_with(|c| is_word_character(c) || c == '.') && operator(token).is_none();
        if !is_word && !["(", "-", "+"].contains(&token) {
            return Err(self.unexpected("a number, a sense or a var"));
        }
        self.next();
        let term = match token {
            "(" => {
                let inner = self.binary(0)?;
                self.expect(")")?;
                return self.term(inner.expr, inner.is, from, inner.depth);
            }
            "+" => return self.binary(SIGN),
            "-" => self.binary(SIGN).and_then(|operand| self.apply(Binary::Multiply, -1.0, from, operand)),
            "not" => self.binary(NOT).and_then(|operand| self.apply(Binary::Equal, 0.0, from, operand)),
            "abs" | "min" | "max" => self.call(token, from),
            // These two are no keywords, so a var may have either name.
            "if" | "clamp" if self.peek() == "(" => self.call_of_three(token, from),
            _ => return self.atom(token, from),
        };
        self.reader.digest_text(&format!("{token}()"));
        term
    }

    fn call(&mut self, function: &str, from: usize) -> Parsed {
        self.expect("(")?;
        let first = self.binary(0)?;
        if function == "abs" {
            self.expect(")")?;
            return self.apply(Binary::Distance, 0.0, from, first);
        }
        self.expect(",")?;
        let second = self.binary(0)?;
        self.expect(")")?;
        self.join(
            if function == "min" { Binary::Min } else { Binary::Max },
            from,
            [first, second],
            Type::Number,
            Type::Number,
        )
    }

    fn call_of_three(&mut self, function: &str, from: usize) -> Parsed {
        let mut argument = |before| self.expect(before).and_then(|()| self.binary(0));
        let (first, second, third) = (argument("(")?, argument(",")?, argument(",")?);
        self.expect(")")?;
        if function == "clamp" {
            if let Some((least, most)) =
                second.expr.constant().zip(third.expr.constant()).filter(|(least, most)| least > most)
            {
                let problem = Problem::error(self.span(second.from, third.to), "this range runs backwards");
                self.reader.report::<()>(problem.help(format!("write `{most}, {least}`")));
            }
            let raised = self.join(Binary::Max, from, [first, second], Type::Number, Type::Number)?;
            return self.join(Binary::Min, from, [raised, third], Type::Number, Type::Number);
        }
        let (is, depth) =
            (if second.is == Type::Any { third.is } else { second.is }, first.depth.max(second.depth).max(third.depth));
        let expr = self.require(first, Type::Flag).choose(self.require(second, is), self.require(third, is));
        self.term(expr, is, from, depth + 1)
    }

    fn atom(&mut self, token: &str, from: usize) -> Parsed {
        let span = self.span(from, self.at);
        if token.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
            let Some(number) = token.parse::<f64>().ok().filter(|number| *number <= limits::AMOUNT) else {
                let problem = match token.trim_end_matches(char::is_alphabetic).parse::<f64>() {
                    Ok(_) if token.ends_with(char::is_alphabetic) => {
                        Problem::error(span, format!("`{token}` has a unit, and expressions have none"))
                            .help(in_frames(token).unwrap_or("times are frames, and lengths metres".into()))
                    }
                    _ => Problem::error(span, format!("`{token}` is not a number up to {}", limits::AMOUNT)),
                };
                return self.mistake(problem, from);
            };
            self.reader.digest_number(number.to_bits());
            return self.term(Expr::from(number), Type::Number, from, 0);
        }
        if let Some(flag) = ["false", "true"].iter().position(|word| token.eq_ignore_ascii_case(word)) {
            self.reader.digest_number(flag as u64);
            return self.term(Expr::from(flag as f64), Type::Flag, from, 0);
        }
        if self.peek() == "(" {
            let problem = Problem::error(span, format!("no function is called `{token}`"));
            return Err(Box::new(problem.help("there are `min`, `max`, `abs`, `clamp` and `if`")));
        }
        self.reader.digest_text(token);
        if self.reader.index.is_some() {
            self.reader.mention_sense(&Value::new(span, Data::Text(token.into())), false);
        }
        match self.reader.senses.find(token, span, self.reader.may_suggest()) {
            Ok(sense) => {
                self.reader.senses_used[0].insert(sense.id);
                self.term(Expr::sense(sense.id), sense.is, from, 0)
            }
            Err(problem) => self.mistake(*problem, from),
        }
    }

    /// Reports a wrong operand, and stands in for it with one that fits anywhere.
    fn mistake(&mut self, problem: Problem, from: usize) -> Parsed {
        self.reader.report::<()>(problem);
        self.term(Expr::default(), Type::Any, from, 0)
    }
}
