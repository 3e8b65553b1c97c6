//! The table of counts that has one row for each depth.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize};

use super::counter::{CountedLayer, Counter, stuck_states};
use crate::board::{Board, Tile};
use crate::runtime::{Run, Stop, completion};
use crate::space::{Context, Dedup, Depth, LayerGrowth, PathCount, Search, Symmetry};

/// The number of states that a board has at each depth.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stats {
    /// The number of rows of the board.
    pub rows: usize,
    /// The number of columns of the board.
    pub cols: usize,
    /// The move limit that was requested.
    pub moves: Depth,
    /// Whether a board's rotations and reflections were counted as one state.
    pub symmetry: Symmetry,
    /// The rule that decided whether a board that occurred again was counted as another state.
    pub dedup: Dedup,
    /// The reason why the count ended early, or `None` if it finished. Even after an early end,
    /// every layer in `layers` is complete and exact.
    #[serde(flatten, with = "completion")]
    pub stopped: Option<Stop>,
    /// True if some depth had no new board, which proves that every reachable board was found.
    pub exhausted: bool,
    /// The number of states at all depths together: the sum of [`LayerStats::states`].
    pub total_states: u64,
    /// The number of states when a board that occurs at several depths is counted only once: the
    /// sum of [`LayerStats::new_states`].
    pub distinct_boards: u64,
    /// The largest tile at any depth.
    pub max_tile: Tile,
    /// The counts of each depth, from depth 0 to the last depth that has a state.
    pub layers: Vec<LayerStats>,
}

/// The counts at one depth.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LayerStats {
    /// The number of moves that lead from the start to these states.
    pub depth: u32,
    /// The number of states at this depth.
    pub states: u64,
    /// The number of states at this depth whose board occurs at no earlier depth.
    pub new_states: u64,
    /// The number of moves that were made from the states of the previous depth. A move that changes
    /// nothing is not counted.
    pub transitions: u64,
    /// The largest tile at this depth.
    pub max_tile: Tile,
    /// More counts for this depth. Only [`Search::detailed_stats`] fills in this field.
    #[serde(flatten)]
    pub detail: Option<LayerDetail>,
}

/// The extra counts that [`Search::detailed_stats`] gives for one depth.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LayerDetail {
    /// The number of paths from the start to this depth, along the edges of the graph.
    pub paths: PathCount,
    /// The number of states that this depth would have under [`Symmetry::None`].
    pub boards: u64,
    /// The number of states at this depth that no move changes.
    pub stuck: u64,
    /// For each tile, the number of states at this depth that have it as their largest tile.
    #[serde(deserialize_with = "tiles_from_text")]
    pub by_max_tile: BTreeMap<Tile, u64>,
}

/// Reads a map whose keys are tiles written as strings. JSON keys are always strings, and serde
/// does not convert them to numbers inside a flattened struct.
fn tiles_from_text<'de, D: Deserializer<'de>>(from: D) -> Result<BTreeMap<Tile, u64>, D::Error> {
    let mut counts = BTreeMap::new();
    for (text, count) in BTreeMap::<String, u64>::deserialize(from)? {
        let Ok(Ok(tile)) = text.parse().map(Tile::new) else {
            return Err(serde::de::Error::custom("a key is not a tile"));
        };
        counts.insert(tile, count);
    }
    Ok(counts)
}

/// Implements [`Search::stats`], and [`Search::detailed_stats`] if `detailed` is true.
pub(super) fn count_by_depth(search: &Search, board: &Board, detailed: bool) -> Stats {
    let context = Context::new(search, board, search.symmetry);
    let dedup = search.effective_dedup();
    // The field `LayerDetail::boards` counts a board and its mirror images separately, so it needs a
    // second count with symmetry off. If symmetry merges no states anyway, the first count is enough.
    let needs_second_count = detailed && search.symmetry == Symmetry::Full && dedup != Dedup::None;
    let second_context;
    let mut without_symmetry = None;
    if needs_second_count {
        second_context = Context::within(context.run.clone(), search, board, Symmetry::None);
        without_symmetry = Some(Counter::new(&second_context, dedup, false));
    }
    let mut counter = Counter::new(&context, dedup, detailed);

    let mut stats = Stats {
        rows: board.rows(),
        cols: board.cols(),
        moves: search.moves,
        symmetry: search.symmetry,
        dedup,
        stopped: None,
        exhausted: false,
        total_states: 0,
        distinct_boards: 0,
        max_tile: Tile::EMPTY,
        layers: Vec::new(),
    };
    let start = CountedLayer::of_start(board);
    stats.push(&start, detailed.then(|| LayerDetail::new(&start, 1, stuck_states(board))));
    stats.stopped =
        stats.push_remaining_layers(&context.run, &mut counter, without_symmetry, detailed).err();
    stats.exhausted = counter.is_exhausted();
    stats
}

impl LayerDetail {
    fn new(counts: &CountedLayer, boards: u64, stuck: u64) -> Self {
        let by_max_tile = counts.by_max_tile.iter().map(|(&tile, &(states, _))| (tile, states));
        Self { paths: counts.paths(), boards, stuck, by_max_tile: by_max_tile.collect() }
    }
}

impl Stats {
    /// Counts each remaining depth with `counter`, and adds a row for it.
    ///
    /// `without_symmetry` is an optional second counter, which counts mirror images separately. The two
    /// counters advance together, so every row has both counts even if a limit stops the work.
    fn push_remaining_layers(
        &mut self,
        run: &Run,
        counter: &mut Counter,
        mut without_symmetry: Option<Counter>,
        detailed: bool,
    ) -> Result<(), Stop> {
        let mut lease = run.lease();
        while let Some(layer) = counter.next_layer()? {
            let mut boards = layer.growth.states;
            if let Some(second_counter) = &mut without_symmetry
                && let Some(second_layer) = second_counter.next_layer()?
            {
                boards = second_layer.growth.states;
            }
            // Charge the new row to the memory limit. Its size is doubled, because a `Vec` may allocate
            // twice what it holds. A detailed row also holds the number of paths, as a big integer.
            // That number is at most 4^depth, so one byte for each move is enough.
            let path_count_bytes = if detailed { self.layers.len() } else { 0 };
            lease.grow(2 * size_of::<LayerStats>() + path_count_bytes)?;
            self.push(&layer, detailed.then(|| LayerDetail::new(&layer, boards, 0)));
        }
        Ok(())
    }

    /// Adds the row for the next depth, and updates the totals.
    fn push(&mut self, counts: &CountedLayer, detail: Option<LayerDetail>) {
        let CountedLayer {
            growth: LayerGrowth { states, transitions, max_tile }, new_states, ..
        } = *counts;
        let depth = self.layers.len() as u32;
        self.layers.push(LayerStats { depth, states, new_states, transitions, max_tile, detail });
        self.total_states += states;
        self.distinct_boards += new_states;
        self.max_tile = self.max_tile.max(max_tile);
    }
}
