//! Shares a list of jobs among threads, if the jobs are enough work to be worth it.

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};
use std::thread::JoinHandle;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::memory::address_space_free;

/// An estimate of how long some jobs take, in steps of about one nanosecond.
///
/// The decision to use threads depends on this estimate and never on the clock, so the same input
/// leads to the same decision on every run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Work(pub(crate) u64);

impl Work {
    /// The least work for which threads are started. Starting them takes up to a millisecond.
    pub(crate) const WORTH_STARTING: Self = Self(1_000_000);
    /// The least work for which sleeping threads are woken. Waking a thread takes about 50 µs.
    const WORTH_WAKING: Self = Self(50_000);

    /// Returns the work for a number of `items` that each take `steps` steps.
    pub(crate) const fn of(items: usize, steps: usize) -> Self {
        Self((items as u64).saturating_mul(steps as u64))
    }
}

thread_local! {
    /// True while this thread is doing jobs that were shared among the threads. If such a job creates
    /// more jobs, this thread does them itself, because the other threads are busy too.
    static IS_SHARING: Cell<bool> = const { Cell::new(false) };
}

/// The threads that do jobs: the calling thread, and a pool of helper threads.
#[derive(Debug, Default)]
pub(in crate::runtime) struct Workers {
    /// The number of threads that the user asked for. 0 means one thread for each core.
    threads: usize,
    /// The helper threads, which are started on first need. `None` means that there can be no helpers.
    helpers: OnceLock<Option<Pool>>,
    /// The total estimated [`Work`] that the calling thread has done alone so far. The helper threads
    /// are started once this total is large enough.
    unshared_work: AtomicU64,
}

/// A pool of threads, and the process that started them.
///
/// A child process that `fork` creates inherits this value but none of the threads. The child must
/// not use the pool, because it would wait for ever for threads that do not exist.
#[derive(Debug)]
struct Pool {
    threads: ThreadPool,
    /// One handle for each thread of the pool, with which to wait until that thread has ended.
    handles: Vec<JoinHandle<()>>,
    process_id: u32,
}

impl Pool {
    fn is_of_this_process(&self) -> bool {
        self.process_id == std::process::id()
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        let Some(Some(pool)) = self.helpers.take() else { return };
        // Dropping a pool takes locks, which a thread of the parent may have held during the fork.
        // A forked child therefore leaks the pool that it inherited.
        if !pool.is_of_this_process() {
            std::mem::forget(pool);
            return;
        }
        // Dropping the pool only tells its threads to end, so wait for them. Under Wine, a process
        // can crash if it exits while one of its threads is still ending.
        drop(pool.threads);
        for handle in pool.handles {
            _ = handle.join();
        }
    }
}

impl Workers {
    pub(in crate::runtime) fn new(threads: usize) -> Self {
        Self { threads, helpers: OnceLock::new(), unshared_work: AtomicU64::new(0) }
    }

