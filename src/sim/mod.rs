//! Running encounters: one fight, tests, explanations, replays, batches and search.

mod batch;
mod blame;
mod capture;
mod cast;
mod changes;
mod coverage;
mod fight;
mod frame;
mod frame_data;
mod misses;
mod playback;
mod probe;
pub(crate) mod recording;
mod replay;
mod report;
mod result;
mod rule_outline;
mod scene;
pub(crate) mod session;
mod statistics;
mod testing;
mod why;

pub use batch::{play_seeds, simulate};
pub use fight::{Ending, Fight};
pub use frame_data::{FrameData, frame_data};
pub use playback::{Playback, Standing};
pub use probe::{Finding, Probe, probe};
pub use replay::{Replay, ReplayError};
pub use report::{Drawn, FighterReport, NeverRan, Report};
pub use result::{Draw, FightResult, Score};
pub use statistics::{Distribution, Rate, Sample};
pub use testing::TestFailure;
pub use why::{Decision, Insight, Stop, Why};
