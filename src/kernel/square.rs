//! The [`Kernel`] for grids of one padded size, on any back end's lanes.

#![allow(clippy::needless_range_loop)] // See `columns`.

use std::marker::PhantomData;

use super::lanes::Lanes;
use super::{Child, Kernel, Key, Outlook, Shape, columns};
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
        9..=12 => Square::<Narrow, 12, 16>::boxed(board, symmetric),
        13..=16 => Square::<Narrow, 16, 16>::boxed(board, symmetric),
        17..=20 => Square::<Wide, 20, 32>::boxed(board, symmetric),
        21..=24 => Square::<Wide, 24, 32>::boxed(board, symmetric),
        _ => Square::<Wide, 32, 32>::boxed(board, symmetric),
    }
}

/// Grids of `N` rows of `STRIDE` bytes.
struct Square<L, const N: usize, const STRIDE: usize> {
    rows: usize,
    cols: usize,
    /// The transforms under which boards are one state, as a count of [`Transform::ALL`].
    images: usize,
    lanes: PhantomData<fn() -> L>,
}

/// Arbitrary bytes that make a row's share of a digest depend on where the row is.
static SALT: [[u8; 32]; Board::MAX_SIDE] = {
    let mut salt = [[0; 32]; Board::MAX_SIDE];
    let (mut i, mut state) = (0, 1_u64);
    while i < 32 * Board::MAX_SIDE {
        state = state.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
        salt[i / 32][i % 32] = (state >> 56) as u8;
        i += 1;
    }
    salt
};

impl<L: Lanes, const N: usize, const STRIDE: usize> Square<L, N, STRIDE> {
    const BYTES: usize = N * STRIDE;
    /// A grid that fits a [`Key`] is its own key; a larger one is folded into a row.
    const FITS_KEY: bool = Self::BYTES <= size_of::<Key>();

    fn boxed(board: &Board, symmetric: bool) -> Box<dyn Kernel> {
        let images = match (symmetric, board.is_square()) {
            (false, _) => 1,
            (true, false) => 4,
            (true, true) => 8,
        };
        Box::new(Self { rows: board.rows(), cols: board.cols(), images, lanes: PhantomData })
    }

    #[inline(always)]
    fn load(grid: &[u8]) -> [L; N] {
        let grid = &grid.as_chunks::<STRIDE>().0[..N];
        let mut rows = [L::splat(0); N];
        for i in 0..N {
            rows[i] = L::load(&grid[i]);
        }
        rows
    }

    #[inline(always)]
    fn store(rows: &[L; N], grid: &mut [u8]) {
        let grid = &mut grid.as_chunks_mut::<STRIDE>().0[..N];
        for i in 0..N {
            rows[i].store(&mut grid[i]);
        }
    }

    #[inline(always)]
    fn slide_into(grid: &[u8], height: usize, toward_end: bool, out: &mut [u8]) {
        let mut rows = Self::load(grid);
        if !toward_end {
            columns::slide(&mut rows);
            return Self::store(&rows, out);
        }
        // Upside down the padding comes first, which only makes more gaps to close.
        for i in 0..N / 2 {
            (rows[i], rows[N - 1 - i]) = (rows[N - 1 - i], rows[i]);
        }
        columns::slide(&mut rows);
        let out = &mut out.as_chunks_mut::<STRIDE>().0[..N];
        let last = (height - 1).min(N - 1);
        for i in 0..N {
            rows[i].store(&mut out[if i <= last { last - i } else { i }]);
        }
    }

    #[inline(always)]
    fn transpose_into(grid: &[u8], out: &mut [u8]) {
        Self::store(&columns::transpose(&Self::load(grid)), out);
    }

    /// Row `i` of an image of `grid`, given the grid and its transpose.
    #[inline(always)]
    fn image_row(&self, both: [&[u8]; 2], transform: Transform, i: usize) -> L {
        let rows = both[usize::from(transform.transposes())].as_chunks::<STRIDE>().0;
        let row = L::load(&rows[if transform.flips_vertically() { self.rows - 1 - i } else { i }]);
        let mirrored = L::splat(u8::from(transform.flips_horizontally()).wrapping_neg());
        row.replace(row.mirror(self.cols), mirrored)
    }

    /// The first eight cells of an image's first row, as a number.
    #[inline(always)]
    fn corner(&self, both: [&[u8]; 2], transform: Transform) -> u64 {
        let row = if transform.flips_vertically() { self.rows - 1 } else { 0 };
        let row = &both[usize::from(transform.transposes())][row * STRIDE..][..STRIDE];
        let span = if STRIDE == 8 { 8 } else { self.cols.max(8) };
        let word = |at: usize| u64::from_le_bytes(row[at..at + 8].as_chunks().0[0]);
        if transform.flips_horizontally() {
            word(span - 8).swap_bytes() >> (8 * (span - self.cols))
        } else {
            word(0)
        }
    }

    /// The transform to the canonical image: the one with the greatest corner and, of those, the
    /// greatest rows. The corners nearly always decide, so no other image is built.
    #[inline(always)]
    fn canonical(&self, both: [&[u8]; 2]) -> Transform {
        let mut corners = [0; 8];
        let mut greatest = 0;
        for i in 0..8 {
            corners[i] = if i < self.images { self.corner(both, Transform::ALL[i]) } else { 0 };
            greatest = greatest.max(corners[i]);
        }
        let mut tied = 0_u32;
        for i in 0..8 {
            tied |= u32::from(corners[i] == greatest) << i;
        }
        tied &= (1 << self.images) - 1;
        if tied.is_power_of_two() {
            Transform::ALL[tied.trailing_zeros() as usize % 8]
        } else {
            self.break_tie(both, tied)
        }
    }

