//! Counts the states and the paths of one layer after another, and keeps their totals.
//!
//! Paths are counted along the edges. The start has one path, and each edge adds the count of its
//! source to the count of its target. For example, if both `L` and `R` lead from the start to one
//! state, that state has two paths.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::board::{Board, MovePath, Tile};
use crate::runtime::{Place, Progress, Run, Stage, Stop, completion};
use crate::space::{
    Context, Dedup, LayerGrowth, PathCount, PathCounts, Search, SmallBoardGoal, SmallBoardSearch,
    Walker,
};

/// A count of states stops before its total exceeds this number. Many JSON readers store numbers as
/// 64-bit floats, which cannot hold every larger integer exactly.
const MAX_TOTAL_STATES: u64 = 1 << 53;

/// The totals of one board's states, together with its optimal path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Study {
    /// The number of rows of the board.
    pub rows: usize,
    /// The number of columns of the board.
    pub cols: usize,
    /// The reason why the count ended early, or `None` if it finished. After an early end, the
    /// other fields are exact for a move limit of `depth`.
    #[serde(flatten, with = "completion")]
    pub stopped: Option<Stop>,
    /// The number of states at all depths together.
    pub total_states: u64,
    /// The number of states when a board that occurs at several depths is counted only once.
    pub distinct_boards: u64,
    /// The greatest depth that has a state.
    pub depth: u32,
    /// The number of states that no move changes.
    pub stuck: u64,
    /// The largest tile at any depth.
    pub max_tile: Tile,
    /// The optimal path: the shortest path to `max_tile`, with ties decided by `U < D < L < R`.
    pub path: MovePath,
    /// The number of shortest paths that reach `max_tile`.
    pub path_count: PathCount,
}

impl Study {
    /// Returns the totals at depth 0, where `start` is the only state.
    fn of_start(start: &Board) -> Self {
        Self {
            rows: start.rows(),
            cols: start.cols(),
            stopped: None,
            total_states: 1,
            distinct_boards: 1,
            depth: 0,
            stuck: stuck_states(start),
            max_tile: start.max_tile(),
            path: MovePath::default(),
            path_count: 1.into(),
        }
    }
}

/// Returns how many of the states that `start` leads to are stuck, which means that no move changes
/// them.
///
/// Only the start itself can be stuck. A move that changes a board leaves at least one tile and one
/// empty cell, so some tile can then move into a gap.
pub(super) fn stuck_states(start: &Board) -> u64 {
    start.is_stuck().into()
}

/// Implements [`Search::study`].
pub(super) fn count_totals(search: &Search, board: &Board) -> Study {
    let run = Run::start(&search.limits);
    if let Some(small) = SmallBoardSearch::new(search, board, SmallBoardGoal::Counts, &run) {
        return Study {
            total_states: small.total_states(),
            distinct_boards: small.distinct_boards,
            depth: small.depth,
            max_tile: small.max_tile,
            path: small.path(),
            path_count: small.path_count.into(),
            ..Study::of_start(board)
        };
    }
    let context = Context::within(run, search, board, search.symmetry);
    Counter::new(&context, search.effective_dedup(), true).count_to_the_end()
}

/// The counts of one layer.
pub(super) struct CountedLayer {
    pub(super) growth: LayerGrowth,
    /// The number of states whose board occurs at no earlier depth.
    pub(super) new_states: u64,
    /// For each tile, the number of states that have it as their largest tile, and the number of
    /// paths to those states. The map is empty if paths are not counted.
    pub(super) by_max_tile: BTreeMap<Tile, (u64, PathCount)>,
}

impl CountedLayer {
    /// Returns the counts of depth 0, where `start` is the only state.
    pub(super) fn of_start(start: &Board) -> Self {
        let max_tile = start.max_tile();
        Self {
            growth: LayerGrowth { states: 1, transitions: 0, max_tile },
            new_states: 1,
            by_max_tile: [(max_tile, (1, 1.into()))].into(),
        }
    }

    /// Returns the number of paths to all states of the layer together.
    pub(super) fn paths(&self) -> PathCount {
        PathCount(self.by_max_tile.values().map(|(_, paths)| &paths.0).sum())
    }

    /// Replaces each count of states by the count of paths to those states. Under [`Dedup::None`],
    /// equal boards are never merged, so every path ends in a state of its own. Fails if the layer
    /// would have more than `max_states` states.
    fn count_paths_as_states(&mut self, max_states: u64) -> Result<(), Stop> {
        let states = match self.paths().to_u64() {
            Some(paths) if paths <= max_states => paths,
            _ => return Err(Stop::Capacity),
        };
        self.growth.states = states;
        self.growth.transitions = states;
        self.new_states = states;
        for (states, paths) in self.by_max_tile.values_mut() {
            *states = paths.to_u64().ok_or(Stop::Capacity)?;
        }
        Ok(())
    }
}

