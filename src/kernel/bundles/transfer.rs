//! Loads boards into a bundle, and copies boards from one bundle to another.
//!
//! In a bundle, each vector holds only one bit of each board. Copying one board would therefore touch
//! every vector, and a large board has over a thousand vectors. So a bundle is *transposed* first.
//!
//! Boards `8 * g` to `8 * g + 7` form *group* `g`, and byte `g` of each vector belongs to that group.
//! Transposing takes a *chunk* of 32 vectors, treats it as a matrix of 32 x 32 bytes, and swaps the
//! rows and the columns. Each new vector then belongs to a single group, and holds 32 bits of each of
//! the group's boards. One operation on such a vector copies 32 bits of a board.
//!
//! A transposed bundle stores all the vectors of group 0, then all the vectors of group 1, and so on.

use super::{BUNDLE, BoardMask, BundleFormat, SlicedNumber};
use crate::kernel::lanes::{Lanes, riffle};

/// The number of masks that are transposed together. A mask has 32 bytes, so 32 masks form a square
/// matrix of bytes.
pub(crate) const TRANSPOSE_CHUNK: usize = BUNDLE / 8;

/// The number of groups of eight boards in a bundle.
const GROUPS: usize = BUNDLE / 8;

/// Transposes a matrix of 32 x 32 bytes. `read(i)` must return row `i` of the matrix. The function
/// calls `write(j, column)` once for each column `j`.
#[inline(always)]
fn transpose_chunk<'a, L: Lanes>(
    read: impl Fn(usize) -> &'a BoardMask,
    mut write: impl FnMut(usize, L),
) {
    const HALF: usize = TRANSPOSE_CHUNK / 2;
    for half in 0..2 {
        let mut rows = [L::splat(0); HALF];
        for (i, row) in rows.iter_mut().enumerate() {
            let [left, right] = read(i).to_vector::<L>().zip_blocks(read(i + HALF).to_vector());
            *row = if half == 0 { left } else { right };
        }
        let columns = riffle(riffle(riffle(riffle(rows))));
        for j in 0..HALF {
            write(half * HALF + j, columns[j]);
        }
    }
}

/// Transposes every chunk of 32 masks in `from` as a matrix of bytes. `out` receives the first column
/// of every chunk, then the second column of every chunk, and so on.
pub(super) fn transpose<L: Lanes>(from: &[BoardMask], out: &mut [BoardMask]) {
    L::with_cpu_features(
        #[inline(always)]
        || {
            let chunks = from.as_chunks::<TRANSPOSE_CHUNK>().0;
            for (chunk_index, chunk) in chunks.iter().enumerate() {
                transpose_chunk::<L>(
                    |i| &chunk[i],
                    #[inline(always)]
                    |group, bytes| {
                        out[group * chunks.len() + chunk_index] = BoardMask::from_vector(bytes);
                    },
                );
            }
        },
    );
}

/// Undoes [`transpose`].
pub(super) fn transpose_back<L: Lanes>(from: &[BoardMask], out: &mut [BoardMask]) {
    L::with_cpu_features(
        #[inline(always)]
        || {
            let chunks = out.as_chunks_mut::<TRANSPOSE_CHUNK>().0;
            let chunk_count = chunks.len();
            for (chunk_index, chunk) in chunks.iter_mut().enumerate() {
                transpose_chunk::<L>(
                    |group| &from[group * chunk_count + chunk_index],
                    #[inline(always)]
                    |i, bits| chunk[i] = BoardMask::from_vector(bits),
                );
            }
        },
    );
}

