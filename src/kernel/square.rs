//! The implementation of [`Kernel`], which works on one board at a time. It is compiled for six sizes
//! of square grid, and each board is padded to the smallest grid that holds it.

use std::hint::select_unpredictable;
use std::marker::PhantomData;

use super::columns::unrolled;
use super::lanes::Lanes;
use super::{Effect, Grid, GridShape, Kernel, Reach, columns};
use crate::board::{Board, Move, Tile, Transform};

/// Creates the kernel with the smallest grid that holds `board`. `Narrow` must be a vector of 16 bytes,
/// and `Wide` a vector of 32 bytes.
pub(super) fn new_kernel<Narrow: Lanes, Wide: Lanes>(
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

/// The kernel for boards that are padded to `N` rows of `STRIDE` bytes each.
struct SquareKernel<L, const N: usize, const STRIDE: usize> {
    rows: usize,
    cols: usize,
    /// How many rotations and reflections count as the same state: 1, 4 or 8. They are the first
    /// items of `Transform::ALL`.
    symmetry_count: usize,
    lanes: PhantomData<fn() -> L>,
}

/// A temporary grid on the stack, aligned for vector loads.
#[repr(align(32))]
struct ScratchGrid<const N: usize, const STRIDE: usize>([[u8; STRIDE]; N]);

impl<const N: usize, const STRIDE: usize> ScratchGrid<N, STRIDE> {
    const EMPTY: Self = Self([[0; STRIDE]; N]);

    #[inline(always)]
    fn grid(&mut self) -> &mut [u8] {
        self.0.as_flattened_mut()
    }
}

/// Returns the index that row `i` moves to when the first `reversed` rows are put in reverse order.
/// The rows after those keep their index.
#[inline(always)]
fn flipped(i: usize, reversed: usize) -> usize {
    select_unpredictable(i < reversed, reversed.wrapping_sub(1 + i), i)
}

impl<L: Lanes, const N: usize, const STRIDE: usize> SquareKernel<L, N, STRIDE> {
    const BYTES: usize = N * STRIDE;
    const SMALL: bool = Self::BYTES <= GridShape::SMALL_BYTES;

    fn boxed(board: &Board, symmetric: bool) -> Box<dyn Kernel> {
        let symmetry_count = GridShape::symmetry_count(board.rows(), board.cols(), symmetric);
        Box::new(Self {
            rows: board.rows(),
            cols: board.cols(),
            symmetry_count,
            lanes: PhantomData,
        })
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

    /// Runs `step`. For a small grid the step is inlined. For a large grid the step becomes a separate
    /// function, because several inlined copies of it would fill the CPU's instruction cache.
    #[inline(always)]
    fn inline_if_small<R>(step: impl FnOnce() -> R) -> R {
        if Self::SMALL { step() } else { L::with_cpu_features(step) }
    }

    /// Slides the columns of `grid` in the given direction. For a move left or right, `grid` must be
    /// transposed, so that its columns are the board's rows.
    #[inline(always)]
    fn slide_columns(&self, grid: &[u8], direction: Move, out: &mut [u8]) {
        let height = if direction.is_vertical() { self.rows } else { self.cols };
        let reversed = select_unpredictable(direction.is_toward_end(), height.min(N), 0);
        Self::inline_if_small(
            #[inline(always)]
            || Self::slide_up(grid, reversed, out),
        );
    }

    /// Slides the columns of `grid` toward row 0. The first `reversed` rows are read and written in
    /// reverse order, so passing the board's height turns the slide into a slide down.
    #[inline(always)]
    fn slide_up(grid: &[u8], reversed: usize, out: &mut [u8]) {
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
        Self::inline_if_small(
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

    /// Returns cells whose columns are the lines that a move slides. Those are the board's columns if
    /// `vertical` is true, and otherwise its rows. If `grid` has to be transposed for that, the result
    /// is written to `spare`.
    #[inline(always)]
    fn orient<'g>(grid: Grid<'g>, vertical: bool, spare: &'g mut [u8]) -> &'g [u8] {
        if vertical != grid.is_transposed() {
            return grid.cells;
        }
        Self::transpose_into(grid.cells, spare);
        spare
    }

    /// Finds a rotation or reflection, other than the identity, that turns `grid` into `other`. Only
    /// the rotations and reflections that count as the same state are tried.
    #[inline(always)]
    fn symmetry_between(&self, grid: &[u8], other: &[u8]) -> Option<Transform> {
        let mut transposed = ScratchGrid::<N, STRIDE>::EMPTY;
        Self::transpose_into(grid, transposed.grid());
        let other = other.as_chunks::<STRIDE>().0;
        'transforms: for &transform in &Transform::ALL[1..self.symmetry_count] {
            let rows = if transform.transposes() { &transposed.0 } else { grid.as_chunks().0 };
            let reversed = if transform.flips_vertically() { self.rows } else { 0 };
            for i in 0..self.rows {
                let row = L::load(&rows[flipped(i, reversed)]);
                let row = if transform.flips_horizontally() { row.mirror(self.cols) } else { row };
                if row.xor(L::load(&other[i])).any() {
                    continue 'transforms;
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
        L::with_cpu_features(
            #[inline(always)]
            || {
                if a.is_transposed() == b.is_transposed() && !Self::differ(a.cells, b.cells) {
                    return Some(Transform::Identity);
                }
                let mut spare = [ScratchGrid::<N, STRIDE>::EMPTY; 2];
                let [for_a, for_b] = spare.each_mut().map(ScratchGrid::grid);
                let a = Self::orient(a, true, for_a);
                let b = Self::orient(b, true, for_b);
                if Self::differ(a, b) {
                    self.symmetry_between(a, b)
                } else {
                    Some(Transform::Identity)
                }
            },
        )
    }

    fn slide(&self, grid: Grid, direction: Move, spare: &mut [u8], out: &mut [u8]) {
        L::with_cpu_features(
            #[inline(always)]
            || {
                self.slide_columns(
                    Self::orient(grid, direction.is_vertical(), spare),
                    direction,
                    out,
                )
            },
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
        L::with_cpu_features(
            #[inline(always)]
            || {
                let lines = Self::orient(grid, vertical, spare);
                let (merged, has_triple) = columns::find_pair_and_triple(&Self::load(lines));
                let mut changed = [merged; 2];
                if must_merge && !merged {
                    return Effect { changed, merged, twins: !has_triple };
                }
                for (side, out) in out.chunks_exact_mut(Self::BYTES).enumerate().take(2) {
                    self.slide_columns(lines, Move::along(vertical, side == 1), out);
                    changed[side] = merged || Self::differ(lines, out);
                }
                Effect { changed, merged, twins: !has_triple }
            },
        )
    }

    fn axes_within_bound(&self, grid: &[u8], target: Tile, more: u32) -> Reach {
        L::with_cpu_features(
            #[inline(always)]
            || columns::axes_within_bound(&Self::load(grid), target.rank(), more as u8),
        )
    }

    fn set_upright(&self, grid: Grid, out: &mut [u8]) {
        if grid.is_transposed() {
            L::with_cpu_features(
                #[inline(always)]
                || Self::transpose_into(grid.cells, out),
            );
        } else {
            out[..Self::BYTES].copy_from_slice(&grid.cells[..Self::BYTES]);
        }
    }
}
