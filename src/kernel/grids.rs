//! The layout of a grid, and buffers of grids.

use zerocopy::IntoBytes;

use crate::board::{Board, Move, Tile};

/// A board's cells. A move leaves its lines as the columns, so after a horizontal one they stay
/// transposed until something needs them otherwise.
#[derive(Clone, Copy)]
pub(crate) struct Grid<'g> {
    pub(crate) cells: &'g [u8],
    /// The move that left the cells so, if one did.
    pub(crate) after: Option<Move>,
}

impl<'g> Grid<'g> {
    pub(crate) fn upright(cells: &'g [u8]) -> Self {
        Self { cells, after: None }
    }

    #[inline]
    pub(crate) fn after(direction: Move, cells: &'g [u8]) -> Self {
        Self { cells, after: Some(direction) }
    }

    #[inline]
    pub(crate) fn is_transposed(self) -> bool {
        self.after.is_some_and(|direction| !direction.is_vertical())
    }
}

/// Where a board's cells lie in its grid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GridShape {
    pub(super) rows: usize,
    pub(super) cols: usize,
    /// Bytes from one row to the next.
    pub(super) stride: usize,
    /// Bytes in a grid, padding included.
    pub(crate) bytes: usize,
}

impl GridShape {
    /// The grid of a board of up to 8x8 takes no more.
    pub(super) const SMALL_BYTES: usize = 64;

    pub(crate) fn is_small(self) -> bool {
        self.bytes <= Self::SMALL_BYTES
    }

    /// The transforms under which boards are one state, as a count of `Transform::ALL`.
    pub(super) fn symmetry_count(rows: usize, cols: usize, symmetric: bool) -> usize {
        match (symmetric, rows == cols) {
            (false, _) => 1,
            (true, false) => 4,
            (true, true) => 8,
        }
    }

    /// The cells of `board`'s upright grid.
    pub(crate) fn grid_of(self, board: &Board) -> Vec<u8> {
        let mut grid = vec![0; self.bytes];
        for (cells, tiles) in grid.chunks_exact_mut(self.stride).zip(board.iter_rows()) {
            for (cell, tile) in cells.iter_mut().zip(tiles) {
                *cell = tile.rank();
            }
        }
        grid
    }

    /// Moves the tiles of each upright grid, as they lie, to its top left corner. Gives the least
    /// shape that then holds all of them.
    pub(crate) fn crop(self, grids: &mut [u8]) -> Self {
        let mut cropped = Self { rows: 1, cols: 1, ..self };
        for grid in grids.chunks_exact_mut(self.bytes) {
            let mut rows = 0_u32;
            let mut merged_row = [0; Board::MAX_SIDE / 8];
            for (row, cells) in grid.chunks_exact(self.stride).enumerate() {
                for (merged, &eight) in merged_row.iter_mut().zip(cells.as_chunks().0) {
                    *merged |= u64::from_ne_bytes(eight);
                    rows |= u32::from(eight != [0; 8]) << row;
                }
            }
            let is_used = |&cell: &u8| cell != 0;
            let Some(left) = merged_row.as_bytes().iter().position(is_used) else { continue };
            let right = merged_row.as_bytes().iter().rposition(is_used).unwrap_or(left);
            let top = rows.trailing_zeros() as usize;
            let bottom = rows.ilog2() as usize;
            // The cells that wrap round to the row above are empty.
            let corner = top * self.stride + left;
            grid.copy_within(corner.., 0);
            grid[self.bytes - corner..].fill(0);
            cropped.rows = cropped.rows.max(bottom + 1 - top);
            cropped.cols = cropped.cols.max(right + 1 - left);
        }
        cropped
    }

    /// The board of an upright grid.
    pub(crate) fn read(self, grid: &[u8]) -> Board {
        let mut tiles = Vec::with_capacity(self.rows * self.cols);
        for row in grid.chunks_exact(self.stride).take(self.rows) {
            tiles.extend(row[..self.cols].iter().map(|&rank| Tile::from_rank(rank)));
        }
        Board::from_tiles(self.cols, tiles)
    }
}

/// Consecutive grids, placed so that no row straddles two cache lines.
pub(crate) struct Grids {
    buffer: Vec<u8>,
    start: usize,
    bytes: usize,
}

impl Grids {
    const CACHE_LINE: usize = 64;

    pub(crate) fn new(shape: GridShape, count: usize) -> Self {
        let buffer = vec![0; count * shape.bytes + Self::CACHE_LINE];
        let start = buffer.as_ptr().addr().wrapping_neg() % Self::CACHE_LINE;
        Self { buffer, start, bytes: shape.bytes }
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> &[u8] {
        &self.buffer[self.start + index * self.bytes..][..self.bytes]
    }

    /// `count` grids from `index` on, as one slice.
    #[inline]
    pub(crate) fn span_mut(&mut self, index: usize, count: usize) -> &mut [u8] {
        &mut self.buffer[self.start + index * self.bytes..][..count * self.bytes]
    }

    /// Several different grids at once.
    #[inline]
    pub(crate) fn disjoint<const N: usize>(&mut self, indices: [usize; N]) -> [&mut [u8]; N] {
        let start = |index| self.start + index * self.bytes;
        let ranges = indices.map(|index| start(index)..start(index + 1));
        self.buffer.get_disjoint_mut(ranges).expect("different grids")
    }
}
