//! Rates many positions in one call.
//!
//! Solving a whole game from one position also values nearly every other position of that game. So
//! positions that share a game are solved together, as the openings of a single search. To stay
//! within the memory limit, the positions are taken in *windows*. A window is a run of consecutive
//! positions that is as long as the limit allows.

use std::collections::HashMap;

use super::adviser::Adviser;
use super::error::GameError;
use super::odds::{Odds, Rating};
use super::rules::{Rules, least_tile};
use super::settings::{Game, Start};
use super::solve::Keep;
use super::terms::Terms;
use crate::board::{Board, Tile};
use crate::runtime::{Lease, Run, Stop};
use crate::space::Depth;

/// An upper estimate of the bytes that one position of a window takes, apart from its tiles. It
/// covers the position's rating, and three copies of its board in lists that grow by doubling.
const BYTES_PER_POSITION: usize = 448;

impl Game {
    /// Returns the [`odds`](Self::odds) of each of `starts`, in order. Positions of the same whole
    /// game are solved together. Searches of a few moves are spread over the threads.
    pub fn odds_of_each<'a>(
        &'a self,
        starts: &'a [Start],
    ) -> Box<dyn Iterator<Item = Result<Odds, GameError>> + 'a> {
        self.odds_of_each_by(starts, Start::clone)
    }

    /// Works like [`odds_of_each`](Self::odds_of_each), but calls `start_of` to get the start of
    /// each item. A caller with millions of items then needs no second list that holds the starts.
    pub fn odds_of_each_by<'a, T: Sync>(
        &'a self,
        items: &'a [T],
        start_of: impl Fn(&T) -> Start + Sync + 'a,
    ) -> Box<dyn Iterator<Item = Result<Odds, GameError>> + 'a> {
        if self.depth_from_position() != Depth::All {
            let results = self.batch(items, move |game, item| game.odds(&start_of(item)));
            return Box::new(results.map(|odds| odds?));
        }
        let run = Run::start(&self.limits);
        let mut rater =
            WindowRater { adviser: self.forgetful_adviser(), window: Window::empty(&run), run };
        Box::new((0..items.len()).map(move |index| {
            if rater.window.is_used_up() {
                rater.window.refill(&rater.run, items[index..].iter().map(&start_of));
            }
            rater.next_odds(index == 0)
        }))
    }
}

/// Positions with equal keys belong to the same game, so one search can solve them all.
#[derive(PartialEq, Eq, Hash)]
struct GameKey {
    /// The locked tiles, on an otherwise empty board.
    locked: Board,
    /// The smallest tile of the game, which decides how boards are packed.
    least_tile: Tile,
    /// A new tile adds 2 or 4 to the sum of the tiles, so the sum stays even or stays odd.
    has_even_sum: bool,
}

/// Consecutive starts that are held in memory so that they can be solved together.
struct Window {
    starts: Vec<Start>,
    /// The index of the first start that has not been answered yet.
    next: usize,
    /// The rating of each start, once the start has been solved together with others.
    ratings: Vec<Option<Rating>>,
    /// For each game that is not solved yet, the indices of its starts. The map is built only when
    /// a start must be solved, so a window that a table answers in full never pays for the map.
    unsolved: Option<HashMap<GameKey, Vec<usize>, ahash::RandomState>>,
    lease: Lease,
}

impl Window {
    fn empty(run: &Run) -> Self {
        Self {
            starts: Vec::new(),
            next: 0,
            ratings: Vec::new(),
            unsolved: None,
            lease: run.lease(),
        }
    }

    fn is_used_up(&self) -> bool {
        self.next == self.starts.len()
    }

    /// Replaces the window's starts with the first few of `starts`. The window takes one start in
    /// any case, and then more until it fills a third of the memory. The search gets the rest.
    fn refill(&mut self, run: &Run, starts: impl Iterator<Item = Start>) {
        *self = Self::empty(run);
        let mut bytes = 0;
        for start in starts {
            let more = BYTES_PER_POSITION + start.position().map_or(0, |board| board.tiles().len());
            self.starts.push(start);
            bytes += more;
            if self.lease.grow(more).is_err() || !run.has_room_for(2 * bytes) {
                break;
            }
        }
        self.ratings = vec![None; self.starts.len()];
    }
}

