//! Getting boards into a bundle, from grids or from other bundles.
//!
//! In a bundle, one board has a bit in each of a thousand vectors. *On its side*, each vector of a
//! bundle belongs to eight places instead, and has their byte from each of 32 vectors of the
//! original. A board is then copied with one operation for 32 of its bits.

use super::{BUNDLE, BoardMask, BundleFormat, SlicedNumber};
use crate::kernel::lanes::{Lanes, riffle};

/// So many vectors are turned on their side at once: as many as one has bytes.
pub(crate) const TRANSPOSE_CHUNK: usize = BUNDLE / 8;

/// Calls `write` with each `j` and the vector whose byte `i` is byte `j` of `read(i)`.
#[inline(always)]
fn transpose_bits<'a, L: Lanes>(
    read: impl Fn(usize) -> &'a BoardMask,
    mut write: impl FnMut(usize, L),
) {
    const HALF: usize = TRANSPOSE_CHUNK / 2;
    for half in 0..2 {
        let mut rows = [L::splat(0); HALF];
        for (i, row) in rows.iter_mut().enumerate() {
            let [first, second] = read(i).lanes::<L>().zip_blocks(read(i + HALF).lanes());
            *row = if half == 0 { first } else { second };
        }
        let columns = riffle(riffle(riffle(riffle(rows))));
        for j in 0..HALF {
            write(half * HALF + j, columns[j]);
        }
    }
}

pub(super) fn transpose<L: Lanes>(from: &[BoardMask], out: &mut [BoardMask]) {
    L::enter(
        #[inline(always)]
        || {
            let stretches = from.as_chunks::<TRANSPOSE_CHUNK>().0;
            for (number, stretch) in stretches.iter().enumerate() {
                transpose_bits::<L>(
                    |i| &stretch[i],
                    #[inline(always)]
                    |j, bytes| out[j * stretches.len() + number] = BoardMask::of(bytes),
                );
            }
        },
    )
}

pub(super) fn transpose_back<L: Lanes>(from: &[BoardMask], out: &mut [BoardMask]) {
    L::enter(
        #[inline(always)]
        || {
            let stretches = out.as_chunks_mut::<TRANSPOSE_CHUNK>().0;
            let count = stretches.len();
            for (number, stretch) in stretches.iter_mut().enumerate() {
                transpose_bits::<L>(
                    |j| &from[j * count + number],
                    #[inline(always)]
                    |i, bits| stretch[i] = BoardMask::of(bits),
                );
            }
        },
    )
}

pub(super) fn copy<L: Lanes>(
    from: &[BoardMask],
    places: &[u8],
    first: usize,
    out: &mut [BoardMask],
) {
    L::enter(
        #[inline(always)]
        || {
            let count = from.len() / TRANSPOSE_CHUNK;
            // Four places of one byte are filled together, which saves most of the stores.
            let mut to = first;
            let mut left = places;
            while !left.is_empty() {
                let some = left.split_off(..left.len().min(4 - to % 4)).unwrap_or_default();
                let mut sources = [&from[..count]; 4];
                let mut bits = [L::splat(0); 4];
                let mut new_bits = [L::splat(0); 4];
                for (i, &place) in some.iter().enumerate() {
                    sources[i] = &from[usize::from(place / 8) * count..][..count];
                    bits[i] = L::splat(1 << (place % 8));
                    new_bits[i] = L::splat(1 << (to % 8 + i));
                }
                let filled = L::splat((1 << (to % 8)) - 1);
                for (stretch, out) in out[to / 8 * count..][..count].iter_mut().enumerate() {
                    let mut bytes = out.lanes::<L>().and(filled);
                    for i in 0..4 {
                        bytes = bytes
                            .or(has::<L>(sources[i][stretch].lanes(), bits[i]).and(new_bits[i]));
                    }
                    *out = BoardMask::of(bytes);
                }
                to += some.len();
            }
        },
    )
}

#[inline(always)]
fn has<L: Lanes>(bytes: L, bit: L) -> L {
    bytes.and(bit).equals(bit)
}

/// A grid, and which of eight places it is for.
#[derive(Clone, Copy)]
struct Share {
    grid: u8,
    places: u8,
}

/// A row of a grid has a byte a cell, so each of its bits is already a vector on its side.
pub(super) fn load<L: Lanes, const BITS: usize>(
    format: BundleFormat,
    grids: &[u8],
    sources: &[u8],
    out: &mut [[BoardMask; BITS]],
) {
    L::enter(
        #[inline(always)]
        || {
            // Neighbours often have one source, and are then filled together.
            let mut shares = [[Share { grid: 0, places: 0 }; 8]; TRANSPOSE_CHUNK];
            let mut counts = [0; TRANSPOSE_CHUNK];
            for (eight, sources) in sources.chunks(8).enumerate() {
                let mut last = 0;
                for (i, &grid) in sources.iter().enumerate() {
                    last += usize::from(grid != sources[i.saturating_sub(1)]);
                    let share = &mut shares[eight][last];
                    *share = Share { grid, places: share.places | 1 << i };
                }
                counts[eight] = last + 1;
            }

            let shape = format.shape;
            let offset = L::splat(format.offset());
            let rows_at_once = TRANSPOSE_CHUNK / shape.stride;
            let mut turned = [[BoardMask::NONE; TRANSPOSE_CHUNK]; BITS];
            let mut upright = [[BoardMask::NONE; BITS]; TRANSPOSE_CHUNK];
            for (number, rows) in
                out[..shape.rows * shape.cols].chunks_mut(rows_at_once * shape.cols).enumerate()
            {
                for eight in 0..sources.len().div_ceil(8) {
                    let mut bits = SlicedNumber::<L, BITS>::empty();
                    for &Share { grid, places } in &shares[eight][..counts[eight]] {
                        let ranks = &grids
                            [usize::from(grid) * shape.bytes + number * TRANSPOSE_CHUNK..]
                            [..TRANSPOSE_CHUNK];
                        let codes = L::load(&ranks.as_chunks::<TRANSPOSE_CHUNK>().0[0])
                            .saturating_sub(offset);
                        for bit in 0..BITS {
                            bits.0[bit] = has(codes, L::splat(1 << bit))
                                .and(L::splat(places))
                                .or(bits.0[bit]);
                        }
                    }
                    for bit in 0..BITS {
                        turned[bit][eight] = BoardMask::of(bits.0[bit]);
                    }
                }
                transpose::<L>(turned.as_flattened(), upright.as_flattened_mut());
                for (row, padded) in rows.chunks_mut(shape.cols).zip(upright.chunks(shape.stride)) {
                    row.copy_from_slice(&padded[..row.len()]);
                }
            }
        },
    )
}