    /// Returns the number of threads to use, including the calling thread.
    pub(in crate::runtime) fn count(&self) -> usize {
        /// A request for up to this many threads is always granted, because so few cost almost nothing.
        /// A larger request is capped at the number of cores, or at this number if there are fewer
        /// cores. More threads than cores only slow the work.
        const ALWAYS_ALLOWED: usize = 4;
        static CORES: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get));
        match self.threads {
            0 => *CORES,
            threads @ ..=ALWAYS_ALLOWED => threads,
            threads => threads.min(ALWAYS_ALLOWED.max(*CORES)),
        }
    }

    /// Starts the helper threads. Returns `None` if none are wanted, or if the system cannot afford or
    /// refuses them. The calling thread then does all the work, with the same result.
    fn start_helpers(&self, most_threads: usize) -> Option<Pool> {
        /// The free address space, in bytes, that is required for each helper under `ulimit -v`. The
        /// allocator reserves up to 128 MiB of addresses for each thread, and these reservations
        /// must fit in the quarter of the limit that the memory budget leaves unused.
        const ADDRESSES_PER_HELPER: u64 = 640 << 20;
        let mut helpers = self.count().min(most_threads) - 1;
        if helpers > 0
            && let Some(free) = address_space_free()
        {
            helpers = (helpers as u64).min(free / ADDRESSES_PER_HELPER) as usize;
        }
        if helpers == 0 {
            return None;
        }
        let mut handles = Vec::new();
        let builder = ThreadPoolBuilder::new().num_threads(helpers).spawn_handler(|helper| {
            handles.push(std::thread::Builder::new().spawn(|| helper.run())?);
            Ok(())
        });
        #[cfg(target_os = "linux")]
        let builder = {
            let busy_core = rustix::thread::sched_getcpu();
            builder.start_handler(move |_| move_away_from_core(busy_core))
        };
        let threads = builder.build().ok()?;
        // A new helper may be waiting for the core that this thread is using. Yield once, so that the
        // helper can run and move itself to another core.
        std::thread::yield_now();
        Some(Pool { threads, handles, process_id: std::process::id() })
    }

    /// Returns the helper threads if they should share this `work`, and starts them if necessary.
    fn helpers_for(&self, work: Work, most_threads: usize) -> Option<&ThreadPool> {
        if work < Work::WORTH_WAKING || IS_SHARING.get() {
            return None;
        }
        if self.helpers.get().is_none() {
            // Add up the work of all calls so far. Many small calls repay the cost of starting the
            // threads just as one large call does.
            let steps = work.min(Work::WORTH_STARTING).0;
            let total = Work(self.unshared_work.fetch_add(steps, Relaxed) + steps);
            if total < Work::WORTH_STARTING {
                return None;
            }
        }
        let pool = self.helpers.get_or_init(|| self.start_helpers(most_threads)).as_ref()?;
        if pool.is_of_this_process() { Some(&pool.threads) } else { None }
    }

    /// Calls `do_job` for each job. `work` is the estimate for all the jobs together.
    ///
    /// Each thread calls `state` once and passes that value to its jobs, and all these values are
    /// returned. A thread takes no more jobs after its first error.
    ///
    /// The threads take the jobs in order, so they work on neighbouring data, which stays in the shared
    /// cache. And if the caller wants only the earliest job that succeeds, few jobs after that one are
    /// started in vain.
    pub(in crate::runtime) fn run<J, S: Send, E: Send>(
        &self,
        most_threads: usize,
        work: Work,
        mut jobs: impl ExactSizeIterator<Item = J> + Send,
        state: impl Fn() -> Result<S, E> + Sync,
        do_job: impl Fn(&mut S, J) -> Result<(), E> + Sync,
    ) -> Result<Vec<S>, E> {
        let do_jobs = |jobs: &mut dyn Iterator<Item = J>| {
            let mut state = state()?;
            for job in jobs {
                do_job(&mut state, job)?;
            }
            Ok(state)
        };
        let helpers = if jobs.len() > 1 { self.helpers_for(work, most_threads) } else { None };
        let Some(helpers) = helpers else {
            return Ok(vec![do_jobs(&mut jobs)?]);
        };

        // There is one result for each thread that takes part. The first is the calling thread's.
        let mut results = Vec::new();
        results.resize_with(jobs.len().min(helpers.current_num_threads() + 1), || None);
        let jobs = Mutex::new(jobs);
        let take_part = || {
            let next_job = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
            IS_SHARING.set(true);
            let result = do_jobs(&mut std::iter::from_fn(next_job));
            IS_SHARING.set(false);
            Some(result)
        };
        let busy_helpers = AtomicUsize::new(results.len() - 1);
        helpers.in_place_scope(|scope| {
            let (own_result, helpers_results) = results.split_at_mut(1);
            for result in helpers_results {
                scope.spawn(|_| {
                    *result = take_part();
                    busy_helpers.fetch_sub(1, Relaxed);
                });
            }
            own_result[0] = take_part();
            wait_briefly_for(&busy_helpers);
        });
        results.into_iter().flatten().collect()
    }
}

/// Moves the calling thread to any core except `busy_core`, and then allows it to use every core again.
///
/// In a virtual machine, Linux often makes a new thread wait on its parent's core for milliseconds,
/// although another core is idle. That wait would slow a solve of 12 moves by about a sixth.
#[cfg(target_os = "linux")]
fn move_away_from_core(busy_core: usize) {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};
    if busy_core < CpuSet::MAX_CPU
        && let Ok(all_cores) = sched_getaffinity(None)
    {
        let mut other_cores = all_cores;
        other_cores.unset(busy_core);
        // The first call fails if there is no other core. The thread then stays where it is.
        let _ = sched_setaffinity(None, &other_cores);
        let _ = sched_setaffinity(None, &all_cores);
    }
}

/// Waits without sleeping until no helper is busy, or until about half a millisecond has passed.
///
/// If the calling thread slept, waking it would usually take longer than the helpers need for their
/// last jobs. Solving the real game shares out thousands of short lists of jobs, so those wake-ups
/// would slow it noticeably.
fn wait_briefly_for(busy_helpers: &AtomicUsize) {
    const MOST_YIELDS: usize = 2000;
    for _ in 0..MOST_YIELDS {
        if busy_helpers.load(Relaxed) == 0 {
            return;
        }
        std::thread::yield_now();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;

    #[test]
    fn no_helper_outlives_its_workers() {
        thread_local! {
            static KEPT_UNTIL_THREAD_ENDS: Cell<Option<Arc<()>>> = const { Cell::new(None) };
        }
        let token = Arc::new(());
        let workers = Workers::new(4);
        let helpers = workers.helpers_for(Work::WORTH_STARTING, 4).unwrap();
        helpers.broadcast(|_| KEPT_UNTIL_THREAD_ENDS.set(Some(token.clone())));
        assert_eq!(Arc::strong_count(&token), 4);

        drop(workers);
        assert_eq!(Arc::strong_count(&token), 1);
    }
}
