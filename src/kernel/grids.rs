//! The layout of a grid, and buffers of grids.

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
pub(crate) struct Shape {
    pub(super) rows: usize,
    pub(super) cols: usize,
    /// Bytes from one row to the next.
    pub(super) stride: usize,
    /// Bytes in a grid, padding included.
    pub(crate) bytes: usize,
}

impl Shape {
    /// Whether a whole grid fits a key, as a board of up to 8x8 does.
    pub(crate) fn is_small(self) -> bool {
        self.bytes <= size_of::<super::Key>()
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

    pub(crate) fn read(self, grid: Grid) -> Board {
        let mut tiles = vec![Tile::EMPTY; self.rows * self.cols];
        for (row, tiles) in tiles.chunks_exact_mut(self.cols).enumerate() {
            let fill = |(tile, &rank): (&mut Tile, &u8)| *tile = Tile::from_rank(rank);
            if grid.is_transposed() {
                tiles
                    .iter_mut()
                    .zip(grid.cells.chunks_exact(self.stride).map(|line| &line[row]))
                    .for_each(fill);
            } else {
                tiles.iter_mut().zip(&grid.cells[row * self.stride..]).for_each(fill);
            }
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

    /// Several different grids at once.
    #[inline]
    pub(crate) fn disjoint<const N: usize>(&mut self, indices: [usize; N]) -> [&mut [u8]; N] {
        let start = |index| self.start + index * self.bytes;
        let ranges = indices.map(|index| start(index)..start(index + 1));
        self.buffer.get_disjoint_mut(ranges).expect("different grids")
    }
}
