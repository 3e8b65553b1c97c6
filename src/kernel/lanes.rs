//! What a back end must supply.

/// A vector that is combined with others bit by bit.
///
/// Implementations mark every method `#[inline(always)]`, so that it is compiled as part of
/// [`Lanes::enter`] and with its CPU features.
pub(super) trait Logic: Copy + 'static {
    fn splat(byte: u8) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// Clears the bits of `mask`.
    fn unless(self, mask: Self) -> Self;
}

/// A vector with room for one or two of 32 bytes, on which so many lines of a bundle slide at once.
pub(super) trait LineVector: Logic {
    /// 1 or 2.
    const LINES: usize;

    /// With room for one, this takes the first.
    fn join(halves: [&[u8; 32]; 2]) -> Self;
    /// With room for one, this gives it twice.
    fn split(self) -> [[u8; 32]; 2];
}

impl<L: Lanes> LineVector for L {
    const LINES: usize = 1;

    #[inline(always)]
    fn join([first, _]: [&[u8; 32]; 2]) -> Self {
        Self::load(first)
    }

    #[inline(always)]
    fn split(self) -> [[u8; 32]; 2] {
        let mut bytes = [0; 32];
        self.store(&mut bytes);
        [bytes; 2]
    }
}

/// A vector of 16 or 32 bytes. A *mask* has all bits set in the lanes where something holds.
pub(super) trait Lanes: Logic {
    /// Runs `work` with the CPU features that the other methods need.
    fn enter<R>(work: impl FnOnce() -> R) -> R;

    /// Reads 8, 16 or 32 bytes; any further lanes are 0.
    fn load<const BYTES: usize>(bytes: &[u8; BYTES]) -> Self;
    fn store<const BYTES: usize>(self, bytes: &mut [u8; BYTES]);

    fn wrapping_add(self, other: Self) -> Self;
    fn wrapping_sub(self, other: Self) -> Self;
    fn saturating_sub(self, other: Self) -> Self;
    fn saturating_add(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    /// The mask of the lanes that are equal.
    fn equals(self, other: Self) -> Self;
    /// The mask of the lanes where `self` is greater, both being below 128.
    fn exceeds(self, other: Self) -> Self;
    /// Takes `other` in the lanes where bit `7 - SHIFT` of `selector` is set.
    fn replace<const SHIFT: i32>(self, other: Self, selector: Self) -> Self;
    /// Each lane, which is below 16, times 16.
    fn to_high_nibble(self) -> Self;
    /// Each lane divided by 16.
    fn high_nibble(self) -> Self;
    /// Maps 0 to 0, and 1, 2, ... 8 to 1, 2, ... 128.
    fn weight(self) -> Self;

    /// One bit for each lane of a mask, the first lane's lowest.
    fn bits(self) -> u32;
    fn any(self) -> bool;
    fn sum(self) -> u32;
    fn largest(self) -> u8;

    /// Reverses the first `len` lanes; the others are 0 before and after.
    fn mirror(self, len: usize) -> Self;
    /// Interleaves runs of `RUN` lanes within each block of 16: the low halves, then the high.
    fn zip<const RUN: usize>(self, other: Self) -> [Self; 2];
    /// Pairs the blocks of 16 lanes of two vectors: the first of each, then the second of each.
    fn zip_blocks(self, other: Self) -> [Self; 2];
}

/// Interleaves the bytes of the first half of `vectors` with the bytes of the second half, as a
/// riffle shuffle does with cards. Each block of 16 lanes is shuffled separately.
///
/// Repeated riffles transpose a matrix. Write the position of a byte in binary, as the index of its
/// vector followed by the four bits of its lane. One riffle rotates those bits left by one. With 16
/// vectors, four riffles therefore swap the vector's index and the lane.
#[inline(always)]
pub(super) fn riffle<L: Lanes, const N: usize>(vectors: [L; N]) -> [L; N] {
    let mut out = vectors;
    for i in 0..N / 2 {
        [out[2 * i], out[2 * i + 1]] = vectors[i].zip::<1>(vectors[i + N / 2]);
    }
    out
}