/// Copies the boards at `indices` in `from` to consecutive indices in `out`, starting at `first`. Both
/// bundles must be in the layout that [`transpose`] produces.
pub(super) fn copy<L: Lanes>(
    from: &[BoardMask],
    indices: &[u8],
    first: usize,
    out: &mut [BoardMask],
) {
    L::with_cpu_features(
        #[inline(always)]
        || {
            let group_len = from.len() / GROUPS;
            let mut to = first;
            let mut remaining = indices;
            while !remaining.is_empty() {
                // Copy up to four boards in one pass. Their new bits share the same bytes of `out`,
                // so each vector of `out` is stored once for all four boards.
                let (boards, rest) = remaining.split_at(remaining.len().min(4 - to % 4));
                let mut sources = [&from[..group_len]; 4];
                let mut source_bits = [L::splat(0); 4];
                let mut target_bits = [L::splat(0); 4];
                for (i, &index) in boards.iter().enumerate() {
                    sources[i] = &from[usize::from(index / 8) * group_len..][..group_len];
                    source_bits[i] = L::splat(1 << (index % 8));
                    target_bits[i] = L::splat(1 << (to % 8 + i));
                }
                let earlier_boards = L::splat((1 << (to % 8)) - 1);
                for (chunk, out) in out[to / 8 * group_len..][..group_len].iter_mut().enumerate() {
                    let mut bytes = out.to_vector::<L>().and(earlier_boards);
                    for i in 0..4 {
                        let is_set = sources[i][chunk].to_vector::<L>().has_bits(source_bits[i]);
                        bytes = bytes.or(is_set.and(target_bits[i]));
                    }
                    *out = BoardMask::from_vector(bytes);
                }
                to += boards.len();
                remaining = rest;
            }
        },
    );
}

/// A run of consecutive boards that are all loaded from the same grid. A run lies within one group of
/// eight boards.
#[derive(Clone, Copy)]
struct SharedSource {
    /// The index of the grid to load.
    grid: u8,
    /// Bit `i` is set if board `i` of the group is loaded from that grid.
    boards: u8,
}

/// Fills the bundle `out` from `grids`, which store one byte for each cell. Board `i` of the bundle is
/// copied from grid number `sources[i]`.
///
/// The function handles 32 cells at a time, in two steps:
///
/// 1. For each group of eight boards, it builds `BITS` vectors, one for each bit of a tile's code. Byte
///    `c` of vector `b` holds bit `b` of cell `c` for all eight boards.
/// 2. It transposes the bytes of those vectors. Each resulting vector holds one bit of one cell for all
///    256 boards, which is the layout of a bundle.
pub(super) fn load<L: Lanes, const BITS: usize>(
    format: BundleFormat,
    grids: &[u8],
    sources: &[u8],
    out: &mut [[BoardMask; BITS]],
) {
    L::with_cpu_features(
        #[inline(always)]
        || {
            // Neighbouring boards often come from the same grid. List each such run of boards once,
            // so that its grid is read only once.
            let mut runs = [[SharedSource { grid: 0, boards: 0 }; 8]; GROUPS];
            let mut run_counts = [0; GROUPS];
            for (group, sources) in sources.chunks(8).enumerate() {
                let mut current = 0;
                for (i, &grid) in sources.iter().enumerate() {
                    current += usize::from(grid != sources[i.saturating_sub(1)]);
                    let run = &mut runs[group][current];
                    *run = SharedSource { grid, boards: run.boards | 1 << i };
                }
                run_counts[group] = current + 1;
            }

            let shape = format.shape;
            let rank_offset = L::splat(format.rank_offset());
            let cells_per_chunk = TRANSPOSE_CHUNK / shape.stride * shape.cols;
            let mut by_group = [[BoardMask::NONE; GROUPS]; BITS];
            let mut by_cell = [[BoardMask::NONE; BITS]; TRANSPOSE_CHUNK];
            let out = &mut out[..shape.rows * shape.cols];
            for (chunk, rows) in out.chunks_mut(cells_per_chunk).enumerate() {
                for group in 0..sources.len().div_ceil(8) {
                    let mut bits = SlicedNumber::<L, BITS>::zero();
                    for &SharedSource { grid, boards } in &runs[group][..run_counts[group]] {
                        let start = usize::from(grid) * shape.bytes + chunk * TRANSPOSE_CHUNK;
                        let ranks = grids[start..][..TRANSPOSE_CHUNK].as_chunks().0[0];
                        let codes = L::load::<TRANSPOSE_CHUNK>(&ranks).saturating_sub(rank_offset);
                        for bit in 0..BITS {
                            let is_set = codes.has_bits(L::splat(1 << bit));
                            bits.0[bit] = is_set.and(L::splat(boards)).or(bits.0[bit]);
                        }
                    }
                    for bit in 0..BITS {
                        by_group[bit][group] = BoardMask::from_vector(bits.0[bit]);
                    }
                }
                transpose::<L>(by_group.as_flattened(), by_cell.as_flattened_mut());
                // The rows of a grid end with padding cells, which a bundle does not store.
                for (row, padded) in rows.chunks_mut(shape.cols).zip(by_cell.chunks(shape.stride)) {
                    row.copy_from_slice(&padded[..row.len()]);
                }
            }
        },
    );
}
