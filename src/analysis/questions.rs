//! The methods of [`Search`] that start a search. Each one only calls the part of the crate that
//! does the work.
//!
//! The methods that change settings are in `space/search.rs`. `Search::graph` and `Search::suite`
//! are in `graph/` and `check/`, because those folders build on this one.

use super::{Stats, Study, counter, stats};
use crate::board::{Board, Tile};
use crate::solver::{self, Dispute, Solution, Standstill, Unproven};
use crate::space::{Allowance, Search, Space, Summary};

impl Search {
    /// Returns the largest tile that can be reached from `board`.
    ///
    /// In a very deep search, this can be much faster than [`solve`](Self::solve), because it does
    /// not have to find the shortest path.
    ///
    /// # Errors
    /// Fails if a limit stops the search before the answer is proven.
    pub fn max_tile(&self, board: &Board) -> Result<Tile, Unproven> {
        solver::max_tile(self, board)
    }

    /// Returns the largest tile that can be reached from `board`, and the optimal path to it. The
    /// optimal path is the shortest one, with ties decided by `U < D < L < R`.
    pub fn solve(&self, board: &Board) -> Solution {
        solver::solve(self, board)
    }

    /// Returns the shortest path to a tile of at least `target`, with ties decided by `U < D < L < R`.
    /// If no path reaches such a tile, returns the path of [`solve`](Self::solve), and
    /// [`reached`](Solution::reached) is false.
    pub fn solve_to(&self, board: &Board, target: Tile) -> Solution {
        solver::solve_to(self, board, target)
    }

    /// Solves `board` like [`solve`](Self::solve), and also fills in [`Solution::all`]. All
    /// shortest paths are counted, and the first `max_paths` of them are listed.
    pub fn solve_all(&self, board: &Board, max_paths: usize) -> Solution {
        solver::solve_all(self, board, max_paths)
    }

    /// Returns the shortest path from `start` to exactly the board `goal`, with ties decided by
    /// `U < D < L < R`. A rotation or reflection of `goal` does not count.
    ///
    /// If there is no such path, the solution's path is empty and [`reached`](Solution::reached) is
    /// false.
    pub fn route(&self, start: &Board, goal: &Board) -> Solution {
        solver::route(self, start, goal)
    }

    /// Checks `posted`, the expected answer that someone published with `board`, against the correct
    /// `answer`. Returns `None` if they agree, and a description of the mistake otherwise.
    pub fn dispute(&self, board: &Board, posted: u64, answer: Tile) -> Option<Dispute> {
        solver::dispute(self, board, posted, answer)
    }

    /// Explains why no path within the move limit makes a larger tile than `board` already has.
    /// Call this only after a search has shown that no path does.
    pub fn standstill(&self, board: &Board) -> Standstill {
        solver::standstill(self, board)
    }

    /// Counts the states at each depth.
    pub fn stats(&self, board: &Board) -> Stats {
        stats::count_by_depth(self, board, false)
    }

    /// Counts the states at each depth, and adds a [`LayerDetail`](super::LayerDetail) to each
    /// depth.
    ///
    /// With symmetry on, this runs a second count without symmetry, so it takes about twice as long
    /// as [`stats`](Self::stats).
    pub fn detailed_stats(&self, board: &Board) -> Stats {
        stats::count_by_depth(self, board, true)
    }

    /// Returns the total number of states, the optimal path and the number of shortest paths, all
    /// from one search. This suits a table that has one row for each of many boards.
    pub fn study(&self, board: &Board) -> Study {
        counter::count_totals(self, board)
    }

    /// Finds every state of `board`, and returns them all as a [`Space`].
    ///
    /// If a limit stops the search, the space holds the layers that were completed.
    pub fn explore(&self, board: &Board) -> Space {
        self.explore_allowing(board, Allowance::default())
    }

    /// Rebuilds the space that `summary` describes, from its `start` board. Only the limits and the
    /// back end of this search are used.
    ///
    /// If the original search was stopped, the result has the same layers and is marked as stopped
    /// for the same reason. If this search reaches a limit too, the result says so and has fewer
    /// layers.
    pub fn explore_again(&self, start: &Board, summary: &Summary) -> Space {
        Space::rebuild(self, start, summary)
    }

    /// Works like [`explore`](Self::explore), but reserves some memory and time for the caller, who
    /// will process the states afterwards. `allowance` is the amount to reserve for each state.
    pub(crate) fn explore_allowing(&self, board: &Board, allowance: Allowance) -> Space {
        Space::build(self, board, allowance)
    }
}
