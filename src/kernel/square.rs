//! The [`Kernel`] for grids of one padded size, on any back end's lanes.

use std::hint::select_unpredictable;
use std::marker::PhantomData;

use super::columns::unrolled;
use super::lanes::Lanes;
use super::{Effect, Grid, GridShape, Kernel, Reach, columns};
use crate::board::{Board, Move, Tile, Transform};

/// The kernel with the least padding for `board`. `Narrow` has 16 lanes and `Wide` 32.
pub(super) fn fitted<Narrow: Lanes, Wide: Lanes>(
    board: &Board,
    symmetric: bool,
) -> Box<dyn Kernel> {
    match board.rows().max(board.cols()) {
        ..=4 => SquareKernel::<Narrow, 4, 8>::boxed(board, symmetric),
        5..=6 => SquareKernel::<Narrow, 6, 8>::boxed(board, symmetric),
        7..=8 => SquareKernel::<Narrow, 8, 8>::boxed(board, symmetric),
        9..=16 => SquareKernel::<Narrow, 16, 16>::boxed(board, symmetric),
        17..=20 => SquareKernel::<Wide, 20, 32>::boxed(board, symmetric),
        _ => SquareKernel::<Wide, 32, 32>::boxed(board, symmetric),
    }
}

/// Grids of `N` rows of `STRIDE` bytes.
struct SquareKernel<L, const N: usize, const STRIDE: usize> {
    rows: usize,
    cols: usize,
    /// The transforms under which boards are one state, as a count of `Transform::ALL`.
    images: usize,
    lanes: PhantomData<fn() -> L>,
}

/// Room for one grid on the stack.
#[repr(align(32))]
struct Scratch<const N: usize, const STRIDE: usize>([[u8; STRIDE]; N]);

impl<const N: usize, const STRIDE: usize> Scratch<N, STRIDE> {
    const EMPTY: Self = Self([[0; STRIDE]; N]);

    #[inline(always)]
    fn grid(&mut self) -> &mut [u8] {
        self.0.as_flattened_mut()
    }
}

/// Where row `i` is if the first `reversed` rows are upside down.
#[inline(always)]
fn flipped(i: usize, reversed: usize) -> usize {
    select_unpredictable(i < reversed, reversed.wrapping_sub(1 + i), i)
}

impl<L: Lanes, const N: usize, const STRIDE: usize> SquareKernel<L, N, STRIDE> {
    const BYTES: usize = N * STRIDE;
    const SMALL: bool = Self::BYTES <= GridShape::SMALL_BYTES;

    fn boxed(board: &Board, symmetric: bool) -> Box<dyn Kernel> {
        let images = GridShape::symmetry_count(board.rows(), board.cols(), symmetric);
        Box::new(Self { rows: board.rows(), cols: board.cols(), images, lanes: PhantomData })
    }

    #[inline(always)]
    fn load(grid: &[u8]) -> [L; N] {
        let grid = &grid.as_chunks::<STRIDE>().0[..N];
        let mut rows = [L::splat(0); N];
        unrolled!(for i in 0..N {
            rows[i] = L::load(&grid[i]);
        });
        rows
    }

    #[inline(always)]
    fn differ(a: &[u8], b: &[u8]) -> bool {
        columns::differ(&Self::load(a), &Self::load(b))
    }

    /// Runs `step` as part of the caller if grids are small. For large grids it is compiled once
    /// and called, since copies of it would crowd the instruction cache.
    #[inline(always)]
    fn outlined<R>(step: impl FnOnce() -> R) -> R {
        if Self::SMALL { step() } else { L::enter(step) }
    }

    /// Makes a move whose lines are the columns of `lines`.
    #[inline(always)]
    fn slide_lines(&self, lines: &[u8], direction: Move, out: &mut [u8]) {
        let height = if direction.is_vertical() { self.rows } else { self.cols };
        let reversed = select_unpredictable(direction.is_toward_end(), height.min(N), 0);
        Self::outlined(
            #[inline(always)]
            || Self::slide_in_order(lines, reversed, out),
        );
    }

    /// Slides toward row 0, as if the first `reversed` rows were upside down.
    #[inline(always)]
    fn slide_in_order(grid: &[u8], reversed: usize, out: &mut [u8]) {
        let grid = &grid.as_chunks::<STRIDE>().0[..N];
        let out = &mut out.as_chunks_mut::<STRIDE>().0[..N];
        let mut rows = [L::splat(0); N];
        unrolled!(for i in 0..N {
            rows[i] = L::load(&grid[flipped(i, reversed)]);
        });
        columns::slide(&mut rows);
        unrolled!(for i in 0..N {
            rows[i].store(&mut out[flipped(i, reversed)]);
        });
    }

