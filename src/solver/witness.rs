//! A tile together with a path that makes it.

use std::cmp::Reverse;

use crate::board::{MovePath, Tile};

/// Evidence that a tile can be reached: playing `path` from the start makes `tile`.
#[derive(Clone)]
pub(super) struct Witness {
    pub(super) tile: Tile,
    pub(super) path: MovePath,
}

impl Witness {
    /// Returns true if reaching `tile` in `moves` moves is better than this witness. A larger tile
    /// is better, and so is the same tile in fewer moves.
    pub(super) fn is_beaten_by(&self, tile: Tile, moves: usize) -> bool {
        (tile, Reverse(moves)) > (self.tile, Reverse(self.path.len()))
    }
}
