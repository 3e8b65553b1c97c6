//! Defines [`Limits`], the resources that the user allows a piece of work.

use std::convert::Infallible;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::progress::Progress;
use super::system::{Work, Workers};
use super::workspace::Workspaces;

type Observer = dyn Fn(&Progress) + Send + Sync;

/// The threads, memory and time that a piece of work may use, a flag that cancels the work, and a
/// function that receives its progress.
///
/// A result never depends on the limits, except that work which reaches a limit ends early with a
/// [`Stop`](crate::Stop). Every type that starts long work has a method `limits` that takes this
/// value. The memory limit and the time limit apply to each call separately. Clones of a `Limits`
/// share one pool of threads.
///
/// ```
/// use std::time::Duration;
/// use slidegraph::{Limits, Search, game::Game};
///
/// let limits = Limits::new().threads(2).memory(512 << 20).time_limit(Duration::from_secs(10));
/// let search = Search::new().limits(limits.clone());
/// let game = Game::new().limits(limits);
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Limits {
    /// The threads that share the work.
    pub(super) workers: Arc<Workers>,
    /// The scratch memory that those threads reuse from one job to the next.
    pub(super) workspaces: Arc<Workspaces>,
    /// The memory limit in bytes. `None` means three quarters of the free memory.
    pub(crate) memory: Option<u64>,
    /// The time limit. `None` means that the work may take any time.
    pub(crate) time: Option<Duration>,
    /// The work stops soon after this flag becomes true.
    pub(crate) cancel: Option<Arc<AtomicBool>>,
    /// The function that receives progress reports.
    pub(crate) observer: Option<Arc<Observer>>,
}

/// Adds methods to a builder that has a field `limits`. The method `limits` replaces that field, and
/// each other method forwards to the setter of the same name in [`Limits`]. A trait could supply these
/// methods too, but then users would have to import the trait.
macro_rules! limit_methods {
    () => {
        /// Replaces all limits: threads, memory, time, cancellation and progress reports.
        pub fn limits(self, limits: $crate::Limits) -> Self {
            Self { limits, ..self }
        }

        /// Sets the number of threads. See [`Limits::threads`](crate::Limits::threads).
        pub fn threads(self, threads: usize) -> Self {
            Self { limits: self.limits.threads(threads), ..self }
        }

        /// Sets the memory limit in bytes. See [`Limits::memory`](crate::Limits::memory).
        pub fn memory(self, bytes: u64) -> Self {
            Self { limits: self.limits.memory(bytes), ..self }
        }

        /// Sets the time limit. See [`Limits::time_limit`](crate::Limits::time_limit).
        pub fn time_limit(self, limit: std::time::Duration) -> Self {
            Self { limits: self.limits.time_limit(limit), ..self }
        }

        /// Sets the flag that cancels the work. See [`Limits::cancel_on`](crate::Limits::cancel_on).
        pub fn cancel_on(self, flag: std::sync::Arc<std::sync::atomic::AtomicBool>) -> Self {
            Self { limits: self.limits.cancel_on(flag), ..self }
        }

        /// Sets the function that receives progress reports. See
        /// [`Limits::on_progress`](crate::Limits::on_progress).
        pub fn on_progress(
            self,
            observer: impl Fn(&$crate::Progress) + Send + Sync + 'static,
        ) -> Self {
            Self { limits: self.limits.on_progress(observer), ..self }
        }
    };
}
pub(crate) use limit_methods;

impl Limits {
    /// Returns the default limits: one thread for each core, three quarters of the free memory, and
    /// no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the largest number of threads to use. The default, 0, means one thread for each core.
    /// Short work runs on the calling thread and starts no other threads.
    pub fn threads(self, threads: usize) -> Self {
        Self { workers: Arc::new(Workers::new(threads)), ..self }
    }

    /// Makes the work stop with [`Stop::Memory`](crate::Stop::Memory) before it would use more than
    /// `bytes`. The default is three quarters of the free memory.
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Makes the work stop with [`Stop::Time`](crate::Stop::Time) when it has run for `limit`.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time: Some(limit), ..self }
    }

    /// Makes the work stop with [`Stop::Cancelled`](crate::Stop::Cancelled) soon after another
    /// thread or a signal handler sets `flag` to true.
    pub fn cancel_on(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// Makes the work report its progress to `observer`. The observer is called at least once for
    /// each layer of states, and many times a second during long work.
    pub fn on_progress(self, observer: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        Self { observer: Some(Arc::new(observer)), ..self }
    }

    /// Returns these limits without the time limit and without progress reports. The result is meant
    /// for a helper search inside larger work, which watches the time and reports progress itself.
    pub(crate) fn quiet(&self) -> Self {
        Self { time: None, observer: None, ..self.clone() }
    }

    /// Applies `function` to each item, and returns the results in the order of the items.
    ///
    /// The items are shared among the threads if `work`, the estimate for all items, is large enough.
    /// A search that `function` starts then runs on a single thread.
    pub(crate) fn map<T: Send, R: Send>(
        &self,
        work: Work,
        items: impl ExactSizeIterator<Item = T> + Send,
        function: impl Fn(T) -> R + Sync,
    ) -> Vec<R> {
        self.map_with(work, items, || (), |(), item| function(item))
    }

    /// Works like [`map`](Self::map), but each thread first calls `state` to create a value of its own,
    /// which is passed to every call of `function` on that thread.
    pub(crate) fn map_with<T: Send, S: Send, R: Send>(
        &self,
        work: Work,
        items: impl ExactSizeIterator<Item = T> + Send,
        state: impl Fn() -> S + Sync,
        function: impl Fn(&mut S, T) -> R + Sync,
    ) -> Vec<R> {
        let start = || Ok::<_, Infallible>((state(), Vec::new()));
        let apply = |(state, results): &mut (S, Vec<_>), (index, item)| {
            results.push((index, function(state, item)));
            Ok(())
        };
        let Ok(shares) =
            self.workers.run(self.most_threads(), work, items.enumerate(), start, apply);
        let mut results: Vec<_> = shares.into_iter().flat_map(|(_, results)| results).collect();
        results.sort_by_key(|&(index, _)| index);
        results.into_iter().map(|(_, result)| result).collect()
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(|flag| flag.load(Relaxed))
    }

    /// Returns the number of threads that will share a long list of jobs, including the calling thread.
    pub(crate) fn thread_count(&self) -> usize {
        self.workers.count().min(self.most_threads())
    }

    /// Returns the largest number of threads that the memory limit allows.
    ///
    /// The budget does not count the threads' stacks and small buffers. Instead, the number of threads
    /// is kept so low that those take only a small part of the memory limit.
    pub(super) fn most_threads(&self) -> usize {
        /// The memory limit must have this many bytes for each extra thread. The figure is several
        /// times what a thread really uses.
        const MEMORY_PER_THREAD: u64 = 8 << 20;
        let affordable = self.memory.map_or(u64::MAX, |bytes| 1 + bytes / MEMORY_PER_THREAD);
        usize::try_from(affordable).unwrap_or(usize::MAX)
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Limits");
        fields.field("memory", &self.memory).field("time", &self.time).finish_non_exhaustive()
    }
}
