//! Makes moves on 256 boards at once, for the large searches of the puzzle.
//!
//! # Terms
//!
//! - A *bundle* holds up to 256 boards of the same size. Each board has an *index* from 0 to 255.
//! - A *code* is a small number that stands for a tile. An empty cell has the code 0, the smallest
//!   tile of the search has the code 1, and each doubling adds 1. A code has three to six bits.
//! - A bundle is *bit-sliced*: each vector of 256 bits holds the same bit of the same cell for all
//!   256 boards. Such a vector is a [`BoardMask`].
//!
//! # Example
//!
//! Suppose that the first cell of four boards holds nothing, a 2, a 4 and an 8. The codes are 0, 1, 2
//! and 3, and the bundle stores that cell in three vectors:
//!
//! ```text
//! board    0 1 2 3
//! bit 0    0 1 0 1
//! bit 1    0 0 1 1
//! bit 2    0 0 0 0
//! ```
//!
//! The OR of the three vectors is `0 1 1 1`, which tells for every board whether the cell has a tile.
//! A whole move is built from such AND, OR and XOR operations, so it has no branch that depends on a
//! board.
//!
//! # Files
//!
//! Read [`BundleKernel`] in this file first, then `number.rs` and `lines.rs`.
//!
//! | File | Job |
//! | --- | --- |
//! | `board_mask.rs` | sets of boards, with one bit for each board |
//! | `number.rs` | arithmetic on bit-sliced numbers |
//! | `lines.rs` | the bit-sliced slide |
//! | `canonical_hash.rs` | a hash that is equal for a board's rotations and reflections |
//! | `bound.rs` | the mass bound, which tells when a target tile is out of reach |
//! | `transfer.rs` | loading boards into a bundle, and copying boards between bundles |
//! | `sliced.rs` | the implementation of `BundleKernel`, which calls the other files |

#![allow(clippy::needless_range_loop, reason = "the vector code avoids iterator adaptors")]

mod board_mask;
mod bound;
mod canonical_hash;
mod lines;
mod number;
mod sliced;
#[cfg(test)]
mod tests;
mod transfer;

pub(crate) use board_mask::BoardMask;
pub(crate) use bound::Surplus;
use number::SlicedNumber;
pub(super) use sliced::new_kernel;
pub(crate) use transfer::TRANSPOSE_CHUNK;

use super::GridShape;
use crate::board::{Move, Tile};

/// The number of boards that one bundle can hold.
pub(crate) const BUNDLE: usize = 256;

/// Up to 256 boards of the same size, stored bit-sliced: each mask holds one bit of one cell for all
/// the boards. The cells are in reading order, and the masks of each cell start with its lowest bit.
pub(crate) type Bundle = [BoardMask];

/// Describes the boards that a [`BundleKernel`] works on: their size and their range of tiles.
#[derive(Clone, Copy)]
pub(crate) struct BundleFormat {
    pub(crate) shape: GridShape,
    /// True if a board and its rotations and reflections count as the same state.
    pub(crate) symmetric: bool,
    /// The smallest tile that can occur. A bundle stores this tile as 1, its double as 2, and so on.
    pub(crate) smallest: Tile,
    /// The largest tile that can occur. It decides how many bits each cell needs.
    pub(crate) largest: Tile,
}

impl BundleFormat {
    /// Returns the number to subtract from [`Tile::rank`] to get the value that a bundle stores for
    /// a tile. The smallest tile is then stored as 1.
    fn rank_offset(self) -> u8 {
        self.smallest.rank().saturating_sub(1)
    }
}

/// For each of 256 boards, a tile value that no tile on the board exceeds. The caller usually passes
/// each board's largest tile. [`BundleKernel::slide_both`] then reports the boards on which two tiles
/// of that value merge, which are the boards that get a new largest tile.
pub(crate) struct Ceilings([BoardMask; 6]);

impl Ceilings {
    /// Creates the ceilings. `ranks[i]` is the [`Tile::rank`] that no tile on board `i` exceeds.
    pub(crate) fn new(format: BundleFormat, ranks: &[u8]) -> Self {
        let mut codes = [0; BUNDLE];
        for (code, rank) in codes.iter_mut().zip(ranks) {
            *code = rank.saturating_sub(format.rank_offset());
        }
        Self(std::array::from_fn(|bit| BoardMask::with_bit(&codes, bit as u32)))
    }
}

