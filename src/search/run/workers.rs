//! Sharing jobs among threads.

use std::num::NonZeroUsize;
use std::sync::{Mutex, OnceLock, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// The calling thread, and a pool of helpers that is started when first needed.
pub(crate) struct Workers {
    /// 0 for one a core.
    threads: usize,
    helpers: OnceLock<Option<ThreadPool>>,
}

impl Workers {
    pub(crate) fn new(threads: usize) -> Self {
        Self { threads, helpers: OnceLock::new() }
    }

    fn helpers(&self) -> Option<&ThreadPool> {
        let start = || {
            let threads = NonZeroUsize::new(self.threads)
                .or_else(|| std::thread::available_parallelism().ok());
            let helpers = NonZeroUsize::new(threads?.get() - 1)?;
            // If the system refuses threads, the caller does all the work, with the same result.
            let pool = ThreadPoolBuilder::new().num_threads(helpers.get()).build().ok()?;
            // A new thread may be left waiting behind its busy parent for milliseconds. Letting
            // each run once gets them onto cores of their own.
            pool.broadcast(|_| ());
            Some(pool)
        };
        self.helpers.get_or_init(start).as_ref()
    }

    /// Does `jobs` on up to `threads` threads, each with its own `state`, and returns the states.
    /// A thread stops at its first error.
    ///
    /// Jobs are handed out in order, so the threads stay near each other. That keeps their data in
    /// the shared cache, and wastes little when only the first success is wanted.
    pub(crate) fn run<J, S: Send, E: Send>(
        &self,
        threads: usize,
        jobs: impl Iterator<Item = J> + Send,
        state: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, J) -> Result<(), E> + Sync,
    ) -> Result<Vec<S>, E> {
        let jobs = Mutex::new(jobs);
        let next_job = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work_through = || {
            let mut state = state();
            std::iter::from_fn(next_job).try_for_each(|job| work(&mut state, job)).map(|()| state)
        };
        let Some(pool) = (threads > 1).then(|| self.helpers()).flatten() else {
            return work_through().map(|state| vec![state]);
        };
        let mut results = Vec::new();
        results.resize_with(threads.min(pool.current_num_threads() + 1), || None);
        pool.in_place_scope(|scope| {
            let (own, helped) = results.split_at_mut(1);
            for result in helped {
                scope.spawn(|_| *result = Some(work_through()));
            }
            own[0] = Some(work_through());
        });
        results.into_iter().flatten().collect()
    }
}
