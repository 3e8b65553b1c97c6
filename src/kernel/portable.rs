//! The back end that runs on every CPU. It uses the 16-byte vectors of the `wide` crate. Those become
//! SSE2 or NEON instructions where the target has them, and ordinary loops on other targets.
//!
//! This back end needs no extra CPU features, so its methods do not have to be `#[inline(always)]`.

use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

use wide::{u8x16, u16x8};
use zerocopy::transmute;

use super::lanes::{Lanes, Logic};
use super::{BundleFormat, BundleKernel, Kernel, PackedKernel, Packing, WordKernel};
use super::{bundles, planes, square, word};
use crate::board::Board;

pub(super) fn kernel(board: &Board, symmetric: bool) -> Box<dyn Kernel> {
    square::new_kernel::<Vector16, Vector32>(board, symmetric)
}

pub(super) fn bundle_kernel(format: BundleFormat) -> Box<dyn BundleKernel> {
    bundles::new_kernel::<Vector32, Vector32>(format)
}

pub(super) fn packed_kernel(packing: &Packing) -> Box<dyn PackedKernel> {
    planes::new_kernel::<Vector32>(packing)
}

pub(super) fn word_kernel() -> WordKernel {
    word::expand::<Vector32>
}

/// A vector of 16 lanes.
#[derive(Clone, Copy)]
struct Vector16(u8x16);

/// A vector of 32 lanes, made of two vectors of 16 lanes.
///
/// Every method handles the two halves one after the other. A loop over the halves would be inlined
/// thousands of times, and the compiler would spend many seconds unrolling those loops.
#[derive(Clone, Copy)]
struct Vector32(Vector16, Vector16);

impl Vector16 {
    #[inline]
    fn doubled(self) -> Self {
        self.wrapping_add(self)
    }

    /// Views the 16 bytes as eight 16-bit numbers. SSE2 can shift such numbers, but it cannot
    /// shift single bytes.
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
    fn and_not(self, mask: Self) -> Self {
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
    fn with_cpu_features<R>(work: impl FnOnce() -> R) -> R {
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
    fn greater_than(self, other: Self) -> Self {
        Self(self.max(other).equals(other).0 ^ ALL_ONES)
    }

    #[inline]
    fn blend<const SHIFT: i32>(self, other: Self, selector: Self) -> Self {
        self.xor(self.xor(other).and(selector.has_bits(Self::splat(0x80 >> SHIFT))))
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
    fn rank_to_value(self) -> Self {
        // Start with 1. Multiply by 2 if bit 0 of the exponent is set, by 4 if bit 1 is set, and by
        // 16 if bit 2 is set.
        let one = Self::splat(1);
        let exponent = self.wrapping_sub(one);
        let value = one.wrapping_sub(exponent.has_bits(one));
        let value = value.blend::<6>(value.doubled().doubled(), exponent);
        let value = value.blend::<5>(value.to_high_nibble(), exponent);
        value.and_not(self.equals(Self::splat(0)))
    }

    #[inline]
    fn to_bitmask(self) -> u32 {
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

/// Defines methods of `Vector32` that apply the method of the same name to both halves.
macro_rules! forward_to_halves {
    ($($method:ident),*) => {$(
        #[inline]
        fn $method(self, other: Self) -> Self {
            Self(self.0.$method(other.0), self.1.$method(other.1))
        }
    )*};
}

impl Logic for Vector32 {
    forward_to_halves!(and, or, xor, and_not);

    #[inline]
    fn splat(byte: u8) -> Self {
        Self(Vector16::splat(byte), Vector16::splat(byte))
    }
}

impl Lanes for Vector32 {
    forward_to_halves!(wrapping_add, wrapping_sub, saturating_add, saturating_sub);
    forward_to_halves!(max, equals, greater_than);

    #[inline(never)]
    fn with_cpu_features<R>(work: impl FnOnce() -> R) -> R {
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
    fn blend<const SHIFT: i32>(self, other: Self, selector: Self) -> Self {
        let low = self.0.blend::<SHIFT>(other.0, selector.0);
        let high = self.1.blend::<SHIFT>(other.1, selector.1);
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
    fn rank_to_value(self) -> Self {
        Self(self.0.rank_to_value(), self.1.rank_to_value())
    }

    #[inline]
    fn to_bitmask(self) -> u32 {
        self.0.to_bitmask() | self.1.to_bitmask() << 16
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
