//! Groups the sets of tiles into classes that behave alike, so that a census can search one set of
//! each class in place of them all.
//!
//! A *tile set* lists the tiles of a board without their positions. Sort a tile set from small to
//! large, and begin a new *group* at each tile that is larger than the sum of all the tiles before
//! it. For example, the set 4 4 8 128 128 has the groups (4 4 8) and (128 128), since 128 > 16.
//!
//! Two tile sets are in one *class* if one can be made from the other by multiplying each group by
//! a power of two, while the groups stay separate and keep their order. The *smallest set* of a
//! class begins with a 2, and begins each later group with the smallest tile that keeps the group
//! separate. In the example, the smallest set is (2 2 4) (16 16).
//!
//! # Why all sets of a class have the same measures
//!
//! Take any start board, and replace each of its tiles with the matching tile of the smallest set.
//!
//! 1. A merge keeps the sum of the tiles. Whatever is made from the earlier groups is therefore no
//!    larger than their sum, and so it is smaller than every tile of a later group. It follows that
//!    tiles of different groups are never equal and never merge. This holds on both boards.
//! 2. Within one group, all tiles were multiplied by the same factor. Two tiles of a group are
//!    therefore equal on one board exactly when they are equal on the other.
//! 3. A move depends only on which cells are empty and which tiles are equal. By 1 and 2, every
//!    sequence of moves does the same on both boards. Two sequences reach equal boards, or mirror
//!    images, from one start exactly when they do so from the other. So the number of states is
//!    the same.
//! 4. By 1, the largest tile always belongs to the last group. The same sequences double it on both
//!    boards, so the optimal path and the number of doublings are the same.
//!
//! # How many sets a class has
//!
//! Every set of a class is made from the smallest set by steps that double one group together with
//! all the later groups. Each step doubles the largest tile. If the largest tile may be doubled `d`
//! times before it passes the census's limit, then at most `d` steps are shared among the `g` groups.
//! There are `C(d + g, g)` ways to do that.

use super::arrangements;
use crate::board::{Board, Tile};

/// A class of tile sets that a census can treat as one, such as 2 2 4 and 8 8 16. Placed in the same
/// way on a board, all sets of a class give the same measures.
pub(super) struct TileClass {
    /// The smallest set of the class in ascending order, with one entry for each cell of the board.
    /// An entry is the exponent of a tile (1 for the tile 2), or 0 for an empty cell.
    pub(super) exponents: Vec<u8>,
    /// The sum of the tiles of the smallest set.
    pub(super) sum: u64,
    /// The number of tile sets in the class whose tiles are within the census's limit.
    pub(super) tile_sets: u64,
    /// The number of different ways to place one set of the class on the board.
    pub(super) arrangements: u64,
}

/// Lists the classes of all tile sets that have 1 to `cells` tiles, each from 2 to `max_tile`.
///
/// Returns `None` as soon as the classes have more than `most_arrangements` arrangements together.
/// In the list, classes with the same sum are next to each other.
pub(super) fn list(cells: usize, max_tile: Tile, most_arrangements: u64) -> Option<Vec<TileClass>> {
    let max_exponent = max_tile.value().ilog2() as u8;
    let mut classes = Vec::new();
    let mut total_arrangements = 0;
    // Each entry holds the exponents of a smallest set, and the number of groups in that set.
    let mut unfinished = vec![(vec![1_u8], 1)];
    while let Some((tiles, groups)) = unfinished.pop() {
        let largest = tiles[tiles.len() - 1];
        let sum: u64 = tiles.iter().map(|&exponent| 1 << exponent).sum();
        let mut exponents = vec![0; cells - tiles.len()];
        exponents.extend(&tiles);
        let arrangements = arrangements::count(&exponents);
        total_arrangements += arrangements;
        if total_arrangements > most_arrangements {
            return None;
        }
        let tile_sets = binomial(u64::from(max_exponent - largest) + groups, groups);
        classes.push(TileClass { exponents, sum, tile_sets, arrangements });

        if tiles.len() < cells {
            // The next tile either joins the last group, or is the smallest tile above the sum and
            // begins a new group. With any larger tile, the set would not be a smallest set.
            let first_of_new_group = sum.ilog2() as u8 + 1;
            for next in largest..=first_of_new_group.min(max_exponent) {
                let groups = groups + u64::from(next == first_of_new_group);
                unfinished.push(([&tiles[..], &[next]].concat(), groups));
            }
        }
    }
    // Classes with a small sum of tiles take much longer to search than those with a large sum. Sorting
    // by the reversed bits of the sum mixes both kinds evenly, so the estimate of the time left is good.
    classes.sort_by_key(|class| class.sum.reverse_bits());
    Some(classes)
}

/// Numbers the arrangements of all `classes` consecutively, and returns the one at `index`.
pub(super) fn arrangement_at(classes: &[TileClass], mut index: u64) -> Vec<u8> {
    for class in classes {
        if index < class.arrangements {
            return arrangements::nth(&class.exponents, index);
        }
        index -= class.arrangements;
    }
    unreachable!("the index is less than the total number of arrangements")
}

/// Converts exponents in reading order to a board with `cols` columns. The exponent 0 means no tile.
pub(super) fn board_of(exponents: &[u8], cols: usize) -> Board {
    let tile = |&exponent: &u8| if exponent == 0 { Tile::EMPTY } else { Tile::power(exponent) };
    Board::from_tiles(cols, exponents.iter().map(tile).collect())
}

/// Returns the number of ways to choose `k` of `n` things.
fn binomial(n: u64, k: u64) -> u64 {
    (1..=k).fold(1, |ways, chosen| ways * (n - k + chosen) / chosen)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_classes_stand_for_every_start_exactly_once() {
        for (cells, max_exponent) in [(1, 1), (1, 40), (4, 40), (6, 3), (9, 10), (9, 40), (25, 1)] {
            let classes = list(cells, Tile::power(max_exponent), u64::MAX).unwrap();
            let starts: u64 =
                classes.iter().map(|class| class.tile_sets * class.arrangements).sum();
            assert_eq!(starts, u64::from(max_exponent + 1).pow(cells as u32) - 1);
        }
    }
}
