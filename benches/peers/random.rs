//! Seeded random trees. A node's kind is a `const` function of its seed, so the same tree can be built at run time for the
//! libraries, and compiled in as plain Rust.

use std::hint::black_box;

use riposte::bonsai_bt::{Action, Behavior, Invert, Select, Sequence};
use riposte::tree::Status;

use crate::actor::{Actor, BonsaiLeaf, holds, signal};
use crate::engines::{Run, checksum};

const DEPTH: usize = 4;

/// What decides a node.
#[derive(Clone, Copy)]
struct Seed {
    hash: u64,
    depth: usize,
    /// Actions last fewer frames than this. With 1, the whole tree finishes in each tick.
    frames: u64,
}

enum Kind {
    Condition {
        mask: u32,
        is_inverted: bool,
    },
    Act(u8, u8),
    /// Tries each child for as long as they answer `goes_on`.
    List {
        goes_on: Status,
        children: u8,
    },
}

impl Seed {
    const fn root(seed: u64, frames: u64) -> Seed {
        Seed { depth: 0, ..Seed { hash: seed, depth: 0, frames }.child(0) }
    }

    const fn child(self, index: u8) -> Seed {
        let hash = (self.hash ^ self.hash >> 29).wrapping_add(index as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        Seed { hash: (hash ^ hash >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93), depth: self.depth + 1, ..self }
    }

    const fn kind(self) -> Kind {
        let [_, _, a, b, c, d, e, f] = self.hash.to_le_bytes();
        if self.depth == 0 || self.depth < DEPTH && f % 3 > 0 {
            Kind::List {
                goes_on: if self.depth.is_multiple_of(2) { Status::Failure } else { Status::Success },
                children: 2 + e % 4,
            }
        } else if e % 8 < if self.depth.is_multiple_of(2) { 4 } else { 7 } {
            Kind::Condition { mask: ((2 << (d % 3)) - 1) << (c % 29), is_inverted: b % 8 == 0 }
        } else {
            Kind::Act(a | 1, (c as u64 % self.frames) as u8)
        }
    }

    fn behavior(self) -> Behavior<BonsaiLeaf> {
        match self.kind() {
            Kind::Condition { mask, is_inverted: false } => Action(BonsaiLeaf::Condition(mask)),
            Kind::Condition { mask, .. } => Invert(Box::new(Action(BonsaiLeaf::Condition(mask)))),
            Kind::Act(id, frames) => Action(BonsaiLeaf::Act(id, frames)),
            Kind::List { goes_on, children } => {
                let children = (0..children).map(|index| self.child(index).behavior()).collect();
                if goes_on == Status::Success { Sequence(children) } else { Select(children) }
            }
        }
    }
}

/// A place in a tree, as a type, so that each node becomes a function of its own.
trait Place {
    const SEED: Seed;
}

struct Root<const SEED: u64, const FRAMES: u64>;
struct Child<Parent, const INDEX: u8>(Parent);

impl<const SEED: u64, const FRAMES: u64> Place for Root<SEED, FRAMES> {
    const SEED: Seed = Seed::root(SEED, FRAMES);
}

impl<Parent: Place, const INDEX: u8> Place for Child<Parent, INDEX> {
    const SEED: Seed = Parent::SEED.child(INDEX);
}

/// Defines the function for the nodes of each depth. `running` has the running child of the list at each depth.
macro_rules! levels {
    ($($name:ident $(-> $below:ident)?),*) => {$(
        #[inline(always)]
        fn $name<P: Place>(_running: &mut [u8; DEPTH], actor: &mut Actor, signal: u32) -> Status {
            match const { P::SEED.kind() } {
                Kind::Condition { mask, is_inverted } => holds(u32::from((signal & mask == 0) == is_inverted), 1),
                Kind::Act(id, frames) => actor.act(id, frames),
                Kind::List { goes_on, children: _children } => {
                    $(
                        let from = std::mem::take(&mut _running[P::SEED.depth]);
                        macro_rules! child {
                            ($index:literal) => {
                                if $index < _children && from < $index + 1 {
                                    let status = $below::<Child<P, $index>>(_running, actor, signal);
                                    if status == Status::Running {
                                        _running[P::SEED.depth] = $index;
                                    }
                                    if status != goes_on {
                                        return status;
                                    }
                                }
                            };
                        }
                        child!(0);
                        child!(1);
                        child!(2);
                        child!(3);
                        child!(4);
                    )?
                    goes_on
                }
            }
        }
    )*};
}

levels!(root -> first, first -> second, second -> third, third -> fourth, fourth);

fn compiled_in<P: Place>(agents: u32) -> Run {
    let mut crowd = vec![([0; DEPTH], Actor::default()); agents as usize];
    Box::new(move |frames| {
        for frame in 0..frames {
            for ((running, actor), agent) in black_box(&mut crowd).iter_mut().zip(0..) {
                root::<P>(running, actor, signal(agent, frame));
            }
        }
        checksum(crowd.iter().map(|(_, actor)| actor))
    })
}

pub struct RandomTree {
    pub name: String,
    pub behavior: Behavior<BonsaiLeaf>,
    pub compiled_in: fn(u32) -> Run,
}

fn tree<const SEED: u64, const FRAMES: u64>() -> RandomTree {
    RandomTree {
        name: format!("{} {SEED}", if FRAMES == 1 { "instant" } else { "lasting" }),
        behavior: Root::<SEED, FRAMES>::SEED.behavior(),
        compiled_in: compiled_in::<Root<SEED, FRAMES>>,
    }
}

pub fn all() -> [RandomTree; 6] {
    [tree::<1, 25>(), tree::<2, 25>(), tree::<3, 25>(), tree::<4, 1>(), tree::<5, 1>(), tree::<6, 1>()]
}
