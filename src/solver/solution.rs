//! The questions that the solver answers, and its answers.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::deepening::{Goal, Solver};
use crate::board::{Board, Move, MovePath, Position, Replay, Tile};
use crate::runtime::{Run, Stop, completion};
use crate::space::{Context, PathCount, Purpose, Search, SmallWalk, Symmetry};

/// The largest tile, and the first path that reaches it.
///
/// Paths are ordered by length, then letter by letter with `U < D < L < R`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Solution {
    /// The path, its boards and its tile.
    #[serde(flatten)]
    pub replay: Replay,
    /// The start tiles that end up inside the winning tile.
    pub sources: Vec<Position>,
    /// Whether the path reaches the target, if there was one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reached: Option<bool>,
    /// Why the search ended early, if it did. The path is then only the best one found.
    #[serde(flatten, with = "completion")]
    pub stopped: Option<Stop>,
    /// A tile that is proven not to be exceeded within the depth.
    pub upper_bound: Tile,
    /// What [`Search::solve_all`] adds, unless it was stopped.
    #[serde(flatten)]
    pub all: Option<AllPaths>,
}

/// Every best way to play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AllPaths {
    /// How many shortest paths reach the largest tile.
    pub path_count: PathCount,
    /// The first of them, in order.
    pub paths: Vec<MovePath>,
    /// What each move can still reach; `None` if it changes nothing, or no move may be made.
    pub first_moves: BTreeMap<Move, Option<FirstMove>>,
}

/// The best of the paths that open with one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FirstMove {
    /// Their largest tile.
    pub max_tile: Tile,
    /// The fewest moves to it, the first included.
    pub moves: u32,
}

/// A search for the largest tile that was stopped before it had a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{stopped}; the largest tile is at least {at_least} and at most {at_most}")]
#[non_exhaustive]
pub struct Unproven {
    /// Why the search ended.
    pub stopped: Stop,
    /// The largest tile found.
    pub at_least: Tile,
    /// A tile that is proven not to be exceeded.
    pub at_most: Tile,
}

impl Search {
    /// The largest tile that can be reached. In a very deep search this can be far quicker than
    /// [`solve`](Self::solve), since any path will do.
    ///
    /// # Errors
    /// If a limit stopped the search before it had a proof.
    pub fn max_tile(&self, board: &Board) -> Result<Tile, Unproven> {
        let run = Run::start(&self.limits);
        if let Some(walk) = self.walk_small(board, &run) {
            return Ok(walk.max_tile);
        }
        let context = Context::within(run, self, board, Symmetry::Full);
        let mut solver = Solver::new(&context, Goal::AnyPath);
        let outcome = solver.deepen();
        let at_least = solver.best_found().tile;
        let at_most = solver.upper_bound;
        outcome.map(|()| at_least).map_err(|stopped| Unproven { stopped, at_least, at_most })
    }

    /// The largest tile that can be reached, and the first path to it.
    pub fn solve(&self, board: &Board) -> Solution {
        let run = Run::start(&self.limits);
        match self.walk_small(board, &run) {
            Some(walk) => Solution::new(board, walk.path(), walk.max_tile),
            None => first_path(&Context::within(run, self, board, Symmetry::Full), None),
        }
    }

    /// The first path to a tile of at least `target`; if there is none, what
    /// [`solve`](Self::solve) gives.
    pub fn solve_to(&self, board: &Board, target: Tile) -> Solution {
        first_path(&Context::new(self, board, Symmetry::Full), Some(target))
    }

    fn walk_small(&self, board: &Board, run: &Run) -> Option<SmallWalk> {
        // A short search prunes, and is quicker still.
        if self.moves.left_after(0) <= super::short::LONGEST {
            return None;
        }
        SmallWalk::new(self, board, Purpose::LargestTile, run)
    }
}

pub(super) fn first_path(context: &Context, target: Option<Tile>) -> Solution {
    let mut solver = Solver::new(context, Goal::FirstPath { enough: target.unwrap_or(Tile::MAX) });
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
    pub(super) fn new(start: &Board, path: MovePath, upper_bound: Tile) -> Self {
        let replay = Replay::new(start.clone(), path);
        let sources = replay.start_sources();
        Self { replay, sources, reached: None, stopped: None, upper_bound, all: None }
    }
}
