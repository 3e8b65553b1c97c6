//! The rules that a game's values depend on, and whether settings make sense.

use std::path::Path;

use super::error::{GameError, TableError};
use super::settings::{Game, Goal, Start};
use crate::board::{Board, Move, Tile, Transform};
use crate::remedy::Remedy;
use crate::space::{Depth, Symmetry};

/// So many cells of four bits fill a word.
const MOST_CELLS: usize = 16;
/// One new tile in ten is a 4 in the original game.
const USUAL_FOURS: f64 = 0.1;

/// What is asked of a game.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Job {
    Count,
    Odds,
}

/// What a table records. Games with the same terms have the same values.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Terms {
    /// None for a count.
    pub(super) goal: Option<Goal>,
    pub(super) fours: f64,
    /// The locked tiles on an otherwise empty board.
    pub(super) locked: Board,
    pub(super) below: Option<Tile>,
    pub(super) symmetry: Symmetry,
    pub(super) never_merge: Option<Tile>,
}

/// The tiles of `board` from `lock` up.
pub(super) fn locked_tiles(board: &Board, lock: Tile) -> Board {
    let tiles = board.tiles().iter().map(|&tile| if tile >= lock { tile } else { Tile::EMPTY });
    Board::from_tiles(board.cols(), tiles.collect())
}

impl Terms {
    /// The board after a move, if that is allowed.
    pub(super) fn after(&self, state: &Board, direction: Move) -> Option<Board> {
        let after = state.slide_traced(direction, self.never_merge, |_, _| {});
        (self.keeps_locks(&after) && after != *state).then_some(after)
    }

    /// Returns whether a move from `state` is forbidden because it would change a locked cell.
    pub(super) fn is_forbidden(&self, state: &Board, direction: Move) -> bool {
        !self.keeps_locks(&state.slide_traced(direction, self.never_merge, |_, _| {}))
    }

    /// Whether `board`, which has the game's shape, has the locked tiles in their places.
    pub(super) fn keeps_locks(&self, board: &Board) -> bool {
        self.locked
            .tiles()
            .iter()
            .zip(board.tiles())
            .all(|(lock, tile)| lock.is_empty() || lock == tile)
    }

    /// The transforms that make `board` a position of this game.
    pub(super) fn orientations(&self, board: &Board) -> impl Iterator<Item = Transform> {
        let rows = self.locked.rows();
        let cols = self.locked.cols();
        Transform::ALL.into_iter().filter(move |transform| {
            let shape = if transform.transposes() { (cols, rows) } else { (rows, cols) };
            let is_in_place = |(cell, lock): (usize, &Tile)| {
                lock.is_empty()
                    || *lock == board[transform.source(self.locked.position(cell), rows, cols)]
            };
            shape == (board.rows(), board.cols())
                && self.locked.tiles().iter().enumerate().all(is_in_place)
        })
    }

    /// Returns these rules, which belong to the table in `folder`, with the locked tiles rotated or
    /// reflected to where `start` has them.
    pub(super) fn oriented_like(&self, start: &Start, folder: &Path) -> Result<Self, GameError> {
        let (rows, cols) = start.shape();
        let empty = Board::from_fn(rows, cols, |_| Tile::EMPTY);
        let Some(transform) = self.orientations(start.position().unwrap_or(&empty)).next() else {
            let what = format!(
                "is for boards like {:?}, but this board has another shape or other locked tiles",
                self.locked
            );
            return Err(TableError::Differs(folder.to_owned(), what).into());
        };
        Ok(Self { locked: self.locked.transformed(transform.inverse()), ..self.clone() })
    }

    /// The goal tile, or the tile that a count stays below. No layer holds a board that has it.
    pub(super) fn limit(&self) -> Option<Tile> {
        match self.goal {
            None => self.below,
            Some(Goal::Tile(tile)) => Some(tile),
            Some(_) => None,
        }
    }

    pub(super) fn is_at_limit(&self, board: &Board) -> bool {
        let counts =
            |tile: Tile| !tile.is_empty() && self.never_merge.is_none_or(|large| tile < large);
        let cells = || self.locked.tiles().iter().zip(board.tiles());
        self.limit().is_some_and(|limit| {
            cells().any(|(lock, &tile)| lock.is_empty() && tile >= limit && counts(tile))
        })
    }

