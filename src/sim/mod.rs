//! Running encounters: one fight, tests, explanations, replays, batches and search.

mod batch;
mod bout;
mod fight;
mod frame_data;
mod probe;
mod replay;
mod report;
mod statistics;
mod testing;
mod why;

pub use batch::simulate;
pub use bout::{Bout, Score};
pub use fight::{Ending, Fight};
pub use frame_data::{FrameData, frame_data};
pub use probe::{Finding, Probe, probe};
pub use replay::{Replay, ReplayError};
pub use report::{FighterReport, NeverRan, Report};
pub use statistics::{Distribution, Rate, Sample};
pub use testing::TestFailure;
pub use why::{Decision, Insight, Stop, Why};
