//! A board of up to four rows and columns in one word, moved with no table and no setting up.

use super::lanes::Lanes;
use crate::board::{Board, Tile};

/// The rows, and the cells of a row, that a word has room for.
const SIDE: usize = 4;
const LOW_BITS: u64 = 0x1111_1111_1111_1111;

/// Sixteen bits a row and four a cell, the first lowest. A cell is 0, or 1 for the least tile of
/// the start and one more for each doubling.
pub(crate) type Word = u64;

/// So many boards are moved at once, and their children have a bit each in a `u32`.
pub(crate) const PARENTS: usize = 8;

/// What the moves make of some boards, by move and then by parent.
pub(crate) struct WordChildren {
    pub(crate) boards: [[Word; PARENTS]; 4],
    /// Two boards are one state if their keys are equal.
    pub(crate) keys: [[Word; PARENTS]; 4],
    /// Bit `4 * parent + move` says whether that move changes that parent.
    pub(crate) changed: u32,
}

/// Makes the brood of some boards.
pub(crate) type WordKernel = fn(WordFormat, [Word; PARENTS]) -> WordChildren;

/// The compiler turns these loops into the vectors that `L` allows, as long as they touch only
/// local values.
pub(super) fn expand<L: Lanes>(words: WordFormat, parents: [Word; PARENTS]) -> WordChildren {
    L::enter(
        #[inline(always)]
        move || {
            let mut boards = [[0; PARENTS]; 4];
            let mut changed = 0;
            for (index, &parent) in parents.iter().enumerate() {
                let children = words.moved(parent);
                for direction in 0..4 {
                    boards[direction][index] = children[direction];
                    changed |= u64::from(children[direction] != parent) << (4 * index + direction);
                }
            }
            let mut keys = boards;
            words.canonicalise(keys.as_flattened_mut());
            WordChildren { boards, keys, changed: changed as u32 }
        },
    )
}

/// How the boards that one start leads to are held as words.
#[derive(Clone, Copy)]
pub(crate) struct WordFormat {
    /// The rows and the columns that the board leaves unused.
    spare_rows: u32,
    spare_cols: u32,
    /// The rank of the code 0, were that a tile.
    base: u8,
    /// Whether turned and mirrored boards are one state.
    is_symmetric: bool,
}

impl WordFormat {
    pub(crate) fn fits(start: &Board) -> bool {
        start.rows().max(start.cols()) <= SIDE
    }

    /// The format and the word for a `start` that fits, if every tile up to `largest` does too.
    pub(crate) fn of(start: &Board, largest: Tile, is_symmetric: bool) -> Option<(Self, Word)> {
        let words = Self {
            spare_rows: (SIDE - start.rows()) as u32,
            spare_cols: (SIDE - start.cols()) as u32,
            base: start.min_tile().rank().checked_sub(1)?,
            is_symmetric,
        };
        let row =
            |tiles: &[Tile]| tiles.iter().rev().fold(0, |row, &tile| row << 4 | words.code(tile));
        let rows = start.iter_rows().enumerate().map(|(index, tiles)| row(tiles) << (16 * index));
        (words.code(largest) <= 0xf).then(|| (words, rows.sum()))
    }

    fn code(self, tile: Tile) -> u64 {
        tile.rank().saturating_sub(self.base).into()
    }

    /// A word with `tile` in every cell, for [`contains_tile`], or none that any board holds if it is too large.
    pub(crate) fn filled_with(self, tile: Tile) -> Option<Word> {
        self.code(tile).checked_mul(LOW_BITS)
    }

