//! What any work may use.

use std::convert::Infallible;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::budget::Trial;
use super::progress::Progress;
use super::system::{Work, Workers};
use super::workspace::Workspaces;

type Observer = dyn Fn(&Progress) + Send + Sync;

/// Threads, memory, time, a flag to cancel by and a function to report to. Results never depend on
/// them, except that work which reaches a limit ends early.
///
/// Clones share their threads. The memory and the time apply to each run afresh.
#[derive(Clone, Default)]
pub(crate) struct Limits {
    pub(super) workers: Arc<Workers>,
    pub(super) workspaces: Arc<Workspaces>,
    pub(crate) memory: Option<u64>,
    pub(crate) time: Option<Duration>,
    pub(crate) cancel: Option<Arc<AtomicBool>>,
    pub(crate) observer: Option<Arc<Observer>>,
    /// In a batch: the work that one board may take before it gets all the threads.
    pub(super) trial: Option<Arc<Trial>>,
}

/// The methods that set the `limits` of a type. They are the same wherever there are limits.
macro_rules! limit_methods {
    () => {
        /// Sets the most threads to use; 0, the default, means one for each core. Little work
        /// starts none, and results never depend on it.
        pub fn threads(mut self, threads: usize) -> Self {
            self.limits.set_threads(threads);
            self
        }

        /// Stops with [`Stop::Memory`](crate::Stop::Memory) rather than use more than this many
        /// bytes. The default is three quarters of what is free.
        pub fn memory(mut self, bytes: u64) -> Self {
            self.limits.memory = Some(bytes);
            self
        }

        /// Stops with [`Stop::Time`](crate::Stop::Time) after this long.
        pub fn time_limit(mut self, limit: std::time::Duration) -> Self {
            self.limits.time = Some(limit);
            self
        }

        /// Stops with [`Stop::Cancelled`](crate::Stop::Cancelled) soon after anything sets `flag`.
        pub fn cancel_on(mut self, flag: std::sync::Arc<std::sync::atomic::AtomicBool>) -> Self {
            self.limits.cancel = Some(flag);
            self
        }

        /// Calls `observer` at least once a layer, and many times a second in long work.
        pub fn on_progress(
            mut self,
            observer: impl Fn(&$crate::Progress) + Send + Sync + 'static,
        ) -> Self {
            self.limits.observer = Some(std::sync::Arc::new(observer));
            self
        }
    };
}
pub(crate) use limit_methods;

impl Limits {
    pub(crate) fn set_threads(&mut self, threads: usize) {
        self.workers = Arc::new(Workers::new(threads));
    }

    /// The same threads and flag, for a part of the work that reports nothing and is not timed.
    pub(crate) fn quiet(&self) -> Self {
        Self { time: None, observer: None, ..self.clone() }
    }

    /// Applies `function` to `items`, which is so much `work`, and gives the results in order.
    /// Any search that it starts stays on its own thread.
    pub(crate) fn map<T: Send, R: Send>(
        &self,
        work: Work,
        items: impl ExactSizeIterator<Item = T> + Send,
        function: impl Fn(T) -> R + Sync,
    ) -> Vec<R> {
        self.map_with(work, items, || (), |(), item| function(item))
    }

    /// The same with a `state` for each thread.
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

    /// How many threads share a long list of jobs.
    pub(crate) fn thread_count(&self) -> usize {
        self.workers.count().min(self.most_threads())
    }

    /// A thread's stack and buffers are not counted one by one. Instead there are so few threads
    /// that they take a small share of the memory.
    pub(super) fn most_threads(&self) -> usize {
        /// Several times what a thread touches.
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
