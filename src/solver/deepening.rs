//! The solver's main loop. It asks whether the best tile so far can be doubled, and allows more
//! moves each time the answer is no.
//!
//! The loop narrows the gap between the best tile found and a proven upper bound. For example, take
//! a board whose largest tile is 64, with a limit of 14 moves and a mass bound of 512:
//!
//! | Step | Best tile | Moves searched | Upper bound |
//! | --- | --- | --- | --- |
//! | At the start | 64 | 0 | 512 |
//! | The explorer finds 128 at depth 3 | 128 | 3 | 512 |
//! | The explorer reaches depth 8 and finds no 256 | 128 | 8 | 512 |
//! | Dives from depth 8 find 256 after 13 moves | 256 | 13 | 512 |
//! | Dives find no 512 within 14 moves | 256 | 14 | 256 |
//!
//! The best tile now equals the upper bound, so 256 is the answer.

use super::collector::{PathCollector, PathsWanted};
use super::dive_plan::DivePlan;
use super::dive_round::dive_from_frontier;
use super::witness::Witness;
use super::{beam, short};
use crate::board::{MovePath, Tile};
use crate::runtime::Stop;
use crate::space::{Context, Explorer, Recording};

/// What the solver has to find.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum SolverGoal {
    /// The largest tile. Any path to it is good enough.
    AnyPath,
    /// The largest tile and the shortest path to it, with ties broken by `U < D < L < R`. The search
    /// ends early when it makes a tile of at least `stop_at`.
    FirstPath { stop_at: Tile },
}

/// The progress of the search for one board's largest tile.
pub(super) struct Solver<'r> {
    context: &'r Context,
    goal: SolverGoal,
    /// The largest tile so far, and a path to it. If the goal is [`SolverGoal::FirstPath`], this path
    /// is proven to be the shortest, with ties broken by `U < D < L < R`.
    pub(super) best: Witness,
    /// It is proven that no path of at most this number of moves makes a larger tile than `best`.
    /// The explorer's depth never exceeds this number.
    moves_searched: u32,
    /// The largest tile that any method has found, including the heuristic beam search. Its path is
    /// valid, but may be longer than necessary.
    candidate: Witness,
    /// The width of the last beam search, or 0 before the first.
    beam_width: usize,
    /// It is proven that no path within the move limit makes a larger tile than this.
    pub(super) upper_bound: Tile,
}

impl<'r> Solver<'r> {
    pub(super) fn new(context: &'r Context, goal: SolverGoal) -> Self {
        let best = Witness { tile: context.start.max_tile(), path: MovePath::default() };
        let upper_bound = context.start.mass_bound(context.moves.left_after(0));
        Self {
            context,
            goal,
            candidate: best.clone(),
            best,
            moves_searched: 0,
            beam_width: 0,
            upper_bound,
        }
    }

    /// Returns the largest tile found so far, and a path that makes it. The path may come from the
    /// heuristic beam search, so it is not always the optimal path.
    pub(super) fn best_found(&self) -> &Witness {
        if self.candidate.tile > self.best.tile { &self.candidate } else { &self.best }
    }

    /// Returns how many moves deep the search for `tile` has to go. If a known path makes that tile or
    /// a larger one, this is the length of that path. Otherwise it is the move limit.
    fn horizon_for(&self, tile: Tile) -> u32 {
        if self.candidate.tile >= tile {
            self.candidate.path.len() as u32
        } else {
            self.context.moves.left_after(0)
        }
    }

    fn is_done(&self) -> bool {
        self.best.tile >= self.upper_bound
            || matches!(self.goal, SolverGoal::FirstPath { stop_at } if self.best.tile >= stop_at)
    }

    /// Searches until the goal is met or a limit is reached. The result is left in `self`.
    pub(super) fn deepen(&mut self) -> Result<(), Stop> {
        let move_limit = self.context.moves.left_after(0);
        if self.is_done() {
            return Ok(());
        }
        if move_limit <= short::MAX_MOVES {
            return self.search_from_the_start(move_limit);
        }
        let outcome = self.explore_and_dive();
        if outcome == Err(Stop::Memory) {
            self.run_last_beam();
        }
        outcome
    }

