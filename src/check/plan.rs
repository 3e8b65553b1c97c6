//! Choosing the boards to try. Starting a program is the costly step, so thought here is cheap.

use std::cmp::Reverse;

use super::bugs::SimulatedBug;
use super::shrink::{is_easy_to_trace, minimise, tracing_effort};
use crate::board::{Board, Tile, Transform};
use crate::generate::{Demand, Family, Generator, JUDGE_SIDE};
use crate::runtime::{Limits, Run, Work};
use crate::space::Search;

/// Whether even a slow solution answers at once.
pub(super) fn is_small(board: &Board) -> bool {
    board.rows() <= 4
}

/// A source of boards for solutions of so many moves.
#[derive(Clone)]
pub(super) struct Planner {
    pub(super) random: Generator,
    pub(super) moves: u32,
    /// Answers for small boards. No limit ends it, so none can change what is planned.
    pub(super) solver: Search,
    /// Once this is stopped, what is planned is cut short and must not be used.
    run: Run,
}

impl Planner {
    pub(super) fn new(seed: u64, moves: u32, run: &Run) -> Self {
        let mut solver = Search::new().moves(moves);
        solver.limits = run.limits.quiet();
        solver.limits.memory = None;
        Self { random: Generator::new(seed), moves, solver, run: run.clone() }
    }

    /// What `make` gives for each of `items`. Each has a generator of its own, so that the threads
    /// make no difference.
    pub(super) fn map_seeded<T: Send, R: Send>(
        &mut self,
        items: impl Iterator<Item = T>,
        make: impl Fn(&mut Self, T) -> R + Sync,
    ) -> Vec<R> {
        let jobs: Vec<_> = items.map(|item| (item, self.random.below(1 << 30) as u64)).collect();
        self.solver.limits.map(Work::WORTH_STARTING, jobs.into_iter(), |(item, seed)| {
            make(&mut Self { random: Generator::new(seed), ..self.clone() }, item)
        })
    }

    /// The extremes of the judge's rules, small before large.
    pub(super) fn edge_cases(&mut self) -> Vec<Board> {
        let full = |side, exponent| Board::from_fn(side, side, |_| Tile::power(exponent));
        let one_tile = |side, at| {
            Board::from_fn(side, side, |cell| if cell == at { Tile::power(1) } else { Tile::EMPTY })
        };
        let mut boards = vec![full(1, 1), full(1, 10)];
        boards.extend([(0, 0), (0, 1), (1, 0), (1, 1)].map(|at| one_tile(2, at)));
        boards.extend([2, 3, 4].map(|side| self.random.square(Family::Stuck, side)));
        boards.extend(
            [(2, 1), (2, 10), (3, 1), (4, 10), (8, 10)]
                .map(|(side, exponent)| full(side, exponent)),
        );
        boards.extend([
            one_tile(JUDGE_SIDE, (JUDGE_SIDE - 1, JUDGE_SIDE - 1)),
            full(JUDGE_SIDE, 1),
            full(JUDGE_SIDE, 10),
        ]);
        boards.extend(
            [Family::Stuck, Family::High, Family::Dense]
                .map(|family| self.random.square(family, JUDGE_SIDE)),
        );
        boards
    }

    /// What remains of the limits, for a part of the work that reports nothing.
    pub(super) fn limits_left(&self) -> Limits {
        let mut limits = self.run.limits_left();
        limits.observer = None;
        limits
    }

    /// A board whose answer needs so many moves, if one is found.
    pub(super) fn demanding(&mut self, moves: u32, side: usize, family: Family) -> Option<Board> {
        let mut demand = Demand::new(moves, side, side).family(family);
        demand.limits = self.limits_left();
        demand.find(&mut self.random).ok()
    }

    fn small_demanding(&mut self, moves: u32) -> Option<Board> {
        // Few 3x3 boards need more than seven moves.
        self.demanding(moves, if moves <= 7 { 3 } else { 4 }, Family::Mixed)
    }

    /// Small boards that tell a search of so many `moves` from a shallower and a deeper one.
    pub(super) fn depth_boards(&mut self, moves: u32) -> Vec<Board> {
        [moves, moves + 1]
            .repeat(2)
            .into_iter()
            .filter_map(|moves| self.small_demanding(moves))
            .collect()
    }

    /// For each known mistake, a small board on which it shows, in four orientations.
    pub(super) fn distinguishing_boards(&mut self, mirrored: bool) -> Vec<Board> {
        let boards = self
            .map_seeded(SimulatedBug::representatives(), Self::small_distinguishing_board)
            .into_iter()
            .flatten();
        let mirror = if mirrored { Transform::Transpose } else { Transform::Identity };
        boards.flat_map(|board| rotations(&board.transformed(mirror))).collect()
    }

