//! Arithmetic on bit-sliced numbers.

use super::BoardMask;
use crate::kernel::lanes::{LineVector, Logic};

/// One cell of every board, or any other number that each board has.
#[derive(Clone, Copy)]
pub(super) struct SlicedNumber<L, const BITS: usize>(pub(super) [L; BITS]);

impl<A: LineVector, const BITS: usize> SlicedNumber<A, BITS> {
    #[inline(always)]
    pub(super) fn load(bits: &[BoardMask]) -> Self {
        Self::join([bits; 2])
    }

    /// A cell of each line that is abreast.
    #[inline(always)]
    pub(super) fn join([first, second]: [&[BoardMask]; 2]) -> Self {
        let mut cell = Self::empty();
        for i in 0..BITS {
            cell.0[i] = A::join([&first[i].0, &second[i].0]);
        }
        cell
    }

    /// Writes the cell of one of those lines.
    #[inline(always)]
    pub(super) fn store(self, line: usize, bits: &mut [BoardMask; BITS]) {
        for i in 0..BITS {
            bits[i] = BoardMask(self.0[i].split()[line]);
        }
    }
}

impl<L: Logic, const BITS: usize> SlicedNumber<L, BITS> {
    #[inline(always)]
    pub(super) fn empty() -> Self {
        Self([L::splat(0); BITS])
    }

    /// The same on every board.
    #[inline(always)]
    pub(super) fn splat(code: i32) -> Self {
        let mut cell = Self::empty();
        for i in 0..BITS {
            cell.0[i] = L::splat(if code >> i & 1 == 0 { 0 } else { u8::MAX });
        }
        cell
    }

    /// The boards that have a tile here.
    #[inline(always)]
    pub(super) fn occupied(self) -> L {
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

    #[inline(always)]
    pub(super) fn differs(self, other: Self) -> L {
        self.xor(other).occupied()
    }

    /// Empty but on `boards`.
    #[inline(always)]
    pub(super) fn only(mut self, boards: L) -> Self {
        for i in 0..BITS {
            self.0[i] = self.0[i].and(boards);
        }
        self
    }

    /// Empty on `boards`.
    #[inline(always)]
    pub(super) fn unless(mut self, boards: L) -> Self {
        for i in 0..BITS {
            self.0[i] = self.0[i].unless(boards);
        }
        self
    }

    /// `other` on `boards`.
    #[inline(always)]
    pub(super) fn replace(self, other: Self, boards: L) -> Self {
        self.xor(self.xor(other).only(boards))
    }

    /// One more on `boards`.
    #[inline(always)]
    pub(super) fn raised(mut self, boards: L) -> Self {
        let mut carry = boards;
        for i in 0..BITS {
            (self.0[i], carry) = (self.0[i].xor(carry), self.0[i].and(carry));
        }
        self
    }

    #[inline(always)]
    fn digit(&self, digit: usize) -> L {
        if digit < BITS { self.0[digit] } else { L::splat(0) }
    }

    #[inline(always)]
    pub(super) fn plus<const OTHER: usize>(mut self, other: SlicedNumber<L, OTHER>) -> Self {
        let mut carry = L::splat(0);
        for i in 0..BITS {
            let both = self.0[i].and(other.digit(i));
            let either = self.0[i].xor(other.digit(i));
            self.0[i] = either.xor(carry);
            carry = both.or(either.and(carry));
        }
        self
    }
}
