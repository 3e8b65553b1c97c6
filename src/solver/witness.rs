//! A tile and a path that makes it.

use std::cmp::Reverse;

use crate::board::{MovePath, Tile};

#[derive(Clone)]
pub(super) struct Witness {
    pub(super) tile: Tile,
    pub(super) path: MovePath,
}

impl Witness {
    /// Whether a path of so many moves to `tile` would be better: a larger tile, or the same sooner.
    pub(super) fn is_beaten_by(&self, tile: Tile, moves: usize) -> bool {
        (tile, Reverse(moves)) > (self.tile, Reverse(self.path.len()))
    }
}
