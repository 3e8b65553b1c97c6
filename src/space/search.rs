//! [`Search`], which holds the settings of a search, and [`Context`], which holds what the parts of
//! one running search share. The methods that start a search are in `analysis/questions.rs`.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::options::{Dedup, Depth, Symmetry};
use crate::board::{Board, Tile};
use crate::kernel::{self, Backend, BundleFormat, BundleKernel, GridShape, Kernel};
use crate::remedy::{OptionError, Remedy};
use crate::runtime::{Limits, Place, Progress, Run, Stage, Stop, TimeFor};

/// The settings for searching a board, and the methods that start a search.
///
/// | Method | Result |
/// | --- | --- |
/// | [`max_tile`](Self::max_tile) | the largest tile that can be reached |
/// | [`solve`](Self::solve) | that tile, and one shortest path to it |
/// | [`solve_all`](Self::solve_all) | that tile, and all shortest paths to it |
/// | [`solve_to`](Self::solve_to) | a shortest path to a given tile |
/// | [`route`](Self::route) | a shortest path to a given board |
/// | [`stats`](Self::stats), [`detailed_stats`](Self::detailed_stats) | the number of states at each depth |
/// | [`study`](Self::study) | the total number of states, and a shortest path to the largest tile |
/// | [`explore`](Self::explore) | every state, stored compactly |
/// | [`graph`](Self::graph) | every state with its board, as a petgraph graph |
/// | [`dispute`](Self::dispute) | an explanation of a wrong answer |
/// | [`standstill`](Self::standstill) | the reason why no move makes a larger tile |
/// | [`batch`](Self::batch) | any of these results for many boards, using all cores |
/// | `suite` (with the `check` feature) | test cases for a program that solves the puzzle |
///
/// If several paths are equally short, a method returns the first of them in the order U, D, L, R.
///
/// One `Search` can be used for any number of boards, and reuses its threads for all of them. The
/// limits on time and memory apply to each board separately.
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
    /// Creates a search with the default settings: five moves, [`Symmetry::Full`] and
    /// [`Dedup::Depth`]. The search may use every core and three quarters of the free memory, and
    /// has no time limit.
    pub fn new() -> Self {
        Self {
            moves: Depth::Moves(5),
            symmetry: Symmetry::default(),
            dedup: Dedup::default(),
            backend: Backend::default(),
            limits: Limits::default(),
        }
    }

    /// Sets the most moves that a path may have: a number, or [`Depth::All`].
    pub fn moves(self, moves: impl Into<Depth>) -> Self {
        Self { moves: moves.into(), ..self }
    }

    /// Sets whether a board's rotations and reflections count as one state. This changes counts and
    /// graphs, but never the largest tile or the optimal path.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Sets whether a board counts as another state when it occurs again at a later depth. This
    /// changes counts and graphs, but never the largest tile or the optimal path.
    pub fn dedup(self, dedup: Dedup) -> Self {
        Self { dedup, ..self }
    }

    /// Chooses which CPU instructions are used to slide boards. This changes only the speed.
    pub fn backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Replaces all limits: threads, memory, time, cancellation and progress reports.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Sets the largest number of threads to use. See [`Limits::threads`].
    pub fn threads(self, threads: usize) -> Self {
        Self { limits: self.limits.threads(threads), ..self }
    }

    /// Sets the memory limit in bytes. See [`Limits::memory`].
    pub fn memory(self, bytes: u64) -> Self {
        Self { limits: self.limits.memory(bytes), ..self }
    }

    /// Sets the time limit of each search. See [`Limits::time_limit`].
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { limits: self.limits.time_limit(limit), ..self }
    }

    /// Sets the flag that cancels a search. See [`Limits::cancel_on`].
    pub fn cancel_on(self, flag: Arc<AtomicBool>) -> Self {
        Self { limits: self.limits.cancel_on(flag), ..self }
    }

    /// Sets the function that receives progress reports. See [`Limits::on_progress`].
    pub fn on_progress(self, observer: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        Self { limits: self.limits.on_progress(observer), ..self }
    }

    /// Calls `answer` for each of `items`, and returns the results in the order of the items.
    ///
    /// Small boards are searched in parallel, one on each core, while a large board uses all cores
    /// by itself. `answer` is called at most once for each item, and must use the search that it
    /// receives. If a limit is reached between two items, the last result is an error that names
    /// the limit.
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
    pub fn batch<'a, T: AsRef<Board> + Sync, R: Send>(
        &'a self,
        items: &'a [T],
        time_for: TimeFor,
        answer: impl Fn(&Self, &'a T) -> R + Sync,
    ) -> impl Iterator<Item = Result<R, Stop>> {
        let answer = move |limits, index| answer(&Self { limits, ..*self }, &items[index]);
        let most_states = |index: usize| self.estimate_most_states(items[index].as_ref());
        self.limits.answer_batch(items.len(), time_for, most_states, answer)
    }

    /// Estimates the largest number of states that a search of `board` can have. The estimate only
    /// decides how a batch shares the cores, so it does not have to be a true bound.
    fn estimate_most_states(&self, board: &Board) -> u64 {
        // Measured counts of distinct boards stay well below this number. For example, the formula
        // gives 2,048 for a 3x3 board, and the largest count that was seen is 341.
        let distinct_boards = 1_u64 << (board.tiles().len() + 2).min(62);
        let Depth::Moves(moves) = self.moves else { return distinct_boards };
        let depths = moves.saturating_add(1);
        // The tree of all paths has 1 + 4 + 16 + ... nodes, with one term for each depth.
        let tree_nodes = 4_u64.saturating_pow(depths) / 3;
        match self.dedup {
            Dedup::None => tree_nodes,
            Dedup::Global => tree_nodes.min(distinct_boards),
            Dedup::Depth => tree_nodes.min(distinct_boards.saturating_mul(depths.into())),
        }
    }

    /// Checks that the settings can be used together.
    ///
    /// The searches themselves do not call this method. With [`Depth::All`], they use
    /// [`Dedup::Global`] whatever was set.
    ///
    /// # Errors
    /// Fails if [`Depth::All`] is combined with [`Dedup::None`], because that tree is infinite.
    pub fn check(&self) -> Result<(), OptionError> {
        if self.moves == Depth::All && self.dedup == Dedup::None {
            let why = "without deduplication, the tree of all moves never ends".to_owned();
            return Err(OptionError { why, remedy: Remedy::change("moves") });
        }
        Ok(())
    }

    /// Returns the deduplication that a search really uses. A search without a move limit ends only
    /// under [`Dedup::Global`].
    pub(crate) fn effective_dedup(&self) -> Dedup {
        if self.moves == Depth::All { Dedup::Global } else { self.dedup }
    }
}

