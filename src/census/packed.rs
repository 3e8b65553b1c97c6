//! Slides and canonicalises boards of any shape that have at most 16 cells.
//!
//! A *packed board* is a 64-bit word with four bits for each cell, in reading order from the lowest
//! bits. A cell holds the exponent of its tile, or 0 if it is empty. Unlike `kernel/word.rs`, this
//! layout leaves no unused cells between the rows, so that shapes such as 2x5 and 1x16 fit too.

use crate::board::{Move, Transform};

/// The number of cells that fit in a packed board.
pub(super) const MOST_CELLS: usize = 16;
const BITS_PER_CELL: usize = 4;
/// A mask of the lowest bit of every cell.
const LOW_BITS: u64 = 0x1111_1111_1111_1111;

/// Packs exponents that are given in reading order.
#[inline]
pub(super) fn pack(exponents: &[u8]) -> u64 {
    exponents.iter().rev().fold(0, |board, &exponent| board << BITS_PER_CELL | u64::from(exponent))
}

/// Returns the exponents of a packed board that has this number of `cells`, in reading order.
pub(super) fn unpack(board: u64, cells: usize) -> Vec<u8> {
    (0..cells).map(|cell| (board >> (cell * BITS_PER_CELL) & 0xf) as u8).collect()
}

/// Returns the largest exponent on a packed board.
pub(super) fn max_exponent(board: u64) -> u8 {
    let bytes = board.to_le_bytes();
    bytes.iter().fold(0, |largest, &pair| largest.max(pair & 0xf).max(pair >> BITS_PER_CELL))
}

/// The masks and the lookup tables that move and canonicalise the packed boards of one shape.
pub(super) struct PackedShape {
    /// The four moves, in the order of [`Move::ALL`].
    slides: [Slide; 4],
    /// A lookup table for each byte of a packed board. A byte holds two cells. For each value of the
    /// byte, the table has eight packed boards, one for each transform. Each of them holds only those
    /// two cells, at the places to which the transform takes them. A shape that is not square has only
    /// four transforms, and lists each of them twice.
    transformed_bytes: Vec<[[u64; 8]; 256]>,
}

impl PackedShape {
    pub(super) fn new(rows: usize, cols: usize) -> Self {
        let cells = rows * cols;
        let transforms = &Transform::ALL[..if rows == cols { 8 } else { 4 }];
        let mut transformed_bytes = vec![[[0; 8]; 256]; cells.div_ceil(2)];
        for (index, transform) in transforms.iter().cycle().take(8).enumerate() {
            for target in 0..cells {
                let (row, col) = transform.source((target / cols, target % cols), rows, cols);
                let source = row * cols + col;
                for (byte, entry) in transformed_bytes[source / 2].iter_mut().enumerate() {
                    let exponent = (byte >> (source % 2 * BITS_PER_CELL)) as u64 & 0xf;
                    entry[index] |= exponent << (target * BITS_PER_CELL);
                }
            }
        }
        let slides = Move::ALL.map(|direction| Slide::new(direction, rows, cols));
        Self { slides, transformed_bytes }
    }

    /// Returns the board after each of the four moves.
    #[inline]
    pub(super) fn children(&self, board: u64) -> [u64; 4] {
        let [up, down, left, right] = &self.slides;
        let [up, down] = Slide::apply_both([up, down], board);
        let [left, right] = Slide::apply_both([left, right], board);
        [up, down, left, right]
    }

    /// Returns the canonical form: the smallest word among the board's rotations and reflections.
    #[inline]
    pub(super) fn canonical(&self, board: u64) -> u64 {
        self.transformed(board).into_iter().fold(board, u64::min)
    }

    /// If `board` is a canonical form, returns the number of different boards among its rotations and
    /// reflections, including itself. Returns `None` for any other board.
    #[inline]
    pub(super) fn boards_represented(&self, board: u64) -> Option<u64> {
        let transformed = self.transformed(board);
        if transformed.into_iter().fold(board, u64::min) < board {
            return None;
        }
        // Divide 8 by the number of transforms that leave the board unchanged. For example, if 2 of the
        // 8 leave it unchanged, there are 4 different boards. The divisor is always a power of two.
        Some(8 >> transformed.iter().filter(|&&other| other == board).count().ilog2())
    }

    /// Returns the board after each of the eight transforms.
    #[inline]
    fn transformed(&self, board: u64) -> [u64; 8] {
        let mut boards = [0; 8];
        for (table, byte) in self.transformed_bytes.iter().zip(board.to_le_bytes()) {
            for (board, tiles) in boards.iter_mut().zip(&table[usize::from(byte)]) {
                *board |= tiles;
            }
        }
        boards
    }
}

