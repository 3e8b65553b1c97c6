//! The [`Tile`] type, which stores the contents of one cell in one byte.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The contents of a cell: a power of two, or nothing. Tiles are ordered by their values.
///
/// ```
/// use slidegraph::Tile;
///
/// assert_eq!(Tile::new(2048)?.value(), 2048);
/// assert_eq!(Tile::new(0)?, Tile::EMPTY);
/// assert!(Tile::new(10).is_err());
/// # Ok::<(), slidegraph::TileError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u64", into = "u64")]
pub struct Tile(u8);

/// The error for a number that is not a valid tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a tile: expected 0 or a power of two up to 2^50")]
pub struct TileError(u64);

impl Tile {
    /// An empty cell. Its value is 0.
    pub const EMPTY: Self = Self(0);
    /// The largest tile that a start board may hold: 2^40.
    pub const MAX_START: Self = Self::power(40);
    /// The largest tile that merging can make: 2^50, from 32 x 32 tiles of 2^40.
    pub const MAX: Self = Self::power(50);

    /// The number of different [ranks](Self::rank), including rank 0 for an empty cell.
    pub(crate) const RANKS: usize = Self::MAX.rank() as usize + 1;

    /// Returns the tile that has this value.
    ///
    /// # Errors
    /// Fails if `value` is neither 0 nor a power of two up to [`Tile::MAX`].
    pub fn new(value: u64) -> Result<Self, TileError> {
        let tile = Self::at_most(value);
        if tile.value() == value && tile <= Self::MAX { Ok(tile) } else { Err(TileError(value)) }
    }

    /// Returns the number on the tile, or 0 for an empty cell.
    pub const fn value(self) -> u64 {
        if self.is_empty() { 0 } else { 1 << (self.0 - 1) }
    }

    /// Returns true for an empty cell.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Returns the tile whose value is 2 to the power of `exponent`.
    pub(crate) const fn power(exponent: u8) -> Self {
        Self(exponent + 1)
    }

    /// Returns the largest tile that does not exceed `value`.
    pub(crate) const fn at_most(value: u64) -> Self {
        Self((u64::BITS - value.leading_zeros()) as u8)
    }

    /// Returns the tile of twice this value, which is the result of a merge.
    pub(crate) const fn doubled(self) -> Self {
        Self(self.0 + 1)
    }

    /// Returns the tile's *rank*, which is the byte that stores it. An empty cell has rank 0, and
    /// the tile 2^n has rank n + 1.
    pub(crate) const fn rank(self) -> u8 {
        self.0
    }

    /// Returns the tile that has this [rank](Self::rank).
    pub(crate) const fn from_rank(rank: u8) -> Self {
        Self(rank)
    }
}

impl TryFrom<u64> for Tile {
    type Error = TileError;

    fn try_from(value: u64) -> Result<Self, TileError> {
        Self::new(value)
    }
}

impl From<Tile> for u64 {
    fn from(tile: Tile) -> Self {
        tile.value()
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.value(), f)
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
