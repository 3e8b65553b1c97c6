//! Algorithms on one board that is held in `N` vectors, one for each row. Each lane of a vector belongs
//! to one column, so the algorithms process all the columns at once, and without branches.

use super::Reach;
use super::lanes::Lanes;

/// Writes out every iteration of `for i in 0..N { ... }`, where `N` is a constant of at most 32. The
/// compiler does not unroll long loops by itself, and it then keeps the rows of a board in memory
/// rather than in registers.
#[cfg(not(debug_assertions))]
macro_rules! unrolled {
    (for $i:ident in 0..$end:tt $body:block) => {
        unrolled!($i, $end, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31)
    };
    ($i:ident, $end:tt, $body:block, $($round:literal)*) => {{
        $(#[allow(unused_assignments, reason = "the last iteration may prepare for another one")]
        if const { $round < $end } {
            // `identity` hides the constant from the lint for indices that are out of bounds. That lint
            // would otherwise reject the iterations that the `if` above skips.
            let $i: usize = std::convert::identity($round);
            $body
        })*
    }};
}

/// In a debug build, `unrolled!` expands to an ordinary loop, which compiles much faster.
#[cfg(debug_assertions)]
macro_rules! unrolled {
    (for $i:ident in 0..$end:tt $body:block) => {{
        let end = $end;
        #[allow(clippy::needless_range_loop)]
        for $i in 0..end $body
    }};
}
pub(super) use unrolled;

/// Slides every column of a board toward row 0.
///
/// All columns run the same instructions, so the slide works in three steps. It first merges equal
/// tiles. It then counts the empty cells above each cell. Finally it moves each tile up in *hops* of
/// 1, 2, 4, 8 and 16 rows, one hop for each bit that is set in the count. `bundles/lines.rs` uses the
/// same method, and explains it with an example.
///
/// A hop copies a tile and leaves a stale copy in the old cell. A stale copy never overwrites a tile
/// that stays where it is. Each stale copy is either overwritten by a real tile or cleared at the end.
#[inline(always)]
pub(super) fn slide<L: Lanes, const N: usize>(rows: &mut [L; N]) {
    let zero = L::splat(0);
    // `waiting` holds the most recent tile of each column. That tile is written to `rows` only when the
    // column's next tile is found, because the two tiles might merge.
    let mut waiting = rows[0];
    let mut gaps_above = [zero; N];
    let mut gaps = zero;
    unrolled!(for i in 0..N {
        rows[i] = waiting;
        if i + 1 < N {
            let empty = rows[i + 1].equals(zero);
            let equal = rows[i + 1].equals(waiting);
            // `equal` is 0xff, or -1, where the tiles are equal. Subtracting it adds 1 to the tile's
            // rank, which doubles the tile.
            rows[i] = waiting.wrapping_sub(equal).and_not(empty);
            waiting = rows[i + 1].and_not(equal).or(waiting.and(empty));
        }
        gaps_above[i] = gaps;
        gaps = gaps.wrapping_sub(rows[i].equals(zero));
        // Move tiles up by 1 row and by 2 rows in this same loop, while their rows are still in
        // registers.
        hop::<L, N, BY_1>(rows, &gaps_above, i);
        hop::<L, N, BY_2>(rows, &gaps_above, i.wrapping_sub(1));
    });
    hop::<L, N, BY_2>(rows, &gaps_above, N - 1);
    unrolled!(for i in 0..N {
        hop::<L, N, BY_4>(rows, &gaps_above, i + 4);
        hop::<L, N, BY_8>(rows, &gaps_above, i);
    });
    unrolled!(for i in 0..N {
        hop::<L, N, BY_16>(rows, &gaps_above, i + 16);
        // A column with `gaps` empty cells must end with that many empty rows. Clear those rows,
        // because the hops leave old copies of tiles in them.
        rows[i] = rows[i].and(L::splat((N - i) as u8).greater_than(gaps));
    });
}

// These constants tell `hop` to move tiles by 1, 2, 4, 8 or 16 rows. `hop` must test one bit of each
// tile's distance, and `Lanes::blend` can test only the top bit of a byte. Each constant is therefore
// the left shift that brings the wanted bit to the top.
const BY_1: i32 = 7;
const BY_2: i32 = 6;
const BY_4: i32 = 5;
const BY_8: i32 = 4;
const BY_16: i32 = 3;

/// Copies some tiles of row `from` upwards by 1, 2, 4, 8 or 16 rows. `SHIFT` is one of the constants
/// above, and chooses the distance.
///
/// `gaps_above` counts the empty cells above each cell. Each binary digit of that count stands for one
/// hop. For example, the count 5 is 101 in binary. The hops of 1 row and 4 rows copy a tile from a cell
/// with that count, but the hop of 2 rows does not.
#[inline(always)]
fn hop<L: Lanes, const N: usize, const SHIFT: i32>(
    rows: &mut [L; N],
    gaps_above: &[L; N],
    from: usize,
) {
    let distance = 0x80 >> SHIFT;
    if distance <= from && from < N {
        rows[from - distance] = rows[from - distance].blend::<SHIFT>(rows[from], gaps_above[from]);
    }
}

