//! Sharing jobs among threads.

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::workspace::Workspaces;

/// Less work than this is done before a thread would have started, or woken.
const WORTH_STARTING: Duration = Duration::from_micros(1000);
const WORTH_WAKING: Duration = Duration::from_micros(100);
/// So many jobs are worth waking for, however short.
const MANY_JOBS: usize = 16;
/// How long the caller waits for its helpers before it sleeps.
const WAIT_AWAKE: Duration = Duration::from_micros(500);

thread_local! {
    /// Whether this thread is doing shared jobs. The others are then busy too, so it shares no more.
    static IS_SHARING: Cell<bool> = const { Cell::new(false) };
}

/// How many jobs there are, and when to call on helpers.
#[derive(Clone, Copy)]
pub(super) enum Pace {
    /// Once the first jobs show that it will pay.
    Measured(usize),
    AtOnce(usize),
}

/// The calling thread, and a pool of helpers that is started when first needed.
#[derive(Debug, Default)]
pub(super) struct Workers {
    /// 0 for one a core.
    threads: usize,
    helpers: OnceLock<Option<ThreadPool>>,
    pub(super) workspaces: Workspaces,
}

impl Workers {
    pub(super) fn new(threads: usize) -> Self {
        Self { threads, ..Self::default() }
    }

    pub(super) fn count(&self) -> usize {
        static CORES: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get));
        if self.threads == 0 { *CORES } else { self.threads }
    }

    fn helpers(&self, most_threads: usize) -> Option<&ThreadPool> {
        let start = || {
            let helpers = NonZeroUsize::new(self.count().min(most_threads) - 1)?;
            // If the system refuses threads, the caller does all the work, with the same result.
            let pool = ThreadPoolBuilder::new()
                .num_threads(helpers.get())
                .start_handler(leave_this_core())
                .build()
                .ok()?;
            // A new thread starts on its parent's core, and has to run there once to leave it.
            std::thread::yield_now();
            Some(pool)
        };
        self.helpers.get_or_init(start).as_ref()
    }

    /// Does `jobs`, of which `pace` gives the number. Each thread has its own `state`, and these
    /// are returned. A thread stops at its first error.
    ///
    /// Jobs are handed out in order, so the threads stay near each other. That keeps their data in
    /// the shared cache, and wastes little when only the first success is wanted.
    pub(super) fn run<J, S: Send, E: Send>(
        &self,
        most_threads: usize,
        pace: Pace,
        mut jobs: impl Iterator<Item = J> + Send,
        state: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, J) -> Result<(), E> + Sync,
    ) -> Result<Vec<S>, E> {
        // Work alone until the jobs so far show that the rest would take long enough to share.
        let (Pace::Measured(count) | Pace::AtOnce(count)) = pace;
        let may_share = !IS_SHARING.get();
        let has_started = self.helpers.get().is_some();
        let threshold = if has_started { WORTH_WAKING } else { WORTH_STARTING };
        let (mut own_state, began, mut done) = (state(), Instant::now(), 0);
        let pool = loop {
            let left = count.saturating_sub(done);
            let worth_sharing = match done {
                0 if matches!(pace, Pace::AtOnce(2..)) => true,
                0 => has_started && left >= MANY_JOBS,
                _ => left > 1 && began.elapsed().mul_f64(left as f64 / done as f64) > threshold,
            };
            if may_share
                && worth_sharing
                && let Some(pool) = self.helpers(most_threads)
            {
                break pool;
            }
            let Some(job) = jobs.next() else { return Ok(vec![own_state]) };
            work(&mut own_state, job)?;
            done += 1;
        };

        let jobs = Mutex::new(jobs);
        let next_job = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work_through = |mut state| {
            IS_SHARING.set(true);
            let done = std::iter::from_fn(next_job).try_for_each(|job| work(&mut state, job));
            IS_SHARING.set(false);
            done.map(|()| state)
        };
        let mut results = Vec::new();
        results.resize_with((count - done).min(pool.current_num_threads() + 1), || None);
        let busy = AtomicUsize::new(results.len() - 1);
        pool.in_place_scope(|scope| {
            let (own, helped) = results.split_at_mut(1);
            for result in helped {
                scope.spawn(|_| {
                    *result = Some(work_through(state()));
                    busy.fetch_sub(1, Relaxed);
                });
            }
            own[0] = Some(work_through(own_state));
            // The helpers are on their last jobs, which usually end sooner than a sleep would.
            let idle_since = Instant::now();
            while busy.load(Relaxed) > 0 && idle_since.elapsed() < WAIT_AWAKE {
                std::thread::yield_now();
            }
        });
        results.into_iter().flatten().collect()
    }
}

/// What a helper does first: step off the core that the caller is on. In a virtual machine Linux
/// takes an idle core for a busy one, and queues a new thread behind its parent for milliseconds,
/// which is as long as most searches take. The helper then has all its cores back, so neither it
/// nor a program that it starts is pinned.
#[cfg(target_os = "linux")]
fn leave_this_core() -> impl Fn(usize) + Send + Sync {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};
    let core = sched_getcpu();
    move |_| {
        if let Some(all) = sched_getaffinity(None).ok().filter(|_| core < CpuSet::MAX_CPU) {
            let mut others = all;
            others.unset(core);
            // If this is refused, as when there is no other core, the search is only a little slower.
            let _ = sched_setaffinity(None, &others).and_then(|()| sched_setaffinity(None, &all));
        }
    }
}

#[cfg(not(target_os = "linux"))]
fn leave_this_core() -> impl Fn(usize) + Send + Sync {
    |_| ()
}
