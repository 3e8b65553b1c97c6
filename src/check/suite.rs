//! Tests for a judge: few boards, on which every known mistake fails.

use std::cmp::Reverse;

use super::models::Model;
use super::{Check, CheckError, plan};
use crate::board::{Board, Tile, Transform};
use crate::generate::{Demand, Family, Generator, JUDGE_SIDE};
use crate::runtime::{Limits, Stop};
use crate::space::Search;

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

/// At most 60 tests for solutions of so many `moves`: the edge cases, boards on which every form of
/// every known mistake fails, and for unknown mistakes, boards that have few optimal paths.
///
/// # Errors
/// If there are more moves than [`Check::MAX_MOVES`], or a limit is reached.
pub fn suite(moves: u32, seed: u64, limits: &Limits) -> Result<Vec<Case>, CheckError> {
    if moves > Check::MAX_MOVES {
        return Err(CheckError::TooManyMoves);
    }
    let oracle = Search::new().moves(moves).limits(limits.clone());
    let mut suite = Suite {
        oracle,
        moves,
        random: Generator::new(seed),
        cases: Vec::new(),
        unexposed: Model::all(),
    };
    suite.fill().map_err(|stopped| CheckError::Stopped { stopped, runs: 0 })?;
    Ok(suite.cases)
}

struct Suite {
    oracle: Search,
    moves: u32,
    random: Generator,
    cases: Vec<Case>,
    /// The models that pass every small case so far. Large boards are too slow to try them on.
    unexposed: Vec<Model>,
}

impl Suite {
    fn fill(&mut self) -> Result<(), Stop> {
        for board in plan::edge_cases(&mut self.random) {
            self.add("edge", board)?;
        }
        while let Some(&model) = self.unexposed.first().filter(|_| self.cases.len() < MOST_CASES) {
            let telling = |seed| plan::telling(model, false, seed, self.moves, &self.oracle);
            let seeds: Vec<_> = (0..4).map(|_| self.random.below(1 << 30) as u64).collect();
            let found = self.oracle.limits.map(seeds.into_iter(), telling).concat();
            let mirrored = found.iter().map(|board| board.transformed(Transform::Transpose));
            let boards: Vec<_> = found.iter().cloned().chain(mirrored).collect();
            let exposed = self.oracle.limits.map(boards.iter(), |board| self.exposed_by(board));
            let best =
                boards.into_iter().zip(exposed).filter(|(_, exposed)| exposed.contains(&model));
            match best.min_by_key(|(_, exposed)| Reverse(exposed.len())) {
                Some((board, _)) => {
                    self.add(&model.mistake().to_string().replace('_', "-"), board)?
                }
                // With so few moves it is no mistake.
                None => _ = self.unexposed.remove(0),
            }
        }
        let sides = [JUDGE_SIDE, 4, 5, JUDGE_SIDE, 7, 10, JUDGE_SIDE - 1, 6, 13];
        for side in sides.into_iter().cycle().take(MOST_CASES - self.cases.len()) {
            let board = self.delicate(side);
            self.add("hard", board)?;
        }
        Ok(())
    }

    fn exposed_by(&self, board: &Board) -> Vec<Model> {
        let Ok(answer) = self.oracle.max_tile(board) else { return Vec::new() };
        let fails = |model: &Model| model.answer(board, self.moves, answer, &self.oracle) != answer;
        self.unexposed.iter().copied().filter(fails).collect()
    }

    fn add(&mut self, purpose: &str, board: Board) -> Result<(), Stop> {
        let answer = self.oracle.max_tile(&board).map_err(|unproven| unproven.stopped)?;
        if board.rows() <= 4 {
            let exposed = self.exposed_by(&board);
            self.unexposed.retain(|model| !exposed.contains(model));
        }
        self.cases.push(Case {
            name: format!("{:02}-{purpose}", self.cases.len() + 1),
            board,
            answer,
        });
        Ok(())
    }

    /// A board that needs every move, and has so few ways to its answer that any slip loses them.
    fn delicate(&mut self, side: usize) -> Board {
        const CHOICES: usize = 12;
        let family = [Family::Dense, Family::Low, Family::Half, Family::Runs][self.random.below(4)];
        let demand =
            Demand::new(self.moves, side, side).family(family).limits(self.oracle.limits.clone());
        let boards: Vec<_> =
            (0..CHOICES).map_while(|_| demand.find(&mut self.random).ok()).collect();
        let paths = |board: &Board| self.oracle.solve_all(board, 0).all.map(|all| all.path_count);
        boards.into_iter().min_by_key(paths).unwrap_or_else(|| self.random.square(family, side))
    }
}
