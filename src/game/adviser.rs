//! The odds of one position after another, solving each game only once.

use std::collections::HashMap;

use super::error::GameError;
use super::odds::{Odds, Rating};
use super::rules::{Rules, least_tile};
use super::settings::{Game, Start};
use super::solve::Keep;
use super::solved::SolvedGame;
use super::terms::{Job, Terms};
use crate::board::{Board, Tile};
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
        Adviser { keep: false, ..self.adviser() }.odds(start)
    }

    /// An adviser for positions that come one at a time. The limits apply to each afresh.
    pub fn adviser(&self) -> Adviser {
        Adviser { game: self.clone(), table: None, solved: None, keep: true }
    }

    /// The [`odds`](Self::odds) of each of `starts`, in order. Positions of one whole game are solved
    /// together, and small searches are shared among the cores.
    pub fn odds_of_each<'a>(
        &'a self,
        starts: &'a [Start],
    ) -> Box<dyn Iterator<Item = Result<Odds, GameError>> + 'a> {
        if self.depth_from_position() != Depth::All {
            return Box::new(self.batch(starts, |game, start| game.odds(start)).map(|odds| odds?));
        }
        let adviser = Adviser { keep: false, ..self.adviser() };
        let run = Run::start(&self.limits);
        let mut many =
            Many { adviser, starts, run, ratings: vec![None; starts.len()], games: None };
        Box::new((0..starts.len()).map(move |index| many.odds(index)))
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
    fn or_unknown(&self, odds: Result<Odds, GameError>, start: &Start) -> Result<Odds, GameError> {
        let Err(GameError::Stopped(stop)) = odds else { return odds };
        let goal = self.table.as_ref().map(SolvedGame::goal).or(self.game.goal);
        Ok(Odds::unknown(goal.unwrap_or_default(), self.game.depth(start), Some(stop)))
    }

    /// The odds in the table, if there is one and it has them. The first start opens or builds it.
    fn look_up(&mut self, start: &Start, run: &Run) -> Result<Option<Odds>, GameError> {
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

    /// The terms of a game from `start`. With a table they are its own, turned as the start is.
    fn terms(&self, start: &Start) -> Result<Terms, GameError> {
        let Some((table, folder)) = self.table.as_ref().zip(self.game.table.as_ref()) else {
            return self.game.terms(Job::Odds, start);
        };
        self.game.check(Job::Odds, start)?;
        table.rules.terms.oriented_like(start, folder)
    }

    /// Says of `odds` from memory that the table, if there is one, lacked them.
    fn outside_table(&self, odds: Odds) -> Odds {
        let has_table = self.table.is_some();
        Odds { from_table: has_table.then_some(false), is_outside_table: has_table, ..odds }
    }

    fn solve(&mut self, start: &Start, run: &Run) -> Result<Odds, GameError> {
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
            Rules::new(terms.clone(), moves, self.game.backend, std::slice::from_ref(start))?
                .solve(run, keep)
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

/// Positions are of one game if they have the same locked tiles and least tile, and their sums are
/// both odd or both even.
type GameKey = (Board, Tile, bool);

/// Many positions of whole games.
struct Many<'a> {
    adviser: Adviser,
    starts: &'a [Start],
    run: Run,
    /// Of those that have been solved along with an earlier one.
    ratings: Vec<Option<Rating>>,
    /// The positions of each game that is still to be solved, once one has had to be.
    games: Option<HashMap<GameKey, Vec<usize>, ahash::RandomState>>,
}

impl Many<'_> {
    fn odds(&mut self, index: usize) -> Result<Odds, GameError> {
        let odds = self.try_odds(index);
        self.adviser.or_unknown(odds, &self.starts[index])
    }

    fn try_odds(&mut self, index: usize) -> Result<Odds, GameError> {
        let start = &self.starts[index];
        if index > 0 && self.ratings[index].is_none() {
            self.run.check()?;
        }
        if let Some(odds) = self.adviser.look_up(start, &self.run)? {
            return Ok(odds);
        }
        let terms = self.adviser.terms(start)?;
        if self.ratings[index].is_none() {
            self.solve_together(index, &terms)?;
        }
        let Some(rating) = self.ratings[index] else { return self.adviser.solve(start, &self.run) };
        let odds = Odds::unknown(terms.goal.unwrap_or_default(), Depth::All, None).rated(rating);
        let position = start.position().expect("only positions are solved together");
        Ok(self.adviser.outside_table(odds.with_locks(terms, position)))
    }

    fn key(&self, index: usize) -> Option<GameKey> {
        let start = &self.starts[index];
        let position = start.position()?;
        let is_in_table = self
            .adviser
            .table
            .as_ref()
            .is_some_and(|table| matches!(table.odds(position), Ok(Some(_))));
        let terms = self.adviser.terms(start).ok().filter(|_| !is_in_table)?;
        Some((terms.locked, least_tile(position), position.sum() % 2 == 0))
    }

    /// Rates the later positions of the same game too. If they do not fit together, or one of them
    /// is at fault, each is left to be solved alone.
    fn solve_together(&mut self, index: usize, terms: &Terms) -> Result<(), GameError> {
        if self.games.is_none() {
            let mut games = HashMap::<_, Vec<_>, _>::default();
            for (key, later) in
                (index..self.starts.len()).filter_map(|later| Some((self.key(later)?, later)))
            {
                games.entry(key).or_default().push(later);
            }
            self.games = Some(games);
        }
        let members = self.key(index).and_then(|key| self.games.as_mut()?.remove(&key));
        let Some(members) = members.filter(|members| members.len() > 1) else { return Ok(()) };
        let starts: Vec<_> = members.iter().map(|&member| self.starts[member].clone()).collect();
        let rules = Rules::new(terms.clone(), Depth::All, self.adviser.game.backend, &starts);
        match rules.and_then(|rules| rules.solve(&self.run, Keep::Start)) {
            Ok(solved) => {
                let positions: Vec<_> =
                    starts.iter().filter_map(Start::position).cloned().collect();
                for (member, rating) in members.into_iter().zip(solved.rate(&positions)?) {
                    self.ratings[member] = rating;
                }
                Ok(())
            }
            Err(GameError::Stopped(stop)) if stop != Stop::Memory => Err(stop.into()),
            Err(_) => Ok(()),
        }
    }
}
