//! The mass bound: an upper limit on the largest tile that a number of moves can make.
//!
//! The *mass* of some tiles is the sum of their values. Two facts give the bound:
//!
//! - A tile doubles at most once in each move. With `m` moves left, only tiles of at least
//!   `T / 2^m` can therefore become part of a tile `T`.
//! - Merging does not change the mass. The tiles that become part of `T` must add up to `T`.
//!
//! So `T` is out of reach if the tiles of at least `T / 2^m` add up to less than `T`.
//!
//! # Example
//!
//! Can the row `8 4 2 2` make 16?
//!
//! | Moves | Tiles that can become part of 16 | Their mass | Bound |
//! | --- | --- | --- | --- |
//! | 1 | 8 | 8 | 8 |
//! | 2 | 8, 4 | 12 | 8 |
//! | 3 | 8, 4, 2, 2 | 16 | 16 |
//!
//! The bound ignores where the tiles lie. The row `2 8 2 4` has the same bounds, although no move
//! changes it. The bound can thus prove that a tile is out of reach, but never that it is in reach.

use super::{Board, Tile};

impl Board {
    /// Returns an upper bound on the largest tile that `moves` moves can make. A tile doubles at
    /// most once in each move, so a tile `T` is possible only if the tiles of at least
    /// `T / 2^moves` add up to `T` or more.
    pub(crate) fn mass_bound(&self, moves: u32) -> Tile {
        let mut mass_of_rank = [0; Tile::RANKS];
        for tile in self.tiles() {
            mass_of_rank[usize::from(tile.rank())] += tile.value();
        }
        let mut bound = self.max_tile();
        loop {
            let target = bound.doubled();
            let lowest_useful_rank = usize::from(target.rank()).saturating_sub(moves as usize);
            let useful_mass: u64 = mass_of_rank.iter().skip(lowest_useful_rank).sum();
            if useful_mass < target.value() {
                return bound;
            }
            bound = target;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bound_counts_only_tiles_that_have_time_to_grow() {
        let board = Board::new([[8, 4, 2, 2]]).unwrap();
        assert_eq!([1, 2, 3, 99].map(|moves| board.mass_bound(moves).value()), [8, 8, 16, 16]);
    }
}
