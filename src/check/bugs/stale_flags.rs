//! Simulates "already merged" flags that are never reset.
//!
//! Many solutions set a flag when two tiles merge, so that the new tile cannot merge again in the
//! same move. If the flag is not reset, it also blocks later merges that are legal. For example,
//! the row `2 2 4` becomes `4 4` after one move left, and then never becomes `8`.

use std::collections::HashSet;

use ahash::RandomState;

use super::searches::{MoveOrder, breadth_first, hasher};
use crate::board::{Board, Move, Tile};

/// What each "already merged" flag belongs to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::check) enum FlagOwner {
    /// Each cell has a flag, which stays set during later moves.
    Cell,
    /// Each tile has a flag, which travels with the tile and stays set during later moves.
    Tile,
    /// Each position in a line has a flag, and all lines share these flags. They are reset only between
    /// moves, so a merge in one line blocks a merge at the same position in a later line.
    PositionInLine,
}

impl FlagOwner {
    pub(super) const ALL: [Self; 3] = [Self::Cell, Self::Tile, Self::PositionInLine];
}

/// Returns the answer of a program that copies its stale flags into each branch of the search.
pub(super) fn answer(start: &Board, moves: u32, owner: FlagOwner) -> Tile {
    let step = |(board, flags): &(Board, Vec<bool>), direction| {
        let mut flags = flags.clone();
        let child = slide(board, direction, owner, &mut flags);
        Some((child, flags))
    };
    let no_flags = vec![false; start.tiles().len()];
    // Blocked merges keep the sum of the tiles, so no tile can exceed the bound that the sum gives.
    let upper_bound = start.mass_bound(u32::MAX);
    breadth_first(
        (start.clone(), no_flags),
        moves,
        step,
        |(board, _)| board.max_tile(),
        upper_bound,
    )
}

/// Returns the answer of a depth-first search whose branches all share one flag for each cell. If
/// `must_change` is set, the search does not continue after a move that changes nothing.
pub(super) fn answer_with_global_flags(
    start: &Board,
    moves: u32,
    order: MoveOrder,
    must_change: bool,
) -> Tile {
    let mut search = GlobalFlagSearch {
        order,
        must_change,
        flags: vec![false; start.tiles().len()],
        visited: HashSet::with_hasher(hasher()),
    };
    search.visit(start, moves)
}

/// The state of a depth-first search whose branches all share the same "already merged" flags.
struct GlobalFlagSearch {
    order: MoveOrder,
    must_change: bool,
    /// Whether a merge has ever happened in each cell.
    flags: Vec<bool>,
    /// The calls made so far. Each entry is a board, its moves left, and the number of set flags.
    visited: HashSet<(Board, u32, usize), RandomState>,
}

impl GlobalFlagSearch {
    /// Simulates one recursive call, and returns the largest tile that the call sees.
    fn visit(&mut self, board: &Board, moves_left: u32) -> Tile {
        let mut best = board.max_tile();
        // Flags are never cleared, so two calls that see the same number of set flags see the same
        // flags. A call that also has the same board and moves left as an earlier call would do exactly
        // what that call did, so it is skipped.
        let set_flags = self.flags.iter().filter(|&&flag| flag).count();
        if moves_left == 0 || !self.visited.insert((board.clone(), moves_left, set_flags)) {
            return best;
        }
        for direction in self.order {
            let child = slide(board, direction, FlagOwner::Cell, &mut self.flags);
            if !self.must_change || child != *board {
                best = best.max(self.visit(&child, moves_left - 1));
            }
        }
        best
    }
}

/// Makes one move in which a set flag blocks a merge, and updates `flags`. `flags` has one entry
/// for each cell of the board.
fn slide(board: &Board, direction: Move, owner: FlagOwner, flags: &mut [bool]) -> Board {
    let mut tiles = vec![Tile::EMPTY; board.tiles().len()];
    let mut cells = Vec::with_capacity(board.rows());
    for line in board.lines(direction) {
        cells.clear();
        cells.extend(line);
        // The number of tiles that have come to rest in this line, counted from the wall.
        let mut placed = 0;
        for &source in &cells {
            let tile = board.tiles()[source];
            if tile.is_empty() {
                continue;
            }
            // A flag that belongs to the tile leaves the source cell together with the tile.
            let carries_flag = owner == FlagOwner::Tile && std::mem::take(&mut flags[source]);
            if placed > 0 && tiles[cells[placed - 1]] == tile {
                let target = cells[placed - 1];
                let flag = if owner == FlagOwner::PositionInLine { placed - 1 } else { target };
                if !flags[flag] && !carries_flag {
                    tiles[target] = tile.doubled();
                    flags[flag] = true;
                    continue;
                }
            }
            tiles[cells[placed]] = tile;
            flags[cells[placed]] |= carries_flag;
            placed += 1;
        }
    }
    if owner == FlagOwner::PositionInLine {
        flags.fill(false);
    }
    Board::from_tiles(board.cols(), tiles)
}
