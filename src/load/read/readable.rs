//! The trait of every type of argument.

use crate::load::read::reader::Reader;
use crate::load::read::shape::Shape;
use crate::load::yaml::value::Value;

/// A type of argument. It is implemented only by the types of [`kind`](crate::load::kind).
pub trait Kind {
    /// What it is read as.
    type Out: Default;

    /// `None` once the mistake is reported. It also adds what it read to the reader's digest.
    #[doc(hidden)]
    fn read(&self, reader: &mut Reader, value: &Value) -> Option<Self::Out>;

    #[doc(hidden)]
    fn shape(&self) -> Shape;
}

impl<K: Kind> Kind for &K {
    type Out = K::Out;

    fn read(&self, reader: &mut Reader, value: &Value) -> Option<K::Out> {
        (*self).read(reader, value)
    }

    fn shape(&self) -> Shape {
        (*self).shape()
    }
}
