//! Asks for the keys of a record or the arguments of a node.
//!
//! The function that reads a record is also its only description. Run on real text it checks and builds; run on none,
//! it lists its keys for the schema and the reference.

use crate::hash;
use crate::load::read::index::Offer;
use crate::load::read::kind::Kind;
use crate::load::read::problem::Problem;
use crate::load::read::reader::Reader;
use crate::load::read::shape::{Key, Need};
use crate::load::read::suggest::{closest, suggest};
use crate::load::yaml::value::{Data, Span, Value};

/// The arguments of one use of a leaf, as in `walk: {to: gate, speed: 2}`.
///
/// Ask for every argument on every call: one that is not asked for is reported as unknown. A value that is not a map,
/// as in `walk: gate`, stands for the first that is asked for. A wrong or missing one is reported with its position,
/// and reads as its type's default so that checking can go on.
pub struct Args<'a> {
    pub(crate) reader: &'a mut Reader,
    pub(crate) value: &'a Value,
    asked: Vec<&'static str>,
    missing: Vec<&'static str>,
    /// Those whose values have a mistake.
    wrong: Vec<&'static str>,
    /// Set while describing.
    keys: Option<Vec<Key>>,
    /// A sum over the keys, so that their order does not count.
    digest: u64,
    failures_before: usize,
}

