//! The layered explorer: a breadth-first search that finds each distinct board once.
//!
//! It records where every move leads, so that the layers of [`Dedup::Depth`](super::Dedup), in
//! which boards recur, can be walked without sliding or hashing anything again.

mod cursor;
mod exits;
mod expander;
mod frontier;
mod history;
mod table;
#[cfg(test)]
mod tests;

use std::hash::BuildHasher;
use std::ops::{AddAssign, Range};

use super::run::{Block, pieces};
use super::{Run, Stop};
use crate::board::{Move, MovePath, Tile};
use crate::kernel::Grid;
pub(super) use cursor::Cursor;
use exits::{Exits, Expanded};
use expander::{Expander, OpenLinks, Shared};
pub(crate) use history::Edge;
pub(super) use history::StateId;
use history::{History, Layer};
use table::Table;

const STATES_PER_JOB: usize = 256;
/// Between batches the table grows and progress is reported.
const STATES_PER_BATCH: usize = 512 * STATES_PER_JOB;
/// Work that slides nothing comes in larger jobs.
pub(super) const STATES_PER_LIGHT_JOB: usize = 16 * STATES_PER_JOB;

/// Says of a grid that it need not be expanded.
pub(super) type Hopeless<'a> = &'a (dyn Fn(Grid) -> bool + Sync);

/// What one more move leads to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Growth {
    pub(crate) states: u64,
    pub(crate) transitions: u64,
    /// The largest tile in those states.
    pub(crate) max_tile: Tile,
}

impl AddAssign for Growth {
    fn add_assign(&mut self, other: Self) {
        self.states += other.states;
        self.transitions += other.transitions;
        self.max_tile = self.max_tile.max(other.max_tile);
    }
}

/// After an error an explorer is good only for reading what it had finished.
pub(crate) struct Explorer<'r, H = ahash::RandomState> {
    run: &'r Run<'r>,
    hasher: H,
    table: Table<'r>,
    /// The newest layer is added only when needed, since the last and largest seldom is.
    history: History<'r>,
    /// By depth, for each expanded layer.
    exits: Vec<Exits<'r>>,
    /// The number of states in the newest layer.
    newest: usize,
    /// The number of states in all layers.
    states: u64,
}

impl<'r> Explorer<'r> {
    pub(crate) fn new(run: &'r Run<'r>) -> Result<Self, Stop> {
        Self::with_hasher(run, ahash::RandomState::with_seeds(2, 4, 8, 16))
    }
}

impl<'r, H: BuildHasher + Sync> Explorer<'r, H> {
    fn with_hasher(run: &'r Run<'r>, hasher: H) -> Result<Self, Stop> {
        let mut origins = Block::zeroed(&run.budget, 1)?;
        origins[0] = Edge::START;
        let mut grids = Block::zeroed(&run.budget, run.shape.bytes)?;
        run.shape.write(run.start, &mut grids);
        let hash = expander::hash_key(&hasher, &run.kernel.key(&grids), run.kernel.key_len());
        let mut table = Table::new(run)?;
        table.open().insert(hash, Edge::START, |_| false);
        let history = History { layers: vec![Layer { ids: 0..1, origins, grids: Some(grids) }] };
        Ok(Self { run, hasher, table, history, exits: Vec::new(), newest: 1, states: 1 })
    }

    /// The depth of the newest layer.
    pub(super) fn depth(&self) -> u32 {
        self.exits.len() as u32
    }

    pub(crate) fn states(&self) -> u64 {
        self.states
    }

    /// How many times larger the newest layer is than the one before.
    pub(super) fn growth_rate(&self) -> f64 {
        self.exits.last().map_or(4.0, |exits| self.newest as f64 / exits.outlooks.len() as f64)
    }

    /// Whether every reachable board has been found and expanded.
    pub(super) fn is_exhausted(&self) -> bool {
        self.newest == 0
    }

