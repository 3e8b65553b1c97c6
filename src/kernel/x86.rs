//! The back ends for x86-64 CPUs with AVX2, and with AVX-512.
//!
//! The second differs only for bundles. There it slides two lines at once, and gives the compiler
//! twice the registers and one instruction for any logic on three vectors.
//!
//! The vector types are private to this file and leave it only inside the kernels that it builds
//! once it has seen their CPU features. That is what makes each intrinsic below sound to call.

use std::arch::x86_64::*;

use super::lanes::{Lanes, LineVector, Logic};
use super::{Backend, BundleFormat, BundleKernel, Kernel, PackedKernel, Packing, WordKernel};
use super::{bundles, planes, square, word};
use crate::board::Board;

pub(super) fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt")
}

pub(super) fn has_avx512() -> bool {
    has_avx2() && is_x86_feature_detected!("avx512vl") && is_x86_feature_detected!("avx512bw")
}

/// There is none for a back end that this CPU cannot run, or that is not of this file.
pub(super) fn kernel(backend: Backend, board: &Board, symmetric: bool) -> Option<Box<dyn Kernel>> {
    takes_avx2(backend).then(|| square::fitted::<Xmm, Ymm>(board, symmetric))
}

pub(super) fn bundle_kernel(
    backend: Backend,
    format: BundleFormat,
) -> Option<Box<dyn BundleKernel>> {
    if matches!(backend, Backend::Auto | Backend::Avx512) && has_avx512() {
        return Some(bundles::fitted::<Ymm<true>, Zmm>(format));
    }
    takes_avx2(backend).then(|| bundles::fitted::<Ymm, Ymm>(format))
}

pub(super) fn packed_kernel(backend: Backend, packing: &Packing) -> Option<Box<dyn PackedKernel>> {
    takes_avx2(backend).then(|| planes::fitted::<Ymm>(packing))
}

pub(super) fn word_kernel(backend: Backend) -> Option<WordKernel> {
    takes_avx2(backend).then_some(word::expand::<Ymm>)
}

fn takes_avx2(backend: Backend) -> bool {
    backend != Backend::Portable && has_avx2()
}

#[derive(Clone, Copy)]
struct Xmm(__m128i);

#[derive(Clone, Copy)]
struct Ymm<const AVX512: bool = false>(__m256i);

#[derive(Clone, Copy)]
struct Zmm(__m512i);

#[inline(never)]
#[target_feature(enable = "avx2,popcnt")]
fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[inline(never)]
#[target_feature(enable = "avx2,popcnt,avx512vl,avx512bw")]
fn with_avx512<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Runs intrinsics that touch no memory.
macro_rules! simd {
    ($($body:tt)*) => {
        // SAFETY: the CPU has the features of the vector's type; see the module's comment.
        unsafe { $($body)* }
    };
}

/// The methods that are one intrinsic on two vectors.
macro_rules! binary {
    ($($method:ident => $intrinsic:ident),*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(simd!($intrinsic(self.0, other.0)))
        }
    )*};
}

macro_rules! logic {
    ($set1:ident, $and:ident, $or:ident, $xor:ident, $andnot:ident) => {
        binary!(and => $and, or => $or, xor => $xor);

        #[inline(always)]
        fn splat(byte: u8) -> Self {
            Self(simd!($set1(byte as i8)))
        }

        #[inline(always)]
        fn unless(self, mask: Self) -> Self {
            Self(simd!($andnot(mask.0, self.0)))
        }
    };
}

impl Logic for Xmm {
    logic!(_mm_set1_epi8, _mm_and_si128, _mm_or_si128, _mm_xor_si128, _mm_andnot_si128);
}

impl<const AVX512: bool> Logic for Ymm<AVX512> {
    logic!(
        _mm256_set1_epi8,
        _mm256_and_si256,
        _mm256_or_si256,
        _mm256_xor_si256,
        _mm256_andnot_si256
    );
}

impl Logic for Zmm {
    logic!(
        _mm512_set1_epi8,
        _mm512_and_si512,
        _mm512_or_si512,
        _mm512_xor_si512,
        _mm512_andnot_si512
    );
}

impl LineVector for Zmm {
    const LINES: usize = 2;

