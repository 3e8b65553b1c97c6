//! Converts between plain boards and boards that are packed into 64 bits.
//!
//! A packed board has four bits (a *nibble*) for each free cell, with the first cell in the lowest
//! bits. Locked cells never change, so they are not stored. A nibble holds the *code* of the tile:
//! 0 for an empty cell, 1 for the game's smallest tile, and one more for each doubling.
//!
//! For example, if the smallest tile is 2, the board `[[2, 0], [8, 4]]` has the codes 1, 0, 3 and 2.
//! The packed board is `0x2301`.

use super::error::GameError;
use super::rules::Rules;
use crate::board::{Board, Tile, Transform};
use crate::kernel::{CellRole, Packed, Packing, TOP_CODE};
use crate::space::Symmetry;

const ONE: Tile = Tile::power(0);
const TWO: Tile = Tile::power(1);

/// Returns the smallest tile of a game that starts from `board`. That tile is 2, unless the board
/// has a 1.
pub(super) fn least_tile(board: &Board) -> Tile {
    if board.min_tile() == ONE { ONE } else { TWO }
}

/// Packs and unpacks the boards of one game.
pub(super) struct BoardPacker {
    /// The game's smallest tile, which has the code 1.
    pub(super) least: Tile,
    /// For each nibble, the index of its cell on the board.
    pub(super) free_cells: Vec<usize>,
    /// The locked tiles, on an otherwise empty board.
    locked: Board,
    /// How the tiles that never merge are packed, if a free cell can hold such a tile.
    unmergeable: Option<UnmergeableTiles>,
}

/// Describes how the tiles that never merge are packed. The numbers on those tiles make no difference
/// to the game, so they are all packed as the same tile.
#[derive(Clone, Copy)]
struct UnmergeableTiles {
    /// The smallest tile that never merges.
    smallest: Tile,
    /// The tile that is packed in place of each tile that never merges. It equals `smallest`, unless
    /// `smallest` is too large for four bits. In that case it is the largest tile that fits.
    substitute: Tile,
}

impl BoardPacker {
    /// Returns the packer for a game that starts from `positions`. The list is empty for a new game.
    pub(super) fn new(rules: &Rules, positions: &[Board]) -> Self {
        let least = positions.iter().map(least_tile).min().unwrap_or(TWO);
        let locks = rules.locked.tiles();
        let free_cells = (0..locks.len()).filter(|&cell| locks[cell].is_empty()).collect();
        let mut packer =
            Self { least, free_cells, locked: rules.locked.clone(), unmergeable: None };
        if let Some(smallest) = rules.never_merge {
            let largest_packed = packer.tile(TOP_CODE);
            let is_on_a_board =
                positions.iter().any(|board| packer.free_tiles(board).any(|tile| tile >= smallest));
            if smallest <= largest_packed || is_on_a_board {
                let substitute = smallest.min(largest_packed);
                packer.unmergeable = Some(UnmergeableTiles { smallest, substitute });
            }
        }
        packer
    }

    /// Returns the code of `tile`: 0 for an empty cell, 1 for the game's smallest tile, and one more
    /// for each doubling. The code may be too large for four bits.
    pub(super) fn code(&self, tile: Tile) -> u8 {
        (tile.rank() + 1).saturating_sub(self.least.rank())
    }

    /// Returns the tile that has the given four-bit `code`.
    fn tile(&self, code: u8) -> Tile {
        if code == 0 { Tile::EMPTY } else { Tile::from_rank(self.least.rank() + code - 1) }
    }

    /// Returns the tiles in the cells of `board` that are not locked, in reading order.
    pub(super) fn free_tiles(&self, board: &Board) -> impl Iterator<Item = Tile> {
        self.free_cells.iter().map(|&cell| board.tiles()[cell])
    }