    /// Two equal locked tiles that touch would merge, which bars both moves along them. A player
    /// who writes such a position means large tiles that are not really equal.
    fn merging_locks(&self) -> Option<Tile> {
        let locked = &self.locked;
        let merges = |cell: usize| {
            let (row, col) = locked.position(cell);
            let tile = locked.tiles()[cell];
            let has_twin = [(row + 1, col), (row, col + 1)]
                .into_iter()
                .any(|next| locked.get(next) == Some(tile));
            (has_twin && !tile.is_empty() && self.never_merge.is_none_or(|large| tile < large))
                .then_some(tile)
        };
        (0..locked.tiles().len()).filter_map(merges).min()
    }
}

impl Game {
    /// The terms of a game from `start`, if the settings make sense.
    pub(super) fn terms(&self, job: Job, start: &Start) -> Result<Terms, GameError> {
        self.check(job, start)?;
        let (rows, cols) = start.shape();
        let locked = match (start.position(), self.lock) {
            (Some(board), Some(lock)) => locked_tiles(board, lock),
            _ => Board::from_fn(rows, cols, |_| Tile::EMPTY),
        };
        let terms = Terms {
            goal: (job == Job::Odds).then(|| self.goal.unwrap_or_default()),
            fours: self.fours.unwrap_or(USUAL_FOURS),
            locked,
            below: self.below,
            symmetry: self.symmetry.unwrap_or_default(),
            never_merge: self.never_merge,
        };
        if self.lock.is_some() && terms.locked.sum() == 0 {
            return Err(GameError::Settings(
                "no tile is large enough to be locked",
                Remedy::change("lock"),
            ));
        }
        if let Some(tile) = terms.merging_locks() {
            let why =
                "two equal locked tiles touch, so they would merge and bar both moves along them";
            return Err(GameError::Settings(why, Remedy::set("never_merge", tile)));
        }
        Ok(terms)
    }

    /// Fails if `start` has a tile of 1 that the caller has not allowed.
    pub(super) fn check_ones(&self, start: &Start) -> Result<(), GameError> {
        let Some(board) = start.position() else { return Ok(()) };
        match board.tiles().iter().position(|tile| tile.value() == 1) {
            Some(cell) if !self.allows_ones => Err(GameError::TileOfOne {
                position: board.position(cell),
                may_be_exponents: board.max_tile().value()
                    <= Tile::MAX_START.value().ilog2().into(),
            }),
            _ => Ok(()),
        }
    }

    /// Fails unless the settings make sense together.
    pub(super) fn check(&self, job: Job, start: &Start) -> Result<(), GameError> {
        let (rows, cols) = start.shape();
        let cells = rows.saturating_mul(cols);
        let is_new = start.position().is_none();
        if !(1 + usize::from(is_new)..=MOST_CELLS).contains(&cells) {
            return Err(GameError::Cells(cells));
        }
        self.check_ones(start)?;
        if let Some(fours) = self.fours.filter(|fours| !(0.0..=1.0).contains(fours)) {
            return Err(GameError::Fours(fours));
        }
        let refuse = |why, option| Err(GameError::Settings(why, Remedy::change(option)));
        let is_whole = self.depth(start) == Depth::All;
        let is_odds = job == Job::Odds;
        if is_whole && is_odds && self.goal == Some(Goal::Survive) {
            return refuse("every game ends, so surviving needs a number of moves", "moves");
        }
        if !is_whole && self.table.is_some() {
            return refuse("a table is of the whole game, not of a number of moves", "moves");
        }
        if !is_whole && self.max_sum.is_some() {
            return refuse(
                "layers are sums only in the whole game, not in a number of moves",
                "moves",
            );
        }
        if is_new && self.lock.is_some() {
            return refuse("a new game has no tiles to lock", "lock");
        }
        if is_odds && (self.below.is_some() || self.max_sum.is_some()) {
            return refuse("only a count can leave boards out", "below");
        }
        match (self.never_merge, self.goal) {
            (Some(_), _) if !is_odds => refuse("a count tells all tiles apart", "never_merge"),
            (Some(large), _) if large <= Tile::power(2) => {
                refuse("a new tile must be able to merge", "never_merge")
            }
            (Some(large), Some(Goal::Tile(goal))) if goal >= large => {
                refuse("the goal must be smaller than the tiles that never merge", "goal")
            }
            _ => Ok(()),
        }
    }
}