/// Looks for equal tiles that follow each other in a column, ignoring empty cells. Returns whether any
/// column has two such tiles, and whether any column has three.
#[inline(always)]
pub(super) fn find_pair_and_triple<L: Lanes, const N: usize>(rows: &[L; N]) -> (bool, bool) {
    let zero = L::splat(0);
    let mut previous_tile = zero;
    let mut previous_was_paired = zero;
    let mut pairs = zero;
    let mut triples = zero;
    unrolled!(for i in 0..N {
        let empty = rows[i].equals(zero);
        let paired = rows[i].equals(previous_tile).and_not(empty);
        pairs = pairs.or(paired);
        triples = triples.or(paired.and(previous_was_paired));
        previous_was_paired = paired.or(previous_was_paired.and(empty));
        previous_tile = rows[i].or(previous_tile.and(empty));
    });
    (pairs.any(), triples.any())
}

/// Tests whether a tile of rank `target` could still be made after a vertical move, and after a
/// horizontal move, with `more` further moves. An answer of no is always right, but an answer of yes
/// may be wrong.
///
/// The test is the mass bound (see `Board::mass_bound`). With `more` moves left, only tiles of at least
/// the target tile divided by 2^`more` can become part of the target. The test adds up the tiles that
/// are that large already, and the pairs of half-size tiles that the first move merges. Three equal
/// tiles in a row are counted as two pairs, which can only turn a no into a yes.
#[inline(always)]
pub(super) fn axes_within_bound<L: Lanes, const N: usize>(
    rows: &[L; N],
    target: u8,
    more: u8,
) -> Reach {
    // A tile of rank `small_rank` is too small to become part of the target, unless this move merges it
    // with an equal tile. The sums below count in units of twice that tile.
    let small_rank = target.saturating_sub(more + 1);
    let zero = L::splat(0);
    // If `small_rank` is 0, no tile is that small, and the rank 0 would wrongly match the empty cells.
    // So the code looks for a rank that no cell has.
    let small_tile = L::splat(if small_rank == 0 { u8::MAX } else { small_rank });
    let mut mass = zero;
    let mut previous_is_small = zero;
    let mut vertical_pairs = zero;
    let mut horizontal_pairs = 0;
    unrolled!(for i in 0..N {
        // A column's sum stops growing at 255. That is safe, because the target needs at most 128.
        mass = mass.saturating_add(rows[i].saturating_sub(L::splat(small_rank)).rank_to_value());
        let is_small = rows[i].equals(small_tile);
        let empty = rows[i].equals(zero);
        vertical_pairs = vertical_pairs.wrapping_sub(is_small.and(previous_is_small));
        previous_is_small = is_small.or(previous_is_small.and(empty));
        // Count the pairs of tiles in this row that equal `small_tile` and have only empty cells
        // between them. `small_bits` has one bit for each such tile. Shifting it left puts a bit just
        // after each tile. Adding the mask of the empty cells then carries that bit across them to the
        // next tile.
        let small_bits = is_small.to_bitmask();
        let after_small = (small_bits << 1).wrapping_add(empty.to_bitmask());
        horizontal_pairs += (after_small & small_bits).count_ones();
    });
    let missing = (1_u32 << (target - small_rank - 1)).saturating_sub(mass.sum());
    if missing == 0 && largest(rows) >= target {
        return Reach::Reached;
    }
    Reach::Open { columns: vertical_pairs.sum() >= missing, rows: horizontal_pairs >= missing }
}

/// Swaps the rows and the columns of a board.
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

/// Transposes each block of 16 x 16 cells in `rows`. If there are fewer than 16 rows, the missing rows
/// are taken as zeros, and the compiler removes the work on them.
#[inline(always)]
fn transpose_blocks<L: Lanes>(rows: &[L]) -> [L; 16] {
    let mut block = [L::splat(0); 16];
    unrolled!(for i in 0..16 {
        if i < rows.len() {
            block[i] = rows[i];
        }
    });
    interleave::<L, 8>(&interleave::<L, 4>(&interleave::<L, 2>(&interleave::<L, 1>(&block))))
}

/// Performs one of the four rounds of a 16 x 16 transposition. The round interleaves pairs of rows that
/// are `RUN` rows apart, taking `RUN` bytes from each row in turn.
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

/// Returns true if the boards `a` and `b` differ in any cell.
#[inline(always)]
pub(super) fn differ<L: Lanes, const N: usize>(a: &[L; N], b: &[L; N]) -> bool {
    let mut difference = L::splat(0);
    unrolled!(for i in 0..N {
        difference = difference.or(a[i].xor(b[i]));
    });
    difference.any()
}
