//! One board's counts and answer, as a row of a table.

use serde::{Deserialize, Serialize};

use super::counter::Counter;
use super::stats::stuck_states;
use crate::board::{Board, MovePath, Tile};
use crate::runtime::{Run, Stop, completion};
use crate::space::{Context, PathCount, Purpose, Search, SmallWalk};

/// The totals of a board's states, and its optimal path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Study {
    /// The board's height.
    pub rows: usize,
    /// The board's width.
    pub cols: usize,
    /// Why the count ended early, if it did. All else is then true within `depth` moves.
    #[serde(flatten, with = "completion")]
    pub stopped: Option<Stop>,
    /// The states of all layers.
    pub total_states: u64,
    /// Those that are at no lesser depth.
    pub distinct_boards: u64,
    /// The depth of the last layer.
    pub depth: u32,
    /// The states that no move changes.
    pub stuck: u64,
    /// The largest tile in any layer.
    pub max_tile: Tile,
    /// The first path to it.
    pub path: MovePath,
    /// How many paths of that length reach it.
    pub path_count: PathCount,
}

impl Search {
    /// Counts the states and the shortest paths in one walk.
    pub fn study(&self, board: &Board) -> Study {
        let mut study = Study {
            rows: board.rows(),
            cols: board.cols(),
            stopped: None,
            total_states: 1,
            distinct_boards: 1,
            depth: 0,
            stuck: stuck_states(board),
            max_tile: board.max_tile(),
            path: MovePath::default(),
            path_count: 1.into(),
        };
        let run = Run::start(&self.limits);
        if let Some(walk) = SmallWalk::new(self, board, Purpose::Counts, &run) {
            return Study {
                total_states: walk.total_states(),
                distinct_boards: walk.distinct_boards,
                depth: walk.depth,
                max_tile: walk.max_tile,
                path: walk.path(),
                path_count: walk.path_count.into(),
                ..study
            };
        }
        let context = Context::within(run, self, board, self.symmetry);
        let (mut counter, _) = Counter::start(&context, self.effective_dedup(), true);
        let mut count_all = || {
            while let Some(mut counts) = counter.next()? {
                study.depth += 1;
                study.total_states += counts.growth.states;
                study.distinct_boards += counts.new_states;
                let largest = counts.by_max_tile.pop_last();
                if let Some((tile, (_, paths))) = largest.filter(|&(tile, _)| tile > study.max_tile)
                {
                    study.max_tile = tile;
                    study.path_count = paths;
                }
            }
            Ok(())
        };
        study.stopped = count_all().err();
        study.path = counter.into_first_path(study.max_tile);
        study
    }
}
