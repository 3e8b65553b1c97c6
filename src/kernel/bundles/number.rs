//! Arithmetic on bit-sliced numbers. One operation acts on a separate number for each of 256 boards.

use super::BoardMask;
use crate::kernel::lanes::{LineVector, Logic};

/// One number of `BITS` bits for each board of a bundle, such as the contents of one cell or a count
/// of tiles. Vector `i` holds bit `i` of every board's number.
#[derive(Clone, Copy)]
pub(super) struct SlicedNumber<V, const BITS: usize>(pub(super) [V; BITS]);

impl<V: LineVector, const BITS: usize> SlicedNumber<V, BITS> {
    /// Loads a number from its masks, lowest bit first. A 64-byte vector receives the same number in
    /// both halves.
    #[inline(always)]
    pub(super) fn load(bits: &[BoardMask]) -> Self {
        Self::join([bits; 2])
    }

    /// Loads two numbers into the two halves of 64-byte vectors. With 32-byte vectors, only `first`
    /// is loaded.
    #[inline(always)]
    pub(super) fn join([first, second]: [&[BoardMask]; 2]) -> Self {
        let mut number = Self::zero();
        for i in 0..BITS {
            number.0[i] = V::join([&first[i].0, &second[i].0]);
        }
        number
    }

    /// Writes the number to `bits`. With 64-byte vectors, `half` (0 or 1) chooses which half of the
    /// vectors is written.
    #[inline(always)]
    pub(super) fn store(self, half: usize, bits: &mut [BoardMask; BITS]) {
        for i in 0..BITS {
            bits[i] = BoardMask(self.0[i].split()[half]);
        }
    }
}

impl<V: Logic, const BITS: usize> SlicedNumber<V, BITS> {
    #[inline(always)]
    pub(super) fn zero() -> Self {
        Self([V::splat(0); BITS])
    }

    /// Gives every board the same `value`. A negative value is stored in two's complement.
    #[inline(always)]
    pub(super) fn splat(value: i32) -> Self {
        let mut number = Self::zero();
        for i in 0..BITS {
            number.0[i] = V::splat(if value >> i & 1 == 0 { 0 } else { u8::MAX });
        }
        number
    }

    /// Returns a mask of the boards whose number is not zero.
    #[inline(always)]
    pub(super) fn nonzero(self) -> V {
        let mut any = self.0[0];
        for i in 1..BITS {
            any = any.or(self.0[i]);
        }
        any
    }

    #[inline(always)]
    pub(super) fn xor(mut self, other: Self) -> Self {
        for i in 0..BITS {
            self.0[i] = self.0[i].xor(other.0[i]);
        }
        self
    }

    /// Returns a mask of the boards on which the two numbers are different.
    #[inline(always)]
    pub(super) fn differs(self, other: Self) -> V {
        self.xor(other).nonzero()
    }

    /// Each board in the mask `boards` keeps its number. The number of every other board becomes zero.
    #[inline(always)]
    pub(super) fn keep_on(mut self, boards: V) -> Self {
        for i in 0..BITS {
            self.0[i] = self.0[i].and(boards);
        }
        self
    }

    /// For each board in the mask `boards`, sets that board's number to zero.
    #[inline(always)]
    pub(super) fn clear_on(mut self, boards: V) -> Self {
        for i in 0..BITS {
            self.0[i] = self.0[i].and_not(boards);
        }
        self
    }

    /// For each board in the mask `boards`, replaces that board's number with its number in `other`.
    #[inline(always)]
    pub(super) fn replace_on(self, boards: V, other: Self) -> Self {
        self.xor(self.xor(other).keep_on(boards))
    }

    /// `self` holds one number for each board, and the mask `boards` has one bit for each board. Adds 1
    /// to each number whose bit in `boards` is set, and leaves the other numbers unchanged.
    #[inline(always)]
    pub(super) fn increment_on(mut self, boards: V) -> Self {
        let mut carry = boards;
        for i in 0..BITS {
            (self.0[i], carry) = (self.0[i].xor(carry), self.0[i].and(carry));
        }
        self
    }

    /// Adds `other` with a ripple-carry adder. The sum wraps around if it needs more than `BITS` bits.
    #[inline(always)]
    pub(super) fn plus<const OTHER_BITS: usize>(
        mut self,
        other: SlicedNumber<V, OTHER_BITS>,
    ) -> Self {
        let mut carry = V::splat(0);
        for i in 0..BITS {
            let other_bit = if i < OTHER_BITS { other.0[i] } else { V::splat(0) };
            let both = self.0[i].and(other_bit);
            let exactly_one = self.0[i].xor(other_bit);
            self.0[i] = exactly_one.xor(carry);
            carry = both.or(exactly_one.and(carry));
        }
        self
    }
}
