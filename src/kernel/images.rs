//! Canonicalising: giving a board and its turned and mirrored images one key.

use super::columns::unrolled;
use super::lanes::{LANE_NUMBERS, Lanes};
use super::square::{Scratch, Square, flipped};
use super::{Key, columns};
use crate::board::{Board, Transform};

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
    /// A small board's key is its canonical image. A large board's is a digest of its fold.
    #[inline(always)]
    pub(super) fn write_key(&self, grid: &[u8], key: &mut Key) {
        Self::outlined(
            #[inline(always)]
            || match (Self::SMALL, self.images) {
                (true, 1) => key.0[..N * STRIDE].copy_from_slice(&grid[..N * STRIDE]),
                (true, _) => self.write_canonical_image(grid, key),
                (false, 1) => Self::write_digest(&Self::load(grid), key),
                (false, _) => Self::write_digest(&self.fold(grid)[..N / 2], key),
            },
        );
    }

    #[inline(always)]
    fn write_digest(rows: &[L], key: &mut Key) {
        let mut digest = L::splat(0);
        unrolled!(for i in 0..N {
            if i < rows.len() {
                digest = digest.absorb(rows[i], L::load(&SALT[i].as_chunks::<STRIDE>().0[0]));
            }
        });
        digest.store(&mut key.0.as_chunks_mut::<STRIDE>().0[0]);
    }

    /// The top left quarter of the sum of all the grid's images, which is the same for each of them
    /// and costs less than building one. On a large board it has sums enough to tell states apart.
    #[inline(always)]
    fn fold(&self, grid: &[u8]) -> [L; 16] {
        let grid = &grid.as_chunks::<STRIDE>().0[..N];
        let left_half =
            L::splat(N as u8 / 2).exceeds(L::load(&LANE_NUMBERS.as_chunks::<STRIDE>().0[0]));
        let mut quarter = [L::splat(0); 16];
        unrolled!(for i in 0..{ N / 2 } {
            let rows = L::load(&grid[i]).wrapping_add(L::load(&grid[flipped(i, self.rows.min(N))]));
            quarter[i] = rows.wrapping_add(rows.mirror(self.cols)).and(left_half);
        });
        if self.images == 8 {
            let transpose = columns::transpose_blocks(&quarter[..N / 2]);
            unrolled!(for i in 0..{ N / 2 } {
                quarter[i] = quarter[i].wrapping_add(transpose[i]);
            });
        }
        quarter
    }

    /// Writes the image whose rows, each read as a number, are greatest. The first rows nearly
    /// always decide, so no other image is built.
    #[inline(always)]
    fn write_canonical_image(&self, grid: &[u8], key: &mut Key) {
        let mut transpose = Scratch::<N, STRIDE>::EMPTY;
        Self::transpose_into(grid, transpose.grid());
        let both = [&grid.as_chunks::<8>().0[..N], &transpose.grid().as_chunks::<8>().0[..N]];
        let (height, unused_bits) = (self.rows.min(N), 8 * (8 - self.cols));
        let row_of = |image: usize, i: usize| {
            let transform = Transform::ALL[image % 8];
            let at = flipped(
                i,
                std::hint::select_unpredictable(transform.flips_vertically(), height, 0),
            );
            let row = u64::from_le_bytes(both[usize::from(transform.transposes())][at]);
            std::hint::select_unpredictable(
                transform.flips_horizontally(),
                row.swap_bytes() >> unused_bits,
                row,
            )
        };
        let mut tied = (1_u32 << self.images) - 1;
        for i in 0..height {
            let rows: [u64; 8] =
                std::array::from_fn(|image| row_of(image, i) * u64::from(tied >> image & 1));
            let greatest = rows.into_iter().fold(0, u64::max);
            tied &= (0..8)
                .fold(0, |leaders, image| leaders | u32::from(rows[image] == greatest) << image);
            if tied.is_power_of_two() {
                break;
            }
        }
        unrolled!(for i in 0..N {
            key.0.as_chunks_mut::<8>().0[i] =
                row_of(tied.trailing_zeros() as usize, i).to_le_bytes();
        });
    }

    /// The turn or mirroring that makes `grid` into `other`, if that counts as the same state.
    #[inline(always)]
    pub(super) fn image_between(&self, grid: &[u8], other: &[u8]) -> Option<Transform> {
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
