//! The layout of a *grid*, which stores one board with one byte for each cell, and buffers of grids.
//!
//! Each byte holds the tile's [`Tile::rank`]. Empty cells pad the board to a square, and pad each row to
//! 8, 16 or 32 bytes, so that one vector can load a whole row.

use zerocopy::IntoBytes;

use crate::board::{Board, Move, Tile};

/// The cells of one board, with one byte for each cell.
///
/// The kernel can only slide columns, so it transposes a board to move it left or right. To save
/// time, the result stays transposed until the caller needs it the other way. A grid that is not
/// transposed is called *upright*.
#[derive(Clone, Copy)]
pub(crate) struct Grid<'g> {
    pub(crate) cells: &'g [u8],
    /// The move that produced these cells, if any. After a move left or right, the cells are stored
    /// transposed.
    pub(crate) after: Option<Move>,
}

impl<'g> Grid<'g> {
    /// Wraps `cells` that are not transposed.
    pub(crate) fn upright(cells: &'g [u8]) -> Self {
        Self { cells, after: None }
    }

    /// Wraps the `cells` that the kernel wrote when it made the move `direction`.
    #[inline]
    pub(crate) fn after(direction: Move, cells: &'g [u8]) -> Self {
        Self { cells, after: Some(direction) }
    }

    #[inline]
    pub(crate) fn is_transposed(self) -> bool {
        self.after.is_some_and(|direction| !direction.is_vertical())
    }
}

/// The size of a board, and the size of the padded array of bytes (the grid) that stores it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GridShape {
    pub(super) rows: usize,
    pub(super) cols: usize,
    /// The number of bytes from the start of one row to the start of the next row.
    pub(super) stride: usize,
    /// The number of bytes in one grid, including the padding.
    pub(crate) bytes: usize,
}

impl GridShape {
    /// The number of bytes in the grid of an 8x8 board. Grids up to this size count as small.
    pub(super) const SMALL_BYTES: usize = 64;

    pub(crate) fn is_small(self) -> bool {
        self.bytes <= Self::SMALL_BYTES
    }

    /// Returns how many rotations and reflections of a board count as the same state, including the
    /// identity. They are the first items of `Transform::ALL`.
    pub(super) fn symmetry_count(rows: usize, cols: usize, symmetric: bool) -> usize {
        match (symmetric, rows == cols) {
            (false, _) => 1,
            (true, false) => 4,
            (true, true) => 8,
        }
    }

    /// Converts `board` to a grid of this shape that is not transposed.
    pub(crate) fn grid_of(self, board: &Board) -> Vec<u8> {
        let mut grid = vec![0; self.bytes];
        for (cells, tiles) in grid.chunks_exact_mut(self.stride).zip(board.iter_rows()) {
            for (cell, tile) in cells.iter_mut().zip(tiles) {
                *cell = tile.rank();
            }
        }
        grid
    }

    /// Removes the empty rows above the tiles and the empty columns to their left, in each of the
    /// `grids`. Returns the smallest shape that then holds the tiles of every grid. The grids must not
    /// be transposed, and they keep their size in bytes.
    pub(crate) fn crop(self, grids: &mut [u8]) -> Self {
        let mut cropped = Self { rows: 1, cols: 1, ..self };
        for grid in grids.chunks_exact_mut(self.bytes) {
            let mut used_rows = 0_u32;
            // This is the OR of all the rows, so its byte `i` is 0 only if column `i` is empty.
            let mut used_cols = [0; Board::MAX_SIDE / 8];
            for (row, cells) in grid.chunks_exact(self.stride).enumerate() {
                for (used, &eight_cells) in used_cols.iter_mut().zip(cells.as_chunks().0) {
                    *used |= u64::from_ne_bytes(eight_cells);
                    used_rows |= u32::from(eight_cells != [0; 8]) << row;
                }
            }
            let is_used = |&cell: &u8| cell != 0;
            let Some(left) = used_cols.as_bytes().iter().position(is_used) else { continue };
            let right = used_cols.as_bytes().iter().rposition(is_used).unwrap_or(left);
            let top = used_rows.trailing_zeros() as usize;
            let bottom = used_rows.ilog2() as usize;
            // One copy moves all the rows up and to the left. The first `left` cells of each row end
            // up at the end of the row above, which is harmless because those cells are empty.
            let corner = top * self.stride + left;
            grid.copy_within(corner.., 0);
            grid[self.bytes - corner..].fill(0);
            cropped.rows = cropped.rows.max(bottom + 1 - top);
            cropped.cols = cropped.cols.max(right + 1 - left);
        }
        cropped
    }

    /// Converts a grid back to a [`Board`]. The grid must not be transposed.
    pub(crate) fn read(self, grid: &[u8]) -> Board {
        let mut tiles = Vec::with_capacity(self.rows * self.cols);
        for row in grid.chunks_exact(self.stride).take(self.rows) {
            tiles.extend(row[..self.cols].iter().map(|&rank| Tile::from_rank(rank)));
        }
        Board::from_tiles(self.cols, tiles)
    }
}

/// A buffer of several grids of the same shape. The first grid starts on a cache line, so that loading
/// a row never touches two cache lines.
pub(crate) struct Grids {
    buffer: Vec<u8>,
    /// The offset of the first grid in `buffer`.
    start: usize,
    /// The number of bytes in one grid.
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

    /// Returns `count` consecutive grids, starting with grid number `index`, as one slice.
    #[inline]
    pub(crate) fn span_mut(&mut self, index: usize, count: usize) -> &mut [u8] {
        &mut self.buffer[self.start + index * self.bytes..][..count * self.bytes]
    }

    /// Borrows several grids mutably at the same time. Panics if two of the `indices` are equal.
    #[inline]
    pub(crate) fn disjoint<const N: usize>(&mut self, indices: [usize; N]) -> [&mut [u8]; N] {
        let start = |index| self.start + index * self.bytes;
        let ranges = indices.map(|index| start(index)..start(index + 1));
        self.buffer.get_disjoint_mut(ranges).expect("different grids")
    }
}
