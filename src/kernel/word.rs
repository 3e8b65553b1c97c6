//! A board of up to four rows and columns in one word, moved with no table and no setting up.

use crate::board::{Board, Tile};

/// The rows, and the cells of a row, that a word has room for.
const SIDE: usize = 4;
const LOW_BITS: u64 = 0x1111_1111_1111_1111;

/// Sixteen bits a row and four a cell, the first lowest. A cell is 0, or 1 for the least tile of
/// the start and one more for each doubling.
pub(crate) type Word = u64;

/// How the boards that one start leads to are held as words.
#[derive(Clone, Copy)]
pub(crate) struct Words {
    /// The rows and the columns that the board leaves unused.
    spare_rows: u32,
    spare_cols: u32,
    /// The rank of the code 0, were that a tile.
    base: u8,
}

impl Words {
    pub(crate) fn fits(start: &Board) -> bool {
        start.rows().max(start.cols()) <= SIDE
    }

    /// The format and the word for a `start` that fits, if every tile up to `largest` does too.
    pub(crate) fn of(start: &Board, largest: Tile) -> Option<(Self, Word)> {
        let words = Self {
            spare_rows: (SIDE - start.rows()) as u32,
            spare_cols: (SIDE - start.cols()) as u32,
            base: start.min_tile().rank().checked_sub(1)?,
        };
        let row =
            |tiles: &[Tile]| tiles.iter().rev().fold(0, |row, &tile| row << 4 | words.code(tile));
        let rows = start.iter_rows().enumerate().map(|(index, tiles)| row(tiles) << (16 * index));
        (words.code(largest) <= 0xf).then(|| (words, rows.sum()))
    }

    fn code(self, tile: Tile) -> u64 {
        tile.rank().saturating_sub(self.base).into()
    }

    /// A word with `tile` in every cell, for [`holds`], or none that any board holds if it is too large.
    pub(crate) fn filled_with(self, tile: Tile) -> Option<Word> {
        self.code(tile).checked_mul(LOW_BITS)
    }

    /// The board after each move, in the order of the moves.
    #[inline(always)]
    pub(crate) fn moved(self, board: Word) -> [Word; 4] {
        // Each move is a move up of some image, so all four are made at once.
        let turned = transposed(board);
        let images = [
            board,
            upside_down(board, self.spare_rows),
            turned,
            upside_down(turned, self.spare_cols),
        ];
        let [up, down, left, right] = exchanged(slid(exchanged(images)));
        [
            up,
            upside_down(down, self.spare_rows),
            transposed(left),
            transposed(upside_down(right, self.spare_cols)),
        ]
    }

    /// The least of the images of `board`.
    #[inline(always)]
    pub(crate) fn canonical(self, board: Word) -> Word {
        let least_flip = |board: Word| {
            let mirror = mirrored(board, self.spare_cols);
            board
                .min(mirror)
                .min(upside_down(board, self.spare_rows))
                .min(upside_down(mirror, self.spare_rows))
        };
        let is_square = self.spare_rows == self.spare_cols;
        if is_square {
            least_flip(board).min(least_flip(transposed(board)))
        } else {
            least_flip(board)
        }
    }
}

/// Whether `board` has the tile with which another word is `filled`.
#[inline(always)]
pub(crate) fn holds(board: Word, filled: Word) -> bool {
    gaps(board ^ filled) != 0
}

/// All the bits of each cell that is 0.
#[inline(always)]
fn gaps(cells: u64) -> u64 {
    let pairs = cells | cells >> 1;
    (!(pairs | pairs >> 2) & LOW_BITS) * 0xf
}

/// Swaps the bits of `mask` with those `distance` above them.
#[inline(always)]
fn swapped(word: u64, mask: u64, distance: u32) -> u64 {
    let difference = (word ^ word >> distance) & mask;
    word ^ difference ^ difference << distance
}

#[inline(always)]
fn transposed(board: Word) -> Word {
    swapped(swapped(board, 0x0000_f0f0_0000_f0f0, 12), 0x0000_0000_ff00_ff00, 24)
}

#[inline(always)]
fn upside_down(board: Word, spare_rows: u32) -> Word {
    swapped(board.rotate_left(32), 0x0000_ffff_0000_ffff, 16) >> (16 * spare_rows)
}

#[inline(always)]
fn mirrored(board: Word, spare_cols: u32) -> Word {
    swapped(swapped(board, 0x00ff_00ff_00ff_00ff, 8), 0x0f0f_0f0f_0f0f_0f0f, 4) >> (4 * spare_cols)
}

/// Turns four boards into their first rows, their second rows and so on; and back.
#[inline(always)]
fn exchanged(mut words: [u64; SIDE]) -> [u64; SIDE] {
    const ROWS: u64 = 0x0000_ffff_0000_ffff;
    const HALVES: u64 = 0xffff_ffff;
    for (low, high, mask, distance) in
        [(0, 1, ROWS, 16), (2, 3, ROWS, 16), (0, 2, HALVES, 32), (1, 3, HALVES, 32)]
    {
        let difference = (words[low] >> distance ^ words[high]) & mask;
        words[low] ^= difference << distance;
        words[high] ^= difference;
    }
    words
}

/// Slides sixteen lines toward their first cells.
#[inline(always)]
fn slid(mut line: [u64; SIDE]) -> [u64; SIDE] {
    let close_up = |cells: &mut [u64], mask: u64| {
        for index in 0..cells.len() {
            let next = cells.get(index + 1).copied().unwrap_or(0);
            cells[index] ^= (cells[index] ^ next) & mask;
        }
    };
    for index in (0..SIDE - 1).rev() {
        let mask = gaps(line[index]);
        close_up(&mut line[index..], mask);
    }
    for index in 0..SIDE - 1 {
        let merging = gaps(line[index] ^ line[index + 1]) & !gaps(line[index]);
        line[index] += merging & LOW_BITS;
        close_up(&mut line[index + 1..], merging);
    }
    line
}
