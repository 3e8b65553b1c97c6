//! Branchless algorithms on `N` rows of lanes, each lane being one column of a board.
//!
//! Loops stand where iterator adaptors would read better, since a closure that is not inlined
//! would be compiled without the back end's CPU features.

use super::Reach;
use super::lanes::Lanes;

/// A `for` loop of at most 32 rounds, written out. Left to itself the compiler keeps the longer
/// loops, and with them the rows in memory instead of in registers.
#[cfg(not(debug_assertions))]
macro_rules! unrolled {
    (for $i:ident in 0..$end:tt $body:block) => {
        unrolled!($i, $end, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31)
    };
    ($i:ident, $end:tt, $body:block, $($round:literal)*) => {{
        $(#[allow(unused_assignments)] // The last round's, for a next that never comes.
        if const { $round < $end } {
            // Hidden from the lint that would see an index past the end in a round that is skipped.
            let $i: usize = std::convert::identity($round);
            $body
        })*
    }};
}

/// A debug build keeps the loop, and compiles in a fraction of the time.
#[cfg(debug_assertions)]
macro_rules! unrolled {
    (for $i:ident in 0..$end:tt $body:block) => {{
        let end = $end;
        #[allow(clippy::needless_range_loop)]
        for $i in 0..end $body
    }};
}
pub(super) use unrolled;

/// Slides every column toward row 0.
///
/// Tiles first merge where they lie. Then each moves up by the number of empty cells above it, one
/// binary digit at a time. The counts need not travel with the tiles: a tile that has made the low
/// digits of its journey has passed too few gaps for the high digits of the count at its new place
/// to differ. For the same reason, the stale copy that it leaves behind never lands on a tile that
/// is staying put.
#[inline(always)]
pub(super) fn slide<L: Lanes, const N: usize>(rows: &mut [L; N]) {
    let zero = L::splat(0);
    // Each lane holds back one tile until it is known whether that merges with the next.
    let mut waiting = rows[0];
    let mut gaps_above = [zero; N];
    let mut gaps = zero;
    unrolled!(for i in 0..N {
        rows[i] = waiting;
        if i + 1 < N {
            let empty = rows[i + 1].equals(zero);
            let equal = rows[i + 1].equals(waiting);
            // A mask is -1, so subtracting it counts, or raises a rank.
            rows[i] = waiting.wrapping_sub(equal).unless(empty);
            waiting = rows[i + 1].unless(equal).or(waiting.and(empty));
        }
        gaps_above[i] = gaps;
        gaps = gaps.wrapping_sub(rows[i].equals(zero));
        // The short hops follow close behind, while their rows are still in registers.
        hop::<L, N, 7>(rows, &gaps_above, i);
        hop::<L, N, 6>(rows, &gaps_above, i.wrapping_sub(1));
    });
    hop::<L, N, 6>(rows, &gaps_above, N - 1);
    unrolled!(for i in 0..N {
        hop::<L, N, 5>(rows, &gaps_above, i + 4);
        hop::<L, N, 4>(rows, &gaps_above, i);
    });
    unrolled!(for i in 0..N {
        hop::<L, N, 3>(rows, &gaps_above, i + 16);
        // Only stale copies are left below each column's last tile.
        rows[i] = rows[i].and(L::splat((N - i) as u8).exceeds(gaps));
    });
}

/// Moves up the tiles of row `from` whose count has bit `7 - SHIFT` set, by that bit's value.
#[inline(always)]
fn hop<L: Lanes, const N: usize, const SHIFT: i32>(
    rows: &mut [L; N],
    gaps_above: &[L; N],
    from: usize,
) {
    let distance = 0x80 >> SHIFT;
    if distance <= from && from < N {
        rows[from - distance] =
            rows[from - distance].replace::<SHIFT>(rows[from], gaps_above[from]);
    }
}

/// Whether some column has two equal tiles running, gaps aside, and whether one has three.
#[inline(always)]
pub(super) fn runs<L: Lanes, const N: usize>(rows: &[L; N]) -> (bool, bool) {
    let zero = L::splat(0);
    let mut last = zero;
    let mut after_pair = zero;
    let mut pairs = zero;
    let mut threes = zero;
    unrolled!(for i in 0..N {
        let empty = rows[i].equals(zero);
        let paired = rows[i].equals(last).unless(empty);
        pairs = pairs.or(paired);
        threes = threes.or(paired.and(after_pair));
        after_pair = paired.or(after_pair.and(empty));
        last = rows[i].or(last.and(empty));
    });
    (pairs.any(), threes.any())
}

