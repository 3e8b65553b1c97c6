//! The explorer: a breadth-first search that finds each distinct board once.

use std::hash::BuildHasher;
use std::ops::Range;

use super::children::{ChildSummary, twins_among};
use super::cursor::Cursor;
use super::edge::{Edge, StateId};
use super::expander::{Displaced, Expander, Growth, Job, Prune, Shared};
use super::layers::{Layer, Layers, Links};
use super::search::Context;
use super::table::{Expected, Table};
use crate::board::{Board, Move, MovePath, Tile};
use crate::kernel::{BUNDLE, BoardMask, Grid, Twins};
use crate::runtime::{Block, Stop, Work};

pub(super) const STATES_PER_JOB: usize = BUNDLE;
/// Between batches the table grows and progress is reported.
const JOBS_PER_BATCH: usize = 256;

/// Fewer states keep at most two threads busy.
const MANY_STATES: usize = 16 * STATES_PER_JOB;
/// What a thread holds while it expands states, with the grids that it has rebuilt, in bundles.
const BUNDLES_HELD: usize = 8;

/// What the explorer records besides each board's first edge.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Keep {
    FirstEdges,
    /// Also where every move leads, which takes 20 bytes for each expanded board.
    Links,
}

/// What expanding the last numbered layer found, from which the next can be numbered.
pub(super) struct Expansion {
    pub(super) summaries: Block<ChildSummary>,
    pub(super) links: Option<Links>,
    pub(super) displaced: Vec<Displaced>,
    repeats: u64,
}

/// After an error an explorer is good only for reading the layers that it had numbered.
pub(crate) struct Explorer<'c, H = ahash::RandomState> {
    pub(super) context: &'c Context,
    hasher: H,
    keep: Keep,
    table: Table,
    /// The newest layer is numbered only when needed, since the last and largest seldom is.
    pub(super) layers: Layers,
    pub(super) expansion: Option<Expansion>,
    /// The depth of the newest layer, and its size.
    depth: u32,
    pub(super) newest: usize,
    states: u64,
    /// The largest tile in any of them.
    pub(super) max_tile: Tile,
    /// These are constants, but for the tests, which reach them with small searches.
    pub(super) max_sources: usize,
    pub(super) jobs_per_batch: usize,
}

impl<'c> Explorer<'c> {
    pub(crate) fn new(context: &'c Context, keep: Keep) -> Self {
        Self::with_hasher(context, keep, ahash::RandomState::with_seeds(2, 4, 8, 16))
    }
}

impl<'c, H: BuildHasher + Sync> Explorer<'c, H> {
    pub(super) fn with_hasher(context: &'c Context, keep: Keep, hasher: H) -> Self {
        let grid = context.shape.grid_of(&context.start);
        let mut table = Table::new();
        let hash = hasher.hash_one(key_of(context, &context.start));
        table.open().insert(hash, Edge::START, |_| None);
        Self {
            context,
            hasher,
            keep,
            table,
            layers: Layers(vec![Layer::start(context.start.max_tile(), &grid)]),
            expansion: None,
            depth: 0,
            newest: 1,
            states: 1,
            max_tile: context.start.max_tile(),
            max_sources: Edge::MAX_SOURCES,
            jobs_per_batch: JOBS_PER_BATCH,
        }
    }

    /// The depth of the newest layer.
    pub(crate) fn depth(&self) -> u32 {
        self.depth
    }

    pub(crate) fn states(&self) -> u64 {
        self.states
    }

    /// The layers that have been numbered.
    pub(crate) fn layers(&self) -> &Layers {
        &self.layers
    }

