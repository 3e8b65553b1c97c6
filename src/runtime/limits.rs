//! What a search may use.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

#[cfg(doc)]
use super::Stop;
use super::system::{self, MemoryBound};
use super::workers::{Pace, Workers};

/// The threads, memory and time that a search may use. Results never depend on them, except that
/// a search which reaches a limit ends early with a [`Stop`].
///
/// Clones share their threads. The memory and the time apply to each search afresh.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    pub(super) workers: Arc<Workers>,
    pub(super) memory: Option<u64>,
    pub(super) time: Option<Duration>,
    cancel: Option<Arc<AtomicBool>>,
}

impl Limits {
    /// Every core, three quarters of the free memory, and no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the number of threads; 0 means one for each core. Small searches start none, and a
    /// tight memory limit starts fewer.
    pub fn threads(self, threads: usize) -> Self {
        Self { workers: Arc::new(Workers::new(threads)), ..self }
    }

    /// Stops with [`Stop::Memory`] rather than use more than this many bytes.
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Stops with [`Stop::Time`] after this long.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time: Some(limit), ..self }
    }

    /// Stops with [`Stop::Cancelled`] soon after anything sets `flag`.
    pub fn cancel_on(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// The bytes that a search started now would get, and what sets that number.
    pub fn memory_allowed(&self) -> (u64, MemoryBound) {
        system::allowance(self.memory)
    }

    /// Does `work` for each of `items` on all threads, and gives the results in order. A search
    /// that `work` starts stays on its own thread.
    pub fn map<T: Send, R: Send>(
        &self,
        items: impl ExactSizeIterator<Item = T> + Send,
        work: impl Fn(T) -> R + Sync,
    ) -> Vec<R> {
        let share = |results: &mut Vec<_>, (index, item)| {
            results.push((index, work(item)));
            Ok::<(), std::convert::Infallible>(())
        };
        let Ok(shares) = self.workers.run(
            self.most_threads(),
            Pace::Measured(items.len()),
            items.enumerate(),
            Vec::new,
            share,
        );
        let mut results: Vec<_> = shares.into_iter().flatten().collect();
        results.sort_by_key(|&(index, _)| index);
        results.into_iter().map(|(_, result)| result).collect()
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(|flag| flag.load(Relaxed))
    }

    pub(super) fn untimed(&self) -> Self {
        Self { time: None, cancel: None, ..self.clone() }
    }

    /// How many threads share a long list of jobs.
    pub(crate) fn thread_count(&self) -> usize {
        self.workers.count().min(self.most_threads())
    }

    pub(crate) fn has_time_limit(&self) -> bool {
        self.time.is_some()
    }

    /// A thread's stack and buffers are not counted one by one. Instead there are so few threads
    /// that they take a small share of the memory.
    pub(super) fn most_threads(&self) -> usize {
        const MEMORY_PER_THREAD: u64 = 8 << 20;
        self.memory
            .map_or(usize::MAX, |bytes| 1 + (bytes / MEMORY_PER_THREAD).min(1 << 16) as usize)
    }
}
