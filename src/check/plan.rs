//! Chooses the boards to try.
//!
//! Starting the user's program takes far longer than solving a small board here. The planner
//! therefore examines many boards in order to pick the few that are most likely to expose a bug.

use std::cmp::Reverse;

use super::bugs::SimulatedBug;
use super::coverage::Coverage;
use super::shrink::{is_easy_to_trace, minimise, tracing_effort};
use crate::board::{Board, Tile, Transform};
use crate::generate::{Demand, Family, Generator, JUDGE_SIDE};
use crate::runtime::{Limits, Run, Work};
use crate::space::Search;

/// Whether `board` is so small that even a slow solution answers at once.
pub(super) fn is_small(board: &Board) -> bool {
    board.rows() <= 4
}

/// Generates test boards from a seed. The same seed always gives the same boards.
#[derive(Clone)]
pub(super) struct Planner {
    pub(super) random: Generator,
    /// The move limit of the programs that the boards are for.
    pub(super) moves: u32,
    /// The search that solves the candidate boards. This search has no time or memory limit, so a
    /// limit cannot change which boards are chosen.
    pub(super) solver: Search,
    /// The limits of the whole check. After the check is stopped, the planner returns incomplete
    /// results, which the caller must discard.
    run: Run,
}

impl Planner {
    pub(super) fn new(seed: u64, moves: u32, run: &Run) -> Self {
        let mut solver = Search::new().moves(moves);
        solver.limits = run.limits.quiet();
        solver.limits.memory = None;
        Self { random: Generator::new(seed), moves, solver, run: run.clone() }
    }

    /// Applies `generate` to each of `items` in parallel. Each call gets its own planner with its
    /// own seed, so the results do not depend on the number of threads.
    pub(super) fn map_seeded<T: Send, R: Send>(
        &mut self,
        items: impl Iterator<Item = T>,
        generate: impl Fn(&mut Self, T) -> R + Sync,
    ) -> Vec<R> {
        let jobs: Vec<_> = items.map(|item| (item, self.random.below(1 << 30) as u64)).collect();
        self.solver.limits.map(Work::WORTH_STARTING, jobs.into_iter(), |(item, seed)| {
            generate(&mut Self { random: Generator::new(seed), ..self.clone() }, item)
        })
    }

    /// Returns the remaining time and memory of the check, without its progress reporting.
    pub(super) fn limits_left(&self) -> Limits {
        let mut limits = self.run.limits_left();
        limits.observer = None;
        limits
    }

    /// Returns the extreme boards that the judge could give: the smallest and largest sizes and
    /// tiles, boards with a single tile, and boards on which nothing can move.
    pub(super) fn edge_cases(&mut self) -> Vec<Board> {
        let mut boards = vec![filled_board(1, 1), filled_board(1, 10)];
        boards.extend([(0, 0), (0, 1), (1, 0), (1, 1)].map(|cell| one_tile_board(2, cell)));
        boards.extend([2, 3, 4].map(|side| self.random.square(Family::Stuck, side)));
        for (side, exponent) in [(2, 1), (2, 10), (3, 1), (4, 10), (8, 10)] {
            boards.push(filled_board(side, exponent));
        }
        boards.push(one_tile_board(JUDGE_SIDE, (JUDGE_SIDE - 1, JUDGE_SIDE - 1)));
        boards.extend([filled_board(JUDGE_SIDE, 1), filled_board(JUDGE_SIDE, 10)]);
        for family in [Family::Stuck, Family::High, Family::Dense] {
            boards.push(self.random.square(family, JUDGE_SIDE));
        }
        boards
    }

    /// Searches for a board whose optimal path has exactly `moves` moves.
    pub(super) fn board_needing(
        &mut self,
        moves: u32,
        side: usize,
        family: Family,
    ) -> Option<Board> {
        let demand = Demand::new(moves, side, side).family(family).limits(self.limits_left());
        demand.find(&mut self.random).ok()
    }

    /// Searches for a 3x3 or 4x4 board whose optimal path has exactly `moves` moves.
    fn small_board_needing(&mut self, moves: u32) -> Option<Board> {
        // Few 3x3 boards need more than seven moves.
        self.board_needing(moves, if moves <= 7 { 3 } else { 4 }, Family::Mixed)
    }

