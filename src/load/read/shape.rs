//! What may be written somewhere. Readers describe themselves in these terms, for the schema and the reference.

use crate::load::read::index::Offer;

#[derive(Clone, Debug)]
pub enum Shape {
    Flag,
    Number {
        min: f64,
        max: f64,
        whole: bool,
    },
    Time,
    /// The name of something of this sort, such as "move".
    Name(&'static str),
    Choice(Vec<&'static str>),
    Expression {
        is_flag: bool,
    },
    Node,
    /// One value, or `[least, most]`.
    Range(Box<Shape>),
    /// A list of exactly this many, with how it reads: `[x, y, z]`.
    Tuple(Box<Shape>, usize, &'static str),
    List(Box<Shape>),
    /// Named by the designer.
    Map(Box<Shape>),
    /// With its title, if the reference gives it a table of its own.
    Record(&'static str, Vec<Key>),
    Either(Vec<Shape>),
    Anything,
}

#[derive(Clone, Debug)]
pub struct Key {
    /// Empty for a node's whole argument.
    pub name: &'static str,
    pub shape: Shape,
    pub need: Need,
    pub doc: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Need {
    Required,
    Optional,
    /// As it would be written.
    Default(&'static str),
}

impl Shape {
    /// The fixed words that it may be.
    pub fn words(&self) -> Vec<&'static str> {
        match self {
            Shape::Flag => vec!["true", "false"],
            Shape::Choice(words) => words.clone(),
            Shape::List(inner) | Shape::Range(inner) => inner.words(),
            Shape::Either(all) => all.iter().flat_map(Shape::words).collect(),
            _ => Vec::new(),
        }
    }
}

impl Key {
    pub fn offer(&self) -> Offer {
        Offer::new(self.name, "key", self.doc)
    }
}