    pub(super) fn cursor(&self) -> Cursor<'_> {
        Cursor::new(self.context, &self.layers)
    }

    /// The upright grids of `states`, and one more, as [`load`](crate::kernel::BundleKernel::load) wants.
    pub(crate) fn grids(&self, states: Range<StateId>) -> Vec<u8> {
        let Context { kernel, shape, .. } = self.context;
        let mut cursor = self.cursor();
        let mut grids = vec![0; (states.len() + 1) * shape.bytes];
        for (state, cells) in states.zip(grids.chunks_exact_mut(shape.bytes)) {
            kernel.set_upright(cursor.grid(state), cells);
        }
        grids
    }

    /// The twins among one bundle of the [`frontier`](Self::frontier)'s states.
    pub(crate) fn twins(&self, states: Range<StateId>) -> [Twins<BoardMask>; 2] {
        twins_among(
            states,
            &self.layers,
            self.expansion.as_ref().map_or(&[], |last| &last.summaries),
        )
    }

    /// How many transitions to the newest layer only the table could tell from new ones.
    pub(crate) fn repeats(&self) -> u64 {
        self.expansion.as_ref().map_or(0, |last| last.repeats)
    }

    /// How many times larger the newest layer is than the one before.
    pub(crate) fn growth_rate(&self) -> f64 {
        self.expansion.as_ref().map_or(4.0, |last| self.newest as f64 / last.summaries.len() as f64)
    }

    /// Whether every reachable board has been found and expanded.
    pub(crate) fn is_exhausted(&self) -> bool {
        self.newest == 0
    }

    /// Gives up the table, and with it all further search.
    pub(super) fn drop_table(&mut self) {
        self.table = Table::new();
    }

    /// Finds the next layer. `report` is told of the states and the largest new tile so far.
    pub(crate) fn advance(
        &mut self,
        prune: Option<Prune>,
        report: impl Fn(u64, Tile),
    ) -> Result<Growth, Stop> {
        let context = self.context;
        let run = &self.context.run;
        let mut growth = Growth::default();
        if self.is_exhausted() {
            return Ok(growth);
        }
        let ids = self.frontier()?;
        if ids.end > self.max_sources {
            return Err(Stop::Capacity);
        }
        let moves_left = context.moves.left_after(self.depth);
        let expected = Expected::new(self.states, self.newest, self.growth_rate(), moves_left);
        self.table.widen_edge_bits(run, Edge::new(ids.end - 1, Move::Right))?;
        // Growing now, before the links exist, lowers the peak.
        self.table.reserve(run, self.states, expected)?;
        let mut summaries = Block::zeroed(run, ids.len())?;
        let mut links =
            (self.keep == Keep::Links).then(|| Links::blank(run, ids.len())).transpose()?;
        let mut displaced = Vec::new();
        let mut repeats = 0;

        let kernel = &*context.bundle_kernel(context.shape, self.max_tile.doubled());
        let layers = &self.layers;
        // A small layer keeps few threads busy, so what they hold need not be counted yet.
        if ids.len() > MANY_STATES
            && !run.affords_workspaces::<BoardMask>(BUNDLES_HELD * kernel.bundle_len())
        {
            return Err(Stop::Memory);
        }
        let parents = self.expansion.as_ref().map_or(&[][..], |last| &last.summaries);
        let mut jobs = jobs(ids.start, &mut summaries, links.as_mut());
        while jobs.len() > 0 {
            let batch = jobs.by_ref().take(self.jobs_per_batch);
            let most_children = 4 * ids.len().min(batch.len() * STATES_PER_JOB) as u64;
            self.table.reserve(run, self.states + growth.states + most_children, expected)?;
            let hasher = &self.hasher;
            let table = self.table.open();
            let shared = Shared { context, kernel, hasher, table, layers, parents, prune };
            let expand = |expander: &mut Expander<H>, job| {
                expander.expand(job);
                Ok(())
            };
            // A bundle costs the same however full it is.
            let work = Work::of(batch.len() * STATES_PER_JOB, 60 + context.shape.bytes / 4);
            for expander in run.share(work, batch, || Expander::new(&shared), expand)? {
                let findings = expander.findings;
                growth += findings.growth;
                repeats += findings.repeats;
                displaced.extend(findings.displaced);
            }
            report(self.states + growth.states, growth.max_tile);
        }
        drop(jobs);
        self.expansion = Some(Expansion { summaries, links, displaced, repeats });
        self.max_tile = self.max_tile.max(growth.max_tile);
        self.depth += 1;
        self.newest = growth.states as usize;
        self.states += growth.states;
        Ok(growth)
    }

    /// The first path to the state of `board`, if that has been found.
    pub(crate) fn find(&mut self, board: &Board) -> Option<MovePath> {
        let kernel = &self.context.kernel;
        let cells = self.context.shape.grid_of(board);
        let hash = self.hasher.hash_one(key_of(self.context, board));
        let mut cursor = Cursor::new(self.context, &self.layers);
        let edge = self.table.open().find(hash, |&edge| {
            kernel.transform_between(Grid::upright(&cells), cursor.follow(edge)).is_some()
        })?;
        Some(edge.split().map_or_else(MovePath::default, |(source, last)| {
            self.layers.first_path(source).iter().copied().chain([last]).collect()
        }))
    }
}

fn key_of(context: &Context, board: &Board) -> u64 {
    let kernel = context.bundle_kernel(context.shape, board.max_tile());
    let mut bundle = vec![BoardMask::NONE; kernel.bundle_len()];
    let mut keys = [0; BUNDLE];
    kernel.load(&context.shape.grid_of(board).repeat(2), &[0], &mut bundle);
    kernel.keys(&bundle, &mut keys);
    keys[0]
}

/// Cuts up the work on a layer that starts with the state `first`.
fn jobs<'a>(
    first: usize,
    summaries: &'a mut [ChildSummary],
    links: Option<&'a mut Links>,
) -> impl ExactSizeIterator<Item = Job<'a>> + Send {
    let mut links = links.map(|Links { targets, transforms }| {
        targets.chunks_mut(STATES_PER_JOB).zip(transforms.chunks_mut(STATES_PER_JOB))
    });
    summaries.chunks_mut(STATES_PER_JOB).enumerate().map(move |(job, summaries)| Job {
        first: first + job * STATES_PER_JOB,
        summaries,
        links: links.as_mut().and_then(Iterator::next),
    })
}