    /// The board after each move, in the order of the moves.
    #[inline(always)]
    fn moved(self, board: Word) -> [Word; 4] {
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

    /// Replaces each board with the least of its images that are the same state. They are compared
    /// as signed numbers, since AVX2 compares no others.
    #[inline(always)]
    pub(crate) fn canonicalise(self, boards: &mut [Word]) {
        if self.is_symmetric && self.spare_rows == self.spare_cols {
            for board in boards {
                let turned = transposed(*board);
                *board = self.least_flip(*board).min(self.least_flip(turned)).cast_unsigned();
            }
        } else if self.is_symmetric {
            for board in boards {
                *board = self.least_flip(*board).cast_unsigned();
            }
        }
    }

    // TEMPORARY: make_keys -> canonicalise
    #[allow(dead_code)]
    pub(crate) fn make_keys(self, boards: &mut [Word]) {
        self.canonicalise(boards);
    }

    #[inline(always)]
    fn least_flip(self, board: Word) -> i64 {
        let mirror = mirrored(board, self.spare_cols);
        let least = board.cast_signed().min(mirror.cast_signed());
        least
            .min(upside_down(board, self.spare_rows).cast_signed())
            .min(upside_down(mirror, self.spare_rows).cast_signed())
    }
}

/// Whether `board` has the tile with which another word is `filled`.
#[inline(always)]
pub(crate) fn contains_tile(board: Word, filled: Word) -> bool {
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

/// The same where that leaves no bit in place. The compiler makes a shuffle of this form.
#[inline(always)]
fn all_swapped(word: u64, mask: u64, distance: u32) -> u64 {
    (word & mask) << distance | word >> distance & mask
}

#[inline(always)]
fn transposed(board: Word) -> Word {
    swapped(swapped(board, 0x0000_f0f0_0000_f0f0, 12), 0x0000_0000_ff00_ff00, 24)
}

#[inline(always)]
fn upside_down(board: Word, spare_rows: u32) -> Word {
    all_swapped(board.rotate_left(32), 0x0000_ffff_0000_ffff, 16) >> (16 * spare_rows)
}

#[inline(always)]
fn mirrored(board: Word, spare_cols: u32) -> Word {
    let pairs_swapped = all_swapped(board, 0x00ff_00ff_00ff_00ff, 8);
    all_swapped(pairs_swapped, 0x0f0f_0f0f_0f0f_0f0f, 4) >> (4 * spare_cols)
}

/// Turns four boards into their first rows, their second rows and so on; and back.
#[inline(always)]
fn exchanged([a, b, c, d]: [u64; SIDE]) -> [u64; SIDE] {
    const ROWS: u64 = 0x0000_ffff_0000_ffff;
    const HALVES: u64 = 0xffff_ffff;
    let [a, b] = zipped(a, b, ROWS, 16);
    let [c, d] = zipped(c, d, ROWS, 16);
    let [a, c] = zipped(a, c, HALVES, 32);
    let [b, d] = zipped(b, d, HALVES, 32);
    [a, b, c, d]
}

/// The bits of `mask` from both words, and then those `distance` above them.
#[inline(always)]
fn zipped(low: u64, high: u64, mask: u64, distance: u32) -> [u64; 2] {
    [low & mask | (high & mask) << distance, low >> distance & mask | high & !mask]
}

/// Slides sixteen lines toward their first cells. A loop here would keep [`expand`] from vectors.
#[inline(always)]
fn slid(mut line: [u64; SIDE]) -> [u64; SIDE] {
    line = closed_up::<2>(line, gaps(line[2]));
    line = closed_up::<1>(line, gaps(line[1]));
    line = closed_up::<0>(line, gaps(line[0]));
    merged::<3>(merged::<2>(merged::<1>(line)))
}

/// Merges the cell `AT` into the one before it, where they are equal.
#[inline(always)]
fn merged<const AT: usize>(mut line: [u64; SIDE]) -> [u64; SIDE] {
    let merging = gaps(line[AT - 1] ^ line[AT]) & !gaps(line[AT]);
    line[AT - 1] += merging & LOW_BITS;
    closed_up::<AT>(line, merging)
}

/// Drops the cell `AT` from the lines of `mask`.
#[inline(always)]
fn closed_up<const AT: usize>(line: [u64; SIDE], mask: u64) -> [u64; SIDE] {
    let cell = |index: usize, next: u64| {
        if index < AT { line[index] } else { line[index] & !mask | next & mask }
    };
    [cell(0, line[1]), cell(1, line[2]), cell(2, line[3]), cell(3, 0)]
}
