//! The explorer: a breadth-first search that finds each distinct board once.
//!
//! The explorer adds a layer in two steps.
//!
//! 1. [`Explorer::advance`] *expands* the frontier, which is the deepest layer so far. Threads make
//!    the four moves of every state (`expander.rs`), and look up each child in the transposition
//!    table. The result is one bit for each move, which says whether the move found a new board.
//! 2. [`Explorer::number_frontier`] *numbers* the new boards: it gives them consecutive state ids
//!    and stores them as a layer (`numbering.rs`).
//!
//! The second step is delayed until the layer is needed. A search that only counts states never has
//! to store its last layer, which is usually the largest.

use std::hash::BuildHasher;
use std::ops::Range;

use super::child_summary::{ChildSummary, twins_among};
use super::cursor::BoardCursor;
use super::expander::{
    DisplacedEdge, Expander, ExpansionInputs, ExpansionJob, LayerGrowth, PruneTest,
};
use super::layers::{LayerLinks, StateLayer, StateLayers};
use super::packed_edge::{PackedEdge, StateId};
use super::search::Context;
use super::transposition_table::{SizeForecast, TranspositionTable};
use crate::board::{Board, Move, MovePath, Tile};
use crate::kernel::{BUNDLE, BoardMask, Grid, Twins};
use crate::runtime::{Block, Stop, Work};

/// The number of states that one thread expands in one job. A job is one bundle, which is the group
/// of 256 boards that the kernel moves at once.
pub(super) const STATES_PER_JOB: usize = BUNDLE;
/// The number of jobs that the threads do before they pause. During a pause, the transposition
/// table can grow and progress is reported.
const JOBS_PER_ROUND: usize = 256;

/// The threads' working memory counts against the memory limit only for a layer with more states
/// than this. A smaller layer keeps at most two threads busy.
const MANY_STATES: usize = 16 * STATES_PER_JOB;
/// An estimate of one thread's working memory while it expands states, as a number of bundles of
/// 256 boards. The estimate includes the boards that the thread has rebuilt.
const BUNDLES_HELD: usize = 8;

/// How much the explorer records about the boards that it finds.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Recording {
    /// Records only the parent and the move that first reached each board.
    FirstEdges,
    /// Also records which board every move leads to. That takes 20 bytes for each expanded board.
    Links,
}

/// The result of expanding one layer. `numbering.rs` builds the next layer from it.
pub(super) struct Expansion {
    /// For each expanded state, what its four moves did.
    pub(super) summaries: Block<ChildSummary>,
    /// The target of each move from the expanded states, or `None` if targets are not recorded. The
    /// next layer has no ids yet. So a move to a known board stores an earlier edge to that board in
    /// place of an id, and a move to a new board stores nothing.
    pub(super) links: Option<LayerLinks>,
    /// The edges that one thread stored in the transposition table, and that another thread then
    /// replaced with an earlier edge to the same state.
    pub(super) displaced: Vec<DisplacedEdge>,
    /// The number of children that the transposition table recognised as already known.
    duplicates: u64,
}

/// Finds the distinct boards of a search, one depth at a time.
///
/// After a method has returned an error, the search cannot continue. The layers that were already
/// numbered can still be read. The tests replace the hasher `H` to force hash collisions.
pub(crate) struct Explorer<'c, H = ahash::RandomState> {
    pub(super) context: &'c Context,
    hasher: H,
    recording: Recording,
    table: TranspositionTable,
    /// The layers whose states have ids. The deepest boards found so far are added only when
    /// [`number_frontier`](Self::number_frontier) is called.
    pub(super) layers: StateLayers,
    /// The result of the last [`advance`](Self::advance), or `None` before the first.
    pub(super) expansion: Option<Expansion>,
    /// The depth of the frontier, which is the deepest layer found so far.
    depth: u32,
    /// The number of boards in the frontier, which is the deepest layer found so far.
    pub(super) frontier_size: usize,
    /// The number of boards found at all depths together.
    state_count: u64,
    /// The largest tile on any board found so far.
    pub(super) max_tile: Tile,
    /// The largest number of states that can be expanded. The value is [`PackedEdge::MAX_SOURCES`],
    /// except in a test that lowers it to reach the limit quickly.
    pub(super) max_sources: usize,
    /// The number of jobs that the threads do between two pauses. The value is [`JOBS_PER_ROUND`],
    /// except in a test that lowers it to get several pauses in a small layer.
    pub(super) jobs_per_round: usize,
}

impl<'c> Explorer<'c> {
    /// Creates an explorer that has found only the start board.
    pub(crate) fn new(context: &'c Context, recording: Recording) -> Self {
        Self::with_hasher(context, recording, ahash::RandomState::with_seeds(2, 4, 8, 16))
    }
}