    #[inline(always)]
    fn transpose_into(grid: &[u8], out: &mut [u8]) {
        Self::outlined(
            #[inline(always)]
            || {
                let rows = columns::transpose(&Self::load(grid));
                let out = &mut out.as_chunks_mut::<STRIDE>().0[..N];
                unrolled!(for i in 0..N {
                    rows[i].store(&mut out[i]);
                });
            },
        );
    }

    /// `grid` with the lines of an axis as its columns: itself, or its transpose in `spare`.
    #[inline(always)]
    fn lines<'g>(grid: Grid<'g>, vertical: bool, spare: &'g mut [u8]) -> &'g [u8] {
        if vertical != grid.is_transposed() {
            return grid.cells;
        }
        Self::transpose_into(grid.cells, spare);
        spare
    }

    /// The turn or mirroring that makes `grid` into `other`, if that counts as the same state.
    #[inline(always)]
    fn symmetry_between(&self, grid: &[u8], other: &[u8]) -> Option<Transform> {
        let mut transpose = Scratch::<N, STRIDE>::EMPTY;
        Self::transpose_into(grid, transpose.grid());
        let both = [grid.as_chunks::<STRIDE>().0, transpose.grid().as_chunks().0];
        let other = other.as_chunks::<STRIDE>().0;
        'images: for &transform in Transform::ALL[1..self.images].iter() {
            let reversed = if transform.flips_vertically() { self.rows } else { 0 };
            for i in 0..self.rows {
                let row = L::load(&both[usize::from(transform.transposes())][flipped(i, reversed)]);
                let row = if transform.flips_horizontally() { row.mirror(self.cols) } else { row };
                if row.xor(L::load(&other[i])).any() {
                    continue 'images;
                }
            }
            return Some(transform);
        }
        None
    }
}

impl<L: Lanes, const N: usize, const STRIDE: usize> Kernel for SquareKernel<L, N, STRIDE> {
    fn shape(&self) -> GridShape {
        GridShape { rows: self.rows, cols: self.cols, stride: STRIDE, bytes: Self::BYTES }
    }

    fn transform_between(&self, a: Grid, b: Grid) -> Option<Transform> {
        L::enter(
            #[inline(always)]
            || {
                if a.is_transposed() == b.is_transposed() && !Self::differ(a.cells, b.cells) {
                    return Some(Transform::Identity);
                }
                let mut spare = [Scratch::<N, STRIDE>::EMPTY; 2];
                let [for_a, for_b] = spare.each_mut().map(Scratch::grid);
                let a = Self::lines(a, true, for_a);
                let b = Self::lines(b, true, for_b);
                if Self::differ(a, b) {
                    self.symmetry_between(a, b)
                } else {
                    Some(Transform::Identity)
                }
            },
        )
    }

    fn slide(&self, grid: Grid, direction: Move, spare: &mut [u8], out: &mut [u8]) {
        L::enter(
            #[inline(always)]
            || self.slide_lines(Self::lines(grid, direction.is_vertical(), spare), direction, out),
        );
    }

    fn slide_both(
        &self,
        grid: Grid,
        vertical: bool,
        must_merge: bool,
        spare: &mut [u8],
        out: &mut [u8],
    ) -> Effect {
        L::enter(
            #[inline(always)]
            || {
                let lines = Self::lines(grid, vertical, spare);
                let (merged, has_three) = columns::runs(&Self::load(lines));
                let mut changed = [merged; 2];
                let sides = if must_merge && !merged { 0 } else { 2 };
                for (side, out) in out.chunks_exact_mut(Self::BYTES).enumerate().take(sides) {
                    self.slide_lines(lines, Move::along(vertical, side == 1), out);
                    changed[side] = merged || Self::differ(lines, out);
                }
                Effect { changed, merged, twins: !has_three }
            },
        )
    }

    fn axes_within_bound(&self, grid: &[u8], target: Tile, more: u32) -> Reach {
        L::enter(
            #[inline(always)]
            || columns::axes_within_bound(&Self::load(grid), target.rank(), more as u8),
        )
    }

    fn set_upright(&self, grid: Grid, out: &mut [u8]) {
        if grid.is_transposed() {
            L::enter(
                #[inline(always)]
                || Self::transpose_into(grid.cells, out),
            );
        } else {
            out[..Self::BYTES].copy_from_slice(&grid.cells[..Self::BYTES]);
        }
    }
}
