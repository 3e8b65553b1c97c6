//! Makes random boards of several families from a seed.

use std::fmt;
use std::ops::RangeInclusive;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use crate::board::{Board, BoardError, Tile};

/// The largest side that the judge allows.
pub(crate) const JUDGE_SIDE: usize = 20;
/// The exponents of the tiles that the judge allows: 2 to 1024.
pub(crate) const JUDGE_EXPONENTS: RangeInclusive<u8> = 1..=10;

/// Returns true if the judge could give `board` as input. Such a board is square, has a side of at most
/// 20, has at least one tile, and has only tiles from 2 to 1024.
pub fn obeys_judge(board: &Board) -> bool {
    let allowed = |tile: &Tile| tile.is_empty() || JUDGE_EXPONENTS.contains(&(tile.rank() - 1));
    board.is_square()
        && board.rows() <= JUDGE_SIDE
        && board.sum() > 0
        && board.tiles().iter().all(allowed)
}

/// Fails unless a board can have this number of rows and columns.
pub(crate) fn check_size(rows: usize, cols: usize) -> Result<(), BoardError> {
    let sides = 1..=Board::MAX_SIDE;
    if sides.contains(&rows) && sides.contains(&cols) { Ok(()) } else { Err(BoardError::Size) }
}

/// A kind of random board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Family {
    /// Every cell has a tile from 2 to 1024
    Dense,
    /// Every cell has a tile from 2 to 8
    Low,
    /// Every cell has a tile from 256 to 1024
    High,
    /// Half of the cells have a tile from 2 to 1024
    Half,
    /// Half of the cells have a tile from 2 to 8
    HalfLow,
    /// A tenth of the cells have a tile from 2 to 1024
    Sparse,
    /// One cell has 1024, and every other cell has a tile from 2 to 64
    Outlier,
    /// The right half is a mirror image of the left half, with tiles from 2 to 8
    Mirrored,
    /// Equal tiles from 2 to 64 often lie next to each other, and a few cells are empty
    Runs,
    /// The board is full and has no equal neighbours, so no move changes it
    Stuck,
    /// Each board belongs to one of the other families, chosen at random
    Mixed,
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// Makes random boards from a seed. Each board has at least one tile, and its tiles are from 2 to 1024.
///
/// ```
/// use slidegraph::generate::{Family, Generator};
///
/// let board = Generator::new(7).board(Family::Low, 4)?;
/// assert_eq!(board, Generator::new(7).board(Family::Low, 4)?);
/// assert!(board.max_tile().value() <= 8);
/// # Ok::<(), slidegraph::BoardError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator(SplitMix64);

impl Generator {
    /// Creates a generator. Generators with the same `seed` make the same boards.
    pub fn new(seed: u64) -> Self {
        Self(SplitMix64::seed_from_u64(seed))
    }

    /// Makes the next random board, which is square.
    ///
    /// # Errors
    /// Fails if `side` is not from 1 to [`Board::MAX_SIDE`].
    pub fn board(&mut self, family: Family, side: usize) -> Result<Board, BoardError> {
        self.rectangle(family, side, side)
    }

    /// Makes the next random board, with the given number of rows and columns.
    ///
    /// # Errors
    /// Fails if `rows` or `cols` is not from 1 to [`Board::MAX_SIDE`].
    pub fn rectangle(
        &mut self,
        family: Family,
        rows: usize,
        cols: usize,
    ) -> Result<Board, BoardError> {
        check_size(rows, cols)?;
        Ok(self.draw(family, rows, cols))
    }

    #[cfg(any(test, feature = "check"))]
    pub(crate) fn square(&mut self, family: Family, side: usize) -> Board {
        self.draw(family, side, side)
    }

    /// Works like [`rectangle`](Self::rectangle), for a size that is known to be valid.
    pub(crate) fn draw(&mut self, family: Family, rows: usize, cols: usize) -> Board {
        use Family::*;
        let cells = rows * cols;
        let tiles = match family {
            Dense => self.scatter(cells, 100, JUDGE_EXPONENTS),
            Low => self.scatter(cells, 100, 1..=3),
            High => self.scatter(cells, 100, 8..=10),
            Half => self.scatter(cells, 50, JUDGE_EXPONENTS),
            HalfLow => self.scatter(cells, 50, 1..=3),
            Sparse => self.scatter(cells, 10, JUDGE_EXPONENTS),
            Outlier => {
                let mut tiles = self.scatter(cells, 100, 1..=6);
                tiles[self.below(cells)] = Tile::power(*JUDGE_EXPONENTS.end());
                tiles
            }
            Mirrored => self.mirrored(cells, cols),
            Runs => self.runs(cells, cols),
            Stuck => self.stuck(cells, cols),
            Mixed => {
                let families =
                    [Dense, Low, High, Half, HalfLow, Sparse, Outlier, Mirrored, Runs, Stuck];
                let family = families[self.below(families.len())];
                return self.draw(family, rows, cols);
            }
        };
        if tiles.iter().all(|tile| tile.is_empty()) {
            return self.draw(family, rows, cols);
        }
        Board::from_tiles(cols, tiles)
    }

    /// Returns a random number that is at least 0 and less than 1.
    pub(crate) fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// Returns a random whole number that is less than `bound`.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    pub(super) fn tile(&mut self, exponents: RangeInclusive<u8>) -> Tile {
        Tile::power(exponents.start() + self.below(exponents.len()) as u8)
    }

    /// Returns a list of `cells` random cells. Each cell has a tile with a chance of `percent` in 100,
    /// and is empty otherwise.
    pub(crate) fn scatter(
        &mut self,
        cells: usize,
        percent: usize,
        exponents: RangeInclusive<u8>,
    ) -> Vec<Tile> {
        let mut cell =
            || if self.below(100) < percent { self.tile(exponents.clone()) } else { Tile::EMPTY };
        (0..cells).map(|_| cell()).collect()
    }

    fn mirrored(&mut self, cells: usize, cols: usize) -> Vec<Tile> {
        let mut tiles = self.scatter(cells, 80, 1..=3);
        for row in tiles.chunks_exact_mut(cols) {
            for col in 0..cols / 2 {
                row[cols - 1 - col] = row[col];
            }
        }
        tiles
    }

    /// Returns random cells that form runs of equal tiles. One neighbour, the left or the upper, is
    /// chosen for the whole board. Each cell then copies that neighbour with a chance of one in two.
    fn runs(&mut self, cells: usize, cols: usize) -> Vec<Tile> {
        let mut tiles = self.scatter(cells, 85, 1..=6);
        let step = [1, cols][self.below(2)];
        for index in step..tiles.len() {
            if self.below(2) == 0 {
                tiles[index] = tiles[index - step];
            }
        }
        tiles
    }

    /// Returns random tiles, each of which differs from its left and its upper neighbour.
    fn stuck(&mut self, cells: usize, cols: usize) -> Vec<Tile> {
        let mut tiles = Vec::new();
        while tiles.len() < cells {
            let tile = self.tile(JUDGE_EXPONENTS);
            let neighbours =
                [1, cols].map(|back| tiles.len().checked_sub(back).map(|index| tiles[index]));
            if !neighbours.contains(&Some(tile)) {
                tiles.push(tile);
            }
        }
        tiles
    }
}
