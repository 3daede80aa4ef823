//! Running encounters: one fight, tests, explanations and replays.

mod fight;
mod frame_data;
mod replay;
mod testing;
mod why;

pub use fight::{Ending, Fight};
pub use frame_data::{FrameData, frame_data};
pub use replay::{Replay, ReplayError};
pub use testing::TestFailure;
pub use why::{Decision, Insight, Stop, Why};