    /// Packs the free cells of `board`, and also returns the sum of all tiles on the board. In that
    /// sum, a tile that never merges counts as the tile that is packed in its place. Returns `None`
    /// if a tile does not fit in four bits.
    #[inline]
    pub(super) fn pack(&self, board: &Board) -> Option<(Packed, u64)> {
        let mut packed = 0;
        let mut sum = board.sum();
        for (nibble, mut tile) in self.free_tiles(board).enumerate() {
            if let Some(UnmergeableTiles { smallest, substitute }) = self.unmergeable
                && tile >= substitute
            {
                if tile < smallest {
                    // This tile can merge, but its code is reserved for the tiles that never merge.
                    return None;
                }
                sum -= tile.value() - substitute.value();
                tile = substitute;
            }
            let code = self.code(tile);
            let is_too_small = code == 0 && !tile.is_empty();
            if code > TOP_CODE || is_too_small {
                return None;
            }
            packed |= Packed::from(code) << (4 * nibble);
        }
        Some((packed, sum))
    }

    /// Converts a packed board to a plain board.
    ///
    /// If the game has a rule that large tiles never merge, all such tiles outside the locked cells
    /// were packed with the same code. They all come back as the smallest tile that the rule covers.
    pub(super) fn unpack(&self, packed: Packed) -> Board {
        let mut tiles = self.locked.tiles().to_vec();
        for (nibble, &cell) in self.free_cells.iter().enumerate() {
            let tile = self.tile((packed >> (4 * nibble)) as u8 & TOP_CODE);
            tiles[cell] = match self.unmergeable {
                Some(UnmergeableTiles { smallest, substitute }) if tile == substitute => smallest,
                _ => tile,
            };
        }
        Board::from_tiles(self.locked.cols(), tiles)
    }

    /// Returns the tile that has given up its four-bit code to the tiles that never merge, if any. When
    /// those tiles are too large for four bits, they take the code of the largest tile that fits. A
    /// board that really has that tile in a free cell then cannot be packed.
    pub(super) fn reserved_tile(&self) -> Option<Tile> {
        let UnmergeableTiles { smallest, substitute } = self.unmergeable?;
        if substitute < smallest { Some(substitute) } else { None }
    }

    /// Returns the error for a game in which a tile is too large to be packed.
    pub(super) fn too_large(&self) -> GameError {
        let largest_code = if self.reserved_tile().is_some() { TOP_CODE - 1 } else { TOP_CODE };
        GameError::TooLarge(self.tile(largest_code))
    }

    /// Describes the packed boards and the `rules` in the form that a kernel needs.
    pub(super) fn packing(&self, rules: &Rules) -> Packing {
        let role = |&lock: &Tile| {
            if lock.is_empty() { CellRole::Free } else { CellRole::Locked(self.code(lock)) }
        };
        let never_merge = match self.unmergeable {
            Some(unmergeable) => Some(unmergeable.substitute),
            None => rules.never_merge,
        };
        Packing {
            cols: self.locked.cols(),
            cells: self.locked.tiles().iter().map(role).collect(),
            symmetries: self.symmetries(rules.symmetry),
            limit: rules.limit().map(|tile| self.code(tile)),
            never_merge: never_merge.map(|tile| self.code(tile)),
        }
    }

    /// Returns one permutation of the nibbles for each symmetry of the game, apart from the identity. A
    /// symmetry is a rotation or reflection that keeps the board's shape and its locked tiles as they
    /// are. Entry `i` of a permutation is the nibble that moves to nibble `i`. The list is empty unless
    /// `symmetry` is `Symmetry::Full`.
    pub(super) fn symmetries(&self, symmetry: Symmetry) -> Vec<Vec<usize>> {
        let locked = &self.locked;
        let mut permutations = Vec::new();
        for &transform in &Transform::ALL[1..] {
            if symmetry != Symmetry::Full || locked.transformed(transform) != *locked {
                continue;
            }
            let source_nibble = |&cell: &usize| {
                let (row, col) =
                    transform.source(locked.position(cell), locked.rows(), locked.cols());
                self.free_cells.partition_point(|&free| free < row * locked.cols() + col)
            };
            permutations.push(self.free_cells.iter().map(source_nibble).collect());
        }
        permutations
    }
}
