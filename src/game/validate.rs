//! Checks that the settings of a [`Game`] make sense together, and turns them into [`Rules`].

use super::error::GameError;
use super::goal::Goal;
use super::rules::{Rules, locked_tiles};
use super::settings::{Game, GameTask, Start};
use crate::board::{Board, Tile};
use crate::remedy::Remedy;
use crate::space::Depth;

/// A board is packed into 64 bits with four bits for each cell, so it has at most 16 cells.
const MAX_CELLS: usize = 16;
/// In the original game, one new tile in ten is a 4.
const DEFAULT_FOURS: f64 = 0.1;

impl Game {
    /// Returns the rules of the game from `start`. Fails if the settings make no sense.
    pub(super) fn rules(&self, task: GameTask, start: &Start) -> Result<Rules, GameError> {
        self.check(task, start)?;
        let (rows, cols) = start.shape();
        let locked = match (start.position(), self.lock) {
            (Some(board), Some(lock)) => locked_tiles(board, lock),
            _ => Board::from_fn(rows, cols, |_| Tile::EMPTY),
        };
        let goal = match task {
            GameTask::Count => None,
            GameTask::Odds => Some(self.goal.unwrap_or_default()),
        };
        let rules = Rules {
            goal,
            fours: self.fours.unwrap_or(DEFAULT_FOURS),
            locked,
            below: self.below,
            symmetry: self.symmetry.unwrap_or_default(),
            never_merge: self.never_merge,
        };
        if self.lock.is_some() && !rules.has_locks() {
            let why = "no tile is large enough to be locked";
            return Err(GameError::Settings(why, Remedy::change("lock")));
        }
        // Refuse two equal locked tiles that are side by side and could merge. A player who writes them
        // means just "two large tiles". If the tiles could merge, the odds would be for a game that the
        // player did not intend.
        if let Some(tile) = smallest_locked_pair(&rules) {
            let why = "two equal locked tiles are next to each other, so every move along their row or column would merge them and be forbidden";
            return Err(GameError::Settings(why, Remedy::set("never_merge", tile)));
        }
        Ok(rules)
    }

    /// Fails if `start` has a tile of 1 that the caller has not allowed.
    pub(super) fn check_ones(&self, start: &Start) -> Result<(), GameError> {
        if !self.allows_ones
            && let Some(board) = start.position()
            && let Some(cell) = board.tiles().iter().position(|tile| tile.value() == 1)
        {
            let largest_exponent = u64::from(Tile::MAX_START.value().ilog2());
            return Err(GameError::TileOfOne {
                position: board.position(cell),
                may_be_exponents: board.max_tile().value() <= largest_exponent,
            });
        }
        Ok(())
    }

    /// Fails if `start` or one of the settings is invalid, or if two settings contradict each other.
    pub(super) fn check(&self, task: GameTask, start: &Start) -> Result<(), GameError> {
        let (rows, cols) = start.shape();
        let cells = rows.saturating_mul(cols);
        let is_new = start.position().is_none();
        let min_cells = if is_new { 2 } else { 1 };
        if !(min_cells..=MAX_CELLS).contains(&cells) {
            return Err(GameError::Cells(cells));
        }
        self.check_ones(start)?;
        if let Some(fours) = self.fours
            && !(0.0..=1.0).contains(&fours)
        {
            return Err(GameError::Fours(fours));
        }

        let is_whole_game = self.depth(start) == Depth::All;
        let is_odds = task == GameTask::Odds;
        if is_whole_game && is_odds && self.goal == Some(Goal::Survive) {
            return refuse(
                "the goal `survive` needs a number of moves, because every game ends at some point",
                "moves",
            );
        }
        if !is_whole_game && self.table.is_some() {
            return refuse(
                "a table always holds the whole game, so it cannot be limited to a number of moves",
                "moves",
            );
        }
        if !is_whole_game && self.max_sum.is_some() {
            let why = "a largest sum of tiles can be set only for the whole game, not together with a number of moves";
            return refuse(why, "moves");
        }
        if is_new && self.lock.is_some() {
            return refuse("a new game has no tiles to lock", "lock");
        }
        if is_odds && (self.below.is_some() || self.max_sum.is_some()) {
            return refuse(
                "boards can be left out of a count of states, but not out of the odds",
                "below",
            );
        }
        self.check_never_merge(task)
    }

    fn check_never_merge(&self, task: GameTask) -> Result<(), GameError> {
        let Some(never_merge) = self.never_merge else { return Ok(()) };
        if task == GameTask::Count {
            return refuse(
                "a count of states does not support tiles that never merge",
                "never_merge",
            );
        }
        if Self::NEW_TILES.iter().any(|&new_tile| new_tile >= never_merge) {
            return refuse(
                "a new tile must be able to merge, so the tiles that never merge must be larger than 4",
                "never_merge",
            );
        }
        if matches!(self.goal, Some(Goal::Tile(goal)) if goal >= never_merge) {
            return refuse("the goal must be smaller than the tiles that never merge", "goal");
        }
        Ok(())
    }
}

/// Returns an error that gives the reason `why`, and advises the user to change `option`.
fn refuse(why: &'static str, option: &'static str) -> Result<(), GameError> {
    Err(GameError::Settings(why, Remedy::change(option)))
}

/// Returns the smallest locked tile that could merge with an equal locked tile next to it.
fn smallest_locked_pair(rules: &Rules) -> Option<Tile> {
    let locked = &rules.locked;
    let mut pairs = Vec::new();
    for (cell, &tile) in locked.tiles().iter().enumerate() {
        let (row, col) = locked.position(cell);
        let neighbours = [locked.get((row + 1, col)), locked.get((row, col + 1))];
        if rules.can_merge(tile) && neighbours.contains(&Some(tile)) {
            pairs.push(tile);
        }
    }
    pairs.into_iter().min()
}
