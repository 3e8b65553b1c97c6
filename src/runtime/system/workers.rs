//! Sharing jobs among threads.

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::memory::address_space_free;

/// An amount of work, counted in steps that each take about a nanosecond. Threads and batches are
/// decided by this and never by the clock, so they are decided alike on every run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Work(pub(crate) u64);

impl Work {
    /// Less than this is done before a thread would have started, which takes up to a millisecond.
    pub(crate) const WORTH_STARTING: Self = Self(1_000_000);
    /// Waking one takes about 50 µs.
    const WORTH_WAKING: Self = Self(50_000);

    /// So many `items`, of so many `steps` each.
    pub(crate) const fn of(items: usize, steps: usize) -> Self {
        Self((items as u64).saturating_mul(steps as u64))
    }
}

thread_local! {
    /// Whether this thread is doing shared jobs. The others are then busy too, so it shares no more.
    static IS_SHARING: Cell<bool> = const { Cell::new(false) };
}

/// The calling thread, and a pool of helpers that is started when first needed.
#[derive(Debug, Default)]
pub(in crate::runtime) struct Workers {
    /// 0 for one a core.
    threads: usize,
    helpers: OnceLock<Option<Pool>>,
    /// The work that they would have shared, had they been started.
    missed: AtomicU64,
}

/// A pool of threads, and the process that started them.
///
/// A child process that `fork` creates inherits this value but none of the threads. The child must
/// not use the pool, because it would wait for ever for threads that do not exist.
#[derive(Debug)]
struct Pool {
    threads: ThreadPool,
    process_id: u32,
}

impl Pool {
    fn is_of_this_process(&self) -> bool {
        self.process_id == std::process::id()
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        // Dropping a pool takes locks, which a thread of the parent may have held during the fork.
        // A forked child therefore leaks the pool that it inherited.
        if let Some(Some(pool)) = self.helpers.take()
            && !pool.is_of_this_process()
        {
            std::mem::forget(pool);
        }
    }
}

impl Workers {
    pub(in crate::runtime) fn new(threads: usize) -> Self {
        Self { threads, helpers: OnceLock::new(), missed: AtomicU64::new(0) }
    }

    pub(in crate::runtime) fn count(&self) -> usize {
        /// Threads beyond the cores only get in each other's way, but so few cost nothing.
        const ALWAYS_ALLOWED: usize = 4;
        static CORES: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get));
        match self.threads {
            0 => *CORES,
            threads @ ..=ALWAYS_ALLOWED => threads,
            threads => threads.min(ALWAYS_ALLOWED.max(*CORES)),
        }
    }

    fn helpers(&self, most_threads: usize) -> Option<&ThreadPool> {
        /// The allocator reserves up to 128 MiB of addresses for a thread. Together they must stay
        /// within the quarter of `ulimit -v` that the budget leaves.
        const ADDRESSES_PER_HELPER: u64 = 640 << 20;
        let start = || {
            let wanted = NonZeroUsize::new(self.count().min(most_threads) - 1)?.get();
            let affordable =
                address_space_free().map_or(u64::MAX, |free| free / ADDRESSES_PER_HELPER);
            let helpers = NonZeroUsize::new(affordable.min(wanted as u64) as usize)?;
            // If the system refuses threads, the caller does all the work, with the same result.
            let threads = ThreadPoolBuilder::new().num_threads(helpers.get()).build().ok()?;
            Some(Pool { threads, process_id: std::process::id() })
        };
        let pool = self.helpers.get_or_init(start).as_ref()?;
        if pool.is_of_this_process() { Some(&pool.threads) } else { None }
    }

    /// Does `jobs`, which are so much `work` in all. Each thread has its own `state`, and these are
    /// returned. A thread stops at its first error.
    ///
    /// Jobs are handed out in order, so the threads stay near each other. That keeps their data in
    /// the shared cache, and wastes little when only the first success is wanted.
    pub(in crate::runtime) fn run<J, S: Send, E: Send>(
        &self,
        most_threads: usize,
        work: Work,
        jobs: impl ExactSizeIterator<Item = J> + Send,
        state: impl Fn() -> Result<S, E> + Sync,
        do_job: impl Fn(&mut S, J) -> Result<(), E> + Sync,
    ) -> Result<Vec<S>, E> {
        let work_through = |jobs: &mut dyn Iterator<Item = J>| {
            let mut state = state()?;
            for job in jobs {
                do_job(&mut state, job)?;
            }
            Ok(state)
        };
        let is_worth_waking = work >= Work::WORTH_WAKING && jobs.len() > 1 && !IS_SHARING.get();
        // Many small layers pay for the start as well as one large one does.
        let has_paid = || {
            let work = work.min(Work::WORTH_STARTING).0;
            self.missed.fetch_add(work, Relaxed) + work >= Work::WORTH_STARTING.0
        };
        let is_worth_sharing = is_worth_waking && (self.helpers.get().is_some() || has_paid());
        let Some(pool) = is_worth_sharing.then(|| self.helpers(most_threads)).flatten() else {
            return Ok(vec![work_through(&mut { jobs })?]);
        };

        let mut results = Vec::new();
        results.resize_with(jobs.len().min(pool.current_num_threads() + 1), || None);
        let jobs = Mutex::new(jobs);
        let take_part = || {
            let next_job = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
            IS_SHARING.set(true);
            let result = work_through(&mut std::iter::from_fn(next_job));
            IS_SHARING.set(false);
            Some(result)
        };
        pool.in_place_scope(|scope| {
            let (own, helped) = results.split_at_mut(1);
            for result in helped {
                scope.spawn(|_| *result = take_part());
            }
            own[0] = take_part();
        });
        results.into_iter().flatten().collect()
    }
}
