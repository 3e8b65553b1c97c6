//! Choosing the boards to try. Starting a program is the costly step, so thought here is cheap.

use super::models::Model;
use super::shrink::{effort, is_easy, minimise};
use crate::board::{Board, Tile, Transform};
use crate::generate::{Demand, Family, Generator, JUDGE_SIDE};
use crate::space::Search;

/// The extremes of the judge's rules, small before large.
pub(super) fn edge_cases(random: &mut Generator) -> Vec<Board> {
    let full = |side, exponent| Board::from_fn(side, side, |_| Tile::power(exponent));
    let one_tile = |side, at| {
        Board::from_fn(side, side, |cell| if cell == at { Tile::power(1) } else { Tile::EMPTY })
    };
    let mut boards = vec![full(1, 1), full(1, 10)];
    boards.extend([(0, 0), (0, 1), (1, 0), (1, 1)].map(|at| one_tile(2, at)));
    boards.extend([2, 3, 4].map(|side| random.square(Family::Stuck, side)));
    boards.extend(
        [(2, 1), (2, 10), (3, 1), (4, 10), (8, 10)].map(|(side, exponent)| full(side, exponent)),
    );
    boards.extend([
        one_tile(JUDGE_SIDE, (JUDGE_SIDE - 1, JUDGE_SIDE - 1)),
        full(JUDGE_SIDE, 1),
        full(JUDGE_SIDE, 10),
    ]);
    boards.extend(
        [Family::Stuck, Family::High, Family::Dense]
            .map(|family| random.square(family, JUDGE_SIDE)),
    );
    boards
}

/// A small board on which `model` gives a wrong answer, in four orientations, if one is found.
pub(super) fn telling(
    model: Model,
    mirrored: bool,
    seed: u64,
    moves: u32,
    oracle: &Search,
) -> Vec<Board> {
    const MOST_TRIES: usize = 40_000;
    const MOST_FINDS: usize = 8;
    let mut random = Generator::new(seed);
    let tells = |board: &Board| {
        oracle
            .max_tile(board)
            .is_ok_and(|expected| model.answer(board, moves, expected, oracle) != expected)
    };
    // Larger boards are slower to judge and harder to read, so they come only when small ones fail.
    // Few random boards need a given number of moves, so those are searched for.
    let needed = match model {
        Model::TooFewMoves => Some(moves),
        Model::TooManyMoves => Some(moves + 1),
        _ => None,
    };
    // With a move or two, a mistake either shows soon or makes no difference.
    let tries = if needed.is_some() { MOST_FINDS } else { MOST_TRIES.min(500 << (2 * moves)) };
    let candidates =
        (0..tries).take_while(|_| !oracle.limits.is_cancelled()).filter_map(|tries| match needed {
            Some(moves) => {
                let side = if moves <= 7 { 3 } else { 4 };
                Demand::new(moves, side, side).limits(oracle.limits.clone()).find(&mut random).ok()
            }
            None => Some(small(&mut random, if tries < 500 || tries % 2 == 0 { 3 } else { 4 })),
        });
    // Shrinking one board can stall, where another would go further.
    let mut found = Vec::new();
    for board in candidates.filter(tells).take(MOST_FINDS) {
        found.push(minimise(board, tells));
        if found.last().is_some_and(is_easy) {
            break;
        }
    }
    let Some(board) = found.into_iter().min_by_key(effort) else { return Vec::new() };
    let board = if mirrored { board.transformed(Transform::Transpose) } else { board };
    let turns =
        [Transform::Identity, Transform::Rotate90, Transform::Rotate180, Transform::Rotate270];
    turns.map(|turn| board.transformed(turn)).into()
}

/// A board with few enough values that much can merge.
pub(super) fn small(random: &mut Generator, side: usize) -> Board {
    let (lowest, percent) =
        (if random.below(8) == 0 { 7 } else { 1 }, [60, 85, 100][random.below(3)]);
    let highest = (lowest + 2 + random.below(3) as u8).min(10);
    let board = Board::from_tiles(side, random.scatter(side * side, percent, lowest..=highest));
    if board.sum() == 0 { small(random, side) } else { board }
}

/// A board of any family and size. Large ones are rare, and rarer in a deep search, where even a
/// good solution needs a good part of a second for one.
pub(super) fn varied(random: &mut Generator, moves: u32) -> Board {
    let (large, medium) = if moves <= 7 { (8, 30) } else { (1, 8) };
    let side = match random.below(100) {
        roll if roll < large => 11 + random.below(JUDGE_SIDE - 10),
        roll if roll < medium => 6 + random.below(5),
        _ => [2, 3, 3, 4, 4, 4, 5, 5][random.below(8)],
    };
    if random.below(3) == 0 { small(random, side) } else { random.square(Family::Mixed, side) }
}
