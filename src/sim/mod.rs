//! Running encounters: one fight, tests, explanations, replays, films, live play, batches and search.

mod batch;
mod blame;
mod bout;
mod camera;
mod fight;
mod film;
mod frame;
mod frame_data;
mod misses;
mod playback;
mod probe;
mod replay;
mod report;
mod scene;
mod sparring;
mod statistics;
mod testing;
mod why;

pub use batch::simulate;
pub use bout::{Bout, Score};
pub use fight::{Ending, Fight};
pub use film::{Chunk, Film};
pub use frame_data::{FrameData, frame_data};
pub use playback::{Playback, Standing};
pub use probe::{Finding, Probe, probe};
pub use replay::{Replay, ReplayError};
pub use report::{FighterReport, NeverRan, Report};
pub use sparring::{Played, Sparring};
pub use statistics::{Distribution, Rate, Sample};
pub use testing::TestFailure;
pub use why::{Decision, Insight, Stop, Why};
