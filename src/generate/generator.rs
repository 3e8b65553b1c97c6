//! Random boards of several families.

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

/// Whether the judge could give `board`: it is square, its side is at most 20, and it has at least
/// one tile and none outside 2 to 1024.
pub fn obeys_judge(board: &Board) -> bool {
    let allowed = |tile: &Tile| tile.is_empty() || JUDGE_EXPONENTS.contains(&(tile.rank() - 1));
    board.is_square()
        && board.rows() <= JUDGE_SIDE
        && board.sum() > 0
        && board.tiles().iter().all(allowed)
}

/// A kind of random board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Family {
    /// Full, tiles 2 to 1024
    Dense,
    /// Full, tiles 2 to 8
    Low,
    /// Full, tiles 256 to 1024
    High,
    /// Half full, tiles 2 to 1024
    Half,
    /// Half full, tiles 2 to 8
    HalfLow,
    /// A tenth full, tiles 2 to 1024
    Sparse,
    /// Full, tiles 2 to 64 and one 1024
    Outlier,
    /// Tiles 2 to 8, the right half a mirror image of the left
    Mirrored,
    /// Runs of equal tiles, 2 to 64, with gaps
    Runs,
    /// Full, no equal neighbours: no move changes it
    Stuck,
    /// One of the others, chosen anew for each board
    Mixed,
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A seeded source of boards, each with at least one tile and tiles from 2 to 1024.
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
    /// A generator that starts from `seed`.
    pub fn new(seed: u64) -> Self {
        Self(SplitMix64::seed_from_u64(seed))
    }

    /// The next square board.
    ///
    /// # Errors
    /// If `side` is not from 1 to [`Board::MAX_SIDE`].
    pub fn board(&mut self, family: Family, side: usize) -> Result<Board, BoardError> {
        self.rectangle(family, side, side)
    }

    /// The next board of any shape.
    ///
    /// # Errors
    /// If `rows` or `cols` is not from 1 to [`Board::MAX_SIDE`].
    pub fn rectangle(
        &mut self,
        family: Family,
        rows: usize,
        cols: usize,
    ) -> Result<Board, BoardError> {
        let fits = [rows, cols].iter().all(|side| (1..=Board::MAX_SIDE).contains(side));
        fits.then(|| self.draw(family, rows, cols)).ok_or(BoardError::Size)
    }

    #[cfg(any(test, feature = "check"))]
    pub(crate) fn square(&mut self, family: Family, side: usize) -> Board {
        self.draw(family, side, side)
    }

    fn draw(&mut self, family: Family, rows: usize, cols: usize) -> Board {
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

    /// A number from 0 up to but not including 1.
    pub(crate) fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// A number from 0 up to but not including `bound`.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    pub(super) fn tile(&mut self, exponents: RangeInclusive<u8>) -> Tile {
        Tile::power(exponents.start() + self.below(exponents.len()) as u8)
    }

    /// `cells` cells, each holding a tile with a chance of `percent` in 100.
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
