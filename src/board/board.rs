//! The [`Board`] type: how a board is built, inspected, printed and stored.

use std::fmt;
use std::ops::Index;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Tile;

/// The position of a cell as `(row, column)`. Both are counted from 0 at the top left.
pub type Position = (usize, usize);

/// A rectangle of tiles, with 1 to 32 rows and 1 to 32 columns.
///
/// A board serialises as an array of rows, and displays as rows of numbers.
///
/// ```
/// use slidegraph::{Board, Move};
///
/// let board = Board::new([[2, 2], [4, 0]])?;
/// assert_eq!(board.slide(Move::Left).to_string(), "4 0\n4 0");
/// assert_eq!(board[(1, 0)].value(), 4);
/// # Ok::<(), slidegraph::BoardError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    cols: u8,
    tiles: Box<[Tile]>,
}

/// The reason why some rows of numbers do not make a valid board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// The board has no rows or no columns, or it has more than [`Board::MAX_SIDE`] of either.
    #[error("a board has 1 to 32 rows and 1 to 32 columns")]
    Size,
    /// A row is not as long as the first.
    #[error("row {} is not as long as the first row", .row + 1)]
    Ragged {
        /// The index of the row that has the wrong length, counted from 0.
        row: usize,
    },
    /// A number is neither 0 nor a power of two up to [`Tile::MAX_START`].
    #[error(
        "{value} in row {}, column {} is not 0 or a power of two up to 2^40",
        .position.0 + 1, .position.1 + 1
    )]
    Tile {
        /// The cell that holds the invalid number.
        position: Position,
        /// The invalid number.
        value: u64,
    },
}

impl Board {
    /// The largest number of rows, and of columns, that a board can have.
    pub const MAX_SIDE: usize = 32;

    /// Creates a start board from rows of tile values. The value 0 stands for an empty cell.
    ///
    /// # Errors
    /// Fails if the rows do not form a rectangle of an allowed size, or if a value is not a tile.
    pub fn new<R: AsRef<[u64]>>(rows: impl IntoIterator<Item = R>) -> Result<Self, BoardError> {
        Self::with_tiles_up_to(Tile::MAX_START, rows)
    }

    /// Creates a board from rows of tile values, and refuses any tile above `largest`.
    fn with_tiles_up_to<R: AsRef<[u64]>>(
        largest: Tile,
        rows: impl IntoIterator<Item = R>,
    ) -> Result<Self, BoardError> {
        let mut tiles = Vec::new();
        let mut width = None;
        for (row, values) in rows.into_iter().enumerate() {
            let values = values.as_ref();
            if *width.get_or_insert(values.len()) != values.len() {
                return Err(BoardError::Ragged { row });
            }
            if row == Self::MAX_SIDE || !(1..=Self::MAX_SIDE).contains(&values.len()) {
                return Err(BoardError::Size);
            }
            for (col, &value) in values.iter().enumerate() {
                match Tile::new(value) {
                    Ok(tile) if tile <= largest => tiles.push(tile),
                    _ => return Err(BoardError::Tile { position: (row, col), value }),
                }
            }
        }
        Ok(Self::from_tiles(width.ok_or(BoardError::Size)?, tiles))
    }

    /// Creates a board that is `cols` cells wide. `tiles` lists the cells row by row, and must fill
    /// complete rows.
    pub(crate) fn from_tiles(cols: usize, tiles: Vec<Tile>) -> Self {
        debug_assert!(
            cols <= Self::MAX_SIDE && !tiles.is_empty() && tiles.len().is_multiple_of(cols)
        );
        Self { cols: cols as u8, tiles: tiles.into() }
    }

    /// Creates a board by calling `tile` for the position of each cell.
    pub(crate) fn from_fn(
        rows: usize,
        cols: usize,
        mut tile: impl FnMut(Position) -> Tile,
    ) -> Self {
        Self::from_tiles(cols, (0..rows * cols).map(|i| tile((i / cols, i % cols))).collect())
    }

