//! The back end for every CPU: short loops over arrays, which the compiler turns into whatever
//! vector instructions the target always has (SSE2, NEON).

use super::lanes::Lanes;
use super::{Kernel, square};
use crate::board::Board;

pub(super) fn kernel(board: &Board, symmetric: bool) -> Box<dyn Kernel> {
    square::fitted::<Bytes<16>, Bytes<32>>(board, symmetric)
}

#[derive(Clone, Copy)]
#[repr(align(16))]
struct Bytes<const WIDTH: usize>([u8; WIDTH]);

impl<const WIDTH: usize> Bytes<WIDTH> {
    #[inline(always)]
    fn from_fn(byte: impl Fn(usize) -> u8) -> Self {
        let mut out = [0; WIDTH];
        for (lane, slot) in out.iter_mut().enumerate() {
            *slot = byte(lane);
        }
        Self(out)
    }

    #[inline(always)]
    fn combine(self, other: Self, byte: impl Fn(u8, u8) -> u8) -> Self {
        Self::from_fn(|lane| byte(self.0[lane], other.0[lane]))
    }
}

#[inline(always)]
fn mask(holds: bool) -> u8 {
    u8::from(holds).wrapping_neg()
}

macro_rules! lanewise {
    ($($method:ident => $byte:expr,)*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            self.combine(other, $byte)
        }
    )*};
}

impl<const WIDTH: usize> Lanes for Bytes<WIDTH> {
    lanewise! {
        and => |a, b| a & b,
        or => |a, b| a | b,
        xor => |a, b| a ^ b,
        unless => |a, b| a & !b,
        wrapping_sub => u8::wrapping_sub,
        saturating_sub => u8::saturating_sub,
        saturating_add => u8::saturating_add,
        max => u8::max,
        equals => |a, b| mask(a == b),
        exceeds => |a, b| mask(a as i8 > b as i8),
    }

    #[inline(always)]
    fn enter<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self([byte; WIDTH])
    }

    #[inline(always)]
    fn load<const BYTES: usize>(bytes: &[u8; BYTES]) -> Self {
        let mut lanes = [0; WIDTH];
        lanes[..BYTES].copy_from_slice(bytes);
        Self(lanes)
    }

    #[inline(always)]
    fn store<const BYTES: usize>(self, bytes: &mut [u8; BYTES]) {
        bytes.copy_from_slice(&self.0[..BYTES]);
    }

    #[inline(always)]
    fn replace(self, other: Self, selector: Self) -> Self {
        Self::from_fn(|lane| if selector.0[lane] >= 0x80 { other.0[lane] } else { self.0[lane] })
    }

    #[inline(always)]
    fn raise<const SHIFT: i32>(self) -> Self {
        Self::from_fn(|lane| self.0[lane] << SHIFT)
    }

    #[inline(always)]
    fn weight(self) -> Self {
        Self::from_fn(|lane| (1 << (self.0[lane].wrapping_sub(1) % 8)) & mask(self.0[lane] != 0))
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0 != [0; WIDTH]
    }

    #[inline(always)]
    fn sum(self) -> u32 {
        self.0.iter().map(|&byte| u32::from(byte)).sum()
    }

    #[inline(always)]
    fn largest(self) -> u8 {
        self.0.into_iter().fold(0, u8::max)
    }

    #[inline(always)]
    fn mirror(self, len: usize) -> Self {
        let padded = [Self::from_fn(|lane| self.0[WIDTH - 1 - lane]).0, [0; WIDTH]];
        let mirrored = &padded.as_flattened()[WIDTH - len..][..WIDTH];
        Self::from_fn(|lane| mirrored[lane])
    }

    #[inline(always)]
    fn zip<const RUN: usize>(self, other: Self) -> [Self; 2] {
        let zipped = |half: usize| {
            Self::from_fn(|lane| {
                let (block, run) = (lane / 16 * 16, lane % 16 / RUN);
                let source = if run % 2 == 0 { &self } else { &other };
                source.0[block + half + run / 2 * RUN + lane % RUN]
            })
        };
        [zipped(0), zipped(8)]
    }

    #[inline(always)]
    fn zip_blocks(self, other: Self) -> [Self; 2] {
        let paired = |block: usize| {
            Self::from_fn(
                |lane| if lane < 16 { self.0[block + lane] } else { other.0[block + lane - 16] },
            )
        };
        [paired(0), paired(WIDTH - 16)]
    }

    #[inline(always)]
    fn absorb(mut self, row: Self, salt: Self) -> Self {
        let words = row.0.as_chunks::<8>().0.iter().zip(salt.0.as_chunks::<8>().0);
        for (digest, (&row, &salt)) in self.0.as_chunks_mut::<8>().0.iter_mut().zip(words) {
            let row = u64::from_le_bytes(row);
            let salted = row ^ u64::from_le_bytes(salt);
            let product = (salted >> 32) * (salted & 0xffff_ffff);
            *digest =
                u64::from_le_bytes(*digest).wrapping_add(row).wrapping_add(product).to_le_bytes();
        }
        self
    }
}
