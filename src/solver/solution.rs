//! The solver's entry points, and the types of its answers.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::deepening::{Solver, SolverGoal};
use crate::board::{Board, Move, MovePath, Position, Replay, Tile};
use crate::runtime::{Run, Stop, completion};
use crate::space::{Context, PathCount, Search, SmallBoardGoal, SmallBoardSearch, Symmetry};

/// The largest tile that a board can reach, and the first path that reaches it.
///
/// Paths are ordered by length, and then letter by letter with `U < D < L < R`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Solution {
    /// The path, the board after each move, and the largest tile at the end.
    #[serde(flatten)]
    pub replay: Replay,
    /// The positions of the tiles on the start board that merge into the winning tile.
    pub sources: Vec<Position>,
    /// Whether the path reaches the requested tile or board. This is `None` if the search had no
    /// such target.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reached: Option<bool>,
    /// The reason why the search ended early, or `None` if it finished. After an early end, the
    /// path is the best one found so far, and may not be optimal.
    #[serde(flatten, with = "completion")]
    pub stopped: Option<Stop>,
    /// A proven upper bound: no path within the move limit makes a larger tile than this.
    pub upper_bound: Tile,
    /// All shortest paths. Only [`Search::solve_all`] fills in this field, and only if it finishes.
    #[serde(flatten)]
    pub all: Option<AllPaths>,
}

/// The shortest paths to the largest tile, and the best result of each first move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AllPaths {
    /// The number of shortest paths that reach the largest tile.
    pub path_count: PathCount,
    /// The shortest paths, sorted by the order `U < D < L < R`. The list is cut off after the number of
    /// paths that was requested.
    pub paths: Vec<MovePath>,
    /// For each move, the best result of the paths that begin with that move. The value is `None`
    /// if the move does not change the board, or if the move limit is 0.
    pub first_moves: BTreeMap<Move, Option<FirstMove>>,
}

/// The best result of the paths that begin with a certain move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FirstMove {
    /// The largest tile that any of those paths reaches.
    pub max_tile: Tile,
    /// The fewest moves that reach `max_tile`, including the first move.
    pub moves: u32,
}

/// The error of a search for the largest tile that was stopped early. It gives the range in which
/// the true answer lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{stopped}; the largest tile is at least {at_least} and at most {at_most}")]
#[non_exhaustive]
pub struct Unproven {
    /// The reason why the search ended.
    pub stopped: Stop,
    /// The largest tile that the search had found.
    pub at_least: Tile,
    /// A proven upper bound: no path within the move limit makes a larger tile than this.
    pub at_most: Tile,
}

/// Implements [`Search::max_tile`].
pub(crate) fn max_tile(search: &Search, board: &Board) -> Result<Tile, Unproven> {
    let run = Run::start(&search.limits);
    if let Some(small) = try_small_board_search(search, board, &run) {
        return Ok(small.max_tile);
    }
    let context = Context::within(run, search, board, Symmetry::Full);
    let mut solver = Solver::new(&context, SolverGoal::AnyPath);
    let outcome = solver.deepen();
    let at_least = solver.best_found().tile;
    match outcome {
        Ok(()) => Ok(at_least),
        Err(stopped) => Err(Unproven { stopped, at_least, at_most: solver.upper_bound }),
    }
}

/// Implements [`Search::solve`].
pub(crate) fn solve(search: &Search, board: &Board) -> Solution {
    let run = Run::start(&search.limits);
    match try_small_board_search(search, board, &run) {
        Some(small) => Solution::new(board, small.path(), small.max_tile),
        None => first_path(&Context::within(run, search, board, Symmetry::Full), None),
    }
}

/// Implements [`Search::solve_to`].
pub(crate) fn solve_to(search: &Search, board: &Board, target: Tile) -> Solution {
    first_path(&Context::new(search, board, Symmetry::Full), Some(target))
}

/// Solves a board of up to 4x4 with the special search for such boards. Returns `None` if the
/// general solver must be used.
fn try_small_board_search(search: &Search, board: &Board, run: &Run) -> Option<SmallBoardSearch> {
    // With few moves, the depth-first search in `short.rs` is even faster, because it prunes.
    if search.moves.left_after(0) <= super::short::MAX_MOVES {
        return None;
    }
    SmallBoardSearch::new(search, board, SmallBoardGoal::LargestTile, run)
}

/// Runs the general solver, and returns the first path to a tile of at least `target`. If there is no
/// target, or it cannot be reached, returns the first path to the largest tile. The *first* path is the
/// shortest, with ties broken by the move order U, D, L, R.
pub(super) fn first_path(context: &Context, target: Option<Tile>) -> Solution {
    let mut solver =
        Solver::new(context, SolverGoal::FirstPath { stop_at: target.unwrap_or(Tile::MAX) });
    let stopped = solver.deepen().err();
    let found = if stopped.is_some() { solver.best_found() } else { &solver.best };
    let reached = target.map(|target| found.tile >= target);
    Solution {
        reached,
        stopped,
        ..Solution::new(&context.start, found.path.clone(), solver.upper_bound)
    }
}

impl Solution {
    /// Plays `path` from `start`, and returns it as the solution of a finished search.
    pub(super) fn new(start: &Board, path: MovePath, upper_bound: Tile) -> Self {
        let replay = Replay::new(start.clone(), path);
        let sources = replay.start_sources();
        Self { replay, sources, reached: None, stopped: None, upper_bound, all: None }
    }
}
