//! The value of a position, and of each of its moves.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::layers::Store;
use super::rules::{Job, Rules};
use super::table::Table;
use super::{Game, GameError, Goal, Start};
use crate::board::{Board, Move};
use crate::runtime::{Run, Stop, completion};
use crate::space::Depth;

/// More bytes than any disk holds.
const ANY_DISK: u64 = 1 << 46;

/// What the best play is worth.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Odds {
    /// What it makes the most of.
    pub goal: Goal,
    /// How far the values look ahead. If the work was stopped, this is as far as it got.
    pub moves: Depth,
    /// Why the work ended early, if it did.
    #[serde(flatten, with = "completion")]
    pub stopped: Option<Stop>,
    /// The value of the start. There is none if a whole game was stopped.
    pub value: Option<f64>,
    /// The first of the best moves from a position, if any is allowed.
    pub best: Option<Move>,
    /// The value of each move from a position; `None` if it is not allowed.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub options: BTreeMap<Move, Option<f64>>,
    /// With a table: whether it was finished already and held the answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from_table: Option<bool>,
    /// Whether a finished table lacked the start, which was then solved in memory.
    #[serde(skip)]
    pub is_outside_table: bool,
}

/// A state's value, and each move's if it is allowed.
#[derive(Clone, Copy)]
pub(super) struct Rating {
    pub(super) value: f64,
    pub(super) options: [Option<f64>; 4],
}

impl Rating {
    /// Moves that are equally good may differ in their last bits, by the order of their sums.
    pub(super) fn best(&self) -> Option<Move> {
        let top = self.options.into_iter().flatten().fold(0.0, f64::max);
        Move::ALL.into_iter().find(|&direction| {
            self.options[direction as usize].is_some_and(|value| value >= top * (1.0 - 1e-13))
        })
    }
}

/// Merging two tiles raises this by the tile that they make, which is the game's score.
fn points(board: &Board) -> u64 {
    board.tiles().iter().map(|tile| tile.value() * u64::from(tile.rank())).sum()
}

impl Rules {
    /// Rates a state with `left` moves to make. There is no rating if `value` lacks an afterstate.
    pub(super) fn rate<E>(
        &self,
        state: &Board,
        left: u32,
        mut value: impl FnMut(&Board) -> Result<Option<f64>, E>,
    ) -> Result<Option<Rating>, E> {
        let mut options = [None; 4];
        for direction in Move::ALL.into_iter().filter(|_| left > 0) {
            let Some(after) = self.after(state, direction) else { continue };
            let gain =
                if self.game.goal == Goal::Score { points(&after) - points(state) } else { 0 };
            let Some(later) = (if self.is_at_limit(&after) { Some(1.0) } else { value(&after)? })
            else {
                return Ok(None);
            };
            options[direction as usize] = Some(later + gain as f64);
        }
        let is_won = self.is_at_limit(state) || (left == 0 && self.game.goal == Goal::Survive);
        let value = if is_won { 1.0 } else { options.into_iter().flatten().fold(0.0, f64::max) };
        Ok(Some(Rating { value, options }))
    }

    /// The odds of the start, if `value` has every afterstate that it asks for, with its layer.
    fn odds<E>(
        &self,
        moves: Depth,
        mut value: impl FnMut(usize, &Board) -> Result<Option<f64>, E>,
    ) -> Result<Option<Odds>, E> {
        let (mut odds, mut sum, mut chances) = (Odds { moves, ..self.unknown_odds() }, 0.0, 0.0);
        for (board, chance) in &self.openings {
            let layer = self.layer_of_opening(board);
            let Some(rating) =
                self.rate(board, moves.left_after(0), |after| value(layer, after))?
            else {
                return Ok(None);
            };
            (sum, chances) = (sum + chance * rating.value, chances + chance);
            if let Start::Position(_) = self.start {
                (odds.best, odds.options) =
                    (rating.best(), Move::ALL.into_iter().zip(rating.options).collect());
            }
        }
        // The chances add up to 1 but for rounding, which would make a certainty less than certain.
        Ok(Some(Odds { value: Some(sum / chances), ..odds }))
    }

    fn unknown_odds(&self) -> Odds {
        let Game { goal, moves, .. } = self.game;
        Odds {
            goal,
            moves,
            stopped: None,
            value: None,
            best: None,
            options: BTreeMap::new(),
            from_table: None,
            is_outside_table: false,
        }
    }

    fn odds_in_memory(&self, run: &Run) -> Result<Odds, GameError> {
        const OPENING_LAYERS: usize = 3;
        let solved = self.solve(run, if self.openings.len() > 1 { OPENING_LAYERS } else { 1 })?;
        let odds = self.odds(solved.moves, |layer, board| {
            Ok::<_, GameError>(solved.value(self, layer, board))
        })?;
        Ok(Odds { stopped: solved.stopped, ..odds.expect("the openings were explored") })
    }

    fn odds_from_table(&self, run: &Run, mut table: Table) -> Result<Odds, GameError> {
        let was_finished = table.is_finished(self);
        if !was_finished {
            table.build(|table| {
                self.explore(run, table, usize::MAX, |tallies| {
                    self.check_reach(tallies, || ANY_DISK)
                })?;
                let layers = table.tallies().len();
                self.evaluate(run, table, layers, 0).map(drop)
            })?;
        }
        let value = |_, board: &Board| {
            self.canonical(board).map_or(Ok(None), |packed| table.look_up(board.sum(), packed))
        };
        Ok(match self.odds(Depth::All, value)? {
            Some(odds) => Odds { from_table: Some(was_finished), ..odds },
            None => Odds {
                from_table: Some(false),
                is_outside_table: true,
                ..self.odds_in_memory(run)?
            },
        })
    }
}

impl Game {
    /// The exact value of `start` under the best play, and of each of its moves.
    ///
    /// If a limit stops a number of moves, the result is exact for the most that were finished.
    ///
    /// # Errors
    /// If the settings make no sense, a tile outgrows its cell, the game is plainly out of reach, or
    /// the table cannot be used.
    pub fn odds(&self, start: &Start) -> Result<Odds, GameError> {
        let (rules, run) = (Rules::new(self, Job::Odds, start)?, Run::start(&self.limits));
        let odds = match &self.table {
            Some(folder) => {
                rules.check_reach(&[], || ANY_DISK)?;
                rules.odds_from_table(&run, Table::open(folder, &rules)?)
            }
            None => rules.odds_in_memory(&run),
        };
        match odds {
            Err(GameError::Stopped(stop)) => {
                Ok(Odds { stopped: Some(stop), ..rules.unknown_odds() })
            }
            odds => odds,
        }
    }
}
