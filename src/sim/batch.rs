//! Many seeds of one encounter, on several threads.

use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::sync::mpsc::sync_channel;

use super::report::Totals;
use super::{Fight, FightResult, Report};
use crate::scenario::Encounter;
use crate::sim::coverage::Coverage;
use crate::{Content, Error};

/// The seeds that a thread plays between two handovers.
const BLOCK: u64 = 16;
/// The blocks that a thread may be ahead. This bounds the memory, however many fights there are.
const LEAD: usize = 16;

/// Plays `runs` seeds from `first_seed` up. The report is the same for any number of `threads`, of which at most one
/// for each core is used.
///
/// `each` is given every fight in the order of the seeds, and may stop the batch early.
pub fn simulate(
    content: &Content,
    encounter: &Encounter,
    first_seed: u64,
    runs: u64,
    threads: NonZeroUsize,
    mut each: impl FnMut(&FightResult) -> ControlFlow<()>,
) -> Result<Report, Error> {
    let start = Fight::new(content, encounter, first_seed)?;
    let (mut totals, mut coverage) = (Totals::new(&start), Coverage::new(&start));
    play(&start, (first_seed, runs), threads, &mut coverage, |result| {
        totals.add(&result);
        each(&result)
    });
    Ok(totals.close(&start, &coverage))
}

/// [`simulate`] on all cores with no report, which spares it noting which branches ran.
pub fn play_seeds(
    content: &Content,
    encounter: &Encounter,
    seeds: Range<u64>,
    mut each: impl FnMut(FightResult),
) -> Result<(), Error> {
    let (start, runs) = (Fight::new(content, encounter, seeds.start)?, seeds.end.saturating_sub(seeds.start));
    play(&start, (seeds.start, runs), NonZeroUsize::MAX, &mut Coverage::of_nobody(&start), |result| {
        each(result);
        ControlFlow::Continue(())
    });
    Ok(())
}

fn play(
    start: &Fight,
    (first_seed, runs): (u64, u64),
    threads: NonZeroUsize,
    coverage: &mut Coverage,
    each: impl FnMut(FightResult) -> ControlFlow<()>,
) {
    let blocks = runs.div_ceil(BLOCK);
    let cores = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    let threads = threads.min(cores).get().min(blocks.try_into().unwrap_or(usize::MAX));

    std::thread::scope(|scope| {
        // Thread t plays blocks t, t + threads and so on, so taking from each in turn gives the seeds in order.
        let spawn = |thread: usize| {
            let ((sender, receiver), mut coverage) = (sync_channel::<Vec<FightResult>>(LEAD), coverage.clone());
            let worker = scope.spawn(move || {
                for block in (thread as u64..blocks).step_by(threads) {
                    let seeds = (block * BLOCK..runs).take(BLOCK as usize).map(|run| first_seed.wrapping_add(run));
                    if sender
                        .send(seeds.map(|seed| FightResult::play(start.reseeded(seed), seed, &mut coverage)).collect())
                        .is_err()
                    {
                        break;
                    }
                }
                coverage
            });
            (receiver, worker)
        };
        let (receivers, workers): (Vec<_>, Vec<_>) = (0..threads).map(spawn).unzip();
        _ = receivers.iter().cycle().map_while(|receiver| receiver.recv().ok()).flatten().try_for_each(each);
        drop(receivers);
        for worker in workers {
            coverage.merge(&worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
    });
}
