//! How a character's pools of tokens are written, and the gate that asks of one.

use crate::Name;
use crate::brain::Leaf;
use crate::combat::Pool;
use crate::load::content::nodes::{Builder, Child};
use crate::load::read::args::Args;
use crate::load::read::combine::{Custom, Record, SortedMap};
use crate::load::read::kind::{Kind, Text, Whole};
use crate::load::read::problem::Problem;
use crate::load::read::reader::Reader;
use crate::load::read::shape::Shape;
use crate::load::read::suggest::closest;
use crate::load::yaml::value::{Data, Value};
use crate::tree::{Behavior, Node};

/// The pool of a plain number and of a plain `with_token`.
pub const MELEE: &str = "melee";

fn pool(name: Name) -> Pool {
    Some(name).filter(|name| *name != MELEE)
}

pub fn pools() -> impl Kind<Out = Vec<(Pool, u32)>> {
    const TOKENS: Whole = Whole(0, 1_000_000);
    Custom(
        || Shape::Either(vec![TOKENS.shape(), SortedMap(TOKENS).shape()]),
        |reader: &mut Reader, value: &Value| match value.data {
            Data::Map(_) => {
                let pools = SortedMap(TOKENS).read(reader, value)?;
                for (key, _) in pools
                    .iter()
                    .filter(|(key, _)| key.name() != MELEE && closest(key.name(), [MELEE].into_iter()).is_some())
                {
                    let problem = Problem::warning(
                        key.span,
                        format!("{} is not the pool that a plain `with_token` asks of", key.describe()),
                    );
                    reader.report::<()>(problem.help("did you mean `melee`?"));
                }
                Some(pools.iter().map(|(key, tokens)| (pool(key.name().into()), *tokens)).collect())
            }
            _ => Some(vec![(None, TOKENS.read(reader, value)?)]),
        },
    )
}

pub fn gate(args: &mut Args, tree: &Builder<Leaf>) -> Behavior<Leaf> {
    let of_a_pool = Record("`with_token`", |args: &mut Args| -> (Pool, Child<Leaf>) {
        (pool(args.or("pool", Text, MELEE, "The pool to ask of.")), args.required("do", tree.child(), "The child."))
    });
    let read = |reader: &mut Reader, value: &Value| {
        // The user may have a tree or an action that is called `pool` or `do`.
        match ["pool", "do"].iter().filter(|key| value.get(key).is_some()).collect::<Vec<_>>()[..] {
            [key] if !tree.knows(key) => of_a_pool.read(reader, value),
            [_, _] => of_a_pool.read(reader, value),
            _ => Some((None, tree.child().read(reader, value)?)),
        }
    };
    let (pool, child) = args.value(Custom(|| Shape::Either(vec![Shape::Node, of_a_pool.shape()]), read));
    Node::Gate(Leaf::WithToken(pool), child.boxed()).into()
}