    /// Finds the next layer. `report` is told of the states and the largest new tile so far.
    pub(crate) fn advance(
        &mut self,
        hopeless: Option<Hopeless>,
        report: impl Fn(u64, Tile),
    ) -> Result<Growth, Stop> {
        let (run, mut growth) = (self.run, Growth::default());
        if self.is_exhausted() {
            return Ok(growth);
        }
        let ids = self.frontier()?;
        let expected = self.states + (ids.len() as f64 * self.growth_rate()) as u64;
        self.table.admit(run, Edge::new(ids.end - 1, Move::Right))?;
        // Growing now, before the links exist, lowers the peak.
        self.table.reserve(run, self.states, expected)?;
        let mut links = Block::<Edge>::zeroed(&run.budget, 4 * ids.len())?;
        let mut outlooks = Block::zeroed(&run.budget, ids.len())?;
        let open_links =
            OpenLinks { first: Edge::new(ids.start, Move::Up), links: links.atomics() };

        let origins = &*self.history.layers[self.exits.len()].origins;
        let parents = self
            .history
            .layers
            .iter()
            .zip(&self.exits)
            .next_back()
            .map(|(layer, exits)| Expanded::new(layer, exits));

        let mut displaced = false;
        for (batch, outlooks) in
            pieces(ids.clone(), STATES_PER_BATCH).zip(outlooks.chunks_mut(STATES_PER_BATCH))
        {
            self.table.reserve(
                run,
                self.states + growth.states + 4 * batch.len() as u64,
                expected,
            )?;
            let shared = Shared {
                hasher: &self.hasher,
                table: self.table.open(),
                links: open_links,
                parents,
                hopeless,
            };
            let expanders = run.share(
                batch.step_by(STATES_PER_JOB).zip(outlooks.chunks_mut(STATES_PER_JOB)),
                || Expander::new(run, Cursor::new(run, &self.history)),
                |expander, (first, outlooks)| {
                    expander.expand(&shared, first, &origins[first - ids.start..], outlooks)
                },
            )?;
            for expander in expanders {
                growth += expander.growth;
                displaced |= expander.displaced;
            }
            report(self.states + growth.states, growth.max_tile);
        }
        if displaced {
            let jobs = pieces(0..4 * ids.len(), 4 * STATES_PER_LIGHT_JOB);
            run.share(jobs, || (), |(), offsets| open_links.shorten(offsets))?;
        }
        self.exits.push(Exits { links, outlooks });
        self.newest = growth.states as usize;
        self.states += growth.states;
        Ok(growth)
    }

    pub(super) fn cursor(&self) -> Cursor<'_> {
        Cursor::new(self.run, &self.history)
    }

    pub(super) fn first_path(&self, state: StateId) -> MovePath {
        self.history.first_path(state)
    }

    /// How many states have been expanded. They are the first so many.
    pub(super) fn expanded(&self) -> usize {
        self.states as usize - self.newest
    }

    /// A number above the [`Edge::index`] of every state's name.
    pub(crate) fn name_bound(&self) -> usize {
        Edge::new(self.expanded(), Move::Up).index()
    }

    /// For each expanded state in `ids`: its name, the names of the states that its four moves
    /// reach, and the largest tile in those.
    pub(super) fn exits(
        &self,
        ids: Range<StateId>,
    ) -> impl Iterator<Item = (Edge, [Edge; 4], Tile)> {
        let layers =
            self.history.layers.iter().zip(&self.exits).skip(self.history.depth_of(ids.start));
        layers.take_while(move |(layer, _)| layer.ids.start < ids.end).flat_map(
            move |(layer, exits)| {
                let part = ids.start.saturating_sub(layer.ids.start)
                    ..ids.end.min(layer.ids.end) - layer.ids.start;
                let Expanded { origins, links, outlooks, .. } = Expanded::new(layer, exits);
                part.map(move |i| (origins[i], links[i], outlooks[i].max_tile()))
            },
        )
    }

    /// The names of the states that the four moves reach from the expanded state of this name.
    pub(crate) fn successors(&self, name: Edge) -> [Edge; 4] {
        let depth = name.split().map_or(0, |(parent, _)| self.history.depth_of(parent) + 1);
        let offset = self.history.layers[depth].origins.partition_point(|&origin| origin < name);
        self.exits[depth].links.as_chunks::<4>().0[offset]
    }
}
