//! The settings of a search, and one search under way.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Dedup, Depth, Symmetry};
use crate::board::{Board, Tile};
use crate::kernel::{self, Backend, BundleKernel, Format, Kernel, Shape};
#[cfg(doc)]
use crate::runtime::Stop;
use crate::runtime::{Limits, Observer, Run};

/// How far a search has come.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Progress {
    /// The depth being worked on.
    pub depth: u32,
    /// The distinct boards stored so far.
    pub states: u64,
    /// The bytes in use.
    pub memory: u64,
    /// The largest tile found so far.
    pub best: Tile,
    /// The time since the search began.
    pub elapsed: Duration,
}

/// The settings of a search, and the place to start one: [`max_tile`](Self::max_tile),
/// [`solve`](Self::solve), [`stats`](Self::stats) or [`explore`](Self::explore).
///
/// One `Search` serves any number of boards, and keeps its threads between them. Limits apply to
/// each board separately.
///
/// ```
/// use slidegraph::{Board, Search, Symmetry};
///
/// let board = Board::new([[2, 2], [4, 0]])?;
/// let stats = Search::new().moves(2).symmetry(Symmetry::None).stats(&board);
/// assert_eq!(stats.max_tile.value(), 8);
/// # Ok::<(), slidegraph::BoardError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Search {
    pub(crate) moves: Depth,
    pub(crate) symmetry: Symmetry,
    dedup: Dedup,
    backend: Backend,
    pub(crate) limits: Limits,
    observer: Observer<Progress>,
}

impl Search {
    /// Five moves, [`Symmetry::Full`], [`Dedup::Depth`], every core, three quarters of the free
    /// memory and no time limit.
    pub fn new() -> Self {
        Self {
            moves: Depth::Moves(5),
            symmetry: Symmetry::default(),
            dedup: Dedup::default(),
            backend: Backend::default(),
            limits: Limits::new(),
            observer: Observer::NONE,
        }
    }

    /// Sets how deep to go: a number of moves, or [`Depth::All`].
    pub fn moves(self, moves: impl Into<Depth>) -> Self {
        Self { moves: moves.into(), ..self }
    }

    /// Sets which boards are one state. Solutions do not depend on it.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Sets whether a board counts again at a later depth. Solutions do not depend on it.
    pub fn dedup(self, dedup: Dedup) -> Self {
        Self { dedup, ..self }
    }

    /// Chooses the kernel.
    pub fn backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Sets the threads, memory, time and cancel flag all at once.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Sets the number of threads; 0 means one for each core. Small searches start none, and
    /// results never depend on it.
    pub fn threads(self, threads: usize) -> Self {
        Self { limits: self.limits.threads(threads), ..self }
    }

    /// Stops with [`Stop::Memory`] rather than use more than this many bytes.
    pub fn memory(self, bytes: u64) -> Self {
        Self { limits: self.limits.memory(bytes), ..self }
    }

    /// Stops with [`Stop::Time`] after this long.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { limits: self.limits.time_limit(limit), ..self }
    }

    /// Stops with [`Stop::Cancelled`] soon after anything sets `flag`.
    pub fn cancel_on(self, flag: Arc<AtomicBool>) -> Self {
        Self { limits: self.limits.cancel_on(flag), ..self }
    }

    /// Calls `observer`, on the thread that started the search, after each batch of work: at least
    /// once a depth, and many times a second in a long search.
    pub fn on_progress(self, observer: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        Self { observer: Observer::new(observer), ..self }
    }

    pub(crate) fn effective_dedup(&self) -> Dedup {
        if self.moves == Depth::All { Dedup::Global } else { self.dedup }
    }
}

impl Default for Search {
    fn default() -> Self {
        Self::new()
    }
}

/// One board being searched: the settings, the kernel for its shape, and the running limits.
#[derive(Clone)]
pub(crate) struct Context {
    pub(crate) start: Board,
    pub(crate) moves: Depth,
    pub(crate) kernel: Arc<dyn Kernel>,
    pub(crate) shape: Shape,
    backend: Backend,
    symmetric: bool,
    pub(crate) run: Run,
    observer: Observer<Progress>,
}

impl Context {
    pub(crate) fn new(search: &Search, start: &Board, symmetry: Symmetry) -> Self {
        Self::within(Run::start(&search.limits), search, start, symmetry)
    }

    /// A search that shares the time and the memory of `run` with others.
    pub(crate) fn within(run: Run, search: &Search, start: &Board, symmetry: Symmetry) -> Self {
        let (moves, backend, symmetric) =
            (search.moves, search.backend, symmetry == Symmetry::Full);
        let kernel: Arc<dyn Kernel> = kernel::select(backend, start, symmetric).into();
        let (shape, observer) = (kernel.shape(), search.observer.clone());
        Self { start: start.clone(), moves, kernel, shape, backend, symmetric, run, observer }
    }

    /// The kernel for bundles of this search's boards, with no tile above `largest`.
    pub(crate) fn bundle_kernel(&self, largest: Tile) -> Box<dyn BundleKernel> {
        let tiles = self.start.tiles().iter().copied();
        let smallest = tiles.filter(|tile| !tile.is_empty()).min().unwrap_or_default();
        let format = Format { shape: self.shape, symmetric: self.symmetric, smallest, largest };
        kernel::select_bundled(self.backend, format)
    }

    pub(crate) fn report(&self, depth: u32, states: u64, best: Tile) {
        self.observer.tell(|| {
            let (memory, elapsed) = (self.run.memory_used(), self.run.elapsed());
            Progress { depth, states, memory, best, elapsed }
        });
    }
}
