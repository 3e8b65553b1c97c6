//! The two back ends for x86-64 CPUs: AVX2 and AVX-512.
//!
//! The AVX-512 back end differs from the AVX2 back end only for bundles of 256 boards. There it slides
//! two rows or columns at once. It also has twice as many registers, and it can combine three vectors
//! with a single logic instruction.
//!
//! # Safety
//!
//! An intrinsic may only run on a CPU that has its instructions. The vector types in this file are
//! private. Other code can use them only through the kernels that this file creates, and this file
//! checks the CPU's features before it creates a kernel. So every intrinsic below is safe to call.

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

/// Creates the AVX2 kernel for single boards. Returns `None` if `backend` asks for the portable kernel,
/// or if the CPU does not have AVX2.
pub(super) fn kernel(backend: Backend, board: &Board, symmetric: bool) -> Option<Box<dyn Kernel>> {
    if uses_avx2(backend) { Some(square::new_kernel::<Xmm, Ymm>(board, symmetric)) } else { None }
}

pub(super) fn bundle_kernel(
    backend: Backend,
    format: BundleFormat,
) -> Option<Box<dyn BundleKernel>> {
    if matches!(backend, Backend::Auto | Backend::Avx512) && has_avx512() {
        Some(bundles::new_kernel::<Ymm<true>, Zmm>(format))
    } else if uses_avx2(backend) {
        Some(bundles::new_kernel::<Ymm, Ymm>(format))
    } else {
        None
    }
}

pub(super) fn packed_kernel(backend: Backend, packing: &Packing) -> Option<Box<dyn PackedKernel>> {
    if uses_avx2(backend) { Some(planes::new_kernel::<Ymm>(packing)) } else { None }
}

pub(super) fn word_kernel(backend: Backend) -> Option<WordKernel> {
    if uses_avx2(backend) { Some(word::expand::<Ymm>) } else { None }
}

fn uses_avx2(backend: Backend) -> bool {
    backend != Backend::Portable && has_avx2()
}

/// A vector of 16 bytes.
#[derive(Clone, Copy)]
struct Xmm(__m128i);

/// A vector of 32 bytes. If `AVX512` is true, the code that uses the vector is compiled with AVX-512
/// instructions enabled.
#[derive(Clone, Copy)]
struct Ymm<const AVX512: bool = false>(__m256i);

/// A vector of 64 bytes, which needs AVX-512.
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

/// Wraps code that needs AVX2 or AVX-512 in an `unsafe` block. The code must not use raw pointers.
macro_rules! simd {
    ($($body:tt)*) => {
        // SAFETY: this file creates a kernel only after it has checked that the CPU has the
        // instructions which that kernel's vector types use.
        unsafe { $($body)* }
    };
}

/// Defines methods that each call one intrinsic on two vectors.
macro_rules! binary {
    ($($method:ident => $intrinsic:ident),*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(simd!($intrinsic(self.0, other.0)))
        }
    )*};
}

/// Defines the methods of [`Logic`] from the intrinsics for one size of vector.
macro_rules! logic {
    ($set1:ident, $and:ident, $or:ident, $xor:ident, $andnot:ident) => {
        binary!(and => $and, or => $or, xor => $xor);

        #[inline(always)]
        fn splat(byte: u8) -> Self {
            Self(simd!($set1(byte as i8)))
        }

        #[inline(always)]
        fn and_not(self, mask: Self) -> Self {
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

/// Defines the methods of [`Lanes`] that have the same code for 16-byte and 32-byte vectors, apart from
/// the names of the intrinsics.
macro_rules! lanewise {
    (
        $blendv:ident, $slli:ident, $srli:ident, $testz:ident, $movemask:ident,
        zip: [$($run:literal => $low:ident $high:ident),*],
        $($method:ident => $intrinsic:ident),*
    ) => {
        binary!($($method => $intrinsic),*);

        #[inline(always)]
        fn blend<const SHIFT: i32>(self, other: Self, selector: Self) -> Self {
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
        fn to_bitmask(self) -> u32 {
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

/// The lookup table for [`Lanes::rank_to_value`]. Item `n` is 2^(n - 1), for `n` from 1 to 8.
const VALUE_OF_RANK: [u8; 16] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];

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
        greater_than => _mm_cmpgt_epi8
    }

    #[inline(always)]
    fn with_cpu_features<R>(work: impl FnOnce() -> R) -> R {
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
    fn rank_to_value(self) -> Self {
        Self(simd!(_mm_shuffle_epi8(Self::load(&VALUE_OF_RANK).0, self.0)))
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
        // x86 can find the minimum of eight 16-bit numbers in one instruction, but not a maximum of
        // bytes. So invert the bytes, take the smaller byte of each pair, and invert the minimum.
        let inverted = self.xor(Self::splat(0xff)).0;
        simd! {
            let pairs = _mm_min_epu8(inverted, _mm_srli_epi16::<8>(inverted));
            !(_mm_cvtsi128_si32(_mm_minpos_epu16(pairs)) as u8)
        }
    }

    #[inline(always)]
    fn mirror(self, len: usize) -> Self {
        // Lane `i` is copied from lane `len - 1 - i`. That index is negative for the lanes from `len`
        // on, and the shuffle instruction writes 0 for a negative index.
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
        greater_than => _mm256_cmpgt_epi8
    }

    #[inline(always)]
    fn with_cpu_features<R>(work: impl FnOnce() -> R) -> R {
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
    fn rank_to_value(self) -> Self {
        Self(simd!(_mm256_shuffle_epi8(
            _mm256_broadcastsi128_si256(Xmm::load(&VALUE_OF_RANK).0),
            self.0
        )))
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
        // Lane `i` is copied from lane `len - 1 - i`, but an AVX2 shuffle cannot move a byte between the
        // two 16-byte halves. So shuffle both the vector and a copy with swapped halves, and combine the
        // results. Setting the top bit (0x80) of an index makes a shuffle write 0 to that lane.
        let lane = Self::load(&LANE_NUMBERS);
        let from = Self::splat(len as u8 - 1).wrapping_sub(lane);
        let crosses = Self::splat(0).blend::<3>(Self::splat(0x80), from.xor(lane));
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

/// The numbers 0 to 31, so that lane `i` of a vector holds `i`.
const LANE_NUMBERS: [u8; 32] = {
    let mut numbers = [0; 32];
    let mut lane = 0;
    while lane < 32 {
        numbers[lane] = lane as u8;
        lane += 1;
    }
    numbers
};
