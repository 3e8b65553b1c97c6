//! The kernels: fast implementations of the moves, written with SIMD vectors. They give the same results
//! as the plain rules in `board/`, and the tests compare the two. All of the crate's `unsafe` code is in
//! this folder.
//!
//! # The four kernels
//!
//! Each kernel stores boards in the way that suits one kind of search.
//!
//! | Interface | Boards in one call | Storage | Used for | Files |
//! | --- | --- | --- | --- | --- |
//! | [`WordKernel`] | 8 | a *word*: four bits for each cell | small searches of boards up to 4x4 | `word.rs` |
//! | [`Kernel`] | 1 | a *grid*: one byte for each cell | short searches, and comparing two boards | `grids.rs`, `square.rs`, `columns.rs` |
//! | [`BundleKernel`] | 256 | a *bundle*: bit-sliced | large searches of the puzzle | `bundles/` |
//! | [`PackedKernel`] | 32 | a *pack* of words | the real game | `packed.rs`, `planes.rs` |
//!
//! Read `word.rs` first, because it uses only ordinary integers. Then read `lanes.rs`, which defines the
//! vector operations that the other kernels use. `board/canonical.rs` explains how each kernel
//! canonicalises a board, and `twins.rs` has a rule that lets a search skip most duplicate boards.
//!
//! # Terms
//!
//! - A *back end* implements the vector operations for one family of CPUs (`portable.rs`, `x86.rs`). Each
//!   kernel is written once, and is compiled for every back end. A search chooses its back end once, at
//!   run time, with one of the `select` functions in this file.
//! - A *lane* is one byte of a vector.
//! - An *axis* is vertical (the moves up and down) or horizontal (the moves left and right).
//! - A *line* is a column for a vertical move, and a row for a horizontal move. The *start* of a line is
//!   its top or left end.
//! - A tile's *rank* is its exponent plus 1, and an empty cell has the rank 0. A tile's *code* is its rank
//!   reduced so that the smallest tile of the search has the code 1. Codes need fewer bits than ranks.
//!
//! # Writing vector code
//!
//! AVX2 and AVX-512 instructions are only available to code that is inlined into
//! [`with_cpu_features`](lanes::Lanes::with_cpu_features). That is why the vector code is marked
//! `#[inline(always)]`. It is also why the code uses plain loops, because the compiler might not inline
//! an iterator adaptor or its closure.
//!
//! A function that is generic over the size of a board or a cell is compiled once for each size, and so
//! is all the code inlined into it. This slows the build. If a step does not depend on those sizes,
//! move it to a separate function that is generic only over the vector type, and call
//! `with_cpu_features` there. The step is then compiled only once for each vector type. `hash_folded`
//! in `bundles/canonical_hash.rs` is an example.

#![allow(unsafe_code)]
// CPUs other than x86-64 have only the portable back end, so there the `backend` arguments are unused.
#![cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]

mod bundles;
mod columns;
mod grids;
mod lanes;
mod packed;
mod planes;
mod portable;
mod square;
#[cfg(test)]
mod tests;
mod twins;
mod word;
#[cfg(target_arch = "x86_64")]
mod x86;

use serde::{Deserialize, Serialize};

use crate::board::{Board, Move, Tile, Transform};
pub(crate) use bundles::{
    BUNDLE, BoardMask, Bundle, BundleFormat, BundleKernel, Ceilings, Effects, Surplus,
    TRANSPOSE_CHUNK,
};
pub(crate) use grids::{Grid, GridShape, Grids};
pub(crate) use packed::{
    CellRole, Moved, PACK, Pack, Packed, PackedKernel, Packing, TOP_CODE, hash,
};
pub(crate) use twins::Twins;
pub(crate) use word::{PARENTS, Word, WordChildren, WordFormat, WordKernel, contains_tile};

/// The set of CPU instructions that a search uses to make moves. The choice affects only the speed, and
/// never the results.
///
/// If the CPU lacks the chosen instructions, a search uses the fastest back end that the CPU has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Backend {
    /// Choose the fastest instructions that this CPU has
    #[default]
    Auto,
    /// Use only instructions that every CPU has
    Portable,
    /// Use the AVX2 instructions of x86-64 CPUs
    Avx2,
    /// Use the AVX-512 instructions of x86-64 CPUs where they are faster, and AVX2 elsewhere
    Avx512,
}

