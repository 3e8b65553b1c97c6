//! Moves on 256 boards at once.
//!
//! A *bundle* is bit-sliced: each of its vectors holds one bit of one cell, for every board. A move
//! is then a circuit of ANDs and XORs, with no branch, no transposing and no padding.
//!
//! Loops stand where iterator adaptors would read better, since a closure that is not inlined
//! would be compiled without the back end's CPU features, and an iterator can keep vectors out of
//! registers.

#![allow(clippy::needless_range_loop)]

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
pub(super) use sliced::fitted;
pub(crate) use transfer::TRANSPOSE_CHUNK;

use super::GridShape;
use crate::board::{Move, Tile};

/// How many boards a bundle has places for.
pub(crate) const BUNDLE: usize = 256;

/// Boards of one shape, cell after cell. A cell is the bits of a *code*, the lowest first.
pub(crate) type Bundle = [BoardMask];

/// What the boards of a search's bundles have in common.
#[derive(Clone, Copy)]
pub(crate) struct BundleFormat {
    pub(crate) shape: GridShape,
    /// Whether turned and mirrored boards are one state.
    pub(crate) symmetric: bool,
    /// Its code is 1, the next tile's 2, and so on. An empty cell's is 0.
    pub(crate) smallest: Tile,
    /// No larger tile has to be held.
    pub(crate) largest: Tile,
}

impl BundleFormat {
    /// What a rank exceeds its code by.
    fn offset(self) -> u8 {
        self.smallest.rank().saturating_sub(1)
    }
}

/// For each board, a tile that no other on it exceeds.
pub(crate) struct Ceilings([BoardMask; 6]);

impl Ceilings {
    pub(crate) fn new(format: BundleFormat, ranks: &[u8]) -> Self {
        let mut codes = [0; BUNDLE];
        for (code, rank) in codes.iter_mut().zip(ranks) {
            *code = rank.saturating_sub(format.offset());
        }
        Self(std::array::from_fn(|bit| BoardMask::with_bit(&codes, bit as u32)))
    }
}

/// What the two moves along one axis do to which boards. Both merge the same values.
#[derive(Clone, Copy)]
pub(crate) struct Effects {
    /// For the move toward the start, and for the one toward the end.
    pub(crate) changed: [BoardMask; 2],
    pub(crate) merged: BoardMask,
    /// Where two tiles as large as the ceiling merge.
    pub(crate) doubled: BoardMask,
    /// Where they leave [twins](super::Twins).
    pub(crate) twins: BoardMask,
}

/// The moves, for bundles of one [`BundleFormat`]. Places that hold no board give results of no meaning.
pub(crate) trait BundleKernel: Send + Sync {
    fn format(&self) -> BundleFormat;

    /// The length of a [`Bundle`], which is padded to whole stretches.
    fn bundle_len(&self) -> usize;

    /// Puts the upright grid number `sources[place]` of `grids` in each place. There is one grid
    /// more than is used, since reads run over.
    fn load(&self, grids: &[u8], sources: &[u8], out: &mut Bundle);

    /// Makes a move of its own on each board.
    fn slide_each(&self, boards: &mut Bundle, moves: &[Move; BUNDLE]);

    /// Makes both moves of an axis, into two consecutive bundles.
    fn slide_both(
        &self,
        boards: &Bundle,
        vertical: bool,
        ceilings: &Ceilings,
        out: &mut Bundle,
    ) -> Effects;

    /// For each board, a number that is the same for boards that are one state, and seldom for
    /// others. It does not depend on the format's largest tile.
    fn canonical_hashes(&self, boards: &Bundle, out: &mut [u64; BUNDLE]);

    // TEMPORARY: keys -> canonical_hashes
    #[allow(dead_code)]
    fn keys(&self, boards: &Bundle, out: &mut [u64; BUNDLE]) {
        self.canonical_hashes(boards, out);
    }

    /// The surplus over `target` with so many moves left. Every tile is smaller than that.
    fn surplus(&self, boards: &Bundle, target: Tile, moves: u32) -> Surplus;

    /// What a vertical move leaves of `surplus`, whose unit is the tile of this rank, and what a
    /// horizontal one does.
    fn surplus_after(&self, boards: &Bundle, unit: u8, surplus: &Surplus) -> [Surplus; 2];

    /// Turns any number of stretches on their side, so that boards can be copied.
    fn transpose(&self, from: &[BoardMask], out: &mut [BoardMask]);

    fn transpose_back(&self, from: &[BoardMask], out: &mut [BoardMask]);

    /// Copies `places` to the places of `out` from `first` on. Both are on their side, and those
    /// before `first` were the last to be filled.
    fn copy(&self, from: &[BoardMask], places: &[u8], first: usize, out: &mut [BoardMask]);
}
