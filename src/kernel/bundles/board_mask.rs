//! Sets of a bundle's boards.

use std::ops::{BitAnd, BitOr, Not};

use zerocopy::{FromBytes, IntoBytes};

use super::BUNDLE;
use crate::kernel::lanes::{Lanes, LineVector};

/// The lowest bit of each byte.
const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// Some of the places in a bundle, with a bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, IntoBytes)]
#[repr(C, align(32))]
pub(crate) struct BoardMask(pub(super) [u8; BUNDLE / 8]);

impl BoardMask {
    pub(crate) const NONE: Self = Self([0; BUNDLE / 8]);

    /// The first `count` places.
    pub(crate) fn first(count: usize) -> Self {
        Self::from_words(|i| u64::MAX.unbounded_shl(count.saturating_sub(64 * i) as u32)).not()
    }

    /// The places whose byte has this bit set.
    pub(crate) fn with_bit(bytes: &[u8; BUNDLE], bit: u32) -> Self {
        // The product gathers the lowest bit of each of eight bytes in its top byte.
        let gather = |eight: u64| (eight & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080);
        let eights = bytes.as_chunks().0;
        Self(std::array::from_fn(|i| (gather(u64::from_le_bytes(eights[i]) >> bit) >> 56) as u8))
    }

    /// Sets this bit in the byte of each of its places.
    pub(crate) fn mark(self, bytes: &mut [u8; BUNDLE], bit: u32) {
        for (eight, places) in bytes.as_chunks_mut().0.iter_mut().zip(self.0) {
            // Each byte of the product keeps its own bit, and the sum carries that to the top.
            let own = (u64::from(places) * LOW_BITS) & 0x8040_2010_0804_0201;
            let marks = ((own + 0x7f * LOW_BITS) >> 7) & LOW_BITS;
            *eight = (u64::from_le_bytes(*eight) | marks << bit).to_le_bytes();
        }
    }

    #[inline]
    pub(crate) fn insert(&mut self, place: usize) {
        self.0[place / 8] |= 1 << (place % 8);
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub(crate) fn len(self) -> usize {
        (0..BUNDLE / 64).map(|i| self.word(i).count_ones() as usize).sum()
    }

    /// The places, in order.
    #[inline]
    pub(crate) fn iter(self) -> impl Iterator<Item = usize> {
        (0..BUNDLE / 64).flat_map(move |i| {
            let mut left = self.word(i);
            std::iter::from_fn(move || {
                let place = (left != 0).then(|| 64 * i + left.trailing_zeros() as usize);
                left &= left.wrapping_sub(1);
                place
            })
        })
    }

    #[inline(always)]
    fn word(&self, i: usize) -> u64 {
        u64::from_le_bytes(self.0.as_chunks().0[i])
    }

    #[inline(always)]
    fn from_words(word: impl Fn(usize) -> u64) -> Self {
        let mut mask = Self::NONE;
        for (i, bytes) in mask.0.as_chunks_mut().0.iter_mut().enumerate() {
            *bytes = word(i).to_le_bytes();
        }
        mask
    }

    #[inline(always)]
    pub(super) fn lanes<L: Lanes>(&self) -> L {
        L::load(&self.0)
    }

    /// These boards, in each line that is abreast.
    #[inline(always)]
    pub(super) fn abreast<A: LineVector>(&self) -> A {
        A::join([&self.0; 2])
    }

    /// The boards that are in either line.
    #[inline(always)]
    pub(super) fn in_either<A: LineVector>(lines: A) -> Self {
        let [first, second] = lines.split();
        Self(first) | Self(second)
    }

    #[inline(always)]
    pub(super) fn of<L: Lanes>(lanes: L) -> Self {
        let mut mask = Self::NONE;
        lanes.store(&mut mask.0);
        mask
    }
}

impl BitAnd for BoardMask {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self::from_words(|i| self.word(i) & other.word(i))
    }
}

impl BitOr for BoardMask {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self::from_words(|i| self.word(i) | other.word(i))
    }
}

impl Not for BoardMask {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self::from_words(|i| !self.word(i))
    }
}
