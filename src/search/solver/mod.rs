//! Finding the largest tile and the first path to it.
//!
//! The solver keeps asking one question: can the best tile so far be doubled within so many moves?
//! It asks for a few more moves each time. Once it has such a path it goes on looking only for
//! shorter ones; and since it tries paths in order, it ends with the first of the shortest.
//!
//! The explorer supplies the distinct boards a few moves short of the full length, and a
//! [`Probe`] searches the rest of the way from each. Nothing is lost by dropping duplicates: if
//! an earlier path reached a board on the first path, or an image of it, then going on from there
//! would give an earlier path to the same tile.

mod beam;
mod probe;
mod sweep;

use serde::{Deserialize, Serialize};

use super::explorer::Hopeless;
use super::run::pieces;
use super::{Explorer, Run, Search, Stop, Symmetry, completion};
use crate::board::{Board, MovePath, Position, Replay, Tile};
use probe::Probe;
use sweep::Sweep;

const STATES_PER_JOB: usize = 16;
const STATES_PER_BATCH: usize = 2048 * STATES_PER_JOB;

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
        let run = Run::new(self, board, Symmetry::Full);
        let mut solver = Solver::new(&run, Goal::AnyPath);
        let outcome = solver.deepen();
        let (at_least, at_most) = (solver.best_found().tile, solver.upper_bound);
        outcome.map(|()| at_least).map_err(|stopped| Unproven { stopped, at_least, at_most })
    }

    /// The largest tile that can be reached, and the first path to it.
    pub fn solve(&self, board: &Board) -> Solution {
        self.first_path(board, None)
    }

    /// The first path to a tile of at least `target`; if there is none, what
    /// [`solve`](Self::solve) gives.
    pub fn solve_to(&self, board: &Board, target: Tile) -> Solution {
        self.first_path(board, Some(target))
    }

    fn first_path(&self, board: &Board, target: Option<Tile>) -> Solution {
        let run = Run::new(self, board, Symmetry::Full);
        let mut solver = Solver::new(&run, Goal::FirstPath { enough: target.unwrap_or(Tile::MAX) });
        let stopped = solver.deepen().err();
        let found = if stopped.is_some() { solver.best_found() } else { &solver.best };
        let replay = Replay::new(board.clone(), found.path.clone());
        Solution {
            sources: replay.sources().swap_remove(0),
            reached: target.map(|target| replay.max_tile() >= target),
            replay,
            stopped,
            upper_bound: solver.upper_bound,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Goal {
    AnyPath,
    FirstPath { enough: Tile },
}

/// A tile and a path that makes it.
#[derive(Clone)]
struct Witness {
    tile: Tile,
    path: MovePath,
}

struct Solver<'r> {
    run: &'r Run<'r>,
    goal: Goal,
    /// No path of at most `searched` moves gives a larger tile. The explorer is never deeper.
    best: Witness,
    searched: u32,
    /// The best found by a path that is not known to be the first.
    lucky: Witness,
    beam_width: usize,
    upper_bound: Tile,
}

impl<'r> Solver<'r> {
    fn new(run: &'r Run<'r>, goal: Goal) -> Self {
        let best = Witness { tile: run.start.max_tile(), path: MovePath::default() };
        let upper_bound = run.start.ceiling(run.search.moves.left_after(0));
        Self { run, goal, lucky: best.clone(), best, searched: 0, beam_width: 0, upper_bound }
    }

    fn best_found(&self) -> &Witness {
        if self.lucky.tile > self.best.tile { &self.lucky } else { &self.best }
    }

    fn is_done(&self) -> bool {
        self.best.tile >= self.upper_bound
            || matches!(self.goal, Goal::FirstPath { enough } if self.best.tile >= enough)
    }

    fn deepen(&mut self) -> Result<(), Stop> {
        if self.is_done() {
            return Ok(());
        }
        let mut explorer = Explorer::new(self.run)?;
        while !self.is_done() {
            let reach = probe_length(&explorer);
            let length = self.searched + reach.min(self.run.search.moves.left_after(self.searched));
            let target = self.best.tile.doubled();
            if self.run.start.ceiling(length) < target {
                self.settle(length);
            } else if explorer.is_exhausted() {
                self.upper_bound = self.best.tile;
            } else if explorer.depth() + reach < length {
                self.advance(&mut explorer, length)?;
            } else {
                self.double_within(&mut explorer, length)?;
            }
        }
        Ok(())
    }

    /// Records that no path of at most `length` moves beats the best.
    fn settle(&mut self, length: u32) {
        self.searched = length;
        // Each move that is left can at most double the tile.
        let doublings = self.run.search.moves.left_after(length).min(Tile::MAX.rank().into()) as u8;
        self.upper_bound = self.upper_bound.min(Tile::from_rank(self.best.tile.rank() + doublings));
    }

    fn advance(&mut self, explorer: &mut Explorer, length: u32) -> Result<(), Stop> {
        let (run, target) = (self.run, self.best.tile.doubled());
        let left = run.search.moves.left_after(explorer.depth());
        // Sound by the mass bound (see `Board::ceiling`), for later targets too, which are larger.
        // It is not worth working out while even the start would pass it.
        let hopeless: Hopeless = &|grid| run.shape.read(grid).ceiling(left) < target;
        let hopeless = (run.start.ceiling(left) < target).then_some(hopeless);
        explorer
            .advance(hopeless, |states, _| run.report(length, states, self.best_found().tile))?;
        self.try_luck(explorer.states(), length)
    }

    /// Finds the first path of at most `length` moves that doubles the best tile, or that none does.
    fn double_within(&mut self, explorer: &mut Explorer, length: u32) -> Result<(), Stop> {
        let (run, tile, depth) = (self.run, self.best.tile.doubled(), explorer.depth());
        let sweep = Sweep::new(self.searched + 1 - depth..=length - depth);
        let outcome = pieces(explorer.frontier()?, STATES_PER_BATCH).try_for_each(|batch| {
            run.share(
                pieces(batch, STATES_PER_JOB),
                || (explorer.cursor(), Probe::new(run, tile, length - depth)),
                |(cursor, probe), states| {
                    states.for_each(|state| {
                        sweep.visit(state, |moves| probe.search(cursor.grid(state), moves))
                    })
                },
            )?;
            run.report(length, explorer.states(), self.best_found().tile);
            Ok(())
        });
        let Some((state, rest)) = sweep.into_first() else {
            return outcome.map(|()| self.settle(length));
        };
        let found = Witness {
            tile,
            path: explorer.first_path(state).iter().copied().chain(rest).collect(),
        };
        if tile >= self.lucky.tile {
            self.lucky = found.clone();
        }
        outcome?;
        let length = found.path.len() as u32;
        self.best = found;
        self.settle(length);
        Ok(())
    }

    /// While the end of the proof is far off, spends a share of the effort on ever wider beams.
    fn try_luck(&mut self, states: u64, length: u32) -> Result<(), Stop> {
        const FAR_OFF: u32 = 6;
        const STATES_PER_WIDTH: u64 = 512;
        const MAX_WIDTH: u64 = 1 << 14;
        let width = (states / STATES_PER_WIDTH).min(MAX_WIDTH) as usize;
        if self.run.search.moves.left_after(length) < FAR_OFF
            || width <= 2 * self.beam_width
            || self.lucky.tile >= self.upper_bound
        {
            return Ok(());
        }
        self.beam_width = width;
        match beam::improve(self.run, width, self.upper_bound, &mut self.lucky) {
            // The proof may still fit where the beam does not.
            Ok(()) | Err(Stop::Memory) => {}
            Err(stop) => return Err(stop),
        }
        if self.goal == Goal::AnyPath {
            self.best = self.best_found().clone();
        }
        Ok(())
    }
}

/// How many moves to leave to the probes. They prune but keep no table, so the more duplicates
/// there are, the less is left to them. The answer does not depend on this.
fn probe_length(explorer: &Explorer) -> u32 {
    match explorer.growth_rate() {
        2.4.. => 5,
        1.6.. => 3,
        _ => 1,
    }
}
