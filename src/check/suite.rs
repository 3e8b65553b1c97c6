//! Generates test cases for a judge: a few boards on which every simulated bug fails.

use super::bugs::SimulatedBug;
use super::coverage::Coverage;
use super::error::{CheckError, MAX_MOVES};
use super::plan::{self, Planner};
use crate::board::{Board, Tile};
use crate::generate::{Family, JUDGE_SIDE};
use crate::runtime::{Progress, Run, Stage, Stop};
use crate::space::{Depth, Search};

/// The number of test cases in a suite. Online judges typically accept about this many.
const SUITE_SIZE: usize = 60;

/// One test case for a judge.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Case {
    /// The number and the purpose of the test case, such as `23-merges-twice`.
    pub name: String,
    /// The board that the program gets as its input.
    pub board: Board,
    /// The right answer for the board.
    pub answer: Tile,
}

impl Search {
    /// Generates at most 60 test cases for a program that solves the puzzle. The answers use the move
    /// limit of this search.
    ///
    /// The suite starts with edge cases. Then come boards that expose the known mistakes, wrong
    /// visited sets and unsound pruning. The remaining boards make their largest tile only on the last
    /// allowed move, and only by a few paths. So they are likely to expose other mistakes.
    ///
    /// # Errors
    /// Fails if the move limit exceeds [`Check::MAX_MOVES`](super::Check::MAX_MOVES), or if a limit
    /// on time or memory is reached. Such a limit never changes which test cases are generated.
    pub fn suite(&self, seed: u64) -> Result<Vec<Case>, CheckError> {
        let Depth::Moves(moves @ ..=MAX_MOVES) = self.moves else {
            return Err(CheckError::TooManyMoves);
        };
        let run = Run::start(&self.limits);
        let planner = Planner::new(seed, moves, &run);
        let mut suite = Suite { planner, run, cases: Vec::new() };
        suite.fill().map_err(|stopped| CheckError::Stopped { stopped, runs: 0 })?;
        Ok(suite.cases)
    }
}

/// A suite that is being generated.
struct Suite {
    planner: Planner,
    run: Run,
    cases: Vec<Case>,
}

impl Suite {
    fn fill(&mut self) -> Result<(), Stop> {
        let mut coverage = Coverage::new(SimulatedBug::all());
        for board in self.planner.edge_cases() {
            // Simulating every bug on a large board would take too long.
            if plan::is_small(&board) {
                coverage.record(&self.planner, &board);
            }
            self.add("edge", board)?;
        }
        while self.cases.len() < SUITE_SIZE
            && let Some((bug, board)) = coverage.next_board(&mut self.planner)
        {
            self.add(&bug.case_name(), board)?;
        }
        let sides = [JUDGE_SIDE, 4, 5, JUDGE_SIDE, 7, 10, JUDGE_SIDE - 1, 6, 13];
        for side in sides.into_iter().cycle().take(SUITE_SIZE - self.cases.len()) {
            let board = self.hard_board(side)?;
            self.add("hard", board)?;
        }
        self.run.check()
    }

    /// Solves `board` and adds it as the next test case. `purpose` becomes part of the name.
    fn add(&mut self, purpose: &str, board: Board) -> Result<(), Stop> {
        self.run.check()?;
        let answer = self.limited_solver().max_tile(&board).map_err(|unproven| unproven.stopped)?;
        let name = format!("{:02}-{purpose}", self.cases.len() + 1);
        self.cases.push(Case { name, board, answer });
        self.run.report(|| Progress::of(Stage::Trying, self.cases.len(), SUITE_SIZE));
        Ok(())
    }

    /// Returns a board whose answer needs every move and has very few optimal paths. A program
    /// that misses those few paths prints an answer that is too low.
    fn hard_board(&mut self, side: usize) -> Result<Board, Stop> {
        /// The number of boards to compare. The best of twelve nearly always has only a few paths.
        const CHOICES: usize = 12;
        let planner = &mut self.planner;
        let families = [Family::Dense, Family::Low, Family::Half, Family::Runs];
        let family = families[planner.random.below(families.len())];
        let boards: Vec<_> = (0..CHOICES)
            .map_while(|_| planner.board_needing(planner.moves, side, family))
            .collect();
        let mut choices = Vec::new();
        for board in boards {
            let solution = self.limited_solver().solve_all(&board, 0);
            if let Some(stop) = solution.stopped {
                return Err(stop);
            }
            choices.push((solution.all.map(|all| all.path_count), board));
        }
        Ok(match choices.into_iter().min_by(|first, second| first.0.cmp(&second.0)) {
            Some((_, board)) => board,
            None => self.planner.random.square(family, side),
        })
    }

    /// Returns a solver that obeys the limits on time and memory, which a large board can reach.
    fn limited_solver(&self) -> Search {
        let mut solver = self.planner.solver.clone();
        solver.limits = self.planner.limits_left();
        solver
    }
}