    /// Returns the number of rows.
    pub fn rows(&self) -> usize {
        self.tiles.len() / self.cols()
    }

    /// Returns the number of columns.
    pub fn cols(&self) -> usize {
        usize::from(self.cols)
    }

    /// Returns every cell, row by row from the top left.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// Returns the rows, from top to bottom.
    pub fn iter_rows(&self) -> impl ExactSizeIterator<Item = &[Tile]> {
        self.tiles.chunks_exact(self.cols())
    }

    /// Returns the largest tile, or [`Tile::EMPTY`] if the board is empty.
    pub fn max_tile(&self) -> Tile {
        Tile::from_rank(self.tiles.iter().fold(0, |top, tile| top.max(tile.rank())))
    }

    /// Returns the smallest tile, or [`Tile::EMPTY`] if the board is empty.
    pub(crate) fn min_tile(&self) -> Tile {
        self.tiles.iter().copied().filter(|tile| !tile.is_empty()).min().unwrap_or_default()
    }

    /// Returns the tile at a position, or `None` if the position is outside the board.
    pub fn get(&self, (row, col): Position) -> Option<Tile> {
        self.iter_rows().nth(row)?.get(col).copied()
    }

    /// Returns a number from which the score of a move can be computed: the move scores
    /// `after.points() - before.points()`.
    ///
    /// A tile 2^n counts as (n + 1) * 2^n points. Two tiles of 2 count 4 + 4, and the 4 that they
    /// merge into counts 12. A merge therefore raises the total by the value of the new tile, which
    /// is what the game awards for that merge.
    pub(crate) fn points(&self) -> u64 {
        self.tiles.iter().map(|tile| tile.value() * u64::from(tile.rank())).sum()
    }

    /// Returns the sum of all tiles. No move changes this sum.
    pub fn sum(&self) -> u64 {
        self.tiles.iter().map(|tile| tile.value()).sum()
    }

    /// Returns true if the board has as many rows as columns.
    pub fn is_square(&self) -> bool {
        self.rows() == self.cols()
    }

    /// Returns the board as text: one line with the number of rows, and then the rows. The text
    /// does not end with a newline. For a square board, this is the input format of Baekjoon
    /// problems 12100 and 12094.
    pub fn to_judge_format(&self) -> String {
        format!("{}\n{self}", self.rows())
    }

    /// Converts an index into [`tiles`](Self::tiles) to a row and a column.
    pub(crate) fn position(&self, index: usize) -> Position {
        (index / self.cols(), index % self.cols())
    }
}

impl AsRef<Self> for Board {
    fn as_ref(&self) -> &Self {
        self
    }
}

impl Index<Position> for Board {
    type Output = Tile;

    fn index(&self, (row, col): Position) -> &Tile {
        &self.tiles[row * self.cols()..][..self.cols()][col]
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, tile) in self.tiles.iter().enumerate() {
            let gap = match self.position(index) {
                (0, 0) => "",
                (_, 0) => "\n",
                _ => " ",
            };
            write!(f, "{gap}{tile}")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter_rows()).finish()
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter_rows())
    }
}

impl<'de> Deserialize<'de> for Board {
    /// Reads a board from an array of rows.
    ///
    /// A stored board may come from the middle of a game, so tiles above [`Tile::MAX_START`] are
    /// allowed. The sum of the tiles is limited instead, so that no later merge can exceed
    /// [`Tile::MAX`].
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        use serde::de::Error;
        let rows = Vec::<Vec<u64>>::deserialize(deserializer)?;
        let board = Self::with_tiles_up_to(Tile::MAX, rows).map_err(Error::custom)?;
        if board.sum() > Tile::MAX.value() {
            return Err(Error::custom("the tiles of a board add up to at most 2^50"));
        }
        Ok(board)
    }
}
