//! Branchless algorithms on `N` rows of lanes, each lane being one column of a board.
//!
//! Plain loops stand where iterator adaptors would read better, since a closure that is not
//! inlined would be compiled without the back end's CPU features.

#![allow(clippy::needless_range_loop)]

use super::Outlook;
use super::lanes::Lanes;

/// Walks down the columns, each lane holding back one tile until it is known whether it merges.
struct Merger<L> {
    waiting: L,
}

impl<L: Lanes> Merger<L> {
    /// Takes the next row. Returns the tiles that are now settled, and the mask of the merged ones.
    #[inline(always)]
    fn feed(&mut self, row: L) -> (L, L) {
        let empty = row.equals(L::splat(0));
        let equal = row.equals(self.waiting);
        // A mask is -1, so subtracting it raises the rank by one.
        let settled = self.waiting.wrapping_sub(equal).unless(empty);
        self.waiting = row.unless(equal).replace(self.waiting, empty);
        (settled, equal.unless(empty))
    }
}

/// Slides every column toward row 0.
#[inline(always)]
pub(super) fn slide<L: Lanes, const N: usize>(rows: &mut [L; N]) {
    let mut merger = Merger { waiting: rows[0] };
    for i in 1..N {
        rows[i - 1] = merger.feed(rows[i]).0;
    }
    rows[N - 1] = merger.waiting;
    close_gaps(rows);
}

/// Moves each tile up by the number of empty cells above it, one binary digit at a time.
///
/// The counts need not travel with the tiles: a tile that has made the low digits of its journey
/// has passed too few gaps for the high digits of the count at its new place to differ. For the
/// same reason, the stale copy that it leaves behind never lands on a tile that is staying put.
#[inline(always)]
fn close_gaps<L: Lanes, const N: usize>(rows: &mut [L; N]) {
    let zero = L::splat(0);
    let mut gaps_above = [zero; N];
    let mut gaps = zero;
    for i in 0..N {
        gaps_above[i] = gaps;
        gaps = gaps.wrapping_sub(rows[i].equals(zero));
    }
    hop::<L, N, 7>(rows, &gaps_above);
    hop::<L, N, 6>(rows, &gaps_above);
    hop::<L, N, 5>(rows, &gaps_above);
    hop::<L, N, 4>(rows, &gaps_above);
    hop::<L, N, 3>(rows, &gaps_above);
    // Only stale copies are left below each column's last tile.
    for i in 0..N {
        rows[i] = rows[i].and(L::splat((N - i) as u8).exceeds(gaps));
    }
}

#[inline(always)]
fn hop<L: Lanes, const N: usize, const SHIFT: i32>(rows: &mut [L; N], gaps_above: &[L; N]) {
    let distance = 0x80 >> SHIFT;
    for i in distance..N {
        rows[i - distance] = rows[i - distance].replace(rows[i], gaps_above[i].raise::<SHIFT>());
    }
}

/// Merges the columns without closing their gaps, and weighs the result against the mass bound
/// for a tile of rank `target` with `more` moves left.
#[inline(always)]
pub(super) fn survey<L: Lanes, const N: usize>(rows: &[L; N], target: u8, more: u8) -> Outlook {
    // Tiles of this rank or less are too small to count; the next rank up weighs 1.
    let too_small = target.saturating_sub(more + 1);
    let floor = L::splat(too_small);
    let mut merger = Merger { waiting: rows[0] };
    let (mut mass, mut merged) = (L::splat(0), L::splat(0));
    for i in 1..N {
        let (settled, merges) = merger.feed(rows[i]);
        // A lane that saturates has by itself more than the 128 that is ever needed.
        mass = mass.saturating_add(settled.saturating_sub(floor).weight());
        merged = merged.or(merges);
    }
    mass = mass.saturating_add(merger.waiting.saturating_sub(floor).weight());
    Outlook { merges: merged.any(), promising: mass.sum() >= 1 << (target - too_small - 1) }
}

/// Swaps rows and columns.
#[inline(always)]
pub(super) fn transpose<L: Lanes, const N: usize>(rows: &[L; N]) -> [L; N] {
    let mut out = [L::splat(0); N];
    let upper = transpose_blocks(rows, 0);
    if N <= 16 {
        out.copy_from_slice(&upper[..N]);
        return out;
    }
    let lower = transpose_blocks(rows, 16);
    for i in 0..16 {
        let [left, right] = upper[i].zip_blocks(lower[i]);
        out[i] = left;
        if i + 16 < N {
            out[i + 16] = right;
        }
    }
    out
}

/// Transposes each block of 16 x 16 cells in the 16 rows from `first` on. The compiler drops the
/// work on rows past `N`, which are zeros.
#[inline(always)]
fn transpose_blocks<L: Lanes, const N: usize>(rows: &[L; N], first: usize) -> [L; 16] {
    let mut block = [L::splat(0); 16];
    for i in 0..16 {
        if first + i < N {
            block[i] = rows[first + i];
        }
    }
    interleave::<L, 8>(&interleave::<L, 4>(&interleave::<L, 2>(&interleave::<L, 1>(&block))))
}

#[inline(always)]
fn interleave<L: Lanes, const RUN: usize>(block: &[L; 16]) -> [L; 16] {
    let mut out = *block;
    for pair in 0..8 {
        let from = pair / RUN * 2 * RUN + pair % RUN;
        [out[2 * pair], out[2 * pair + 1]] = block[from].zip::<RUN>(block[from + RUN]);
    }
    out
}

#[inline(always)]
pub(super) fn largest<L: Lanes, const N: usize>(rows: &[L; N]) -> u8 {
    let mut top = rows[0];
    for i in 1..N {
        top = top.max(rows[i]);
    }
    top.largest()
}

#[inline(always)]
pub(super) fn differ<L: Lanes, const N: usize>(a: &[L; N], b: &[L; N]) -> bool {
    let mut difference = L::splat(0);
    for i in 0..N {
        difference = difference.or(a[i].xor(b[i]));
    }
    difference.any()
}
