//! Canonicalising: giving a board and its turned and mirrored images one key.
//!
//! A large board is first folded onto a small one, in such a way that an image of the board folds
//! onto the same image of the small one. The key is a checksum of the greatest image of that.

use zerocopy::{FromBytes, IntoBytes};

use super::transfer::{TRANSPOSE_CHUNK, transpose};
use super::{BUNDLE, BoardMask, BundleFormat, SlicedNumber};
use crate::board::Transform;
use crate::kernel::GridShape;
use crate::kernel::lanes::Lanes;

/// So many lines are kept on each side of a board's middle.
const KEPT: usize = 3;
const MOST_CELLS: usize = (2 * KEPT + 1).pow(2);
/// The bits of a folded cell.
const BITS_KEPT: usize = 4;
const KEY_BITS: usize = u64::BITS as usize;

type Folded<L> = [SlicedNumber<L, BITS_KEPT>; MOST_CELLS];

pub(super) struct Folding {
    /// For each cell: the folded cell that it is added to, and by how much its bits are rotated,
    /// so that equal tiles seldom cancel.
    targets: Vec<(u8, u8)>,
    /// For each cell of the folded board, where each image has it from. If there are fewer than
    /// eight images, they repeat.
    images: Vec<[u8; 8]>,
}

/// Where line `i` of `len` folds to, and how often it is folded over.
fn fold_line(i: usize, len: usize) -> (usize, usize) {
    let lines = folded_len(len);
    let from_wall = i.min(len - 1 - i);
    let line = if 2 * i + 1 == len { lines / 2 } else { from_wall % KEPT };
    (if i == from_wall { line } else { lines - 1 - line }, from_wall / KEPT)
}

fn folded_len(len: usize) -> usize {
    len.min(2 * KEPT + len % 2)
}

impl Folding {
    pub(super) fn new(BundleFormat { shape, symmetric, .. }: BundleFormat) -> Self {
        let rows = folded_len(shape.rows);
        let cols = folded_len(shape.cols);
        let across: Vec<_> = (0..shape.cols).map(|col| fold_line(col, shape.cols)).collect();
        let mut targets = Vec::with_capacity(shape.rows * shape.cols);
        for (row, folds) in (0..shape.rows).map(|row| fold_line(row, shape.rows)) {
            let target =
                |&(col, more)| ((row * cols + col) as u8, ((folds + more) % BITS_KEPT) as u8);
            targets.extend(across.iter().map(target));
        }
        let count = GridShape::symmetry_count(shape.rows, shape.cols, symmetric);
        let images = (0..rows * cols).map(|cell| {
            std::array::from_fn(|image| {
                let (row, col) =
                    Transform::ALL[image % count].source((cell / cols, cell % cols), rows, cols);
                (row * cols + col) as u8
            })
        });
        Self { targets, images: images.collect() }
    }

    #[inline(always)]
    fn fold<L: Lanes, const BITS: usize>(
        &self,
        cells: &[[BoardMask; BITS]],
        folded: &mut Folded<L>,
    ) {
        for (cell, &(target, rotation)) in cells.iter().zip(&self.targets) {
            let target = &mut folded[usize::from(target)].0;
            for bit in 0..BITS {
                let sum: &mut L = &mut target[(bit + usize::from(rotation)) % BITS_KEPT];
                *sum = sum.xor(cell[bit].lanes());
            }
        }
    }

    /// Bit by bit, the images that lack one which another has drop out.
    #[inline(always)]
    fn canonical_form<L: Lanes>(&self, folded: &Folded<L>) -> [BoardMask; MOST_CELLS * BITS_KEPT] {
        let mut greatest = [BoardMask::NONE; MOST_CELLS * BITS_KEPT];
        // For each image, the boards on which it is still in.
        let mut leads = [L::splat(u8::MAX); 8];
        for (sources, greatest) in self.images.iter().zip(greatest.as_chunks_mut::<BITS_KEPT>().0) {
            for bit in 0..BITS_KEPT {
                let mut set = leads;
                let mut any = L::splat(0);
                for image in 0..8 {
                    set[image] = leads[image].and(folded[usize::from(sources[image])].0[bit]);
                    any = any.or(set[image]);
                }
                greatest[bit] = BoardMask::of(any);
                for image in 0..8 {
                    leads[image] = set[image].or(leads[image].unless(any));
                }
            }
        }
        greatest
    }

    pub(super) fn canonical_hashes<L: Lanes, const BITS: usize>(
        &self,
        cells: &[[BoardMask; BITS]],
        out: &mut [u64; BUNDLE],
    ) {
        L::enter(
            #[inline(always)]
            || {
                let mut folded = [SlicedNumber::empty(); MOST_CELLS];
                self.fold::<L, BITS>(cells, &mut folded);
                self.hash_folded(&folded, out);
            },
        )
    }

    fn hash_folded<L: Lanes>(&self, folded: &Folded<L>, out: &mut [u64; BUNDLE]) {
        L::enter(
            #[inline(always)]
            || {
                let mut greatest = self.canonical_form(folded);
                // The checksum is a CRC: the remainder by x^64 + x^42 + x^23 + x^5 + 1, which has no factors.
                for bit in (KEY_BITS..self.images.len() * BITS_KEPT).rev() {
                    for tap in [0, 5, 23, 42] {
                        let sum =
                            greatest[bit - KEY_BITS + tap].lanes::<L>().xor(greatest[bit].lanes());
                        greatest[bit - KEY_BITS + tap] = BoardMask::of(sum);
                    }
                }
                let out = <[[[u32; 2]; 8]; TRANSPOSE_CHUNK]>::mut_from_bytes(out.as_mut_bytes())
                    .expect("a key has two halves");
                let mut transposed = [[BoardMask::NONE; 2]; TRANSPOSE_CHUNK];
                transpose::<L>(&greatest[..KEY_BITS], transposed.as_flattened_mut());
                for (keys, halves) in out.iter_mut().zip(&transposed) {
                    for half in 0..2 {
                        let mut bytes: L = halves[half].lanes();
                        for key in keys.iter_mut().rev() {
                            key[half] = bytes.bits();
                            bytes = bytes.wrapping_add(bytes);
                        }
                    }
                }
            },
        )
    }
}