    #[inline(always)]
    fn join([low, high]: [&[u8; 32]; 2]) -> Self {
        let low = Ymm::<true>::load(low).0;
        let high = Ymm::<true>::load(high).0;
        Self(simd!(_mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high)))
    }

    #[inline(always)]
    fn split(self) -> [[u8; 32]; 2] {
        let halves =
            simd!([_mm512_castsi512_si256(self.0), _mm512_extracti64x4_epi64::<1>(self.0)]);
        zerocopy::transmute!(halves)
    }
}

/// The other methods that are spelt alike for 16 and 32 lanes.
macro_rules! lanewise {
    (
        $blendv:ident, $slli:ident, $srli:ident, $testz:ident, $movemask:ident,
        zip: [$($run:literal => $low:ident $high:ident),*],
        $($method:ident => $intrinsic:ident),*
    ) => {
        binary!($($method => $intrinsic),*);

        #[inline(always)]
        fn replace<const SHIFT: i32>(self, other: Self, selector: Self) -> Self {
            Self(simd!($blendv(self.0, other.0, $slli::<SHIFT>(selector.0))))
        }

        #[inline(always)]
        fn to_high_nibble(self) -> Self {
            Self(simd!($slli::<4>(self.0)))
        }

        #[inline(always)]
        fn high_nibble(self) -> Self {
            Self(simd!($srli::<4>(self.0))).and(Self::splat(0x0f))
        }

        #[inline(always)]
        fn bits(self) -> u32 {
            simd!($movemask(self.0) as u32)
        }

        #[inline(always)]
        fn any(self) -> bool {
            simd!($testz(self.0, self.0) == 0)
        }

        #[inline(always)]
        fn zip<const RUN: usize>(self, other: Self) -> [Self; 2] {
            match RUN {
                $($run => simd!([Self($low(self.0, other.0)), Self($high(self.0, other.0))]),)*
                _ => unreachable!("a run is 1, 2, 4 or 8 lanes"),
            }
        }
    };
}

const WEIGHTS: [u8; 16] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];

impl Lanes for Xmm {
    lanewise! {
        _mm_blendv_epi8, _mm_slli_epi16, _mm_srli_epi16, _mm_testz_si128, _mm_movemask_epi8,
        zip: [
            1 => _mm_unpacklo_epi8 _mm_unpackhi_epi8,
            2 => _mm_unpacklo_epi16 _mm_unpackhi_epi16,
            4 => _mm_unpacklo_epi32 _mm_unpackhi_epi32,
            8 => _mm_unpacklo_epi64 _mm_unpackhi_epi64
        ],
        wrapping_add => _mm_add_epi8,
        wrapping_sub => _mm_sub_epi8,
        saturating_sub => _mm_subs_epu8,
        saturating_add => _mm_adds_epu8,
        max => _mm_max_epu8,
        equals => _mm_cmpeq_epi8,
        exceeds => _mm_cmpgt_epi8
    }

    #[inline(always)]
    fn enter<R>(work: impl FnOnce() -> R) -> R {
        simd!(with_avx2(work))
    }

    #[inline(always)]
    fn load<const BYTES: usize>(bytes: &[u8; BYTES]) -> Self {
        let mut lanes = [0; 16];
        lanes[..BYTES].copy_from_slice(bytes);
        Self(zerocopy::transmute!(lanes))
    }

    #[inline(always)]
    fn store<const BYTES: usize>(self, bytes: &mut [u8; BYTES]) {
        let lanes: [u8; 16] = zerocopy::transmute!(self.0);
        bytes.copy_from_slice(&lanes[..BYTES]);
    }

    #[inline(always)]
    fn weight(self) -> Self {
        Self(simd!(_mm_shuffle_epi8(Self::load(&WEIGHTS).0, self.0)))
    }

    #[inline(always)]
    fn sum(self) -> u32 {
        simd! {
            let halves = _mm_sad_epu8(self.0, _mm_setzero_si128());
            (_mm_cvtsi128_si32(halves) + _mm_extract_epi32::<2>(halves)) as u32
        }
    }

    #[inline(always)]
    fn largest(self) -> u8 {
        // The one horizontal instruction finds the least 16-bit word, so complement the bytes.
        let inverted = self.xor(Self::splat(0xff)).0;
        simd! {
            let pairs = _mm_min_epu8(inverted, _mm_srli_epi16::<8>(inverted));
            !(_mm_cvtsi128_si32(_mm_minpos_epu16(pairs)) as u8)
        }
    }

