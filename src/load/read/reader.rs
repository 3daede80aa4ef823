//! The state of one load: its files, its template calls and the mistakes found so far.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use crate::load::diagnostic::{Diagnostic, Note, Place, Severity};
use crate::load::limits;
use crate::load::read::index::Index;
use crate::load::read::problem::Problem;
use crate::load::read::senses::Senses;
use crate::load::yaml::value::{Data, Span, Value};
use crate::tree::{Line, SenseId};
use crate::{Name, hash};

pub struct Source {
    pub name: Name,
    pub text: Rc<str>,
    pub built_in: bool,
    /// It is an override whose number came of a factor, and so is rounded where a whole one is needed.
    pub is_scaled: bool,
    line_starts: Vec<u32>,
}

/// One expansion of a named tree.
pub struct Call {
    pub name: String,
    pub site: Span,
    pub has_params: bool,
}

#[derive(Default)]
pub struct Reader {
    pub sources: Vec<Source>,
    pub calls: Vec<Call>,
    /// What expressions can name.
    pub senses: Rc<Senses>,
    /// The senses that have been read, and those that have been written.
    pub senses_used: [BTreeSet<SenseId>; 2],
    /// A running hash of the meaning of what is read.
    pub digest: u64,
    /// How many reads have failed, aloud or quietly.
    pub failures: usize,
    /// What the YAML parser has produced so far: values, and bytes of text.
    pub parsed: (usize, usize),
    /// Mistakes that make a test worthless, and do not stop the load.
    pub flaws: Vec<Problem>,
    /// The source of the last override, and the default of the key that it was read for.
    pub last_override: Option<(u32, Option<String>)>,
    /// Only a load for an editor has one.
    pub index: Option<Index>,
    problems: Vec<Problem>,
    /// The index of the problem with each place and message.
    reported: HashMap<(Span, String), usize>,
    unshown: Option<(Span, usize)>,
    has_errors: bool,
    spent: usize,
}

impl Reader {
    /// Returns the span of the file's start.
    pub fn add_source(&mut self, name: &str, text: &str, built_in: bool) -> Span {
        let bytes = text.as_bytes();
        let ends_line = |&at: &usize| bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
        let line_starts =
            std::iter::once(0).chain((0..bytes.len()).filter(ends_line).map(|at| at as u32 + 1)).collect();
        self.sources.push(Source { name: name.into(), text: text.into(), built_in, is_scaled: false, line_starts });
        Span { file: self.sources.len() as u32 - 1, ..Span::default() }
    }

    pub fn note_default(&mut self, given: Span, text: &str) {
        if let Some((_, default)) = self.last_override.as_mut().filter(|it| it.0 == given.file && !text.is_empty()) {
            *default = Some(text.into());
        }
    }

    /// The number or, if it came of a factor, the nearest whole one.
    pub fn rounded(&self, number: f64, span: Span) -> f64 {
        if self.sources.get(span.file as usize).is_some_and(|it| it.is_scaled) { number.round() } else { number }
    }

    pub fn has_errors(&self) -> bool {
        self.has_errors
    }

    /// Whether to look for suggestions. A mistake in a template fails at every call, and they are slow to find.
    pub fn may_suggest(&self) -> bool {
        self.problems.len() < limits::DIAGNOSTICS && self.failures < 50 * limits::DIAGNOSTICS
    }

    /// Notes a mistake, once however often its text is read. Returns `None`, for the read that has failed.
    pub fn report<T>(&mut self, problem: Problem) -> Option<T> {
        let is_error = problem.severity == Severity::Error;
        self.failures += usize::from(is_error);
        self.has_errors |= is_error;
        // A mistake in the user's own template is one mistake; one in a built-in tree belongs to each call.
        let place = self.trail(problem.span).find(|span| !self.is_built_in(*span)).unwrap_or(problem.span);
        let key = (Span { call: 0, ..place }, problem.message.clone());
        if let Some(&index) = self.reported.get(&key) {
            // A template is checked on its own as well as at its calls, and a call is worth showing.
            if self.shown_calls(self.problems[index].span).next().is_none() {
                self.problems[index].span = problem.span;
            }
        } else if self.problems.len() < limits::DIAGNOSTICS {
            self.reported.insert(key, self.problems.len());
            self.problems.push(problem);
        } else {
            self.unshown.get_or_insert((place, 0)).1 += 1;
        }
        None
    }

    /// Reports that `value` is not what is `wanted`, unless it is already known to be wrong.
    pub fn expected<T>(&mut self, wanted: &str, value: &Value) -> Option<T> {
        self.expected_with(wanted, value, None)
    }

    pub fn expected_with<T>(&mut self, wanted: &str, value: &Value, help: Option<String>) -> Option<T> {
        if let Data::Unknown = value.data {
            self.failures += 1;
            return None;
        }
        self.report(
            Problem::error(value.span, format!("expected {wanted}, found {}", value.describe())).maybe_help(help),
        )
    }

