//! Fast slides. All of the crate's `unsafe` is in this folder.
//!
//! A single board is laid out as a *grid*: one byte a cell (the tile's rank), one vector a row,
//! padded with empty cells to a square whose side is known at compile time. Each lane of a vector is
//! a column, so a vertical move slides all columns at once, and a horizontal move is the same thing
//! on the transpose.
//!
//! Large searches move many boards at once instead: see `bundles` for the puzzle, and `planes` for the
//! real game.
//!
//! The algorithms are written once, over [`lanes::Lanes`]; a back end supplies only the vectors.

#![allow(unsafe_code)]
// Other CPUs have one back end, whichever is asked for.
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

// TEMPORARY: Format -> BundleFormat, Shape -> GridShape, Words -> WordFormat, Brood -> WordChildren,
// holds -> contains_tile, BATCH -> PACK, Batch -> Pack, STRETCH -> TRANSPOSE_CHUNK
#[allow(unused_imports)]
pub(crate) use {
    BundleFormat as Format, GridShape as Shape, PACK as BATCH, Pack as Batch,
    TRANSPOSE_CHUNK as STRETCH, WordChildren as Brood, WordFormat as Words, contains_tile as holds,
};

/// Which implementation of the moves a search runs on. Results never depend on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Backend {
    /// The fastest that the CPU has
    #[default]
    Auto,
    /// Plain Rust that runs on any CPU
    Portable,
    /// The 32-byte vectors of x86-64; a library search falls back to portable without them
    Avx2,
    /// Their 64-byte vectors where those help, else as AVX2
    Avx512,
}

impl Backend {
    /// Whether this CPU can run it.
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

/// The most moves that [`Kernel::axes_within_bound`] can look past the first: a weight must fit a byte.
pub(crate) const BOUND_MOVES: u32 = 7;

/// Whether a target tile is in reach of a grid, as far as the mass bound can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    /// The grid has the target already.
    Reached,
    /// Whether a move along the grid's columns, or its rows, might lead to it. A no is certain, and
    /// so is a yes about the last move.
    Open { columns: bool, rows: bool },
}

/// What the two moves along one axis do to a board. [`Effects`] tells the same of a bundle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Effect {
    pub(crate) changed: [bool; 2],
    pub(crate) merged: bool,
    pub(crate) twins: bool,
}

/// The moves, for boards of one shape. Every `&[u8]` is a grid of that shape.
pub(crate) trait Kernel: Send + Sync {
    fn shape(&self) -> GridShape;

    /// If two grids are one state: a transform that turns `a` into `b`. This compares every cell.
    fn transform_between(&self, a: Grid, b: Grid) -> Option<Transform>;

    /// Writes the cells of the [`Grid`] after a move. `spare` is room to work in.
    fn slide(&self, grid: Grid, direction: Move, spare: &mut [u8], out: &mut [u8]);

    /// The same for both moves of an axis, into two consecutive grids. If they `must_merge` and
    /// would not, they are not made, and change nothing.
    fn slide_both(
        &self,
        grid: Grid,
        vertical: bool,
        must_merge: bool,
        spare: &mut [u8],
        out: &mut [u8],
    ) -> Effect;

    /// Without sliding: might `target` be reached with one move and `more` after it?
    ///
    /// No tile of `grid` may exceed `target`, and `more` is at most [`BOUND_MOVES`].
    fn axes_within_bound(&self, grid: &[u8], target: Tile, more: u32) -> Reach;

    /// Writes the cells of the same board's upright grid.
    fn set_upright(&self, grid: Grid, out: &mut [u8]);
}

/// The kernel for boards shaped like `board`. If `symmetric`, turned and mirrored boards are one
/// state.
pub(crate) fn select(backend: Backend, board: &Board, symmetric: bool) -> Box<dyn Kernel> {
    #[cfg(target_arch = "x86_64")]
    if let Some(kernel) = x86::kernel(backend, board, symmetric) {
        return kernel;
    }
    portable::kernel(board, symmetric)
}

/// The kernel for bundles of this format.
pub(crate) fn select_bundled(backend: Backend, format: BundleFormat) -> Box<dyn BundleKernel> {
    #[cfg(target_arch = "x86_64")]
    if let Some(kernel) = x86::bundle_kernel(backend, format) {
        return kernel;
    }
    portable::bundle_kernel(format)
}

/// The kernel for boards that are packed so.
pub(crate) fn select_packed(backend: Backend, packing: &Packing) -> Box<dyn PackedKernel> {
    #[cfg(target_arch = "x86_64")]
    if let Some(kernel) = x86::packed_kernel(backend, packing) {
        return kernel;
    }
    portable::packed_kernel(packing)
}

/// The kernel for boards that fit a word.
pub(crate) fn select_words(backend: Backend) -> WordKernel {
    #[cfg(target_arch = "x86_64")]
    if let Some(kernel) = x86::word_kernel(backend) {
        return kernel;
    }
    portable::word_kernel()
}

/// Asks the CPU to start loading `value`, so that a cache miss overlaps other work.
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