    /// Returns small boards on which a search of `moves` moves gives a different answer than a
    /// search of one move fewer, or of one move more.
    pub(super) fn depth_boards(&mut self, moves: u32) -> Vec<Board> {
        let needed_moves = [moves, moves + 1, moves, moves + 1];
        needed_moves.into_iter().filter_map(|moves| self.small_board_needing(moves)).collect()
    }

    /// For each simulated bug whose `needs_own_board` is true, finds a small board that exposes the
    /// bug. Each board is changed by `transform` and then returned in all four rotations.
    pub(super) fn boards_for_mistakes(&mut self, transform: Transform) -> Vec<Board> {
        const ROTATIONS: [Transform; 4] =
            [Transform::Identity, Transform::Rotate90, Transform::Rotate180, Transform::Rotate270];
        let bugs = SimulatedBug::all().into_iter().filter(|bug| bug.needs_own_board());
        let mut boards = Vec::new();
        for board in self.map_seeded(bugs, Self::small_distinguishing_board).into_iter().flatten() {
            let board = board.transformed(transform);
            boards.extend(ROTATIONS.map(|rotation| board.transformed(rotation)));
        }
        boards
    }

    /// Returns a few boards that together expose the `Ordered` bugs, such as wrong visited sets and
    /// unsound pruning. The answer of such a bug depends on the order in which the program tries the
    /// four directions.
    pub(super) fn boards_for_ordered_bugs(&mut self) -> Vec<Board> {
        let mut bugs = SimulatedBug::all();
        bugs.retain(|bug| matches!(bug, SimulatedBug::Ordered(..)));
        let mut coverage = Coverage::new(bugs);
        std::iter::from_fn(|| coverage.next_board(self)).map(|(_, board)| board).collect()
    }

    /// Searches for a board on which `bug` gives a wrong answer, and shrinks that board.
    fn small_distinguishing_board(&mut self, bug: SimulatedBug) -> Option<Board> {
        /// The maximum number of boards to shrink. One board may shrink further than another.
        const MAX_BOARDS: usize = 8;
        let mut shrunk: Vec<Board> = Vec::new();
        while shrunk.len() < MAX_BOARDS && !shrunk.last().is_some_and(is_easy_to_trace) {
            let Some(board) = self.any_distinguishing_board(bug) else { break };
            shrunk.push(minimise(board, |board| self.exposes(board, bug)));
        }
        shrunk.into_iter().min_by_key(tracing_effort)
    }

    /// Searches for a random 3x3 or 4x4 board on which `bug` gives a wrong answer.
    pub(super) fn any_distinguishing_board(&mut self, bug: SimulatedBug) -> Option<Board> {
        /// The maximum number of boards to try. The rarest bugs show on one board in a few thousand.
        const MAX_TRIES: usize = 20_000;
        /// The number of 3x3 boards to try before any 4x4 board, which is harder for a user to trace.
        const TRIES_ON_3X3: usize = 500;
        // A wrong move limit shows only on a board that needs all its moves. Few random boards do,
        // so such a board is searched for directly.
        let needed_moves = match bug {
            SimulatedBug::TooFewMoves => Some(self.moves),
            SimulatedBug::TooManyMoves => Some(self.moves + 1),
            _ => None,
        };
        if let Some(moves) = needed_moves {
            return self.small_board_needing(moves).filter(|board| self.exposes(board, bug));
        }
        // A move limit of 2 or less gets fewer tries. With so few moves, a bug either shows on one of
        // the first boards or never shows.
        let max_tries = MAX_TRIES.min(TRIES_ON_3X3 << (2 * self.moves));
        for tries in 0..max_tries {
            self.run.check().ok()?;
            let side = if tries < TRIES_ON_3X3 || tries % 2 == 0 { 3 } else { 4 };
            let board = self.mergeable_board(side);
            if self.exposes(&board, bug) {
                return Some(board);
            }
        }
        None
    }

    /// Whether `bug` gives a wrong answer on `board`.
    fn exposes(&self, board: &Board, bug: SimulatedBug) -> bool {
        !self.bugs_exposed_by(board, &[bug]).is_empty()
    }

