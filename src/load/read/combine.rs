//! The kinds that only the loader uses, most of them built from others.

use std::rc::Rc;

use indexmap::IndexSet;

use crate::Name;
use crate::load::read::args::Args;
use crate::load::read::index::{Offer, Scope};
use crate::load::read::kind::{Kind, Number, Text};
use crate::load::read::problem::Problem;
use crate::load::read::reader::Reader;
use crate::load::read::shape::{Key, Shape};
use crate::load::read::suggest::suggest;
use crate::load::yaml::value::{Data, Value};

/// A kind made on the spot, from its shape and its reader.
pub struct Custom<S, F>(pub S, pub F);

impl<T: Default, S: Fn() -> Shape, F: Fn(&mut Reader, &Value) -> Option<T>> Kind for Custom<S, F> {
    type Out = T;

    fn read(&self, reader: &mut Reader, value: &Value) -> Option<T> {
        (self.1)(reader, value)
    }

    fn shape(&self) -> Shape {
        (self.0)()
    }
}

/// Reads as `kind` does, and then converts.
pub fn mapped<K: Kind, T: Default>(kind: K, convert: impl Fn(K::Out) -> T) -> impl Kind<Out = T> {
    struct Mapped<K, F>(K, F);
    impl<K: Kind, T: Default, F: Fn(K::Out) -> T> Kind for Mapped<K, F> {
        type Out = T;
        fn read(&self, reader: &mut Reader, value: &Value) -> Option<T> {
            self.0.read(reader, value).map(&self.1)
        }
        fn shape(&self) -> Shape {
            self.0.shape()
        }
    }
    Mapped(kind, convert)
}

pub fn float(min: f64, max: f64) -> impl Kind<Out = f32> {
    mapped(Number(min, max), |number| number as f32)
}

/// A map with known keys: its title, and the function that asks for them.
pub struct Record<F>(pub &'static str, pub F);

impl<T: Default, F: Fn(&mut Args) -> T> Kind for Record<F> {
    type Out = T;

    /// A record with mistakes in it is still answered, so that what refers to it can be checked.
    fn read(&self, reader: &mut Reader, value: &Value) -> Option<T> {
        if !value.is_nothing() && !matches!(value.data, Data::Map(_)) {
            let keys = Args::describe(&self.1);
            reader.offer(value, || keys.iter().map(Key::offer));
            let help = keys.first().map(|key| format!("write it as `{{{}: ...}}`", key.name));
            return reader.expected_with(&format!("the keys of {}", self.0), value, help);
        }
        Some(Args::read(reader, value, self.0, &self.1))
    }

    fn shape(&self) -> Shape {
        Shape::Record(self.0, Args::describe(&self.1))
    }
}

/// A map whose keys the designer chooses.
pub struct Map<K>(pub K);

impl<K: Kind> Kind for Map<K> {
    type Out = Vec<(Value, K::Out)>;

    fn read(&self, reader: &mut Reader, value: &Value) -> Option<Self::Out> {
        if !value.is_nothing() && !matches!(value.data, Data::Map(_)) {
            return reader.expected_with(
                "a map",
                value,
                Some("write each as `name: ...`, with no `-` in front".into()),
            );
        }
        let mut read = |(key, value): &(Value, Value)| {
            Text.read(reader, key);
            (key.clone(), self.0.read(reader, value).unwrap_or_default())
        };
        Some(value.entries().iter().map(&mut read).collect())
    }

    fn shape(&self) -> Shape {
        Shape::Map(Box::new(self.0.shape()))
    }
}

/// A [`Map`] whose order means nothing, read in name order.
pub struct SortedMap<K>(pub K);

impl<K: Kind> Kind for SortedMap<K> {
    type Out = Vec<(Value, K::Out)>;

    fn read(&self, reader: &mut Reader, value: &Value) -> Option<Self::Out> {
        let mut entries = value.entries().to_vec();
        entries.sort_by(|a, b| a.0.name().cmp(b.0.name()));
        Map(&self.0)
            .read(reader, &if entries.is_empty() { value.clone() } else { value.with(Data::Map(entries.into())) })
    }

    fn shape(&self) -> Shape {
        Map(&self.0).shape()
    }
}

/// The name of something that the content defines, read as its index.
#[derive(Clone, Default)]
pub struct Named {
    pub sort: &'static str,
    /// `None` accepts any name.
    pub names: Option<Rc<IndexSet<String>>>,
    /// Whose they are, if they are not the whole content's.
    pub owner: Option<String>,
}

impl Named {
    pub fn any(sort: &'static str) -> Named {
        Named { sort, names: None, owner: None }
    }

    pub fn among(sort: &'static str, names: impl IntoIterator<Item = impl ToString>) -> Named {
        Named { sort, names: Some(Rc::new(names.into_iter().map(|name| name.to_string()).collect())), owner: None }
    }

    /// Reads the name itself, once it is checked.
    pub fn name(&self) -> impl Kind<Out = Name> {
        Custom(
            || self.shape(),
            |reader: &mut Reader, value: &Value| self.read(reader, value).map(|_| value.name().into()),
        )
    }

    /// Tells an editor's index of a use of one of these names.
    pub fn note(&self, reader: &mut Reader, value: &Value) {
        let Some(index) = &reader.index else { return };
        let scope = match (&self.owner, self.sort) {
            (Some(owner), _) => Scope::Of(owner.clone()),
            (_, "fighter" | "team") => Scope::Of(index.encounter.clone()),
            (_, "hurtbox") if self.names.is_none() => Scope::Unknown,
            (_, "hurtbox" | "meter") => Scope::Everyone,
            _ => Scope::GLOBAL,
        };
        // A fighter with no team is in one of its own name.
        let same = [("meter", "var"), ("move or tag", "move"), ("signal or action", "action"), ("team", "fighter")];
        let sort = same.into_iter().find(|it| it.0 == self.sort).map_or(self.sort, |it| it.1);
        reader.mention(value.span, sort, value.name(), || scope);
        match &self.names {
            Some(names) => reader.offer(value, || names.iter().map(|it| Offer::new(it, self.sort, ""))),
            None => reader.offer_any(value, sort),
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.as_ref().is_some_and(|names| names.contains(name))
    }

    pub fn of(self, owner: impl ToString) -> Named {
        Named { owner: Some(owner.to_string()), ..self }
    }
}

impl Kind for Named {
    type Out = usize;

    fn read(&self, reader: &mut Reader, value: &Value) -> Option<usize> {
        let Some(name) = value.text() else { return reader.expected(&format!("the name of a {}", self.sort), value) };
        reader.digest_text(name);
        self.note(reader, value);
        let Some(names) = &self.names else { return Some(0) };
        names.get_index_of(name).or_else(|| {
            let message = match &self.owner {
                Some(owner) => format!("`{owner}` has no {} called {}", self.sort, value.describe()),
                None => format!("no {} is called {}", self.sort, value.describe()),
            };
            let help = reader.may_suggest().then(|| suggest(name, names.iter().map(String::as_str))).flatten();
            let help = help.or(names.is_empty().then(|| format!("there is no {} yet", self.sort)));
            reader.report(Problem::error(value.span, message).maybe_help(help))
        })
    }

    fn shape(&self) -> Shape {
        Shape::Name(self.sort)
    }
}
