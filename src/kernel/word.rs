//! Moves and canonicalises boards of up to 4x4 that are each stored in one 64-bit word.
//!
//! The code uses only shifts and masks. It has no lookup tables to build, so even a tiny search can
//! start at once. `board/canonical.rs` lists the other ways to canonicalise.
//!
//! Each cell takes four bits and holds a *code*: 0 for an empty cell, 1 for the smallest tile of the
//! start board, and 1 more for each doubling. The first cell is in the lowest bits. So if the smallest
//! tile is 2, a board whose first two rows are `2 4 . 8` and `. . 2 .` is the word `0x0100_3021`.

use super::lanes::Lanes;
use crate::board::{Board, Tile};

/// A word holds a board of at most this many rows and this many columns.
const SIDE: usize = 4;
/// A word in which the lowest bit of each 4-bit cell is set.
const LOW_BITS: u64 = 0x1111_1111_1111_1111;

/// A board of up to 4x4 in 64 bits. Each row takes 16 bits and each cell 4 bits, starting from the
/// lowest bits. A cell holds 0 if it is empty, 1 for the smallest tile of the start board, and 1 more
/// for each doubling.
pub(crate) type Word = u64;

/// The number of boards that [`expand`] moves in one call. Eight boards have 32 children, so a `u32`
/// has one bit for each child.
pub(crate) const PARENTS: usize = 8;

/// The boards that the four moves make from eight parent boards.
pub(crate) struct WordChildren {
    /// `boards[direction][parent]` is the board that the move `direction` makes from that parent.
    pub(crate) boards: [[Word; PARENTS]; 4],
    /// The canonical form of each board in `boards`, packed into a word. Two boards are the same state
    /// exactly when these keys are equal.
    pub(crate) keys: [[Word; PARENTS]; 4],
    /// Bit `4 * parent + direction` is set if the move `direction` changes that parent.
    pub(crate) changed: u32,
}

/// The function [`expand`], compiled for one back end. It makes all four moves on eight boards.
pub(crate) type WordKernel = fn(WordFormat, [Word; PARENTS]) -> WordChildren;

/// Makes all four moves on each of the `parents`, and canonicalises the results.
///
/// The code has no explicit vectors, and `L` only selects the CPU features. The compiler vectorises the
/// loops, but only as long as they read and write nothing except local variables.
pub(super) fn expand<L: Lanes>(format: WordFormat, parents: [Word; PARENTS]) -> WordChildren {
    L::with_cpu_features(
        #[inline(always)]
        move || {
            let mut boards = [[0; PARENTS]; 4];
            let mut changed = 0;
            for (index, &parent) in parents.iter().enumerate() {
                let children = format.children(parent);
                for direction in 0..4 {
                    boards[direction][index] = children[direction];
                    changed |= u64::from(children[direction] != parent) << (4 * index + direction);
                }
            }
            let mut keys = boards;
            format.canonicalise(keys.as_flattened_mut());
            WordChildren { boards, keys, changed: changed as u32 }
        },
    )
}

/// Describes how one search stores each of its boards in a 64-bit [`Word`].
#[derive(Clone, Copy)]
pub(crate) struct WordFormat {
    /// How many of the word's four rows the board does not use.
    unused_rows: u32,
    /// How many of the word's four columns the board does not use.
    unused_cols: u32,
    /// The number to subtract from [`Tile::rank`] to get the value that a cell stores for a tile.
    rank_offset: u8,
    /// True if a board and its rotations and reflections count as the same state.
    is_symmetric: bool,
}

impl WordFormat {
    /// Returns true if `start` has at most four rows and at most four columns.
    pub(crate) fn fits(start: &Board) -> bool {
        start.rows().max(start.cols()) <= SIDE
    }