/// The masks that make one move on all the lines of a packed board at once. A *line* is a row or a
/// column, read from the wall toward which the tiles slide.
struct Slide {
    /// Rotating a board right by this many bits brings each tile one cell nearer to the wall.
    step: u32,
    /// Entry `i` is a mask of the cells that are `i` cells away from the wall. The cells that are
    /// farthest from the wall have no entry.
    cells_by_distance: Vec<u64>,
    /// A mask of all cells except those that are farthest from the wall.
    inner_cells: u64,
}

impl Slide {
    fn new(direction: Move, rows: usize, cols: usize) -> Self {
        let (length, cells_per_step) =
            if direction.is_vertical() { (rows, cols) } else { (cols, 1) };
        let mut cells_by_distance = vec![0; length];
        for cell in 0..rows * cols {
            let index = if direction.is_vertical() { cell / cols } else { cell % cols };
            let distance = if direction.is_toward_end() { length - 1 - index } else { index };
            cells_by_distance[distance] |= 0xf << (cell * BITS_PER_CELL);
        }
        cells_by_distance.pop();
        let bits = (cells_per_step * BITS_PER_CELL) as u32;
        let step = if direction.is_toward_end() { u64::BITS - bits } else { bits };
        Self { step, inner_cells: cells_by_distance.iter().sum(), cells_by_distance }
    }

    /// Makes two opposite moves on `board`. Their steps alternate, so that the CPU can overlap them.
    ///
    /// For example, sliding the row `0 2 2 4` left first closes the gaps, which gives `2 2 4 0`. It
    /// then merges, which gives `4 0 4 0`, and closes the gaps again, which gives `4 4 0 0`.
    #[inline]
    fn apply_both([first, second]: [&Self; 2], board: u64) -> [u64; 2] {
        let rounds = first.cells_by_distance.len();
        let close_gaps = |[a, b]: [u64; 2]| [first.fill_gaps_once(a), second.fill_gaps_once(b)];
        let mut boards = [board; 2];
        for _ in 0..rounds {
            boards = close_gaps(boards);
        }
        for (&in_first, &in_second) in first.cells_by_distance.iter().zip(&second.cells_by_distance)
        {
            boards = [first.merge(boards[0], in_first), second.merge(boards[1], in_second)];
        }
        // The merges have left gaps, which are now closed. The cell at the wall always keeps its tile,
        // so these gaps need one round fewer than the gaps before the merges.
        for _ in 1..rounds {
            boards = close_gaps(boards);
        }
        boards
    }

    /// Finds each tile that has an empty cell in front of it, and moves that tile one cell toward the
    /// wall. A line of `n` cells has no gap left after `n - 1` calls.
    #[inline]
    fn fill_gaps_once(&self, board: u64) -> u64 {
        let arriving = board.rotate_right(self.step) & self.inner_cells & empty_cells(board);
        (board | arriving) ^ arriving.rotate_left(self.step)
    }

    /// Merges each tile in the mask `cells` with an equal tile directly behind it, if there is one. The
    /// front tile is doubled, and the tile behind it is removed.
    #[inline]
    fn merge(&self, board: u64, cells: u64) -> u64 {
        let equal = empty_cells(board ^ board.rotate_right(self.step));
        let merging = equal & cells & !empty_cells(board);
        (board + (merging & LOW_BITS)) & !merging.rotate_left(self.step)
    }
}

/// Returns a mask that has all four bits set for each cell that is 0.
#[inline]
fn empty_cells(board: u64) -> u64 {
    let pairs = board | board >> 1;
    (!(pairs | pairs >> 2) & LOW_BITS) * 0xf
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::generate::{Family, Generator};

    fn packed(board: &Board) -> u64 {
        let exponents = board.tiles().iter().map(|tile| tile.value().max(1).ilog2() as u8);
        pack(&exponents.collect::<Vec<_>>())
    }

    #[test]
    fn packed_boards_slide_and_canonicalise_like_plain_boards() {
        let mut generator = Generator::new(1);
        for rows in 1..=MOST_CELLS {
            for cols in 1..=MOST_CELLS / rows {
                let shape = PackedShape::new(rows, cols);
                for _ in 0..200 {
                    let board = generator.draw(Family::Mixed, rows, cols);
                    let children = Move::ALL.map(|direction| packed(&board.slide(direction)));
                    assert_eq!(shape.children(packed(&board)), children, "{board:?}");

                    let transforms = board.shape_preserving_transforms().iter();
                    let mut others: Vec<_> = transforms
                        .map(|&transform| packed(&board.transformed(transform)))
                        .collect();
                    others.sort();
                    others.dedup();
                    assert_eq!(shape.canonical(packed(&board)), others[0]);
                    assert_eq!(shape.canonical(packed(&board.canonical())), others[0]);
                    assert_eq!(shape.boards_represented(others[0]), Some(others.len() as u64));
                    assert!(
                        others[1..].iter().all(|&other| shape.boards_represented(other).is_none())
                    );
                }
            }
        }
    }
}