    #[inline(always)]
    fn mirror(self, len: usize) -> Self {
        // Past `len` the index is negative, for which a shuffle gives 0.
        let from = Self::splat(len as u8 - 1)
            .wrapping_sub(Self::load::<16>(&LANE_NUMBERS.as_chunks().0[0]));
        Self(simd!(_mm_shuffle_epi8(self.0, from.0)))
    }

    #[inline(always)]
    fn zip_blocks(self, other: Self) -> [Self; 2] {
        [self, other]
    }
}

impl<const AVX512: bool> Ymm<AVX512> {
    #[inline(always)]
    fn halves(self) -> [Xmm; 2] {
        simd!([Xmm(_mm256_castsi256_si128(self.0)), Xmm(_mm256_extracti128_si256::<1>(self.0))])
    }
}

impl<const AVX512: bool> Lanes for Ymm<AVX512> {
    lanewise! {
        _mm256_blendv_epi8, _mm256_slli_epi16, _mm256_srli_epi16, _mm256_testz_si256,
        _mm256_movemask_epi8,
        zip: [
            1 => _mm256_unpacklo_epi8 _mm256_unpackhi_epi8,
            2 => _mm256_unpacklo_epi16 _mm256_unpackhi_epi16,
            4 => _mm256_unpacklo_epi32 _mm256_unpackhi_epi32,
            8 => _mm256_unpacklo_epi64 _mm256_unpackhi_epi64
        ],
        wrapping_add => _mm256_add_epi8,
        wrapping_sub => _mm256_sub_epi8,
        saturating_sub => _mm256_subs_epu8,
        saturating_add => _mm256_adds_epu8,
        max => _mm256_max_epu8,
        equals => _mm256_cmpeq_epi8,
        exceeds => _mm256_cmpgt_epi8
    }

    #[inline(always)]
    fn enter<R>(work: impl FnOnce() -> R) -> R {
        simd!(if const { AVX512 } { with_avx512(work) } else { with_avx2(work) })
    }

    #[inline(always)]
    fn load<const BYTES: usize>(bytes: &[u8; BYTES]) -> Self {
        let mut lanes = [0; 32];
        lanes[..BYTES].copy_from_slice(bytes);
        Self(zerocopy::transmute!(lanes))
    }

    #[inline(always)]
    fn store<const BYTES: usize>(self, bytes: &mut [u8; BYTES]) {
        let lanes: [u8; 32] = zerocopy::transmute!(self.0);
        bytes.copy_from_slice(&lanes[..BYTES]);
    }

    #[inline(always)]
    fn weight(self) -> Self {
        Self(simd!(_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(Xmm::load(&WEIGHTS).0), self.0)))
    }

    #[inline(always)]
    fn sum(self) -> u32 {
        let [low, high] = self.halves();
        low.sum() + high.sum()
    }

    #[inline(always)]
    fn largest(self) -> u8 {
        let [low, high] = self.halves();
        low.max(high).largest()
    }

    #[inline(always)]
    fn mirror(self, len: usize) -> Self {
        // A shuffle stays within its half and gives 0 for a negative index, so shuffle the vector
        // and a copy with its halves swapped, each for the lanes whose source it has.
        let lane = Self::load(&LANE_NUMBERS);
        let from = Self::splat(len as u8 - 1).wrapping_sub(lane);
        let crosses = Self::splat(0).replace::<3>(Self::splat(0x80), from.xor(lane));
        let stays = crosses.xor(Self::splat(0x80));
        simd! {
            let swapped = _mm256_permute2x128_si256::<1>(self.0, self.0);
            let near = _mm256_shuffle_epi8(self.0, from.or(crosses).0);
            Self(_mm256_or_si256(near, _mm256_shuffle_epi8(swapped, from.or(stays).0)))
        }
    }

    #[inline(always)]
    fn zip_blocks(self, other: Self) -> [Self; 2] {
        simd!([
            Self(_mm256_permute2x128_si256::<0x20>(self.0, other.0)),
            Self(_mm256_permute2x128_si256::<0x31>(self.0, other.0)),
        ])
    }
}

/// Each lane's own number.
const LANE_NUMBERS: [u8; 32] = {
    let mut numbers = [0; 32];
    let mut lane = 0;
    while lane < 32 {
        numbers[lane] = lane as u8;
        lane += 1;
    }
    numbers
};