    /// Takes `cost` from what one load may spend on expansion. False, with an error, once that is used up.
    pub fn spend(&mut self, cost: usize, span: Span) -> bool {
        let before = self.spent;
        self.spent = before.saturating_add(cost);
        if self.spent > limits::EXPANSION {
            self.failures += 1;
            if before <= limits::EXPANSION {
                let problem = Problem::error(span, "templates and `extends` expand to more than one load allows");
                self.report::<()>(
                    problem.help("look for templates that each use the next, or an argument, several times"),
                );
            }
        }
        self.spent <= limits::EXPANSION
    }

    pub fn digest_number(&mut self, number: u64) {
        self.digest = hash::mix(self.digest, number);
    }

    pub fn digest_text(&mut self, text: &str) {
        self.digest = hash::mix_text(self.digest, text);
    }

    /// Runs `read`, and returns its digest apart from the running one.
    pub fn digesting<T>(&mut self, read: impl FnOnce(&mut Reader) -> T) -> (T, u64) {
        let outer = std::mem::take(&mut self.digest);
        let result = read(self);
        (result, std::mem::replace(&mut self.digest, outer))
    }

    /// The calls in whose expansion `span` was written, innermost first.
    pub fn calls_around(&self, span: Span) -> impl Iterator<Item = &Call> {
        let call = |span: Span| self.calls.get(span.call.checked_sub(1)? as usize);
        std::iter::successors(call(span), move |inner| call(inner.site))
    }

    /// A tree that is checked on its own is called from an empty span, which tells nobody anything.
    fn shown_calls(&self, span: Span) -> impl Iterator<Item = &Call> {
        self.calls_around(span).filter(|call| call.site.end > call.site.start && call.has_params)
    }

    fn trail(&self, span: Span) -> impl Iterator<Item = Span> {
        std::iter::once(span).chain(self.calls_around(span).map(|call| call.site))
    }

    pub fn is_built_in(&self, span: Span) -> bool {
        self.sources.get(span.file as usize).is_some_and(|source| source.built_in)
    }

    pub fn line(&self, span: Span) -> Line {
        self.sources.get(span.file as usize).map_or(Line::default(), |source| Line {
            file: source.name,
            number: source.line_starts.partition_point(|&start| start <= span.start) as u32,
        })
    }

    fn place(&self, span: Span) -> Place {
        const MARGIN: usize = 200;
        let (source, line) = (&self.sources[span.file as usize], self.line(span).number);
        let from = source.line_starts[line as usize - 1] as usize;
        let text = source.text[from..].split(['\n', '\r']).next().unwrap_or_default();
        let [start, end] =
            [span.start, span.end.max(span.start)].map(|at| text.floor_char_boundary(at as usize - from));
        let [column, end_column] = [start, end].map(|at| text[..at].chars().count() as u32 + 1);
        let shown = text.floor_char_boundary(start.saturating_sub(MARGIN))..text.floor_char_boundary(start + MARGIN);
        let highlight = start - shown.start..end.min(shown.end) - shown.start;
        Place { file: source.name.to_string(), line, column, end_column, excerpt: text[shown].into(), highlight }
    }

    /// Every mistake, in file order.
    pub fn diagnostics(&mut self) -> Vec<Diagnostic> {
        let mut problems = std::mem::take(&mut self.problems);
        let own_span = |problem: &Problem| self.trail(problem.span).find(|span| !self.is_built_in(*span));
        problems.sort_by_key(|problem| own_span(problem).map(|span| (span.file, span.start)));
        if let Some((span, count)) = self.unshown {
            let report = if self.has_errors { Problem::error } else { Problem::warning };
            problems.push(report(span, format!("{count} more, from here on, are not shown")));
        }
        problems.into_iter().map(|problem| self.resolve(problem)).collect()
    }

    /// Points at the user's own text: if the mistake shows up inside a built-in tree, at the call.
    pub fn resolve(&self, problem: Problem) -> Diagnostic {
        const MOST_CALLS: usize = 4;
        let Problem { severity, mut span, message, help, mut notes } = problem;
        let own = self.trail(span).find(|span| !self.is_built_in(*span));
        if let (Some(own), Some(call)) = (own.filter(|&own| own != span), self.calls_around(span).next()) {
            notes.push((span, format!("here, in the built-in tree `{}`", call.name)));
            span = own;
        }
        let calls = self.shown_calls(span);
        notes.extend(calls.take(MOST_CALLS).map(|call| (call.site, format!("in this call of `{}`", call.name))));
        let notes = notes.into_iter().map(|(span, message)| Note { message, place: self.place(span) }).collect();
        Diagnostic { severity, message, place: self.place(span), help, notes }
    }
}