impl Default for Search {
    fn default() -> Self {
        Self::new()
    }
}

/// What all parts of the search of one board need: the start, the move limit, the code that slides
/// boards of this size, and the limits on time and memory.
#[derive(Clone)]
pub(crate) struct Context {
    /// The board at depth 0.
    pub(crate) start: Board,
    /// The most moves that a path may have.
    pub(crate) moves: Depth,
    /// The code that slides and compares single boards of this size.
    pub(crate) kernel: Arc<dyn Kernel>,
    /// The layout of one board's cells in memory.
    pub(crate) shape: GridShape,
    pub(super) backend: Backend,
    /// True if a board's rotations and reflections count as one state.
    symmetric: bool,
    /// The clock, the memory budget and the threads of this search.
    pub(crate) run: Run,
}

impl Context {
    /// Starts the search of one board, with a new clock and a new memory budget.
    pub(crate) fn new(search: &Search, start: &Board, symmetry: Symmetry) -> Self {
        Self::within(Run::start(&search.limits), search, start, symmetry)
    }

    /// Starts the search of one board, sharing the clock and the memory budget of an existing
    /// `run`.
    pub(crate) fn within(run: Run, search: &Search, start: &Board, symmetry: Symmetry) -> Self {
        let backend = search.backend;
        let symmetric = symmetry == Symmetry::Full;
        let kernel: Arc<dyn Kernel> = kernel::select(backend, start, symmetric).into();
        let shape = kernel.shape();
        Self { start: start.clone(), moves: search.moves, kernel, shape, backend, symmetric, run }
    }

    /// Returns the code that slides 256 boards at once. The boards must have this `shape`, and no
    /// tile may exceed `largest`.
    pub(crate) fn bundle_kernel(&self, shape: GridShape, largest: Tile) -> Box<dyn BundleKernel> {
        let smallest = self.start.min_tile();
        let format = BundleFormat { shape, symmetric: self.symmetric, smallest, largest };
        kernel::select_bundled(self.backend, format)
    }

    /// Sends the current depth, the number of states and the largest tile so far to the user's
    /// progress callback, if there is one.
    pub(crate) fn report(&self, depth: u32, states: u64, best: Tile) {
        self.run.report(|| Progress {
            place: Some(Place::Depth(depth.into())),
            best: Some(best),
            ..Progress::new(Stage::Exploring, states)
        });
    }
}
