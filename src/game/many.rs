//! Rates many positions in one call.
//!
//! Positions of the same whole game can reach mostly the same boards. Such positions are therefore
//! solved together, by a single search that starts from all of them. To stay within the memory
//! limit, the positions are taken in *windows*. A window is a run of consecutive positions that is
//! as long as the limit allows.

use std::collections::HashMap;

use super::adviser::Adviser;
use super::error::GameError;
use super::odds::Odds;
use super::packing::least_tile;
use super::prepared::PreparedGame;
use super::rating::Rating;
use super::rules::Rules;
use super::settings::{Game, Start};
use super::solve::KeptValues;
use crate::board::{Board, Tile};
use crate::runtime::{Lease, Run, Stop};
use crate::space::Depth;

/// An upper estimate of the bytes that one position takes while it waits for its answer, apart from
/// its tiles. The estimate covers the position's rating, and three copies of its board in vectors
/// that grow by doubling.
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
        let mut rater = WindowRater {
            adviser: self.forgetful_adviser(),
            window: StartWindow::empty(&run),
            run,
        };
        Box::new((0..items.len()).map(move |index| {
            if rater.window.is_used_up() {
                rater.window.refill(&rater.run, items[index..].iter().map(&start_of));
            }
            rater.next_odds(index == 0)
        }))
    }
}

/// What two positions must have in common so that one search can solve both.
#[derive(PartialEq, Eq, Hash)]
struct GameIdentity {
    /// The locked tiles, on an otherwise empty board.
    locked: Board,
    /// The smallest tile of the game, which decides how boards are packed.
    least_tile: Tile,
    /// A new tile adds 2 or 4 to the sum of the tiles, so the sum stays even or stays odd.
    has_even_sum: bool,
}

/// Consecutive starts that are held in memory so that they can be solved together.
struct StartWindow {
    starts: Vec<Start>,
    /// The index of the first start that has not been answered yet.
    next: usize,
    /// The rating of each start, once the start has been solved together with others.
    ratings: Vec<Option<Rating>>,
    /// For each game that is not solved yet, the indices of its starts. The map is built when the
    /// first start must be solved. If a table holds all the starts, the map is never built.
    unsolved: Option<HashMap<GameIdentity, Vec<usize>, ahash::RandomState>>,
    lease: Lease,
}

impl StartWindow {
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

    /// Replaces the stored starts with the first few of `starts`. The function takes at least one
    /// start, and stops when the starts fill a third of the memory. The search needs the rest.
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

/// Answers many starts one after another, for games that are played to their end.
struct WindowRater {
    adviser: Adviser,
    run: Run,
    window: StartWindow,
}

impl WindowRater {
    /// Returns the odds of the next start. After a timeout or a cancellation, a start gets a value
    /// only if it has been rated already. The first start of the whole input is always attempted.
    fn next_odds(&mut self, is_very_first: bool) -> Result<Odds, GameError> {
        let index = self.window.next;
        self.window.next += 1;
        let may_skip = !is_very_first && self.window.ratings[index].is_none();
        let limits = if may_skip { self.run.check() } else { Ok(()) };
        let odds = match limits {
            Ok(()) => self.odds(index),
            Err(stop) => Err(stop.into()),
        };
        self.adviser.unknown_if_stopped(odds, &self.window.starts[index])
    }

    fn odds(&mut self, index: usize) -> Result<Odds, GameError> {
        if let Some(odds) = self.adviser.look_up(&self.window.starts[index], &self.run)? {
            return Ok(odds);
        }
        let rules = self.adviser.rules(&self.window.starts[index])?;
        if self.window.ratings[index].is_none() {
            self.solve_together(index, &rules)?;
        }
        let start = &self.window.starts[index];
        let (Some(rating), Some(position)) = (self.window.ratings[index], start.position()) else {
            return self.adviser.solve(start, &self.run);
        };
        let odds = Odds::unknown(rules.goal.unwrap_or_default(), Depth::All, None).rated(rating);
        Ok(self.adviser.mark_outside_table(odds.with_locks(rules, position)))
    }

    /// Returns the identity of the game that the start at `index` belongs to. Returns `None` if the
    /// start is a new game, is in the table, or is invalid.
    fn identity(&self, index: usize) -> Option<GameIdentity> {
        let start = &self.window.starts[index];
        let position = start.position()?;
        if self.adviser.is_in_table(position) {
            return None;
        }
        Some(GameIdentity {
            locked: self.adviser.rules(start).ok()?.locked,
            least_tile: least_tile(position),
            has_even_sum: position.sum().is_multiple_of(2),
        })
    }

    /// Returns the indices of the starts that belong to the same game as the start at `index`, from
    /// `index` on. The game is removed from `unsolved`, so a later call for that game returns `None`,
    /// and a search that failed is not repeated.
    fn take_game_of(&mut self, index: usize) -> Option<Vec<usize>> {
        if self.window.unsolved.is_none() {
            let mut games = HashMap::<_, Vec<_>, _>::default();
            for later in index..self.window.starts.len() {
                if let Some(identity) = self.identity(later) {
                    games.entry(identity).or_default().push(later);
                }
            }
            self.window.unsolved = Some(games);
        }
        let identity = self.identity(index)?;
        self.window.unsolved.as_mut()?.remove(&identity)
    }

    /// Rates the start at `index`, and the later starts of the same game, in one search.
    /// If that search runs out of memory or refuses one of the starts, no start is rated. Each
    /// start is then solved alone when its turn comes, so an error names the right start.
    fn solve_together(&mut self, index: usize, rules: &Rules) -> Result<(), GameError> {
        /// The ratings are computed this many at a time, which keeps the temporary lists small.
        const RATED_AT_ONCE: usize = 1 << 14;
        let members = self.take_game_of(index).unwrap_or_default();
        if members.len() < 2 {
            return Ok(());
        }
        let StartWindow { starts, ratings, .. } = &mut self.window;
        let positions = |members: &[usize]| -> Vec<Board> {
            members.iter().filter_map(|&member| starts[member].position()).cloned().collect()
        };
        let prepared = PreparedGame::new(
            rules.clone(),
            Depth::All,
            self.adviser.game.backend,
            positions(&members),
        );
        let solved = match prepared.and_then(|game| game.solve(&self.run, KeptValues::Openings)) {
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
