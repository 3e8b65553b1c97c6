//! Tests for a judge: few boards, on which every known mistake fails.

use std::cmp::Reverse;

use super::bugs::SimulatedBug;
use super::error::{CheckError, MAX_MOVES};
use super::plan::{self, Planner};
use crate::board::{Board, Tile, Transform};
use crate::generate::{Family, JUDGE_SIDE};
use crate::runtime::{Progress, Run, Stage, Stop, Work};
use crate::space::{Depth, Search};

/// Judges take about so many.
const MOST_CASES: usize = 60;

/// A test for a judge.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Case {
    /// Its number and what it is for, such as `23-merges-twice`.
    pub name: String,
    /// The input.
    pub board: Board,
    /// The right answer.
    pub answer: Tile,
}

impl Search {
    /// At most 60 tests for solutions of this many moves: the edge cases, boards on which every
    /// form of every known mistake fails, and for unknown mistakes, boards with few optimal paths.
    ///
    /// # Errors
    /// If there are more moves than [`Check::MAX_MOVES`](super::Check::MAX_MOVES), or a limit is
    /// reached. A limit never changes the tests.
    pub fn suite(&self, seed: u64) -> Result<Vec<Case>, CheckError> {
        let Depth::Moves(moves @ ..=MAX_MOVES) = self.moves else {
            return Err(CheckError::TooManyMoves);
        };
        let run = Run::start(&self.limits);
        let planner = Planner::new(seed, moves, &run);
        let mut suite = Suite { planner, run, cases: Vec::new(), unexposed: SimulatedBug::all() };
        suite.fill().map_err(|stopped| CheckError::Stopped { stopped, runs: 0 })?;
        Ok(suite.cases)
    }
}

struct Suite {
    planner: Planner,
    run: Run,
    cases: Vec<Case>,
    /// The models that pass every small case so far. Large boards are too slow to try them on.
    unexposed: Vec<SimulatedBug>,
}

impl Suite {
    fn fill(&mut self) -> Result<(), Stop> {
        /// Of so many boards for a model, in every orientation, the one that exposes most is taken.
        const CHOICES: usize = 4;
        for board in self.planner.edge_cases() {
            self.add("edge", board)?;
        }
        while let Some(&bug) = self.unexposed.first().filter(|_| self.cases.len() < MOST_CASES) {
            let found = self
                .planner
                .map_seeded([bug; CHOICES].into_iter(), Planner::small_distinguishing_board);
            let found: Vec<_> = found.iter().flatten().flat_map(plan::rotations).collect();
            let mirrored = found.iter().map(|board| board.transformed(Transform::Transpose));
            let boards: Vec<_> = found.iter().cloned().chain(mirrored).collect();
            let exposed = self
                .run
                .limits
                .map(Work::WORTH_STARTING, boards.iter(), |board| self.exposed_by(board));
            self.run.check()?;
            let telling =
                boards.into_iter().zip(exposed).filter(|(_, exposed)| exposed.contains(&bug));
            match telling.min_by_key(|(_, exposed)| Reverse(exposed.len())) {
                Some((board, _)) => {
                    self.add(&bug.mistake().to_string().replace('_', "-"), board)?
                }
                // With so few moves it is no mistake.
                None => _ = self.unexposed.remove(0),
            }
        }
        let sides = [JUDGE_SIDE, 4, 5, JUDGE_SIDE, 7, 10, JUDGE_SIDE - 1, 6, 13];
        for side in sides.into_iter().cycle().take(MOST_CASES - self.cases.len()) {
            let board = self.hard_board(side)?;
            self.add("hard", board)?;
        }
        self.run.check()
    }

    fn exposed_by(&self, board: &Board) -> Vec<SimulatedBug> {
        let Planner { solver, moves, .. } = &self.planner;
        let Ok(answer) = solver.max_tile(board) else { return Vec::new() };
        let fails = |bug: &SimulatedBug| {
            self.run.check().is_ok() && bug.answer(board, *moves, answer, solver) != answer
        };
        self.unexposed.iter().copied().filter(fails).collect()
    }

    fn add(&mut self, purpose: &str, board: Board) -> Result<(), Stop> {
        self.run.check()?;
        let answer = self.limited().max_tile(&board).map_err(|unproven| unproven.stopped)?;
        if plan::is_small(&board) {
            let exposed = self.exposed_by(&board);
            self.unexposed.retain(|bug| !exposed.contains(bug));
        }
        self.cases.push(Case {
            name: format!("{:02}-{purpose}", self.cases.len() + 1),
            board,
            answer,
        });
        self.run.report(|| Progress::of(Stage::Trying, self.cases.len(), MOST_CASES));
        Ok(())
    }

    /// A board that needs every move, and has so few ways to its answer that any slip loses them.
    fn hard_board(&mut self, side: usize) -> Result<Board, Stop> {
        /// The fewest paths among so many boards is nearly always a handful.
        const CHOICES: usize = 12;
        let planner = &mut self.planner;
        let family =
            [Family::Dense, Family::Low, Family::Half, Family::Runs][planner.random.below(4)];
        let boards: Vec<_> =
            (0..CHOICES).map_while(|_| planner.demanding(planner.moves, side, family)).collect();
        let mut fewest = None;
        for board in boards {
            let solution = self.limited().solve_all(&board, 0);
            solution.stopped.map_or(Ok(()), Err)?;
            let paths = solution.all.map(|all| all.path_count);
            if fewest.as_ref().is_none_or(|(least, _)| paths < *least) {
                fewest = Some((paths, board));
            }
        }
        Ok(fewest.map_or_else(|| self.planner.random.square(family, side), |(_, board)| board))
    }

    /// A search for boards that may be large.
    fn limited(&self) -> Search {
        let mut search = self.planner.solver.clone();
        search.limits = self.planner.limits_left();
        search
    }
}
