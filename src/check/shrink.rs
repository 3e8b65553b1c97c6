//! Generates the simpler boards that are tried when a failing board is shrunk.
//!
//! A board becomes simpler when it loses rows and columns, loses tiles, or gets smaller tiles. For
//! example, `[[8, 8, 0], [0, 0, 0], [0, 0, 4]]` can shrink to `[[8, 8], [0, 0]]` and then to
//! `[[2, 2], [0, 0]]`. Every generated board follows the judge's rules for input.

use std::collections::BTreeSet;

use crate::board::{Board, Move, Tile};
use crate::generate::{JUDGE_EXPONENTS, obeys_judge};

/// Returns the side of `board`, its number of tiles, and the sum of its tiles. Sorting by this
/// tuple puts first the boards whose moves are easiest to follow on paper.
pub(super) fn tracing_effort(board: &Board) -> (usize, usize, u64) {
    (board.rows(), board.tiles().iter().filter(|tile| !tile.is_empty()).count(), board.sum())
}

/// Whether `board` is small enough for a person to follow its moves on paper.
pub(super) fn is_easy_to_trace(board: &Board) -> bool {
    let (side, tiles, _) = tracing_effort(board);
    side <= 4 && tiles <= 12
}

/// Repeatedly replaces `board` with a simpler board for which `fails` returns true. Returns the
/// last such board.
pub(super) fn minimise(mut board: Board, mut fails: impl FnMut(&Board) -> bool) -> Board {
    while let Some(simpler) = simpler_boards(&board).into_iter().find(&mut fails) {
        board = simpler;
    }
    board
}

/// Returns the boards that are one step simpler than `board`. The simplest board comes first.
pub(super) fn simpler_boards(board: &Board) -> Vec<Board> {
    let mut boards = with_smaller_side(board);
    boards.extend(with_fewer_tiles(board));
    boards.extend(with_lower_tiles(board));
    // Also try the board after each possible first move. If the program goes wrong only at a later
    // move, it often fails on one of those boards too.
    boards.extend(Move::ALL.map(|direction| board.slide(direction)));

    boards.retain(|other| tracing_effort(other) < tracing_effort(board) && obeys_judge(other));
    boards.sort_by_cached_key(|other| (tracing_effort(other), other.tiles().to_vec()));
    boards.dedup();
    boards
}

/// Returns every smaller square that can be cut from a corner of `board`. Also returns the boards that
/// remain when one row and one column are removed.
fn with_smaller_side(board: &Board) -> Vec<Board> {
    /// On a board with at most this many rows, every pair of a row and a column is tried for removal. A
    /// larger board has too many pairs, so row `i` is removed only together with column `i`.
    const MAX_SIDE_FOR_ALL_PAIRS: usize = 6;
    let side = board.rows();
    let mut boards = Vec::new();
    if side == 1 {
        return boards;
    }
    for corner_side in 1..side {
        let offset = side - corner_side;
        for (top, left) in [(0, 0), (0, offset), (offset, 0), (offset, offset)] {
            let tile_at = |(row, col)| board[(top + row, left + col)];
            boards.push(Board::from_fn(corner_side, corner_side, tile_at));
        }
    }
    for row in 0..side {
        for col in 0..side {
            if side <= MAX_SIDE_FOR_ALL_PAIRS || row == col {
                boards.push(without_row_and_column(board, row, col));
            }
        }
    }
    boards
}

fn without_row_and_column(board: &Board, removed_row: usize, removed_col: usize) -> Board {
    Board::from_fn(board.rows() - 1, board.cols() - 1, |(row, col)| {
        board[(row + usize::from(row >= removed_row), col + usize::from(col >= removed_col))]
    })
}

/// Returns `board` with each tile replaced by `change(cell index, tile)`. Empty cells stay empty.
pub(super) fn map_tiles(board: &Board, change: impl Fn(usize, Tile) -> Tile) -> Board {
    let cells = board.tiles().iter().enumerate();
    let tiles = cells.map(|(cell, &tile)| if tile.is_empty() { tile } else { change(cell, tile) });
    Board::from_tiles(board.cols(), tiles.collect())
}

/// Returns `board` without the tiles whose cell indices are in `removed`.
pub(super) fn without_cells(board: &Board, removed: &[usize]) -> Board {
    map_tiles(board, |cell, tile| if removed.contains(&cell) { Tile::EMPTY } else { tile })
}

fn distinct_tiles(board: &Board) -> BTreeSet<Tile> {
    board.tiles().iter().copied().filter(|tile| !tile.is_empty()).collect()
}

/// Returns copies of `board` with some tiles removed. Each half of the tiles is removed in turn,
/// then each quarter, and so on down to single tiles. Other copies lose all tiles of one value.
fn with_fewer_tiles(board: &Board) -> Vec<Board> {
    let filled_cells: Vec<_> =
        (0..board.tiles().len()).filter(|&cell| !board.tiles()[cell].is_empty()).collect();
    let mut boards = Vec::new();
    let mut count = filled_cells.len().div_ceil(2);
    while count > 0 {
        boards.extend(filled_cells.chunks(count).map(|cells| without_cells(board, cells)));
        count /= 2;
    }
    for removed in distinct_tiles(board) {
        boards.push(map_tiles(board, |_, tile| if tile == removed { Tile::EMPTY } else { tile }));
    }
    boards
}

/// Returns copies of `board` in which some tiles are halved or replaced by the smallest tile, 2.
fn with_lower_tiles(board: &Board) -> Vec<Board> {
    let values = distinct_tiles(board);
    let smallest = Tile::power(*JUDGE_EXPONENTS.start());
    let halved = |tile: Tile| Tile::from_rank(tile.rank() - 1);
    // The first copy closes the gaps between the values, so 8, 64 and 512 become 2, 4 and 8.
    let mut boards = vec![map_tiles(board, |_, tile| {
        Tile::from_rank(smallest.rank() + values.range(..tile).count() as u8)
    })];
    for &value in &values {
        boards.push(map_tiles(board, |_, tile| if tile >= value { halved(tile) } else { tile }));
        boards.push(map_tiles(board, |_, tile| if tile == value { smallest } else { tile }));
    }
    for chosen in 0..board.tiles().len() {
        boards.push(map_tiles(board, |cell, tile| if cell == chosen { smallest } else { tile }));
        boards
            .push(map_tiles(board, |cell, tile| if cell == chosen { halved(tile) } else { tile }));
    }
    boards
}