/// Describes what two opposite moves (up and down, or left and right) do to each board of a bundle.
/// Opposite moves always merge the same tile values, so only `changed` differs between them.
#[derive(Clone, Copy)]
pub(crate) struct Effects {
    /// The boards that each move changes. The first mask is for up or left, and the second mask is
    /// for down or right.
    pub(crate) changed: [BoardMask; 2],
    /// The boards on which at least one pair of tiles merges.
    pub(crate) merged: BoardMask,
    /// The boards on which the moves make a tile larger than the board's limit in [`Ceilings`].
    pub(crate) doubled: BoardMask,
    /// The boards on which no line has three equal tiles in a row, ignoring empty cells. Both moves
    /// then leave the same tiles in the same order in every line, and the two resulting boards are
    /// called [`Twins`](super::Twins).
    pub(crate) twins: BoardMask,
}

/// The operations on bundles of 256 boards, for one [`BundleFormat`].
///
/// A bundle may hold fewer than 256 boards. The caller must then ignore the results for the unused
/// indices.
pub(crate) trait BundleKernel: Send + Sync {
    fn format(&self) -> BundleFormat;

    /// Returns the number of masks in one [`Bundle`]. It is rounded up to a multiple of
    /// [`TRANSPOSE_CHUNK`].
    fn bundle_len(&self) -> usize;

    /// Fills the bundle `out` from boards that are stored with one byte for each cell. Board `i` of
    /// the bundle is copied from grid number `sources[i]` in `grids`.
    ///
    /// The grids must not be transposed. `grids` must end with one unused grid, because a vector
    /// read can run past the end of the grid that it starts in.
    fn load(&self, grids: &[u8], sources: &[u8], out: &mut Bundle);

    /// Makes the move `moves[i]` on board `i`, for every board of the bundle.
    fn slide_each(&self, boards: &mut Bundle, moves: &[Move; BUNDLE]);

    /// Makes two opposite moves on every board: up and down if `vertical` is true, or else left and
    /// right. `out` receives two bundles, one for each move, in that order.
    fn slide_both(
        &self,
        boards: &Bundle,
        vertical: bool,
        ceilings: &Ceilings,
        out: &mut Bundle,
    ) -> Effects;

    /// Writes a hash of each board to `out`. If the format is symmetric, a board has the same hash as
    /// its rotations and reflections.
    ///
    /// Different boards sometimes share a hash, so the caller must compare the boards themselves
    /// when two hashes match. The hash does not depend on [`BundleFormat::largest`].
    fn canonical_hashes(&self, boards: &Bundle, out: &mut [u64; BUNDLE]);

    /// For each board, adds up the tiles that are large enough to become part of `target` within
    /// `moves` moves, and subtracts `target`. A board with a negative result cannot make `target`.
    ///
    /// Every tile on the boards must be smaller than `target`.
    fn surplus(&self, boards: &Bundle, target: Tile, moves: u32) -> Surplus;

    /// Predicts the result of [`surplus`](Self::surplus) after a vertical move, and after a horizontal
    /// move, without making the moves. A search uses this to skip a move after which the useful tiles
    /// would add up to less than the target.
    ///
    /// The arguments `unit` and `surplus` both describe the boards before the move. `unit` is the
    /// [`Tile::rank`] of the smallest tile that can still become part of the target.
    fn surplus_after(&self, boards: &Bundle, unit: u8, surplus: &Surplus) -> [Surplus; 2];

    /// Rearranges the bits of 256 boards so that the bits of each board lie together.
    /// [`copy`](Self::copy) needs this layout. The length of `from` must be a multiple of
    /// [`TRANSPOSE_CHUNK`].
    fn transpose(&self, from: &[BoardMask], out: &mut [BoardMask]);

    /// Undoes [`transpose`](Self::transpose).
    fn transpose_back(&self, from: &[BoardMask], out: &mut [BoardMask]);

    /// Copies the boards at `indices` in `from` to consecutive indices in `out`, starting at `first`.
    /// Both bundles must be in the layout that [`transpose`](Self::transpose) produces.
    ///
    /// Fill `out` in increasing order of index. A call keeps the boards before `first`, but it may
    /// erase boards that come after the copied ones.
    fn copy(&self, from: &[BoardMask], indices: &[u8], first: usize, out: &mut [BoardMask]);
}