    /// The simplest board that is found on which `model` gives a wrong answer.
    pub(super) fn small_distinguishing_board(&mut self, bug: SimulatedBug) -> Option<Board> {
        /// Shrinking one board can stall, where another would go further.
        const MOST_FINDS: usize = 8;
        let mut found: Vec<Board> = Vec::new();
        while found.len() < MOST_FINDS && !found.last().is_some_and(is_easy_to_trace) {
            let Some(board) = self.any_distinguishing_board(bug) else { break };
            found.push(minimise(board, |board| self.exposes(bug, board)));
        }
        found.into_iter().min_by_key(tracing_effort)
    }

    fn exposes(&self, bug: SimulatedBug, board: &Board) -> bool {
        self.solver
            .max_tile(board)
            .is_ok_and(|expected| bug.answer(board, self.moves, expected, &self.solver) != expected)
    }

    /// A small random board on which `model` gives a wrong answer, if one is found.
    pub(super) fn any_distinguishing_board(&mut self, bug: SimulatedBug) -> Option<Board> {
        /// The rarest mistakes show on one small board in several thousand.
        const MOST_TRIES: usize = 20_000;
        /// Larger boards are slower to judge and harder to read, so they come only after so many.
        const TINY_TRIES: usize = 500;
        // Few random boards need a given number of moves, so those are searched for.
        let needed = match bug {
            SimulatedBug::TooFewMoves => Some(self.moves),
            SimulatedBug::TooManyMoves => Some(self.moves + 1),
            _ => None,
        };
        if let Some(moves) = needed {
            return self.small_demanding(moves).filter(|board| self.exposes(bug, board));
        }
        // With a move or two, a mistake either shows soon or makes no difference.
        for tries in 0..MOST_TRIES.min(TINY_TRIES << (2 * self.moves)) {
            self.run.check().ok()?;
            let board =
                self.mergeable_board(if tries < TINY_TRIES || tries % 2 == 0 { 3 } else { 4 });
            if self.exposes(bug, &board) {
                return Some(board);
            }
        }
        None
    }

    /// A board with few enough values that much can merge. One in four has large tiles.
    pub(super) fn mergeable_board(&mut self, side: usize) -> Board {
        let lowest = if self.random.below(4) == 0 { 6 } else { 1 };
        let percent = [60, 85, 100][self.random.below(3)];
        let highest = lowest + 2 + self.random.below(3) as u8;
        let board =
            Board::from_tiles(side, self.random.scatter(side * side, percent, lowest..=highest));
        if board.sum() == 0 { self.mergeable_board(side) } else { board }
    }

    /// Random boards on which a mistake of any kind is likely to change the answer. With
    /// `any_size`, a few are large.
    pub(super) fn hard_random_boards(&mut self, count: usize, any_size: bool) -> Vec<Board> {
        self.map_seeded(0..count, |planner, number| {
            let side = planner.side(any_size);
            planner.hard_random_board(side, number % 2 == 0)
        })
    }

    /// Even a good solution needs a good part of a second for a large board in a deep search, and
    /// a script does at any depth.
    fn side(&mut self, any_size: bool) -> usize {
        let (large, medium) = if self.moves <= 7 { (3, 15) } else { (1, 6) };
        match self.random.below(100) {
            roll if any_size && roll < large => 11 + self.random.below(JUDGE_SIDE - 10),
            roll if any_size && roll < medium => 6 + self.random.below(5),
            _ => [3, 3, 3, 4, 4, 4, 4, 5][self.random.below(8)],
        }
    }

    /// On most boards, many paths reach the answer and more moves would gain nothing, which hides
    /// a mistake. Of several boards this takes the one with the longest path and the fewest such
    /// paths, so that a program that loses a merge falls short. Or, if `tempting`, it prefers one
    /// that is a move short of more, so that a program that gains a merge overshoots.
    fn hard_random_board(&mut self, side: usize, tempting: bool) -> Board {
        let choices = if side <= 5 { 24 } else { 3 };
        let boards: Vec<_> = (0..choices)
            .map(|choice| {
                if choice % 3 == 0 {
                    self.random.square(Family::Mixed, side)
                } else {
                    self.mergeable_board(side)
                }
            })
            .collect();
        let deeper = self.solver.clone().moves(self.moves + 1);
        let hardness = |board: &Board| {
            let solution = self.solver.solve_all(board, 0);
            let tempts = tempting
                && deeper.max_tile(board).is_ok_and(|tile| tile > solution.replay.max_tile());
            (tempts, solution.replay.path().len(), Reverse(solution.all.map(|all| all.path_count)))
        };
        boards.into_iter().max_by_key(hardness).expect("there are choices")
    }
}

pub(super) fn rotations(board: &Board) -> [Board; 4] {
    [Transform::Identity, Transform::Rotate90, Transform::Rotate180, Transform::Rotate270]
        .map(|turn| board.transformed(turn))
}
