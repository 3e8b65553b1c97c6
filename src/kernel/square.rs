//! The [`Kernel`] for grids of one padded size, on any back end's lanes.

use std::hint::select_unpredictable;
use std::marker::PhantomData;

use super::columns::unrolled;
use super::lanes::Lanes;
use super::{Axis, Effect, Grid, Kernel, Key, Reach, Shape, columns};
use crate::board::{Board, Move, Tile, Transform};

/// The kernel with the least padding for `board`. `Narrow` has 16 lanes and `Wide` 32.
pub(super) fn fitted<Narrow: Lanes, Wide: Lanes>(
    board: &Board,
    symmetric: bool,
) -> Box<dyn Kernel> {
    match board.rows().max(board.cols()) {
        ..=4 => Square::<Narrow, 4, 8>::boxed(board, symmetric),
        5..=6 => Square::<Narrow, 6, 8>::boxed(board, symmetric),
        7..=8 => Square::<Narrow, 8, 8>::boxed(board, symmetric),
        9..=16 => Square::<Narrow, 16, 16>::boxed(board, symmetric),
        17..=20 => Square::<Wide, 20, 32>::boxed(board, symmetric),
        _ => Square::<Wide, 32, 32>::boxed(board, symmetric),
    }
}

/// Grids of `N` rows of `STRIDE` bytes.
pub(super) struct Square<L, const N: usize, const STRIDE: usize> {
    pub(super) rows: usize,
    pub(super) cols: usize,
    /// The transforms under which boards are one state, as a count of `Transform::ALL`.
    pub(super) images: usize,
    lanes: PhantomData<fn() -> L>,
}

/// Room for one grid on the stack.
#[repr(align(32))]
pub(super) struct Scratch<const N: usize, const STRIDE: usize>([[u8; STRIDE]; N]);

impl<const N: usize, const STRIDE: usize> Scratch<N, STRIDE> {
    pub(super) const EMPTY: Self = Self([[0; STRIDE]; N]);

    #[inline(always)]
    pub(super) fn grid(&mut self) -> &mut [u8] {
        self.0.as_flattened_mut()
    }
}

/// Where row `i` is if the first `reversed` rows are upside down.
#[inline(always)]
pub(super) fn flipped(i: usize, reversed: usize) -> usize {
    select_unpredictable(i < reversed, reversed.wrapping_sub(1 + i), i)
}

impl<L: Lanes, const N: usize, const STRIDE: usize> Square<L, N, STRIDE> {
    const BYTES: usize = N * STRIDE;
    /// Whether a whole grid fits a [`Key`].
    pub(super) const SMALL: bool = Self::BYTES <= size_of::<Key>();

    fn boxed(board: &Board, symmetric: bool) -> Box<dyn Kernel> {
        let images = match (symmetric, board.is_square()) {
            (false, _) => 1,
            (true, false) => 4,
            (true, true) => 8,
        };
        Box::new(Self { rows: board.rows(), cols: board.cols(), images, lanes: PhantomData })
    }

