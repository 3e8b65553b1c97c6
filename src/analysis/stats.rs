//! Counting states by depth.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize};

use super::counter::{Counter, Counts};
use crate::board::{Board, Tile};
use crate::runtime::{Stop, completion};
use crate::space::{Context, Dedup, Depth, Growth, PathCount, Search, Symmetry};

/// How many states a board has at each depth.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stats {
    /// The board's height.
    pub rows: usize,
    /// The board's width.
    pub cols: usize,
    /// The depth that was asked for.
    pub moves: Depth,
    /// Which boards were one state.
    pub symmetry: Symmetry,
    /// Whether a board counted again at a later depth.
    pub dedup: Dedup,
    /// Why the count ended early, if it did. The layers that it has are whole and exact.
    #[serde(flatten, with = "completion")]
    pub stopped: Option<Stop>,
    /// Whether a depth came that had no new board, so that every reachable board was seen.
    pub exhausted: bool,
    /// The sum of the layers' `states`.
    pub total_states: u64,
    /// The sum of the layers' `new_states`.
    pub distinct_boards: u64,
    /// The largest tile in any layer.
    pub max_tile: Tile,
    /// From depth 0 to the last that has a state.
    pub layers: Vec<LayerStats>,
}

/// The counts at one depth.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LayerStats {
    /// The number of moves made.
    pub depth: u32,
    /// The states at this depth.
    pub states: u64,
    /// Those that are at no lesser depth.
    pub new_states: u64,
    /// The moves that change a state of the layer before.
    pub transitions: u64,
    /// The largest tile at this depth.
    pub max_tile: Tile,
    /// What [`Search::detailed_stats`] adds.
    #[serde(flatten)]
    pub detail: Option<LayerDetail>,
}

/// More counts at one depth.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LayerDetail {
    /// The paths that lead here along the graph's edges.
    pub paths: PathCount,
    /// How many states there would be under [`Symmetry::None`].
    pub boards: u64,
    /// The states that no move changes.
    pub stuck: u64,
    /// The states by their largest tile.
    #[serde(deserialize_with = "tiles_from_text")]
    pub by_max_tile: BTreeMap<Tile, u64>,
}

/// The keys of a JSON object are text, which serde does not read as numbers in a flattened struct.
fn tiles_from_text<'de, D: Deserializer<'de>>(from: D) -> Result<BTreeMap<Tile, u64>, D::Error> {
    let tile = |text: String| Tile::new(text.parse().ok()?).ok();
    let counts = BTreeMap::<String, u64>::deserialize(from)?.into_iter();
    let counts: Option<_> = counts.map(|(text, count)| Some((tile(text)?, count))).collect();
    counts.ok_or_else(|| serde::de::Error::custom("a key is not a tile"))
}

impl Search {
    /// Counts the states at each depth.
    pub fn stats(&self, board: &Board) -> Stats {
        self.count(board, false)
    }

    /// The same with a [`LayerDetail`] for each depth. Under symmetry this counts twice over.
    pub fn detailed_stats(&self, board: &Board) -> Stats {
        self.count(board, true)
    }

    fn count(&self, board: &Board, detailed: bool) -> Stats {
        let context = Context::new(self, board, self.symmetry);
        let dedup = self.effective_dedup();
        // The two counts go side by side, so that a limit leaves whole layers of both.
        let unturned = (detailed && self.symmetry == Symmetry::Full && dedup != Dedup::None)
            .then(|| Context::within(context.run.clone(), self, board, Symmetry::None));
        let mut unturned = unturned.as_ref().map(|context| Counter::start(context, dedup, false).0);
        let (mut counter, first) = Counter::start(&context, dedup, detailed);

        let mut stats = Stats {
            rows: board.rows(),
            cols: board.cols(),
            moves: self.moves,
            symmetry: self.symmetry,
            dedup,
            stopped: None,
            exhausted: false,
            total_states: 0,
            distinct_boards: 0,
            max_tile: Tile::EMPTY,
            layers: Vec::new(),
        };
        stats.push(&first, detailed.then(|| LayerDetail::new(&first, 1, stuck_states(board))));
        let mut lease = context.run.lease();
        let mut count_all = || {
            while let Some(counts) = counter.next()? {
                let boards = unturned.as_mut().map(Counter::next).transpose()?.flatten();
                let boards = boards.as_ref().unwrap_or(&counts).growth.states;
                lease.grow(
                    2 * size_of::<LayerStats>() + usize::from(detailed) * stats.layers.len(),
                )?;
                stats.push(&counts, detailed.then(|| LayerDetail::new(&counts, boards, 0)));
            }
            Ok(())
        };
        stats.stopped = count_all().err();
        stats.exhausted = counter.is_exhausted();
        stats
    }
}

/// How many of the states from `start` are stuck. Only the start can be: a move that changes a
/// board leaves it both a tile and an empty cell, so somewhere a tile can move into a gap.
pub(super) fn stuck_states(start: &Board) -> u64 {
    start.is_stuck().into()
}

impl LayerDetail {
    fn new(counts: &Counts, boards: u64, stuck: u64) -> Self {
        let by_max_tile = counts.by_max_tile.iter().map(|(&tile, &(states, _))| (tile, states));
        Self { paths: counts.paths(), boards, stuck, by_max_tile: by_max_tile.collect() }
    }
}

impl Stats {
    fn push(&mut self, counts: &Counts, detail: Option<LayerDetail>) {
        let Counts { growth: Growth { states, transitions, max_tile }, new_states, .. } = *counts;
        let depth = self.layers.len() as u32;
        self.layers.push(LayerStats { depth, states, new_states, transitions, max_tile, detail });
        self.total_states += states;
        self.distinct_boards += new_states;
        self.max_tile = self.max_tile.max(max_tile);
    }
}
