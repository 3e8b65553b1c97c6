//! What a text cannot say for itself.

use serde::{Deserialize, Serialize};

/// What the numbers of a board stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cells {
    /// The numbers on the tiles
    #[default]
    Tiles,
    /// Their exponents, 0 being no tile
    Exponents,
    /// One exponent a hexadecimal digit, spaces and 0x aside
    Hex,
}

/// A way to read boards, for text that could be read in more than one.
///
/// ```
/// use slidegraph::input::{Cells, Reader};
///
/// let input = Reader::new().size(2, 2).cells(Cells::Exponents).parse("1 0 2 3  0 0 1 1")?;
/// assert_eq!(input.entries[0].board.to_string(), "2 0\n4 8");
/// # Ok::<(), slidegraph::input::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Reader {
    pub(super) size: Option<(usize, usize)>,
    pub(super) cells: Cells,
    pub(super) takes_merged_tiles: bool,
}

impl Reader {
    /// Takes numbers for tiles, and each board's size from the text.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes cells that have no size line so many at a time.
    pub fn size(self, rows: usize, cols: usize) -> Self {
        Self { size: Some((rows, cols)), ..self }
    }

    /// Also takes the tiles above 2^40 that merging can make, for a board that is not a start.
    pub fn merged_tiles(self) -> Self {
        Self { takes_merged_tiles: true, ..self }
    }

    /// Sets what the numbers stand for.
    pub fn cells(self, cells: Cells) -> Self {
        Self { cells, ..self }
    }
}
