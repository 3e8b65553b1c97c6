//! Looks for clues to a wrong answer, without using the list of known mistakes.
//!
//! A *clue* is a board that resembles the failing board, but on which the program is right. For
//! example, a program may fail on the row `128 128` and be right on `64 64`. That program probably
//! stores or compares large values wrongly.

use super::bugs::{empty_cells, max_tile_without};
use super::error::CheckError;
use super::report::{Clue, ClueKind, Failure, Miss};
use super::runner::{Execution, Runner};
use super::shrink::{map_tiles, without_cells};
use crate::board::{Board, Move, MovePath, Tile, Transform};
use crate::generate::obeys_judge;

const VERTICAL: [Move; 2] = [Move::Up, Move::Down];
const HORIZONTAL: [Move; 2] = [Move::Left, Move::Right];

/// Returns at most one clue of each kind for the failing `board`, whose optimal path is `path`.
pub(super) fn gather(
    runner: &mut Runner,
    board: &Board,
    path: &MovePath,
) -> Result<Vec<Clue>, CheckError> {
    /// A `FewerTiles` clue is sought by emptying one cell at a time, and only this many cells are
    /// tried. That covers a 4x4 board, and the failing board is rarely larger once it has been shrunk.
    const MAX_REMOVALS: usize = 16;
    let mut clues = Vec::new();

    // All eight rotations and reflections are run, because the pattern of right and wrong answers
    // shows which directions the program gets wrong.
    let orientations = Transform::ALL.map(|transform| board.transformed(transform));
    runner.run_until(&orientations, orientations.len(), |_| false)?;
    if let Some(clue) = find_clue(runner, ClueKind::Orientation, orientations.to_vec())? {
        clues.push(Clue { directions: suspected_directions(runner, &orientations), ..clue });
    }
    clues.extend(find_clue(runner, ClueKind::TileSize, scaled_boards(board))?);

    // The two kinds of clue below are a board after one move and a board with one tile removed. They
    // say less about the bug than the clues above, so they are used only if no clue was found.
    if clues.is_empty()
        && let Some(&first_move) = path.first()
    {
        clues.extend(find_clue(runner, ClueKind::OneMoveOn, vec![board.slide(first_move)])?);
    }
    if clues.is_empty() {
        let cells = 0..board.tiles().len().min(MAX_REMOVALS);
        let boards = cells.map(|cell| without_cells(board, &[cell])).collect();
        clues.extend(find_clue(runner, ClueKind::FewerTiles, boards)?);
    }
    Ok(clues)
}

/// Returns a clue for the first of `boards` on which the program is right.
fn find_clue(
    runner: &mut Runner,
    name: ClueKind,
    mut boards: Vec<Board>,
) -> Result<Option<Clue>, CheckError> {
    boards.retain(obeys_judge);
    // If the log already has a right answer for one of the boards, the later boards need no run.
    let is_known_right = |board| runner.logged(board).is_some_and(Execution::is_right);
    let end = boards.iter().position(is_known_right).unwrap_or(boards.len());
    runner.run_until(&boards[..end], end, Execution::is_right)?;

    let right = boards.iter().filter_map(|board| runner.logged(board)).find(|run| run.is_right());
    Ok(right.map(|run| Clue {
        name,
        board: run.board.clone(),
        answer: run.expected,
        directions: Vec::new(),
    }))
}

/// Returns copies of `board` in which all tiles are scaled. The first copy has every tile halved, the
/// second has every tile halved twice, and so on. Copies with doubled tiles follow.
fn scaled_boards(board: &Board) -> Vec<Board> {
    /// The number of doublings from the judge's smallest tile, 2, to its largest tile, 1024.
    const MAX_DOUBLINGS: i8 = 9;
    let smallest_rank = board.min_tile().rank() as i8;
    let halvings = (1..smallest_rank).map(|steps| -steps);
    let scaled = |shift| {
        map_tiles(board, |_, tile| Tile::from_rank(tile.rank().saturating_add_signed(shift)))
    };
    halvings.chain(1..=MAX_DOUBLINGS).map(scaled).collect()
}

/// Returns the directions in which a wrong slide would explain the program's answers on
/// `orientations`, which are the eight rotations and reflections of the failing board.
fn suspected_directions(runner: &Runner, orientations: &[Board]) -> Vec<Move> {
    // A bug in moving left or right is unaffected by turning the board upside down. Likewise, a
    // bug in moving up or down is unaffected by swapping left and right.
    let horizontal_matters = flip_matters(runner, orientations, Transform::FlipHorizontal);
    let vertical_matters = flip_matters(runner, orientations, Transform::FlipVertical);
    let suspects = match (horizontal_matters, vertical_matters) {
        (true, false) => HORIZONTAL.to_vec(),
        (false, true) => VERTICAL.to_vec(),
        _ => Move::ALL.to_vec(),
    };

    // Narrow down the suspects if the wrong answers are too low. Such an answer means that the program
    // could not follow any optimal path, so every optimal path must use a direction that the program
    // slides wrongly. Test each direction alone first, and then each axis (up and down, or left and
    // right).
    let mut needed = suspects.clone();
    needed.retain(|&direction| explains_low_answers(runner, orientations, &[direction]));
    if !needed.is_empty() {
        return needed;
    }
    let mut axes = vec![VERTICAL, HORIZONTAL];
    axes.retain(|axis| {
        suspects.contains(&axis[0]) && explains_low_answers(runner, orientations, axis)
    });
    if let [axis] = axes[..] { axis.to_vec() } else { suspects }
}