impl<'a> Args<'a> {
    fn new(reader: &'a mut Reader, value: &'a Value, keys: Option<Vec<Key>>) -> Args<'a> {
        Args {
            failures_before: reader.failures,
            reader,
            value,
            asked: Vec::new(),
            missing: Vec::new(),
            wrong: Vec::new(),
            keys,
            digest: 0,
        }
    }

    /// `title` is what messages call the record: "a move", or "`block`".
    pub(crate) fn read<T>(reader: &mut Reader, value: &Value, title: &str, ask: impl FnOnce(&mut Args) -> T) -> T {
        let mut args = Args::new(reader, value, None);
        let built = ask(&mut args);
        args.finish(title);
        built
    }

    pub(crate) fn describe<T>(ask: impl FnOnce(&mut Args) -> T) -> Vec<Key> {
        let (mut reader, value) = (Reader::default(), Value::default());
        let mut args = Args::new(&mut reader, &value, Some(Vec::new()));
        ask(&mut args);
        args.keys.unwrap_or_default()
    }

    /// An argument that must be given.
    pub fn required<K: Kind>(&mut self, name: &'static str, kind: K, doc: &'static str) -> K::Out {
        self.ask(name, &kind, Need::Required, doc).unwrap_or_default()
    }

    /// An argument that may be left out.
    pub fn optional<K: Kind>(&mut self, name: &'static str, kind: K, doc: &'static str) -> Option<K::Out> {
        self.ask(name, &kind, Need::Optional, doc)
    }

    /// An argument with a default, which is written as it would be in YAML: `"0.15s"`.
    pub fn or<K: Kind>(&mut self, name: &'static str, kind: K, default: &'static str, doc: &'static str) -> K::Out {
        self.ask(name, &kind, Need::Default(default), doc).unwrap_or_default()
    }

    /// The whole of what follows the leaf's name, as in `approach: 2`.
    pub fn value<K: Kind>(&mut self, kind: K) -> K::Out {
        self.required("", kind, "")
    }

    /// The same, for a leaf that may also stand bare.
    pub fn optional_value<K: Kind>(&mut self, kind: K) -> Option<K::Out> {
        self.optional("", kind, "")
    }

    /// Refuses this use of the leaf, for a reason of the vocabulary's own. It is dropped if an argument was wrong.
    pub fn refuse(&mut self, cause: &str, fix: &str) {
        self.refuse_key("", cause, fix);
    }

    pub(crate) fn refuse_key(&mut self, key: &str, cause: &str, fix: &str) {
        if self.is_sound() {
            self.reader.report::<()>(Problem::error(self.span_of(key), cause).help(fix));
            // Other refusals of this record do not follow from this one.
            self.failures_before += 1;
        }
    }

    /// For a test that checks less than it seems to. That fails the test, and keeps no game or replay from loading.
    pub(crate) fn flaw_key(&mut self, key: &str, cause: &str, fix: &str) {
        if self.is_sound() {
            self.reader.flaws.push(Problem::error(self.span_of(key), cause).help(fix));
        }
    }

    pub(crate) fn warn_key(&mut self, key: &str, cause: &str, fix: &str) {
        if self.is_sound() {
            self.reader.report::<()>(Problem::warning(self.span_of(key), cause).help(fix));
        }
    }

    /// Whether everything asked for so far was read as it was meant, so that a check across keys can trust it.
    pub(crate) fn is_sound(&self) -> bool {
        let is_known = |(key, _): &(Value, Value)| self.asked.contains(&key.name()) || self.asked.contains(&"");
        self.keys.is_none()
            && self.reader.failures == self.failures_before
            && self.missing.is_empty()
            && self.value.entries().iter().all(is_known)
    }

    /// The keys asked for that were read as they were meant: with no mistake, and with no misspelling in their place.
    pub(crate) fn trusted(&self) -> Vec<&'static str> {
        let unused = || self.asked.iter().copied().filter(|name| self.value.get(name).is_none());
        let unknown = self.value.entries().iter().filter(|(key, _)| !self.asked.contains(&key.name()));
        let meant: Vec<_> = unknown
            .take(crate::load::limits::DIAGNOSTICS)
            .filter_map(|(key, _)| closest(key.name(), unused()))
            .collect();
        self.asked.iter().copied().filter(|key| !self.wrong.contains(key) && !meant.contains(key)).collect()
    }

    /// Asks for keys that do not count toward the digest.
    pub(crate) fn aside<T>(&mut self, ask: impl FnOnce(&mut Self) -> T) -> T {
        let digest = self.digest;
        let asked = ask(self);
        self.digest = digest;
        asked
    }

    pub(crate) fn span_of(&self, key: &str) -> Span {
        self.value.get(key).map_or(self.value.span, |value| value.span)
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.value.get(key).is_some_and(|value| !matches!(value.data, Data::Null))
    }

    fn ask<K: Kind>(&mut self, name: &'static str, kind: &K, need: Need, doc: &'static str) -> Option<K::Out> {
        if let Some(keys) = &mut self.keys {
            keys.push(Key { name, shape: kind.shape(), need, doc });
            return None;
        }
        let given = match self.value.data {
            Data::Map(_) if !name.is_empty() => self.value.get(name),
            Data::Empty | Data::Null => None,
            _ => Some(self.value).filter(|_| self.asked.is_empty()),
        };
        self.asked.push(name);
        if self.reader.index.is_some() {
            self.note(name, kind, (need, doc), given);
        }
        // `null` takes back what `extends` or `<<` brought.
        let given = given.filter(|value| !matches!(value.data, Data::Null));
        let default = match need {
            Need::Default(text) => {
                let data = if ["{}", "[]"].contains(&text) { Data::Empty } else { Data::Text(text.into()) };
                Some(self.reader.digesting(|reader| kind.read(reader, &self.value.with(data))))
            }
            Need::Required if given.is_none() => {
                self.missing.push(name);
                None
            }
            _ => None,
        };
        let Some(given) = given else { return default?.0 };
        if let Need::Default(text) = need {
            self.reader.note_default(given.span, text);
        }
        let failures = self.reader.failures;
        let (read, digest) = self.reader.digesting(|reader| kind.read(reader, given));
        self.wrong.extend((self.reader.failures > failures).then_some(name));
        // A key at its default does not count, so a later release can add keys without changing a fingerprint.
        if default.is_none_or(|(_, default)| default != digest) {
            self.digest = self.digest.wrapping_add(hash::mix_text(digest, name));
        }
        read.or_else(|| Some(K::Out::default()))
    }

    /// Tells an editor's index of the key, and of the words that its value may be.
    fn note(&mut self, name: &'static str, kind: &impl Kind, (need, doc): (Need, &'static str), given: Option<&Value>) {
        match self.value.entry(name) {
            Some((key, _)) => {
                self.reader.explain(key, doc, if let Need::Default(text) = need { Some(text) } else { None })
            }
            None if name.is_empty() => {}
            None => self
                .value
                .entries()
                .iter()
                .for_each(|(key, _)| self.reader.offer(key, || [Offer::new(name, "key", doc)])),
        }
        for value in given.iter().flat_map(|it| it.items().iter().chain([*it])) {
            self.reader.offer(value, || kind.shape().words().into_iter().map(|word| Offer::new(word, "word", "")));
        }
    }

    fn finish(mut self, title: &str) {
        self.reader.digest_number(self.digest);
        if self.asked.is_empty()
            && !self.value.is_nothing()
            && !matches!(&self.value.data, Data::Map(it) if it.is_empty())
        {
            let problem = Problem::error(self.value.span, format!("{title} takes no value"));
            self.reader.report::<()>(problem.help("write its name alone"));
            return;
        }
        let unknown = self.value.entries().iter().filter(|(key, _)| !self.asked.contains(&key.name()));
        for (key, _) in unknown.filter(|_| !self.asked.contains(&"")) {
            let unused = self.asked.iter().copied().filter(|name| self.value.get(name).is_none());
            let help = self.reader.may_suggest().then(|| suggest(key.name(), self.asked.iter().copied())).flatten();
            // A misspelt key is one mistake, not an unknown key and a missing one.
            let meant = self.reader.may_suggest().then(|| closest(key.name(), unused)).flatten();
            self.missing.retain(|name| Some(*name) != meant);
            let problem = Problem::error(key.span, format!("{title} has no key {}", key.describe()));
            self.reader.report::<()>(problem.maybe_help(help));
        }
        for name in self.missing.into_iter().filter(|_| !matches!(self.value.data, Data::Unknown)) {
            let message =
                if name.is_empty() { format!("{title} needs a value") } else { format!("{title} needs `{name}`") };
            let problem = Problem::error(self.value.span, message);
            let help = name.is_empty().then(|| format!("write `{}: ...`", title.trim_matches('`')));
            self.reader.report::<()>(problem.maybe_help(help));
        }
    }
}
