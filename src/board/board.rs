use std::fmt;
use std::ops::Index;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Tile;

/// A cell's place as `(row, column)`, counted from 0 at the top left.
pub type Position = (usize, usize);

/// A rectangle of 1 to 32 rows and columns of tiles.
///
/// It serialises as an array of rows and displays as rows of numbers.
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

/// Why rows of numbers are not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// There are no rows or columns, or more than [`Board::MAX_SIDE`].
    #[error("a board has 1 to 32 rows and 1 to 32 columns")]
    Size,
    /// A row is not as long as the first.
    #[error("row {} is not as long as the first row", .row + 1)]
    Ragged {
        /// Which row, from 0.
        row: usize,
    },
    /// A number is neither 0 nor a power of two up to [`Tile::MAX_START`].
    #[error(
        "{value} in row {}, column {} is not 0 or a power of two up to 2^40",
        .position.0 + 1, .position.1 + 1
    )]
    Tile {
        /// Where the number is.
        position: Position,
        /// The number.
        value: u64,
    },
}

impl Board {
    /// The most rows, and the most columns, that a board can have.
    pub const MAX_SIDE: usize = 32;

    /// A start board from rows of tile values, 0 being an empty cell.
    ///
    /// # Errors
    /// If the rows are not a rectangle of an allowed size, or a value is not a tile.
    pub fn new<R: AsRef<[u64]>>(rows: impl IntoIterator<Item = R>) -> Result<Self, BoardError> {
        Self::with_tiles_up_to(Tile::MAX_START, rows)
    }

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
                let tile = Tile::new(value).ok().filter(|&tile| tile <= largest);
                tiles.push(tile.ok_or(BoardError::Tile { position: (row, col), value })?);
            }
        }
        Ok(Self::from_tiles(width.ok_or(BoardError::Size)?, tiles))
    }

    /// `tiles` are in reading order and must fill whole rows.
    pub(crate) fn from_tiles(cols: usize, tiles: Vec<Tile>) -> Self {
        debug_assert!(
            cols <= Self::MAX_SIDE && !tiles.is_empty() && tiles.len().is_multiple_of(cols)
        );
        Self { cols: cols as u8, tiles: tiles.into() }
    }

    pub(crate) fn from_fn(
        rows: usize,
        cols: usize,
        mut tile: impl FnMut(Position) -> Tile,
    ) -> Self {
        Self::from_tiles(cols, (0..rows * cols).map(|i| tile((i / cols, i % cols))).collect())
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.tiles.len() / self.cols()
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        usize::from(self.cols)
    }

    /// Every cell, in reading order.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// The rows, from the top.
    pub fn iter_rows(&self) -> impl ExactSizeIterator<Item = &[Tile]> {
        self.tiles.chunks_exact(self.cols())
    }

    /// The largest tile, or [`Tile::EMPTY`] if there is none.
    pub fn max_tile(&self) -> Tile {
        Tile::from_rank(self.tiles.iter().fold(0, |top, tile| top.max(tile.rank())))
    }

    /// The smallest tile, or [`Tile::EMPTY`] if there is none.
    pub(crate) fn min_tile(&self) -> Tile {
        self.tiles.iter().copied().filter(|tile| !tile.is_empty()).min().unwrap_or_default()
    }

    /// The tile at `position`, if the board has such a cell.
    pub fn get(&self, (row, col): Position) -> Option<Tile> {
        self.iter_rows().nth(row)?.get(col).copied()
    }

    /// The game's score is what a move adds to this: merging two tiles raises it by the one they
    /// make.
    pub(crate) fn points(&self) -> u64 {
        self.tiles.iter().map(|tile| tile.value() * u64::from(tile.rank())).sum()
    }

    /// The sum of the tiles, which no move changes.
    pub fn sum(&self) -> u64 {
        self.tiles.iter().map(|tile| tile.value()).sum()
    }

    /// Whether there are as many rows as columns.
    pub fn is_square(&self) -> bool {
        self.rows() == self.cols()
    }

    /// The number of rows on a line of its own, then the rows, with no newline at the end. For a
    /// square board that is the judge's input.
    pub fn to_judge_format(&self) -> String {
        format!("{}\n{self}", self.rows())
    }

    /// The place of `tiles()[index]`.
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
    /// A stored board may come from the middle of a game, so it may hold tiles above
    /// [`Tile::MAX_START`]. Bounding its sum keeps every later merge in range.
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
