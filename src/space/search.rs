//! The settings of a search, and one search under way.

use std::sync::Arc;

use super::options::{Dedup, Depth, Symmetry};
use crate::board::{Board, Tile};
use crate::kernel::{self, Backend, BundleKernel, Format, Kernel, Shape};
use crate::remedy::{OptionError, Remedy};
use crate::runtime::{Limits, Place, Progress, Run, Stage, Stop, TimeFor, limit_methods};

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
    pub(super) backend: Backend,
    pub(crate) limits: Limits,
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
            limits: Limits::default(),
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

    limit_methods!();

    /// The results of `answer` for each of `items`, in order. Small boards are shared among the
    /// cores, and a large one gets them all. `answer` is given the search to use, and may be called
    /// twice for an item. If a limit comes between two items, the results end with it.
    ///
    /// ```
    /// use slidegraph::{Board, Search, TimeFor};
    ///
    /// let boards = [Board::new([[2, 2]])?, Board::new([[4, 4]])?];
    /// let search = Search::new();
    /// let tiles = search.batch(&boards, TimeFor::Batch, |search, board| search.max_tile(board));
    /// assert_eq!(tiles.flatten().flatten().map(|tile| tile.value()).sum::<u64>(), 12);
    /// # Ok::<(), slidegraph::BoardError>(())
    /// ```
    pub fn batch<'a, T: Sync, R: Send>(
        &'a self,
        items: &'a [T],
        time_for: TimeFor,
        answer: impl Fn(&Self, &'a T) -> R + Sync,
    ) -> impl Iterator<Item = Result<R, Stop>> {
        let answer = move |limits, index| answer(&Self { limits, ..*self }, &items[index]);
        self.limits.batch(items.len(), time_for, answer)
    }

    /// Makes sure that the settings go together. A search takes [`Depth::All`] for
    /// [`Dedup::Global`] in any case.
    ///
    /// # Errors
    /// If they ask for the whole of a tree.
    pub fn check(&self) -> Result<(), OptionError> {
        if self.moves == Depth::All && self.dedup == Dedup::None {
            let why = "without deduplication, the tree of all moves never ends".to_owned();
            return Err(OptionError { why, remedy: Remedy::change("moves") });
        }
        Ok(())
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
    pub(super) backend: Backend,
    symmetric: bool,
    pub(crate) run: Run,
}

impl Context {
    pub(crate) fn new(search: &Search, start: &Board, symmetry: Symmetry) -> Self {
        Self::within(Run::start(&search.limits), search, start, symmetry)
    }

    /// A search that shares the time and the memory of `run` with others.
    pub(crate) fn within(run: Run, search: &Search, start: &Board, symmetry: Symmetry) -> Self {
        let backend = search.backend;
        let symmetric = symmetry == Symmetry::Full;
        let kernel: Arc<dyn Kernel> = kernel::select(backend, start, symmetric).into();
        let shape = kernel.shape();
        Self { start: start.clone(), moves: search.moves, kernel, shape, backend, symmetric, run }
    }

    /// The kernel for bundles of this search's boards in `shape`, with no tile above `largest`.
    pub(crate) fn bundle_kernel(&self, shape: Shape, largest: Tile) -> Box<dyn BundleKernel> {
        let smallest = self.start.min_tile();
        let format = Format { shape, symmetric: self.symmetric, smallest, largest };
        kernel::select_bundled(self.backend, format)
    }

    pub(crate) fn report(&self, depth: u32, states: u64, best: Tile) {
        self.run.report(|| Progress {
            place: Some(Place::Depth(depth.into())),
            best: Some(best),
            ..Progress::new(Stage::Exploring, states)
        });
    }
}
