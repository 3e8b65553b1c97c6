//! One round of dives: a depth-first search from every state of the explorer's deepest layer,
//! shared among all threads.

use super::collector::PathCollector;
use super::dive::Dive;
use super::dive_plan::DivePlan;
use crate::board::Tile;
use crate::kernel::{BUNDLE, BoardMask};
use crate::runtime::{Stop, Work, pieces};
use crate::space::{Context, Explorer};

/// The number of jobs that each thread does, on average, between two progress reports.
const JOBS_PER_THREAD: usize = 16;

/// Searches `plan.moves` moves deep from every state of the explorer's deepest layer, and adds the
/// paths that make `target` to `collector`. `report` is called regularly to report progress.
pub(super) fn dive_from_frontier(
    context: &Context,
    explorer: &Explorer,
    target: Tile,
    plan: DivePlan,
    collector: &PathCollector,
    report: impl Fn(),
) -> Result<(), Stop> {
    let run = &context.run;
    let frontier = explorer.layers().deepest().ids.clone();
    let dive = Dive { context, explorer, target, collector };
    let workspace_len = Dive::bundles_needed(plan.moves) * Dive::bundle_len(context, target);
    let threads = run.limits.thread_count();
    let job_size = states_per_job(plan, threads);
    let mut lease = run.lease();
    for states in pieces(frontier, JOBS_PER_THREAD * threads * job_size) {
        // Always share the round among threads. The plan's estimate of the work is too rough to decide
        // this, and nearly every round is long enough for threads to help.
        let work = Work::WORTH_STARTING;
        let new_workspace = || run.workspace::<BoardMask>(workspace_len);
        run.share(work, pieces(states, job_size), new_workspace, |workspace, states| {
            dive.search(states, workspace.items())
        })?;
        lease.resize(collector.bytes())?;
        report();
    }
    Ok(())
}

/// Returns the number of states that one thread dives from in one job.
///
/// Long jobs are more efficient, because each job ends by moving some partly filled bundles. But
/// each thread needs about two jobs to balance the load, and progress can be reported only between
/// jobs.
fn states_per_job(plan: DivePlan, threads: usize) -> usize {
    /// A job should visit at least this number of boards, which takes about half a millisecond.
    const FEWEST_BOARDS: f64 = 8_000.0;
    /// A job should visit at most this number of boards, which takes about 30 milliseconds.
    const MOST_BOARDS: f64 = 500_000.0;
    /// A job starts from at most this number of states, so that their boards take at most a
    /// megabyte.
    const MOST_STATES: usize = 4 * BUNDLE;
    let [fewest, most] =
        [FEWEST_BOARDS, MOST_BOARDS].map(|boards| (boards / plan.boards_per_state) as usize);
    let size = plan.states.div_ceil(2 * threads).clamp(fewest, most).min(MOST_STATES);
    if size > BUNDLE { size.next_multiple_of(BUNDLE) } else { size }
}
