//! The back end for every CPU, on the 16-byte vectors that the target always has (SSE2, NEON), or
//! on plain loops where it has none.

use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

use wide::{u8x16, u16x8};
use zerocopy::transmute;

use super::lanes::{Lanes, Logic};
use super::{BundleFormat, BundleKernel, Kernel, PackedKernel, Packing, WordKernel};
use super::{bundles, planes, square, word};
use crate::board::Board;

pub(super) fn kernel(board: &Board, symmetric: bool) -> Box<dyn Kernel> {
    square::fitted::<Vector16, Vector32>(board, symmetric)
}

pub(super) fn bundle_kernel(format: BundleFormat) -> Box<dyn BundleKernel> {
    bundles::fitted::<Vector32, Vector32>(format)
}

pub(super) fn packed_kernel(packing: &Packing) -> Box<dyn PackedKernel> {
    planes::fitted::<Vector32>(packing)
}

pub(super) fn word_kernel() -> WordKernel {
    word::expand::<Vector32>
}

/// A vector of 16 lanes.
#[derive(Clone, Copy)]
struct Vector16(u8x16);

/// A vector of 32 lanes, made of two vectors of 16 lanes.
///
/// Every method names the two blocks one after the other. A loop over them would be inlined
/// thousands of times, and the compiler would spend many seconds unrolling those loops.
#[derive(Clone, Copy)]
struct Vector32(Vector16, Vector16);

impl Vector16 {
    /// Returns a mask of the lanes in which `bit` is set.
    #[inline]
    fn has(self, bit: u8) -> Self {
        self.and(Self::splat(bit)).equals(Self::splat(bit))
    }

    #[inline]
    fn doubled(self) -> Self {
        self.wrapping_add(self)
    }

    /// Views the 16 bytes as eight 16-bit numbers. CPUs can shift those, but not single bytes.
    #[inline]
    fn to_u16s(self) -> u16x8 {
        u16x8::new(transmute!(self.0.to_array()))
    }

    #[inline]
    fn from_u16s(numbers: u16x8) -> Self {
        Self(u8x16::new(transmute!(numbers.to_array())))
    }
}

/// Defines methods of `Vector16` that each call one function of `u8x16` on two vectors.
macro_rules! forward_to_u8x16 {
    ($($method:ident => $function:path,)*) => {$(
        #[inline]
        fn $method(self, other: Self) -> Self {
            Self($function(self.0, other.0))
        }
    )*};
}

impl Logic for Vector16 {
    forward_to_u8x16! {
        and => BitAnd::bitand,
        or => BitOr::bitor,
        xor => BitXor::bitxor,
    }

    #[inline]
    fn splat(byte: u8) -> Self {
        Self(u8x16::new([byte; 16]))
    }

    #[inline]
    fn unless(self, mask: Self) -> Self {
        Self(self.0 & (mask.0 ^ ALL_ONES))
    }
}

const ALL_ONES: u8x16 = u8x16::new([u8::MAX; 16]);

impl Lanes for Vector16 {
    forward_to_u8x16! {
        wrapping_add => Add::add,
        wrapping_sub => Sub::sub,
        saturating_add => u8x16::saturating_add,
        saturating_sub => u8x16::saturating_sub,
        max => u8x16::max,
        equals => u8x16::cmp_eq,
    }

    #[inline(never)]
    fn enter<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline]
    fn load<const BYTES: usize>(bytes: &[u8; BYTES]) -> Self {
        let mut lanes = [0; 16];
        lanes[..BYTES].copy_from_slice(bytes);
        Self(u8x16::new(lanes))
    }

    #[inline]
    fn store<const BYTES: usize>(self, bytes: &mut [u8; BYTES]) {
        bytes.copy_from_slice(&self.0.to_array()[..BYTES]);
    }

    #[inline]
    fn exceeds(self, other: Self) -> Self {
        Self(self.max(other).equals(other).0 ^ ALL_ONES)
    }

    #[inline]
    fn replace<const SHIFT: i32>(self, other: Self, selector: Self) -> Self {
        self.xor(self.xor(other).and(selector.has(0x80 >> SHIFT)))
    }

    #[inline]
    fn to_high_nibble(self) -> Self {
        Self::from_u16s(self.to_u16s() << 4)
    }

    #[inline]
    fn high_nibble(self) -> Self {
        Self::from_u16s(self.to_u16s() >> 4).and(Self::splat(0x0f))
    }

    #[inline]
    fn weight(self) -> Self {
        // The three bits of the exponent multiply the weight by 2, by 4 and by 16.
        let exponent = self.wrapping_sub(Self::splat(1));
        let weight = Self::splat(1).wrapping_sub(exponent.has(1));
        let weight = weight.replace::<6>(weight.doubled().doubled(), exponent);
        let weight = weight.replace::<5>(weight.to_high_nibble(), exponent);
        weight.unless(self.equals(Self::splat(0)))
    }

    #[inline]
    fn bits(self) -> u32 {
        self.0.move_mask() as u32
    }

    #[inline]
    fn any(self) -> bool {
        !self.equals(Self::splat(0)).0.all()
    }

    #[inline]
    fn sum(self) -> u32 {
        self.0.to_array().into_iter().map(u32::from).sum()
    }

    #[inline]
    fn largest(self) -> u8 {
        self.0.to_array().into_iter().fold(0, u8::max)
    }

    #[inline]
    fn mirror(self, len: usize) -> Self {
        // Reading the bytes as a big-endian number reverses all 16 lanes. The shift then moves the
        // `len` lanes that are in use back to the start.
        let reversed = u128::from_be_bytes(self.0.to_array());
        Self::load(&(reversed >> (8 * (16 - len))).to_le_bytes())
    }

    #[inline]
    fn zip<const RUN: usize>(self, other: Self) -> [Self; 2] {
        if RUN == 1 {
            let low = u8x16::unpack_low(self.0, other.0);
            let high = u8x16::unpack_high(self.0, other.0);
            return [Self(low), Self(high)];
        }
        let both = [self.0.to_array(), other.0.to_array()];
        let [low, high]: [[u8; 16]; 2] = match RUN {
            2 => transmute!(interleaved::<u16, 8>(transmute!(both))),
            4 => transmute!(interleaved::<u32, 4>(transmute!(both))),
            _ => transmute!(interleaved::<u64, 2>(transmute!(both))),
        };
        [Self(u8x16::new(low)), Self(u8x16::new(high))]
    }

    #[inline]
    fn zip_blocks(self, other: Self) -> [Self; 2] {
        [self, other]
    }
}

