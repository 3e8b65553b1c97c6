//! Gives the odds of one position after another, without solving the same game twice.

use super::error::GameError;
use super::odds::Odds;
use super::prepared::PreparedGame;
use super::rules::Rules;
use super::settings::{Game, GameTask, Start};
use super::solve::KeptValues;
use super::solved::SolvedGame;
use crate::board::Board;
use crate::runtime::{Run, Stop};
use crate::space::Depth;

/// Gives the odds of positions that arrive one at a time. An adviser keeps the game's table open,
/// and remembers the last whole game that it solved. Later positions of that game need no search.
#[derive(Debug)]
pub struct Adviser {
    pub(super) game: Game,
    /// The game's table on disk, once the first position has opened it.
    table: Option<SolvedGame>,
    /// The last whole game that was solved in memory.
    remembered: Option<SolvedGame>,
    /// Whether to keep a solved game in memory for later positions.
    remembers: bool,
}

impl Game {
    /// Returns the exact value of `start` under the best play, and the value of each first move.
    ///
    /// If the search looks a fixed number of moves ahead and reaches a limit, the result is exact
    /// for a smaller number of moves. [`Odds::moves`] gives that number.
    ///
    /// # Errors
    /// Fails if the settings make no sense, a tile becomes too large, the game is far too large to
    /// solve, or the table cannot be used.
    pub fn odds(&self, start: &Start) -> Result<Odds, GameError> {
        self.forgetful_adviser().odds(start)
    }

    /// Returns an adviser that keeps no solved game in memory from one position to the next.
    pub(super) fn forgetful_adviser(&self) -> Adviser {
        Adviser { remembers: false, ..self.adviser() }
    }

    /// Returns an adviser for positions that arrive one at a time. The time limit applies to each
    /// position separately.
    pub fn adviser(&self) -> Adviser {
        Adviser { game: self.clone(), table: None, remembered: None, remembers: true }
    }
}

impl Adviser {
    /// Returns the same result as [`Game::odds`], but reuses the work for earlier positions.
    ///
    /// # Errors
    /// Fails in the same cases as [`Game::odds`]. The adviser can still be used after an error.
    pub fn odds(&mut self, start: &Start) -> Result<Odds, GameError> {
        let run = Run::start(&self.game.limits);
        let result = match self.look_up(start, &run) {
            Ok(Some(odds)) => Ok(odds),
            Ok(None) => self.solve(start, &run),
            Err(error) => Err(error),
        };
        self.unknown_if_stopped(result, start)
    }

    /// Turns the error of a stopped search into odds that have no value and that name the limit.
    /// Any other `result` is returned unchanged.
    pub(super) fn unknown_if_stopped(
        &self,
        result: Result<Odds, GameError>,
        start: &Start,
    ) -> Result<Odds, GameError> {
        let Err(GameError::Stopped(stop)) = result else { return result };
        let goal = match &self.table {
            Some(table) => table.goal(),
            None => self.game.goal.unwrap_or_default(),
        };
        Ok(Odds::unknown(goal, self.game.depth(start), Some(stop)))
    }

    /// Looks `start` up in the game's table. The first call opens the table, and builds the table if
    /// necessary. Returns `None` if the game has no table, or if the table lacks the start.
    pub(super) fn look_up(&mut self, start: &Start, run: &Run) -> Result<Option<Odds>, GameError> {
        self.game.check_ones(start)?;
        let Some(folder) = &self.game.table else { return Ok(None) };
        let (table, was_finished) = match self.table.take() {
            Some(table) => (table, true),
            None => self.game.solve_in_table(folder, start, run)?,
        };
        let odds = self.table.insert(table).odds_of(start)?;
        Ok(odds.map(|odds| Odds { from_table: Some(was_finished), ..odds }))
    }

    /// Returns whether a table is open and holds `position`.
    pub(super) fn is_in_table(&self, position: &Board) -> bool {
        self.table.as_ref().is_some_and(|table| matches!(table.odds(position), Ok(Some(_))))
    }

    /// Returns the rules of the game from `start`. If a table is open, the rules are those of the
    /// table, with the locked tiles rotated or reflected to where `start` has them.
    pub(super) fn rules(&self, start: &Start) -> Result<Rules, GameError> {
        let (Some(table), Some(folder)) = (&self.table, &self.game.table) else {
            return self.game.rules(GameTask::Odds, start);
        };
        self.game.check(GameTask::Odds, start)?;
        table.rules().of_table_for(start, folder)
    }

    /// If a table is open, records in `odds` that the table lacked the position. Call this only for
    /// odds that were solved in memory.
    pub(super) fn mark_outside_table(&self, odds: Odds) -> Odds {
        if self.table.is_some() {
            Odds { from_table: Some(false), is_outside_table: true, ..odds }
        } else {
            odds
        }
    }

    /// Returns the odds of a `start` that is not in the table, by solving it in memory.
    pub(super) fn solve(&mut self, start: &Start, run: &Run) -> Result<Odds, GameError> {
        let rules = self.rules(start)?;
        let odds = self.odds_in_memory(rules, self.game.depth(start), start, run)?;
        Ok(self.mark_outside_table(odds))
    }

    /// Returns the odds of `start` under `rules`. The odds come from the remembered game if that
    /// game contains the start. Otherwise a new search replaces the remembered game.
    pub(super) fn odds_in_memory(
        &mut self,
        rules: Rules,
        moves: Depth,
        start: &Start,
        run: &Run,
    ) -> Result<Odds, GameError> {
        if let Some(solved) = &self.remembered
            && *solved.rules() == rules
            && solved.moves == moves
            && let Some(odds) = solved.odds_of(start)?
        {
            return Ok(odds);
        }
        self.remembered = None;
        let backend = self.game.backend;
        let solve = |keep| {
            PreparedGame::new(rules.clone(), moves, backend, start.positions())?.solve(run, keep)
        };
        let wants_all = self.remembers && moves == Depth::All;
        let mut keep = if wants_all { KeptValues::All } else { KeptValues::Openings };
        let mut result = solve(keep);
        if wants_all && matches!(result, Err(GameError::Stopped(Stop::Memory))) {
            // The values of the whole game did not fit in memory. Try again, but keep only the values
            // that are needed to rate the start. The other values are then dropped as soon as they have
            // been used.
            keep = KeptValues::Openings;
            result = solve(keep);
        }
        let solved = result?;
        let odds = solved.odds_of(start)?.ok_or_else(|| solved.prepared.packer.too_large())?;
        if keep == KeptValues::All {
            self.remembered = Some(solved);
        }
        Ok(odds)
    }
}
