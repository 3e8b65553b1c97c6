//! Computes the *canonical hash* of 256 boards at once. That is a hash which is equal for a board and
//! all of its rotations and reflections. `board/canonical.rs` lists the other ways to canonicalise.
//!
//! Comparing eight rotations and reflections of a large board would cost more than a move does. So the
//! hash is computed in three steps, and only the first step reads the whole board.
//!
//! **1. Fold** the board onto a board of at most 7x7 cells with four bits each. Cells that land on the
//! same cell are combined with XOR. Each half of the board is folded from its own edge, so the eight
//! columns of an 8x8 board land on six columns like this:
//!
//! ```text
//! column            0 1 2 3 4 5 6 7
//! folded column     0 1 2 0 5 3 4 5
//! ```
//!
//! Rows are folded in the same way. The pattern is symmetric, so rotating or reflecting the board
//! rotates or reflects the folded board in the same way.
//!
//! **2. Canonicalise** the folded board. Read each of its rotations and reflections as a string of bits,
//! and choose the greatest string. The strings are compared one bit at a time, and a candidate drops out
//! when it has a 0 where a remaining candidate has a 1:
//!
//! ```text
//! candidate A   1 0 1 1    drops out at the second bit
//! candidate B   1 1 0 1
//! candidate C   1 1 0 0    drops out at the fourth bit
//! result        1 1 0 1    each bit is the OR of the remaining candidates
//! ```
//!
//! **3. Reduce** the chosen string to 64 bits with a cyclic redundancy check (CRC), which needs only XOR.
//!
//! Steps 1 and 3 lose information, so two different boards can have the same hash. The search compares
//! two boards cell by cell before it treats them as the same state.

use zerocopy::{FromBytes, IntoBytes};

use super::transfer::{TRANSPOSE_CHUNK, transpose};
use super::{BUNDLE, BoardMask, BundleFormat, SlicedNumber};
use crate::board::Transform;
use crate::kernel::GridShape;
use crate::kernel::lanes::Lanes;

/// A board is folded onto a smaller board before it is hashed. Each half of the smaller board has at
/// most this many rows or columns. With a middle row and column, that makes at most 7x7 cells.
const FOLDED_HALF_SIDE: usize = 3;
const MAX_FOLDED_CELLS: usize = (2 * FOLDED_HALF_SIDE + 1).pow(2);
const FOLDED_CELL_BITS: usize = 4;
const MAX_FOLDED_BITS: usize = MAX_FOLDED_CELLS * FOLDED_CELL_BITS;
const HASH_BITS: usize = u64::BITS as usize;
/// The exponents of the lower terms of the CRC polynomial x^64 + x^42 + x^23 + x^5 + 1, which is
/// irreducible.
const CRC_EXPONENTS: [usize; 4] = [0, 5, 23, 42];

type FoldedBoards<L> = [SlicedNumber<L, FOLDED_CELL_BITS>; MAX_FOLDED_CELLS];

/// Tells how one cell of a large board is combined into the smaller, folded board that gets hashed.
#[derive(Clone, Copy)]
struct FoldTarget {
    /// The index of the cell in the folded board that receives the large board's cell.
    cell: u8,
    /// The cell's bits are rotated by this many positions before they are combined with XOR. Without
    /// the rotation, two equal tiles that land on the same folded cell would always cancel out.
    bit_rotation: u8,
}

/// Computes a hash that is equal for a board and its rotations and reflections. The fields are lookup
/// tables for one size of board.
pub(super) struct CanonicalHasher {
    /// For each cell of the board, where it goes in the smaller, folded board.
    fold_targets: Vec<FoldTarget>,
    /// `sources[cell][t]` is the cell of the folded board that moves to `cell` under rotation or
    /// reflection number `t`. If fewer than eight rotations and reflections apply, they are repeated.
    sources: Vec<[u8; 8]>,
}

/// Returns the number of rows (or columns) that remain when a board with `len` of them is folded.
fn folded_len(len: usize) -> usize {
    len.min(2 * FOLDED_HALF_SIDE + len % 2)
}

/// Tells where row `i` of `len` rows lands when a board is folded onto a smaller board for hashing. The
/// same function serves for columns.
///
/// Returns the row of the folded board, and a layer number. Rows are counted from the nearer edge, so a
/// mirrored board gives a mirrored result. The three rows nearest to an edge are layer 0, the next
/// three are layer 1, and so on. For example, rows 0 and 3 of 8 both land on row 0, in layers 0 and 1.
fn fold_line(i: usize, len: usize) -> (usize, usize) {
    let from_edge = i.min(len - 1 - i);
    let is_middle = 2 * i + 1 == len;
    let folded = if is_middle {
        folded_len(len) / 2
    } else if i < len / 2 {
        from_edge % FOLDED_HALF_SIDE
    } else {
        folded_len(len) - 1 - from_edge % FOLDED_HALF_SIDE
    };
    (folded, from_edge / FOLDED_HALF_SIDE)
}

impl CanonicalHasher {
    pub(super) fn new(BundleFormat { shape, symmetric, .. }: BundleFormat) -> Self {
        let folded_rows = folded_len(shape.rows);
        let folded_cols = folded_len(shape.cols);
        let columns: Vec<_> = (0..shape.cols).map(|col| fold_line(col, shape.cols)).collect();
        let mut fold_targets = Vec::with_capacity(shape.rows * shape.cols);
        for row in 0..shape.rows {
            let (folded_row, row_layer) = fold_line(row, shape.rows);
            fold_targets.extend(columns.iter().map(|&(folded_col, col_layer)| FoldTarget {
                cell: (folded_row * folded_cols + folded_col) as u8,
                bit_rotation: ((row_layer + col_layer) % FOLDED_CELL_BITS) as u8,
            }));
        }

        let symmetry_count = GridShape::symmetry_count(shape.rows, shape.cols, symmetric);
        let mut sources = vec![[0; 8]; folded_rows * folded_cols];
        for (cell, sources) in sources.iter_mut().enumerate() {
            let position = (cell / folded_cols, cell % folded_cols);
            for t in 0..8 {
                let transform = Transform::ALL[t % symmetry_count];
                let (row, col) = transform.source(position, folded_rows, folded_cols);
                sources[t] = (row * folded_cols + col) as u8;
            }
        }
        Self { fold_targets, sources }
    }