    #[cold]
    #[inline(never)]
    fn break_tie(&self, both: [&[u8]; 2], mut tied: u32) -> Transform {
        L::enter(
            #[inline(always)]
            || {
                for i in 0..self.rows {
                    let (mut greatest, mut leaders) = ([0; STRIDE], 0_u32);
                    while tied != 0 {
                        let image = tied.trailing_zeros();
                        tied &= tied - 1;
                        let mut row = [0; STRIDE];
                        self.image_row(both, Transform::ALL[image as usize], i).store(&mut row);
                        if row > greatest {
                            (greatest, leaders) = (row, 0);
                        }
                        leaders |= u32::from(row == greatest) << image;
                    }
                    tied = leaders;
                    if tied.is_power_of_two() {
                        break;
                    }
                }
                Transform::ALL[tied.trailing_zeros() as usize]
            },
        )
    }

    /// `both` is a grid and, if the board is square and symmetry is on, its transpose.
    #[inline(always)]
    fn write_key(&self, both: [&[u8]; 2], key: &mut Key) {
        let transform = if self.images == 1 { Transform::Identity } else { self.canonical(both) };
        let key = key.0.as_chunks_mut::<STRIDE>().0;
        let mut digest = L::splat(0);
        for i in 0..N {
            let row = if i < self.rows { self.image_row(both, transform, i) } else { L::splat(0) };
            if Self::FITS_KEY {
                row.store(&mut key[i]);
            } else {
                digest = digest.absorb(row, L::load(&SALT[i].as_chunks::<STRIDE>().0[0]));
            }
        }
        if !Self::FITS_KEY {
            digest.store(&mut key[0]);
        }
    }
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

impl<L: Lanes, const N: usize, const STRIDE: usize> Kernel for Square<L, N, STRIDE> {
    fn shape(&self) -> Shape {
        Shape { rows: self.rows, cols: self.cols, stride: STRIDE, bytes: Self::BYTES }
    }

    fn key_len(&self) -> usize {
        if Self::FITS_KEY { Self::BYTES } else { STRIDE }
    }

    fn key(&self, grid: &[u8]) -> Key {
        L::enter(
            #[inline(always)]
            || {
                let (mut transpose, mut key) = (Scratch::<N, STRIDE>::EMPTY, Child::UNSET.key);
                Self::transpose_into(grid, transpose.grid());
                self.write_key([grid, transpose.grid()], &mut key);
                key
            },
        )
    }

    fn same_state(&self, a: &[u8], b: &[u8]) -> bool {
        L::enter(
            #[inline(always)]
            || {
                if !columns::differ(&Self::load(a), &Self::load(b)) {
                    return true;
                }
                let mut transpose = Scratch::<N, STRIDE>::EMPTY;
                Self::transpose_into(a, transpose.grid());
                let (both, b) = ([a, transpose.grid()], b.as_chunks::<STRIDE>().0);
                'images: for &transform in &Transform::ALL[1..self.images] {
                    for i in 0..self.rows {
                        if self.image_row(both, transform, i).xor(L::load(&b[i])).any() {
                            continue 'images;
                        }
                    }
                    return true;
                }
                false
            },
        )
    }

    fn slide(&self, grid: &[u8], direction: Move, out: &mut [u8]) {
        L::enter(
            #[inline(always)]
            || {
                if direction.is_vertical() {
                    return Self::slide_into(grid, self.rows, direction.is_toward_end(), out);
                }
                let mut slid = Scratch::<N, STRIDE>::EMPTY;
                Self::transpose_into(grid, out);
                Self::slide_into(out, self.cols, direction.is_toward_end(), slid.grid());
                Self::transpose_into(slid.grid(), out);
            },
        );
    }

    fn expand(&self, grid: &[u8], out: &mut [u8], children: &mut [Child; 4]) {
        L::enter(
            #[inline(always)]
            || {
                let [mut turned, mut turned_child] = [Scratch::<N, STRIDE>::EMPTY; 2];
                Self::transpose_into(grid, turned.grid());
                for direction in Move::ALL {
                    let child = &mut children[direction as usize];
                    let upright = &mut out[direction as usize * Self::BYTES..][..Self::BYTES];
                    let (before, height, after, other) = if direction.is_vertical() {
                        (grid, self.rows, &mut *upright, turned_child.grid())
                    } else {
                        (&*turned.grid(), self.cols, turned_child.grid(), &mut *upright)
                    };
                    Self::slide_into(before, height, direction.is_toward_end(), after);
                    let rows = Self::load(after);
                    child.changed = columns::differ(&Self::load(before), &rows);
                    if !child.changed {
                        continue;
                    }
                    child.max_tile = Tile::from_rank(columns::largest(&rows));
                    if !direction.is_vertical() || self.images == 8 {
                        Self::transpose_into(after, other);
                    }
                    self.write_key([upright, turned_child.grid()], &mut child.key);
                }
            },
        );
    }

    fn survey(&self, grid: &[u8], transpose: &mut [u8], target: Tile, more: u32) -> [Outlook; 2] {
        L::enter(
            #[inline(always)]
            || {
                let rows = Self::load(grid);
                let turned = columns::transpose(&rows);
                Self::store(&turned, transpose);
                let (target, more) = (target.rank(), more as u8);
                [columns::survey(&rows, target, more), columns::survey(&turned, target, more)]
            },
        )
    }

    fn slide_columns(&self, grid: &[u8], height: usize, toward_end: bool, out: &mut [u8]) -> bool {
        L::enter(
            #[inline(always)]
            || {
                Self::slide_into(grid, height, toward_end, out);
                columns::differ(&Self::load(grid), &Self::load(out))
            },
        )
    }
}
