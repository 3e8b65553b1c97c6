//! One search's share of the limits: its clock and its budget.

use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::budget::Budget;
use super::pages::HUGE_PAGE;
use super::workers::Pace;
use super::{Lease, Limits, Stop, Workspace};

/// [`Limits`] whose clock has been started. Clones share the clock and the budget.
#[derive(Clone)]
pub(crate) struct Run {
    pub(crate) limits: Limits,
    budget: Arc<Budget>,
    started: Instant,
}

impl Run {
    pub(crate) fn start(limits: &Limits) -> Self {
        let budget = Arc::new(Budget::new(limits.memory));
        Self { limits: limits.clone(), budget, started: Instant::now() }
    }

    /// Fails if the search should stop.
    pub(crate) fn check(&self) -> Result<(), Stop> {
        self.check_ahead(Duration::ZERO)
    }

    /// Fails if the search should stop, or has less than `needed` left of its time.
    pub(crate) fn check_ahead(&self, needed: Duration) -> Result<(), Stop> {
        if self.limits.is_cancelled() {
            Err(Stop::Cancelled)
        } else if self
            .limits
            .time
            .is_some_and(|limit| self.elapsed().saturating_add(needed) >= limit)
        {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    /// The same run with no end but that of its memory.
    pub(crate) fn untimed(&self) -> Self {
        Self { limits: self.limits.untimed(), ..self.clone() }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// A lease of no bytes yet.
    pub(crate) fn lease(&self) -> Lease {
        Lease::new(self.budget.clone())
    }

    /// Counts a workspace of `len` items for every thread against the budget, if there is room.
    pub(crate) fn affords_workspaces<T>(&self, len: usize) -> bool {
        self.budget.set_aside(self.limits.thread_count() * len * size_of::<T>())
    }

    /// Room for `len` items. A small one, like a thread's stack, need not have been counted.
    pub(crate) fn workspace<T>(&self, len: usize) -> Result<Workspace<'_>, Stop> {
        /// From here on, one huge page is had sooner than the small ones.
        const WORTH_HUGE_PAGES: usize = 128 << 10;
        /// With so much for each thread, what a huge page wastes does not matter.
        const PLENTY: u64 = 256 << 20;
        let (len, limits) = (len * size_of::<T>(), &self.limits);
        let is_huge = len >= WORTH_HUGE_PAGES
            && limits.memory.is_none_or(|limit| limit / PLENTY >= limits.thread_count() as u64);
        limits
            .workers
            .workspaces
            .lend(len, if is_huge { len.next_multiple_of(2 * HUGE_PAGE) } else { len })
    }

    pub(crate) fn has_room_for(&self, bytes: usize) -> bool {
        self.budget.allows(bytes)
    }

    pub(crate) fn memory_used(&self) -> u64 {
        self.budget.used()
    }

    /// Does `jobs`, on all threads if there are enough of them, checking the limits before each.
    /// Each thread works on a state of its own, and these are returned.
    pub(crate) fn share<J: Send, S: Send>(
        &self,
        jobs: impl ExactSizeIterator<Item = J> + Send,
        state: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, J) + Sync,
    ) -> Result<Vec<S>, Stop> {
        let work = |state: &mut S, job| self.check().map(|()| work(state, job));
        self.limits.workers.run(
            self.limits.most_threads(),
            Pace::Measured(jobs.len()),
            jobs,
            state,
            work,
        )
    }

    /// The same for a few long jobs, which are shared without first timing one.
    pub(crate) fn for_each_at_once<J: Send>(
        &self,
        jobs: impl ExactSizeIterator<Item = J> + Send,
        work: impl Fn(J) + Sync,
    ) -> Result<(), Stop> {
        self.try_each_at_once(jobs, |job| {
            work(job);
            Ok(())
        })
    }

    /// The same for jobs that can fail.
    pub(crate) fn try_each_at_once<J: Send>(
        &self,
        jobs: impl ExactSizeIterator<Item = J> + Send,
        work: impl Fn(J) -> Result<(), Stop> + Sync,
    ) -> Result<(), Stop> {
        let work = |(): &mut (), job| self.check().and_then(|()| work(job));
        self.limits
            .workers
            .run(self.limits.most_threads(), Pace::AtOnce(jobs.len()), jobs, || (), work)
            .map(drop)
    }

    /// The same for jobs that need no state.
    pub(crate) fn for_each<J: Send>(
        &self,
        jobs: impl ExactSizeIterator<Item = J> + Send,
        work: impl Fn(J) + Sync,
    ) -> Result<(), Stop> {
        self.share(jobs, || (), |(), job| work(job)).map(drop)
    }
}

/// Cuts `range` into consecutive pieces of at most `size`.
pub(crate) fn pieces(
    range: Range<usize>,
    size: usize,
) -> impl ExactSizeIterator<Item = Range<usize>> + Clone + Send {
    let end = range.end;
    range.step_by(size).map(move |start| start..end.min(start + size))
}
