//! The back end for every CPU, on the 16-byte vectors that the target always has (SSE2, NEON), or
//! on plain loops where it has none.

use wide::u8x16;
use zerocopy::{FromBytes, Immutable, IntoBytes};

use super::lanes::{Lanes, Logic};
use super::{BundleKernel, Format, Kernel, PackedKernel, Packing, WordKernel};
use super::{bundles, planes, square, word};
use crate::board::Board;

pub(super) fn kernel(board: &Board, symmetric: bool) -> Box<dyn Kernel> {
    square::fitted::<Blocks<1>, Blocks<2>>(board, symmetric)
}

pub(super) fn bundle_kernel(format: Format) -> Box<dyn BundleKernel> {
    bundles::fitted::<Blocks<2>, Blocks<2>>(format)
}

pub(super) fn packed_kernel(packing: &Packing) -> Box<dyn PackedKernel> {
    planes::fitted::<Blocks<2>>(packing)
}

pub(super) fn word_kernel() -> WordKernel {
    word::breed::<Blocks<2>>
}

/// One or two blocks of 16 lanes.
#[derive(Clone, Copy)]
struct Blocks<const COUNT: usize>([u8x16; COUNT]);

impl<const COUNT: usize> Blocks<COUNT> {
    #[inline(always)]
    fn combine(mut self, other: Self, block: impl Fn(u8x16, u8x16) -> u8x16) -> Self {
        for i in 0..COUNT {
            self.0[i] = block(self.0[i], other.0[i]);
        }
        self
    }

    /// The mask of the lanes that have `bit` set.
    #[inline(always)]
    fn has(self, bit: u8) -> Self {
        self.and(Self::splat(bit)).equals(Self::splat(bit))
    }

    /// The blocks combined into one.
    #[inline(always)]
    fn reduce(self, block: impl Fn(u8x16, u8x16) -> u8x16) -> u8x16 {
        block(self.0[0], self.0[COUNT - 1])
    }
}

/// The block as `LEN` words.
#[inline(always)]
fn words<T: FromBytes, const LEN: usize>(block: u8x16) -> [T; LEN] {
    FromBytes::read_from_bytes(block.as_array_ref()).expect("the words fill a block")
}

#[inline(always)]
fn block<T: IntoBytes + Immutable>(words: T) -> u8x16 {
    u8x16::new(words.as_bytes().try_into().expect("the words fill a block"))
}

macro_rules! lanewise {
    ($($method:ident => $block:expr,)*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            self.combine(other, $block)
        }
    )*};
}

impl<const COUNT: usize> Logic for Blocks<COUNT> {
    lanewise! {
        and => |a, b| a & b,
        or => |a, b| a | b,
        xor => |a, b| a ^ b,
        unless => |a, b| a & (b ^ u8x16::splat(u8::MAX)),
    }

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self([u8x16::splat(byte); COUNT])
    }
}

impl<const COUNT: usize> Lanes for Blocks<COUNT> {
    lanewise! {
        wrapping_add => |a, b| a + b,
        wrapping_sub => |a, b| a - b,
        saturating_add => u8x16::saturating_add,
        saturating_sub => u8x16::saturating_sub,
        max => u8x16::max,
        equals => u8x16::cmp_eq,
        exceeds => |a, b| a.max(b).cmp_eq(b) ^ u8x16::splat(u8::MAX),
    }

    #[inline(never)]
    fn enter<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn load<const BYTES: usize>(bytes: &[u8; BYTES]) -> Self {
        let mut blocks = [[0; 16]; COUNT];
        blocks.as_flattened_mut()[..BYTES].copy_from_slice(bytes);
        Self(blocks.map(u8x16::new))
    }

    #[inline(always)]
    fn store<const BYTES: usize>(self, bytes: &mut [u8; BYTES]) {
        bytes.copy_from_slice(&self.0.map(u8x16::to_array).as_flattened()[..BYTES]);
    }

