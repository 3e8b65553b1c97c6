//! Fast slides. All of the crate's `unsafe` is in this folder.
//!
//! A board is laid out as a *grid*: one byte a cell (the tile's rank), one vector a row, padded
//! with empty cells to a square whose side is known at compile time. Each lane of a vector is a
//! column, so a vertical move slides all columns at once, and a horizontal move is the same thing
//! between two transposes.
//!
//! The algorithms are written once, over [`lanes::Lanes`]; a back end supplies only the vectors.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
mod columns;
mod grids;
mod lanes;
mod portable;
mod square;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use crate::board::{Board, Move, Tile};
pub(crate) use grids::{Grids, Shape};

/// Which implementation of the moves a search runs on. Results never depend on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Backend {
    /// AVX2 where the CPU has it, else portable
    #[default]
    Auto,
    /// Plain Rust that runs on any CPU
    Portable,
}

/// The most moves that [`Kernel::survey`] can look past the first: a weight must fit a byte.
pub(crate) const SURVEY_REACH: u32 = 7;

/// Bytes to hash. Grids that are one state have equal keys; others rarely do.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(crate) struct Key(pub(crate) [u8; 64]);

/// What [`Kernel::expand`] found out about one move.
#[derive(Clone, Copy)]
pub(crate) struct Child {
    /// The key of the canonical image, if `changed`.
    pub(crate) key: Key,
    pub(crate) changed: bool,
    pub(crate) max_tile: Tile,
}

impl Child {
    pub(crate) const UNSET: Self =
        Self { key: Key([0; 64]), changed: false, max_tile: Tile::EMPTY };
}

/// What the two moves along one axis would do. Both merge the same values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Outlook {
    /// Whether any tiles merge.
    pub(crate) merges: bool,
    /// Whether the board after the move passes the mass bound (see [`Board::ceiling`]).
    pub(crate) promising: bool,
}

/// The moves, for boards of one shape. Every `&[u8]` is a grid of that shape.
pub(crate) trait Kernel: Sync {
    fn shape(&self) -> Shape;

    /// How many bytes of a [`Key`] are in use.
    fn key_len(&self) -> usize;

    fn key(&self, grid: &[u8]) -> Key;

    /// Whether two grids are one state. This compares every cell.
    fn same_state(&self, a: &[u8], b: &[u8]) -> bool;

    fn slide(&self, grid: &[u8], direction: Move, out: &mut [u8]);

    /// Makes all four moves, into four consecutive grids of `out`.
    fn expand(&self, grid: &[u8], out: &mut [u8], children: &mut [Child; 4]);

    /// Looks along the columns of `grid`, then along its rows, without sliding: could `target` be
    /// reached with such a move and `more` after it? Also writes the grid's transpose.
    ///
    /// No tile of `grid` may be as large as `target`, and `more` is at most [`SURVEY_REACH`].
    fn survey(&self, grid: &[u8], transpose: &mut [u8], target: Tile, more: u32) -> [Outlook; 2];

    /// Slides columns that are `height` cells tall, and says whether anything changed. With
    /// [`Kernel::survey`] this lets a search go on from a transposed grid without turning it back.
    fn slide_columns(&self, grid: &[u8], height: usize, toward_end: bool, out: &mut [u8]) -> bool;
}

/// The kernel for boards shaped like `board`. If `symmetric`, turned and mirrored boards are one
/// state.
pub(crate) fn select(backend: Backend, board: &Board, symmetric: bool) -> Box<dyn Kernel> {
    let tuned = match backend {
        #[cfg(target_arch = "x86_64")]
        Backend::Auto => avx2::kernel(board, symmetric),
        _ => None,
    };
    tuned.unwrap_or_else(|| portable::kernel(board, symmetric))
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
