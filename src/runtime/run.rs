//! One search's share of the limits: its clock and its budget.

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

/// [`Limits`] whose clock has been started. Clones share the clock and the budget.
#[derive(Clone)]
pub(crate) struct Run {
    pub(crate) limits: Limits,
    budget: Arc<Budget>,
    /// The work that is still to come after the search, for which it must leave time.
    kept_back: Arc<AtomicU64>,
    started: Instant,
}

impl Run {
    pub(crate) fn start(limits: &Limits) -> Self {
        let budget = Arc::new(Budget::new(limits.memory));
        Self { limits: limits.clone(), budget, kept_back: Arc::default(), started: Instant::now() }
    }

    /// Fails if the search should stop.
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

    /// Makes the time run out early enough for `work` to follow.
    pub(crate) fn keep_back(&self, work: Work) {
        self.kept_back.store(work.0, Relaxed);
    }

    /// The same run with no end but that of its memory.
    pub(crate) fn untimed(&self) -> Self {
        Self { limits: Limits { time: None, cancel: None, ..self.limits.clone() }, ..self.clone() }
    }

    /// The limits, with what remains of the time.
    pub(crate) fn limits_left(&self) -> Limits {
        Limits { time: self.time_left(), ..self.limits.clone() }
    }

    /// Returns the time until the time limit, or `None` if there is no time limit.
    pub(super) fn time_left(&self) -> Option<Duration> {
        self.limits.time.map(|limit| limit.saturating_sub(self.started.elapsed()))
    }

    /// The report is made only if it is wanted.
    pub(crate) fn report(&self, progress: impl FnOnce() -> Progress) {
        if let Some(observer) = &self.limits.observer {
            observer(&Progress {
                memory: self.memory_used(),
                elapsed: self.started.elapsed(),
                ..progress()
            });
        }
    }

    /// A lease of no bytes yet.
    pub(crate) fn lease(&self) -> Lease {
        Lease::new(self.budget.clone())
    }

    /// A lease of so many bytes.
    pub(crate) fn lease_of(&self, bytes: usize) -> Result<Lease, Stop> {
        let mut lease = self.lease();
        lease.grow(bytes)?;
        Ok(lease)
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
        let bytes = len * size_of::<T>();
        let threads = self.limits.thread_count() as u64;
        let is_huge = bytes >= WORTH_HUGE_PAGES
            && self.limits.memory.is_none_or(|limit| limit / PLENTY >= threads);
        let mapped = if is_huge { bytes.next_multiple_of(2 * HUGE_PAGE) } else { bytes };
        self.limits.workspaces.lend(bytes, mapped)
    }

    pub(crate) fn has_room_for(&self, bytes: usize) -> bool {
        self.budget.allows(bytes)
    }

    /// The bytes that could still be leased. This asks the system, the first time.
    pub(crate) fn room(&self) -> u64 {
        self.budget.allowed().saturating_sub(self.memory_used())
    }

    pub(crate) fn memory_used(&self) -> u64 {
        self.budget.used()
    }

    /// Does `jobs`, on all threads if they are enough `work`, checking the limits before each.
    /// Each thread works on a state of its own, and these are returned.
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

    /// The same for jobs that need no state and cannot fail.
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

/// Cuts `range` into consecutive pieces of at most `size`.
pub(crate) fn pieces(
    range: Range<usize>,
    size: usize,
) -> impl ExactSizeIterator<Item = Range<usize>> + Clone + Send {
    let end = range.end;
    range.step_by(size).map(move |start| start..end.min(start + size))
}