    /// Solves a board with a low move limit, using one depth-first search for each doubling.
    fn search_from_the_start(&mut self, move_limit: u32) -> Result<(), Stop> {
        while !self.is_done() {
            let collector = self.collector(0, move_limit);
            let outcome =
                short::search(self.context, self.best.tile.doubled(), move_limit, &collector);
            let path = collector.into_paths().pop().map(|found| found.moves().collect());
            self.record_search(path, move_limit, outcome)?;
            self.context.report(move_limit, 1, self.best.tile);
        }
        Ok(())
    }

    /// Solves a board with a high move limit. Each pass of the loop does one of three things. It
    /// runs a heuristic beam search, or searches depth first from the deepest layer (a round of
    /// dives), or finds one more layer breadth first.
    fn explore_and_dive(&mut self) -> Result<(), Stop> {
        let mut explorer = Explorer::new(self.context, Recording::FirstEdges);
        while !self.is_done() {
            let target = self.best.tile.doubled();
            let next_length = self.moves_searched + 1;
            if self.context.start.mass_bound(next_length) < target {
                self.rule_out(next_length);
                continue;
            }
            if explorer.is_exhausted() {
                self.upper_bound = self.best.tile;
                continue;
            }
            let depth = explorer.depth();
            let horizon = self.horizon_for(target);
            let plan = DivePlan::affordable(self.context, &mut explorer, target, horizon - depth)?;
            let length = depth + plan.moves;
            let should_dive = self.are_dives_worthwhile(length, horizon);
            let effort = explorer.state_count() + if should_dive { plan.effort() } else { 0 };
            if self.run_beam_if_due(effort, length)? {
                continue;
            }
            if should_dive {
                self.dive(&explorer, plan)?;
            } else {
                self.explore_one_layer(&mut explorer)?;
            }
        }
        Ok(())
    }

    /// Decides whether to run dives that cover paths of up to `length` moves, when paths of up to
    /// `horizon` moves must be covered in the end. The decision affects only the speed.
    fn are_dives_worthwhile(&self, length: u32, horizon: u32) -> bool {
        if length == horizon {
            return true;
        }
        // If any path will do, skip the dives that stop short of `horizon`. Dives are exhaustive and
        // expensive, and a cheap beam search can find a path instead. Dives are then needed only once,
        // at the full move limit, to prove that no larger tile is possible.
        if self.goal == SolverGoal::AnyPath {
            return false;
        }
        let covers_several_new_moves = length >= self.moves_searched + 3;
        let final_round_is_near = length + 2 >= horizon;
        covers_several_new_moves && !final_round_is_near
    }

    /// Runs the widest beam search that fits, after the explorer has run out of memory and been
    /// freed. The stopped search can then report a good path.
    fn run_last_beam(&mut self) {
        for width in [1024, 256, 64] {
            let outcome = beam::improve(self.context, width, self.upper_bound, &mut self.candidate);
            if outcome != Err(Stop::Memory) {
                return;
            }
        }
    }

    /// Records that no path of at most `length` moves makes a larger tile than the best.
    fn rule_out(&mut self, length: u32) {
        self.moves_searched = length;
        // Each of the remaining moves can at most double the best tile, which may lower the bound.
        let doublings = self.context.moves.left_after(length).min(Tile::MAX.rank().into()) as u8;
        self.upper_bound = self.upper_bound.min(Tile::from_rank(self.best.tile.rank() + doublings));
    }

    /// Stores a new best tile together with its path. The path must be proven to be optimal: no path to
    /// that tile is shorter, and no equally short path comes earlier in the order U, D, L, R.
    fn accept(&mut self, first: Witness) {
        let length = first.path.len() as u32;
        self.best = first;
        self.rule_out(length);
    }

    /// Lets the explorer find its next layer, and checks that layer for a larger tile.
    fn explore_one_layer(&mut self, explorer: &mut Explorer) -> Result<(), Stop> {
        let depth = explorer.depth() + 1;
        let report = |states, _| {
            self.context.report(depth.max(self.moves_searched), states, self.best_found().tile)
        };
        let tile = explorer.advance(None, report)?.max_tile;
        if tile > self.best.tile {
            explorer.number_frontier()?;
            let layers = explorer.layers();
            self.accept(Witness { tile, path: layers.first_path(layers.first_state_with(tile)) });
        } else if depth > self.moves_searched {
            self.rule_out(depth);
        }
        Ok(())
    }

