//! The rules of one game, stated on plain boards.
//!
//! The search itself runs on packed boards, in the kernels. The tests compare the kernels with the
//! plain functions in this file.

use std::path::Path;

use super::error::{GameError, TableError};
use super::goal::Goal;
use super::settings::Start;
use crate::board::{Board, Move, Tile, Transform};
use crate::space::Symmetry;

/// Every setting that the values of a game depend on. Two games with equal rules give each board
/// the same value. A table on disk records the rules that it was built with.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Rules {
    /// What the best play maximises, or `None` if the states are only counted.
    pub(super) goal: Option<Goal>,
    /// The probability that a new tile is a 4.
    pub(super) fours: f64,
    /// The locked tiles, on an otherwise empty board. This board also gives the game's shape.
    pub(super) locked: Board,
    /// When states are counted, every board that has a tile at least this large is left out.
    pub(super) below: Option<Tile>,
    pub(super) symmetry: Symmetry,
    /// Tiles at least this large slide but never merge.
    pub(super) never_merge: Option<Tile>,
}

/// Returns a copy of `board` that keeps only the tiles that are at least as large as `lock`.
pub(super) fn locked_tiles(board: &Board, lock: Tile) -> Board {
    let tiles = board.tiles().iter().map(|&tile| if tile >= lock { tile } else { Tile::EMPTY });
    Board::from_tiles(board.cols(), tiles.collect())
}

impl Rules {
    /// Returns the number of rows and the number of columns of the game's boards.
    pub(super) fn shape(&self) -> (usize, usize) {
        (self.locked.rows(), self.locked.cols())
    }

    pub(super) fn has_locks(&self) -> bool {
        self.locked.sum() > 0
    }

    /// Returns whether two tiles of this size merge when they meet.
    pub(super) fn can_merge(&self, tile: Tile) -> bool {
        !tile.is_empty() && self.never_merge.is_none_or(|never_merge| tile < never_merge)
    }

    /// Returns the afterstate of a move from `state`. Returns `None` if the move changes nothing,
    /// or if the move would change a locked cell.
    pub(super) fn after(&self, state: &Board, direction: Move) -> Option<Board> {
        let after = self.slide(state, direction);
        if self.keeps_locks(&after) && after != *state { Some(after) } else { None }
    }

    /// Returns whether a move from `state` is forbidden because it would change a locked cell.
    pub(super) fn is_forbidden(&self, state: &Board, direction: Move) -> bool {
        !self.keeps_locks(&self.slide(state, direction))
    }

    fn slide(&self, state: &Board, direction: Move) -> Board {
        state.slide_traced(direction, self.never_merge, |_, _| {})
    }

    /// Returns whether every locked tile is in its cell on `board`. The board must have the game's
    /// shape.
    pub(super) fn keeps_locks(&self, board: &Board) -> bool {
        let mut cells = self.locked.tiles().iter().zip(board.tiles());
        cells.all(|(lock, tile)| lock.is_empty() || lock == tile)
    }

    /// Returns each rotation or reflection that gives `board` the game's shape and puts the locked
    /// tiles in their cells.
    pub(super) fn orientations(&self, board: &Board) -> impl Iterator<Item = Transform> {
        Transform::ALL.into_iter().filter(move |&transform| self.fits_after(board, transform))
    }

    /// Returns whether `board`, after `transform`, has the game's shape and its locked tiles.
    fn fits_after(&self, board: &Board, transform: Transform) -> bool {
        let (rows, cols) = self.shape();
        let needed_shape = if transform.transposes() { (cols, rows) } else { (rows, cols) };
        if (board.rows(), board.cols()) != needed_shape {
            return false;
        }
        self.locked.tiles().iter().enumerate().all(|(cell, &lock)| {
            lock.is_empty()
                || lock == board[transform.source(self.locked.position(cell), rows, cols)]
        })
    }

    /// Returns a copy of the rules whose locked tiles are rotated or reflected to where `position`
    /// has them. Returns `None` if `position` has another shape or other locked tiles.
    pub(super) fn oriented_like(&self, position: &Board) -> Option<Self> {
        let transform = self.orientations(position).next()?;
        Some(Self { locked: self.locked.transformed(transform.inverse()), ..self.clone() })
    }

    /// Returns the rules of the table in `folder`, with the locked tiles rotated or reflected to
    /// where `start` has them. Fails if `start` has another shape or other locked tiles.
    pub(super) fn of_table_for(&self, start: &Start, folder: &Path) -> Result<Self, GameError> {
        self.oriented_like(&start.board()).ok_or_else(|| {
            let difference = format!(
                "is for boards like {:?}, but this board has another shape or other locked tiles",
                self.locked
            );
            TableError::Differs(folder.to_owned(), difference).into()
        })
    }

    /// Returns the tile at which the search stops: the goal tile, or the tile given to `below` when
    /// states are counted. The search does not continue from a board that has this tile or a larger
    /// one.
    pub(super) fn limit(&self) -> Option<Tile> {
        match self.goal {
            None => self.below,
            Some(Goal::Tile(tile)) => Some(tile),
            Some(Goal::Score | Goal::Survive) => None,
        }
    }

    /// Returns true if `board` has the tile at which the search stops, or a larger tile. Locked tiles
    /// and tiles that never merge do not count.
    pub(super) fn is_at_limit(&self, board: &Board) -> bool {
        let Some(limit) = self.limit() else { return false };
        let mut cells = self.locked.tiles().iter().zip(board.tiles());
        cells.any(|(lock, &tile)| lock.is_empty() && tile >= limit && self.can_merge(tile))
    }
}