/// Takes items from the two arrays in turn: `[a, b]` and `[x, y]` give `[a, x]` and `[b, y]`.
#[inline]
fn interleaved<T: Copy, const LEN: usize>(arrays: [[T; LEN]; 2]) -> [[T; LEN]; 2] {
    let mut result = arrays;
    for i in 0..2 * LEN {
        result[i / LEN][i % LEN] = arrays[i % 2][i / 2];
    }
    result
}

/// Defines methods of `Vector32` that apply the method of the same name to each block.
macro_rules! forward_to_blocks {
    ($($method:ident),*) => {$(
        #[inline]
        fn $method(self, other: Self) -> Self {
            Self(self.0.$method(other.0), self.1.$method(other.1))
        }
    )*};
}

impl Logic for Vector32 {
    forward_to_blocks!(and, or, xor, unless);

    #[inline]
    fn splat(byte: u8) -> Self {
        Self(Vector16::splat(byte), Vector16::splat(byte))
    }
}

impl Lanes for Vector32 {
    forward_to_blocks!(wrapping_add, wrapping_sub, saturating_add, saturating_sub);
    forward_to_blocks!(max, equals, exceeds);

    #[inline(never)]
    fn enter<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline]
    fn load<const BYTES: usize>(bytes: &[u8; BYTES]) -> Self {
        let mut lanes = [0; 32];
        lanes[..BYTES].copy_from_slice(bytes);
        let [low, high]: [[u8; 16]; 2] = transmute!(lanes);
        Self(Vector16(u8x16::new(low)), Vector16(u8x16::new(high)))
    }

    #[inline]
    fn store<const BYTES: usize>(self, bytes: &mut [u8; BYTES]) {
        let Self(Vector16(low), Vector16(high)) = self;
        let lanes: [u8; 32] = transmute!([low.to_array(), high.to_array()]);
        bytes.copy_from_slice(&lanes[..BYTES]);
    }

    #[inline]
    fn replace<const SHIFT: i32>(self, other: Self, selector: Self) -> Self {
        let low = self.0.replace::<SHIFT>(other.0, selector.0);
        let high = self.1.replace::<SHIFT>(other.1, selector.1);
        Self(low, high)
    }

    #[inline]
    fn to_high_nibble(self) -> Self {
        Self(self.0.to_high_nibble(), self.1.to_high_nibble())
    }

    #[inline]
    fn high_nibble(self) -> Self {
        Self(self.0.high_nibble(), self.1.high_nibble())
    }

    #[inline]
    fn weight(self) -> Self {
        Self(self.0.weight(), self.1.weight())
    }

    #[inline]
    fn bits(self) -> u32 {
        self.0.bits() | self.1.bits() << 16
    }

    #[inline]
    fn any(self) -> bool {
        self.0.or(self.1).any()
    }

    #[inline]
    fn sum(self) -> u32 {
        self.0.sum() + self.1.sum()
    }

    #[inline]
    fn largest(self) -> u8 {
        self.0.max(self.1).largest()
    }

    #[inline]
    fn mirror(self, len: usize) -> Self {
        if len <= 16 {
            return Self(self.0.mirror(len), Vector16::splat(0));
        }
        // Reading the bytes as a big-endian number of 256 bits reverses all 32 lanes. The shift
        // then moves the `len` lanes that are in use back to the start.
        let Self(Vector16(first), Vector16(second)) = self;
        let low = u128::from_be_bytes(second.to_array());
        let high = u128::from_be_bytes(first.to_array());
        let unused_bits = 8 * (32 - len as u32);
        let low = low >> unused_bits | high.unbounded_shl(128 - unused_bits);
        let high = high >> unused_bits;
        Self(Vector16::load(&low.to_le_bytes()), Vector16::load(&high.to_le_bytes()))
    }

    #[inline]
    fn zip<const RUN: usize>(self, other: Self) -> [Self; 2] {
        let first = self.0.zip::<RUN>(other.0);
        let second = self.1.zip::<RUN>(other.1);
        [Self(first[0], second[0]), Self(first[1], second[1])]
    }

    #[inline]
    fn zip_blocks(self, other: Self) -> [Self; 2] {
        [Self(self.0, other.0), Self(self.1, other.1)]
    }
}
