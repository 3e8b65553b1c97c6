//! Counting one layer after another.

use std::collections::BTreeMap;

use crate::board::{MovePath, Tile};
use crate::runtime::{Place, Progress, Run, Stage, Stop};
use crate::space::{Context, Dedup, Growth, PathCount, PathCounts, Walker};

/// The largest count that every reader of JSON takes exactly.
const MOST_COUNTED: u64 = 1 << 53;

/// What one layer holds.
pub(super) struct Counts {
    pub(super) growth: Growth,
    pub(super) new_states: u64,
    /// The states and the paths to them, by their largest tile. Empty unless paths are counted.
    pub(super) by_max_tile: BTreeMap<Tile, (u64, PathCount)>,
}

impl Counts {
    pub(super) fn paths(&self) -> PathCount {
        PathCount(self.by_max_tile.values().map(|(_, paths)| &paths.0).sum())
    }
}

pub(super) struct Counter<'c> {
    run: &'c Run,
    walker: Walker<'c>,
    /// For each state of the current layer, if paths are counted.
    paths: Option<PathCounts>,
    is_tree: bool,
    depth: usize,
    total_states: u64,
}

impl<'c> Counter<'c> {
    /// A counter, and the counts at depth 0.
    pub(super) fn start(context: &'c Context, dedup: Dedup, counts_paths: bool) -> (Self, Counts) {
        let (dedup, is_tree) = match dedup {
            Dedup::Depth | Dedup::Global => (dedup, false),
            // A tree has a state for each path, so it can be counted without being unfolded.
            Dedup::None => (Dedup::Depth, true),
        };
        let paths = (counts_paths || is_tree).then(PathCounts::one);
        let walker = Walker::new(context, dedup, paths.is_some());
        let max_tile = context.start.max_tile();
        let counts = Counts {
            growth: Growth { states: 1, transitions: 0, max_tile },
            new_states: 1,
            by_max_tile: [(max_tile, (1, 1.into()))].into(),
        };
        (Self { run: &context.run, walker, paths, is_tree, depth: 0, total_states: 1 }, counts)
    }

    pub(super) fn is_exhausted(&self) -> bool {
        self.walker.is_exhausted()
    }

    /// The next layer's counts, if there is one.
    pub(super) fn next(&mut self) -> Result<Option<Counts>, Stop> {
        if !self.walker.has_moves_left() {
            return Ok(None);
        }
        let new_states = self.walker.discover()?;
        self.depth += 1;
        let mut counts = match self.paths.take() {
            None => Counts {
                growth: self.walker.step(|_| {})?,
                new_states,
                by_max_tile: BTreeMap::new(),
            },
            Some(paths) => self.step_with(&paths, new_states)?,
        };
        if self.is_tree {
            let states =
                counts.paths().to_u64().filter(|&paths| paths <= MOST_COUNTED - self.total_states);
            let states = states.ok_or(Stop::Capacity)?;
            counts.growth.states = states;
            counts.growth.transitions = states;
            counts.new_states = states;
            for (states, paths) in counts.by_max_tile.values_mut() {
                *states = paths.to_u64().ok_or(Stop::Capacity)?;
            }
        }
        self.total_states += counts.growth.states;
        let place = Some(Place::Depth(self.depth as u64));
        self.run
            .report(|| Progress { place, ..Progress::new(Stage::Counted, counts.growth.states) });
        Ok(Some(counts).filter(|counts| counts.growth.states > 0))
    }

    /// Paths are counted over edges, since two moves can join one pair of states.
    fn step_with(&mut self, paths: &PathCounts, new_states: u64) -> Result<Counts, Stop> {
        let mut next = PathCounts::zeroed(self.run, self.walker.most_states(), self.depth)?;
        let mut states = [0; Tile::RANKS];
        let mut totals = PathCounts::zeroed(self.run, Tile::RANKS, self.depth)?;
        let growth = self.walker.step(|step| {
            let rank = usize::from(step.max_tile.rank());
            next.add(step.target, paths.words(step.source));
            totals.add(rank, paths.words(step.source));
            states[rank] += u64::from(step.is_first);
        })?;
        self.paths = Some(next);
        let ranks = (0..Tile::RANKS).filter(|&rank| states[rank] > 0);
        let by_max_tile =
            ranks.map(|rank| (Tile::from_rank(rank as u8), (states[rank], totals.get(rank))));
        Ok(Counts { growth, new_states, by_max_tile: by_max_tile.collect() })
    }

    /// The first path to `tile`, which some layer has. Paths must have been counted.
    pub(super) fn into_first_path(self, tile: Tile) -> MovePath {
        let boards = self.walker.into_boards();
        boards.first_path(boards.first_with(tile))
    }
}
