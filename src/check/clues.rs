//! What follows from a wrong answer, and from the answers on boards akin to it. It needs no list
//! of mistakes.

use super::bugs::max_tile_without;
use super::error::CheckError;
use super::report::{Clue, ClueKind, Failure, Miss};
use super::runner::{Execution, Runner};
use super::shrink::changed;
use crate::board::{Board, Move, MovePath, Tile, Transform};
use crate::generate::obeys_judge;

const VERTICAL: [Move; 2] = [Move::Up, Move::Down];
const HORIZONTAL: [Move; 2] = [Move::Left, Move::Right];

/// The nearest board of each kind on which the program is right, where it is wrong on `board`.
/// `path` leads to the right answer.
pub(super) fn gather(
    runner: &mut Runner,
    board: &Board,
    path: &MovePath,
) -> Result<Vec<Clue>, CheckError> {
    let images = Transform::ALL.map(|transform| board.transformed(transform));
    // Every image is run, since together they say which directions are at fault.
    runner.run_until(&images, images.len(), |_| false)?;
    let without =
        |gone: usize| changed(board, |cell, tile| if cell == gone { Tile::EMPTY } else { tile });
    let kin = [
        (ClueKind::Orientation, images.to_vec()),
        (ClueKind::TileSize, scaled(board)),
        (
            ClueKind::OneMoveOn,
            path.iter().take(1).map(|&direction| board.slide(direction)).collect(),
        ),
        (ClueKind::FewerTiles, (0..board.tiles().len()).map(without).take(16).collect()),
    ];
    let mut clues = Vec::new();
    for (name, mut boards) in kin {
        if matches!(name, ClueKind::OneMoveOn | ClueKind::FewerTiles) && !clues.is_empty() {
            break;
        }
        boards.retain(obeys_judge);
        let known =
            boards.iter().position(|board| runner.logged(board).is_some_and(Execution::is_right));
        runner.run_until(
            &boards[..known.unwrap_or(boards.len())],
            boards.len(),
            Execution::is_right,
        )?;
        if let Some(right) = boards
            .iter()
            .filter_map(|board| runner.logged(board))
            .find(|execution| execution.is_right())
        {
            let directions = if name == ClueKind::Orientation {
                implicated(runner, &images)
            } else {
                Vec::new()
            };
            clues.push(Clue {
                name,
                board: right.board.clone(),
                answer: right.expected,
                directions,
            });
        }
    }
    Ok(clues)
}

/// `board` with every tile halved once, twice and so on, and then doubled.
fn scaled(board: &Board) -> Vec<Board> {
    /// From 1024 to 2.
    const MOST_STEPS: i8 = 9;
    let least = board.min_tile().rank() as i8;
    let shifts = (1..least).map(|steps| -steps).chain(1..=MOST_STEPS);
    shifts
        .map(|shift| {
            changed(board, |_, tile| Tile::from_rank(tile.rank().saturating_add_signed(shift)))
        })
        .collect()
}

/// The directions that would explain on which `images` of one board the program is wrong.
fn implicated(runner: &Runner, images: &[Board]) -> Vec<Move> {
    let is_right = |board: &Board| runner.logged(board).map(Execution::is_right);
    let matters =
        |flip| images.iter().any(|image| is_right(image) != is_right(&image.transformed(flip)));
    // A fault in moving left does not care which way up the board is.
    let suspects = match (matters(Transform::FlipHorizontal), matters(Transform::FlipVertical)) {
        (true, false) => HORIZONTAL.to_vec(),
        (false, true) => VERTICAL.to_vec(),
        _ => Move::ALL.to_vec(),
    };
    // Where it falls short, the fault is in a move that the answer cannot do without.
    let wrong: Vec<_> = images
        .iter()
        .filter_map(|image| runner.logged(image))
        .filter(|execution| !execution.is_right())
        .collect();
    let falls_short = |execution: &Execution| {
        execution.number().is_some_and(|number| number < execution.expected.value() as i64)
    };
    let is_needed = |moves: &[Move]| {
        wrong.iter().all(|execution| {
            falls_short(execution)
                && max_tile_without(&execution.board, runner.moves, moves, execution.expected)
                    < execution.expected
        })
    };
    let needed: Vec<_> =
        suspects.iter().copied().filter(|&direction| is_needed(&[direction])).collect();
    if !needed.is_empty() {
        return needed;
    }
    let axes: Vec<_> = [VERTICAL, HORIZONTAL]
        .into_iter()
        .filter(|axis| suspects.contains(&axis[0]) && is_needed(axis))
        .collect();
    if let [axis] = axes[..] { axis.to_vec() } else { suspects }
}

/// How the number that was printed is wrong.
pub(super) fn classify_wrong_number(execution: &Execution) -> Option<Miss> {
    let number =
        execution.number().filter(|&number| number != execution.expected.value() as i64)?;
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

/// The moves along which to compare boards. A program that falls short has gone wrong on the way
/// to the answer. Any other is followed along the path that merges in most of the `suspected`
/// directions, and then merges most. If nothing merges, each direction is tried.
pub(super) fn moves_to_compare(failure: &Failure, moves: u32) -> MovePath {
    /// Nobody compares more boards than this by eye.
    const MOST_MOVES: u32 = 5;
    if !failure.path.is_empty()
        && matches!(failure.miss, None | Some(Miss::TooLow | Miss::BelowStart))
    {
        return failure.path.clone();
    }
    let mut directions = failure.clues.iter().map(|clue| &clue.directions[..]);
    let suspected = directions.find(|moves| !moves.is_empty()).unwrap_or(&Move::ALL);
    let gaps = |board: &Board| board.tiles().iter().filter(|tile| tile.is_empty()).count();
    let mut best = Move::ALL.to_vec();
    let mut best_worth = (0, gaps(&failure.board));
    // Each board has its path, and a bit for each suspected direction that has merged on it.
    let mut layer = vec![(failure.board.clone(), Vec::new(), 0_u8)];
    for _ in 0..moves.min(MOST_MOVES) {
        for (parent, path, merged) in std::mem::take(&mut layer) {
            for direction in Move::ALL {
                let child = parent.slide(direction);
                let path = [&path[..], &[direction]].concat();
                let is_shown = suspected.contains(&direction) && gaps(&child) > gaps(&parent);
                let merged = merged | u8::from(is_shown) << direction as u8;
                let worth = (merged.count_ones(), gaps(&child));
                if worth > best_worth {
                    best_worth = worth;
                    best.clone_from(&path);
                }
                layer.push((child, path, merged));
            }
        }
    }
    best.into_iter().collect()
}
