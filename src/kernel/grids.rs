//! The layout of a grid, and buffers of grids.

use crate::board::{Board, Tile};

/// Where a board's cells lie in its grid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    /// Bytes from one row to the next.
    pub(super) stride: usize,
    /// Bytes in a grid, padding included.
    pub(crate) bytes: usize,
}

impl Shape {
    pub(crate) fn write(self, board: &Board, grid: &mut [u8]) {
        grid.fill(0);
        for (cells, tiles) in grid.chunks_exact_mut(self.stride).zip(board.iter_rows()) {
            for (cell, tile) in cells.iter_mut().zip(tiles) {
                *cell = tile.rank();
            }
        }
    }

    pub(crate) fn read(self, grid: &[u8]) -> Board {
        let mut tiles = Vec::with_capacity(self.rows * self.cols);
        for cells in grid.chunks_exact(self.stride).take(self.rows) {
            tiles.extend(cells[..self.cols].iter().map(|&rank| Tile::from_rank(rank)));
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

    pub(crate) fn new(shape: Shape, count: usize) -> Self {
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

    /// One grid to read and another to write.
    #[inline]
    pub(crate) fn pair(&mut self, from: usize, to: usize) -> (&[u8], &mut [u8]) {
        let range = |index| self.start + index * self.bytes..self.start + (index + 1) * self.bytes;
        let ranges = [range(from), range(to)];
        let [from, to] = self.buffer.get_disjoint_mut(ranges).expect("two different grids");
        (from, to)
    }
}