/// Counts the layers of one search, one depth at a time.
pub(super) struct Counter<'c> {
    run: &'c Run,
    walker: Walker<'c>,
    /// The number of paths to each state of the current layer, or `None` if paths are not counted.
    paths: Option<PathCounts>,
    /// True under [`Dedup::None`], where the states form a tree.
    is_tree: bool,
    /// The totals of the layers counted so far. The largest tile and its path count are kept up to
    /// date only if paths are counted.
    totals: Study,
}

impl<'c> Counter<'c> {
    /// Creates a counter at depth 0. If `counts_paths` is true, it also counts the paths to each
    /// state.
    pub(super) fn new(context: &'c Context, dedup: Dedup, counts_paths: bool) -> Self {
        // Under `Dedup::None`, the states form a tree, with one state for each path. The counter does
        // not build that tree. It merges the equal boards of each depth and counts the paths to them,
        // which is much cheaper.
        let is_tree = dedup == Dedup::None;
        let dedup = if is_tree { Dedup::Depth } else { dedup };
        let paths = if counts_paths || is_tree { Some(PathCounts::one()) } else { None };
        let walker = Walker::new(context, dedup, paths.is_some());
        Self { run: &context.run, walker, paths, is_tree, totals: Study::of_start(&context.start) }
    }

    /// Returns true if every reachable board has been found.
    pub(super) fn is_exhausted(&self) -> bool {
        self.walker.is_exhausted()
    }

    /// Counts the next layer. Returns `None` if no moves are left or the layer is empty.
    pub(super) fn next_layer(&mut self) -> Result<Option<CountedLayer>, Stop> {
        if !self.walker.has_moves_left() {
            return Ok(None);
        }
        let depth = self.totals.depth + 1;
        let new_states = self.walker.discover()?;
        let mut layer = match self.paths.take() {
            Some(paths) => self.step_counting_paths(&paths, depth, new_states)?,
            None => CountedLayer {
                growth: self.walker.step(|_| {})?,
                new_states,
                by_max_tile: BTreeMap::new(),
            },
        };
        if self.is_tree {
            layer.count_paths_as_states(MAX_TOTAL_STATES - self.totals.total_states)?;
        }
        let place = Some(Place::Depth(depth.into()));
        self.run
            .report(|| Progress { place, ..Progress::new(Stage::Counted, layer.growth.states) });
        if layer.growth.states == 0 {
            return Ok(None);
        }

        self.totals.depth = depth;
        self.totals.total_states += layer.growth.states;
        self.totals.distinct_boards += layer.new_states;
        if let Some((&tile, (_, paths))) = layer.by_max_tile.last_key_value()
            && tile > self.totals.max_tile
        {
            self.totals.max_tile = tile;
            self.totals.path_count = paths.clone();
        }
        Ok(Some(layer))
    }

    /// Makes `walker` find the states at `depth`, and counts the paths that lead to each of them.
    /// `paths` holds the number of paths to each state at the previous depth.
    fn step_counting_paths(
        &mut self,
        paths: &PathCounts,
        depth: u32,
        new_states: u64,
    ) -> Result<CountedLayer, Stop> {
        let mut next_paths =
            PathCounts::zeroed(self.run, self.walker.most_states(), depth as usize)?;
        let mut states_by_rank = [0; Tile::RANKS];
        let mut paths_by_rank = PathCounts::zeroed(self.run, Tile::RANKS, depth as usize)?;
        let growth = self.walker.step(|edge| {
            let rank = usize::from(edge.max_tile.rank());
            next_paths.add(edge.target, paths.words(edge.source));
            paths_by_rank.add(rank, paths.words(edge.source));
            states_by_rank[rank] += u64::from(edge.is_first);
        })?;
        self.paths = Some(next_paths);
        let mut by_max_tile = BTreeMap::new();
        for (rank, &states) in states_by_rank.iter().enumerate() {
            if states > 0 {
                by_max_tile.insert(Tile::from_rank(rank as u8), (states, paths_by_rank.get(rank)));
            }
        }
        Ok(CountedLayer { growth, new_states, by_max_tile })
    }

    /// Counts all remaining layers, and returns the totals. The counter must be one that counts
    /// paths.
    fn count_to_the_end(mut self) -> Study {
        let stopped = loop {
            match self.next_layer() {
                Ok(Some(_)) => {}
                Ok(None) => break None,
                Err(stop) => break Some(stop),
            }
        };
        let boards = self.walker.into_boards();
        let path = boards.first_path(boards.first_state_with(self.totals.max_tile));
        Study { stopped, path, ..self.totals }
    }
}
