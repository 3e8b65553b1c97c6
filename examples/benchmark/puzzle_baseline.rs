//! A plain solver of the puzzle, such as a good contest solution. It uses one thread, a byte for each
//! cell, and no vector instructions. It supports only square boards.

use std::collections::HashSet;

use slidegraph::Board;

/// Returns a byte for each cell: the exponent of its tile plus one, or 0 if the cell is empty.
fn cells(board: &Board) -> Vec<u8> {
    board.tiles().iter().map(|tile| (2 * tile.value()).checked_ilog2().unwrap_or(0) as u8).collect()
}

/// Makes a move on the board `from`, and writes the new board to `to`. Returns the byte of the largest
/// tile that a merge made, or 0 if nothing merged.
fn slide(side: usize, from: &[u8], direction: usize, to: &mut [u8]) -> u8 {
    let side = side as isize;
    let (wall, along, across) =
        [(0, side, 1), (side * (side - 1), -side, 1), (0, 1, side), (side - 1, -1, side)]
            [direction];
    let mut largest = 0;
    to.fill(0);
    for line in 0..side {
        let first = wall + line * across;
        let mut landed = first - along;
        let mut waiting = 0;
        for tile in
            (0..side).map(|step| from[(first + step * along) as usize]).filter(|&tile| tile != 0)
        {
            let merged = u8::from(tile == waiting);
            landed += along * isize::from(1 - merged);
            to[landed as usize] = tile + merged;
            waiting = tile * (1 - merged);
            largest = largest.max((tile + 1) * merged);
        }
    }
    largest
}

/// Finds the largest tile by depth-first search. The search skips the moves that change nothing. It also
/// skips a board that could not beat the best tile so far, even if each move doubled its largest tile.
pub fn max_tile(board: &Board, moves: u32) -> u64 {
    fn descend(side: usize, board: &[u8], top: u8, scratch: &mut [Vec<u8>], best: &mut u8) {
        *best = top.max(*best);
        let moves_left = scratch.len() as u8;
        let Some((child, scratch)) = scratch.split_first_mut() else { return };
        for direction in 0..4 {
            if top + moves_left <= *best {
                return;
            }
            let made = slide(side, board, direction, child);
            if child != board {
                descend(side, child, top.max(made), scratch, best);
            }
        }
    }
    let start = cells(board);
    let mut best = 0;
    let top = start.iter().copied().max().unwrap_or(0);
    descend(board.rows(), &start, top, &mut vec![start.clone(); moves as usize], &mut best);
    (1 << best) / 2
}

/// Counts the distinct boards by breadth-first search with a hash set. A rotated or mirrored board
/// counts as another board.
pub fn distinct_boards(board: &Board, moves: u32) -> u64 {
    let mut child = cells(board);
    let mut seen = HashSet::from([child.clone()]);
    let mut layer = vec![child.clone()];
    for depth in 1..=moves {
        for parent in std::mem::take(&mut layer) {
            for direction in 0..4 {
                slide(board.rows(), &parent, direction, &mut child);
                if !seen.contains(&child) {
                    seen.insert(child.clone());
                    if depth < moves {
                        layer.push(child.clone());
                    }
                }
            }
        }
    }
    let count = seen.len() as u64;
    // The process ends next, so the set is not freed. Freeing millions of boards would add to the time.
    std::mem::forget(seen);
    count
}