impl<'c, H: BuildHasher + Sync> Explorer<'c, H> {
    pub(super) fn with_hasher(context: &'c Context, recording: Recording, hasher: H) -> Self {
        let grid = context.shape.grid_of(&context.start);
        let mut table = TranspositionTable::new();
        let hash = hasher.hash_one(canonical_hash(context, &context.start));
        table.share().insert(hash, PackedEdge::START, |_| None);
        Self {
            context,
            hasher,
            recording,
            table,
            layers: StateLayers(vec![StateLayer::start(context.start.max_tile(), &grid)]),
            expansion: None,
            depth: 0,
            frontier_size: 1,
            state_count: 1,
            max_tile: context.start.max_tile(),
            max_sources: PackedEdge::MAX_SOURCES,
            jobs_per_round: JOBS_PER_ROUND,
        }
    }

    /// Returns the depth of the frontier, which is the deepest layer found so far.
    pub(crate) fn depth(&self) -> u32 {
        self.depth
    }

    /// Returns the number of distinct boards found so far.
    pub(crate) fn state_count(&self) -> u64 {
        self.state_count
    }

    /// Returns the layers whose states have ids. The deepest boards found so far are included only
    /// after a call of [`number_frontier`](Self::number_frontier).
    pub(crate) fn layers(&self) -> &StateLayers {
        &self.layers
    }

    pub(super) fn cursor(&self) -> BoardCursor<'_> {
        BoardCursor::new(self.context, &self.layers)
    }

    /// Rebuilds the boards of `states`, and returns their cells, one board after another. One empty
    /// board is added at the end, because [`load`](crate::kernel::BundleKernel::load) reads past
    /// the last board.
    pub(crate) fn grids(&self, states: Range<StateId>) -> Vec<u8> {
        let Context { kernel, shape, .. } = self.context;
        let mut cursor = self.cursor();
        let mut grids = vec![0; (states.len() + 1) * shape.bytes];
        for (state, cells) in states.zip(grids.chunks_exact_mut(shape.bytes)) {
            kernel.set_upright(cursor.grid(state), cells);
        }
        grids
    }

    /// Returns, for each axis, which of `states` are [`Twins`] along that axis. A state is a twin if
    /// the move that made it and the opposite move merge the same tiles of its parent. `states` must be
    /// at most 256 states of the deepest layer.
    pub(crate) fn twins(&self, states: Range<StateId>) -> [Twins<BoardMask>; 2] {
        twins_among(states, &self.layers, summaries_of(&self.expansion))
    }

    /// Returns how many children the transposition table recognised as already known during the
    /// last [`advance`](Self::advance). Duplicates that were skipped without a look-up (see
    /// [`Twins`]) are not included.
    pub(crate) fn duplicates(&self) -> u64 {
        self.expansion.as_ref().map_or(0, |last| last.duplicates)
    }

    /// Returns the size of the frontier divided by the size of the layer before it. At depth 0 the
    /// result is 4, the largest possible rate.
    pub(crate) fn growth_rate(&self) -> f64 {
        self.expansion
            .as_ref()
            .map_or(4.0, |last| self.frontier_size as f64 / last.summaries.len() as f64)
    }

    /// Returns true if the last layer was empty, which means that every reachable board has been
    /// found.
    pub(crate) fn is_exhausted(&self) -> bool {
        self.frontier_size == 0
    }

    /// Frees the memory of the transposition table. No more boards can be found afterwards.
    pub(super) fn drop_table(&mut self) {
        self.table = TranspositionTable::new();
    }

    /// Expands the frontier to find the boards of the next depth, and returns their counts.
    ///
    /// States for which `prune` returns true are not expanded. From time to time, `report` receives
    /// the total number of boards found and the largest tile in the new layer.
    pub(crate) fn advance(
        &mut self,
        prune: Option<PruneTest>,
        report: impl Fn(u64, Tile),
    ) -> Result<LayerGrowth, Stop> {
        let context = self.context;
        let run = &context.run;
        let mut growth = LayerGrowth::default();
        if self.is_exhausted() {
            return Ok(growth);
        }
        let frontier = self.number_frontier()?;
        if frontier.end > self.max_sources {
            return Err(Stop::Capacity);
        }

        // The transposition table grows before the other arrays of this layer are allocated. The
        // old and the new table exist together for a moment, so this order lowers the peak of
        // memory use.
        let moves_left = context.moves.left_after(self.depth);
        let forecast =
            SizeForecast::new(self.state_count, self.frontier_size, self.growth_rate(), moves_left);
        self.table.widen_edge_bits(run, PackedEdge::new(frontier.end - 1, Move::Right))?;
        self.table.reserve(run, self.state_count, forecast)?;
        let mut summaries = Block::zeroed(run, frontier.len())?;
        let mut links = match self.recording {
            Recording::Links => Some(LayerLinks::zeroed(run, frontier.len())?),
            Recording::FirstEdges => None,
        };
        let kernel = &*context.bundle_kernel(context.shape, self.max_tile.doubled());
        if frontier.len() > MANY_STATES
            && !run.affords_workspaces::<BoardMask>(BUNDLES_HELD * kernel.bundle_len())
        {
            return Err(Stop::Memory);
        }

        let mut displaced = Vec::new();
        let mut duplicates = 0;
        let mut jobs = split_into_jobs(frontier.start, &mut summaries, links.as_mut());
        while jobs.len() > 0 {
            // The table cannot grow while threads use it. So before each round of jobs, the table is
            // made large enough for the worst case, in which every child of the round is new.
            let round = jobs.by_ref().take(self.jobs_per_round);
            let most_children = 4 * frontier.len().min(round.len() * STATES_PER_JOB) as u64;
            self.table.reserve(run, self.state_count + growth.states + most_children, forecast)?;
            let inputs = ExpansionInputs {
                context,
                kernel,
                hasher: &self.hasher,
                table: self.table.share(),
                layers: &self.layers,
                parent_summaries: summaries_of(&self.expansion),
                prune,
            };
            let expand = |expander: &mut Expander<H>, job| {
                expander.expand(job);
                Ok(())
            };
            // The estimate of the work counts every job as 256 states, because the kernel takes
            // just as long to move fewer boards.
            let work = Work::of(round.len() * STATES_PER_JOB, 60 + context.shape.bytes / 4);
            for expander in run.share(work, round, || Expander::new(&inputs), expand)? {
                growth += expander.results.growth;
                duplicates += expander.results.duplicates;
                displaced.extend(expander.results.displaced);
            }
            report(self.state_count + growth.states, growth.max_tile);
        }
        drop(jobs);

        self.expansion = Some(Expansion { summaries, links, displaced, duplicates });
        self.max_tile = self.max_tile.max(growth.max_tile);
        self.depth += 1;
        self.frontier_size = growth.states as usize;
        self.state_count += growth.states;
        Ok(growth)
    }

    /// Looks up `board` in the transposition table. Returns the first path to its state, or `None` if
    /// the search has not found that state yet. The *first* path is the shortest, with ties broken by
    /// the move order U, D, L, R.
    pub(crate) fn find(&mut self, board: &Board) -> Option<MovePath> {
        let kernel = &self.context.kernel;
        let cells = self.context.shape.grid_of(board);
        let hash = self.hasher.hash_one(canonical_hash(self.context, board));
        let mut cursor = BoardCursor::new(self.context, &self.layers);
        let edge = self.table.share().find(hash, |&edge| {
            kernel.transform_between(Grid::upright(&cells), cursor.follow(edge)).is_some()
        })?;
        let Some((source, last_move)) = edge.split() else { return Some(MovePath::default()) };
        Some(self.layers.first_path(source).iter().copied().chain([last_move]).collect())
    }
}

