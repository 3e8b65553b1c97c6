//! Probing from every state of the explorer's newest layer, on all threads.

use super::found::Found;
use super::lookahead::Lookahead;
use super::probe::Probe;
use crate::board::Tile;
use crate::kernel::{BUNDLE, BoardMask};
use crate::runtime::{Stop, Work, pieces};
use crate::space::{Context, Explorer};

/// Between batches progress is reported.
const JOBS_PER_THREAD: usize = 16;

/// Adds the paths to `target` that are wanted to `found`. After each batch of jobs comes `report`.
pub(super) fn sweep(
    context: &Context,
    explorer: &Explorer,
    target: Tile,
    lookahead: Lookahead,
    found: &Found,
    report: impl Fn(),
) -> Result<(), Stop> {
    let run = &context.run;
    let frontier = explorer.layers().newest().ids.clone();
    let probe = Probe { context, explorer, target, found };
    let room = Probe::bundles(lookahead.moves) * Probe::bundle_len(context, target);
    let threads = run.limits.thread_count();
    let size = states_per_job(lookahead, threads);
    let mut lease = run.lease();
    for batch in pieces(frontier, JOBS_PER_THREAD * threads * size) {
        // The guess at the boards is too rough to count on, and few sweeps are over sooner.
        let work = Work::WORTH_STARTING;
        let workspace = || run.workspace::<BoardMask>(room);
        run.share(work, pieces(batch, size), workspace, |room, states| {
            probe.search(states, room.items())
        })?;
        lease.resize(found.bytes())?;
        report();
    }
    Ok(())
}

/// A job ends with bundles that are partly filled, so it should be long. But the threads need
/// two each to even out, and progress is reported only between batches.
fn states_per_job(lookahead: Lookahead, threads: usize) -> usize {
    /// These take about half a millisecond, and thirty.
    const FEWEST_BOARDS: f64 = 8_000.0;
    const MOST_BOARDS: f64 = 500_000.0;
    /// A thread holds their grids, which then take at most a megabyte.
    const MOST_STATES: usize = 4 * BUNDLE;
    let [fewest, most] =
        [FEWEST_BOARDS, MOST_BOARDS].map(|boards| (boards / lookahead.boards_each) as usize);
    let size = lookahead.states.div_ceil(2 * threads).clamp(fewest, most).min(MOST_STATES);
    if size > BUNDLE { size.next_multiple_of(BUNDLE) } else { size }
}
