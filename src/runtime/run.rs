//! Tracks the time and the memory of one piece of work, and shares its jobs among threads.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::budget::{Budget, Lease};
use super::limits::Limits;
use super::progress::Progress;
use super::stop::Stop;
use super::system::{HUGE_PAGE, Instant, Work};
use super::workspace::Workspace;

/// One piece of work that is under way: its [`Limits`], the time at which it started, and the memory
/// that it uses. Clones of a `Run` share the start time and the memory budget.
#[derive(Clone)]
pub(crate) struct Run {
    pub(crate) limits: Limits,
    budget: Arc<Budget>,
    /// The nanoseconds of the time limit that are reserved for work after the search, such as writing
    /// the result.
    kept_back: Arc<AtomicU64>,
    started: Instant,
}

impl Run {
    pub(crate) fn start(limits: &Limits) -> Self {
        let budget = Arc::new(Budget::new(limits.memory));
        Self { limits: limits.clone(), budget, kept_back: Arc::default(), started: Instant::now() }
    }

    /// Fails if the work has been cancelled or has run out of time. Every long loop must call this.
    pub(crate) fn check(&self) -> Result<(), Stop> {
        if self.limits.is_cancelled() {
            return Err(Stop::Cancelled);
        }
        if let Some(limit) = self.limits.time {
            let kept_back = Duration::from_nanos(self.kept_back.load(Relaxed));
            if self.started.elapsed() + kept_back >= limit {
                return Err(Stop::Time);
            }
        }
        Ok(())
    }

    /// Reserves time for `work` that will follow the search. [`check`](Self::check) then reports the
    /// time limit that much earlier.
    pub(crate) fn keep_back(&self, work: Work) {
        self.kept_back.store(work.0, Relaxed);
    }

    /// Returns this run without its time limit and its cancellation flag. The memory budget is shared.
    pub(crate) fn untimed(&self) -> Self {
        Self { limits: Limits { time: None, cancel: None, ..self.limits.clone() }, ..self.clone() }
    }

    /// Returns the run's limits, with the time limit reduced by the time that has already passed.
    pub(crate) fn limits_left(&self) -> Limits {
        Limits { time: self.time_left(), ..self.limits.clone() }
    }

    /// Returns the time until the time limit, or `None` if there is no time limit.
    pub(super) fn time_left(&self) -> Option<Duration> {
        self.limits.time.map(|limit| limit.saturating_sub(self.started.elapsed()))
    }

    /// Sends a progress report to the observer. If there is no observer, `progress` is not called.
    pub(crate) fn report(&self, progress: impl FnOnce() -> Progress) {
        if let Some(observer) = &self.limits.observer {
            observer(&Progress {
                memory: self.memory_used(),
                elapsed: self.started.elapsed(),
                ..progress()
            });
        }
    }

    /// Returns an empty lease on the run's memory budget, which the caller can then grow.
    pub(crate) fn lease(&self) -> Lease {
        Lease::new(self.budget.clone())
    }

    /// Counts `bytes` against the memory budget until the lease is dropped. Fails if they do not fit.
    pub(crate) fn lease_of(&self, bytes: usize) -> Result<Lease, Stop> {
        let mut lease = self.lease();
        lease.grow(bytes)?;
        Ok(lease)
    }

    /// Reserves memory in the budget for one workspace of `len` items for each thread. Returns false,
    /// and reserves nothing, if the workspaces do not fit.
    pub(crate) fn affords_workspaces<T>(&self, len: usize) -> bool {
        self.budget.reserve_workspaces(self.limits.thread_count() * len * size_of::<T>())
    }

    /// Lends the calling thread scratch memory for `len` items.
    ///
    /// This method does not count the memory against the budget. Before asking for a large workspace,
    /// call [`affords_workspaces`](Self::affords_workspaces).
    pub(crate) fn workspace<T>(&self, len: usize) -> Result<Workspace<'_>, Stop> {
        /// The smallest workspace, in bytes, that gets huge pages. From this size on, the system
        /// supplies one huge page faster than it supplies the many ordinary pages that the workspace
        /// would need.
        const WORTH_HUGE_PAGES: usize = 128 << 10;
        /// Huge pages are used only if the memory limit has this many bytes for each thread. The
        /// unused part of a huge page is then too small to matter.
        const PLENTY: u64 = 256 << 20;
        let bytes = len * size_of::<T>();
        let threads = self.limits.thread_count() as u64;
        let is_huge = bytes >= WORTH_HUGE_PAGES
            && self.limits.memory.is_none_or(|limit| limit / PLENTY >= threads);
        let mapped = if is_huge { bytes.next_multiple_of(2 * HUGE_PAGE) } else { bytes };
        self.limits.workspaces.lend(bytes, mapped)
    }

    /// Returns true if `bytes` more bytes would fit the memory budget.
    pub(crate) fn has_room_for(&self, bytes: usize) -> bool {
        self.budget.allows(bytes)
    }

    /// Returns the number of bytes that are still free in the memory budget. The first call is slow,
    /// because it asks the operating system for its limits.
    pub(crate) fn room(&self) -> u64 {
        self.budget.allowed().saturating_sub(self.memory_used())
    }

    pub(crate) fn memory_used(&self) -> u64 {
        self.budget.used()
    }

    /// Calls `do_job` for each job, and checks the time limit and the cancellation flag before each.
    ///
    /// The jobs are shared among the threads if `work`, the estimate for all jobs, is large enough.
    /// Each thread calls `state` once and passes that value to its jobs. All these values are returned.
    pub(crate) fn share<J: Send, S: Send>(
        &self,
        work: Work,
        jobs: impl ExactSizeIterator<Item = J> + Send,
        state: impl Fn() -> Result<S, Stop> + Sync,
        do_job: impl Fn(&mut S, J) -> Result<(), Stop> + Sync,
    ) -> Result<Vec<S>, Stop> {
        self.check()?;
        let checked = |state: &mut S, job| self.check().and_then(|()| do_job(state, job));
        self.limits.workers.run(self.limits.most_threads(), work, jobs, state, checked)
    }

    /// Works like [`share`](Self::share), for jobs that need no state and cannot fail.
    pub(crate) fn for_each<J: Send>(
        &self,
        work: Work,
        jobs: impl ExactSizeIterator<Item = J> + Send,
        do_job: impl Fn(J) + Sync,
    ) -> Result<(), Stop> {
        let infallible = |(): &mut (), job| {
            do_job(job);
            Ok(())
        };
        self.share(work, jobs, || Ok(()), infallible).map(drop)
    }
}

/// Splits `range` into consecutive ranges of length `size`. The last range may be shorter.
pub(crate) fn pieces(
    range: Range<usize>,
    size: usize,
) -> impl ExactSizeIterator<Item = Range<usize>> + Clone + Send {
    let end = range.end;
    range.step_by(size).map(move |start| start..end.min(start + size))
}