/// Whether applying `flip` to one of `boards` turns a right answer into a wrong one, or the reverse.
fn flip_matters(runner: &Runner, boards: &[Board], flip: Transform) -> bool {
    let is_right = |board: &Board| runner.logged(board).map(Execution::is_right);
    boards.iter().any(|board| is_right(board) != is_right(&board.transformed(flip)))
}

/// Whether a wrong slide in `directions` would explain every wrong answer on `boards`. Each such answer
/// must be too low, and its board must need a move in one of `directions` to reach the right answer.
fn explains_low_answers(runner: &Runner, boards: &[Board], directions: &[Move]) -> bool {
    let runs = boards.iter().filter_map(|board| runner.logged(board));
    runs.filter(|run| !run.is_right()).all(|run| {
        let is_too_low = run.number().is_some_and(|number| number < run.expected.value() as i64);
        is_too_low
            && max_tile_without(&run.board, runner.moves, directions, run.expected) < run.expected
    })
}

/// Says how the number that the program printed is wrong. Returns `None` if the number is right, or
/// if the program did not print a single number.
pub(super) fn classify_wrong_number(execution: &Execution) -> Option<Miss> {
    let number = execution.number()?;
    if number == execution.expected.value() as i64 {
        return None;
    }
    Some(match u64::try_from(number) {
        Ok(0) => Miss::BelowStart,
        Ok(tile) if !tile.is_power_of_two() => Miss::NotAPowerOfTwo,
        Err(_) => Miss::NotAPowerOfTwo,
        Ok(tile) if tile > execution.board.sum() => Miss::AboveSum,
        Ok(tile) if tile > execution.expected.value() => Miss::TooHigh,
        Ok(tile) if tile < execution.board.max_tile().value() => Miss::BelowStart,
        Ok(_) => Miss::TooLow,
    })
}

/// Returns the moves that the user should replay with their own slide function to see the bug.
///
/// A program whose answer is too low has gone wrong somewhere on the optimal path, so that path is
/// returned. Any other wrong answer probably comes from a wrong merge, so a path with many merges is
/// returned.
pub(super) fn moves_to_compare(failure: &Failure, moves: u32) -> MovePath {
    /// The move limit for `path_with_most_merges`. A user will not compare more boards by eye.
    const MAX_LENGTH: u32 = 5;
    let may_be_too_low = matches!(failure.miss, None | Some(Miss::TooLow | Miss::BelowStart));
    if may_be_too_low && !failure.path.is_empty() {
        return failure.path.clone();
    }
    let mut directions = failure.clues.iter().map(|clue| &clue.directions[..]);
    let suspected = directions.find(|moves| !moves.is_empty()).unwrap_or(&Move::ALL);
    path_with_most_merges(&failure.board, moves.min(MAX_LENGTH), suspected).into_iter().collect()
}

/// Returns the best path of at most `moves` moves. A path scores one point for each of the `suspected`
/// directions in which it merges tiles. A tie goes to the path with more merges. If no path merges
/// anything, the result is one move in each of the four directions.
fn path_with_most_merges(start: &Board, moves: u32, suspected: &[Move]) -> Vec<Move> {
    let mut best_path = Move::ALL.to_vec();
    let mut best_score = (0, empty_cells(start));
    // Each entry holds a board, the path to that board, and a bit set of the suspected directions
    // in which the path has merged tiles.
    let mut layer = vec![(start.clone(), Vec::new(), 0_u8)];
    for _ in 0..moves {
        for (parent, parent_path, parent_directions) in std::mem::take(&mut layer) {
            for direction in Move::ALL {
                let child = parent.slide(direction);
                let path = [&parent_path[..], &[direction]].concat();
                let mut merged_directions = parent_directions;
                if suspected.contains(&direction) && empty_cells(&child) > empty_cells(&parent) {
                    merged_directions |= 1 << direction as u8;
                }
                let score = (merged_directions.count_ones(), empty_cells(&child));
                if score > best_score {
                    best_score = score;
                    best_path.clone_from(&path);
                }
                layer.push((child, path, merged_directions));
            }
        }
    }
    best_path
}