    /// Returns those of `bugs` that give a wrong answer on `board`.
    pub(super) fn bugs_exposed_by(
        &self,
        board: &Board,
        bugs: &[SimulatedBug],
    ) -> Vec<SimulatedBug> {
        let Ok(expected) = self.solver.max_tile(board) else { return Vec::new() };
        let is_wrong = |bug: &SimulatedBug| {
            self.run.check().is_ok()
                && bug.answer(board, self.moves, expected, &self.solver) != expected
        };
        bugs.iter().copied().filter(is_wrong).collect()
    }

    /// Returns a random board whose tiles come from only three to five consecutive values, so that many
    /// tiles can merge. The lowest of these values is 64 on a quarter of the boards, and 2 on the rest.
    pub(super) fn mergeable_board(&mut self, side: usize) -> Board {
        let lowest_exponent = if self.random.below(4) == 0 { 6 } else { 1 };
        let percent_filled = [60, 85, 100][self.random.below(3)];
        let highest_exponent = lowest_exponent + 2 + self.random.below(3) as u8;
        let exponents = lowest_exponent..=highest_exponent;
        let board =
            Board::from_tiles(side, self.random.scatter(side * side, percent_filled, exponents));
        // The judge never gives an empty board.
        if board.sum() == 0 { self.mergeable_board(side) } else { board }
    }

    /// Returns `count` random boards on which any kind of mistake is likely to change the answer.
    /// If `allow_large` is set, a few of the boards are larger than 5x5.
    pub(super) fn hard_random_boards(&mut self, count: usize, allow_large: bool) -> Vec<Board> {
        self.map_seeded(0..count, |planner, number| {
            let side = planner.random_side(allow_large);
            planner.hard_random_board(side, number % 2 == 0)
        })
    }

    /// Chooses the side of a random board. Large boards are rare, because even a good solution can
    /// need most of a second for one. They are rarer still when the search is deep.
    fn random_side(&mut self, allow_large: bool) -> usize {
        let (percent_above_10, percent_above_5) = if self.moves <= 7 { (3, 15) } else { (1, 6) };
        match self.random.below(100) {
            roll if allow_large && roll < percent_above_10 => {
                11 + self.random.below(JUDGE_SIDE - 10)
            }
            roll if allow_large && roll < percent_above_5 => 6 + self.random.below(5),
            _ => [3, 3, 3, 4, 4, 4, 4, 5][self.random.below(8)],
        }
    }

    /// Generates several random boards, and returns the one on which a mistake is most likely to
    /// change the answer.
    ///
    /// Most boards hide a mistake, because many different paths reach the answer. This function prefers
    /// a board whose optimal paths are long and few. On such a board, a program that misses a merge
    /// prints too low an answer.
    ///
    /// If `catch_too_high` is set, another preference comes first: the answer should grow with one more
    /// move. On such a board, a program that merges too eagerly prints too high an answer.
    fn hard_random_board(&mut self, side: usize, catch_too_high: bool) -> Board {
        let choices = if side <= 5 { 24 } else { 3 };
        let mut boards = Vec::new();
        for choice in 0..choices {
            boards.push(if choice % 3 == 0 {
                self.random.square(Family::Mixed, side)
            } else {
                self.mergeable_board(side)
            });
        }
        let deeper_solver = self.solver.clone().moves(self.moves + 1);
        let hardness = |board: &Board| {
            let solution = self.solver.solve_all(board, 0);
            let grows_with_extra_move = catch_too_high
                && deeper_solver
                    .max_tile(board)
                    .is_ok_and(|tile| tile > solution.replay.max_tile());
            let optimal_paths = solution.all.map(|all| all.path_count);
            (grows_with_extra_move, solution.replay.path().len(), Reverse(optimal_paths))
        };
        boards.into_iter().max_by_key(hardness).expect("at least three boards were generated")
    }
}

/// Returns a square board with the tile 2^`exponent` in every cell.
fn filled_board(side: usize, exponent: u8) -> Board {
    Board::from_fn(side, side, |_| Tile::power(exponent))
}

/// Returns a square board whose only tile is a 2 at `position`.
fn one_tile_board(side: usize, position: (usize, usize)) -> Board {
    Board::from_fn(side, side, |cell| if cell == position { Tile::power(1) } else { Tile::EMPTY })
}
