//! The implementation of [`BundleKernel`]. It is compiled for each back end, for each number of bits
//! in a cell, and for short and long lines.

use std::marker::PhantomData;

use super::canonical_hash::CanonicalHasher;
use super::lines::{LineLayout, LineSlider};
use super::{BUNDLE, BoardMask, Bundle, BundleFormat, BundleKernel, Ceilings, Effects};
use super::{Surplus, TRANSPOSE_CHUNK, bound, transfer};
use crate::board::{Move, Tile};
use crate::kernel::lanes::{Lanes, LineVector};

/// Creates a kernel whose cells have just enough bits for the tiles of `format`. The kernel slides
/// lines with vectors of type `V`, and does all other work with 32-byte vectors of type `L`.
pub(in crate::kernel) fn new_kernel<L: Lanes, V: LineVector>(
    format: BundleFormat,
) -> Box<dyn BundleKernel> {
    let largest_code = format.largest.rank().saturating_sub(format.rank_offset());
    match largest_code {
        ..8 => new_kernel_with_bits::<L, V, 3>(format),
        8..16 => new_kernel_with_bits::<L, V, 4>(format),
        16..32 => new_kernel_with_bits::<L, V, 5>(format),
        32.. => new_kernel_with_bits::<L, V, 6>(format),
    }
}

fn new_kernel_with_bits<L: Lanes, V: LineVector, const BITS: usize>(
    format: BundleFormat,
) -> Box<dyn BundleKernel> {
    if format.shape.rows.max(format.shape.cols) <= 8 {
        Box::new(SlicedKernel::<L, V, BITS, 8, 3>::new(format))
    } else {
        Box::new(SlicedKernel::<L, V, BITS, 32, 5>::new(format))
    }
}

/// The bundle kernel for cells of `BITS` bits, and for rows and columns of up to `MAX_LEN` cells.
/// `MAX_LEN` must equal 2^`GAP_BITS`.
struct SlicedKernel<L, V, const BITS: usize, const MAX_LEN: usize, const GAP_BITS: usize> {
    format: BundleFormat,
    hasher: CanonicalHasher,
    vectors: PhantomData<fn() -> (L, V)>,
}

impl<L: Lanes, V: LineVector, const BITS: usize, const MAX_LEN: usize, const GAP_BITS: usize>
    SlicedKernel<L, V, BITS, MAX_LEN, GAP_BITS>
{
    fn new(format: BundleFormat) -> Self {
        Self { format, hasher: CanonicalHasher::new(format), vectors: PhantomData }
    }

    /// Splits the masks of a bundle into cells, and leaves out the padding at the end.
    fn cells<'b>(&self, boards: &'b Bundle) -> &'b [[BoardMask; BITS]] {
        &boards.as_chunks().0[..self.format.shape.rows * self.format.shape.cols]
    }
}

impl<L: Lanes, V: LineVector, const BITS: usize, const MAX_LEN: usize, const GAP_BITS: usize>
    BundleKernel for SlicedKernel<L, V, BITS, MAX_LEN, GAP_BITS>
{
    fn format(&self) -> BundleFormat {
        self.format
    }

    fn bundle_len(&self) -> usize {
        (self.format.shape.rows * self.format.shape.cols * BITS).next_multiple_of(TRANSPOSE_CHUNK)
    }

    fn load(&self, grids: &[u8], sources: &[u8], out: &mut Bundle) {
        transfer::load::<L, BITS>(self.format, grids, sources, out.as_chunks_mut().0);
    }

    fn slide_each(&self, boards: &mut Bundle, moves: &[Move; BUNDLE]) {
        // The moves are numbered up 0, down 1, left 2 and right 3.
        let moves = moves.map(|direction| direction as u8);
        let toward_end = BoardMask::with_bit(&moves, 0);
        let horizontal = BoardMask::with_bit(&moves, 1);
        let cells = boards.as_chunks_mut().0;
        for (vertical, moving) in [(true, !horizontal), (false, horizontal)] {
            let layout = LineLayout::new(self.format.shape, vertical);
            L::with_cpu_features(
                #[inline(always)]
                || {
                    let mut slider = LineSlider::<V, BITS, MAX_LEN, GAP_BITS>::new(layout);
                    slider.slide_some(moving, toward_end, cells);
                },
            );
        }
    }

    fn slide_both(
        &self,
        boards: &Bundle,
        vertical: bool,
        ceilings: &Ceilings,
        out: &mut Bundle,
    ) -> Effects {
        let cells = boards.as_chunks().0;
        let layout = LineLayout::new(self.format.shape, vertical);
        let (toward_start, toward_end) = out.split_at_mut(boards.len());
        let out = [toward_start.as_chunks_mut().0, toward_end.as_chunks_mut().0];
        L::with_cpu_features(
            #[inline(always)]
            || {
                let mut slider = LineSlider::<V, BITS, MAX_LEN, GAP_BITS>::new(layout);
                slider.slide_both(cells, ceilings, out)
            },
        )
    }

    fn canonical_hashes(&self, boards: &Bundle, out: &mut [u64; BUNDLE]) {
        self.hasher.hash::<L, BITS>(boards.as_chunks().0, out);
    }

    fn surplus(&self, boards: &Bundle, target: Tile, moves: u32) -> Surplus {
        let target = target.rank() - self.format.rank_offset();
        bound::surplus::<L, BITS>(self.cells(boards), target, moves as u8)
    }

    fn surplus_after(&self, boards: &Bundle, unit: u8, surplus: &Surplus) -> [Surplus; 2] {
        let cols = self.format.shape.cols;
        let unit = unit.saturating_sub(self.format.rank_offset());
        bound::surplus_after::<L, BITS, MAX_LEN>(self.cells(boards), cols, unit, surplus)
    }

    fn transpose(&self, from: &[BoardMask], out: &mut [BoardMask]) {
        transfer::transpose::<L>(from, out);
    }

    fn transpose_back(&self, from: &[BoardMask], out: &mut [BoardMask]) {
        transfer::transpose_back::<L>(from, out);
    }

    fn copy(&self, from: &[BoardMask], indices: &[u8], first: usize, out: &mut [BoardMask]) {
        transfer::copy::<L>(from, indices, first, out);
    }
}
