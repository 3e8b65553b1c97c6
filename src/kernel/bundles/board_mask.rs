//! A set of boards within a bundle of 256 boards.

use std::ops::{BitAnd, BitOr, Not};

use zerocopy::{FromBytes, IntoBytes};

use super::BUNDLE;
use crate::kernel::lanes::{Lanes, LineVector};

/// A word in which the lowest bit of each byte is set.
const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// A set of boards within a bundle. Bit `i` is set if the board with index `i` is in the set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, IntoBytes)]
#[repr(C, align(32))]
pub(crate) struct BoardMask(pub(super) [u8; BUNDLE / 8]);

impl BoardMask {
    pub(crate) const NONE: Self = Self([0; BUNDLE / 8]);

    /// Returns the set of the boards whose index is less than `count`.
    pub(crate) fn first(count: usize) -> Self {
        Self::from_words(|i| !u64::MAX.unbounded_shl(count.saturating_sub(64 * i) as u32))
    }

    /// Returns the set of the indices `i` for which bit number `bit` of `bytes[i]` is set.
    pub(crate) fn with_bit(bytes: &[u8; BUNDLE], bit: u32) -> Self {
        let groups = bytes.as_chunks::<8>().0;
        Self(std::array::from_fn(|i| {
            let wanted_bits = u64::from_le_bytes(groups[i]) >> bit & LOW_BITS;
            // The multiplication moves the lowest bit of each of the eight bytes into the top byte.
            (wanted_bits.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
        }))
    }

    /// Sets bit number `bit` of `bytes[i]` for every index `i` in this set.
    pub(crate) fn mark(self, bytes: &mut [u8; BUNDLE], bit: u32) {
        for (group, members) in bytes.as_chunks_mut::<8>().0.iter_mut().zip(self.0) {
            // Copy `members` into all eight bytes of a word, and keep only bit `n` in byte `n`.
            let spread = (u64::from(members) * LOW_BITS) & 0x8040_2010_0804_0201;
            // Adding 0x7f sets the top bit of every byte that is not zero. The shift and the mask
            // then turn each such byte into 1.
            let marks = ((spread + 0x7f * LOW_BITS) >> 7) & LOW_BITS;
            *group = (u64::from_le_bytes(*group) | marks << bit).to_le_bytes();
        }
    }

    #[inline]
    pub(crate) fn insert(&mut self, index: usize) {
        self.0[index / 8] |= 1 << (index % 8);
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub(crate) fn len(self) -> usize {
        (0..BUNDLE / 64).map(|i| self.word(i).count_ones() as usize).sum()
    }

    /// Returns the indices of the boards in this set, in increasing order.
    #[inline]
    pub(crate) fn iter(self) -> impl Iterator<Item = usize> {
        (0..BUNDLE / 64).flat_map(move |i| {
            let mut remaining = self.word(i);
            std::iter::from_fn(move || {
                if remaining == 0 {
                    return None;
                }
                let index = 64 * i + remaining.trailing_zeros() as usize;
                remaining &= remaining - 1;
                Some(index)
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
    pub(super) fn to_vector<L: Lanes>(self) -> L {
        L::load(&self.0)
    }

    #[inline(always)]
    pub(super) fn from_vector<L: Lanes>(vector: L) -> Self {
        let mut mask = Self::NONE;
        vector.store(&mut mask.0);
        mask
    }

    /// Loads this mask into a vector. A 64-byte vector receives one copy in each half.
    #[inline(always)]
    pub(super) fn to_line_vector<V: LineVector>(self) -> V {
        V::join([&self.0; 2])
    }

    /// Converts a vector to a mask. For a 64-byte vector, the result is the OR of the two halves.
    #[inline(always)]
    pub(super) fn from_line_vector<V: LineVector>(vector: V) -> Self {
        let [first, second] = vector.split();
        Self(first) | Self(second)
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
