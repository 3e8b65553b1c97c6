//! Simpler boards than a given one, all within the judge's rules.

use std::collections::BTreeSet;

use crate::board::{Board, Move, Tile};
use crate::generate::{JUDGE_EXPONENTS, obeys_judge};

/// Boards that are easier to trace on paper compare as less.
pub(super) fn tracing_effort(board: &Board) -> (usize, usize, u64) {
    (board.rows(), board.tiles().iter().filter(|tile| !tile.is_empty()).count(), board.sum())
}

/// Whether a person can trace the board with ease.
pub(super) fn is_easy_to_trace(board: &Board) -> bool {
    let (side, tiles, _) = tracing_effort(board);
    side <= 4 && tiles <= 12
}

/// The simplest board that is reached from `board` by steps on which `fails` holds.
pub(super) fn minimise(mut board: Board, mut fails: impl FnMut(&Board) -> bool) -> Board {
    while let Some(simpler) = simpler_boards(&board).into_iter().find(&mut fails) {
        board = simpler;
    }
    board
}

/// The boards that are one step simpler than `board`, simplest first.
pub(super) fn simpler_boards(board: &Board) -> Vec<Board> {
    let mut boards = smaller(board);
    boards.extend(emptier(board));
    boards.extend(lower(board));
    // A failure that is some moves away is often still there after the first of them.
    boards.extend(Move::ALL.map(|direction| board.slide(direction)));

    boards.retain(|other| tracing_effort(other) < tracing_effort(board) && obeys_judge(other));
    boards.sort_by_cached_key(|other| (tracing_effort(other), other.tiles().to_vec()));
    boards.dedup();
    boards
}

fn smaller(board: &Board) -> Vec<Board> {
    /// Up to this side, every row is removed with every column.
    const SMALL: usize = 6;
    let side = board.rows();
    let mut boards = Vec::new();
    for less in 1..side {
        for (top, left) in [(0, 0), (0, side - less), (side - less, 0), (side - less, side - less)]
        {
            boards.push(Board::from_fn(less, less, |(row, col)| board[(top + row, left + col)]));
        }
    }
    let removals = (0..side * side).map(|index| board.position(index));
    for (gone_row, gone_col) in
        removals.filter(|&(row, col)| side > 1 && (side <= SMALL || row == col))
    {
        let source =
            |(row, col)| (row + usize::from(row >= gone_row), col + usize::from(col >= gone_col));
        boards.push(Board::from_fn(side - 1, side - 1, |position| board[source(position)]));
    }
    boards
}

/// The board with `change` made to each tile, given with its index.
pub(super) fn changed(board: &Board, change: impl Fn(usize, Tile) -> Tile) -> Board {
    let tiles = board.tiles().iter().enumerate();
    Board::from_tiles(
        board.cols(),
        tiles
            .map(|(index, &tile)| if tile.is_empty() { tile } else { change(index, tile) })
            .collect(),
    )
}

fn values(board: &Board) -> BTreeSet<Tile> {
    board.tiles().iter().copied().filter(|tile| !tile.is_empty()).collect()
}

/// Without a half of the tiles, a quarter, and so on down to one; or without all of one value.
fn emptier(board: &Board) -> Vec<Board> {
    let filled: Vec<_> =
        (0..board.tiles().len()).filter(|&index| !board.tiles()[index].is_empty()).collect();
    let lengths = std::iter::successors(Some(filled.len().div_ceil(2).max(1)), |&length| {
        (length > 1).then_some(length / 2)
    });
    let stretches = lengths.flat_map(|length| filled.chunks(length));
    let by_place = stretches.map(|gone| {
        changed(board, |index, tile| if gone.contains(&index) { Tile::EMPTY } else { tile })
    });
    let by_value = values(board)
        .into_iter()
        .map(|gone| changed(board, |_, tile| if tile == gone { Tile::EMPTY } else { tile }));
    by_place.chain(by_value).collect()
}

fn lower(board: &Board) -> Vec<Board> {
    let values = values(board);
    let least = Tile::power(*JUDGE_EXPONENTS.start());
    let halved = |tile: Tile| Tile::from_rank(tile.rank() - 1);
    let ranked = |tile| Tile::from_rank(least.rank() + values.range(..tile).count() as u8);
    let mut boards = vec![changed(board, |_, tile| ranked(tile))];
    for &value in &values {
        boards.push(changed(board, |_, tile| if tile >= value { halved(tile) } else { tile }));
        boards.push(changed(board, |_, tile| if tile == value { least } else { tile }));
    }
    for only in 0..board.tiles().len() {
        boards.push(changed(board, |index, tile| if index == only { least } else { tile }));
        boards.push(changed(board, |index, tile| if index == only { halved(tile) } else { tile }));
    }
    boards
}
