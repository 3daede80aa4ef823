//! Arguments that are lists of a fixed length, such as places and ranges.

use crate::load::read::problem::Problem;
use crate::load::read::readable::Kind;
use crate::load::read::reader::Reader;
use crate::load::read::shape::Shape;
use crate::load::yaml::value::{Data, Value};

/// A list of exactly `N`, with how it reads: `[x, y, z]`.
pub struct Tuple<K, const N: usize>(pub K, pub &'static str);

impl<K: Kind, const N: usize> Kind for Tuple<K, N>
where
    [K::Out; N]: Default,
{
    type Out = [K::Out; N];

    fn read(&self, reader: &mut Reader, value: &Value) -> Option<Self::Out> {
        let items = value.items();
        if items.len() != N {
            let has_comma = items.len() > N && items.windows(2).any(|pair| pair[1].span.start == pair[0].span.end + 1);
            let help = has_comma.then(|| "leave out what is extra; decimals take a point: `1.5`, not `1,5`".into());
            return reader.expected_with(&format!("`{}`", self.1), value, help);
        }
        let read: Vec<_> = items.iter().map(|item| self.0.read(reader, item)).collect();
        read.into_iter().collect::<Option<Vec<_>>>()?.try_into().ok()
    }

    fn shape(&self) -> Shape {
        Shape::Tuple(Box::new(self.0.shape()), N, self.1)
    }
}

/// One value, or `[least, most]`.
pub struct Range<K>(pub K);

impl<K: Kind<Out: PartialOrd + Copy>> Kind for Range<K> {
    type Out = (K::Out, K::Out);

    fn read(&self, reader: &mut Reader, value: &Value) -> Option<Self::Out> {
        let Data::List(items) = &value.data else { return self.0.read(reader, value).map(|one| (one, one)) };
        let [least, most] = Tuple(&self.0, "[least, most]").read(reader, value)?;
        if least > most {
            let help = format!("write `[{}, {}]`", items[1].flow(40), items[0].flow(40));
            return reader.report(Problem::error(value.span, "this range runs backwards").help(help));
        }
        Some((least, most))
    }

    fn shape(&self) -> Shape {
        Shape::Range(Box::new(self.0.shape()))
    }
}