    /// Returns the format for a search from `start`, and `start` as a word. The board must be at most
    /// 4x4. Returns `None` if the board is empty, or if the tile `largest` would not fit in four bits.
    pub(crate) fn of(start: &Board, largest: Tile, is_symmetric: bool) -> Option<(Self, Word)> {
        let format = Self {
            unused_rows: (SIDE - start.rows()) as u32,
            unused_cols: (SIDE - start.cols()) as u32,
            rank_offset: start.min_tile().rank().checked_sub(1)?,
            is_symmetric,
        };
        if format.code(largest) > 0xf {
            return None;
        }
        let mut word = 0;
        for (row, tiles) in start.iter_rows().enumerate() {
            for (col, &tile) in tiles.iter().enumerate() {
                word |= format.code(tile) << (16 * row + 4 * col);
            }
        }
        Some((format, word))
    }

    /// Returns the value that a cell stores for `tile`.
    fn code(self, tile: Tile) -> u64 {
        tile.rank().saturating_sub(self.rank_offset).into()
    }

    /// Returns a word that has `tile` in all 16 cells, for use with [`contains_tile`]. Returns `None`
    /// if the tile is too large for a 4-bit cell.
    pub(crate) fn filled_with(self, tile: Tile) -> Option<Word> {
        self.code(tile).checked_mul(LOW_BITS)
    }

    /// Returns the boards after the moves up, down, left and right, in that order.
    #[inline(always)]
    fn children(self, board: Word) -> [Word; 4] {
        // Make four copies of the board, and flip or transpose each copy so that its move points up.
        // Slide all four copies up at once, and then undo the flips and transpositions.
        let transposed = transpose(board);
        let copies = [
            board,
            flip_vertically(board, self.unused_rows),
            transposed,
            flip_vertically(transposed, self.unused_cols),
        ];
        let [up, down, left, right] = regroup_rows(slide_up(regroup_rows(copies)));
        [
            up,
            flip_vertically(down, self.unused_rows),
            transpose(left),
            transpose(flip_vertically(right, self.unused_cols)),
        ]
    }

    /// Replaces each board with its canonical form, which is the smallest word among the board's
    /// rotations and reflections. If the format is not symmetric, the boards stay as they are.
    ///
    /// The words are compared as signed numbers, because AVX2 has no unsigned 64-bit comparison.
    #[inline(always)]
    pub(crate) fn canonicalise(self, boards: &mut [Word]) {
        let is_square = self.unused_rows == self.unused_cols;
        if self.is_symmetric && is_square {
            for board in boards {
                let transposed = transpose(*board);
                *board =
                    self.smallest_flip(*board).min(self.smallest_flip(transposed)).cast_unsigned();
            }
        } else if self.is_symmetric {
            for board in boards {
                *board = self.smallest_flip(*board).cast_unsigned();
            }
        }
    }

    /// Returns the smallest of four words: `board` itself, and `board` flipped horizontally,
    /// vertically, and both ways.
    #[inline(always)]
    fn smallest_flip(self, board: Word) -> i64 {
        let mirrored = flip_horizontally(board, self.unused_cols);
        let smallest = board.cast_signed().min(mirrored.cast_signed());
        smallest
            .min(flip_vertically(board, self.unused_rows).cast_signed())
            .min(flip_vertically(mirrored, self.unused_rows).cast_signed())
    }
}

/// Returns true if `board` contains a certain tile. `filled` must be a word that has that tile in every
/// cell, as [`WordFormat::filled_with`] returns it.
#[inline(always)]
pub(crate) fn contains_tile(board: Word, filled: Word) -> bool {
    zero_cells(board ^ filled) != 0
}

/// Returns a mask that has 0xf in each 4-bit cell where `cells` has 0, and 0 in the other cells.
#[inline(always)]
fn zero_cells(cells: u64) -> u64 {
    let pairs = cells | cells >> 1;
    (!(pairs | pairs >> 2) & LOW_BITS) * 0xf
}

/// Swaps each bit that `mask` selects with the bit that is `distance` positions higher.
#[inline(always)]
fn swap_bits(word: u64, mask: u64, distance: u32) -> u64 {
    let difference = (word ^ word >> distance) & mask;
    word ^ difference ^ difference << distance
}

/// Swaps each bit that `mask` selects with the bit that is `distance` positions higher. Unlike
/// `swap_bits`, this function requires every bit of the word to take part in a swap. The compiler can
/// turn this form into a single byte shuffle.
#[inline(always)]
fn swap_all_bits(word: u64, mask: u64, distance: u32) -> u64 {
    (word & mask) << distance | word >> distance & mask
}

