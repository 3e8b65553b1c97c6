//! The odds of one position after another, solving each game only once.

use super::error::GameError;
use super::odds::Odds;
use super::rules::Rules;
use super::settings::{Game, Start};
use super::solve::Keep;
use super::solved::SolvedGame;
use super::terms::{Job, Terms};
use crate::board::Board;
use crate::runtime::{Run, Stop};
use crate::space::Depth;

/// Rates positions as they come. It keeps its table open, and the last whole game that it solved.
#[derive(Debug)]
pub struct Adviser {
    pub(super) game: Game,
    table: Option<SolvedGame>,
    solved: Option<SolvedGame>,
    keep: bool,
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
        self.forgetful_adviser().odds(start)
    }

    /// Returns an adviser that keeps no solved game in memory from one position to the next.
    pub(super) fn forgetful_adviser(&self) -> Adviser {
        Adviser { keep: false, ..self.adviser() }
    }

    /// An adviser for positions that come one at a time. The limits apply to each afresh.
    pub fn adviser(&self) -> Adviser {
        Adviser { game: self.clone(), table: None, solved: None, keep: true }
    }
}

impl Adviser {
    /// As [`Game::odds`].
    ///
    /// # Errors
    /// As [`Game::odds`]. The adviser can go on after one.
    pub fn odds(&mut self, start: &Start) -> Result<Odds, GameError> {
        let run = Run::start(&self.game.limits);
        let odds = self
            .look_up(start, &run)
            .and_then(|odds| odds.map_or_else(|| self.solve(start, &run), Ok));
        self.or_unknown(odds, start)
    }

    /// A limit is part of the result, and no error.
    pub(super) fn or_unknown(
        &self,
        odds: Result<Odds, GameError>,
        start: &Start,
    ) -> Result<Odds, GameError> {
        let Err(GameError::Stopped(stop)) = odds else { return odds };
        let goal = self.table.as_ref().map(SolvedGame::goal).or(self.game.goal);
        Ok(Odds::unknown(goal.unwrap_or_default(), self.game.depth(start), Some(stop)))
    }

    /// The odds in the table, if there is one and it has them. The first start opens or builds it.
    pub(super) fn look_up(&mut self, start: &Start, run: &Run) -> Result<Option<Odds>, GameError> {
        self.game.check_ones(start)?;
        let mut was_finished = true;
        if self.table.is_none()
            && let Some((table, was)) = self.game.solve_in_table(start, run)?
        {
            self.table = Some(table);
            was_finished = was;
        }
        let Some(table) = &self.table else { return Ok(None) };
        Ok(table.odds_of(start)?.map(|odds| Odds { from_table: Some(was_finished), ..odds }))
    }

    /// Returns whether a table is open and holds `position`.
    pub(super) fn is_in_table(&self, position: &Board) -> bool {
        self.table.as_ref().is_some_and(|table| matches!(table.odds(position), Ok(Some(_))))
    }

    /// The terms of a game from `start`. With a table they are its own, turned as the start is.
    pub(super) fn terms(&self, start: &Start) -> Result<Terms, GameError> {
        let Some((table, folder)) = self.table.as_ref().zip(self.game.table.as_ref()) else {
            return self.game.terms(Job::Odds, start);
        };
        self.game.check(Job::Odds, start)?;
        table.rules.terms.oriented_like(start, folder)
    }

    /// Says of `odds` from memory that the table, if there is one, lacked them.
    pub(super) fn outside_table(&self, odds: Odds) -> Odds {
        let has_table = self.table.is_some();
        Odds { from_table: has_table.then_some(false), is_outside_table: has_table, ..odds }
    }

    pub(super) fn solve(&mut self, start: &Start, run: &Run) -> Result<Odds, GameError> {
        let terms = self.terms(start)?;
        self.odds_within(terms, self.game.depth(start), start, run)
            .map(|odds| self.outside_table(odds))
    }

    /// The odds of `start` under these `terms`, from the game that is kept if that has them.
    pub(super) fn odds_within(
        &mut self,
        terms: Terms,
        moves: Depth,
        start: &Start,
        run: &Run,
    ) -> Result<Odds, GameError> {
        if let Some(solved) = &self.solved
            && solved.rules.terms == terms
            && solved.moves == moves
            && let Some(odds) = solved.odds_of(start)?
        {
            return Ok(odds);
        }
        self.solved = None;
        let solve = |keep| {
            Rules::new(terms.clone(), moves, self.game.backend, start.positions())?.solve(run, keep)
        };
        let keep = if self.keep && moves == Depth::All { Keep::All } else { Keep::Start };
        let (solved, keep) = match solve(keep) {
            // A game that cannot be kept may still be solved.
            Err(GameError::Stopped(Stop::Memory)) if keep == Keep::All => {
                (solve(Keep::Start)?, Keep::Start)
            }
            solved => (solved?, keep),
        };
        let odds = solved.odds_of(start)?.ok_or_else(|| solved.rules.too_large())?;
        self.solved = Some(solved).filter(|_| keep == Keep::All);
        Ok(odds)
    }

    /// The terms of a game that goes on from `start`, whose table this opens.
    pub(super) fn terms_from(&mut self, start: &Start, run: &Run) -> Result<Terms, GameError> {
        self.look_up(start, run)?;
        self.terms(start)
    }

    /// The same as [`odds`](Self::odds) for a later position of that game, which keeps its locks.
    pub(super) fn odds_later(
        &mut self,
        terms: &Terms,
        moves: Depth,
        position: &Board,
        run: &Run,
    ) -> Result<Odds, GameError> {
        let start = Start::Position(position.clone());
        match self.look_up(&start, run)? {
            Some(odds) => Ok(odds),
            None => self.odds_within(terms.clone(), moves, &start, run),
        }
    }
}