    /// Searches depth first from every state of the deepest breadth-first layer. The search either
    /// finds a path that doubles the best tile, or proves that no path of the planned length does.
    fn dive(&mut self, explorer: &Explorer, plan: DivePlan) -> Result<(), Stop> {
        let target = self.best.tile.doubled();
        let length = explorer.depth() + plan.moves;
        let collector = self.collector(explorer.depth(), length);
        let report = || self.context.report(length, explorer.state_count(), self.best_found().tile);
        let outcome = dive_from_frontier(self.context, explorer, target, plan, &collector, report);
        let path = collector.into_paths().pop().map(|found| found.complete_path(explorer.layers()));
        self.record_search(path, length, outcome)
    }

    /// Creates the collector for a search that starts at `depth`, and looks for paths of at most
    /// `length` moves in total. The collector counts only the moves after `depth`.
    fn collector(&self, depth: u32, length: u32) -> PathCollector {
        let wanted =
            if self.goal == SolverGoal::AnyPath { PathsWanted::Any } else { PathsWanted::First };
        PathCollector::new(wanted, self.moves_searched + 1 - depth..=length - depth)
    }

    /// Records the result of a search for a path of at most `length` moves that doubles the best
    /// tile. `path` is what the search found, and `outcome` tells whether it finished. An error in
    /// `outcome` is passed on.
    fn record_search(
        &mut self,
        path: Option<MovePath>,
        length: u32,
        outcome: Result<(), Stop>,
    ) -> Result<(), Stop> {
        let Some(path) = path else {
            // Finding nothing is a proof only if the search finished.
            outcome?;
            self.rule_out(length);
            return Ok(());
        };
        let found = Witness { tile: self.best.tile.doubled(), path };
        if self.candidate.is_beaten_by(found.tile, found.path.len()) {
            self.candidate = found.clone();
        }
        if self.goal == SolverGoal::AnyPath {
            self.best = found;
        } else if outcome.is_ok() {
            // Accept the path as optimal only if the search finished. A stopped search may have missed
            // a path that is shorter, or that comes earlier in the order `U < D < L < R`.
            self.accept(found);
        }
        outcome
    }

    /// Runs a heuristic beam search if the exact search has done enough work to justify a wider beam
    /// than the last one. Returns true if it ran.
    ///
    /// `effort` is the work of the exact search, measured in states. The beam's width is proportional
    /// to it, so beams take only a small share of the time. `length` is the path length that the exact
    /// search will cover next.
    fn run_beam_if_due(&mut self, effort: u64, length: u32) -> Result<bool, Stop> {
        /// No beam is run when the exact search has fewer moves than this left to cover, because it
        /// will finish before a beam could help.
        const FEWEST_MOVES_LEFT: u32 = 4;
        /// The most boards that a beam keeps at each depth, which limits its time and memory.
        const MAX_WIDTH: u64 = 1 << 14;
        // The beam gets one board of width for this many states of `effort`. If any path will do, the
        // beam is made wider, because a beam that reaches the upper bound ends the whole search.
        // Otherwise a beam mainly provides a good path to report if a limit stops the search.
        let states_per_width = if self.goal == SolverGoal::AnyPath { 32 } else { 256 };
        let width = effort.div_ceil(states_per_width).min(MAX_WIDTH) as usize;
        let moves_left = self.horizon_for(self.upper_bound).saturating_sub(length);
        if moves_left < FEWEST_MOVES_LEFT || width <= 2 * self.beam_width {
            return Ok(false);
        }
        self.beam_width = width;
        match beam::improve(self.context, width, self.upper_bound, &mut self.candidate) {
            // A beam that does not fit in memory is not fatal, because the exact search may still
            // fit.
            Ok(()) | Err(Stop::Memory) => {}
            Err(stop) => return Err(stop),
        }
        if self.goal == SolverGoal::AnyPath {
            self.best = self.best_found().clone();
        }
        Ok(true)
    }
}