/// Returns what the moves of the last expanded layer did. The list is empty before the first
/// expansion.
fn summaries_of(expansion: &Option<Expansion>) -> &[ChildSummary] {
    match expansion {
        Some(expansion) => &expansion.summaries,
        None => &[],
    }
}

/// Returns a hash of `board` that is equal for all boards of the same state. The kernel can hash
/// only a bundle of 256 boards, so the board is loaded into an otherwise empty bundle.
fn canonical_hash(context: &Context, board: &Board) -> u64 {
    let kernel = context.bundle_kernel(context.shape, board.max_tile());
    let mut bundle = vec![BoardMask::NONE; kernel.bundle_len()];
    let mut hashes = [0; BUNDLE];
    kernel.load(&context.shape.grid_of(board).repeat(2), &[0], &mut bundle);
    kernel.canonical_hashes(&bundle, &mut hashes);
    hashes[0]
}

/// Splits the expansion of a layer into jobs of one bundle each. `first` is the id of the layer's
/// first state. Each job gets its own part of `summaries` and of `links` to write to.
fn split_into_jobs<'a>(
    first: usize,
    summaries: &'a mut [ChildSummary],
    links: Option<&'a mut LayerLinks>,
) -> impl ExactSizeIterator<Item = ExpansionJob<'a>> + Send {
    let mut links = links.map(|LayerLinks { targets, transforms }| {
        targets.chunks_mut(STATES_PER_JOB).zip(transforms.chunks_mut(STATES_PER_JOB))
    });
    summaries.chunks_mut(STATES_PER_JOB).enumerate().map(move |(job, summaries)| ExpansionJob {
        first: first + job * STATES_PER_JOB,
        summaries,
        links: links.as_mut().and_then(Iterator::next),
    })
}