    #[inline(always)]
    pub(super) fn load(grid: &[u8]) -> [L; N] {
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
    pub(super) fn outlined<R>(step: impl FnOnce() -> R) -> R {
        if Self::SMALL { step() } else { L::enter(step) }
    }

    /// Slides toward row 0, as if the first `reversed` rows were upside down, and says whether
    /// tiles merged.
    #[inline(always)]
    fn slide_in_order(grid: &[u8], reversed: usize, out: &mut [u8]) -> bool {
        let grid = &grid.as_chunks::<STRIDE>().0[..N];
        let out = &mut out.as_chunks_mut::<STRIDE>().0[..N];
        let mut rows = [L::splat(0); N];
        unrolled!(for i in 0..N {
            rows[i] = L::load(&grid[flipped(i, reversed)]);
        });
        let merged = columns::slide(&mut rows);
        unrolled!(for i in 0..N {
            rows[i].store(&mut out[flipped(i, reversed)]);
        });
        merged
    }

    #[inline(always)]
    fn slide_into(grid: &[u8], height: usize, toward_end: bool, out: &mut [u8]) -> Effect {
        let merged = Self::outlined(
            #[inline(always)]
            || match (toward_end, height) {
                // A wrongly guessed branch would cost as much as the slide of a small board.
                _ if Self::SMALL => Self::slide_in_order(
                    grid,
                    select_unpredictable(toward_end, height.min(N), 0),
                    out,
                ),
                // With a constant, every row's place is known at compile time.
                (false, _) => Self::slide_in_order(grid, 0, out),
                (true, height) if height >= N => Self::slide_in_order(grid, N, out),
                (true, height) => Self::slide_in_order(grid, height, out),
            },
        );
        Effect { changed: merged || Self::differ(grid, out), merged }
    }

    /// Makes both moves on `lines`, which are those of `grid`.
    #[inline(always)]
    fn slide_both_ways(
        &self,
        grid: Grid,
        vertical: bool,
        lines: &[u8],
        out: &mut [u8],
    ) -> [Effect; 2] {
        let (height, (up, down)) = (self.line_length(vertical), out.split_at_mut(Self::BYTES));
        if Self::SMALL {
            return Self::slide_side_by_side(lines, height, up, down);
        }
        let again =
            grid.after.filter(|last| last.is_vertical() == vertical).map(Move::is_toward_end);
        let toward_end = again == Some(false);
        let (first, second) = if toward_end { (down, up) } else { (up, down) };
        let effect = Self::slide_into(lines, height, toward_end, first);
        let opposite = if again.is_some() && !effect.merged {
            // The last move closed its gaps, and the opposite one has found nothing to merge.
            second[..Self::BYTES].copy_from_slice(&lines[..Self::BYTES]);
            Effect { changed: false, merged: false }
        } else {
            Self::slide_into(lines, height, !toward_end, second)
        };
        if toward_end { [opposite, effect] } else { [effect, opposite] }
    }

    #[inline(always)]
    fn slide_side_by_side(
        grid: &[u8],
        height: usize,
        up: &mut [u8],
        down: &mut [u8],
    ) -> [Effect; 2] {
        // A small board fills half the lanes, so the other half takes it upside down.
        let (grid, height) = (&grid.as_chunks::<STRIDE>().0[..N], height.min(N));
        let (mut before, mut difference) = ([L::splat(0); N], L::splat(0));
        unrolled!(for i in 0..N {
            before[i] = L::load(&grid[i]).zip::<8>(L::load(&grid[flipped(i, height)]))[0];
        });
        let mut rows = before;
        let merged = columns::slide(&mut rows);
        let (up, down) =
            (&mut up.as_chunks_mut::<STRIDE>().0[..N], &mut down.as_chunks_mut::<STRIDE>().0[..N]);
        unrolled!(for i in 0..N {
            difference = difference.or(rows[i].xor(before[i]));
            rows[i].store(&mut up[i]);
            rows[i].zip::<8>(rows[i])[1].store(&mut down[flipped(i, height)]);
        });
        let [same_up, same_down, ..] = difference.equals(L::splat(0)).bits().to_le_bytes();
        [
            Effect { changed: same_up != u8::MAX, merged },
            Effect { changed: same_down != u8::MAX, merged },
        ]
    }

    #[inline(always)]
    pub(super) fn transpose_into(grid: &[u8], out: &mut [u8]) {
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

    #[inline(always)]
    fn line_length(&self, vertical: bool) -> usize {
        if vertical { self.rows } else { self.cols }
    }
}

impl<L: Lanes, const N: usize, const STRIDE: usize> Kernel for Square<L, N, STRIDE> {
    fn shape(&self) -> Shape {
        Shape { rows: self.rows, cols: self.cols, stride: STRIDE, bytes: Self::BYTES }
    }

    fn key_len(&self) -> usize {
        if Self::SMALL { Self::BYTES } else { STRIDE }
    }

    fn key(&self, grid: &[u8]) -> Key {
        let mut key = Key::BLANK;
        L::enter(
            #[inline(always)]
            || self.write_key(grid, &mut key),
        );
        key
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
                let (a, b) = (Self::lines(a, true, for_a), Self::lines(b, true, for_b));
                if Self::differ(a, b) {
                    self.image_between(a, b)
                } else {
                    Some(Transform::Identity)
                }
            },
        )
    }

    fn slide(&self, grid: Grid, direction: Move, spare: &mut [u8], out: &mut [u8]) {
        let vertical = direction.is_vertical();
        L::enter(
            #[inline(always)]
            || {
                let lines = Self::lines(grid, vertical, spare);
                Self::slide_into(lines, self.line_length(vertical), direction.is_toward_end(), out);
            },
        );
    }

    fn slide_both(
        &self,
        grid: Grid,
        vertical: bool,
        spare: &mut [u8],
        out: &mut [u8],
    ) -> [Effect; 2] {
        L::enter(
            #[inline(always)]
            || self.slide_both_ways(grid, vertical, Self::lines(grid, vertical, spare), out),
        )
    }

    fn expand(
        &self,
        grid: Grid,
        vertical: bool,
        spare: &mut [u8],
        out: &mut [u8],
        axis: &mut Axis,
    ) {
        L::enter(
            #[inline(always)]
            || {
                let lines = Self::lines(grid, vertical, spare);
                let effects = self.slide_both_ways(grid, vertical, lines, out);
                let (first, second) = out.split_at(Self::BYTES);

                // On a large board, a merge seldom is the last of its axis unless it was the last move's too.
                let (merged, again) = (effects[0].merged, vertical != grid.is_transposed());
                axis.leaves_no_merges = if Self::SMALL || (merged && again) {
                    columns::leaves_no_merges(&Self::load(lines), &Self::load(first))
                } else {
                    !merged
                };
                axis.max_tile = Tile::from_rank(columns::largest(&Self::load(first)));
                for (i, child) in [first, second].into_iter().enumerate() {
                    axis.changes[i] = effects[i].changed;
                    if effects[i].changed {
                        // Where the transpose is the same state, it serves as it is.
                        let after = (self.images < 8).then_some(Move::along(vertical, i == 1));
                        let child = Self::lines(Grid { cells: child, after }, true, spare);
                        self.write_key(child, &mut axis.keys[i]);
                    }
                }
            },
        );
    }

    fn axes_within_bound(&self, grid: &[u8], target: Tile, more: u32) -> Reach {
        L::enter(
            #[inline(always)]
            || columns::axes_within_bound(&Self::load(grid), target.rank(), more as u8),
        )
    }
}
