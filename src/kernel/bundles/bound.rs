//! Computes the mass bound for all 256 boards of a bundle at once. The mass bound adds up the tiles
//! that could still become part of a target tile. If that sum is less than the target, the target is
//! out of reach.

use super::{BoardMask, SlicedNumber};
use crate::kernel::lanes::Lanes;

/// For each board of a bundle, how much more tile value the board has than it needs to make a target
/// tile. If a board's surplus is negative, the target is out of reach (see `Board::mass_bound`).
///
/// A tile doubles at most once in each move. With `m` moves left, only tiles of at least
/// `target / 2^m` can therefore become part of the target. That smallest useful tile is called the
/// *unit*. The surplus is the sum of the useful tiles, minus the target, divided by the unit.
///
/// For example, take the target 16, two moves left, and the tiles 8, 4, 4, 4 and 2. The unit is 4, so
/// the 2 is of no use. The surplus is (8 + 4 + 4 + 4 - 16) / 4 = 1.
///
/// Mask `i` holds bit `i` of every board's surplus, in two's complement.
#[derive(Clone, Copy)]
pub(crate) struct Surplus(pub(crate) [BoardMask; Self::BITS]);

impl Surplus {
    /// The largest number of remaining moves for which a `Surplus` can be computed. A surplus measures
    /// how far the tiles that could still become part of a target tile exceed that target.
    pub(crate) const MOST_MOVES: u32 = 16;
    /// The number of bits that a [`Surplus`] needs. A surplus is a sum over a board's tiles. A board
    /// has at most 2^10 tiles, each tile adds less than 2^`MOST_MOVES`, and one more bit holds the
    /// sign.
    const BITS: usize = 10 + Self::MOST_MOVES as usize + 1;
    pub(crate) const NONE: Self = Self([BoardMask::NONE; Self::BITS]);

    /// Returns the boards whose surplus is negative. Such a board cannot make the target tile, because
    /// the tiles that could still become part of the target add up to too little.
    pub(crate) fn negative(&self) -> BoardMask {
        self.0[Self::BITS - 1]
    }
}

/// One signed number for each of 256 boards, in the vector form that supports arithmetic. It has as
/// many bits as a [`Surplus`].
type SurplusVectors<L> = SlicedNumber<L, { Surplus::BITS }>;

/// For each board, a count of at most 1,023 tiles.
type TileCount<L> = SlicedNumber<L, 10>;

/// Computes each board's [`Surplus`]. The function adds up the tiles that are large enough to become
/// part of the target tile within `moves` moves, and subtracts the target. The result is counted in
/// units of the target tile divided by 2^`moves`.
///
/// `target` is the code of the target tile, which is the value that a cell of the bundle would hold for
/// it.
pub(super) fn surplus<L: Lanes, const BITS: usize>(
    cells: &[[BoardMask; BITS]],
    target: u8,
    moves: u8,
) -> Surplus {
    L::with_cpu_features(
        #[inline(always)]
        || {
            // The surplus is the sum of the useful tiles minus the target, in units of the smallest
            // useful tile. With no moves left, no tile is useful, so the surplus is -1. Each extra move
            // halves the unit, which doubles the surplus. It also makes the tiles of the next smaller
            // size useful, and each of them adds 1.
            let mut total = SurplusVectors::<L>::splat(-1);
            for moves_left in 1..=moves {
                total = total.plus(total);
                if moves_left >= target {
                    continue;
                }
                let unit = SlicedNumber::<L, BITS>::splat((target - moves_left).into());
                // Count 31 cells at a time in a 5-bit counter, which is faster to increment than
                // the wide `total`.
                for chunk in cells.chunks(31) {
                    let mut count = SlicedNumber::<L, 5>::zero();
                    for cell in chunk {
                        count = count.increment_on(SlicedNumber::load(cell).differs(unit).not());
                    }
                    total = total.plus(count);
                }
            }
            let mut surplus = Surplus::NONE;
            total.store(0, &mut surplus.0);
            surplus
        },
    )
}

/// Computes each board's [`Surplus`] after a vertical move, and after a horizontal move.
///
/// For example, let the target be 16 with two moves left. A tile doubles at most once in a move, so the
/// smallest useful tile is 4. The surplus says by how many 4s the useful tiles exceed 16. After one
/// move, a 4 that has not merged can no longer become 16, so the function subtracts 1 for each such
/// tile. The new surplus is counted in 8s, so the function then halves it.
///
/// `unit` is the code of the smallest useful tile (the 4 in the example). It is 0 if that tile is
/// smaller than every tile of the search.
pub(super) fn surplus_after<L: Lanes, const BITS: usize, const MAX_LEN: usize>(
    cells: &[[BoardMask; BITS]],
    cols: usize,
    unit: u8,
    surplus: &Surplus,
) -> [Surplus; 2] {
    L::with_cpu_features(
        #[inline(always)]
        || {
            let unmerged = if unit == 0 {
                [TileCount::zero(); 2]
            } else {
                count_unmerged::<L, BITS, MAX_LEN>(cells, cols, SlicedNumber::splat(unit.into()))
            };
            subtract_and_halve(surplus, &unmerged)
        },
    )
}