    /// Writes the hash of each board of the bundle `cells` to `out`.
    pub(super) fn hash<L: Lanes, const BITS: usize>(
        &self,
        cells: &[[BoardMask; BITS]],
        out: &mut [u64; BUNDLE],
    ) {
        L::with_cpu_features(
            #[inline(always)]
            || {
                let mut folded = [SlicedNumber::zero(); MAX_FOLDED_CELLS];
                self.fold::<L, BITS>(cells, &mut folded);
                self.hash_folded(&folded, out);
            },
        );
    }

    /// Combines each of the `cells` into its cell of the smaller board `folded`, with XOR.
    #[inline(always)]
    fn fold<L: Lanes, const BITS: usize>(
        &self,
        cells: &[[BoardMask; BITS]],
        folded: &mut FoldedBoards<L>,
    ) {
        for (cell, target) in cells.iter().zip(&self.fold_targets) {
            let folded_bits = &mut folded[usize::from(target.cell)].0;
            for bit in 0..BITS {
                let rotated = (bit + usize::from(target.bit_rotation)) % FOLDED_CELL_BITS;
                folded_bits[rotated] = folded_bits[rotated].xor(cell[bit].to_vector());
            }
        }
    }

    /// Canonicalises the `folded` boards and writes a 64-bit checksum of each to `out`. This function
    /// is separate from `hash` so that it is compiled once, and not once for each value of `BITS`.
    fn hash_folded<L: Lanes>(&self, folded: &FoldedBoards<L>, out: &mut [u64; BUNDLE]) {
        L::with_cpu_features(
            #[inline(always)]
            || {
                let mut bits = self.canonicalise(folded);
                reduce_with_crc::<L>(&mut bits[..self.sources.len() * FOLDED_CELL_BITS]);
                write_hashes::<L>(&bits[..HASH_BITS], out);
            },
        );
    }

    /// Reads each rotation and reflection of a board as a string of bits, and returns the greatest
    /// string. Mask `i` of the result holds bit `i` of that string for every board.
    #[inline(always)]
    fn canonicalise<L: Lanes>(&self, folded: &FoldedBoards<L>) -> [BoardMask; MAX_FOLDED_BITS] {
        let mut greatest = [BoardMask::NONE; MAX_FOLDED_BITS];
        // `is_candidate[t]` is a mask of the boards on which rotation or reflection number `t` can
        // still turn out to be the greatest.
        let mut is_candidate = [L::splat(u8::MAX); 8];
        let greatest_cells = greatest.as_chunks_mut::<FOLDED_CELL_BITS>().0;
        for (sources, greatest_cell) in self.sources.iter().zip(greatest_cells) {
            for bit in 0..FOLDED_CELL_BITS {
                let mut has_one = is_candidate;
                let mut any_has_one = L::splat(0);
                for t in 0..8 {
                    has_one[t] = is_candidate[t].and(folded[usize::from(sources[t])].0[bit]);
                    any_has_one = any_has_one.or(has_one[t]);
                }
                greatest_cell[bit] = BoardMask::from_vector(any_has_one);
                for t in 0..8 {
                    is_candidate[t] = has_one[t].or(is_candidate[t].and_not(any_has_one));
                }
            }
        }
        greatest
    }
}

/// Computes a 64-bit CRC of each board's string of `bits` by polynomial long division. Afterwards the
/// first 64 masks of `bits` hold the remainder, which is the CRC.
#[inline(always)]
fn reduce_with_crc<L: Lanes>(bits: &mut [BoardMask]) {
    for high in (HASH_BITS..bits.len()).rev() {
        for exponent in CRC_EXPONENTS {
            let low = high - HASH_BITS + exponent;
            let sum = bits[low].to_vector::<L>().xor(bits[high].to_vector());
            bits[low] = BoardMask::from_vector(sum);
        }
    }
}

/// Converts bit-sliced hashes to ordinary integers. Each of the 64 masks in `bits` holds one bit of
/// every board's hash, and `out` receives one `u64` for each board.
#[inline(always)]
fn write_hashes<L: Lanes>(bits: &[BoardMask], out: &mut [u64; BUNDLE]) {
    let mut transposed = [[BoardMask::NONE; 2]; TRANSPOSE_CHUNK];
    transpose::<L>(bits, transposed.as_flattened_mut());
    let groups = <[[[u32; 2]; 8]; BUNDLE / 8]>::mut_from_bytes(out.as_mut_bytes())
        .expect("a u64 has the size of two u32s");
    for (eight_hashes, halves) in groups.iter_mut().zip(&transposed) {
        for half in 0..2 {
            // Each of the 32 bytes holds one bit from each of eight boards' hashes, with the last board
            // in the top bit. `to_bitmask` collects the top bit of every byte, and so gives 32 bits of
            // the last board's hash. Adding `bytes` to itself shifts each byte left by one, which
            // brings the previous board to the top bit.
            let mut bytes: L = halves[half].to_vector();
            for hash in eight_hashes.iter_mut().rev() {
                hash[half] = bytes.to_bitmask();
                bytes = bytes.wrapping_add(bytes);
            }
        }
    }
}