impl Backend {
    /// Returns true if the CPU that runs this program has the instructions that this back end needs.
    pub fn is_available(self) -> bool {
        match self {
            Self::Auto | Self::Portable => true,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => x86::has_avx2(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => x86::has_avx512(),
            #[cfg(not(target_arch = "x86_64"))]
            Self::Avx2 | Self::Avx512 => false,
        }
    }
}

/// The largest number of further moves that [`Kernel::axes_within_bound`] accepts. With `n` further
/// moves, that method adds up values as large as 2^`n` in single bytes, so 7 is the limit.
pub(crate) const BOUND_MOVES: u32 = 7;

/// Tells whether a board might still make a target tile. The answer comes from the mass bound, which
/// adds up the tiles that are large enough to become part of the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    /// The board already contains the target tile.
    Reached,
    /// The board does not contain the target tile yet. `columns` tells whether sliding the grid's
    /// columns might lead to the target, and `rows` tells the same for sliding its rows.
    ///
    /// A `false` is always right. A `true` may be wrong, unless no further moves follow that slide.
    Open { columns: bool, rows: bool },
}

/// Describes what two opposite moves (up and down, or left and right) do to one board. [`Effects`] holds
/// the same information for 256 boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Effect {
    /// Tells whether each move changes the board. The first item is for up or left, and the second item
    /// is for down or right.
    pub(crate) changed: [bool; 2],
    /// True if the moves merge at least one pair of tiles.
    pub(crate) merged: bool,
    /// True if no line has three equal tiles in a row, ignoring empty cells. Both moves then leave the
    /// same tiles in the same order in every line, and the two resulting boards are called [`Twins`].
    pub(crate) twins: bool,
}

/// The operations on one board at a time, for boards of one size. Every byte slice in these methods
/// holds the cells of a [`Grid`] whose layout is given by [`shape`](Self::shape).
pub(crate) trait Kernel: Send + Sync {
    fn shape(&self) -> GridShape;

    /// Compares two boards cell by cell. If they are the same state, returns the rotation or reflection
    /// that turns `a` into `b`. A kernel that was created without symmetry tries only the identity.
    fn transform_between(&self, a: Grid, b: Grid) -> Option<Transform>;

    /// Makes one move and writes the resulting cells to `out`. After a move left or right, those cells
    /// are transposed. `spare` is working memory for one grid.
    fn slide(&self, grid: Grid, direction: Move, spare: &mut [u8], out: &mut [u8]);

    /// Makes two opposite moves: up and down if `vertical` is true, or else left and right. `out`
    /// receives the two resulting boards, in that order. `spare` is working memory for one board.
    ///
    /// If `must_merge` is true and the moves would merge nothing, the method leaves `out` as it is and
    /// reports that neither move changes the board.
    fn slide_both(
        &self,
        grid: Grid,
        vertical: bool,
        must_merge: bool,
        spare: &mut [u8],
        out: &mut [u8],
    ) -> Effect;

    /// Tests whether the board might make `target` with one move followed by `more` further moves. The
    /// test only adds up tiles, and does not make any move.
    ///
    /// No tile of `grid` may be larger than `target`, and `more` must be at most [`BOUND_MOVES`].
    fn axes_within_bound(&self, grid: &[u8], target: Tile, more: u32) -> Reach;

    /// Copies the cells of `grid` to `out`. If `grid` is stored transposed, the copy is transposed back.
    fn set_upright(&self, grid: Grid, out: &mut [u8]);
}

/// Creates the kernel for single boards with the same size as `board`. If `symmetric` is true, the kernel
/// treats a board and its rotations and reflections as the same state.
pub(crate) fn select(backend: Backend, board: &Board, symmetric: bool) -> Box<dyn Kernel> {
    #[cfg(target_arch = "x86_64")]
    if let Some(kernel) = x86::kernel(backend, board, symmetric) {
        return kernel;
    }
    portable::kernel(board, symmetric)
}

/// Creates the kernel that moves 256 boards of the puzzle at once.
pub(crate) fn select_bundled(backend: Backend, format: BundleFormat) -> Box<dyn BundleKernel> {
    #[cfg(target_arch = "x86_64")]
    if let Some(kernel) = x86::bundle_kernel(backend, format) {
        return kernel;
    }
    portable::bundle_kernel(format)
}

/// Creates the kernel that moves 32 boards of the real game at once.
pub(crate) fn select_packed(backend: Backend, packing: &Packing) -> Box<dyn PackedKernel> {
    #[cfg(target_arch = "x86_64")]
    if let Some(kernel) = x86::packed_kernel(backend, packing) {
        return kernel;
    }
    portable::packed_kernel(packing)
}

/// Returns the kernel for boards of up to 4x4 that are each stored in one 64-bit word.
pub(crate) fn select_words(backend: Backend) -> WordKernel {
    #[cfg(target_arch = "x86_64")]
    if let Some(kernel) = x86::word_kernel(backend) {
        return kernel;
    }
    portable::word_kernel()
}

/// Asks the CPU to start loading `value` into its cache. The program can then do other work while the
/// memory is read.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing and cannot fault, and every x86-64 CPU has SSE.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch reads nothing and cannot fault, and every AArch64 CPU has `prfm`.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) value, options(nostack, readonly, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = value;
}