/// Answers the starts of a window one after another, for a game that is played to its end.
struct WindowRater {
    adviser: Adviser,
    run: Run,
    window: Window,
}

impl WindowRater {
    /// Returns the odds of the window's next start. After a time limit or an interrupt, only the
    /// starts that are rated already get a value. The very first start is attempted in any case.
    fn next_odds(&mut self, is_very_first: bool) -> Result<Odds, GameError> {
        let index = self.window.next;
        self.window.next += 1;
        let may_skip = !is_very_first && self.window.ratings[index].is_none();
        let limits = if may_skip { self.run.check() } else { Ok(()) };
        let odds = match limits {
            Ok(()) => self.odds(index),
            Err(stop) => Err(stop.into()),
        };
        self.adviser.or_unknown(odds, &self.window.starts[index])
    }

    fn odds(&mut self, index: usize) -> Result<Odds, GameError> {
        if let Some(odds) = self.adviser.look_up(&self.window.starts[index], &self.run)? {
            return Ok(odds);
        }
        let terms = self.adviser.terms(&self.window.starts[index])?;
        if self.window.ratings[index].is_none() {
            self.solve_together(index, &terms)?;
        }
        let start = &self.window.starts[index];
        let (Some(rating), Some(position)) = (self.window.ratings[index], start.position()) else {
            return self.adviser.solve(start, &self.run);
        };
        let odds = Odds::unknown(terms.goal.unwrap_or_default(), Depth::All, None).rated(rating);
        Ok(self.adviser.outside_table(odds.with_locks(terms, position)))
    }

    /// Returns the key of the game that the start at `index` belongs to. Returns `None` if the
    /// start is a new game, is in the table, or is invalid.
    fn key(&self, index: usize) -> Option<GameKey> {
        let start = &self.window.starts[index];
        let position = start.position()?;
        if self.adviser.is_in_table(position) {
            return None;
        }
        Some(GameKey {
            locked: self.adviser.terms(start).ok()?.locked,
            least_tile: least_tile(position),
            has_even_sum: position.sum().is_multiple_of(2),
        })
    }

    /// Returns the indices of the starts from `index` on that share a game with the start at
    /// `index`. Each game is returned only once, so a game that failed is not tried again.
    fn take_game_of(&mut self, index: usize) -> Option<Vec<usize>> {
        if self.window.unsolved.is_none() {
            let mut games = HashMap::<_, Vec<_>, _>::default();
            for later in index..self.window.starts.len() {
                if let Some(key) = self.key(later) {
                    games.entry(key).or_default().push(later);
                }
            }
            self.window.unsolved = Some(games);
        }
        let key = self.key(index)?;
        self.window.unsolved.as_mut()?.remove(&key)
    }

    /// Rates the start at `index`, and the window's later starts of the same game, in one search.
    /// If that search runs out of memory or refuses one of the starts, no start is rated. Each
    /// start is then solved alone when its turn comes, so an error names the right start.
    fn solve_together(&mut self, index: usize, terms: &Terms) -> Result<(), GameError> {
        /// The ratings are computed this many at a time, which keeps the temporary lists small.
        const RATED_AT_ONCE: usize = 1 << 14;
        let members = self.take_game_of(index).unwrap_or_default();
        if members.len() < 2 {
            return Ok(());
        }
        let Window { starts, ratings, .. } = &mut self.window;
        let positions = |members: &[usize]| -> Vec<Board> {
            members.iter().filter_map(|&member| starts[member].position()).cloned().collect()
        };
        let rules =
            Rules::new(terms.clone(), Depth::All, self.adviser.game.backend, positions(&members));
        let solved = match rules.and_then(|rules| rules.solve(&self.run, Keep::Start)) {
            Ok(solved) => solved,
            Err(GameError::Stopped(stop)) if stop != Stop::Memory => return Err(stop.into()),
            Err(_) => return Ok(()),
        };
        for members in members.chunks(RATED_AT_ONCE) {
            for (&member, rating) in members.iter().zip(solved.rate(&positions(members))?) {
                ratings[member] = rating;
            }
        }
        Ok(())
    }
}
