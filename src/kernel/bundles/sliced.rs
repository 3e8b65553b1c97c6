//! The [`BundleKernel`] for one size of cell and line, on any back end's lanes.

use std::marker::PhantomData;

use super::canonical_hash::Folding;
use super::lines::{LineLayout, LineSlider};
use super::{
    BUNDLE, BoardMask, Bundle, BundleFormat, BundleKernel, Ceilings, Effects, Surplus,
    TRANSPOSE_CHUNK,
};
use super::{bound, transfer};
use crate::board::{Move, Tile};
use crate::kernel::lanes::{Lanes, LineVector};

/// The kernel with the fewest bits a cell for `format`. `L` has 32 lanes, and lines slide on `A`.
pub(in crate::kernel) fn fitted<L: Lanes, A: LineVector>(
    format: BundleFormat,
) -> Box<dyn BundleKernel> {
    match format.largest.rank().saturating_sub(format.offset()) {
        ..8 => fitted_to_lines::<L, A, 3>(format),
        8..16 => fitted_to_lines::<L, A, 4>(format),
        16..32 => fitted_to_lines::<L, A, 5>(format),
        32.. => fitted_to_lines::<L, A, 6>(format),
    }
}

fn fitted_to_lines<L: Lanes, A: LineVector, const BITS: usize>(
    format: BundleFormat,
) -> Box<dyn BundleKernel> {
    match format.shape.rows.max(format.shape.cols) {
        ..=8 => Box::new(SlicedKernel::<L, A, BITS, 8, 3>::new(format)),
        _ => Box::new(SlicedKernel::<L, A, BITS, 32, 5>::new(format)),
    }
}

/// The kernel for codes of `BITS` bits, and lines of up to `LONGEST` = 2^`DIGITS` cells.
struct SlicedKernel<L, A, const BITS: usize, const LONGEST: usize, const DIGITS: usize> {
    format: BundleFormat,
    folding: Folding,
    lanes: PhantomData<fn() -> (L, A)>,
}

impl<L: Lanes, A: LineVector, const BITS: usize, const LONGEST: usize, const DIGITS: usize>
    SlicedKernel<L, A, BITS, LONGEST, DIGITS>
{
    fn new(format: BundleFormat) -> Self {
        Self { format, folding: Folding::new(format), lanes: PhantomData }
    }

    fn cells<'b>(&self, boards: &'b Bundle) -> &'b [[BoardMask; BITS]] {
        &boards.as_chunks().0[..self.format.shape.rows * self.format.shape.cols]
    }

    fn lines(&self, vertical: bool) -> LineLayout {
        LineLayout::new(self.format.shape, vertical)
    }
}

impl<L: Lanes, A: LineVector, const BITS: usize, const LONGEST: usize, const DIGITS: usize>
    BundleKernel for SlicedKernel<L, A, BITS, LONGEST, DIGITS>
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
        let moves = moves.map(|direction| direction as u8);
        let toward_end = BoardMask::with_bit(&moves, 0);
        let horizontal = BoardMask::with_bit(&moves, 1);
        let cells = boards.as_chunks_mut().0;
        for (vertical, moving) in [(true, !horizontal), (false, horizontal)] {
            let lines = self.lines(vertical);
            L::enter(
                #[inline(always)]
                || {
                    LineSlider::<A, BITS, LONGEST, DIGITS>::new(lines)
                        .slide_some(moving, toward_end, cells)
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
        let lines = self.lines(vertical);
        let (toward_start, toward_end) = out.split_at_mut(boards.len());
        let out = [toward_start.as_chunks_mut().0, toward_end.as_chunks_mut().0];
        L::enter(
            #[inline(always)]
            || LineSlider::<A, BITS, LONGEST, DIGITS>::new(lines).slide_both(cells, ceilings, out),
        )
    }

    fn canonical_hashes(&self, boards: &Bundle, out: &mut [u64; BUNDLE]) {
        self.folding.canonical_hashes::<L, BITS>(boards.as_chunks().0, out);
    }

    fn surplus(&self, boards: &Bundle, target: Tile, moves: u32) -> Surplus {
        let cells = self.cells(boards);
        let target = target.rank() - self.format.offset();
        bound::surplus::<L, BITS>(cells, target, moves as u8)
    }

    fn surplus_after(&self, boards: &Bundle, unit: u8, surplus: &Surplus) -> [Surplus; 2] {
        let cells = self.cells(boards);
        let unit = unit.saturating_sub(self.format.offset());
        bound::surplus_after::<L, BITS, LONGEST>(cells, self.format.shape.cols, unit, surplus)
    }

    fn transpose(&self, from: &[BoardMask], out: &mut [BoardMask]) {
        transfer::transpose::<L>(from, out);
    }

    fn transpose_back(&self, from: &[BoardMask], out: &mut [BoardMask]) {
        transfer::transpose_back::<L>(from, out);
    }

    fn copy(&self, from: &[BoardMask], places: &[u8], first: usize, out: &mut [BoardMask]) {
        transfer::copy::<L>(from, places, first, out);
    }
}