/// Swaps the rows and the columns of a board. The first step transposes each 2x2 block of cells, and
/// the second step swaps the top right block with the bottom left block.
#[inline(always)]
fn transpose(board: Word) -> Word {
    swap_bits(swap_bits(board, 0x0000_f0f0_0000_f0f0, 12), 0x0000_0000_ff00_ff00, 24)
}

/// Reverses the order of the rows. The final shift moves a board with fewer than four rows back to
/// the top.
#[inline(always)]
fn flip_vertically(board: Word, unused_rows: u32) -> Word {
    swap_all_bits(board.rotate_left(32), 0x0000_ffff_0000_ffff, 16) >> (16 * unused_rows)
}

/// Reverses the order of the columns. The final shift moves a board with fewer than four columns back
/// to the left edge.
#[inline(always)]
fn flip_horizontally(board: Word, unused_cols: u32) -> Word {
    let pairs_swapped = swap_all_bits(board, 0x00ff_00ff_00ff_00ff, 8);
    swap_all_bits(pairs_swapped, 0x0f0f_0f0f_0f0f_0f0f, 4) >> (4 * unused_cols)
}

/// Takes four boards, and returns four words in which word `i` holds row `i` of every board. Calling
/// the function again on the result restores the four boards.
#[inline(always)]
fn regroup_rows([a, b, c, d]: [u64; SIDE]) -> [u64; SIDE] {
    const EVEN_ROWS: u64 = 0x0000_ffff_0000_ffff;
    const LOW_HALF: u64 = 0xffff_ffff;
    let [a, b] = interleave(a, b, EVEN_ROWS, 16);
    let [c, d] = interleave(c, d, EVEN_ROWS, 16);
    let [a, c] = interleave(a, c, LOW_HALF, 32);
    let [b, d] = interleave(b, d, LOW_HALF, 32);
    [a, b, c, d]
}

/// Splits `a` and `b` into fields of `width` bits, and interleaves the fields. For example, the fields
/// `a0 a1` and `b0 b1` give the two words `a0 b0` and `a1 b1`. `even_fields` is a mask of the fields 0,
/// 2, 4 and so on.
#[inline(always)]
fn interleave(a: u64, b: u64, even_fields: u64, width: u32) -> [u64; 2] {
    [a & even_fields | (b & even_fields) << width, a >> width & even_fields | b & !even_fields]
}

/// Slides 16 columns of four cells toward row 0. `rows[i]` holds cell `i` of all 16 columns.
///
/// The function first removes the empty cells and then merges equal neighbours. The steps are written
/// out, because a loop here would stop the compiler from vectorising [`expand`].
#[inline(always)]
fn slide_up(mut rows: [u64; SIDE]) -> [u64; SIDE] {
    rows = remove_cell::<2>(rows, zero_cells(rows[2]));
    rows = remove_cell::<1>(rows, zero_cells(rows[1]));
    rows = remove_cell::<0>(rows, zero_cells(rows[0]));
    merge_up::<3>(merge_up::<2>(merge_up::<1>(rows)))
}

/// In each column, merges the tile in row `ROW` into the tile above it if the two tiles are equal.
#[inline(always)]
fn merge_up<const ROW: usize>(mut rows: [u64; SIDE]) -> [u64; SIDE] {
    let merging = zero_cells(rows[ROW - 1] ^ rows[ROW]) & !zero_cells(rows[ROW]);
    rows[ROW - 1] += merging & LOW_BITS;
    remove_cell::<ROW>(rows, merging)
}

/// In the columns that `mask` selects, removes the cell in row `ROW` and moves the cells below it up
/// by one row.
#[inline(always)]
fn remove_cell<const ROW: usize>(rows: [u64; SIDE], mask: u64) -> [u64; SIDE] {
    let new_row = |index: usize, below: u64| {
        if index < ROW { rows[index] } else { rows[index] & !mask | below & mask }
    };
    [new_row(0, rows[1]), new_row(1, rows[2]), new_row(2, rows[3]), new_row(3, 0)]
}