/// Returns `(surplus - count) / 2` for each of the two `counts`. Both differences must be even.
fn subtract_and_halve<L: Lanes>(surplus: &Surplus, counts: &[TileCount<L>; 2]) -> [Surplus; 2] {
    L::with_cpu_features(
        #[inline(always)]
        || {
            let all_ones = SurplusVectors::<L>::splat(-1);
            let mut results = [Surplus::NONE; 2];
            for i in 0..2 {
                // In two's complement, `a - b` equals `!(!a + b)`.
                let complement = SurplusVectors::load(&surplus.0).xor(all_ones);
                complement.plus(counts[i]).xor(all_ones).store(0, &mut results[i].0);
                // Divide by two: move every bit down by one position, and keep the sign bit.
                results[i].0.copy_within(1.., 0);
            }
            results
        },
    )
}

/// Counts the tiles equal to `unit` that stay unmerged in a vertical move, and in a horizontal move.
///
/// Equal tiles that follow each other in a line merge in pairs. So each run of such tiles leaves one
/// tile unmerged if its length is odd, and none if its length is even.
#[inline(always)]
fn count_unmerged<L: Lanes, const BITS: usize, const MAX_LEN: usize>(
    cells: &[[BoardMask; BITS]],
    cols: usize,
    unit: SlicedNumber<L, BITS>,
) -> [TileCount<L>; 2] {
    let mut in_columns = TileCount::zero();
    let mut in_rows = TileCount::zero();
    let mut columns = [OddRuns::<L>::none(); MAX_LEN];
    let columns = &mut columns[..cols];
    // The loop counts the odd-length runs of `unit` tiles. Updating a counter is slow, so the loop adds
    // a finished run to the counter only at every second cell of a row or column. This misses no run:
    // another tile always separates two runs, so they never end in neighbouring cells.
    for (row, cells) in cells.chunks_exact(cols).enumerate() {
        let mut row_runs = OddRuns::none();
        let mut count = SlicedNumber::<L, 5>::zero();
        for (col, (cell, column_runs)) in cells.iter().zip(&mut *columns).enumerate() {
            let cell = SlicedNumber::<L, BITS>::load(cell);
            let occupied = cell.nonzero();
            let is_other_tile = occupied.and(cell.differs(unit));
            row_runs.advance(occupied, is_other_tile);
            column_runs.advance(occupied, is_other_tile);
            if col % 2 == 0 {
                count = count.increment_on(row_runs.take_ended());
            }
        }
        in_rows = in_rows.plus(count.increment_on(row_runs.finish()));
        if row % 2 == 0 {
            let mut count = SlicedNumber::<L, 6>::zero();
            for column_runs in &mut *columns {
                count = count.increment_on(column_runs.take_ended());
            }
            in_columns = in_columns.plus(count);
        }
    }
    for column_runs in columns {
        in_columns = in_columns.increment_on(column_runs.finish());
    }
    [in_columns, in_rows]
}

/// Scans one line of every board for runs of odd length. A run is a sequence of tiles of one chosen
/// value. Empty cells do not end a run, but a tile of any other value does.
#[derive(Clone, Copy)]
struct OddRuns<L> {
    /// A mask of the boards on which the current run has an odd number of tiles so far.
    odd: L,
    /// A mask of the boards on which a run of odd length has ended and has not been counted yet.
    ended: L,
}

impl<L: Lanes> OddRuns<L> {
    #[inline(always)]
    fn none() -> Self {
        Self { odd: L::splat(0), ended: L::splat(0) }
    }

    /// Reads the next cell of the line. `occupied` is a mask of the boards that have a tile there,
    /// and `is_other_tile` is a mask of the boards on which that tile ends the current run.
    #[inline(always)]
    fn advance(&mut self, occupied: L, is_other_tile: L) {
        self.ended = self.ended.or(self.odd.and(is_other_tile));
        self.odd = self.odd.xor(occupied).and_not(is_other_tile);
    }

    /// Returns a mask of the boards on which a run of odd length has ended since the last call.
    #[inline(always)]
    fn take_ended(&mut self) -> L {
        std::mem::replace(&mut self.ended, L::splat(0))
    }

    /// At the end of the line, returns a mask of the boards that still have an uncounted run of odd
    /// length.
    #[inline(always)]
    fn finish(self) -> L {
        self.ended.or(self.odd)
    }
}