/// Whether a vertical move, and whether a horizontal one, could leave a board that passes the mass
/// bound for a tile of rank `target` with `more` moves left. A no is certain.
///
/// The tiles that count after the move are those that count already, and merged pairs of the rank
/// just below. A run of three such tiles is taken for two pairs, which only errs toward yes.
#[inline(always)]
pub(super) fn axes_within_bound<L: Lanes, const N: usize>(
    rows: &[L; N],
    target: u8,
    more: u8,
) -> Reach {
    // Tiles of this rank are just too small to count; the next rank up weighs 1.
    let just_short = target.saturating_sub(more + 1);
    let zero = L::splat(0);
    let floor = L::splat(just_short);
    let paired = L::splat(if just_short == 0 { u8::MAX } else { just_short });
    let mut mass = zero;
    let mut follows_one = zero;
    let mut vertical_pairs = zero;
    let mut horizontal_pairs = 0;
    unrolled!(for i in 0..N {
        // A lane that saturates has by itself more than the 128 that is ever needed.
        mass = mass.saturating_add(rows[i].saturating_sub(floor).weight());
        let is_one = rows[i].equals(paired);
        let empty = rows[i].equals(zero);
        vertical_pairs = vertical_pairs.wrapping_sub(is_one.and(follows_one));
        follows_one = is_one.or(follows_one.and(empty));
        // Along a row, the carry of an addition runs from each tile over the gap to the next.
        let ones = is_one.bits();
        let gaps = empty.bits();
        horizontal_pairs += ((ones << 1).wrapping_add(gaps) & ones).count_ones();
    });
    let missing = (1_u32 << (target - just_short - 1)).saturating_sub(mass.sum());
    if missing == 0 && largest(rows) >= target {
        return Reach::Reached;
    }
    Reach::Open { columns: vertical_pairs.sum() >= missing, rows: horizontal_pairs >= missing }
}

/// Swaps rows and columns.
#[inline(always)]
pub(super) fn transpose<L: Lanes, const N: usize>(rows: &[L; N]) -> [L; N] {
    let mut out = [L::splat(0); N];
    let upper = transpose_blocks(&rows[..N.min(16)]);
    let lower = transpose_blocks(&rows[N.min(16)..]);
    unrolled!(for i in 0..{ if N < 16 { N } else { 16 } } {
        let [left, right] = if N <= 16 { [upper[i]; 2] } else { upper[i].zip_blocks(lower[i]) };
        out[i] = left;
        if i + 16 < N {
            out[i + 16] = right;
        }
    });
    out
}

/// Transposes each block of 16 x 16 cells in up to 16 rows. The compiler drops the work on the
/// rows that are missing, which are zeros.
#[inline(always)]
pub(super) fn transpose_blocks<L: Lanes>(rows: &[L]) -> [L; 16] {
    let mut block = [L::splat(0); 16];
    unrolled!(for i in 0..16 {
        if i < rows.len() {
            block[i] = rows[i];
        }
    });
    interleave::<L, 8>(&interleave::<L, 4>(&interleave::<L, 2>(&interleave::<L, 1>(&block))))
}

#[inline(always)]
fn interleave<L: Lanes, const RUN: usize>(block: &[L; 16]) -> [L; 16] {
    let mut out = *block;
    unrolled!(for pair in 0..8 {
        let from = pair / RUN * 2 * RUN + pair % RUN;
        [out[2 * pair], out[2 * pair + 1]] = block[from].zip::<RUN>(block[from + RUN]);
    });
    out
}

#[inline(always)]
fn largest<L: Lanes, const N: usize>(rows: &[L; N]) -> u8 {
    let mut top = rows[0];
    unrolled!(for i in 0..N {
        top = top.max(rows[i]);
    });
    top.largest()
}

#[inline(always)]
pub(super) fn differ<L: Lanes, const N: usize>(a: &[L; N], b: &[L; N]) -> bool {
    let mut difference = L::splat(0);
    unrolled!(for i in 0..N {
        difference = difference.or(a[i].xor(b[i]));
    });
    difference.any()
}
