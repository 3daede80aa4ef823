//! The compiler and the runner. They are generic over the leaf type and know nothing of melee.
//!
//! A [`Behavior`] compiles once into a [`Tree`] that every agent shares. Each agent keeps a [`State`], and answers
//! for its leaves, senses, clock and dice through [`Agent`].
//!
//! ```
//! use riposte::Time;
//! use riposte::bonsai_bt::{Action, Sequence};
//! use riposte::tree::{Agent, Call, Status, Tree};
//!
//! struct Parrot(String);
//!
//! impl Agent<char> for Parrot {
//!     fn tick(&mut self, letter: &char, _: Call) -> Status {
//!         self.0.push(*letter);
//!         Status::Success
//!     }
//!     fn now(&self) -> Time { Time::ZERO }
//!     fn random(&mut self) -> f64 { 0.5 }
//! }
//!
//! let tree = Tree::from_bonsai(Sequence(vec![Action('h'), Action('i')]))?;
//! let (mut parrot, mut state) = (Parrot(String::new()), tree.start());
//! assert_eq!(tree.tick(&mut state, &mut parrot)?, Status::Success);
//! assert_eq!(parrot.0, "hi");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod agent;
mod compile;
mod expr;
mod general;
mod length;
mod lower;
mod node;
mod observe;
mod outline;
mod program;
mod run;
mod state;

pub use agent::{Agent, Call, NodeId, SenseId};
pub use bonsai_bt::Status;
pub use expr::{Binary, Expr};
pub(crate) use general::verdict;
pub use length::Length;
pub use lower::CompileError;
pub(crate) use lower::MAX_DEPTH;
pub use node::{Behavior, Node};
pub use observe::Observer;
pub(crate) use outline::Outline;
pub use outline::{Line, NodeSource};
pub use program::Tree;
pub(crate) use program::{Form, Op, View};
pub(crate) use state::{Mark, StateCopy};
pub use state::{SavedState, State, WrongTree};