    #[inline(always)]
    fn replace<const SHIFT: i32>(self, other: Self, selector: Self) -> Self {
        self.xor(self.xor(other).and(selector.has(0x80 >> SHIFT)))
    }

    #[inline(always)]
    fn to_high_nibble(self) -> Self {
        self.combine(self, |lanes, _| block(words::<u16, 8>(lanes).map(|pair| pair << 4)))
    }

    #[inline(always)]
    fn high_nibble(self) -> Self {
        self.combine(self, |lanes, _| block(words::<u16, 8>(lanes).map(|pair| pair >> 4 & 0x0f0f)))
    }

    #[inline(always)]
    fn weight(self) -> Self {
        let double = |lanes: Self| lanes.wrapping_add(lanes);
        let exponent = self.wrapping_sub(Self::splat(1));
        let weight = Self::splat(1).wrapping_sub(exponent.has(1));
        let weight = weight.replace::<6>(double(double(weight)), exponent);
        let weight = weight.replace::<5>(double(double(double(double(weight)))), exponent);
        weight.unless(self.equals(Self::splat(0)))
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        (0..COUNT).fold(0, |bits, i| bits | (self.0[i].move_mask() as u32) << (16 * i))
    }

    #[inline(always)]
    fn any(self) -> bool {
        !self.reduce(|a, b| a | b).cmp_eq(u8x16::splat(0)).all()
    }

    #[inline(always)]
    fn sum(self) -> u32 {
        self.0.iter().map(|block| block.to_array().into_iter().map(u32::from).sum::<u32>()).sum()
    }

    #[inline(always)]
    fn largest(self) -> u8 {
        self.reduce(u8x16::max).to_array().into_iter().fold(0, u8::max)
    }

    #[inline(always)]
    fn mirror(mut self, len: usize) -> Self {
        // Read most significant byte first, a block is already reversed; it only has to be moved.
        let reversed = |i: usize| u128::from_be_bytes(self.0[i].to_array());
        let (low, high) = if len > 16 {
            let low = reversed(COUNT - 1);
            let high = reversed(0);
            let unused = 8 * (32 - len);
            (low >> unused | high << 1 << (127 - unused), high >> unused)
        } else {
            (reversed(0) >> (8 * (16 - len)), 0)
        };
        self.0[COUNT - 1] = block(high.to_le_bytes());
        self.0[0] = block(low.to_le_bytes());
        self
    }

    #[inline(always)]
    fn zip<const RUN: usize>(self, other: Self) -> [Self; 2] {
        #[inline(always)]
        fn zip<T: FromBytes + IntoBytes + Immutable + Copy, const LEN: usize>(
            a: u8x16,
            b: u8x16,
            half: usize,
        ) -> u8x16 {
            let both = [words::<T, LEN>(a), words(b)];
            let mut zipped = both[0];
            for (i, word) in zipped.iter_mut().enumerate() {
                *word = both[i % 2][(half * LEN + i) / 2];
            }
            block(zipped)
        }
        let mut halves = [self; 2];
        for (half, lanes) in halves.iter_mut().enumerate() {
            *lanes = match (RUN, half) {
                (1, 0) => self.combine(other, u8x16::unpack_low),
                (1, _) => self.combine(other, u8x16::unpack_high),
                (2, _) => self.combine(other, |a, b| zip::<u16, 8>(a, b, half)),
                (4, _) => self.combine(other, |a, b| zip::<u32, 4>(a, b, half)),
                _ => self.combine(other, |a, b| zip::<u64, 2>(a, b, half)),
            };
        }
        halves
    }

    #[inline(always)]
    fn zip_blocks(mut self, mut other: Self) -> [Self; 2] {
        if COUNT == 2 {
            std::mem::swap(&mut self.0[COUNT - 1], &mut other.0[0]);
        }
        [self, other]
    }
}
