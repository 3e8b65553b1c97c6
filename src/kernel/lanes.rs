//! The vector operations that each back end must implement. A *lane* is one byte of a vector.

/// Bitwise operations on a vector.
///
/// The x86 back ends must mark every method `#[inline(always)]`. A method is then compiled as part of
/// [`Lanes::with_cpu_features`], which allows it to use AVX2 or AVX-512 instructions.
pub(super) trait Logic: Copy + 'static {
    /// Returns a vector in which every byte equals `byte`.
    fn splat(byte: u8) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// Returns `self & !mask`.
    fn and_not(self, mask: Self) -> Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.xor(Self::splat(u8::MAX))
    }
}

/// The vector type that slides the rows or columns of a bundle of 256 boards. The slide needs 32 bytes
/// for one row or column, so a 64-byte vector slides two of them in parallel.
pub(super) trait LineVector: Logic {
    /// How many rows or columns of a bundle one vector slides at once: 1, or 2 with AVX-512.
    const LINES: usize;

    /// Builds a vector from two 32-byte halves. A 32-byte vector takes only the first half.
    fn join(halves: [&[u8; 32]; 2]) -> Self;
    /// Splits a vector into two 32-byte halves. A 32-byte vector returns two copies of itself.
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

/// A SIMD vector of 16 or 32 bytes. Each byte is called a *lane*.
///
/// A comparison returns a *mask*. That is a vector which has 0xff in the lanes where the comparison is
/// true, and 0 in the other lanes.
pub(super) trait Lanes: Logic {
    /// Runs `work` inside a function that is compiled with this vector type's CPU features, such as
    /// AVX2. That function is never inlined into the caller.
    ///
    /// Mark the closure `work`, and every function that it calls, with `#[inline(always)]`. Code that
    /// is not inlined is compiled without the CPU features. It is still correct, but it is very slow.
    fn with_cpu_features<R>(work: impl FnOnce() -> R) -> R;

    /// Loads 8, 16 or 32 bytes into the first lanes of a vector, and sets any other lanes to 0.
    fn load<const BYTES: usize>(bytes: &[u8; BYTES]) -> Self;
    /// Writes the first `BYTES` lanes to `bytes`.
    fn store<const BYTES: usize>(self, bytes: &mut [u8; BYTES]);

    fn wrapping_add(self, other: Self) -> Self;
    fn wrapping_sub(self, other: Self) -> Self;
    fn saturating_sub(self, other: Self) -> Self;
    fn saturating_add(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    /// Returns 0xff in the lanes where the two vectors are equal, and 0 in the other lanes.
    fn equals(self, other: Self) -> Self;
    /// Returns 0xff in the lanes where `self` is greater than `other`, and 0 in the other lanes. All
    /// values must be less than 128, because x86 compares signed bytes.
    fn greater_than(self, other: Self) -> Self;
    /// Chooses between two vectors, lane by lane. A lane comes from `other` if bit `7 - SHIFT` of
    /// that lane of `selector` is set, and otherwise from `self`.
    fn blend<const SHIFT: i32>(self, other: Self, selector: Self) -> Self;
    /// Multiplies each lane by 16. Every lane must be less than 16.
    fn to_high_nibble(self) -> Self;
    /// Divides each lane by 16, rounding down.
    fn high_nibble(self) -> Self;
    /// Replaces each lane `n` with 2^(n - 1), and leaves 0 as 0. Every lane must be at most 8.
    fn rank_to_value(self) -> Self;

    /// Returns an integer whose bit `i` is the top bit of lane `i`.
    fn to_bitmask(self) -> u32;
    /// Returns true if any lane is not 0.
    fn any(self) -> bool;
    /// Returns the sum of all lanes.
    fn sum(self) -> u32;
    /// Returns the largest value in any lane.
    fn largest(self) -> u8;

    /// Reverses the order of the first `len` lanes. The other lanes must be 0, and they stay 0.
    fn mirror(self, len: usize) -> Self;
    /// Interleaves two vectors, taking `RUN` lanes from each in turn. `RUN` is 1, 2, 4 or 8.
    ///
    /// Each block of 16 lanes is interleaved separately. The first result is built from lanes 0 to 7
    /// of the blocks, and the second result from lanes 8 to 15.
    fn zip<const RUN: usize>(self, other: Self) -> [Self; 2];
    /// Regroups the 16-lane blocks of two vectors: `[a, b]` and `[x, y]` become `[a, x]` and `[b, y]`.
    /// Vectors of only 16 lanes are returned unchanged.
    fn zip_blocks(self, other: Self) -> [Self; 2];

    /// Returns 0xff in the lanes where `self` has all the bits of `bits` set, and 0 in the other lanes.
    #[inline(always)]
    fn has_bits(self, bits: Self) -> Self {
        self.and(bits).equals(bits)
    }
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
